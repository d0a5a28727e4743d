#include "ops/random/numpy/stream.h"

#include "ops/base/memory.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { TWISTER_LAG = 397 };

static inline uint32_t twisted(uint32_t word, uint32_t next, uint32_t lagged) {
    uint32_t joined = (word & 0x80000000U) | (next & 0x7fffffffU);
    return lagged ^ joined >> 1 ^ (-(joined & 1) & 0x9908b0dfU);
}

static void temper(NumpyStream *stream) {
    for (int i = 0; i < TWISTER_WORDS; i++) {
        uint32_t word = stream->words[i];
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c5680U;
        word ^= word << 15 & 0xefc60000U;
        stream->tempered[i] = word ^ word >> 18;
    }
}

void twister_restore(NumpyStream *stream, const uint32_t words[TWISTER_WORDS], int position) {
    memcpy(stream->words, words, sizeof stream->words);
    temper(stream);
    stream->position = position;
}

/* The compiler vectorises the loops whose lengths are multiples of four. */
void twister_refill(NumpyStream *stream) {
    enum { TURN = TWISTER_WORDS - TWISTER_LAG, LAST = TWISTER_WORDS - 1 };
    if (stream->before_refill) stream->before_refill(stream->watcher, stream);
    uint32_t *w = stream->words;
    for (int i = 0; i < TURN / 4 * 4; i++) w[i] = twisted(w[i], w[i + 1], w[i + TWISTER_LAG]);
    for (int i = TURN / 4 * 4; i < TURN; i++) w[i] = twisted(w[i], w[i + 1], w[i + TWISTER_LAG]);
    for (int i = TURN; i < LAST; i++) w[i] = twisted(w[i], w[i + 1], w[i - TURN]);
    w[LAST] = twisted(w[LAST], w[0], w[LAST - TURN]);
    temper(stream);
    stream->position = 0;
}

static uint32_t spread_before(const uint32_t *words, int i, uint32_t factor) {
    return (words[i - 1] ^ words[i - 1] >> 30) * factor;
}

static void twister_from_word(NumpyStream *stream, uint32_t word) {
    stream->words[0] = word;
    for (int i = 1; i < TWISTER_WORDS; i++)
        stream->words[i] = spread_before(stream->words, i, 1812433253U) + (uint32_t)i;
    stream->position = TWISTER_WORDS;
}

static int next_round(uint32_t *words, int i) {
    if (i + 1 < TWISTER_WORDS) return i + 1;
    words[0] = words[i];
    return 1;
}

static void twister_from_key(NumpyStream *stream, const uint32_t *key, int64_t count) {
    twister_from_word(stream, 19650218);
    uint32_t *words = stream->words;
    int i = 1;
    for (int64_t k = 0; k < max_int(count, TWISTER_WORDS); k++, i = next_round(words, i))
        words[i] = (words[i] ^ spread_before(words, i, 1664525U)) + key[k % count] + k % count;
    for (int k = 1; k < TWISTER_WORDS; k++, i = next_round(words, i))
        words[i] = (words[i] ^ spread_before(words, i, 1566083941U)) - (uint32_t)i;
    words[0] = 0x80000000U;
}

/* PCG's step waits on a long product, so two chains take turns, each two steps at a time. */
void stream_fill_units(NumpyStream *stream, int64_t count, double *out) {
    int64_t i = 0;
    if (stream->kind == STREAM_PCG64 && count > 2) {
        PcgWord increment = stream->increment * (PCG_FACTOR + 1), second = stream->state;
        PcgWord first = second * PCG_FACTOR + stream->increment;
        for (; i + 1 < count; i += 2, first = first * (PCG_FACTOR * PCG_FACTOR) + increment) {
            second = second * (PCG_FACTOR * PCG_FACTOR) + increment;
            out[i] = unit_of(pcg_output(first));
            out[i + 1] = unit_of(pcg_output(second));
        }
        stream->state = second;
    }
    for (; i < count; i++) out[i] = stream_unit(stream);
}

/* NumPy's SeedSequence, after O'Neill's seed_seq_fe: the key is hashed into a pool of four words,
 * and the pool into as many as are wanted. */
enum { POOL_WORDS = 4 };

typedef struct {
    uint32_t value, step;
} Hasher;

