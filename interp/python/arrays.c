/* Writing into NumPy's arrays, where a write shows through every view, and casts as NumPy's does.
 */
#include "interp/python/python.h"
#include "interp/values/index_value.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/index/mask.h"
#include "ops/sharing.h"

#include <math.h>

static bool check_number_fits(Context *ctx, Value value, DType dtype) {
    if (!is_number(value)) return true;
    Scalar number = value_scalar(value);
    bool loses_part = dtype_is_complex(number.dtype) && !dtype_is_complex(dtype) && value.plain;
    bool is_unbounded =
        dtype_is_integer(dtype) && dtype_is_float(number.dtype) && !isfinite(number.real);
    if (!loses_part && !is_unbounded) return true;
    return fail(ctx, "%s cannot be stored in an array of %s", describe(value).text,
                dtype_name(dtype));
}

/* Gives *part bytes of its own if a write to x could reach it. */
static bool keep_apart(Context *ctx, Tensor **part, const Tensor *x) {
    if (!tensors_may_overlap(*part, x)) return true;
    Tensor *copy = tensor_copy(ctx, *part);
    if (!copy) return false;
    tensor_release(*part);
    *part = copy;
    return true;
}

/* The tensor through which to write x, once neither the index nor the values can see the write. */
static Tensor *begin_write(Context *ctx, Tensor *x, Index *index, Tensor **values) {
    if (!*values || !shared_make_writable(ctx, x) || !keep_apart(ctx, values, x)) return NULL;
    for (IndexEntry *entry = index->entries; entry < index->entries + index->count; entry++) {
        if (entry->kind == INDEX_TENSOR && !keep_apart(ctx, &entry->tensor, x)) return NULL;
    }
    return view_for_writing(ctx, x);
}

static bool end_write(Context *ctx, Tensor *x, Tensor *written) {
    return written->data == x->data || formula_assign(ctx, x, formula_of(ctx, written));
}

static bool write_stored(Context *ctx, Tensor *x, Index *index, Value value) {
    SCOPED_TENSOR values = value_to_array_as(ctx, value, x->dtype);
    SCOPED_TENSOR same = begin_write(ctx, x, index, &values);
    return same && index_write(ctx, &same, index, values) && end_write(ctx, x, same);
}

bool array_update_at(Context *ctx, Tensor *x, const List *entries, OperationId id, Value operand) {
    SCOPED_INDEX index;
    if (!index_from_values(ctx, (int)min_int(entries->count, INT32_MAX), entries->items, &index))
        return false;
    SCOPED_TENSOR values = value_to_array(ctx, operand);
    SCOPED_TENSOR same = begin_write(ctx, x, &index, &values);
    return same &&
           index_update(ctx, &same, &index, id, values, is_number(operand) && operand.plain) &&
           end_write(ctx, x, same);
}

static bool has_shape_of(Value value, const Tensor *x) {
    Shape own = value_shape(value), wanted = tensor_shape(x);
    return shape_equal(&own, &wanted) && !tensor_is_batch(x);
}

/* Consumes the value. */
static bool assign_whole(Context *ctx, Tensor *x, Value value) {
    Formula *formula = formula_cast(ctx, value_to_formula(ctx, value), x->dtype);
    value_release(value);
    return formula_assign(ctx, x, formula);
}

/* x[mask] = number, in one pass with the work that makes the mask. */
static bool write_where(Context *ctx, Tensor *x, Formula *mask, Value number) {
    SCOPED_TENSOR converted = value_to_array_as(ctx, number, x->dtype);
    if (!converted) return false;
    Formula *flags = formula_retain(mask);
    return formula_assign(ctx, x,
                          formula_cond(ctx, flags, formula_of(ctx, converted), formula_of(ctx, x)));
}

/* Codes mean something only with their own array's strings, so a view could not follow. */
static bool write_tagged(Context *ctx, Tagged *x, int count, const Value *entries, Value value) {
    if (!shared_make_writable(ctx, x->codes)) return false;
    if (x->codes->previous_view || x->codes->next_view) {
        fail(ctx, "tsr cannot write into an array of %s that shares memory with another",
             x->tag->name);
        return hint(ctx, "write into x.copy()");
    }
    Tagged *copy = tagged_like(ctx, x, tensor_retain(x->codes));
    SCOPED_VALUE changed = copy ? (Value){VALUE_TAGGED, .tagged = copy} : FAILED;
    if (failed(changed) || !tagged_write(ctx, &changed, count, entries, value)) return false;
    if (!is_tagged(changed))
        return fail(ctx, "%s cannot be stored in an array of text", describe(value).text);
    if (!tensor_share(ctx, &changed.tagged->codes)) return false;
    Tagged old = *x;
    x->codes = changed.tagged->codes;
    x->vocabulary = changed.tagged->vocabulary;
    changed.tagged->codes = old.codes;
    changed.tagged->vocabulary = old.vocabulary;
    return true;
}

