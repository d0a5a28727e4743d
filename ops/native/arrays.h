/* Short arrays in generated code, as plain loops. A view is a few C variables. An elementwise
 * operation is a recipe, which whatever needs the elements turns into one loop. What must be stored
 * goes to the link's scratch memory, and lasts until the statement ends. The code leaves for an
 * array that is long enough for the kernels and their threads to do better. */
#ifndef TSR_OPS_NATIVE_ARRAYS_H
#define TSR_OPS_NATIVE_ARRAYS_H

#include "ops/native/writer.h"
#include "ops/reduce/reduce.h"

/* From so many elements on, a tensor's layout depends on those of the operands that made it. */
enum { LONG_MATRIX = 4096, LONG_VECTOR = 8192, SCRATCH_BYTES = 8 << 20 };

/* ---- views.c ---- */

/* An entry of a subscript: an integer or an array of them, a slice, or a new axis. */
typedef struct {
    enum { ENTRY_POSITION, ENTRY_SLICE, ENTRY_NEW_AXIS } kind;
    const Term *position;
    const Term *start, *stop; /* NULL where left out. */
    int64_t step;
} Subscript;

/* x[entries], as an array even if it has no axes. */
const Term *array_indexed(Writer *w, const Term *x, int count, const Subscript *entries);

/* C for a position along an axis of the given size, counted from its start. Leaves if outside. */
const char *position_checked(Writer *w, const Term *position, const char *size);

const Term *array_transposed(Writer *w, const Term *x);

/* The number in an array with no axes. Any other term stays as it is. */
const Term *array_opened(Writer *w, const Term *x);

/* ---- arrays.c ---- */

/* C for the number of elements. */
const char *array_size(Writer *w, const Term *x);

/* Leaves unless x, an array or a number, has the sizes of the last axes of `whole`. */
bool require_shape_within(Writer *w, const Term *x, const Term *whole);

const Term *array_cast(Writer *w, const Term *x, DType dtype);

/* The elements of a vector at some positions. */
const Term *array_gathered(Writer *w, const Term *vector, const Term *positions);

/* C for an element. `indices` has a C expression for each of `count` axes, the last of them x's. */
const char *array_element(Writer *w, const Term *x, int count, const char *const *indices);

/* Opens a loop for each axis of x, and names their indices. A vectorised one has rounds that are
 * independent. */
void open_loops(Writer *w, const Term *x, const char **indices, bool vectorises);
void close_loops(Writer *w, const Term *x);

/* ---- scratch.c ---- */

/* Gives a new array of dtype and x's shape, in the scratch memory. */
const Term *array_like(Writer *w, const Term *x, DType dtype);
const Term *array_of_shape(Writer *w, DType dtype, int ndim, const char *const *sizes);

/* The vector that a tuple of numbers makes, where its dtype is known. */
const Term *array_of_items(Writer *w, const Term *tuple);

/* The first always copies. The second leaves all but recipes as they are, and so in a tuple. */
const Term *array_copied(Writer *w, const Term *x);
const Term *term_stored(Writer *w, const Term *term);

/* To be written before anything is put in the scratch memory. */
void use_scratch(Writer *w);

/* ---- writes.c ---- */

typedef enum {
    WRITE_EXACTLY,   /* As tsr code does, which loses nothing but a float's precision. */
    WRITE_AS_NUMPY,  /* Floats are cut to integers. */
    WRITE_SAME_KIND, /* As NumPy's += does. */
} WriteRule;

void require_writable(Writer *w, const Term *x);

/* Makes every check of target[...] = value but whether it may be written, and gives the value as
 * array_assign takes it. */
const Term *array_prepare_assign(Writer *w, const Term *target, const Term *value, WriteRule rule);

/* Cannot leave, if the value is a number. */
void array_assign(Writer *w, const Term *target, const Term *value);

/* ---- totals.c ---- */

/* Over all axes; and over some of an array's. */
const Term *array_reduced(Writer *w, const Term *x, ReduceKind kind);
const Term *array_reduced_along(Writer *w, const Term *x, ReduceKind kind, AxisSet axes);

/* a @ b, of vectors and matrices. */
const Term *array_product(Writer *w, const Term *a, const Term *b);

#endif
