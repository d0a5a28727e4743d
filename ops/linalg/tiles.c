/* A product is halved until its tiles are small enough to share out and to interrupt between, yet
 * large enough to pay for BLAS packing their operands. The cut depends on the sizes alone, so every
 * element is summed in the same order on any number of threads. A long, thin product is also cut
 * along its depth, into layers that are added in order. Small matrices go several to a task. */
#include "ops/linalg/tiles.h"

#include "ops/base/memory.h"
#include "ops/kernels/product.h"
#include "ops/linalg/blas.h"

#include <math.h>

/* Costs count multiplications by BLAS. Moving an element, or multiplying without BLAS, is dearer.
 */
enum { MOVE_COST = 16, LOOP_COST = 8, LEAST_TASK_COST = 1 << 20, MOST_TASK_COST = 1 << 30 };

/* A lone product of this cost and side is worth two threads, though it is too small for tiles. */
enum { SHARED_COST = 1 << 19, SHARED_SIDE = 32 };

/* In longest sides of the result. A longer product is cut along its depth. */
enum { LONGEST_DEPTH = 16 };

/* Up to this many multiplications, a plain loop is done before BLAS would have started. */
enum { TINY_PRODUCT = 256 };

/* In columns per row. BLAS packs a's rows more slowly than b's, so tiles are cut wide. */
enum { WIDEST_TILE = 3 };

typedef struct {
    int64_t whole, piece, count;
} Cut;

typedef struct {
    const Tensor *a, *b;
    Tensor *result;
    const Shape *stack;
    bool uses_blas;
    bool symmetric; /* b is a's transpose, so only the upper triangle is computed. */
    Cut matrices, rows, columns, depth;
    char *layers; /* Layers after the first, each as large as the result. */
} Job;

static Cut cut_whole(int64_t size) {
    return (Cut){size, size, 1};
}

static void cut_into(Cut *cut, int64_t piece) {
    cut->piece = piece;
    cut->count = (cut->whole + piece - 1) / piece;
}

/* Keeps the pieces a multiple of the kernels' register blocks. */
static void halve(Cut *cut) {
    int64_t half = (cut->piece + 1) / 2;
    cut_into(cut, half > 16 ? (half + 7) / 8 * 8 : half);
}

static int64_t piece_size(const Cut *cut, int64_t index) {
    return min_int(cut->piece, cut->whole - index * cut->piece);
}

static double cost_of(DType dtype, bool uses_blas, double m, double n, double k) {
    double cost = m * n * k * (uses_blas ? 1 : LOOP_COST) + MOVE_COST * (m * k + k * n + m * n);
    return dtype_is_complex(dtype) ? 4 * cost : cost;
}

static double tile_cost(const Job *job) {
    return cost_of(job->result->dtype, job->uses_blas, (double)job->rows.piece,
                   (double)job->columns.piece, (double)job->depth.piece);
}

static void halve_tile(Job *job) {
    int64_t longest_side = max_int(job->rows.whole, job->columns.whole);
    if (job->depth.piece > LONGEST_DEPTH * longest_side ||
        job->rows.piece * job->columns.piece == 1) {
        halve(&job->depth);
    } else if (job->symmetric) {
        halve(&job->rows);
        halve(&job->columns);
    } else {
        bool is_too_wide = job->columns.piece > WIDEST_TILE * job->rows.piece;
        halve(is_too_wide || job->rows.piece == 1 ? &job->columns : &job->rows);
    }
}

/* Returns the cost of the whole job. A square product gets about one tile per 128 rows, but no more
 * than 8 until they reach the largest size, since each further cut packs an operand once more. */
static double cut_job(Job *job) {
    double total = tile_cost(job) * (double)job->matrices.whole;
    if (total <= SHARED_COST) return total;
    if (job->matrices.whole == 1 && max_int(job->rows.whole, job->columns.whole) >= SHARED_SIDE &&
        job->depth.whole <= LONGEST_DEPTH * max_int(job->rows.whole, job->columns.whole))
        halve_tile(job);
    double share = fmax(128 * pow(total, 2.0 / 3), total / 7);
    double target = fmin(fmax(share, LEAST_TASK_COST), MOST_TASK_COST);
    while (tile_cost(job) > target) halve_tile(job);
    int64_t together = (int64_t)(LEAST_TASK_COST / tile_cost(job));
    cut_into(&job->matrices, max_int(together, 1));
    return total;
}

