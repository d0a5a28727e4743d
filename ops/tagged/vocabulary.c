/* Open addressing. A slot keeps its string's hash, so growing the index and passing over other
 * strings never touch their bytes. */
#include "ops/tagged/vocabulary.h"

#include "ops/base/memory.h"

enum { FEWEST_SLOTS = 16, PREFETCHED = 64 };

static uint64_t load_word(const char *at, size_t size) {
    uint64_t word = 0;
    memcpy(&word, at, size);
    return word;
}

static uint64_t mix(uint64_t a, uint64_t b) {
    unsigned __int128 product =
        (unsigned __int128)(a ^ 0x9e3779b97f4a7c15U) * (b ^ 0xd6e8feb86659fd93U);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Of a string that is not empty. Overlapping loads cover its end without reading past it. */
static inline uint32_t hash_of(Bytes string) {
    const char *at = string.start, *end = bytes_end(string);
    uint64_t state = (uint64_t)string.length * 0xff51afd7ed558ccdU, last;
    if (string.length >= 8) {
        for (; end - at > 8; at += 8) state = mix(state, load_word(at, 8));
        last = load_word(end - 8, 8);
    } else if (string.length >= 4) {
        last = load_word(at, 4) << 32 | load_word(end - 4, 4);
    } else {
        last = load_word(at, 1) << 16 | load_word(at + string.length / 2, 1) << 8 |
               load_word(end - 1, 1);
    }
    return (uint32_t)(mix(state, last) * 0xc4ceb9fe1a85ec53U >> 32);
}

Vocabulary *vocabulary_new(Context *ctx) {
    return vocabulary_copy(
        ctx, &(Vocabulary){.count = 1, .starts = (int64_t[2]){0}, .bytes = (char[1]){0}});
}

Vocabulary *vocabulary_copy(Context *ctx, const Vocabulary *vocabulary) {
    SCOPED_VOCABULARY copy = memory_alloc(ctx, 1, sizeof *copy);
    if (!copy) return NULL;
    int64_t count = vocabulary->count, length = vocabulary->starts[count];
    *copy = (Vocabulary){1, count, .capacity = count + 1, .byte_capacity = length + 1};
    copy->starts = memory_alloc(ctx, copy->capacity, sizeof *copy->starts);
    copy->bytes = copy->starts ? memory_alloc(ctx, copy->byte_capacity, 1) : NULL;
    if (!copy->bytes) return NULL;
    memcpy(copy->starts, vocabulary->starts, copy->capacity * sizeof *copy->starts);
    memcpy(copy->bytes, vocabulary->bytes, length);
    return vocabulary_retain(copy);
}

void vocabulary_shrink(Vocabulary *vocabulary) {
    memory_free(vocabulary->slots);
    vocabulary->slots = NULL;
    vocabulary->slot_count = 0;
}

void vocabulary_release(Vocabulary *vocabulary) {
    if (!vocabulary || --vocabulary->refs > 0) return;
    memory_free(vocabulary->starts);
    memory_free(vocabulary->bytes);
    memory_free(vocabulary->slots);
    memory_free(vocabulary->ranks);
    memory_free(vocabulary);
}

static void place(uint64_t *slots, int64_t slot_count, uint64_t slot) {
    uint64_t mask = slot_count - 1, at = slot >> 32 & mask;
    while (slots[at]) at = (at + 1) & mask;
    slots[at] = slot;
}

static uint64_t slot_of(uint32_t hash, int64_t code) {
    return (uint64_t)hash << 32 | (uint64_t)code;
}

/* Keeps the index at most half full once `more` strings have been added. */
static bool reserve_slots(Context *ctx, Vocabulary *vocabulary, int64_t more) {
    int64_t needed = 2 * (vocabulary->count + more), count = FEWEST_SLOTS;
    if (LIKELY(needed <= vocabulary->slot_count)) return true;
    while (count < needed) count *= 2;
    uint64_t *slots = memory_zeroed(ctx, count, sizeof *slots);
    if (!slots) return false;
    for (int64_t i = 0; i < vocabulary->slot_count; i++) {
        if (vocabulary->slots[i]) place(slots, count, vocabulary->slots[i]);
    }
    for (int64_t code = 1; !vocabulary->slots && code < vocabulary->count; code++) {
        place(slots, count, slot_of(hash_of(vocabulary_string(vocabulary, code)), code));
    }
    memory_free(vocabulary->slots);
    vocabulary->slots = slots;
    vocabulary->slot_count = count;
    return true;
}

/* The slot that holds the string, or else the empty one where it belongs. */
static inline uint64_t *probe(const Vocabulary *vocabulary, Bytes string, uint32_t hash) {
    uint64_t mask = vocabulary->slot_count - 1;
    for (uint64_t at = hash & mask;; at = (at + 1) & mask) {
        uint64_t *slot = &vocabulary->slots[at];
        if (!*slot || (*slot >> 32 == hash &&
                       bytes_equal(vocabulary_string(vocabulary, (uint32_t)*slot), string))) {
            return slot;
        }
    }
}

static bool store(Context *ctx, Vocabulary *vocabulary, Bytes string) {
    int64_t count = vocabulary->count, start = vocabulary->starts[count];
    if (count == INT32_MAX)
        return ctx && fail(ctx, "text holds at most %d distinct strings", INT32_MAX);
    if (!memory_reserve(ctx, &vocabulary->starts, &vocabulary->capacity, count + 2, sizeof start) ||
        !memory_reserve(ctx, &vocabulary->bytes, &vocabulary->byte_capacity, start + string.length,
                        1)) {
        return false;
    }
    memcpy(vocabulary->bytes + start, string.start, string.length);
    vocabulary->starts[++vocabulary->count] = start + string.length;
    if (vocabulary->ranks) memory_free(vocabulary->ranks);
    vocabulary->ranks = NULL;
    return true;
}

bool vocabulary_push(Context *ctx, Vocabulary *vocabulary, Bytes string) {
    if (vocabulary->slots) return vocabulary_add(ctx, vocabulary, string) != NO_CODE;
    return store(ctx, vocabulary, string);
}

static inline int32_t add_hashed(Context *ctx, Vocabulary *vocabulary, Bytes string,
                                 uint32_t hash) {
    uint64_t *slot = probe(vocabulary, string, hash);
    if (!*slot) {
        if (!store(ctx, vocabulary, string)) return NO_CODE;
        *slot = slot_of(hash, vocabulary->count - 1);
    }
    return (int32_t)(uint32_t)*slot;
}

int32_t vocabulary_add(Context *ctx, Vocabulary *vocabulary, Bytes string) {
    if (string.length == 0) return 0;
    if (!reserve_slots(ctx, vocabulary, 1)) return NO_CODE;
    return add_hashed(ctx, vocabulary, string, hash_of(string));
}

/* The code of the first string with the same hash, or 0.
 *
 * A search reads a slot, a start and the bytes, each found by the one before. Fetching each for all
 * the strings before any needs the next makes their waits overlap. */
static inline void guess_codes(const Vocabulary *vocabulary, int64_t count, const Bytes *strings,
                               uint32_t *hashes, int32_t *codes) {
    uint64_t mask = vocabulary->slot_count - 1;
    for (int64_t i = 0; i < count; i++) {
        hashes[i] = strings[i].length ? hash_of(strings[i]) : 0;
        __builtin_prefetch(&vocabulary->slots[hashes[i] & mask]);
    }
    for (int64_t i = 0; i < count; i++) {
        uint64_t at = hashes[i] & mask;
        while (vocabulary->slots[at] && vocabulary->slots[at] >> 32 != hashes[i])
            at = (at + 1) & mask;
        codes[i] = (int32_t)(uint32_t)vocabulary->slots[at];
        __builtin_prefetch(&vocabulary->starts[codes[i]]);
    }
    for (int64_t i = 0; i < count; i++)
        __builtin_prefetch(vocabulary->bytes + vocabulary->starts[codes[i]]);
}

static bool add_few(Context *ctx, Vocabulary *vocabulary, int64_t count, const Bytes *strings,
                    int32_t *codes) {
    uint32_t hashes[PREFETCHED];
    if (!reserve_slots(ctx, vocabulary, count)) return false;
    guess_codes(vocabulary, count, strings, hashes, codes);
    for (int64_t i = 0; i < count; i++) {
        if (bytes_equal(vocabulary_string(vocabulary, codes[i]), strings[i])) continue;
        codes[i] = strings[i].length ? add_hashed(ctx, vocabulary, strings[i], hashes[i]) : 0;
        if (codes[i] == NO_CODE) return false;
    }
    return !ctx || keep_going(ctx);
}

bool vocabulary_add_many(Context *ctx, Vocabulary *vocabulary, int64_t count, const Bytes *strings,
                         int32_t *codes) {
    for (int64_t at = 0; at < count; at += PREFETCHED) {
        if (!add_few(ctx, vocabulary, min_int(PREFETCHED, count - at), strings + at, codes + at))
            return false;
    }
    return true;
}

bool vocabulary_add_all(Context *ctx, Vocabulary *vocabulary, const Vocabulary *other,
                        int32_t *codes) {
    for (int64_t at = 0; at < other->count; at += PREFETCHED) {
        Bytes strings[PREFETCHED];
        int64_t count = min_int(PREFETCHED, other->count - at);
        for (int64_t i = 0; i < count; i++) strings[i] = vocabulary_string(other, at + i);
        if (!add_few(ctx, vocabulary, count, strings, codes + at)) return false;
    }
    return true;
}

int32_t vocabulary_find(const Vocabulary *vocabulary, Bytes string) {
    if (string.length == 0) return 0;
    if (vocabulary->slots) {
        uint64_t slot = *probe(vocabulary, string, hash_of(string));
        return slot ? (int32_t)(uint32_t)slot : NO_CODE;
    }
    for (int32_t code = 1; code < vocabulary->count; code++) {
        if (bytes_equal(vocabulary_string(vocabulary, code), string)) return code;
    }
    return NO_CODE;
}

static void find_few(const Vocabulary *vocabulary, int64_t count, const Bytes *strings,
                     int32_t *codes) {
    uint32_t hashes[PREFETCHED];
    guess_codes(vocabulary, count, strings, hashes, codes);
    for (int64_t i = 0; i < count; i++) {
        if (!bytes_equal(vocabulary_string(vocabulary, codes[i]), strings[i]))
            codes[i] = codes[i] ? vocabulary_find(vocabulary, strings[i]) : NO_CODE;
    }
}

void vocabulary_find_many(const Vocabulary *vocabulary, int64_t count, const Bytes *strings,
                          int32_t *codes) {
    for (int64_t at = 0; at < count; at += PREFETCHED)
        find_few(vocabulary, min_int(PREFETCHED, count - at), strings + at, codes + at);
}
