/* Writes in Python code, which go to an object whoever holds it. A traced array is such an object.
 * A plain one must first become traced under all its names, and a view that a write leaves behind
 * is an error when it is next used. */
#include "interp/eval/closure.h"
#include "interp/eval/compiler.h"
#include "interp/eval/subscript.h"
#include "interp/grad/tape.h"
#include "interp/values/loan.h"

/* Consumes the value, which x then stands for. */
static void become(Traced *x, Value value) {
    SCOPED_VALUE held = value;
    bool has_step = is_traced(held);
    cell_set(&x->value, value_retain(has_step ? held.traced->value : held));
    x->step = has_step ? held.traced->step : NO_STEP;
    x->cost = has_step ? held.traced->cost : 0;
    if (!has_step) return;
    held.traced->tape->users++;
    tape_leave(x->tape);
    x->tape = held.traced->tape;
}

bool traced_set_item(Context *ctx, Value x, int count, const Value *entries, Value value) {
    SCOPED_VALUE given = value_snapshot(ctx, value_force(ctx, value));
    SCOPED_VALUE lone = count == 1 ? value_force(ctx, value_retain(*entries)) : NONE;
    Value own = failed(given) || failed(lone) ? FAILED : traced_apart(ctx, value_retain(x));
    if (failed(own)) return false;
    cell_set(&x.traced->value, NONE);
    bool is_written = traced_write(ctx, &own, count, count == 1 ? &lone : entries, OP_COUNT, given);
    become(x.traced, own);
    if (is_written) traced_note_write(x.traced);
    return is_written;
}

/* The place in a variable, a list or a dict that an expression reads, or NULL. */
static Value *holder_of(const Node *node, Frame *frame) {
    const Ast *ast = node->ast;
    if (ast->kind == AST_NAME) return variable_cell(node, frame);
    bool is_part = ast->kind == AST_ATTRIBUTE || (ast->kind == AST_INDEX && is_lone_entry(ast));
    const Value *container =
        is_part && !has_effects(ast) ? holder_of(node->children[0], frame) : NULL;
    if (!container) return NULL;
    SCOPED_VALUE key =
        ast->kind == AST_INDEX ? eval(node->children[1], frame) : value_retain(node->constant);
    int64_t position = failed(key) ? -1 : position_in(*container, key);
    return position < 0 ? NULL : item_in(*container, position);
}

/* The variables of a call, and one more place. */
typedef struct {
    Frame *frame;
    Value *other;
} Holders;

static int holder_count(const Holders *holders) {
    const Value *slots = holders->frame->slots, *other = holders->other;
    int count = holders->frame->prototype->slot_count;
    return count + (other && !(other >= slots && other < slots + count));
}

static Value *holder_at(const Holders *holders, int i) {
    return i < holders->frame->prototype->slot_count ? &holders->frame->slots[i] : holders->other;
}

static bool is_on(Value value, const Buffer *buffer) {
    return (value.kind == VALUE_TENSOR || value.kind == VALUE_BATCH) && value.tensor->shared &&
           value.tensor->buffer == buffer;
}

/* Whether they, and the caller once, hold every shared view of x's buffer. */
static bool hold_all_views(const Holders *holders, const Tensor *x) {
    int64_t refs = -1;
    const Tensor *view = x;
    while (view->previous_view) view = view->previous_view;
    for (; view; view = view->next_view) refs += view->shared ? view->refs : 0;
    for (int i = 0; i < holder_count(holders); i++)
        refs -= is_on(*holder_at(holders, i), x->buffer);
    return refs == 0;
}

static Value as_constant(Context *ctx, Tape *tape, Value array) {
    Value constant = traced_new(tape, 0, value_snapshot(ctx, value_retain(array)));
    if (!failed(constant)) constant.traced->step = NO_STEP;
    return constant;
}

static bool replace_holders(const Holders *holders, Value array, Value traced) {
    Context *ctx = context_of(holders->frame);
    for (int i = 0; i < holder_count(holders); i++) {
        Value *holder = holder_at(holders, i);
        if (!is_on(*holder, array.tensor->buffer)) continue;
        bool is_same = holder->tensor == array.tensor;
        SCOPED_VALUE new =
            is_same ? value_retain(traced) : as_constant(ctx, traced.traced->tape, *holder);
        if (failed(new) || (!is_same && !traced_join_views(ctx, traced.traced, new.traced)))
            return false;
        cell_set(holder, value_retain(new));
    }
    return true;
}

/* The traced array that takes the place of the plain one which a node has given. */
static Value adopted(const Node *node, Frame *frame, Value array, Tape *tape) {
    Context *ctx = context_of(frame);
    Holders holders = {frame, holder_of(node, frame)};
    if (!array.tensor->shared || !hold_all_views(&holders, array.tensor)) {
        fail(ctx,
             "a gradient cannot follow this write, since the array also has a name, or a view, "
             "outside this function's variables");
        hint(ctx, "make the array in the function that fills it, or from the differentiated value, "
                  "as x * 0 does");
        return FAILED;
    }
    SCOPED_VALUE traced = as_constant(ctx, tape, array);
    return !failed(traced) && replace_holders(&holders, array, traced) ? value_retain(traced)
                                                                       : FAILED;
}

static bool are_positions(const Items *entries) {
    for (int i = 0; i < entries->count; i++) {
        if (entries->values[i].kind != VALUE_INT) return false;
    }
    return true;
}

static bool are_basic(const Items *entries) {
    for (int i = 0; i < entries->count; i++) {
        if (entries->values[i].kind != VALUE_INT && entries->values[i].kind != VALUE_SLICE)
            return false;
    }
    return true;
}

/* m[i][j] is written as m[i, j]. *node becomes that of m. */
static bool merge_with_row(const Node **node, Frame *frame, Value *array, Items *entries) {
    const Node *row = *node;
    if (row->ast->kind != AST_INDEX || has_effects(row->ast) || !are_basic(entries)) return true;
    SCOPED_VALUE whole = eval(row->children[0], frame);
    SCOPED_ITEMS all;
    items_start(&all);
    if (failed(whole) || !eval_entries(row, frame, &all)) return false;
    if (!has_axes(primal_of(whole)) || !are_positions(&all)) return true;
    for (int i = 0; i < entries->count; i++) {
        if (!items_add(context_of(frame), &all, value_retain(entries->values[i]))) return false;
    }
    items_clear(entries);
    items_start(entries);
    for (int i = 0; i < all.count; i++) {
        if (!items_add(context_of(frame), entries, value_retain(all.values[i]))) return false;
    }
    cell_set(array, whole);
    whole = NONE;
    *node = row->children[0];
    return merge_with_row(node, frame, array, entries);
}

bool traced_ready_write(const Node *node, Frame *frame, Value *array, Items *entries, Value value) {
    if (!merge_with_row(&node, frame, array, entries)) return false;
    if (is_traced(*array)) return true;
    Value traced = adopted(node, frame, *array, first_traced(value)->tape);
    if (!failed(traced)) cell_set(array, traced);
    return !failed(traced);
}

Value traced_update_in_place(const Node *node, Frame *frame, Value array, Value result) {
    SCOPED_VALUE held = value_snapshot(context_of(frame), value_force(context_of(frame), result));
    if (failed(held)) return FAILED;
    Value x = is_traced(array) ? value_retain(array)
                               : adopted(node, frame, array, first_traced(held)->tape);
    if (failed(x)) return FAILED;
    become(x.traced, value_retain(held));
    traced_note_write(x.traced);
    return x;
}
