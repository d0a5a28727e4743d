/* Gathers and scatters: cutting a region of picks into tasks for the movers. Writes share threads
 * only when no element is named twice. */
#include "ops/base/parallel.h"
#include "ops/index/movers.h"
#include "ops/index/region.h"
#include "ops/offsets.h"

#include <stdlib.h>

enum { TASK_BYTES = 1 << 18, CACHED_BYTES = 1 << 18, FEW_PICKS = 32, TABLE_PLACES = 512 };

/* An item is one pick at one position of the outer axes. */
typedef struct {
    const Region *region;
    Mover move;
    char *base, *dense;
    RegionAxes outer;
    Places picks, within;
    int64_t pick_count, items, items_per_task, tasks, elements;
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

static char *outer_base(const Transfer *transfer, int64_t outer) {
    const RegionAxes *layout = &transfer->outer;
    return transfer->base + byte_offset_at(outer, layout->ndim, layout->shape, layout->strides);
}

static bool move_items(const Transfer *transfer, int64_t item, int64_t last) {
    int64_t picks = transfer->pick_count;
    for (int64_t outer = item / picks, begin = item % picks; item < last; outer++, begin = 0) {
        int64_t end = min_int(picks, begin + last - item);
        char *dense = transfer->dense + item * transfer->picks.dense_step;
        if (!move_picks(transfer, begin, end, outer_base(transfer, outer), dense)) return false;
        item += end - begin;
    }
    return true;
}

/* Whether it is like x[:, [0, 2]], where a mover's call for each row would cost the most. */
static bool picks_few_of_many_rows(const Transfer *transfer) {
    return transfer->outer.ndim == 1 && !transfer->region->within &&
           transfer->pick_count <= FEW_PICKS && transfer->items > TABLE_PLACES;
}

/* Lists the places of as many rows as a table holds, which then serves all later rows too. */
static bool move_items_by_table(const Transfer *transfer, int64_t item, int64_t last) {
    Places picks = transfer->picks;
    int64_t table[TABLE_PLACES], count = transfer->pick_count, size = TABLE_PLACES / count * count;
    for (int64_t i = 0; i < count; i++) {
        uint64_t position = from_start(picks.positions[i], picks.extent);
        if (position > (uint64_t)picks.extent - 1) return false;
        table[i] = (int64_t)position * picks.stride;
    }
    for (int64_t i = count; i < size; i++) table[i] = table[i - count] + transfer->outer.strides[0];
    Places places = {table, .stride = 1, .run = picks.run, .dense_step = picks.dense_step};
    for (int64_t begin = item % count, end; item < last; item += end - begin, begin = 0) {
        end = min_int(size, begin + last - item);
        transfer->move(&places, begin, end, outer_base(transfer, item / count),
                       transfer->dense + item * picks.dense_step);
    }
    return true;
}

static void move_task(void *job, int64_t task, int worker) {
    (void)worker;
    Transfer *transfer = job;
    int64_t item = task * transfer->items_per_task;
    int64_t last = min_int(item + transfer->items_per_task, transfer->items);
    bool in_range = picks_few_of_many_rows(transfer) ? move_items_by_table(transfer, item, last)
                                                     : move_items(transfer, item, last);
    if (!in_range) __atomic_store_n(&transfer->out_of_range, true, __ATOMIC_RELAXED);
}

/* Sets the outer axes, as one where strides allow, and gives the number of their positions. */
static int64_t merge_outer_axes(RegionAxes *outer, const Region *region) {
    int64_t count = 1, stride;
    outer->ndim = region->outer_ndim;
    for (int axis = 0; axis < outer->ndim; axis++) {
        count *= outer->shape[axis] = region->layout.shape[axis];
        outer->strides[axis] = region->layout.strides[axis];
    }
    if (outer->ndim > 1 && merged_stride(outer->ndim, outer->shape, outer->strides, &stride)) {
        *outer = (RegionAxes){1, {count}, {stride}};
    }
    return count;
}

/* False if there is nothing to move. */
static bool plan_transfer(Transfer *transfer, const Region *region, const Tensor *x,
                          const Tensor *dense, Mover move) {
    const Picks *picks = &region->picks;
    int64_t run = region->run, pick_bytes = run * (region->within ? region->within->size : 1);
    transfer->pick_count = picks->stretches ? region->layout.shape[0] : picks->positions->size;
    transfer->items = transfer->pick_count * merge_outer_axes(&transfer->outer, region);
    if (transfer->items == 0 || pick_bytes == 0) return false;
    int64_t spanned = picks->extent ? picks->extent * llabs(picks->stride) : tensor_bytes(x);
    transfer->region = region;
    transfer->move = move;
    transfer->base = x->data + region->offset;
    transfer->dense = dense->data;
    transfer->picks = (Places){integers_of(picks->positions),
                               picks->extent,
                               picks->stride,
                               picks->stretches,
                               picks->step,
                               run,
                               .dense_step = tensor_bytes(dense) == pick_bytes ? 0 : pick_bytes,
                               .misses_cache = spanned > CACHED_BYTES};
    transfer->within = (Places){region->within ? integers_of(region->within) : NULL, .stride = 1,
                                .run = run, .dense_step = run};
    transfer->items_per_task = max_int(1, TASK_BYTES / max_int(pick_bytes, 8));
    transfer->tasks = (transfer->items + transfer->items_per_task - 1) / transfer->items_per_task;
    transfer->elements = transfer->items * (pick_bytes / dtype_size(x->dtype));
    transfer->out_of_range = false;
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
    commit(ctx, region, x, values, adder_of(x->dtype));
}

bool region_can_add(DType dtype) {
    return adder_of(dtype) != NULL;
}
