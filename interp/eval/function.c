/* `fn` and `=>`. The node that makes a function has one child for each parameter's default. */
#include "interp/advice/advice.h"
#include "interp/eval/compiler.h"
#include "interp/values/version.h"
#include "ops/base/memory.h"

#include <limits.h>

static Value run_make_function(const Node *node, Frame *frame) {
    const Prototype *prototype = node->prototype;
    for (int i = 0; i < prototype->capture_count; i++) {
        if (!value_recall(context_of(frame), &frame->slots[prototype->captures[i].outer_slot]))
            return blame_node(node, frame);
    }
    Function *function = memory_take(context_of(frame), function_size(prototype));
    if (!function) return blame_node(node, frame);
    function->refs = 1;
    function->prototype = prototype;
    program_retain(prototype->program);
    for (int i = 0; i < prototype->capture_count; i++) {
        function->values[node->count + i] =
            value_retain(frame->slots[prototype->captures[i].outer_slot]);
    }
    bool whole = true;
    for (uint32_t i = 0; i < node->count; i++) {
        function->values[i] = whole && node->children[i] ? eval(node->children[i], frame) : UNBOUND;
        whole &= !failed(function->values[i]);
    }
    Value result = {.kind = VALUE_FUNCTION, .function = function};
    if (!whole) cell_set(&result, FAILED);
    return result;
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

/* A nested `fn` finds itself in a slot, since it would capture its own name still unbound. */
static bool declare_locals(Compiler *compiler, const Ast *ast, Prototype *prototype) {
    const Ast *list = ast->children[0], *body = ast->children[1];
    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *parameter = list->children[i];
        if (is_bare_star(parameter)) continue;
        if (!declare_name(compiler, parameter)) return false;
    }
    if (!declare_bound_names(compiler, body)) return false;
    Scope *scope = compiler->scope;
    if (ast->kind != AST_FUNCTION || !scope->outer->outer ||
        scope_find(scope, ast->text.bytes) != NO_SLOT)
        return true;
    prototype->own_slot = (int)scope->count;
    return declare_name(compiler, ast);
}

static bool compile_body(const Compiler *outer, const Ast *ast, Prototype *prototype) {
    SCOPED_SCOPE scope = {.outer = outer->scope};
    Compiler compiler = *outer;
    compiler.scope = &scope;
    compiler.loop = NULL;
    trace_parameters(prototype);
    if (!declare_locals(&compiler, ast, prototype)) return false;
    const Ast *body = ast->children[1];
    prototype->body = body->kind == AST_BLOCK ? compile_statement(&compiler, body, VALUE_IS_DROPPED)
                                              : compile_expression(&compiler, body);
    return prototype->body && scope_describe(&compiler, prototype);
}

Node *compile_function(Compiler *compiler, const Ast *ast, const char *name) {
    Prototype *prototype = program_alloc(compiler->ctx, compiler->program, 1, sizeof *prototype);
    Node *node =
        prototype ? new_node(compiler, ast, run_make_function, ast->children[0]->count) : NULL;
    if (!node) return NULL;
    *prototype =
        (Prototype){.signature = {.name = name, .rest = NO_PARAMETER, .options = NO_PARAMETER},
                    .program = compiler->program,
                    .module = compiler->module,
                    .ast = ast,
                    .own_slot = NO_SLOT};
    node->prototype = prototype;
    bool compiled = compile_parameters(compiler, ast->children[0], node, prototype) &&
                    compile_body(compiler, ast, prototype);
    return compiled ? node : NULL;
}
