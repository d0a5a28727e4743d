/* `and`, `or`, `not`, chained comparisons and `a if c else b`. The first four work on each element,
 * and stop early only at a single bool; in Python code they ask each operand's truth. */
#include "interp/eval/arithmetic.h"
#include "interp/eval/binary.h"
#include "interp/operators/operator.h"

static bool holds_bools(Value value) {
    return value.kind == VALUE_BOOL ||
           (has_axes(value) && value_element_dtype(value) == DTYPE_BOOL);
}

static Value check_bools(const Node *node, Frame *frame, const Node *operand, Value value) {
    if (failed(value) || holds_bools(value)) return value;
    const char *advice =
        is_number(value) || has_axes(value)
            ? "compare first, as in x != 0; to choose a value, write x if x else y"
            : "test it, as in len(x) > 0 or x is None; to choose a value, write x if x else y";
    if (operand->ast->kind == AST_STRING)
        advice = "each side is a whole test, as in x == \"a\" or x == \"b\"";
    Description kind = describe(value);
    value_release(value);
    return fail_at(operand, frame, advice, "`%s` takes only bools, not %s",
                   ast_operator_spelling(node->ast->op), kind.text);
}

ALWAYS_INLINE Value eval_bools(const Node *node, Frame *frame, int side) {
    Value value = eval_lazily(node->children[side], frame);
    return LIKELY(value.kind == VALUE_BOOL) ? value
                                            : check_bools(node, frame, node->children[side], value);
}

static Value run_and_or(const Node *node, Frame *frame) {
    bool is_or = node->ast->op == OPERATOR_OR;
    SCOPED_VALUE a = eval_bools(node, frame, 0);
    if (a.kind == VALUE_BOOL) return a.integer == is_or ? a : eval_bools(node, frame, 1);
    SCOPED_VALUE b = failed(a) ? FAILED : eval_bools(node, frame, 1);
    if (failed(b)) return FAILED;
    Value values[] = {a, b};
    Value result =
        apply_operation(context_of(frame), is_or ? OP_LOGICAL_OR : OP_LOGICAL_AND, values);
    return failed(result) ? blame_operands(node, frame, 2, node->children, values) : result;
}

static Value run_pythons_and_or(const Node *node, Frame *frame) {
    Value a = eval(node->children[0], frame);
    Value truth = a.kind == VALUE_BOOL ? a : truth_of(node->children[0], frame, value_retain(a));
    if (!failed(truth) && truth.integer == (node->ast->op == OPERATOR_OR)) return a;
    value_release(a);
    return failed(truth) ? FAILED : eval_lazily(node->children[1], frame);
}

static Value run_not(const Node *node, Frame *frame) {
    Value x = eval_lazily(node->children[0], frame);
    if (has_axes(x) && !node->ast->is_python) {
        SCOPED_VALUE flags = x;
        return blame_if_failed(node, frame,
                               apply_operation(context_of(frame), OP_LOGICAL_NOT, &flags));
    }
    if (x.kind != VALUE_BOOL) x = truth_of(node->children[0], frame, x);
    if (!failed(x)) x = (Value){VALUE_BOOL, x.plain || node->ast->is_python, {!x.integer}};
    return x;
}

static Value compare_link(const Node *link, Frame *frame, Node *left, Value a, Value b) {
    Value verdict = quick_binary_of(link->ast->op, a, b);
    if (verdict.kind != VALUE_UNBOUND) return verdict;
    if (failed(b)) return FAILED;
    return operate(link, frame, (Node *[]){left, link->children[0]}, (Value[]){a, b});
}

static Value run_chain(const Node *node, Frame *frame) {
    Node *left = node->children[0];
    SCOPED_VALUE a = eval_lazily(left, frame);
    Value all = failed(a) ? FAILED : value_bool(true);
    for (uint32_t i = 1; i < node->count && (has_axes(all) || (!failed(all) && all.integer)); i++) {
        const Node *link = node->children[i];
        Value b = eval_lazily(link->children[0], frame);
        SCOPED_VALUE verdict = compare_link(link, frame, left, a, b);
        cell_set(&a, b);
        left = link->children[0];
        if (node->ast->is_python && has_axes(verdict) && i + 1 < node->count)
            verdict = truth_of(link, frame, verdict);
        cell_set(&all,
                 failed(verdict) || all.kind == VALUE_BOOL
                     ? value_retain(verdict)
                     : apply_operation(context_of(frame), OP_LOGICAL_AND, (Value[]){all, verdict}));
    }
    return blame_if_failed(node, frame, all);
}

static Value run_conditional(const Node *node, Frame *frame) {
    int64_t test = eval_test(node->children[0], frame);
    if (test < 0) return FAILED;
    if (test) return eval_lazily(node->children[1], frame);
    return eval_lazily(node->children[2], frame);
}

Node *compile_logic(Compiler *compiler, const Ast *ast) {
    switch (ast->kind) {
    case AST_CHAIN: return node_with_children(compiler, ast, run_chain);
    case AST_CONDITIONAL: return node_with_children(compiler, ast, run_conditional);
    case AST_UNARY: return node_with_children(compiler, ast, run_not);
    default:
        return node_with_children(compiler, ast, ast->is_python ? run_pythons_and_or : run_and_or);
    }
}
