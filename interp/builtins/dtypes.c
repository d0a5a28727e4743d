/* Asking about dtypes. */
#include "interp/values/builtin.h"
#include "interp/values/tagged.h"

#include <math.h>
#include <string.h>

/* A dtype or its name, or else the dtype of a number, list, tensor or batch. */
static bool dtype_of_value(Context *ctx, Value value, DType *dtype) {
    if (value.kind == VALUE_STRING || is_callable(value)) return value_to_dtype(ctx, value, dtype);
    SCOPED_TENSOR x = value_to_array(ctx, value);
    if (x) *dtype = x->dtype;
    return x != NULL;
}

static Value run_dtype(const Call *call) {
    return call->args[0];
}

static Value run_result_type(const Call *call) {
    const List *items = call->args[0].list;
    if (items->count == 0) return fail_value(call->ctx, "result_type needs at least one argument");
    unsigned typed = 0, plain = 0;
    for (int64_t i = 0; i < items->count; i++) {
        Value item = items->items[i];
        DType dtype;
        if (!dtype_of_value(call->ctx, item, &dtype)) return FAILED;
        *(is_number(item) && item.plain ? &plain : &typed) |= 1U << dtype;
    }
    return value_dtype(dtype_promote_plain(dtype_promote_all(typed), dtype_promote_all(plain)));
}

static Value run_promote_types(const Call *call) {
    return value_dtype(dtype_promote(call->args[0].dtype, call->args[1].dtype));
}

static Value run_can_cast(const Call *call) {
    static const int rank[] = {[KIND_BOOL] = 0,
                               [KIND_UNSIGNED] = 1,
                               [KIND_SIGNED] = 2,
                               [KIND_FLOAT] = 3,
                               [KIND_COMPLEX] = 4};
    const char *rule = call->args[2].string->bytes;
    DType from, to = call->args[1].dtype;
    if (!dtype_of_value(call->ctx, call->args[0], &from)) return FAILED;
    if (strcmp(rule, "no") == 0 || strcmp(rule, "equiv") == 0) return value_bool(from == to);
    if (strcmp(rule, "safe") == 0) return value_bool(dtype_promote(from, to) == to);
    if (strcmp(rule, "unsafe") == 0) return value_bool(true);
    if (strcmp(rule, "same_kind") == 0) {
        return value_bool(rank[dtype_kind(from)] <= rank[dtype_kind(to)]);
    }
    return fail_value(call->ctx, "casting must be \"no\", \"equiv\", \"safe\", \"same_kind\" or "
                                 "\"unsafe\"");
}

static const struct {
    const char *name;
    unsigned kinds; /* Bit i stands for DTypeKind i. */
} kind_names[] = {
    {"bool", 1U << KIND_BOOL},
    {"signed integer", 1U << KIND_SIGNED},
    {"unsigned integer", 1U << KIND_UNSIGNED},
    {"integral", 1U << KIND_SIGNED | 1U << KIND_UNSIGNED},
    {"real floating", 1U << KIND_FLOAT},
    {"complex floating", 1U << KIND_COMPLEX},
    {"numeric", ~(1U << KIND_BOOL)},
};

/* Sets *found if the dtype is `kind`, or belongs to the family of that name. */
static bool match_kind(Context *ctx, DType dtype, Value kind, bool *found) {
    if (kind.kind != VALUE_STRING) {
        DType other;
        if (!value_to_dtype(ctx, kind, &other)) return false;
        *found |= dtype == other;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(kind_names); i++) {
        if (strcmp(kind_names[i].name, kind.string->bytes) != 0) continue;
        *found |= (kind_names[i].kinds >> dtype_kind(dtype)) & 1U;
        return true;
    }
    fail(ctx, "%s is no kind of dtype", describe(kind).text);
    return hint(ctx, "the kinds are \"bool\", \"signed integer\", \"unsigned integer\", "
                     "\"integral\", \"real floating\", \"complex floating\" and \"numeric\"");
}

static Value run_isdtype(const Call *call) {
    const Value *kinds = &call->args[1];
    int64_t count = 1;
    if (kinds->kind == VALUE_LIST) {
        count = kinds->list->count;
        kinds = kinds->list->items;
    }
    bool found = false;
    for (int64_t i = 0; i < count; i++) {
        if (!match_kind(call->ctx, call->args[0].dtype, kinds[i], &found)) return FAILED;
    }
    return value_bool(found);
}

static Value typed_float(Context *ctx, double value, DType dtype) {
    Scalar number = scalar_cast(scalar_float(value), dtype);
    number.plain = false;
    return value_of_scalar(ctx, number);
}

