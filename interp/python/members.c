/* Attributes and methods. Those of the type T are the functions in stdlib/python/methods/T/, where
 * get_NAME is an attribute and set_NAME assigns to one. */
#include "interp/library/library.h"
#include "interp/library/words.h"
#include "interp/operators/attribute.h"
#include "interp/python/python.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

#include <stdio.h>

static const char *number_type_name(Value number) {
    static const char *const names[] = {"bool", "int", "int", "float", "complex"};
    DType dtype = value_element_dtype(number);
    return number.plain ? names[dtype_kind(dtype)] : dtype_name(dtype);
}

const char *python_type_name(Value value) {
    value = primal_of(value);
    if (is_number(value)) return number_type_name(value);
    switch (value.kind) {
    case VALUE_NONE: return "NoneType";
    case VALUE_ELLIPSIS: return "ellipsis";
    case VALUE_TAG:
    case VALUE_DTYPE: return "dtype";
    case VALUE_BUILTIN:
    case VALUE_FUNCTION: return "function";
    case VALUE_STRING: return "str";
    case VALUE_LIST: return value.list->shared ? "list" : "tuple";
    case VALUE_DICT:
        if (value.dict->is_set) return value.dict->shared ? "set" : "frozenset";
        return value.dict->module ? "module" : "dict";
    case VALUE_RANGE: return "range";
    case VALUE_SLICE: return "slice";
    case VALUE_OBJECT: return value.object->name;
    default: return "ndarray";
    }
}

static Value find_in(Interp *interp, const char *type, const char *prefix, const char *name) {
    char full[160];
    /* In stdlib/, one underscore makes a name a helper's, so the method _NAME is spelled with two.
     */
    if (!prefix[0] && name[0] == '_' && name[1] != '_') prefix = "_";
    int length = snprintf(full, sizeof full, "py.methods.%s.%s%s", type, prefix, name);
    return length < (int)sizeof full ? library_find(interp, full) : UNBOUND;
}

/* A traced number has the methods of NumPy's, whatever it started as. */
static Value typed_primal(Value x) {
    if (!is_traced(x)) return x;
    x = primal_of(x);
    x.plain = false;
    return x;
}

/* NumPy's scalars have the methods of its arrays. */
static Value find_own(Interp *interp, Value x, const char *prefix, const char *name) {
    x = typed_primal(x);
    bool is_scalar = is_number(x) && !x.plain;
    Value found = find_in(interp, is_scalar ? "generic" : python_type_name(x), prefix, name);
    return is_scalar && found.kind == VALUE_UNBOUND ? find_in(interp, "ndarray", prefix, name)
                                                    : found;
}

/* As in tsr code, any function of the library can follow these after a dot. */
static bool takes_library_methods(Value x) {
    if (is_number(x)) return !x.plain;
    return has_axes(x) || is_tagged(x) || x.kind == VALUE_STRING || is_callable(x) ||
           (x.kind == VALUE_DICT && !x.dict->is_set && !x.dict->module);
}

/* tsr's function would give a new array, and whoever expects a list's method would drop it. */
static Value fail_list_method(Context *ctx, const char *name) {
    fail(ctx, "an array has no method `%s`, since its size is fixed", name);
    hint(ctx, "x = np.%s(x, ...) makes a new one; to collect items, use a list",
         strcmp(name, "extend") == 0 ? "append" : name);
    return FAILED;
}

Value python_method(Interp *interp, Value x, const char *name) {
    x = typed_primal(x);
    if ((has_axes(x) || is_tagged(x) || (is_number(x) && !x.plain)) &&
        has_word("append extend insert delete", name))
        return fail_list_method(&interp->context, name);
    Value found = find_own(interp, x, "", name);
    if (found.kind == VALUE_UNBOUND && name[0] != '_' && takes_library_methods(x))
        found = library_find(interp, name);
    return is_callable(found) || failed(found) ? found : UNBOUND;
}

/* What has been set on a function, or else its docstring. */
static Value function_member(Context *ctx, const Function *function, Value name) {
    int64_t position = function->attributes ? dict_find(function->attributes, name) : -1;
    if (position >= 0) return value_retain(dict_value(ctx, function->attributes, position));
    if (strcmp(name.string->bytes, "__doc__") != 0) return UNBOUND;
    const Ast *ast = function->prototype->ast;
    const Ast *help = ast->kind == AST_FUNCTION ? ast->children[2] : NULL;
    if (!help || help->kind != AST_STRING) return NONE;
    return value_string_bytes(ctx, help->text.bytes, help->text.length);
}

