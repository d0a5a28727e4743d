#include "ops/base/team.h"

#include "ops/base/container.h"
#include "ops/base/context.h"
#include "ops/base/lock.h"

#include <limits.h>
#include <math.h>

enum { MOST_THREADS = 1024 };

static void *pass_gate(void *gate) {
    SCOPED_LOCK(gate);
    return NULL;
}

/* Starts up to `count` threads, all alive at once, and ends them again. */
static int threads_that_start(int count) {
    pthread_t threads[MOST_THREADS];
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    int started = 0;
    pthread_mutex_lock(&gate);
    while (started < count && pthread_create(&threads[started], NULL, pass_gate, &gate) == 0)
        started++;
    pthread_mutex_unlock(&gate);
    for (int i = 0; i < started; i++) pthread_join(threads[i], NULL);
    return started;
}

/* OpenMP keeps the threads of the last team. Where room is short, most is left for the data. */
int team_size(int wanted) {
    static _Thread_local int last = 1, most = MOST_THREADS;
    int size = (int)min_int(wanted, most), more = size - last;
    int possible = more > 0 ? threads_that_start(more) : more;
    if (possible < more) most = size = last + possible / 4;
    return last = size;
}

static int quota;

static void find_quota(void) {
    quota = (int)fmin(ceil(container_processors("")), INT_MAX);
}

int team_quota(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_quota);
    return quota;
}
