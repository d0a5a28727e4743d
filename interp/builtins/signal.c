/* The loops under convolve, interp, histogram, rolling, lfilter and find_peaks. */
#include "ops/signal/signal.h"
#include "interp/values/builtin.h"
#include "ops/signal/filter.h"
#include "ops/signal/peaks.h"
#include "ops/signal/rolling.h"

#include <string.h>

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

static Value run_count_bins(const Call *call) {
    return value_of_tensor(
        tensor_count_bins(call->ctx, call->args[0].tensor, call->args[1].tensor));
}

static Value run_find_bins(const Call *call) {
    return value_of_tensor(tensor_find_bins(call->ctx, call->args[0].tensor, call->args[1].tensor));
}

static Value run_rolling(const Call *call) {
    static const char *const names[ROLLING_KIND_COUNT] = {"sum", "mean", "min",     "max",
                                                          "var", "std",  "quantile"};
    const Value *args = call->args;
    Rolling rolling = {ROLLING_SUM, args[2].integer, args[3].integer, args[4].integer,
                       args[5].real};
    while (rolling.kind < ROLLING_QUANTILE &&
           strcmp(names[rolling.kind], args[1].string->bytes) != 0) {
        rolling.kind++;
    }
    return value_of_tensor(sequence_rolling(call->ctx, args[0].tensor, rolling));
}

static Value run_filter(const Call *call) {
    const Value *args = call->args;
    Tensor *state = tensor_retain(args[4].tensor);
    Tensor *y = tensor_filter(call->ctx, args[0].tensor, args[1].tensor, args[2].tensor,
                              (int)args[3].integer, &state);
    return list_of(call->ctx, 2, (Value[]){value_of_tensor(y), value_of_tensor(state)});
}

static Value run_spaced_peaks(const Call *call) {
    const Value *args = call->args;
    return value_of_tensor(
        peaks_spaced(call->ctx, args[0].tensor, args[1].tensor, args[2].integer));
}

static Value run_peak_bases(const Call *call) {
    const Value *args = call->args;
    SCOPED_TENSOR x = tensor_contiguous(call->ctx, args[0].tensor);
    if (!x) return FAILED;
    return value_of_tensor(
        peaks_bases(call->ctx, x, args[1].tensor, (int)args[2].integer, args[3].integer));
}

static Value run_peak_crossings(const Call *call) {
    const Value *args = call->args;
    SCOPED_TENSOR x = tensor_contiguous(call->ctx, args[0].tensor);
    if (!x) return FAILED;
    return value_of_tensor(
        peaks_crossings(call->ctx, x, args[1].tensor, args[2].tensor, args[3].tensor));
}

const Builtin signal_builtins[] = {
    {"_correlate(signal: tensor, taps: tensor, shift: int, count: int)", run_correlate,
     .help = "For real vectors, the count sums of signal[shift + i + k] * taps[k]."},
    {"_interpolate(x: array, xp: tensor, fp: tensor, left: float, right: float)", run_interpolate,
     .help = "interp for real numbers."},
    {"_count_bins(x: tensor, edges: tensor)", run_count_bins,
     .help = "How many real numbers fall in each bin between one or more rising edges."},
    {"_find_bins(x: tensor, edges: tensor)", run_find_bins,
     .help = "The bin of each real number, counted from 1, between one or more rising edges."},
    {"_rolling(x: array, kind: str, before: int, after: int, least: int, parameter: float)",
     run_rolling,
     .help = "A rolling statistic of a real sequence or batch; see ops/signal/rolling.h."},
    {"_filter(b: tensor, a: tensor, x: array, axis: int, state: tensor)", run_filter,
     .help = "The list (output, state) of a linear filter; see ops/signal/filter.h."},
    {"_spaced_peaks(peaks: tensor, order: tensor, distance: int)", run_spaced_peaks,
     .help = "Which peaks are far enough from all higher ones; see ops/signal/peaks.h."},
    {"_peak_bases(x: tensor, peaks: tensor, side: int, reach: int)", run_peak_bases,
     .help = "The base of each peak, to one side."},
    {"_peak_crossings(x: tensor, peaks: tensor, bases: tensor, heights: tensor)",
     run_peak_crossings, .help = "Where x falls to each height, between a peak and its base."},
    {0},
};
