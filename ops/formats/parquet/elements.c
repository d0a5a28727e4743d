/* From stored values to the elements of a column. */
#include "ops/base/read_real.h"
#include "ops/formats/parquet/decoder.h"

#include <stdio.h>

static Bytes stored_bytes(const Leaf *leaf, const Values *values, int64_t i) {
    return values->strings ? values->strings[i]
                           : (Bytes){values->fixed + i * leaf->width, leaf->width};
}

/* ---- Integers ---- */

/* A uint64 keeps its bits. */
static inline int64_t integer_at(const Leaf *leaf, const char *fixed, int64_t i) {
    int64_t wide;
    int32_t narrow;
    if (leaf->width == 1) return fixed[i];
    if (leaf->width == 8) return memcpy(&wide, fixed + 8 * i, 8), wide;
    memcpy(&narrow, fixed + 4 * i, 4);
    return leaf->is_unsigned ? (int64_t)(uint32_t)narrow : narrow;
}

static void integers_to_floats(Decoder *decoder, const Values *values, double *out) {
    const Leaf leaf = *decoder->leaf;
    for (int64_t i = 0; i < values->count; i++) {
        int64_t bits = integer_at(&leaf, values->fixed, i);
        out[i] = (double)bits;
        if (LIKELY((uint64_t)bits < 1ULL << 53 ||
                   (bits < 0 && bits > -(1LL << 53) && !leaf.is_unsigned)))
            continue;
        __int128 whole = leaf.is_unsigned ? (__int128)(uint64_t)bits : bits;
        out[i] = (double)whole;
        decoder->has_rounded |= (__int128)out[i] != whole;
    }
}

static void make_integers(Decoder *decoder, const Values *values, char *out) {
    const Leaf leaf = *decoder->leaf;
    int size = dtype_size(leaf.dtype);
    if (leaf.dtype == DTYPE_FLOAT64) {
        integers_to_floats(decoder, values, (double *)(void *)out);
        return;
    }
    if (size == leaf.width) memcpy(out, values->fixed, (size_t)(values->count * size));
    for (int64_t i = 0; size != leaf.width && i < values->count; i++) {
        int64_t integer = integer_at(&leaf, values->fixed, i);
        if (size == 8) memcpy(out + 8 * i, &integer, 8);
        if (size == 2) memcpy(out + 2 * i, &integer, 2);
        if (size == 1) out[i] = (char)integer;
    }
}

/* Nanoseconds since midnight, then a Julian day. */
static bool make_old_timestamps(Decoder *decoder, const Values *values, int64_t *out) {
    const int64_t day_of_1970 = 2440588, nanoseconds_in_day = 86400000000000;
    int64_t divisor = decoder->leaf->tag->unit == UNIT_NANOSECOND ? 1 : 1000;
    for (int64_t i = 0; i < values->count; i++) {
        int64_t time;
        int32_t day;
        memcpy(&time, values->fixed + 12 * i, sizeof time);
        memcpy(&day, values->fixed + 12 * i + 8, sizeof day);
        __int128 code =
            (__int128)(day - day_of_1970) * (nanoseconds_in_day / divisor) + time / divisor;
        decoder->has_rounded |= time % divisor != 0;
        decoder->is_too_narrow = code <= NAT || code > INT64_MAX;
        if (decoder->is_too_narrow) return false;
        out[i] = (int64_t)code;
    }
    return true;
}

/* ---- Decimals, and integers that are wanted as text ---- */

enum { MOST_DIGITS = 3 * WIDEST_DECIMAL + 16, DIGITS_AT_ONCE = 16, SURE_DIGITS = 15 };

/* A whole number, big-endian. */
typedef struct {
    bool is_negative;
    uint8_t bytes[WIDEST_DECIMAL];
} Magnitude;

static bool magnitude_at(Decoder *decoder, const Values *values, int64_t i, Magnitude *result) {
    const Leaf *leaf = decoder->leaf;
    bool is_integer = leaf->stored < STORED_BYTES;
    uint64_t swapped =
        is_integer ? __builtin_bswap64((uint64_t)integer_at(leaf, values->fixed, i)) : 0;
    Bytes stored = is_integer ? (Bytes){(char *)&swapped, 8} : stored_bytes(leaf, values, i);
    if (stored.length > WIDEST_DECIMAL)
        return fail(&decoder->workspace->ctx, "a decimal has more than %d bits",
                    8 * WIDEST_DECIMAL);
    result->is_negative = stored.length > 0 && *stored.start & 0x80 && !leaf->is_unsigned;
    memset(result->bytes, result->is_negative ? 0xff : 0, WIDEST_DECIMAL);
    memcpy(result->bytes + WIDEST_DECIMAL - stored.length, stored.start, (size_t)stored.length);
    for (int k = WIDEST_DECIMAL - 1, carry = 1; result->is_negative && k >= 0; k--, carry >>= 8)
        result->bytes[k] = (uint8_t)(carry += (uint8_t)~result->bytes[k]);
    return true;
}

