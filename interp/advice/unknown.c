#include "interp/advice/advice.h"

#include "interp/library/absent.h"
#include "interp/library/library.h"
#include "interp/library/words.h"
#include "interp/values/nearest.h"

#include <stdio.h>
#include <string.h>

static void consider_keys(Nearest *nearest, const Dict *dict) {
    for (int64_t i = 0; i < dict->count; i++) {
        Value key = dict->entries[i].key;
        if (key.kind == VALUE_STRING) nearest_consider(nearest, key.string->bytes);
    }
}

static bool could_be_meant(Value value, bool wants_function) {
    return wants_function ? is_callable(value) : value.kind != VALUE_UNBOUND;
}

static void consider_variables(Nearest *nearest, const Frame *frame, bool wants_function) {
    const Prototype *prototype = frame->prototype;
    for (int i = 0; i < prototype->slot_count; i++) {
        if (prototype->slot_names[i] && could_be_meant(frame->slots[i], wants_function)) {
            nearest_consider(nearest, prototype->slot_names[i]);
        }
    }
    for (int64_t i = 0; i < prototype->module->count; i++) {
        const Global *global = prototype->module->globals[i];
        if (could_be_meant(global->value, wants_function)) nearest_consider(nearest, global->name);
    }
}

/* Such as "linalg.inv" for "inv". */
static const char *module_member_named(const List *names, const char *name) {
    for (int64_t i = 0; i < names->count; i++) {
        const char *full = names->items[i].string->bytes, *dot = strchr(full, '.');
        if (dot && strcmp(dot + 1, name) == 0) return full;
    }
    return NULL;
}

/* Adds a hint to the error just recorded. `nearest` may have candidates already. */
static void suggest(const Frame *frame, Nearest nearest, bool wants_function) {
    Context *ctx = context_of(frame);
    const char *known = absent_name_hint(nearest.wanted);
    if (known) {
        hint(ctx, "%s", known);
        return;
    }
    SCOPED_VALUE names = library_names(frame->interp);
    if (failed(names)) return;
    consider_variables(&nearest, frame, wants_function);
    for (int64_t i = 0; i < names.list->count; i++) {
        nearest_consider(&nearest, names.list->items[i].string->bytes);
    }
    const char *member = module_member_named(names.list, nearest.wanted);
    if (member || nearest.best) hint(ctx, "did you mean %s?", member ? member : nearest.best);
}

void fail_unknown_name(const Frame *frame, const char *name) {
    fail(context_of(frame), "unknown name `%s`", name);
    suggest(frame, (Nearest){.wanted = name}, false);
}

void fail_unknown_member(Context *ctx, const Dict *module, const char *name) {
    char full[128];
    const char *owner = public_name(module->module);
    bool is_numpys = strncmp(owner, "numpy", 5) == 0;
    if (is_numpys) {
        snprintf(full, sizeof full, "%s%s%s", owner + 5 + !!owner[5], owner[5] ? "." : "", name);
    } else {
        snprintf(full, sizeof full, "%s.%s", owner, name);
    }
    fail(ctx, owner == module->module ? "%s has no function `%s`" : "tsr's %s has no `%s`", owner,
         name);
    Nearest nearest = {.wanted = name};
    consider_keys(&nearest, module);
    const char *known = absent_name_hint(full);
    if (known) hint(ctx, "%s", known);
    if (!known && nearest.best) hint(ctx, "did you mean %s.%s?", owner, nearest.best);
}

void fail_unknown_module(Interp *interp, const char *name) {
    Context *ctx = &interp->context;
    Value modules = library_find(interp, "py");
    if (failed(modules)) return;
    SCOPED_TEXT known = {0};
    for (int64_t i = 0; i < modules.dict->count; i++) {
        const char *module = modules.dict->entries[i].key.string->bytes;
        if (module[0] != '_' && !has_word("builtins methods", module))
            text_printf(&known, "%s, ", module);
    }
    fail(ctx, "tsr has no module `%s`", name);
    hint(ctx, "it has %sand a .py file beside the script", text_string(&known));
}

static bool is_module(Value object) {
    return object.kind == VALUE_DICT && object.dict->module;
}

bool hint_foreign_member(Context *ctx, const char *name) {
    const char *known = absent_member_hint(name);
    if (known) hint(ctx, "%s", known);
    return known != NULL;
}

void hint_unquoted_path(Context *ctx, const Ast *attribute, const Source *source) {
    static const char *const extensions[] = {"csv",     "tsv", "txt", "json",        "jsonl",
                                             "parquet", "npy", "npz", "safetensors", "tsr"};
    if (attribute->children[0]->kind != AST_NAME) return;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcmp(attribute->text.bytes, extensions[i]) == 0)
            hint(ctx, "a file's name goes in quotes: \"%.*s\"", SPAN_TEXT(source, attribute->span));
}

void fail_unknown_method(const Frame *frame, Value object, const char *name) {
    Context *ctx = context_of(frame);
    if (is_module(object)) {
        fail_unknown_member(ctx, object.dict, name);
        return;
    }
    if (frame->prototype->is_python || frame->prototype->module->is_python) {
        fail(ctx, "%s has no method `%s` in tsr", describe(object).text, name);
    } else {
        fail(ctx, "there is no function `%s`", name);
    }
    if (attribute_named(name) != ATTRIBUTE_UNKNOWN) {
        hint(ctx, "it is an attribute, which takes no brackets: x.%s", name);
        return;
    }
    if (hint_foreign_member(ctx, name)) return;
    Nearest nearest = {.wanted = name};
    if (object.kind == VALUE_DICT) consider_keys(&nearest, object.dict);
    suggest(frame, nearest, true);
}

void fail_unknown_attribute(const Frame *frame, Value object, const char *name) {
    Context *ctx = context_of(frame);
    if (is_module(object)) {
        fail_unknown_member(ctx, object.dict, name);
        return;
    }
    Value function = library_find(frame->interp, name);
    if (failed(function)) return;
    fail(ctx, "%s has no attribute `%s`", describe(object).text, name);
    if (hint_foreign_member(ctx, name)) return;
    if (is_callable(function)) {
        hint(ctx, "%s is a function, so call it: x.%s()", name, name);
        return;
    }
    Nearest nearest = {.wanted = name};
    for (int i = 0; i < ATTRIBUTE_UNKNOWN; i++) nearest_consider(&nearest, attribute_names[i]);
    suggest(frame, nearest, true);
}
