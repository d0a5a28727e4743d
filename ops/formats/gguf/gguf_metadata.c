/* The keys and values. A vocabulary is megabytes of strings, so arrays wait until they are used. */
#include "ops/formats/gguf/gguf.h"
#include "ops/formats/items/texts.h"

enum { TYPE_STRING = 8, TYPE_ARRAY = 9, DEEPEST = 8 };

static const DType dtypes[] = {DTYPE_UINT8,  DTYPE_INT8,    DTYPE_UINT16, DTYPE_INT16, DTYPE_UINT32,
                               DTYPE_INT32,  DTYPE_FLOAT32, DTYPE_BOOL,   DTYPE_NONE,  DTYPE_NONE,
                               DTYPE_UINT64, DTYPE_INT64,   DTYPE_FLOAT64};

typedef struct {
    Context *ctx;
    Input *input;
    Cursor *cursor;
    Bytes key;
    int64_t entries;
} Reader;

void *gguf_fail_cut(Context *ctx) {
    return fail_null(ctx, "it is cut short or damaged, inside its header");
}

/* ---- Strings ---- */

typedef struct {
    Member member;
    Bytes stored;
} Strings;

static Item *read_strings(Context *ctx, Member *member) {
    Cursor cursor = {((Strings *)member)->stored, false};
    SCOPED_ITEM strings = item_new(ctx, ITEM_STRINGS);
    for (int64_t i = 0; strings && i < member->layout.count; i++) {
        text_append_as_utf8(&strings->text, cursor_counted(&cursor, 8));
        if (!strings_end_one(ctx, strings)) return NULL;
    }
    return item_take(&strings);
}

static Item *skip_strings(Reader *reader, int64_t count) {
    static const MemberClass class = {.read = read_strings};
    Cursor *cursor = reader->cursor;
    const char *start = cursor->rest.start;
    for (int64_t i = 0; i < count && !cursor->is_cut; i++) cursor_counted(cursor, 8);
    Strings *self = member_new(reader->ctx, sizeof *self, &class, reader->input, reader->key);
    if (!self) return NULL;
    self->stored = bytes_between(start, cursor->rest.start);
    self->member.layout =
        (StoredLayout){CODING_BYTES, DTYPE_NONE, .shape = {1, {count}}, .count = count};
    input_done_with(reader->input, self->stored);
    return item_of_member(reader->ctx, &self->member);
}

/* ---- Values ---- */

static Item *read_value(Reader *reader, uint64_t type, int depth);

static Item *read_array(Reader *reader, int depth) {
    Context *ctx = reader->ctx;
    Cursor *cursor = reader->cursor;
    uint64_t type = cursor_number(cursor, 4), claimed = cursor_number(cursor, 8);
    if (claimed > (uint64_t)cursor->rest.length) return gguf_fail_cut(ctx);
    int64_t count = (int64_t)claimed;
    if (type == TYPE_STRING) return skip_strings(reader, count);
    if (type < COUNT_OF(dtypes) && type != TYPE_ARRAY) {
        StoredLayout layout = {CODING_PLAIN, dtypes[type], dtype_size(dtypes[type]),
                               .shape = {1, {count}}, .count = count};
        Bytes data = cursor_take(cursor, (uint64_t)layout_bytes(&layout));
        return stored_member(ctx, reader->input, reader->key, &layout,
                             placed_at(data.start - reader->input->bytes.start, &layout));
    }
    SCOPED_ITEM list = item_new(ctx, ITEM_LIST);
    for (int64_t i = 0; list && i < count; i++) {
        if (!item_append(ctx, list, read_value(reader, type, depth + 1))) return NULL;
    }
    return item_take(&list);
}

/* Sizes and counts become plain integers, which do not wrap as a uint32 would. */
static Item *read_number(Reader *reader, DType dtype) {
    uint64_t bits = cursor_number(reader->cursor, dtype_size(dtype));
    Scalar number = dtype == DTYPE_BOOL ? scalar_bool(bits) : scalar_load(dtype, &bits);
    if (dtype_is_integer(dtype) && scalar_fits(number, DTYPE_INT64))
        number = scalar_int(number.integer);
    return item_of_number(reader->ctx, number);
}

static Item *read_value(Reader *reader, uint64_t type, int depth) {
    Context *ctx = reader->ctx;
    if (type >= COUNT_OF(dtypes))
        return fail_null(ctx, "it is damaged: %s is of no known type", in_quotes(reader->key).text);
    if (++reader->entries > GGUF_MOST_ENTRIES || depth > DEEPEST) {
        return fail_null(ctx, "its metadata is past the limit of %d entries, nested %d deep",
                         GGUF_MOST_ENTRIES, DEEPEST);
    }
    SCOPED_ITEM value = type == TYPE_ARRAY ? read_array(reader, depth)
                        : type == TYPE_STRING
                            ? item_of_any_bytes(ctx, cursor_counted(reader->cursor, 8))
                            : read_number(reader, dtypes[type]);
    if (!value) return NULL;
    if (reader->cursor->is_cut) return gguf_fail_cut(ctx);
    return keep_going(ctx) ? item_take(&value) : NULL;
}

Item *gguf_metadata(Context *ctx, Input *input, Cursor *cursor, uint64_t count) {
    enum { LONGEST_KEY = 65535 };
    Reader reader = {.ctx = ctx, .input = input, .cursor = cursor};
    SCOPED_ITEM metadata = item_new(ctx, ITEM_RECORD);
    for (uint64_t i = 0; metadata && i < count; i++) {
        Bytes key = cursor_counted(cursor, 8);
        if (key.length > LONGEST_KEY || !bytes_are_utf8(key)) return gguf_fail_cut(ctx);
        reader.key = (Bytes){key.start, min_int(key.length, sizeof(Quoted))};
        if (!record_put(ctx, metadata, key, read_value(&reader, cursor_number(cursor, 4), 0)))
            return NULL;
    }
    return item_take(&metadata);
}
