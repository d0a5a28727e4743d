#include "interp/operator.h"

#include "interp/convert.h"
#include "interp/dict.h"
#include "interp/list.h"
#include "interp/ordering.h"
#include "interp/strings/format.h"
#include "ops/fused/direct.h"
#include "ops/memory.h"
#include "ops/reduce/reduce.h"

#include <string.h>

/* For int64 and float64 numbers, or else VALUE_UNBOUND. */
static Value apply_to_unboxed(OperationId id, const Value *operands) {
    int arity = operations[id].arity;
    Value x = operands[0], last = operands[arity - 1];
    if (last.kind != VALUE_INT && last.kind != VALUE_FLOAT) return UNBOUND;
    if (id == OP_COND) {
        if (x.kind != VALUE_BOOL || operands[1].kind != last.kind) return UNBOUND;
        return (Value){last.kind, x.plain & operands[1].plain & last.plain,
                       .integer = operands[x.integer ? 1 : 2].integer};
    }
    if (x.kind == VALUE_INT && x.integer != INT64_MIN && (id == OP_ABSOLUTE || id == OP_NEGATIVE)) {
        x.integer = id == OP_NEGATIVE || x.integer < 0 ? -x.integer : x.integer;
        return x;
    }
    if (x.kind != VALUE_INT && x.kind != VALUE_FLOAT) return UNBOUND;
    double reals[] = {x.kind == VALUE_INT ? (double)x.integer : x.real,
                      last.kind == VALUE_INT ? (double)last.integer : last.real},
           real;
    if (!direct_on_doubles(id, reals, x.kind == VALUE_INT && last.kind == VALUE_INT, &real))
        return UNBOUND;
    return (Value){VALUE_FLOAT, x.plain & last.plain, .real = real};
}

static Value apply_to_numbers(Context *ctx, OperationId id, const Value *operands) {
    Value quick = apply_to_unboxed(id, operands);
    if (quick.kind != VALUE_UNBOUND) return quick;
    Scalar scalars[MAX_OPERANDS], result;
    for (int i = 0; i < operations[id].arity; i++) scalars[i] = value_scalar(operands[i]);
    return operation_on_scalars(ctx, id, scalars, &result) ? value_of_scalar(ctx, result) : FAILED;
}

static bool apply_directly(Context *ctx, OperationId id, const Value *operands, Tensor **result) {
    DirectOperand direct[MAX_OPERANDS];
    for (int i = 0; i < operations[id].arity; i++) {
        bool single = is_number(operands[i]);
        if (!single &&
            (operands[i].kind != VALUE_TENSOR || operands[i].tensor->size > DIRECT_LIMIT))
            return false;
        direct[i].tensor = single ? NULL : operands[i].tensor;
        if (single) direct[i].number = value_scalar(operands[i]);
    }
    return direct_apply(ctx, id, direct, result);
}

Value apply_operation(Context *ctx, OperationId id, const Value *operands) {
    int arity = operations[id].arity, numbers = 0;
    while (numbers < arity && is_number(operands[numbers])) numbers++;
    if (numbers == arity) return apply_to_numbers(ctx, id, operands);
    Tensor *result;
    if (!ctx->plans_tiny_work && apply_directly(ctx, id, operands, &result))
        return value_of_tensor(result);
    Formula *formulas[MAX_OPERANDS];
    for (int i = 0; i < arity; i++) {
        formulas[i] = i == 0 || formulas[i - 1] ? value_to_formula(ctx, operands[i]) : NULL;
    }
    return value_of_formula(formula_apply(ctx, id, formulas));
}

