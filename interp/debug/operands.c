/* The operands of a failed `assert`. A test is made of `and`, `or`, `not`, `all` and `any` around
 * claims, each a comparison, a call or a lone value. The parts that hold a call are kept as they
 * are evaluated, since evaluating them again could print, or give something else. The rest are
 * evaluated again after a failure, so that an assertion which holds pays nothing for them. */
#include "interp/debug/brief.h"
#include "interp/debug/debug.h"
#include "interp/library/words.h"

typedef struct {
    Probe probe;
    const Assertion *assertion;
    int position;
} Keeper;

static Value run_and_keep(const Node *node, Frame *frame) {
    const Keeper *keeper = (const Keeper *)node->probe;
    Value value = keeper->probe.run(node, frame);
    if (!failed(value)) cell_set(&keeper->assertion->kept[keeper->position], value_retain(value));
    return value;
}

/* ---- The form of a test ---- */

static const char *callee_name(const Node *node) {
    const Ast *callee = node->ast->kind == AST_CALL ? node->ast->children[0] : node->ast;
    bool is_named =
        callee != node->ast && (callee->kind == AST_NAME || callee->kind == AST_ATTRIBUTE);
    return is_named ? callee->text.bytes : "";
}

static bool is_connective(const Node *node) {
    AstOperator op = node->ast->op;
    return op == OPERATOR_AND || op == OPERATOR_OR || op == OPERATOR_NOT;
}

static bool has_operands(const Node *node) {
    AstKind kind = node->ast->kind;
    return kind == AST_CALL || kind == AST_CHAIN || ast_operator_compares(node->ast->op);
}

/* A call's operands start with the x of x.f(), unless that is NumPy. */
static uint32_t first_operand(const Node *node) {
    if (node->ast->kind != AST_CALL) return 0;
    const Ast *receiver = node->children[0]->ast;
    return node->ast->children[0]->kind != AST_ATTRIBUTE ||
           (receiver->kind == AST_NAME && has_word("np numpy", receiver->text.bytes));
}

/* Passes through a keyword, a star or the link of a chain. */
static Node *operand_at(const Node *node, uint32_t position) {
    Node *child = node->children[position];
    return child->run ? child : child->children[0];
}

static bool is_made_of_tests(const Node *node) {
    return is_connective(node) ||
           (has_word("all any", callee_name(node)) && node->count == first_operand(node) + 1);
}

static bool is_written_out(const Ast *ast) {
    for (uint32_t i = 0; i < ast->count; i++) {
        if (!is_written_out(ast->children[i])) return false;
    }
    return ast->kind != AST_NAME && ast->kind != AST_BINARY;
}

/* ---- Keeping ---- */

static bool may_have_effects(const Ast *ast) {
    for (uint32_t i = 0; i < ast->count; i++) {
        if (may_have_effects(ast->children[i])) return true;
    }
    return ast->kind == AST_CALL || ast->kind == AST_WALRUS || ast->kind == AST_FOR_CLAUSE;
}

static bool keep(Context *ctx, Program *program, Assertion *assertion, Node *node) {
    if (!may_have_effects(node->ast) || assertion->count == MOST_KEPT_OPERANDS) return true;
    Keeper *keeper = program_alloc(ctx, program, 1, sizeof *keeper);
    if (!keeper) return false;
    *keeper = (Keeper){{node->run}, assertion, assertion->count++};
    node->probe = &keeper->probe;
    node->run = run_and_keep;
    return true;
}

static bool keep_within(Context *ctx, Program *program, Assertion *assertion, const Node *test) {
    bool has_tests = is_made_of_tests(test);
    if (!has_tests && !has_operands(test)) return true;
    for (uint32_t i = first_operand(test); i < test->count; i++) {
        Node *operand = operand_at(test, i);
        if (!keep(ctx, program, assertion, operand) ||
            (has_tests && !keep_within(ctx, program, assertion, operand)))
            return false;
    }
    return true;
}

bool keep_operands(Context *ctx, Program *program, Node *assert) {
    assert->assertion = program_alloc(ctx, program, 1, sizeof(Assertion));
    return assert->assertion &&keep_within(ctx, program, assert->assertion, assert->children[0]);
}

/* ---- Describing ---- */

typedef struct {
    Text *out;
    Frame *frame;
    Context *ctx;
} Report;

