/* The comment that says what a cut value holds. */
#include "interp/print/printer.h"
#include "interp/values/tagged.h"
#include "ops/base/number_text.h"
#include "ops/reduce/reduce.h"

#include <inttypes.h>

static Formula *nan_flags(Context *ctx, Tensor *x) {
    return formula_unary(ctx, OP_ISNAN, formula_of(ctx, x));
}

/* The elements that are not NaN. */
static Formula *numbers_of(Context *ctx, Tensor *x, DType dtype) {
    Formula *values = formula_cast(ctx, formula_of(ctx, x), dtype);
    if (!dtype_is_float(x->dtype)) return values;
    return formula_select(ctx, values, formula_unary(ctx, OP_LOGICAL_NOT, nan_flags(ctx, x)));
}

static bool add_statistic(Context *ctx, Text *out, const char *label, Formula *formula,
                          ReduceKind kind) {
    Scalar result;
    if (!formula_reduce_all(ctx, formula, kind, &result)) return false;
    char text[NUMBER_TEXT_SIZE];
    number_text_rounded(text, result, TERMINAL_DIGITS);
    text_printf(out, "%s%s", label, text);
    return true;
}

static bool add_range_and_mean(Context *ctx, Text *out, Tensor *x) {
    return add_statistic(ctx, out, ", ", numbers_of(ctx, x, x->dtype), REDUCE_MIN) &&
           add_statistic(ctx, out, " to ", numbers_of(ctx, x, x->dtype), REDUCE_MAX) &&
           add_statistic(ctx, out, ", mean ", numbers_of(ctx, x, DTYPE_FLOAT64), REDUCE_MEAN);
}

static bool add_statistics(const Printer *printer, Text *out, Tensor *array) {
    Context *ctx = printer->ctx;
    SCOPED_TENSOR x = tensor_is_batch(array) ? batch_packed(ctx, array) : tensor_retain(array);
    if (!x) return false;
    if (x->dtype == DTYPE_BOOL) {
        if (!add_statistic(ctx, out, ", ", formula_of(ctx, x), REDUCE_COUNT_NONZERO)) return false;
        text_add(out, " True");
        return true;
    }
    Scalar nans = scalar_int(0);
    bool is_inexact = dtype_is_inexact(x->dtype);
    if (is_inexact && !formula_reduce_all(ctx, nan_flags(ctx, x), REDUCE_COUNT_NONZERO, &nans))
        return false;
    bool has_range = !dtype_is_complex(x->dtype) && nans.integer < x->size;
    if (has_range && !add_range_and_mean(ctx, out, x)) return false;
    const char *style = printer->colour && nans.integer ? STYLE_PLAIN STYLE_NAN : "";
    if (is_inexact) text_printf(out, ", %s%" PRId64 " NaN", style, nans.integer);
    return true;
}

bool put_summary(Printer *printer, Value value) {
    SCOPED_TEXT summary = {0};
    if (value.kind == VALUE_LIST || value.kind == VALUE_DICT) {
        int64_t count = value.kind == VALUE_LIST ? value.list->count : value.dict->count;
        text_printf(&summary, "# %" PRId64 " item%s", count, count == 1 ? "" : "s");
    } else if (value.kind == VALUE_STRING) {
        text_printf(&summary, "# %" PRId64 " characters", value.string->characters);
    } else if (is_tagged(value)) {
        text_printf(&summary, "# %s %s", value.tagged->tag->name,
                    tensor_shape_text(value.tagged->codes).text);
    } else {
        Tensor *x = value.tensor;
        text_printf(&summary, "# %s %s", dtype_name(x->dtype), tensor_shape_text(x).text);
        if (printer->depth == 0 && !add_statistics(printer, &summary, x)) return false;
    }
    put_styled(printer, STYLE_DIM, text_string(&summary));
    printer->was_cut = false;
    return text_check(printer->ctx, &summary);
}