static inline Matrix result_matrix(const Job *job, int64_t position, int64_t layer) {
    const Tensor *result = job->result;
    char *data = layer ? job->layers + (layer - 1) * tensor_bytes(result) : result->data;
    Matrix first = {data, job->columns.whole, 1};
    return matrix_from(first, position * job->rows.whole, 0, dtype_size(result->dtype));
}

/* A tile on or above the diagonal also fills its mirror image, which lies `offset` rows lower. */
static void multiply_and_mirror(DType dtype, const Product *tile, int64_t offset) {
    if (offset < 0) return;
    int size = dtype_size(dtype);
    Matrix mirror = matrix_transposed(matrix_from(tile->c, offset, -offset, size));
    if (offset > 0) {
        blas_multiply(dtype, tile);
        matrix_copy(mirror, tile->c, tile->rows, tile->columns, size);
    } else {
        blas_multiply_symmetric(dtype, tile);
        for (int64_t r = 1; r < tile->rows; r++) {
            matrix_copy(matrix_from(tile->c, r, 0, size), matrix_from(mirror, r, 0, size), 1, r,
                        size);
        }
    }
}

typedef void (*Loops)(const Product *product);

static Loops loops_for(DType dtype, const Product *p) {
    const ProductKernels *kernels = product_kernels();
    return suits_blocks(dtype, p->rows, p->columns, p->depth) ? kernels->multiply_in_blocks[dtype]
                                                              : kernels->multiply[dtype];
}

/* The bytes from one matrix to the next along the stack's last axis. */
static int64_t stack_stride(const Tensor *x) {
    return x->ndim > 2 && x->shape[x->ndim - 3] > 1 ? x->strides[x->ndim - 3] : 0;
}

/* The same tile of each matrix in one group of the stack. */
static void multiply_tiles(const Job *job, int64_t group, int64_t row, int64_t column,
                           int64_t layer) {
    DType dtype = job->result->dtype;
    int size = dtype_size(dtype);
    int64_t i = row * job->rows.piece, j = column * job->columns.piece;
    int64_t k = layer * job->depth.piece, at = group * job->matrices.piece;
    Product tile = {.rows = piece_size(&job->rows, row),
                    piece_size(&job->columns, column),
                    piece_size(&job->depth, layer)};
    const Loops multiply_in_loops = loops_for(dtype, &tile);
    const int64_t a_jump = stack_stride(job->a), b_jump = stack_stride(job->b);
    const int64_t c_jump = job->rows.whole * job->columns.whole * size;
    const int64_t last_side = job->stack->ndim ? job->stack->sizes[job->stack->ndim - 1] : 1;
    for (int64_t stop = at + piece_size(&job->matrices, group), turn = at; at < stop; at++) {
        if (at == turn) {
            tile.a = matrix_from(stack_matrix(job->a, job->stack, at), i, k, size);
            tile.b = matrix_from(stack_matrix(job->b, job->stack, at), k, j, size);
            tile.c = matrix_from(result_matrix(job, at, layer), i, j, size);
            turn = last_side == 1 ? at + 1 : (at / last_side + 1) * last_side;
        } else {
            tile.a.data += a_jump;
            tile.b.data += b_jump;
            tile.c.data += c_jump;
        }
        if (!job->uses_blas) {
            multiply_in_loops(&tile);
        } else if (job->symmetric) {
            multiply_and_mirror(dtype, &tile, j - i);
        } else {
            blas_multiply(dtype, &tile);
        }
    }
}

static int64_t take_digit(int64_t *number, int64_t base) {
    int64_t digit = *number % base;
    *number /= base;
    return digit;
}

static void run_task(void *untyped, int64_t task, int worker) {
    (void)worker;
    const Job *job = untyped;
    int64_t column = take_digit(&task, job->columns.count);
    int64_t row = take_digit(&task, job->rows.count);
    int64_t layer = take_digit(&task, job->depth.count);
    multiply_tiles(job, task, row, column, layer);
}

