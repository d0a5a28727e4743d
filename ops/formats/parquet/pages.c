/* The pages of a chunk: perhaps a dictionary, and then data in either version. */
#include "ops/base/decimal.h"
#include "ops/base/memory.h"
#include "ops/formats/parquet/codecs.h"
#include "ops/formats/parquet/levels.h"

enum { LET_GO_AFTER = 1 << 20 }; /* Bytes of a mapped file. */

void *workspace_room(Workspace *workspace, Room room, int64_t count, int64_t size) {
    __auto_type own = &workspace->rooms[room];
    if (own->bytes && count * size <= own->capacity) return own->bytes;
    memory_free(own->bytes);
    own->capacity = count * size + count * size / 4;
    return own->bytes = memory_alloc(&workspace->ctx, (size_t)own->capacity, 1);
}

/* ---- Values ---- */

ALWAYS_INLINE void gather(char *out, const char *from, const uint32_t *indices, int64_t count,
                          size_t size) {
    for (int64_t i = 0; i < count; i++) memcpy(out + i * size, from + indices[i] * size, size);
}

static bool look_up(Decoder *decoder, Bytes data, int64_t count, char *out) {
    uint32_t *indices = workspace_room(decoder->workspace, ROOM_INDICES, count, sizeof *indices);
    Cursor cursor = {.rest = data};
    int bits = (int)cursor_number(&cursor, 1);
    if (!indices || !check(decoder, bits <= 32 && decode_runs(cursor.rest, bits, count, indices),
                           "a page lacks some of its values"))
        return false;
    uint32_t largest = 0;
    for (int64_t i = 0; i < count; i++) largest = indices[i] > largest ? indices[i] : largest;
    if (!check(decoder, largest < decoder->dictionary_size, "a value is not in its dictionary"))
        return false;
    const char *dictionary = decoder->workspace->rooms[ROOM_DICTIONARY].bytes;
    switch (dtype_size(decoder->leaf->dtype)) {
    case 1: gather(out, dictionary, indices, count, 1); break;
    case 2: gather(out, dictionary, indices, count, 2); break;
    case 4: gather(out, dictionary, indices, count, 4); break;
    default: gather(out, dictionary, indices, count, 8);
    }
    return true;
}

static bool decode_elements(Decoder *decoder, int64_t encoding, Bytes data, int64_t count,
                            char *out) {
    if (count == 0) return true;
    if (encoding == ENCODING_DICTIONARY || encoding == ENCODING_OLD_DICTIONARY)
        return look_up(decoder, data, count, out);
    Values values = {.count = count};
    return decode_values(decoder->workspace, decoder->leaf, encoding, data, &values) &&
           make_elements(decoder, &values, out);
}

static bool decode_data(Decoder *decoder, const Page *page) {
    Places places;
    if (!find_places(decoder, page, &places)) return false;
    char *out = decoder->out + decoder->filled * dtype_size(decoder->leaf->dtype);
    decoder->filled += places.count;
    return decode_elements(decoder, page->encoding, page->values, places.known, out) &&
           (!places.levels || spread_around_gaps(decoder, &places, out));
}

/* ---- Pages ---- */

static bool unpack(Decoder *decoder, Bytes *data, int64_t size) {
    if (decoder->chunk->codec == CODEC_NONE) return true;
    if (!check(decoder, size >= 0 && size <= INT32_MAX, "a page has a wrong size")) return false;
    char *room = workspace_room(decoder->workspace, ROOM_PAGE, size, 1);
    if (!room || !page_unpack(&decoder->workspace->ctx, decoder->chunk->codec, *data, room, size))
        return false;
    *data = (Bytes){room, size};
    return true;
}

static bool read_dictionary(Decoder *decoder, const ThriftStruct *header, Bytes body) {
    int64_t count = thrift_inner(header->at[PAGE_DICTIONARY]).at[DATA_VALUES].number;
    if (!unpack(decoder, &body, header->at[PAGE_PLAIN_SIZE].number) ||
        !check(decoder, count >= 0 && count <= min_int(8 * body.length, INT32_MAX),
               "a dictionary lacks some of its values"))
        return false;
    char *room = workspace_room(decoder->workspace, ROOM_DICTIONARY, count,
                                dtype_size(decoder->leaf->dtype));
    decoder->dictionary_size = count;
    return room && decode_elements(decoder, ENCODING_PLAIN, body, count, room);
}

