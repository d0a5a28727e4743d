#include "ops/random/source.h"

#include "ops/kernels/philox.h"
#include "ops/random/random.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* A counter's low word is a position, with the number of the refill above it. */
enum { POSITION_BITS = 48 };

void draw_first_words(Draw draw, int64_t start, int64_t count, uint64_t words[SOURCE_BLOCK]) {
    philox_kernels()->fill(draw.key, start / 2, draw.number, (count + 1) / 2, words);
}

BitSource source_at(Draw draw, int64_t position) {
    uint64_t pair[2];
    philox_kernels()->fill(draw.key, position / 2, draw.number, 1, pair);
    return source_of(draw, position, pair[position % 2]);
}

uint64_t source_refill(BitSource *source) {
    uint64_t pair[2], low = (uint64_t)source->position | (source->used / 2) << POSITION_BITS;
    philox_kernels()->fill(source->draw.key, low, source->draw.number, 1, pair);
    source->next = pair[1];
    return pair[0];
}

static bool key_from_system(Context *ctx, uint64_t *key) {
    if (getentropy(key, sizeof *key) == 0) return true;
    fail(ctx, "the system gave no random seed: %s", strerror(errno));
    return hint(ctx, "give one with random.seed(n)");
}

bool draw_next(Context *ctx, Draw *draw) {
    if (!ctx->random_seeded && !random_seed(ctx, NULL)) return false;
    *draw = (Draw){ctx->random_key, ctx->random_counter++};
    return true;
}

/* The first integer is the key, and Philox stirs in any others. */
static bool key_from_seed(Context *ctx, const Tensor *seed, uint64_t *key) {
    if (!dtype_is_integer(seed->dtype) || seed->ndim > 1 || seed->size == 0) {
        return fail(ctx, "a seed is an integer or a list of them, not %s of shape %s",
                    dtype_name(seed->dtype), tensor_shape_text(seed).text);
    }
    for (int64_t i = 0; i < seed->size; i++) {
        Scalar item = tensor_get(seed, i);
        if (scalar_to_double(item) < 0) {
            return fail(ctx, "a seed cannot be negative, but it is %s", scalar_text(item).text);
        }
        uint64_t pair[2] = {item.natural};
        if (i > 0) philox_kernels()->fill(*key, item.natural, UINT64_MAX, 1, pair);
        *key = pair[0];
    }
    return true;
}

bool random_seed(Context *ctx, const Tensor *seed) {
    uint64_t key = 0;
    if (!(seed ? key_from_seed(ctx, seed, &key) : key_from_system(ctx, &key))) return false;
    ctx->random_key = key;
    ctx->random_counter = 0;
    ctx->random_seeded = true;
    return true;
}

/* A stream is its key, its count of draws, and whether it has been seeded. */
Tensor *random_stream_new(Context *ctx) {
    return tensor_zeros(ctx, DTYPE_UINT64, 1, (int64_t[]){3});
}

void random_stream_exchange(Context *ctx, Tensor *stream) {
    uint64_t *state = (void *)stream->data;
    uint64_t previous[] = {ctx->random_key, ctx->random_counter, ctx->random_seeded};
    ctx->random_key = state[0];
    ctx->random_counter = state[1];
    ctx->random_seeded = state[2];
    memcpy(state, previous, sizeof previous);
}
