/* Bounded integers: a RandomState masks its bits and rejects what is too large, and a Generator
 * scales them by Lemire's method. Dtypes under 32 bits split each word among several draws. */
#include "ops/random/numpy/draws.h"

#include "ops/base/memory.h"
#include "ops/random/parameters.h"
#include "ops/view.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { BLOCK = 512 };

/* Gives `width` bits at a time. What it has left over is lost at the end of a call. */
typedef struct {
    NumpyStream *stream;
    uint32_t word;
    int bits_left;
} Splitter;

ALWAYS_INLINE uint64_t next_bits(Splitter *splitter, int width) {
    if (width >= 32)
        return width == 32 ? stream_32_bits(splitter->stream) : stream_64_bits(splitter->stream);
    if (splitter->bits_left == 0) {
        splitter->word = stream_32_bits(splitter->stream);
        splitter->bits_left = 32;
    }
    uint32_t bits = splitter->word & ((1U << width) - 1);
    splitter->word >>= width;
    splitter->bits_left -= width;
    return bits;
}

static inline uint64_t mask_for(uint64_t most) {
    return UINT64_MAX >> __builtin_clzll(most);
}

ALWAYS_INLINE uint64_t scaled_up_to(Splitter *splitter, int width, uint64_t most) {
    uint64_t all = UINT64_MAX >> (64 - width);
    for (;;) {
        unsigned __int128 scaled = (unsigned __int128)next_bits(splitter, width) * (most + 1);
        uint64_t fraction = (uint64_t)scaled & all;
        if (LIKELY(fraction > most) || fraction >= (all - most) % (most + 1))
            return (uint64_t)(scaled >> width);
    }
}

/* A rejected draw is written too, and then overwritten, since a branch on it is hard to predict. */
ALWAYS_INLINE void fill_with_width(Splitter *splitter, int width, uint64_t least, uint64_t most,
                                   int64_t count, uint64_t *restrict out) {
    if (most == UINT64_MAX >> (64 - width)) {
        for (int64_t i = 0; i < count; i++) out[i] = least + next_bits(splitter, width);
        return;
    }
    if (splitter->stream->kind == STREAM_PCG64) {
        for (int64_t i = 0; i < count; i++) out[i] = least + scaled_up_to(splitter, width, most);
        return;
    }
    uint64_t mask = mask_for(most);
    for (int64_t i = 0; i < count;) {
        uint64_t bits = next_bits(splitter, width) & mask;
        out[i] = least + bits;
        i += bits <= most;
    }
}

static void fill_bounded(Splitter *shared, DType dtype, uint64_t least, uint64_t most,
                         int64_t count, uint64_t *out) {
    Splitter splitter = *shared; /* So that it stays in registers. */
    if (most == 0) {
        for (int64_t i = 0; i < count; i++) out[i] = least;
    } else if (dtype == DTYPE_BOOL) {
        fill_with_width(&splitter, 1, least, most, count, out);
    } else if (dtype_size(dtype) == 1) {
        fill_with_width(&splitter, 8, least, most, count, out);
    } else if (dtype_size(dtype) == 2) {
        fill_with_width(&splitter, 16, least, most, count, out);
    } else if (most <= UINT32_MAX) {
        fill_with_width(&splitter, 32, least, most, count, out);
    } else {
        fill_with_width(&splitter, 64, least, most, count, out);
    }
    *shared = splitter;
}

uint64_t numpy_up_to(NumpyStream *stream, uint64_t most) {
    if (stream->kind == STREAM_PCG64 && most > 0 && most < UINT32_MAX)
        return scaled_up_to(&(Splitter){.stream = stream}, 32, most);
    uint64_t result;
    fill_bounded(&(Splitter){.stream = stream}, DTYPE_INT64, 0, most, 1, &result);
    return result;
}

static void narrow(void *restrict out, int size, const uint64_t *restrict block, int64_t count) {
    for (int64_t i = 0; size == 1 && i < count; i++) ((uint8_t *)out)[i] = (uint8_t)block[i];
    for (int64_t i = 0; size == 2 && i < count; i++) ((uint16_t *)out)[i] = (uint16_t)block[i];
    for (int64_t i = 0; size == 4 && i < count; i++) ((uint32_t *)out)[i] = (uint32_t)block[i];
}

/* Bytes of any value are the bytes of the words themselves. */
static void fill_block(Splitter *splitter, DType dtype, uint64_t least, uint64_t most,
                       int64_t count, void *out) {
    uint64_t block[BLOCK];
    int size = dtype_size(dtype);
    if (dtype == DTYPE_UINT8 && most == UINT8_MAX && count == BLOCK) {
        for (int i = 0; i < BLOCK / 4; i++) ((uint32_t *)out)[i] = stream_32_bits(splitter->stream);
        return;
    }
    fill_bounded(splitter, dtype, least, most, count, size == 8 ? out : block);
    narrow(out, size, block, count);
}

Tensor *numpy_integers(Context *ctx, NumpyStream *stream, Tensor *low, Tensor *high, bool endpoint,
                       const Shape *size, DType dtype) {
    SCOPED_PARAMETERS bounds = {0};
    if (!bounds_read(ctx, low, high, endpoint, size, dtype, &bounds)) return NULL;
    SCOPED_TENSOR result = tensor_new(ctx, dtype, bounds.shape.ndim, bounds.shape.sizes);
    if (!result) return NULL;
    Splitter splitter = {.stream = stream};
    int64_t run = distinct_count(&bounds) > 1 ? 1 : BLOCK; /* Of equal bounds. */
    for (int64_t at = 0; at < result->size; at += run) {
        if (!keep_going(ctx)) return NULL;
        uint64_t least = whole_bound(&bounds, 0, at);
        uint64_t most = whole_bound(&bounds, 1, at) - !endpoint - least;
        fill_block(&splitter, dtype, least, most, min_int(run, result->size - at),
                   result->data + at * dtype_size(dtype));
    }
    return tensor_retain(result);
}

