/* A file runs again among the names that it had, so its old functions call its new ones. Then each
 * top-level name that held one of its functions, or the dict that `import` gave, gets the new. */
#include "interp/debug/tools/tools.h"
#include "interp/hosts/shared/output.h"
#include "interp/print/unicode.h"
#include "interp/python/python.h"
#include "interp/values/key.h"
#include "interp/values/version.h"
#include "ops/base/memory.h"

#include <stdlib.h>
#include <unistd.h>

/* The imported files, newest first, and then the main module. Starts from NULL. */
static Module *module_after(Interp *interp, const Module *module) {
    if (module == &interp->main) return NULL;
    Module *next = module ? module->next : interp->imports;
    return next ? next : &interp->main;
}

static bool is_same_function(Value a, Value b) {
    return a.kind == VALUE_FUNCTION && b.kind == VALUE_FUNCTION && a.function == b.function;
}

/* It may be a copy, made on the way between Python code and tsr's. */
static bool is_exports(Value value, Value exports) {
    if (value.kind != VALUE_DICT || exports.kind != VALUE_DICT) return false;
    bool has_function = value.dict == exports.dict;
    for (int64_t i = 0; value.dict->count == exports.dict->count && i < value.dict->count; i++) {
        DictEntry own = value.dict->entries[i], model = exports.dict->entries[i];
        if (own.key.kind != VALUE_STRING || string_order(own.key.string, model.key.string) != 0)
            return false;
        has_function |= is_same_function(own.value, model.value);
    }
    return has_function;
}

static Value exports_like(Context *ctx, const Module *file, Value model) {
    Value exports = value_retain(file->exports);
    if (is_shared(model)) return value_share(ctx, exports, SHARE_KEEPS_VIEWS);
    return file->is_python ? value_snapshot(ctx, exports) : exports;
}

/* What stands for the value now that the file has run again, or VALUE_UNBOUND. */
static Value successor_of(Context *ctx, Value value, const Module *file, Value old_exports) {
    if (is_exports(value, old_exports)) return exports_like(ctx, file, value);
    if (value.kind != VALUE_FUNCTION) return UNBOUND;
    for (int64_t i = 0; i < old_exports.dict->count; i++) {
        DictEntry old = old_exports.dict->entries[i];
        int64_t position =
            is_same_function(old.value, value) ? dict_find(file->exports.dict, old.key) : -1;
        if (position >= 0) return value_retain(file->exports.dict->entries[position].value);
    }
    return UNBOUND;
}

static bool update_holders(Interp *interp, const Module *file, Value old_exports) {
    for (Module *module = NULL; (module = module_after(interp, module));) {
        for (int64_t i = 0; module != file && i < module->count; i++) {
            Value *cell = &module->globals[i]->value, old = *cell;
            Value held = is_version(old) && is_idle_version(old) ? version_present(old) : old;
            Value fresh = successor_of(&interp->context, held, file, old_exports);
            if (failed(fresh)) return false;
            if (fresh.kind == VALUE_UNBOUND) continue;
            *cell = fresh;
            value_release(old);
        }
    }
    return true;
}

/* A file of tsr code starts as that again, even if Python code has taken its names over since. */
static bool run_text(Interp *interp, Module *file, const Text *text) {
    const String *name = file->name.string;
    bool was_python = file->is_python;
    bool starts_in_python = name->length > 3 && !strcmp(name->bytes + name->length - 3, ".py");
    return (starts_in_python || module_leave_python(interp, file)) &&
           !failed(interp_run_in(interp, file, name->bytes, text_string(text), (size_t)text->length,
                                 RUN_SCRIPT)) &&
           (!was_python || module_enter_python(interp, file));
}

/* After a failure the file counts as changed, and others keep what they had of it. */
static bool run_again(Interp *interp, Module *file, const Text *text) {
    Context *ctx = &interp->context;
    bool is_main = file == &interp->main;
    if (file->exports.kind == VALUE_UNBOUND)
        return fail(ctx, "%s is running, so it cannot be reloaded", file->name.string->bytes);
    Value old = file->exports;
    file->exports = UNBOUND;
    file->text_hash = name_hash(text_string(text), text->length);
    bool ran = run_text(interp, file, text);
    file->exports = !ran ? FAILED : is_main ? NONE : module_variables(ctx, file);
    if (failed(file->exports)) {
        file->exports = old;
        file->text_hash = 0;
        return false;
    }
    bool updated = is_main || update_holders(interp, file, old);
    value_release(old);
    return updated;
}

void remember_script(Interp *interp, const char *path, const Text *text) {
    SCOPED_MEMORY char *real_path = realpath(path, NULL);
    interp->main.exports = NONE;
    if (real_path) module_set_file(&(Context){0}, &interp->main, real_path, path, text);
}

static bool has_file(const Module *module) {
    return module->path.kind == VALUE_STRING && module->name.kind == VALUE_STRING;
}

static Module *file_meant(Interp *interp, Value subject) {
    SCOPED_TEXT path = {0};
    if (subject.kind == VALUE_STRING) path_beside_importer(interp, subject.string->bytes, &path);
    SCOPED_MEMORY char *real_path = path.length ? realpath(text_string(&path), NULL) : NULL;
    for (Module *file = NULL; (file = module_after(interp, file));) {
        if (has_file(file) &&
            (real_path ? !strcmp(real_path, file->path.string->bytes)
                       : is_exports(subject, file->exports) || module_of_object(subject) == file))
            return file;
    }
    return NULL;
}

Value reload_file(Interp *interp, Value subject) {
    Context *ctx = &interp->context;
    Module *file = file_meant(interp, subject);
    if (!file && subject.kind == VALUE_STRING) return interp_import(interp, subject.string->bytes);
    if (!file && subject.kind == VALUE_DICT && subject.dict->module) return value_retain(subject);
    if (!file) {
        return fail_value(ctx, "reload takes a file's path, or what import gave for it, not %s",
                          describe(subject).text);
    }
    SCOPED_TEXT text = {0};
    if (!import_read(ctx, file->path.string->bytes, &text) || !run_again(interp, file, &text))
        return FAILED;
    if (file == &interp->main) return NONE;
    return subject.kind == VALUE_OBJECT ? value_retain(subject) : exports_like(ctx, file, subject);
}

bool reload_changed_files(Interp *interp, bool says_if_none) {
    bool found = false;
    for (Module *file = NULL; (file = module_after(interp, file));) {
        SCOPED_TEXT text = {0};
        SCOPED_TEXT note = {0};
        if (!has_file(file) || file->exports.kind == VALUE_UNBOUND ||
            access(file->path.string->bytes, F_OK) != 0)
            continue;
        if (!import_read(&interp->context, file->path.string->bytes, &text)) return false;
        if (name_hash(text_string(&text), text.length) == file->text_hash) continue;
        text_add(&note, "note: running ");
        print_harmless(&note, file->name.string->bytes, (size_t)file->name.string->length, "");
        text_add(&note, " again");
        write_note(interp, STREAM_ERROR, text_string(&note));
        if (!run_again(interp, file, &text)) return false;
        found = true;
    }
    if (!found && says_if_none)
        write_note(interp, STREAM_ERROR, "note: no file that has run has changed since");
    return true;
}
