/* A place is a variable and a path into it, such as x[i].k[j], with its indices evaluated. */
#ifndef TSR_INTERP_EVAL_PLACE_H
#define TSR_INTERP_EVAL_PLACE_H

#include "interp/eval/items.h"

typedef struct {
    bool is_attribute; /* Then the one entry is its name. */
    Items entries;
} Step;

typedef struct {
    Context *ctx;
    Value *root;
    Step *steps;
    int count;
} Place;

typedef enum {
    CHANGE_SET,
    CHANGE_UPDATE, /* place op= value */
    CHANGE_CALL,   /* place = value(place, ...), for a built-in that reuses its first argument */
    CHANGE_REMOVE  /* The key that was last added to a dict. */
} ChangeKind;

typedef struct {
    ChangeKind kind;
    AstOperator op;
    Value value; /* Borrowed. It may be a formula only to update a bare variable. */
    Interp *interp;
    const Arguments *arguments; /* For a call. The first is spare, and stands for the place. */
} Change;

void place_clear(Place *place);

static inline int place_depth(const Node *target) {
    int depth = 0;
    for (; target->ast->kind != AST_NAME; target = target->children[0]) depth++;
    return depth;
}

static inline const Node *place_root(const Node *target) {
    while (target->ast->kind != AST_NAME) target = target->children[0];
    return target;
}

/* Declares a place with room for a target's steps, which is cleared when it leaves scope. */
#define PLACE(name, target)                                                                        \
    Step name##_steps[place_depth(target) + 1];                                                    \
    __attribute__((cleanup(place_clear))) Place name = {.steps = name##_steps}

/* Fails, with the error placed, if a NAME has no value to write into. */
bool check_is_bound(const Node *name, Frame *frame);

/* Evaluates a target's indices. Places its error. */
bool place_locate(Place *place, const Node *target, Frame *frame);

/* On failure the variable keeps its value. */
bool place_write(const Place *place, const Change *change);

/* The value there. */
Value place_read(const Place *place);

/* Keeps track of a write into a variable's value, for the warning that it is lost. Gives GO_ON. */
static inline Value note_write(Frame *frame, const Place *place) {
    uintptr_t slot = ((uintptr_t)place->root - (uintptr_t)frame->slots) / sizeof(Value);
    if (slot < 64 && !is_number(*place->root) && place->root->kind != VALUE_STRING)
        frame->written |= (uint64_t)1 << slot;
    return GO_ON;
}

/* What place_restore needs to undo a CHANGE_SET. The second leaves the recorded error as it is. */
Value place_remember(const Place *place);
void place_restore(const Place *place, Value remembered);

/* Applies a change to a value as a whole (change.c). On failure it keeps its value. */
bool change_value(Context *ctx, Value *target, const Change *change);

#endif
