#include "ops/formats/parquet/decoder.h"

/* ---- Packed bits, least significant first ---- */

static inline uint64_t bits_at(Bytes data, int64_t bit, int bits) {
    unsigned __int128 window = 0;
    if (LIKELY(data.length - bit / 8 >= 16)) {
        memcpy(&window, data.start + bit / 8, 16);
    } else {
        memcpy(&window, data.start + bit / 8, (size_t)(data.length - bit / 8));
    }
    return (uint64_t)((window >> bit % 8) & (((unsigned __int128)1 << bits) - 1));
}

/* `data` holds them all, and may go on after them. */
static void unpack(Bytes data, int bits, int64_t count, uint32_t *out) {
    int64_t with_slack = bits ? min_int(count, max_int(data.length - 8, 0) * 8 / bits) : 0, i = 0;
    uint64_t mask = ((uint64_t)1 << bits) - 1;
    for (uint64_t word, bit = 0; i < with_slack; i++, bit += (uint64_t)bits) {
        memcpy(&word, data.start + bit / 8, sizeof word);
        out[i] = (uint32_t)(word >> bit % 8 & mask);
    }
    for (; i < count; i++) out[i] = (uint32_t)bits_at(data, i * bits, bits);
}

/* Some writers leave out the padding of the last packed run. */
bool decode_runs(Bytes data, int bits, int64_t count, uint32_t *out) {
    for (Cursor cursor = {.rest = data}; count > 0;) {
        uint64_t head = cursor_varint(&cursor);
        if (cursor.is_cut || head > UINT32_MAX) return false;
        int64_t length = (int64_t)(head >> 1),
                taken = min_int(head & 1 ? 8 * length : length, count);
        if (head & 1) {
            if (taken * bits > 8 * cursor.rest.length) return false;
            unpack(cursor.rest, bits, taken, out);
            cursor_take(&cursor, (uint64_t)min_int(length * bits, cursor.rest.length));
        } else {
            uint32_t value = (uint32_t)cursor_number(&cursor, (bits + 7) / 8);
            if (cursor.is_cut) return false;
            for (int64_t i = 0; i < taken; i++) out[i] = value;
        }
        out += taken;
        count -= taken;
    }
    return true;
}

bool is_one_run(Bytes data, int bits, int64_t count, uint32_t value) {
    Cursor cursor = {.rest = data};
    uint64_t head = cursor_varint(&cursor);
    return !(head & 1) && head >> 1 >= (uint64_t)count &&
           cursor_number(&cursor, (bits + 7) / 8) == value && !cursor.is_cut;
}

/* ---- Deltas: blocks of packed differences, less the smallest in the block ---- */

typedef struct {
    Cursor *cursor;
    int64_t width, left, per_miniblock;
    uint64_t last;
    char *out;
} Deltas;

static inline void put_next(Deltas *deltas, uint64_t step) {
    deltas->last += step;
    if (deltas->width == 8) {
        memcpy(deltas->out, &deltas->last, 8);
    } else {
        memcpy(deltas->out, &deltas->last, 4);
    }
    deltas->out += deltas->width;
    deltas->left--;
}

static bool decode_miniblock(Deltas *deltas, uint64_t smallest, int bits) {
    Bytes data = deltas->cursor->rest;
    int64_t count = min_int(deltas->per_miniblock, deltas->left);
    if (bits > 64 || count * bits > 8 * data.length) return false;
    Deltas own = *deltas; /* So that it can stay in registers. */
    for (int64_t i = 0; i < count; i++) put_next(&own, smallest + bits_at(data, i * bits, bits));
    *deltas = own;
    cursor_take(deltas->cursor, (uint64_t)min_int(deltas->per_miniblock * bits / 8, data.length));
    return true;
}

static bool decode_deltas(Cursor *cursor, int64_t width, int64_t count, char *out) {
    uint64_t per_block = cursor_varint(cursor), miniblocks = cursor_varint(cursor);
    uint64_t total = cursor_varint(cursor), first = (uint64_t)cursor_zigzag(cursor);
    if (cursor->is_cut || total != (uint64_t)count || per_block > INT32_MAX || miniblocks == 0 ||
        per_block < miniblocks || per_block / miniblocks % 8 != 0)
        return false;
    Deltas deltas = {cursor, width, count, (int64_t)(per_block / miniblocks), .out = out};
    put_next(&deltas, first);
    while (deltas.left > 0 && !cursor->is_cut) {
        uint64_t smallest = (uint64_t)cursor_zigzag(cursor);
        Bytes bits = cursor_take(cursor, miniblocks);
        for (int64_t i = 0; i < bits.length && deltas.left > 0; i++) {
            if (!decode_miniblock(&deltas, smallest, (uint8_t)bits.start[i])) return false;
        }
    }
    return !cursor->is_cut;
}

/* ---- Values ---- */

static bool check_values(Workspace *workspace, bool are_whole) {
    return are_whole || fail_damaged(&workspace->ctx, "a page lacks some of its values");
}

static const uint32_t *decode_sizes(Workspace *workspace, Room room, Cursor *cursor,
                                    int64_t count) {
    uint32_t *sizes = workspace_room(workspace, room, count, sizeof *sizes);
    return sizes && check_values(workspace, decode_deltas(cursor, 4, count, (char *)sizes)) ? sizes
                                                                                            : NULL;
}

