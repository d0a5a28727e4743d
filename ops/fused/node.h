/* The inside of a formula, for the files of this folder. */
#ifndef TSR_OPS_FUSED_NODE_H
#define TSR_OPS_FUSED_NODE_H

#include "ops/base/memory.h"
#include "ops/fused/plan.h"

#include <string.h>

typedef enum { NODE_TENSOR, NODE_CONSTANT, NODE_KERNEL, NODE_SELECTION } NodeKind;

enum { MAX_WEIGHT = PLAN_MAX_STEPS / PLAN_MAX_OUTPUTS };

struct Formula {
    int64_t refs;
    uint8_t kind, operand_count;
    uint8_t weight; /* The most steps that its plan can take. */
    bool plain;     /* Constants only. */
    DType dtype;
    Tensor *offsets;
    union {
        Tensor *tensor;
        char constant[MAX_ELEMENT_SIZE];
        struct {
            Formula *operands[MAX_OPERANDS]; /* Of a selection: its values and its mask. */
            const KernelEntry *kernel;
        };
    };
    int64_t size;
    int ndim;
    int64_t shape[]; /* As in a tensor, a batch's is that of its packed steps. */
};

static inline size_t node_bytes(int ndim) {
    return sizeof(Formula) + (size_t)ndim * sizeof(int64_t);
}

/* A node with no operands yet. Retains the offsets. */
static inline Formula *node_new(Context *ctx, NodeKind kind, DType dtype, int ndim,
                                const int64_t *shape, int64_t size, Tensor *offsets) {
    Formula *node = memory_take(ctx, node_bytes(ndim));
    if (!node) return NULL;
    node->refs = 1;
    node->kind = kind;
    node->operand_count = 0;
    node->weight = 1;
    node->plain = false;
    node->dtype = dtype;
    node->offsets = offsets ? tensor_retain(offsets) : NULL;
    node->size = size;
    node->ndim = ndim;
    for (int axis = 0; axis < ndim; axis++) {
        node->shape[axis] = shape[axis];
        __asm__(""); /* Keeps this short loop from becoming a call. */
    }
    return node;
}

static inline bool nodes_same_shape(const Formula *a, const Formula *b) {
    bool same = a->ndim == b->ndim && a->offsets == b->offsets;
    for (int axis = 0; same && axis < a->ndim; axis++) same = a->shape[axis] == b->shape[axis];
    return same;
}

static inline Scalar node_scalar(const Formula *constant) {
    Scalar value = scalar_load(constant->dtype, constant->constant);
    value.plain = constant->plain;
    return value;
}

/* Releases the formulas, any of which may be NULL, and returns NULL. */
Formula *nodes_release(Formula *const *formulas, int count);

/* Replaces a node's work by its value, for all who share it. Borrows. */
bool node_settle(Context *ctx, Formula *node);

/* A kernel's call on operands of its dtypes, which it broadcasts and consumes. */
Formula *node_of_kernel(Context *ctx, const KernelEntry *kernel, Formula *const *operands,
                        int count);

/* The value of a selection, which it borrows. */
Tensor *selection_store(Context *ctx, const Formula *selection);

/* Sets a plan's row_length if that spares copies, before it has its registers. */
void plan_follow_rows(Plan *plan);

/* Counts the plan's work and, once it has code, joins its steps (ops/native/plans.c). Comes before
 * it has its registers. */
void plan_join_steps(Plan *plan);

/* Whether a plan that follows rows runs each as one block, with nothing to prefetch. */
static inline bool plan_runs_whole_rows(const PlanScratch *scratch) {
    return scratch->row_length <= scratch->pace && !scratch->ahead;
}

/* plan_write for whole rows of such a plan, which go `stride` bytes apart. */
void plan_write_rows(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t rows, char *to,
                     int64_t stride);

/* Lets a scratch run blocks as long as its registers hold, unless memory sets the pace. */
void plan_lengthen_blocks(const Plan *plan, PlanScratch *scratch);

/* How many elements lie between two uses of a cache line by a transposed operand, or 0. Seen as a
 * matrix with rows of that length, the plan then runs fastest in tiles. */
int64_t plan_reuse_distance(const Plan *plan);
enum { TILE_ROWS = 64, TILE_COLUMNS = 256 };

/* How many elements of a plan of this size make one task: whole blocks. */
static inline int64_t chunk_size(int64_t size) {
    enum { SMALLEST = 8 * PLAN_BLOCK, LARGEST = 64 * PLAN_BLOCK, TASKS = 16 };
    return max_int(SMALLEST, min_int(size / TASKS / PLAN_BLOCK * PLAN_BLOCK, LARGEST));
}

/* A plan's cost, for parallel_run, in elements of a simple operation. */
static inline int64_t plan_work(const Plan *plan) {
    return min_int(plan->size, INT32_MAX) * max_int(1, plan->step_count / 2);
}

static inline int64_t chunk_count(int64_t size, int64_t chunk) {
    return (size + chunk - 1) / chunk;
}

/* Ctrl-C cannot stop a write in place. This tells whether the wait would be over about 0.1 s, and
 * much longer than for a copy. */
bool plan_is_slow(const Context *ctx, const Plan *plan);

/* Writes a formula, which it borrows, over a target that it may read anywhere. */
bool overwrite_through_copy(Context *ctx, Tensor *target, Formula *formula);

/* The same for one that reads the target at most `reach` rows from where it writes. An operand's
 * reach is 0 if it is not known, or too far for this to pay. */
bool write_lagging(Context *ctx, Tensor *target, Formula *formula, int64_t reach);
int64_t reach_in_rows(const Tensor *operand, const Tensor *target);

/* The references to x that only this formula can reach. */
int64_t private_uses(const Formula *node, const Tensor *x);

#endif
