/* A function that writes into its argument and does not give it back. The text says which
 * parameters could be such, and each call that writes then shows whether one is. Doubt means no
 * warning. */
#include "interp/advice/advice.h"
#include "interp/values/loan.h"

#include <string.h>

enum { MOST_TRACED = 64, MOST_CARRIERS = 32, MOST_ITEMS_SEARCHED = 64 };

/* A walk through a body in source order, following one parameter. */
typedef struct {
    const char *carriers[MOST_CARRIERS]; /* The parameter, then names that have been given it. */
    int carrier_count;
    bool is_rebound, is_written, is_returned;
} Trail;

static bool is_carrier(const Trail *trail, const Ast *ast) {
    for (int i = 0; ast->kind == AST_NAME && i < trail->carrier_count; i++) {
        if (strcmp(ast->text.bytes, trail->carriers[i]) == 0) return true;
    }
    return false;
}

/* Arithmetic makes something new. Anything else may hand its operands on. */
static bool may_carry(const Trail *trail, const Ast *ast) {
    if (ast->kind == AST_BINARY || ast->kind == AST_UNARY || ast->kind == AST_CHAIN) return false;
    for (uint32_t i = 0; i < ast->count; i++) {
        if (may_carry(trail, ast->children[i])) return true;
    }
    return is_carrier(trail, ast);
}

static void follow_target(Trail *trail, const Ast *target, bool writes_name, bool is_given) {
    for (uint32_t i = 0; is_pattern(target) && i < target->count; i++)
        follow_target(trail, target->children[i], writes_name, is_given);
    const Ast *name = root_of(target);
    if (name->kind != AST_NAME) return;
    if (strcmp(name->text.bytes, trail->carriers[0]) == 0) {
        trail->is_rebound |= name == target && !writes_name;
        trail->is_written |= !trail->is_rebound;
    } else if (is_given && !is_carrier(trail, name)) {
        trail->is_returned |= trail->carrier_count == MOST_CARRIERS;
        if (!trail->is_returned) trail->carriers[trail->carrier_count++] = name->text.bytes;
    }
}

static void follow(Trail *trail, const Ast *statement) {
    const Ast *last = statement->count ? statement->children[statement->count - 1] : NULL;
    if (statement->kind == AST_RETURN) {
        trail->is_returned |= may_carry(trail, last);
    } else if (statement->kind == AST_ASSIGN || statement->kind == AST_AUGMENTED) {
        for (uint32_t i = 0; i + 1 < statement->count; i++) {
            follow_target(trail, statement->children[i], statement->kind == AST_AUGMENTED,
                          may_carry(trail, last));
        }
    } else if (is_appending(statement)) {
        follow_target(trail, statement->children[0], true, may_carry(trail, last));
    } else if (statement->kind >= AST_BLOCK && statement->kind != AST_FUNCTION) {
        if (statement->kind == AST_FOR)
            follow_target(trail, statement->children[0], false,
                          may_carry(trail, statement->children[1]));
        for (uint32_t i = 0; i < statement->count; i++) {
            if (statement->kind == AST_BLOCK || statement->children[i]->kind == AST_BLOCK)
                follow(trail, statement->children[i]);
        }
    }
}

void trace_parameters(Prototype *prototype) {
    const Ast *body = prototype->ast->children[1];
    if (prototype->ast->is_python || body->kind != AST_BLOCK) return;
    for (int i = 0; i < min_int(prototype->signature.count, MOST_TRACED); i++) {
        Trail trail = {{prototype->signature.parameters[i].name}, 1};
        follow(&trail, body);
        prototype->written_parameters |= (uint64_t)trail.is_written << i;
        prototype->returned_parameters |= (uint64_t)trail.is_returned << i;
    }
}

static int64_t item_count(Value value) {
    return value.kind == VALUE_LIST   ? value.list->count
           : value.kind == VALUE_DICT ? value.dict->count
                                      : 0;
}

