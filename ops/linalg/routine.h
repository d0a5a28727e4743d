/* Running a LAPACK routine over a stack of matrices. A routine works in slots, which are
 * column-major matrices in scratch memory. For each matrix of the stack the inputs are copied into
 * the first slots, the routine runs, and the outputs are copied out. */
#ifndef TSR_OPS_LINALG_ROUTINE_H
#define TSR_OPS_LINALG_ROUTINE_H

#include "ops/linalg/lapack.h"
#include "ops/linalg/linalg.h"
#include "ops/linalg/matrix.h"

enum { MAX_SLOTS = 6 };

/* ELEMENT_OWN is float64 or complex128, as the inputs need. */
typedef enum { ELEMENT_OWN, ELEMENT_REAL, ELEMENT_COMPLEX, ELEMENT_INDEX } Element;

typedef struct {
    int64_t rows, columns;
    Element element;
} Slot;

/* The top left corner of a slot: a number, `rows` items of its first column, or a matrix. */
typedef struct {
    int slot, ndim;
    int64_t rows, columns;
} Output;

typedef struct {
    void *items;
    lapack_int size; /* -1 while LAPACK is being asked for it. */
} Workspace;

typedef struct {
    void *slots[MAX_SLOTS];
    Workspace own, real, index;
    Context *ctx; /* Set if the routine has all threads to itself. */
} Scratch;

typedef struct Routine Routine;

struct Routine {
    const char *name;
    Tensor *a, *b; /* b may be NULL. */
    bool is_complex;
    lapack_int m, n; /* The size of a's matrices. */
    char mode, triangle;
    double cutoff;

    Slot slots[MAX_SLOTS];
    Output outputs[MAX_PARTS];
    int output_count;

    /* `call` gives LAPACK's status, and `finish`, which may be NULL, follows on success. */
    lapack_int (*call)(const Routine *routine, Scratch *scratch);
    void (*finish)(const Routine *routine, Scratch *scratch);

    int64_t own_work, real_work, index_work; /* The least that each workspace holds. */
    bool asks_for_work;                      /* `call` answers LAPACK's query for more. */
    bool needs_finite;                       /* NaN or infinity in a is an error. */
    bool uses_threads;          /* `call` shares out a large matrix, and heeds Ctrl-C. */
    double effort;              /* Rough operations per m * n * min(m, n). */
    const char *failure, *hint; /* What a status above 0 says about the matrix. */
};

/* Checks that a holds matrices, square ones if asked, and fills the fields up to `n` and the first
 * slot. Borrows a and b. */
bool routine_begin(Context *ctx, Routine *routine, const char *name, Tensor *a, Tensor *b,
                   bool square);

void routine_output(Routine *routine, Output output);
bool routine_run(Context *ctx, const Routine *routine, Parts *parts);

/* LAPACK wants a leading dimension of at least 1, also for an empty matrix. */
static inline lapack_int leading(int64_t rows) {
    return (lapack_int)max_int(rows, 1);
}

static inline int element_size(const Routine *routine) {
    return routine->is_complex ? 16 : 8;
}

/* One of the slots that hold ELEMENT_OWN. */
static inline Matrix slot_matrix(const Routine *routine, const Scratch *scratch, int slot) {
    return (Matrix){scratch->slots[slot], 1, routine->slots[slot].rows};
}

void slot_set_identity(const Routine *routine, const Scratch *scratch, int slot);

/* Zeroes what lies outside the upper ('U') or the lower ('L') triangle. */
void slot_keep_triangle(const Routine *routine, const Scratch *scratch, int slot, char triangle);

#endif
