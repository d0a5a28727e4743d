/* The editor's Run. A script shares the prompt's variables, and shows its last value. */
#include "interp/debug/tools/tools.h"
#include "interp/hosts/playground/host.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/output.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "ops/formats/io/utf8.h"

#include <stdio.h>
#include <string.h>

/* The names that the last script made, each after a NUL. Left there, they would hide a line that
 * has since been deleted, or a function of the library that the next script calls. */
static Text script_names;

static void forget_script(Interp *interp) {
    for (int64_t at = 0; at < script_names.length; at += 1 + strlen(script_names.bytes + at + 1))
        interp_set(interp, script_names.bytes + at + 1, (Value){.kind = VALUE_UNBOUND});
    text_free(&script_names);
    const char *leave = "leave_python()";
    if (interp_is_in_python(interp))
        value_release(interp_run(interp, "<input>", leave, strlen(leave), RUN_SCRIPT));
}

/* The top-level names, but for those in `except`, in the form of script_names. */
static void add_names(Interp *interp, Text *names, const Text *except) {
    SCOPED_VALUE variables = interp_variables(interp);
    for (int64_t i = 0; !failed(variables) && i < variables.dict->count; i++) {
        SCOPED_TEXT name = {0};
        text_printf(&name, "%c%s", 0, variables.dict->entries[i].key.string->bytes);
        if (!memmem(text_string(except), except->length + 1, text_string(&name), name.length + 1))
            text_add_bytes(names, text_string(&name), name.length);
    }
}

static void end_script(Interp *interp, Value result) {
    if (!failed(result)) {
        bool as_python = interp_is_in_python(interp);
        if (!is_none(result) && !interp_console(interp)->show(interp, result, as_python))
            report_command_error(interp);
    } else if (interp_context(interp)->error.kind != ERROR_EXIT) {
        report_program_error(interp);
        offer_failed_calls(interp);
    } else if (interp_exit_status(interp) != 0) {
        char note[64];
        snprintf(note, sizeof note, "The script ended with status %d.", interp_exit_status(interp));
        write_note(interp, STREAM_ERROR, note);
    }
}

void script_run(Interp *interp, const char *name, const char *script) {
    Context *ctx = interp_context(interp);
    SCOPED_TEXT earlier_names = {0};
    forget_script(interp);
    expect_prompt(interp);
    if (!reload_changed_files(interp, false)) report_program_error(interp);
    add_names(interp, &earlier_names, &script_names);
    interp_set_arguments(interp, list_of(ctx, 1, (Value[]){value_string(ctx, name)}));
    if (interp_get(interp, "args").kind == VALUE_UNBOUND)
        interp_set(interp, "args", list_new(ctx, 0));
    RunMode mode = bytes_have_suffix(bytes_of(name), ".py") ? RUN_SCRIPT : RUN_FOR_VALUE;
    SCOPED_VALUE result = interp_run(interp, name, script, strlen(script), mode);
    end_script(interp, result);
    add_names(interp, &script_names, &earlier_names);
}
