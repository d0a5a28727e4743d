/* Transforming every line of a tensor. */
#ifndef TSR_OPS_FFT_LINES_H
#define TSR_OPS_FFT_LINES_H

#include "ops/fft/fft.h"

/* Fills `to` from `from`. Both are plain, with the same sizes but on fft.axis, and `to` is not
 * empty. fft.n is the signal's length. `from` is real for FFT_FROM_REAL, complex for FFT_TO_REAL,
 * and otherwise either. */
bool transform_lines(Context *ctx, Tensor *to, Tensor *from, Fft fft);

#endif
