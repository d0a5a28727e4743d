/* The library among the host's threads, signals and libraries. */
#include "tests/library/checks.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Reaches all that is set up on first use. */
static const char WIDE_PROGRAM[] =
    "m = random.normal(size=(40, 40)); big = random.exponential(size=100000)\n"
    "assert allclose(m @ linalg.inv(m), eye(40), atol=1e-6)\n"
    "assert allclose(fft.irfft(fft.rfft(big)), big) and sort(big)[0] == min(big)\n"
    "t = {'name': ['a', 'b', 'a'], 'x': [1.5, 2.25, 1e-7]}\n"
    "for kind in ['csv', 'json', 'parquet', 'csv.gz'] {\n"
    "    save(f'{me}.{kind}', t); back = load(f'{me}.{kind}')\n"
    "}\n"
    "for kind in ['npy', 'npz'] { save(f'{me}.{kind}', big); back = load(f'{me}.{kind}') }\n"
    "total = 0.0; for i in range(300000) { total += i * 0.5 }\n"
    "outcome = try(() => m[99]); assert contains('ab', 'a+') and len(str(big[:9])) > 9\n"
    "assert grad(w => sum(tanh(m @ w)))(ones(40)).shape == (40,) and erfinv(0.5) > 0\n"
    "assert mpi.allreduce(1) == 1 and len(str(datetime64('2024-02-29'))) == 10\n"
    "import numpy as np\n"
    "np.random.default_rng(1).normal(size=9).shape == (9,)";

typedef struct {
    int number;
    DLManagedTensorVersioned *given, *made;
} Worker;

static void *work(void *job) {
    Worker *worker = job;
    Tsr *tsr = tsr_new();
    tsr_set_threads(tsr, 1);
    EXPECT(tsr_set(tsr, "me", tsr_int(tsr, worker->number)));
    EXPECT(tsr_set(tsr, "x", tsr_tensor(tsr, worker->given)) && holds(tsr, WIDE_PROGRAM));
    worker->made = tsr_take_tensor(tsr_run(tsr, "x * me"), false);
    tsr_free(tsr);
    return NULL;
}

/* Both read one tensor, which a third interpreter made and goes on to change. */
static void two_threads(Tsr *tsr) {
    Worker workers[2];
    pthread_t threads[2];
    tsr_set_threads(tsr, 1);
    tsr_release(tsr_run(tsr, "x = ones(50000)"));
    for (int i = 0; i < 2; i++) {
        workers[i] = (Worker){i + 2, tsr_take_tensor(tsr_run(tsr, "x"), false), NULL};
        EXPECT(pthread_create(&threads[i], NULL, work, &workers[i]) == 0);
    }
    EXPECT(holds(tsr, "x[:] = 0; sum(x) == 0"));
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        DLManagedTensorVersioned *made = workers[i].made;
        EXPECT(made && ((double *)made->dl_tensor.data)[49999] == i + 2);
        made->deleter(made);
    }
}

static int forks;

static void count_fork(void) {
    forks++;
}

static void the_process_stays_the_hosts(Tsr *tsr) {
    struct sigaction before[SIGSYS + 1] = {0}, after = {0};
    for (int i = 1; i <= SIGSYS; i++) sigaction(i, NULL, &before[i]);
    pthread_atfork(count_fork, NULL, NULL);
    unsetenv("OPENBLAS_NUM_THREADS");
    char **variables = environ; /* Adding one moves the array. */
    EXPECT(refused(tsr, tsr_run(tsr, "exit(3)"), "exited with status 3"));
    TsrValue *none = tsr_run(tsr, "exit(); 1");
    EXPECT(none && tsr_kind(none) == TSR_NONE);
    tsr_release(none);
    FILE *file = fopen("a.h5", "w");
    EXPECT(file && fputs("\211HDF\r\n\032\n and no more", file) >= 0 && fclose(file) == 0);
    EXPECT(refused(tsr, tsr_run(tsr, "load('a.h5')"), "hdf5") &&
           !strstr(tsr_error(tsr), "damaged"));
    EXPECT(tsr_set(tsr, "me", tsr_int(tsr, 0)) && holds(tsr, WIDE_PROGRAM));
    EXPECT(forks == 0 && environ == variables);
    for (int i = 1; i <= SIGSYS; i++)
        EXPECT(sigaction(i, NULL, &after) == 0 && after.sa_handler == before[i].sa_handler);
}

static void the_hosts_blas_keeps_its_threads(Tsr *tsr) {
    void *blas = dlopen("libopenblas.so.0", RTLD_LAZY);
    EXPECT(blas);
    int (*threads)(void) = dlsym(blas, "openblas_get_num_threads");
    void (*set_threads)(int) = dlsym(blas, "openblas_set_num_threads");
    set_threads(2);
    int chosen = threads();
    EXPECT(holds(tsr, "sum(ones((99, 99)) @ ones((99, 99))) == 99 ** 3") && threads() == chosen);
}

static void the_host_may_fork(Tsr *tsr) {
    tsr_set_threads(tsr, 2);
    EXPECT(holds(tsr, "a = ones(1000000); sum(a) == len(a)"));
    pid_t child = fork();
    if (child == 0) {
        alarm(20);
        usleep(110000); /* Past any spell of working alone. */
        _exit(!holds(tsr, "sum(a + a) == 2 * len(a)"));
    }
    int status = 1;
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

typedef struct {
    Tsr *tsr;
    char out[64], error[64];
} Output;

static bool keep_output(void *host, bool is_error, const char *text, size_t length) {
    Output *output = host;
    snprintf(is_error ? output->error : output->out, sizeof output->out, "%.*s", (int)length, text);
    if (strncmp(text, "stop", 4) == 0) tsr_interrupt(output->tsr);
    return strncmp(text, "full", 4) != 0;
}

static void output_and_interrupts(Tsr *tsr) {
    Output output = {.tsr = tsr};
    tsr_set_writer(tsr, keep_output, &output);
    EXPECT(holds(tsr, "print(1.5, [2]); import sys; print('mind', end='', file=sys.stderr); True"));
    EXPECT(strcmp(output.out, "1.5 [2]\n") == 0 && strstr(output.error, "mind"));
    tsr_clear(tsr);
    EXPECT(refused(tsr, tsr_run(tsr, "print('full')"), "could not be written"));
    EXPECT(refused(tsr, tsr_run(tsr, "n = 1; print('stop'); while True { n = 2 }"), "interrupted"));
    EXPECT(holds(tsr, "for i in range(9) { n = 3 }; n == 3"));
}

const Check guest_checks[] = {
    {"two threads", two_threads},
    {"the process stays the host's", the_process_stays_the_hosts},
    {"the host's OpenBLAS keeps its threads", the_hosts_blas_keeps_its_threads},
    {"the host may fork", the_host_may_fork},
    {"output and interrupts", output_and_interrupts},
    {0},
};
