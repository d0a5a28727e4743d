/* Compiled code, and what running it needs. */
#ifndef TSR_INTERP_EVAL_NODE_H
#define TSR_INTERP_EVAL_NODE_H

#include "interp/eval/words.h"
#include "interp/operators/attribute.h"
#include "interp/runtime/state.h"
#include "interp/values/function.h"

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
    return words_of(outcome).tag == 0;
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
        const Node *callee;     /* The name before the brackets of a bracket call. */
        const Node *plain_form; /* What a shortcut runs when it does not apply. */
    };
    Node *children[];
};

#define NEVER_INLINE __attribute__((noinline))
#define RARE __attribute__((cold, noinline))

ALWAYS_INLINE Value *cell_of(const Node *node, const Frame *frame) {
    return (Value *)(((uintptr_t)frame->slots & node->cell_mask) + node->cell_offset);
}

/* These consume the value. */
ALWAYS_INLINE void cell_put(Value *cell, Words value) {
    Words old = words_at(cell);
    words_put(cell, value);
    if (kind_of(old) >= VALUE_TENSOR) value_release(value_of(old));
}

ALWAYS_INLINE void cell_set(Value *cell, Value value) {
    cell_put(cell, words_of(value));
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

/* Both may give a formula. */
ALWAYS_INLINE Words eval_words(const Node *node, Frame *frame) {
    Words cell = words_at(cell_of(node, frame));
    return kind_of(cell) == VALUE_UNBOUND ? words_of(node->run(node, frame)) : words_retain(cell);
}

ALWAYS_INLINE Value eval_lazily(const Node *node, Frame *frame) {
    return value_of(eval_words(node, frame));
}

/* Runs and consumes the formula that a node gave. */
Value store_formula_of(const Node *node, Frame *frame, Value formula);

ALWAYS_INLINE Value settle(const Node *node, Frame *frame, Value value) {
    return value.kind == VALUE_FORMULA ? store_formula_of(node, frame, value) : value;
}

ALWAYS_INLINE Words eval_settled_words(const Node *node, Frame *frame) {
    Words value = eval_words(node, frame);
    return kind_of(value) == VALUE_FORMULA
               ? words_of(store_formula_of(node, frame, value_of(value)))
               : value;
}

ALWAYS_INLINE Value eval(const Node *node, Frame *frame) {
    return value_of(eval_settled_words(node, frame));
}

/* What `if` makes of the value that a node gave, which it consumes: a bool, or FAILED. */
Value truth_of(const Node *node, Frame *frame, Value value);

/* 1 or 0, or -1 on failure. */
ALWAYS_INLINE int64_t eval_test(const Node *node, Frame *frame) {
    Words value = words_of(node->run(node, frame));
    if (UNLIKELY(kind_of(value) != VALUE_BOOL))
        value = words_of(truth_of(node, frame, value_of(value)));
    return LIKELY(kind_of(value) == VALUE_BOOL) ? value.bits : -1;
}

/* True, with the error placed, once the user has pressed Ctrl-C. */
ALWAYS_INLINE bool is_interrupted(const Node *node, const Frame *frame) {
    Context *ctx = context_of(frame);
    return UNLIKELY(ctx->interrupted) && !keep_going(ctx) && failed(blame_node(node, frame));
}

/* Tells the observer, if the node has one, that its formula is being run (quote.c). */
void report_stored(const Node *node);

#endif
