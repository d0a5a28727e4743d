/* What opens the debugger's prompt: a breakpoint, the end of a step, or a look at an error. */
#include "interp/debug/brief.h"
#include "interp/debug/tools/prompt.h"
#include "interp/debug/tools/tools.h"
#include "ops/base/memory.h"

/* ---- Running calls ---- */

static bool find_running_calls(Context *ctx, Running *running, Levels *found) {
    for (; running; running = running->caller) {
        if (!running->statement) continue;
        if (!memory_reserve(ctx, &found->levels, &found->capacity, found->count + 1, sizeof(Level)))
            return false;
        found->levels[found->count] = level_of(running->frame, running->statement->span.start);
        found->levels[found->count++].running = running;
    }
    return found->count > 0 || fail(ctx, "breakpoint() must stand in the program's own text");
}

static bool stop_with(Interp *interp, CommandKind repeated, const char *greeting) {
    Debugging *debugging = debugging_of(interp);
    for (Running *running = debugging->innermost; running; running = running->caller)
        *running = (Running){running->frame, running->statement, .caller = running->caller};
    debugging->stops_anywhere = interp->is_stepping = false;
    debugging->stop_count++;
    Levels calls = {0};
    bool goes_on = find_running_calls(&interp->context, debugging->innermost, &calls) &&
                   converse(interp, calls, repeated, greeting);
    memory_free(calls.levels);
    return goes_on;
}

static bool stop_after_step(Interp *interp) {
    return stop_with(interp, debugging_of(interp)->last_step, NULL);
}

static bool announce(const Frame *frame, Value outcome) {
    const Prototype *function = frame->prototype;
    if (outcome.kind == VALUE_UNBOUND || is_none(outcome)) return true;
    SCOPED_TEXT out = {0};
    text_printf(&out, "%s returns ", function->signature.name);
    if (!write_briefly(frame->interp, &out, outcome, function->is_python)) return false;
    text_add(&out, "\n");
    return interp_write(frame->interp, STREAM_OUT, &out);
}

bool debug_running_calls(Interp *interp) {
    static const Stepper stepper = {stop_after_step, announce};
    Debugging *debugging = debugging_made(interp);
    if (!debugging || debugging->prompt) return debugging;
    bool is_first = !debugging->stepper;
    debugging->stepper = &stepper;
    return stop_with(interp, COMMAND_EMPTY,
                     is_first ? "note: type code, or step, next, continue, up, down or help"
                              : NULL);
}

/* ---- Failed calls ---- */

bool debug_failed_calls(Interp *interp) {
    Debugging *debugging = debugging_of(interp);
    if (debugging && debugging->prompt)
        return fail(&interp->context, "the debugger is open already");
    if (!debugging || debugging->failed.count == 0) {
        fail(&interp->context, "no call has failed, so there is none to look into");
        return hint(&interp->context, "breakpoint() stops a call while it runs, and tsr -i SCRIPT "
                                      "keeps those that an error ends");
    }
    return converse(interp, debugging->failed, COMMAND_EMPTY,
                    "note: type code, or up, down, where, list or quit");
}

void expect_prompt(Interp *interp) {
    interp->keeps_failed_calls = true;
}
