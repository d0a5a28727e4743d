/* NumPy's .npz format: a zip archive of .npy files. */
#include "ops/base/memory.h"
#include "ops/formats/foreign.h"
#include "ops/formats/items/archive.h"
#include "ops/formats/npy/npy.h"
#include "ops/formats/npz/zip_library.h"

/* The most that deflate can achieve. A member that claims more is refused unread. */
enum { MAX_EXPANSION = 1032 };

/* ---- The archive, which its members share ---- */

typedef struct {
    int64_t refs;
    zip_t *zip;
    Input *input;
    int64_t position, forgotten;
} Archive;

static zip_int64_t read_input(Archive *archive, void *to, zip_uint64_t wanted) {
    enum { KEPT = 1 << 20 };
    Bytes file = archive->input->bytes;
    int64_t count = min_int((int64_t)wanted, input_size(archive->input) - archive->position);
    Context unheard = {0}; /* libzip reports the failure. */
    if (!input_copy(&unheard, archive->input, archive->position, to, count)) return -1;
    archive->forgotten = min_int(archive->forgotten, archive->position);
    archive->position += count;
    if (archive->position - archive->forgotten >= KEPT) {
        input_done_with(archive->input, bytes_between(file.start + archive->forgotten,
                                                      file.start + archive->position));
        archive->forgotten = archive->position;
    }
    return count;
}

static zip_int64_t seek_input(Archive *archive, void *data, zip_uint64_t size) {
    zip_int64_t position = libzip.source_seek_compute_offset(
        (zip_uint64_t)archive->position, (zip_uint64_t)input_size(archive->input), data, size,
        NULL);
    if (position >= 0) archive->position = position;
    return min_int(position, 0);
}

static zip_int64_t serve_input(void *state, void *data, zip_uint64_t size,
                               zip_source_cmd_t command) {
    Archive *archive = state;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_READ: return read_input(archive, data, size);
    case ZIP_SOURCE_SEEK: return seek_input(archive, data, size);
    case ZIP_SOURCE_TELL: return archive->position;
    case ZIP_SOURCE_ERROR: return report_zip_error(data, ZIP_ER_INCONS);
    case ZIP_SOURCE_STAT:
        ((zip_stat_t *)data)->size = (zip_uint64_t)input_size(archive->input);
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    default: return 0;
    }
}

static void archive_release(Archive *archive) {
    if (--archive->refs > 0) return;
    if (archive->zip) libzip.discard(archive->zip);
    input_release(archive->input);
    memory_free(archive);
}

/* ---- Streaming one entry ---- */

typedef struct {
    Member member;
    Archive *archive;
    zip_stat_t status;
    int64_t data_offset;
} Entry;

typedef struct {
    ByteStream stream;
    zip_file_t *file;
    int64_t left;
} EntryStream;

static bool read_entry_bytes(Context *ctx, ByteStream *stream, char *to, int64_t size) {
    EntryStream *self = (EntryStream *)stream;
    zip_int64_t count = size > 0 ? libzip.fread(self->file, to, (zip_uint64_t)size) : 0;
    zip_int64_t surplus = 0;
    self->left -= size;
    /* libzip checks the checksum on a read past the end. */
    if (count == size && self->left == 0) surplus = libzip.fread(self->file, &(char){0}, 1);
    if (count == size && surplus == 0) return true;
    zip_error_t *error = libzip.file_get_error(self->file);
    if (error->zip_err != ZIP_ER_OK) return fail_with_zip_error(ctx, error);
    return fail(ctx, "its data is damaged: it is not of the size that the archive gives");
}

static void close_entry(ByteStream *stream) {
    libzip.fclose(((EntryStream *)stream)->file);
    memory_free(stream);
}

static ByteStream *open_from_start(Context *ctx, Entry *entry) {
    EntryStream *self = memory_alloc(ctx, 1, sizeof *self);
    if (!self) return NULL;
    zip_file_t *file = libzip.fopen_index(entry->archive->zip, entry->status.index, 0);
    *self = (EntryStream){{read_entry_bytes, close_entry}, file, (int64_t)entry->status.size};
    if (file) return &self->stream;
    memory_free(self);
    fail_with_zip_error(ctx, libzip.get_error(entry->archive->zip));
    return NULL;
}

static ByteStream *open_entry(Context *ctx, Member *member) {
    Entry *entry = (Entry *)member;
    SCOPED_MEMORY char *head = memory_alloc(ctx, (size_t)entry->data_offset, 1);
    ByteStream *stream = head ? open_from_start(ctx, entry) : NULL;
    if (!stream || stream->read(ctx, stream, head, entry->data_offset)) return stream;
    stream->close(stream);
    return NULL;
}

/* ---- Entries as members ---- */