/* Dates in the array's own unit are plain numbers, which all its views can follow. */
static bool write_times(Context *ctx, Tagged *x, int count, const Value *entries, Value value) {
    SCOPED_INDEX index;
    if (!index_from_values(ctx, count, entries, &index)) return false;
    SCOPED_TAGGED source = family_of(x->tag)->convert(ctx, value, x->tag, true);
    if (!source) return false;
    if (source->tag != x->tag)
        return fail(ctx, "an array of %s has no unit to hold %s in", x->tag->name,
                    describe(value).text);
    return write_stored(ctx, x->codes, &index, codes_value(source));
}

bool array_set_item(Context *ctx, Value x, int count, const Value *entries, Value value) {
    if (is_traced(x)) return traced_set_item(ctx, x, count, entries, value);
    SCOPED_VALUE held = value;
    bool has_lazy_entry = count == 1 && entries->kind == VALUE_FORMULA;
    if (!is_tagged(x) && !check_number_fits(ctx, held, x.tensor->dtype)) return false;
    if (has_lazy_entry && is_number(held) && x.kind == VALUE_TENSOR &&
        is_element_mask(STORED(x.tensor), (Elements){.formula = entries->formula}))
        return write_where(ctx, x.tensor, entries->formula, held);
    SCOPED_VALUE entry = has_lazy_entry ? value_force(ctx, value_retain(*entries)) : NONE;
    if (has_lazy_entry) entries = &entry;
    if (failed(entry)) return false;
    if (is_tagged(x)) {
        return !failed(held = value_force(ctx, held)) &&
               (is_text(x) ? write_tagged : write_times)(ctx, x.tagged, count, entries, held);
    }
    SCOPED_INDEX index;
    if (!index_from_values(ctx, count, entries, &index)) return false;
    if (held.kind == VALUE_FORMULA && index_gives_view(&index)) {
        SCOPED_TENSOR part = index_read(ctx, x.tensor, &index);
        if (!part) return false;
        if (part->shared && has_shape_of(held, part)) {
            held = NONE;
            return assign_whole(ctx, part, value);
        }
    }
    return !failed(held = value_force(ctx, held)) && write_stored(ctx, x.tensor, &index, held);
}

/* NumPy's same_kind rule. */
static bool can_cast(DType from, DType to) {
    static const int ranks[] = {[KIND_BOOL] = 0,
                                [KIND_UNSIGNED] = 1,
                                [KIND_SIGNED] = 2,
                                [KIND_FLOAT] = 3,
                                [KIND_COMPLEX] = 4};
    return ranks[dtype_kind(from)] <= ranks[dtype_kind(to)];
}

static bool check_update(Context *ctx, const Tensor *x, AstOperator op, Value result) {
    const char *spelling = ast_operator_spelling(op);
    Shape before = tensor_shape(x), after = has_axes(result) ? value_shape(result) : (Shape){0};
    if (!shape_equal(&before, &after)) {
        fail(ctx, "%s= keeps the shape %s, but the result is %s", spelling,
             tensor_shape_text(x).text, describe(result).text);
    } else if (!can_cast(value_element_dtype(result), x->dtype)) {
        fail(ctx, "%s= keeps the dtype %s, but the result has the dtype %s", spelling,
             dtype_name(x->dtype), dtype_name(value_element_dtype(result)));
    } else {
        return true;
    }
    return hint(ctx, "x = x %s y makes a new array", spelling);
}

bool array_update(Context *ctx, Value x, AstOperator op, Value result) {
    if (is_tagged(x) && !failed(result))
        return array_set_item(ctx, x, 1, &(Value){.kind = VALUE_ELLIPSIS}, result);
    if (!failed(result) && check_update(ctx, x.tensor, op, result))
        return assign_whole(ctx, x.tensor, result);
    value_release(result);
    return false;
}

Value array_part(Context *ctx, Tensor *x, bool is_imaginary) {
    DType dtype = dtype_real_part(x->dtype);
    Tensor *view =
        tensor_view(ctx, x, is_imaginary * dtype_size(dtype), x->ndim, x->shape, x->strides);
    if (view) view->dtype = dtype;
    return value_of_tensor(view);
}
