/* Operators on strings, lists and dicts, and the choice between Python's meaning and NumPy's. */
#include "interp/operators/operator.h"

#include "interp/strings/format.h"
#include "interp/values/convert.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "interp/values/ordering.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/base/comparison.h"
#include "ops/base/memory.h"

#include <string.h>

static bool is_numeric(Value value) {
    return is_number(value) || has_axes(value) || is_traced(value);
}

static bool is_numeric_or_list(Value value) {
    return is_numeric(value) || value.kind == VALUE_LIST || value.kind == VALUE_RANGE;
}

static bool is_integer(Value value) {
    return is_number(value) && dtype_is_integer(value_element_dtype(value));
}

static bool compares(OperationId id) {
    return id >= OP_EQUAL && id <= OP_GREATER_EQUAL;
}

static Value fail_operands(Context *ctx, OperationId id, Value a, Value b) {
    fail(ctx, "cannot %s %s and %s",
         compares(id)   ? "compare"
         : id == OP_ADD ? "add"
                        : "combine",
         describe(a).text, describe(b).text);
    if (a.kind == VALUE_STRING || b.kind == VALUE_STRING) {
        hint(ctx, "float(text) reads a number, and f\"{x}\" or str(x) makes text of one");
    } else if (is_callable(a) || is_callable(b)) {
        hint(ctx, "to call a function, put parentheses after it");
    } else if (a.kind == VALUE_DICT || b.kind == VALUE_DICT) {
        hint(ctx, "choose one of the dict's entries, as in d.name or d[\"name\"]; "
                  "tree_map((a, b) => a - b, d, other) works on each");
    }
    return FAILED;
}

static Value compare_whole(Context *ctx, OperationId id, Value a, Value b) {
    if (id == OP_EQUAL || id == OP_NOT_EQUAL) {
        bool equal;
        return value_equal(ctx, a, b, &equal) ? value_bool(equal == (id == OP_EQUAL)) : FAILED;
    }
    if (a.kind == b.kind && (a.kind == VALUE_STRING || a.kind == VALUE_LIST)) {
        int order;
        return value_order(ctx, a, b, &order) ? value_bool(comparison_outcome(id, order)) : FAILED;
    }
    if (is_number(a) && is_number(b)) return apply_operation(ctx, id, (Value[]){a, b});
    return fail_operands(ctx, id, a, b);
}

/* One side is a list, and the other is compared with each of its items. */
static Value compare_items(Context *ctx, OperationId id, Value a, Value b) {
    bool list_first = a.kind == VALUE_LIST;
    const List *list = list_first ? a.list : b.list;
    SCOPED_TENSOR mask = tensor_vector(ctx, DTYPE_BOOL, list->count);
    for (int64_t i = 0; mask && i < list->count; i++) {
        Value item = list->items[i];
        Value verdict = compare_whole(ctx, id, list_first ? item : a, list_first ? b : item);
        if (failed(verdict)) return FAILED;
        tensor_set(mask, i, scalar_bool(verdict.integer));
    }
    return mask ? value_of_tensor(tensor_retain(mask)) : FAILED;
}

static bool is_list_beside_single(Value list, Value single) {
    if (list.kind != VALUE_LIST) return false;
    if (single.kind == VALUE_STRING) return true;
    for (int64_t i = 0; is_number(single) && i < list.list->count; i++) {
        if (!is_numeric_or_list(list.list->items[i])) return true;
    }
    return false;
}

static Value compare(Context *ctx, OperationId id, Value a, Value b) {
    if (is_list_beside_single(a, b) || is_list_beside_single(b, a))
        return compare_items(ctx, id, a, b);
    bool both_lists = !is_numeric(a) && !is_numeric(b);
    if (is_numeric_or_list(a) && is_numeric_or_list(b) && !both_lists) {
        return apply_operation(ctx, id, (Value[]){a, b});
    }
    if ((has_axes(primal_of(a)) && !is_none(b)) || (has_axes(primal_of(b)) && !is_none(a))) {
        return fail_operands(ctx, id, a, b);
    }
    return compare_whole(ctx, id, a, b);
}

static Value join_strings(Context *ctx, Value a, const String *b) {
    SCOPED_VALUE joined = value_retain(a);
    return string_extend(ctx, &joined, b) ? value_retain(joined) : FAILED;
}

static Value repeat_string(Context *ctx, const String *string, Value times) {
    int64_t count;
    if (!value_to_int(ctx, times, &count)) return FAILED;
    uint64_t copies = string->length ? max_int(count, 0) : 0, length = string->length;
    SCOPED_MEMORY char *bytes = memory_alloc(ctx, copies, length);
    if (!bytes) return FAILED;
    for (size_t i = 0; i < copies; i++) memcpy(bytes + i * length, string->bytes, length);
    return value_string_bytes(ctx, bytes, copies * length);
}

static Value merge_dicts(Context *ctx, const Dict *a, const Dict *b) {
    SCOPED_VALUE merged = dict_new(ctx);
    return dict_set_all(ctx, merged, a) && dict_set_all(ctx, merged, b) ? value_retain(merged)
                                                                        : FAILED;
}

static Value ask_about_lists(Context *ctx, OperationId id) {
    if (id == OP_ADD) {
        fail(ctx, "list + list is ambiguous: Python joins them, and NumPy adds their elements");
        hint(ctx, "(*a, *b) joins, and array(a) + b adds");
    } else {
        fail(ctx,
             "list * integer is ambiguous: Python repeats it, and NumPy multiplies its elements");
        hint(ctx, "[x for _ in range(n) for x in xs] or tile(xs, n) repeats, and array(xs) * n "
                  "multiplies");
    }
    return FAILED;
}

static Value multiply(Context *ctx, Value a, Value b) {
    Value repeated = is_integer(b) ? a : b, times = is_integer(b) ? b : a;
    if (is_integer(times) && repeated.kind == VALUE_LIST) return ask_about_lists(ctx, OP_MULTIPLY);
    if (is_integer(times) && repeated.kind == VALUE_STRING) {
        return repeat_string(ctx, repeated.string, times);
    }
    return NONE;
}

/* The meanings that are Python's and not NumPy's. None where there is no such meaning. */
static Value apply_as_python(Context *ctx, OperationId id, Value a, Value b) {
    if (id == OP_MULTIPLY) return multiply(ctx, a, b);
    if (id == OP_REMAINDER && a.kind == VALUE_STRING) {
        SCOPED_VALUE arguments = value_force(ctx, value_retain(b));
        Writer writer = tsr_writer(ctx);
        return failed(arguments) ? FAILED : string_percent(&writer, a, arguments);
    }
    if (a.kind != b.kind) return NONE;
    if (id == OP_ADD && a.kind == VALUE_STRING) return join_strings(ctx, a, b.string);
    if (id == OP_ADD && a.kind == VALUE_LIST) return ask_about_lists(ctx, id);
    if (id == OP_BITWISE_OR && a.kind == VALUE_DICT) return merge_dicts(ctx, a.dict, b.dict);
    return NONE;
}

Value apply_operator(Context *ctx, OperationId id, Value a, Value b) {
    if (!is_numeric(a) || !is_numeric(b)) {
        if (is_tagged(a) || is_tagged(b)) return tagged_operate(ctx, id, (Value[]){a, b});
        if (compares(id)) return compare(ctx, id, a, b);
        Value result = apply_as_python(ctx, id, a, b);
        if (!is_none(result)) return result;
        if (!is_numeric_or_list(a) || !is_numeric_or_list(b)) return fail_operands(ctx, id, a, b);
    }
    return apply_operation(ctx, id, (Value[]){a, b});
}
