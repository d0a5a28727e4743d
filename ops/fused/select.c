/* Selection by a mask, and flatnonzero, in one pass over the operands.
 *
 * A thread compacts a chunk into its cache, learns from the chunk before where its own part of the
 * result starts, passes on where it ends, and copies it out. The result's length is not known until
 * the end, so its room is judged from a sample of the mask. Should the sample mislead, the pass has
 * still counted, and a second one fills a result of the right length. */
#include "ops/base/parallel.h"
#include "ops/fused/node.h"
#include "ops/kernels/move.h"

#include <endian.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    STAGE_BYTES = 128 << 10,
    BAND_BYTES = 1 << 20,
    UNSAMPLED_BYTES = 1 << 20, /* Up to here, the room is for every element. */
    SAMPLES = 1024,
    SAMPLE_LENGTH = 16,
    SPINS_BEFORE_YIELD = 2000
};

typedef struct {
    Plan plan; /* Its outputs are the mask, and the values unless positions are wanted. */
    DType dtype;
    int64_t chunk;
    int64_t columns; /* With a transposed operand, a chunk is a band of rows of this length. */
    char *bands;     /* Then, a stage for each worker. */
    Tensor *result;
    int64_t *kept_offsets;             /* For a batch. */
    _Alignas(64) _Atomic int64_t turn; /* The chunk that may read and advance `total`. */
    int64_t total;
} Selection;

static inline int64_t compact_block(const Selection *selection, const void **blocks, int64_t start,
                                    int64_t count, void *to) {
    if (selection->plan.output_count == 1)
        return compact_kernels()->positions(to, start, blocks[0], count);
    return compact_kernels()->compact(dtype_size(selection->dtype), to, blocks[1], blocks[0],
                                      count);
}

/* ---- A batch's new offsets ---- */

/* The first sequence that ends after a position. */
static int64_t first_ending_after(const Tensor *offsets, int64_t position) {
    const int64_t *ends = (const void *)offsets->data;
    int64_t low = 0, high = offsets->size;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (ends[middle] > position) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* Sets the offsets that end in a block, from number `next` on, given that `kept` elements came
 * before it. Returns the number of the first that ends later. */
static int64_t mark_ends(const Selection *selection, int64_t next, const uint8_t *mask,
                         int64_t start, int64_t count, int64_t kept) {
    const Tensor *offsets = selection->plan.offsets;
    const int64_t *ends = (const void *)offsets->data;
    if (next == offsets->size || ends[next] > start + count) return next;
    /* Multiplying sums eight bools at once: byte i of the product counts those up to i. */
    uint64_t within[PLAN_BLOCK / 8];
    int64_t before[PLAN_BLOCK / 8];
    within[(count - 1) / 8] = 0;
    memcpy(within, mask, (size_t)count);
    for (int64_t word = 0; word * 8 < count; word++) {
        within[word] = le64toh(within[word]) * 0x0101010101010101U;
        before[word] = kept;
        kept += (int64_t)(within[word] >> 56);
    }
    for (; next < offsets->size && ends[next] <= start + count; next++) {
        uint64_t last = (uint64_t)(ends[next] - start - 1);
        selection->kept_offsets[next] =
            before[last / 8] + (uint8_t)(within[last / 8] >> last % 8 * 8);
    }
    return next;
}

/* ---- The pass ---- */

static int64_t claim_room(Selection *selection, int64_t task, int64_t count) {
    for (int spins = 0; atomic_load_explicit(&selection->turn, memory_order_acquire) != task;) {
        if (++spins > SPINS_BEFORE_YIELD) sched_yield();
    }
    int64_t first = selection->total;
    selection->total += count;
    atomic_store_explicit(&selection->turn, task + 1, memory_order_release);
    return first;
}

static void copy_out(Tensor *result, int64_t first, const char *stage, int64_t count) {
    int size = dtype_size(result->dtype);
    if (first + count > result->size) return;
    if (tensor_bytes(result) >= STREAM_BYTES) {
        move_kernels()->stream(result->data + first * size, stage, count * size);
        move_kernels()->end_streams();
    } else {
        memcpy(result->data + first * size, stage, (size_t)(count * size));
    }
}

static void select_chunk(void *job, int64_t task, __attribute__((unused)) int worker) {
    Selection *selection = job;
    const Plan *plan = &selection->plan;
    _Alignas(64) char stage[STAGE_BYTES];
    PlanScratch scratch;
    plan_begin(plan, &scratch);
    int64_t start = task * selection->chunk, end = min_int(start + selection->chunk, plan->size),
            kept = 0;
    int64_t first_end = plan->offsets ? first_ending_after(plan->offsets, start) : 0,
            next_end = first_end;
    for (; start < end; start += scratch.pace) {
        int64_t count = min_int(scratch.pace, end - start);
        const void *blocks[PLAN_MAX_OUTPUTS];
        plan_run(plan, &scratch, start, count, blocks);
        if (plan->offsets) next_end = mark_ends(selection, next_end, blocks[0], start, count, kept);
        kept += compact_block(selection, blocks, start, count,
                              stage + kept * dtype_size(selection->dtype));
    }
    int64_t first = claim_room(selection, task, kept);
    for (int64_t i = first_end; i < next_end; i++) selection->kept_offsets[i] += first;
    copy_out(selection->result, first, stage, kept);
}

/* Walks a band tile by tile, and compacts each row into a stage of its own. */
static void select_band(void *job, int64_t task, int worker) {
    Selection *selection = job;
    const int64_t size = dtype_size(selection->dtype), columns = selection->columns;
    const int64_t top = task * selection->chunk;
    const int64_t rows = min_int(selection->chunk, selection->plan.size - top) / columns;
    char *stages = selection->bands + worker * selection->chunk * size;
    int64_t kept[TILE_ROWS] = {0}, total = 0;
    PlanScratch scratch;
    plan_begin(&selection->plan, &scratch);
    scratch.ahead = 0;
    for (int64_t left = 0; left < columns; left += TILE_COLUMNS) {
        for (int64_t row = 0; row < rows; row++) {
            int64_t start = top + row * columns + left,
                    count = min_int(TILE_COLUMNS, columns - left);
            const void *blocks[PLAN_MAX_OUTPUTS];
            plan_run(&selection->plan, &scratch, start, count, blocks);
            kept[row] += compact_block(selection, blocks, start, count,
                                       stages + (row * columns + kept[row]) * size);
        }
    }
    for (int64_t row = 0; row < rows; row++) total += kept[row];
    for (int64_t row = 0, first = claim_room(selection, task, total); row < rows;
         first += kept[row++])
        copy_out(selection->result, first, stages + row * columns * size, kept[row]);
}

static bool run_pass(Context *ctx, Selection *selection) {
    const Plan *plan = &selection->plan;
    const int64_t size = dtype_size(selection->dtype);
    const int64_t columns = plan->offsets ? 0 : plan_reuse_distance(plan);
    const int64_t rows = columns ? min_int(TILE_ROWS, BAND_BYTES / (columns * size)) : 0;
    selection->columns = columns;
    selection->chunk =
        rows > 1 ? rows * columns : min_int(chunk_size(plan->size), STAGE_BYTES / size);
    const int64_t tasks = chunk_count(plan->size, selection->chunk), work = plan_work(plan);
    if (rows <= 1) return parallel_run(ctx, tasks, work, select_chunk, selection);
    SCOPED_MEMORY char *bands =
        memory_alloc(ctx, parallel_workers(ctx, tasks, work), selection->chunk * size);
    selection->bands = bands;
    return bands && parallel_run(ctx, tasks, work, select_band, selection);
}

/* Counts the selection in `total`, and gives it if it fits in `room` elements. */
static Tensor *select_into(Context *ctx, Selection *selection, int64_t room) {
    SCOPED_TENSOR result = tensor_vector(ctx, selection->dtype, room);
    selection->result = result;
    selection->total = 0;
    atomic_init(&selection->turn, 0);
    return result && run_pass(ctx, selection) ? tensor_retain(result) : NULL;
}

/* ---- The result's room ---- */

/* One sample from each stretch, at a scattered place in it, so that no period can hide. */
static int64_t estimate_room(const Selection *selection) {
    const Plan *plan = &selection->plan;
    int64_t stretch = plan->size / SAMPLES, hits = 0;
    if (plan->size <= UNSAMPLED_BYTES / dtype_size(selection->dtype)) return plan->size;
    PlanScratch scratch;
    plan_begin(plan, &scratch);
    scratch.ahead = 0;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        uint64_t place = i * stretch + (i * 0x9e3779b97f4a7c15U >> 24) % (stretch - SAMPLE_LENGTH);
        const void *blocks[PLAN_MAX_OUTPUTS];
        plan_run(plan, &scratch, (int64_t)place, SAMPLE_LENGTH, blocks);
        for (int j = 0; j < SAMPLE_LENGTH; j++) hits += ((const uint8_t *)blocks[0])[j];
    }
    double share = (double)hits / (SAMPLES * SAMPLE_LENGTH);
    return min_int(plan->size, (int64_t)((share * 1.05 + 0.01) * (double)plan->size));
}

