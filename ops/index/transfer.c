/* Gathers and scatters. One loop moves runs of bytes between scattered places and a dense buffer;
 * it is compiled for each direction and each common run size, so that a run is one load and one
 * store. Random places miss the cache, so it prefetches well ahead. A gather checks positions as it
 * goes, which saves a pass over them. Writes share threads only when no element is named twice. */
#include "ops/index/region.h"
#include "ops/parallel.h"
#include "ops/sequence/offsets.h"

#include <string.h>

enum { PREFETCH_DISTANCE = 48, TASK_BYTES = 1 << 18 };

typedef struct {
    const int64_t *positions;
    int64_t extent, stride; /* As in Picks. */
    int64_t run, dense_step;
} Places;

/* Moves the runs at places `begin` to `end`. False if a position is out of range. */
typedef bool (*Mover)(const Places *places, int64_t begin, int64_t end, char *base, char *dense);
typedef void (*RunMover)(char *place, char *dense, size_t run);

#define INLINE static inline __attribute__((always_inline))

INLINE uint64_t from_start(int64_t position, int64_t extent) {
    return (uint64_t)(position + ((position >> 63) & extent));
}

INLINE bool move_runs(Places places, int64_t begin, int64_t end, char *base, char *dense,
                      RunMover move, size_t run) {
    uint64_t last = (uint64_t)places.extent - 1;
    for (int64_t i = begin; i < end; i++, dense += places.dense_step) {
        if (i + PREFETCH_DISTANCE < end) {
            uint64_t ahead = from_start(places.positions[i + PREFETCH_DISTANCE], places.extent);
            uintptr_t address = (uintptr_t)base + ahead * (uint64_t)places.stride;
            __builtin_prefetch((const void *)address); /* NOLINT(performance-no-int-to-ptr) */
        }
        uint64_t position = from_start(places.positions[i], places.extent);
        if (UNLIKELY(position > last)) return false;
        move(base + (int64_t)position * places.stride, dense, run);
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

static bool read_runs(const Places *places, int64_t begin, int64_t end, char *base, char *dense) {
    return move_sized_runs(places, begin, end, base, dense, read_run);
}

static bool write_runs(const Places *places, int64_t begin, int64_t end, char *base, char *dense) {
    return move_sized_runs(places, begin, end, base, dense, write_run);
}

#define DEFINE_ADDER(Type)                                                                         \
    INLINE void add_run_##Type(char *place, char *dense, size_t run) {                             \
        for (size_t i = 0; i < run / sizeof(Type); i++) {                                          \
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

/* An item is one pick at one position of the outer axes. */
typedef struct {
    const Region *region;
    Mover move;
    char *base, *dense;
    Places picks, within;
    int64_t items, items_per_task, tasks, elements;
    bool out_of_range;
} Transfer;

static bool move_picks(const Transfer *transfer, int64_t begin, int64_t end, char *base,
                       char *dense) {
    const Places *picks = &transfer->picks;
    const Tensor *within = transfer->region->within;
    if (!within) return transfer->move(picks, begin, end, base, dense);
    for (int64_t i = begin; i < end; i++, dense += picks->dense_step) {
        uint64_t position = from_start(picks->positions[i], picks->extent);
        if (position > (uint64_t)picks->extent - 1) return false;
        char *pick = base + (int64_t)position * picks->stride;
        transfer->move(&transfer->within, 0, within->size, pick, dense);
    }
    return true;
}

static void move_task(void *job, int64_t task, int worker) {
    (void)worker;
    Transfer *transfer = job;
    const Region *region = transfer->region;
    const Layout *layout = &region->layout;
    int64_t item = task * transfer->items_per_task, picks = region->picks.positions->size;
    int64_t last = min_int(item + transfer->items_per_task, transfer->items);
    for (int64_t outer = item / picks, begin = item % picks; item < last; outer++, begin = 0) {
        int64_t end = min_int(picks, begin + last - item);
        int64_t offset = byte_offset_at(outer, region->outer_ndim, layout->shape, layout->strides);
        char *dense = transfer->dense + item * transfer->picks.dense_step;
        if (!move_picks(transfer, begin, end, transfer->base + offset, dense)) {
            __atomic_store_n(&transfer->out_of_range, true, __ATOMIC_RELAXED);
            return;
        }
        item += end - begin;
    }
}

/* False if there is nothing to move. */
static bool plan_transfer(Transfer *transfer, const Region *region, const Tensor *x,
                          const Tensor *dense, Mover move) {
    const Picks *picks = &region->picks;
    int64_t items = picks->positions->size, run = region->run;
    int64_t pick_bytes = run * (region->within ? region->within->size : 1);
    for (int axis = 0; axis < region->outer_ndim; axis++) items *= region->layout.shape[axis];
    if (items == 0 || pick_bytes == 0) return false;
    int64_t dense_step = tensor_bytes(dense) == pick_bytes ? 0 : pick_bytes;
    int64_t items_per_task = max_int(1, TASK_BYTES / max_int(pick_bytes, 8));
    *transfer = (Transfer){
        .region = region,
        .move = move,
        .base = x->data + region->offset,
        .dense = dense->data,
        .picks = {integers_of(picks->positions), picks->extent, picks->stride, run, dense_step},
        .within = {region->within ? integers_of(region->within) : NULL, 0, 1, run, run},
        .items = items,
        .items_per_task = items_per_task,
        .tasks = (items + items_per_task - 1) / items_per_task,
        .elements = items * (pick_bytes / dtype_size(x->dtype)),
    };
    return true;
}

bool region_gather(Context *ctx, const Region *region, const Tensor *x, Tensor *result) {
    Transfer transfer;
    if (!plan_transfer(&transfer, region, x, result, read_runs)) {
        return picks_check(ctx, &region->picks);
    }
    return parallel_run(ctx, transfer.tasks, transfer.elements, move_task, &transfer) &&
           (!transfer.out_of_range || picks_check(ctx, &region->picks));
}

static void commit(const Context *ctx, const Region *region, Tensor *x, const Tensor *values,
                   Mover move) {
    Transfer transfer;
    if (!plan_transfer(&transfer, region, x, values, move)) return;
    if (region->picks.distinct) {
        parallel_commit(ctx, transfer.tasks, transfer.elements, move_task, &transfer);
    } else {
        transfer.items_per_task = transfer.items;
        move_task(&transfer, 0, 0);
    }
}

void region_scatter(const Context *ctx, const Region *region, Tensor *x, const Tensor *values) {
    commit(ctx, region, x, values, write_runs);
}

void region_add(const Context *ctx, const Region *region, Tensor *x, const Tensor *values) {
    commit(ctx, region, x, values, adders[x->dtype]);
}

bool region_can_add(DType dtype) {
    return adders[dtype] != NULL;
}
