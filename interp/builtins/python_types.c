/* Python's number types, and asking what a value is. A type is the function that makes it. */
#include "interp/library/library.h"
#include "interp/print/format_spec.h"
#include "interp/strings/piece.h"
#include "interp/strings/to_number.h"
#include "interp/values/builtin.h"
#include "interp/values/tagged.h"
#include "lang/characters.h"

#include <inttypes.h>
#include <math.h>

/* A number, or a tensor's only element. */
static bool read_number(Context *ctx, Value value, const char *name, Scalar *number) {
    value = verdict_of(value);
    if (is_number(value) || (value.kind == VALUE_TENSOR && value.tensor->size == 1)) {
        *number = is_number(value) ? value_scalar(value) : tensor_get(value.tensor, 0);
        return true;
    }
    fail(ctx, "%s takes one number or a string, not %s", name, describe(value).text);
    if (value.kind == VALUE_TENSOR || value.kind == VALUE_BATCH || value.kind == VALUE_LIST)
        hint(ctx, "x.astype(%s) converts every element", name);
    return false;
}

static bool read_real(Context *ctx, Value value, const char *name, Scalar *number) {
    if (!read_number(ctx, value, name, number)) return false;
    if (!dtype_is_complex(number->dtype)) return true;
    fail(ctx, "%s does not take a complex number", name);
    return hint(ctx, "real(z), imag(z) and abs(z) are floats");
}

static Value run_int(const Call *call) {
    Value given = call->args[0], base = call->args[1];
    Scalar number = scalar_int(0);
    if (given.kind == VALUE_STRING) {
        bool ok =
            string_to_int(call->ctx, given, is_none(base) ? 10 : base.integer, &number.integer);
        return ok ? value_int(number.integer) : FAILED;
    }
    if (!is_none(base)) return fail_value(call->ctx, "int takes a base only with a string");
    if (!read_real(call->ctx, given, "int", &number)) return FAILED;
    if (dtype_is_float(number.dtype)) number.real = trunc(number.real);
    if (!scalar_fits(number, DTYPE_INT64))
        return fail_value(call->ctx, "%s does not fit int64", scalar_text(number).text);
    return value_int(scalar_cast(number, DTYPE_INT64).integer);
}

static Value run_float(const Call *call) {
    Scalar number = scalar_float(0);
    bool ok = call->args[0].kind == VALUE_STRING
                  ? string_to_double(call->ctx, call->args[0], &number.real)
                  : read_real(call->ctx, call->args[0], "float", &number);
    return ok ? value_float(scalar_to_double(number)) : FAILED;
}

static Value run_complex(const Call *call) {
    Scalar a = {.dtype = DTYPE_COMPLEX128, .plain = true}, b;
    if (call->args[0].kind == VALUE_STRING && is_none(call->args[1])) {
        bool ok = string_to_complex(call->ctx, call->args[0], &a.real, &a.imaginary);
        return ok ? value_of_scalar(call->ctx, a) : FAILED;
    }
    Value second = is_none(call->args[1]) ? value_int(0) : call->args[1];
    if (!read_number(call->ctx, call->args[0], "complex", &a) ||
        !read_number(call->ctx, second, "complex", &b))
        return FAILED;
    Scalar result = {.dtype = DTYPE_COMPLEX128, .plain = true, .real = scalar_to_double(a)};
    result.imaginary = scalar_to_double(b);
    if (dtype_is_complex(a.dtype)) result.imaginary += a.imaginary;
    if (dtype_is_complex(b.dtype)) result.real -= b.imaginary;
    return value_of_scalar(call->ctx, result);
}

static Value run_in_base(const Call *call) {
    SCOPED_TEXT text = {0};
    FormatSpec spec = {.alternate = true, .precision = -1, .type = (char)call->variant};
    Scalar number = value_scalar(call->args[0]);
    if (dtype_is_inexact(number.dtype))
        return fail_value(call->ctx, "expected an integer, not %s", describe(call->args[0]).text);
    return format_number(call->ctx, &text, number, &spec) ? value_of_text(call->ctx, &text)
                                                          : FAILED;
}

static Value run_ord(const Call *call) {
    const String *string = call->args[0].string;
    if (string->characters != 1)
        return fail_value(call->ctx, "ord takes one character, not %" PRId64, string->characters);
    Piece piece = piece_of(string);
    return value_int(piece_take_first(&piece));
}

static Value run_chr(const Call *call) {
    int64_t code = call->args[0].integer;
    if (code < 0 || code > UINT32_MAX || !character_is_valid((uint32_t)code))
        return fail_value(call->ctx, "%" PRId64 " is not the code of a character", code);
    char bytes[4];
    return value_of_piece(call->ctx, (Piece){bytes, character_encode(bytes, (uint32_t)code)});
}

