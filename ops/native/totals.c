/* Reductions and products of short arrays. Their bits depend on the order of the additions, so all
 * but the shortest, which are added from first to last, are left to the kernels. */
#include "ops/kernels/dot.h"
#include "ops/linalg/matmul.h"
#include "ops/native/recipe.h"
#include "ops/reduce/method.h"

#include <string.h>

static void reduce_run(int kind, int dtype, const char *x, int64_t length, void *result) {
    Method method = method_choose((ReduceKind)kind, (DType)dtype, DTYPE_NONE);
    _Alignas(16) char total[MAX_TOTAL_SIZE];
    Rows row = {.count = 1, .length = length};
    method.reducer->rows(total, x, &row, 0);
    method_finish(&method, result, total, &row);
}

static void reduce_by_kernel(Writer *w, const Term *x, const Method *method, const char *result) {
    const Term *run = x;
    if (x->recipe || x->type.count > 1 || !x->type.is_dense || x->type.dtype != method->input) {
        if (!(run = array_like(w, x, method->input))) return;
        fill_array(w, run, x);
    }
    emit(w, "%s r; %s(%d, %d, %sp, %s, &r); %s = r;", element_type(method->result),
         ROUTINE(w, void, (int, int, const char *, int64_t, void *), reduce_run), method->kind,
         x->type.dtype, run->name, array_size(w, x), result);
}

static void add_in_order(Writer *w, const Term *x, const char *total_type, const char *result) {
    const char *indices[MOST_BOX_AXES];
    emit(w, "%s total = 0;", total_type);
    open_loops(w, x, indices, false);
    emit(w, "total += %s;", array_element(w, x, x->type.count, indices));
    close_loops(w, x);
    emit(w, "%s = total;", result);
}

const Term *array_reduced(Writer *w, const Term *x, ReduceKind kind) {
    if (!is_term_of(x, TYPE_ARRAY) || is_half(x->type.dtype)) return NULL;
    Method method = method_choose(kind, x->type.dtype, DTYPE_NONE);
    const Term *result = number_new(w, method.result, "0", "0");
    if (!result) return NULL;
    const char *size = array_size(w, x),
               *variable = spell(w, "%s%c", result->name, number_suffix(method.result));
    require_short(w, x, REDUCE_LONG_RUN, LONG_MATRIX);
    if (kind != REDUCE_SUM) leave_if(w, "%s == 0", size);
    bool is_whole = !dtype_is_inexact(x->type.dtype);
    bool has_loop = kind == REDUCE_SUM && !dtype_is_complex(x->type.dtype);
    if (!is_whole || !has_loop) use_scratch(w);
    if (has_loop) {
        emit(w, "if (%d || %s < %d) {", is_whole, size, REDUCE_LANES);
        add_in_order(w, x, is_whole ? "uint64_t" : "double", variable);
        emit(w, "} else");
    }
    emit(w, "{");
    if (!is_whole || !has_loop) reduce_by_kernel(w, x, &method, variable);
    emit(w, "}");
    w->weight += 16;
    return result;
}

/* A tensor on memory that `buffer` only pretends to hold. Its other view keeps that from being
 * freed.
 */
static Tensor *borrowed(Context *ctx, Buffer *buffer, const Box *x) {
    Type type = type_of_code(x->k);
    return tensor_on_buffer(ctx, buffer, x->p, type.dtype, type.count, x->n, x->d);
}

static int multiply_boxes(void *context, const Box *a, const Box *b, void *result) {
    Tensor keeper = {.refs = 1};
    Buffer buffer = {.views = &keeper};
    Context *ctx = context;
    SCOPED_TENSOR left = borrowed(ctx, &buffer, a);
    SCOPED_TENSOR right = left ? borrowed(ctx, &buffer, b) : NULL;
    SCOPED_TENSOR product = right ? tensor_matmul(ctx, left, right) : NULL;
    if (product) memcpy(result, product->data, (size_t)tensor_bytes(product));
    return product != NULL;
}

static int reduce_box(void *context, const Box *x, int kind, uint64_t axes, void *result) {
    Tensor keeper = {.refs = 1};
    Buffer buffer = {.views = &keeper};
    SCOPED_TENSOR given = borrowed(context, &buffer, x);
    Reduction reduction = {(ReduceKind)kind, (AxisSet)axes, .dtype = DTYPE_NONE};
    SCOPED_TENSOR totals = formula_reduce(context, formula_of(context, given), &reduction);
    if (!totals || !tensor_is_contiguous(totals)) return false;
    memcpy(result, totals->data, (size_t)tensor_bytes(totals));
    return true;
}

