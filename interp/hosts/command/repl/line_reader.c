/* Readline runs through its callback interface, so that signals are handled here, between keys,
 * and not inside a handler. A handler only writes the signal's number into a pipe. */
#include "interp/hosts/command/repl/line_reader.h"

#include "interp/hosts/command/repl/completion.h"
#include "interp/hosts/command/repl/history.h"
#include "interp/hosts/command/repl/keys.h"
#include "interp/hosts/command/repl/streams.h"
#include "interp/print/style.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <readline/readline.h>

static const int SIGNALS[] = {SIGINT, SIGWINCH, SIGTSTP, SIGTERM, SIGQUIT, SIGHUP};

static struct {
    Interp *interp;
    bool is_terminal;
    int signal_pipe[2];
    Text *line;
    bool is_done;
    InputStatus status;
} reader;

static void note_signal(int number) {
    int saved = errno;
    (void)!write(reader.signal_pipe[1], &(char){(char)number}, 1);
    errno = saved;
}

static void finish(InputStatus status) {
    rl_callback_handler_remove();
    reader.status = status;
    reader.is_done = true;
}

static void take_line(char *line) {
    if (line) text_add(reader.line, line);
    finish(line && !reader.line->failed ? INPUT_READ : INPUT_ENDED);
    free(line);
}

static void drop_line(void) {
    rl_callback_sigcleanup();
    rl_free_line_state();
    rl_point = rl_end;
    rl_clear_message();
    fputs("^C\n", rl_outstream);
    finish(INPUT_DROPPED);
}

/* Gives the terminal back for as long as the signal stops the process, which may be for good. */
static void pass_on_signal(int number) {
    struct sigaction ours;
    rl_deprep_terminal();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number);
    sigaction(number, &ours, NULL);
    rl_prep_terminal(1);
    rl_forced_update_display();
}

static void handle_signal(void) {
    char number;
    if (read(reader.signal_pipe[0], &number, 1) != 1) return;
    switch (number) {
    case SIGINT: drop_line(); break;
    case SIGWINCH: rl_resize_terminal(); break;
    default: pass_on_signal(number);
    }
}

static void edit_until_done(const char *prompt) {
    reader.is_done = false;
    rl_reset_screen_size();
    rl_prep_terminal(1);                 /* Which makes an unfinished line count as waiting. */
    bool is_pasted = keys_are_waiting(); /* What comes once the prompt shows was typed. */
    rl_callback_handler_install(prompt, take_line);
    indent_line(text_string(reader.line), is_pasted);
    while (!reader.is_done) {
        struct pollfd sources[] = {{.fd = reader.signal_pipe[0], .events = POLLIN},
                                   {.fd = STDIN_FILENO, .events = POLLIN}};
        if (poll(sources, 2, -1) < 0) continue;
        if (sources[0].revents) {
            handle_signal();
        } else if (sources[1].revents & POLLIN) {
            rl_callback_read_char();
        } else {
            finish(INPUT_ENDED);
        }
    }
    fflush(rl_outstream);
}

static InputStatus edit_line(const char *prompt, Text *line) {
    struct sigaction previous[COUNT_OF(SIGNALS)];
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        sigaction(SIGNALS[i], NULL, &previous[i]);
        if (previous[i].sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    }
    streams_end_line();
    reader.line = line;
    completion_start(reader.interp, line);
    edit_until_done(prompt);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) sigaction(SIGNALS[i], &previous[i], NULL);
    streams_measure();
    return reader.status;
}

InputStatus read_line(const char *prompt, Text *line) {
    if (reader.is_terminal) return edit_line(prompt, line);
    interp_console(reader.interp)->flush(reader.interp);
    int64_t start = line->length;
    int byte;
    clearerr(stdin);
    while ((byte = getchar()) != EOF && byte != '\n') text_repeat(line, (char)byte, 1);
    if (ferror(stdin) && errno == EINTR) return INPUT_DROPPED;
    return line->failed || (byte == EOF && line->length == start) ? INPUT_ENDED : INPUT_READ;
}

/* Readline counts nothing between \001 and \002 towards the prompt's width. */
static InputStatus read_styled(const char *style, const char *prompt, Text *line) {
    char styled[128];
    snprintf(styled, sizeof styled, "\001%s\002%s\001" STYLE_PLAIN "\002", style, prompt);
    return read_line(interp_console(reader.interp)->colour ? styled : prompt, line);
}

/* Neither an empty line inside a block nor a line of a transcript ends a paste. */
static bool is_amid_paste(const Text *entry) {
    const char *text = text_string(entry);
    if (!reader.is_terminal || !keys_are_waiting()) return false;
    if (strncmp(text + strspn(text, " \t"), ">>>", 3) == 0) return true;
    int64_t length = entry->length;
    while (length > 0 && strchr(" \t\n", text[length - 1])) length--;
    return length < entry->length && interp_is_incomplete(text, length);
}

static bool goes_on(const Text *entry) {
    return interp_is_incomplete(text_string(entry), entry->length) || is_amid_paste(entry);
}

InputStatus read_entry(void *host, const char *prompt, Text *entry) {
    if (!reader.interp) replace_spent_input();
    streams_forgive_interrupt();
    line_reader_open(host);
    char dots[64];
    snprintf(dots, sizeof dots, "%-*s", (int)strlen(prompt), "...");
    text_free(entry);
    InputStatus status = read_styled(STYLE_BOLD, prompt, entry);
    while (status == INPUT_READ && goes_on(entry)) {
        text_add(entry, "\n");
        status = read_styled(STYLE_DIM, dots, entry);
        /* What there is runs, and its syntax error says what was left open. */
        if (status == INPUT_ENDED && !entry->failed) return INPUT_READ;
    }
    if (status == INPUT_READ && reader.is_terminal) history_remember(text_string(entry));
    return status;
}

bool read_answer(void *host, const char *prompt, Text *line) {
    Interp *interp = host;
    line_reader_open(interp);
    if (!reader.is_terminal)
        interp_console(interp)->write(host, STREAM_OUT, prompt, strlen(prompt));
    InputStatus status = read_line(prompt, line);
    if (status == INPUT_DROPPED) interp_context(interp)->interrupted = true;
    return status == INPUT_READ;
}

void replace_spent_input(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (!isatty(STDOUT_FILENO) || poll(&input, 1, 0) != 1 || input.revents != POLLHUP) return;
    int terminal = open("/dev/tty", O_RDONLY);
    if (terminal < 0) return;
    dup2(terminal, STDIN_FILENO);
    close(terminal);
}

void line_reader_open(Interp *interp) {
    if (reader.interp) return;
    reader.interp = interp;
    reader.is_terminal =
        isatty(STDIN_FILENO) && pipe2(reader.signal_pipe, O_CLOEXEC | O_NONBLOCK) == 0;
    if (!reader.is_terminal) return;
    rl_readline_name = "tsr";
    rl_catch_signals = rl_catch_sigwinch = rl_change_environment = 0;
    rl_instream = stdin;
    rl_outstream = isatty(STDOUT_FILENO) ? stdout : stderr;
    keys_bind();
    history_load();
}

bool line_reader_is_terminal(void) {
    return reader.is_terminal;
}