/* Cuts a result to its length. It moves to a smaller buffer if most of its own would be wasted. */
static Tensor *trim(Context *ctx, Tensor *result, int64_t length) {
    bool wasteful = length < result->size / 4;
    result->size = result->shape[0] = length;
    result->buffer->size = (size_t)tensor_bytes(result);
    return wasteful ? tensor_copy(ctx, result) : tensor_retain(result);
}

static Tensor *select_plain(Context *ctx, Selection *selection) {
    Tensor *guess = select_into(ctx, selection, estimate_room(selection));
    if (!guess) return NULL;
    if (selection->total > guess->size) {
        tensor_release(guess);
        return select_into(ctx, selection, selection->total);
    }
    Tensor *result = trim(ctx, guess, selection->total);
    tensor_release(guess);
    return result;
}

static Tensor *select_batch(Context *ctx, Selection *selection) {
    SCOPED_TENSOR offsets = tensor_vector(ctx, DTYPE_INT64, selection->plan.offsets->size);
    if (!offsets) return NULL;
    selection->kept_offsets = (void *)offsets->data;
    memset(offsets->data, 0,
           (size_t)first_ending_after(selection->plan.offsets, 0) * sizeof(int64_t));
    Tensor *result = select_plain(ctx, selection);
    if (result) result->offsets = tensor_retain(offsets);
    return result;
}

static Tensor *run_selection(Context *ctx, Formula *mask, Formula *values) {
    Selection selection;
    selection.dtype = values ? values->dtype : DTYPE_INT64;
    if (!plan_compile(ctx, &selection.plan, (Formula *[]){mask, values}, values ? 2 : 1))
        return NULL;
    return mask->offsets ? select_batch(ctx, &selection) : select_plain(ctx, &selection);
}

Tensor *selection_store(Context *ctx, const Formula *selection) {
    return run_selection(ctx, selection->operands[1], selection->operands[0]);
}

Tensor *formula_flatnonzero(Context *ctx, Formula *formula) {
    Formula *mask = formula_cast(ctx, formula, DTYPE_BOOL);
    bool ready = mask && settle_selection(ctx, mask);
    Tensor *positions = ready ? run_selection(ctx, mask, NULL) : NULL;
    formula_release(mask);
    return positions;
}
