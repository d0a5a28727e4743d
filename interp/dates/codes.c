#include "interp/dates/dates.h"

#include <math.h>

Formula *codes_constant(Context *ctx, int64_t code) {
    return formula_of_scalar(ctx, scalar_int(code));
}

Formula *codes_are_nat(Context *ctx, Formula *codes) {
    return formula_binary(ctx, OP_EQUAL, codes, codes_constant(ctx, NAT));
}

/* NaT is the lowest int64, which wraps to the highest. */
Formula *keys_of_codes(Context *ctx, Formula *codes, bool descending) {
    return descending ? formula_unary(ctx, OP_INVERT, codes)
                      : formula_binary(ctx, OP_SUBTRACT, codes, codes_constant(ctx, 1));
}

Formula *codes_of_keys(Context *ctx, Formula *keys, bool descending) {
    return descending ? formula_unary(ctx, OP_INVERT, keys)
                      : formula_binary(ctx, OP_ADD, keys, codes_constant(ctx, 1));
}

Value numbers_value(Context *ctx, Formula *numbers) {
    bool is_single = numbers && formula_rank(numbers) == 0;
    return is_single ? value_of_tensor(formula_store(ctx, numbers)) : value_of_formula(numbers);
}

Value times_value(Context *ctx, const Tag *tag, Formula *codes) {
    return value_of_tagged(ctx, dates_new(ctx, tag, formula_store(ctx, codes)));
}

Value numbers_with_gaps(Context *ctx, Formula *numbers, Formula *gaps) {
    int64_t first_gap = 0;
    if (numbers && !dtype_is_inexact(formula_dtype(numbers)) &&
        !formula_find(ctx, formula_retain(gaps), &first_gap)) {
        formula_release(numbers);
        numbers = NULL;
    }
    if (first_gap >= 0)
        numbers = formula_cond(ctx, formula_retain(gaps), formula_of_scalar(ctx, scalar_float(NAN)),
                               numbers);
    formula_release(gaps);
    return numbers_value(ctx, numbers);
}
