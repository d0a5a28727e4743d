/* What generated code knows of a value, and the C variables that hold one.
 *
 * A number may be of several species, as `total` is after `total = 0` and then `total += x[i]`. It
 * then carries a tag, and each operation on it has a branch for each way of computing. */
#ifndef TSR_OPS_NATIVE_TYPE_H
#define TSR_OPS_NATIVE_TYPE_H

#include "ops/base/scalar.h"
#include "ops/native/abi.h"

typedef enum {
    TYPE_UNKNOWN,
    TYPE_NUMBER,
    TYPE_CHARACTER,
    TYPE_ARRAY,
    TYPE_STRING,
    TYPE_LIST,
    TYPE_TUPLE,
    TYPE_KNOWN
} TypeKind;

/* A species is a dtype, plain or not, and a set has a bit for each. */
typedef uint32_t SpeciesSet;

enum { SPECIES_COUNT = 2 * DTYPE_COUNT };

static inline int species_of(DType dtype, bool plain) {
    return 2 * (int)dtype + plain;
}

static inline DType species_dtype(int species) {
    return (DType)(species / 2);
}

static inline SpeciesSet only_species(DType dtype, bool plain) {
    return (SpeciesSet)1 << species_of(dtype, plain);
}

static inline SpeciesSet both_species(DType dtype) {
    return only_species(dtype, false) | only_species(dtype, true);
}

#define PLAIN_SPECIES ((SpeciesSet)0x2aaaaaaa)
#define WHOLE_SPECIES (only_species(DTYPE_FLOAT16, false) - 1) /* With bools. */
#define INTEGER_SPECIES (WHOLE_SPECIES & ~both_species(DTYPE_BOOL))
#define REAL_SPECIES (only_species(DTYPE_COMPLEX64, false) - 1)

#define FOR_SPECIES(species, set)                                                                  \
    for (int species = 0; species < SPECIES_COUNT; species++)                                      \
        if (((set) >> species) & 1)

typedef struct Type {
    TypeKind kind;
    bool is_doubtful;   /* A variable may hold anything else, so its tag must be checked. */
    bool is_dense;      /* An array's last axis is contiguous. */
    SpeciesSet species; /* Of a number, or of the innermost items of a list. */
    DType dtype;        /* Of an array. */
    int count; /* An array's axes, a list's depth, a tuple's items, a known value's index. */
    const struct Type *items;
} Type;

/* A tag is a species or one of these. */
enum {
    CODE_OTHER = 32,
    CODE_KNOWN,
    CODE_TUPLE,
    CODE_LIST,
    CODE_STRING,
    CODE_CHARACTER,
    CODE_ARRAYS = 64
};

static inline int array_code(DType dtype, int ndim, bool is_dense) {
    return CODE_ARRAYS + 2 * (ndim * DTYPE_COUNT + (int)dtype) + is_dense;
}

static inline Type number_type(SpeciesSet species) {
    return (Type){TYPE_NUMBER, .species = species};
}

static inline Type array_type(DType dtype, int ndim, bool is_dense) {
    return (Type){TYPE_ARRAY, .is_dense = is_dense, .dtype = dtype, .count = ndim};
}

/* Whether the tag is not known until the code runs. */
static inline bool type_has_tag(Type type) {
    return type.is_doubtful || (type.kind == TYPE_NUMBER && (type.species & (type.species - 1)));
}

/* The tag of a type that has but one. */
int type_code(Type type);

/* Whether every value of `part` is one of `whole`, doubts aside. */
bool type_includes(Type whole, Type part);

/* The type of a Box with this code, unless that is a list or a known value. */
Type type_of_code(int64_t code);

typedef struct {
    const char *c_type;
    char suffix[4]; /* After the value's name. */
    char member[8]; /* Of a Box. */
} Field;

enum { MOST_FIELDS = 3 + 2 * MOST_BOX_AXES };

/* The C variables of a value, but for its tag and a tuple's items. Returns their count. */
int type_fields(Type type, Field *fields);

/* The C type of an element, and the suffix of the variable that holds such a number. */
const char *element_type(DType dtype);
char number_suffix(DType dtype);

#endif
