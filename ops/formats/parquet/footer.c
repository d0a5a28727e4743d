/* A file is "PAR1", the chunks, the footer, its size in 4 bytes, and "PAR1" again. */
#include "ops/base/memory.h"
#include "ops/formats/foreign.h"
#include "ops/formats/parquet/parquet.h"

enum { MARK_SIZE = 4, TAIL_SIZE = 8 };

/* So that no sum or product of them overflows. */
static const int64_t MOST_ENTRIES = (int64_t)1 << 40;

void parquet_release(ParquetFile *file) {
    if (!file || --file->refs > 0) return;
    input_release(file->input);
    memory_free(file->leaves);
    memory_free(file->group_rows);
    memory_free(file->chunks);
    memory_free(file);
}

static bool find_footer(Context *ctx, Bytes whole, Bytes *footer) {
    if (bytes_begin(whole, BYTES("PARE"))) return fail(ctx, "it is encrypted");
    if (!bytes_begin(whole, BYTES("PAR1"))) return fail_unmarked(ctx, whole, "Parquet");
    int64_t room = whole.length - MARK_SIZE - TAIL_SIZE;
    if (room < 0 || !bytes_are(bytes_after(whole, whole.length - MARK_SIZE), "PAR1"))
        return fail(ctx, "it is cut short, as it does not end in a Parquet footer");
    Cursor tail = {.rest = bytes_after(whole, whole.length - TAIL_SIZE)};
    int64_t size = (int64_t)cursor_number(&tail, 4);
    if (size > room) return fail_damaged(ctx, "its footer is longer than the file");
    *footer = (Bytes){bytes_end(whole) - TAIL_SIZE - size, size};
    return true;
}

static bool read_chunk(Context *ctx, Cursor *places, Bytes body, Chunk *chunk) {
    ThriftStruct place;
    if (!thrift_read(places, &place)) return fail_damaged(ctx, "its footer lacks a column");
    if (place.at[PLACE_ENCRYPTION].type) return fail(ctx, "it is encrypted");
    if (place.at[PLACE_FILE].bytes.length > 0)
        return fail(ctx, "it only describes other files, such as %s",
                    in_quotes(place.at[PLACE_FILE].bytes).text);
    ThriftStruct about = thrift_inner(place.at[PLACE_CHUNK]);
    int64_t start = about.at[CHUNK_DATA_START].number;
    int64_t dictionary = about.at[CHUNK_DICTIONARY_START].number;
    if (dictionary > 0 && (dictionary < start || start == 0)) start = dictionary;
    int64_t entries = about.at[CHUNK_VALUES].number;
    if (start < 0 || start > body.length || entries < 0 || entries > MOST_ENTRIES)
        return fail_damaged(ctx, "a column lies outside the file");
    *chunk = (Chunk){bytes_after(body, start), about.at[CHUNK_CODEC].number, entries,
                     thrift_inner(about.at[CHUNK_STATISTICS]).at[STATISTICS_NULLS].number};
    return true;
}

static bool read_group(Context *ctx, ParquetFile *file, Cursor *groups, Bytes body) {
    ThriftStruct group;
    bool is_read = thrift_read(groups, &group);
    int64_t rows = group.at[GROUP_ROWS].number;
    if (!is_read || group.at[GROUP_COLUMNS].number != file->leaf_count || rows < 0 ||
        rows > MOST_ENTRIES - file->rows)
        return fail_damaged(ctx, "a group of rows does not fit its columns");
    Cursor places = {.rest = group.at[GROUP_COLUMNS].bytes};
    for (int64_t i = 0; i < file->leaf_count; i++) {
        Chunk *chunk = &file->chunks[file->group_count * file->leaf_count + i];
        if (!read_chunk(ctx, &places, body, chunk)) return false;
        if (chunk->entries < rows || (chunk->entries > rows && !file->leaves[i].lists))
            return fail_damaged(ctx, "its columns differ in length");
    }
    file->rows += file->group_rows[file->group_count++] = rows;
    return keep_going(ctx);
}

static bool read_groups(Context *ctx, ParquetFile *file, ThriftField list, Bytes body) {
    if (list.number < 0 || list.number > list.bytes.length / max_int(file->leaf_count, 1))
        return fail_damaged(ctx, "its footer lacks a column");
    file->group_rows = memory_alloc(ctx, (size_t)list.number, sizeof *file->group_rows);
    if (file->group_rows)
        file->chunks = memory_alloc(ctx, (size_t)(list.number * file->leaf_count), sizeof(Chunk));
    Cursor groups = {.rest = list.bytes};
    while (file->chunks && file->group_count < list.number) {
        if (!read_group(ctx, file, &groups, body)) return false;
    }
    return file->chunks != NULL;
}

static bool read_notes(Context *ctx, ParquetFile *file, ThriftField list) {
    Cursor notes = {.rest = list.bytes};
    for (ThriftStruct note; notes.rest.length > 0 && thrift_read(&notes, &note);) {
        if (bytes_are(note.at[NOTE_KEY].bytes, "ARROW:schema"))
            return parquet_apply_arrow_schema(ctx, file, note.at[NOTE_VALUE].bytes);
    }
    return true;
}

/* Integers and bools with a gap load as floats. In a list, the footer counts empty ones too. */
static void foresee_gaps(ParquetFile *file) {
    for (int64_t i = 0; i < file->leaf_count; i++) {
        Leaf *leaf = &file->leaves[i];
        if (leaf->meaning != MEANS_INTEGER || leaf->tag || leaf->lists) continue;
        for (int64_t group = 0; group < file->group_count; group++) {
            if (chunk_of(file, group, i)->nulls > 0) leaf->dtype = DTYPE_FLOAT64;
        }
    }
}

static Item *read_footer(Context *ctx, ParquetFile *file) {
    Bytes whole = file->input->bytes;
    Cursor cursor = {0};
    if (!find_footer(ctx, whole, &cursor.rest)) return NULL;
    Bytes body = bytes_between(whole.start, cursor.rest.start);
    ThriftStruct footer;
    if (!thrift_read(&cursor, &footer) && !fail_damaged(ctx, "its footer cannot be read"))
        return NULL;
    SCOPED_ITEM tree = parquet_read_schema(ctx, file, footer.at[FILE_SCHEMA]);
    if (!tree || !read_groups(ctx, file, footer.at[FILE_GROUPS], body) ||
        !read_notes(ctx, file, footer.at[FILE_NOTES]))
        return NULL;
    if (file->rows < footer.at[FILE_ROWS].number && file->leaf_count > 0 &&
        !fail_damaged(ctx, "some of its rows are missing"))
        return NULL;
    foresee_gaps(file);
    return item_take(&tree);
}

ParquetFile *parquet_open(Context *ctx, Input *input, Item **tree) {
    ParquetFile *file = memory_alloc(ctx, 1, sizeof *file);
    if (!file) return NULL;
    *file = (ParquetFile){.refs = 1, .input = input_retain(input)};
    *tree = read_footer(ctx, file);
    if (!*tree) parquet_release(file);
    return *tree ? file : NULL;
}
