/* Values in a few words, for messages. */
#include "interp/values/dict.h"
#include "interp/values/function.h"
#include "interp/values/object.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

#include <inttypes.h>
#include <stdio.h>

static Description phrase(const char *format, ...) PRINTF_LIKE(1);
static Description phrase(const char *format, ...) {
    Description out;
    va_list args;
    va_start(args, format);
    vsnprintf(out.text, sizeof out.text, format, args);
    va_end(args);
    return out;
}

static Description describe_number(Value value) {
    static const char *const plain_names[] = {"bool", "integer", "integer", "float",
                                              "complex number"};
    Scalar scalar = value_scalar(value);
    return phrase("the %s %s",
                  value.plain ? plain_names[dtype_kind(scalar.dtype)] : dtype_name(scalar.dtype),
                  scalar_text(scalar).text);
}

static Description describe_array(Value value) {
    const char *dtype = dtype_name(value_element_dtype(value));
    const char *article = dtype[0] == 'i' ? "an" : "a";
    Shape shape = value_shape(value);
    const char *noun = shape.ndim > 1 && shape.sizes[1] == RAGGED ? "batch" : "tensor";
    if (value.kind == VALUE_FORMULA && formula_is_selection(value.formula)) {
        return phrase("%s %s %s", article, dtype, noun);
    }
    return phrase("%s %s %s of shape %s", article, dtype, noun,
                  shape_text(shape.ndim, shape.sizes).text);
}

static Description describe_tagged(const Tagged *x) {
    if (x->codes->ndim == 0) return phrase("a %s", x->tag->name);
    return phrase("a %s %s of shape %s", x->tag->name, x->codes->offsets ? "batch" : "tensor",
                  tensor_shape_text(x->codes).text);
}

static Description describe_string(const String *string) {
    enum { LONGEST_SHOWN = 40 };
    if (string->length > LONGEST_SHOWN) return phrase("a string");
    return phrase("the string \"%s\"", string->bytes);
}

static Description counted(const char *container, int64_t count, const char *noun) {
    if (count == 0) return phrase("an empty %s", container);
    return phrase("a %s of %" PRId64 " %s%s", container, count, noun, count == 1 ? "" : "s");
}

Description describe(Value value) {
    if (is_number(value)) return describe_number(value);
    if (has_axes(value)) return describe_array(value);
    switch (value.kind) {
    case VALUE_NONE: return phrase("None");
    case VALUE_ELLIPSIS: return phrase("`...`");
    case VALUE_STRING: return describe_string(value.string);
    case VALUE_LIST: return counted("list", value.list->count, "item");
    case VALUE_RANGE: return phrase("a range");
    case VALUE_SLICE: return phrase("a slice");
    case VALUE_DTYPE: return phrase("the dtype %s", dtype_name(value.dtype));
    case VALUE_TAG: return phrase("the dtype %s", value.tag->name);
    case VALUE_TRACED: return describe(primal_of(value));
    case VALUE_TAGGED: return describe_tagged(value.tagged);
    case VALUE_DICT:
        if (value.dict->module) return phrase("the module %s", public_name(value.dict->module));
        if (value.dict->is_set) return counted("set", value.dict->count, "member");
        return counted("dict", value.dict->count, "key");
    case VALUE_BUILTIN:
    case VALUE_FUNCTION:
        if (function_name(value)[0] == '<') return phrase("a function");
        return phrase("the function %s", public_name(function_name(value)));
    case VALUE_OBJECT: return phrase("an object of the type %s", value.object->name);
    default: return phrase("no value");
    }
}
