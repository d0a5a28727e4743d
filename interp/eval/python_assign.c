/* `=` and `+=` in Python code. There a write goes to an object, whoever holds it, and not along a
 * path from a variable. */
#include "interp/eval/arithmetic.h"
#include "interp/eval/assign.h"
#include "interp/eval/binary.h"
#include "interp/eval/closure.h"
#include "interp/eval/subscript.h"
#include "interp/python/python.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/sharing.h"

/* The quick way for one item. Consumes the value only if it applies. */
ALWAYS_INLINE bool store_element(Value x, int count, const Value *entries, Value value) {
    if (is_python_list(x) && count == 1 && entries->kind == VALUE_INT &&
        (uint64_t)entries->integer < (uint64_t)x.list->count && value.kind != VALUE_FORMULA) {
        cell_set(&x.list->items[entries->integer], value);
        return true;
    }
    char *element = value.kind < VALUE_TENSOR ? element_at(x, count, entries) : NULL;
    if (!element || !shared_is_writable(x.tensor)) return false;
    DType dtype = x.tensor->dtype;
    if (LIKELY(value.kind == unboxed_kind(dtype))) {
        element_set_bits(element, value.integer);
        return true;
    }
    bool fits = is_number(value) && scalar_fits(value_scalar(value), dtype);
    if (fits) scalar_store(value_scalar(value), dtype, element);
    return fits;
}

/* An INDEX or an ATTRIBUTE, evaluated. */
typedef struct {
    Value object;
    Items entries;
} Part;

ALWAYS_INLINE void part_clear(Part *part) {
    value_release(part->object);
    items_clear(&part->entries);
}

#define SCOPED_PART __attribute__((cleanup(part_clear))) Part

ALWAYS_INLINE bool part_find(Part *part, const Node *target, Frame *frame, bool takes_formula) {
    items_start(&part->entries);
    if (failed(part->object = eval(target->children[0], frame))) return false;
    if (target->ast->kind == AST_ATTRIBUTE) return true;
    if (!is_lone_entry(target->ast)) return eval_entries(target, frame, &part->entries);
    Value entry = eval_lazily(target->children[1], frame);
    return items_add(context_of(frame), &part->entries,
                     takes_formula ? entry : settle(target->children[1], frame, entry));
}

/* a.shape = sizes may give the variable a new header. Python has no other such attribute. */
static NEVER_INLINE bool store_attribute(const Node *target, Frame *frame, Value x, Value value) {
    const Node *holder = target->children[0];
    Value *cell = holder->ast->kind == AST_NAME ? variable_cell(holder, frame) : NULL;
    if (target->attribute != ATTRIBUTE_SHAPE || !cell || cell->kind != VALUE_TENSOR ||
        cell->tensor != x.tensor)
        return python_set_attribute(frame->interp, x, target->constant, value);
    Shape shape;
    return value_to_ints(context_of(frame), value, &shape) &&
           shared_reshape(context_of(frame), &cell->tensor, 2, &shape);
}

/* Consumes the value. */
static bool store_item(Part *part, const Node *target, Frame *frame, Value value) {
    Items *entries = &part->entries;
    if ((is_traced(part->object) || (has_axes(part->object) && holds_traced(value))) &&
        !traced_ready_write(target->children[0], frame, &part->object, entries, value)) {
        value_release(value);
        return false;
    }
    return python_set_item(frame->interp, part->object, entries->count, entries->values, value);
}

/* Consumes the value. */
ALWAYS_INLINE bool part_store(Part *part, const Node *target, Frame *frame, Value value) {
    const Items *entries = &part->entries;
    bool stored;
    if (target->ast->kind == AST_ATTRIBUTE) {
        SCOPED_VALUE settled = settle(target, frame, value);
        stored = !failed(settled) && store_attribute(target, frame, part->object, settled);
    } else {
        stored = store_element(part->object, entries->count, entries->values, value) ||
                 store_item(part, target, frame, value);
    }
    return stored || !failed(blame_operands(target, frame, 1, target->children, &part->object));
}

ALWAYS_INLINE bool store_in_part(const Node *target, Frame *frame, Value value) {
    SCOPED_PART part;
    if (part_find(&part, target, frame, true)) return part_store(&part, target, frame, value);
    value_release(value);
    return false;
}

bool python_store(const Node *target, Frame *frame, Value value) {
    if (target->ast->kind != AST_NAME) return store_in_part(target, frame, value);
    value = settle(target, frame, value);
    if (!failed(value)) cell_set(variable_cell(target, frame), value);
    return !failed(value);
}

Value run_python_element_assignment(const Node *node, Frame *frame) {
    const Node *target = node->children[0];
    Words value = eval_words(node->children[1], frame);
    const Value *x = cell_of(target->children[0], frame),
                *entry = cell_of(target->children[1], frame);
    char *element = vector_element(words_at(x), words_at(entry));
    if (LIKELY(element && kind_of(value) == unboxed_kind(x->tensor->dtype) &&
               shared_is_writable(x->tensor))) {
        element_set_bits(element, value.bits);
        return GO_ON;
    }
    return kind_of(value) != VALUE_FAILED && python_store(target, frame, value_of(value)) ? GO_ON
                                                                                          : FAILED;
}

