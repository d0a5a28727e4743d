/* The language's values. Heap values are reference counted and cannot form cycles, since a write
 * first makes its target unique. Only Python code, whose lists, dicts and tensors are `shared`,
 * writes to what others hold.
 *
 * Conventions for all of interp/: arguments are borrowed and results are owned, unless a contract
 * says "consumes", which then holds on failure too. A function that fails returns FAILED, NULL or
 * false, and leaves the cause in the context. Consumers pass a FAILED argument on as a failure. */
#ifndef TSR_INTERP_VALUES_VALUE_H
#define TSR_INTERP_VALUES_VALUE_H

#include "ops/base/text.h"
#include "ops/fused/formula.h"
#include "ops/view.h"

typedef struct Interp Interp;

typedef enum {
    VALUE_UNBOUND, /* A variable with no value yet. */
    VALUE_FAILED,
    VALUE_NONE,
    VALUE_BOOL,
    VALUE_INT,
    VALUE_FLOAT,
    VALUE_DTYPE,
    VALUE_TAG, /* The dtype of text or dates. */
    VALUE_ELLIPSIS,
    VALUE_BUILTIN,
    VALUE_CODE, /* An unevaluated argument; see interp/eval/quote.h. */
    /* The rest are reference counted. */
    VALUE_TENSOR, /* With no axes only for numbers other than bool, int64 and float64. */
    VALUE_BATCH,
    VALUE_FORMULA, /* Lives only inside an expression, and in a `formula` argument. */
    VALUE_TAGGED,  /* Text or dates; see tagged.h. */
    VALUE_TRACED,  /* Being differentiated; see traced.h. */
    VALUE_STRING,
    VALUE_LIST,
    VALUE_DICT,
    VALUE_RANGE,
    VALUE_SLICE,
    VALUE_FUNCTION,
    VALUE_OBJECT,  /* Such as an iterator; see object.h. */
    VALUE_DEFERRED /* Lives only in a dict (dict.h) or a variable (version.h). */
} ValueKind;

typedef struct Value {
    ValueKind kind;
    uint32_t plain; /* Of a number: adapts to a tensor's dtype. Of a mask: see tagged.h. */
    union {
        int64_t integer; /* Also bools. */
        double real;
        DType dtype;
        const struct Native *builtin;
        const struct Quote *code;
        Tensor *tensor; /* Also batches. */
        Formula *formula;
        const struct Tag *tag;
        struct Tagged *tagged;
        struct Traced *traced;
        struct String *string;
        struct List *list;
        struct Dict *dict;
        struct RangeObject *range; /* Also slices. */
        struct Function *function;
        struct Object *object;
        struct Deferred *deferred;
        int64_t *refs; /* Every counted object starts with its count. */
    };
} Value;

/* Immutable, valid UTF-8, NUL-terminated. */
typedef struct String {
    int64_t refs;
    int64_t length;                    /* Bytes. */
    int64_t characters;                /* Code points. */
    uint64_t hash;                     /* 0 until first needed. */
    int64_t last_character, last_byte; /* The last place asked for; see string_place.h. */
    struct Version *version;
    char bytes[];
} String;

typedef struct List {
    int64_t refs;
    int64_t count, capacity;
    Value *items;
    int64_t skipped; /* Places before `items` in its block, left by items dropped from the front. */
    bool shared;     /* Python's list. Any other is its tuple. */
    struct Version *version;
    const char *names;    /* Static words by which its first items can be read too, or NULL. */
    struct Dict *keys_of; /* The dict that keeps this as the list of its keys, or NULL. */
} List;

/* range(start, stop, step), where both ends are always given, or slice(start, stop, step). */
typedef struct RangeObject {
    int64_t refs;
    Range bounds;
} RangeObject;

#define UNBOUND ((Value){.kind = VALUE_UNBOUND})
#define FAILED ((Value){.kind = VALUE_FAILED})
#define NONE ((Value){.kind = VALUE_NONE})

static inline bool failed(Value value) {
    return UNLIKELY(value.kind == VALUE_FAILED);
}

static inline bool is_none(Value value) {
    return value.kind == VALUE_NONE;
}

