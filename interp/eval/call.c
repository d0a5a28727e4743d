/* f(...), x.f(...) and (expression)(...). A node's first child is the callee's expression, or for a
 * method the receiver. */
#include "interp/eval/call.h"

#include "interp/advice/advice.h"
#include "interp/eval/compiler.h"
#include "interp/eval/invoke.h"
#include "interp/eval/lend.h"
#include "interp/eval/waiting.h"
#include "interp/values/ordering.h"
#include "interp/values/traced.h"

#include <string.h>

Value fail_not_callable(const Node *node, Frame *frame, Value value) {
    const char *advice = is_number(value) ? "to multiply, write * before the bracket"
                         : has_axes(value) || value.kind == VALUE_LIST || value.kind == VALUE_DICT
                             ? "an index takes square brackets: x[i]"
                             : NULL;
    if (value.kind == VALUE_DICT && value.dict->module)
        advice =
            "call one of its functions, as in random.rand(3) or fft.fft(x); help(fft) lists them";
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

static Value callee_of_method(const Node *node, Frame *frame, Site *site, Value given) {
    Context *ctx = context_of(frame);
    if (!items_add(ctx, &site->values, given)) return FAILED;
    Value *receiver = &site->values.values[0];
    Value callee = member_function(ctx, *receiver, node->constant);
    if (callee.kind != VALUE_UNBOUND) {
        value_retain(callee);
        value_release(site->values.values[--site->values.count]);
        return callee;
    }
    if (receiver->kind != VALUE_DICT || !receiver->dict->module)
        callee = function_in(&node->variable, frame);
    if (callee.kind == VALUE_UNBOUND) fail_unknown_method(node, frame, *receiver);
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

void site_find_method(Site *site, const Node *call, Frame *frame, Value receiver) {
    site->callee = callee_of_method(call, frame, site, receiver);
}

static bool add_keywords(Context *ctx, Site *site, Value source) {
    if (source.kind != VALUE_DICT)
        return fail(ctx, "** spreads a dict, not %s", describe(source).text);
    for (int64_t i = 0; i < source.dict->count; i++) {
        Value key = source.dict->entries[i].key;
        if (key.kind != VALUE_STRING || source.dict->is_set)
            return fail(ctx, "a keyword must be a string, not %s", describe(key).text);
        if (!items_add(ctx, &site->keywords, value_retain(key)) ||
            !items_add(ctx, &site->values, value_retain(dict_value(ctx, source.dict, i)))) {
            return false;
        }
    }
    return true;
}

ALWAYS_INLINE Words eval_argument(const Node *argument, Frame *frame, Value callee, int position) {
    Words value = eval_words(argument, frame);
    if (kind_of(value) != VALUE_FORMULA || takes_formula(callee, position)) return value;
    return words_of(store_formula_of(argument, frame, value_of(value)));
}

static bool add_argument(const Node *argument, Frame *frame, Site *site) {
    Context *ctx = context_of(frame);
    if (LIKELY(argument->run)) {
        if (site->values.count == 0 && site->callee.kind == VALUE_BUILTIN &&
            site->callee.builtin->takes_code) {
            site->quote = (Quote){argument, frame};
            return items_add(ctx, &site->values, (Value){.kind = VALUE_CODE, .code = &site->quote});
        }
        return items_add(
            ctx, &site->values,
            value_of(eval_argument(argument, frame, site->callee, site->values.count)));
    }
    if (argument->ast->kind == AST_STAR) return items_add_spread(&site->values, argument, frame);
    SCOPED_VALUE value = eval(argument->children[0], frame);
    if (failed(value)) return false;
    if (argument->ast->kind == AST_DOUBLE_STAR) return add_keywords(ctx, site, value);
    return items_add(ctx, &site->keywords, value_retain(argument->constant)) &&
           items_add(ctx, &site->values, value_retain(value));
}

/* The nodes of the leading arguments that are neither spread nor named, and their count. */
static Node *const *plain_arguments(const Node *node, const Arguments *arguments, int *count) {
    Node *const *first = node->children + !arguments->is_method;
    for (*count = 0; first + *count < node->children + node->count && first[*count]->run;) ++*count;
    return first;
}

static RARE Value blame_callee(const Node *node, Frame *frame, Value callee,
                               const Arguments *arguments) {
    if (trace_has_place(&frame->interp->trace, &context_of(frame)->error)) {
        bool ran_argument = arguments->count && arguments->values[0].kind == VALUE_CODE;
        return ran_argument ? FAILED : blame_call(node, frame, callee);
    }
    advise_on_call(frame, callee, arguments);
    int count;
    Node *const *nodes = plain_arguments(node, arguments, &count);
    return blame_operands(node, frame, count, nodes, arguments->values);
}

static bool warn_of_broadcasts(const Node *node, Frame *frame, const Arguments *arguments) {
    int count;
    Node *const *nodes = plain_arguments(node, arguments, &count);
    const Value *values = arguments->values;
    for (int i = 0; i + 1 < count; i++) {
        if (has_axes(values[i]) && has_axes(values[i + 1]) &&
            !warn_of_outer_broadcast(node, frame, nodes + i, values + i)) {
            return false;
        }
    }
    return true;
}

/* NumPy makes an array of a list, where tsr's sum and max have a meaning for the list itself. */
static NEVER_INLINE bool make_array_of_first(Context *ctx, Value callee,
                                             const Arguments *arguments) {
    if (callee.builtin->sharing != SHARE_AS_NUMPY || !takes_formula(callee, 0) ||
        is_string_list(arguments->values[0]) || holds_traced(arguments->values[0]) ||
        arguments->count == arguments->keyword_count)
        return true;
    Value array = value_of_tensor(value_to_array(ctx, arguments->values[0]));
    if (!failed(array)) cell_set(arguments->spare, array);
    return !failed(array);
}

ALWAYS_INLINE Value invoke_at(const Node *node, Frame *frame, Value callee,
                              const Arguments *arguments) {
    bool is_builtin = callee.kind == VALUE_BUILTIN;
    if (is_builtin && arguments->count && arguments->values[0].kind == VALUE_LIST &&
        node->ast->is_python && !make_array_of_first(context_of(frame), callee, arguments))
        return blame_node(node, frame);
    Value result = is_builtin ? invoke_builtin(frame->interp, callee.builtin, arguments)
                              : invoke(frame->interp, callee, arguments);
    if (failed(result)) return blame_callee(node, frame, callee, arguments);
    if (UNLIKELY(frame->interp->lost_writes))
        return warn_of_lost_writes(node, frame, callee, result);
    if (result.kind == VALUE_FORMULA && is_builtin && !warn_of_broadcasts(node, frame, arguments))
        cell_set(&result, FAILED);
    return result;
}

bool site_fill(Site *site, const Node *call, Frame *frame, Arguments *arguments) {
    bool filled = !failed(site->callee);
    for (uint32_t i = 1; filled && i < call->count; i++)
        filled = add_argument(call->children[i], frame, site);
    *arguments = (Arguments){site->values.count,    site->keywords.count, site->values.values,
                             site->keywords.values, site->has_receiver,   site->values.values};
    return filled || !failed(blame_node(call, frame));
}

Value site_call(const Site *site, const Node *call, Frame *frame, const Arguments *arguments) {
    return invoke_at(call, frame, site->callee, arguments);
}

static bool may_drop_value_of(Value callee) {
    if (callee.kind == VALUE_FUNCTION) return !callee.function->prototype->program->is_library;
    return callee.kind == VALUE_BUILTIN && callee.builtin->record.has_effect;
}

Value site_finish(Site *site, const Node *call, Frame *frame, bool is_dropped) {
    Arguments arguments;
    if (!site_fill(site, call, frame, &arguments)) return FAILED;
    if (call->lends &&
        !lend_arguments(call, frame, site->callee, arguments.count, arguments.values))
        return blame_node(call, frame);
    bool crosses = !call->ast->is_python && site->callee.kind == VALUE_FUNCTION &&
                   site->callee.function->prototype->is_python &&
                   !is_library_function(site->callee);
    Value result = site_call(site, call, frame, &arguments);
    if (crosses) result = blame_if_failed(call, frame, value_snapshot(context_of(frame), result));
    if (!is_dropped || failed(result)) return result;
    bool is_lost = !is_none(result) && !may_drop_value_of(site->callee);
    value_release(result);
    if (!is_lost) return GO_ON;
    uint32_t first = !site->has_receiver;
    return fail_dropped(call, frame, call->count > first ? call->children[first]->ast : NULL);
}

ALWAYS_INLINE Value run_any_call(const Node *node, Frame *frame, bool is_dropped) {
    SCOPED_SITE site;
    site_start(&site);
    AstKind form = node->ast->children[0]->kind;
    if (form == AST_ATTRIBUTE) {
        site_find_method(&site, node, frame, eval_lazily(node->children[0], frame));
    } else {
        site.callee = (form == AST_NAME ? callee_of_name : callee_of_expression)(node, frame);
    }
    return site_finish(&site, node, frame, is_dropped);
}

static NEVER_INLINE Value run_call(const Node *node, Frame *frame) {
    return run_any_call(node, frame, false);
}

static Value run_dropped_call(const Node *node, Frame *frame) {
    return run_any_call(node, frame, true);
}

ALWAYS_INLINE bool holds_counted(int count, const Value *values) {
    while (count > 0 && values[count - 1].kind < VALUE_TENSOR) count--;
    return count > 0;
}

static NEVER_INLINE bool lend_or_release(const Node *node, Frame *frame, Value callee,
                                         Value *values) {
    int count = (int)node->count - 1;
    if (!node->lends || lend_arguments(node, frame, callee, count, values)) return true;
    release_slots(values, count);
    return !failed(blame_node(node, frame));
}

/* Evaluates arguments that are neither spread nor named. On failure none is left. A function
 * written in tsr takes no formula, so for one of those `native` is NULL. */
ALWAYS_INLINE bool eval_in_order(const Node *node, Frame *frame, const Native *native,
                                 Value *values) {
    for (int i = 0; i < (int)node->count - 1; i++) {
        const Node *source = node->children[i + 1];
        Words argument =
            native ? eval_argument(source, frame, (Value){VALUE_BUILTIN, .builtin = native}, i)
                   : eval_settled_words(source, frame);
        if (UNLIKELY(kind_of(argument) == VALUE_FAILED)) {
            release_slots(values, i);
            return false;
        }
        words_put(&values[i], argument);
    }
    return true;
}

/* The long way, for a callee that is known. */
static NEVER_INLINE Value call_through_site(const Node *node, Frame *frame, Value callee) {
    SCOPED_SITE site;
    site_start(&site);
    site.callee = value_retain(callee);
    return site_finish(&site, node, frame, false);
}

NEVER_INLINE Value call_builtin_plainly(const Node *node, Frame *frame, const Native *native) {
    Value callee = {VALUE_BUILTIN, .builtin = native}, values[FEW_ITEMS];
    int count = (int)node->count - 1;
    if (native->takes_code || count > FEW_ITEMS) return call_through_site(node, frame, callee);
    if (!eval_in_order(node, frame, native, values) ||
        (native->record.reuses_first && !lend_or_release(node, frame, callee, values)))
        return FAILED;
    Value result = invoke_at(node, frame, callee,
                             &(Arguments){.count = count, .values = values, .spare = values});
    release_slots(values, count);
    return result;
}

static inline Value value_function(Function *function) {
    return (Value){VALUE_FUNCTION, .function = function};
}

/* Consumes the function and the result. */
static RARE Value end_unusual_call(const Node *node, Frame *frame, Function *function,
                                   Value result) {
    SCOPED_VALUE callee = value_function(function);
    if (failed(result)) return blame_call(node, frame, callee);
    return frame->interp->lost_writes ? warn_of_lost_writes(node, frame, callee, result) : result;
}

/* The arguments are evaluated straight into the new frame. */
NEVER_INLINE Value call_function_plainly(const Node *node, Frame *frame, Function *function) {
    const Prototype *prototype = function->prototype;
    int count = (int)node->count - 1;
    if (UNLIKELY(!takes_in_order(&prototype->signature, count) ||
                 (prototype->long_way_for & node->caller)))
        return call_through_site(node, frame, value_function(function));
    Value slots[prototype->slot_count + 1];
    function->refs++;
    if (UNLIKELY(!eval_in_order(node, frame, NULL, slots)) ||
        (node->lends && holds_counted(count, slots) &&
         !lend_or_release(node, frame, value_function(function), slots))) {
        value_release(value_function(function));
        return FAILED;
    }
    fill_defaults(function, slots, count);
    Words result = words_of(run_function(frame->interp, function, slots));
    if (UNLIKELY(kind_of(result) == VALUE_FAILED || frame->interp->lost_writes ||
                 function->refs == 1))
        return end_unusual_call(node, frame, function, value_of(result));
    function->refs--;
    return value_of(result);
}

/* name(a, b), with nothing spread or named. */
Value run_plain_call(const Node *node, Frame *frame) {
    const Value *own = cell_of(node->children[0], frame);
    if (own->kind == VALUE_FUNCTION) return call_function_plainly(node, frame, own->function);
    Value callee = function_in(&node->variable, frame);
    if (callee.kind == VALUE_BUILTIN) return call_builtin_plainly(node, frame, callee.builtin);
    if (callee.kind == VALUE_FUNCTION) return call_function_plainly(node, frame, callee.function);
    return failed(callee) ? blame_node(node, frame) : run_call(node, frame);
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
        node->lends |= (i > 0 || is_method) && !ast->is_python &&
                       (node->children[i]->is_lendable || ast->children[i]->kind == AST_KEYWORD);
    }
    if (is_method) node = with_name(compiler, node, callee);
    bool is_named = is_method || callee->kind == AST_NAME;
    if (!node || (is_named && !resolve_name(compiler, callee, true, &node->variable))) return NULL;
    node->run = is_dropped ? run_dropped_call : is_plain ? run_plain_call : run_call;
    if (node->run == run_plain_call && ast->count == 2 &&
        (is_call_of(ast, "len") || is_call_of(ast, "table")))
        node->run = run_call_on_records;
    return node;
}