Value run_python_assignment(const Node *node, Frame *frame) {
    const Node *target = node->children[0];
    Value value = eval_lazily(node->children[1], frame);
    if (failed(value)) return FAILED;
    bool stored = target->ast->kind == AST_NAME ? python_store(target, frame, value)
                                                : store_in_part(target, frame, value);
    return stored ? GO_ON : FAILED;
}

/* `old op= operand`: `old` itself if that can change, and else a new value. Consumes the operand.
 */
static Value updated(const Node *node, Frame *frame, Value old, Value given,
                     bool is_part_of_array) {
    AstOperator op = node->ast->op;
    Value result = quick_binary_of(op, old, given);
    if (LIKELY(result.kind != VALUE_UNBOUND)) return result;
    bool is_array = has_axes(primal_of(old)) || (is_tagged(old) && old.tagged->codes->ndim > 0);
    SCOPED_VALUE operand =
        is_array && op != OPERATOR_MATMUL ? given : settle(node->children[1], frame, given);
    if (failed(operand)) return FAILED;
    result = python_update_container(frame->interp, op, old, operand);
    if (result.kind != VALUE_UNBOUND) return blame_if_failed(node, frame, result);
    result = operate(node, frame, node->children, (Value[]){old, operand});
    cell_set(&operand, NONE);
    if (!is_array || failed(result)) return settle(node, frame, result);
    if (is_traced(old) || is_traced(result)) {
        result = traced_update(context_of(frame), old, ast_operator_spelling(op), result);
        if (!is_part_of_array)
            result = traced_update_in_place(node->children[0], frame, old, result);
        return blame_if_failed(node, frame, result);
    }
    return array_update(context_of(frame), old, op, result) ? value_retain(old)
                                                            : blame_node(node, frame);
}

Value python_update_cell(const Node *node, Frame *frame, Value *cell, Value operand) {
    if (cell->kind == VALUE_STRING && operand.kind == VALUE_STRING &&
        node->ast->op == OPERATOR_ADD) {
        SCOPED_VALUE more = operand;
        return string_extend(context_of(frame), cell, more.string) ? GO_ON
                                                                   : blame_node(node, frame);
    }
    SCOPED_VALUE old = failed(operand) ? FAILED : eval(node->children[0], frame);
    if (failed(old)) {
        value_release(operand);
        return FAILED;
    }
    Value result = updated(node, frame, old, operand, false);
    if (!failed(result)) cell_set(cell, result);
    return failed(result) ? FAILED : GO_ON;
}

static Value part_read(const Part *part, const Node *target, Frame *frame) {
    Interp *interp = frame->interp;
    const Items *entries = &part->entries;
    const char *element = element_at(part->object, entries->count, entries->values);
    if (element) return element_value(context_of(frame), part->object.tensor->dtype, element);
    if (target->ast->kind == AST_INDEX)
        return python_get_item(interp, part->object, entries->count, entries->values);
    Value found = python_attribute(interp, part->object, target->constant, target->attribute);
    if (found.kind != VALUE_UNBOUND) return found;
    return fail_value(&interp->context, "%s has no attribute `%s`", describe(part->object).text,
                      target->constant.string->bytes);
}

static Value update_name(const Node *node, Frame *frame) {
    const Node *target = node->children[0];
    SCOPED_VALUE old = eval(target, frame);
    Value operand = failed(old) ? FAILED : eval_lazily(node->children[1], frame);
    Value *cell = variable_cell(target, frame);
    if (old.kind == VALUE_STRING && cell->kind == VALUE_STRING && cell->string == old.string) {
        cell_set(&old, NONE);
        return python_update_cell(node, frame, cell, operand);
    }
    Value result = failed(operand) ? FAILED : updated(node, frame, old, operand, false);
    if (!failed(result)) cell_set(cell, result);
    return failed(result) ? FAILED : GO_ON;
}

Value run_python_update(const Node *node, Frame *frame) {
    const Node *target = node->children[0];
    if (target->ast->kind == AST_NAME) return update_name(node, frame);
    SCOPED_PART part;
    if (!part_find(&part, target, frame, false)) return FAILED;
    SCOPED_VALUE old = part_read(&part, target, frame);
    if (failed(old)) return blame_operands(target, frame, 1, target->children, &part.object);
    Value operand = eval_lazily(node->children[1], frame);
    Value result = failed(operand)
                       ? FAILED
                       : updated(node, frame, old, operand, has_axes(primal_of(part.object)));
    if (failed(result)) return FAILED;
    if (is_traced(result)) cell_set(&old, NONE);
    bool was_view = old.kind == VALUE_TENSOR && has_axes(old) && has_axes(part.object) &&
                    old.tensor->buffer == part.object.tensor->buffer;
    if (was_view) value_release(result);
    return was_view || part_store(&part, target, frame, result) ? GO_ON : FAILED;
}