/* Records an error, as fail does, and returns FAILED. */
Value fail_value(Context *ctx, const char *format, ...) PRINTF_LIKE(2);

/* ---- Ownership ---- */

void value_free(Value value);

static inline Value value_retain(Value value) {
    if (value.kind >= VALUE_TENSOR) ++*value.refs;
    return value;
}

static inline void value_release(Value value) {
    if (value.kind < VALUE_TENSOR) return;
    if (*value.refs > 1) {
        --*value.refs;
    } else {
        value_free(value);
    }
}

static inline void value_release_at(Value *value) {
    value_release(*value);
}

/* Declares a value that is released when it leaves scope. Return it with value_retain. */
#define SCOPED_VALUE __attribute__((cleanup(value_release_at))) Value

/* ---- Making values ---- */

static inline Value value_bool(bool value) {
    return (Value){.kind = VALUE_BOOL, .plain = true, .integer = value};
}

static inline Value value_int(int64_t value) {
    return (Value){.kind = VALUE_INT, .plain = true, .integer = value};
}

static inline Value value_float(double value) {
    return (Value){.kind = VALUE_FLOAT, .plain = true, .real = value};
}

static inline Value value_dtype(DType dtype) {
    return (Value){.kind = VALUE_DTYPE, .dtype = dtype};
}

Value value_of_scalar(Context *ctx, Scalar scalar);

/* These consume, and turn NULL into FAILED. The first unboxes single numbers and knows batches. */
Value value_of_tensor(Tensor *tensor);
Value value_of_formula(Formula *formula);

/* Consumes. Runs a formula, and gives any other value as it is. */
static inline Value value_force(Context *ctx, Value value) {
    if (value.kind != VALUE_FORMULA) return value;
    return value_of_tensor(formula_store(ctx, value.formula));
}

/* The bytes must be valid UTF-8. value_of_text checks the text for failure, and does not free it.
 */
Value value_string(Context *ctx, const char *string);
Value value_string_bytes(Context *ctx, const char *bytes, size_t length);
Value value_of_text(Context *ctx, const Text *text);

/* Appends to *string, which the caller owns: in place if it is the caller's alone. */
bool string_extend(Context *ctx, Value *string, const String *more);

Value value_range(Context *ctx, int64_t start, int64_t stop, int64_t step);
Value value_slice(Context *ctx, Range bounds);
int64_t range_length(const RangeObject *range);

/* A shape as a list of plain numbers, with None for RAGGED. */
Value value_of_shape(Context *ctx, const Shape *shape);

/* ---- Asking about values ---- */

/* Any value with no axes. */
static inline bool is_number(Value value) {
    return (value.kind >= VALUE_BOOL && value.kind <= VALUE_FLOAT) ||
           (value.kind == VALUE_TENSOR && value.tensor->ndim == 0);
}

/* A tensor with axes, a batch or a formula. */
static inline bool has_axes(Value value) {
    return value.kind == VALUE_BATCH || value.kind == VALUE_FORMULA ||
           (value.kind == VALUE_TENSOR && value.tensor->ndim > 0);
}

/* Of a number or a value with axes. */
DType value_element_dtype(Value value);
Shape value_shape(Value value);

static inline bool is_callable(Value value) {
    return value.kind == VALUE_FUNCTION || value.kind == VALUE_BUILTIN || value.kind == VALUE_DTYPE;
}

/* The value must be a number. */
Scalar value_scalar(Value number);

typedef struct {
    char text[256];
} Description;

/* For messages: "a string", "the float 2.5", "a float32 tensor of shape (3, 2)". */
Description describe(Value value);

/* Python's order of two strings: negative, zero or positive. */
int string_order(const String *a, const String *b);

/* Python's == on whole values: numbers by value, tensors by shape and elements. Fails on values
 * nested deeper than MAX_VALUE_DEPTH. */
bool value_equal(Context *ctx, Value a, Value b, bool *equal);

/* What `if` makes of a value. A tensor of several elements is an error. */
bool value_truth(Context *ctx, Value value, bool *truth);

/* How deep printing, comparing and saving follow lists and dicts. Freeing has no limit. */
enum { MAX_VALUE_DEPTH = 10000 };

#endif
