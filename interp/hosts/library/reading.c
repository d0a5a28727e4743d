/* Values for the host. */
#include "interp/hosts/library/handles.h"
#include "interp/print/print.h"
#include "interp/values/builtin.h"
#include "interp/values/tagged.h"
#include "ops/dlpack/dlpack.h"

static bool has_own_kind(Value value) {
    return is_none(value) || is_number(value) || value.kind == VALUE_TENSOR ||
           value.kind == VALUE_STRING || value.kind == VALUE_LIST ||
           (value.kind == VALUE_DICT && !value.dict->is_set);
}

static Value in_a_known_kind(Context *ctx, Value value) {
    if (value.kind == VALUE_RANGE) return value_of_tensor(value_to_tensor(ctx, value));
    if (value.kind == VALUE_BATCH || value.kind == VALUE_DICT ||
        (is_tagged(value) && !is_single_time(value)))
        return value_to_list(ctx, value);
    SCOPED_TEXT text = {0};
    return print_str(ctx, &text, value) ? value_of_text(ctx, &text) : FAILED;
}

TsrValue *handle_for_reading(Tsr *tsr, Value value) {
    if (failed(value) || has_own_kind(value)) return handle_of(tsr, value);
    SCOPED_VALUE other = value;
    return handle_of(tsr, in_a_known_kind(tsr->ctx, other));
}

static TsrKind kind_of_number(Scalar number) {
    switch (dtype_kind(number.dtype)) {
    case KIND_BOOL: return TSR_BOOL;
    case KIND_FLOAT: return TSR_FLOAT;
    case KIND_COMPLEX: return TSR_COMPLEX;
    default: return scalar_fits(number, DTYPE_INT64) ? TSR_INT : TSR_TENSOR;
    }
}

TsrKind tsr_kind(const TsrValue *value) {
    if (is_number(value->value)) return kind_of_number(value_scalar(value->value));
    switch (value->value.kind) {
    case VALUE_TENSOR: return TSR_TENSOR;
    case VALUE_STRING: return TSR_STRING;
    case VALUE_LIST: return TSR_LIST;
    case VALUE_DICT: return TSR_DICT;
    default: return TSR_NONE;
    }
}

static Scalar number_as(const TsrValue *value, DType dtype) {
    return scalar_cast(is_number(value->value) ? value_scalar(value->value) : scalar_int(0), dtype);
}

int64_t tsr_as_int(const TsrValue *value) {
    return number_as(value, DTYPE_INT64).integer;
}

double tsr_as_float(const TsrValue *value) {
    return number_as(value, DTYPE_FLOAT64).real;
}

double tsr_as_imaginary(const TsrValue *value) {
    return number_as(value, DTYPE_COMPLEX128).imaginary;
}

const char *tsr_as_string(const TsrValue *value) {
    return value->value.kind == VALUE_STRING ? value->value.string->bytes : NULL;
}

size_t tsr_length(const TsrValue *value) {
    switch (value->value.kind) {
    case VALUE_STRING: return (size_t)value->value.string->length;
    case VALUE_LIST: return (size_t)value->value.list->count;
    case VALUE_DICT: return (size_t)value->value.dict->count;
    default: return 0;
    }
}

static bool check_position(const TsrValue *value, bool has_such, size_t position,
                           const char *part) {
    return (has_such && position < tsr_length(value)) ||
           fail(value->tsr->ctx, "%s has no %s at position %zu", describe(value->value).text, part,
                position);
}

TsrValue *tsr_item(const TsrValue *value, size_t position) {
    Value whole = value->value;
    bool is_list = whole.kind == VALUE_LIST;
    if (!check_position(value, is_list || whole.kind == VALUE_DICT, position, "item")) return NULL;
    Value item = is_list ? whole.list->items[position]
                         : dict_value(value->tsr->ctx, whole.dict, (int64_t)position);
    return handle_for_reading(value->tsr, value_retain(item));
}

TsrValue *tsr_key(const TsrValue *dict, size_t position) {
    if (!check_position(dict, dict->value.kind == VALUE_DICT, position, "key")) return NULL;
    return handle_for_reading(dict->tsr, value_retain(dict->value.dict->entries[position].key));
}

DLManagedTensorVersioned *tsr_take_tensor(TsrValue *value, bool writable) {
    if (!value) return NULL;
    Context *ctx = value->tsr->ctx;
    Tensor *x = value_to_tensor(ctx, value->value);
    tsr_release(value);
    return tensor_to_dlpack(ctx, x, writable);
}
