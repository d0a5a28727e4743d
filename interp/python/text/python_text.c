#include "interp/python/text/python_text.h"

#include "interp/library/words.h"
#include "interp/print/print.h"
#include "interp/print/unicode.h"
#include "interp/python/text/array.h"
#include "interp/python/text/single.h"
#include "interp/python/text/times.h"
#include "interp/runtime/state.h"
#include "interp/values/function.h"
#include "interp/values/list.h"
#include "interp/values/object.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

#include <stdlib.h>
#include <string.h>

/* The containers that are being written, from the innermost out. */
typedef struct Enclosing {
    const void *container;
    const struct Enclosing *outer;
    int depth;
} Enclosing;

static bool add_value(Interp *interp, Text *out, Value value, const Enclosing *enclosing);

/* A formatter may change the container meanwhile, so each item is held while it is written. */
static bool add_item(Interp *interp, Text *out, Value item, const Enclosing *enclosing) {
    SCOPED_VALUE held = value_retain(item);
    return !failed(held) && keep_going(&interp->context) && add_value(interp, out, held, enclosing);
}

/* Appends the next word of the names, and gives the rest. */
static const char *add_name(Text *out, const char *names, const char *after) {
    size_t length = strcspn(names, ": ");
    text_printf(out, "%.*s%s", (int)length, names, after);
    return names + length + strspn(names + length, ": ");
}

static bool add_list(Interp *interp, Text *out, const List *list, const Enclosing *enclosing) {
    const char *names =
        list->names && strchr(list->names, ':') ? add_name(out, list->names, "") : "";
    bool is_tuple = !list->shared || *names;
    text_add(out, is_tuple ? "(" : "[");
    for (int64_t i = 0; i < list->count; i++) {
        text_add(out, i > 0 ? ", " : "");
        if (*names) names = add_name(out, names, "=");
        if (!add_item(interp, out, list->items[i], enclosing)) return false;
    }
    text_add(out, !is_tuple ? "]" : list->count == 1 ? ",)" : ")");
    return true;
}

static bool add_dict(Interp *interp, Text *out, Dict *dict, const Enclosing *enclosing) {
    text_add(out, "{");
    for (int64_t i = 0; i < dict->count; i++) {
        SCOPED_VALUE value = value_retain(dict_value(&interp->context, dict, i));
        text_add(out, i > 0 ? ", " : "");
        if (!add_item(interp, out, dict->entries[i].key, enclosing)) return false;
        text_add(out, ": ");
        if (!add_item(interp, out, value, enclosing)) return false;
    }
    text_add(out, "}");
    return true;
}

static int order_integers(const void *a, const void *b) {
    int64_t first = ((const Value *)a)->integer, second = ((const Value *)b)->integer;
    return (first > second) - (first < second);
}

/* Python leaves the order open, but small integers come out sorted, and so do all here. */
static bool add_set(Interp *interp, Text *out, Value set, const Enclosing *enclosing) {
    SCOPED_VALUE members = value_to_list(&interp->context, set);
    if (failed(members)) return false;
    List *list = members.list;
    bool all_integers = list->count > 0;
    for (int64_t i = 0; i < list->count; i++) all_integers &= list->items[i].kind == VALUE_INT;
    if (all_integers) qsort(list->items, (size_t)list->count, sizeof(Value), order_integers);
    bool is_named = !set.dict->shared || list->count == 0;
    if (is_named) text_add(out, set.dict->shared ? "set(" : "frozenset(");
    for (int64_t i = 0; i < list->count; i++) {
        text_add(out, i > 0 ? ", " : "{");
        if (!add_item(interp, out, list->items[i], enclosing)) return false;
    }
    text_printf(out, "%s%s", list->count > 0 ? "}" : "", is_named ? ")" : "");
    return true;
}

static bool add_container(Interp *interp, Text *out, Value value, const Enclosing *outer) {
    Enclosing enclosing = {value.refs, outer, outer ? outer->depth + 1 : 0};
    if (enclosing.depth == MAX_VALUE_DEPTH || stack_is_low(&interp->stack))
        return fail(&interp->context, "cannot print values nested more than %d deep",
                    enclosing.depth);
    for (; outer; outer = outer->outer) {
        if (outer->container != value.refs) continue;
        text_add(out, value.kind == VALUE_DICT ? "{...}" : value.list->shared ? "[...]" : "(...)");
        return true;
    }
    if (value.kind == VALUE_LIST) return add_list(interp, out, value.list, &enclosing);
    if (value.dict->is_set) return add_set(interp, out, value, &enclosing);
    return add_dict(interp, out, value.dict, &enclosing);
}

static bool add_array(Interp *interp, Text *out, const Tensor *x, const Tagged *tagged,
                      bool as_repr) {
    SCOPED_PRINT_OPTIONS options = {0};
    return print_options_get(interp, NULL, &options) &&
           (as_repr ? array_write_repr : array_write_str)(interp, out, x, tagged, &options);
}

/* A batch has no form in NumPy, and keeps its own. */
static bool add_tagged(Interp *interp, Text *out, Value value, bool as_repr) {
    Context *ctx = &interp->context;
    const Tagged *x = value.tagged;
    if (tensor_rank(x->codes) > 0 && !x->codes->offsets)
        return add_array(interp, out, x->codes, x, as_repr);
    if (!as_repr || x->codes->offsets) return print_str(ctx, out, value);
    python_add_time(out, x->tag, tagged_code(x, 0));
    return true;
}

/* A type is the function that makes its values. */
static const char CLASSES[] =
    "bool int float complex str list tuple dict set range slice numpy.ndarray";

