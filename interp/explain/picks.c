/* Which elements a step picks. The step is done again on a tensor of positions, so the marks come
 * from the real indexing code, whatever the index. */
#include "interp/explain/step.h"
#include "interp/operators/operator.h"
#include "interp/values/function.h"
#include "interp/values/index_value.h"
#include "ops/base/memory.h"

#include <stdio.h>

static const char PICKED[] = "Picks the marked elements:";

/* A tensor or batch like x, in which each element is its own row-major position. */
static Value positions_like(Context *ctx, const Tensor *x) {
    SCOPED_TENSOR positions = tensor_new(ctx, DTYPE_INT64, x->ndim, x->shape);
    if (!positions) return FAILED;
    for (int64_t i = 0; i < x->size; i++) tensor_set(positions, i, scalar_int(i));
    return value_of_tensor(batch_from_offsets(ctx, positions, x->offsets));
}

/* Consumes `picked`, which holds positions of x, or -1 for none. */
static bool draw_picked(Step *step, const Part *x, Value picked, const char *caption) {
    SCOPED_VALUE owned = picked;
    SCOPED_TENSOR positions = failed(owned) ? NULL : value_to_array(step->ctx, owned);
    const Tensor *tensor = x->elements.tensor;
    SCOPED_MEMORY bool *marks = positions ? memory_zeroed(step->ctx, tensor->size, 1) : NULL;
    if (!marks) return false;
    for (int64_t i = 0; i < positions->size; i++) {
        int64_t position = tensor_get(positions, i).integer;
        if (position >= 0) marks[position] = true;
    }
    note(step, "%s", caption);
    draw_marked(step, tensor, marks);
    return true;
}

static bool can_mark(const Part *x) {
    return part_is_stored(x) && x->elements.tensor->size > 0;
}

static bool is_known(const Part *part) {
    return part && part->elements.kind != VALUE_UNBOUND;
}

/* An index of None, `...` and bare colons leaves nothing out. */
static bool takes_everything(Value entry) {
    if (entry.kind != VALUE_SLICE) return is_none(entry) || entry.kind == VALUE_ELLIPSIS;
    Range range = entry.range->bounds;
    return !range.has_start && !range.has_stop && (range.step == 1 || range.step == -1);
}

static bool mark_index(Step *step) {
    const Ast *index = step->result->ast;
    const Part *x = step_operand(step, index->children[0]);
    int count = (int)index->count - 1;
    if (!can_mark(x) || count > MAX_INDEX_ENTRIES) return true;
    Value entries[MAX_INDEX_ENTRIES];
    bool leaves_out = false;
    for (int i = 0; i < count; i++) {
        const Part *entry = step_operand(step, index->children[i + 1]);
        if (!is_known(entry)) return true;
        entries[i] = entry->elements;
        leaves_out |= !takes_everything(entries[i]);
    }
    if (!leaves_out) return true;
    SCOPED_VALUE positions = positions_like(step->ctx, x->elements.tensor);
    if (failed(positions)) return false;
    return draw_picked(step, x, value_subscript(step->ctx, positions, count, entries), PICKED);
}

/* Calls a function of the library on the positions of x, and on one more argument. */
static bool mark_call(Step *step, const Part *x, const char *function, Value argument,
                      const char *caption) {
    SCOPED_VALUE positions = positions_like(step->ctx, x->elements.tensor);
    if (failed(positions)) return false;
    Value picked = call_named(step->page.interp, function, 2, (Value[]){positions, argument});
    return draw_picked(step, x, picked, caption);
}

/* Marks the elements of x where the flags, which broadcast to it, are not zero. */
static bool mark_flags(Step *step, const Part *x, Value flags, const char *caption) {
    SCOPED_VALUE positions = positions_like(step->ctx, x->elements.tensor);
    if (failed(positions)) return false;
    Value operands[] = {flags, positions, value_int(-1)};
    Value picked = value_force(step->ctx, apply_operation(step->ctx, OP_COND, operands));
    return draw_picked(step, x, picked, caption);
}

static bool mark_choice(Step *step) {
    const Part *flags = step_positional(step, 0), *a = step_positional(step, 1);
    const Part *b = step_positional(step, 2);
    if (!is_known(flags) || !b || !can_mark(step->result)) return true;
    char caption[512];
    snprintf(caption, sizeof caption,
             "The marked elements come from %s, and the others from %s:", part_label(step, a).text,
             part_label(step, b).text);
    return mark_flags(step, step->result, flags->elements, caption);
}

bool note_picks(Step *step) {
    if (!is_known(step->result) || failed(step->result->value)) return true;
    if (step->result->ast->kind == AST_INDEX) return mark_index(step);
    if (!step->function_name) return true;
    if (step_calls(step, "cond where") && step->operand_count > 1) return mark_choice(step);
    const Part *x = step_positional(step, 0), *second = step_positional(step, 1);
    if (!can_mark(x)) return true;
    if (step_calls(step, "where"))
        return mark_call(step, x, "gather", x->elements,
                         "Gives the positions of the marked steps:");
    if (step_calls(step, "nonzero flatnonzero argwhere"))
        return mark_flags(step, x, x->elements, "Gives the positions of the marked elements:");
    if (step_calls(step, "first last"))
        return mark_call(step, x, step->function_name, value_int(-1), PICKED);
    if (step_calls(step, "gather") && is_known(second))
        return mark_call(step, x, "gather", second->elements, PICKED);
    return true;
}
