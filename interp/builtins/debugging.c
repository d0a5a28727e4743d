/* Finding a mistake, and trying its repair. */
#include "interp/debug/tools/tools.h"
#include "interp/values/builtin.h"

static Value run_breakpoint(const Call *call) {
    return debug_running_calls(call->interp) ? NONE : FAILED;
}

static Value run_debug(const Call *call) {
    return debug_failed_calls(call->interp) ? NONE : FAILED;
}

static Value run_reload(const Call *call) {
    if (!is_none(call->args[0])) return reload_file(call->interp, call->args[0]);
    return reload_changed_files(call->interp, true) ? NONE : FAILED;
}

const Builtin debugging_builtins[] = {
    {"breakpoint()", run_breakpoint,
     "Stops, and opens a prompt among the variables of this call. There step, next, finish and "
     "continue run on, up and down move through the calls, and help lists the rest.",
     "loss = 0.5; if isnan(loss) { breakpoint() }", .has_effect = true},
    {"debug()", run_debug,
     "Opens the prompt of breakpoint in the calls that the last error ended. They are kept in the "
     "REPL, and for a script that runs with tsr -i.",
     "try(debug)[0]", "None", .has_effect = true},
    {"reload(file=None)", run_reload,
     "Runs each imported file that has changed again, and so the script of tsr -i. Top-level names "
     "that hold its functions, or what import gave, get the new ones. Given a path or what import "
     "gave, it runs that file whether changed or not, and gives its names.",
     "try(() => reload(\"absent.tsr\"))[0]", "None", .has_effect = true},
    {0},
};
