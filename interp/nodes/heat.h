/* Where the evaluator hands hot loops and functions to interp/native/. Each counts its rounds or
 * calls down, and calls one of these when the count has run out. */
#ifndef TSR_INTERP_NODES_HEAT_H
#define TSR_INTERP_NODES_HEAT_H

#include "interp/nodes/node.h"

enum { MOST_SOURCES = 3 };

/* The rounds that a `for` has left. It counts from `next` to `stop`; or, if it has sources, through
 * their positions, from `next` until one of them ends. */
typedef struct {
    int64_t next, stop, step;
    int source_count;
    int enumerates;              /* Unless 0, the item is (position + this - 1, item). */
    Value sources[MOST_SOURCES]; /* Tensors, lists and strings of ASCII, borrowed. Several are
                                    zipped. */
} Rounds;

/* Runs any number of whole rounds, and advances `rounds`, which is NULL for a `while`. Gives
 * JUMP_CONTINUE if the evaluator is to go on with them, GO_ON if the loop has run out, and else the
 * outcome of its last round. */
Value run_hot_loop(const Node *loop, Frame *frame, Rounds *rounds);

/* The node around a function's body, which counts its calls. It has one more child than it says,
 * which only holds the count of its steps. */
Value run_counted_body(const Node *node, Frame *frame);

/* The steps that `recurrence` or `fold` has left. */
typedef struct {
    Value function;
    Value *state;
    Tensor *const *inputs;
    int input_count;
    bool as_list;           /* The inputs' steps make one argument. */
    Tensor *const *results; /* For each item of the state, or none. */
    int result_count;
    unsigned plain_results; /* A bit for each that so far holds only plain numbers. */
    Rounds rows;
} Steps;

/* The count of a function's steps, or NULL if it cannot be compiled. */
static inline Heat *heat_of_steps(Value function) {
    const Node *body = function.kind == VALUE_FUNCTION ? function.function->prototype->body : NULL;
    return body && body->run == run_counted_body ? &body->children[1]->heat : NULL;
}

/* Takes any number of steps. The state is FAILED if memory runs out. */
void run_hot_steps(Interp *interp, Steps *steps);

/* For `time`. The first starts a period. The second adds a line for each loop and function that has
 * been hot in it, on whether it was compiled. */
int64_t heat_mark(void);
void heat_report(Text *out, int64_t mark);

#endif
