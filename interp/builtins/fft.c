/* Fourier transforms along one axis. The compositions of these are in stdlib/fft/. */
#include "ops/fft/fft.h"
#include "interp/values/builtin.h"

#include <string.h>

static bool read_scaling(Context *ctx, Value given, FftScaling *scaling) {
    static const char *const names[] = {
        [SCALE_INVERSE] = "backward", [SCALE_FORWARD] = "forward", [SCALE_BOTH] = "ortho"};
    for (*scaling = 0; *scaling < COUNT_OF(names); ++*scaling) {
        if (is_none(given) || strcmp(given.string->bytes, names[*scaling]) == 0) return true;
    }
    return fail(ctx, "norm must be \"backward\", \"ortho\" or \"forward\", not %s",
                describe(given).text);
}

static Value run_transform(const Call *call) {
    Context *ctx = call->ctx;
    Tensor *x = call->args[0].tensor;
    Value n = call->args[1];
    if (!is_none(n) && n.integer < 1) {
        return fail_value(ctx, "a transform needs at least one point, not %lld",
                          (long long)n.integer);
    }
    Fft fft = {.kind = (FftKind)call->variant, .n = is_none(n) ? FFT_OWN_LENGTH : n.integer};
    if (!axis_resolve(ctx, call->args[2].integer, tensor_rank(x), &fft.axis) ||
        !read_scaling(ctx, call->args[3], &fft.scaling)) {
        return FAILED;
    }
    return value_of_tensor(tensor_fft(ctx, x, fft));
}

#define PARAMETERS "(a: array, n: int=None, axis: int=-1, norm: str=None)"

const Builtin fft_builtins[] = {
    {"fft.fft" PARAMETERS, run_transform,
     "The discrete Fourier transform along an axis, at the frequencies that fft.fftfreq gives. The "
     "input is first cut or padded with zeros to n points. norm says which direction divides by n: "
     "\"backward\", the default, or \"forward\"; \"ortho\" divides both by its square root. On the "
     "time axis of a batch, each sequence is transformed at its own length.",
     "fft.fft([1, 1, 0, 0])", "[2, 1 - 1j, 0, 1 + 1j]", .variant = FFT_FORWARD},
    {"fft.ifft" PARAMETERS, run_transform, "The inverse of fft.fft.",
     "real(fft.ifft([4, 0, 0, 0]))", "[1.0, 1.0, 1.0, 1.0]", .variant = FFT_INVERSE},
    {"fft.rfft" PARAMETERS, run_transform,
     "The Fourier transform of real input, at the n // 2 + 1 frequencies that are not negative.",
     "fft.rfft([1, 1, 0, 0])", "[2, 1 - 1j, 0]", .variant = FFT_FROM_REAL},
    {"fft.irfft" PARAMETERS, run_transform,
     "The inverse of fft.rfft, a real signal of n points. Without n, its length is taken to be "
     "even.",
     "fft.irfft([2, 1 - 1j, 0])", "[1.0, 1.0, 0.0, 0.0]", .variant = FFT_TO_REAL},
    {0},
};
