/* The elementwise operations. */
#ifndef TSR_OPS_FUSED_OPERATION_H
#define TSR_OPS_FUSED_OPERATION_H

#include "ops/scalar.h"

typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_FLOOR_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_BITWISE_AND,
    OP_BITWISE_OR,
    OP_BITWISE_XOR,
    OP_LEFT_SHIFT,
    OP_RIGHT_SHIFT,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_LOGICAL_AND,
    OP_LOGICAL_OR,
    OP_LOGICAL_NOT,
    OP_NEGATIVE,
    OP_POSITIVE,
    OP_INVERT,
    OP_ABSOLUTE,
    OP_MAXIMUM,
    OP_MINIMUM,
    OP_SQRT,
    OP_EXP,
    OP_LOG,
    OP_ISNAN,
    OP_ISINF,
    OP_ISFINITE,
    OP_REAL,
    OP_IMAG,
    OP_CONJUGATE,
    OP_COND,
    OP_COUNT /* The others are named in the same way: OP_ and NumPy's name. */
} OperationId;

enum { MAX_OPERANDS = 3 };

/* The interpreter makes a built-in of each row that has a signature. */
typedef struct {
    const char *signature; /* "arctan2(x1: formula, x2: formula)"; see interp/builtin.h. */
    const char *aliases;   /* Other names, with spaces between, or NULL. */
    const char *help, *example, *gives;
    int arity;
} Operation;

extern const Operation operations[OP_COUNT];

/* The operation on single numbers, with the bits that a tensor would get, and no allocation. The
 * result is plain when all operands are. int64 overflow and division by zero are errors here. */
bool operation_on_scalars(Context *ctx, OperationId id, const Scalar *operands, Scalar *result);

#endif
