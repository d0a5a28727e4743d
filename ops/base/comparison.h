#ifndef TSR_OPS_BASE_COMPARISON_H
#define TSR_OPS_BASE_COMPARISON_H

#include "ops/base/operation.h"

/* What a comparison gives for two operands whose order is below, at or above zero. */
static inline bool comparison_outcome(OperationId id, int order) {
    switch (id) {
    case OP_EQUAL: return order == 0;
    case OP_NOT_EQUAL: return order != 0;
    case OP_LESS: return order < 0;
    case OP_LESS_EQUAL: return order <= 0;
    case OP_GREATER: return order > 0;
    default: return order >= 0;
    }
}

#endif
