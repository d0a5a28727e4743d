/* The pairwise sum of one type, for reduce_total.c, which defines:
 *
 *     SUM(suffix)         the reducer's name, with a suffix
 *     ELEMENT, PART       the type of an element, and that of its real part
 *     TOTAL, TOTAL_DTYPE  what they add up in
 *     TERM(x)             what an element, or its part, adds */

SPECIALISED TOTAL SUM(_joined)(const Doubles *sums) {
    union {
        Doubles vectors[LANE_VECTORS(TOTAL)];
        TOTAL at[REDUCE_LANES];
    } lanes;
    UNROLLED for (int v = 0; v < LANE_VECTORS(TOTAL); v++) lanes.vectors[v] = sums[v];
    return ((lanes.at[0] + lanes.at[1]) + (lanes.at[2] + lanes.at[3])) +
           ((lanes.at[4] + lanes.at[5]) + (lanes.at[6] + lanes.at[7]));
}

/* Sums `count` leaves of `length` elements, a multiple of REDUCE_LANES. They advance together, so
 * that no addition waits for the last. */
SPECIALISED void SUM(_lanes)(TOTAL *totals, int count, const ELEMENT *x, int64_t length,
                             bool prefetches) {
    enum { VECTORS = LANE_VECTORS(TOTAL) };
    Doubles sums[RUN_LEAVES][VECTORS] = {0};
    for (int64_t i = 0; i < length; i += REDUCE_LANES) {
        UNROLLED for (int leaf = 0; leaf < count; leaf++) {
            const PART *parts = (const PART *)(x + leaf * length + i);
            if (prefetches) PREFETCH_AFTER(parts);
            UNROLLED for (int v = 0; v < VECTORS; v++) sums[leaf][v] +=
                WIDENED(TERM, parts + v * PER_VECTOR);
        }
    }
    UNROLLED for (int leaf = 0; leaf < count; leaf++) totals[leaf] = SUM(_joined)(sums[leaf]);
}

SPECIALISED TOTAL SUM(_leaf)(const ELEMENT *x, int64_t length) {
    int64_t left_over = length & (REDUCE_LANES - 1), dealt = length - left_over;
    TOTAL total = 0;
    if (dealt) SUM(_lanes)(&total, 1, x, dealt, false);
    UNROLLED for (int j = 0; j < REDUCE_LANES - 1; j++) {
        if (j >= left_over) break;
        total += TERM(x[dealt + j]);
    }
    return total;
}

static TOTAL SUM(_leaves)(const ELEMENT *x, int64_t length) {
    TOTAL runs[REDUCE_LONG_RUN / REDUCE_RUN];
    int64_t count = 0;
    for (int64_t at = 0; at < length; at += REDUCE_RUN) {
        TOTAL leaf[RUN_LEAVES] = {0};
        int64_t i = 0, size = min_int(REDUCE_RUN, length - at);
        if (length == REDUCE_RUN) {
            SUM(_lanes)(leaf, RUN_LEAVES, x, REDUCE_LEAF, false);
        } else { /* Memory is fastest read in order. */
            for (; i + REDUCE_LEAF <= size; i += REDUCE_LEAF) SUM(_lanes)
            (leaf + i / REDUCE_LEAF, 1, x + at + i, REDUCE_LEAF, length > REDUCE_RUN);
            if (i < size) leaf[i / REDUCE_LEAF] = SUM(_leaf)(x + at + i, size - i);
        }
        TOTAL total = (leaf[0] + leaf[1]) + (leaf[2] + leaf[3]);
        for (int64_t carry = at / REDUCE_RUN; at + REDUCE_RUN < length ? carry & 1 : count > 0;
             carry /= 2)
            total = runs[--count] + total;
        runs[count++] = total;
    }
    return count ? runs[0] : 0;
}

SPECIALISED TOTAL SUM(_run)(const ELEMENT *x, int64_t length, int64_t first) {
    (void)first;
    return length <= REDUCE_LEAF ? SUM(_leaf)(x, length) : SUM(_leaves)(x, length);
}

/* A short row is filled up with zeros, which costs less than a mispredicted branch. */
SPECIALISED TOTAL SUM(_padded)(const ELEMENT *x, int64_t length, int64_t first) {
    enum { ROUNDS = 2, LANES = REDUCE_LANES };
    static const ELEMENT zeros[(ROUNDS + 1) * LANES];
    if (length >= (ROUNDS + 1) * LANES) return SUM(_run)(x, length, first);
    const ELEMENT *whole[] = {zeros, x}, *rest[] = {zeros, x + (length & -LANES)};
    Doubles sums[LANE_VECTORS(TOTAL)] = {0};
    UNROLLED for (int i = 0; i < ROUNDS; i++) {
        const PART *parts = (const PART *)(whole[length >= (i + 1) * LANES] + i * LANES);
        UNROLLED for (int v = 0; v < LANE_VECTORS(TOTAL); v++) sums[v] +=
            WIDENED(TERM, parts + v * PER_VECTOR);
    }
    TOTAL total = SUM(_joined)(sums);
    UNROLLED for (int j = 0; j < LANES - 1; j++) total += TERM(rest[j < (length & (LANES - 1))][j]);
    return total;
}

DEFINE_SUM(SUM(), SUM(_padded), TERM, ELEMENT, TOTAL, TOTAL_DTYPE)

#undef SUM
#undef ELEMENT
#undef PART
#undef TERM
#undef TOTAL
#undef TOTAL_DTYPE
