/* Functions as values: those written in tsr, and built-ins with their signatures parsed. */
#ifndef TSR_INTERP_VALUES_FUNCTION_H
#define TSR_INTERP_VALUES_FUNCTION_H

#include "interp/values/builtin.h"
#include "interp/values/program.h"
#include "interp/values/sharing.h"

#include <string.h>

typedef enum {
    TAKES_ANYTHING,
    TAKES_FORMULA,
    TAKES_TENSOR,
    TAKES_ARRAY,
    TAKES_INT,
    TAKES_FLOAT,
    TAKES_BOOL,
    TAKES_NUMBER,
    TAKES_STRING,
    TAKES_DTYPE,
    TAKES_DICT,
    TAKES_LIST,
    TAKES_FUNCTION,
    TAKES_CODE,
    PARAMETER_TYPE_COUNT
} ParameterType;

/* Whether a parameter of this type takes the value with no conversion. */
static inline bool is_ready_for(ParameterType type, Value value) {
    static const ValueKind kinds[PARAMETER_TYPE_COUNT] = {
        [TAKES_TENSOR] = VALUE_TENSOR, [TAKES_ARRAY] = VALUE_TENSOR, [TAKES_INT] = VALUE_INT,
        [TAKES_FLOAT] = VALUE_FLOAT,   [TAKES_BOOL] = VALUE_BOOL,    [TAKES_STRING] = VALUE_STRING,
        [TAKES_DTYPE] = VALUE_DTYPE,   [TAKES_DICT] = VALUE_DICT,    [TAKES_LIST] = VALUE_LIST,
        [TAKES_CODE] = VALUE_CODE};
    return type <= TAKES_FORMULA || value.kind == kinds[type];
}

typedef struct {
    const char *name; /* Not NUL-terminated. */
    int length;
    ParameterType type;
} Parameter;

enum { NO_PARAMETER = -1 };

typedef struct {
    const char *name;
    const Parameter *parameters;
    int count;
    int positional;      /* How many of the first can be given by position. */
    int rest, options;   /* Where `*rest` and `**options` are, or NO_PARAMETER. */
    int fewest_in_order; /* Positional arguments that leave only ready defaults to fill in. */
    int positional_only; /* How many of the first cannot be given by name. */
} Signature;

typedef struct Native {
    Builtin record;
    const char *topic;
    Signature signature;
    Parameter parameters[MAX_BUILTIN_PARAMETERS];
    Value defaults[MAX_BUILTIN_PARAMETERS]; /* VALUE_UNBOUND where there is none. */
    bool takes_code;
    Sharing sharing; /* Of its result, in Python code. */
    struct Native *next;
    char name[];
} Native;

/* Parses the record's signature. */
Native *native_new(Context *ctx, const Builtin *record, const char *topic);
void native_free(Native *native);

/* A local of the enclosing function. tsr's functions copy it in when they are made, and Python's
 * refer to it; see interp/eval/closure.h. */
typedef struct {
    int outer_slot, slot;
    bool outer_is_reference;
} Capture;

/* A library function's errors show the user's arguments, and tsr code takes snapshots of what
 * Python's functions give. */
typedef enum { CALLER_IS_USER = 1, CALLER_IS_TSR = 2 } Callers;

/* The compiled form of a function or of a program's top level. Parameters take the first slots. */
typedef struct Prototype {
    Signature signature;
    Program *program;
    const struct Module *module;
    const Ast *ast; /* NULL at the top level. */
    const struct Node *body;
    bool is_python;
    uint8_t long_way_for; /* The Callers that cannot evaluate arguments straight into its frame. */
    Sharing sharing;      /* As in a Native. */
    int slot_count, capture_count;
    int own_slot; /* Where a nested function finds itself, or -1. */
    const Capture *captures;
    const char *const *slot_names;
    const Span *default_spans; /* For each parameter. */
    /* A bit for each of the first parameters: those whose given value the body writes into, and
     * those that can reach its result. */
    uint64_t written_parameters, returned_parameters;
} Prototype;

typedef struct Function {
    int64_t refs;
    const Prototype *prototype; /* The function keeps its program alive. */
    Dict *attributes;           /* What Python code has set with f.name = value, or NULL. */
    Value values[];             /* A default for each parameter, then the captures. */
} Function;

static inline int function_value_count(const Prototype *prototype) {
    return prototype->signature.count + prototype->capture_count;
}

static inline size_t function_size(const Prototype *prototype) {
    return sizeof(Function) + (size_t)function_value_count(prototype) * sizeof(Value);
}

static inline bool is_library_function(Value function) {
    return function.kind != VALUE_FUNCTION || function.function->prototype->program->is_library;
}

/* These take a built-in or a function written in tsr. */
static inline const Signature *function_signature(Value function) {
    return function.kind == VALUE_BUILTIN ? &function.builtin->signature
                                          : &function.function->prototype->signature;
}

/* "numpy.sort" for "py.numpy.sort", "len" for "py.builtins.len", and "list.pop" for that method. */
static inline const char *public_name(const char *name) {
    if (strncmp(name, "py.", 3) != 0) return name;
    name += 3;
    if (strncmp(name, "builtins.", 9) == 0) return name + 9;
    return strncmp(name, "methods.", 8) == 0 ? name + 8 : name;
}

/* "sum", or "<function>" for a short one. Also takes a dtype. Lives as long as the function. */
static inline const char *function_name(Value function) {
    return function.kind == VALUE_DTYPE ? dtype_name(function.dtype)
                                        : function_signature(function)->name;
}

static inline const Value *function_defaults(Value function) {
    return function.kind == VALUE_BUILTIN ? function.builtin->defaults : function.function->values;
}

/* The signature as users see it, such as "sum(a, axis=None)". */
void signature_write(Text *out, Value function);

#endif
