/* Writing a unit's C from its nodes. Types are inferred in the same pass: each variable has one at
 * each point, and a loop is written again until those at its head hold for every round.
 *
 * As in ops/native/writer.h, NULL or false declines. The statement is then left to the evaluator.
 */
#ifndef TSR_INTERP_NATIVE_TRANSLATION_H
#define TSR_INTERP_NATIVE_TRANSLATION_H

#include "interp/native/unit.h"
#include "ops/native/arrays.h"

/* The variables' types at one point of the code: by input in the unit itself, by slot in a callee.
 */
typedef struct {
    bool is_reached;
    Type types[MOST_INPUTS];
} Flow;

typedef struct Enclosing {
    const char *name; /* Of its labels. */
    const Node *node;
    Flow breaks, continues;
    const char *ends[MOST_INPUTS][2]; /* Of the variables that this round has assigned so far. */
    struct Enclosing *outer;
} Enclosing;

/* A function that the unit calls, compiled for its arguments' types. Its effects are logged, so if
 * it leaves, the evaluator can run the calling statement from its start. */
typedef struct Callee {
    int known;
    Type parameters; /* A tuple. */
    Type result;
    bool has_result, is_recursive, uses_scratch;
    bool is_deep;             /* It recurses, or calls one that does. */
    bool has_effects, writes; /* It logs anything, and writes into arrays or lists. */
    const char *name;
    Text head, text;
    struct Callee *next; /* Made earlier. */
} Callee;

/* The part of a statement that must not be done twice. */
typedef struct {
    int exit;
    int64_t start; /* In the code. */
    bool has_effects;
} Attempt;

/* The C function that is being written. */
typedef struct {
    Callee *callee; /* NULL for the unit itself. */
    Body body;
    Flow flow;
    Enclosing *loop;
    Attempt attempt;

    int depth;     /* Of loops. */
    int branches;  /* How many `if`s surround this statement. */
    int uncertain; /* How many parts of an expression, that may be skipped, surround this one. */
} Draft;

typedef struct {
    Writer *w;
    Unit *unit;
    const Occasion *occasion;
    const Lessons *lessons;
    const Unit *former;
    Value values[MOST_INPUTS]; /* Of the inputs, borrowed. */
    Draft *draft;
    Callee *callees;
    int call_depth;
    bool has_learnt; /* Something of the inputs that the code so far did not take into account. */
    /* Estimates in nodes of the evaluator. `rate` is how often the present statement runs. */
    double rate, gain, loss, worst_loss;
} Translation;

static inline bool is_constant(const Node *node) {
    return node->cell_offset == (uintptr_t)&node->constant;
}

/* ---- variables.c ---- */

/* Finds or adds an input. NO_INPUT if there are too many. */
int input_at(Translation *t, Address address);
const char *box_name(Translation *t, int input);

/* The place of a NAME in the flow, or NO_INPUT. */
int variable_of(Translation *t, const Node *name);
const char *variable_name(Translation *t, int variable);

const Term *read_name(Translation *t, const Node *name);
const Term *read_variable(Translation *t, int variable);

/* The value in an input's box, as a callee sees it. */
const Term *read_input(Translation *t, int input);

/* Of a constant. The second takes a list or a vector, and gives a tuple. */
const Term *term_of_value(Translation *t, Value value);
const Term *items_of_value(Translation *t, Value value);

const Known *known_of(const Translation *t, const Term *term);

bool is_known_none(const Translation *t, const Term *term);

/* Whether a statement may assign to the variable at an address. */
bool assigns(const Node *statement, const Address *address);

/* Loads each input's box: on entry, and after a statement that the evaluator ran. */
void load_inputs(Translation *t, const Node *statement);

/* ---- exits.c ---- */

int add_exit(Translation *t, Exit exit);

/* Makes the writer leave by a new exit, and gives its position. */
int set_exit(Translation *t, Exit exit);

/* To be called before the code logs anything (ops/native/undo.h). */
void note_effects(Translation *t, bool is_deep);

/* A point in the writing that can be gone back to. */
typedef struct {
    int64_t length;
    Flow flow;
    double gain, loss, worst_loss;
    const Ast *obstacle;
    Guards *guards;
    int64_t guards_length;
} Mark;

Mark mark_here(const Translation *t);
void take_back(Translation *t, const Mark *mark);

/* Joins a flow into another. Returns whether that changed. */
bool flow_join(Translation *t, Flow *into, const Flow *other);

/* ---- statements.c ---- */

/* False only in a callee, which instead leaves at a statement that is within an `if`. */
bool write_statement(Translation *t, const Ast *ast, const Node *node);
bool write_return(Translation *t, const Node *node);
bool return_from_callee(Translation *t, const Term *value);

/* ---- loops.c ---- */

bool write_loop(Translation *t, const Node *loop);
bool write_root_loop(Translation *t);

/* ---- hoisting.c ---- */

bool may_hoist(const Translation *t, const Node *loop);

/* After a part that not every round runs, for which the writer has had no guards. */
void resume_guards(Translation *t, Guards *guards);

