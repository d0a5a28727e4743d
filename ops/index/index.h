/* One representation for every way to spell an index, and reading and writing through it. All of it
 * takes batches. */
#ifndef TSR_OPS_INDEX_INDEX_H
#define TSR_OPS_INDEX_INDEX_H

#include "ops/fused/formula.h"
#include "ops/view.h"

typedef enum { INDEX_INTEGER, INDEX_RANGE, INDEX_ELLIPSIS, INDEX_NEW_AXIS, INDEX_TENSOR } IndexKind;

typedef struct {
    IndexKind kind;
    union {
        int64_t integer;
        Range range;
        Tensor *tensor; /* Owned: integers or a mask. */
    };
} IndexEntry;

enum { MAX_INDEX_ENTRIES = 2 * MAX_AXES + 1 };

/* Starts with count = 0. */
typedef struct {
    int count;
    IndexEntry entries[MAX_INDEX_ENTRIES];
} Index;

/* Takes over the entry's tensor, also on failure. */
bool index_add(Context *ctx, Index *index, IndexEntry entry);
void index_clear(Index *index);

/* Declares an index that is cleared when it leaves scope. Set its count at once: an initialiser
 * would fill all the entries, which costs more than a slice. */
#define SCOPED_INDEX __attribute__((cleanup(index_clear))) Index

/* Whether it has no mask or index tensor, and so gives a view of a plain tensor. */
static inline bool index_gives_view(const Index *index) {
    for (int i = 0; i < index->count; i++) {
        if (index->entries[i].kind == INDEX_TENSOR) return false;
    }
    return true;
}

/* A plain tensor of integers, as contiguous int64. */
Tensor *positions_of(Context *ctx, Tensor *integers);

/* x[index]: a view where NumPy gives one. */
Tensor *index_read(Context *ctx, Tensor *x, const Index *index);

/* x[positions], for one index tensor or mask. */
Tensor *index_rows(Context *ctx, Tensor *x, Tensor *positions);

/* The batch with these offsets whose sequence i is rows starts[i], starts[i] + step, ... of the
 * plain x. The starts are contiguous int64, and all those rows must exist. */
Tensor *index_stretches(Context *ctx, Tensor *x, Tensor *starts, int64_t step, Tensor *offsets);

/* The batch whose sequence i is values[i] at every step. A single number serves all sequences. */
Tensor *batch_repeat(Context *ctx, Tensor *values, Tensor *offsets);

/* The coordinates of a plain formula's nonzero elements, one row per axis. Consumes the formula. */
Tensor *index_nonzero(Context *ctx, Formula *formula);

/* (*x)[index] = value, where the caller owns *x. The value broadcasts, and must fit x's dtype as
 * tensor_cast_exact has it. On failure *x keeps its value. */
bool index_write(Context *ctx, Tensor **x, const Index *index, Tensor *value);

/* A writable tensor on the very bytes of `view`, through which a write changes the tensor that it
 * is a view of. That one must have been made writable first, and must outlive the result. */
Tensor *view_for_writing(Context *ctx, const Tensor *view);

/* (*x)[index] op= operand, once for each time that an element is named. `plain` is for an operand
 * that is a plain number. The result must fit x's dtype. On failure *x keeps its value. */
bool index_update(Context *ctx, Tensor **x, const Index *index, OperationId op, Tensor *operand,
                  bool plain);

#endif