static Value run_finfo(const Call *call) {
    Context *ctx = call->ctx;
    DType dtype;
    if (!dtype_of_value(ctx, call->args[0], &dtype)) return FAILED;
    if (!dtype_is_inexact(dtype)) {
        return fail_value(ctx, "finfo needs a float dtype, not %s, which iinfo describes",
                          dtype_name(dtype));
    }
    dtype = dtype_real_part(dtype);
    const DTypeInfo *info = &dtype_info[dtype];
    int bits = 8 * info->size, fraction_bits = -ilogb(info->epsilon);
    int digits = (int)-log10(info->epsilon);
    const struct {
        const char *name;
        double value;
        bool whole;
    } fields[] = {
        {"bits", bits, true},
        {"eps", info->epsilon, false},
        {"epsneg", info->epsilon / 2, false},
        {"max", info->largest, false},
        {"min", -info->largest, false},
        {"tiny", info->smallest_normal, false},
        {"smallest_normal", info->smallest_normal, false},
        {"smallest_subnormal", info->smallest_normal * info->epsilon, false},
        {"resolution", pow(10, -digits), false},
        {"precision", digits, true},
        {"nmant", fraction_bits, true},
        {"nexp", bits - 1 - fraction_bits, true},
        {"minexp", ilogb(info->smallest_normal), true},
        {"maxexp", ilogb(info->largest) + 1, true},
    };
    SCOPED_VALUE result = dict_new(ctx);
    if (failed(result) || !dict_set_name(ctx, result, "dtype", value_dtype(dtype))) return FAILED;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Value value = fields[i].whole ? value_int((int64_t)fields[i].value)
                                      : typed_float(ctx, fields[i].value, dtype);
        if (!dict_set_name(ctx, result, fields[i].name, value)) return FAILED;
    }
    return value_retain(result);
}

static Value largest_integer(Context *ctx, DType dtype) {
    if (dtype != DTYPE_UINT64) return value_int((int64_t)dtype_info[dtype].max);
    return value_of_scalar(ctx, (Scalar){.dtype = dtype, .natural = UINT64_MAX});
}

static Value run_iinfo(const Call *call) {
    Context *ctx = call->ctx;
    DType dtype;
    if (!dtype_of_value(ctx, call->args[0], &dtype)) return FAILED;
    if (!dtype_is_integer(dtype)) {
        return fail_value(ctx, "iinfo needs an integer dtype, not %s", dtype_name(dtype));
    }
    SCOPED_VALUE result = dict_new(ctx);
    bool made = !failed(result) && dict_set_name(ctx, result, "dtype", value_dtype(dtype)) &&
                dict_set_name(ctx, result, "bits", value_int(8L * dtype_size(dtype))) &&
                dict_set_name(ctx, result, "max", largest_integer(ctx, dtype)) &&
                dict_set_name(ctx, result, "min", value_int(dtype_info[dtype].min));
    return made ? value_retain(result) : FAILED;
}

static Value run_isscalar(const Call *call) {
    Value x = call->args[0];
    return value_bool(is_number(x) || x.kind == VALUE_STRING || is_single_time(x));
}

const Builtin dtypes_builtins[] = {
    {"dtype(name: dtype)", run_dtype, "The dtype of a name such as \"float32\", \"f4\" or \"<i8\".",
     "dtype(\"u1\")", .gives = "uint8"},
    {"result_type(*arrays_and_dtypes)", run_result_type,
     "The dtype that arithmetic on these tensors, dtypes and numbers would give. Plain numbers "
     "adapt to the others.",
     "result_type(int8([1]), uint8, 300)", .gives = "int16"},
    {"promote_types(type1: dtype, type2: dtype)", run_promote_types,
     "The smallest dtype to which both can safely be cast.", "promote_types(int32, float32)",
     .gives = "float64"},
    {"can_cast(from_, to: dtype, casting: str=\"safe\")", run_can_cast,
     "Whether a dtype, or that of a tensor, converts to another under a rule. The rules are "
     "\"no\", \"equiv\", \"safe\", \"same_kind\" and \"unsafe\".",
     "can_cast(int32, float32)", .gives = "False"},
    {"isdtype(dtype: dtype, kind)", run_isdtype,
     "Whether a dtype is of a kind, or of any in a list. A kind is a dtype, or one of \"bool\", "
     "\"signed integer\", \"unsigned integer\", \"integral\", \"real floating\", "
     "\"complex floating\" and \"numeric\".",
     "isdtype(uint8, \"integral\")", .gives = "True"},
    {"finfo(dtype)", run_finfo,
     "The limits of a float dtype, as a dict with eps, max, min, smallest_normal, bits and more.",
     "finfo(float16).max", .gives = "float16(65504)"},
    {"iinfo(int_type)", run_iinfo,
     "The limits of an integer dtype, as a dict with min, max and bits.", "iinfo(int8).min",
     .gives = "-128"},
    {"isscalar(element)", run_isscalar, "Whether the value is a single number, date or string.",
     "isscalar([1])", .gives = "False"},
    {0},
};
