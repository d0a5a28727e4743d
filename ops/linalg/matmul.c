/* The shapes and dtypes of `@`. tiles.c does the arithmetic. */
#include "ops/linalg/matmul.h"

#include "ops/fused/formula.h"
#include "ops/kernels/dot.h"
#include "ops/linalg/tiles.h"
#include "ops/reduce/reduce.h"
#include "ops/view.h"

static int64_t summed_size(const Tensor *b) {
    return b->shape[b->ndim == 1 ? 0 : b->ndim - 2];
}

static void hint_at_transpose(Context *ctx, const Tensor *a, const Tensor *b) {
    int64_t depth = a->shape[a->ndim - 1];
    if (b->ndim >= 2 && matrix_columns(b) == depth) {
        hint(ctx, "the right operand fits when transposed: a @ b.%s", b->ndim == 2 ? "T" : "mT");
    } else if (tensor_rank(a) == 2 && matrix_rows(a) == summed_size(b)) {
        hint(ctx, "the left operand fits when transposed: a.T @ b");
    }
}

/* The time axis is a batch's first packed axis, and may only be a row axis or a stack axis. */
static bool check_batches(Context *ctx, const Tensor *a, const Tensor *b) {
    if ((a->offsets && a->ndim == 1) || (b->offsets && b->ndim <= 2)) {
        fail(ctx, "cannot multiply %s by %s: the product would sum over the time axis",
             tensor_shape_text(a).text, tensor_shape_text(b).text);
        return hint(ctx, "to multiply each step by a matrix w, put the batch first: s @ w.T");
    }
    const Tensor *batch = a->offsets ? a : b, *other = a->offsets ? b : a;
    if (other->offsets ? a->ndim == b->ndim : other->ndim <= max_int(batch->ndim - 1, 2)) {
        return !other->offsets || offsets_check_same(ctx, a->offsets, b->offsets);
    }
    return fail(ctx, "cannot multiply %s by %s: a stack of matrices would meet the time axis",
                tensor_shape_text(a).text, tensor_shape_text(b).text);
}

static bool check_operands(Context *ctx, const Tensor *a, const Tensor *b) {
    if (a->ndim == 0 || b->ndim == 0) {
        fail(ctx, "a matrix product needs vectors or matrices, but the %s operand is one number",
             a->ndim == 0 ? "left" : "right");
        return hint(ctx, "use * to scale by a number");
    }
    if ((a->offsets || b->offsets) && !check_batches(ctx, a, b)) return false;
    if (a->shape[a->ndim - 1] == summed_size(b)) return true;
    fail(ctx, "cannot multiply %s by %s: the inner sizes are %lld and %lld",
         tensor_shape_text(a).text, tensor_shape_text(b).text, (long long)a->shape[a->ndim - 1],
         (long long)summed_size(b));
    hint_at_transpose(ctx, a, b);
    return false;
}

/* A plain stack of matrices in `dtype`. A vector gets its missing axis at `vector_axis`. */
static Tensor *as_matrices(Context *ctx, Tensor *x, DType dtype, int vector_axis) {
    SCOPED_TENSOR plain = x->offsets ? batch_packed(ctx, x) : tensor_retain(x);
    SCOPED_TENSOR cast = plain ? tensor_cast(ctx, plain, dtype) : NULL;
    if (!cast) return NULL;
    return cast->ndim == 1 ? tensor_insert_axis(ctx, cast, vector_axis) : tensor_retain(cast);
}

/* A stack times one matrix is one tall product, which packs that matrix far less often. */
static bool multiply(Context *ctx, Tensor *result, Tensor *a, Tensor *b, const Shape *stack) {
    if (a->ndim == 2 || b->ndim > 2 || !tensor_is_contiguous(a)) {
        return multiply_in_tiles(ctx, result, a, b, stack);
    }
    SCOPED_TENSOR tall = tensor_reshape(ctx, a, 2, (int64_t[]){-1, matrix_columns(a)});
    return tall && multiply_in_tiles(ctx, result, tall, b, &(Shape){0});
}

static Tensor *product_in(Context *ctx, Tensor *a, Tensor *b, DType dtype) {
    SCOPED_TENSOR left = as_matrices(ctx, a, dtype, 0);
    SCOPED_TENSOR right = left ? as_matrices(ctx, b, dtype, 1) : NULL;
    Shape stack;
    if (!right || !stack_broadcast(ctx, left, right, &stack)) return NULL;
    Shape shape = stack;
    if (a->ndim > 1) shape.sizes[shape.ndim++] = matrix_rows(left);
    if (b->ndim > 1) shape.sizes[shape.ndim++] = matrix_columns(right);
    if (left->size == 0 || right->size == 0) {
        return tensor_zeros(ctx, dtype, shape.ndim, shape.sizes);
    }
    SCOPED_TENSOR result = tensor_new(ctx, dtype, shape.ndim, shape.sizes);
    return result && multiply(ctx, result, left, right, &stack) ? tensor_retain(result) : NULL;
}

