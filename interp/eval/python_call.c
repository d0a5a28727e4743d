/* Calls in Python code. A method is looked up by its receiver's type and never among the user's
 * names, and what tsr's side returns is made Python's. */
#include "interp/eval/call.h"
#include "interp/eval/compiler.h"
#include "interp/eval/invoke.h"
#include "interp/python/python.h"

/* np.float64(a) may be a itself, and np.bool_ of a list is an array. */
static bool converts_array(DType dtype, const Arguments *arguments) {
    Value x = arguments->count == 1 ? arguments->values[0] : NONE;
    return x.kind == VALUE_TENSOR
               ? has_axes(x) && x.tensor->dtype == dtype
               : dtype == DTYPE_BOOL &&
                     (x.kind == VALUE_LIST || x.kind == VALUE_RANGE || x.kind == VALUE_TAGGED);
}

static inline bool is_power(Value callee) {
    return callee.kind == VALUE_BUILTIN && callee.builtin->record.variant == OP_POWER &&
           strcmp(callee.builtin->name, "power") == 0;
}

/* tsr's power of two plain integers may be a float, where NumPy's is an error. */
static void type_integer_base(Items *given) {
    Value *x = given->values;
    if (given->count == 2 && x[0].kind == VALUE_INT && x[1].kind == VALUE_INT && x[1].integer < 0)
        x[0].plain = false;
}

/* Whether a function of tsr's library is given what only NumPy's takes, such as out=, or what means
 * more there, such as copy=. */
static bool needs_adapting(Value callee, const Arguments *arguments) {
    if (callee.kind == VALUE_DTYPE) return converts_array(callee.dtype, arguments);
    if (!is_library_function(callee) ||
        (callee.kind == VALUE_FUNCTION && callee.function->prototype->is_python))
        return false;
    const Signature *signature = function_signature(callee);
    for (int i = 0; signature->options == NO_PARAMETER && i < arguments->keyword_count; i++) {
        const String *keyword = arguments->keywords[i].string;
        if (find_parameter(signature, keyword) == NO_PARAMETER ||
            strcmp(keyword->bytes, "copy") == 0 || strcmp(keyword->bytes, "order") == 0)
            return true;
    }
    return signature->rest == NO_PARAMETER &&
           arguments->count - arguments->keyword_count > signature->positional;
}

/* Whether an elementwise function has arrays and numbers, and then only an array as its `out`. */
static bool has_only_out(Value callee, const Arguments *arguments) {
    if (callee.kind != VALUE_BUILTIN || strcmp(callee.builtin->topic, "elementwise") != 0 ||
        arguments->keyword_count > 1 || arguments->is_method)
        return false;
    const int last = arguments->count - 1, taken = callee.builtin->signature.positional;
    for (int i = 0; i < last; i++) {
        if (!has_axes(arguments->values[i]) && !is_number(arguments->values[i])) return false;
    }
    Value out = arguments->values[last];
    return last == taken && out.kind == VALUE_TENSOR && has_axes(out) && out.tensor->shared &&
           (!arguments->keyword_count || strcmp(arguments->keywords[0].string->bytes, "out") == 0);
}

/* np.add(a, b, out), or VALUE_UNBOUND where the result would need a cast or to be broadcast. */
static Value call_with_out(Interp *interp, Value callee, const Arguments *arguments) {
    const int last = arguments->count - 1;
    Value out = arguments->values[last];
    Value result = invoke(interp, callee, &(Arguments){.count = last, .values = arguments->values});
    if (failed(result)) return FAILED;
    if (has_axes(result) && value_element_dtype(result) == out.tensor->dtype) {
        Shape made = value_shape(result), wanted = value_shape(out);
        if (shape_equal(&made, &wanted)) {
            Value all = {.kind = VALUE_ELLIPSIS};
            return array_set_item(&interp->context, out, 1, &all, result) ? value_retain(out)
                                                                          : FAILED;
        }
    }
    value_release(result);
    return UNBOUND;
}

static Value call_adapted(Interp *interp, Value callee, const Arguments *arguments) {
    Context *ctx = &interp->context;
    Value out =
        has_only_out(callee, arguments) ? call_with_out(interp, callee, arguments) : UNBOUND;
    if (out.kind != VALUE_UNBOUND) return out;
    int positional = arguments->count - arguments->keyword_count;
    SCOPED_VALUE given = shared_list_new(ctx, positional);
    SCOPED_VALUE named = failed(given) ? FAILED : shared_dict_new(ctx, false);
    for (int i = 0; i < arguments->count && !failed(named); i++) {
        Value value = value_share(ctx, value_force(ctx, value_retain(arguments->values[i])),
                                  SHARE_KEEPS_VIEWS);
        if (!(i < positional ? list_push(ctx, given, value)
                             : dict_set(ctx, named, arguments->keywords[i - positional], value)))
            return FAILED;
    }
    if (failed(named)) return FAILED;
    return call_named(interp, "_call_as_numpy", 4,
                      (Value[]){callee, given, named, value_bool(arguments->is_method)});
}

