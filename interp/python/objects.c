/* Objects with members: those that stdlib/python/ makes out of closures, and imported files. */
#include "interp/python/python.h"
#include "interp/values/version.h"
#include "ops/base/memory.h"

typedef struct {
    Object object;
    Interp *interp;
    Value name, members;
    Module *module;
} Instance;

static void free_instance(Object *self) {
    value_release(((Instance *)self)->name);
    value_release(((Instance *)self)->members);
    memory_give(self, sizeof(Instance));
}

static Value get_member(Object *self, const char *name) {
    const Instance *instance = (Instance *)self;
    int64_t position = dict_find_name(instance->members.dict, name);
    if (position < 0) return UNBOUND;
    return value_retain(dict_value(&instance->interp->context, instance->members.dict, position));
}

static bool set_member(Object *self, Value name, Value value) {
    Instance *instance = (Instance *)self;
    Context *ctx = &instance->interp->context;
    SCOPED_VALUE done = python_special(instance->interp, value_object(self), "__setattr__", 2,
                                       (Value[]){name, value});
    if (done.kind != VALUE_UNBOUND) return !failed(done);
    return (instance->members.dict->shared || dict_make_unique(ctx, &instance->members)) &&
           dict_set(ctx, instance->members, name, value_retain(value));
}

static Value iterate_instance(Object *self) {
    Interp *interp = ((Instance *)self)->interp;
    Value items = python_special(interp, value_object(self), "__iter__", 0, NULL);
    if (items.kind != VALUE_UNBOUND) return items;
    return fail_value(&interp->context, "%s has no items to go through",
                      describe(value_object(self)).text);
}

static Value instance_length(Object *self) {
    return python_special(((Instance *)self)->interp, value_object(self), "__len__", 0, NULL);
}

static Value get_global(Object *self, const char *name) {
    const Instance *instance = (Instance *)self;
    Global *global = module_find(instance->module, name);
    if (!global) return UNBOUND;
    return value_recall(&instance->interp->context, &global->value) ? value_retain(global->value)
                                                                    : FAILED;
}

static bool set_global(Object *self, Value name, Value value) {
    const Instance *instance = (Instance *)self;
    Global *global =
        module_global(&instance->interp->context, instance->module, name.string->bytes);
    if (!global) return false;
    Value old = global->value;
    global->value = value_retain(value);
    value_release(old);
    return true;
}

static Value make(Instance model) {
    Instance *instance = memory_take(&model.interp->context, sizeof *instance);
    if (!instance) return FAILED;
    *instance = model;
    value_retain(model.name);
    value_retain(model.members);
    return value_object(&instance->object);
}

Value instance_new(Interp *interp, Value name, Value members) {
    static const ObjectType type = {free_instance, .iterate = iterate_instance, .get = get_member,
                                    .set = set_member, .length = instance_length};
    return make((Instance){{1, &type, name.string->bytes}, interp, name, members});
}

static const ObjectType module_type = {free_instance, .get = get_global, .set = set_global};

Value module_object(Interp *interp, Module *module) {
    return make((Instance){{1, &module_type, "module"}, interp, .module = module});
}

Module *module_of_object(Value value) {
    bool is_module = value.kind == VALUE_OBJECT && value.object->type == &module_type;
    return is_module ? ((Instance *)value.object)->module : NULL;
}
