/* Which slot of a frame each name has. The top level has slots only for comprehensions. */
#ifndef TSR_INTERP_EVAL_SCOPE_H
#define TSR_INTERP_EVAL_SCOPE_H

#include "interp/nodes/node.h"

struct Compiler;

/* A frame lives on the stack. */
enum { MAX_SLOTS = 4096 };

typedef struct {
    const char *name; /* NULL once a comprehension is done with the slot. */
    int outer_slot;   /* Of a captured name; else NO_SLOT. */
    int64_t shadows;  /* 0 for a function's names. Higher for each name of a comprehension. */
    bool is_global;   /* Declared `global`: the slot itself is unused. */
    bool is_rebound;  /* More than one place in the function binds it. */
} Slot;

/* Starts as {0}, or with `outer` set. */
typedef struct Scope {
    struct Scope *outer; /* NULL at the top level. */
    Slot *slots;
    int64_t count, capacity;
    int64_t shadows;
    bool is_python;     /* Its captures are references. */
    bool is_referenced; /* A Python function within refers to its slots. */
} Scope;

void scope_free(Scope *scope);

#define SCOPED_SCOPE __attribute__((cleanup(scope_free))) Scope

/* The slot of a name in this scope alone, or NO_SLOT. */
int scope_find(const Scope *scope, const char *name);

/* Makes locals of one name, and of all that a function's body binds but for those that it declares
 * `global` or `nonlocal`. */
bool declare_name(struct Compiler *compiler, const Ast *named);
bool declare_bound_names(struct Compiler *compiler, const Ast *body);

/* The NAME that an IMPORT binds: `a` for `import a.b`. */
const Ast *name_bound_by_import(struct Compiler *compiler, const Ast *import);

/* The names of a comprehension's target hide all others until unshadow, which takes the value that
 * `shadows` had before. */
bool shadow_names(struct Compiler *compiler, const Ast *target);
void unshadow(Scope *scope, int64_t shadows);

/* Finds a name, capturing it from enclosing functions if it is theirs. */
bool resolve_name(struct Compiler *compiler, const Ast *named, bool is_callee, Variable *variable);

/* Whether a statement here may write into the value of a NAME. */
bool is_own_name(const Scope *scope, const Ast *name);

/* Refuses a function's write into a name that is not its own. Takes any target. */
bool check_write_is_local(struct Compiler *compiler, const Ast *target, bool is_update);

/* Fills in a prototype's slots and captures. */
bool scope_describe(struct Compiler *compiler, Prototype *prototype);

#endif
