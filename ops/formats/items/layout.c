#include "ops/formats/items/layout.h"

#include <math.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The file formats assume a little-endian machine."
#endif

StoredLayout layout_of_tensor(const Tensor *x) {
    return (StoredLayout){.dtype = x->dtype,
                          .item_size = dtype_size(x->dtype),
                          .shape = tensor_shape(x),
                          .count = x->size};
}

StoredLayout layout_of_numbers(const StoredLayout *layout) {
    StoredLayout numbers = *layout;
    if (!layout->tag) return numbers;
    numbers.coding = CODING_PLAIN;
    numbers.dtype = layout->tag->storage;
    numbers.tag = NULL;
    return numbers;
}

bool layout_count(Context *ctx, StoredLayout *layout) {
    /* Empty axes are left out, so that strides cannot overflow either. */
    int64_t bytes = max_int(layout->item_size, 4);
    for (int axis = 0; axis < layout->shape.ndim; axis++) {
        if (__builtin_mul_overflow(bytes, max_int(layout->shape.sizes[axis], 1), &bytes)) {
            return fail(ctx, "the shape %s is too large",
                        shape_text(layout->shape.ndim, layout->shape.sizes).text);
        }
    }
    return shape_count(ctx, layout->shape.ndim, layout->shape.sizes, &layout->count);
}

const char *layout_type_name(const StoredLayout *layout) {
    static const char *const names[] = {[CODING_FLOAT8_E4M3] = "float8_e4m3fn",
                                        [CODING_FLOAT8_E4M3_FNUZ] = "float8_e4m3fnuz",
                                        [CODING_FLOAT8_E5M2] = "float8_e5m2",
                                        [CODING_FLOAT8_E5M2_FNUZ] = "float8_e5m2fnuz",
                                        [CODING_FLOAT8_E8M0] = "float8_e8m0fnu",
                                        [CODING_BYTES] = "text",
                                        [CODING_UTF32] = "text",
                                        [CODING_RECORD] = "record"};
    if (layout->tag) return layout->tag->name;
    if (layout->stored_type[0]) return layout->stored_type;
    return layout->coding == CODING_PLAIN ? dtype_name(layout->dtype) : names[layout->coding];
}

static bool holds_only_bits(const char *data, int64_t count) {
    uint64_t seen = 0;
    int64_t i = 0;
    for (uint64_t word; i + 8 <= count; i += 8) {
        memcpy(&word, data + i, sizeof word);
        seen |= word;
    }
    for (; i < count; i++) seen |= (unsigned char)data[i];
    return (seen & ~0x0101010101010101U) == 0;
}

static int part_size(DType dtype) {
    return dtype_size(dtype_real_part(dtype));
}

bool layout_is_native(const StoredLayout *layout, const char *data) {
    return layout->coding == CODING_PLAIN && !layout->is_swapped &&
           (uintptr_t)data % (size_t)part_size(layout->dtype) == 0 &&
           (layout->dtype != DTYPE_BOOL || holds_only_bits(data, layout->count));
}

/* ---- Numbers ---- */

static float float8_of(unsigned bits, int mantissa_bits, int bias) {
    int exponent = (int)(bits & 0x7f) >> mantissa_bits;
    unsigned mantissa = bits & ((1U << mantissa_bits) - 1);
    if (exponent > 0) mantissa |= 1U << mantissa_bits;
    float magnitude = ldexpf((float)mantissa, (int)max_int(exponent, 1) - bias - mantissa_bits);
    return bits & 0x80 ? -magnitude : magnitude;
}

static float float8_value(Coding coding, unsigned bits) {
    unsigned magnitude = bits & 0x7f;
    switch (coding) {
    case CODING_FLOAT8_E4M3: return magnitude == 0x7f ? NAN : float8_of(bits, 3, 7);
    case CODING_FLOAT8_E4M3_FNUZ: return bits == 0x80 ? NAN : float8_of(bits, 3, 8);
    case CODING_FLOAT8_E5M2_FNUZ: return bits == 0x80 ? NAN : float8_of(bits, 2, 16);
    case CODING_FLOAT8_E8M0: return bits == 0xff ? NAN : ldexpf(1, (int)bits - 127);
    default:
        if (magnitude == 0x7c) return bits & 0x80 ? -INFINITY : INFINITY;
        return magnitude > 0x7c ? NAN : float8_of(bits, 2, 15);
    }
}

/* Works from the end, so that no byte is overwritten before it is read. */
static void widen_float8(Coding coding, char *data, int64_t count) {
    float values[256];
    for (unsigned bits = 0; bits < 256; bits++) values[bits] = float8_value(coding, bits);
    for (int64_t i = count - 1; i >= 0; i--) {
        memcpy(data + 4 * i, &values[(unsigned char)data[i]], sizeof(float));
    }
}

