/* A thread compacts a chunk into its cache, and then waits its turn just long enough to learn from
 * the chunk before where its own elements start, take over that one's unfinished run, and leave its
 * own. Only then does it call the sink. Runs are thus cut by position after selection, so that a
 * reduction has the bits of one over the stored selection. */
#include "ops/fused/compaction.h"

#include "ops/base/parallel.h"
#include "ops/fused/node.h"
#include "ops/kernels/move.h"

#include <endian.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    RUN_BYTES = PLAN_BLOCK * MAX_ELEMENT_SIZE,
    STAGE_BYTES = 128 << 10,
    BAND_BYTES = 1 << 20,
    SPINS_BEFORE_YIELD = 2000
};

typedef struct {
    const Plan *plan;
    Receiver to;
    int64_t element_size, chunk;
    int64_t columns; /* With a transposed operand, a chunk is a band of rows of this length. */
    int64_t row_bytes;
    char *bands;                       /* Then, a stage for each row and worker. */
    _Alignas(64) _Atomic int64_t turn; /* The chunk that may use what follows. */
    int64_t total;
    _Alignas(64) char unfinished[RUN_BYTES];
} Pass;

/* Chosen elements, with room for a run before them. */
typedef struct {
    char *elements;
    int64_t first, count;
} Stage;

static inline void compact_block(const Pass *pass, const void **blocks, int64_t start,
                                 int64_t count, Stage *stage) {
    char *to = stage->elements + stage->count * pass->element_size;
    stage->count +=
        pass->plan->output_count == 1
            ? compact_kernels()->positions((void *)to, start, blocks[0], count)
            : compact_kernels()->compact((int)pass->element_size, to, blocks[1], blocks[0], count);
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
static int64_t mark_ends(const Pass *pass, int64_t next, const uint8_t *mask, int64_t start,
                         int64_t count, int64_t kept) {
    const Tensor *offsets = pass->plan->offsets;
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
        pass->to.offsets[next] = before[last / 8] + (uint8_t)(within[last / 8] >> last % 8 * 8);
    }
    return next;
}

/* ---- The pass ---- */

/* Leaves whole runs in the stage, by trading its last elements for the unfinished run. */
static void cut_to_runs(Pass *pass, Stage *stage) {
    const int64_t size = pass->element_size, taken = pass->total & (pass->to.run - 1);
    const int64_t left = (taken + stage->count) & (pass->to.run - 1),
                  whole = taken + stage->count - left;
    char *start = stage->elements - taken * size;
    memcpy(start, pass->unfinished, (size_t)(taken * size));
    memcpy(pass->unfinished, start + whole * size, (size_t)(left * size));
    pass->total += stage->count;
    *stage = (Stage){start, pass->total - left - whole, whole};
}

/* Returns how many elements the earlier chunks chose. */
static int64_t hand_over(Pass *pass, int64_t task, Stage *stages, int64_t count) {
    for (int spins = 0; atomic_load_explicit(&pass->turn, memory_order_acquire) != task;) {
        if (++spins > SPINS_BEFORE_YIELD) sched_yield();
    }
    int64_t before = pass->total;
    for (int64_t i = 0; i < count; i++) cut_to_runs(pass, &stages[i]);
    atomic_store_explicit(&pass->turn, task + 1, memory_order_release);
    for (const Stage *stage = stages; stage < stages + count; stage++)
        pass->to.sink(pass->to.job, stage->elements, stage->first, stage->count);
    return before;
}

