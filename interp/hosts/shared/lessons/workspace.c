#include "interp/hosts/shared/lessons/workspace.h"

#include "interp/hosts/shared/entry.h"
#include "interp/python/python.h"
#include "interp/runtime/state.h"
#include "interp/values/dict.h"

#include <string.h>

static bool set_each(Interp *interp, Value variables, bool unbinds) {
    for (int64_t i = 0; variables.kind == VALUE_DICT && i < variables.dict->count; i++) {
        const DictEntry *entry = &variables.dict->entries[i];
        Value value = unbinds ? (Value){.kind = VALUE_UNBOUND} : value_retain(entry->value);
        if (!interp_set(interp, entry->key.string->bytes, value)) return false;
    }
    return !failed(variables);
}

bool workspace_add(Interp *interp, Value variables) {
    return set_each(interp, variables, false);
}

bool workspace_restore(Interp *interp, Value variables, bool in_python) {
    SCOPED_VALUE present = interp_variables(interp);
    return set_each(interp, present, true) &&
           (in_python ? module_enter_python : module_leave_python)(interp, &interp->main) &&
           workspace_add(interp, variables);
}

bool workspace_replace(Interp *interp, Value variables) {
    return workspace_restore(interp, variables, false);
}

/* While the dict holds a value, a write to its variable must make a new one. */
bool workspace_holds(Value variables, const char *name, Value value) {
    int64_t position = dict_find_name(variables.dict, name);
    Value held = position < 0 ? FAILED : variables.dict->entries[position].value;
    bool is_unboxed = held.kind >= VALUE_BOOL && held.kind <= VALUE_FLOAT;
    return held.kind == value.kind &&
           (is_unboxed ? held.integer == value.integer : held.refs == value.refs);
}

bool workspace_differs(Interp *interp, Value before, bool only_those) {
    for (int64_t i = 0; i < before.dict->count; i++) {
        const char *name = before.dict->entries[i].key.string->bytes;
        if (!workspace_holds(before, name, interp_get(interp, name))) return true;
    }
    SCOPED_VALUE now = only_those ? NONE : interp_variables(interp);
    return now.kind == VALUE_DICT && now.dict->count != before.dict->count;
}

/* The console's host is not ours, so the value is passed on beside it. */
static struct {
    Value last;
    bool (*show)(void *host, Value value, bool as_python);
} watched;

static bool keep_and_show(void *host, Value value, bool as_python) {
    value_release(watched.last);
    watched.last = value_retain(value);
    return !watched.show || watched.show(host, value, as_python);
}

bool run_aloud(Interp *interp, const char *entry, Value *shown) {
    Console *console = interp_console(interp);
    watched.last = NONE;
    watched.show = console->show;
    console->show = keep_and_show;
    bool goes_on = entry_run(interp, entry) != ENTRY_EXITED;
    console->show = watched.show;
    *shown = watched.last;
    return goes_on;
}

static bool discard(void *host, Stream stream, const char *bytes, size_t length) {
    (void)host, (void)stream, (void)bytes, (void)length;
    return true;
}

/* The debugger is all that asks for an entry while code runs. */
static InputStatus pass_breakpoint(void *host, const char *prompt, Text *entry) {
    (void)prompt;
    text_add(entry, "continue");
    return entry->failed || interp_context(host)->interrupted ? INPUT_ENDED : INPUT_READ;
}

Value run_quietly(Interp *interp, const char *code) {
    Console *console = interp_console(interp), real = *console;
    *console = (Console){.host = interp,
                         .write = discard,
                         .read_entry = pass_breakpoint,
                         .show = keep_and_show,
                         .columns = real.columns,
                         .rows = real.rows};
    watched.last = NONE;
    watched.show = NULL;
    SCOPED_VALUE result = interp_run(interp, "<input>", code, strlen(code), RUN_INTERACTIVE);
    *console = real;
    if (!failed(result)) return watched.last;
    value_release(watched.last);
    return FAILED;
}
