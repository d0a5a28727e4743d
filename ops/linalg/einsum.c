/* Each operand becomes a term with one axis per distinct label, and none of size 1. Terms are then
 * joined two at a time, greedily, by the pair whose result is smallest beside them. A pair that
 * sums over a shared label is a stack of matrix products; any other is one fused pass. */
#include "ops/linalg/einsum.h"

#include "ops/linalg/einsum_pattern.h"
#include "ops/linalg/matmul.h"
#include "ops/reduce/reduce.h"
#include "ops/view.h"

#include <math.h>
#include <string.h>

typedef struct {
    Tensor *x;
    Labels labels;
} Term;

typedef struct {
    Context *ctx;
    EinsumPattern pattern;
    DType dtype;
    int count;
    Term terms[MAX_EINSUM_OPERANDS];
} Contraction;

/* ---- Labels ---- */

static int find_label(const Labels *labels, Label label) {
    const Label *found = memchr(labels->items, label, labels->count);
    return found ? (int)(found - labels->items) : -1;
}

/* Adds those of `from` that are in `wanted`. The caller has checked that they fit. */
static void add_labels(Labels *to, const Labels *from, LabelSet wanted) {
    for (int i = 0; i < from->count; i++) {
        if (wanted & label_bit(from->items[i])) to->items[to->count++] = from->items[i];
    }
}

static int set_count(LabelSet set) {
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll((uint64_t)(set >> 64));
}

static double set_size(const Contraction *c, LabelSet set) {
    double size = 1;
    for (int half = 0; half < LABEL_COUNT; half += 64) {
        for (uint64_t bits = (uint64_t)(set >> half); bits; bits &= bits - 1) {
            size *= (double)c->pattern.sizes[half + __builtin_ctzll(bits)];
        }
    }
    return size;
}

static Shape shape_of_labels(const Contraction *c, const Labels *labels) {
    Shape shape = {.ndim = labels->count};
    for (int i = 0; i < labels->count; i++) shape.sizes[i] = c->pattern.sizes[labels->items[i]];
    return shape;
}

/* The labels that the result or some term other than these two still needs. */
static LabelSet needed_beyond(const Contraction *c, int first, int second) {
    LabelSet needed = label_set(&c->pattern.output);
    for (int i = 0; i < c->count; i++) {
        if (i != first && i != second) needed |= label_set(&c->terms[i].labels);
    }
    return needed;
}

/* ---- Terms ---- */

/* A view with these labels. One that the term repeats walks a diagonal; one it lacks has size 1. */
static Tensor *arranged(Context *ctx, const Term *term, const Labels *labels) {
    int64_t shape[MAX_AXES], strides[MAX_AXES] = {0};
    for (int i = 0; i < labels->count; i++) shape[i] = 1;
    for (int axis = 0; axis < term->labels.count; axis++) {
        int to = find_label(labels, term->labels.items[axis]);
        if (to < 0) continue;
        shape[to] = term->x->shape[axis];
        strides[to] += term->x->strides[axis];
    }
    return tensor_view(ctx, term->x, 0, labels->count, shape, strides);
}

static bool add_term(Contraction *c, Tensor *operand, const Labels *given) {
    Term *term = &c->terms[c->count++];
    *term = (Term){0};
    for (int axis = 0; axis < given->count; axis++) {
        if (operand->shape[axis] == 1 || find_label(&term->labels, given->items[axis]) >= 0)
            continue;
        term->labels.items[term->labels.count++] = given->items[axis];
    }
    SCOPED_TENSOR view = arranged(c->ctx, &(Term){operand, *given}, &term->labels);
    term->x = view ? tensor_cast(c->ctx, view, c->dtype) : NULL;
    return term->x != NULL;
}

/* Consumes a formula whose axes have these labels, and sums over those that are not kept. */
static Term summed(const Contraction *c, Formula *formula, const Labels *labels, LabelSet kept) {
    Term result = {0};
    add_labels(&result.labels, labels, kept);
    bool is_bool = c->dtype == DTYPE_BOOL;
    Reduction sum = {is_bool ? REDUCE_ANY : REDUCE_SUM, .dtype = is_bool ? DTYPE_NONE : c->dtype};
    for (int i = 0; i < labels->count; i++) {
        if (!(kept & label_bit(labels->items[i]))) sum.axes |= 1U << i;
    }
    if (!formula) return result;
    result.x = sum.axes ? formula_reduce(c->ctx, formula, &sum) : formula_store(c->ctx, formula);
    return result;
}

static bool sum_own_labels(Contraction *c, int index) {
    Term *term = &c->terms[index];
    SCOPED_TENSOR x = term->x;
    *term = summed(c, formula_of(c->ctx, x), &term->labels, needed_beyond(c, index, index));
    return term->x != NULL;
}

/* ---- Pairs ---- */

static Term join_elementwise(const Contraction *c, const Term *a, const Term *b, LabelSet kept) {
    Context *ctx = c->ctx;
    Labels labels = a->labels;
    add_labels(&labels, &b->labels, ~label_set(&a->labels));
    SCOPED_TENSOR left = arranged(ctx, a, &labels);
    SCOPED_TENSOR right = left ? arranged(ctx, b, &labels) : NULL;
    if (!right) return (Term){0};
    Formula *product =
        formula_binary(ctx, OP_MULTIPLY, formula_of(ctx, left), formula_of(ctx, right));
    return summed(c, product, &labels, kept);
}

