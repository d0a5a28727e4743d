/* Threads take the lines in blocks. A block is transformed where it lies if its lines are
 * contiguous and aligned, and otherwise by way of scratch memory, so that the neighbours of a
 * strided line come in with the same cache lines. A real signal always takes the real transform, at
 * half the cost, and its negative frequencies are mirrored from the others. */
#include "ops/fft/lines.h"

#include "ops/base/isolate.h"
#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/fft/plans.h"
#include "ops/linalg/matrix.h"
#include "ops/view.h"

#include <math.h>
#include <string.h>

enum { BLOCK_ELEMENTS = 1 << 14, STRIDED_BLOCK_LINES = 8 };

/* A longer line would keep Ctrl-C waiting. A large prime factor makes a line count for more. */
enum { LONG_LINE = 1 << 24, PRIME_PENALTY = 8 };

/* FFTW aborts when it runs out of memory, and at worst it takes about this many lines. */
enum { LINES_FOR_PLANNING = 10 };

typedef struct {
    const Tensor *tensor; /* The lines are its rows. */
    int element_size;
    int64_t length; /* What the transform reads or writes. */
    int64_t step;   /* Between the lines of a block in scratch memory. */
} Side;

typedef struct {
    FftPlan plan;
    Side in, out;
    bool mirrors, conjugates;
    double scale;
    Shape stack;
    int64_t block_lines, blocks_per_matrix, blocks, blocks_per_task;
    char *memory;
    size_t worker_bytes;
} Job;

/* ---- One line ---- */

#define DEFINE_FINISH(Real)                                                                        \
    static void finish_##Real(const Job *job, Real *line) {                                        \
        int64_t n = job->plan.n, written = job->mirrors ? n / 2 + 1 : job->out.length;             \
        int64_t parts = written * job->out.element_size / (int64_t)sizeof(Real);                   \
        Real scale = (Real)job->scale;                                                             \
        if (scale != 1) {                                                                          \
            _Pragma("omp simd") for (int64_t i = 0; i < parts; i++) line[i] *= scale;              \
        }                                                                                          \
        for (int64_t i = 1; job->conjugates && i < parts; i += 2) line[i] = 0 - line[i];           \
        for (int64_t i = written; job->mirrors && i < n; i++) {                                    \
            line[2 * i] = line[2 * (n - i)];                                                       \
            line[2 * i + 1] = 0 - line[2 * (n - i) + 1];                                           \
        }                                                                                          \
    }

DEFINE_FINISH(float)
DEFINE_FINISH(double)

static void transform_line(const Job *job, void *in, void *out) {
    fft_plan_run(&job->plan, in, out);
    if (job->plan.is_single) {
        finish_float(job, out);
    } else {
        finish_double(job, out);
    }
}

/* ---- One block ---- */

static Matrix scratch_in(const Job *job, int worker) {
    return (Matrix){job->memory + worker * job->worker_bytes, job->in.step, 1};
}

static Matrix scratch_out(const Job *job, int worker) {
    char *data =
        matrix_from(scratch_in(job, worker), job->block_lines, 0, job->in.element_size).data;
    return (Matrix){data, job->out.step, 1};
}

static Matrix block_of(const Job *job, const Side *side, int64_t block) {
    Matrix matrix = stack_matrix(side->tensor, &job->stack, block / job->blocks_per_matrix);
    int64_t row = block % job->blocks_per_matrix * job->block_lines;
    return matrix_from(matrix, row, 0, side->element_size);
}

static int64_t lines_in_block(const Job *job, int64_t block) {
    int64_t row = block % job->blocks_per_matrix * job->block_lines;
    return min_int(job->block_lines, matrix_rows(job->in.tensor) - row);
}

static bool is_usable_in_place(const Side *side, Matrix block, int64_t lines) {
    return block.column_step == 1 && matrix_columns(side->tensor) >= side->length &&
           (uintptr_t)block.data % FFT_ALIGNMENT == 0 &&
           (lines == 1 || block.row_step * side->element_size % FFT_ALIGNMENT == 0);
}

static Matrix read_block(const Job *job, int64_t block, int worker) {
    const Side *in = &job->in;
    Matrix from = block_of(job, in, block), copy = scratch_in(job, worker);
    int64_t lines = lines_in_block(job, block);
    if (job->plan.kind != FFT_TO_REAL && is_usable_in_place(in, from, lines)) return from;
    int64_t given = min_int(matrix_columns(in->tensor), in->length);
    matrix_copy(copy, from, lines, given, in->element_size);
    for (int64_t i = 0; i < lines && given < in->length; i++) {
        char *rest = matrix_from(copy, i, given, in->element_size).data;
        memset(rest, 0, (in->length - given) * in->element_size);
    }
    return copy;
}

static void transform_block(const Job *job, int64_t block, int worker, Matrix out) {
    Matrix in = read_block(job, block, worker);
    for (int64_t i = 0, lines = lines_in_block(job, block); i < lines; i++) {
        transform_line(job, matrix_from(in, i, 0, job->in.element_size).data,
                       matrix_from(out, i, 0, job->out.element_size).data);
    }
}

static void write_block(const Job *job, int64_t block, int worker) {
    matrix_copy(block_of(job, &job->out, block), scratch_out(job, worker),
                lines_in_block(job, block), job->out.length, job->out.element_size);
}

