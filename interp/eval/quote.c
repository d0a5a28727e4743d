/* Observing runs a copy of the nodes, in which a watcher stands before each part. So ordinary code
 * pays nothing for it. */
#include "interp/eval/quote.h"

#include "interp/eval/compiler.h"
#include "ops/base/memory.h"

#include <string.h>

const Ast *quote_ast(const Quote *quote) {
    return quote->node->ast;
}

const Source *quote_source(const Quote *quote) {
    return source_of(quote->frame);
}

Value quote_run(const Quote *quote) {
    return eval(quote->node, quote->frame);
}

static Value run_watcher(const Node *node, Frame *frame) {
    const Observer *observer = node->observer;
    Value value = eval_lazily(node->children[0], frame);
    if (!observer->evaluated(observer->host, node->ast, value)) cell_set(&value, FAILED);
    return blame_if_failed(node, frame, value);
}

void report_stored(const Node *node) {
    if (node->run == run_watcher) node->observer->stored(node->observer->host, node->ast);
}

static bool counts_as_one_part(const Ast *ast) {
    return ast->kind == AST_LIST_FOR || ast->kind == AST_DICT_FOR || ast->kind == AST_LAMBDA ||
           ast->kind == AST_FSTRING || ast->kind == AST_SET_FOR || ast->kind == AST_GENERATOR ||
           ast->kind == AST_WALRUS;
}

/* The copies are kept by a program of their own, so that repeated observing does not add up. */
static Node *watched(Compiler *compiler, const Observer *observer, Node *node) {
    if (node->ast->kind == AST_OMITTED) return node;
    Node *copy = node;
    if (node->count > 0 && !counts_as_one_part(node->ast)) {
        if (!(copy = new_node(compiler, node->ast, NULL, node->count))) return NULL;
        memcpy(copy, node, sizeof *node);
        for (uint32_t i = 0; i < node->count; i++) {
            if (!(copy->children[i] = watched(compiler, observer, node->children[i]))) return NULL;
        }
    }
    if (!node->run) return copy;
    Node *watcher = new_node(compiler, node->ast, run_watcher, 1);
    if (!watcher) return NULL;
    watcher->observer = observer;
    watcher->children[0] = copy;
    return watcher;
}

Value quote_observe(const Quote *quote, const Observer *observer) {
    Context *ctx = context_of(quote->frame);
    Compiler compiler = {.ctx = ctx, .program = program_parse(ctx, "", "", 0, (SyntaxOptions){0})};
    const Node *node = compiler.program ? watched(&compiler, observer, (Node *)quote->node) : NULL;
    bool planned = ctx->plans_tiny_work;
    ctx->plans_tiny_work = true;
    Value result = node ? eval(node, quote->frame) : FAILED;
    ctx->plans_tiny_work = planned;
    program_release(compiler.program);
    return result;
}
