/* Quicksort for keys of KEY_BITS bits, on a partition and a small sort that have no branch on the
 * keys.
 *
 * Each span knows bounds on its values, and its pivot always tightens them. Equal keys therefore
 * need no case of their own: their bounds meet after two splits. When sampled pivots keep being
 * unlucky the middle of the bounds takes over, which ends within KEY_BITS more levels. */
#ifndef TSR_OPS_KERNELS_SORT_TEMPLATE_H
#define TSR_OPS_KERNELS_SORT_TEMPLATE_H

#include "ops/kernels/sort_key.h"

#ifdef __AVX2__
#include "ops/kernels/sort_vector.h"
#else
#include "ops/kernels/sort_portable.h"
#endif

_Static_assert((int)SMALL_SORT <= (int)SORT_LEAST_SPLIT, "a span that is split is not small");

/* Makes the order of a float's bits, as an integer, that of the float. It is its own inverse. */
static inline Key ordered_bits(Key bits) {
    return bits ^ ((bits >> (KEY_BITS - 1)) & KEY_MAX);
}

static inline Key flipped_bits(DTypeKind kind, bool descending) {
    return (kind == KIND_UNSIGNED ? KEY_MIN : 0) ^ (descending ? -1 : 0);
}

static void encode(void *to, const void *from, int64_t count, DTypeKind kind, bool descending) {
    Key *keys = to, flip = flipped_bits(kind, descending);
    const Key *bits = from;
    if (kind != KIND_FLOAT) {
        for (int64_t i = 0; i < count; i++) keys[i] = bits[i] ^ flip;
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        Key magnitude = bits[i] & KEY_MAX;
        keys[i] = magnitude > KEY_INFINITY ? magnitude : ordered_bits(bits[i]) ^ flip;
    }
}

static void decode(void *in_place, int64_t count, DTypeKind kind, bool descending) {
    Key *keys = in_place, flip = flipped_bits(kind, descending);
    if (kind != KIND_FLOAT) {
        for (int64_t i = 0; flip && i < count; i++) keys[i] ^= flip;
        return;
    }
    for (int64_t i = 0; i < count; i++)
        keys[i] = keys[i] > KEY_INFINITY ? keys[i] : ordered_bits(keys[i] ^ flip);
}

static inline Key median_of_three(const Key *keys, int64_t gap) {
    Key a = keys[0], b = keys[gap], c = keys[2 * gap];
    Key low = a < b ? a : b, high = a < b ? b : a;
    return (Key)max_int(low, min_int(high, c));
}

/* The median of a sample that grows with the span. */
static Key sampled_pivot(const Key *keys, int64_t count) {
    Key sample[SMALL_SORT];
    int64_t samples = count < 1024 ? 3 : count < 65536 ? 16 : SMALL_SORT;
    int64_t gap = (count / (3 * samples) - 1) | 1; /* Odd, to be out of step with most patterns. */
    for (int64_t i = 0; i < samples; i++) sample[i] = median_of_three(keys + 3 * i * gap, gap);
    if (samples == 3) return median_of_three(sample, 1);
    sort_small(sample, samples);
    return sample[samples / 2];
}

static Key choose_pivot(const Key *keys, const KeySpan *span) {
    if (span->patience <= 0)
        return (Key)(span->low + (int64_t)(((uint64_t)span->high - span->low) / 2));
    return (Key)min_int(sampled_pivot(keys + span->start, span->count), span->high - 1);
}

static void split(void *keys, const KeySpan *span, KeySpan halves[2]) {
    Key pivot = choose_pivot(keys, span);
    int64_t lower = partition((Key *)keys + span->start, span->count, pivot);
    int64_t middle = span->start + lower;
    Ranks before = {span->ranks.positions, 0}, after = span->ranks;
    for (; after.count > 0 && *after.positions < middle; after.positions++, after.count--)
        before.count++;
    int patience = span->patience - 1;
    halves[0] = (KeySpan){span->start, lower, span->low, pivot, patience, before};
    halves[1] = (KeySpan){middle, span->count - lower, pivot + 1, span->high, patience, after};
}

/* Recurses into the smaller half only, which bounds the stack. */
static void sort(void *keys, KeySpan span) {
    while (!key_span_is_done(&span)) {
        if (span.count <= SMALL_SORT) {
            sort_small((Key *)keys + span.start, span.count);
            return;
        }
        KeySpan halves[2];
        split(keys, &span, halves);
        int larger = halves[1].count > halves[0].count;
        sort(keys, halves[!larger]);
        span = halves[larger];
    }
}

#endif
