/* Many strings are sorted as integers, eight bytes at a time from where they first differ. Those
 * that tie go another round, until they are few enough to compare. */
#include "ops/text/order.h"

#include "ops/base/memory.h"
#include "ops/offsets.h"
#include "ops/sort/sort.h"
#include "ops/text/recode.h"

#include <stdlib.h>

enum { FEW_STRINGS = 64, MOST_ROUNDS = 16 };

static int compare_codes(const void *a, const void *b, void *vocabulary) {
    return bytes_order(vocabulary_string(vocabulary, *(const int32_t *)a),
                       vocabulary_string(vocabulary, *(const int32_t *)b));
}

static int64_t common_prefix(const Vocabulary *vocabulary, const int32_t *codes, int64_t count) {
    Bytes first = vocabulary_string(vocabulary, codes[0]);
    int64_t common = first.length;
    for (int64_t i = 1; i < count && common > 0; i++) {
        Bytes other = vocabulary_string(vocabulary, codes[i]);
        int64_t same = 0, most = min_int(common, other.length);
        while (same < most && first.start[same] == other.start[same]) same++;
        common = same;
    }
    return common;
}

static Tensor *leading_bytes(Context *ctx, const Vocabulary *vocabulary, const int32_t *codes,
                             int64_t count) {
    Tensor *keys = tensor_vector(ctx, DTYPE_UINT64, count);
    int64_t skipped = common_prefix(vocabulary, codes, count);
    for (int64_t i = 0; keys && i < count; i++) {
        Bytes rest = bytes_after(vocabulary_string(vocabulary, codes[i]), skipped);
        uint64_t key = 0;
        for (int at = 0; at < 8; at++)
            key = key << 8 | (at < rest.length ? (uint8_t)rest.start[at] : 0);
        integers_of(keys)[i] = (int64_t)key;
    }
    return keys;
}

static bool sort_codes(Context *ctx, Vocabulary *vocabulary, int32_t *codes, int64_t count,
                       int round) {
    if (count <= FEW_STRINGS || round == MOST_ROUNDS) {
        qsort_r(codes, count, sizeof *codes, compare_codes, vocabulary);
        return keep_going(ctx);
    }
    SCOPED_TENSOR keys = leading_bytes(ctx, vocabulary, codes, count);
    SCOPED_TENSOR order = keys ? tensor_argsort(ctx, keys, 0, false) : NULL;
    SCOPED_MEMORY int32_t *unsorted = order ? memory_alloc(ctx, count, sizeof *codes) : NULL;
    if (!unsorted) return false;
    const int64_t *key = integers_of(keys), *from = integers_of(order);
    memcpy(unsorted, codes, count * sizeof *codes);
    for (int64_t i = 0; i < count; i++) codes[i] = unsorted[from[i]];
    for (int64_t begin = 0, end = 1; begin < count; begin = end++) {
        while (end < count && key[from[end]] == key[from[begin]]) end++;
        if (end - begin > 1 && !sort_codes(ctx, vocabulary, codes + begin, end - begin, round + 1))
            return false;
    }
    return true;
}

const int32_t *vocabulary_ranks(Context *ctx, Vocabulary *vocabulary) {
    if (vocabulary->ranks) return vocabulary->ranks;
    int64_t count = vocabulary->count;
    SCOPED_MEMORY int32_t *order = memory_alloc(ctx, count, sizeof *order);
    if (!order) return NULL;
    for (int32_t code = 0; code < count; code++) order[code] = code;
    if (!sort_codes(ctx, vocabulary, order + 1, count - 1, 0)) return NULL;
    int32_t *ranks = memory_alloc(ctx, count, sizeof *ranks);
    for (int32_t rank = 0; ranks && rank < count; rank++) ranks[order[rank]] = rank;
    return vocabulary->ranks = ranks;
}

Tensor *text_sort_keys(Context *ctx, Tagged *x) {
    SCOPED_TAGGED small = text_trimmed(ctx, x);
    const int32_t *ranks = small ? vocabulary_ranks(ctx, small->vocabulary) : NULL;
    return ranks ? codes_look_up(ctx, small->codes, DTYPE_INT32, ranks) : NULL;
}
