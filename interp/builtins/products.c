/* Matrix products. The compositions of these are in stdlib/products/products.tsr. */
#include "interp/values/builtin.h"
#include "ops/arrange/join.h"
#include "ops/linalg/einsum.h"
#include "ops/linalg/matmul.h"

#include <string.h>

static Value run_matmul(const Call *call) {
    return value_of_tensor(tensor_matmul(call->ctx, call->args[0].tensor, call->args[1].tensor));
}

static bool check_optimize(Context *ctx, Value given) {
    const char *name = given.kind == VALUE_STRING ? given.string->bytes : "";
    if (given.kind == VALUE_BOOL || !strcmp(name, "greedy") || !strcmp(name, "optimal"))
        return true;
    return fail(ctx, "optimize must be True, False, \"greedy\" or \"optimal\", not %s",
                describe(given).text);
}

static Value contract(const Call *call, const char *pattern, const List *given) {
    Context *ctx = call->ctx;
    if (given->count < 1 || given->count > MAX_EINSUM_OPERANDS) {
        return fail_value(ctx, "einsum takes 1 to %d operands after its pattern, not %lld",
                          MAX_EINSUM_OPERANDS, (long long)given->count);
    }
    SCOPED_TENSOR_LIST operands = {0};
    if (!check_optimize(ctx, call->args[3]) || !tensor_list_start(ctx, &operands, given->count)) {
        return FAILED;
    }
    for (int64_t i = 0; i < given->count; i++) {
        operands.items[i] = value_to_tensor(ctx, given->items[i]);
        if (!operands.items[i]) return FAILED;
    }
    DType dtype = is_none(call->args[2]) ? DTYPE_NONE : call->args[2].dtype;
    return value_of_tensor(tensor_einsum(ctx, pattern, (int)given->count, operands.items, dtype));
}

static Value run_einsum(const Call *call) {
    Value first = call->args[0], rest = call->args[1];
    if (first.kind == VALUE_STRING) return contract(call, first.string->bytes, rest.list);
    SCOPED_VALUE all = list_of(call->ctx, 1, (Value[]){value_retain(first)});
    if (failed(all) || !list_push_all(call->ctx, all, rest)) return FAILED;
    SCOPED_VALUE read = call_named(call->interp, "_einsum_pattern", 1, &all);
    if (failed(read)) return FAILED;
    return contract(call, read.list->items[0].string->bytes, read.list->items[1].list);
}

const Builtin products_builtins[] = {
    {"matmul(x1: array, x2: array)", run_matmul,
     "The matrix product x1 @ x2. A vector counts as a row on the left and as a column on the "
     "right. Axes before the last two are a stack of matrices, and broadcast. With a batch on the "
     "left, each step is multiplied.",
     "matmul([[1, 2], [3, 4]], [1, 10])", "[21, 43]", .aliases = "linalg.matmul"},
    {"einsum(subscripts, *operands, dtype: dtype=None, optimize=False)", run_einsum,
     "Sums of products, written with a letter for each axis. Axes with the same letter go in step, "
     "and a letter that is not after the arrow is summed over. Without an arrow, the result has "
     "the letters that occur once, in alphabetical order. `...` stands for any further axes. "
     "Operands are always joined in a cheap order, whatever optimize says. Axes may also be "
     "numbered: einsum(a, [0, 1], v, [1], [0]).",
     "einsum(\"ij,j->i\", [[1, 2], [3, 4]], [1, 10])", .gives = "[21, 43]"},
    {0},
};