/* The levels are compressed with the values, and each has its size before it. */
static bool open_first_version(Decoder *decoder, const ThriftStruct *header, Bytes body,
                               Page *page) {
    const Leaf *leaf = decoder->leaf;
    ThriftStruct about = thrift_inner(header->at[PAGE_DATA]);
    if ((leaf->lists && about.at[DATA_REPETITION_ENCODING].number != ENCODING_RUNS) ||
        (leaf->most_defined && about.at[DATA_DEFINITION_ENCODING].number != ENCODING_RUNS))
        return fail(&decoder->workspace->ctx,
                    "its levels have an obsolete encoding, which tsr does not read");
    if (!unpack(decoder, &body, header->at[PAGE_PLAIN_SIZE].number)) return false;
    Cursor cursor = {.rest = body};
    *page = (Page){about.at[DATA_VALUES].number, .encoding = about.at[DATA_ENCODING].number};
    page->repetitions = cursor_counted(&cursor, leaf->lists ? 4 : 0);
    page->definitions = cursor_counted(&cursor, leaf->most_defined ? 4 : 0);
    page->values = cursor.rest;
    return check(decoder, !cursor.is_cut, "a page lacks some of its levels");
}

static bool open_second_version(Decoder *decoder, const ThriftStruct *header, Bytes body,
                                Page *page) {
    ThriftStruct about = thrift_inner(header->at[PAGE_DATA_V2]);
    Cursor cursor = {.rest = body};
    *page = (Page){about.at[DATA_VALUES].number, .encoding = about.at[V2_ENCODING].number};
    page->repetitions = cursor_take(&cursor, (uint64_t)about.at[V2_REPETITION_SIZE].number);
    page->definitions = cursor_take(&cursor, (uint64_t)about.at[V2_DEFINITION_SIZE].number);
    page->values = cursor.rest;
    int64_t size =
        max_int(header->at[PAGE_PLAIN_SIZE].number, -1) - (body.length - cursor.rest.length);
    return check(decoder, !cursor.is_cut, "a page lacks some of its levels") &&
           (about.at[V2_IS_COMPRESSED].type == THRIFT_FALSE ||
            unpack(decoder, &page->values, size));
}

/* Takes the page's entries off those that are `left`. */
static bool read_page(Decoder *decoder, Cursor *pages, int64_t *left) {
    ThriftStruct header;
    thrift_read(pages, &header);
    Bytes body = cursor_take(pages, (uint64_t)header.at[PAGE_SIZE_IN_FILE].number);
    if (!check(decoder,
               !pages->is_cut && header.at[PAGE_SIZE_IN_FILE].type && body.length <= INT32_MAX,
               "a page's header cannot be read") ||
        (header.at[PAGE_CHECKSUM].type &&
         !page_check(&decoder->workspace->ctx, body, (uint32_t)header.at[PAGE_CHECKSUM].number)))
        return false;
    int64_t type = header.at[PAGE_TYPE].number;
    if (type == PAGE_OF_DICTIONARY) return read_dictionary(decoder, &header, body);
    if (type != PAGE_OF_DATA && type != PAGE_OF_DATA_V2) return true;
    Page page;
    if (!(type == PAGE_OF_DATA ? open_first_version : open_second_version)(decoder, &header, body,
                                                                           &page) ||
        !check(decoder, page.entries >= 0 && page.entries <= min_int(*left, INT32_MAX),
               "a page has too many values"))
        return false;
    *left -= page.entries;
    return decode_data(decoder, &page);
}

bool decode_chunk(Decoder *decoder) {
    Cursor pages = {.rest = decoder->chunk->pages};
    const char *kept = pages.rest.start;
    for (int64_t left = decoder->chunk->entries; left > 0;) {
        if (*decoder->workspace->interrupted || !read_page(decoder, &pages, &left)) return false;
        if (pages.rest.start - kept < LET_GO_AFTER) continue;
        input_done_with(decoder->input, bytes_between(kept, pages.rest.start));
        kept = pages.rest.start;
    }
    if (decoder->input->bytes.length > LET_GO_AFTER)
        input_done_with(decoder->input, bytes_between(kept, pages.rest.start));
    return check(decoder, !decoder->leaf->lists || decoder->lists[0].count == decoder->rows,
                 "its columns differ in length");
}
