/* Which rows of a batch's packed steps an index chooses. Private to ops/index/. */
#ifndef TSR_OPS_INDEX_ROWS_H
#define TSR_OPS_INDEX_ROWS_H

#include "ops/index/index.h"

/* Starts as {0}. */
typedef struct {
    IndexEntry entry; /* A range with both bounds, or int64 positions. They are in range. */
    int64_t shift;    /* To be added to each position. */
    Tensor *offsets;  /* How the rows form sequences, or NULL if the time axis is gone. */
    bool distinct;
    bool stretched; /* The positions are each sequence's first row, and its others follow */
    int64_t step;   /* this many rows apart. */
} Rows;

void rows_clear(Rows *rows);

#define SCOPED_ROWS __attribute__((cleanup(rows_clear))) Rows

/* For batch[sequences, time], where `sequences` is not an integer and neither is a batch. */
bool rows_of_entries(Context *ctx, Rows *rows, const Tensor *batch, const IndexEntry *sequences,
                     const IndexEntry *time);

/* For batch[steps], where `steps` is a batch of integers. */
bool rows_of_steps(Context *ctx, Rows *rows, const Tensor *batch, Tensor *steps);

/* Replaces stretches by a position for each row. */
bool rows_list_all(Context *ctx, Rows *rows);

static inline bool entry_is_whole_axis(const IndexEntry *entry) {
    return entry->kind == INDEX_RANGE && !entry->range.has_start && !entry->range.has_stop &&
           entry->range.step == 1;
}

/* False if the sequence has no such step. A negative step counts from its end. */
static inline bool row_of_step(const int64_t *offsets, int64_t sequence, int64_t step,
                               int64_t *row) {
    int64_t length = offsets[sequence + 1] - offsets[sequence];
    if (step < -length || step >= length) return false;
    *row = offsets[sequence + (step < 0)] + step;
    return true;
}

bool fail_no_such_step(Context *ctx, const int64_t *offsets, int64_t sequence, int64_t step);

#endif
