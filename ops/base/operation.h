/* The elementwise operations. */
#ifndef TSR_OPS_BASE_OPERATION_H
#define TSR_OPS_BASE_OPERATION_H

#include "ops/base/scalar.h"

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
    OP_FLOAT_POWER,
    OP_FMOD,
    OP_GCD,
    OP_LCM,
    OP_SQUARE,
    OP_RECIPROCAL,
    OP_SIGN,
    OP_FABS,
    OP_FMAX,
    OP_FMIN,
    OP_LOGICAL_XOR,
    OP_BITWISE_COUNT,
    OP_SIGNBIT,
    OP_ISPOSINF,
    OP_ISNEGINF,
    OP_FLOOR,
    OP_CEIL,
    OP_TRUNC,
    OP_RINT,
    OP_COPYSIGN,
    OP_NEXTAFTER,
    OP_HEAVISIDE,
    OP_LDEXP,
    OP_CBRT,
    OP_HYPOT,
    OP_EXP2,
    OP_EXPM1,
    OP_LOG2,
    OP_LOG10,
    OP_LOG1P,
    OP_LOGADDEXP,
    OP_LOGADDEXP2,
    OP_SIN,
    OP_COS,
    OP_TAN,
    OP_ARCSIN,
    OP_ARCCOS,
    OP_ARCTAN,
    OP_ARCTAN2,
    OP_SINH,
    OP_COSH,
    OP_TANH,
    OP_ARCSINH,
    OP_ARCCOSH,
    OP_ARCTANH,
    OP_DEG2RAD,
    OP_RAD2DEG,
    OP_ERF,
    OP_ERFC,
    OP_SIGMOID,
    OP_RELU,
    OP_PAST_GAP, /* For gradients; see interp/grad/rule.h. */
    /* The rest have no built-in of their own. */
    OP_COND,
    OP_COMPLEX,  /* From a real and an imaginary part. */
    OP_MANTISSA, /* The two results of frexp. */
    OP_EXPONENT,
    OP_CAST, /* Only as a step of a plan; see formula_cast. */
    OP_COUNT
} OperationId;

enum { MAX_OPERANDS = 3 };

/* How an operation chooses the dtype that it computes in. Its kernel sets the result's. */
typedef enum {
    TYPING_PROMOTE,    /* The operands' common dtype. */
    TYPING_ARITHMETIC, /* The same, but plain bools alone count as integers, as in Python. */
    TYPING_COUNTING,   /* The same again, and bool tensors count as int8. */
    TYPING_COMPARE,    /* The common dtype, but integers always compare by value. */
    TYPING_FLOAT,      /* The smallest float that holds every operand. */
    TYPING_DIVIDE,     /* The common dtype, or float64 for integers. */
    TYPING_DOUBLE,     /* At least float64. */
    TYPING_LOGICAL,    /* Bool. */
    TYPING_SCALE,      /* A float, and an int64 exponent. */
    TYPING_CHOOSE      /* A bool, and the common dtype of the others. */
} Typing;

/* The interpreter makes a built-in of each row that has a signature. */
typedef struct {
    const char *signature; /* "arctan2(x1: formula, x2: formula)"; see interp/values/builtin.h. */
    const char *aliases;   /* Other names, with spaces between, or NULL. */
    const char *help, *example, *gives;
    int arity;
    Typing typing;
} Operation;

extern const Operation operations[OP_COUNT];

typedef struct {
    char text[24];
} OperationName;

/* NumPy's name, such as "add", also for a row with no signature. */
OperationName operation_name(OperationId id);

/* The operation on single numbers, with the bits that a tensor would get, and no allocation. The
 * result is plain when all operands are. int64 overflow and division by zero are errors here. */
bool operation_on_scalars(Context *ctx, OperationId id, const Scalar *operands, Scalar *result);

#endif
