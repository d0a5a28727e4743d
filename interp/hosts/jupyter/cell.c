/* A cell is an entry of the REPL, with the habits that notebooks have from IPython. */
#include "interp/hosts/jupyter/cell_console.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/openings.h"
#include "interp/hosts/shared/output.h"
#include "interp/values/builtin.h"

#include <inttypes.h>

/* Plots are always inline, so a line that asks for that becomes a comment. */
static void pass_over_plot_magic(char *code) {
    static const char magic[] = "%matplotlib";
    for (char *at = code; (at = strstr(at, magic)); at++) {
        if (at > code && at[-1] != '\n') continue;
        *at = '\0';
        Openings open = find_openings(code);
        *at = open.quote || open.depth > 0 ? '%' : '#';
    }
}

typedef struct {
    Interp *interp;
    bool ok;
} Drawing;

static void draw_on_own_stack(void *job) {
    Drawing *drawing = job;
    SCOPED_VALUE result = call_named(drawing->interp, "py.matplotlib.pyplot.show", 0, NULL);
    drawing->ok = !failed(result);
}

/* A figure of pyplot needs no plt.show(). */
static bool draw_open_figures(Interp *interp) {
    Drawing drawing = {interp, false};
    if (interp_on_own_stack(interp, draw_on_own_stack, &drawing) && drawing.ok) return true;
    report_command_error(interp);
    return false;
}

/* exit ends only the cell, so the variables stay. */
static EntryOutcome run_code(Interp *interp, const Text *code) {
    if (strlen(text_string(code)) < (size_t)code->length) {
        fail(interp_context(interp), "the cell has a NUL character, which cannot be part of code");
        report_command_error(interp);
        return ENTRY_FAILED;
    }
    EntryOutcome outcome = entry_run(interp, text_string(code));
    if (outcome == ENTRY_EXITED && interp_exit_status(interp) != 0) {
        fail(interp_context(interp), "the cell exited with status %d", interp_exit_status(interp));
        report_command_error(interp);
        outcome = ENTRY_FAILED;
    }
    return draw_open_figures(interp) ? outcome : ENTRY_FAILED;
}

static void publish_code(const Cell *cell, const Text *code) {
    SCOPED_TEXT content = {0};
    text_printf(&content, "{\"execution_count\": %" PRId64 ", ", cell->kernel->cell_count);
    json_add_field(&content, "code", bytes_of_text(code));
    text_add(&content, "}");
    if (!cell->is_silent && !content.failed)
        publish(&cell->kernel->publisher, cell->request, "execute_input", content.bytes);
}

static void add_reply(Text *reply, const Cell *cell, EntryOutcome outcome) {
    text_printf(reply, "{\"execution_count\": %" PRId64 ", ", cell->kernel->cell_count);
    if (outcome == ENTRY_FAILED) {
        text_printf(reply, "\"status\": \"error\", %s}", text_string(&cell->error));
        reply->failed |= cell->error.failed;
    } else {
        text_printf(reply, "\"status\": \"ok\", \"user_expressions\": {}, \"payload\": [%s]}",
                    outcome == ENTRY_EXITED ? "{\"source\": \"ask_exit\", \"keepkernel\": false}"
                                            : "");
    }
}

bool run_cell(Kernel *kernel, const Message *request, Text *reply) {
    Console *console = interp_console(kernel->interp);
    SCOPED_TEXT code = {0};
    text_append(&code, bytes_field(request->content, "code"));
    reply->failed |= code.failed;
    if (code.failed) return false;
    Cell cell = {.kernel = kernel, .request = request, .outer = *console};
    cell.is_silent = integer_field(request->content, "silent", false);
    cell.hides_values = find_openings(text_string(&code)).last_mark == ';';
    kernel->cell_count += !cell.is_silent && integer_field(request->content, "store_history", true);
    publish_code(&cell, &code);
    if (code.length > 0) pass_over_plot_magic(code.bytes);
    *console = cell_console(&cell);
    EntryOutcome outcome = run_code(kernel->interp, &code);
    cell_erase_progress(&cell);
    *console = cell.outer;
    add_reply(reply, &cell, outcome);
    text_free(&cell.error);
    return outcome != ENTRY_FAILED;
}
