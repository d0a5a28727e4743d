/* Reading x[...] and x.name. */
#include "interp/eval/subscript.h"

#include "interp/advice/advice.h"
#include "interp/eval/call.h"
#include "interp/eval/compiler.h"
#include "interp/eval/lend.h"
#include "interp/eval/waiting.h"
#include "interp/files/records.h"
#include "interp/python/python.h"
#include "interp/values/index_value.h"

#include <string.h>

bool eval_entries(const Node *node, Frame *frame, Items *entries) {
    if (has_no_entries(node->ast)) return true;
    for (uint32_t i = 1; i < node->count; i++) {
        if (!items_add_node(entries, node->children[i], frame))
            return !failed(blame_node(node, frame));
    }
    if (entries->count != 1 || entries->values[0].kind != VALUE_LIST || is_lone_entry(node->ast))
        return true;
    if (node->ast->is_python) {
        entries->values[0] = list_of(context_of(frame), 1, entries->values);
        return !failed(blame_if_failed(node, frame, entries->values[0]));
    }
    /* In x[i,] the list is one entry, where in x[i] it would be all of them. */
    Value positions = value_of_tensor(value_to_array(context_of(frame), entries->values[0]));
    cell_set(&entries->values[0], positions);
    return !failed(blame_if_failed(node, frame, positions));
}

static Value read_part(const Node *node, Frame *frame, Value x, int count, const Value *entries) {
    if (node->ast->is_python) return python_get_item(frame->interp, x, count, entries);
    return value_subscript(context_of(frame), x, count, entries);
}

static Value select_elements(Context *ctx, Value x, Value mask) {
    Elements chosen;
    if (!has_axes(x) || !mask_read(ctx, elements_of(x), elements_of(mask), &chosen)) return UNBOUND;
    return chosen.tensor ? value_of_tensor(chosen.tensor) : value_of_formula(chosen.formula);
}

/* Consumes both, and either may be a formula. */
static NEVER_INLINE Value subscript_once(const Node *node, Frame *frame, Value x, Value entry) {
    Context *ctx = context_of(frame);
    const char *element = element_at(x, 1, &entry);
    Value result = element           ? element_value(ctx, x.tensor->dtype, element)
                   : failed(entry)   ? FAILED
                   : has_axes(entry) ? select_elements(ctx, x, entry)
                                     : UNBOUND;
    if (!element) result = shared_if_python(node, frame, result);
    if (result.kind == VALUE_UNBOUND) {
        x = settle(node->children[0], frame, x);
        if (!failed(x)) entry = settle(node->children[1], frame, entry);
        result = failed(x) || failed(entry) ? FAILED : read_part(node, frame, x, 1, &entry);
    }
    if (failed(result))
        blame_operands(node, frame, 1 + has_axes(entry), node->children, (Value[]){x, entry});
    value_release(x);
    value_release(entry);
    return result;
}

/* Borrows x, and consumes the entry if it `is_owned`. */
ALWAYS_INLINE Value read_entry(const Node *node, Frame *frame, Words x, Words entry,
                               bool is_owned) {
    Value container = value_of(x);
    if (kind_of(x) == VALUE_LIST && kind_of(entry) == VALUE_INT &&
        (uint64_t)entry.bits < (uint64_t)container.list->count)
        return value_retain(container.list->items[entry.bits]);
    const char *element = vector_element(x, entry);
    if (element && unboxed_kind(container.tensor->dtype))
        return element_value(NULL, container.tensor->dtype, element);
    if (kind_of(x) != VALUE_TENSOR || kind_of(entry) != VALUE_SLICE || container.tensor->ndim == 0)
        return subscript_once(node, frame, value_retain(container),
                              value_of(is_owned ? entry : words_retain(entry)));
    Tensor *view =
        tensor_slice(context_of(frame), container.tensor, 0, value_of(entry).range->bounds);
    if (is_owned) value_release(value_of(entry));
    return view ? (Value){.kind = VALUE_TENSOR, .tensor = view} : blame_node(node, frame);
}

/* Consumes both. Most of a list is that list itself, trimmed, where nothing else needs it. */
static NEVER_INLINE Value slice_list(const Node *node, Frame *frame, Value list, Value slice) {
    Range bounds = slice.range->bounds;
    if (bounds.step != 1 || node->ast->is_python) return subscript_once(node, frame, list, slice);
    value_release(slice);
    int64_t first, count = range_resolve(bounds, list.list->count, &first);
    bool keeps_most = 2 * count >= list.list->count;
    if ((keeps_most && !lend(node->children[0], frame, list)) ||
        !list_trim(context_of(frame), &list, first, count))
        cell_set(&list, blame_node(node, frame));
    return list;
}

