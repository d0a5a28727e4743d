/* What sort and argsort share: laying out each lane of an axis contiguously, and spreading lanes
 * over threads. Private to ops/sort/.
 *
 * Work on one lane takes a context if it may use threads, and NULL inside a task. Without one it
 * cannot fail. */
#ifndef TSR_OPS_SORT_LANES_H
#define TSR_OPS_SORT_LANES_H

#include "ops/kernels/sort.h"
#include "ops/tensor.h"

typedef struct {
    Tensor *elements;    /* Contiguous, with the axis last. */
    Tensor *offsets;     /* Borrowed from a batch. */
    int axis;            /* Of the packed shape. */
    bool split_by_steps; /* The last axis holds the steps of all sequences. */
} Lanes;

/* The elements are cast to `dtype`. */
bool lanes_open(Context *ctx, Lanes *lanes, Tensor *x, int axis, DType dtype);
void lanes_close(Lanes *lanes);

#define SCOPED_LANES __attribute__((cleanup(lanes_close))) Lanes

/* Each step gets `count` elements from position `start`. `each` gets one lane. The other two, which
 * may be NULL, get any elements, so that many short lanes cost them one call. */
typedef void (*PartWork)(void *job, int64_t start, int64_t count);
typedef struct {
    PartWork before;
    bool (*each)(Context *ctx, const void *job, int64_t start, int64_t count);
    PartWork after;
} LaneWork;

bool lanes_run(Context *ctx, const Lanes *lanes, LaneWork work, void *job);

/* A result that is laid out like the elements, in the shape of the tensor that they came from. */
Tensor *lanes_restore(Context *ctx, const Lanes *lanes, Tensor *result);

/* Calls `work` on parts that together cover `count` elements from `start`. */
bool run_in_parts(Context *ctx, int64_t start, int64_t count, PartWork work, void *job);

bool sort_keys(Context *ctx, const SortKernels *kernels, void *keys, int64_t count, Ranks ranks);

/* Sorts elements of one or two bytes into a result that is laid out as they are. */
bool sort_narrow(Context *ctx, const Lanes *lanes, Tensor *result, bool descending, Ranks ranks);

/* For each element, laid out as they are, the position in its lane that sorts there. */
Tensor *argsort_lanes(Context *ctx, const Lanes *lanes, bool descending, Ranks ranks);

#endif
