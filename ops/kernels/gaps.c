/* Each measure is kept in eight lanes on all processors, so that the bits are the same. The last
 * few elements are padded with zeros, which add to no measure. A first pass
 * takes all numbers to be finite, and its sum shows whether a careful one is needed. */
#include "ops/kernels/gaps.h"

#include "ops/kernels/vector.h"

#include <math.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { LANES = 8, WIDTH = VECTOR_BYTES / sizeof(double), GROUPS = LANES / WIDTH };

typedef double Doubles __attribute__((vector_size(VECTOR_BYTES)));
typedef float Floats __attribute__((vector_size(VECTOR_BYTES / 2)));
typedef int64_t Mask __attribute__((vector_size(VECTOR_BYTES)));

typedef struct {
    Mask count;
    Doubles largest, excess, gaps, a, b, products;
} Lanes;

typedef struct {
    int size; /* Of an element. */
    bool is_careful;
    Tolerance tolerance;
} Pass;

SPECIALISED Doubles only_where(Mask mask, Doubles x) {
    return (Doubles)(mask & (Mask)x);
}

SPECIALISED Doubles choose(Mask mask, Doubles x, Doubles y) {
    return (Doubles)((mask & (Mask)x) | (~mask & (Mask)y));
}

SPECIALISED Doubles larger(Doubles x, Doubles y) {
#if defined(__AVX512F__)
    return _mm512_max_pd(x, y);
#elif defined(__AVX2__)
    return _mm256_max_pd(x, y);
#else
    return choose(x > y, x, y);
#endif
}

SPECIALISED Doubles magnitude(Doubles x) {
    return (Doubles)((Mask)x & INT64_MAX);
}

SPECIALISED void add_pairs(Lanes *lanes, Doubles a, Doubles b, Pass pass) {
    Doubles gap = magnitude(a - b);
    Mask disagree = gap > pass.tolerance.absolute + pass.tolerance.relative * magnitude(b);
    if (pass.is_careful) {
        const Doubles infinity = (Doubles){0} + INFINITY;
        Mask are_finite = gap < infinity;
        Mask differ = (a != b) & ((a == a) | (b == b)); // NOLINT(misc-redundant-expression)
        gap = only_where(differ, choose(are_finite, gap, infinity));
        disagree |= gap == infinity;
        a = only_where(are_finite, a);
        b = only_where(are_finite, b);
    }
    lanes->count -= disagree;
    lanes->largest = larger(gap, lanes->largest);
    lanes->excess = larger(only_where(disagree, gap), lanes->excess);
    lanes->gaps += (a - b) * (a - b);
    lanes->a += a * a;
    lanes->b += b * b;
    lanes->products += a * b;
}

SPECIALISED Doubles load(const char *from, int64_t size) {
    Doubles doubles;
    Floats floats;
    if (size == sizeof(double)) return *(Doubles *)memcpy(&doubles, from, sizeof doubles);
    memcpy(&floats, from, sizeof floats);
#if defined(__AVX512F__)
    return _mm512_cvtps_pd(floats); /* GCC 12 would convert it in two halves. */
#elif defined(__AVX2__)
    return _mm256_cvtps_pd(floats);
#else
    return __builtin_convertvector(floats, Doubles);
#endif
}

SPECIALISED void add_lanes(Lanes *groups, const char *a, const char *b, Pass pass) {
    int64_t size = pass.size;
    UNROLLED for (int64_t i = 0; i < GROUPS; i++) {
        add_pairs(&groups[i], load(a + i * WIDTH * size, size), load(b + i * WIDTH * size, size),
                  pass);
    }
}

static Gaps total_of(const Lanes *groups) {
    Gaps total = {0};
    for (int lane = 0; lane < LANES; lane++) {
        const Lanes *group = &groups[lane / WIDTH];
        int at = lane % WIDTH;
        total.disagreeing += group->count[at];
        total.largest = fmax(total.largest, group->largest[at]);
        total.largest_excess = fmax(total.largest_excess, group->excess[at]);
        total.squares.gaps += group->gaps[at];
        total.squares.a += group->a[at];
        total.squares.b += group->b[at];
        total.squares.products += group->products[at];
    }
    return total;
}

SPECIALISED Gaps measure(const char *a, const char *b, int64_t count, Pass pass) {
    int64_t size = pass.size;
    Lanes groups[GROUPS] = {0};
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES) add_lanes(groups, a + i * size, b + i * size, pass);
    char last_a[LANES * sizeof(double)] = {0}, last_b[LANES * sizeof(double)] = {0};
    memcpy(last_a, a + i * size, (size_t)((count - i) * size));
    memcpy(last_b, b + i * size, (size_t)((count - i) * size));
    add_lanes(groups, last_a, last_b, pass);
    return total_of(groups);
}

SPECIALISED Gaps measure_any(const void *a, const void *b, int64_t count, int size,
                             Tolerance tolerance) {
    Gaps gaps = measure(a, b, count, (Pass){size, false, tolerance});
    return isfinite(gaps.squares.gaps) ? gaps : measure(a, b, count, (Pass){size, true, tolerance});
}

static Gaps gaps_float32(const void *a, const void *b, int64_t count, Tolerance tolerance) {
    return measure_any(a, b, count, sizeof(float), tolerance);
}

static Gaps gaps_float64(const void *a, const void *b, int64_t count, Tolerance tolerance) {
    return measure_any(a, b, count, sizeof(double), tolerance);
}

KERNELS_DEFINE(GapKernels, gap_kernels) = {gaps_float32, gaps_float64};
