/* A tensor that is filled one row at a time, by values whose dtype and shape are not known ahead.
 * Dtypes promote. All rows have one shape, but a single number fills a row of any. */
#ifndef TSR_OPS_SEQUENCE_STACK_H
#define TSR_OPS_SEQUENCE_STACK_H

#include "ops/tensor.h"

/* Starts as {count}. The caller releases `rows`. */
typedef struct {
    int64_t count;
    Tensor *rows; /* NULL until the first value. */
    bool plain;   /* Only plain numbers so far. */
} RowStack;

/* Widens the rows so that they can hold such a value. */
bool stack_admit(Context *ctx, RowStack *stack, DType dtype, bool plain, int ndim,
                 const int64_t *shape);

/* With a count of 0, these only admit the value. */
bool stack_put_number(Context *ctx, RowStack *stack, int64_t row, Scalar value);
bool stack_put(Context *ctx, RowStack *stack, int64_t row, Tensor *value);

#endif
