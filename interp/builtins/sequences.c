/* Making batches, taking them apart, and CNTK's operations along time. */
#include "interp/values/builtin.h"
#include "interp/values/ordering.h"
#include "ops/base/memory.h"
#include "ops/index/index.h"
#include "ops/sequence/sequence.h"
#include "ops/view.h"

#include <inttypes.h>

typedef struct {
    Tensor **items;
    int64_t count;
} Tensors;

static void tensors_clear(Tensors *tensors) {
    for (int64_t i = 0; i < tensors->count; i++) tensor_release(tensors->items[i]);
    memory_free(tensors->items);
}

static Tensor *batch_of_list(Context *ctx, const List *list) {
    __attribute__((cleanup(tensors_clear))) Tensors sequences = {0};
    if (!(sequences.items = memory_alloc(ctx, (size_t)list->count, sizeof(Tensor *)))) return NULL;
    for (int64_t i = 0; i < list->count; i++) {
        Value item = list->items[i];
        bool untyped = item.kind == VALUE_LIST && item.list->count == 0;
        Tensor *sequence = untyped ? NULL : value_to_tensor(ctx, item);
        if (!untyped && !sequence) return NULL;
        sequences.items[sequences.count++] = sequence;
    }
    return batch_of_sequences(ctx, sequences.count, sequences.items);
}

static bool check_has_time(Context *ctx, const Tensor *x) {
    return x->ndim > 0 || fail(ctx, "expected a sequence or a batch, not a single number");
}

static Tensor *batch_by_keys(Context *ctx, Tensor *rows, Value keys) {
    SCOPED_TENSOR sortable = value_to_sort_keys(ctx, keys);
    return sortable ? batch_of_groups(ctx, rows, sortable) : NULL;
}

static Value run_seq(const Call *call) {
    Context *ctx = call->ctx;
    Value x = call->args[0], lengths = call->args[1], mask = call->args[2], keys = call->args[3];
    int options = !is_none(lengths) + !is_none(mask) + !is_none(keys);
    if (options > 1) return fail_value(ctx, "seq takes only one of lengths=, mask= and by=");
    if (options == 0 && x.kind == VALUE_BATCH) return value_retain(x);
    if (options == 0 && x.kind == VALUE_LIST) return value_of_tensor(batch_of_list(ctx, x.list));
    SCOPED_TENSOR steps = value_to_tensor(ctx, x);
    if (!steps || !check_has_time(ctx, steps)) return FAILED;
    if (!is_none(lengths)) return value_of_tensor(batch_of_lengths(ctx, steps, lengths.tensor));
    if (!is_none(mask)) return value_of_tensor(batch_of_padded(ctx, steps, mask.tensor));
    if (!is_none(keys)) return value_of_tensor(batch_by_keys(ctx, steps, keys));
    return value_of_tensor(batch_of_rows(ctx, steps));
}

/* The `array` argument at `position`, or NULL if it has no time axis. */
static Tensor *sequence_argument(const Call *call, int position) {
    Tensor *x = call->args[position].tensor;
    return check_has_time(call->ctx, x) ? x : NULL;
}

static Value run_lengths(const Call *call) {
    Tensor *x = sequence_argument(call, 0);
    if (!x) return FAILED;
    return tensor_is_batch(x) ? value_of_tensor(batch_lengths(call->ctx, x))
                              : value_int(x->shape[0]);
}

static Value run_packed(const Call *call) {
    Tensor *x = sequence_argument(call, 0);
    return x ? value_of_tensor(batch_packed(call->ctx, x)) : FAILED;
}

static Value run_pad_batch(const Call *call) {
    Tensor *padded, *mask;
    Formula *fill = value_to_formula(call->ctx, call->args[1]);
    int64_t length = call->args[2].integer;
    SequenceEnd end = call->args[3].integer ? END_FIRST : END_LAST;
    if (!batch_pad(call->ctx, call->args[0].tensor, fill, length, end, &padded, &mask))
        return FAILED;
    Value pair[] = {value_of_tensor(padded), value_of_tensor(mask)};
    return list_named(list_of(call->ctx, 2, pair), PADDED_AND_MASK);
}

/* A column of text is a list, which may have become empty. */
static Value run_end(const Call *call) {
    Context *ctx = call->ctx;
    Value steps = call->args[0], otherwise = call->args[1];
    SequenceEnd end = (SequenceEnd)call->variant;
    if (is_string_list(steps)) {
        return value_retain(steps.list->items[end == END_FIRST ? 0 : steps.list->count - 1]);
    }
    if (steps.kind == VALUE_LIST && steps.list->count == 0 && !is_none(otherwise)) {
        return value_retain(otherwise);
    }
    SCOPED_TENSOR x = value_to_array(ctx, steps);
    if (!x || !check_has_time(ctx, x)) return FAILED;
    Formula *fill = is_none(otherwise) ? NULL : value_to_formula(ctx, otherwise);
    return fill || is_none(otherwise) ? value_of_tensor(sequence_end(ctx, x, end, fill)) : FAILED;
}

static Value run_mark_end(const Call *call) {
    Tensor *x = sequence_argument(call, 0);
    if (!x) return FAILED;
    return value_of_tensor(sequence_mark_end(call->ctx, x, (SequenceEnd)call->variant));
}

