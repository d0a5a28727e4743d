/* Equality and truth of whole values. */
#include "interp/values/convert.h"
#include "interp/values/dict.h"
#include "interp/values/object.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/reduce/reduce.h"

#include <string.h>

int string_order(const String *a, const String *b) {
    int order = memcmp(a->bytes, b->bytes, (size_t)min_int(a->length, b->length));
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

static bool numbers_equal(Context *ctx, Value a, Value b, bool *equal) {
    Scalar operands[] = {value_scalar(a), value_scalar(b)}, result;
    if (!operation_on_scalars(ctx, OP_EQUAL, operands, &result)) return false;
    *equal = result.integer;
    return true;
}

static bool same_lengths(const Tensor *a, const Tensor *b) {
    return !a->offsets ||
           memcmp(batch_offsets(a), batch_offsets(b), (size_t)tensor_bytes(a->offsets)) == 0;
}

static bool arrays_equal(Context *ctx, Tensor *a, Tensor *b, bool *equal) {
    Shape left = tensor_shape(a), right = tensor_shape(b);
    if (!shape_equal(&left, &right) || !same_lengths(a, b)) return true;
    Formula *same = formula_binary(ctx, OP_EQUAL, formula_of(ctx, a), formula_of(ctx, b));
    Scalar all;
    if (!formula_reduce_all(ctx, same, REDUCE_ALL, &all)) return false;
    *equal = all.integer;
    return true;
}

/* A dtype equals whatever names it. */
static bool dtype_equal(DType dtype, Value other) {
    Context quiet = {0};
    DType named;
    return value_to_dtype(&quiet, other, &named) && named == dtype;
}

static bool bounds_equal(Range a, Range b) {
    return a.has_start == b.has_start && a.has_stop == b.has_stop && a.step == b.step &&
           (!a.has_start || a.start == b.start) && (!a.has_stop || a.stop == b.stop);
}

static bool equal_within(Context *ctx, Value a, Value b, int depth, bool *equal);

static bool lists_equal(Context *ctx, const List *a, const List *b, int depth, bool *equal) {
    *equal = a->count == b->count;
    for (int64_t i = 0; *equal && i < a->count; i++) {
        if (!equal_within(ctx, a->items[i], b->items[i], depth + 1, equal)) return false;
    }
    return true;
}

static bool dicts_equal(Context *ctx, Dict *a, Dict *b, int depth, bool *equal) {
    *equal = a->count == b->count;
    for (int64_t i = 0; *equal && i < a->count; i++) {
        int64_t match = dict_find(b, a->entries[i].key);
        *equal = match >= 0;
        if (!*equal) break;
        Value left = dict_value(ctx, a, i);
        Value right = failed(left) ? FAILED : dict_value(ctx, b, match);
        if (failed(right) || !equal_within(ctx, left, right, depth + 1, equal)) return false;
    }
    return true;
}

static bool simple_values_equal(Value a, Value b) {
    if (a.kind == VALUE_TAG || b.kind == VALUE_TAG) return value_as_tag(a) == value_as_tag(b);
    if (a.kind == VALUE_DTYPE) return dtype_equal(a.dtype, b);
    if (b.kind == VALUE_DTYPE) return dtype_equal(b.dtype, a);
    if (a.kind != b.kind) return false;
    switch (a.kind) {
    case VALUE_STRING: return string_order(a.string, b.string) == 0;
    case VALUE_RANGE:
    case VALUE_SLICE: return bounds_equal(a.range->bounds, b.range->bounds);
    case VALUE_BUILTIN: return a.builtin == b.builtin;
    case VALUE_FUNCTION:
    case VALUE_OBJECT: return a.refs == b.refs;
    default: return true;
    }
}

static bool equal_within(Context *ctx, Value a, Value b, int depth, bool *equal) {
    *equal = false;
    if (is_number(a) && is_number(b)) return numbers_equal(ctx, a, b, equal);
    if (is_traced(a) || is_traced(b)) {
        return !failed(a = stored_primal(ctx, a)) && !failed(b = stored_primal(ctx, b)) &&
               equal_within(ctx, a, b, depth, equal);
    }
    if (is_tagged(a) || is_tagged(b)) return tagged_equal(ctx, a, b, equal);
    if (has_axes(a) && has_axes(b)) return arrays_equal(ctx, a.tensor, b.tensor, equal);
    if (a.kind != b.kind || (a.kind != VALUE_LIST && a.kind != VALUE_DICT)) {
        *equal = !has_axes(a) && !has_axes(b) && simple_values_equal(a, b);
        return true;
    }
    if (depth >= MAX_VALUE_DEPTH) {
        return fail(ctx, "cannot compare values nested more than %d deep", MAX_VALUE_DEPTH);
    }
    if (!keep_going(ctx)) return false;
    return a.kind == VALUE_LIST ? lists_equal(ctx, a.list, b.list, depth, equal)
                                : dicts_equal(ctx, a.dict, b.dict, depth, equal);
}

bool value_equal(Context *ctx, Value a, Value b, bool *equal) {
    return equal_within(ctx, a, b, 0, equal);
}

static bool array_truth(Context *ctx, Value value, bool *truth) {
    if (has_verdict(value)) return value_truth(ctx, verdict_of(value), truth);
    if (value.tensor->size == 1) {
        *truth = scalar_is_true(tensor_get(value.tensor, 0));
        return true;
    }
    fail(ctx, "a condition needs a single value, not %s", describe(value).text);
    if (value.tensor->size == 0) return hint(ctx, "to ask whether it is empty, test x.size == 0");
    return hint(ctx, "any(c) asks whether some element is true, all(c) whether every one is, and "
                     "cond(c, a, b) chooses for each element");
}

bool value_truth(Context *ctx, Value value, bool *truth) {
    switch (value.kind) {
    case VALUE_NONE: *truth = false; break;
    case VALUE_BOOL:
    case VALUE_INT: *truth = value.integer != 0; break;
    case VALUE_FLOAT: *truth = value.real != 0; break;
    case VALUE_STRING: *truth = value.string->length > 0; break;
    case VALUE_LIST: *truth = value.list->count > 0; break;
    case VALUE_DICT: *truth = value.dict->count > 0; break;
    case VALUE_RANGE: *truth = range_length(value.range) > 0; break;
    case VALUE_TENSOR:
    case VALUE_BATCH: return array_truth(ctx, value, truth);
    case VALUE_TAGGED:
        if (!is_text_vector(value)) return array_truth(ctx, codes_value(value.tagged), truth);
        *truth = value.tagged->codes->size > 0;
        break;
    case VALUE_TRACED:
        return !failed(value = stored_primal(ctx, value)) && value_truth(ctx, value, truth);
    case VALUE_FORMULA: {
        SCOPED_VALUE stored = value_force(ctx, value_retain(value));
        return !failed(stored) && value_truth(ctx, stored, truth);
    }
    case VALUE_OBJECT: {
        const ObjectType *type = value.object->type;
        SCOPED_VALUE length = type->length ? type->length(value.object) : UNBOUND;
        return !failed(length) && value_truth(ctx, length, truth);
    }
    default: *truth = true;
    }
    return true;
}
