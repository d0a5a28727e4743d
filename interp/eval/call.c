/* f(...), x.f(...) and (expression)(...). A node's first child is the callee's expression, or for a
 * method the receiver. */
#include "interp/eval/call.h"

#include "interp/eval/binary.h"
#include "interp/eval/habits.h"
#include "interp/eval/invoke.h"
#include "interp/eval/items.h"
#include "interp/eval/lost_work.h"
#include "interp/eval/quote.h"
#include "interp/eval/unknown.h"

#include <string.h>

/* A call as it is put together. */
typedef struct {
    Value callee;
    bool has_receiver;
    Items values, keywords;
    Quote quote;
} Site;

static void site_clear(Site *site) {
    value_release(site->callee);
    items_clear(&site->values);
    items_clear(&site->keywords);
}

static RARE Value fail_not_callable(const Node *node, Frame *frame, Value value) {
    const char *advice = is_number(value) ? "to multiply, write * before the bracket"
                         : has_axes(value) || value.kind == VALUE_LIST || value.kind == VALUE_DICT
                             ? "an index takes square brackets: x[i]"
                             : NULL;
    return fail_at(node, frame, advice, "`%s` is %s, not a function",
                   snippet_of(node->ast->children[0], source_of(frame), "this").text,
                   describe(value).text);
}

static Value callee_of_expression(const Node *node, Frame *frame) {
    SCOPED_VALUE callee = eval(node->children[0], frame);
    if (failed(callee) || is_callable(callee)) return value_retain(callee);
    return fail_not_callable(node, frame, callee);
}

static Value callee_of_name(const Node *node, Frame *frame) {
    Value callee = function_in(&node->variable, frame);
    return callee.kind == VALUE_UNBOUND ? callee_of_expression(node, frame) : value_retain(callee);
}

/* The dict's own function, borrowed, or VALUE_UNBOUND. */
static Value member_function(Context *ctx, Value receiver, Value name) {
    int64_t position = receiver.kind == VALUE_DICT ? dict_find(receiver.dict, name) : -1;
    Value member = position < 0 ? UNBOUND : dict_value(ctx, receiver.dict, position);
    return is_callable(member) || failed(member) ? member : UNBOUND;
}

/* x.slice(1) would otherwise be slice(x, 1), whose error is about bounds. */
static bool is_slice_method(Value callee) {
    return callee.kind == VALUE_BUILTIN && strcmp(callee.builtin->name, "slice") == 0;
}

static Value callee_of_method(const Node *node, Frame *frame, Site *site) {
    Context *ctx = context_of(frame);
    if (!items_add(ctx, &site->values, eval_lazily(node->children[0], frame))) return FAILED;
    Value *receiver = &site->values.values[0];
    Value callee = member_function(ctx, *receiver, node->constant);
    if (callee.kind != VALUE_UNBOUND) {
        value_retain(callee);
        value_release(site->values.values[--site->values.count]);
        return callee;
    }
    if (receiver->kind != VALUE_DICT || !receiver->dict->module)
        callee = function_in(&node->variable, frame);
    if (callee.kind == VALUE_UNBOUND)
        fail_unknown_method(frame, *receiver, node->constant.string->bytes);
    if (callee.kind <= VALUE_FAILED) return FAILED;
    if (UNLIKELY(node->constant.string->length == sizeof "slice" - 1 && is_slice_method(callee))) {
        return fail_at(node, frame,
                       "write x[1:] or x[1:3]; slice(1, 3) is such an index as a value",
                       "slice is not a method");
    }
    site->has_receiver = true;
    if (!takes_formula(callee, 0)) *receiver = settle(node->children[0], frame, *receiver);
    return failed(*receiver) ? FAILED : value_retain(callee);
}

static bool add_keywords(Context *ctx, Site *site, Value source) {
    if (source.kind != VALUE_DICT)
        return fail(ctx, "** spreads a dict, not %s", describe(source).text);
    for (int64_t i = 0; i < source.dict->count; i++) {
        Value key = source.dict->entries[i].key;
        if (key.kind != VALUE_STRING)
            return fail(ctx, "a keyword must be a string, not %s", describe(key).text);
        if (!items_add(ctx, &site->keywords, value_retain(key)) ||
            !items_add(ctx, &site->values, value_retain(dict_value(ctx, source.dict, i)))) {
            return false;
        }
    }
    return true;
}

static bool add_argument(const Node *argument, Frame *frame, Site *site) {
    Context *ctx = context_of(frame);
    if (LIKELY(argument->run)) {
        if (site->values.count == 0 && site->callee.kind == VALUE_BUILTIN &&
            site->callee.builtin->takes_code) {
            site->quote = (Quote){argument, frame};
            return items_add(ctx, &site->values, (Value){.kind = VALUE_CODE, .code = &site->quote});
        }
        Value value = eval_lazily(argument, frame);
        if (value.kind == VALUE_FORMULA && !takes_formula(site->callee, site->values.count)) {
            value = store_formula_of(argument, frame, value);
        }
        return items_add(ctx, &site->values, value);
    }
    if (argument->ast->kind == AST_STAR) return items_add_spread(&site->values, argument, frame);
    SCOPED_VALUE value = eval(argument->children[0], frame);
    if (failed(value)) return false;
    if (argument->ast->kind == AST_DOUBLE_STAR) return add_keywords(ctx, site, value);
    return items_add(ctx, &site->keywords, value_retain(argument->constant)) &&
           items_add(ctx, &site->values, value_retain(value));
}