const Term *array_reduced_along(Writer *w, const Term *x, ReduceKind kind, AxisSet axes) {
    const char *sizes[MOST_BOX_AXES];
    int ndim = 0;
    for (int axis = 0; axis < x->type.count; axis++) {
        if (!axes_contain(axes, axis)) sizes[ndim++] = spell(w, "%sn%d", x->name, axis);
    }
    if (ndim == 0) return array_reduced(w, x, kind);
    require_short(w, x, LONG_VECTOR, LONG_MATRIX);
    leave_if(w, "%s == 0", array_size(w, x));
    const Term *result =
        array_of_shape(w, method_choose(kind, x->type.dtype, DTYPE_NONE).result, ndim, sizes);
    if (!(x = term_stored(w, x)) || !result) return NULL;
    emit(w, "{ Box given;");
    term_store(w, "given", x, true);
    leave_if(w, "!%s(link->context, &given, %d, %d, %sp)",
             ROUTINE(w, int, (void *, const Box *, int, uint64_t, void *), reduce_box), kind,
             (int)axes, result->name);
    emit(w, "}");
    w->weight += 16;
    return result;
}

static void multiply_by_kernel(Writer *w, const Term *a, const Term *b, const char *result) {
    if (!(a = term_stored(w, a)) || !(b = term_stored(w, b))) return;
    emit(w, "Box left, right;");
    term_store(w, "left", a, true);
    term_store(w, "right", b, true);
    leave_if(w, "!%s(link->context, &left, &right, %s)",
             ROUTINE(w, int, (void *, const Box *, const Box *, void *), multiply_boxes), result);
}

static void multiply_by_dot(Writer *w, const Term *a, const Term *b, const char *result) {
    DType dtype = a->type.dtype;
    if (!(a = term_stored(w, a)) || !(b = term_stored(w, b))) return;
    const char *kernel = routine_as(
        w, spell(w, "%s (*)(int64_t, char *, int64_t, char *, int64_t)", element_type(dtype)),
        dtype == DTYPE_FLOAT32 ? (Routine)dot_kernels()->float32 : (Routine)dot_kernels()->float64);
    emit(w, "%s = %s(%sn0, %sp, %sd0, %sp, %sd0);", result, kernel, a->name, a->name, a->name,
         b->name, b->name);
}

/* Integers give the same in any order, and the shortest products of floats are added in order. */
static const Term *dot_product(Writer *w, const Term *a, const Term *b, DType dtype) {
    const Term *products = term_operate(w, OP_MULTIPLY, (const Term *[]){a, b}, false);
    const Term *result = number_new(w, dtype, "0", "0");
    if (!products || !result) return NULL;
    const char *variable = spell(w, "%s%c", result->name, number_suffix(dtype));
    require_short(w, a, LONG_DOT, 0);
    if (dtype_is_integer(dtype)) {
        emit(w, "{");
        add_in_order(w, products, "uint64_t", variable);
        emit(w, "}");
        return result;
    }
    bool has_kernel = dtype_is_float(dtype) && a->type.dtype == b->type.dtype;
    if (a->recipe || b->recipe) use_scratch(w);
    emit(w, "if (%sn0 < %d) {", a->name, DOT_LANES);
    add_in_order(w, products, element_type(dtype), variable);
    emit(w, "} else {");
    if (has_kernel)
        multiply_by_dot(w, a, b, variable);
    else
        multiply_by_kernel(w, a, b, spell(w, "&%s", variable));
    emit(w, "}");
    return result;
}

const Term *array_product(Writer *w, const Term *a, const Term *b) {
    if (!is_term_of(a, TYPE_ARRAY) || !is_term_of(b, TYPE_ARRAY)) return NULL;
    DType dtype = dtype_promote(a->type.dtype, b->type.dtype);
    int left = a->type.count, right = b->type.count, ndim = 0;
    if (left > 2 || right > 2 || dtype == DTYPE_BOOL || is_half(dtype) || a->single_axes ||
        b->single_axes)
        return NULL;
    w->weight += 16;
    if (left + right == 2) return dot_product(w, a, b, dtype);
    const char *sizes[2];
    if (left == 2) sizes[ndim++] = spell(w, "%sn0", a->name);
    if (right == 2) sizes[ndim++] = spell(w, "%sn1", b->name);
    const Term *result = array_of_shape(w, dtype, ndim, sizes);
    if (!result) return NULL;
    emit(w, "{");
    multiply_by_kernel(w, a, b, spell(w, "%sp", result->name));
    emit(w, "}");
    return result;
}
