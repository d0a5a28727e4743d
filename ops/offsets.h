/* Arithmetic on a batch's offsets (see ops/tensor.h). Results are contiguous int64 vectors. */
#ifndef TSR_OPS_OFFSETS_H
#define TSR_OPS_OFFSETS_H

#include "ops/tensor.h"

/* The elements of a contiguous int64 tensor. */
static inline int64_t *integers_of(const Tensor *x) {
    return (int64_t *)(void *)x->data;
}

/* The elements in one row of a tensor, or in one step of a batch. 0 if there are no rows. */
static inline int64_t step_size(const Tensor *x) {
    return x->shape[0] ? x->size / x->shape[0] : 0;
}

/* Room for the offsets of `count` sequences. Only the first is filled. */
Tensor *offsets_new(Context *ctx, int64_t count);

/* The sequence that holds a row of the packed steps. */
int64_t offsets_find(const Tensor *offsets, int64_t row);

/* Finds the first of `count` sequences that has no step number `step` >= 0, or else -1. Fails only
 * on Ctrl-C. */
bool offsets_find_shorter(Context *ctx, const int64_t *offsets, int64_t count, int64_t step,
                          int64_t *found);

/* Rows `begin` to `end` of the packed steps, all of one sequence. Runs on any thread. */
typedef void (*StretchVisitor)(void *job, int64_t sequence, int64_t begin, int64_t end);

/* Visits every row once. Threads share the rows, so a long sequence comes in several stretches.
 * `width` is the number of elements that one row costs. Fails only on Ctrl-C. */
bool offsets_visit(Context *ctx, const Tensor *offsets, int64_t width, StretchVisitor visit,
                   void *job);

/* starts[i] + k * step, for step k of sequence i. With NULL starts, i stands for starts[i]. */
Tensor *offsets_spread(Context *ctx, const Tensor *offsets, const int64_t *starts, int64_t step);

/* The offsets of what a batch of bools selects: each true element is one step. */
Tensor *offsets_of_mask(Context *ctx, Tensor *mask);

#endif
