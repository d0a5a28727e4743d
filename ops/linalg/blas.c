#include "ops/linalg/blas.h"

#include "ops/base/process.h"
#include "ops/base/shared_library.h"
#include "ops/base/simd.h"

#include <cblas.h>
#include <stdlib.h>
#include <sys/mman.h>

#define EACH_DTYPE(X, name) X(s##name) X(d##name) X(c##name) X(z##name)
#define PRODUCTS(X) EACH_DTYPE(X, gemm) EACH_DTYPE(X, gemv) EACH_DTYPE(X, syrk)
#define BLAS_ROUTINES(X) PRODUCTS(X) X(sdot) X(ddot) X(cdotu_sub) X(zdotu_sub) X(dtrsm) X(ztrsm)

#define DECLARE(name) __typeof__(cblas_##name) *name;
static struct {
    BLAS_ROUTINES(DECLARE)
    __typeof__(openblas_set_num_threads) *set_threads;
    __typeof__(openblas_get_num_threads) *get_threads;
    __typeof__(openblas_get_parallel) *is_parallel;
    void *(*take_buffer)(int position);
    void (*give_buffer)(void *buffer);
} blas;

/* OpenBLAS keeps a fixed number of packing buffers, one for each caller at work. The size is that
 * on x86-64, with a margin. */
enum { MOST_CALLERS = 64, BUFFER_BYTES = 129 << 20 };

/* ---- Loading ---- */

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

/* OpenBLAS picks its kernels by model number, and gives a processor newer than itself those of
 * 2004. The instruction sets are a better guide. */
static const char *kernel_family(void) {
#ifdef __x86_64__
    if (simd_best_level() == SIMD_AVX512) return "SkylakeX";
    if (simd_best_level() == SIMD_AVX2) return __builtin_cpu_is("amd") ? "Zen" : "Haswell";
#endif
    return NULL;
}

/* True if the variable is now set and was not before. */
static bool set_if_unset(const char *name, const char *value) {
    return process_liberties.sets_environment && value && !getenv(name) &&
           setenv(name, value, 0) == 0;
}

/* OpenBLAS takes these settings only from the environment, and starts its threads as it loads. */
static bool load(Context *ctx) {
#define SYMBOL(name) {"cblas_" #name, &blas.name},
    static const SharedSymbol symbols[] = {
        BLAS_ROUTINES(SYMBOL){"openblas_set_num_threads", &blas.set_threads},
        {"openblas_get_num_threads", &blas.get_threads},
        {"openblas_get_parallel", &blas.is_parallel},
        {"blas_memory_alloc", &blas.take_buffer},
        {"blas_memory_free", &blas.give_buffer}};
    bool set_threads = set_if_unset("OPENBLAS_NUM_THREADS", "1");
    bool set_family = set_if_unset("OPENBLAS_CORETYPE", kernel_family());
    bool loaded =
        shared_library_load(ctx, "libopenblas.so.0", "libopenblas0", symbols, COUNT_OF(symbols));
    if (set_threads) unsetenv("OPENBLAS_NUM_THREADS");
    if (set_family) unsetenv("OPENBLAS_CORETYPE");
    return loaded;
}

