#include "interp/runtime/module.h"

#include "interp/values/version.h"
#include "ops/base/memory.h"

#include <string.h>

Global *module_find(const Module *module, const char *name) {
    int64_t position = module->count ? dict_find_name(module->positions.dict, name) : -1;
    return position < 0 ? NULL : module->globals[position];
}

Global *module_global(Context *ctx, Module *module, const char *name) {
    Global *global = module_find(module, name);
    if (global) return global;
    if (module->positions.kind != VALUE_DICT) module->positions = dict_new(ctx);
    size_t size = strlen(name) + 1;
    global = memory_zeroed(ctx, 1, sizeof *global + size);
    if (!global ||
        !memory_reserve(ctx, &module->globals, &module->capacity, module->count + 1,
                        sizeof(Global *)) ||
        !dict_set_name(ctx, module->positions, name, NONE)) {
        memory_free(global);
        return NULL;
    }
    memcpy(global->name, name, size);
    return module->globals[module->count++] = global;
}

Value module_variables(Context *ctx, const Module *module) {
    SCOPED_VALUE variables = dict_new(ctx);
    for (int64_t i = 0; i < module->count; i++) {
        Value *value = &module->globals[i]->value, name = module->positions.dict->entries[i].key;
        if (value->kind == VALUE_UNBOUND) continue;
        if (!value_recall(ctx, value) || !dict_set(ctx, variables, name, value_retain(*value)))
            return FAILED;
    }
    return value_retain(variables);
}

void module_clear(Module *module) {
    for (int64_t i = 0; i < module->count; i++) {
        value_release(module->globals[i]->value);
        memory_free(module->globals[i]);
    }
    memory_free(module->globals);
    value_release(module->positions);
    value_release(module->path);
    value_release(module->name);
    value_release(module->exports);
    *module = (Module){0};
}