/* Each string is the start of the one before, and then its own bytes. */
static bool join_prefixes(Workspace *workspace, const uint32_t *prefixes, int64_t count,
                          Bytes *strings) {
    int64_t total = 0;
    for (int64_t i = 0, previous = 0; i < count; i++) {
        if (!check_values(workspace, prefixes[i] <= previous)) return false;
        total += previous = prefixes[i] + strings[i].length;
    }
    char *joined = workspace_room(workspace, ROOM_VALUES, total, 1);
    for (int64_t i = 0; joined && i < count; i++) {
        if (i > 0) memcpy(joined, strings[i - 1].start, prefixes[i]);
        memcpy(joined + prefixes[i], strings[i].start, (size_t)strings[i].length);
        strings[i] = (Bytes){joined, prefixes[i] + strings[i].length};
        joined += strings[i].length;
    }
    return joined != NULL;
}

static bool decode_strings(Workspace *workspace, int64_t encoding, Cursor cursor, Values *values) {
    int64_t count = values->count;
    const uint32_t *prefixes = NULL, *lengths = NULL;
    if (encoding == ENCODING_PLAIN && !check_values(workspace, count <= cursor.rest.length / 4))
        return false;
    if ((encoding == ENCODING_DELTA_STRINGS &&
         !(prefixes = decode_sizes(workspace, ROOM_PREFIXES, &cursor, count))) ||
        (encoding != ENCODING_PLAIN &&
         !(lengths = decode_sizes(workspace, ROOM_LENGTHS, &cursor, count))))
        return false;
    Bytes *strings = workspace_room(workspace, ROOM_STRINGS, count, sizeof *strings);
    for (int64_t i = 0; strings && i < count; i++) {
        uint32_t length = lengths ? lengths[i] : 0;
        Bytes stored = cursor_take(&cursor, lengths ? 0 : sizeof length);
        if (stored.length) memcpy(&length, stored.start, sizeof length);
        strings[i] = cursor_take(&cursor, length);
    }
    values->strings = strings;
    return strings && check_values(workspace, !cursor.is_cut) &&
           (!prefixes || join_prefixes(workspace, prefixes, count, strings));
}

/* Once joined, they lie one after another. */
static bool decode_fixed_strings(Workspace *workspace, int64_t width, Bytes data, Values *values) {
    if (!decode_strings(workspace, ENCODING_DELTA_STRINGS, (Cursor){.rest = data}, values))
        return false;
    for (int64_t i = 0; i < values->count; i++) {
        if (!check_values(workspace, values->strings[i].length == width)) return false;
    }
    *values = (Values){values->count, .fixed = values->strings[0].start};
    return true;
}

static bool decode_bools(Workspace *workspace, int64_t encoding, Bytes data, int64_t count,
                         char *out) {
    if (encoding == ENCODING_PLAIN) {
        if (!check_values(workspace, count <= 8 * data.length)) return false;
        for (int64_t i = 0; i < count; i++)
            out[i] = (char)((uint8_t)data.start[i / 8] >> i % 8 & 1);
        return true;
    }
    uint32_t *bits = workspace_room(workspace, ROOM_INDICES, count, sizeof *bits);
    if (!bits || !check_values(workspace, decode_runs(cursor_counted(&(Cursor){.rest = data}, 4), 1,
                                                      count, bits)))
        return false;
    for (int64_t i = 0; i < count; i++) out[i] = (char)(bits[i] & 1);
    return true;
}

static bool join_split_bytes(Bytes data, int64_t width, int64_t count, char *out) {
    if (data.length != count * width) return false;
    for (int64_t i = 0; i < count; i++) {
        for (int64_t byte = 0; byte < width; byte++) *out++ = data.start[byte * count + i];
    }
    return true;
}

static bool can_encode(StoredType type, int64_t encoding) {
    switch (encoding) {
    case ENCODING_PLAIN: return true;
    case ENCODING_RUNS: return type == STORED_BOOL;
    case ENCODING_DELTAS: return type == STORED_INT32 || type == STORED_INT64;
    case ENCODING_DELTA_LENGTHS: return type == STORED_BYTES;
    case ENCODING_DELTA_STRINGS: return type == STORED_BYTES || type == STORED_FIXED_BYTES;
    case ENCODING_SPLIT_BYTES: return type != STORED_BOOL && type != STORED_BYTES;
    default: return false;
    }
}

bool decode_values(Workspace *workspace, const Leaf *leaf, int64_t encoding, Bytes data,
                   Values *values) {
    int64_t count = values->count, width = leaf->width;
    if (!can_encode(leaf->stored, encoding))
        return fail(&workspace->ctx,
                    "a page has encoding %lld, which tsr does not read for its type",
                    (long long)encoding);
    if (leaf->stored == STORED_BYTES)
        return decode_strings(workspace, encoding, (Cursor){.rest = data}, values);
    if (encoding == ENCODING_DELTA_STRINGS)
        return decode_fixed_strings(workspace, width, data, values);
    values->fixed = data.start;
    if (encoding == ENCODING_PLAIN && leaf->stored != STORED_BOOL)
        return check_values(workspace, count * width <= data.length);
    char *out = workspace_room(workspace, ROOM_VALUES, count, width);
    values->fixed = out;
    if (!out || leaf->stored == STORED_BOOL)
        return out && decode_bools(workspace, encoding, data, count, out);
    return check_values(workspace, encoding == ENCODING_DELTAS
                                       ? decode_deltas(&(Cursor){.rest = data}, width, count, out)
                                       : join_split_bytes(data, width, count, out));
}
