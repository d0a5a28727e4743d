/* Python's operators on its own numbers and containers. Once an operand is NumPy's, they are tsr's.
 */
#include "interp/operators/operator.h"
#include "interp/python/python.h"
#include "interp/python/text/python_text.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

#include <math.h>

static bool is_plain_number(Value value) {
    return is_number(value) && value.plain;
}

static bool is_numpys(Value value) {
    return has_axes(value) || is_tagged(value) || is_traced(value) ||
           (is_number(value) && !value.plain);
}

static bool is_whole(Value value) {
    return is_number(value) && !dtype_is_inexact(value_element_dtype(value));
}

static bool is_complex(Value number) {
    return dtype_is_complex(value_element_dtype(number));
}

static Value fail_operands(Context *ctx, AstOperator op, Value a, Value b) {
    fail(ctx, "Python has no %s for the types %s and %s", ast_operator_spelling(op),
         python_type_name(a), python_type_name(b));
    if (a.kind == VALUE_LIST || b.kind == VALUE_LIST)
        hint(ctx, "np.array(xs) makes an array, on which operators work element by element");
    return FAILED;
}

/* ---- Numbers ---- */

static Value as_integer(Value number) {
    return number.kind == VALUE_BOOL ? value_int(number.integer) : number;
}

static Value power(Context *ctx, Value a, Value b) {
    if (is_complex(a) || is_complex(b)) return apply_operator(ctx, OP_POWER, a, b);
    double x = scalar_to_double(value_scalar(a)), y = scalar_to_double(value_scalar(b));
    if (x == 0 && y < 0) return fail_value(ctx, "zero cannot be raised to a negative power");
    if (is_whole(a) && is_whole(b) && y >= 0) return apply_operator(ctx, OP_POWER, a, b);
    if (x < 0 && isfinite(x) && isfinite(y) && y != floor(y)) {
        double size = pow(-x, y);
        return value_of_scalar(ctx, (Scalar){DTYPE_COMPLEX128, .plain = true,
                                             .real = size * cos(M_PI * y),
                                             .imaginary = size * sin(M_PI * y)});
    }
    double result = pow(x, y);
    if (isinf(result) && isfinite(x) && isfinite(y))
        return fail_value(ctx, "the result of this power overflows a float");
    return value_float(result);
}

static Value on_plain_numbers(Context *ctx, AstOperator op, Value a, Value b) {
    bool divides = op == OPERATOR_DIVIDE || op == OPERATOR_FLOOR_DIVIDE || op == OPERATOR_MODULO;
    if (divides && !scalar_is_true(value_scalar(b))) {
        fail(ctx, "division by zero");
        hint(ctx,
             "Python's own numbers refuse it; NumPy's, such as np.float64(x), give inf or nan");
        return FAILED;
    }
    if (op == OPERATOR_POWER) return power(ctx, as_integer(a), as_integer(b));
    bool keeps_bools = op >= OPERATOR_BIT_AND && op <= OPERATOR_BIT_XOR;
    if (op == OPERATOR_MATMUL) return fail_operands(ctx, op, a, b);
    bool orders = ast_operator_compares(op) && op != OPERATOR_EQUAL && op != OPERATOR_NOT_EQUAL;
    if (orders && (is_complex(a) || is_complex(b))) return fail_operands(ctx, op, a, b);
    if (keeps_bools || ast_operator_compares(op)) return UNBOUND;
    return apply_operator(ctx, operation_of(op), as_integer(a), as_integer(b));
}

/* ---- Equality ---- */

static bool is_identical(Value a, Value b) {
    if (a.kind != b.kind) return false;
    if (is_number(a)) return a.plain == b.plain && a.integer == b.integer;
    if (a.kind == VALUE_DTYPE) return a.dtype == b.dtype;
    return a.kind == VALUE_NONE || a.kind == VALUE_ELLIPSIS || a.refs == b.refs;
}

static bool lists_equal(Interp *interp, const List *a, const List *b, bool *equal) {
    *equal = a->shared == b->shared && a->count == b->count;
    for (int64_t i = 0; *equal && i < min_int(a->count, b->count); i++) {
        if (!python_same(interp, a->items[i], b->items[i], equal)) return false;
    }
    return true;
}

static bool dicts_equal(Interp *interp, Dict *a, Dict *b, bool *equal) {
    *equal = a->is_set == b->is_set && a->count == b->count;
    for (int64_t i = 0; *equal && i < a->count; i++) {
        int64_t match = dict_find(b, a->entries[i].key);
        if (!(*equal = match >= 0)) break;
        Value left = dict_value(&interp->context, a, i);
        Value right = failed(left) ? FAILED : dict_value(&interp->context, b, match);
        if (failed(right) || !python_same(interp, left, right, equal)) return false;
    }
    return true;
}

static bool is_container(Value value) {
    return value.kind == VALUE_LIST || value.kind == VALUE_DICT;
}

/* What type() gives for one of NumPy's scalars. Unlike the dtype, it is not `int` or "int64". */
static bool is_scalar_class(Value value) {
    return value.kind == VALUE_DTYPE && value.plain;
}