/* The arguments are let go before the result is shared, since that may spare a copy. */
static Value call_at_site(const Node *node, Frame *frame, Value callee, Value receiver,
                          bool *is_adapted) {
    SCOPED_SITE site;
    site_start(&site);
    site.callee = value_retain(callee);
    site.has_receiver = receiver.kind != VALUE_UNBOUND;
    if (site.has_receiver) {
        if (!takes_formula(callee, 0)) receiver = settle(node->children[0], frame, receiver);
        if (!items_add(context_of(frame), &site.values, receiver)) return FAILED;
    }
    Arguments arguments;
    if (!site_fill(&site, node, frame, &arguments)) return FAILED;
    if (is_power(callee)) type_integer_base(&site.values);
    if (!(*is_adapted = needs_adapting(callee, &arguments)))
        return site_call(&site, node, frame, &arguments);
    Value result = call_adapted(frame->interp, callee, &arguments);
    return failed(result) ? blame_call(node, frame, callee) : result;
}

/* Consumes the receiver, which is VALUE_UNBOUND if there is none. */
ALWAYS_INLINE Value call_in_python(const Node *node, Frame *frame, Value callee, Value receiver) {
    bool is_plain = node->is_plain && receiver.kind == VALUE_UNBOUND, is_adapted = false;
    if (is_plain && callee.kind == VALUE_FUNCTION && callee.function->prototype->is_python)
        return call_function_plainly(node, frame, callee.function);
    Value result = is_plain && callee.kind == VALUE_BUILTIN && !is_power(callee) &&
                           (int)node->count - 1 <= callee.builtin->signature.positional
                       ? call_builtin_plainly(node, frame, callee.builtin)
                       : call_at_site(node, frame, callee, receiver, &is_adapted);
    if (failed(result) || is_adapted) return result;
    return blame_if_failed(node, frame, python_result(context_of(frame), callee, result));
}

static NEVER_INLINE Value call_callee(const Node *node, Frame *frame, Value given) {
    SCOPED_VALUE callee = given;
    if (callee.kind == VALUE_OBJECT) {
        Value call = object_member(callee, "__call__");
        if (call.kind != VALUE_UNBOUND) cell_set(&callee, call);
    }
    if (is_callable(callee)) return call_in_python(node, frame, callee, UNBOUND);
    return failed(callee) ? blame_node(node, frame) : fail_not_callable(node, frame, callee);
}

static Value run_call(const Node *node, Frame *frame) {
    const Value *own = cell_of(node->children[0], frame);
    if (own->kind == VALUE_FUNCTION && own->function->prototype->is_python && node->is_plain)
        return call_function_plainly(node, frame, own->function);
    return call_callee(node, frame, eval(node->children[0], frame));
}

/* The node remembers the method of the last type that it met. */
static Value method_of(const Node *node, Frame *frame, Value receiver) {
    const char *type = receiver.kind == VALUE_OBJECT ? NULL : python_type_name(receiver);
    if (type && type == node->method.type) return node->method.function;
    Value function = python_method(frame->interp, receiver, node->constant.string->bytes);
    if (failed(function)) return FAILED;
    Node *cache = (Node *)node;
    cache->method.type = type;
    cache->method.is_own =
        function.kind != VALUE_UNBOUND && strncmp(function_name(function), "py.methods.", 11) == 0;
    return cache->method.function = function;
}

static Value run_method(const Node *node, Frame *frame) {
    Value receiver = eval_lazily(node->children[0], frame);
    if (failed(receiver)) return FAILED;
    bool has_members =
        receiver.kind == VALUE_DICT || receiver.kind == VALUE_OBJECT || is_callable(receiver);
    bool is_module = receiver.kind == VALUE_DICT && receiver.dict->module;
    Value method = is_module ? UNBOUND : method_of(node, frame, receiver);
    Value member = has_members && !failed(method) && (is_module || !node->method.is_own)
                       ? python_member(frame->interp, receiver, node->constant)
                       : UNBOUND;
    if (member.kind != VALUE_UNBOUND &&
        (is_callable(member) || method.kind == VALUE_UNBOUND || failed(member))) {
        value_release(receiver);
        return call_callee(node, frame, member);
    }
    value_release(member);
    if (method.kind > VALUE_FAILED) return call_in_python(node, frame, method, receiver);
    if (!failed(method)) fail_unknown_method(node, frame, receiver);
    value_release(receiver);
    return blame_node(node, frame);
}

Node *compile_python_call(Compiler *compiler, const Ast *ast) {
    const Ast *callee = ast->children[0];
    bool is_method = callee->kind == AST_ATTRIBUTE;
    Node *node = new_node(compiler, ast, is_method ? run_method : run_call, ast->count);
    if (!node) return NULL;
    node->is_plain = true;
    for (uint32_t i = 0; i < ast->count; i++) {
        node->children[i] = compile_expression(compiler, i == 0 && is_method ? callee->children[0]
                                                                             : ast->children[i]);
        if (!node->children[i]) return NULL;
        node->is_plain &= node->children[i]->run != NULL;
    }
    return is_method ? with_name(compiler, node, callee) : node;
}
