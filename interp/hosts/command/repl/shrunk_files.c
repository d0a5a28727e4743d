/* The fault may strike inside any kernel, on any thread, and nothing can jump out of there. So the
 * file is replaced by zeros until the work has noticed that it was interrupted. */
#include "interp/hosts/command/repl/shrunk_files.h"

#include "ops/formats/io/blame.h"
#include "ops/formats/io/input.h"

#include <stdatomic.h>
#include <unistd.h>

static const char CAUSE[] = "it has shrunk since it was loaded, or its disk has failed";
static const char HINT[] = "a large file is mapped, not read; load(path).copy() is safe from this";

static Context *volatile survivor;
static int open_entries;
static pid_t own_process; /* A child that runs isolated work must end, not finish it on zeros. */
static atomic_bool has_faulted;
static char file_name[400];

static _Noreturn void exit_with_message(void) {
    const char *parts[] = {
        "tsr: error: cannot read ", file_name, ": ", CAUSE, "\nhint: ", HINT, "\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (write(STDERR_FILENO, parts[i], strlen(parts[i])) < 0) break;
    }
    _exit(2);
}

static void on_bus_error(int signal_number, siginfo_t *details, void *machine) {
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    (void)machine;
    Input *input = details->si_code > 0 ? mapped_file_at(details->si_addr) : NULL;
    if (!input) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
        return;
    }
    while (atomic_flag_test_and_set(&is_busy)) {
    }
    copy_visibly(file_name, sizeof file_name, bytes_of(input->name));
    if (!survivor || getpid() != own_process) exit_with_message();
    has_faulted = true;
    survivor->interrupted = true;
    if (!input_blank_out(input)) exit_with_message();
    atomic_flag_clear(&is_busy);
}

void guard_mapped_files(void) {
    own_process = getpid();
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
              NULL);
}

void begin_surviving_shrunk_files(void *host) {
    survivor = interp_context(host);
    open_entries++;
}

bool end_surviving_shrunk_files(void *host) {
    Context *ctx = interp_context(host);
    if (--open_entries == 0) survivor = NULL;
    if (!atomic_exchange(&has_faulted, false)) return true;
    if (!inputs_restore_faults()) exit_with_message();
    ctx->interrupted = false;
    fail(ctx, "cannot read %s: %s", file_name, CAUSE);
    return hint(ctx, "load it again, and redo any assignment in this entry; %s", HINT);
}