static bool check_expansion(Context *ctx, const zip_stat_t *status) {
    if (status->comp_method != ZIP_CM_STORE && status->comp_method != ZIP_CM_DEFLATE) {
        return fail(ctx, "it is compressed by zip method %d, and NumPy's is deflate",
                    status->comp_method);
    }
    int factor = status->comp_method == ZIP_CM_DEFLATE ? MAX_EXPANSION : 1;
    return status->size / (zip_uint64_t)factor <= status->comp_size ||
           fail(ctx, "its %llu bytes claim to expand to %llu, and the limit is %d times",
                (unsigned long long)status->comp_size, (unsigned long long)status->size, factor);
}

static bool describe_entry(Context *ctx, Member *member) {
    Entry *entry = (Entry *)member;
    if (!check_expansion(ctx, &entry->status)) return false;
    char prefix[NPY_PREFIX_SIZE];
    int64_t size = (int64_t)entry->status.size, known = min_int(size, sizeof prefix);
    SCOPED_STREAM stream = open_from_start(ctx, entry);
    if (!stream || !stream->read(ctx, stream, prefix, known) ||
        !npy_data_offset(ctx, (Bytes){prefix, known}, size, &entry->data_offset)) {
        return false;
    }
    SCOPED_MEMORY char *head = memory_alloc(ctx, (size_t)entry->data_offset, 1);
    return head &&
           stream->read(ctx, stream, mempcpy(head, prefix, sizeof prefix),
                        entry->data_offset - known) &&
           npy_layout(ctx, (Bytes){head, entry->data_offset}, size, &member->layout);
}

/* The fields of a record array are interleaved, so it is unpacked whole. */
static Item *read_entry(Context *ctx, Member *member) {
    Entry *entry = (Entry *)member;
    if (member->layout.coding != CODING_RECORD) return member_read_stream(ctx, member);
    SCOPED_INPUT unpacked = input_new(ctx, member->input->name, (int64_t)entry->status.size);
    SCOPED_STREAM stream = unpacked ? open_from_start(ctx, entry) : NULL;
    if (!stream || !stream_read_all(ctx, stream, input_room(unpacked), unpacked->bytes.length)) {
        return NULL;
    }
    return npy_read(ctx, unpacked, NULL);
}

static void clear_entry(Member *member) {
    archive_release(((Entry *)member)->archive);
}

static bool add_entry(Context *ctx, Item *members, Archive *archive, const zip_stat_t *status) {
    static const MemberClass class = {describe_entry, open_entry, read_entry, clear_entry};
    Bytes name = bytes_of(status->name);
    const Foreign *foreign = foreign_by_member(name);
    if (foreign) return refuse_foreign(ctx, foreign);
    if (!bytes_are_utf8(name)) return fail(ctx, "the name %s is not UTF-8", in_quotes(name).text);
    if (bytes_have_suffix(name, "/")) return true;
    if (bytes_have_suffix(name, npy_format.extension)) name.length -= strlen(npy_format.extension);
    Entry *entry = member_new(ctx, sizeof *entry, &class, archive->input, name);
    if (!entry) return false;
    archive->refs++;
    entry->archive = archive;
    entry->status = *status;
    return record_put(ctx, members, name, item_of_member(ctx, &entry->member));
}

static Item *list_entries(Context *ctx, Archive *archive) {
    SCOPED_ITEM members = item_new(ctx, ITEM_RECORD);
    zip_uint64_t count = (zip_uint64_t)libzip.get_num_entries(archive->zip, 0);
    zip_uint64_t unclaimed = (zip_uint64_t)input_size(archive->input);
    for (zip_uint64_t i = 0; members && i < count; i++) {
        zip_stat_t status;
        if (libzip.stat_index(archive->zip, i, 0, &status) != 0) {
            fail_with_zip_error(ctx, libzip.get_error(archive->zip));
            return NULL;
        }
        if (status.comp_size > unclaimed) {
            return fail_null(ctx,
                             "the archive is damaged: its members claim more bytes than it has");
        }
        unclaimed -= status.comp_size;
        if (!keep_going(ctx) || !add_entry(ctx, members, archive, &status)) return NULL;
    }
    return item_take(&members);
}

static Item *npz_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    Archive *archive = memory_alloc(ctx, 1, sizeof *archive);
    if (!archive) return NULL;
    *archive = (Archive){.refs = 1, .input = input_retain(input)};
    archive->zip = open_zip_through(ctx, serve_input, archive, ZIP_RDONLY);
    Item *members = archive->zip ? list_entries(ctx, archive) : NULL;
    archive_release(archive);
    return archive_join_batches(ctx, members);
}

static bool is_zip(Bytes file) {
    return bytes_begin(file, BYTES("PK\3\4")) || bytes_begin(file, BYTES("PK\5\6"));
}

const Format npz_format = {.name = "npz",
                           .extension = ".npz",
                           .recognises = is_zip,
                           .read = npz_read,
                           .write = npz_write,
                           .takes = TAKES_COMPRESS,
                           .needs_file = true,
                           .reads_in_windows = true};
