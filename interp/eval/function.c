/* `fn`, `=>`, `def` and `lambda`. The node that makes a function has one child for each parameter's
 * default. */
#include "interp/advice/advice.h"
#include "interp/debug/debug.h"
#include "interp/eval/closure.h"
#include "interp/eval/compiler.h"
#include "interp/nodes/heat.h"
#include "interp/python/python.h"

#include <limits.h>

static Value run_make_function(const Node *node, Frame *frame) {
    SCOPED_VALUE result = blame_if_failed(node, frame, closure_new(frame, node->prototype));
    for (uint32_t i = 0; i < node->count && !failed(result); i++) {
        if (node->children[i] &&
            failed(result.function->values[i] = eval(node->children[i], frame)))
            return FAILED;
    }
    return value_retain(result);
}

static Value run_then_close(const Node *node, Frame *frame) {
    Value outcome = node->children[0]->run(node->children[0], frame);
    close_references(frame, NULL);
    return outcome;
}

Node *closing_references(Compiler *compiler, Node *body) {
    if (!body || !compiler->scope->is_referenced) return body;
    Node *node = new_node(compiler, body->ast, run_then_close, 1);
    if (node) node->children[0] = body;
    return node;
}

/* The children are the decorator and what it decorates. */
static Value run_decorator(const Node *node, Frame *frame) {
    SCOPED_VALUE decorator = eval(node->children[0], frame);
    SCOPED_VALUE function = failed(decorator) ? FAILED : eval(node->children[1], frame);
    if (failed(function)) return FAILED;
    Value result = call_value(frame->interp, decorator, 1, &function);
    return blame_if_failed(node->children[0], frame, result);
}

static bool is_decorator(const Ast *function, uint32_t child) {
    return child >= 3 && function->children[child]->kind != AST_SHAPE;
}

static Node *decorated(Compiler *compiler, const Ast *ast, Node *function) {
    for (uint32_t i = ast->count - 1; function && is_decorator(ast, i); i--) {
        Node *node = new_node(compiler, ast, run_decorator, 2);
        if (!node || !(node->children[0] = compile_expression(compiler, ast->children[i])))
            return NULL;
        node->children[1] = function;
        function = node;
    }
    return function;
}

static bool is_bare_star(const Ast *parameter) {
    return parameter->kind == AST_REST && parameter->text.length == 0;
}

/* Fills in the signature, and compiles the defaults, which belong to the enclosing scope. */
static bool compile_parameters(Compiler *compiler, const Ast *list, Node *node,
                               Prototype *prototype) {
    Parameter *parameters =
        program_alloc(compiler->ctx, compiler->program, list->count, sizeof *parameters);
    Span *spans = program_alloc(compiler->ctx, compiler->program, list->count, sizeof *spans);
    if (!parameters || !spans) return false;
    Signature *signature = &prototype->signature;
    signature->parameters = parameters;
    signature->positional = (int)list->count;
    signature->positional_only = (int)list->integer;
    prototype->default_spans = spans;
    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *parameter = list->children[i];
        int at = signature->count;
        if (parameter->kind == AST_REST) signature->positional = at;
        if (is_bare_star(parameter)) continue;
        if (parameter->kind == AST_REST) signature->rest = at;
        if (parameter->kind == AST_OPTIONS) {
            signature->options = at;
            signature->positional = (int)min_int(signature->positional, at);
        }
        parameters[signature->count++] =
            (Parameter){parameter->text.bytes, (int)parameter->text.length, TAKES_ANYTHING};
        if (parameter->kind == AST_REST || parameter->kind == AST_OPTIONS ||
            parameter->children[0]->kind == AST_OMITTED) {
            signature->fewest_in_order = at < signature->positional ? at + 1 : INT_MAX;
            continue;
        }
        spans[at] = parameter->children[0]->span;
        if (!(node->children[at] = compile_expression(compiler, parameter->children[0])))
            return false;
    }
    node->count = (uint32_t)signature->count;
    return true;
}

/* A nested `fn` finds itself in a slot, since it would capture its own name still unbound. So does
 * a `def`, to make no cycle, unless its name can come to mean something else. */
static bool finds_itself(const Scope *scope, const Ast *ast) {
    if (ast->kind != AST_FUNCTION || !scope->outer->outer || is_decorator(ast, ast->count - 1) ||
        scope_find(scope, ast->text.bytes) != NO_SLOT)
        return false;
    int slot = scope_find(scope->outer, ast->text.bytes);
    return !ast->is_python || slot == NO_SLOT || !scope->outer->slots[slot].is_rebound;
}

static bool declare_locals(Compiler *compiler, const Ast *ast, Prototype *prototype) {
    const Ast *list = ast->children[0], *body = ast->children[1];
    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *parameter = list->children[i];
        if (is_bare_star(parameter)) continue;
        if (!declare_name(compiler, parameter)) return false;
    }
    if (!declare_bound_names(compiler, body)) return false;
    if (!finds_itself(compiler->scope, ast)) return true;
    prototype->own_slot = (int)compiler->scope->count;
    return declare_name(compiler, ast);
}

static Node *counted(Compiler *compiler, Node *body) {
    Node *node = body ? new_node(compiler, body->ast, run_counted_body, 2) : NULL;
    if (!node || !(node->children[1] = new_node(compiler, body->ast, NULL, 0))) return NULL;
    node->children[0] = body;
    node->count = 1;
    return node;
}

static bool compile_body(const Compiler *outer, const Ast *ast, Prototype *prototype) {
    SCOPED_SCOPE scope = {.outer = outer->scope, .is_python = ast->is_python};
    Compiler compiler = *outer;
    compiler.scope = &scope;
    compiler.loop = NULL;
    trace_parameters(prototype);
    if (!declare_locals(&compiler, ast, prototype)) return false;
    const Ast *body = ast->children[1];
    Node *node = body->kind == AST_BLOCK ? compile_statement(&compiler, body, VALUE_IS_DROPPED)
                                         : compile_expression(&compiler, body);
    node = list_for_probing(compiler.interp, compiler.program, node, body);
    prototype->body =
        closing_references(&compiler, checking_shapes(&compiler, ast, counted(&compiler, node)));
    return prototype->body && scope_describe(&compiler, prototype);
}

Node *compile_function(Compiler *compiler, const Ast *ast, const char *name) {
    Prototype *prototype = program_alloc(compiler->ctx, compiler->program, 1, sizeof *prototype);
    Node *node =
        prototype ? new_node(compiler, ast, run_make_function, ast->children[0]->count) : NULL;
    if (!node) return NULL;
    *prototype = (Prototype){
        .signature = {.name = name, .rest = NO_PARAMETER, .options = NO_PARAMETER},
        .program = compiler->program,
        .module = compiler->module,
        .ast = ast,
        .is_python = ast->is_python,
        .sharing = compiler->scope->outer || compiler->module != &compiler->interp->library
                       ? SHARE_KEEPS_VIEWS
                       : sharing_of_function(name, NULL),
        .own_slot = NO_SLOT};
    prototype->long_way_for = ast->is_python                  ? CALLER_IS_TSR
                              : compiler->program->is_library ? CALLER_IS_USER
                                                              : 0;
    node->prototype = prototype;
    bool compiled = compile_parameters(compiler, ast->children[0], node, prototype) &&
                    compile_body(compiler, ast, prototype);
    return compiled ? decorated(compiler, ast, node) : NULL;
}