static bool run_job(Context *ctx, Job *job) {
    double cost = cut_job(job);
    int64_t tasks = job->matrices.count * job->rows.count * job->columns.count * job->depth.count;
    if (tasks == 1) {
        run_task(job, 0, 0);
        return true;
    }
    Tensor *result = job->result;
    SCOPED_MEMORY char *layers = memory_alloc(ctx, job->depth.count - 1, tensor_bytes(result));
    job->layers = layers;
    int64_t elements = (int64_t)fmin(cost / LOOP_COST, 0x1p62);
    if (!layers ||
        !(job->uses_blas ? blas_parallel_run : parallel_run)(ctx, tasks, elements, run_task, job))
        return false;
    for (int64_t layer = 1; layer < job->depth.count; layer++) {
        const char *part = result_matrix(job, 0, layer).data;
        product_kernels()->accumulate[result->dtype](result->data, part, result->size);
    }
    return true;
}

static bool blas_can_read_stack(const Tensor *x, const Shape *stack) {
    return blas_can_read(stack_matrix(x, stack, 0), matrix_rows(x), matrix_columns(x));
}

static bool is_own_transpose(const Job *job) {
    Matrix a = stack_matrix(job->a, job->stack, 0), b = stack_matrix(job->b, job->stack, 0);
    return job->matrices.whole == 1 && job->rows.whole == job->columns.whole &&
           job->rows.whole > 1 && a.data == b.data && a.row_step == b.column_step &&
           a.column_step == b.row_step;
}

static Tensor *readable(Context *ctx, Tensor *x, const Shape *stack) {
    return blas_can_read_stack(x, stack) ? tensor_retain(x) : tensor_contiguous(ctx, x);
}

/* However many points a small matrix turns, BLAS would mostly be packing them. */
static bool is_too_small_for_blas(DType dtype, int64_t m, int64_t n, int64_t k) {
    bool is_narrow = dtype_is_float(dtype) && min_int(n, k) > 1 && max_int(n, k) < BLOCK_SIDE;
    return is_narrow || (double)m * (double)n * (double)k <= TINY_PRODUCT ||
           suits_blocks(dtype, m, n, k);
}

bool is_one_tile(DType dtype, const Product *p) {
    if (cost_of(dtype, true, (double)p->rows, (double)p->columns, (double)p->depth) > SHARED_COST)
        return false;
    if (is_too_small_for_blas(dtype, p->rows, p->columns, p->depth)) return true;
    return dtype_is_inexact(dtype) && (p->a.data != p->b.data || p->rows == 1) &&
           blas_can_read(p->a, p->rows, p->depth) && blas_can_read(p->b, p->depth, p->columns);
}

bool multiply_one_tile(Context *ctx, DType dtype, const Product *p) {
    if (is_too_small_for_blas(dtype, p->rows, p->columns, p->depth)) {
        loops_for(dtype, p)(p);
        return true;
    }
    if (!blas_load(ctx)) return false;
    SCOPED_LOCK(blas_lock());
    blas_multiply(dtype, p);
    return true;
}

bool multiply_in_tiles(Context *ctx, Tensor *result, Tensor *a, Tensor *b, const Shape *stack) {
    int64_t m = matrix_rows(a), n = matrix_columns(b), k = matrix_columns(a);
    Job job = {a,
               b,
               result,
               stack,
               .matrices = cut_whole(result->size / (m * n)),
               .rows = cut_whole(m),
               .columns = cut_whole(n),
               .depth = cut_whole(k)};
    if (is_too_small_for_blas(result->dtype, m, n, k)) return run_job(ctx, &job);

    SCOPED_TENSOR left = readable(ctx, a, stack);
    SCOPED_TENSOR right = left ? readable(ctx, b, stack) : NULL;
    if (!right) return false;
    job.a = left;
    job.b = right;
    /* Even a contiguous matrix may have rows too long for BLAS's 32-bit sizes. */
    job.uses_blas = dtype_is_inexact(result->dtype) && n <= INT32_MAX &&
                    blas_can_read_stack(left, stack) && blas_can_read_stack(right, stack);
    job.symmetric = job.uses_blas && is_own_transpose(&job);
    if (job.uses_blas && !blas_load(ctx)) return false;
    SCOPED_LOCK(job.uses_blas ? blas_lock() : NULL);
    return run_job(ctx, &job);
}
