/* The two forms of the file. */
#include "ops/formats/foreign.h"
#include "ops/formats/format.h"
#include "ops/formats/torch/torch.h"

#define PICKLE_NAME "data.pkl"

static bool holds(Bytes bytes, Bytes part) {
    return memmem(bytes.start, (size_t)bytes.length, part.start, (size_t)part.length) != NULL;
}

static Bytes first_bytes(Bytes file, int64_t count) {
    return (Bytes){file.start, min_int(file.length, count)};
}

/* ---- The zip form ---- */

/* The pickle is the first entry, unless other tools than torch.save made the archive. */
static bool is_zip_form(Bytes file) {
    enum { NAME_SIZE_AT = 26, HEAD = 1 << 10, TAIL = 1 << 20 };
    if (!is_zip(file)) return false;
    Cursor header = {file, false};
    cursor_take(&header, NAME_SIZE_AT);
    uint64_t name_size = cursor_number(&header, 4) & 0xffff;
    if (bytes_have_suffix(cursor_take(&header, name_size), npy_format.extension)) return false;
    return holds(first_bytes(file, HEAD), BYTES("/" PICKLE_NAME)) ||
           holds(bytes_after(file, max_int(file.length - TAIL, 0)), BYTES("/" PICKLE_NAME));
}

bool torch_find_entry(Context *ctx, const TorchFile *file, const char *subfolder, Bytes name,
                      int64_t *index) {
    SCOPED_TEXT path = {0};
    text_append(&path, file->folder);
    text_add(&path, subfolder);
    text_append(&path, name);
    if (!text_check(ctx, &path)) return false;
    *index = libzip.name_locate(file->zip->zip, text_string(&path), 0);
    return true;
}

/* torch.save can be told to write no checksums. */
static Input *read_entry(Context *ctx, const TorchFile *file, int64_t index, Bytes *contents) {
    zip_stat_t status;
    int64_t offset = 0;
    if (!zip_entry_status(ctx, file->zip, index, &status) || !zip_entry_check(ctx, &status))
        return NULL;
    Input *input = status.crc ? zip_entry_unpack(ctx, file->zip, &status)
                              : zip_entry_locate(ctx, file->zip, &status, &offset);
    if (input) *contents = (Bytes){input->bytes.start + offset, (int64_t)status.size};
    return input;
}

/* Sets the folder, which may have any name. */
static Input *read_pickle_entry(Context *ctx, TorchFile *file, Bytes *contents) {
    for (int64_t i = 0; i < libzip.get_num_entries(file->zip->zip, 0); i++) {
        zip_stat_t status;
        if (!zip_entry_status(ctx, file->zip, i, &status)) return NULL;
        const char *slash = strchr(status.name, '/');
        if (!slash || strcmp(slash + 1, PICKLE_NAME) != 0) continue;
        file->folder = bytes_between(status.name, slash + 1);
        return read_entry(ctx, file, i, contents);
    }
    return fail_null(ctx, "it is a zip archive with no " PICKLE_NAME ", so not one of PyTorch's");
}

static bool read_byte_order(Context *ctx, TorchFile *file) {
    int64_t index;
    if (!torch_find_entry(ctx, file, "", BYTES("byteorder"), &index)) return false;
    Bytes order = BYTES("little");
    SCOPED_INPUT entry = index >= 0 ? read_entry(ctx, file, index, &order) : NULL;
    file->is_swapped = bytes_are(order, "big");
    return index < 0 || entry;
}

static Item *read_zip_form(Context *ctx, Input *input) {
    SCOPED_ZIP_READER zip = zip_reader_open(ctx, input);
    TorchFile file = {.input = input, .zip = zip};
    Cursor cursor = {0};
    SCOPED_INPUT entry = zip ? read_pickle_entry(ctx, &file, &cursor.rest) : NULL;
    if (!entry || !read_byte_order(ctx, &file)) return NULL;
    SCOPED_PICKLES pickles = {0};
    Pickled *root = pickle_read(ctx, &pickles, &cursor);
    return root ? torch_objects(ctx, &file, &pickles, root) : NULL;
}

