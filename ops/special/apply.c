/* Runs a special function over tensors and batches. Each element costs far more than a pass over
 * memory, so nothing is gained by fusing it. */
#include "ops/base/parallel.h"
#include "ops/special/special.h"

#include <math.h>

enum { ELEMENTS_PER_TASK = 1 << 10, PASSES_PER_ELEMENT = 100 };

typedef struct {
    const SpecialFunction *function;
    Tensor *operands[MAX_OPERANDS]; /* Contiguous float64: one element, or as many as the result. */
    Tensor *result;
} Job;

static double *elements_of(const Tensor *x) {
    return (double *)(void *)x->data;
}

static double element_at(const Job *job, int64_t position) {
    double operands[MAX_OPERANDS];
    for (int i = 0; i < job->function->arity; i++) {
        operands[i] = elements_of(job->operands[i])[job->operands[i]->size == 1 ? 0 : position];
        if (isnan(operands[i])) return NAN;
    }
    return job->function->compute(operands);
}

static void run_task(void *data, int64_t task, int worker) {
    (void)worker;
    const Job *job = data;
    int64_t end = min_int((task + 1) * ELEMENTS_PER_TASK, job->result->size);
    for (int64_t i = task * ELEMENTS_PER_TASK; i < end; i++)
        elements_of(job->result)[i] = element_at(job, i);
}

/* x, in the shape and the dtype that it has in common with the other. Consumes x. */
static Formula *joined(Context *ctx, Formula *x, Formula *other) {
    return formula_cond(ctx, formula_of_scalar(ctx, scalar_bool(true)), x, formula_retain(other));
}

static Tensor *stored_as_doubles(Context *ctx, Formula *x) {
    SCOPED_TENSOR stored = formula_store(ctx, formula_cast(ctx, x, DTYPE_FLOAT64));
    return stored ? tensor_contiguous(ctx, stored) : NULL;
}

static Tensor *spread(Context *ctx, Formula *operand, Formula *model) {
    Formula *x = formula_cast(ctx, formula_retain(operand), DTYPE_FLOAT64);
    return stored_as_doubles(ctx, formula_rank(operand) == 0 ? x : joined(ctx, x, model));
}

static Tensor *computed(Context *ctx, Job *job, Formula *const *operands, Formula *model) {
    const Tensor *largest = NULL;
    for (int i = 0; i < job->function->arity; i++) {
        if (!(job->operands[i] = spread(ctx, operands[i], model))) return NULL;
        if (!largest || job->operands[i]->ndim > 0) largest = job->operands[i];
    }
    SCOPED_TENSOR result =
        largest ? tensor_new(ctx, DTYPE_FLOAT64, largest->ndim, largest->shape) : NULL;
    if (!(job->result = result)) return NULL;
    int64_t tasks = (result->size + ELEMENTS_PER_TASK - 1) / ELEMENTS_PER_TASK;
    if (!parallel_run(ctx, tasks, PASSES_PER_ELEMENT * result->size, run_task, job)) return NULL;
    return batch_from_offsets(ctx, result, largest->offsets);
}

static Tensor *apply_as(Context *ctx, Job *job, Formula *const *operands, Formula *model) {
    DType dtype = formula_dtype(model);
    if (dtype_is_complex(dtype))
        return fail_null(ctx, "%s needs real numbers, not %s", job->function->name,
                         dtype_name(dtype));
    SCOPED_TENSOR wide = computed(ctx, job, operands, model);
    return wide ? tensor_cast(ctx, wide, dtype_is_float(dtype) ? dtype : DTYPE_FLOAT64) : NULL;
}

Tensor *special_apply(Context *ctx, const SpecialFunction *function, Formula *const *operands) {
    Formula *model = formula_retain(operands[0]);
    for (int i = 1; i < function->arity; i++) model = joined(ctx, model, operands[i]);
    Job job = {.function = function};
    Tensor *result = model ? apply_as(ctx, &job, operands, model) : NULL;
    for (int i = 0; i < function->arity; i++) tensor_release(job.operands[i]);
    formula_release(model);
    return result;
}
