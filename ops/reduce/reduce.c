/* From a reduction as the user asks for it, to segments and a method. */
#include "ops/reduce/reduce.h"

#include "ops/fused/compound.h"
#include "ops/fused/plan.h"
#include "ops/reduce/arrange.h"
#include "ops/reduce/method.h"

#include <inttypes.h>

static const char *const kind_names[] = {[REDUCE_MIN] = "min",
                                         [REDUCE_MAX] = "max",
                                         [REDUCE_ARGMIN] = "argmin",
                                         [REDUCE_ARGMAX] = "argmax"};

static bool is_extreme(ReduceKind kind) {
    return kind == REDUCE_MIN || kind == REDUCE_MAX;
}

static bool needs_elements(const Reduction *reduction) {
    if (reduction->kind == REDUCE_ARGMIN || reduction->kind == REDUCE_ARGMAX) return true;
    return is_extreme(reduction->kind) && !reduction->initial;
}

static bool hint_initial(Context *ctx, ReduceKind kind) {
    return is_extreme(kind) &&
           hint(ctx, "initial= gives a value to start from, as in max(x, initial=0)");
}

static bool fail_empty(Context *ctx, ReduceKind kind) {
    fail(ctx, "cannot take the %s of an empty axis or selection", kind_names[kind]);
    return hint_initial(ctx, kind);
}

static bool check_not_empty(Context *ctx, ReduceKind kind, const Segments *segments) {
    if (segments->length == 0) return fail_empty(ctx, kind);
    for (int64_t i = 0; segments->offsets && i < segments->count; i++) {
        if (segments->offsets[i] < segments->offsets[i + 1]) continue;
        fail(ctx, "cannot take the %s of sequence %" PRId64 ", which is empty", kind_names[kind],
             i);
        return hint_initial(ctx, kind);
    }
    return true;
}

/* What becomes of a batch's first two axes. */
typedef enum { NOT_A_BATCH, WITHIN_STEPS, OVER_TIME, OVER_ALL_STEPS } BatchUse;

typedef struct {
    const Reduction *reduction;
    Method method;
    BatchUse use;
    Tensor *offsets;
    Shape shape;     /* Packed. */
    AxisSet reduced; /* Of the packed shape. */
    Arrangement arrangement;
} Request;

static bool resolve_axes(Context *ctx, Request *request) {
    AxisSet axes = request->reduction->axes;
    request->reduced = request->offsets ? axes >> 1 : axes;
    request->use = NOT_A_BATCH;
    if (!request->offsets) return true;
    if (axes_contain(axes, 0) && !axes_contain(axes, 1)) return fail_across_sequences(ctx);
    request->use = axes_contain(axes, 0)   ? OVER_ALL_STEPS
                   : axes_contain(axes, 1) ? OVER_TIME
                                           : WITHIN_STEPS;
    return true;
}

static Freedom freedom_of(const Request *request) {
    if (request->use == OVER_TIME) return ARRANGE_TIME_FIRST;
    Grouping grouping = request->method.reducer->grouping;
    bool order_shows = grouping == GROUP_IN_ORDER || grouping == GROUP_NEVER;
    return order_shows ? ARRANGE_KEEPING_ORDER : ARRANGE_FREELY;
}

static Segments segments_of(const Request *request) {
    const Arrangement *arrangement = &request->arrangement;
    Shape shape;
    shape.ndim = arrangement->ndim;
    for (int i = 0; i < shape.ndim; i++)
        shape.sizes[i] = request->shape.sizes[arrangement->order[i]];
    return segments_along(&shape, arrangement->first, arrangement->end,
                          request->use == OVER_TIME ? request->offsets : NULL);
}

/* The kept axes lie in memory in their arranged order, which is the one that results come in. */
static Tensor *new_result(Context *ctx, const Request *request) {
    int64_t kept_strides[MAX_AXES], sizes[MAX_AXES], strides[MAX_AXES];
    uint64_t stride = dtype_size(request->method.result);
    for (int i = request->shape.ndim - 1; i >= 0; i--) {
        int axis = request->arrangement.order[i];
        kept_strides[axis] = (int64_t)stride;
        if (!axes_contain(request->reduced, axis)) stride *= request->shape.sizes[axis];
    }
    int ndim = 0;
    bool keepdims = request->reduction->keepdims;
    if (request->use == OVER_TIME || (request->use == OVER_ALL_STEPS && keepdims)) {
        sizes[ndim] = request->use == OVER_TIME ? request->offsets->size - 1 : 1;
        strides[ndim++] = (int64_t)stride;
    }
    for (int axis = 0; axis < request->shape.ndim; axis++) {
        bool is_reduced = axes_contain(request->reduced, axis);
        if (is_reduced && !keepdims) continue;
        sizes[ndim] = is_reduced ? 1 : request->shape.sizes[axis];
        strides[ndim++] = kept_strides[axis];
    }
    SCOPED_TENSOR result = tensor_new(ctx, request->method.result, ndim, sizes);
    if (!result) return NULL;
    return ndim < 2 ? tensor_retain(result) : tensor_view(ctx, result, 0, ndim, sizes, strides);
}

static Formula *cast_if_given(Context *ctx, Formula *formula, DType dtype) {
    bool is_needed = formula && dtype != DTYPE_NONE && dtype != formula_dtype(formula);
    return is_needed ? formula_cast(ctx, formula, dtype) : formula;
}

static Method method_for(const Reduction *reduction, const Formula *formula) {
    DType dtype = reduction->dtype == DTYPE_NONE ? formula_dtype(formula) : reduction->dtype;
    return method_choose(reduction->kind, dtype, reduction->dtype);
}