/* Divides in place, and gives the remainder. */
static uint64_t take_low_digits(Magnitude *magnitude, bool *has_more) {
    const uint64_t divisor = 10000000000000000;
    uint64_t rest = 0;
    *has_more = false;
    for (int k = 0; k < WIDEST_DECIMAL; k++) {
        rest = rest << 8 | magnitude->bytes[k];
        *has_more |= (magnitude->bytes[k] = (uint8_t)(rest / divisor)) != 0;
        rest %= divisor;
    }
    return rest;
}

/* Writes at the end of the room. */
static Bytes spell_decimal(Magnitude magnitude, int scale, char room[MOST_DIGITS]) {
    char *end = room + MOST_DIGITS, *at = end;
    uint64_t digits = 0;
    bool has_more = true;
    for (int place = 0; has_more || digits || place <= scale; place++, digits /= 10) {
        if (place % DIGITS_AT_ONCE == 0) digits = take_low_digits(&magnitude, &has_more);
        if (place == scale && scale > 0) *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (magnitude.is_negative) *--at = '-';
    return bytes_between(at, end);
}

static int significant_digits(Bytes text) {
    int count = 0;
    for (int64_t i = 0, seen = 0; i < text.length; i++) {
        bool is_nonzero = text.start[i] >= '1';
        seen += is_nonzero || (seen && text.start[i] == '0');
        if (is_nonzero) count = (int)seen;
    }
    return count;
}

/* A quotient of two exact floats is the nearest, and most decimals are one. */
static double nearest_float(Decoder *decoder, const Magnitude *magnitude, double divisor) {
    static const uint8_t zeros[WIDEST_DECIMAL - 8];
    uint64_t low;
    memcpy(&low, magnitude->bytes + sizeof zeros, sizeof low);
    low = __builtin_bswap64(low);
    if (low < 1ULL << 53 && decoder->leaf->scale <= 22 &&
        !memcmp(magnitude->bytes, zeros, sizeof zeros))
        return (magnitude->is_negative ? -(double)low : (double)low) / divisor;
    char room[MOST_DIGITS];
    Bytes text = spell_decimal(*magnitude, decoder->leaf->scale, room);
    decoder->has_rounded |= significant_digits(text) > SURE_DIGITS;
    double real = 0;
    read_real(text.start, bytes_end(text), &real);
    return real;
}

static bool make_decimals(Decoder *decoder, const Values *values, double *out) {
    double divisor = 1;
    for (int i = 0; i < decoder->leaf->scale; i++) divisor *= 10;
    for (int64_t i = 0; i < values->count; i++) {
        Magnitude magnitude;
        if (!magnitude_at(decoder, values, i, &magnitude)) return false;
        out[i] = nearest_float(decoder, &magnitude, divisor);
    }
    return true;
}

/* ---- Text ---- */

static Bytes spell_uuid(Bytes stored, char *room) {
    char *at = room;
    for (int i = 0; i < 16; i++) {
        if (i >= 4 && i <= 10 && i % 2 == 0) *at++ = '-';
        at += snprintf(at, 3, "%02x", (uint8_t)stored.start[i]);
    }
    return bytes_between(room, at);
}

static bool make_codes(Decoder *decoder, const Values *values, int32_t *codes) {
    Context *ctx = &decoder->workspace->ctx;
    const Leaf *leaf = decoder->leaf;
    bool is_number = leaf->meaning == MEANS_INTEGER || leaf->meaning == MEANS_DECIMAL;
    if (values->strings && !is_number)
        return vocabulary_add_many(ctx, decoder->vocabulary, values->count, values->strings, codes);
    for (int64_t i = 0; i < values->count; i++) {
        char room[MOST_DIGITS];
        Magnitude magnitude;
        if (is_number && !magnitude_at(decoder, values, i, &magnitude)) return false;
        Bytes string =
            is_number ? spell_decimal(magnitude, leaf->scale, room) : stored_bytes(leaf, values, i);
        if (leaf->meaning == MEANS_UUID) string = spell_uuid(string, room);
        codes[i] = vocabulary_add(ctx, decoder->vocabulary, string);
        if (codes[i] == NO_CODE) return false;
    }
    return true;
}

bool make_elements(Decoder *decoder, const Values *values, char *out) {
    const Leaf *leaf = decoder->leaf;
    if (leaf->tag == &text_tag) return make_codes(decoder, values, (int32_t *)(void *)out);
    switch (leaf->meaning) {
    case MEANS_DECIMAL: return make_decimals(decoder, values, (double *)(void *)out);
    case MEANS_OLD_TIMESTAMP: return make_old_timestamps(decoder, values, (int64_t *)(void *)out);
    case MEANS_INTEGER: make_integers(decoder, values, out); return true;
    default: memcpy(out, values->fixed, (size_t)(values->count * leaf->width)); return true;
    }
}
