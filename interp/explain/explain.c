/* The evaluator reports parts innermost first, so a stack of them has each step's operands on top.
 * A step is printed at once and its operands are let go, so little more is held than when the
 * expression runs unexplained. */
#include "interp/explain/explain.h"

#include "interp/explain/passes.h"
#include "ops/base/memory.h"

enum { PIPE_COLUMNS = 80 };

typedef struct {
    Interp *interp;
    const Quote *expression;
    Part *parts;
    int64_t count, capacity;
    Value names_shown; /* A dict. */
    Passes passes;
    bool has_failed;
} Explainer;

static Page open_page(Interp *interp, Text *out) {
    Page page = page_open(interp, out);
    if (!interp_console(interp)->terminal) page.columns = PIPE_COLUMNS;
    return page;
}

/* A number, or a list of numbers, written out. */
static bool is_written_out(const Ast *ast) {
    if (ast->kind < AST_NAME) return true;
    if (ast->kind == AST_UNARY) return ast->children[0]->kind < AST_STRING;
    for (uint32_t i = 0; ast->kind == AST_TUPLE && i < ast->count; i++)
        if (!is_written_out(ast->children[i])) return false;
    return ast->kind == AST_TUPLE;
}

static bool deserves_step(const Explainer *explainer, const Ast *ast, Value value) {
    if (failed(value) || ast == quote_ast(explainer->expression)) return true;
    if (is_written_out(ast) || ast->kind == AST_SLICE || is_callable(value)) return false;
    if (ast->kind != AST_NAME) return true;
    if (is_none(value) || (value.kind == VALUE_DICT && value.dict->module)) return false;
    return dict_find_name(explainer->names_shown.dict, ast->text.bytes) < 0;
}

static bool print_step(Explainer *explainer, Part *result, int64_t operand_count) {
    Interp *interp = explainer->interp;
    SCOPED_TEXT out = {0};
    Step step = {interp_context(interp),
                 open_page(interp, &out),
                 quote_source(explainer->expression),
                 result,
                 result - operand_count,
                 operand_count,
                 .function.kind = VALUE_UNBOUND};
    result->number = explainer->passes.step_count + 1;
    if (result->ast->kind == AST_NAME &&
        !dict_set_name(step.ctx, explainer->names_shown, result->ast->text.bytes, NONE))
        return false;
    if (!step_find_function(&step) || !passes_add(&explainer->passes, &step) ||
        !write_heading(&step))
        return false;
    if (result->ast->kind == AST_STRING) note(&step, "To see its steps, leave out the quotes.");
    note_lineup(&step);
    note_axes(&step);
    note_entries(&step);
    return note_movement(&step) && note_picks(&step) && write_value(&step) &&
           interp_write(interp, STREAM_OUT, &out);
}

static bool is_within(Span inner, Span outer) {
    return inner.start >= outer.start && inner.end <= outer.end;
}

static void pop_parts(Explainer *explainer, int64_t kept) {
    while (explainer->count > kept) part_clear(&explainer->parts[--explainer->count]);
}

static bool take_part(Explainer *explainer, const Ast *ast, Value value) {
    Context *ctx = interp_context(explainer->interp);
    if (!memory_reserve(ctx, &explainer->parts, &explainer->capacity, explainer->count + 1,
                        sizeof(Part)))
        return false;
    int64_t top = explainer->count++, first = top;
    while (first > 0 && is_within(explainer->parts[first - 1].ast->span, ast->span)) first--;
    Part *part = &explainer->parts[top];
    if (!part_init(ctx, part, ast, value)) return false;
    if (deserves_step(explainer, ast, value) && !print_step(explainer, part, top - first))
        return false;
    explainer->count = top;
    pop_parts(explainer, first);
    explainer->parts[explainer->count++] = *part;
    return true;
}

static bool on_evaluated(void *host, const Ast *ast, Value value) {
    Explainer *explainer = host;
    if (explainer->has_failed) return true;
    if (!failed(value)) return take_part(explainer, ast, value);
    explainer->has_failed = true;
    return interp_context(explainer->interp)->error.kind != ERROR_INVALID ||
           take_part(explainer, ast, value);
}

static void on_stored(void *host, const Ast *ast) {
    Explainer *explainer = host;
    for (int64_t i = explainer->count - 1; i >= 0; i--) {
        if (explainer->parts[i].ast != ast) continue;
        explainer->parts[i].was_stored = true;
        return;
    }
}

static bool print_passes(Explainer *explainer) {
    SCOPED_TEXT out = {0};
    Page page = open_page(explainer->interp, &out);
    passes_write(&explainer->passes, &page);
    return interp_write(explainer->interp, STREAM_OUT, &out);
}

bool explain(Interp *interp, const Quote *expression) {
    SCOPED_VALUE names_shown = dict_new(interp_context(interp));
    if (failed(names_shown)) return false;
    Explainer explainer = {interp, expression, .names_shown = names_shown};
    SCOPED_VALUE result =
        quote_observe(expression, &(Observer){&explainer, on_evaluated, on_stored});
    bool ok = !failed(result) && print_passes(&explainer);
    pop_parts(&explainer, 0);
    memory_free(explainer.parts);
    passes_free(&explainer.passes);
    return ok;
}