/* Consumes. */
static Formula *as_input(Context *ctx, Formula *formula, const Reduction *reduction,
                         const Method *method) {
    return cast_if_given(ctx, cast_if_given(ctx, formula, reduction->dtype), method->input);
}

/* A sum of float64 can square its elements itself, which spares a pass over each block. */
static Formula *without_square(Formula *formula, Method *method) {
    Formula *base = formula_dtype(formula) == DTYPE_FLOAT64 ? formula_squared(formula) : NULL;
    if (!base || method->reducer != total_kernels()->sum[DTYPE_FLOAT64]) return formula;
    method->reducer = total_kernels()->squares;
    return base;
}

static bool run_request(Context *ctx, const Request *request, Formula *formula, void *results) {
    Segments segments = segments_of(request);
    const Reduction *reduction = request->reduction;
    if (needs_elements(reduction) && !check_not_empty(ctx, reduction->kind, &segments))
        return false;
    Method method = request->method;
    Formula *input = formula_retain(without_square(formula, &method));
    input = arrangement_apply(ctx, &request->arrangement, &request->shape, input);
    input = as_input(ctx, input, reduction, &method);
    bool done = input && reduce_segments(ctx, &method, input, &segments, results);
    formula_release(input);
    return done;
}

static bool request_of(Context *ctx, Request *request, const Formula *formula,
                       const Reduction *reduction) {
    request->reduction = reduction;
    request->method = method_for(reduction, formula);
    request->offsets = formula_offsets(formula);
    request->shape = packed_shape(formula);
    if (!resolve_axes(ctx, request)) return false;
    request->arrangement =
        arrange_axes(formula, &request->shape, request->reduced, freedom_of(request));
    return true;
}

static Tensor *reduce_dense(Context *ctx, Formula *formula, const Reduction *reduction) {
    Request request;
    if (!request_of(ctx, &request, formula, reduction)) return NULL;
    SCOPED_TENSOR result = new_result(ctx, &request);
    if (!result || !run_request(ctx, &request, formula, result->data)) return NULL;
    return batch_from_offsets(ctx, result, request.use == WITHIN_STEPS ? request.offsets : NULL);
}

static bool reduce_whole_selection(Context *ctx, const Formula *selection,
                                   const Reduction *reduction, const Method *method, void *result) {
    Formula *values = as_input(ctx, formula_retain(selection_values(selection)), reduction, method);
    int64_t chosen;
    bool done =
        values && reduce_selected(ctx, method, values, selection_mask(selection), result, &chosen);
    formula_release(values);
    return done && (chosen > 0 || !needs_elements(reduction) || fail_empty(ctx, reduction->kind));
}

/* A selection is reduced as it is made if it gives one result, by parts that can be joined. */
static Formula *stored_unless_fusable(Context *ctx, Formula *formula, const Reduction *reduction) {
    if (!formula || !formula_is_selection(formula)) return formula;
    bool is_whole = reduction->axes == axes_all(formula_rank(formula)) && !reduction->keepdims;
    if (is_whole && method_for(reduction, formula).reducer->grouping != GROUP_NEVER) return formula;
    return formula_sized(ctx, formula);
}

static Tensor *reduce_selection(Context *ctx, Formula *selection, const Reduction *reduction) {
    Method method = method_for(reduction, selection);
    SCOPED_TENSOR result = tensor_new(ctx, method.result, 0, NULL);
    if (!result || !reduce_whole_selection(ctx, selection, reduction, &method, result->data))
        return NULL;
    return tensor_retain(result);
}

/* Empty axes have given the identity, so the initial value can be joined last. */
static Tensor *with_initial(Context *ctx, Tensor *result, const Reduction *reduction) {
    static const OperationId joins[] = {[REDUCE_SUM] = OP_ADD,
                                        [REDUCE_PROD] = OP_MULTIPLY,
                                        [REDUCE_MIN] = OP_MINIMUM,
                                        [REDUCE_MAX] = OP_MAXIMUM};
    if (!scalar_check_fits(ctx, *reduction->initial, result->dtype)) {
        hint(ctx, "initial= takes the dtype of the result; float64(x) holds any value");
        return NULL;
    }
    Scalar initial = scalar_cast(*reduction->initial, result->dtype);
    initial.plain = false;
    return formula_store(ctx,
                         formula_binary(ctx, joins[reduction->kind],
                                        formula_of_scalar(ctx, initial), formula_of(ctx, result)));
}

Tensor *formula_reduce(Context *ctx, Formula *formula, const Reduction *reduction) {
    formula = stored_unless_fusable(ctx, formula, reduction);
    if (!formula) return NULL;
    SCOPED_TENSOR result = formula_is_selection(formula) ? reduce_selection(ctx, formula, reduction)
                                                         : reduce_dense(ctx, formula, reduction);
    formula_release(formula);
    if (!result) return NULL;
    return reduction->initial ? with_initial(ctx, result, reduction) : tensor_retain(result);
}

bool formula_reduce_all(Context *ctx, Formula *formula, ReduceKind kind, Scalar *result) {
    if (!formula) return false;
    Reduction reduction = {kind, axes_all(formula_rank(formula)), .dtype = DTYPE_NONE};
    formula = stored_unless_fusable(ctx, formula, &reduction);
    if (!formula) return false;
    _Alignas(16) char element[MAX_ELEMENT_SIZE];
    Request request;
    bool done;
    if (formula_is_selection(formula)) {
        request.method = method_for(&reduction, formula);
        done = reduce_whole_selection(ctx, formula, &reduction, &request.method, element);
    } else {
        done = request_of(ctx, &request, formula, &reduction) &&
               run_request(ctx, &request, formula, element);
    }
    formula_release(formula);
    if (done) *result = scalar_load(request.method.result, element);
    return done;
}
