/* The command has its process to itself. */
#include "ops/base/process.h"

#include <stdlib.h>

/* Left alone, an idle thread spins for many milliseconds, on a core that another program may need.
 * A tenth of one bridges the gaps between the operations of a loop. OpenMP takes this only from the
 * environment, as it starts, which this priority comes before. */
__attribute__((constructor(101))) static void take_over_process(void) {
    process_liberties = (Liberties){
        .forks = true, .forks_readers = true, .compiles = true, .sets_environment = true};
    if (getenv("OMP_WAIT_POLICY")) return;
#ifdef __clang__
    setenv("KMP_BLOCKTIME", "1", false);
#else
    setenv("GOMP_SPINCOUNT", "2000", false);
#endif
}