static void swap_bytes(void *data, int size, int64_t count) {
    uint16_t *halves = data;
    uint32_t *singles = data;
    uint64_t *doubles = data;
    for (int64_t i = 0; size == 2 && i < count; i++) halves[i] = __builtin_bswap16(halves[i]);
    for (int64_t i = 0; size == 4 && i < count; i++) singles[i] = __builtin_bswap32(singles[i]);
    for (int64_t i = 0; size == 8 && i < count; i++) doubles[i] = __builtin_bswap64(doubles[i]);
}

void decode_numbers(const StoredLayout *layout, char *data, int64_t count) {
    if (layout->coding != CODING_PLAIN) {
        widen_float8(layout->coding, data, count);
    } else if (layout->dtype == DTYPE_BOOL && !holds_only_bits(data, count)) {
        for (int64_t i = 0; i < count; i++) data[i] = (char)(data[i] != 0);
    } else if (layout->is_swapped) {
        int size = part_size(layout->dtype);
        swap_bytes(data, size, count * (layout->item_size / size));
    }
}

static void find_strides(const StoredLayout *layout, int64_t stride, int64_t *strides) {
    for (int place = layout->shape.ndim - 1; place >= 0; place--) {
        int axis = place < layout->reversed_axes ? layout->reversed_axes - 1 - place : place;
        strides[axis] = stride;
        stride *= max_int(layout->shape.sizes[axis], 1);
    }
}

Tensor *arrange_numbers(Context *ctx, const StoredLayout *layout, Tensor *numbers) {
    int64_t strides[MAX_AXES];
    find_strides(layout, dtype_size(layout->dtype), strides);
    return tensor_view(ctx, numbers, 0, layout->shape.ndim, layout->shape.sizes, strides);
}

Item *item_of_numbers(Context *ctx, const Tag *tag, Tensor *numbers) {
    return tag ? item_of_tagged(ctx, tagged_new(ctx, tag, numbers, NULL))
               : item_of_tensor(ctx, numbers);
}

/* ---- Text ---- */

static bool add_text(Context *ctx, const StoredLayout *layout, const char *data, Text *out) {
    int unit = layout->coding == CODING_UTF32 ? 4 : 1;
    int64_t length = layout->item_size;
    while (length > 0 && memcmp(data + length - unit, "\0\0\0", (size_t)unit) == 0) length -= unit;
    if (unit == 1) {
        text_append(out, (Bytes){data, length});
        return bytes_are_utf8((Bytes){data, length}) ||
               fail(ctx, "the byte string %s is not UTF-8", in_quotes((Bytes){data, length}).text);
    }
    for (int64_t i = 0; i < length; i += unit) {
        uint32_t character;
        memcpy(&character, data + i, sizeof character);
        if (layout->is_swapped) character = __builtin_bswap32(character);
        if (!text_add_character(out, character)) {
            return fail(ctx, "its text holds 0x%x, which is no Unicode character", character);
        }
    }
    return true;
}

static Item *texts_from_axis(Context *ctx, const StoredLayout *layout, const int64_t *strides,
                             int axis, const char *data) {
    bool is_last = axis == layout->shape.ndim - 1;
    SCOPED_ITEM list = item_new(ctx, is_last ? ITEM_STRINGS : ITEM_LIST);
    for (int64_t i = 0; list && i < layout->shape.sizes[axis]; i++) {
        const char *at = layout->count > 0 ? data + i * strides[axis] : data;
        bool added =
            is_last ? add_text(ctx, layout, at, &list->text) && strings_end_one(ctx, list)
                    : item_append(ctx, list, texts_from_axis(ctx, layout, strides, axis + 1, at));
        if (!added || !keep_going(ctx)) return NULL;
    }
    return item_take(&list);
}

/* Empty strings and lists take no room in a file, so their number is not bounded by its size. */
static bool check_empty_texts(Context *ctx, const StoredLayout *layout) {
    enum { MOST_EMPTY_TEXTS = 1 << 20 };
    int64_t count = 1;
    for (int axis = 0; axis < layout->shape.ndim && layout->shape.sizes[axis] > 0; axis++) {
        count *= layout->shape.sizes[axis];
    }
    return layout_bytes(layout) > 0 || count <= MOST_EMPTY_TEXTS ||
           fail(ctx, "it claims %lld empty texts, and the limit is %d", (long long)count,
                MOST_EMPTY_TEXTS);
}

Item *decode_texts(Context *ctx, const StoredLayout *layout, const char *data) {
    if (!check_empty_texts(ctx, layout)) return NULL;
    if (layout->shape.ndim > 0) {
        int64_t strides[MAX_AXES];
        find_strides(layout, layout->item_size, strides);
        return texts_from_axis(ctx, layout, strides, 0, data);
    }
    SCOPED_ITEM text = item_new(ctx, ITEM_TEXT);
    bool decoded = text && add_text(ctx, layout, data, &text->text) && text_check(ctx, &text->text);
    return decoded ? item_take(&text) : NULL;
}