static Value run_shift(const Call *call) {
    Tensor *x = sequence_argument(call, 0);
    int64_t distance = call->args[1].integer;
    if (!x) return FAILED;
    if (distance < 0) {
        fail(call->ctx, "steps cannot be negative, but is %" PRId64, distance);
        hint(call->ctx, "%s shifts the other way",
             call->variant == END_FIRST ? "future_value" : "past_value");
        return FAILED;
    }
    Formula *fill = value_to_formula(call->ctx, call->args[2]);
    return value_of_tensor(
        sequence_shift(call->ctx, x, (SequenceEnd)call->variant, distance, fill));
}

static Value run_window(const Call *call) {
    Tensor *x = sequence_argument(call, 0);
    int64_t size = call->args[1].integer;
    if (!x) return FAILED;
    if (size < 1)
        return fail_value(call->ctx, "a window needs at least 1 step, not %" PRId64, size);
    return value_of_tensor(sequence_window(call->ctx, x, size));
}

static Value run_carry(const Call *call) {
    Tensor *x = sequence_argument(call, 0);
    if (!x) return FAILED;
    SequenceEnd end = call->args[2].integer ? END_LAST : END_FIRST;
    return value_of_tensor(
        sequence_carry(call->ctx, x, call->args[1].tensor, end, call->args[3].integer));
}

static Value run_broadcast_as(const Call *call) {
    Tensor *value = call->args[0].tensor, *x = sequence_argument(call, 1);
    if (!x) return FAILED;
    if (tensor_is_batch(x)) return value_of_tensor(batch_repeat(call->ctx, value, x->offsets));
    Shape shape = shape_of(1, x->shape);
    for (int axis = 0; axis < value->ndim; axis++) {
        if (!shape_append(call->ctx, &shape, value->shape[axis])) return FAILED;
    }
    return value_of_tensor(tensor_broadcast(call->ctx, value, shape.ndim, shape.sizes));
}

const Builtin sequences_builtins[] = {
    {"seq(x, lengths: tensor=None, mask: tensor=None, by=None)", run_seq,
     "A batch of sequences of unequal length. Alone, x is a list of sequences or a tensor whose "
     "rows are sequences. With lengths=, it holds all steps one after another. With mask=, it is "
     "padded, and the mask marks its real steps. With by=, its rows are grouped by key, in the "
     "order of unique(by).",
     "seq([10, 20, 30], by=[2, 1, 2])", .gives = "seq([[20], [10, 30]])"},
    {"lengths(s: array)", run_lengths, "The number of steps of each sequence.",
     "lengths(seq([[1, 2], [], [3]]))", .gives = "[2, 0, 1]"},
    {"packed(s: array)", run_packed, "The steps of all sequences, one after another, as a tensor.",
     "packed(seq([[1, 2], [], [3]]))", .gives = "[1, 2, 3]"},
    {"first(x, default=None)", run_end,
     "The first step of each sequence. An empty one is an error unless there is a default.",
     "first(seq([[1, 2], [], [3]]), default=0)", "[1, 0, 3]", .variant = END_FIRST},
    {"last(x, default=None)", run_end,
     "The last step of each sequence. An empty one is an error unless there is a default.",
     "last(seq([[1, 2], [3]]))", "[2, 3]", .variant = END_LAST},
    {"is_first(x: array)", run_mark_end, "One bool per step, true where a sequence starts.",
     "is_first([5, 6, 7])", "[True, False, False]", .variant = END_FIRST},
    {"is_last(x: array)", run_mark_end, "One bool per step, true where a sequence ends.",
     "is_last([5, 6, 7])", "[False, False, True]", .variant = END_LAST},
    {"past_value(x: array, steps: int=1, initial=0)", run_shift,
     "At each step, the value from `steps` earlier, or `initial` where the sequence has none.",
     "past_value(seq([[1, 2, 3], [4]]))", "seq([[0, 1, 2], [0]])", .variant = END_FIRST},
    {"future_value(x: array, steps: int=1, initial=0)", run_shift,
     "At each step, the value from `steps` later, or `initial` where the sequence has none.",
     "future_value([1, 2, 3], initial=9)", "[2, 3, 9]", .variant = END_LAST},
    {"window(x: array, n: int)", run_window,
     "Every run of n neighbouring steps, on a new axis after time. A sequence shorter than n has "
     "none.",
     "window([1, 2, 3], 2)", .gives = "[[1, 2], [2, 3]]"},
    {"broadcast_as(v: tensor, x: array)", run_broadcast_as,
     "A value repeated for each step of x. For a batch, v[i] goes to sequence i.",
     "broadcast_as([7, 8], seq([[1, 2], [3]]))", .gives = "seq([[7, 7], [8]])"},
    {"_pad_batch(s: array, value, length: int, left: bool)", run_pad_batch,
     .help = "The list (padded, mask) of a batch. A length of -1 stands for the longest."},
    {"_carry(x: array, missing: array, backward: bool, limit: int)", run_carry,
     .help = "ffill or bfill, of the elements that a mask of the same shape marks."},
    {0},
};
