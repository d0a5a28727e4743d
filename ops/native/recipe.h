/* How the elements of an array that is not stored are computed. Private to ops/native/. */
#ifndef TSR_OPS_NATIVE_RECIPE_H
#define TSR_OPS_NATIVE_RECIPE_H

#include "ops/native/arrays.h"
#include "ops/native/computation.h"

typedef struct Recipe {
    enum { RECIPE_OPERATION, RECIPE_CAST, RECIPE_GATHER } kind;
    Computation how;
    int count;
    const Term *operands[MAX_OPERANDS]; /* To gather, a stored vector and the positions. */
} Recipe;

/* An array with the shape that the recipe's operands broadcast to. Leaves unless they agree. */
const Term *array_of_recipe(Writer *w, DType dtype, const Recipe *recipe);

/* Leaves unless the array has fewer elements than the limit for its kind, a power of two. */
void require_short(Writer *w, const Term *x, int vector_limit, int matrix_limit);

/* One loop that sets each element. The value must not read what an earlier round has written. */
void fill_array(Writer *w, const Term *target, const Term *value);

#endif
