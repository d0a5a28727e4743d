/* Special functions of real numbers, through GSL. They have SciPy's names and arguments, and like
 * SciPy's give NaN outside their domains. */
#ifndef TSR_OPS_SPECIAL_SPECIAL_H
#define TSR_OPS_SPECIAL_SPECIAL_H

#include "ops/fused/formula.h"

typedef struct {
    const char *name;
    int arity;
    double (*compute)(const double *operands); /* On any thread, and never given a NaN. */
} SpecialFunction;

/* Loads GSL, which may fail. */
const SpecialFunction *special_find(Context *ctx, const char *name);

/* The function of each element of its operands, which are borrowed and broadcast together. It is
 * computed in float64, and rounded to the operands' dtype if that is a narrower float. */
Tensor *special_apply(Context *ctx, const SpecialFunction *function, Formula *const *operands);

#endif
