/* Compiled code, and what running it needs. */
#ifndef TSR_INTERP_NODES_NODE_H
#define TSR_INTERP_NODES_NODE_H

#include "interp/nodes/words.h"
#include "interp/operators/attribute.h"
#include "interp/runtime/state.h"
#include "interp/values/function.h"

typedef struct Node Node;

/* One running call, or a running top level. */
typedef struct Frame {
    Interp *interp;
    Value *slots;
    const Prototype *prototype;
    uint64_t written; /* A bit for each of the first slots that a statement has written into. */
    struct Reference *references; /* To its slots, from Python's closures. */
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
    bool is_reference; /* The slot holds a Reference to the variable; see interp/eval/closure.h. */
    Global *global;
} Variable;

/* How much a loop or a function's body has run; see heat.h. Starts as {0}. */
typedef struct {
    int64_t countdown;
    int32_t period;
    uint32_t identity;
    struct Spot *spot;
} Heat;

/* The children mirror those of `ast`, except that a constant has none. */
struct Node {
    Run run;
    /* The cell of a constant or variable is at (slots & cell_mask) + cell_offset, which spares a
     * branch and a call. Other nodes point at a cell that is never bound. */
    uintptr_t cell_mask, cell_offset;
    const Ast *ast;
    uint32_t count;
    bool has_warned;
    bool is_lendable; /* A variable, or a path into one that can be evaluated again to no effect. */
    uint8_t caller;   /* Of a call: its Callers. */
    bool is_plain;    /* A call with nothing spread or named. */
    bool lends;       /* A call with such an argument, or with a `replaced`. */
    const Node *replaced; /* Of a call: the target that is given its value, or NULL. */
    struct Probe *probe;  /* Where `run` is kept while another stands in; see interp/debug/. */
    Value constant;       /* Also the name of an attribute, method or keyword. Borrowed. */
    union {
        Variable variable;
        Attribute attribute;
        Heat heat;
        const Prototype *prototype;
        const struct Observer *observer;
        struct Assertion *assertion;
        struct {
            const char *type; /* Of the last receiver, */
            Value function;   /* and its method, borrowed. */
            bool is_own;
        } method;
        struct {
            int fate;
            bool (*refuse)(Context *ctx, const char *name); /* Set where an update would be lost. */
        } appending;
        const Node *callee; /* The name before the brackets of a bracket call. */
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

static inline bool is_pattern(const Ast *target) {
    return target->kind == AST_TUPLE || target->kind == AST_LIST || target->kind == AST_STAR;
}

/* The x of x[i].k[j]. */
static inline const Ast *root_of(const Ast *place) {
    while (place->kind == AST_INDEX || place->kind == AST_ATTRIBUTE) place = place->children[0];
    return place;
}

/* Whether a statement has the form xs.append(v) or xs.extend(vs), which may update xs. */
static inline bool is_appending(const Ast *ast) {
    const Ast *callee = ast->kind == AST_CALL && !ast->is_python ? ast->children[0] : ast;
    return callee != ast && callee->kind == AST_ATTRIBUTE && root_of(callee)->kind == AST_NAME &&
           (!strcmp(callee->text.bytes, "append") || !strcmp(callee->text.bytes, "extend"));
}

/* Whether the expression is in square brackets, so that its tensor can be a row of another. */
static inline bool is_bracketed(const Ast *ast) {
    if (ast->kind != AST_CONDITIONAL) return ast->kind == AST_LIST || ast->kind == AST_LIST_FOR;
    return is_bracketed(ast->children[1]) && is_bracketed(ast->children[2]);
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

/* Shows a warning as an error would be shown. False if it cannot be written. */
RARE bool warn_at_node(const Node *node, const Frame *frame, const Error *warning, int count,
                       Node *const *operands, const Value *values);

/* A node's source, for a message: `fallback` if it is long or has several lines. */
typedef struct {
    char text[72];
} Snippet;

Snippet snippet_of(const Ast *ast, const Source *source, const char *fallback);

ALWAYS_INLINE Value blame_if_failed(const Node *node, const Frame *frame, Value value) {
    return failed(value) ? blame_node(node, frame) : value;
}

/* ---- Evaluating ---- */

/* Whether a cell is neither unbound nor deferred, in one comparison. */
ALWAYS_INLINE bool is_at_hand(ValueKind kind) {
    return (uint32_t)kind - 1 < VALUE_DEFERRED - 1;
}

/* Both may give a formula. */
ALWAYS_INLINE Words eval_words(const Node *node, Frame *frame) {
    Words cell = words_at(cell_of(node, frame));
    return is_at_hand(kind_of(cell)) ? words_retain(cell) : words_of(node->run(node, frame));
}

ALWAYS_INLINE Value eval_lazily(const Node *node, Frame *frame) {
    return value_of(eval_words(node, frame));
}

/* Consumes a fresh result, which in Python code becomes shared. */
ALWAYS_INLINE Value shared_if_python(const Node *node, const Frame *frame, Value value) {
    if (value.kind < VALUE_TENSOR || value.kind == VALUE_FORMULA || !node->ast->is_python)
        return value;
    if (value.kind == VALUE_TENSOR && tensor_is_writable(value.tensor)) {
        value.tensor->shared = true;
        return value;
    }
    return blame_if_failed(node, frame, value_share(context_of(frame), value, SHARE_COPIES_VIEWS));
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
