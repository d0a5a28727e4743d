#include "interp/hosts/library/guest.h"

#include "ops/base/lock.h"
#include "ops/base/memory.h"
#include "ops/linalg/blas.h"

#include <omp.h>

static locale_t plain_locale;
static pthread_key_t thread_end;
static bool has_thread_end;

static pthread_mutex_t counting = PTHREAD_MUTEX_INITIALIZER;
static int running;

static void trim(void *unused) {
    (void)unused;
    memory_trim();
}

/* In a child, libgomp would wait for ever for the threads of this thread's last team. */
static void end_team(void) {
    omp_pause_resource_all(omp_pause_soft);
}

static void settle_in(void) {
    plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    has_thread_end = pthread_key_create(&thread_end, trim) == 0;
    pthread_atfork(end_team, NULL, NULL);
}

locale_t guest_enter(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, settle_in);
    if (has_thread_end) pthread_setspecific(thread_end, &thread_end);
    SCOPED_LOCK(&counting);
    running++;
    return uselocale(plain_locale);
}

void guest_leave(locale_t hosts) {
    uselocale(hosts);
    SCOPED_LOCK(&counting);
    if (--running == 0) blas_give_back();
}
