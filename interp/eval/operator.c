/* Unary and binary operators. Each common one has a function of its own, for unboxed numbers. */
#include "interp/operators/operator.h"

#include "interp/advice/advice.h"
#include "interp/eval/arithmetic.h"
#include "interp/eval/binary.h"
#include "interp/eval/lend.h"
#include "interp/python/python.h"

Value operate(const Node *node, Frame *frame, Node *const *operands, const Value *values) {
    AstOperator op = node->ast->op;
    OperationId id = operation_of(op);
    bool left = has_axes(values[0]), right = has_axes(values[1]);
    bool broadcasts = left && right && id != OP_COUNT, is_pythons = false;
    Value result;
    if (broadcasts || (id != OP_COUNT && id != OP_POWER &&
                       (left ? is_number(values[1]) : right && is_number(values[0])))) {
        result = apply_operation(context_of(frame), id, values);
    } else {
        result =
            node->ast->is_python ? python_binary(frame->interp, op, values[0], values[1]) : UNBOUND;
        is_pythons = result.kind != VALUE_UNBOUND;
        if (!is_pythons) result = apply_binary(context_of(frame), op, values[0], values[1]);
    }
    if (failed(result)) {
        if (broadcasts) advise_on_broadcast(frame, operands, values);
        return blame_operands(node, frame, 2, operands, values);
    }
    if (broadcasts && result.kind == VALUE_FORMULA &&
        !warn_of_outer_broadcast(node, frame, operands, values)) {
        cell_set(&result, FAILED);
    }
    return is_pythons ? result : shared_if_python(node, frame, result);
}

/* Consumes both. */
static Value join_strings(const Node *node, Frame *frame, Value a, Value b) {
    SCOPED_VALUE more = b;
    if (!lend(node->children[0], frame, a) || !string_extend(context_of(frame), &a, more.string))
        cell_set(&a, blame_node(node, frame));
    return a;
}

static NEVER_INLINE Value finish_binary(const Node *node, Frame *frame, Words a, Words b) {
    if (kind_of(a) == VALUE_STRING && kind_of(b) == VALUE_STRING && node->ast->op == OPERATOR_ADD)
        return join_strings(node, frame, value_of(a), value_of(b));
    Value values[2];
    words_put(&values[0], a);
    words_put(&values[1], b);
    Value result = failed(values[1]) ? FAILED : operate(node, frame, node->children, values);
    value_release(values[0]);
    value_release(values[1]);
    return result;
}

ALWAYS_INLINE Value run_binary(AstOperator op, const Node *node, Frame *frame) {
    Words a = eval_words(node->children[0], frame);
    if (UNLIKELY(kind_of(a) == VALUE_FAILED)) return FAILED;
    Words b = eval_words(node->children[1], frame), result = quick_binary(op, a, b);
    return LIKELY(result.tag) ? value_of(result) : finish_binary(node, frame, a, b);
}

/* Between two variables or constants that hold numbers, nothing need be called or kept. */
ALWAYS_INLINE Value run_on_cells(AstOperator op, const Node *node, Frame *frame, Run otherwise) {
    Words result = quick_binary(op, words_at(cell_of(node->children[0], frame)),
                                words_at(cell_of(node->children[1], frame)));
    return LIKELY(result.tag) ? value_of(result) : otherwise(node, frame);
}

// clang-format off
#define ELEMENTWISE_OPERATORS(X) \
    X(ADD) X(SUBTRACT) X(MULTIPLY) X(DIVIDE) X(FLOOR_DIVIDE) X(MODULO) X(POWER) X(BIT_AND) \
    X(BIT_OR) X(BIT_XOR) X(SHIFT_LEFT) X(SHIFT_RIGHT) X(EQUAL) X(NOT_EQUAL) X(LESS) \
    X(LESS_EQUAL) X(GREATER) X(GREATER_EQUAL)
// clang-format on

#define DEFINE_RUN(name)                                                                           \
    static NEVER_INLINE Value run_##name(const Node *node, Frame *frame) {                         \
        return run_binary(OPERATOR_##name, node, frame);                                           \
    }                                                                                              \
    static Value run_##name##_on_cells(const Node *node, Frame *frame) {                           \
        return run_on_cells(OPERATOR_##name, node, frame, run_##name);                             \
    }
#define LIST_RUN(name) [OPERATOR_##name] = {run_##name, run_##name##_on_cells},

ELEMENTWISE_OPERATORS(DEFINE_RUN)

static const Run elementwise_runs[OPERATOR_COUNT][2] = {ELEMENTWISE_OPERATORS(LIST_RUN)};

static Value run_on_whole_values(const Node *node, Frame *frame) {
    Value a = eval(node->children[0], frame);
    return failed(a) ? FAILED
                     : finish_binary(node, frame, words_of(a),
                                     eval_settled_words(node->children[1], frame));
}

static Value run_unary(const Node *node, Frame *frame) {
    SCOPED_VALUE x = eval_lazily(node->children[0], frame);
    if (failed(x)) return FAILED;
    Value result = node->ast->is_python ? python_unary(frame->interp, node->ast->op, x) : UNBOUND;
    if (result.kind == VALUE_UNBOUND) {
        result = apply_operation(context_of(frame), operation_of(node->ast->op), &x);
        if (!failed(result)) return shared_if_python(node, frame, result);
    }
    return failed(result) ? blame_operands(node, frame, 1, node->children, &x) : result;
}

static Value run_one_item_sum(const Node *node, Frame *frame) {
    return fail_at(node, frame, "append(xs, v) adds an item, and xs + v adds v to each element",
                   "adding a list of one item is ambiguous: Python joins, and NumPy adds");
}

static Value run_one_item_product(const Node *node, Frame *frame) {
    return fail_at(
        node, frame, "full(n, v) or [v for _ in range(n)] repeats, and array([v]) * n multiplies",
        "multiplying a list of one item is ambiguous: Python repeats, and NumPy multiplies");
}

static bool is_one_item_list(const Ast *ast) {
    return ast->kind == AST_LIST && ast->count == 1 && ast->children[0]->kind != AST_STAR;
}

Run one_item_refusal(const Ast *ast) {
    if (ast->is_python) return NULL;
    if (!is_one_item_list(ast->children[0]) && !is_one_item_list(ast->children[1])) return NULL;
    if (ast->op == OPERATOR_ADD) return run_one_item_sum;
    return ast->op == OPERATOR_MULTIPLY && ast->kind == AST_BINARY ? run_one_item_product : NULL;
}

static Node *compile_unary(Compiler *compiler, const Ast *ast) {
    const Ast *operand = ast->children[0];
    if (ast->op == OPERATOR_NEGATE && operand->kind == AST_INTEGER &&
        operand->integer > INT64_MAX) {
        if (operand->integer == (uint64_t)INT64_MIN)
            return constant_node(compiler, ast, value_int(INT64_MIN));
        return refuse(compiler, ast, "this number overflows int64");
    }
    return fold_constants(compiler, node_with_children(compiler, ast, run_unary));
}

Node *compile_operator(Compiler *compiler, const Ast *ast) {
    if (ast->kind == AST_UNARY) return compile_unary(compiler, ast);
    Run run = one_item_refusal(ast);
    if (!run)
        run = elementwise_runs[ast->op][ast->children[0]->count + ast->children[1]->count == 0];
    return node_with_children(compiler, ast, run ? run : run_on_whole_values);
}
