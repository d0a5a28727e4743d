#include "ops/formats/foreign.h"
#include "ops/formats/format.h"
#include "ops/formats/gguf/gguf.h"

#include <stdio.h>

typedef struct {
    Bytes name;
    Shape shape;
    uint64_t type, offset;
} Entry;

static bool is_gguf(Bytes file) {
    return bytes_begin(file, BYTES("GGUF")) && file.length > 6 && file.start[6] == 0;
}

/* The file gives the fastest axis first. */
static bool read_entry(Context *ctx, Cursor *cursor, Entry *entry) {
    entry->name = cursor_counted(cursor, 8);
    uint64_t ndim = cursor_number(cursor, 4);
    bool is_valid = ndim <= MAX_AXES && bytes_are_utf8(entry->name);
    entry->shape.ndim = is_valid ? (int)ndim : 0;
    for (int axis = entry->shape.ndim - 1; axis >= 0; axis--) {
        entry->shape.sizes[axis] = (int64_t)cursor_number(cursor, 8);
        is_valid &= entry->shape.sizes[axis] >= 0;
    }
    entry->type = cursor_number(cursor, 4);
    entry->offset = cursor_number(cursor, 8);
    return (is_valid && !cursor->is_cut) || gguf_fail_cut(ctx);
}

static bool find_layout(Context *ctx, const Entry *entry, const GgufType *type,
                        StoredLayout *layout) {
    const Shape *shape = &entry->shape;
    *layout = (StoredLayout){CODING_PLAIN, type->dtype,
                             type->block_length > 1 ? 4 : type->block_size, .shape = *shape};
    if (!layout_count(ctx, layout)) return false;
    if (type->block_length == 1) return true;
    snprintf(layout->stored_type, sizeof layout->stored_type, "%s", type->name);
    layout->stored_size = layout->count / type->block_length * type->block_size;
    return (shape->ndim > 0 && shape->sizes[shape->ndim - 1] % type->block_length == 0) ||
           fail(ctx, "it is damaged: its rows are not whole blocks of %s", type->name);
}

static Item *entry_member(Context *ctx, Input *input, const Entry *entry, int64_t data_start) {
    const GgufType *type = gguf_type(entry->type);
    if (!type) {
        char words[32];
        snprintf(words, sizeof words, "GGUF type %llu", (unsigned long long)entry->type);
        return unknown_member(ctx, input, entry->name, &entry->shape, bytes_of(words), 0);
    }
    StoredLayout layout;
    if (!find_layout(ctx, entry, type, &layout)) return unreadable_member(ctx, input, entry->name);
    int64_t size = layout_bytes_in_file(&layout), room = input->bytes.length - data_start - size;
    if (size > 0 && (room < 0 || entry->offset > (uint64_t)room))
        return fail_null(ctx, "it is cut short, inside %s", in_quotes(entry->name).text);
    int64_t offset = size > 0 ? data_start + (int64_t)entry->offset : 0;
    if (type->widen) return gguf_block_member(ctx, input, entry->name, &layout, type, offset);
    if (type->dtype == DTYPE_NONE)
        return unknown_member(ctx, input, entry->name, &entry->shape, bytes_of(type->name), size);
    return stored_member(ctx, input, entry->name, &layout, placed_at(offset, &layout));
}

/* The data starts at the first multiple of the alignment after the entries. */
static bool find_data(Context *ctx, const Input *input, const Item *metadata, Cursor cursor,
                      uint64_t count, int64_t *start) {
    const Item *stated = record_find(metadata, BYTES("general.alignment"));
    bool is_integer = stated && stated->kind == ITEM_NUMBER && stated->number.dtype == DTYPE_INT64;
    int64_t alignment = !stated ? 32 : is_integer ? stated->number.integer : 0;
    if (alignment <= 0 || alignment > UINT32_MAX)
        return fail(ctx, "it is damaged: its general.alignment is not a size");
    for (uint64_t i = 0; i < count; i++) {
        Entry entry;
        if (!read_entry(ctx, &cursor, &entry)) return false;
    }
    *start = (cursor.rest.start - input->bytes.start + alignment - 1) / alignment * alignment;
    return true;
}

static bool read_version(Context *ctx, Cursor *cursor) {
    uint64_t version = cursor_number(cursor, 8) >> 32;
    if (cursor->is_cut) return gguf_fail_cut(ctx);
    if (version >> 24 && !(version & 0xffffff))
        return fail(ctx, "it is big-endian, and tsr reads only little-endian GGUF");
    return version == 2 || version == 3 ||
           fail(ctx, "it is of GGUF version %d, and tsr reads 2 and 3", (int)version);
}

static Item *gguf_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    if (!bytes_begin(input->bytes, BYTES("GGUF"))) return fail_unmarked(ctx, input->bytes, "GGUF");
    Cursor cursor = {input->bytes, false};
    if (!read_version(ctx, &cursor)) return NULL;
    uint64_t count = cursor_number(&cursor, 8), keys = cursor_number(&cursor, 8);
    if (cursor.is_cut) return gguf_fail_cut(ctx);
    if (count > GGUF_MOST_ENTRIES) {
        return fail_null(ctx, "it claims %llu tensors, and the limit is %d",
                         (unsigned long long)count, GGUF_MOST_ENTRIES);
    }
    SCOPED_ITEM members = item_new(ctx, ITEM_RECORD);
    int64_t start = 0;
    if (!members || !(members->metadata = gguf_metadata(ctx, input, &cursor, keys)) ||
        !find_data(ctx, input, members->metadata, cursor, count, &start)) {
        return NULL;
    }
    for (uint64_t i = 0; i < count; i++) {
        Entry entry;
        if (!keep_going(ctx) || !read_entry(ctx, &cursor, &entry)) return NULL;
        if (record_find(members, entry.name))
            return fail_null(ctx, "two of its tensors are named %s", in_quotes(entry.name).text);
        if (!record_put(ctx, members, entry.name, entry_member(ctx, input, &entry, start)))
            return NULL;
    }
    return item_take(&members);
}

const Format gguf_format = {
    .name = "gguf", .extension = ".gguf", .recognises = is_gguf, .read = gguf_read};
