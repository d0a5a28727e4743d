#include "ops/formats/isolated/process.h"

#include "ops/base/memory.h"
#include "ops/base/process.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* A frame starts with its size, or with this and then an Error. */
enum { ERROR_FRAME = -1 };

/* ---- The child ---- */

static bool send_frame(Child *child, int64_t size, Bytes bytes) {
    Output output = {.descriptor = child->pipe};
    return output_write(child->ctx, &output, (Bytes){(const char *)&size, sizeof size}) &&
           output_write(child->ctx, &output, bytes);
}

bool child_send(Child *child, Bytes bytes) {
    return send_frame(child, bytes.length, bytes);
}

void child_expect_work(const Child *child, int64_t bytes) {
    enum { SECONDS = 5, BYTES_A_SECOND = 10 << 20 };
    int64_t seconds =
        SECONDS + child->input->bytes.length / BYTES_A_SECOND + bytes / BYTES_A_SECOND;
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

bool child_seal(Child *child) {
    return setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}) == 0 || fail_with_errno(child->ctx);
}

/* The host's handlers and terminal are not the child's. The parent minds Ctrl-C. */
static void leave_host(Context *ctx) {
    static const int fatal[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL, SIGABRT,
                                SIGPROF, SIGPIPE, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) signal(fatal[i], SIG_DFL);
    signal(SIGINT, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    ctx->threads = 1;
    ctx->warn = NULL;
    ctx->progress = NULL;
}

__attribute__((noreturn)) static void be_child(Child *child, ChildWork work, const void *job) {
    child->pipe = fcntl(child->pipe, F_DUPFD, STDERR_FILENO + 1);
    leave_host(child->ctx);
    child_expect_work(child, 0);
    if (!work(child, job)) {
        Error error = child->ctx->error;
        send_frame(child, ERROR_FRAME, (Bytes){(const char *)&error, sizeof error});
    }
    _exit(0);
}

/* ---- The parent ---- */

typedef struct {
    ByteStream stream;
    const char *library;
    pid_t child; /* 0 once it has been waited for. */
    int pipe;
    int64_t left; /* Of the current frame. */
} Process;

/* Gives the signal that ended it, or 0. */
static int wait_for(Process *self) {
    int status = 0;
    while (self->child > 0 && waitpid(self->child, &status, 0) < 0 && errno == EINTR) continue;
    self->child = 0;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static bool fail_as_it_ended(Context *ctx, Process *self) {
    int signal = wait_for(self);
    if (signal == SIGKILL) return fail_memory(ctx, 0);
    return fail(ctx, "it is cut short or damaged: %s %s on it", self->library,
                signal == SIGPROF ? "hung" : "crashed");
}

static bool read_pipe(Context *ctx, Process *self, void *to, int64_t size) {
    for (int64_t done = 0; done < size;) {
        if (!keep_going(ctx)) return false;
        if (poll(&(struct pollfd){.fd = self->pipe, .events = POLLIN}, 1, 100) <= 0) continue;
        ssize_t count = read(self->pipe, (char *)to + done, (size_t)(size - done));
        if (count == 0) return fail_as_it_ended(ctx, self);
        if (count < 0 && errno != EINTR) return fail_with_errno(ctx);
        done += max_int(count, 0);
    }
    return true;
}

static bool start_frame(Context *ctx, Process *self) {
    if (!read_pipe(ctx, self, &self->left, sizeof self->left)) return false;
    if (self->left >= 0) return true;
    self->left = 0;
    Error error;
    if (!read_pipe(ctx, self, &error, sizeof error)) return false;
    fail(ctx, "%.*s", (int)sizeof error.message - 1, error.message);
    if (error.kind == ERROR_MEMORY) ctx->error.kind = ERROR_MEMORY;
    return hint(ctx, "%.*s", (int)sizeof error.hint - 1, error.hint);
}

static bool read_frames(Context *ctx, ByteStream *stream, char *to, int64_t size) {
    Process *self = (Process *)stream;
    while (size > 0) {
        if (self->left == 0 && !start_frame(ctx, self)) return false;
        int64_t piece = min_int(size, self->left);
        if (!read_pipe(ctx, self, to, piece)) return false;
        to += piece;
        size -= piece;
        self->left -= piece;
    }
    return true;
}

/* In a host that ignores SIGCHLD, the number of a child that has ended may be another's by now. */
static void end_process(ByteStream *stream) {
    Process *self = (Process *)stream;
    if (self->child > 0 && waitpid(self->child, NULL, WNOHANG) == 0) {
        kill(self->child, SIGKILL);
        wait_for(self);
    }
    close(self->pipe);
    memory_free(self);
}

ByteStream *process_start(Context *ctx, Child child, const char *library, ChildWork work,
                          const void *job) {
    enum { PIPE_SIZE = 1 << 20 };
    if (!process_liberties.forks_readers) {
        fail(ctx, "%s runs only in a child process, which tsr cannot start here", library);
        hint(ctx, "convert the file with the command: tsr -e 'save(\"new.npz\", load(\"FILE\"))'");
        return NULL;
    }
    Process *self = memory_alloc(ctx, 1, sizeof *self);
    int ends[2];
    if (!self || (pipe2(ends, O_CLOEXEC) != 0 && !fail_with_errno(ctx))) {
        memory_free(self);
        return NULL;
    }
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_SIZE);
    *self = (Process){{read_frames, end_process}, library, fork(), ends[0], 0};
    child.ctx = ctx;
    child.pipe = ends[1];
    if (self->child == 0) be_child(&child, work, job);
    if (self->child < 0) fail_with_errno(ctx);
    close(ends[1]);
    if (self->child > 0) return &self->stream;
    end_process(&self->stream);
    return NULL;
}
