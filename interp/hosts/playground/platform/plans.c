/* Eigen's transforms, which need no plan. */
#include "ops/fft/plans.h"

#include "interp/hosts/playground/platform/eigen/eigen.h"

bool fft_load(Context *ctx, bool is_single) {
    (void)ctx, (void)is_single;
    return true;
}

void fft_plan_acquire(FftPlan *plan, void *in, void *out) {
    (void)plan, (void)in, (void)out;
}

void fft_plan_release(const FftPlan *plan) {
    (void)plan;
}

void fft_plan_run(const FftPlan *plan, void *in, void *out) {
    EigenType signal = {plan->is_single, plan->kind == FFT_FORWARD || plan->kind == FFT_INVERSE};
    bool is_inverse = plan->kind == FFT_INVERSE || plan->kind == FFT_TO_REAL;
    eigen_transform(signal, is_inverse, (int)plan->n, in, out);
}
