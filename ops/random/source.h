/* The random bits of one element of one draw. They are a function of the seed, the number of draws
 * before this one, and the element's position, so threads and instruction sets cannot change them.
 *
 * An element's first word comes from a counter that it shares with its neighbour, since most
 * elements need no more. Its later words come from counters of its own.
 *
 * Seeded streams are part of tsr's interface: nothing in ops/random/ may change what they give. */
#ifndef TSR_OPS_RANDOM_SOURCE_H
#define TSR_OPS_RANDOM_SOURCE_H

#include "ops/base/context.h"

/* One call of a random function. */
typedef struct {
    uint64_t key, number;
} Draw;

/* Takes the context's next draw, and seeds from the system first if nothing has yet. */
bool draw_next(Context *ctx, Draw *draw);

enum { SOURCE_BLOCK = 512 };

/* The first words of `count` <= SOURCE_BLOCK elements, from an even position. */
void draw_first_words(Draw draw, int64_t start, int64_t count, uint64_t words[SOURCE_BLOCK]);

typedef struct {
    Draw draw;
    int64_t position;
    uint64_t used; /* Words so far. */
    uint64_t next; /* The next word, when `used` is even. */
} BitSource;

static inline BitSource source_of(Draw draw, int64_t position, uint64_t first_word) {
    return (BitSource){draw, position, 0, first_word};
}

/* For one element on its own. */
BitSource source_at(Draw draw, int64_t position);

uint64_t source_refill(BitSource *source);

static inline uint64_t source_word(BitSource *source) {
    return source->used++ % 2 == 0 ? source->next : source_refill(source);
}

/* In [0, 1). */
static inline double unit_of(uint64_t word) {
    return (double)(int64_t)(word >> 11) * 0x1p-53;
}

static inline double source_unit(BitSource *source) {
    return unit_of(source_word(source));
}

/* In (0, 1), for logarithms and quotients. */
static inline double source_open_unit(BitSource *source) {
    return ((double)(int64_t)(source_word(source) >> 12) + 0.5) * 0x1p-52;
}

/* From 0 to `most`, both included, without bias (Lemire's method). */
static inline uint64_t source_up_to(BitSource *source, uint64_t most) {
    uint64_t count = most + 1;
    if (count == 0) return source_word(source);
    for (;;) {
        unsigned __int128 scaled = (unsigned __int128)source_word(source) * count;
        uint64_t fraction = (uint64_t)scaled;
        if (LIKELY(fraction >= count) || fraction >= -count % count) return scaled >> 64;
    }
}

/* The same from an element's first word, which nearly always settles it with no BitSource made. */
static inline uint64_t draw_up_to(const Draw *draw, int64_t position, uint64_t word,
                                  uint64_t most) {
    unsigned __int128 scaled = (unsigned __int128)word * (most + 1);
    if (LIKELY((uint64_t)scaled > most)) return scaled >> 64;
    BitSource source = source_of(*draw, position, word);
    return source_up_to(&source, most);
}

#endif
