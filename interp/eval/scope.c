#include "interp/advice/advice.h"
#include "interp/eval/compiler.h"
#include "ops/base/memory.h"

#include <string.h>

void scope_free(Scope *scope) {
    memory_free(scope->slots);
}

int scope_find(const Scope *scope, const char *name) {
    int found = NO_SLOT;
    for (int i = 0; i < scope->count; i++) {
        const Slot *slot = &scope->slots[i];
        if (!slot->name || strcmp(slot->name, name) != 0) continue;
        if (found == NO_SLOT || slot->shadows > scope->slots[found].shadows) found = i;
    }
    return found;
}

static bool add_slot(Compiler *compiler, Scope *scope, const Ast *named, Slot slot) {
    if (scope->count == MAX_SLOTS) {
        return refuse(compiler, named, "a function can have at most %d variables", MAX_SLOTS);
    }
    if (!memory_reserve(compiler->ctx, &scope->slots, &scope->capacity, scope->count + 1,
                        sizeof slot)) {
        return false;
    }
    scope->slots[scope->count++] = slot;
    return true;
}

bool declare_name(Compiler *compiler, const Ast *named) {
    return scope_find(compiler->scope, named->text.bytes) != NO_SLOT ||
           add_slot(compiler, compiler->scope, named, (Slot){named->text.bytes, NO_SLOT, 0});
}

static bool for_each_name(Compiler *compiler, const Ast *target,
                          bool (*visit)(Compiler *, const Ast *)) {
    if (target->kind == AST_NAME) return visit(compiler, target);
    if (target->kind == AST_INDEX || target->kind == AST_ATTRIBUTE) return true;
    for (uint32_t i = 0; i < target->count; i++) {
        if (!for_each_name(compiler, target->children[i], visit)) return false;
    }
    return true;
}

bool declare_bound_names(Compiler *compiler, const Ast *statement) {
    if (statement->kind == AST_FUNCTION) return declare_name(compiler, statement);
    if (statement->kind < AST_BLOCK) return true;
    uint32_t targets =
        statement->kind == AST_ASSIGN ? statement->count - 1 : statement->kind == AST_FOR;
    for (uint32_t i = 0; i < statement->count; i++) {
        const Ast *child = statement->children[i];
        bool declared = i < targets ? for_each_name(compiler, child, declare_name)
                                    : declare_bound_names(compiler, child);
        if (!declared) return false;
    }
    return true;
}

static bool shadow_name(Compiler *compiler, const Ast *named) {
    Scope *scope = compiler->scope;
    Slot slot = {named->text.bytes, NO_SLOT, ++scope->shadows};
    for (int i = 0; i < scope->count; i++) {
        if (scope->slots[i].name) continue;
        scope->slots[i] = slot;
        return true;
    }
    return add_slot(compiler, scope, named, slot);
}

bool shadow_names(Compiler *compiler, const Ast *target) {
    return for_each_name(compiler, target, shadow_name);
}

void unshadow(Scope *scope, int64_t shadows) {
    for (int i = 0; i < scope->count; i++) {
        if (scope->slots[i].shadows > shadows) scope->slots[i].name = NULL;
    }
    scope->shadows = shadows;
}

static bool find_or_capture(Compiler *compiler, Scope *scope, const Ast *named, int *slot) {
    *slot = scope_find(scope, named->text.bytes);
    if (*slot != NO_SLOT || !scope->outer) return true;
    int outer_slot;
    if (!find_or_capture(compiler, scope->outer, named, &outer_slot)) return false;
    if (outer_slot == NO_SLOT) return true;
    *slot = (int)scope->count;
    return add_slot(compiler, scope, named, (Slot){named->text.bytes, outer_slot, 0});
}

bool resolve_name(Compiler *compiler, const Ast *named, bool is_callee, Variable *variable) {
    *variable = (Variable){0};
    if (!find_or_capture(compiler, compiler->scope, named, &variable->slot)) return false;
    if (variable->slot != NO_SLOT) {
        variable->is_captured = compiler->scope->slots[variable->slot].outer_slot != NO_SLOT;
        if (!is_callee) return true;
    }
    variable->global = module_global(compiler->ctx, compiler->module, named->text.bytes);
    return variable->global != NULL;
}

bool is_own_name(const Scope *scope, const Ast *name) {
    int slot = scope_find(scope, name->text.bytes);
    return !scope->outer || (slot != NO_SLOT && scope->slots[slot].outer_slot == NO_SLOT);
}

bool check_write_is_local(Compiler *compiler, const Ast *target, bool is_update) {
    for (uint32_t i = 0; is_pattern(target) && i < target->count; i++) {
        if (!check_write_is_local(compiler, target->children[i], is_update)) return false;
    }
    if (is_pattern(target) || (target->kind == AST_NAME && !is_update) ||
        is_own_name(compiler->scope, root_of(target)))
        return true;
    fail_outer_write(compiler->ctx, root_of(target)->text.bytes);
    trace_place(&compiler->interp->trace, &compiler->ctx->error, compiler->program, target->span,
                target->span);
    return false;
}

bool scope_describe(Compiler *compiler, Prototype *prototype) {
    const Scope *scope = compiler->scope;
    size_t count = (size_t)scope->count;
    const char **names = program_alloc(compiler->ctx, compiler->program, count, sizeof *names);
    Capture *captures = program_alloc(compiler->ctx, compiler->program, count, sizeof *captures);
    if (!names || !captures) return false;
    for (int i = 0; i < scope->count; i++) {
        names[i] = scope->slots[i].name;
        int outer_slot = scope->slots[i].outer_slot;
        if (outer_slot != NO_SLOT) captures[prototype->capture_count++] = (Capture){outer_slot, i};
    }
    prototype->slot_count = (int)scope->count;
    prototype->slot_names = names;
    prototype->captures = captures;
    return true;
}
