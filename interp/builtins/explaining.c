/* Seeing how an expression works. */
#include "interp/explain/explain.h"
#include "interp/grad/watch.h"
#include "interp/values/builtin.h"

static Value explained(Interp *interp, const Quote *expression) {
    return explain(interp, expression) ? NONE : FAILED;
}

static Value run_explain(const Call *call) {
    return watch_run(call->interp, call->args[0].code, false, explained);
}

const Builtin explaining_builtins[] = {
    {"explain(expression: code)", run_explain,
     "Shows an expression step by step, from the inside out. Each step has its dtype and shape, "
     "and "
     "its value if that is small. It shows how shapes line up in a broadcast, which axes a "
     "reduction "
     "removes, which elements an index or `where` picks, what reshape, .T, einsum, rearrange, "
     "concatenate, group and merge do to the axes, and which steps are fused into one pass. "
     "An expression that fails is explained up to the failure.",
     "x = [3, -1, 4]; explain(sum(x[x > 0]))", .has_effect = true},
    {0},
};
