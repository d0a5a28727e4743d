/* Finding NaN. stdlib/grad/watching.tsr says where it came from. */
#include "interp/grad/watch.h"

#include <math.h>

static int holds_nan_within(Context *ctx, Value value, int depth) {
    value = primal_of(value);
    if (value.kind == VALUE_FLOAT) return isnan(value.real) != 0;
    int found = 0;
    for (int64_t i = 0; value.kind == VALUE_LIST && depth && !found && i < value.list->count; i++)
        found = holds_nan_within(ctx, value.list->items[i], depth - 1);
    if (!is_differentiable(value)) return found;
    int64_t position;
    Formula *flags = formula_unary(ctx, OP_ISNAN, value_to_formula(ctx, value));
    return formula_find(ctx, flags, &position) ? position >= 0 : -1;
}

int holds_nan(Context *ctx, Value value) {
    enum { DEEPEST = 4 };
    return holds_nan_within(ctx, value, DEEPEST);
}

bool check_no_new_nan(Interp *interp, const char *name, Value result, Value operands,
                      bool is_elementwise) {
    Context *ctx = &interp->context;
    int found = holds_nan(ctx, result);
    if (found <= 0) return found == 0;
    SCOPED_VALUE subject = value_string(ctx, name);
    Value arguments[] = {subject, result, operands, value_bool(is_elementwise)};
    SCOPED_VALUE done = failed(subject) ? FAILED : call_named(interp, "_check_nan", 4, arguments);
    return !failed(done);
}
