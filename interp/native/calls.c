/* Finding what a call calls, which must be known when the code is written. */
#include "interp/eval/invoke.h"
#include "interp/library/words.h"
#include "interp/native/translation.h"
#include "interp/python/python.h"

static bool is_method(const Node *call) {
    return call->ast->children[0]->kind == AST_ATTRIBUTE;
}

/* In tsr code, a name that holds no function is passed over. */
static const Term *function_named(Translation *t, const Node *call) {
    const Variable *variable = &call->variable;
    if (!t->draft->callee || variable->slot == NO_SLOT)
        return read_input(
            t, input_at(t, (Address){FROM_CALLEE, variable->slot, .global = variable->global}));
    return is_method(call) ? NULL : read_name(t, call->children[0]);
}

/* A function that one of the library's has made may have any name. */
static bool is_named_in_library(Value function) {
    if (function.kind != VALUE_FUNCTION) return true;
    const Prototype *prototype = function.function->prototype;
    return prototype->program->is_library &&
           prototype->ast == prototype->program->tree->root->children[0];
}

static bool find_callee(Translation *t, const Node *node, Calling *call) {
    const Ast *ast = node->ast;
    *call = (Calling){node, .name = ""};
    if (is_method(node)) {
        const Term *receiver = write_expression(t, node->children[0]);
        if (!is_term_of(receiver, TYPE_KNOWN)) call->arguments[call->count++] = receiver;
        if (ast->is_python &&
            (is_term_of(receiver, TYPE_ARRAY) || is_term_of(receiver, TYPE_LIST))) {
            call->name = spell(t->w, receiver->type.kind == TYPE_LIST ? "list.%s" : ".%s",
                               node->constant.string->bytes);
            return true;
        }
        if (!receiver || (ast->is_python && call->count)) return false;
        const Known *known = known_of(t, receiver);
        if (known && !has_members(known, ast->is_python)) return false;
        call->callee = known ? write_member(t, receiver, node->constant) : function_named(t, node);
    } else {
        bool is_named = !ast->is_python && ast->children[0]->kind == AST_NAME;
        call->callee = is_named ? function_named(t, node) : write_expression(t, node->children[0]);
    }
    const Known *known = known_of(t, call->callee);
    if (!known || !is_callable(known->value)) return false;
    if (is_named_in_library(known->value)) call->name = function_name(known->value);
    return true;
}

const char *library_name_of(Translation *t, const Node *node) {
    Calling call;
    bool is_call = node->ast->kind == AST_CALL && !is_constant(node);
    return is_call && find_callee(t, node, &call) && !call.count ? public_name(call.name) : "";
}

/* np.array([a, b]) and min([a, b]) make no list. */
static const Term *write_argument(Translation *t, const Calling *call, const Node *node) {
    if (node->ast->kind == AST_KEYWORD && call->count == 1 && *call->name &&
        strcmp(node->constant.string->bytes, second_parameter_of(call->name)) == 0)
        return write_expression(t, node->children[0]);
    bool is_items = node->ast->kind == AST_LIST && !is_constant(node) &&
                    has_word("array py.builtins.min py.builtins.max", call->name);
    return is_items && node->ast->is_python ? write_items(t, node) : write_expression(t, node);
}

/* Only a function that is compiled as a callee takes arguments by name. */
static bool add_named(Translation *t, Calling *call, const Node *keyword) {
    const Known *known = known_of(t, call->callee);
    if (!known || known->kind != VALUE_FUNCTION || *call->name) return false;
    int at = find_parameter(function_signature(known->value), keyword->constant.string);
    if (at == NO_PARAMETER || at >= MOST_ARGUMENTS || call->arguments[at]) return false;
    call->count = (int)max_int(call->count, at + 1);
    return (call->arguments[at] = write_expression(t, keyword->children[0])) != NULL;
}

bool read_call(Translation *t, const Node *node, Calling *call) {
    if (!find_callee(t, node, call) || call->count + node->count - 1 > MOST_ARGUMENTS) return false;
    call->follows_recipe = t->draft->body.has_recipe;
    for (uint32_t i = 1; i < node->count; i++) {
        const Node *given = node->children[i];
        if (given->ast->kind == AST_KEYWORD && !*call->name) {
            if (!add_named(t, call, given)) return false;
        } else if (!(call->arguments[call->count] = write_argument(t, call, given))) {
            return false;
        } else {
            call->count++;
        }
    }
    return true;
}

static bool holds_arrays(Type type) {
    for (int i = 0; type.kind == TYPE_TUPLE && i < type.count; i++) {
        if (holds_arrays(type.items[i])) return true;
    }
    return type.kind == TYPE_ARRAY || type.kind == TYPE_LIST;
}

/* What passes between tsr and Python may be copied, and is made NumPy's. */
static const Term *crossed(Translation *t, const Calling *call, const Term *result) {
    Value callee = known_of(t, call->callee)->value;
    bool is_compiled = callee.kind == VALUE_FUNCTION, from_python = call->node->ast->is_python;
    if (!result || (is_compiled ? callee.function->prototype->is_python : false) == from_python)
        return result;
    bool is_new = result->recipe || result->is_temporary;
    if (holds_arrays(result->type) && !is_new && strcmp(call->name, "flip") != 0) return NULL;
    Sharing sharing = is_compiled                    ? callee.function->prototype->sharing
                      : callee.kind == VALUE_BUILTIN ? callee.builtin->sharing
                                                     : SHARE_AS_NUMPY;
    if (!from_python || sharing != SHARE_AS_NUMPY) return result;
    return result->type.kind == TYPE_TUPLE ? NULL : number_typed(t->w, result);
}

const Term *write_call(Translation *t, const Node *node) {
    Calling call;
    if (!read_call(t, node, &call)) return NULL;
    bool is_listed;
    const Term *result = call_library(t, &call, &is_listed);
    if (!is_listed && call.callee) result = call_draw(t, &call, &is_listed);
    t->w->weight += 4;
    if (!call.callee) return result;
    if (!is_listed && known_of(t, call.callee)->kind == VALUE_FUNCTION)
        result = call_compiled(t, &call);
    return crossed(t, &call, result);
}
