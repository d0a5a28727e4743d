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
    Scope *scope = compiler->scope;
    int slot = scope_find(scope, named->text.bytes);
    if (slot != NO_SLOT) return scope->slots[slot].is_rebound = true;
    return add_slot(compiler, scope, named, (Slot){named->text.bytes, .outer_slot = NO_SLOT});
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

static bool find_or_capture(Compiler *compiler, Scope *scope, const Ast *named, int *slot);

static bool declare_outer(Compiler *compiler, const Ast *statement, const Ast *name) {
    const char *word = statement->kind == AST_GLOBAL ? "global" : "nonlocal";
    if (!statement->is_python) {
        refuse(compiler, statement, "`%s` is for `def`: a `fn` never changes an outer name", word);
        return hint(compiler->ctx, "pass the value in and return the new one");
    }
    Scope *scope = compiler->scope;
    int slot = scope_find(scope, name->text.bytes);
    if (slot != NO_SLOT) {
        return scope->slots[slot].is_global || scope->slots[slot].outer_slot != NO_SLOT ||
               refuse(compiler, name, "`%s` is a parameter, so it cannot be %s", name->text.bytes,
                      word);
    }
    if (statement->kind == AST_GLOBAL)
        return add_slot(compiler, scope, name,
                        (Slot){name->text.bytes, NO_SLOT, .is_global = true});
    return find_or_capture(compiler, scope, name, &slot) &&
           (slot != NO_SLOT ||
            refuse(compiler, name, "no enclosing function has a variable `%s`", name->text.bytes));
}

static bool declare_outer_names(Compiler *compiler, const Ast *statement) {
    bool declares = statement->kind == AST_GLOBAL || statement->kind == AST_NONLOCAL;
    if (statement->kind < AST_BLOCK || statement->kind == AST_FUNCTION) return true;
    for (uint32_t i = 0; i < statement->count; i++) {
        const Ast *child = statement->children[i];
        if (!(declares ? declare_outer(compiler, statement, child)
                       : declare_outer_names(compiler, child)))
            return false;
    }
    return true;
}

const Ast *name_bound_by_import(Compiler *compiler, const Ast *import) {
    if (import->children[0]->kind == AST_NAME) return import->children[0];
    size_t length = strcspn(import->text.bytes, ".");
    Ast *name = program_alloc(compiler->ctx, compiler->program, 1, sizeof *name + length + 1);
    if (!name) return NULL;
    *name = (Ast){.kind = AST_NAME,
                  .span = import->span,
                  .is_python = true,
                  .text = {memcpy(name + 1, import->text.bytes, length), length}};
    return name;
}

static bool is_target(const Ast *ast, uint32_t child) {
    switch (ast->kind) {
    case AST_ASSIGN: return child + 1 < ast->count;
    case AST_AUGMENTED: return child == 0 && ast->is_python;
    case AST_FOR:
    case AST_WALRUS:
    case AST_IMPORTED: return child == 0;
    case AST_WITH: return child == 1;
    default: return ast->kind == AST_DELETE;
    }
}

static bool declare_within(Compiler *compiler, const Ast *ast) {
    if (ast->kind == AST_FUNCTION) return declare_name(compiler, ast);
    if (ast->kind == AST_IMPORT)
        return (ast = name_bound_by_import(compiler, ast)) && declare_name(compiler, ast);
    for (uint32_t i = 0; ast->kind != AST_LAMBDA && i < ast->count; i++) {
        const Ast *child = ast->children[i];
        if ((is_target(ast, i) && !for_each_name(compiler, child, declare_name)) ||
            !declare_within(compiler, child))
            return false;
    }
    return true;
}

bool declare_bound_names(Compiler *compiler, const Ast *body) {
    return declare_outer_names(compiler, body) && declare_within(compiler, body);
}

static bool shadow_name(Compiler *compiler, const Ast *named) {
    Scope *scope = compiler->scope;
    Slot slot = {named->text.bytes, NO_SLOT, ++scope->shadows, false};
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
    bool is_global = *slot != NO_SLOT && scope->slots[*slot].is_global;
    if (is_global) *slot = NO_SLOT;
    if (is_global || *slot != NO_SLOT || !scope->outer) return true;
    int outer_slot;
    if (!find_or_capture(compiler, scope->outer, named, &outer_slot)) return false;
    if (outer_slot == NO_SLOT) return true;
    *slot = (int)scope->count;
    scope->outer->is_referenced |= scope->is_python;
    return add_slot(compiler, scope, named, (Slot){named->text.bytes, .outer_slot = outer_slot});
}

static bool is_reference(const Scope *scope, int slot) {
    return scope->is_python && scope->slots[slot].outer_slot != NO_SLOT;
}

bool resolve_name(Compiler *compiler, const Ast *named, bool is_callee, Variable *variable) {
    *variable = (Variable){0};
    if (!find_or_capture(compiler, compiler->scope, named, &variable->slot)) return false;
    if (variable->slot != NO_SLOT) {
        variable->is_captured = compiler->scope->slots[variable->slot].outer_slot != NO_SLOT;
        variable->is_reference = is_reference(compiler->scope, variable->slot);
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
    if (target->is_python) return true;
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
        names[i] = scope->slots[i].is_global ? NULL : scope->slots[i].name;
        int outer_slot = scope->slots[i].outer_slot;
        if (outer_slot == NO_SLOT) continue;
        captures[prototype->capture_count++] =
            (Capture){outer_slot, i, is_reference(scope->outer, outer_slot)};
    }
    prototype->slot_count = (int)scope->count;
    prototype->slot_names = names;
    prototype->captures = captures;
    return true;
}
