/* Sharing a reduction among threads.
 *
 * A long segment is cut into pieces of a power of two of rows, counted from its own start, so the
 * pieces are subtrees of the pairwise order and their size leaves no trace in the result. Wide rows
 * are cut into tiles of columns. A task takes the pieces that start in its stretch of rows: tasks
 * are thus equal in elements, however unequal the segments. */
#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/reduce/method.h"
#include "ops/reduce/piece.h"

#include <stdatomic.h>
#include <string.h>

enum { LEAST_TASK_ELEMENTS = 1 << 13, USUAL_TASK_COUNT = 128, WIDEST_TILE = 2 * PLAN_BLOCK };

typedef struct {
    const Context *ctx;
    const Method *method;
    Segments segments;
    char *results;
    int64_t piece_height, stretches;
    int64_t tile_width, tiles, tiles_per_task;
    char *partials; /* The totals of long segments' pieces: (tiles, 2 * stretches, tile_width). */
    atomic_bool settled; /* A lone `any` or `all` has its answer. */
    Feed feed;
} Job;

static int64_t width_of_tile(const Job *job, int64_t tile) {
    return min_int(job->tile_width, job->segments.width - tile * job->tile_width);
}

static char *result_at(const Job *job, int64_t segment, int64_t tile) {
    int64_t position = segment * job->segments.width + tile * job->tile_width;
    return job->results + position * dtype_size(job->method->result);
}

/* Twice the stretch of a segment's start leaves room for all its pieces before the next one's. */
static char *partial_at(const Job *job, int64_t segment, int64_t tile, int64_t piece) {
    int64_t slot = 2 * (segment_start(&job->segments, segment) / job->piece_height) + piece;
    int64_t before = tile * 2 * job->stretches * job->tile_width + slot * width_of_tile(job, tile);
    return job->partials + before * job->method->reducer->total_size;
}

static void finish_tile(const Job *job, int64_t segment, int64_t tile, void *totals) {
    Rows rows = {width_of_tile(job, tile), segment_length(&job->segments, segment), NULL};
    method_finish(job->method, result_at(job, segment, tile), totals, &rows);
}

static bool settles(const Job *job, const char *total) {
    ReduceKind kind = job->method->kind;
    if (job->segments.count != 1 || job->segments.width != 1) return false;
    return (kind == REDUCE_ANY && *total) || (kind == REDUCE_ALL && !*total);
}

/* The piece that starts `first` rows into a segment. */
static void run_piece(Job *job, PieceWorker *worker, int64_t segment, int64_t tile, int64_t first) {
    const Segments *segments = &job->segments;
    int64_t length = segment_length(segments, segment), width = width_of_tile(job, tile);
    int64_t row = segment_start(segments, segment) + first;
    bool is_needed = !atomic_load_explicit(&job->settled, memory_order_relaxed);
    reduce_piece(worker,
                 (Piece){.start = row * segments->width + tile * job->tile_width,
                         .stride = segments->width,
                         .height = is_needed ? min_int(job->piece_height, length - first) : 0,
                         .width = width,
                         .first = first});
    if (length <= job->piece_height) {
        finish_tile(job, segment, tile, worker->totals);
        return;
    }
    if (settles(job, worker->totals)) atomic_store(&job->settled, true);
    memcpy(partial_at(job, segment, tile, first / job->piece_height), worker->totals,
           (size_t)width * job->method->reducer->total_size);
}

/* As many whole segments, from `segment` up to `end`, as one run holds. */
static Rows short_rows(const Segments *segments, int64_t segment, int64_t end) {
    int64_t most = min_int(end - segment, REDUCE_RUN);
    if (!segments->offsets) {
        return (Rows){min_int(most, REDUCE_RUN / max_int(segments->length, 1)), segments->length,
                      NULL};
    }
    if (segments->length != 1) return (Rows){0};
    const int64_t *offsets = segments->offsets + segment;
    int64_t count = 0, limit = offsets[0] + REDUCE_RUN;
    while (count + 8 <= most && offsets[count + 8] <= limit) count += 8;
    while (count < most && offsets[count + 1] <= limit) count++;
    return (Rows){count, 0, offsets};
}

/* Returns how many segments it took. */
static int64_t run_short_rows(const Job *job, PieceWorker *worker, int64_t segment, int64_t end) {
    Rows rows = short_rows(&job->segments, segment, end);
    if (rows.count == 0) return 0;
    int64_t start = segment_start(&job->segments, segment);
    int64_t count = segment_start(&job->segments, segment + rows.count) - start;
    worker->reducer->rows(worker->totals, reader_get(&worker->reader, start, count), &rows, 0);
    method_finish(job->method, result_at(job, segment, 0), worker->totals, &rows);
    return rows.count;
}

/* The first segment that starts in a stretch or later. Empty ones at the end go to the last. */
static int64_t first_segment(const Job *job, int64_t stretch) {
    if (stretch == job->stretches) return job->segments.count;
    return segment_from_row(&job->segments, stretch * job->piece_height);
}

