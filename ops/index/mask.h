/* x[mask] where the mask has a flag for each element. No positions are listed, and a mask that is
 * still a formula is computed in the same pass as the reading or writing. */
#ifndef TSR_OPS_INDEX_MASK_H
#define TSR_OPS_INDEX_MASK_H

#include "ops/fused/formula.h"

/* A tensor, a batch or a formula: one of the two is set. */
typedef struct {
    Tensor *tensor;
    Formula *formula;
} Elements;

#define STORED(x) ((Elements){.tensor = (x)})

/* Whether the mask is bool and has x's shape. A batch's steps must be single numbers. */
bool is_element_mask(Elements x, Elements mask);

/* False, having done nothing, for any other index. Otherwise *chosen is a tensor if x is tiny, or
 * else a selection that has not run yet, or on failure neither. */
bool mask_read(Context *ctx, Elements x, Elements mask, Elements *chosen);

/* Where the mask is true, replaces the element of *x by that of `values`, cast to x's dtype.
 * It consumes both formulas, writes in place, and fails, as formula_overwrite does. */
bool mask_write(Context *ctx, Tensor **x, Formula *mask, Formula *values);

#endif
