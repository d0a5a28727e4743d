#include "ops/formats/parquet/levels.h"

#include "ops/base/decimal.h"
#include "ops/base/memory.h"

#include <math.h>

static uint32_t *decode_levels(Decoder *decoder, Room room, Bytes data, int64_t count, int most) {
    uint32_t *levels = workspace_room(decoder->workspace, room, count, sizeof *levels);
    if (!levels || !check(decoder, decode_runs(data, bits_for((uint32_t)most), count, levels),
                          "a page lacks some of its levels"))
        return NULL;
    uint32_t largest = 0;
    for (int64_t i = 0; i < count; i++) largest = levels[i] > largest ? levels[i] : largest;
    return check(decoder, largest <= (uint32_t)most, "a level is too high") ? levels : NULL;
}

static bool start_list(Decoder *decoder, int depth, int64_t start) {
    ListStarts *list = &decoder->lists[depth];
    if (list->count == list->capacity &&
        !memory_reserve(&decoder->workspace->ctx, &list->starts, &list->capacity, list->count + 1,
                        sizeof start))
        return false;
    list->starts[list->count++] = start;
    return true;
}

/* An entry starts a list at each depth from its repetition level on, for as long as it is defined.
 * Keeps the levels of those that reach an element, and gives their count, or -1. */
static int64_t follow_lists(Decoder *decoder, const Page *page, uint32_t *levels) {
    const Leaf *leaf = decoder->leaf;
    const uint32_t *repeats =
        decode_levels(decoder, ROOM_REPETITIONS, page->repetitions, page->entries, leaf->lists);
    int64_t count = 0;
    for (int64_t i = 0; repeats && i < page->entries; i++) {
        int depth = (int)repeats[i], level = (int)levels[i];
        if (depth > 0 &&
            !check(decoder,
                   decoder->lists[depth - 1].count > 0 && level >= leaf->defined_in_list[depth - 1],
                   "an item belongs to no list"))
            return -1;
        for (; depth < leaf->lists; depth++) {
            bool is_last = depth + 1 == leaf->lists;
            if (!start_list(decoder, depth,
                            is_last ? decoder->filled + count : decoder->lists[depth + 1].count))
                return -1;
            if (level < leaf->defined_in_list[depth]) break;
        }
        if (depth == leaf->lists) levels[count++] = (uint32_t)level;
    }
    return repeats ? count : -1;
}

bool find_places(Decoder *decoder, const Page *page, Places *places) {
    const Leaf *leaf = decoder->leaf;
    uint32_t most = (uint32_t)leaf->most_defined;
    *places = (Places){page->entries, .known = page->entries};
    if (most == 0 ||
        (!leaf->lists && is_one_run(page->definitions, bits_for(most), page->entries, most)))
        return true;
    uint32_t *levels =
        decode_levels(decoder, ROOM_DEFINITIONS, page->definitions, page->entries, (int)most);
    if (!levels || (leaf->lists && (places->count = follow_lists(decoder, page, levels)) < 0))
        return false;
    int64_t known = 0;
    for (int64_t i = 0; i < places->count; i++) known += levels[i] == most;
    places->known = known;
    places->levels = known < places->count ? levels : NULL;
    return true;
}

/* From the end, so that it can be done in place. */
ALWAYS_INLINE void spread(char *out, const Places *places, uint32_t most, uint64_t gap,
                          size_t size) {
    const uint32_t *levels = places->levels;
    for (int64_t i = places->count - 1, known = places->known; i >= known; i--) {
        uint64_t element = 0;
        known -= levels[i] == most;
        memcpy(&element, out + known * size, size);
        element = levels[i] == most ? element : gap;
        memcpy(out + i * size, &element, size);
    }
}

bool spread_around_gaps(Decoder *decoder, const Places *places, char *out) {
    const Leaf *leaf = decoder->leaf;
    decoder->is_too_narrow = !leaf->tag && !dtype_is_float(leaf->dtype);
    if (decoder->is_too_narrow) return false;
    uint64_t gap = leaf->tag ? (uint64_t)leaf->tag->missing : 0;
    if (!leaf->tag) scalar_store(scalar_float(NAN), leaf->dtype, &gap);
    uint32_t most = (uint32_t)leaf->most_defined;
    switch (dtype_size(leaf->dtype)) {
    case 2: spread(out, places, most, gap, 2); break;
    case 4: spread(out, places, most, gap, 4); break;
    default: spread(out, places, most, gap, 8);
    }
    return true;
}
