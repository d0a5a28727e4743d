/* Turning a syntax tree into nodes. Each file of this folder compiles some constructs, and holds
 * the functions that run them. A compile function gives NULL on failure. */
#ifndef TSR_INTERP_EVAL_COMPILER_H
#define TSR_INTERP_EVAL_COMPILER_H

#include "interp/eval/scope.h"
#include "interp/nodes/node.h"

typedef struct Loop {
    const Ast *ast;
    const struct Loop *outer;
} Loop;

typedef struct Compiler {
    Interp *interp;
    Context *ctx;
    Program *program;
    Module *module;
    Scope *scope;
    const struct Loop *loop; /* The innermost `for` of this function, or NULL. */
} Compiler;

/* What becomes of the value of a statement that is an expression. */
typedef enum { VALUE_IS_DROPPED, VALUE_IS_SHOWN, VALUE_IS_RETURNED } Fate;

/* ---- compile.c ---- */

Node *compile_expression(Compiler *compiler, const Ast *ast);
Node *compile_statement(Compiler *compiler, const Ast *ast, Fate fate);

/* The first leaves its children to the caller. The second compiles those of `ast`. */
Node *new_node(Compiler *compiler, const Ast *ast, Run run, uint32_t count);
Node *node_with_children(Compiler *compiler, const Ast *ast, Run run);

/* Keeps the text of `named` as the node's constant. Passes a NULL node on. */
Node *with_name(Compiler *compiler, Node *node, const Ast *named);

/* Whether evaluating it could rebind a variable, or make one lend its tensor. */
bool has_effects(const Ast *ast);

void node_point_at(Node *node, const Value *cell);

/* Records an error in the source, and gives NULL. */
void *refuse(Compiler *compiler, const Ast *ast, const char *format, ...) PRINTF_LIKE(3);

/* ---- literal.c ---- */

/* Consumes the value. */
Node *constant_node(Compiler *compiler, const Ast *ast, Value value);

/* Makes a constant of a node that is a function of its children, if they all are constants. */
Node *fold_constants(Compiler *compiler, Node *node);

Node *compile_atom(Compiler *compiler, const Ast *ast);
Node *compile_collection(Compiler *compiler, const Ast *ast);
Node *compile_formatted(Compiler *compiler, const Ast *ast);

/* The empty list or dict that a literal or a comprehension starts from. */
Value collection_for(Context *ctx, const Ast *ast, bool is_dict, int64_t capacity);

/* Consumes the list. */
Value set_of(Interp *interp, Value list);

/* Adds a PAIR or a DOUBLE_STAR to a dict. */
bool add_dict_entry(const Node *entry, Frame *frame, Value dict);

/* ---- One file each ---- */

Node *compile_name(Compiler *compiler, const Ast *ast);
Node *compile_comprehension(Compiler *compiler, const Ast *ast);
Node *compile_operator(Compiler *compiler, const Ast *ast);
Node *compile_logic(Compiler *compiler, const Ast *ast);
Node *compile_subscript(Compiler *compiler, const Ast *ast);
Node *compile_attribute(Compiler *compiler, const Ast *ast);
Node *compile_control(Compiler *compiler, const Ast *ast, Fate fate);
Node *compile_top_level(Compiler *compiler, const Ast *ast, Fate fate);
Node *compile_loop(Compiler *compiler, const Ast *ast);
Node *compile_assert(Compiler *compiler, const Ast *ast);

/* A function's body that first checks the shapes which it states, if it states any. Passes NULL on.
 */
Node *checking_shapes(Compiler *compiler, const Ast *function, Node *body);

/* An INDEX such as r_[a, b], which may be a call. */
bool is_bracket_call(const Ast *ast);
Node *compile_bracket_call(Compiler *compiler, const Ast *ast);

/* A call whose value is dropped gives GO_ON. */
Node *compile_call(Compiler *compiler, const Ast *ast, bool is_dropped);

/* A body that ends by closing the references to its frame, if there can be any. Passes NULL on. */
Node *closing_references(Compiler *compiler, Node *body);

/* A LAMBDA or FUNCTION, as an expression that makes the function. */
Node *compile_function(Compiler *compiler, const Ast *ast, const char *name);

Node *compile_appending(Compiler *compiler, const Ast *ast, Fate fate);

/* Shows or returns the value of a statement, and consumes it (control.c). */
Value meet_fate(const Node *node, Frame *frame, Value value, Fate fate);

/* ---- What only Python has, and Python's forms of the rest ---- */

Node *compile_generator(Compiler *outer, const Ast *ast);
Node *compile_import(Compiler *compiler, const Ast *ast);
Node *compile_python_call(Compiler *compiler, const Ast *ast);

/* `del`, `raise`, `with` and `:=` (statements.c). */
Node *compile_python_statement(Compiler *compiler, const Ast *ast, Fate fate);

/* The clauses of a comprehension or generator, and then its item. The first source is
 * compiled by `outermost`. */
bool compile_clauses(Compiler *compiler, Node *node, Compiler *outermost);

/* ---- assign.c and update.c ---- */

Node *compile_assignment(Compiler *compiler, const Ast *ast);
Node *compile_definition(Compiler *compiler, const Ast *ast);
Node *compile_update(Compiler *compiler, const Ast *ast);

#endif
