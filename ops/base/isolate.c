#include "ops/base/isolate.h"

#include "ops/base/memory.h"
#include "ops/base/process.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void *map_shared(size_t size) {
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

void *shared_memory_new(Context *ctx, size_t size) {
    if (!memory_allows(ctx, size, 1)) return NULL;
    void *block = map_shared(size);
    if (!block) fail_memory(ctx, (double)size);
    return block;
}

void shared_memory_free(void *block, size_t size) {
    if (block) munmap(block, size);
}

static void wait_or_end(const Context *ctx, pid_t child) {
    while (waitpid(child, NULL, WNOHANG) == 0) {
        if (ctx->interrupted) kill(child, SIGKILL);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

bool run_isolated(const Context *ctx, void (*work)(void *job), void *job) {
    /* An exit status would be lost in a host that ignores SIGCHLD. */
    bool *finished = process_liberties.forks ? map_shared(sizeof *finished) : NULL;
    pid_t child = finished ? fork() : -1;
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        work(job);
        *finished = true;
        _exit(0);
    }
    if (child < 0) work(job);
    if (child > 0) wait_or_end(ctx, child);
    bool result = child < 0 || *finished;
    shared_memory_free(finished, sizeof *finished);
    return result;
}
