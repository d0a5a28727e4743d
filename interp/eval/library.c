/* A name is looked for in the tables when it is first used, and its value is then kept. So start-up
 * builds nothing, however large the library grows. */
#include "interp/library/library.h"

#include "interp/eval/eval.h"
#include "interp/library/catalogue.h"
#include "interp/operators/operator.h"
#include "interp/python/python.h"
#include "interp/runtime/state.h"
#include "interp/values/function.h"
#include "ops/base/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define REAL(number)                                                                               \
    { .kind = VALUE_FLOAT, .plain = true, .real = (number) }
#define DTYPE(name)                                                                                \
    { .kind = VALUE_DTYPE, .dtype = (name) }

static const struct {
    const char *name;
    Value value;
} constants[] = {
    {"pi", REAL(M_PI)},
    {"e", REAL(M_E)},
    {"euler_gamma", REAL(0.5772156649015329)},
    {"inf", REAL(INFINITY)},
    {"nan", REAL(NAN)},
    {"newaxis", {.kind = VALUE_NONE}},
    {"Ellipsis", {.kind = VALUE_ELLIPSIS}},
    {"bool_", DTYPE(DTYPE_BOOL)},
    {"int_", DTYPE(DTYPE_INT64)},
    {"intp", DTYPE(DTYPE_INT64)},
    {"half", DTYPE(DTYPE_FLOAT16)},
    {"single", DTYPE(DTYPE_FLOAT32)},
    {"double", DTYPE(DTYPE_FLOAT64)},
};

static const char *const module_names[] = {"linalg", "random", "fft", "mpi", "stats", "strings"};

static Value run_operation(const Call *call) {
    return apply_operation(call->ctx, (OperationId)call->variant, call->args);
}

static Value make_native(Interp *interp, const Builtin *record, const char *topic) {
    Native *native = native_new(&interp->context, record, topic);
    if (!native) return FAILED;
    native->sharing = sharing_of_function(native->name, topic);
    native->next = interp->natives;
    interp->natives = native;
    return (Value){.kind = VALUE_BUILTIN, .builtin = native};
}

static Value make_function(Interp *interp, const Entry *entry) {
    if (entry->builtin) return make_native(interp, entry->builtin, entry->topic->name);
    if (entry->source) return eval_stdlib_function(interp, entry->source);
    const Operation *row = entry->operation;
    Builtin record = {row->signature, run_operation,           row->help,    row->example,
                      row->gives,     (int)(row - operations), row->aliases, false};
    return make_native(interp, &record, "elementwise");
}

static bool is_pythons(const char *name) {
    return strncmp(name, "py", 2) == 0 && (name[2] == '.' || !name[2]);
}

static bool is_hidden(Excerpt name) {
    return name.bytes[module_prefix_length(name)] == '_';
}

static bool add_aliases(Context *ctx, Value names, const Entry *entry) {
    Excerpt name = entry_name(entry), aliases = entry_aliases(entry);
    for (Excerpt alias; (alias = next_alias(&aliases)).length;) {
        SCOPED_TEXT full = {0};
        if (!module_prefix_length(alias))
            text_add_bytes(&full, name.bytes, module_prefix_length(name));
        text_add_bytes(&full, alias.bytes, alias.length);
        if (!list_push(ctx, names, value_of_text(ctx, &full))) return false;
    }
    return true;
}

static Value function_names(Context *ctx, bool with_aliases) {
    SCOPED_VALUE names = list_new(ctx, 0);
    for (Entry entry = {0}; entry_next(&entry);) {
        Excerpt name = entry_name(&entry);
        if (is_hidden(name) || is_pythons(name.bytes)) continue;
        if (!list_push(ctx, names, value_string_bytes(ctx, name.bytes, name.length))) return FAILED;
        if (with_aliases && !add_aliases(ctx, names, &entry)) return FAILED;
    }
    return value_retain(names);
}

Value library_function_names(Interp *interp) {
    return function_names(&interp->context, false);
}

Value library_names(Interp *interp) {
    Context *ctx = &interp->context;
    SCOPED_VALUE names = function_names(ctx, true);
    bool whole = true;
    for (size_t i = 0; whole && i < COUNT_OF(constants); i++) {
        whole = list_push(ctx, names, value_string(ctx, constants[i].name));
    }
    for (size_t i = 0; whole && i < COUNT_OF(module_names); i++) {
        whole = list_push(ctx, names, value_string(ctx, module_names[i]));
    }
    for (DType dtype = DTYPE_INT8; whole && dtype < DTYPE_COUNT; dtype++) {
        whole = list_push(ctx, names, value_string(ctx, dtype_name(dtype)));
    }
    return whole ? value_retain(names) : FAILED;
}

typedef struct {
    Deferred deferred;
    Interp *interp;
    Value name;
} Member;

static Value read_member(Context *ctx, Deferred *self) {
    (void)ctx;
    const Member *member = (const Member *)self;
    return value_retain(library_find(member->interp, member->name.string->bytes));
}

static void free_member(Deferred *self) {
    value_release(((Member *)self)->name);
    memory_free(self);
}

static Value make_member(Interp *interp, Value name) {
    Member *member = memory_alloc(&interp->context, 1, sizeof *member);
    if (!member) return FAILED;
    *member = (Member){{1, read_member, free_member}, interp, value_retain(name)};
    return (Value){.kind = VALUE_DEFERRED, .deferred = &member->deferred};
}

