/* One routine, run on each matrix of a stack. */
#ifndef TSR_OPS_LINALG_ROUTINE_JOB_H
#define TSR_OPS_LINALG_ROUTINE_JOB_H

#include "ops/linalg/routine.h"

enum { OWN_WORK = MAX_SLOTS, REAL_WORK, INDEX_WORK, REGION_COUNT };

typedef struct {
    Context *ctx;
    const Routine *routine;
    Tensor *inputs[2];
    Parts *parts;
    Shape stack;
    int64_t matrices, per_task;
    bool threaded, isolated;
    Slot regions[REGION_COUNT];
    char *memory;
    size_t worker_bytes;
} Job;

static inline DType element_dtype(const Routine *routine, Element element) {
    if (element == ELEMENT_INDEX) return DTYPE_INT32;
    bool is_complex = element == ELEMENT_OWN ? routine->is_complex : element == ELEMENT_COMPLEX;
    return is_complex ? DTYPE_COMPLEX128 : DTYPE_FLOAT64;
}

/* Fills the parts, given the job's fields up to `matrices`. */
bool job_run(Context *ctx, Job *job);

#endif
