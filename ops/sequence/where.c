/* where(c). Bools go through mask compaction. Other values are repeat factors: one pass turns them
 * into the running count of indices, and a second writes the indices. */
#include "ops/offsets.h"
#include "ops/sequence/sequence.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct {
    const int64_t *offsets;
    int64_t *rows;
} Renumbering;

static void count_from_own_start(void *job, int64_t sequence, int64_t begin, int64_t end) {
    Renumbering work = *(Renumbering *)job;
    int64_t start = work.offsets[sequence];
    for (int64_t i = begin; i < end; i++) work.rows[i] -= start;
}

/* Turns rows of the packed steps into the batch of indices within each sequence. */
static Tensor *batch_of_indices(Context *ctx, Tensor *rows, const Tensor *source, Tensor *offsets) {
    Renumbering work = {batch_offsets(source), integers_of(rows)};
    if (!offsets_visit(ctx, offsets, 1, count_from_own_start, &work)) return NULL;
    return batch_from_offsets(ctx, rows, offsets);
}

static Tensor *where_in_batch(Context *ctx, Tensor *mask) {
    SCOPED_TENSOR flags = batch_packed(ctx, mask);
    SCOPED_TENSOR rows = formula_flatnonzero(ctx, formula_of(ctx, flags));
    SCOPED_TENSOR offsets = rows ? offsets_of_mask(ctx, mask) : NULL;
    return offsets ? batch_of_indices(ctx, rows, mask, offsets) : NULL;
}

/* Counts up to here are exact as doubles, and far beyond any memory. */
#define MOST_INDICES 0x1p52

/* The sum of the factors so far is whole + fraction + lost, with the fraction below 1. */
typedef struct {
    int64_t whole, count;
    double fraction, lost;
    double slack; /* How far the factors' own rounding may have raised that sum. */
} Tally;

static inline void tally_add(Tally *tally, double factor, double epsilon) {
    int64_t whole = (int64_t)factor;
    double part = factor - (double)whole;
    if (part > 0) {
        double sum = tally->fraction + part, added = sum - tally->fraction;
        double slack = tally->slack + epsilon * factor;
        tally->lost += (tally->fraction - (sum - added)) + (part - added);
        tally->fraction = sum - (double)(int64_t)sum;
        tally->slack = slack < 0.01 ? slack : 0.01;
        whole += (int64_t)sum;
    }
    tally->whole += whole;
    bool rounds_up = tally->fraction + tally->lost > tally->slack;
    tally->count = max_int(tally->count, tally->whole + rounds_up);
}

static bool fail_factor(Context *ctx, const Tensor *factors, int64_t row) {
    Scalar factor = tensor_get(factors, row);
    char sequence[48] = "";
    if (tensor_is_batch(factors)) {
        int64_t owner = offsets_find(factors->offsets, row);
        snprintf(sequence, sizeof sequence, " of sequence %" PRId64, owner);
        row -= batch_offsets(factors)[owner];
    }
    fail(ctx, "the repeat factor at position %" PRId64 "%s is %s, but it %s", row, sequence,
         scalar_text(factor).text,
         scalar_to_double(factor) < 0 ? "cannot be negative" : "must be finite");
    return hint(ctx, "for the places that are not zero, write where(c != 0)");
}

/* Sets ends[row + 1] to the number of indices up to and with each row of one sequence. */
static bool count_indices(Context *ctx, const Tensor *factors, const Tensor *reals, int64_t begin,
                          int64_t end, int64_t *ends) {
    double epsilon = dtype_is_float(factors->dtype) ? dtype_info[factors->dtype].epsilon : 0;
    Tally tally = {0};
    const char *data = reals->data;
    for (int64_t row = begin, before = ends[begin], stride = reals->strides[0]; row < end; row++) {
        double factor = *(const double *)(const void *)(data + row * stride);
        if (!(factor >= 0 && factor < INFINITY)) return fail_factor(ctx, factors, row);
        double total = (double)(before + tally.count) + factor;
        if (total >= MOST_INDICES) return fail_memory(ctx, total * sizeof(int64_t));
        tally_add(&tally, factor, epsilon);
        ends[row + 1] = before + tally.count;
    }
    return true;
}

static Tensor *where_with_factors(Context *ctx, Tensor *factors) {
    int64_t one_sequence[] = {0, factors->shape[0]};
    int64_t count = tensor_is_batch(factors) ? batch_count(factors) : 1;
    const int64_t *starts = tensor_is_batch(factors) ? batch_offsets(factors) : one_sequence;
    SCOPED_TENSOR reals = tensor_cast(ctx, factors, DTYPE_FLOAT64);
    SCOPED_TENSOR repeats = reals ? offsets_new(ctx, factors->shape[0]) : NULL;
    SCOPED_TENSOR offsets = repeats ? offsets_new(ctx, count) : NULL;
    if (!offsets) return NULL;
    int64_t *ends = integers_of(repeats);
    for (int64_t i = 0; i < count; i++) {
        if (!count_indices(ctx, factors, reals, starts[i], starts[i + 1], ends)) return NULL;
        integers_of(offsets)[i + 1] = ends[starts[i + 1]];
    }
    SCOPED_TENSOR rows = offsets_spread(ctx, repeats, NULL, 0);
    if (rows && tensor_is_batch(factors)) return batch_of_indices(ctx, rows, factors, offsets);
    return rows ? tensor_retain(rows) : NULL;
}

static bool check_one_per_step(Context *ctx, const Formula *factors) {
    Shape shape = formula_shape(factors);
    int time = formula_offsets(factors) != NULL;
    if (dtype_is_complex(formula_dtype(factors))) {
        return fail(ctx, "a repeat factor cannot be complex");
    }
    if (shape.ndim == time + 1 || (shape.ndim == time + 2 && shape.sizes[time + 1] == 1)) {
        return true;
    }
    fail(ctx, "where(c) needs one value for each step, but c has shape %s",
         shape_text(shape.ndim, shape.sizes).text);
    return hint(ctx, time
                         ? "reduce each step to one flag first, as in where(c.any(axis=2))"
                         : "nonzero(c) gives one index tensor per axis, as NumPy's where does, and "
                           "argwhere(c) one row per element");
}

Tensor *sequence_where(Context *ctx, Formula *factors) {
    if (!factors || !check_one_per_step(ctx, factors)) {
        formula_release(factors);
        return NULL;
    }
    bool is_mask = formula_dtype(factors) == DTYPE_BOOL;
    if (is_mask && !formula_offsets(factors)) return formula_flatnonzero(ctx, factors);
    SCOPED_TENSOR stored = formula_store(ctx, factors);
    if (!stored) return NULL;
    return is_mask ? where_in_batch(ctx, stored) : where_with_factors(ctx, stored);
}
