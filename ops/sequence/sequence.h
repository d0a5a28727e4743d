/* Making batches, taking them apart, and operations along time. A function named sequence_ takes a
 * batch, or one sequence: a plain tensor with at least one axis.
 *
 * A `fill` stands in for missing steps. It is consumed, and promotes with the steps as in cond. */
#ifndef TSR_OPS_SEQUENCE_SEQUENCE_H
#define TSR_OPS_SEQUENCE_SEQUENCE_H

#include "ops/fused/formula.h"

typedef enum { END_FIRST, END_LAST } SequenceEnd;

/* ---- Making batches (make.c). From plain tensors, of which the first has an axis. ---- */

/* Dtypes promote. A NULL item is an empty sequence of the others' dtype and step shape. */
Tensor *batch_of_sequences(Context *ctx, int64_t count, Tensor *const *sequences);
Tensor *batch_of_rows(Context *ctx, Tensor *x);
Tensor *batch_of_lengths(Context *ctx, Tensor *steps, Tensor *lengths);
Tensor *batch_of_padded(Context *ctx, Tensor *padded, Tensor *mask);

/* One sequence for each distinct key, in their order (group.c). */
Tensor *batch_of_groups(Context *ctx, Tensor *rows, Tensor *keys);

/* ---- Taking them apart (pad.c) ---- */

/* The batch keeps them, so asking again takes no time. */
Tensor *batch_lengths(Context *ctx, Tensor *batch);

/* The steps padded at one end, (B, length, ...), and the (B, length) mask of the real ones. A
 * negative length stands for the longest; a sequence that does not fit is an error. */
bool batch_pad(Context *ctx, Tensor *batch, Formula *fill, int64_t length, SequenceEnd end,
               Tensor **padded, Tensor **mask);

/* The fill alone, in the dtype that it gives together with steps of `dtype`. */
Tensor *fill_promoted(Context *ctx, DType dtype, Formula *fill);

/* ---- Along time (steps.c) ---- */

/* The step at one end. With a NULL fill, an empty sequence is an error. */
Tensor *sequence_end(Context *ctx, Tensor *x, SequenceEnd end, Formula *fill);

/* One bool per step, true at that end. */
Tensor *sequence_mark_end(Context *ctx, Tensor *x, SequenceEnd end);

/* Moves the steps `distance` >= 0 away from that end, and fills the gap. */
Tensor *sequence_shift(Context *ctx, Tensor *x, SequenceEnd end, int64_t distance, Formula *fill);

/* Each run of `size` >= 1 steps, on a new axis after time. */
Tensor *sequence_window(Context *ctx, Tensor *x, int64_t size);

/* Replaces each element that `missing` marks by the nearest unmarked one towards that end of its
 * sequence, if that is at most `limit` steps away (carry.c). The bools have x's shape. */
Tensor *sequence_carry(Context *ctx, Tensor *x, Tensor *missing, SequenceEnd end, int64_t limit);

/* where(c): the index of each step, as many times as its factor says (where.c). Consumes c. */
Tensor *sequence_where(Context *ctx, Formula *factors);

#endif