static bool is_numeric(Value value) {
    return is_number(value) || has_axes(value);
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

static bool order_satisfies(int order, OperationId id) {
    switch (id) {
    case OP_LESS: return order < 0;
    case OP_LESS_EQUAL: return order <= 0;
    case OP_GREATER: return order > 0;
    default: return order >= 0;
    }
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
        hint(ctx, "choose one of the dict's entries, as in d.name or d[\"name\"]");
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
        return value_order(ctx, a, b, &order) ? value_bool(order_satisfies(order, id)) : FAILED;
    }
    if (is_number(a) && is_number(b)) return apply_to_numbers(ctx, id, (Value[]){a, b});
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
    if ((has_axes(a) && !is_none(b)) || (has_axes(b) && !is_none(a))) {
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
    size_t copies = string->length ? (size_t)max_int(count, 0) : 0, length = (size_t)string->length;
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
        return failed(arguments) ? FAILED : string_percent(ctx, a, arguments);
    }
    if (a.kind != b.kind) return NONE;
    if (id == OP_ADD && a.kind == VALUE_STRING) return join_strings(ctx, a, b.string);
    if (id == OP_ADD && a.kind == VALUE_LIST) return ask_about_lists(ctx, id);
    if (id == OP_BITWISE_OR && a.kind == VALUE_DICT) return merge_dicts(ctx, a.dict, b.dict);
    return NONE;
}

Value apply_operator(Context *ctx, OperationId id, Value a, Value b) {
    if (!is_numeric(a) || !is_numeric(b)) {
        if (compares(id)) return compare(ctx, id, a, b);
        Value result = apply_as_python(ctx, id, a, b);
        if (!is_none(result)) return result;
        if (!is_numeric_or_list(a) || !is_numeric_or_list(b)) return fail_operands(ctx, id, a, b);
    }
    return apply_operation(ctx, id, (Value[]){a, b});
}

static Value list_contains(Context *ctx, const List *list, Value item) {
    bool found = false;
    for (int64_t i = 0; !found && i < list->count; i++) {
        if (!value_equal(ctx, list->items[i], item, &found)) return FAILED;
    }
    return value_bool(found);
}

static bool range_contains(const RangeObject *range, Value item) {
    if (!is_number(item) || !scalar_fits(value_scalar(item), DTYPE_INT64)) return false;
    __int128 distance =
        (__int128)scalar_cast(value_scalar(item), DTYPE_INT64).integer - range->bounds.start;
    __int128 position = distance / range->bounds.step;
    return distance % range->bounds.step == 0 && position >= 0 && position < range_length(range);
}

static Value array_contains(Context *ctx, Value array, Value item) {
    SCOPED_VALUE matches = apply_operator(ctx, OP_EQUAL, array, item);
    Scalar any;
    if (!formula_reduce_all(ctx, value_to_formula(ctx, matches), REDUCE_ANY, &any)) return FAILED;
    return value_bool(any.integer);
}

static Value string_contains(Context *ctx, const String *text, Value part) {
    if (part.kind != VALUE_STRING) {
        return fail_value(ctx, "only a string can be in a string, not %s", describe(part).text);
    }
    return value_bool(memmem(text->bytes, (size_t)text->length, part.string->bytes,
                             (size_t)part.string->length) != NULL);
}

Value value_contains(Context *ctx, Value container, Value item) {
    if (has_axes(container)) return array_contains(ctx, container, item);
    if (has_axes(item) && container.kind == VALUE_LIST && container.list->count &&
        is_number(container.list->items[0])) {
        fail(ctx, "`in` asks about one item, not about each element of %s", describe(item).text);
        hint(ctx, "isin(x, values) gives a mask");
        return FAILED;
    }
    switch (container.kind) {
    case VALUE_LIST: return list_contains(ctx, container.list, item);
    case VALUE_RANGE: return value_bool(range_contains(container.range, item));
    case VALUE_STRING: return string_contains(ctx, container.string, item);
    case VALUE_DICT:
        item = dict_key(ctx, item);
        return failed(item) ? FAILED : value_bool(dict_find(container.dict, item) >= 0);
    default: return fail_value(ctx, "`in` cannot look inside %s", describe(container).text);
    }
}

static bool has_identity(Value value) {
    return is_none(value) || value.kind == VALUE_BOOL || value.kind == VALUE_ELLIPSIS ||
           is_callable(value);
}

Value value_is(Context *ctx, Value a, Value b) {
    if (!has_identity(a) && !has_identity(b)) {
        fail(ctx, "`is` is for None, True, False, dtypes and functions, not %s", describe(b).text);
        hint(ctx, "== compares values; it never shows whether two of them share memory");
        return FAILED;
    }
    bool same = a.kind == b.kind;
    return !same || value_equal(ctx, a, b, &same) ? value_bool(same) : FAILED;
}
