#include "ops/fft/plans.h"

#include "ops/base/lock.h"
#include "ops/base/shared_library.h"

#include <fftw3.h>
#include <string.h>

/* The two precisions differ only in the types that their pointers point to. */
typedef struct {
    void *(*plan_complex)(int n, void *in, void *out, int sign, unsigned flags);
    void *(*plan_from_real)(int n, void *in, void *out, unsigned flags);
    void *(*plan_to_real)(int n, void *in, void *out, unsigned flags);
    void (*run_complex)(void *plan, void *in, void *out);
    void (*run_from_real)(void *plan, void *in, void *out);
    void (*run_to_real)(void *plan, void *in, void *out);
    void (*destroy)(void *plan);
} Fftw;

static Fftw double_library, single_library;

/* A plan holds tables about as long as its line, so the longest are not kept. */
enum { KEPT_PLANS = 8, LONGEST_KEPT = 1 << 20 };

static FftPlan kept[KEPT_PLANS]; /* Those that are not in use, the oldest first. */
static int kept_count;

/* Guards the above, and FFTW, which takes only one caller at a time except to run a plan. */
static pthread_mutex_t planner = PTHREAD_MUTEX_INITIALIZER;

static Fftw *library_for(bool is_single) {
    return is_single ? &single_library : &double_library;
}

bool fft_load(Context *ctx, bool is_single) {
    Fftw *fftw = library_for(is_single);
#define NAMED(name) (is_single ? "fftwf_" name : "fftw_" name)
    SharedSymbol symbols[] = {
        {NAMED("plan_dft_1d"), &fftw->plan_complex},
        {NAMED("plan_dft_r2c_1d"), &fftw->plan_from_real},
        {NAMED("plan_dft_c2r_1d"), &fftw->plan_to_real},
        {NAMED("execute_dft"), &fftw->run_complex},
        {NAMED("execute_dft_r2c"), &fftw->run_from_real},
        {NAMED("execute_dft_c2r"), &fftw->run_to_real},
        {NAMED("destroy_plan"), &fftw->destroy},
    };
    const char *file = is_single ? "libfftw3f.so.3" : "libfftw3.so.3";
    const char *package = is_single ? "libfftw3-single3" : "libfftw3-double3";
    return shared_library_load(ctx, file, package, symbols, COUNT_OF(symbols));
}

static void *make_handle(const FftPlan *plan, void *in, void *out) {
    const Fftw *fftw = library_for(plan->is_single);
    int n = (int)plan->n;
    switch (plan->kind) {
    case FFT_FORWARD: return fftw->plan_complex(n, in, out, FFTW_FORWARD, FFTW_ESTIMATE);
    case FFT_INVERSE: return fftw->plan_complex(n, in, out, FFTW_BACKWARD, FFTW_ESTIMATE);
    case FFT_FROM_REAL: return fftw->plan_from_real(n, in, out, FFTW_ESTIMATE);
    default: return fftw->plan_to_real(n, in, out, FFTW_ESTIMATE);
    }
}

static void destroy(FftPlan plan) {
    if (plan.handle) library_for(plan.is_single)->destroy(plan.handle);
}

static FftPlan take_kept(int position) {
    FftPlan plan = kept[position];
    memmove(kept + position, kept + position + 1, (size_t)(--kept_count - position) * sizeof plan);
    return plan;
}

void fft_plan_acquire(FftPlan *plan, void *in, void *out) {
    SCOPED_LOCK(&planner);
    int i = 0;
    while (i < kept_count && (kept[i].n != plan->n || kept[i].kind != plan->kind ||
                              kept[i].is_single != plan->is_single))
        i++;
    plan->handle = i < kept_count ? take_kept(i).handle : make_handle(plan, in, out);
}

void fft_plan_release(const FftPlan *plan) {
    SCOPED_LOCK(&planner);
    if (plan->n > LONGEST_KEPT) {
        destroy(*plan);
        return;
    }
    if (kept_count == KEPT_PLANS) destroy(take_kept(0));
    kept[kept_count++] = *plan;
}

void fft_plan_run(const FftPlan *plan, void *in, void *out) {
    const Fftw *fftw = library_for(plan->is_single);
    switch (plan->kind) {
    case FFT_FROM_REAL: fftw->run_from_real(plan->handle, in, out); break;
    case FFT_TO_REAL: fftw->run_to_real(plan->handle, in, out); break;
    default: fftw->run_complex(plan->handle, in, out); break;
    }
}
