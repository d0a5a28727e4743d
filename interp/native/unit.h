/* A unit is one loop or function body, compiled for the types that were seen.
 *
 * Its variables are `inputs`, with a Box each. The code keeps them in C variables and writes each
 * assignment through to the box, so it can leave at any statement by just returning that exit's
 * number. The boxes then go back to the variables' cells, and the evaluator takes over there. */
#ifndef TSR_INTERP_NATIVE_UNIT_H
#define TSR_INTERP_NATIVE_UNIT_H

#include "interp/nodes/heat.h"
#include "ops/native/code.h"
#include "ops/native/writer.h"

enum { MOST_INPUTS = 64, MOST_KNOWNS = 64, MOST_ITEMS = 8, NO_INPUT = -1 };

typedef enum {
    FROM_SLOT,
    FROM_REFERENCE, /* A slot that refers to an enclosing function's variable. */
    FROM_GLOBAL,
    FROM_CALLEE,   /* The function that a call in tsr code finds under a name. */
    FROM_FUNCTION, /* A default or a capture of the function in another input. */
    FROM_DICT,     /* A member of the dict or object in another input. */
    FROM_KEY,      /* A constant string, which is the address's key. */
    /* These belong to one run of the unit. */
    FROM_SOURCE, /* What a `for` walks: `index` is its depth * MOST_SOURCES + its place in a zip. */
    FROM_LOOP,   /* No value: the box has a `for`'s state. `index` is its depth. */
    FROM_RESULT  /* No value: the box has an item of what is returned. */
} Origin;

typedef struct {
    Origin origin;
    int index, parent;
    Global *global;
    String *key; /* Retained. */
    bool is_python;
} Address;

typedef struct {
    Address address;
    Type seen;
    bool is_assigned, is_written; /* By the unit: as a whole, and into. */
} Input;

/* A function, module, dtype, dict, object or None, of which the code depends on the identity alone.
 */
typedef struct {
    ValueKind kind;
    uintptr_t identity;
    Value value; /* Borrowed, and valid only while the unit is being written. */
    int input;   /* Where it was found, or NO_INPUT. */
} Known;

/* In a loop's box, `i` is the round's number or position, and n[] has these. */
enum { LOOP_STOP, LOOP_STEP, LOOP_SOURCES, LOOP_ENUMERATES };
enum { LITERAL_SOURCE = -1 }; /* In place of the count of sources. */

typedef enum {
    EXIT_REFUSED, /* Nothing was done. */
    EXIT_DONE,
    EXIT_BREAK,
    EXIT_RETURN,
    EXIT_BEFORE, /* The statement is still to be run. */
    EXIT_AFTER,  /* The evaluator has run it. */
    EXIT_ROUND   /* The loop's round is still to be begun. */
} ExitKind;

typedef struct {
    ExitKind kind;
    const Node *node;
    int items;      /* Of a tuple that is returned; 0 for a number. */
    bool is_nested; /* In a loop within the root. */
} Exit;

/* The code returns its exit's position times CAUSE_COUNT, plus the cause. */
typedef enum { CAUSE_USUAL, CAUSE_INDEX, CAUSE_LENGTH, CAUSE_COUNT } Cause;

typedef struct Unit {
    Code code;
    Routines routines;
    Input inputs[MOST_INPUTS];
    Known knowns[MOST_KNOWNS];
    int input_count, known_count;
    Exit *exits;
    int64_t exit_count, exit_capacity;
    bool is_python, uses_scratch, has_been_tried;
    const Ast
        *obstacle; /* The statement that costs most of those left to the evaluator, or NULL. */
    struct Unit *next;
} Unit;

/* What has been learnt of a loop or function from its units' exits. */
typedef struct {
    bool wraps;
    const Node *given_up[16]; /* Statements whose arrays are not short, or that always leave. */
    unsigned given_up_count;
} Lessons;

static inline bool is_given_up(const Lessons *lessons, const Node *statement) {
    for (unsigned i = 0; i < lessons->given_up_count; i++) {
        if (lessons->given_up[i] == statement) return true;
    }
    return false;
}

/* What a unit is made of, and run on. */
typedef struct {
    const Node *root;
    Frame *frame;
    Rounds *rounds; /* Of a `for`. */
    bool is_body;   /* Of a function. */
    Steps *steps;   /* Or NULL. The root is then the function's body, and the frame has no slots. */
    Value *sources; /* Borrowed: the first values of the inputs FROM_SOURCE. */
    int source_count;
} Occasion;

/* NULL if memory runs out. Its code has failed, from the start, if it would gain nothing. It takes
 * in the types that `former`, which may be NULL, has seen. */
Unit *unit_write(const Occasion *occasion, const Lessons *lessons, const Unit *former);
void unit_free(Unit *unit);

static inline bool is_counted_body(const Node *body) {
    return body->run == run_counted_body;
}

/* ---- steps.c ---- */

enum { MOST_SOURCES_OF_STEPS = 3 * MOST_ITEMS + 1 };

/* Their count, or 0 if they cannot be compiled. */
int sources_of_steps(const Steps *steps, Value *sources);

/* A number that differs wherever the sources would mean something else. */
int64_t arrangement_of_steps(const Steps *steps);
Value state_of_steps(Context *ctx, const Steps *steps, const Value *sources);

/* ---- inputs.c ---- */

/* The variable's place, or NULL if it has none of its own. */
Value *input_cell(const Input *input, const Frame *frame);

/* Borrowed, or VALUE_UNBOUND. `values` has those of the inputs before it. */
Value input_value(const Unit *unit, const Input *input, const Frame *frame, const Value *values);

int input_find(const Unit *unit, const Address *address);

/* 0 unless the value is of a kind that can be Known. */
uintptr_t identity_of(Value value);

/* The type of a number, an array or a list, which is sampled. Else unknown. */
Type type_of_value(Value value);

void box_fill(Box *box, Value value, const Unit *unit, const Input *input);
Value box_number(Context *ctx, const Box *box);

#endif
