/* Assignment. The general form takes any targets; the common ones have shortcuts. */
#include "interp/eval/assign.h"

#include "interp/eval/closure.h"
#include "interp/eval/compiler.h"
#include "interp/eval/lend.h"
#include "interp/eval/subscript.h"
#include "interp/eval/unpack.h"
#include "interp/eval/waiting.h"

static Value run_general(const Node *node, Frame *frame) {
    uint32_t targets = node->count - 1;
    Value value = eval(node->children[targets], frame);
    if (!lend(node->children[targets], frame, value)) cell_set(&value, FAILED);
    return assign_to_all(node->children, targets, frame, value) ? GO_ON : blame_node(node, frame);
}

/* In x = f(x), the formula holds the old tensor, and can often be written over it. */
static NEVER_INLINE Value assign_formula(const Node *node, Frame *frame, Value formula) {
    Value *cell = cell_of(node->children[0], frame);
    if (is_idle_version(*cell)) value_recall(context_of(frame), cell);
    if (has_axes(*cell) && cell->tensor->refs > 1 && !node->ast->is_python) {
        if (!formula_overwrite(context_of(frame), &cell->tensor, formula.formula))
            return blame_node(node, frame);
        *cell = value_of_tensor(cell->tensor);
        return GO_ON;
    }
    Value value = store_formula_of(node->children[1], frame, formula);
    if (!failed(value)) cell_set(cell, value);
    return failed(value) ? FAILED : GO_ON;
}

static Value run_name(const Node *node, Frame *frame) {
    Words value = eval_words(node->children[1], frame);
    if (UNLIKELY(kind_of(value) == VALUE_FAILED)) return FAILED;
    if (kind_of(value) == VALUE_FORMULA) return assign_formula(node, frame, value_of(value));
    cell_put(cell_of(node->children[0], frame), value);
    return GO_ON;
}

/* The new name may be written, and the old one never read again. */
static Value run_second_name(const Node *node, Frame *frame) {
    Words value = eval_settled_words(node->children[1], frame);
    if (UNLIKELY(kind_of(value) == VALUE_FAILED)) return FAILED;
    if (!lend(node->children[1], frame, value_of(value))) {
        value_release(value_of(value));
        return FAILED;
    }
    cell_put(cell_of(node->children[0], frame), value);
    return GO_ON;
}

/* a, b = c, d */
static Value run_names(const Node *node, Frame *frame) {
    const Node *names = node->children[0], *sources = node->children[1];
    SCOPED_ITEMS values;
    items_start(&values);
    for (uint32_t i = 0; i < names->count; i++) {
        if (!items_add(context_of(frame), &values, eval(sources->children[i], frame)))
            return blame_node(node, frame);
    }
    for (int i = 0; i < values.count; i++)
        cell_set(variable_cell(names->children[i], frame), values.values[i]);
    values.count = 0;
    return GO_ON;
}

Value finish_write(const Node *statement, Frame *frame, const Place *place, const Change *change) {
    if (place_write(place, change)) return note_write(frame, place);
    Node *root = (Node *)place_root(statement->children[0]);
    return blame_operands(statement, frame, 2, (Node *[]){root, statement->children[1]},
                          (Value[]){*place->root, change->value});
}

static Value run_place(const Node *node, Frame *frame) {
    SCOPED_VALUE value = eval(node->children[1], frame);
    PLACE(place, node->children[0]);
    if (failed(value) || !place_locate(&place, node->children[0], frame)) return FAILED;
    return finish_write(node, frame, &place, &(Change){CHANGE_SET, .value = value});
}

