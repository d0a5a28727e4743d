/* Keeping the elements under a mask, with no branch on any one of them. The portable loop stores
 * every element and advances only past the kept ones. With AVX2 the mask becomes words of 64 bits.
 * A sparse stretch then visits only its set bits, and a dense one moves a vector at a time, through
 * AVX-512's compress or a shuffle that a table gives for each pattern of bits. */
#include "ops/kernels/move.h"
#include "ops/kernels/vector.h"

#include <string.h>

/* Element `at` of the source: of `values`, or without them the position start + at. */
typedef struct {
    const char *values;
    int64_t start;
} Candidates;

SPECIALISED void move_one(int size, char *to, Candidates source, int64_t at) {
    int64_t position = source.start + at;
    if (size == sizeof position && !source.values) {
        memcpy(to, &position, sizeof position);
    } else {
        memcpy(to, source.values + at * size, size);
    }
}

#ifdef __AVX2__
#include <immintrin.h>

enum { WORD = 64, STRETCH_WORDS = 8 };

/* Byte k of entry m is the place of the kth set bit of m. */
#define PLACE(m, i)                                                                                \
    ((uint64_t)(((m) >> (i)) & 1) * (i) << 8 * __builtin_popcount((m) & ((1 << (i)) - 1)))
#define PLACES(m)                                                                                  \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) |           \
     PLACE(m, 7))
#define FOUR(entry, m) entry(m), entry((m) + 1), entry((m) + 2), entry((m) + 3)
#define SIXTEEN(entry, m)                                                                          \
    FOUR(entry, m), FOUR(entry, (m) + 4), FOUR(entry, (m) + 8), FOUR(entry, (m) + 12)
#define SIXTY_FOUR(m)                                                                              \
    SIXTEEN(PLACES, m), SIXTEEN(PLACES, (m) + 16), SIXTEEN(PLACES, (m) + 32),                      \
        SIXTEEN(PLACES, (m) + 48)
static const uint64_t places[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128),
                                     SIXTY_FOUR(192)};

/* The same for four 64-bit lanes, each as the places of its two halves. */
#define HALVES(m, k) (((PLACES(m) >> 8 * (k)) & 3) * 0x200000002 + 0x100000000)
#define WIDE_PLACES(m)                                                                             \
    { HALVES(m, 0), HALVES(m, 1), HALVES(m, 2), HALVES(m, 3) }
static const __m256i wide_places[16] = {SIXTEEN(WIDE_PLACES, 0)};

static inline uint64_t mask_word(const uint8_t *mask) {
#ifdef __AVX512F__
    __m512i flags = _mm512_loadu_si512(mask);
    return _mm512_test_epi8_mask(flags, flags);
#else
    __m256i low = _mm256_slli_epi16(_mm256_loadu_si256((const void *)mask), 7);
    __m256i high = _mm256_slli_epi16(_mm256_loadu_si256((const void *)(mask + 32)), 7);
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)_mm256_movemask_epi8(high) << 32;
#endif
}

SPECIALISED int lanes_of(int size) {
    return size == 16 ? 1 : size < 4 ? 8 : VECTOR_BYTES / size;
}

/* With fewer set bits than this in a word, visiting them beats moving every vector. */
SPECIALISED int sparse_bits(int size) {
    return VECTOR_BYTES == 64 && (size == 4 || size == 8) ? 0 : 5;
}

#ifdef __AVX512F__
SPECIALISED __m512i compressed(int size, Candidates source, int64_t at, unsigned bits) {
    if (size == 8 && !source.values) {
        __m512i positions = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7) + (source.start + at);
        return _mm512_mask_compress_epi64(positions, (__mmask8)bits, positions);
    }
    __m512i lanes = _mm512_loadu_si512(source.values + at * size);
    return size == 8 ? _mm512_mask_compress_epi64(lanes, (__mmask8)bits, lanes)
                     : _mm512_mask_compress_epi32(lanes, (__mmask16)bits, lanes);
}
#endif

