/* One way of computing an operation, for operands of known dtypes. Private to ops/native/. */
#ifndef TSR_OPS_NATIVE_COMPUTATION_H
#define TSR_OPS_NATIVE_COMPUTATION_H

#include "ops/fused/typing.h"
#include "ops/native/writer.h"

typedef struct {
    OperationId id;
    Signature signature;
    bool by_value; /* Compares integers. It has no kernel, and operands[] are int64 or uint64. */
} Computation;

/* The operation as a C expression of `a`, `b` and `c`, or NULL where only its kernel will do. */
const char *inline_form(const Computation *how);

/* C for the result, as an element of a tensor would get it. The operands are C too, and are of the
 * signature's dtypes. */
const char *element_computed(Writer *w, const Computation *how, const char *const *operands);

/* The same for single numbers, where int64 does not wrap. It may leave. */
const char *number_computed(Writer *w, const Computation *how, const char *const *operands);

/* Where an operand is an array (arrays.c). */
const Term *array_computed(Writer *w, const Computation *how, const Term *const *operands);

#endif
