/* The loops that move runs of bytes between scattered places and a dense buffer. Private to
 * ops/index/. */
#ifndef TSR_OPS_INDEX_MOVERS_H
#define TSR_OPS_INDEX_MOVERS_H

#include "ops/tensor.h"

typedef struct {
    const int64_t *positions;
    int64_t extent, stride; /* As in Picks. */
    const Tensor *stretches;
    int64_t step;
    int64_t run, dense_step; /* Bytes at each place, and between two runs in the buffer. */
    bool misses_cache;       /* The places are far apart, and worth fetching ahead. */
} Places;

/* Moves the runs at places `begin` to `end`. False if a position is out of range. */
typedef bool (*Mover)(const Places *places, int64_t begin, int64_t end, char *base, char *dense);

bool read_runs(const Places *places, int64_t begin, int64_t end, char *base, char *dense);
bool write_runs(const Places *places, int64_t begin, int64_t end, char *base, char *dense);

/* Adds the buffer to the places. NULL for the dtypes that C cannot add. */
Mover adder_of(DType dtype);

/* A position that may count from the end, as one from the start. */
static inline uint64_t from_start(int64_t position, int64_t extent) {
    return (uint64_t)(position + ((position >> 63) & extent));
}

#endif