/* Whether there are guards, and their loop never assigns the variable. */
bool is_steady(const Translation *t, int variable);

/* Fill in, and keep track of, what guards need to know of a variable's value. */
void describe_course(const Translation *t, int variable, Term *value);
void note_course(Translation *t, int variable, const Term *value);

/* ---- steps.c ---- */

bool write_steps(Translation *t);

/* ---- assignments.c ---- */

bool write_assignment(Translation *t, const Node *node);

/* `source` is the value's node, or NULL. */
bool assign_to(Translation *t, const Node *target, const Term *value, const Node *source);

/* ---- places.c ---- */

/* A variable, a part of an array, or the place of a list's item. */
typedef struct {
    int variable;
    const Term *part, *value;
    const char *place;
} Target;

/* Makes every check of `index = value`. */
bool prepare_place(Translation *t, Target *target, const Node *index, const Term *value);
bool write_update(Translation *t, const Node *node);

/* ---- holding.c ---- */

bool assign_variable(Translation *t, int variable, const Term *value, const Node *source);

/* In a `fn` that is a callee, no array may be written once any could have a second name. */
void note_second_name(Translation *t, const Term *value);

/* Its steps, for several variables at once: the checks; the assignment, which gives the variable's
 * bit if it must hold on to the value; and the holding, for all those bits. */
const Term *value_for_variable(Translation *t, int variable, const Term *value, const Node *source);
uint64_t set_variable(Translation *t, int variable, const Term *value);
void take_hold(Translation *t, uint64_t variables);

/* ---- expressions.c ---- */

const Term *write_expression(Translation *t, const Node *node);

/* A TUPLE's or LIST's, as a tuple. */
const Term *write_items(Translation *t, const Node *node);

/* C for what `if` makes of it. */
const char *write_test(Translation *t, const Node *node);
const Term *write_operator(Translation *t, const Ast *ast, const Term *a, const Term *b);

/* ---- subscripts.c ---- */

const Term *write_subscript(Translation *t, const Node *node);
const Term *write_attribute(Translation *t, const Node *node);
bool has_members(const Known *known, bool in_python); /* That x.name reads. */
const Term *write_member(Translation *t, const Term *x, Value name);

/* The entries of an INDEX applied to an array. One element is an array with no axes. */
const Term *write_part(Translation *t, const Node *node, const Term *array);

/* C for len(x), or NULL; and x[position]. They take an array, a list or a tuple. */
const char *length_of(Translation *t, const Term *x);
const Term *item_of(Translation *t, const Term *x, const Term *position);

/* ---- lists.c ---- */

const char *list_length(Writer *w, const Term *list);

/* C for the address of an item, or NULL. The second leaves unless a number may replace it. */
const char *list_place(Writer *w, const Term *list, const Term *position);
const char *list_place_to_write(Writer *w, const Term *list, const Term *position,
                                const Term *number);

const Term *list_read(Writer *w, const Term *list, const char *place);
void list_write(Writer *w, const char *place, const Term *number);
bool list_append(Writer *w, const Term *list, const Term *item);
const Term *list_pop(Translation *t, const Term *list);

/* A real tuple, for one of numbers. Only one can be made in a statement. */
const Term *list_of_tuple(Writer *w, const Term *tuple);

/* ---- strings.c ---- */

const char *string_length(Writer *w, const Term *string);
const Term *string_read(Writer *w, const Term *string, const Term *position);
const Term *character_of(Writer *w, const char *code);
const Term *character_code(Writer *w, const Term *character);

/* These give C, or NULL. */
const char *strings_equal(Writer *w, const Term *a, const Term *b);
const char *string_has(Writer *w, const Term *string, const Term *character);

/* ---- calls.c, callees.c and library.c ---- */

enum { MOST_ARGUMENTS = 16 };

typedef struct {
    const Node *node;
    const Term *callee; /* NULL for the method of an array. */
    const char *name;   /* As function_name gives it, if the function is the library's. Else "". */
    const Term *arguments[MOST_ARGUMENTS];
    int count;           /* Some arguments may be NULL, where later ones were given by name. */
    int variant;         /* Of the function's Form. */
    bool follows_recipe; /* Elements that it could write may still be waiting to be read. */
} Calling;

/* Finds what is called, and writes the arguments. */
bool read_call(Translation *t, const Node *node, Calling *call);
const Term *write_call(Translation *t, const Node *node);

/* The public name of the library's function that a node calls, or "". */
const char *library_name_of(Translation *t, const Node *node);

/* The keyword that a function's form takes for its second argument, or "". */
const char *second_parameter_of(const char *name);

const Term *call_compiled(Translation *t, const Calling *call);
void drop_callees(Translation *t, const Callee *kept);

/* Sets *is_listed to whether the function is one that has its own form in C. */
const Term *call_library(Translation *t, Calling *call, bool *is_listed);

const Term *call_draw(Translation *t, const Calling *given, bool *is_draw);

/* Adds the function's declarations and code, in braces. */
void add_function_body(Text *out, const Body *body);

#endif