static bool set_function_member(Context *ctx, Function *function, Value name, Value value) {
    Value members = {VALUE_DICT, .dict = function->attributes};
    if (!members.dict && failed(members = dict_new(ctx))) return false;
    function->attributes = members.dict;
    return dict_set(ctx, members, name, value_retain(value));
}

Value python_member(Interp *interp, Value x, Value name) {
    if (x.kind == VALUE_OBJECT) return object_member(x, name.string->bytes);
    if (x.kind == VALUE_LIST) return list_item_named(x.list, name.string->bytes);
    if (x.kind == VALUE_BUILTIN || x.kind == VALUE_FUNCTION) {
        Value own = x.kind == VALUE_FUNCTION ? function_member(&interp->context, x.function, name)
                                             : UNBOUND;
        if (own.kind != VALUE_UNBOUND) return own;
        bool is_type = strncmp(function_name(x), "py.builtins.", 12) == 0;
        const char *type = public_name(function_name(x));
        Value found = is_type ? find_in(interp, type, "", name.string->bytes) : UNBOUND;
        if (is_type && found.kind == VALUE_UNBOUND && strcmp(type, "str") == 0)
            found = library_find(interp, name.string->bytes);
        return value_retain(found);
    }
    int64_t position = x.kind == VALUE_DICT && !x.dict->is_set ? dict_find(x.dict, name) : -1;
    return position < 0 ? UNBOUND : value_retain(dict_value(&interp->context, x.dict, position));
}

static Value built_in_attribute(Context *ctx, Value x, Attribute attribute) {
    if (x.kind == VALUE_LIST || x.kind == VALUE_DICT || attribute == ATTRIBUTE_FLAT) return UNBOUND;
    bool is_part = attribute == ATTRIBUTE_REAL || attribute == ATTRIBUTE_IMAG;
    if (is_number(x) && x.plain && !is_part) return UNBOUND;
    if (is_part && x.kind == VALUE_TENSOR && has_axes(x)) {
        if (dtype_is_complex(x.tensor->dtype))
            return array_part(ctx, x.tensor, attribute == ATTRIBUTE_IMAG);
        if (attribute == ATTRIBUTE_REAL) return value_retain(x);
    }
    return value_share(ctx, value_attribute(ctx, x, attribute), SHARE_KEEPS_VIEWS);
}

Value python_attribute(Interp *interp, Value x, Value name, Attribute attribute) {
    const char *word = name.string->bytes;
    Value found = built_in_attribute(&interp->context, x, attribute);
    if (found.kind != VALUE_UNBOUND) return found;
    bool is_dict = x.kind == VALUE_DICT && !x.dict->module;
    Value method = is_dict ? find_own(interp, x, "", word) : UNBOUND;
    if (method.kind == VALUE_UNBOUND &&
        (found = python_member(interp, x, name)).kind != VALUE_UNBOUND)
        return found;
    Value getter = find_own(interp, x, "get_", word);
    if (getter.kind != VALUE_UNBOUND)
        return failed(getter) ? FAILED : call_value(interp, getter, 1, &x);
    method =
        x.kind == VALUE_STRING ? python_method(interp, x, word) : find_own(interp, x, "", word);
    return method.kind <= VALUE_FAILED
               ? method
               : call_named(interp, "_bound_method", 2, (Value[]){method, x});
}

bool python_set_attribute(Interp *interp, Value x, Value name, Value value) {
    if (x.kind == VALUE_OBJECT && x.object->type->set)
        return x.object->type->set(x.object, name, value);
    if (x.kind == VALUE_DICT && x.dict->shared && !x.dict->is_set)
        return dict_set(&interp->context, x, name, value_retain(value));
    if (x.kind == VALUE_FUNCTION && x.function->prototype->is_python)
        return set_function_member(&interp->context, x.function, name, value);
    Value setter = find_own(interp, x, "set_", name.string->bytes);
    if (setter.kind == VALUE_UNBOUND) {
        return fail(&interp->context, "cannot assign to .%s of %s", name.string->bytes,
                    describe(x).text);
    }
    SCOPED_VALUE done =
        failed(setter) ? FAILED : call_value(interp, setter, 2, (Value[]){x, value});
    return !failed(done);
}

Value python_special(Interp *interp, Value x, const char *name, int count, const Value *arguments) {
    enum { MOST_ARGUMENTS = 3 };
    Value all[1 + MOST_ARGUMENTS] = {x};
    for (int i = 0; i < count; i++) all[1 + i] = arguments[i];
    bool is_dict = x.kind == VALUE_DICT;
    SCOPED_VALUE method =
        is_dict ? value_retain(find_own(interp, x, "", name)) : object_member(x, name);
    if (method.kind <= VALUE_FAILED) return method;
    return call_value(interp, method, count + is_dict, all + !is_dict);
}