static const char *type_name(Value value) {
    switch (value.kind) {
    case VALUE_INT: return "int";
    case VALUE_FLOAT: return "float";
    case VALUE_TENSOR:
        if (!is_number(value)) return "array";
        return dtype_is_complex(value.tensor->dtype) ? "complex" : "int";
    case VALUE_BATCH: return "seq";
    case VALUE_STRING: return "str";
    case VALUE_LIST: return "list";
    case VALUE_DICT: return "dict";
    case VALUE_RANGE: return "range";
    case VALUE_SLICE: return "slice";
    case VALUE_TAGGED:
        if (is_single_time(value))
            return value.tagged->tag->kind == 'M' ? "datetime64" : "timedelta64";
        return is_text_vector(value) ? "list" : value.tagged->codes->offsets ? "seq" : "array";
    case VALUE_TAG:
    case VALUE_DTYPE: return "dtype";
    default: return "callable";
    }
}

/* Borrowed. */
static Value type_of(Interp *interp, Value value) {
    if (is_number(value) && (!value.plain || value.kind == VALUE_BOOL))
        return value_dtype(value_scalar(value).dtype);
    if (is_none(value) || value.kind == VALUE_ELLIPSIS) return value;
    Value type = library_find(interp, type_name(value));
    return type.kind == VALUE_UNBOUND ? NONE : type;
}

static Value run_type(const Call *call) {
    return value_retain(type_of(call->interp, call->args[0]));
}

/* As in Python, a bool is also an int, a float64 a float, and a complex128 a complex. */
static bool has_wider_type(Value value) {
    return value.kind == VALUE_BOOL || value.kind == VALUE_FLOAT ||
           (is_number(value) && value_scalar(value).dtype == DTYPE_COMPLEX128);
}

static bool is_instance(const Call *call, Value type, bool *result) {
    Value value = call->args[0];
    if (!is_callable(type))
        return fail(call->ctx, "isinstance takes a type such as int, str or array, not %s",
                    describe(type).text);
    Value own = type_of(call->interp, value);
    if (failed(own) || !value_equal(call->ctx, own, type, result)) return false;
    if (*result || !has_wider_type(value)) return true;
    own = library_find(call->interp, value.kind == VALUE_BOOL ? "int" : type_name(value));
    return !failed(own) && value_equal(call->ctx, own, type, result);
}

static Value run_isinstance(const Call *call) {
    Value types = call->args[1];
    bool is_list = types.kind == VALUE_LIST, result = false;
    for (int64_t i = 0; !result && i < (is_list ? types.list->count : 1); i++)
        if (!is_instance(call, is_list ? types.list->items[i] : types, &result)) return FAILED;
    return value_bool(result);
}

static Value run_callable(const Call *call) {
    return value_bool(is_callable(call->args[0]));
}

const Builtin python_types_builtins[] = {
    {"int(x=0, base: int=None)", run_int,
     "A plain integer from a number, rounded toward zero, or from a string in the base. As a "
     "dtype it means int64.",
     "(int(-2.7), int(\"ff\", 16))", "(-2, 255)"},
    {"float(x=0.0)", run_float,
     "A plain float from a number or a string. As a dtype it means float64.", "float(\"1e-3\")",
     "0.001"},
    {"complex(real=0, imag=None)", run_complex,
     "A plain complex number from its parts or from a string. As a dtype it means complex128.",
     "complex(1, -2)", "1 - 2j"},
    {"hex(x: number)", run_in_base, "An integer as a string in base 16.", "hex(255)", "\"0xff\"",
     'x'},
    {"oct(x: number)", run_in_base, "An integer as a string in base 8.", "oct(8)", "\"0o10\"", 'o'},
    {"bin(x: number)", run_in_base, "An integer as a string in base 2.", "bin(5)", "\"0b101\"",
     'b'},
    {"ord(c: str)", run_ord, "The Unicode code of a character.", "ord(\"a\")", "97"},
    {"chr(code: int)", run_chr, "The character with a Unicode code.", "chr(97)", "\"a\""},
    {"type(x)", run_type,
     "The function that makes values like x: int, float, str, list, dict, array, seq and so on. "
     "For a number with a dtype it is that dtype, for a function callable, and for None, None.",
     "type([1, 2]) == array", "True"},
    {"isinstance(x, types)", run_isinstance, "Whether x has the type, or one in a list of types.",
     "isinstance(2.5, (int, float))", "True"},
    {"callable(x)", run_callable, "Whether x is a function or a dtype.", "callable(sum)", "True"},
    {0},
};
