/* NumPy's .npz format: a zip archive of .npy files. */
#include "ops/base/memory.h"
#include "ops/formats/foreign.h"
#include "ops/formats/items/archive.h"
#include "ops/formats/npy/npy.h"
#include "ops/formats/npz/npz.h"
#include "ops/formats/zip/zip_reader.h"

typedef struct {
    Member member;
    ZipReader *archive;
    zip_stat_t status;
    int64_t data_offset;
} Entry;

static ByteStream *open_entry(Context *ctx, Member *member) {
    Entry *entry = (Entry *)member;
    SCOPED_MEMORY char *head = memory_alloc(ctx, (size_t)entry->data_offset, 1);
    ByteStream *stream = head ? zip_entry_open(ctx, entry->archive, &entry->status) : NULL;
    if (!stream || stream->read(ctx, stream, head, entry->data_offset)) return stream;
    stream->close(stream);
    return NULL;
}

static bool describe_entry(Context *ctx, Member *member) {
    Entry *entry = (Entry *)member;
    if (!zip_entry_check(ctx, &entry->status)) return false;
    char prefix[NPY_PREFIX_SIZE];
    int64_t size = (int64_t)entry->status.size, known = min_int(size, sizeof prefix);
    SCOPED_STREAM stream = zip_entry_open(ctx, entry->archive, &entry->status);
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
    SCOPED_INPUT unpacked = zip_entry_unpack(ctx, entry->archive, &entry->status);
    return unpacked ? npy_read(ctx, unpacked, NULL) : NULL;
}

static void clear_entry(Member *member) {
    zip_reader_release(((Entry *)member)->archive);
}

static bool add_entry(Context *ctx, Item *members, ZipReader *archive, const zip_stat_t *status) {
    static const MemberClass class = {describe_entry, open_entry, read_entry, clear_entry};
    Bytes name = bytes_of(status->name);
    const Foreign *foreign = foreign_by_member(name);
    if (foreign) return refuse_foreign(ctx, foreign);
    if (!bytes_are_utf8(name)) return fail(ctx, "the name %s is not UTF-8", in_quotes(name).text);
    if (bytes_have_suffix(name, "/")) return true;
    if (bytes_have_suffix(name, npy_format.extension)) name.length -= strlen(npy_format.extension);
    Entry *entry = member_new(ctx, sizeof *entry, &class, archive->input, name);
    if (!entry) return false;
    entry->archive = zip_reader_retain(archive);
    entry->status = *status;
    return record_put(ctx, members, name, item_of_member(ctx, &entry->member));
}

static Item *list_entries(Context *ctx, ZipReader *archive) {
    SCOPED_ITEM members = item_new(ctx, ITEM_RECORD);
    zip_uint64_t count = (zip_uint64_t)libzip.get_num_entries(archive->zip, 0);
    zip_uint64_t unclaimed = (zip_uint64_t)input_size(archive->input);
    for (zip_uint64_t i = 0; members && i < count; i++) {
        zip_stat_t status;
        if (!zip_entry_status(ctx, archive, (int64_t)i, &status)) return NULL;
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
    SCOPED_ZIP_READER archive = zip_reader_open(ctx, input);
    return archive ? archive_join_batches(ctx, list_entries(ctx, archive)) : NULL;
}

const Format npz_format = {.name = "npz",
                           .extension = ".npz",
                           .recognises = is_zip,
                           .read = npz_read,
                           .write = npz_write,
                           .takes = TAKES_COMPRESS,
                           .needs_file = true,
                           .reads_in_windows = true};