/* VALUE_UNBOUND if it was not evaluated, or not kept. */
static Value value_of_operand(const Report *report, const Node *node) {
    const Keeper *keeper = (const Keeper *)node->probe;
    if (keeper) return value_retain(keeper->assertion->kept[keeper->position]);
    Value value = may_have_effects(node->ast) ? UNBOUND : eval(node, report->frame);
    return failed(value) && report->ctx->error.kind == ERROR_INVALID ? UNBOUND : value;
}

static bool write_operand(const Report *report, const Ast *ast, Value value) {
    bool is_module = value.kind == VALUE_DICT && value.dict->module;
    if (value.kind == VALUE_UNBOUND || is_written_out(ast) || is_module ||
        (ast->kind == AST_NAME && is_callable(value)) || ast->kind == AST_LAMBDA ||
        ast->kind == AST_GENERATOR)
        return true;
    SCOPED_TEXT line = {0};
    text_printf(&line, "  %s is ", snippet_of(ast, source_of(report->frame), "an operand").text);
    if (!write_briefly(report->frame->interp, &line, value, ast->is_python)) return false;
    text_add(&line, "\n");
    if (!strstr(text_string(report->out), text_string(&line)))
        text_add(report->out, text_string(&line));
    return text_check(report->ctx, &line);
}

/* stdlib/debugging/ finds the elements or items at fault. What it cannot compare goes unsaid. */
static bool write_faults(const Report *report, const Node *claim, Value verdict, bool wanted,
                         Value operands, Value keywords) {
    Context *ctx = report->ctx;
    bool compares = ast_operator_compares(claim->ast->op);
    SCOPED_VALUE name =
        value_string(ctx, compares ? ast_operator_spelling(claim->ast->op) : callee_name(claim));
    SCOPED_VALUE stored = value_force(ctx, value_retain(verdict));
    if (failed(name) || failed(stored)) return false;
    SCOPED_VALUE sentence =
        call_named(report->frame->interp, "_faults_of_claim", 5,
                   (Value[]){name, stored, value_bool(wanted), operands, keywords});
    if (sentence.kind == VALUE_STRING) text_printf(report->out, "  %s\n", sentence.string->bytes);
    return !failed(sentence) || ctx->error.kind == ERROR_INVALID;
}

static bool write_claim(const Report *report, const Node *claim, Value verdict, bool wanted) {
    Context *ctx = report->ctx;
    SCOPED_VALUE operands = list_new(ctx, claim->count);
    SCOPED_VALUE keywords = failed(operands) ? FAILED : dict_new(ctx);
    if (failed(keywords)) return false;
    if (!has_operands(claim) && !write_operand(report, claim->ast, verdict)) return false;
    for (uint32_t i = first_operand(claim); has_operands(claim) && i < claim->count; i++) {
        const Node *child = claim->children[i], *operand = operand_at(claim, i);
        SCOPED_VALUE value = value_force(ctx, value_of_operand(report, operand));
        if (failed(value) || !write_operand(report, operand->ast, value)) return false;
        Value known = value.kind == VALUE_UNBOUND ? NONE : value_retain(value);
        if (!(child->ast->kind == AST_KEYWORD ? dict_set(ctx, keywords, child->constant, known)
                                              : list_push(ctx, operands, known)))
            return false;
    }
    return write_faults(report, claim, verdict, wanted, operands, keywords);
}

static bool write_test(const Report *report, const Node *test, Value verdict, bool wanted) {
    if (failed(verdict)) return false;
    if (verdict.kind == VALUE_UNBOUND || (verdict.kind == VALUE_BOOL && verdict.integer == wanted))
        return true;
    if (!is_made_of_tests(test)) return write_claim(report, test, verdict, wanted);
    for (uint32_t i = first_operand(test); i < test->count; i++) {
        const Node *part = operand_at(test, i);
        SCOPED_VALUE value = value_of_operand(report, part);
        if (!write_test(report, part, value, wanted != (test->ast->op == OPERATOR_NOT)))
            return false;
        bool is_decided =
            value.kind == VALUE_BOOL && value.integer == (test->ast->op == OPERATOR_OR);
        if (is_decided) break;
    }
    return true;
}

bool describe_assertion(Text *out, const Node *assert, Frame *frame, Value verdict) {
    Report report = {out, frame, context_of(frame)};
    return write_test(&report, assert->children[0], verdict, true) && text_check(report.ctx, out);
}
