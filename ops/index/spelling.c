#include "ops/index/spelling.h"

#include "ops/base/unicode.h"

#include <inttypes.h>
#include <string.h>

/* ---- Text ---- */

typedef struct {
    const char *at, *end;
} Cursor;

static bool is_blank(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static bool at_end(Cursor *cursor) {
    while (cursor->at < cursor->end && is_blank(*cursor->at)) cursor->at++;
    return cursor->at == cursor->end;
}

static bool accept(Cursor *cursor, const char *word) {
    size_t length = strlen(word);
    if (at_end(cursor) || (size_t)(cursor->end - cursor->at) < length) return false;
    if (memcmp(cursor->at, word, length) != 0) return false;
    cursor->at += length;
    return true;
}

/* Takes nothing if there is no integer, or one too large for int64. */
static bool accept_integer(Cursor *cursor, int64_t *result) {
    Cursor ahead = *cursor;
    int sign = accept(&ahead, "-") ? -1 : 1;
    if (sign > 0) accept(&ahead, "+");
    if (at_end(&ahead)) return false;
    const char *digits = ahead.at;
    int64_t value = 0;
    for (; ahead.at < ahead.end && *ahead.at >= '0' && *ahead.at <= '9'; ahead.at++) {
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, sign * (*ahead.at - '0'), &value)) {
            return false;
        }
    }
    if (ahead.at == digits) return false;
    *cursor = ahead;
    *result = value;
    return true;
}

static bool accept_entry(Cursor *cursor, IndexEntry *entry) {
    if (accept(cursor, "...")) {
        *entry = (IndexEntry){.kind = INDEX_ELLIPSIS};
    } else if (accept(cursor, "newaxis") || accept(cursor, "np.newaxis") ||
               accept(cursor, "None")) {
        *entry = (IndexEntry){.kind = INDEX_NEW_AXIS};
    } else {
        Range range = {.step = 1};
        range.has_start = accept_integer(cursor, &range.start);
        if (!accept(cursor, ":")) {
            *entry = (IndexEntry){.kind = INDEX_INTEGER, .integer = range.start};
            return range.has_start;
        }
        range.has_stop = accept_integer(cursor, &range.stop);
        if (accept(cursor, ":")) accept_integer(cursor, &range.step);
        *entry = (IndexEntry){.kind = INDEX_RANGE, .range = range};
    }
    return true;
}

static bool fail_text(Context *ctx, const char *text, size_t length) {
    size_t shown = length > 60 ? 60 : length;
    while (shown < length && character_continues(text[shown])) shown++;
    fail(ctx, "cannot read \"%.*s%s\" as an index", (int)shown, text, shown < length ? "..." : "");
    return hint(ctx, "it may hold integers, start:stop:step, ... and newaxis, with commas between");
}

bool index_add_text(Context *ctx, Index *index, const char *text, size_t length) {
    Cursor cursor = {text, text + length};
    do {
        IndexEntry entry;
        if (!accept_entry(&cursor, &entry)) return fail_text(ctx, text, length);
        if (entry.kind == INDEX_RANGE && entry.range.step == 0) {
            return fail(ctx, "the step of a slice cannot be zero");
        }
        if (!index_add(ctx, index, entry)) return false;
    } while (accept(&cursor, ",") && !at_end(&cursor));
    return at_end(&cursor) || fail_text(ctx, text, length);
}

/* ---- strided_slice ---- */

static bool has_bit(const StridedSlice *slice, SliceMask mask, int entry) {
    return ((uint64_t)slice->masks[mask] >> entry) & 1U;
}

static bool add_strided_entry(Context *ctx, Index *index, const StridedSlice *slice, int i) {
    int64_t begin = slice->begin.sizes[i], stride = slice->strides.sizes[i];
    IndexEntry entry = {.kind = INDEX_RANGE};
    if (has_bit(slice, MASK_ELLIPSIS, i)) {
        entry.kind = INDEX_ELLIPSIS;
    } else if (has_bit(slice, MASK_NEW_AXIS, i)) {
        entry.kind = INDEX_NEW_AXIS;
    } else if (stride == 0) {
        return fail(ctx, "the stride of entry %d is zero", i);
    } else if (!has_bit(slice, MASK_SHRINK_AXIS, i)) {
        entry.range = (Range){!has_bit(slice, MASK_BEGIN, i), !has_bit(slice, MASK_END, i), begin,
                              slice->end.sizes[i], stride};
    } else if (stride < 0) {
        return fail(ctx, "entry %d is a single index, so its stride must be positive, not %" PRId64,
                    i, stride);
    } else {
        entry = (IndexEntry){.kind = INDEX_INTEGER, .integer = begin};
    }
    return index_add(ctx, index, entry);
}

bool index_add_strided(Context *ctx, Index *index, const StridedSlice *slice) {
    int count = slice->begin.ndim;
    if (slice->end.ndim != count || slice->strides.ndim != count) {
        return fail(ctx, "begin, end and strides must have one length, not %d, %d and %d", count,
                    slice->end.ndim, slice->strides.ndim);
    }
    for (int mask = 0; mask < MASK_COUNT; mask++) {
        if (slice->masks[mask] >= 0) continue;
        return fail(ctx, "a mask is a set of bits, and cannot be %" PRId64, slice->masks[mask]);
    }
    for (int i = 0; i < count; i++) {
        if (!add_strided_entry(ctx, index, slice, i)) return false;
    }
    return true;
}

static void set_strided_entry(StridedSlice *slice, int i, const IndexEntry *entry) {
    int64_t bit = (int64_t)1 << i;
    slice->strides.sizes[i] = entry->kind == INDEX_RANGE ? entry->range.step : 1;
    if (entry->kind == INDEX_RANGE) {
        slice->begin.sizes[i] = entry->range.has_start ? entry->range.start : 0;
        slice->end.sizes[i] = entry->range.has_stop ? entry->range.stop : 0;
        slice->masks[MASK_BEGIN] |= entry->range.has_start ? 0 : bit;
        slice->masks[MASK_END] |= entry->range.has_stop ? 0 : bit;
    } else if (entry->kind == INDEX_INTEGER) {
        slice->begin.sizes[i] = entry->integer;
        slice->end.sizes[i] = min_int(entry->integer, INT64_MAX - 1) + 1;
        slice->masks[MASK_SHRINK_AXIS] |= bit;
    } else {
        slice->masks[entry->kind == INDEX_ELLIPSIS ? MASK_ELLIPSIS : MASK_NEW_AXIS] |= bit;
    }
}

bool index_to_strided(Context *ctx, const Index *index, StridedSlice *slice) {
    int count = index->count;
    if (count > MAX_AXES) return fail(ctx, "a strided slice has at most %d entries", MAX_AXES);
    *slice = (StridedSlice){.begin.ndim = count, .end.ndim = count, .strides.ndim = count};
    for (int i = 0; i < count; i++) {
        if (index->entries[i].kind == INDEX_TENSOR) {
            return fail(ctx, "a strided slice cannot hold an index tensor or a mask");
        }
        set_strided_entry(slice, i, &index->entries[i]);
    }
    return __builtin_popcountll((uint64_t)slice->masks[MASK_ELLIPSIS]) < 2 ||
           fail(ctx, "an index can have only one ellipsis (...)");
}