static void compact_chunk(void *job, int64_t task, __attribute__((unused)) int worker) {
    Pass *pass = job;
    const Plan *plan = pass->plan;
    _Alignas(64) char room[RUN_BYTES + STAGE_BYTES];
    Stage stage = {.elements = room + RUN_BYTES};
    PlanScratch scratch;
    plan_begin(plan, &scratch);
    int64_t start = task * pass->chunk, end = min_int(start + pass->chunk, plan->size);
    int64_t first_end = pass->to.offsets ? first_ending_after(plan->offsets, start) : 0,
            next_end = first_end;
    for (int64_t count; start < end; start += count) {
        count = plan_stretch(&scratch, start, end - start);
        const void *blocks[PLAN_MAX_OUTPUTS];
        plan_run(plan, &scratch, start, count, blocks);
        if (pass->to.offsets)
            next_end = mark_ends(pass, next_end, blocks[0], start, count, stage.count);
        compact_block(pass, blocks, start, count, &stage);
    }
    int64_t before = hand_over(pass, task, &stage, 1);
    for (int64_t i = first_end; i < next_end; i++) pass->to.offsets[i] += before;
}

/* Walks a band tile by tile, and compacts each row into a stage of its own. */
static void compact_band(void *job, int64_t task, int worker) {
    Pass *pass = job;
    const int64_t columns = pass->columns, top = task * pass->chunk;
    const int64_t rows = min_int(pass->chunk, pass->plan->size - top) / columns;
    char *band = pass->bands + worker * (pass->chunk / columns) * pass->row_bytes;
    Stage stages[TILE_ROWS];
    for (int64_t row = 0; row < rows; row++)
        stages[row] =
            (Stage){.elements = band + (row + 1) * pass->row_bytes - columns * pass->element_size};
    PlanScratch scratch;
    plan_begin(pass->plan, &scratch);
    scratch.ahead = 0;
    for (int64_t left = 0; left < columns; left += TILE_COLUMNS) {
        for (int64_t row = 0; row < rows; row++) {
            int64_t start = top + row * columns + left,
                    count = min_int(TILE_COLUMNS, columns - left);
            const void *blocks[PLAN_MAX_OUTPUTS];
            plan_run(pass->plan, &scratch, start, count, blocks);
            compact_block(pass, blocks, start, count, &stages[row]);
        }
    }
    hand_over(pass, task, stages, rows);
}

static bool run_pass(Context *ctx, Pass *pass) {
    const Plan *plan = pass->plan;
    pass->chunk = PLAN_BLOCK;
    if (plan->size <= PLAN_BLOCK) return parallel_run_on(ctx, 1, 1, compact_chunk, pass);
    const int64_t size = pass->element_size,
                  columns = plan->offsets ? 0 : plan_reuse_distance(plan);
    const int64_t rows = columns ? min_int(TILE_ROWS, BAND_BYTES / (columns * size)) : 0;
    pass->columns = columns;
    pass->row_bytes = (pass->to.run - 1 + columns) * size;
    pass->chunk = rows > 1 ? rows * columns : min_int(chunk_size(plan->size), STAGE_BYTES / size);
    const int64_t tasks = chunk_count(plan->size, pass->chunk), work = plan_work(plan);
    if (rows <= 1) return parallel_run(ctx, tasks, work, compact_chunk, pass);
    SCOPED_MEMORY char *bands =
        memory_alloc(ctx, parallel_workers(ctx, tasks, work), rows * pass->row_bytes);
    pass->bands = bands;
    return bands && parallel_run(ctx, tasks, work, compact_band, pass);
}

int64_t plan_compact(Context *ctx, const Plan *plan, Receiver receiver) {
    Pass pass; /* Not cleared, since a run is large. */
    pass.plan = plan;
    pass.to = receiver;
    pass.element_size = plan->output_count == 1 ? 8 : plan->steps[plan->outputs[1]].element_size;
    pass.total = 0;
    atomic_init(&pass.turn, 0);
    if (receiver.offsets)
        memset(receiver.offsets, 0, (size_t)first_ending_after(plan->offsets, 0) * sizeof(int64_t));
    if (!run_pass(ctx, &pass)) return -1;
    int64_t left = pass.total & (receiver.run - 1);
    if (left) receiver.sink(receiver.job, pass.unfinished, pass.total - left, left);
    return pass.total;
}
