/* A Python pickle, read as data. Where Python would import a name or call it, this only notes the
 * name and the arguments. Objects may be shared, and may hold themselves. */
#ifndef TSR_OPS_FORMATS_TORCH_PICKLE_H
#define TSR_OPS_FORMATS_TORCH_PICKLE_H

#include "ops/base/scalar.h"
#include "ops/formats/io/cursor.h"

typedef enum {
    PICKLED_NONE,
    PICKLED_NUMBER,
    PICKLED_HUGE, /* An integer beyond 64 bits; `bytes` is its two's complement, lowest first. */
    PICKLED_TEXT, /* `bytes` is UTF-8. */
    PICKLED_BYTES,
    PICKLED_TUPLE,
    PICKLED_LIST, /* Or a set. */
    PICKLED_DICT,
    PICKLED_NAME,  /* `bytes` in `module`: a class or a function. */
    PICKLED_CALL,  /* What calling `callee` would have made. */
    PICKLED_STORED /* Kept outside the pickle; `arguments` says where. */
} PickledKind;

typedef struct Pickled {
    PickledKind kind;
    bool has_pairs;  /* The items are keys and values in turn. */
    bool is_visited; /* For whoever walks the objects. */
    union {
        Scalar number;
        struct {
            Bytes bytes, module; /* Both point into the pickle. */
        };
        struct {
            struct Pickled *callee, *arguments, *state; /* Only the last may be NULL. */
        };
    };
    struct Pickled **items; /* Of a tuple, list or dict, or those added to a call's result. */
    int64_t count, capacity;
    struct Pickled *previous;
} Pickled;

/* Owns the objects of one or more pickles. Starts as {0}. */
typedef struct {
    Pickled *last;
    int64_t steps, size; /* The opcodes and the bytes read so far. */
} Pickles;

/* Reads up to and past the pickle's end. The result is borrowed from `pickles`. */
Pickled *pickle_read(Context *ctx, Pickles *pickles, Cursor *cursor);

void pickles_free(Pickles *pickles);

#define SCOPED_PICKLES __attribute__((cleanup(pickles_free))) Pickles

/* The item of a tuple or list at a position, or else a None. */
Pickled *pickled_at(const Pickled *sequence, int64_t position);

static inline bool pickled_is_name(const Pickled *object, const char *module, const char *name) {
    return object->kind == PICKLED_NAME && bytes_are(object->module, module) &&
           bytes_are(object->bytes, name);
}

static inline bool pickled_is_text(const Pickled *object, const char *text) {
    return object->kind == PICKLED_TEXT && bytes_are(object->bytes, text);
}

/* Whether it is a whole number from 0, which then goes into *size. */
static inline bool pickled_size(const Pickled *object, int64_t *size) {
    if (object->kind != PICKLED_NUMBER || object->number.dtype != DTYPE_INT64) return false;
    *size = object->number.integer;
    return *size >= 0;
}

#endif
