#include "interp/grad/tape.h"

#include "interp/grad/watch.h"
#include "ops/base/memory.h"

void tape_truncate(Tape *tape, int64_t step) {
    if (step >= tape->step_count) return;
    while (tape->kept_count > tape->steps[step].first_kept)
        value_release(tape->kept[--tape->kept_count]);
    while (tape->step_count > step) value_release(tape->steps[--tape->step_count].like);
}

void tape_leave(Tape *tape) {
    if (--tape->users == 0) memory_give(tape, sizeof *tape);
}

static void tape_free(Object *self) {
    Tape *tape = (Tape *)self;
    tape_truncate(tape, 0);
    while (tape->kept_count) value_release(tape->kept[--tape->kept_count]);
    for (int i = 0; i < RECENT_LIKES; i++) value_release(tape->likes[i]);
    value_release(tape->inputs);
    value_release(tape->outputs);
    while (tape->origin_count) program_release(tape->origins[--tape->origin_count].program);
    memory_free(tape->origins);
    memory_free(tape->steps);
    memory_free(tape->links);
    memory_free(tape->kept);
    tape_leave(tape);
}

static const ObjectType tape_type = {.free = tape_free};

Value tape_open(Interp *interp) {
    expect_traced_values();
    Tape *tape = memory_take(&interp->context, sizeof *tape);
    if (tape) *tape = (Tape){{1, &tape_type, "tape"}, 1, interp, ++interp->open_tapes, true};
    return value_object((Object *)tape);
}

void tape_close(Tape *tape) {
    tape->is_open = false;
    tape->interp->open_tapes--;
}

Tape *tape_in(Context *ctx, Value value) {
    if (value.kind == VALUE_OBJECT && value.object->type == &tape_type) return (Tape *)value.object;
    return fail_null(ctx, "expected a tape, not %s", describe(value).text);
}

/* Starting with room for many spares a small function every reallocation. */
static inline bool has_room(Tape *tape, void *items, int64_t *capacity, int64_t count,
                            size_t size) {
    enum { FIRST_ROOM = 16 };
    return LIKELY(count < *capacity) || memory_reserve(&tape->interp->context, items, capacity,
                                                       max_int(count + 1, FIRST_ROOM), size);
}

bool tape_link(Tape *tape, const Rule *rule, int64_t source) {
    if (!has_room(tape, &tape->links, &tape->link_capacity, tape->link_count, sizeof(Link)))
        return false;
    tape->links[tape->link_count++] = (Link){rule, source};
    return true;
}

bool tape_keep(Tape *tape, Value value) {
    if (!has_room(tape, &tape->kept, &tape->kept_capacity, tape->kept_count, sizeof(Value)))
        return false;
    if (value.kind >= VALUE_TENSOR)
        value = value_snapshot(&tape->interp->context, value_retain(value));
    if (!failed(value)) tape->kept[tape->kept_count++] = value;
    return !failed(value);
}

/* Of an array's packed steps, if it is a batch. */
typedef struct {
    DType dtype;
    int ndim;
    const int64_t *sizes;
    Tensor *offsets;
} Form;

static bool has_form(Value like, Form form) {
    if (like.kind != VALUE_TENSOR && like.kind != VALUE_BATCH) return false;
    const Tensor *x = like.tensor;
    bool same = x->dtype == form.dtype && x->ndim == form.ndim && x->offsets == form.offsets;
    for (int axis = 0; same && axis < form.ndim; axis++) same = x->shape[axis] == form.sizes[axis];
    return same;
}

static Value new_like(Context *ctx, Form form) {
    static const int64_t no_strides[MAX_AXES];
    SCOPED_TENSOR gap = tensor_of_scalar(ctx, scalar_cast(scalar_float(-0.0), form.dtype));
    SCOPED_TENSOR steps = gap ? tensor_view(ctx, gap, 0, form.ndim, form.sizes, no_strides) : NULL;
    return value_of_tensor(steps ? batch_from_offsets(ctx, steps, form.offsets) : NULL);
}

static Value like_of_form(Tape *tape, Form form) {
    for (int i = 0; i < RECENT_LIKES; i++) {
        if (has_form(tape->likes[i], form)) return tape->likes[i];
    }
    Value *oldest = &tape->likes[tape->next_like++ % RECENT_LIKES];
    value_release(*oldest);
    return *oldest = new_like(&tape->interp->context, form);
}

Value tape_like(Tape *tape, Value value) {
    value = primal_of(value);
    if (value.kind < VALUE_TENSOR) return (Value){VALUE_FLOAT, .real = -0.0};
    if (value.kind != VALUE_FORMULA) {
        const Tensor *x = value.tensor;
        return like_of_form(tape, (Form){x->dtype, x->ndim, x->shape, x->offsets});
    }
    Shape shape = formula_shape(value.formula);
    Tensor *offsets = formula_offsets(value.formula);
    if (offsets) shape.sizes[1] = tensor_get(offsets, offsets->size - 1).integer;
    return like_of_form(tape, (Form){formula_dtype(value.formula), shape.ndim - !!offsets,
                                     shape.sizes + !!offsets, offsets});
}

static bool note_origin(Tape *tape) {
    if (!memory_reserve(&tape->interp->context, &tape->origins, &tape->origin_capacity,
                        tape->step_count + 1, sizeof(Origin)))
        return false;
    while (tape->origin_count < tape->step_count) tape->origins[tape->origin_count++] = (Origin){0};
    if (tape->origin_count == tape->step_count)
        tape->origins[tape->origin_count++] = watch_origin(tape->interp->watch);
    return true;
}

int64_t tape_end(Tape *tape, TapeStep step, Value result) {
    if (UNLIKELY(tape->interp->watch) && !note_origin(tape)) return NO_STEP;
    if (!has_room(tape, &tape->steps, &tape->step_capacity, tape->step_count, sizeof step) ||
        failed(step.like = tape_like(tape, result)))
        return NO_STEP;
    value_retain(step.like);
    step.link_count = (uint8_t)(tape->link_count - step.first_link);
    step.kept_count = (uint8_t)(tape->kept_count - step.first_kept);
    tape->steps[tape->step_count] = step;
    return tape->step_count++;
}
