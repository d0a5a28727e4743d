/* Between a running unit's boxes and its variables. */
#include "interp/debug/debug.h"
#include "interp/native/run.h"
#include "interp/values/list.h"

static Value *cell_at(Running *running, int at) {
    const Input *input = &running->unit->inputs[at];
    return input->address.origin == FROM_SOURCE ? &running->values[at]
                                                : input_cell(input, running->occasion->frame);
}

/* Whether a write into a dict's entry could not be seen under another name. */
static bool is_alone(Value dict) {
    return dict.kind == VALUE_DICT && dict.dict->refs == 1;
}

void fill_boxes(Running *running) {
    const Unit *unit = running->unit;
    for (int i = 0; i < unit->input_count; i++) {
        const Input *input = &unit->inputs[i];
        if (input->address.origin < FROM_SOURCE)
            running->values[i] =
                input_value(unit, input, running->occasion->frame, running->values);
        if (input->address.origin <= FROM_SOURCE)
            box_fill(&running->boxes[i], running->values[i], unit, input);
        if (input->address.origin == FROM_DICT && !unit->is_python &&
            !is_alone(running->values[input->address.parent]))
            running->boxes[i].w = IS_WHOLE;
    }
}

/* While a variable is a view that the code has made, its cell holds the view's owner. */
static Value view_in(Context *ctx, const Box *box) {
    Tensor *owner = box->o;
    return value_of_tensor(
        tensor_view(ctx, owner, box->p - owner->data, type_of_code(box->k).count, box->n, box->d));
}

bool empty_boxes(Running *running) {
    Context *ctx = running->link.context;
    bool whole = true;
    for (int i = 0; i < running->unit->input_count; i++) {
        const Box *box = &running->boxes[i];
        if (!running->unit->inputs[i].is_assigned) continue;
        bool is_single = box->k < SPECIES_COUNT || box->k == CODE_CHARACTER;
        if (!is_single && (box->k < CODE_ARRAYS || box->w & IS_WHOLE)) continue;
        Value value = is_single ? box_number(ctx, box) : view_in(ctx, box);
        cell_set(cell_at(running, i), failed(value) ? UNBOUND : value);
        whole &= !failed(value);
    }
    return whole;
}

int run_evaluate(Link *link, int exit) {
    Running *running = (Running *)link;
    const Node *node = running->unit->exits[exit].node;
    Frame *frame = running->occasion->frame;
    int64_t stops = debugger_stop_count(frame->interp);
    running->outcome = empty_boxes(running) ? node->run(node, frame) : blame_node(node, frame);
    fill_boxes(running);
    return goes_on(running->outcome) && debugger_stop_count(frame->interp) == stops;
}

static bool can_hold(Value old, const Box *box, Type type, bool is_python) {
    if (old.kind != VALUE_TENSOR || old.plain) return false;
    const Tensor *x = old.tensor;
    return x->dtype == type.dtype && x->ndim == type.count && x->shared == is_python &&
           tensor_is_writable(x) &&
           memcmp(x->shape, box->n, (size_t)x->ndim * sizeof *box->n) == 0 &&
           memcmp(x->strides, box->d, (size_t)x->ndim * sizeof *box->d) == 0;
}

/* A whole array of the scratch memory, which is contiguous. The variable's old tensor often fits.
 */
static Value kept_copy(Running *running, Value old, const Box *box) {
    Type type = type_of_code(box->k);
    bool is_python = running->unit->is_python;
    Tensor *x = can_hold(old, box, type, is_python)
                    ? tensor_retain(old.tensor)
                    : tensor_new(running->link.context, type.dtype, type.count, box->n);
    if (!x) return FAILED;
    x->shared = is_python;
    memcpy(x->data, box->p, (size_t)(box->n[0] * box->d[0]));
    return (Value){VALUE_TENSOR, .tensor = x};
}

#define FOR_BITS(at, bits)                                                                         \
    for (uint64_t left = (bits), at; left && (at = (uint64_t)__builtin_ctzll(left), true);         \
         left &= left - 1)

int run_take(Link *link, uint64_t inputs) {
    Running *running = (Running *)link;
    Value taken[MOST_INPUTS];
    FOR_BITS(at, inputs) {
        const Box *box = &running->boxes[at];
        taken[at] = value_retain(
            box->k < CODE_ARRAYS
                ? (Value){box->k == CODE_LIST ? VALUE_LIST : VALUE_STRING, .refs = (void *)box->p}
            : box->o ? (Value){VALUE_TENSOR, .tensor = box->o}
                     : UNBOUND);
    }
    running->outcome = GO_ON;
    FOR_BITS(at, inputs) {
        Box *box = &running->boxes[at];
        Value *cell = cell_at(running, (int)at);
        bool is_new = taken[at].kind == VALUE_UNBOUND;
        if (is_new && failed(taken[at] = kept_copy(running, *cell, box))) running->outcome = FAILED;
        if (!failed(taken[at])) cell_set(cell, taken[at]);
        if (is_new) box_fill(box, *cell, running->unit, &running->unit->inputs[at]);
        if (box->k < CODE_ARRAYS) box->o = NULL;
    }
    return goes_on(running->outcome);
}

int run_append(Link *link, void *list, const Box *item) {
    Value value = item->k == CODE_LIST ? value_retain((Value){VALUE_LIST, .list = (void *)item->p})
                                       : box_number(link->context, item);
    return list_push(link->context, (Value){VALUE_LIST, .list = list}, value);
}

void *run_make_tuple(Link *link, int count, const Box *numbers) {
    Value items[MOST_ITEMS], *tuple = &((Running *)link)->tuple;
    for (int i = 0; i < count; i++) items[i] = box_number(link->context, &numbers[i]);
    cell_set(tuple, list_of(link->context, count, items));
    return failed(*tuple) ? NULL : tuple->list;
}
