/* Each loop is compiled for each direction and each common run size, so that a run is one load and
 * one store. Positions are checked on the way, which saves a gather a pass over them. */
#include "ops/index/movers.h"

#include "ops/offsets.h"

#include <string.h>

enum { PLACES_AHEAD = 48, STRETCHES_AHEAD = 12 };

typedef void (*RunMover)(char *place, char *dense, size_t run);

#define INLINE static inline __attribute__((always_inline))

/* The position may be anything, so the address is computed where it can wrap. */
INLINE void prefetch(const char *base, uint64_t position, int64_t stride) {
    uintptr_t address = (uintptr_t)base + position * (uint64_t)stride;
    __builtin_prefetch((const void *)address); /* NOLINT(performance-no-int-to-ptr) */
}

INLINE bool move_stretches(Places places, int64_t row, int64_t end, char *base, char *dense,
                           RunMover move, size_t run) {
    const int64_t *offsets = integers_of(places.stretches), last = places.stretches->size - 2;
    bool side_by_side = places.step == places.run && places.dense_step == places.run;
    for (int64_t i = offsets_find(places.stretches, row); row < end; i++) {
        int64_t count = min_int(offsets[i + 1], end) - row;
        int64_t at = places.positions[i] * places.stride + (row - offsets[i]) * places.step;
        prefetch(base, (uint64_t)places.positions[min_int(i + STRETCHES_AHEAD, last)],
                 places.stride);
        if (side_by_side) {
            move(base + at, dense, (size_t)count * run);
        } else {
            for (int64_t k = 0; k < count; k++) {
                move(base + at + k * places.step, dense + k * places.dense_step, run);
            }
        }
        row += count;
        dense += count * places.dense_step;
    }
    return true;
}

INLINE bool move_run(Places places, int64_t i, char *base, char *dense, RunMover move, size_t run) {
    uint64_t position = (uint64_t)places.positions[i], last = (uint64_t)places.extent - 1;
    if (UNLIKELY(position > last)) {
        position = from_start(places.positions[i], places.extent);
        if (position > last) return false;
    }
    move(base + (int64_t)position * places.stride, dense, run);
    return true;
}

INLINE bool move_runs(Places places, int64_t i, int64_t end, char *base, char *dense, RunMover move,
                      size_t run) {
    if (places.stretches) return move_stretches(places, i, end, base, dense, move, run);
    for (; places.misses_cache && i < end - PLACES_AHEAD; i++, dense += places.dense_step) {
        prefetch(base, from_start(places.positions[i + PLACES_AHEAD], places.extent),
                 places.stride);
        if (!move_run(places, i, base, dense, move, run)) return false;
    }
    for (; i < end; i++, dense += places.dense_step) {
        if (!move_run(places, i, base, dense, move, run)) return false;
    }
    return true;
}

INLINE bool move_sized_runs(const Places *places, int64_t begin, int64_t end, char *base,
                            char *dense, RunMover move) {
    switch (places->run) {
    case 1: return move_runs(*places, begin, end, base, dense, move, 1);
    case 2: return move_runs(*places, begin, end, base, dense, move, 2);
    case 4: return move_runs(*places, begin, end, base, dense, move, 4);
    case 8: return move_runs(*places, begin, end, base, dense, move, 8);
    case 16: return move_runs(*places, begin, end, base, dense, move, 16);
    default: return move_runs(*places, begin, end, base, dense, move, (size_t)places->run);
    }
}

/* Short runs move as two overlapping halves, since a call of memcpy would cost more than they. */
INLINE void copy_run(char *to, const char *from, size_t run) {
    if (run > 16 && run <= 32) {
        memcpy(to, from, 16);
        memcpy(to + run - 16, from + run - 16, 16);
    } else if (run > 8 && run < 16) {
        memcpy(to, from, 8);
        memcpy(to + run - 8, from + run - 8, 8);
    } else {
        memcpy(to, from, run);
    }
}

INLINE void read_run(char *place, char *dense, size_t run) {
    copy_run(dense, place, run);
}

INLINE void write_run(char *place, char *dense, size_t run) {
    copy_run(place, dense, run);
}

bool read_runs(const Places *places, int64_t begin, int64_t end, char *base, char *dense) {
    return move_sized_runs(places, begin, end, base, dense, read_run);
}

bool write_runs(const Places *places, int64_t begin, int64_t end, char *base, char *dense) {
    return move_sized_runs(places, begin, end, base, dense, write_run);
}

#define DEFINE_ADDER(Type)                                                                         \
    INLINE void add_run_##Type(char *place, char *dense, size_t run) {                             \
        _Pragma("omp simd") for (size_t i = 0; i < run / sizeof(Type); i++) {                      \
            ((Type *)(void *)place)[i] += ((const Type *)(void *)dense)[i];                        \
        }                                                                                          \
    }                                                                                              \
    static bool add_##Type(const Places *places, int64_t begin, int64_t end, char *base,           \
                           char *dense) {                                                          \
        size_t run = (size_t)places->run;                                                          \
        return run == sizeof(Type)                                                                 \
                   ? move_runs(*places, begin, end, base, dense, add_run_##Type, sizeof(Type))     \
                   : move_runs(*places, begin, end, base, dense, add_run_##Type, run);             \
    }

DEFINE_ADDER(uint8_t)
DEFINE_ADDER(uint16_t)
DEFINE_ADDER(uint32_t)
DEFINE_ADDER(uint64_t)
DEFINE_ADDER(float)
DEFINE_ADDER(double)

static const Mover adders[DTYPE_COUNT] = {
    [DTYPE_INT8] = add_uint8_t,    [DTYPE_UINT8] = add_uint8_t,   [DTYPE_INT16] = add_uint16_t,
    [DTYPE_UINT16] = add_uint16_t, [DTYPE_INT32] = add_uint32_t,  [DTYPE_UINT32] = add_uint32_t,
    [DTYPE_INT64] = add_uint64_t,  [DTYPE_UINT64] = add_uint64_t, [DTYPE_FLOAT32] = add_float,
    [DTYPE_COMPLEX64] = add_float, [DTYPE_FLOAT64] = add_double,  [DTYPE_COMPLEX128] = add_double,
};

Mover adder_of(DType dtype) {
    return adders[dtype];
}