/* Neither is an array. */
static bool are_equal(Interp *interp, Value a, Value b, bool *equal) {
    Context *ctx = &interp->context;
    if (a.kind != b.kind && (is_scalar_class(a) || is_scalar_class(b))) return !(*equal = false);
    if (a.kind != b.kind || !is_container(a)) return value_equal(ctx, a, b, equal);
    if (stack_is_low(&interp->stack)) return fail(ctx, "these are nested too deep to compare");
    return keep_going(ctx) && (a.kind == VALUE_LIST ? lists_equal(interp, a.list, b.list, equal)
                                                    : dicts_equal(interp, a.dict, b.dict, equal));
}

bool python_same(Interp *interp, Value a, Value b, bool *same) {
    if ((*same = is_identical(a, b))) return true;
    if (!has_axes(a) && !has_axes(b) && !is_tagged(a) && !is_tagged(b))
        return are_equal(interp, a, b, same);
    Context *ctx = &interp->context;
    SCOPED_VALUE verdict = python_binary(interp, OPERATOR_EQUAL, a, b);
    if (verdict.kind == VALUE_UNBOUND) verdict = apply_operator(ctx, OP_EQUAL, a, b);
    return !failed(verdict) && value_truth(ctx, verdict, same);
}

static Value has_item(Interp *interp, Value container, Value item) {
    Context *ctx = &interp->context;
    SCOPED_VALUE source = value_retain(container);
    Walk walk;
    bool found = false;
    if (!walk_start_lazily(ctx, &walk, &source)) return FAILED;
    while (!found) {
        SCOPED_VALUE member = walk_step(ctx, &walk);
        if (member.kind == VALUE_UNBOUND) break;
        if (failed(member) || !keep_going(ctx) || !python_same(interp, member, item, &found))
            return FAILED;
    }
    return value_bool(found);
}

static Value contains(Interp *interp, Value container, Value item) {
    Context *ctx = &interp->context;
    if (container.kind == VALUE_DICT) {
        item = dict_any_key(ctx, item);
        return failed(item) ? FAILED : value_bool(dict_find(container.dict, item) >= 0);
    }
    if (container.kind != VALUE_LIST && container.kind != VALUE_OBJECT)
        return value_contains(ctx, container, item);
    Value answer = python_special(interp, container, "__contains__", 1, &item);
    return answer.kind == VALUE_UNBOUND ? has_item(interp, container, item) : answer;
}

static Value negated_if(bool negates, Value verdict) {
    return negates && verdict.kind == VALUE_BOOL ? value_bool(!verdict.integer) : verdict;
}

/* ---- Lists and tuples ---- */

static Value repeated(Context *ctx, const List *list, int64_t times) {
    int64_t count;
    times = list->count ? max_int(times, 0) : 0;
    if (__builtin_mul_overflow(list->count, times, &count)) count = INT64_MAX;
    Value result = list_new(ctx, count);
    if (failed(result)) return FAILED;
    for (int64_t i = 0; i < count; i++)
        result.list->items[i] = value_retain(list->items[list->count == 1 ? 0 : i % list->count]);
    result.list->count = count;
    result.list->shared = list->shared;
    return result;
}

static Value joined(Context *ctx, const List *a, const List *b) {
    Value result = list_new(ctx, a->count + b->count);
    if (failed(result)) return FAILED;
    list_splice(ctx, result.list, 0, 0, a->count, a->items);
    list_splice(ctx, result.list, a->count, 0, b->count, b->items);
    result.list->shared = a->shared;
    return result;
}

static Value repetition(Context *ctx, Value a, Value b) {
    Value list = a.kind == VALUE_LIST ? a : b, times = a.kind == VALUE_LIST ? b : a;
    int64_t count;
    if (list.kind != VALUE_LIST || !is_whole(times)) return UNBOUND;
    return value_to_int(ctx, times, &count) ? repeated(ctx, list.list, count) : FAILED;
}

/* ---- The choice ---- */

static const char *const special_names[OPERATOR_COUNT][2] = {
    [OPERATOR_ADD] = {"__add__", "__radd__"},
    [OPERATOR_SUBTRACT] = {"__sub__", "__rsub__"},
    [OPERATOR_MULTIPLY] = {"__mul__", "__rmul__"},
    [OPERATOR_DIVIDE] = {"__truediv__", "__rtruediv__"},
    [OPERATOR_POWER] = {"__pow__", "__rpow__"},
    [OPERATOR_BIT_AND] = {"__and__", "__rand__"},
    [OPERATOR_BIT_OR] = {"__or__", "__ror__"},
    [OPERATOR_BIT_XOR] = {"__xor__", "__rxor__"},
    [OPERATOR_EQUAL] = {"__eq__", "__eq__"},
    [OPERATOR_NOT_EQUAL] = {"__ne__", "__ne__"},
    [OPERATOR_LESS] = {"__lt__", "__gt__"},
    [OPERATOR_LESS_EQUAL] = {"__le__", "__ge__"},
    [OPERATOR_GREATER] = {"__gt__", "__lt__"},
    [OPERATOR_GREATER_EQUAL] = {"__ge__", "__le__"}};

