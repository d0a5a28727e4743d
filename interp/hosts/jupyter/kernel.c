/* The main thread serves the shell channel, and alone uses the interpreter. An attendant serves the
 * heartbeat and the control channel, and sends what a long cell has printed so far. */
#include "interp/hosts/jupyter/kernel.h"

#include "interp/hosts/jupyter/state.h"
#include "ops/base/memory.h"

#include <stdlib.h>
#include <unistd.h>

static const char KERNEL_INFO[] =
    "{\"status\": \"ok\", \"protocol_version\": \"" PROTOCOL_VERSION "\", "
    "\"implementation\": \"tsr\", \"implementation_version\": \"" PACKAGE_VERSION "\", "
    "\"language_info\": {\"name\": \"tsr\", \"version\": \"" PACKAGE_VERSION "\", "
    "\"mimetype\": \"text/x-tsr\", \"file_extension\": \".tsr\", "
    "\"codemirror_mode\": \"python\", \"pygments_lexer\": \"python\"}, "
    "\"banner\": \"tsr " PACKAGE_VERSION ". Type help for a start.\", \"help_links\": []}";

static const char NO_MEMORY[] = "{\"status\": \"error\", \"ename\": \"Error\", \"evalue\": \"out "
                                "of memory\", \"traceback\": []}";

static Context *interruptible;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interruptible->interrupted = true;
}

/* A signal, unlike the flag alone, ends a system call that waits. */
static void interrupt(const Kernel *kernel) {
    pthread_kill(kernel->main_thread, SIGINT);
}

static void stop(Kernel *kernel) {
    kernel->is_stopping = true;
    interrupt(kernel);
}

/* The reply to what either thread can answer, or NULL. */
static const char *answer_at_once(Kernel *kernel, const Message *request) {
    if (message_is(request, "kernel_info_request")) return KERNEL_INFO;
    if (message_is(request, "history_request")) return "{\"status\": \"ok\", \"history\": []}";
    if (message_is(request, "comm_info_request")) return "{\"status\": \"ok\", \"comms\": {}}";
    if (message_is(request, "interrupt_request")) {
        interrupt(kernel);
        return "{\"status\": \"ok\"}";
    }
    if (!message_is(request, "shutdown_request")) return NULL;
    stop(kernel);
    return integer_field(request->content, "restart", false)
               ? "{\"status\": \"ok\", \"restart\": true}"
               : "{\"status\": \"ok\", \"restart\": false}";
}

/* ---- The attendant ---- */

static void echo_heartbeat(const Connection *connection) {
    void *socket = connection->sockets[CHANNEL_HEARTBEAT];
    SCOPED_TEXT beat = {0};
    bool has_more = true;
    while (has_more && connection->transport->receive(socket, &beat, &has_more)) {
    }
    connection->transport->send(socket, bytes_of_text(&beat), false);
}

/* This publishes no state, since clients would take its idle for the end of a running cell. */
static void serve_control(Kernel *kernel) {
    SCOPED_MESSAGE request = {0};
    if (!message_receive(&kernel->connection, CHANNEL_CONTROL, &request)) return;
    const char *reply = answer_at_once(kernel, &request);
    if (reply) message_reply(&kernel->connection, &request, reply);
}

static void *attend(void *job) {
    Kernel *kernel = job;
    const Connection *connection = &kernel->connection;
    void *sockets[] = {connection->sockets[CHANNEL_CONTROL],
                       connection->sockets[CHANNEL_HEARTBEAT]};
    while (!kernel->is_stopping) {
        int ready = connection->transport->wait(sockets, COUNT_OF(sockets), TICK_MILLISECONDS);
        if (ready == 0) serve_control(kernel);
        if (ready == 1) echo_heartbeat(connection);
        if (kernel->launcher && getppid() != kernel->launcher) stop(kernel);
        publish_gathered(&kernel->publisher);
    }
    memory_trim();
    return NULL;
}

/* Signals go to the main thread, where they end a wait. */
static bool start_attendant(Kernel *kernel, pthread_t *attendant) {
    kernel->launcher = getenv("JPY_PARENT_PID") ? getppid() : 0;
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    int problem = pthread_create(attendant, NULL, attend, kernel);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return !problem || fail(kernel->ctx, "cannot start a thread: %s", strerror(problem));
}

/* ---- The shell ---- */

/* The requests that were already waiting when a cell failed. */
typedef struct {
    Message *requests;
    int64_t count, capacity;
} Backlog;

static bool is_shell_ready(const Connection *connection) {
    return connection->transport->wait(&connection->sockets[CHANNEL_SHELL], 1, TICK_MILLISECONDS) ==
           0;
}

static void take_backlog(Connection *connection, Backlog *backlog) {
    while (is_shell_ready(connection) &&
           memory_reserve(NULL, &backlog->requests, &backlog->capacity, backlog->count + 1,
                          sizeof(Message))) {
        Message *request = &backlog->requests[backlog->count];
        *request = (Message){0};
        if (message_receive(connection, CHANNEL_SHELL, request)) {
            backlog->count++;
        } else {
            message_free(request);
        }
    }
}

/* With no backlog to fill, the request is one from it, and a cell is not run. The backlog is taken
 * before the reply, so that it has nothing which the client sent on seeing the error. */
static void serve(Kernel *kernel, const Message *request, Backlog *backlog) {
    SCOPED_TEXT reply = {0};
    publish_state(&kernel->publisher, request, true);
    kernel->ctx->interrupted = kernel->is_stopping;
    if (!message_is(request, "execute_request")) {
        const char *answer = answer_at_once(kernel, request);
        text_add(&reply, answer ? answer : "");
        if (!answer) answer_question(kernel->interp, request, &reply);
    } else if (!backlog) {
        text_add(&reply, "{\"status\": \"aborted\"}");
    } else if (!run_cell(kernel, request, &reply) &&
               integer_field(request->content, "stop_on_error", true)) {
        take_backlog(&kernel->connection, backlog);
    }
    publish_gathered(&kernel->publisher);
    if (reply.failed || reply.length > 0)
        message_reply(&kernel->connection, request, reply.failed ? NO_MEMORY : reply.bytes);
    publish_state(&kernel->publisher, request, false);
}

static void serve_next(Kernel *kernel) {
    SCOPED_MESSAGE request = {0};
    Backlog backlog = {0};
    if (message_receive(&kernel->connection, CHANNEL_SHELL, &request))
        serve(kernel, &request, &backlog);
    for (int64_t i = 0; i < backlog.count; i++) {
        serve(kernel, &backlog.requests[i], NULL);
        message_free(&backlog.requests[i]);
    }
    memory_free(backlog.requests);
}

bool kernel_run(Interp *interp, const char *connection_file) {
    Kernel kernel = {
        .interp = interp, .ctx = interp_context(interp), .main_thread = pthread_self()};
    kernel.publisher =
        (Publisher){.connection = &kernel.connection, .lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_t attendant;
    struct sigaction usual;
    interruptible = kernel.ctx;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt}, &usual);
    bool started = connection_open(kernel.ctx, &kernel.connection, connection_file) &&
                   start_attendant(&kernel, &attendant);
    while (started && !kernel.is_stopping)
        if (is_shell_ready(&kernel.connection)) serve_next(&kernel);
    if (started) pthread_join(attendant, NULL);
    connection_close(&kernel.connection);
    sigaction(SIGINT, &usual, NULL);
    return started;
}