/* The term as a stack of matrices, whose rows and columns each merge several labels. */
static Tensor *as_matrices(const Contraction *c, const Term *term, const Labels *stack,
                           const Labels *rows, const Labels *columns) {
    Labels order = *stack;
    add_labels(&order, rows, ~(LabelSet)0);
    add_labels(&order, columns, ~(LabelSet)0);
    Shape shape = shape_of_labels(c, stack);
    SCOPED_TENSOR view = arranged(c->ctx, term, &order);
    if (!view || !shape_append(c->ctx, &shape, (int64_t)set_size(c, label_set(rows))) ||
        !shape_append(c->ctx, &shape, (int64_t)set_size(c, label_set(columns)))) {
        return NULL;
    }
    return tensor_reshape(c->ctx, view, shape.ndim, shape.sizes);
}

static Term join_by_matmul(const Contraction *c, const Term *a, const Term *b, LabelSet kept) {
    LabelSet shared = label_set(&a->labels) & label_set(&b->labels);
    Labels stack = {0}, rows = {0}, depth = {0}, columns = {0};
    add_labels(&stack, &a->labels, shared & kept);
    add_labels(&rows, &a->labels, ~shared);
    add_labels(&depth, a->x->size >= b->x->size ? &a->labels : &b->labels, shared & ~kept);
    add_labels(&columns, &b->labels, ~shared);
    SCOPED_TENSOR left = as_matrices(c, a, &stack, &rows, &depth);
    SCOPED_TENSOR right = left ? as_matrices(c, b, &stack, &depth, &columns) : NULL;
    SCOPED_TENSOR product = right ? tensor_matmul(c->ctx, left, right) : NULL;
    Term result = {.labels = stack};
    add_labels(&result.labels, &rows, kept);
    add_labels(&result.labels, &columns, kept);
    Shape shape = shape_of_labels(c, &result.labels);
    result.x = product ? tensor_reshape(c->ctx, product, shape.ndim, shape.sizes) : NULL;
    return result;
}

static bool join_pair(Contraction *c, int first, int second) {
    Term *a = &c->terms[first], *b = &c->terms[second];
    LabelSet in_a = label_set(&a->labels), in_b = label_set(&b->labels);
    LabelSet kept = needed_beyond(c, first, second) & (in_a | in_b);
    if (!check_axis_count(c->ctx, set_count(kept))) return false;
    bool has_matrix = kept != (in_a | in_b) && in_a != in_b;
    Term joined = (has_matrix ? join_by_matmul : join_elementwise)(c, a, b, kept);
    tensor_release(a->x);
    tensor_release(b->x);
    *a = joined;
    *b = c->terms[--c->count];
    return joined.x != NULL;
}

/* Outer products come last, and the work to do settles a tie. */
static bool join_best_pair(Contraction *c) {
    int best[2] = {0, 1};
    double lowest = INFINITY;
    bool best_is_outer = true;
    for (int i = 0; i < c->count; i++) {
        for (int j = i + 1; j < c->count; j++) {
            LabelSet in_a = label_set(&c->terms[i].labels), in_b = label_set(&c->terms[j].labels);
            double cost = set_size(c, (in_a | in_b) & needed_beyond(c, i, j)) - set_size(c, in_a) -
                          set_size(c, in_b) + 1e-6 * set_size(c, in_a | in_b);
            bool is_outer = in_a && in_b && !(in_a & in_b);
            if (is_outer == best_is_outer ? cost >= lowest : is_outer) continue;
            best[0] = i;
            best[1] = j;
            lowest = cost;
            best_is_outer = is_outer;
        }
    }
    return join_pair(c, best[0], best[1]);
}

static Tensor *contract(Contraction *c, int count, Tensor *const *operands) {
    for (int i = 0; i < count; i++) {
        if (operands[i]->size > 0) continue;
        Shape shape = shape_of_labels(c, &c->pattern.output);
        return tensor_zeros(c->ctx, c->dtype, shape.ndim, shape.sizes);
    }
    for (int i = 0; i < count; i++) {
        if (!add_term(c, operands[i], &c->pattern.inputs[i])) return NULL;
    }
    for (int i = 0; i < count; i++) {
        if (!sum_own_labels(c, i)) return NULL;
    }
    while (c->count > 1) {
        if (!join_best_pair(c)) return NULL;
    }
    return arranged(c->ctx, &c->terms[0], &c->pattern.output);
}

/* A float goes first, since two integers may promote to one that it cannot hold. */
static DType common_dtype(int count, Tensor *const *operands) {
    unsigned dtypes = 0;
    for (int i = 0; i < count; i++) dtypes |= 1U << operands[i]->dtype;
    return dtype_promote_all(dtypes);
}

Tensor *tensor_einsum(Context *ctx, const char *pattern, int count, Tensor *const *operands,
                      DType dtype) {
    if (dtype == DTYPE_NONE) dtype = common_dtype(count, operands);
    bool widens = count > 1 && (dtype == DTYPE_FLOAT16 || dtype == DTYPE_BFLOAT16);
    Contraction c = {.ctx = ctx, .dtype = widens ? DTYPE_FLOAT32 : dtype};
    if (!einsum_pattern_read(ctx, pattern, count, operands, &c.pattern)) return NULL;
    SCOPED_TENSOR result = contract(&c, count, operands);
    for (int i = 0; i < c.count; i++) tensor_release(c.terms[i].x);
    return result ? tensor_cast(ctx, result, dtype) : NULL;
}
