/* Finding positions, and indices as values. */
#include "interp/operators/operator.h"
#include "interp/values/builtin.h"
#include "interp/values/index_value.h"
#include "ops/index/spelling.h"
#include "ops/sequence/sequence.h"

static Value run_where(const Call *call) {
    Context *ctx = call->ctx;
    const Value *args = call->args;
    if (is_none(args[1]) && is_none(args[2])) {
        return value_of_tensor(sequence_where(ctx, value_to_formula(ctx, args[0])));
    }
    if (is_none(args[1]) || is_none(args[2])) {
        return fail_value(ctx, "where takes a condition alone, or with a value for each side");
    }
    return apply_operation(ctx, OP_COND, args);
}

static Formula *plain_formula(Context *ctx, Value value) {
    Formula *formula = value_to_formula(ctx, value);
    if (!formula || !formula_offsets(formula)) return formula;
    formula_release(formula);
    fail(ctx, "expected a plain tensor, not a batch");
    hint(ctx, "where(s != 0) gives the positions within each sequence");
    return NULL;
}

static Value run_flatnonzero(const Call *call) {
    return value_of_tensor(formula_flatnonzero(call->ctx, plain_formula(call->ctx, call->args[0])));
}

static Value run_nonzero(const Call *call) {
    if (is_number(call->args[0])) return fail_value(call->ctx, "a single number has no positions");
    SCOPED_VALUE rows =
        value_of_tensor(index_nonzero(call->ctx, plain_formula(call->ctx, call->args[0])));
    return failed(rows) ? FAILED : value_to_list(call->ctx, rows);
}

static Value run_argwhere(const Call *call) {
    SCOPED_TENSOR rows = index_nonzero(call->ctx, plain_formula(call->ctx, call->args[0]));
    return rows ? value_of_tensor(tensor_permute(call->ctx, rows, NULL)) : FAILED;
}

static Value run_slice(const Call *call) {
    const List *bounds = call->args[0].list;
    if (bounds->count < 1 || bounds->count > 3) {
        return fail_value(call->ctx, "slice takes a stop, or a start, a stop and perhaps a step");
    }
    const Value *given = bounds->items;
    if (bounds->count == 1) return slice_of_bounds(call->ctx, NONE, given[0], NONE);
    return slice_of_bounds(call->ctx, given[0], given[1], bounds->count == 3 ? given[2] : NONE);
}

static bool read_strided_slice(Context *ctx, const Value *args, StridedSlice *slice) {
    if (!value_to_ints(ctx, args[0], &slice->begin)) return false;
    if (!value_to_ints(ctx, args[1], &slice->end)) return false;
    for (int mask = 0; mask < MASK_COUNT; mask++) slice->masks[mask] = args[3 + mask].integer;
    if (!is_none(args[2])) return value_to_ints(ctx, args[2], &slice->strides);
    slice->strides.ndim = slice->begin.ndim;
    for (int i = 0; i < slice->strides.ndim; i++) slice->strides.sizes[i] = 1;
    return true;
}

static Value run_strided_slice(const Call *call) {
    StridedSlice slice;
    Index index;
    index.count = 0;
    if (!read_strided_slice(call->ctx, call->args + 1, &slice)) return FAILED;
    if (!index_add_strided(call->ctx, &index, &slice)) return FAILED;
    return value_of_tensor(index_read(call->ctx, call->args[0].tensor, &index));
}

static Value vector_of(Context *ctx, const Shape *numbers) {
    Tensor *vector = tensor_vector(ctx, DTYPE_INT64, numbers->ndim);
    for (int i = 0; vector && i < numbers->ndim; i++) {
        tensor_set(vector, i, scalar_int(numbers->sizes[i]));
    }
    return value_of_tensor(vector);
}

static Value run_slice_spec(const Call *call) {
    static const char *const mask_names[MASK_COUNT] = {"begin_mask", "end_mask", "ellipsis_mask",
                                                       "new_axis_mask", "shrink_axis_mask"};
    Context *ctx = call->ctx;
    StridedSlice slice;
    SCOPED_INDEX index;
    if (!index_from_values(ctx, 1, call->args, &index)) return FAILED;
    if (!index_to_strided(ctx, &index, &slice)) return FAILED;
    SCOPED_VALUE spec = dict_new(ctx);
    bool ok = !failed(spec) && dict_set_name(ctx, spec, "begin", vector_of(ctx, &slice.begin)) &&
              dict_set_name(ctx, spec, "end", vector_of(ctx, &slice.end)) &&
              dict_set_name(ctx, spec, "strides", vector_of(ctx, &slice.strides));
    for (int mask = 0; ok && mask < MASK_COUNT; mask++) {
        ok = dict_set_name(ctx, spec, mask_names[mask], value_int(slice.masks[mask]));
    }
    return ok ? value_retain(spec) : FAILED;
}

const Builtin indexing_builtins[] = {
    {"where(condition: formula, x: formula=None, y: formula=None)", run_where,
     "The positions of the true steps of a sequence, or with three arguments, cond. A number other "
     "than 0 or 1 repeats its position that often, and fractions carry over to the next step. "
     "Unlike NumPy's, it gives the positions themselves; nonzero gives a list of them per axis.",
     "where([0, 1, 0, 2])", .gives = "[1, 3, 3]"},
    {"nonzero(a: formula)", run_nonzero,
     "The positions of the elements that are not zero, as a list of one vector per axis.",
     "nonzero([[0, 5], [7, 0]])", .gives = "([0, 1], [1, 0])"},
    {"flatnonzero(a: formula)", run_flatnonzero,
     "The row-major positions of the elements that are not zero.", "flatnonzero([[0, 5], [7, 0]])",
     .gives = "[1, 2]"},
    {"argwhere(a: formula)", run_argwhere,
     "The positions of the elements that are not zero, one row for each.",
     "argwhere([[0, 5], [0, 7]])", .gives = "[[0, 1], [1, 1]]"},
    {"slice(*bounds)", run_slice,
     "start:stop:step as a value: slice(stop), slice(start, stop) or slice(start, stop, step). "
     "None leaves a bound open.",
     "[5, 6, 7][slice(1, None)]", .gives = "[6, 7]"},
    {"strided_slice(x: array, begin, end, strides=None, begin_mask: int=0, end_mask: int=0, "
     "ellipsis_mask: int=0, new_axis_mask: int=0, shrink_axis_mask: int=0)",
     run_strided_slice,
     "Indexes as TensorFlow's function of this name does. Entry i is begin[i]:end[i]:strides[i]. "
     "Bit i of a mask leaves its begin or end open, or makes it an ellipsis, a new axis or the "
     "single index begin[i], with that precedence.",
     "strided_slice([[1, 2], [3, 4]], [1, 0], [2, 0], end_mask=2, shrink_axis_mask=1)",
     .gives = "[3, 4]"},
    {"slice_spec(index)", run_slice_spec,
     "The arguments of strided_slice for an index written as text, as a dict.",
     "slice_spec(\"1:, 0\").shrink_axis_mask", .gives = "2"},
    {0},
};
