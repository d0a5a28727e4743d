/* Pages of the first version, which every reader knows. Text has a dictionary, and all else is
 * plain. */
#include "ops/base/memory.h"
#include "ops/formats/parquet/codecs.h"
#include "ops/formats/parquet/decoder.h"
#include "ops/formats/parquet/writer.h"
#include "ops/offsets.h"

enum { ENTRIES_IN_PAGE = 1 << 16, LARGEST_PAGE = 1 << 30 };

typedef struct {
    Context *ctx;
    const Field *field;
    WrittenChunk *chunk;
    Text body;
    char *packed;
    uint32_t *numbers;   /* Levels or indices, on their way into the body. */
    uint32_t *positions; /* For each code of text, one more than its place in the dictionary. */
    int64_t packed_capacity, number_capacity;
    uint32_t dictionary_size;
} Pages;

static void pages_free(Pages *pages) {
    text_free(&pages->body);
    memory_free(pages->packed);
    memory_free(pages->numbers);
    memory_free(pages->positions);
}

static int64_t first_element(const Tensor *values, int64_t row) {
    return (tensor_is_batch(values) ? batch_offsets(values)[row] : row) * step_size(values);
}

/* ---- Numbers of a few bits ---- */

static void add_packed(Text *out, const uint32_t *numbers, int64_t count, int bits) {
    int64_t start = out->length;
    text_repeat(out, '\0', (count + 7) / 8 * bits + 8);
    if (out->failed) return;
    char *at = out->bytes + start;
    uint64_t waiting = 0;
    for (int64_t i = 0, filled = 0; i < count; i++) {
        waiting |= (uint64_t)numbers[i] << filled;
        memcpy(at, &waiting, sizeof waiting);
        filled += bits;
        at += filled / 8;
        waiting >>= filled & ~7;
        filled &= 7;
    }
    out->length -= 8;
}

/* As one run, repeated or packed. */
static void add_run(Text *out, const uint32_t *numbers, int64_t count, int bits) {
    int64_t same = 0;
    while (same < count && numbers[same] == numbers[0]) same++;
    if (count == 0) return;
    text_add_varint(out, (uint64_t)(same == count ? 2 * count : (count + 7) / 8 * 2 + 1));
    if (same == count) text_add_bytes(out, (const char *)numbers, (size_t)(bits + 7) / 8);
    if (same < count) add_packed(out, numbers, count, bits);
}

static void add_levels(Pages *pages, int64_t count, int most) {
    Text *body = &pages->body;
    int64_t start = body->length;
    text_repeat(body, '\0', 4);
    add_run(body, pages->numbers, count, bits_for((uint32_t)most));
    if (!body->failed)
        memcpy(body->bytes + start, &(uint32_t){(uint32_t)(body->length - start - 4)}, 4);
}

/* ---- The parts of a page ---- */

typedef struct {
    int64_t first_row, end_row, entries;
} Stretch;

static void add_repetitions(Pages *pages, Stretch stretch) {
    const Tensor *values = pages->field->values;
    int lists = field_lists(pages->field);
    uint32_t *level = pages->numbers;
    for (int64_t row = stretch.first_row; row < stretch.end_row; row++) {
        *level++ = 0;
        for (int64_t i = 1, count = first_element(values, row + 1) - first_element(values, row);
             i < count; i++) {
            int depth = lists;
            for (int64_t rest = i, axis = values->ndim - 1;
                 depth > 1 && rest % values->shape[axis] == 0; depth--)
                rest /= values->shape[axis--];
            *level++ = (uint32_t)depth;
        }
    }
    add_levels(pages, stretch.entries, lists);
}

static void add_definitions(Pages *pages, Stretch stretch) {
    const Tensor *values = pages->field->values;
    bool is_optional = field_is_optional(pages->field);
    uint32_t *level = pages->numbers, most = (uint32_t)field_lists(pages->field) + is_optional;
    for (int64_t row = stretch.first_row, i = first_element(values, row); row < stretch.end_row;
         row++) {
        int64_t end = first_element(values, row + 1);
        if (i == end) *level++ = 0;
        for (; i < end; i++) *level++ = most - (is_optional && integers_of(values)[i] == NAT);
    }
    for (int64_t i = 0; i < stretch.entries; i++) pages->chunk->nulls += pages->numbers[i] != most;
    add_levels(pages, stretch.entries, (int)most);
}

static bool add_dates(Pages *pages, const int64_t *codes, int64_t count) {
    size_t size = field_has_days(pages->field) ? 4 : 8;
    int64_t start = pages->body.length;
    text_repeat(&pages->body, '\0', count * (int64_t)size);
    if (!text_check(pages->ctx, &pages->body)) return false;
    for (pages->body.length = start; count > 0; count--, codes++) {
        if (*codes == NAT) continue;
        if (size == 4 && *codes != (int32_t)*codes)
            return fail(pages->ctx, "a date is too far off for Parquet");
        memcpy(pages->body.bytes + pages->body.length, codes, size);
        pages->body.length += (int64_t)size;
    }
    return true;
}