/* The nodes of the leading arguments that are neither spread nor named, and their count. */
static Node *const *plain_arguments(const Node *node, const Site *site, int *count) {
    Node *const *first = node->children + !site->has_receiver;
    for (*count = 0; first + *count < node->children + node->count && first[*count]->run;) ++*count;
    return first;
}

static RARE Value blame_site(const Node *node, Frame *frame, const Site *site) {
    if (trace_has_place(&frame->interp->trace, &context_of(frame)->error)) {
        return site->quote.node ? FAILED : blame_call(node, frame, site->callee);
    }
    int count;
    Node *const *arguments = plain_arguments(node, site, &count);
    return blame_operands(node, frame, count, arguments, site->values.values);
}

static bool warn_of_broadcasts(const Node *node, Frame *frame, const Site *site) {
    int count;
    Node *const *arguments = plain_arguments(node, site, &count);
    const Value *values = site->values.values;
    for (int i = 0; i + 1 < count; i++) {
        if (has_axes(values[i]) && has_axes(values[i + 1]) &&
            !warn_of_outer_broadcast(node, frame, arguments + i, values + i)) {
            return false;
        }
    }
    return true;
}

static Value finish_call(const Node *node, Frame *frame, Site *site) {
    if (failed(site->callee)) return blame_node(node, frame);
    for (uint32_t i = 1; i < node->count; i++) {
        if (!add_argument(node->children[i], frame, site)) return blame_node(node, frame);
    }
    Arguments arguments = {site->values.count, site->keywords.count, site->values.values,
                           site->keywords.values, site->has_receiver};
    Value result = invoke(frame->interp, site->callee, &arguments);
    if (failed(result)) {
        advise_on_call(frame, site->callee, &arguments);
        return blame_site(node, frame, site);
    }
    if (result.kind == VALUE_FORMULA && site->callee.kind == VALUE_BUILTIN &&
        !warn_of_broadcasts(node, frame, site)) {
        cell_set(&result, FAILED);
    }
    return result;
}

static bool may_drop_value_of(Value callee) {
    if (callee.kind == VALUE_FUNCTION) return !callee.function->prototype->program->is_library;
    return callee.kind == VALUE_BUILTIN && callee.builtin->record.has_effect;
}

ALWAYS_INLINE Value run_any_call(const Node *node, Frame *frame, bool is_dropped) {
    __attribute__((cleanup(site_clear))) Site site;
    site.has_receiver = false;
    site.quote.node = NULL;
    items_start(&site.values);
    items_start(&site.keywords);
    AstKind form = node->ast->children[0]->kind;
    site.callee = form == AST_NAME        ? callee_of_name(node, frame)
                  : form == AST_ATTRIBUTE ? callee_of_method(node, frame, &site)
                                          : callee_of_expression(node, frame);
    Value result = finish_call(node, frame, &site);
    if (!is_dropped || failed(result)) return result;
    bool is_lost = !is_none(result) && !may_drop_value_of(site.callee);
    value_release(result);
    if (!is_lost) return GO_ON;
    return fail_dropped(node, frame,
                        node->count > !site.has_receiver ? node->children[!site.has_receiver]->ast
                                                         : NULL);
}

static __attribute__((noinline)) Value run_call(const Node *node, Frame *frame) {
    return run_any_call(node, frame, false);
}

static Value run_dropped_call(const Node *node, Frame *frame) {
    return run_any_call(node, frame, true);
}

/* f(a, b) of a function written in tsr evaluates its arguments straight into the new frame. The
 * user's calls into stdlib/ go the long way, so that an error can show the arguments' shapes. */
static Value run_plain_call(const Node *node, Frame *frame) {
    Value callee = function_in(&node->variable, frame);
    if (callee.kind != VALUE_FUNCTION)
        return failed(callee) ? blame_node(node, frame) : run_call(node, frame);
    const Prototype *prototype = callee.function->prototype;
    int count = (int)node->count - 1;
    if (!takes_in_order(prototype, count) ||
        (prototype->program->is_library && !in_library(frame))) {
        return run_call(node, frame);
    }
    Value slots[prototype->slot_count + 1];
    SCOPED_VALUE held = value_retain(callee);
    for (int i = 0; i < count; i++) {
        Value argument = eval(node->children[i + 1], frame);
        if (failed(argument)) {
            release_slots(slots, i);
            return FAILED;
        }
        slots[i] = argument;
    }
    fill_defaults(held.function, slots, count);
    Value result = run_function(frame->interp, held.function, slots);
    return failed(result) ? blame_call(node, frame, held) : result;
}

Node *compile_call(Compiler *compiler, const Ast *ast, bool is_dropped) {
    const Ast *callee = ast->children[0];
    bool is_method = callee->kind == AST_ATTRIBUTE, is_plain = callee->kind == AST_NAME;
    Node *node = new_node(compiler, ast, run_call, ast->count);
    for (uint32_t i = 0; node && i < ast->count; i++) {
        node->children[i] = compile_expression(compiler, i == 0 && is_method ? callee->children[0]
                                                                             : ast->children[i]);
        if (!node->children[i]) return NULL;
        is_plain &= node->children[i]->run != NULL;
    }
    if (is_method) node = with_name(compiler, node, callee);
    bool is_named = is_method || callee->kind == AST_NAME;
    if (!node || (is_named && !resolve_name(compiler, callee, true, &node->variable))) return NULL;
    node->run = is_dropped ? run_dropped_call : is_plain ? run_plain_call : run_call;
    return node;
}
