/* The streams of random bits that NumPy and Python use. Unlike tsr's own they are sequential, so
 * every function in this folder takes its bits in exactly the order that NumPy does. */
#ifndef TSR_OPS_RANDOM_NUMPY_STREAM_H
#define TSR_OPS_RANDOM_NUMPY_STREAM_H

#include "ops/random/source.h"
#include "ops/tensor.h"

enum { TWISTER_WORDS = 624 };

typedef enum {
    STREAM_LEGACY, /* RandomState: MT19937, with the older methods. */
    STREAM_PCG64,  /* default_rng */
    STREAM_PYTHON  /* The module random: MT19937 again. */
} StreamKind;

typedef unsigned __int128 __attribute__((aligned(8))) PcgWord; /* As a tensor's data is. */

typedef struct NumpyStream {
    StreamKind kind;
    bool is_seeded; /* By the user. */
    bool has_half, has_normal;
    uint32_t half; /* PCG64 gives 32 bits by splitting 64. */
    double normal; /* The second of a pair. */
    PcgWord state, increment;
    int position;
    void (*before_refill)(void *watcher, struct NumpyStream *stream); /* Or NULL. */
    void *watcher;
    uint32_t words[TWISTER_WORDS], tempered[TWISTER_WORDS];
} NumpyStream;

/* A seed is integers that are not negative or, for NULL, comes from the system. */
bool stream_seed(Context *ctx, NumpyStream *stream, const Tensor *seed);

/* A seeded stream inside a tensor. Draws write to it whoever holds it, so a program must never get
 * to see its elements. */
Tensor *stream_new(Context *ctx, StreamKind kind, const Tensor *seed);

static inline NumpyStream *stream_in(const Tensor *holder) {
    return (NumpyStream *)(void *)holder->data;
}

void twister_refill(NumpyStream *stream);
void twister_restore(NumpyStream *stream, const uint32_t words[TWISTER_WORDS], int position);

/* Matsumoto and Nishimura's MT19937. */
static inline uint32_t twister_word(NumpyStream *stream) {
    if (UNLIKELY(stream->position == TWISTER_WORDS)) twister_refill(stream);
    return stream->tempered[stream->position++];
}

/* O'Neill's PCG XSL RR 128/64. */
#define PCG_FACTOR ((PcgWord)0x2360ed051fc65da4U << 64 | 0x4385df649fccf645U)

static inline uint64_t pcg_output(PcgWord state) {
    uint64_t folded = (uint64_t)(state >> 64) ^ (uint64_t)state;
    unsigned turn = (unsigned)(state >> 122);
    return folded >> turn | folded << (-turn & 63);
}

static inline uint64_t pcg_word(NumpyStream *stream) {
    return pcg_output(stream->state = stream->state * PCG_FACTOR + stream->increment);
}

static inline uint32_t stream_32_bits(NumpyStream *stream) {
    if (stream->kind != STREAM_PCG64) return twister_word(stream);
    stream->has_half = !stream->has_half;
    if (!stream->has_half) return stream->half;
    uint64_t word = pcg_word(stream);
    stream->half = (uint32_t)(word >> 32);
    return (uint32_t)word;
}

static inline uint64_t stream_64_bits(NumpyStream *stream) {
    if (stream->kind == STREAM_PCG64) return pcg_word(stream);
    uint64_t high = twister_word(stream);
    return high << 32 | twister_word(stream);
}

/* In [0, 1). */
static inline double stream_unit(NumpyStream *stream) {
    if (stream->kind == STREAM_PCG64) return unit_of(pcg_word(stream));
    int64_t high = twister_word(stream) >> 5;
    return (double)(high << 26 | twister_word(stream) >> 6) * 0x1p-53;
}

void stream_fill_units(NumpyStream *stream, int64_t count, double *out);

static inline float stream_unit_float32(NumpyStream *stream) {
    return (float)(int32_t)(stream_32_bits(stream) >> 8) * 0x1p-24F;
}

#endif
