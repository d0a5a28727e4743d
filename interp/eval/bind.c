/* Matching arguments to parameters, and converting those of a built-in. */
#include "interp/eval/invoke.h"
#include "interp/values/tagged.h"

#include <string.h>

static RARE bool hint_signature(Context *ctx, Value callee) {
    SCOPED_TEXT text = {0};
    signature_write(&text, callee);
    return text_check(ctx, &text) && hint(ctx, "it is %s", text_string(&text));
}

static RARE bool fail_count(Context *ctx, Value callee, int given) {
    const Signature *signature = function_signature(callee);
    int most = signature->positional;
    bool has_optional = most > 0 && function_defaults(callee)[most - 1].kind != VALUE_UNBOUND;
    fail(ctx, "%s takes %s%d %sargument%s, not %d", public_name(signature->name),
         has_optional ? "at most " : "", most, most < signature->count ? "positional " : "",
         most == 1 ? "" : "s", given);
    return hint_signature(ctx, callee);
}

static RARE bool fail_keyword(Context *ctx, Value callee, const char *keyword) {
    const char *name = public_name(function_signature(callee)->name);
    fail(ctx, "%s has no argument `%s`", name, keyword);
    if (!advise_on_keyword(ctx, callee, keyword)) hint_signature(ctx, callee);
    return false;
}

int find_parameter(const Signature *signature, const String *name) {
    for (int i = signature->positional_only; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (parameter->length == name->length && i != signature->rest && i != signature->options &&
            memcmp(parameter->name, name->bytes, (size_t)name->length) == 0) {
            return i;
        }
    }
    return NO_PARAMETER;
}

static bool bind_keyword(Context *ctx, Value callee, Value keyword, Value value, Value *slots) {
    const Signature *signature = function_signature(callee);
    int at = find_parameter(signature, keyword.string);
    if (at == NO_PARAMETER && signature->options == NO_PARAMETER) {
        return fail_keyword(ctx, callee, keyword.string->bytes);
    }
    bool repeats = at == NO_PARAMETER ? dict_find(slots[signature->options].dict, keyword) >= 0
                                      : slots[at].kind != VALUE_UNBOUND;
    if (repeats) {
        fail(ctx, "%s is given `%s` twice", public_name(signature->name), keyword.string->bytes);
        return hint_signature(ctx, callee);
    }
    if (at == NO_PARAMETER)
        return dict_set(ctx, slots[signature->options], keyword, value_retain(value));
    slots[at] = value_retain(value);
    return true;
}

static bool bind_rest(Context *ctx, Value *rest, int count, const Value *values) {
    *rest = list_new(ctx, count);
    for (int i = 0; i < count; i++) list_push(ctx, *rest, value_retain(values[i]));
    return !failed(*rest);
}

bool bind_given(Context *ctx, Value callee, const Arguments *arguments, Value *slots) {
    const Signature *signature = function_signature(callee);
    int positional = arguments->count - arguments->keyword_count;
    int direct = (int)min_int(positional, signature->positional);
    for (int i = 0; i < signature->count; i++) {
        slots[i] = i < direct ? value_retain(arguments->values[i]) : UNBOUND;
    }
    if (signature->rest != NO_PARAMETER) {
        if (!bind_rest(ctx, &slots[signature->rest], positional - direct,
                       arguments->values + direct))
            return false;
    } else if (positional > direct) {
        return fail_count(ctx, callee, positional);
    }
    if (signature->options != NO_PARAMETER && failed(slots[signature->options] = dict_new(ctx)))
        return false;
    if (signature->options != NO_PARAMETER && callee.kind == VALUE_FUNCTION)
        slots[signature->options].dict->shared = callee.function->prototype->is_python;
    for (int i = 0; i < arguments->keyword_count; i++) {
        if (!bind_keyword(ctx, callee, arguments->keywords[i], arguments->values[positional + i],
                          slots))
            return false;
    }
    return true;
}

static Value expect(Context *ctx, bool is_right, const char *wanted, Value value) {
    return is_right ? value_retain(value)
                    : fail_value(ctx, "expected %s, not %s", wanted, describe(value).text);
}

static Value boxed(Tensor *tensor, Value original) {
    if (!tensor) return FAILED;
    return (Value){tensor_is_batch(tensor) ? VALUE_BATCH : VALUE_TENSOR,
                   is_number(original) && original.plain, .tensor = tensor};
}

static Value converted(Context *ctx, ParameterType type, Value value) {
    int64_t integer;
    double real;
    DType dtype;
    switch (type) {
    case TAKES_TENSOR: return boxed(value_to_tensor(ctx, value), value);
    case TAKES_ARRAY: return boxed(value_to_array(ctx, value), value);
    case TAKES_INT: return value_to_int(ctx, value, &integer) ? value_int(integer) : FAILED;
    case TAKES_FLOAT: return value_to_double(ctx, value, &real) ? value_float(real) : FAILED;
    case TAKES_DTYPE: return value_to_dtype(ctx, value, &dtype) ? value_dtype(dtype) : FAILED;
    case TAKES_LIST: return value_to_list(ctx, value);
    case TAKES_BOOL:
        if (has_verdict(value)) return verdict_of(value);
        return value.kind == VALUE_INT ? value_bool(value.integer)
                                       : expect(ctx, false, "True or False", value);
    case TAKES_NUMBER: return expect(ctx, is_number(value), "a number", value);
    case TAKES_STRING: return expect(ctx, false, "a string", value);
    case TAKES_DICT: return expect(ctx, false, "a dict", value);
    case TAKES_FUNCTION: return expect(ctx, is_callable(value), "a function", value);
    default: return expect(ctx, false, "an expression, written in the call's own brackets", value);
    }
}

static RARE bool name_the_argument(Context *ctx, Value callee, int at) {
    const Signature *signature = function_signature(callee);
    if (ctx->error.kind != ERROR_INVALID) return false;
    Error cause = ctx->error;
    const Parameter *parameter = &signature->parameters[at];
    fail(ctx, "argument `%.*s` of %s: %s", parameter->length, parameter->name,
         public_name(signature->name), cause.message);
    return cause.hint[0] ? hint(ctx, "%s", cause.hint) : hint_signature(ctx, callee);
}

bool bind_complete(Context *ctx, Value callee, Value *slots) {
    const Signature *signature = function_signature(callee);
    const Value *defaults = function_defaults(callee);
    for (int i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (slots[i].kind == VALUE_UNBOUND) slots[i] = value_retain(defaults[i]);
        if (UNLIKELY(slots[i].kind == VALUE_UNBOUND)) {
            fail(ctx, "%s needs its argument `%.*s`", public_name(signature->name),
                 parameter->length, parameter->name);
            return hint_signature(ctx, callee);
        }
        if (is_ready_for(parameter->type, slots[i])) continue;
        if (is_none(slots[i]) && is_none(defaults[i])) continue;
        cell_set(&slots[i], converted(ctx, parameter->type, slots[i]));
        if (failed(slots[i])) return name_the_argument(ctx, callee, i);
    }
    return true;
}

bool bind_arguments(Context *ctx, Value callee, const Arguments *arguments, Value *slots) {
    if (bind_given(ctx, callee, arguments, slots) && bind_complete(ctx, callee, slots)) return true;
    release_slots(slots, function_signature(callee)->count);
    return false;
}
