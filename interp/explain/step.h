/* What the files of this folder share: one step of an expression, and the notes written about it.
 * A note that does not apply to a step writes nothing. False means no memory, or Ctrl-C. */
#ifndef TSR_INTERP_EXPLAIN_STEP_H
#define TSR_INTERP_EXPLAIN_STEP_H

#include "interp/help/page.h"
#include "interp/values/function.h"

enum {
    NOTE_INDENT = 4,
    /* Larger formulas are never stored for the sake of explaining them. */
    MOST_ELEMENTS_STORED = 1 << 18
};

/* An evaluated piece of the expression. */
typedef struct {
    const Ast *ast;
    Value value;     /* As the evaluator gave it, so perhaps a formula. */
    Value elements;  /* The same, but never a formula. Unbound if it has too many to look at. */
    Shape shape;     /* Of a number or a value with axes; otherwise ndim is -1. */
    int number;      /* Of its step, or 0 if it is too plain to have one. */
    bool was_stored; /* The evaluator ran its formula before going on. */
} Part;

typedef struct {
    Context *ctx;
    Page page;
    const Source *source;
    const Part *result; /* Its value is FAILED if this is the step that failed. */
    const Part *operands;
    int64_t operand_count;
    /* Of a call to a function of the library; otherwise NULL and unbound. */
    const char *function_name;
    Value function;
} Step;

/* ---- part.c ---- */

/* Borrows the value. The part needs clearing even after a failure. */
bool part_init(Context *ctx, Part *part, const Ast *ast, Value value);
void part_clear(Part *part);

/* A step's first line, with its dtype and shape, and its last, with its value if that is small. */
bool write_heading(Step *step);
bool write_value(Step *step);

/* ---- step.c ---- */

/* Sets the function, if the step calls one of the library. */
bool step_find_function(Step *step);

/* These give NULL if the step has no such operand. Arguments count the `x` of x.f(). */
const Part *step_operand(const Step *step, const Ast *ast);
const Part *step_positional(const Step *step, int position);
const Part *step_argument(const Step *step, const char *parameter);

/* The position of the function's parameter, or NO_PARAMETER. */
int step_parameter(const Step *step, const char *parameter);

/* Whether the step calls one of these functions. The names have spaces between. */
bool step_calls(const Step *step, const char *names);

static inline bool part_has_axes(const Part *part) {
    return part && part->shape.ndim > 0;
}

static inline bool part_is_stored(const Part *part) {
    return part_has_axes(part) && part->elements.kind != VALUE_UNBOUND;
}

/* Appends a part's source on one line, without its middle if it is wider than `columns`. */
void add_source(Text *out, const Source *source, const Ast *ast, int64_t columns);

typedef struct {
    char text[160];
} Label;

/* How a sentence, and a table, refer to a part: by its source if that is short, else by its step.
 */
Label part_label(const Step *step, const Part *part);
Label part_bare_label(const Step *step, const Part *part);

/* Writes a sentence under the step's heading. */
void note(Step *step, const char *format, ...) PRINTF_LIKE(2);

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

/* ---- One for each file ---- */

/* How the shapes line up in a broadcast or a matrix product (lineup.c). */
void note_lineup(Step *step);

/* Which axes a reduction removes, or which one a function works along (axes.c). */
void note_axes(Step *step);

typedef struct {
    char text[16 + 4 * MAX_AXES];
} AxesText;

/* "axis 1" or "axes 0 and 2" (axes.c). */
AxesText axes_text(AxisSet axes);

/* Which elements an index, `where` or their kin pick (picks.c). */
bool note_picks(Step *step);

/* How reshape, .T, einsum, a join or a grouping moves the elements (movement.c). */
bool note_movement(Step *step);

/* What each entry of an index does to its axis (entries.c). */
void note_entries(Step *step);

/* Draws a tensor or batch with brackets round the marked elements. `marks` has one flag for each
 * element, in row-major order (marked.c). */
void draw_marked(Step *step, const Tensor *x, const bool *marks);

#endif
