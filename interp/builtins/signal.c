/* The loops that stdlib/signals.tsr and stdlib/calculus.tsr stand on. */
#include "ops/signal/signal.h"
#include "interp/builtin.h"

static Value run_correlate(const Call *call) {
    const Value *args = call->args;
    return value_of_tensor(tensor_correlate(call->ctx, args[0].tensor, args[1].tensor,
                                            args[2].integer, args[3].integer));
}

static Value run_interpolate(const Call *call) {
    const Value *args = call->args;
    return value_of_tensor(tensor_interpolate(call->ctx, args[0].tensor, args[1].tensor,
                                              args[2].tensor, args[3].real, args[4].real));
}

const Builtin signal_builtins[] = {
    {"_correlate(signal: tensor, taps: tensor, shift: int, count: int)", run_correlate,
     .help = "For real vectors, the count sums of signal[shift + i + k] * taps[k]."},
    {"_interpolate(x: array, xp: tensor, fp: tensor, left: float, right: float)", run_interpolate,
     .help = "interp for real numbers."},
    {0},
};
