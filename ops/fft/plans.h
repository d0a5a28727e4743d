/* FFTW, loaded on first use, and the plans that were used last. A plan is for one contiguous line,
 * out of place. It is estimated and never timed, since timing would pick other plans, with other
 * bits, from run to run. */
#ifndef TSR_OPS_FFT_PLANS_H
#define TSR_OPS_FFT_PLANS_H

#include "ops/fft/fft.h"

/* Lines must start at a multiple of this. */
enum { FFT_ALIGNMENT = 16 };

typedef struct {
    FftKind kind;
    int64_t n;
    bool is_single;
    void *handle;
} FftPlan;

bool fft_load(Context *ctx, bool is_single);

/* Sets the handle, which is the caller's until it is released. Takes any two aligned lines, and
 * leaves them untouched. */
void fft_plan_acquire(FftPlan *plan, void *in, void *out);
void fft_plan_release(const FftPlan *plan);

/* On any thread. Only FFT_TO_REAL writes to `in`. */
void fft_plan_run(const FftPlan *plan, void *in, void *out);

#endif