/* Stores the lanes from `at` whose bits are set first, and anything in the other lanes. */
SPECIALISED void move_lanes(int size, void *to, Candidates source, int64_t at, unsigned bits) {
#ifdef __AVX512F__
    if (size == 4 || size == 8) {
        _mm512_storeu_si512(to, compressed(size, source, at, bits));
        return;
    }
#endif
    __m128i order = _mm_loadl_epi64((const void *)&places[bits]);
    if (size == 8 && !source.values) {
        _mm256_storeu_si256(to,
                            _mm256_cvtepu8_epi64(order) + _mm256_set1_epi64x(source.start + at));
        return;
    }
    const void *from = source.values + at * size;
    if (size == 1) {
        _mm_storel_epi64(to, _mm_shuffle_epi8(_mm_loadl_epi64(from), order));
    } else if (size == 2) {
        __m128i low = _mm_add_epi8(order, order), high = _mm_add_epi8(low, _mm_set1_epi8(1));
        _mm_storeu_si128(to, _mm_shuffle_epi8(_mm_loadu_si128(from), _mm_unpacklo_epi8(low, high)));
    } else if (size == 16) {
        memcpy(to, from, size);
    } else {
        __m256i lanes = size == 4 ? _mm256_cvtepu8_epi32(order) : wide_places[bits];
        _mm256_storeu_si256(to, _mm256_permutevar8x32_epi32(_mm256_loadu_si256(from), lanes));
    }
}

SPECIALISED char *keep_dense(int size, char *to, Candidates source, int64_t at, uint64_t word) {
    int lanes = lanes_of(size);
#pragma GCC unroll 16
    for (int i = 0; i < WORD; i += lanes) {
        unsigned bits = (word >> i) & ((1U << lanes) - 1);
        move_lanes(size, to, source, at + i, bits);
        to += (int64_t)__builtin_popcount(bits) * size;
    }
    return to;
}

SPECIALISED char *keep_all(int size, char *to, Candidates source, int64_t at) {
    if (size == 8 && !source.values) return keep_dense(size, to, source, at, UINT64_MAX);
    for (int i = 0; i < WORD * size; i += 32) {
        const void *from = source.values + at * size + i;
        _mm256_storeu_si256((void *)(to + i), _mm256_loadu_si256(from));
        __asm__(""); /* Keeps this short loop from becoming a call. */
    }
    return to + WORD * size;
}

SPECIALISED char *keep_sparse(int size, char *to, Candidates source, int64_t at, uint64_t word) {
    for (; word; word &= word - 1, to += size)
        move_one(size, to, source, at + __builtin_ctzll(word));
    return to;
}

/* Handles whole words from *at, and moves *at past them. */
SPECIALISED char *keep_words(int size, char *to, Candidates source, const uint8_t *mask,
                             int64_t *at, int64_t count) {
    while (count - *at >= WORD) {
        uint64_t words[STRETCH_WORDS];
        int64_t word_count = min_int(STRETCH_WORDS, (count - *at) / WORD), kept = 0;
        for (int64_t i = 0; i < word_count; i++) {
            words[i] = mask_word(mask + *at + i * WORD);
            kept += __builtin_popcountll(words[i]);
        }
        bool sparse = kept < word_count * sparse_bits(size);
        for (int64_t i = 0; i < word_count; i++, *at += WORD) {
            if (sparse) {
                to = keep_sparse(size, to, source, *at, words[i]);
            } else if (words[i] == UINT64_MAX) {
                to = keep_all(size, to, source, *at);
            } else if (words[i]) {
                to = keep_dense(size, to, source, *at, words[i]);
            }
        }
    }
    return to;
}
#endif

SPECIALISED int64_t keep(int size, char *to, Candidates source, const uint8_t *mask,
                         int64_t count) {
    char *end = to;
    int64_t at = 0;
#ifdef __AVX2__
    end = keep_words(size, end, source, mask, &at, count);
#endif
    for (; at < count; at++) {
        int64_t advance = mask[at] * size;
        move_one(size, end, source, at);
        end += advance;
    }
    return (end - to) / size;
}

__attribute__((nonnull)) static int64_t compact(int size, void *to, const void *values,
                                                const uint8_t *mask, int64_t count) {
    return FOR_ELEMENT_SIZE(size, keep, to, (Candidates){.values = values}, mask, count);
}

static int64_t positions(int64_t *to, int64_t start, const uint8_t *mask, int64_t count) {
    return keep(sizeof *to, (char *)to, (Candidates){.start = start}, mask, count);
}

KERNELS_DEFINE(CompactKernels, compact_kernels) = {compact, positions};