static uint32_t hashed(Hasher *hasher, uint32_t word) {
    word ^= hasher->value;
    word *= hasher->value *= hasher->step;
    return word ^ word >> 16;
}

static void mix_into(uint32_t *target, uint32_t word) {
    uint32_t mixed = 0xca01f9ddU * *target - 0x4973f715U * word;
    *target = mixed ^ mixed >> 16;
}

static void fill_pool(uint32_t pool[POOL_WORDS], const uint32_t *key, int64_t count) {
    Hasher hasher = {0x43b0d7e5U, 0x931e8875U};
    for (int i = 0; i < POOL_WORDS; i++) pool[i] = hashed(&hasher, i < count ? key[i] : 0);
    for (int64_t from = 0; from < max_int(count, POOL_WORDS); from++)
        for (int i = 0; i < POOL_WORDS; i++)
            if (i != from)
                mix_into(&pool[i], hashed(&hasher, from < POOL_WORDS ? pool[from] : key[from]));
}

static void pcg_from_key(NumpyStream *stream, const uint32_t *key, int64_t count) {
    uint32_t pool[POOL_WORDS];
    fill_pool(pool, key, count);
    Hasher hasher = {0x8b51f9ddU, 0x58f38dedU};
    unsigned __int128 wide[2] = {0};
    for (int i = 0; i < 2 * POOL_WORDS; i++) /* Low word first in each half, but high half first. */
        wide[i / 4] |= (unsigned __int128)hashed(&hasher, pool[i % 4]) << 32 * (i % 4 ^ 2);
    stream->increment = wide[1] << 1 | 1;
    stream->state = stream->increment + wide[0];
    pcg_word(stream);
}

/* `key` has room for two words of each integer. Gives their count, or 0. */
static int64_t read_key(Context *ctx, const Tensor *seed, StreamKind kind, uint32_t *key) {
    if ((!dtype_is_integer(seed->dtype) && seed->dtype != DTYPE_BOOL) || seed->ndim > 1 ||
        seed->size == 0)
        return fail(ctx, "a seed is an integer or a list of them, not %s of shape %s",
                    dtype_name(seed->dtype), tensor_shape_text(seed).text);
    int64_t count = 0;
    for (int64_t i = 0; i < seed->size; i++) {
        Scalar item = tensor_get(seed, i);
        if (scalar_to_double(item) < 0)
            return fail(ctx, "a seed cannot be negative, but it is %s", scalar_text(item).text);
        if (kind == STREAM_LEGACY && item.natural > UINT32_MAX)
            return fail(ctx, "this seed must be below 2 ** 32, but it is %s",
                        scalar_text(item).text);
        key[count++] = (uint32_t)item.natural;
        if (item.natural > UINT32_MAX) key[count++] = (uint32_t)(item.natural >> 32);
    }
    return count;
}

static int64_t key_from_system(Context *ctx, uint32_t *key) {
    if (getentropy(key, POOL_WORDS * sizeof *key) == 0) return POOL_WORDS;
    return fail(ctx, "the system gave no random seed: %s", strerror(errno));
}

bool stream_seed(Context *ctx, NumpyStream *stream, const Tensor *seed) {
    SCOPED_MEMORY uint32_t *key =
        memory_alloc(ctx, (size_t)(seed ? 2 * seed->size : POOL_WORDS), sizeof *key);
    if (!key) return false;
    int64_t count = seed ? read_key(ctx, seed, stream->kind, key) : key_from_system(ctx, key);
    if (count == 0) return false;
    stream->is_seeded = seed != NULL;
    stream->has_half = stream->has_normal = false;
    if (stream->kind == STREAM_PCG64) {
        pcg_from_key(stream, key, count);
    } else if (stream->kind == STREAM_LEGACY && seed && seed->ndim == 0) {
        twister_from_word(stream, key[0]);
    } else {
        twister_from_key(stream, key, count);
    }
    return true;
}

Tensor *stream_new(Context *ctx, StreamKind kind, const Tensor *seed) {
    SCOPED_TENSOR holder = tensor_zeros(ctx, DTYPE_UINT8, 1, (int64_t[]){sizeof(NumpyStream)});
    if (!holder) return NULL;
    stream_in(holder)->kind = kind;
    return stream_seed(ctx, stream_in(holder), seed) ? tensor_retain(holder) : NULL;
}