/* Consumes both. */
static NEVER_INLINE Value subscript_waiting(const Node *node, Frame *frame, Value x, Value entry) {
    SCOPED_VALUE waiting = x;
    SCOPED_VALUE index = settle(node->children[1], frame, entry);
    Value rows = failed(index) ? FAILED : waiting_rows(context_of(frame), waiting, index);
    if (rows.kind != VALUE_UNBOUND) return blame_if_failed(node, frame, rows);
    Value list = stop_waiting(node, frame, value_retain(waiting));
    return failed(list) ? FAILED : subscript_once(node, frame, list, value_retain(index));
}

static Value run_one_entry(const Node *node, Frame *frame) {
    Words x = eval_or_wait(node->children[0], frame);
    if (UNLIKELY(kind_of(x) == VALUE_FAILED)) return FAILED;
    Words entry = eval_words(node->children[1], frame);
    if (UNLIKELY(kind_of(x) == VALUE_DEFERRED))
        return subscript_waiting(node, frame, value_of(x), value_of(entry));
    if (kind_of(x) == VALUE_FORMULA)
        return subscript_once(node, frame, value_of(x), value_of(entry));
    if (kind_of(x) == VALUE_LIST && kind_of(entry) == VALUE_SLICE)
        return slice_list(node, frame, value_of(x), value_of(entry));
    Value result = read_entry(node, frame, x, entry, true);
    value_release(value_of(x));
    return result;
}

/* The same where the object is a variable and the entry cannot change it, so it need not be held.
 */
static Value run_one_entry_of_name(const Node *node, Frame *frame) {
    const Value *x = cell_of(node->children[0], frame);
    if (x->kind != VALUE_TENSOR) return run_one_entry(node, frame);
    const Node *source = node->children[1];
    Words entry = words_at(cell_of(source, frame));
    if (is_at_hand(kind_of(entry))) return read_entry(node, frame, words_at(x), entry, false);
    entry = words_of(source->run(source, frame));
    return read_entry(node, frame, words_at(x), entry, true);
}

static Value run_entries(const Node *node, Frame *frame) {
    Context *ctx = context_of(frame);
    SCOPED_VALUE x = eval(node->children[0], frame);
    SCOPED_ITEMS entries;
    items_start(&entries);
    if (failed(x) || !eval_entries(node, frame, &entries)) return FAILED;
    const char *element = element_at(x, entries.count, entries.values);
    Value result = element ? element_value(ctx, x.tensor->dtype, element)
                           : read_part(node, frame, x, entries.count, entries.values);
    return failed(result) ? blame_operands(node, frame, 1, node->children, &x) : result;
}

Value run_subscript(const Node *node, Frame *frame) {
    return (is_lone_entry(node->ast) ? run_one_entry : run_entries)(node, frame);
}

/* where(c)[0], which in NumPy takes the indices out of a tuple. */
static Value run_first_of_where(const Node *node, Frame *frame) {
    Value where = function_in(&node->variable, frame);
    Value x = failed(where) ? blame_node(node, frame) : eval(node->children[0], frame);
    if (x.kind != VALUE_TENSOR || !is_library_function(where) ||
        strcmp(function_name(where), "where") != 0)
        return failed(x) ? FAILED : subscript_once(node, frame, x, value_int(0));
    value_release(x);
    Snippet flags = snippet_of(node->children[0]->ast->children[1], source_of(frame), "c");
    fail(context_of(frame),
         "where(c)[0] is ambiguous: NumPy gives a tuple, and tsr the indices themselves");
    hint(context_of(frame), "where(%s) gives all the indices, and first(where(%s)) the first one",
         flags.text, flags.text);
    return blame_node(node, frame);
}

static bool is_first_of_where(const Ast *ast) {
    const Ast *call = ast->children[0], *entry = ast->children[1];
    return !ast->is_python && call->kind == AST_CALL && call->count == 2 &&
           call->children[1]->kind != AST_STAR && call->children[0]->kind == AST_NAME &&
           strcmp(call->children[0]->text.bytes, "where") == 0 && entry->kind == AST_INTEGER &&
           entry->integer == 0;
}

Value run_slice(const Node *node, Frame *frame) {
    SCOPED_VALUE start = eval(node->children[0], frame);
    SCOPED_VALUE stop = failed(start) ? FAILED : eval(node->children[1], frame);
    SCOPED_VALUE step = failed(stop) ? FAILED : eval(node->children[2], frame);
    if (failed(step)) return FAILED;
    return blame_if_failed(node, frame, slice_of_bounds(context_of(frame), start, stop, step));
}

