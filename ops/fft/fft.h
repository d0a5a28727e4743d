/* Discrete Fourier transforms along one axis. A line of the tensor gets the same bits wherever it
 * lies, in every run and with any number of threads. */
#ifndef TSR_OPS_FFT_FFT_H
#define TSR_OPS_FFT_FFT_H

#include "ops/tensor.h"

typedef enum {
    FFT_FORWARD,
    FFT_INVERSE,
    FFT_FROM_REAL, /* Forward, giving the n / 2 + 1 frequencies that are not negative. */
    FFT_TO_REAL    /* Its inverse. */
} FftKind;

/* Which direction is divided by n, or both by its square root. */
typedef enum { SCALE_INVERSE, SCALE_FORWARD, SCALE_BOTH } FftScaling;

enum { FFT_OWN_LENGTH = -1 };

typedef struct {
    FftKind kind;
    FftScaling scaling;
    int64_t n; /* The signal's length, to which x is cut or padded with zeros, or FFT_OWN_LENGTH. */
    int axis;  /* Of the shape that users see. */
} Fft;

/* Takes a batch, on any axis but 0. Floats of up to 32 bits give single precision. */
Tensor *tensor_fft(Context *ctx, Tensor *x, Fft fft);

#endif
