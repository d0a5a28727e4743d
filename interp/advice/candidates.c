#include "interp/advice/candidates.h"

#include "interp/library/catalogue.h"

#include <stdio.h>
#include <string.h>

static bool could_be_meant(Value value, bool wants_function) {
    return wants_function ? is_callable(value) : value.kind != VALUE_UNBOUND;
}

void consider_variables(Nearest *nearest, const Frame *frame, bool wants_function) {
    const Prototype *prototype = frame->prototype;
    for (int i = 0; i < prototype->slot_count; i++) {
        if (prototype->slot_names[i] && could_be_meant(frame->slots[i], wants_function))
            nearest_consider(nearest, prototype->slot_names[i]);
    }
    for (int64_t i = 0; i < prototype->module->count; i++) {
        const Global *global = prototype->module->globals[i];
        if (could_be_meant(global->value, wants_function)) nearest_consider(nearest, global->name);
    }
}

void consider_keys(Nearest *nearest, const Dict *dict) {
    for (int64_t i = 0; i < dict->count; i++) {
        Value key = dict->entries[i].key;
        if (key.kind == VALUE_STRING) nearest_consider(nearest, key.string->bytes);
    }
}

/* What follows the module in the entry's name; empty if it lies elsewhere or is hidden. */
static Candidate name_within(const Entry *entry, const char *module) {
    Candidate rest = {""};
    Excerpt name = entry_name(entry);
    size_t length = strlen(module);
    if (name.length > length && strncmp(name.bytes, module, length) == 0 &&
        name.bytes[module_prefix_length(name)] != '_')
        snprintf(rest.text, sizeof rest, "%.*s", (int)(name.length - length), name.bytes + length);
    return rest;
}

bool library_lists(const char *module, const char *name) {
    for (Entry entry = {0}; entry_next(&entry);) {
        if (strcmp(name_within(&entry, module).text, name) == 0) return true;
    }
    return false;
}

void consider_module(Nearest *nearest, const char *module, Candidate *room) {
    for (Entry entry = {0}; entry_next(&entry);) {
        Candidate name = name_within(&entry, module);
        name.text[strcspn(name.text, ".")] = '\0';
        nearest_consider_strictly(nearest, name.text);
        if (nearest->best != name.text) continue;
        *room = name;
        nearest->best = room->text;
    }
}

Candidate module_that_has(const char *outer, const char *name) {
    Candidate found = {""};
    int count = 0;
    for (Entry entry = {0}; entry_next(&entry);) {
        Candidate inner = name_within(&entry, outer);
        char *dot = strchr(inner.text, '.');
        if (!dot || strcmp(dot + 1, name) != 0) continue;
        *dot = '\0';
        if (strcmp(inner.text, "linalg") == 0) return inner;
        found = count++ ? (Candidate){""} : inner;
    }
    return found;
}