/* ---- The older form: five pickles, then each storage after its count of elements ---- */

static bool is_older_form(Bytes file) {
    Bytes magic = BYTES("\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19");
    return bytes_begin(file, BYTES("\x80")) && holds(first_bytes(file, 24), magic);
}

/* A record of the size of an element, by the storage's key. */
static Item *find_item_sizes(Context *ctx, const Pickles *pickles) {
    SCOPED_ITEM sizes = item_new(ctx, ITEM_RECORD);
    for (const Pickled *object = pickles->last; sizes && object; object = object->previous) {
        Bytes key;
        int64_t size;
        if (!torch_storage_key(object, &key, &size)) continue;
        if (!record_put(ctx, sizes, key, item_of_number(ctx, scalar_int(size)))) return NULL;
    }
    return item_take(&sizes);
}

static bool add_storage(Context *ctx, TorchFile *file, Bytes key, Bytes data) {
    int64_t offset = data.start - file->input->bytes.start;
    return record_put(ctx, file->offsets, key, item_of_number(ctx, scalar_int(offset))) &&
           record_put(ctx, file->sizes, key, item_of_number(ctx, scalar_int(data.length)));
}

static bool find_storages(Context *ctx, TorchFile *file, const Pickles *pickles,
                          const Pickled *keys, Cursor cursor) {
    SCOPED_ITEM item_sizes = find_item_sizes(ctx, pickles);
    const char *previous = cursor.rest.start;
    for (int64_t i = 0; item_sizes && i < keys->count; i++) {
        const Pickled *key = keys->items[i];
        const Item *each = key->kind == PICKLED_TEXT ? record_find(item_sizes, key->bytes) : NULL;
        if (!each) return fail(ctx, "it is damaged: one of its storages has no known type");
        uint64_t size, count = cursor_number(&cursor, 8);
        cursor.is_cut |= __builtin_mul_overflow(count, each->number.natural, &size);
        Bytes data = cursor_take(&cursor, size);
        if (cursor.is_cut) return fail(ctx, "it is cut short, inside its tensors");
        if (!add_storage(ctx, file, key->bytes, data)) return false;
        /* Reading the count brought in the pages on both sides of it. */
        input_done_with(file->input, bytes_between(previous, bytes_end(data)));
        previous = data.start;
    }
    return item_sizes != NULL;
}

static Item *read_older_form(Context *ctx, Input *input) {
    enum { MAGIC, VERSION, MACHINE, ROOT, KEYS, PICKLES };
    SCOPED_PICKLES pickles = {0};
    Cursor cursor = {input->bytes, false};
    Pickled *parts[PICKLES];
    for (int i = 0; i < PICKLES; i++) {
        parts[i] = pickle_read(ctx, &pickles, &cursor);
        if (!parts[i]) return NULL;
    }
    SCOPED_ITEM offsets = item_new(ctx, ITEM_RECORD);
    SCOPED_ITEM sizes = offsets ? item_new(ctx, ITEM_RECORD) : NULL;
    TorchFile file = {.input = input, .offsets = offsets, .sizes = sizes};
    if (!sizes || !find_storages(ctx, &file, &pickles, parts[KEYS], cursor)) return NULL;
    return torch_objects(ctx, &file, &pickles, parts[ROOT]);
}

/* ---- Either ---- */

static bool is_torch(Bytes file) {
    return is_zip_form(file) || is_older_form(file);
}

static Item *torch_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    if (is_zip(input->bytes)) return read_zip_form(ctx, input);
    if (is_older_form(input->bytes)) return read_older_form(ctx, input);
    return fail_unmarked(ctx, input->bytes, "from torch.save");
}

const Format torch_format = {.name = "pt",
                             .extension = ".pt",
                             .other_extensions = {".pth", ".ckpt"},
                             .recognises = is_torch,
                             .read = torch_read};
