/* The loops under convolve, interp and histogram. */
#include "ops/signal/signal.h"
#include "interp/values/builtin.h"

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

static Value run_find_bins(const Call *call) {
    return value_of_tensor(tensor_find_bins(call->ctx, call->args[0].tensor, call->args[1].tensor));
}

const Builtin signal_builtins[] = {
    {"_correlate(signal: tensor, taps: tensor, shift: int, count: int)", run_correlate,
     .help = "For real vectors, the count sums of signal[shift + i + k] * taps[k]."},
    {"_interpolate(x: array, xp: tensor, fp: tensor, left: float, right: float)", run_interpolate,
     .help = "interp for real numbers."},
    {"_find_bins(x: tensor, edges: tensor)", run_find_bins,
     .help = "The bin of each real number, counted from 1, between one or more rising edges."},
    {0},
};