static int64_t element_count(Value value) {
    if (value.kind != VALUE_FORMULA) return value.tensor->size;
    Shape shape = formula_shape(value.formula);
    int64_t count = 1;
    for (int axis = 0; axis < shape.ndim; axis++) count *= shape.sizes[axis];
    return count;
}

/* Whether `whole` has anything like `part` or one of its items. True once the budget is spent. */
static bool may_hold(Value whole, Value part, int *budget) {
    whole = version_present(whole);
    part = version_present(part);
    if (--*budget < 0 || whole.kind == VALUE_DEFERRED || whole.kind == VALUE_FUNCTION) return true;
    if (is_number(whole) || whole.kind < VALUE_TENSOR || is_number(part) ||
        part.kind < VALUE_TENSOR)
        return false;
    if (part.kind == VALUE_DEFERRED) return true;
    if (has_axes(whole) && has_axes(part)) return element_count(whole) == element_count(part);
    if (whole.kind == part.kind && whole.kind != VALUE_STRING) return true;
    for (int64_t i = 0; i < item_count(whole); i++) {
        if (may_hold(*item_in(whole, i), part, budget)) return true;
    }
    for (int64_t i = 0; i < item_count(part); i++) {
        if (may_hold(whole, *item_in(part, i), budget)) return true;
    }
    return part.kind == VALUE_LIST && has_axes(whole);
}

void find_lost_writes(const Frame *frame, Value result) {
    const Prototype *prototype = frame->prototype;
    uint64_t lost = frame->written & prototype->written_parameters;
    if (in_library(frame)) return;
    for (uint64_t left = lost & prototype->returned_parameters; left; left &= left - 1) {
        int slot = __builtin_ctzll(left), budget = MOST_ITEMS_SEARCHED;
        if (may_hold(result, frame->slots[slot], &budget)) lost &= ~((uint64_t)1 << slot);
    }
    frame->interp->losing = prototype;
    frame->interp->lost_writes = lost;
}

/* The argument that a call gave for a parameter, if the text shows it. */
static const Ast *argument_for(const Ast *call, const Signature *signature, int parameter) {
    const Ast *callee = call->children[0];
    int position = 0;
    if (callee->kind == AST_ATTRIBUTE && strcmp(callee->text.bytes, signature->name) == 0 &&
        (int)call->count <= signature->count && position++ == parameter)
        return callee->children[0];
    for (uint32_t i = 1; i < call->count && call->children[i]->kind != AST_STAR; i++) {
        const Ast *argument = call->children[i];
        if (argument->kind != AST_KEYWORD && position++ == parameter) return argument;
        if (argument->kind == AST_KEYWORD &&
            strcmp(argument->text.bytes, signature->parameters[parameter].name) == 0)
            return argument->children[0];
    }
    return NULL;
}

Value warn_of_lost_writes(const Node *call, const Frame *frame, Value callee, Value result) {
    Interp *interp = frame->interp;
    uint64_t lost = interp->lost_writes;
    interp->lost_writes = 0;
    if (callee.kind != VALUE_FUNCTION || callee.function->prototype != interp->losing ||
        call->has_warned || in_library(frame))
        return result;
    const Signature *signature = function_signature(callee);
    for (; lost; lost &= lost - 1) {
        int parameter = __builtin_ctzll(lost);
        const Ast *argument = argument_for(call->ast, signature, parameter);
        if (!argument || root_of(argument)->kind != AST_NAME || parameter == signature->rest ||
            parameter == signature->options)
            continue;
        const char *name = signature->parameters[parameter].name;
        Context scratch = {0};
        fail(&scratch,
             "%s writes into its own `%s` and does not return it, so `%s` stays as it was",
             signature->name, name, snippet_of(argument, source_of(frame), "the argument").text);
        hint(&scratch,
             "return %s too and assign it; or, if that is meant, start %s with %s = %s.copy()",
             name, signature->name, name, name);
        ((Node *)call)->has_warned = true;
        if (!warn_at_node(call, frame, &scratch.error, 0, NULL, NULL)) cell_set(&result, FAILED);
        break;
    }
    return result;
}