static const char *last_word(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static bool add_object(Interp *interp, Text *out, Value object, const char *special) {
    SCOPED_VALUE method = object_member(object, special);
    if (method.kind == VALUE_UNBOUND && strcmp(special, "__str__") == 0)
        return add_object(interp, out, object, "__repr__");
    if (method.kind == VALUE_UNBOUND) {
        text_printf(out, "<%s object>", object.object->name);
        return true;
    }
    SCOPED_VALUE text = failed(method) ? FAILED : call_value(interp, method, 0, NULL);
    return !failed(text) && python_write(interp, out, text, false);
}

static bool add_value(Interp *interp, Text *out, Value value, const Enclosing *enclosing) {
    if (failed(value = stored_primal(&interp->context, value))) return false;
    if (is_number(value)) {
        python_add_number(out, value_scalar(value), true);
        return true;
    }
    if (is_tagged(value)) return add_tagged(interp, out, value, true);
    if (value.kind == VALUE_TAG && value.tag->storage == DTYPE_INT64) {
        python_add_time_dtype(out, value.tag);
        return true;
    }
    switch (value.kind) {
    case VALUE_TENSOR: return add_array(interp, out, value.tensor, NULL, true);
    case VALUE_LIST: return add_container(interp, out, value, enclosing);
    case VALUE_DICT:
        if (!value.dict->module) return add_container(interp, out, value, enclosing);
        text_printf(out, "<module '%s'>",
                    value.dict->module + 3 * !strncmp(value.dict->module, "py.", 3));
        return true;
    case VALUE_STRING: python_add_quoted(out, piece_of(value.string)); return true;
    case VALUE_OBJECT: return add_object(interp, out, value, "__repr__");
    case VALUE_ELLIPSIS: text_add(out, "Ellipsis"); return true;
    case VALUE_DTYPE:
        text_printf(out, value.plain ? "<class 'numpy.%s'>" : "dtype('%s')",
                    dtype_name(value.dtype));
        return true;
    case VALUE_BUILTIN:
    case VALUE_FUNCTION:
        if (is_library_function(value) && has_word(CLASSES, public_name(function_name(value)))) {
            text_printf(out, "<class '%s'>", public_name(function_name(value)));
        } else {
            text_printf(out, "<function %s>", last_word(function_name(value)));
        }
        return true;
    default: return print_repr(&interp->context, out, value);
    }
}

bool python_write(Interp *interp, Text *out, Value value, bool as_repr) {
    Context *ctx = &interp->context;
    if (failed(value = stored_primal(ctx, value))) return false;
    if (is_number(value)) {
        python_add_number(out, value_scalar(value), as_repr);
        return text_check(ctx, out);
    }
    if (value.kind == VALUE_TENSOR) return add_array(interp, out, value.tensor, NULL, as_repr);
    if (!as_repr && value.kind == VALUE_OBJECT)
        return add_object(interp, out, value, "__str__") && text_check(ctx, out);
    if (!as_repr && is_tagged(value)) return add_tagged(interp, out, value, false);
    if (!as_repr && value.kind == VALUE_TAG) {
        text_add(out, value.tag->name);
        return text_check(ctx, out);
    }
    if (!as_repr && (value.kind == VALUE_STRING || (value.kind == VALUE_DTYPE && !value.plain)))
        return print_str(ctx, out, value);
    return add_value(interp, out, value, NULL) && text_check(ctx, out);
}

/* NumPy formats a scalar as the Python number that it converts to. */
static Scalar widened(Scalar number) {
    if (dtype_is_float(number.dtype)) number.dtype = DTYPE_FLOAT64;
    if (dtype_is_complex(number.dtype)) number.dtype = DTYPE_COMPLEX128;
    return number;
}

static bool format_as_python(const Writer *writer, Text *out, Value value, const FormatSpec *spec) {
    if (failed(value = stored_primal(writer->ctx, value))) return false;
    if (is_number(value))
        return format_number(writer->ctx, out, widened(value_scalar(value)), spec);
    if (value.kind == VALUE_STRING || is_single_time(value))
        return format_value(writer->ctx, out, value, spec);
    fail(writer->ctx, "a format spec is for a number or a string, not for %s",
         describe(value).text);
    return hint(writer->ctx, has_axes(value) ? "np.array2string(x, precision=2) formats an array"
                                             : "str(x) gives a string");
}

static bool write_as_python(const Writer *writer, Text *out, Value value, Wording wording) {
    if (wording != AS_FIELD || !is_number(value))
        return python_write(writer->interp, out, value, wording == AS_REPR);
    python_add_number(out, widened(value_scalar(value)), false);
    return text_check(writer->ctx, out);
}

Writer python_writer(Interp *interp) {
    return (Writer){&interp->context, interp, write_as_python, format_as_python};
}

Value python_percent(Interp *interp, Value format, Value arguments) {
    Writer writer = python_writer(interp);
    if (arguments.kind != VALUE_LIST || !arguments.list->shared)
        return string_percent(&writer, format, arguments);
    SCOPED_VALUE tuple = list_of(writer.ctx, 1, (Value[]){value_retain(arguments)});
    return failed(tuple) ? FAILED : string_percent(&writer, format, tuple);
}

bool python_show(Interp *interp, Value value) {
    SCOPED_TEXT text = {0};
    SCOPED_TEXT harmless = {0};
    if (!python_write(interp, &text, value, true)) return false;
    print_harmless(&harmless, text_string(&text), (size_t)text.length, "\n");
    text_add(&harmless, "\n");
    return interp_write(interp, STREAM_OUT, &harmless);
}
