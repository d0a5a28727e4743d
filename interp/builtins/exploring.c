/* Finding one's way at the prompt. */
#include "interp/debug/view.h"
#include "interp/help/help.h"
#include "interp/help/timing.h"
#include "interp/help/variables.h"
#include "interp/print/print.h"
#include "interp/values/builtin.h"

static Value run_help(const Call *call) {
    SCOPED_TEXT page = {0};
    bool ok = help_write(call->interp, &page, call->args[0]) &&
              interp_write(call->interp, STREAM_OUT, &page);
    return ok ? NONE : FAILED;
}

static Value run_vars(const Call *call) {
    SCOPED_VALUE variables =
        is_none(call->args[0]) ? variables_in_view(call->interp) : value_retain(call->args[0]);
    return failed(variables) ? FAILED : variables_table(call->ctx, variables.dict);
}

static Value run_vars_text(const Call *call) {
    SCOPED_VALUE table = run_vars(call);
    SCOPED_TEXT text = {0};
    if (failed(table) || !print_table(call->ctx, &text, table, interp_console(call->interp)))
        return FAILED;
    return value_of_text(call->ctx, &text);
}

static Value run_time(const Call *call) {
    Value runs = call->args[1];
    if (!is_none(runs) && runs.integer < 1) return fail_value(call->ctx, "runs must be at least 1");
    return time_quote(call->interp, call->args[0].code, is_none(runs) ? 0 : runs.integer);
}

const Builtin exploring_builtins[] = {
    {"help(subject=None)", run_help,
     "Prints what a function or a module does. A string names a topic, or else is searched for. "
     "At the prompt, ?f and f? are short for help(f).",
     "help(sum)", .has_effect = true},
    {"vars(d: dict=None)", run_vars,
     "A table of the top-level variables, or of a dict's entries, with their types, shapes, sizes "
     "and first values. Names that start with _ are left out.",
     "w = zeros((4, 3)); vars().size", "(\"96 bytes\",)"},
    {"_vars_text(d: dict=None)", run_vars_text, .help = "The table of vars, laid out."},
    {"time(expression: code, runs: int=None)", run_time,
     "Reports on standard error how long the expression takes, and gives its value. Unless runs "
     "says how often, a quick one is repeated for up to 0.3 seconds, and its best time counts. "
     "Only "
     "the first run prints, and the repeats leave a seeded random stream where one run would.",
     "time(arange(4).sum(), runs=2)", "6", .has_effect = true},
    {0},
};
