#include "interp/hosts/jupyter/cell_console.h"

#include "interp/hosts/shared/output.h"
#include "interp/print/print.h"
#include "ops/formats/json/json.h"

#include <inttypes.h>

enum { COLUMNS = 100, ROWS = 40, LONGEST_VALUE = 100 * 1000, MOST_PRINTED = 50 * 1000 * 1000 };

static bool publish_content(const Cell *cell, const char *type, const Text *content) {
    if (!text_check(cell->kernel->ctx, content)) return false;
    if (!cell->is_silent) publish(&cell->kernel->publisher, cell->request, type, content->bytes);
    return true;
}

/* A browser would hang on all that an endless loop prints. */
static bool write_stream(void *host, Stream stream, const char *bytes, size_t length) {
    Cell *cell = host;
    Bytes text = {bytes, (int64_t)length};
    if (cell->is_silent || cell->printed > MOST_PRINTED) return true;
    if ((cell->printed += text.length) > MOST_PRINTED) {
        stream = STREAM_ERROR;
        text = bytes_of("warning: this cell prints more than 50 MB, and the rest is not shown\n");
    }
    publish_text(&cell->kernel->publisher, cell->request, stream, text);
    return true;
}

static bool show_value(void *host, Value value, bool as_python) {
    const Cell *cell = host;
    Interp *interp = cell->kernel->interp;
    SCOPED_TEXT plain = {0};
    SCOPED_TEXT html = {0};
    SCOPED_TEXT content = {0};
    if (cell->hides_values) return true;
    if (!format_shown(interp, &plain, value, as_python, interp_console(interp)) ||
        !print_html_table(cell->kernel->ctx, &html, value, ROWS))
        return false;
    /* A list of Python's is written whole. */
    if (plain.length > LONGEST_VALUE) {
        plain.length = (int64_t)bytes_in_columns(plain.bytes, plain.length, LONGEST_VALUE);
        text_add(&plain, "...");
    }
    text_printf(&content, "{\"execution_count\": %" PRId64 ", \"metadata\": {}, \"data\": {",
                cell->kernel->cell_count);
    json_add_field(&content, "text/plain", bytes_of_text(&plain));
    if (html.length > 0) {
        text_add(&content, ", ");
        json_add_field(&content, "text/html", bytes_of_text(&html));
    }
    text_add(&content, "}}");
    return publish_content(cell, "execute_result", &content);
}

static bool show_picture(void *host, const char *svg, size_t length) {
    SCOPED_TEXT content = {0};
    text_add(&content, "{\"metadata\": {}, \"data\": {\"text/plain\": \"<a plot>\", ");
    json_add_field(&content, "image/svg+xml", (Bytes){svg, (int64_t)length});
    text_add(&content, "}}");
    return publish_content(host, "display_data", &content);
}

static void report(void *host, const char *text) {
    Cell *cell = host;
    const Error *error = &cell->kernel->ctx->error;
    SCOPED_TEXT content = {0};
    text_free(&cell->error);
    text_printf(&cell->error, "\"ename\": \"%s\", ",
                error->kind == ERROR_INTERRUPTED ? "Interrupted" : "Error");
    json_add_field(&cell->error, "evalue", bytes_of(error->message));
    text_add(&cell->error, ", \"traceback\": [");
    json_add_string(&cell->error, (Bytes){text, (int64_t)strlen(text) - 1});
    text_add(&cell->error, "]");
    text_printf(&content, "{%s}", text_string(&cell->error));
    if (!cell->error.failed) publish_content(cell, "error", &content);
}

/* ---- The progress bar: one display, which is updated ---- */

static void display_bar(Cell *cell, const Text *bar) {
    const char *type = cell->bar_name ? "update_display_data" : "display_data";
    Connection *connection = &cell->kernel->connection;
    SCOPED_TEXT content = {0};
    if (!cell->bar_name) cell->bar_name = connection->name + connection->sent;
    text_printf(&content,
                "{\"transient\": {\"display_id\": \"%" PRIx64 "\"}, \"metadata\": {}, \"data\": {",
                cell->bar_name);
    json_add_field(&content, "text/plain", bytes_of_text(bar));
    text_add(&content, "}}");
    if (!content.failed) publish_content(cell, type, &content);
}

void cell_erase_progress(Cell *cell) {
    if (cell->progress.shown) display_bar(cell, &(Text){0});
    cell->progress.shown = NULL;
}

static void show_progress(void *host, const char *task, int64_t done, int64_t total) {
    Cell *cell = host;
    SCOPED_TEXT bar = {0};
    if (done >= total) {
        if (cell->progress.shown == task) cell_erase_progress(cell);
        progress_bar_forget(&cell->progress, task);
        return;
    }
    progress_bar_advance(&cell->progress, task, (double)done / (double)total, &bar);
    if (bar.length > 0) display_bar(cell, &bar);
}

/* ---- Input ---- */

static bool await_input(Kernel *kernel, Message *answer, int milliseconds) {
    Connection *connection = &kernel->connection;
    return connection->transport->wait(&connection->sockets[CHANNEL_INPUT], 1, milliseconds) == 0 &&
           message_receive(connection, CHANNEL_INPUT, answer);
}

static bool read_line(void *host, const char *prompt, Text *line) {
    const Cell *cell = host;
    Kernel *kernel = cell->kernel;
    SCOPED_MESSAGE answer = {0};
    SCOPED_TEXT content = {0};
    text_add(&content, "{\"password\": false, ");
    json_add_field(&content, "prompt", bytes_of(prompt));
    text_add(&content, "}");
    if (content.failed || !integer_field(cell->request->content, "allow_stdin", true)) return false;
    publish_gathered(&kernel->publisher);
    /* Any answer that comes now is to a question that was interrupted. The wait also lets what was
     * printed arrive before the prompt, which takes another socket. */
    while (await_input(kernel, &answer, TICK_MILLISECONDS)) {
    }
    message_send(&kernel->connection, CHANNEL_INPUT, cell->request, "input_request", content.bytes);
    while (!await_input(kernel, &answer, TICK_MILLISECONDS))
        if (kernel->ctx->interrupted || kernel->is_stopping) return false;
    const char *typed = text_field(answer.content, "value", "");
    if (strcmp(typed, "\x04") == 0) return false; /* Ctrl-D in a console. */
    text_add(line, typed);
    return !line->failed;
}

/* ---- The console ---- */

static void begin_entry(void *host) {
    const Console *outer = &((Cell *)host)->outer;
    if (outer->begin_entry) outer->begin_entry(outer->host);
}

static bool end_entry(void *host) {
    const Console *outer = &((Cell *)host)->outer;
    return !outer->end_entry || outer->end_entry(outer->host);
}

Console cell_console(Cell *cell) {
    return (Console){.host = cell,
                     .write = write_stream,
                     .show = show_value,
                     .show_picture = show_picture,
                     .report = report,
                     .progress = show_progress,
                     .read_line = read_line,
                     .begin_entry = begin_entry,
                     .end_entry = end_entry,
                     .terminal = true,
                     .error_colour = true,
                     .shows_last_only = true,
                     .columns = COLUMNS,
                     .rows = ROWS};
}
