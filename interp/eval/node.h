/* Compiled code, and what running it needs. */
#ifndef TSR_INTERP_EVAL_NODE_H
#define TSR_INTERP_EVAL_NODE_H

#include "interp/attribute.h"
#include "interp/function.h"
#include "interp/state.h"

typedef struct Node Node;

/* One running call, or a running top level. */
typedef struct Frame {
    Interp *interp;
    Value *slots;
    const Prototype *prototype;
} Frame;

/* An expression gives its value, perhaps as a formula. A statement gives GO_ON, BREAK, CONTINUE or
 * the value to return. Either gives FAILED with the error placed. */
typedef Value (*Run)(const Node *node, Frame *frame);

enum { JUMP_NONE, JUMP_BREAK, JUMP_CONTINUE };

#define JUMP(jump) ((Value){.kind = VALUE_UNBOUND, .plain = (jump)})
#define GO_ON JUMP(JUMP_NONE)

static inline bool goes_on(Value outcome) {
    return outcome.kind == VALUE_UNBOUND && outcome.plain == JUMP_NONE;
}

enum { NO_SLOT = -1 };

/* Where a name's value is. A callee has both, since a call skips what is not a function. */
typedef struct {
    int slot;
    bool is_captured;
    Global *global;
} Variable;

/* The children mirror those of `ast`, except that a constant has none. */
struct Node {
    Run run;
    /* The cell of a constant or variable is at (slots & cell_mask) + cell_offset, which spares a
     * branch and a call. Other nodes point at a cell that is never bound. */
    uintptr_t cell_mask, cell_offset;
    const Ast *ast;
    uint32_t count;
    bool has_warned;
    Value constant; /* Also the name of an attribute, method or keyword. Borrowed. */
    union {
        Variable variable;
        Attribute attribute;
        const Prototype *prototype;
        const struct Observer *observer;
        const Node *plain_form; /* What a shortcut runs when it does not apply. */
    };
    Node *children[];
};

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define RARE __attribute__((cold, noinline))

ALWAYS_INLINE Value *cell_of(const Node *node, const Frame *frame) {
    return (Value *)(((uintptr_t)frame->slots & node->cell_mask) + node->cell_offset);
}

/* Consumes the value. */
ALWAYS_INLINE void cell_set(Value *cell, Value value) {
    Value old = *cell;
    *cell = value;
    value_release(old);
}

static inline Context *context_of(const Frame *frame) {
    return &frame->interp->context;
}

static inline const Source *source_of(const Frame *frame) {
    return program_source(frame->prototype->program);
}

static inline bool in_library(const Frame *frame) {
    return frame->prototype->program->is_library;
}

/* ---- Placing errors (blame.c). Each returns FAILED, and leaves a placed error where it is. ----
 */

RARE Value blame_node(const Node *node, const Frame *frame);

/* Also shows the shapes of the operands, whose values it borrows. */
RARE Value blame_operands(const Node *node, const Frame *frame, int count, Node *const *operands,
                          const Value *values);

/* For a call that failed: its own error, or one more step of the trace. */
RARE Value blame_call(const Node *node, const Frame *frame, Value callee);

/* Records an error and places it. `hint` may be NULL. */
RARE Value fail_at(const Node *node, const Frame *frame, const char *hint, const char *format, ...)
    PRINTF_LIKE(4);

/* A node's source, for a message: `fallback` if it is long or has several lines. */
typedef struct {
    char text[72];
} Snippet;

Snippet snippet_of(const Ast *ast, const Source *source, const char *fallback);

ALWAYS_INLINE Value blame_if_failed(const Node *node, const Frame *frame, Value value) {
    return failed(value) ? blame_node(node, frame) : value;
}

/* ---- Evaluating ---- */

/* The value may be a formula. */
ALWAYS_INLINE Value eval_lazily(const Node *node, Frame *frame) {
    const Value *cell = cell_of(node, frame);
    return cell->kind == VALUE_UNBOUND ? node->run(node, frame) : value_retain(*cell);
}

/* Runs and consumes the formula that a node gave. */
Value store_formula_of(const Node *node, Frame *frame, Value formula);

ALWAYS_INLINE Value settle(const Node *node, Frame *frame, Value value) {
    return value.kind == VALUE_FORMULA ? store_formula_of(node, frame, value) : value;
}

ALWAYS_INLINE Value eval(const Node *node, Frame *frame) {
    return settle(node, frame, eval_lazily(node, frame));
}

/* What `if` makes of the value that a node gave, which it consumes: a bool, or FAILED. */
Value truth_of(const Node *node, Frame *frame, Value value);

ALWAYS_INLINE Value eval_test(const Node *node, Frame *frame) {
    Value value = eval_lazily(node, frame);
    return LIKELY(value.kind == VALUE_BOOL) ? value : truth_of(node, frame, value);
}

/* True, with the error placed, once the user has pressed Ctrl-C. */
ALWAYS_INLINE bool is_interrupted(const Node *node, const Frame *frame) {
    Context *ctx = context_of(frame);
    return UNLIKELY(ctx->interrupted) && !keep_going(ctx) && failed(blame_node(node, frame));
}

/* Tells the observer, if the node has one, that its formula is being run (quote.c). */
void report_stored(const Node *node);

#endif