/* Consumes the entry and the value. */
static NEVER_INLINE Value write_through(const Node *node, Frame *frame, Value entry, Value value) {
    Context *ctx = context_of(frame);
    const Node *target = node->children[0];
    Value *x = cell_of(target->children[0], frame);
    SCOPED_VALUE held = value;
    if (entry.kind == VALUE_FORMULA && has_axes(*x) && is_number(held) &&
        is_element_mask(elements_of(*x), elements_of(entry)) &&
        scalar_fits(value_scalar(held), x->tensor->dtype)) {
        bool written = mask_write(ctx, &x->tensor, entry.formula, value_to_formula(ctx, held));
        return written ? note_write(frame, &(Place){.root = x}) : blame_node(node, frame);
    }
    SCOPED_VALUE settled = settle(target->children[1], frame, entry);
    if (failed(settled)) return FAILED;
    Step step = {.entries = {.count = 1, .values = &settled}};
    return finish_write(node, frame, &(Place){ctx, x, &step, 1},
                        &(Change){CHANGE_SET, .value = held});
}

/* name[entry] = value */
static Value run_one_entry(const Node *node, Frame *frame) {
    const Node *target = node->children[0];
    const Value *x = cell_of(target->children[0], frame);
    if (UNLIKELY(!is_at_hand(x->kind))) return run_place(node, frame);
    Words value = eval_settled_words(node->children[1], frame);
    if (UNLIKELY(kind_of(value) == VALUE_FAILED)) return FAILED;
    Words entry = eval_words(target->children[1], frame);
    char *element = vector_element(words_at(x), entry);
    if (LIKELY(element && tensor_is_writable(x->tensor) &&
               kind_of(value) == unboxed_kind(x->tensor->dtype))) {
        element_set_bits(element, value.bits);
        return GO_ON;
    }
    return write_through(node, frame, value_of(entry), value_of(value));
}

static bool pairs_up(const Node *names, const Node *sources) {
    if (sources->ast->kind != AST_TUPLE || sources->count != names->count || names->count == 0)
        return false;
    for (uint32_t i = 0; i < names->count; i++) {
        if (names->children[i]->ast->kind != AST_NAME || !sources->children[i]->run) return false;
    }
    return true;
}

static Run choose_run(const Node *node) {
    const Node *target = node->children[0];
    if (node->count > 2) return run_general;
    bool is_direct = target->ast->kind == AST_NAME && !target->variable.is_reference;
    if (node->ast->is_python && target->ast->kind == AST_INDEX && is_lone_entry(target->ast) &&
        target->children[0]->count + target->children[1]->count == 0)
        return run_python_element_assignment;
    if (node->ast->is_python && !is_direct && !is_pattern(target->ast))
        return run_python_assignment;
    switch (target->ast->kind) {
    case AST_NAME:
        if (is_call_of(node->children[1]->ast, "load")) return run_assign_loaded;
        return node->children[1]->is_lendable ? run_second_name : run_name;
    case AST_ATTRIBUTE: return run_place;
    case AST_INDEX:
        return is_lone_entry(target->ast) && place_depth(target) == 1 ? run_one_entry : run_place;
    default: return pairs_up(target, node->children[1]) ? run_names : run_general;
    }
}

Node *compile_assignment(Compiler *compiler, const Ast *ast) {
    for (uint32_t i = 0; i + 1 < ast->count; i++) {
        if (!check_write_is_local(compiler, ast->children[i], false)) return NULL;
    }
    Node *node = node_with_children(compiler, ast, NULL);
    if (!node) return NULL;
    node->run = choose_run(node);
    Node *value = node->children[node->count - 1];
    if (value->ast->kind == AST_CALL && !ast->is_python) {
        value->replaced = node->children[0];
        value->lends = true;
    }
    return node;
}

Node *compile_definition(Compiler *compiler, const Ast *ast) {
    Node *node = new_node(compiler, ast, run_name, 2);
    bool compiled = node && (node->children[0] = compile_name(compiler, ast)) &&
                    (node->children[1] = compile_function(compiler, ast, ast->text.bytes));
    if (compiled && node->children[0]->variable.is_reference) node->run = run_python_assignment;
    return compiled ? node : NULL;
}