static void run_stretch(Job *job, PieceWorker *worker, int64_t stretch, int64_t tile) {
    const Segments *segments = &job->segments;
    int64_t segment = first_segment(job, stretch), end = first_segment(job, stretch + 1);
    if (segment > 0) {
        int64_t before = stretch * job->piece_height - segment_start(segments, segment - 1);
        int64_t first = divide_up(before, job->piece_height) * job->piece_height;
        if (first < segment_length(segments, segment - 1))
            run_piece(job, worker, segment - 1, tile, first);
    }
    while (segment < end) {
        int64_t taken = segments->width == 1 ? run_short_rows(job, worker, segment, end) : 0;
        if (!taken) run_piece(job, worker, segment, tile, 0);
        segment += taken ? taken : 1;
    }
}

static void run_task(void *opaque, int64_t task, int thread) {
    (void)thread;
    Job *job = opaque;
    PieceWorker worker;
    worker.reducer = job->method->reducer;
    worker.interrupted = &job->ctx->interrupted;
    reader_begin(&worker.reader, &job->feed);
    int64_t groups = divide_up(job->tiles, job->tiles_per_task);
    int64_t first_tile = task % groups * job->tiles_per_task;
    int64_t end_tile = min_int(first_tile + job->tiles_per_task, job->tiles);
    for (int64_t tile = first_tile; tile < end_tile; tile++)
        run_stretch(job, &worker, task / groups, tile);
}

/* Of the segments that start in a stretch, only the last can be longer than a piece. */
static void join_pieces(const Job *job) {
    for (int64_t stretch = 0; stretch < job->stretches; stretch++) {
        int64_t segment = first_segment(job, stretch + 1) - 1;
        if (segment < first_segment(job, stretch)) continue;
        int64_t pieces = divide_up(segment_length(&job->segments, segment), job->piece_height);
        for (int64_t tile = 0; pieces > 1 && tile < job->tiles; tile++) {
            char *totals = partial_at(job, segment, tile, 0);
            job->method->reducer->merge(totals, pieces, width_of_tile(job, tile));
            finish_tile(job, segment, tile, totals);
        }
    }
}

/* Memory is read faster in longer stretches, but a small job would be left with too few tasks. */
static int64_t widest_tile(const Job *job, int64_t elements) {
    if (job->method->reducer->total_size > TILE_BYTES / WIDEST_TILE) return 128;
    return job->feed.in_place && elements > MAX_PIECE_ELEMENTS ? WIDEST_TILE : PLAN_BLOCK;
}

static void cut_into_tasks(Job *job) {
    const Reducer *reducer = job->method->reducer;
    int64_t rows = max_int(segments_rows(&job->segments), 1), width = job->segments.width;
    int64_t tiles = divide_up(width, widest_tile(job, rows * width));
    job->tile_width = tiles == 1 ? width : divide_up(divide_up(width, tiles), 16) * 16;
    job->tiles = divide_up(width, job->tile_width);
    int64_t wanted = max_int(rows * width / USUAL_TASK_COUNT, LEAST_TASK_ELEMENTS);
    wanted = min_int(wanted, MAX_PIECE_ELEMENTS / 2);
    job->piece_height = REDUCE_LEAF;
    while (job->piece_height * job->tile_width < wanted) job->piece_height *= 2;
    if (reducer->grouping == GROUP_NEVER) {
        int64_t longest = job->segments.offsets ? rows : job->segments.length;
        job->piece_height = max_int(job->piece_height, longest);
    }
    job->stretches = divide_up(rows, job->piece_height);
    job->tiles_per_task = divide_up(wanted, min_int(rows, job->piece_height) * job->tile_width);
}

static bool has_long_segments(const Job *job) {
    return job->stretches > 1 &&
           (job->segments.offsets || job->segments.length > job->piece_height);
}

static bool run_job(Context *ctx, Job *job) {
    cut_into_tasks(job);
    SCOPED_MEMORY char *partials = NULL;
    if (has_long_segments(job)) {
        int64_t count = job->tiles * 2 * job->stretches * job->tile_width;
        partials = memory_alloc(ctx, count, job->method->reducer->total_size);
        if (!partials) return false;
    }
    job->partials = partials;
    int64_t tasks = job->stretches * divide_up(job->tiles, job->tiles_per_task);
    int64_t elements = segments_rows(&job->segments) * job->segments.width;
    if (!parallel_run_apart(ctx, tasks, elements, run_task, job) || !keep_going(ctx)) return false;
    if (partials) join_pieces(job);
    return true;
}

/* Spares a tiny reduction the cutting, which would take longer than it does. */
static void run_alone(const Job *job) {
    Reader reader;
    _Alignas(16) char total[MAX_TOTAL_SIZE];
    Rows row = {.count = 1, .length = segments_rows(&job->segments)};
    reader_begin(&reader, &job->feed);
    job->method->reducer->rows(total, reader_get(&reader, 0, row.length), &row, 0);
    method_finish(job->method, job->results, total, &row);
}

bool reduce_segments(Context *ctx, const Method *method, Formula *formula, const Segments *segments,
                     void *results) {
    if (segments->count == 0 || segments->width == 0) return true;
    Job job; /* Not cleared, since a plan is large. */
    job.ctx = ctx;
    job.method = method;
    job.segments = *segments;
    job.results = results;
    atomic_init(&job.settled, false);
    if (!feed_open(ctx, &job.feed, formula)) return false;
    if (segments->count > 1 || segments->width > 1 || segments_rows(segments) > REDUCE_RUN)
        return run_job(ctx, &job);
    run_alone(&job);
    return true;
}