/* Whether a large matrix, times a vector, would have to be copied to another dtype for BLAS. */
static bool would_be_widened(const Tensor *a, const Tensor *b, DType dtype) {
    enum { LARGE = 1 << 20, LONG_ROW = 32 };
    const Tensor *matrix = a->ndim == 1 ? b : a;
    return dtype_is_float(dtype) && a->ndim + b->ndim == 3 && matrix->dtype != dtype &&
           !matrix->offsets && matrix->size >= LARGE && matrix_columns(matrix) >= LONG_ROW;
}

/* That product as one fused pass, which widens each block in the cache. */
static Tensor *sum_of_products(Context *ctx, Tensor *a, Tensor *b, DType dtype) {
    bool vector_leads = a->ndim == 1;
    SCOPED_TENSOR vector = as_matrices(ctx, vector_leads ? a : b, dtype, vector_leads);
    Formula *matrix =
        vector ? formula_cast(ctx, formula_of(ctx, vector_leads ? b : a), dtype) : NULL;
    Formula *products = formula_binary(ctx, OP_MULTIPLY, matrix, formula_of(ctx, vector));
    return formula_reduce(ctx, products,
                          &(Reduction){REDUCE_SUM, vector_leads ? 1 : 2, .dtype = DTYPE_NONE});
}

/* Whether it is a vector or a matrix that the kernels can take as it is. */
static bool is_lone_matrix(const Tensor *x, DType dtype) {
    return x->ndim <= 2 && x->dtype == dtype && !x->offsets && x->size > 0;
}

/* With no place for the result yet. A vector is a row on the left, and a column on the right. */
static Product product_of(const Tensor *a, const Tensor *b) {
    const int shift = __builtin_ctz(dtype_size(a->dtype));
    Product p = {a->ndim == 2 ? a->shape[0] : 1, b->ndim == 2 ? b->shape[1] : 1, b->shape[0],
                 .a = {a->data, a->strides[0] >> shift, a->strides[a->ndim - 1] >> shift},
                 .b = {b->data, b->strides[0] >> shift, b->strides[b->ndim - 1] >> shift}};
    p.c = (Matrix){NULL, p.columns, 1};
    return p;
}

static Tensor *small_product(Context *ctx, const Tensor *a, const Tensor *b, Product *product) {
    const int64_t shape[] = {product->rows, product->columns};
    SCOPED_TENSOR result = tensor_new(ctx, a->dtype, a->ndim + b->ndim - 2, shape + (a->ndim == 1));
    if (!result) return NULL;
    product->c.data = result->data;
    return multiply_one_tile(ctx, a->dtype, product) ? tensor_retain(result) : NULL;
}

static bool is_short_vector(const Tensor *x, DType dtype) {
    return x->ndim == 1 && x->dtype == dtype && x->size < LONG_DOT;
}

static Tensor *short_dot(Context *ctx, const Tensor *a, const Tensor *b) {
    const int64_t count = a->size, left = a->strides[0], right = b->strides[0];
    const DotKernels *dot = dot_kernels();
    double total = a->dtype == DTYPE_FLOAT32 ? dot->float32(count, a->data, left, b->data, right)
                                             : dot->float64(count, a->data, left, b->data, right);
    return tensor_of_scalar(ctx, (Scalar){.dtype = a->dtype, .real = total});
}

Tensor *tensor_matmul(Context *ctx, Tensor *a, Tensor *b) {
    if (!check_operands(ctx, a, b)) return NULL;
    DType dtype = dtype_promote(a->dtype, b->dtype);
    bool is_half = dtype == DTYPE_FLOAT16 || dtype == DTYPE_BFLOAT16;
    if (!is_half && dtype_is_float(dtype) && is_short_vector(a, dtype) && is_short_vector(b, dtype))
        return short_dot(ctx, a, b);
    if (!is_half && is_lone_matrix(a, dtype) && is_lone_matrix(b, dtype)) {
        Product product = product_of(a, b);
        if (is_one_tile(dtype, &product)) return small_product(ctx, a, b, &product);
    }
    DType working = is_half ? DTYPE_FLOAT32 : dtype;
    SCOPED_TENSOR product =
        (would_be_widened(a, b, working) ? sum_of_products : product_in)(ctx, a, b, working);
    SCOPED_TENSOR steps = product ? tensor_cast(ctx, product, dtype) : NULL;
    return steps ? batch_from_offsets(ctx, steps, a->offsets ? a->offsets : b->offsets) : NULL;
}
