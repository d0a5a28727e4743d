/* A stable argsort out of the plain sort of 64-bit keys.
 *
 * Each slot of the result holds a position in its low bits, and above that as many leading bits of
 * the element's key as fit, counted from the lowest key. Sorting the slots sorts the positions, and
 * leaves ties in their order. Slots whose leading bits tie go through the same again, and since
 * their keys lie close together, the next bits then fit. */
#include "ops/kernels/vector.h"
#include "ops/sort/key.h"
#include "ops/sort/lanes.h"
#include "ops/sort/sort.h"

enum { SHORT_RUN = 1 << 14 };

typedef struct {
    DType dtype;
    uint64_t flip;
    Ranks ranks;
    const char *elements; /* From the start of the lane. */
    int64_t *slots;       /* From the start of the run. */
    int position_bits, level;
    bool has_positions; /* Else the run is a whole lane, whose slots are not filled yet. */
    uint64_t lowest, highest;
    int dropped_bits;
} Run;

static inline int bits_of(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

typedef struct {
    Run *run;
    bool is_shared;
} Bounding;

/* Inlined for the commonest dtypes, so that their loops have no switch. */
#define FOR_KEYED_DTYPE(dtype, function, ...)                                                      \
    ((dtype) == DTYPE_FLOAT64   ? function(DTYPE_FLOAT64, __VA_ARGS__)                             \
     : (dtype) == DTYPE_FLOAT32 ? function(DTYPE_FLOAT32, __VA_ARGS__)                             \
     : (dtype) == DTYPE_INT64   ? function(DTYPE_INT64, __VA_ARGS__)                               \
                                : function(dtype, __VA_ARGS__))

SPECIALISED void bound_as(DType dtype, void *opaque, int64_t start, int64_t count) {
    const Bounding *bounding = opaque;
    Run *run = bounding->run;
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (int64_t i = start; i < start + count; i++) {
        int64_t position = run->has_positions ? run->slots[i] : i;
        uint64_t key = key_at(dtype, run->elements, position, run->level, run->flip);
        lowest = key < lowest ? key : lowest;
        highest = key > highest ? key : highest;
    }
    if (!bounding->is_shared) {
        run->lowest = lowest;
        run->highest = highest;
        return;
    }
#pragma omp critical(argsort_bounds)
    {
        run->lowest = lowest < run->lowest ? lowest : run->lowest;
        run->highest = highest > run->highest ? highest : run->highest;
    }
}

static void bound_part(void *opaque, int64_t start, int64_t count) {
    FOR_KEYED_DTYPE(((const Bounding *)opaque)->run->dtype, bound_as, opaque, start, count);
}

SPECIALISED void pack_as(DType dtype, void *opaque, int64_t start, int64_t count) {
    const Run run = *(const Run *)opaque;
    for (int64_t i = start; i < start + count; i++) {
        int64_t position = run.has_positions ? run.slots[i] : i;
        uint64_t key = key_at(dtype, run.elements, position, run.level, run.flip) - run.lowest;
        run.slots[i] = (int64_t)(key >> run.dropped_bits << run.position_bits) | position;
    }
}

static void pack_part(void *opaque, int64_t start, int64_t count) {
    FOR_KEYED_DTYPE(((const Run *)opaque)->dtype, pack_as, opaque, start, count);
}

static void unpack_part(void *opaque, int64_t start, int64_t count) {
    const Run *run = opaque;
    int64_t *slots = run->slots, positions = ((int64_t)1 << run->position_bits) - 1;
    for (int64_t i = start; i < start + count; i++) slots[i] &= positions;
}

static bool order_run(Context *ctx, Run run, int64_t count);

/* Unpacks the slots, and orders each run of those that tie so far. */
static bool settle_ties(Context *ctx, Run run, int64_t count) {
    int64_t *slots = run.slots, positions = ((int64_t)1 << run.position_bits) - 1;
    run.level += run.dropped_bits == 0;
    run.has_positions = true;
    for (int64_t first = 0, end; first < count; first = end) {
        int64_t last_tied = slots[first] | positions;
        slots[first] &= positions;
        for (end = first + 1; end < count && slots[end] <= last_tied; end++)
            slots[end] &= positions;
        if (end - first == 1) continue;
        run.slots = slots + first;
        if (!order_run(end - first > SHORT_RUN ? ctx : NULL, run, end - first)) return false;
        if (ctx && !keep_going(ctx)) return false;
    }
    return true;
}

/* Moves the slots from `first` to `end` whose leading bits are `lead` to the front, or to the back.
 * Returns how many there are. */
static int64_t gather_ties(const Run *run, int64_t first, int64_t end, int64_t lead,
                           bool to_front) {
    int64_t step = to_front ? 1 : -1, *edge = run->slots + (to_front ? first : end - 1), found = 0;
    for (int64_t i = 0; i < end - first; i++) {
        int64_t slot = edge[i * step];
        if (slot >> run->position_bits != lead) continue;
        edge[i * step] = edge[found * step];
        edge[found++ * step] = slot;
    }
    return found;
}

/* After a partition by the leading bits, only the slots that tie with a rank's can be on its wrong
 * side, and they lie between the ranks next to it. */
static bool settle_ranks(Context *ctx, Run run, int64_t count) {
    const int64_t *rank = run.ranks.positions, *last = rank + run.ranks.count;
    while (last > rank && last[-1] >= count) last--;
    int64_t done = 0;
    while (rank < last) {
        int64_t first = *rank, lead = run.slots[first] >> run.position_bits;
        while (rank < last && run.slots[*rank] >> run.position_bits == lead) rank++;
        first -= gather_ties(&run, done, first, lead, false);
        int64_t end = rank[-1] + 1;
        end += gather_ties(&run, end, rank < last ? *rank : count, lead, true);
        unpack_part(&run, done, first - done);
        Run ties = run;
        ties.slots += first;
        Context *threads = end - first > SHORT_RUN ? ctx : NULL;
        if (!sort_keys(threads, sort64_kernels(), ties.slots, end - first, (Ranks){0}) ||
            !settle_ties(threads, ties, end - first))
            return false;
        done = end;
    }
    return run_in_parts(ctx, done, count - done, unpack_part, &run);
}

static bool order_run(Context *ctx, Run run, int64_t count) {
    run.lowest = UINT64_MAX;
    run.highest = 0;
    if (!run_in_parts(ctx, 0, count, bound_part, &(Bounding){&run, ctx != NULL})) return false;
    bool is_last_level = run.level + 1 == key_levels(run.dtype);
    if (run.lowest == run.highest && run.has_positions && is_last_level) return true;
    run.dropped_bits = (int)max_int(bits_of(run.highest - run.lowest) + run.position_bits - 63, 0);
    bool is_exact = is_last_level && run.dropped_bits == 0;
    Ranks ranks = run.has_positions ? (Ranks){0} : run.ranks;
    if (!run_in_parts(ctx, 0, count, pack_part, &run)) return false;
    if (!sort_keys(ctx, sort64_kernels(), run.slots, count, ranks)) return false;
    if (is_exact) return run_in_parts(ctx, 0, count, unpack_part, &run);
    return (ranks.positions ? settle_ranks : settle_ties)(ctx, run, count);
}

/* Times and keys often come sorted. Other data fails this within a few elements. */
static bool is_in_order(const Run *run, int64_t count) {
    if (key_levels(run->dtype) > 1) return false;
    uint64_t before = 0;
    for (int64_t i = 0; i < count; i++) {
        uint64_t key = key_at(run->dtype, run->elements, i, 0, run->flip);
        if (key < before) return false;
        before = key;
    }
    return true;
}

static void number_part(void *slots, int64_t start, int64_t count) {
    for (int64_t i = start; i < start + count; i++) ((int64_t *)slots)[i] = i;
}

static bool order_lane(Context *ctx, const void *job, int64_t start, int64_t count) {
    Run run = *(const Run *)job;
    run.elements += start * dtype_size(run.dtype);
    run.slots += start;
    if (is_in_order(&run, count)) return run_in_parts(ctx, 0, count, number_part, run.slots);
    run.position_bits = bits_of(count - 1);
    return order_run(ctx, run, count);
}

Tensor *argsort_lanes(Context *ctx, const Lanes *lanes, bool descending, Ranks ranks) {
    const Tensor *x = lanes->elements;
    SCOPED_TENSOR order = tensor_new(ctx, DTYPE_INT64, x->ndim, x->shape);
    if (!order) return NULL;
    Run run = {x->dtype, descending ? UINT64_MAX : 0, ranks, x->data, .slots = (void *)order->data};
    return lanes_run(ctx, lanes, (LaneWork){.each = order_lane}, &run) ? tensor_retain(order)
                                                                       : NULL;
}

Tensor *tensor_argpartition(Context *ctx, Tensor *x, int axis, bool descending, Ranks ranks) {
    SCOPED_LANES lanes;
    if (!lanes_open(ctx, &lanes, x, axis, keyed_dtype(x->dtype))) return NULL;
    SCOPED_TENSOR order = argsort_lanes(ctx, &lanes, descending, ranks);
    return order ? lanes_restore(ctx, &lanes, order) : NULL;
}

Tensor *tensor_argsort(Context *ctx, Tensor *x, int axis, bool descending) {
    return tensor_argpartition(ctx, x, axis, descending, (Ranks){0});
}