/* ---- Fisher and Yates's shuffle, from the last position down ---- */

typedef enum { PARTNERS_MASKED, PARTNERS_SCALED } Partners;

static void draw_partners(NumpyStream *stream, Partners method, int64_t top, int64_t count,
                          uint64_t *restrict partners) {
    for (int64_t i = 0; i < count;) {
        uint64_t most = (uint64_t)(top - i);
        partners[i] = method == PARTNERS_SCALED ? numpy_up_to(stream, most)
                      : most <= UINT32_MAX      ? stream_32_bits(stream) & mask_for(most)
                                                : stream_64_bits(stream) & mask_for(most);
        i += partners[i] <= most;
    }
}

/* Settles the positions from `first` on. Drawing a block of partners ahead lets the swaps overlap
 * their waits for memory. */
static bool shuffle(Context *ctx, NumpyStream *stream, Partners method, int64_t *deck, int64_t n,
                    int64_t first) {
    uint64_t partners[BLOCK];
    first = max_int(first, 1);
    for (int64_t top = n - 1; top >= first; top -= BLOCK) {
        int64_t count = min_int(BLOCK, top + 1 - first);
        draw_partners(stream, method, top, count, partners);
        for (int64_t i = 0; i < count; i++) {
            int64_t taken = deck[partners[i]];
            deck[partners[i]] = deck[top - i];
            deck[top - i] = taken;
        }
        if (!keep_going(ctx)) return false;
    }
    return true;
}

static int64_t *new_deck(Tensor *x, int64_t start, int64_t n) {
    int64_t *deck = (int64_t *)(void *)x->data + start;
    for (int64_t i = 0; i < n; i++) deck[i] = i;
    return deck;
}

Tensor *numpy_orders(Context *ctx, NumpyStream *stream, int64_t rows, int64_t n) {
    SCOPED_TENSOR orders = tensor_new(ctx, DTYPE_INT64, 2, (int64_t[]){rows, n});
    for (int64_t at = 0; orders && at < orders->size; at += n)
        if (!shuffle(ctx, stream, PARTNERS_MASKED, new_deck(orders, at, n), n, 1)) return NULL;
    return orders ? tensor_retain(orders) : NULL;
}

static Tensor *subset_by_shuffle(Context *ctx, NumpyStream *stream, int64_t n, int64_t count) {
    SCOPED_TENSOR deck = tensor_vector(ctx, DTYPE_INT64, n);
    if (!deck || !shuffle(ctx, stream, PARTNERS_SCALED, new_deck(deck, 0, n), n, n - count))
        return NULL;
    SCOPED_TENSOR end = tensor_narrow(ctx, deck, 0, n - count, count);
    return end ? tensor_copy(ctx, end) : NULL;
}

/* Adds to an open hash table of 2 ** bits entries, where 0 is free. False if it was there. */
static bool add_new(uint64_t *table, int bits, uint64_t value) {
    uint64_t at = value * 0x9e3779b97f4a7c15U >> (64 - bits);
    for (; table[at]; at = (at + 1) & (((uint64_t)1 << bits) - 1))
        if (table[at] == value + 1) return false;
    table[at] = value + 1;
    return true;
}

/* Floyd's sample: each step allows one more integer, and takes that one in place of a repeat. */
static Tensor *subset_by_floyd(Context *ctx, NumpyStream *stream, int64_t n, int64_t count) {
    SCOPED_TENSOR result = tensor_vector(ctx, DTYPE_INT64, count);
    int bits = 65 - __builtin_clzll((uint64_t)count | 1);
    SCOPED_MEMORY uint64_t *seen =
        result ? memory_zeroed(ctx, (size_t)1 << bits, sizeof *seen) : NULL;
    if (!seen) return NULL;
    for (int64_t i = 0; i < count; i++) {
        if (!keep_going(ctx)) return NULL;
        uint64_t newest = (uint64_t)(n - count + i), pick = numpy_up_to(stream, newest);
        if (!add_new(seen, bits, pick)) add_new(seen, bits, pick = newest);
        ((uint64_t *)(void *)result->data)[i] = pick;
    }
    return tensor_retain(result);
}

Tensor *numpy_subset(Context *ctx, NumpyStream *stream, int64_t n, int64_t count, bool shuffles) {
    if (n > 10000 && count > n / (shuffles ? 50 : 20))
        return subset_by_shuffle(ctx, stream, n, count);
    SCOPED_TENSOR result = subset_by_floyd(ctx, stream, n, count);
    if (!result) return NULL;
    int64_t *deck = (int64_t *)(void *)result->data;
    bool done = !shuffles || shuffle(ctx, stream, PARTNERS_SCALED, deck, count, 1);
    return done ? tensor_retain(result) : NULL;
}

/* ---- Python's own ---- */

uint64_t python_bits(NumpyStream *stream, int count) {
    if (count <= 32) return count ? twister_word(stream) >> (32 - count) : 0;
    uint64_t low = twister_word(stream);
    return low | (uint64_t)(twister_word(stream) >> (64 - count)) << 32;
}

uint64_t python_below(NumpyStream *stream, uint64_t n) {
    for (;;) {
        uint64_t bits = python_bits(stream, 64 - __builtin_clzll(n));
        if (bits < n) return bits;
    }
}