static bool add_values(Pages *pages, int64_t first, int64_t count) {
    const Tensor *values = pages->field->values;
    const char *data = values->data + first * dtype_size(values->dtype);
    if (field_is_optional(pages->field))
        return add_dates(pages, integers_of(values) + first, count);
    if (pages->positions) {
        int bits = bits_for(pages->dictionary_size | 1);
        for (int64_t i = 0; i < count; i++)
            pages->numbers[i] = pages->positions[codes_of(values)[first + i]] - 1;
        text_repeat(&pages->body, (char)bits, 1);
        add_run(&pages->body, pages->numbers, count, bits);
    } else if (values->dtype == DTYPE_BOOL) {
        for (int64_t i = 0; i < count; i++) pages->numbers[i] = (uint8_t)data[i];
        add_packed(&pages->body, pages->numbers, count, 1);
    } else {
        text_add_bytes(&pages->body, data, (size_t)(count * dtype_size(values->dtype)));
    }
    return true;
}

/* ---- Pages ---- */

static void add_header(Pages *pages, int type, int64_t count, int64_t size) {
    ThriftWriter header = {.out = &pages->chunk->pages};
    thrift_put(&header, PAGE_TYPE, THRIFT_I32, type);
    thrift_put(&header, PAGE_PLAIN_SIZE, THRIFT_I32, pages->body.length);
    thrift_put(&header, PAGE_SIZE_IN_FILE, THRIFT_I32, size);
    bool is_data = type == PAGE_OF_DATA;
    ThriftWriter about = thrift_open(&header, is_data ? PAGE_DATA : PAGE_DICTIONARY);
    thrift_put(&about, DATA_VALUES, THRIFT_I32, count);
    thrift_put(&about, DATA_ENCODING, THRIFT_I32,
               is_data && pages->positions ? ENCODING_DICTIONARY : ENCODING_PLAIN);
    if (is_data) thrift_put(&about, DATA_DEFINITION_ENCODING, THRIFT_I32, ENCODING_RUNS);
    if (is_data) thrift_put(&about, DATA_REPETITION_ENCODING, THRIFT_I32, ENCODING_RUNS);
    thrift_close(about);
    thrift_close(header);
}

static bool finish_page(Pages *pages, int type, int64_t count) {
    WrittenChunk *chunk = pages->chunk;
    Bytes body = bytes_of_text(&pages->body);
    if (body.length > LARGEST_PAGE || count > LARGEST_PAGE)
        return fail(pages->ctx, "a row, or the text of a group of rows, passes 1 GiB");
    if (!text_check(pages->ctx, &pages->body) ||
        !page_pack(pages->ctx, &body, &pages->packed, &pages->packed_capacity))
        return false;
    int64_t start = chunk->pages.length;
    add_header(pages, type, count, body.length);
    chunk->plain_size += chunk->pages.length - start + pages->body.length;
    text_append(&chunk->pages, body);
    pages->body.length = 0;
    return text_check(pages->ctx, &chunk->pages);
}

static bool write_dictionary(Pages *pages, int64_t first, int64_t end) {
    const Field *field = pages->field;
    pages->positions =
        memory_zeroed(pages->ctx, (size_t)field->vocabulary->count, sizeof(uint32_t));
    for (int64_t i = first; pages->positions && i < end; i++) {
        int32_t code = codes_of(field->values)[i];
        if (pages->positions[code]) continue;
        pages->positions[code] = ++pages->dictionary_size;
        Bytes string = vocabulary_string(field->vocabulary, code);
        text_add_bytes(&pages->body, (const char *)&string.length, 4);
        text_append(&pages->body, string);
    }
    return pages->positions && finish_page(pages, PAGE_OF_DICTIONARY, pages->dictionary_size);
}

static bool write_data(Pages *pages, Stretch stretch) {
    const Field *field = pages->field;
    if (!memory_reserve(pages->ctx, &pages->numbers, &pages->number_capacity, stretch.entries,
                        sizeof(uint32_t)))
        return false;
    if (field_lists(field)) add_repetitions(pages, stretch);
    if (field_lists(field) || field_is_optional(field)) add_definitions(pages, stretch);
    int64_t first = first_element(field->values, stretch.first_row);
    pages->chunk->entries += stretch.entries;
    return add_values(pages, first, first_element(field->values, stretch.end_row) - first) &&
           finish_page(pages, PAGE_OF_DATA, stretch.entries);
}

/* Whole rows, of which an empty one takes an entry too. */
static Stretch next_stretch(const Tensor *values, int64_t row, int64_t end) {
    if (!tensor_is_batch(values)) {
        int64_t rows = min_int(end - row, max_int(1, ENTRIES_IN_PAGE / step_size(values)));
        return (Stretch){row, row + rows, rows * step_size(values)};
    }
    Stretch stretch = {row, .end_row = row};
    for (; stretch.end_row < end && stretch.entries < ENTRIES_IN_PAGE; stretch.end_row++)
        stretch.entries += max_int(1, first_element(values, stretch.end_row + 1) -
                                          first_element(values, stretch.end_row));
    return stretch;
}

bool write_chunk(Context *ctx, const Field *field, int64_t first_row, int64_t rows,
                 WrittenChunk *chunk) {
    __attribute__((cleanup(pages_free))) Pages pages = {ctx, field, .chunk = chunk};
    int64_t end = first_row + rows;
    if (field->vocabulary && !write_dictionary(&pages, first_element(field->values, first_row),
                                               first_element(field->values, end)))
        return false;
    chunk->data_start = chunk->pages.length;
    for (Stretch stretch = {.end_row = first_row}; stretch.end_row < end;) {
        stretch = next_stretch(field->values, stretch.end_row, end);
        if (!write_data(&pages, stretch)) return false;
    }
    return true;
}
