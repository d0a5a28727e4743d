#include "interp/hosts/shared/lessons/verdict.h"

#include "interp/print/printer.h"
#include "interp/values/builtin.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"

#include <string.h>

static const double RELATIVE_TOLERANCE = 1e-6, ABSOLUTE_TOLERANCE = 1e-9;

static bool dtypes_agree(DType yours, DType wanted) {
    bool any_number = wanted == DTYPE_INT64 || wanted == DTYPE_FLOAT64;
    return any_number ? yours != DTYPE_BOOL : yours == wanted;
}

static Value values_agree(Interp *interp, Tensor *yours, Tensor *wanted) {
    double tolerance = dtype_is_inexact(wanted->dtype) ? RELATIVE_TOLERANCE : 0;
    SCOPED_VALUE a = value_of_tensor(tensor_retain(yours));
    SCOPED_VALUE b = value_of_tensor(tensor_retain(wanted));
    Value arguments[] = {a, b, value_float(tolerance), value_float(ABSOLUTE_TOLERANCE),
                         value_bool(true)};
    return call_named(interp, "allclose", COUNT_OF(arguments), arguments);
}

static const char *shape_words(const ShapeText *shape, const Tensor *x) {
    return x->ndim ? shape->text : "(), a single number";
}

static bool compare_arrays(Interp *interp, Text *out, Tensor *yours, Tensor *wanted) {
    Shape your_shape = tensor_shape(yours), wanted_shape = tensor_shape(wanted);
    if (!shape_equal(&your_shape, &wanted_shape)) {
        ShapeText texts[] = {tensor_shape_text(yours), tensor_shape_text(wanted)};
        text_printf(out, "The shape should be %s, but yours is %s.", shape_words(&texts[1], wanted),
                    shape_words(&texts[0], yours));
    } else if (yours->offsets &&
               !offsets_check_same(&(Context){0}, yours->offsets, wanted->offsets)) {
        text_add(out, "The sequences have other lengths than they should.");
    } else if (!dtypes_agree(yours->dtype, wanted->dtype)) {
        text_printf(out, "The dtype should be %s, but yours is %s.", dtype_name(wanted->dtype),
                    dtype_name(yours->dtype));
    } else {
        SCOPED_VALUE agree = values_agree(interp, yours, wanted);
        if (failed(agree)) return false;
        if (!agree.integer)
            text_add(out, wanted->ndim ? "The shape is right, but the values differ."
                                       : "The number differs.");
    }
    return true;
}

static bool compare(Interp *interp, Text *out, Value yours, Value wanted, int depth);

static bool name_stray_key(Context *ctx, Text *out, const Dict *dict, const Dict *other,
                           const char *complaint) {
    for (int64_t i = 0; i < dict->count && out->length == 0; i++) {
        if (dict_find(other, dict->entries[i].key) >= 0) continue;
        text_add(out, complaint);
        if (!print_repr(ctx, out, dict->entries[i].key)) return false;
        text_add(out, ".");
    }
    return true;
}

static bool compare_row_counts(Context *ctx, Text *out, const Dict *yours, const Dict *wanted) {
    int64_t has, should;
    if (!value_length(ctx, yours->entries[0].value, &has) ||
        !value_length(ctx, wanted->entries[0].value, &should))
        return false;
    if (has != should)
        text_printf(out, "It should have %lld row%s, but yours has %lld.", (long long)should,
                    should == 1 ? "" : "s", (long long)has);
    return true;
}

/* The order of the keys, and so of a table's columns, does not count. */
static bool compare_dicts(Interp *interp, Text *out, Value your_dict, Value wanted_dict,
                          int depth) {
    Context *ctx = interp_context(interp);
    Dict *yours = your_dict.dict, *wanted = wanted_dict.dict;
    if (!name_stray_key(ctx, out, wanted, yours, "Yours lacks ") ||
        !name_stray_key(ctx, out, yours, wanted, "It should have no "))
        return false;
    if (out->length == 0 && is_table(your_dict) && is_table(wanted_dict) &&
        !compare_row_counts(ctx, out, yours, wanted))
        return false;
    for (int64_t i = 0; i < wanted->count && out->length == 0; i++) {
        SCOPED_TEXT inner = {0};
        Value key = wanted->entries[i].key;
        Value a = dict_value(ctx, yours, dict_find(yours, key)), b = dict_value(ctx, wanted, i);
        if (failed(a) || failed(b) || !compare(interp, &inner, a, b, depth + 1) ||
            !text_check(ctx, &inner))
            return false;
        if (inner.length == 0) continue;
        text_add(out, "Look at ");
        if (!print_repr(ctx, out, key)) return false;
        text_printf(out, ". %s", inner.bytes);
    }
    return true;
}

static Description describe_kind(Value value) {
    return is_table(value) ? (Description){"a table"} : describe(value);
}

static bool compare_wholes(Context *ctx, Text *out, Value yours, Value wanted) {
    bool equal;
    if (!value_equal(ctx, yours, wanted, &equal)) return false;
    if (equal) return true;
    Description should = describe_kind(wanted), is = describe_kind(yours);
    if (strcmp(should.text, is.text) == 0) {
        text_add(out, "The values differ.");
    } else {
        text_printf(out, "It should be %s, but yours is %s.", should.text, is.text);
    }
    return true;
}

static bool compare(Interp *interp, Text *out, Value yours, Value wanted, int depth) {
    enum { DEEPEST = 8 };
    Context quiet = {.threads = 1};
    if (yours.kind == VALUE_DICT && wanted.kind == VALUE_DICT && depth < DEEPEST)
        return compare_dicts(interp, out, yours, wanted, depth);
    bool are_lists = yours.kind == VALUE_LIST && wanted.kind == VALUE_LIST &&
                     yours.list->count == wanted.list->count;
    if (are_lists && depth < DEEPEST) {
        for (int64_t i = 0; i < wanted.list->count && out->length == 0; i++)
            if (!compare(interp, out, yours.list->items[i], wanted.list->items[i], depth + 1))
                return false;
        return true;
    }
    SCOPED_TENSOR your_array = value_to_array(&quiet, yours);
    SCOPED_TENSOR wanted_array = value_to_array(&quiet, wanted);
    if (your_array && wanted_array) return compare_arrays(interp, out, your_array, wanted_array);
    return compare_wholes(interp_context(interp), out, yours, wanted);
}

typedef struct {
    Interp *interp;
    Text *out;
    Value yours, wanted;
    bool ok;
} Comparison;

static void compare_on_own_stack(void *job) {
    Comparison *it = job;
    it->ok = compare(it->interp, it->out, it->yours, it->wanted, 0);
}

bool describe_difference(Interp *interp, Text *out, Value yours, Value wanted) {
    Comparison comparison = {interp, out, yours, wanted, false};
    return interp_on_own_stack(interp, compare_on_own_stack, &comparison) && comparison.ok &&
           text_check(interp_context(interp), out);
}
