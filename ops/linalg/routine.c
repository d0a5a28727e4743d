/* A routine's operands in the dtype that LAPACK takes, and its results in the caller's. */
#include "ops/fused/formula.h"
#include "ops/linalg/routine_job.h"

/* The square workspaces of a larger matrix overflow LAPACK's 32-bit sizes. */
enum { LARGEST_DECOMPOSITION = 20000 };

static bool make_outputs(Context *ctx, const Job *job) {
    const Routine *routine = job->routine;
    for (int i = 0; i < routine->output_count; i++) {
        Output output = routine->outputs[i];
        Shape shape = job->stack;
        if (output.ndim > 0) shape.sizes[shape.ndim++] = output.rows;
        if (output.ndim > 1) shape.sizes[shape.ndim++] = output.columns;
        DType dtype = element_dtype(routine, routine->slots[output.slot].element);
        Tensor *result = tensor_new(ctx, dtype, shape.ndim, shape.sizes);
        if (!result) return false;
        job->parts->items[job->parts->count++] = result;
    }
    return true;
}

static bool is_single_precision(const Tensor *x) {
    return dtype_is_inexact(x->dtype) && dtype_real_part(x->dtype) != DTYPE_FLOAT64;
}

static bool narrow_outputs(Context *ctx, const Routine *routine, Parts *parts) {
    if (!is_single_precision(routine->a) || (routine->b && !is_single_precision(routine->b))) {
        return true;
    }
    for (int i = 0; i < parts->count; i++) {
        Tensor *wide = parts->items[i];
        if (!dtype_is_inexact(wide->dtype)) continue;
        DType dtype = dtype_is_complex(wide->dtype) ? DTYPE_COMPLEX64 : DTYPE_FLOAT32;
        parts->items[i] = tensor_cast(ctx, wide, dtype);
        tensor_release(wide);
        if (!parts->items[i]) return false;
    }
    return true;
}

static bool give_offsets(Context *ctx, Tensor *offsets, Parts *parts) {
    for (int i = 0; offsets && i < parts->count; i++) {
        SCOPED_TENSOR steps = parts->items[i];
        parts->items[i] = batch_from_offsets(ctx, steps, offsets);
        if (!parts->items[i]) return false;
    }
    return true;
}

bool routine_run(Context *ctx, const Routine *routine, Parts *parts) {
    parts->count = 0;
    if (routine->asks_for_work && min_int(routine->m, routine->n) > LARGEST_DECOMPOSITION) {
        return fail(ctx, "%s takes matrices whose shorter side is at most %d, not shape %s",
                    routine->name, LARGEST_DECOMPOSITION, tensor_shape_text(routine->a).text);
    }
    DType dtype = element_dtype(routine, ELEMENT_OWN);
    SCOPED_TENSOR a = tensor_cast(ctx, routine->a, dtype);
    SCOPED_TENSOR b = a && routine->b ? tensor_cast(ctx, routine->b, dtype) : NULL;
    if (!a || (routine->b && !b)) return false;
    Job job = {ctx, routine, {a, b}, .parts = parts};
    bool done = stack_broadcast(ctx, a, b ? b : a, &job.stack) &&
                shape_count(ctx, job.stack.ndim, job.stack.sizes, &job.matrices) &&
                make_outputs(ctx, &job) && lapack_load(ctx) && job_run(ctx, &job) &&
                narrow_outputs(ctx, routine, parts) && give_offsets(ctx, a->offsets, parts);
    if (!done) parts_release(parts);
    return done;
}
