/* Elementwise functions that are a few operations together. As in formula.h, each consumes its
 * formulas and passes a NULL on. */
#ifndef TSR_OPS_FUSED_COMPOUND_H
#define TSR_OPS_FUSED_COMPOUND_H

#include "ops/fused/formula.h"

/* One side of clip: `bound` is OP_MAXIMUM for a lower limit and OP_MINIMUM for an upper one. A
 * plain integer that lies beyond x's dtype on that side limits nothing. */
Formula *formula_limit(Context *ctx, OperationId bound, Formula *x, Formula *limit);

/* To a multiple of 10 ** -decimals, with halves to even. Integers keep their dtype. */
Formula *formula_round(Context *ctx, Formula *x, int64_t decimals);

/* The part after the point, with x's sign. */
Formula *formula_fraction(Context *ctx, Formula *x);

/* What replaces each value that is not finite. */
typedef struct {
    double nan, positive, negative;
} Replacements;

Formula *formula_replace_nonfinite(Context *ctx, Formula *x, Replacements replacements);

/* Where abs(a - b) <= absolute + relative * abs(b), or both are the same infinity. */
Formula *formula_isclose(Context *ctx, Formula *a, Formula *b, Formula *relative, Formula *absolute,
                         bool equal_nan);

/* The formula that another multiplies by itself, or NULL. Borrows, and so is the result borrowed.
 */
Formula *formula_squared(const Formula *formula);

#endif
