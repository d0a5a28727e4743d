/* The one built-in under the special functions and the distributions of stdlib/special/. */
#include "ops/special/special.h"
#include "interp/values/builtin.h"

static Value run_special(const Call *call) {
    Context *ctx = call->ctx;
    const SpecialFunction *function = special_find(ctx, call->args[0].string->bytes);
    if (!function) return FAILED;
    Formula *operands[MAX_OPERANDS] = {0};
    int count = 0;
    bool is_plain = true;
    for (; count < function->arity; count++) {
        Value operand = call->args[1 + count];
        if (!(operands[count] = value_to_formula(ctx, operand))) break;
        is_plain &= is_number(operand) && operand.plain;
    }
    Value result =
        count < function->arity ? FAILED : value_of_tensor(special_apply(ctx, function, operands));
    while (count > 0) formula_release(operands[--count]);
    return is_plain && result.kind == VALUE_FLOAT ? value_float(result.real) : result;
}

const Builtin special_builtins[] = {
    {"_special(name: str, x, y=None, z=None)", run_special,
     .help = "The function of that name in ops/special/, of as many operands as it takes."},
    {0},
};