static bool has_room_for_buffer(void) {
    void *trial =
        mmap(NULL, BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return trial != MAP_FAILED && munmap(trial, BUFFER_BYTES) == 0;
}

/* OpenBLAS maps a buffer when it first needs one, keeps it, and if there is no room tries for ever.
 * So it is made to map them ahead, while room is known. Returns how many callers can be served. */
static int provide_buffers(int callers) {
    static _Atomic int provided;
    if (callers <= provided) return callers;
    SCOPED_LOCK(&loading);
    void *buffers[MOST_CALLERS];
    int taken = 0;
    while (taken < callers && (taken < provided || has_room_for_buffer()))
        buffers[taken++] = blas.take_buffer(0);
    for (int i = 0; i < taken; i++) blas.give_buffer(buffers[i]);
    if (taken > provided) provided = taken;
    return taken;
}

static _Atomic int former_threads; /* 0 unless it is held to one. */

static bool hold(Context *ctx) {
    if (former_threads) return true;
    SCOPED_LOCK(&loading);
    if (former_threads) return true;
    if (!load(ctx)) return false;
    int threads = blas.get_threads();
    blas.set_threads(1);
    former_threads = threads;
    return true;
}

void blas_give_back(void) {
    if (former_threads) blas.set_threads(former_threads);
    former_threads = 0;
}

bool blas_load(Context *ctx) {
    return hold(ctx) && (provide_buffers(1) || fail_memory(ctx, BUFFER_BYTES));
}

pthread_mutex_t *blas_lock(void) {
    static pthread_mutex_t one_caller = PTHREAD_MUTEX_INITIALIZER;
    return blas.is_parallel() ? NULL : &one_caller;
}

int blas_workers(const Context *ctx, int64_t tasks, int64_t elements) {
    return (int)min_int(parallel_workers(ctx, tasks, elements),
                        blas.is_parallel() ? MOST_CALLERS : 1);
}

bool blas_parallel_run(Context *ctx, int64_t tasks, int64_t elements, Task task, void *job) {
    return parallel_run_apart_on(ctx, provide_buffers(blas_workers(ctx, tasks, elements)), tasks,
                                 task, job);
}

/* ---- Layouts ---- */

/* A matrix as row-major BLAS sees it. */
typedef struct {
    const void *data;
    CBLAS_TRANSPOSE transpose;
    blasint step;
} Operand;

static bool is_row_major(Matrix matrix, int64_t rows, int64_t columns) {
    return (columns == 1 || matrix.column_step == 1) &&
           (rows == 1 || (matrix.row_step >= columns && matrix.row_step <= INT32_MAX));
}

bool blas_can_read(Matrix matrix, int64_t rows, int64_t columns) {
    return is_row_major(matrix, rows, columns) ||
           is_row_major(matrix_transposed(matrix), columns, rows);
}

static Operand operand_of(Matrix matrix, int64_t rows, int64_t columns) {
    if (is_row_major(matrix, rows, columns)) {
        return (Operand){matrix.data, CblasNoTrans, rows == 1 ? columns : matrix.row_step};
    }
    return (Operand){matrix.data, CblasTrans, columns == 1 ? rows : matrix.column_step};
}

/* ---- Products ---- */

static const float single_factors[][2] = {{0, 0}, {1, 0}};
static const double double_factors[][2] = {{0, 0}, {1, 0}, {-1, 0}};

/* Runs CALL(routine, one, zero) with the dtype's routine, and factors in the form that it takes. */
#define FOR_DTYPE(dtype, name, CALL)                                                               \
    switch (dtype) {                                                                               \
    case DTYPE_FLOAT32: CALL(blas.s##name, 1, 0); break;                                           \
    case DTYPE_FLOAT64: CALL(blas.d##name, 1, 0); break;                                           \
    case DTYPE_COMPLEX64: CALL(blas.c##name, single_factors[1], single_factors[0]); break;         \
    default: CALL(blas.z##name, double_factors[1], double_factors[0]); break;                      \
    }

static void vector_times_vector(DType dtype, const Product *p) {
    const void *a = p->a.data, *b = p->b.data;
    void *c = p->c.data;
    blasint a_step = p->depth == 1 ? 1 : p->a.column_step,
            b_step = p->depth == 1 ? 1 : p->b.row_step;
    switch (dtype) {
    case DTYPE_FLOAT32: *(float *)c = blas.sdot(p->depth, a, a_step, b, b_step); break;
    case DTYPE_FLOAT64: *(double *)c = blas.ddot(p->depth, a, a_step, b, b_step); break;
    case DTYPE_COMPLEX64: blas.cdotu_sub(p->depth, a, a_step, b, b_step, c); break;
    default: blas.zdotu_sub(p->depth, a, a_step, b, b_step, c); break;
    }
}

static void matrix_times_vector(DType dtype, const Product *p) {
    Operand a = operand_of(p->a, p->rows, p->depth);
    bool as_stored = a.transpose == CblasNoTrans;
#define GEMV(routine, one, zero)                                                                   \
    routine(CblasRowMajor, a.transpose, as_stored ? p->rows : p->depth,                            \
            as_stored ? p->depth : p->rows, one, a.data, a.step, (const void *)p->b.data,          \
            p->depth == 1 ? 1 : p->b.row_step, zero, (void *)p->c.data, p->c.row_step)
    FOR_DTYPE(dtype, gemv, GEMV)
}

static void matrix_times_matrix(DType dtype, const Product *p) {
    Operand a = operand_of(p->a, p->rows, p->depth), b = operand_of(p->b, p->depth, p->columns);
#define GEMM(routine, one, zero)                                                                   \
    routine(CblasRowMajor, a.transpose, b.transpose, p->rows, p->columns, p->depth, one, a.data,   \
            a.step, b.data, b.step, zero, (void *)p->c.data, p->c.row_step)
    FOR_DTYPE(dtype, gemm, GEMM)
}

void blas_multiply(DType dtype, const Product *product) {
    Product p = *product;
    if (p.rows == 1 && p.columns == 1) {
        vector_times_vector(dtype, &p);
    } else if (p.columns == 1) {
        matrix_times_vector(dtype, &p);
    } else if (p.rows == 1) {
        matrix_times_vector(dtype, &(Product){p.columns, 1, p.depth, matrix_transposed(p.b),
                                              matrix_transposed(p.a), matrix_transposed(p.c)});
    } else {
        matrix_times_matrix(dtype, &p);
    }
}

void blas_multiply_symmetric(DType dtype, const Product *product) {
    Operand a = operand_of(product->a, product->rows, product->depth);
#define SYRK(routine, one, zero)                                                                   \
    routine(CblasRowMajor, CblasUpper, a.transpose, product->rows, product->depth, one, a.data,    \
            a.step, zero, (void *)product->c.data, product->c.row_step)
    FOR_DTYPE(dtype, syrk, SYRK)
}

void blas_eliminate(bool is_complex, Matrix lower, const Product *update) {
    Product p = *update;
    void *l = lower.data, *a = p.a.data, *b = p.b.data, *c = p.c.data;
#define ELIMINATE(trsm, gemm, one, minus_one)                                                      \
    trsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasUnit, p.depth, p.columns, one,   \
         l, lower.column_step, b, p.b.column_step);                                                \
    gemm(CblasColMajor, CblasNoTrans, CblasNoTrans, p.rows, p.columns, p.depth, minus_one, a,      \
         p.a.column_step, b, p.b.column_step, one, c, p.c.column_step)
    if (is_complex) {
        ELIMINATE(blas.ztrsm, blas.zgemm, double_factors[1], double_factors[2]);
    } else {
        ELIMINATE(blas.dtrsm, blas.dgemm, 1, -1);
    }
}
