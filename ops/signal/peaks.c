#include "ops/signal/peaks.h"

#include "ops/base/memory.h"
#include "ops/offsets.h"

#include <string.h>

Tensor *peaks_spaced(Context *ctx, const Tensor *peaks, const Tensor *order, int64_t distance) {
    Tensor *result = tensor_vector(ctx, DTYPE_BOOL, peaks->size);
    if (!result) return NULL;
    const int64_t *at = integers_of(peaks), count = peaks->size;
    char *stays = memset(result->data, true, (size_t)count);
    for (int64_t turn = count - 1; turn >= 0; turn--) {
        int64_t i = integers_of(order)[turn];
        if (!stays[i]) continue;
        for (int64_t k = i - 1; k >= 0 && at[i] - at[k] < distance; k--) stays[k] = false;
        for (int64_t k = i + 1; k < count && at[k] - at[i] < distance; k++) stays[k] = false;
    }
    return result;
}

/* How far the walk from a peak went. A later walk that gets to that peak skips to the same place,
 * which keeps a rising signal from taking quadratic time. */
typedef struct {
    int64_t stop;      /* The first position that it did not take. */
    int64_t next_peak; /* The number of the first peak from there on, perhaps out of range. */
} Descent;

typedef struct {
    const double *x;
    const int64_t *peaks;
    int64_t *bases;
    Descent *descents;
    int64_t length, count, side, reach;
} Survey;

static void descend(const Survey *survey, int64_t i) {
    const double *x = survey->x;
    const int64_t peak = survey->peaks[i], side = survey->side;
    const int64_t reach = min_int(survey->reach, side < 0 ? peak : survey->length - 1 - peak);
    int64_t at = peak + side, next = i + side, base = peak;
    while ((at - peak) * side <= reach && x[at] <= x[peak]) {
        int64_t low = at;
        bool is_peak = next >= 0 && next < survey->count && survey->peaks[next] == at;
        if (is_peak && (survey->descents[next].stop - peak) * side <= reach + 1) {
            low = survey->bases[next];
            at = survey->descents[next].stop;
            next = survey->descents[next].next_peak;
        } else {
            at += side;
            next += is_peak * side;
        }
        if (x[low] < x[base]) base = low;
    }
    survey->bases[i] = base;
    survey->descents[i] = (Descent){at, next};
}

Tensor *peaks_bases(Context *ctx, const Tensor *x, const Tensor *peaks, int side, int64_t reach) {
    SCOPED_TENSOR bases = tensor_vector(ctx, DTYPE_INT64, peaks->size);
    SCOPED_MEMORY Descent *descents =
        bases ? memory_alloc(ctx, peaks->size, sizeof(Descent)) : NULL;
    if (!descents) return NULL;
    Survey survey = {(const void *)x->data,
                     integers_of(peaks),
                     integers_of(bases),
                     descents,
                     x->size,
                     peaks->size,
                     side,
                     reach};
    for (int64_t turn = 0; turn < peaks->size; turn++) {
        if (!keep_going(ctx)) return NULL;
        descend(&survey, side < 0 ? turn : peaks->size - 1 - turn);
    }
    return tensor_retain(bases);
}

static double crossing(const double *x, int64_t at, int64_t base, double height) {
    int64_t side = base < at ? -1 : 1;
    while (at != base && height < x[at]) at += side;
    if (!(x[at] < height)) return (double)at;
    return (double)at - (double)side * (height - x[at]) / (x[at - side] - x[at]);
}

Tensor *peaks_crossings(Context *ctx, const Tensor *x, const Tensor *peaks, const Tensor *bases,
                        const Tensor *heights) {
    SCOPED_TENSOR result = tensor_vector(ctx, DTYPE_FLOAT64, peaks->size);
    if (!result) return NULL;
    const double *levels = (const void *)heights->data;
    double *out = (void *)result->data;
    for (int64_t i = 0; i < peaks->size; i++) {
        if (!keep_going(ctx)) return NULL;
        out[i] = crossing((const void *)x->data, integers_of(peaks)[i], integers_of(bases)[i],
                          levels[i]);
    }
    return tensor_retain(result);
}
