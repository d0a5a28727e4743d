#include "interp/operators/attribute.h"

#include "interp/operators/operator.h"
#include "interp/values/convert.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

#include <string.h>

const char *const attribute_names[ATTRIBUTE_UNKNOWN] = {
    "shape", "ndim",     "size",   "dtype", "T",    "mT",    "real", "imag",
    "flat",  "itemsize", "nbytes", "name",  "kind", "start", "stop", "step"};

Attribute attribute_named(const char *name) {
    Attribute attribute = 0;
    while (attribute < ATTRIBUTE_UNKNOWN && strcmp(name, attribute_names[attribute]) != 0)
        attribute++;
    return attribute;
}

static Value transposed(Context *ctx, Tensor *x) {
    if (!tensor_is_batch(x)) return value_of_tensor(tensor_permute(ctx, x, NULL));
    fail(ctx, "a batch cannot be transposed, since its sequences differ in length");
    hint(ctx, "pad(s) gives a plain tensor and its mask");
    return FAILED;
}

static Value matrices_transposed(Context *ctx, Tensor *x) {
    if (x->ndim < 2 + tensor_is_batch(x)) {
        return fail_value(ctx, ".mT needs matrices on the last two axes, and the shape is %s",
                          tensor_shape_text(x).text);
    }
    SCOPED_TENSOR steps = tensor_move_axis(ctx, x, x->ndim - 1, x->ndim - 2);
    return value_of_tensor(steps ? batch_from_offsets(ctx, steps, x->offsets) : NULL);
}

static Value array_attribute(Context *ctx, Value value, Attribute attribute) {
    Tensor *x = value.tensor;
    switch (attribute) {
    case ATTRIBUTE_SHAPE: {
        Shape shape = tensor_shape(x);
        return value_of_shape(ctx, &shape);
    }
    case ATTRIBUTE_NDIM: return value_int(tensor_rank(x));
    case ATTRIBUTE_SIZE: return value_int(x->size);
    case ATTRIBUTE_DTYPE: return value_dtype(x->dtype);
    case ATTRIBUTE_T: return transposed(ctx, x);
    case ATTRIBUTE_MT: return matrices_transposed(ctx, x);
    case ATTRIBUTE_FLAT: return value_of_tensor(tensor_flatten(ctx, x));
    case ATTRIBUTE_ITEMSIZE: return value_int(dtype_size(x->dtype));
    default: return value_int(tensor_bytes(x));
    }
}

static Value dtype_attribute(Context *ctx, DType dtype, Attribute attribute) {
    switch (attribute) {
    case ATTRIBUTE_ITEMSIZE: return value_int(dtype_size(dtype));
    case ATTRIBUTE_NAME: return value_string(ctx, dtype_name(dtype));
    case ATTRIBUTE_KIND: return value_string_bytes(ctx, &"biufc"[dtype_kind(dtype)], 1);
    default: return UNBOUND;
    }
}

static Value tag_attribute(Context *ctx, const Tag *tag, Attribute attribute) {
    if (attribute == ATTRIBUTE_NAME) return value_string(ctx, tag->name);
    if (attribute == ATTRIBUTE_KIND) return value_string_bytes(ctx, &tag->kind, 1);
    return dtype_attribute(ctx, tag->storage, attribute);
}

static Value tagged_attribute(Context *ctx, const Tagged *x, Attribute attribute) {
    if (attribute == ATTRIBUTE_DTYPE) return value_tag(x->tag);
    if (attribute == ATTRIBUTE_REAL || attribute == ATTRIBUTE_IMAG || attribute > ATTRIBUTE_NBYTES)
        return UNBOUND;
    Value result = array_attribute(ctx, codes_value(x), attribute);
    bool is_view =
        attribute == ATTRIBUTE_T || attribute == ATTRIBUTE_MT || attribute == ATTRIBUTE_FLAT;
    return is_view ? value_tagged_like(ctx, x, result) : result;
}

static Value bound_of(Range bounds, Attribute attribute) {
    if (attribute == ATTRIBUTE_START) return bounds.has_start ? value_int(bounds.start) : NONE;
    if (attribute == ATTRIBUTE_STOP) return bounds.has_stop ? value_int(bounds.stop) : NONE;
    return value_int(bounds.step);
}

static Value traced_attribute(Context *ctx, Value given, Attribute attribute) {
    SCOPED_VALUE x = is_traced(given) ? value_retain(given) : traced_call_named("stack", 1, &given);
    Value plain = stored_primal(ctx, x);
    if (failed(plain)) return FAILED;
    if (!is_traced(x)) return value_attribute(ctx, x, attribute);
    if (attribute == ATTRIBUTE_REAL || attribute == ATTRIBUTE_IMAG) {
        SCOPED_VALUE part =
            apply_operation(ctx, attribute == ATTRIBUTE_REAL ? OP_REAL : OP_IMAG, &x);
        return traced_share_writes(ctx, x, part) ? value_retain(part) : FAILED;
    }
    if (attribute == ATTRIBUTE_MT)
        return traced_call_named("swapaxes", 3, (Value[]){x, value_int(-1), value_int(-2)});
    if (attribute != ATTRIBUTE_T && attribute != ATTRIBUTE_FLAT)
        return value_attribute(ctx, plain, attribute);
    return traced_call_named(attribute == ATTRIBUTE_T ? "transpose" : "ravel", 1, &x);
}

Value value_attribute(Context *ctx, Value value, Attribute attribute) {
    if (value.kind == VALUE_DTYPE) return dtype_attribute(ctx, value.dtype, attribute);
    if (value.kind == VALUE_TAG) return tag_attribute(ctx, value.tag, attribute);
    if (is_tagged(value)) return tagged_attribute(ctx, value.tagged, attribute);
    if ((value.kind == VALUE_RANGE || value.kind == VALUE_SLICE) && attribute >= ATTRIBUTE_START &&
        attribute <= ATTRIBUTE_STEP) {
        return bound_of(value.range->bounds, attribute);
    }
    if (attribute <= ATTRIBUTE_NBYTES && holds_traced(value))
        return traced_attribute(ctx, value, attribute);
    bool is_numeric = is_number(value) || has_axes(value) || value.kind == VALUE_LIST;
    if (!is_numeric || attribute > ATTRIBUTE_NBYTES) return UNBOUND;
    if (attribute == ATTRIBUTE_REAL) return apply_operation(ctx, OP_REAL, &value);
    if (attribute == ATTRIBUTE_IMAG) return apply_operation(ctx, OP_IMAG, &value);
    SCOPED_TENSOR x = value_to_array(ctx, value);
    return x ? array_attribute(ctx, (Value){.kind = VALUE_TENSOR, .tensor = x}, attribute) : FAILED;
}
