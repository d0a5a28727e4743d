/* Elementwise work that has been checked but not yet run: a tree of operations over tensors,
 * batches and numbers. A consumer compiles it into a plan and runs that in one pass.
 *
 * Formulas are reference counted. Every function here that takes a `Formula *` consumes it, also on
 * failure, and passes a NULL on as a failure, so calls nest with one check at the end:
 *
 *     formula_store(ctx, formula_binary(ctx, OP_ADD, formula_of(ctx, x), formula_of(ctx, y)))
 *
 * Use formula_retain to use one twice; it is then computed once. A formula can grow without bound:
 * the constructors store parts that outgrow a plan, or that broadcasting would compute many times.
 */
#ifndef TSR_OPS_FUSED_FORMULA_H
#define TSR_OPS_FUSED_FORMULA_H

#include "ops/base/operation.h"
#include "ops/tensor.h"

typedef struct Formula Formula;

Formula *formula_of(Context *ctx, Tensor *x); /* Borrows x. A NULL x is passed on. */
Formula *formula_of_scalar(Context *ctx, Scalar value);

/* These check dtypes and broadcast shapes, batches included, so that running cannot fail. */
Formula *formula_apply(Context *ctx, OperationId id, Formula *const *operands);
Formula *formula_unary(Context *ctx, OperationId id, Formula *x);
Formula *formula_binary(Context *ctx, OperationId id, Formula *a, Formula *b);
Formula *formula_cond(Context *ctx, Formula *flag, Formula *a, Formula *b);
Formula *formula_cast(Context *ctx, Formula *x, DType dtype); /* As astype. */

/* values[mask], for a bool mask of the same shape, both plain or both batches of single numbers.
 * Storing and reducing take a selection in one pass; any other use stores it first. */
Formula *formula_select(Context *ctx, Formula *values, Formula *mask);

/* Runs a selection, so that its length is known, and gives any other formula as it is. */
Formula *formula_sized(Context *ctx, Formula *formula);

/* The same work on a plain formula's operands with their axes permuted, as tensor_permute does. */
Formula *formula_permute(Context *ctx, Formula *formula, const int *order);

Formula *formula_retain(Formula *formula);
void formula_release(Formula *formula); /* Takes NULL. */

/* These borrow. The shape is the one users see; a selection's length is not known, and is -1. */
DType formula_dtype(const Formula *formula);
Shape formula_shape(const Formula *formula);
int formula_rank(const Formula *formula);
Tensor *formula_offsets(const Formula *formula); /* NULL unless it is a batch. */
bool formula_is_selection(const Formula *formula);
bool formula_is_constant(const Formula *formula, Scalar *value); /* Made of numbers alone. */

/* ---- Consumers ---- */

/* The value, as a tensor or batch. A formula that is just a tensor gives that tensor. */
Tensor *formula_store(Context *ctx, Formula *formula);

/* The same, but it borrows the formula, and all who share that then read the value. */
Tensor *formula_settle(Context *ctx, Formula *formula);

/* The same, but free to lay the result out as its operands are: work on transposed tensors then
 * reads them in order, and gives a transposed result. */
Tensor *formula_store_any_order(Context *ctx, Formula *formula);

/* Replaces *target, which the caller owns, by the value. Writes in place when the dtype and shape
 * stay and only this formula's leaves share the target. On failure *target keeps its value. */
bool formula_overwrite(Context *ctx, Tensor **target, Formula *formula);

/* Its write in place, of a formula that is no leaf or selection. The target, which may be strided,
 * has the formula's dtype and shape, and overlaps no operand but itself. On failure it keeps its
 * value. */
bool formula_write_over(Context *ctx, Tensor *target, Formula *formula);

/* The row-major positions of the nonzero elements of a plain formula, as int64. */
Tensor *formula_flatnonzero(Context *ctx, Formula *formula);

/* The first of those positions, among a batch's packed elements too, or -1 if there is none. */
bool formula_find(Context *ctx, Formula *formula, int64_t *position);

/* astype, and the conversion for assignment, which fails on the first element that scalar_fits
 * refuses. Both take batches, and give x itself if it has the dtype. */
Tensor *tensor_cast(Context *ctx, Tensor *x, DType dtype);
Tensor *tensor_cast_exact(Context *ctx, Tensor *x, DType dtype);

/* Writes the value over a shared tensor of its dtype and shape, with no copy where that is safe. On
 * failure the target keeps its value. */
bool formula_assign(Context *ctx, Tensor *target, Formula *formula);

#endif
