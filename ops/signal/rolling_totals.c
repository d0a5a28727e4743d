/* Rolling sums, extremes and variances, by van Herk's method. Cut the input into blocks as long as
 * the window: each window is then a tail of one block and a head of the next, and two scans give
 * them all. Nothing is ever subtracted, so a huge or infinite value leaves no trace once it is out
 * of the window.
 *
 * A variance adds up distances from a pivot, which is the first number of the scan. That lies in
 * every window that uses it, so an offset costs no accuracy, and equal numbers give exactly 0. */
#include "ops/signal/stretch.h"

#include <math.h>

#define SPECIALISED static inline __attribute__((always_inline))

typedef struct {
    double value; /* The sum, the extreme, or the sum of the distances. */
    double squares, pivot;
    int64_t count;
} Total;

int64_t totals_scratch_bytes(int64_t window) {
    return window * (int64_t)sizeof(Total);
}

SPECIALISED bool is_spread(RollingKind kind) {
    return kind == ROLLING_VARIANCE || kind == ROLLING_DEVIATION;
}

SPECIALISED Total empty_total(RollingKind kind) {
    return (Total){.value = kind == ROLLING_MIN ? INFINITY : kind == ROLLING_MAX ? -INFINITY : 0};
}

/* An extreme passes over a NaN in x. */
SPECIALISED double combine(RollingKind kind, double value, double x) {
    if (kind == ROLLING_MIN) return x < value ? x : value;
    if (kind == ROLLING_MAX) return x > value ? x : value;
    return value + x;
}

SPECIALISED void include(RollingKind kind, Total *total, double x) {
    if (UNLIKELY(isnan(x))) return;
    if (is_spread(kind)) {
        if (total->count == 0) total->pivot = x;
        x -= total->pivot;
        total->squares += x * x;
    }
    total->value = combine(kind, total->value, x);
    total->count++;
}

SPECIALISED double variance_of(const Total *tail, const Total *head, double ddof) {
    double shift = tail->count && head->count ? head->pivot - tail->pivot : 0;
    double moved = head->value + (double)head->count * shift;
    double squares = tail->squares + head->squares + shift * (head->value + moved);
    double sum = tail->value + moved, count = (double)(tail->count + head->count);
    double excess = squares * count - sum * sum;
    return count > ddof ? (excess < 0 ? 0 : excess) / (count * (count - ddof)) : NAN;
}

SPECIALISED double outcome(RollingKind kind, const Total *tail, const Total *head, double ddof) {
    if (kind == ROLLING_VARIANCE) return variance_of(tail, head, ddof);
    if (kind == ROLLING_DEVIATION) return sqrt(variance_of(tail, head, ddof));
    double value = combine(kind, tail->value, head->value);
    return kind == ROLLING_MEAN ? value / (double)(tail->count + head->count) : value;
}

SPECIALISED void roll_as(RollingKind kind, const Stretch *stretch) {
    const int64_t window = stretch->window;
    const int64_t least = max_int(stretch->rolling->least, kind != ROLLING_SUM);
    const double ddof = stretch->rolling->parameter;
    Total *tails = stretch->scratch;
    for (int64_t first = 0; first < stretch->count; first += window) {
        const double *in = stretch->in + first;
        double *out = stretch->out + first;
        Total tail = empty_total(kind), head = tail;
        for (int64_t i = window - 1; i >= 0; i--) {
            include(kind, &tail, in[i]);
            if (is_spread(kind)) tails[i] = tail;
            tails[i].value = tail.value;
            tails[i].count = tail.count;
        }
        for (int64_t i = 0, count = min_int(window, stretch->count - first); i < count; i++) {
            if (i > 0) include(kind, &head, in[window + i - 1]);
            bool is_enough = tails[i].count + head.count >= least;
            out[i] = is_enough ? outcome(kind, &tails[i], &head, ddof) : NAN;
        }
    }
}

void roll_totals(const Stretch *stretch) {
    switch (stretch->rolling->kind) {
    case ROLLING_SUM: roll_as(ROLLING_SUM, stretch); break;
    case ROLLING_MEAN: roll_as(ROLLING_MEAN, stretch); break;
    case ROLLING_MIN: roll_as(ROLLING_MIN, stretch); break;
    case ROLLING_MAX: roll_as(ROLLING_MAX, stretch); break;
    case ROLLING_VARIANCE: roll_as(ROLLING_VARIANCE, stretch); break;
    default: roll_as(ROLLING_DEVIATION, stretch);
    }
}