/* For objects, and for sets and dicts, whose operators are written in stdlib/python/methods/. */
static Value by_special_method(Interp *interp, AstOperator op, Value a, Value b) {
    const char *const *names = special_names[op];
    if (!names[0]) return UNBOUND;
    Context *ctx = &interp->context;
    SCOPED_VALUE left = value_force(ctx, value_retain(a));
    SCOPED_VALUE right = failed(left) ? FAILED : value_force(ctx, value_retain(b));
    if (failed(right)) return FAILED;
    Value result = python_special(interp, left, names[0], 1, &right);
    return result.kind != VALUE_UNBOUND ? result
                                        : python_special(interp, right, names[1], 1, &left);
}

/* Each element differs from None. */
static Value compare_with_none(Context *ctx, AstOperator op, Value array) {
    SCOPED_VALUE flags =
        value_of_formula(formula_cast(ctx, value_to_formula(ctx, array), DTYPE_BOOL));
    bool is_equal = op == OPERATOR_EQUAL;
    return failed(flags) ? FAILED
                         : apply_operator(ctx, is_equal ? OP_BITWISE_AND : OP_BITWISE_OR, flags,
                                          value_bool(!is_equal));
}

static Value on_numpys(Context *ctx, AstOperator op, Value a, Value b) {
    bool asks_equality = op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL;
    if (asks_equality && (is_none(a) || is_none(b)) && (has_axes(a) || has_axes(b)))
        return compare_with_none(ctx, op, is_none(a) ? b : a);
    if (op == OPERATOR_POWER && has_axes(a) && value_element_dtype(a) == DTYPE_BOOL &&
        b.kind == VALUE_INT && b.plain && b.integer == 2)
        return value_of_formula(formula_cast(ctx, value_to_formula(ctx, a), DTYPE_INT8));
    return UNBOUND;
}

static Value on_others(Interp *interp, AstOperator op, Value a, Value b) {
    Context *ctx = &interp->context;
    bool equal;
    if (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL)
        return are_equal(interp, a, b, &equal) ? value_bool(equal == (op == OPERATOR_EQUAL))
                                               : FAILED;
    if (a.kind == VALUE_LIST && b.kind == VALUE_LIST && a.list->shared == b.list->shared) {
        if (op == OPERATOR_ADD) return joined(ctx, a.list, b.list);
        if (ast_operator_compares(op)) return UNBOUND;
    }
    bool has_items =
        is_container(a) || is_container(b) || a.kind == VALUE_RANGE || b.kind == VALUE_RANGE;
    return has_items ? fail_operands(ctx, op, a, b) : UNBOUND;
}

Value python_binary(Interp *interp, AstOperator op, Value a, Value b) {
    Context *ctx = &interp->context;
    if (op == OPERATOR_IS || op == OPERATOR_IS_NOT)
        return value_bool(is_identical(a, b) == (op == OPERATOR_IS));
    if (op == OPERATOR_IN || op == OPERATOR_NOT_IN)
        return negated_if(op == OPERATOR_NOT_IN, contains(interp, b, a));
    if (is_plain_number(a) && is_plain_number(b)) return on_plain_numbers(ctx, op, a, b);
    bool has_string = a.kind == VALUE_STRING || b.kind == VALUE_STRING;
    if (op == OPERATOR_MULTIPLY && has_string && (a.kind == VALUE_BOOL || b.kind == VALUE_BOOL))
        return apply_operator(ctx, OP_MULTIPLY, as_integer(a), as_integer(b));
    if (op == OPERATOR_MODULO && a.kind == VALUE_STRING) {
        SCOPED_VALUE arguments = value_force(ctx, value_retain(b));
        return failed(arguments) ? FAILED : python_percent(interp, a, arguments);
    }
    Value result = op == OPERATOR_MULTIPLY ? repetition(ctx, a, b) : UNBOUND;
    if (a.kind == VALUE_OBJECT || b.kind == VALUE_OBJECT || a.kind == VALUE_DICT)
        result = by_special_method(interp, op, a, b);
    if (result.kind != VALUE_UNBOUND) return result;
    return is_numpys(a) || is_numpys(b) ? on_numpys(ctx, op, a, b) : on_others(interp, op, a, b);
}

Value python_unary(Interp *interp, AstOperator op, Value x) {
    Context *ctx = &interp->context;
    if (x.kind == VALUE_BOOL && x.plain)
        return apply_operation(ctx, operation_of(op), &(Value){VALUE_INT, true, {x.integer}});
    if (is_numpys(x) || is_number(x)) return UNBOUND;
    Value result = op == OPERATOR_NEGATE ? python_special(interp, x, "__neg__", 0, NULL) : UNBOUND;
    if (result.kind != VALUE_UNBOUND) return result;
    return fail_value(ctx, "Python has no unary %s for the type %s", ast_operator_spelling(op),
                      python_type_name(x));
}