/* Adds the function or the module that a name starts with after `length` bytes and a dot. */
static bool add_member(Interp *interp, Value module, size_t length, Excerpt full) {
    Context *ctx = &interp->context;
    const char *own = full.bytes + length + 1, *dot = memchr(own, '.', full.length - length - 1);
    size_t own_length = (size_t)((dot ? dot : full.bytes + full.length) - own);
    const Dict *members = module.dict;
    const String *last = members->count ? members->entries[members->count - 1].key.string : NULL;
    if (last && (size_t)last->length == own_length && memcmp(last->bytes, own, own_length) == 0)
        return true;
    SCOPED_VALUE name = value_string_bytes(ctx, full.bytes, length + 1 + own_length);
    return !failed(name) &&
           dict_set_name(ctx, module, name.string->bytes + length + 1, make_member(interp, name));
}

static bool is_within(const char *module, size_t length, const char *name) {
    return strncmp(name, module, length) == 0 && name[length] == '.';
}

/* Python's functions have no aliases, which take long to find. */
static bool add_members(Interp *interp, Value module, const char *name) {
    size_t length = strlen(name);
    SCOPED_VALUE names = is_pythons(name) ? NONE : function_names(&interp->context, true);
    for (int64_t i = 0; names.kind == VALUE_LIST && i < names.list->count; i++) {
        const String *full = names.list->items[i].string;
        if (is_within(name, length, full->bytes) &&
            !add_member(interp, module, length, (Excerpt){full->bytes, (size_t)full->length}))
            return false;
    }
    for (Entry entry = {0}; is_none(names) && entry_next(&entry);) {
        if (is_within(name, length, entry_heading(&entry)) &&
            !add_member(interp, module, length, entry_name(&entry)))
            return false;
    }
    return !failed(names);
}

/* The functions and modules whose names start with `name`, or VALUE_UNBOUND if there is none. */
static Value make_module(Interp *interp, const char *name) {
    Context *ctx = &interp->context;
    SCOPED_VALUE module = dict_new(ctx);
    if (failed(module) || !add_members(interp, module, name)) return FAILED;
    module.dict->module = name;
    if (strcmp(name, "py") == 0) {
        SCOPED_VALUE own = value_string(ctx, "py.tsr");
        if (failed(own) || !dict_set_name(ctx, module, "tsr", make_member(interp, own)))
            return FAILED;
    }
    return module.dict->count ? value_retain(module) : UNBOUND;
}

/* tsr's own library, as the module that Python code imports by the name `tsr`. */
static Value make_tsr_module(Interp *interp) {
    Context *ctx = &interp->context;
    SCOPED_VALUE names = library_names(interp);
    SCOPED_VALUE module = failed(names) ? FAILED : dict_new(ctx);
    for (int64_t i = 0; !failed(module) && i < names.list->count; i++) {
        Value name = names.list->items[i];
        if (!strchr(name.string->bytes, '.') &&
            !dict_set(ctx, module, name, make_member(interp, name)))
            return FAILED;
    }
    if (!failed(module)) module.dict->module = "tsr";
    return value_retain(module);
}

/* This reads all the help, which a hidden name such as a gradient rule's has no part in. */
static Value find_by_alias(Interp *interp, const char *name) {
    for (Entry entry = {0}; name[0] != '_' && entry_next(&entry);) {
        if (!entry_has_alias(&entry, name)) continue;
        Excerpt excerpt = entry_name(&entry);
        SCOPED_VALUE main_name =
            value_string_bytes(&interp->context, excerpt.bytes, excerpt.length);
        return failed(main_name) ? FAILED : library_find(interp, main_name.string->bytes);
    }
    return UNBOUND;
}

static Value make_value(Interp *interp, const char *name) {
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (strcmp(name, constants[i].name) == 0) return constants[i].value;
    }
    for (size_t i = 0; i < COUNT_OF(module_names); i++) {
        if (strcmp(name, module_names[i]) == 0) return make_module(interp, module_names[i]);
    }
    for (Entry entry = {0}; entry_next(&entry);) {
        if (entry_is_named(&entry, name)) return make_function(interp, &entry);
    }
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (strcmp(name, dtype_name(dtype)) == 0) return value_dtype(dtype);
    }
    if (!is_pythons(name)) return value_retain(find_by_alias(interp, name));
    return strcmp(name, "py.tsr") == 0 ? make_tsr_module(interp) : make_module(interp, name);
}

Value library_find(Interp *interp, const char *name) {
    Global *global = module_global(&interp->context, &interp->library, name);
    if (!global) return FAILED;
    if (global->looked_up) return global->value;
    Value value = make_value(interp, global->name);
    if (failed(value)) return FAILED;
    global->looked_up = true;
    return global->from_library = global->value = value;
}

Value global_in_library(Interp *interp, Global *global) {
    if (LIKELY(global->looked_up)) return global->from_library;
    bool is_private = global->name[0] == '_' || is_pythons(global->name);
    bool may_see = !is_private || module_find(&interp->library, global->name) == global;
    Value value = may_see ? library_find(interp, global->name) : UNBOUND;
    if (failed(value)) return FAILED;
    global->looked_up = true;
    return global->from_library = value;
}

Value global_in_python(Interp *interp, Global *global) {
    if (LIKELY(global->from_python.kind != VALUE_UNBOUND)) return global->from_python;
    char name[160];
    bool fits = snprintf(name, sizeof name, "py.builtins.%s", global->name) < (int)sizeof name;
    Value value = fits ? library_find(interp, name) : UNBOUND;
    if (value.kind == VALUE_UNBOUND) value = global_in_library(interp, global);
    return failed(value) ? FAILED : (global->from_python = value);
}
