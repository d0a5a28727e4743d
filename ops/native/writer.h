/* Writing C that computes what the kernels and the evaluator would, bit for bit.
 *
 * The code has no errors of its own. Wherever one could arise, or anything unusual, it leaves, by a
 * statement that the caller supplies. So what is written for one statement of the program must make
 * all its checks before its first effect.
 *
 * A function that gives a Term gives NULL to decline, and takes NULL as a reason to. Text that was
 * written meanwhile is for the caller to take back. Nothing of the user's text is ever written:
 * only numbers, and names made here. */
#ifndef TSR_OPS_NATIVE_WRITER_H
#define TSR_OPS_NATIVE_WRITER_H

#include "ops/base/operation.h"
#include "ops/base/text.h"
#include "ops/native/type.h"

/* Tables and terms leave out the fields at their end that they do not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* A value, held in the C variables that start with `name` (see type_fields). */
typedef struct Term {
    Type type;
    const char *name;
    bool is_constant;
    Scalar constant;
    const struct Term *const *items; /* Of a tuple. */
    /* An array that is not stored has only a shape, and a recipe for its elements. */
    const struct Recipe *recipe;
    unsigned single_axes; /* A bit for each axis that is known to have size 1. */
    bool is_temporary;    /* An array in the scratch memory, which has no owner. */
    bool is_view;
    /* For guards, where known: C for an int64 in the first and the last round, one string if it
     * never changes; and the unchanging array whose last axes, from `steady_axis` on, an array has.
     */
    const char *ends[2], *steady;
    int steady_axis;
} Term;

/* One C function in the making. */
typedef struct {
    Text declarations, code;
    bool uses_scratch;  /* Or the log. */
    bool has_recipe;    /* In this statement, which may still have to read its arrays. */
    bool keeps_scratch; /* Something in the scratch memory is still needed by this statement. */
} Body;

enum { MOST_ROUTINES = 64 };

typedef struct {
    Routine each[MOST_ROUTINES];
    int count;
} Routines;

/* The statements that give up. Two causes are told apart, since other code could do better. */
typedef struct {
    const char *as_usual, *at_index, *at_length;
} Leaving;

/* The checks before the innermost loop. */
typedef struct {
    Text code;
    Leaving leave;
} Guards;

/* Start it with writer_open. When its memory runs out it is `spent`, and writes nonsense. */
typedef struct {
    Body *body;
    Leaving leave;
    Guards *guards; /* NULL unless every round of that loop runs what is being written. */
    bool wraps;     /* Negative indices are expected. */
    bool spent;
    int names;
    int64_t weight; /* Operations written, as a measure of the evaluator's time that they save. */
    Routines routines;
    char *memory;
    size_t used;
} Writer;

bool writer_open(Writer *w);
void writer_close(Writer *w);
void body_free(Body *body);

/* Zeroed memory, and a string, that last as long as the writer. Only the first can be NULL. */
void *writer_alloc(Writer *w, size_t count, size_t size);
const char *spell(Writer *w, const char *format, ...) PRINTF_LIKE(2);

/* Each adds a line to the body. The second leaves if a condition holds. */
void emit(Writer *w, const char *format, ...) PRINTF_LIKE(2);
void leave_if(Writer *w, const char *format, ...) PRINTF_LIKE(2);

const char *new_name(Writer *w);

/* Puts lines at an earlier place of the body. */
void emit_at(Writer *w, int64_t place, const char *lines);

/* Declares a variable for the whole function, unless it has been. An `int` is a tag, and starts as
 * CODE_OTHER. */
void declare(Writer *w, const char *c_type, const char *name, const char *suffix);

/* A C expression for calling one of tsr's functions, such as routine(w, "double (*)(double)", f).
 */
const char *routine_as(Writer *w, const char *pointer_type, Routine function);

#define ROUTINE(w, result, parameters, function)                                                   \
    routine_as(w, #result "(*)" #parameters, (Routine)(result(*) parameters){function})

/* What every generated file starts with (prelude.c). */
void write_prelude(Text *out);

/* ---- terms.c ---- */

Term *term_named(Writer *w, Type type, const char *name);
const Term *term_of_items(Writer *w, int count, const Term *const *items);

/* The same variables, seen as another type. */
const Term *term_as(Writer *w, const Term *term, Type type);

/* C for its tag, and for whether a tag is one of a type's. */
const char *term_tag(Writer *w, const Term *term);
const char *tag_fits(Writer *w, const char *tag, Type type);

/* What holds values of both types. Where nothing does, it is the first, and doubtful. */
Type type_join(Writer *w, Type a, Type b);

/* Sets the function's variables of a name, tag and all, and declares them. An array is stored. */
void term_assign(Writer *w, const char *name, const Term *value);

/* A copy, which assignments leave alone. */
const Term *term_copy(Writer *w, const Term *term);

/* From and to a Box, named by a C expression. The first sets the tag to CODE_OTHER if the box does
 * not fit a doubtful type, and leaves if it does not fit another. */
void term_load(Writer *w, const char *name, Type type, const char *box);
void term_store(Writer *w, const char *box, const Term *value, bool with_tag);

/* Calls `visit` for each C variable of a value of this type, as for a list of parameters. */
typedef void (*FieldVisitor)(void *job, const char *c_type, const char *variable);
void visit_fields(Writer *w, Type type, const char *name, FieldVisitor visit, void *job);

void declare_fields(Writer *w, Type type, const char *name);

static inline bool is_term_of(const Term *term, TypeKind kind) {
    return term && term->type.kind == kind;
}

static inline bool is_number_within(const Term *term, SpeciesSet species) {
    return is_term_of(term, TYPE_NUMBER) && !(term->type.species & ~species);
}

/* ---- numbers.c. A "plainness" is C for 0 or 1, and is "0" or "1" where that is known. ---- */

const Term *number_constant(Writer *w, Scalar value);
const Term *number_new(Writer *w, DType dtype, const char *plainness, const char *expression);
const Term *plain_integer(Writer *w, const char *expression);

const char *plainness_of(Writer *w, const Term *number);
const char *both_hold(Writer *w, const char *a, const char *b);

/* C for the number, converted as scalar_cast does. */
const char *number_as(Writer *w, const Term *number, DType dtype);
const char *converted(Writer *w, const char *expression, DType from, DType to);

/* These give C, or NULL if the term is no such number. The second leaves unless it fits int64. */
const char *number_truth(Writer *w, const Term *number);
const char *number_as_index(Writer *w, const Term *number);

/* Leaves unless scalar_fits would hold, if the number is one of `species`. A float may have a
 * fraction if `truncates`. */
void require_fit(Writer *w, const Term *number, SpeciesSet species, DType dtype, bool truncates);

/* The same number, no longer plain. Any other term stays as it is. */
const Term *number_typed(Writer *w, const Term *term);

/* `a` if the condition holds, and else `b`. Both have been computed. */
const Term *number_chosen(Writer *w, const char *condition, const Term *a, const Term *b);

/* ---- guards.c ---- */

void guard_against(Writer *w, const char *condition, bool is_index);

/* These give NULL or false if the check cannot be made before the loop. */
const Term *guarded_operation(Writer *w, OperationId id, const Term *a, const Term *b,
                              const char *plainness);
bool guard_position(Writer *w, const Term *position, const Term *x, int axis);

/* ---- operations.c ---- */

/* An elementwise operation on numbers or arrays. Python's operators differ on plain numbers. */
const Term *term_operate(Writer *w, OperationId id, const Term *const *operands, bool is_pythons);

#endif