static void run_task(void *untyped, int64_t task, int worker) {
    const Job *job = untyped;
    int64_t stop = min_int((task + 1) * job->blocks_per_task, job->blocks);
    for (int64_t block = task * job->blocks_per_task; block < stop; block++) {
        Matrix to = block_of(job, &job->out, block);
        bool direct = is_usable_in_place(&job->out, to, lines_in_block(job, block));
        transform_block(job, block, worker, direct ? to : scratch_out(job, worker));
        if (!direct) write_block(job, block, worker);
    }
}

/* ---- All blocks ---- */

static bool run_on_threads(Context *ctx, Job *job) {
    int64_t tasks = (job->blocks + job->blocks_per_task - 1) / job->blocks_per_task;
    int64_t elements = job->out.tensor->size * 8;
    size_t size = job->worker_bytes * parallel_workers(ctx, tasks, elements);
    job->memory = memory_take_large(ctx, &size, false);
    if (!job->memory) return false;
    fft_plan_acquire(&job->plan, scratch_in(job, 0).data, scratch_out(job, 0).data);
    bool done = parallel_run(ctx, tasks, elements, run_task, job);
    fft_plan_release(&job->plan);
    memory_give_large(job->memory, size);
    return done;
}

typedef struct {
    Job *job;
    int64_t block;
} LongBlock;

static void transform_long_block(void *untyped) {
    const LongBlock *work = untyped;
    Job *job = work->job;
    fft_plan_acquire(&job->plan, scratch_in(job, 0).data, scratch_out(job, 0).data);
    transform_block(job, work->block, 0, scratch_out(job, 0));
    fft_plan_release(&job->plan);
}

static bool run_in_isolation(Context *ctx, Job *job) {
    job->memory = shared_memory_new(ctx, job->worker_bytes);
    if (!job->memory) return false;
    LongBlock work = {job, 0};
    while (work.block < job->blocks && run_isolated(ctx, transform_long_block, &work)) {
        write_block(job, work.block++, 0);
    }
    shared_memory_free(job->memory, job->worker_bytes);
    if (work.block == job->blocks) return true;
    return keep_going(ctx) && fail(ctx, "FFTW could not finish, perhaps for lack of memory");
}

static bool is_long(int64_t n) {
    if (n <= LONG_LINE / PRIME_PENALTY || n > LONG_LINE) return n > LONG_LINE;
    for (int64_t factor = 2; factor <= 13; factor++) {
        while (n % factor == 0) n /= factor;
    }
    return n > 1;
}

static Side side_of(const Tensor *rows, int64_t length) {
    int size = dtype_size(rows->dtype), per_cache_line = 64 / size;
    /* An odd number of cache lines keeps the lines of a block out of each other's cache sets. */
    return (Side){rows, size, length, ((length / per_cache_line + 1) | 1) * per_cache_line};
}

static void cut_into_blocks(Job *job, int64_t n) {
    const Tensor *out = job->out.tensor;
    bool strided = out->strides[out->ndim - 1] != job->out.element_size;
    int64_t lines = max_int(BLOCK_ELEMENTS / n, strided && !is_long(n) ? STRIDED_BLOCK_LINES : 1);
    job->block_lines = min_int(lines, matrix_rows(out));
    job->blocks_per_matrix = (matrix_rows(out) + job->block_lines - 1) / job->block_lines;
    job->blocks = job->blocks_per_matrix * (out->size / matrix_rows(out) / matrix_columns(out));
    job->blocks_per_task = max_int(BLOCK_ELEMENTS / (job->block_lines * n), 1);
    job->worker_bytes = job->block_lines * (job->in.step * job->in.element_size +
                                            job->out.step * job->out.element_size);
}

static double scale_of(Fft fft) {
    if (fft.scaling == SCALE_BOTH) return 1 / sqrt((double)fft.n);
    bool is_inverse = fft.kind == FFT_INVERSE || fft.kind == FFT_TO_REAL;
    return is_inverse == (fft.scaling == SCALE_INVERSE) ? 1 / (double)fft.n : 1;
}

static Tensor *lines_as_rows(Context *ctx, Tensor *x, int axis) {
    if (x->ndim == 1) return tensor_insert_axis(ctx, x, 0);
    return tensor_move_axis(ctx, x, axis, x->ndim - 1);
}

bool transform_lines(Context *ctx, Tensor *to, Tensor *from, Fft fft) {
    double planning = (double)fft.n * LINES_FOR_PLANNING * dtype_size(dtype_real_part(to->dtype));
    if (fft.n > INT32_MAX || planning > (double)memory_limit()) return fail_memory(ctx, planning);
    SCOPED_TENSOR in = lines_as_rows(ctx, from, fft.axis);
    SCOPED_TENSOR out = in ? lines_as_rows(ctx, to, fft.axis) : NULL;
    bool is_real = !dtype_is_complex(from->dtype);
    bool is_single = dtype_real_part(to->dtype) == DTYPE_FLOAT32;
    if (!out || !fft_load(ctx, is_single)) return false;
    Job job = {.plan = {is_real ? FFT_FROM_REAL : fft.kind, fft.n, is_single, NULL},
               .in = side_of(in, fft.kind == FFT_TO_REAL ? fft.n / 2 + 1 : fft.n),
               .out = side_of(out, matrix_columns(out)),
               .mirrors = is_real && fft.kind != FFT_FROM_REAL,
               .conjugates = is_real && fft.kind == FFT_INVERSE,
               .scale = scale_of(fft),
               .stack = shape_of(out->ndim - 2, out->shape)};
    cut_into_blocks(&job, fft.n);
    return is_long(fft.n) ? run_in_isolation(ctx, &job) : run_on_threads(ctx, &job);
}
