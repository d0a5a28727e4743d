/* The variables of a call, as the prompt sees them. */
#include "interp/debug/debugging.h"
#include "interp/debug/view.h"
#include "interp/nodes/reference.h"
#include "interp/values/version.h"
#include "ops/base/memory.h"

/* Where a slot's variable is, or NULL if it is none of the user's. */
static Value *cell_at(const Level *level, int slot) {
    const Prototype *function = level->function;
    if (!function->slot_names[slot]) return NULL;
    for (int i = 0; function->is_python && i < function->capture_count; i++) {
        if (function->captures[i].slot == slot)
            return ((Reference *)level->slots[slot].object)->cell;
    }
    return &level->slots[slot];
}

Value level_variables(Context *ctx, const Level *level) {
    if (!level->function) return module_variables(ctx, level->module);
    SCOPED_VALUE variables = dict_new(ctx);
    for (int i = 0; i < level->function->slot_count; i++) {
        Value *cell = cell_at(level, i);
        if (!cell || cell->kind == VALUE_UNBOUND || i == level->function->own_slot) continue;
        if (!value_recall(ctx, cell) ||
            !dict_set_name(ctx, variables, level->function->slot_names[i], value_retain(*cell)))
            return FAILED;
    }
    return value_retain(variables);
}

Value variables_in_view(Interp *interp) {
    const Debugging *debugging = debugging_of(interp);
    return debugging && debugging->prompt ? level_variables(&interp->context, debugging->prompt)
                                          : interp_variables(interp);
}

static Value *cell_named(const Level *level, const char *name) {
    for (int i = 0; level->function && i < level->function->slot_count; i++) {
        Value *cell = cell_at(level, i);
        if (cell && strcmp(level->function->slot_names[i], name) == 0) return cell;
    }
    Global *global = module_find(level->module, name);
    return global ? &global->value : NULL;
}

Value variable_in_view(Interp *interp, const char *name) {
    const Debugging *debugging = debugging_of(interp);
    if (!debugging || !debugging->prompt) return interp_get(interp, name);
    Value *cell = cell_named(debugging->prompt, name);
    return cell && value_recall(&(Context){.threads = 1}, cell) ? *cell : UNBOUND;
}

/* A variable, and the value that the entry started with. */
typedef struct {
    Value *cell, before;
} Origin;

/* The entry works on copies, since a closure that it calls may use the variables themselves. */
static Value run_on_copies(Interp *interp, const Level *level, const char *entry, Locals *locals,
                           Origin *origins) {
    for (int i = 0; i < level->function->slot_count; i++) {
        Value *cell = cell_at(level, i);
        if (!cell) continue;
        origins[locals->count] = (Origin){cell, value_retain(*cell)};
        locals->names[locals->count] = level->function->slot_names[i];
        locals->values[locals->count++] = value_retain(*cell);
    }
    Value result = interp_run_among(interp, level->module, locals, entry);
    for (int i = 0; i < locals->count; i++) {
        Words now = words_of(locals->values[i]), before = words_of(origins[i].before);
        if (now.tag != before.tag || now.bits != before.bits)
            cell_set(origins[i].cell, value_retain(locals->values[i]));
        value_release(locals->values[i]);
        value_release(origins[i].before);
    }
    return result;
}

Value level_run(Interp *interp, const Level *level, const char *entry) {
    if (!level->function) return interp_run_among(interp, level->module, NULL, entry);
    Context *ctx = &interp->context;
    size_t count = (size_t)level->function->slot_count;
    SCOPED_MEMORY const char **names = memory_alloc(ctx, count, sizeof *names);
    SCOPED_MEMORY Value *values = memory_alloc(ctx, count, sizeof *values);
    SCOPED_MEMORY Origin *origins = memory_alloc(ctx, count, sizeof *origins);
    if (!names || !values || !origins) return FAILED;
    Locals locals = {0, names, values, level->function->is_python};
    return run_on_copies(interp, level, entry, &locals, origins);
}
