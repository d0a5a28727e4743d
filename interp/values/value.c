#include "interp/values/value.h"

#include "interp/values/list.h"
#include "interp/values/version.h"
#include "ops/base/memory.h"
#include "ops/base/unicode.h"

#include <string.h>

Value fail_value(Context *ctx, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fail_with_list(ctx, format, args);
    va_end(args);
    return FAILED;
}

static bool is_unboxed(DType dtype) {
    return dtype == DTYPE_BOOL || dtype == DTYPE_INT64 || dtype == DTYPE_FLOAT64;
}

static Value unboxed(Scalar scalar) {
    ValueKind whole = scalar.dtype == DTYPE_BOOL ? VALUE_BOOL : VALUE_INT;
    ValueKind kind = scalar.dtype == DTYPE_FLOAT64 ? VALUE_FLOAT : whole;
    return (Value){.kind = kind, .plain = scalar.plain, .integer = scalar.integer};
}

Value value_of_scalar(Context *ctx, Scalar scalar) {
    if (is_unboxed(scalar.dtype)) return unboxed(scalar);
    Tensor *boxed = tensor_of_scalar(ctx, scalar);
    return boxed ? (Value){.kind = VALUE_TENSOR, .plain = scalar.plain, .tensor = boxed} : FAILED;
}

Value value_of_tensor(Tensor *tensor) {
    if (!tensor) return FAILED;
    if (tensor->ndim > 0 || !is_unboxed(tensor->dtype)) {
        return (Value){.kind = tensor->offsets ? VALUE_BATCH : VALUE_TENSOR, .tensor = tensor};
    }
    Value number = unboxed(tensor_get(tensor, 0));
    tensor_release(tensor);
    return number;
}

Value value_of_formula(Formula *formula) {
    return formula ? (Value){.kind = VALUE_FORMULA, .formula = formula} : FAILED;
}

Scalar value_scalar(Value number) {
    Scalar scalar = {.dtype = value_element_dtype(number), .integer = number.integer};
    if (number.kind == VALUE_TENSOR) scalar = tensor_get(number.tensor, 0);
    scalar.plain = number.plain;
    return scalar;
}

DType value_element_dtype(Value value) {
    switch (value.kind) {
    case VALUE_BOOL: return DTYPE_BOOL;
    case VALUE_INT: return DTYPE_INT64;
    case VALUE_FLOAT: return DTYPE_FLOAT64;
    case VALUE_FORMULA: return formula_dtype(value.formula);
    default: return value.tensor->dtype;
    }
}

Shape value_shape(Value value) {
    if (value.kind == VALUE_FORMULA) return formula_shape(value.formula);
    return has_axes(value) ? tensor_shape(value.tensor) : shape_of(0, NULL);
}

Value value_string_bytes(Context *ctx, const char *bytes, size_t length) {
    String *string = memory_take(ctx, sizeof *string + length + 1);
    if (!string) return FAILED;
    int64_t characters = 0;
    for (size_t i = 0; i < length; i++) characters += !character_continues(bytes[i]);
    *string = (String){.refs = 1, .length = (int64_t)length, .characters = characters};
    if (length) memcpy(string->bytes, bytes, length);
    string->bytes[length] = '\0';
    return (Value){.kind = VALUE_STRING, .string = string};
}

Value value_string(Context *ctx, const char *string) {
    return value_string_bytes(ctx, string, strlen(string));
}

Value value_of_text(Context *ctx, const Text *text) {
    if (!text_check(ctx, text)) return FAILED;
    return value_string_bytes(ctx, text->bytes, (size_t)text->length);
}

bool string_extend(Context *ctx, Value *string, const String *more) {
    String *old = string->string;
    size_t old_size = sizeof *old + (size_t)old->length, size = old_size + (size_t)more->length + 1;
    bool in_place = is_exclusive(*string) && old != more && memory_is_resizable(old_size);
    if (in_place && !version_note_length(ctx, *string)) return false;
    String *grown = in_place ? memory_resize(ctx, old, size, 1) : memory_take(ctx, size);
    if (!grown) return false;
    if (!in_place) {
        memcpy(grown, old, old_size);
        grown->refs = 1;
        grown->version = NULL;
    }
    memcpy(grown->bytes + grown->length, more->bytes, (size_t)more->length + 1);
    grown->length += more->length;
    grown->characters += more->characters;
    grown->hash = 0;
    if (!in_place) value_release(*string);
    string->string = grown;
    version_follow(*string);
    return true;
}

static Value with_bounds(Context *ctx, ValueKind kind, Range bounds) {
    if (bounds.step == 0) {
        return fail_value(ctx, "the step of a %s cannot be zero",
                          kind == VALUE_RANGE ? "range" : "slice");
    }
    RangeObject *range = memory_take(ctx, sizeof *range);
    if (!range) return FAILED;
    *range = (RangeObject){1, bounds};
    return (Value){.kind = kind, .range = range};
}

static uint64_t count_between(int64_t start, int64_t stop, int64_t step) {
    if (step > 0)
        return stop > start ? ((uint64_t)stop - (uint64_t)start - 1) / (uint64_t)step + 1 : 0;
    return step && stop < start ? ((uint64_t)start - (uint64_t)stop - 1) / -(uint64_t)step + 1 : 0;
}

Value value_range(Context *ctx, int64_t start, int64_t stop, int64_t step) {
    if (count_between(start, stop, step) > INT64_MAX) {
        return fail_value(ctx, "the length of this range overflows int64");
    }
    return with_bounds(ctx, VALUE_RANGE, (Range){true, true, start, stop, step});
}

Value value_slice(Context *ctx, Range bounds) {
    return with_bounds(ctx, VALUE_SLICE, bounds);
}

int64_t range_length(const RangeObject *range) {
    return (int64_t)count_between(range->bounds.start, range->bounds.stop, range->bounds.step);
}

Value value_of_shape(Context *ctx, const Shape *shape) {
    Value sizes[MAX_AXES];
    for (int axis = 0; axis < shape->ndim; axis++) {
        sizes[axis] = shape->sizes[axis] == RAGGED ? NONE : value_int(shape->sizes[axis]);
    }
    return list_of(ctx, shape->ndim, sizes);
}