static Value read_attribute(const Node *node, Frame *frame, Value x);
static Value run_attribute(const Node *node, Frame *frame);

/* x.flat[i] reads the element where it lies, since flattening a transposed x copies all of it. */
static Value run_entry_of_flat(const Node *node, Frame *frame) {
    const Node *flat = node->children[0];
    if (flat->run != run_attribute) return run_one_entry(node, frame);
    SCOPED_VALUE x = eval(flat->children[0], frame);
    SCOPED_VALUE entry = failed(x) ? FAILED : eval(node->children[1], frame);
    if (failed(entry)) return FAILED;
    if (x.kind == VALUE_TENSOR && entry.kind == VALUE_INT) {
        int64_t position = entry.integer + (entry.integer < 0 ? x.tensor->size : 0);
        if (position >= 0 && position < x.tensor->size)
            return blame_if_failed(
                node, frame, value_of_scalar(context_of(frame), tensor_get(x.tensor, position)));
    }
    Value whole = blame_if_failed(flat, frame, read_attribute(flat, frame, x));
    return failed(whole) ? FAILED : subscript_once(node, frame, whole, value_retain(entry));
}

Node *compile_subscript(Compiler *compiler, const Ast *ast) {
    if (ast->kind == AST_SLICE)
        return fold_constants(compiler, node_with_children(compiler, ast, run_slice));
    if (is_bracket_call(ast)) return compile_bracket_call(compiler, ast);
    if (!is_lone_entry(ast)) return node_with_children(compiler, ast, run_entries);
    if (is_first_of_where(ast)) {
        Node *node = node_with_children(compiler, ast, run_first_of_where);
        if (node) node->variable = node->children[0]->variable;
        return node;
    }
    const Ast *object = ast->children[0];
    if (!ast->is_python && object->kind == AST_ATTRIBUTE &&
        attribute_named(object->text.bytes) == ATTRIBUTE_FLAT)
        return node_with_children(compiler, ast, run_entry_of_flat);
    bool is_name = object->kind == AST_NAME && !has_effects(ast->children[1]);
    return node_with_children(compiler, ast, is_name ? run_one_entry_of_name : run_one_entry);
}

static Value read_attribute(const Node *node, Frame *frame, Value x) {
    Context *ctx = context_of(frame);
    if (node->ast->is_python) {
        Value found = python_attribute(frame->interp, x, node->constant, node->attribute);
        if (found.kind != VALUE_UNBOUND) return found;
        if (x.kind != VALUE_DICT || x.dict->module || x.dict->is_set) {
            fail_unknown_attribute(node, frame, x);
            return FAILED;
        }
    }
    if (x.kind == VALUE_DICT && (!x.dict->module || dict_find(x.dict, node->constant) >= 0)) {
        Value member = dict_get(ctx, x.dict, node->constant);
        if (failed(member) && dict_find(x.dict, node->constant) < 0)
            advise_on_missing_key(node, frame, x);
        return member;
    }
    Value result =
        x.kind == VALUE_LIST ? records_column(frame->interp, ctx, x.list, node->constant) : UNBOUND;
    if (result.kind == VALUE_UNBOUND) result = value_attribute(ctx, x, node->attribute);
    if (result.kind == VALUE_UNBOUND && x.kind == VALUE_LIST)
        result = list_item_named(x.list, node->constant.string->bytes);
    if (result.kind != VALUE_UNBOUND) return result;
    fail_unknown_attribute(node, frame, x);
    if (x.kind == VALUE_LIST) hint_at_record_keys(ctx, x.list, node->constant);
    return FAILED;
}

Value attribute_or_wait(const Node *node, Frame *frame) {
    const Node *object = node->children[0];
    SCOPED_VALUE x = settle(object, frame, value_of(eval_or_wait(object, frame)));
    if (failed(x)) hint_unquoted_path(context_of(frame), node->ast, source_of(frame));
    Value column =
        node->ast->is_python ? UNBOUND : waiting_attribute(context_of(frame), x, node->constant);
    if (column.kind != VALUE_UNBOUND) return blame_if_failed(node, frame, column);
    x = stop_waiting(object, frame, x);
    return failed(x) ? FAILED : blame_if_failed(node, frame, read_attribute(node, frame, x));
}

static Value run_attribute(const Node *node, Frame *frame) {
    return stop_waiting(node, frame, attribute_or_wait(node, frame));
}

Node *compile_attribute(Compiler *compiler, const Ast *ast) {
    Node *node = with_name(compiler, node_with_children(compiler, ast, run_attribute), ast);
    if (node) node->attribute = attribute_named(ast->text.bytes);
    return node;
}
