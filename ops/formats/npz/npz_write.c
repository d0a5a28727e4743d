/* libzip pulls each array through a source function, and pushes the archive into another. */
#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/items/archive.h"
#include "ops/formats/npy/npy.h"
#include "ops/formats/npz/npz.h"
#include "ops/formats/zip/zip_library.h"

#include <time.h>
#include <unistd.h>

typedef struct Writer Writer;

typedef struct {
    Writer *writer;
    NpyDraft draft;
} Entry;

struct Writer {
    Context *ctx;
    bool has_failed; /* With the cause in the context, which is better than libzip's. */
    Output *output;
    Text pending; /* libzip writes in small pieces. */
    Progress progress;
    /* Of the entry being written. */
    Chunks chunks;
    Tensor *piece;
    Bytes unread;
};

static zip_int64_t outcome(Writer *writer, bool succeeded, zip_int64_t result) {
    writer->has_failed |= !succeeded;
    return succeeded ? result : -1;
}

/* ---- The archive ---- */

static bool flush(Writer *writer) {
    return output_drain(writer->ctx, writer->output, &writer->pending);
}

static zip_int64_t write_archive(Writer *writer, const void *data, zip_uint64_t size) {
    text_add_bytes(&writer->pending, data, size);
    bool can_wait = writer->pending.length < 1 << 18 && !writer->pending.failed;
    return outcome(writer, can_wait || flush(writer), (zip_int64_t)size);
}

static zip_int64_t seek_archive(Writer *writer, zip_int64_t offset, int whence) {
    if (!flush(writer)) return outcome(writer, false, 0);
    off_t position = lseek(writer->output->descriptor, offset, whence);
    return outcome(writer, position >= 0 || fail_with_errno(writer->ctx), position);
}

static zip_int64_t serve_archive(void *state, void *data, zip_uint64_t size,
                                 zip_source_cmd_t command) {
    Writer *writer = state;
    const zip_source_args_seek_t *seek = data;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_WRITE: return write_archive(writer, data, size);
    case ZIP_SOURCE_SEEK_WRITE: return min_int(seek_archive(writer, seek->offset, seek->whence), 0);
    case ZIP_SOURCE_TELL_WRITE: return seek_archive(writer, 0, SEEK_CUR);
    case ZIP_SOURCE_COMMIT_WRITE: return outcome(writer, flush(writer), 0);
    case ZIP_SOURCE_ERROR: return report_zip_error(data, ZIP_ER_WRITE);
    default: return 0;
    }
}

/* ---- Its entries ---- */

static void close_entry(Writer *writer) {
    chunks_end(&writer->chunks);
    tensor_release(writer->piece);
    writer->piece = NULL;
}

static bool open_entry(Writer *writer, const NpyDraft *draft) {
    writer->unread = bytes_of_text(&draft->head);
    return !draft->source ||
           chunks_start(writer->ctx, &writer->chunks, draft->source, draft->order);
}

static zip_int64_t read_entry(Writer *writer, void *to, zip_uint64_t size) {
    if (writer->unread.length == 0 && writer->chunks.position < writer->chunks.count) {
        tensor_release(writer->piece);
        writer->piece = chunks_next(writer->ctx, &writer->chunks);
        if (!writer->piece) return outcome(writer, false, 0);
        writer->unread = tensor_data(writer->piece);
        progress_advance(writer->ctx, &writer->progress, writer->piece->size);
    }
    int64_t count = min_int((int64_t)size, writer->unread.length);
    memcpy(to, writer->unread.start, (size_t)count);
    writer->unread = bytes_after(writer->unread, count);
    return count;
}

/* A fixed date, as in NumPy's archives, makes equal data give equal files. */
static zip_int64_t describe_entry(const NpyDraft *draft, zip_stat_t *status) {
    status->size = (zip_uint64_t)draft->size;
    status->mtime = mktime(&(struct tm){.tm_year = 80, .tm_mday = 1, .tm_isdst = -1});
    status->valid |= ZIP_STAT_SIZE | ZIP_STAT_MTIME;
    return sizeof *status;
}

static zip_int64_t serve_entry(void *state, void *data, zip_uint64_t size,
                               zip_source_cmd_t command) {
    const Entry *entry = state;
    Writer *writer = entry->writer;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_OPEN: return outcome(writer, open_entry(writer, &entry->draft), 0);
    case ZIP_SOURCE_READ: return read_entry(writer, data, size);
    case ZIP_SOURCE_STAT: return describe_entry(&entry->draft, data);
    case ZIP_SOURCE_ERROR: return report_zip_error(data, ZIP_ER_READ);
    case ZIP_SOURCE_CLOSE: close_entry(writer); return 0;
    default: return 0;
    }
}

static bool add_entry(Context *ctx, zip_t *zip, Bytes name, Entry *entry, bool compress) {
    enum { DEFLATE_LEVEL = 6 }; /* NumPy's. libzip's own, 9, is several times slower. */
    SCOPED_TEXT file_name = {0};
    text_append(&file_name, name);
    text_add(&file_name, npy_format.extension);
    if (!text_check(ctx, &file_name)) return false;
    if (file_name.length > UINT16_MAX) return fail(ctx, "its name is too long for a zip archive");
    for (const char *at = name.start; at < bytes_end(name); at++) {
        if ((unsigned char)*at < ' ' && !strchr("\t\r\n", *at))
            return fail(ctx, "its key holds a control character, which a zip archive cannot");
    }
    zip_source_t *source = libzip.source_function_create(serve_entry, entry, NULL);
    if (!source) return fail_memory(ctx, 0);
    zip_int64_t index = libzip.file_add(zip, file_name.bytes, source, ZIP_FL_ENC_UTF_8);
    if (index < 0) libzip.source_free(source);
    bool added = index >= 0 && libzip.set_file_compression(zip, (zip_uint64_t)index,
                                                           compress ? ZIP_CM_DEFLATE : ZIP_CM_STORE,
                                                           DEFLATE_LEVEL) == 0;
    return added || fail_with_zip_error(ctx, libzip.get_error(zip));
}

static bool add_entries(Writer *writer, zip_t *zip, const ArchivePlan *plan, Entry *entries,
                        bool compress) {
    for (int64_t i = 0; i < archive_count(plan); i++) {
        entries[i].writer = writer;
        if (!npy_draft(writer->ctx, archive_item(plan, i), &entries[i].draft) ||
            !add_entry(writer->ctx, zip, archive_name(plan, i), &entries[i], compress)) {
            return archive_blame(writer->ctx, plan, i);
        }
        writer->progress.total += entries[i].draft.count;
    }
    return true;
}

static bool write_entries(Writer *writer, const ArchivePlan *plan, Entry *entries, bool compress) {
    zip_t *zip = open_zip_through(writer->ctx, serve_archive, writer, ZIP_CREATE | ZIP_TRUNCATE);
    if (!zip) return false;
    if (add_entries(writer, zip, plan, entries, compress)) {
        if (libzip.close(zip) == 0) return !writer->has_failed;
        if (!writer->has_failed) fail_with_zip_error(writer->ctx, libzip.get_error(zip));
    }
    libzip.discard(zip);
    return false;
}

bool npz_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    static const char empty_archive[22] = "PK\5\6"; /* libzip writes nothing for it. */
    SCOPED_ARCHIVE_PLAN plan = {0};
    if (!archive_plan(ctx, item, &plan)) return false;
    int64_t count = archive_count(&plan);
    if (count == 0) return output_write(ctx, output, (Bytes){empty_archive, sizeof empty_archive});
    SCOPED_MEMORY Entry *entries = memory_zeroed(ctx, (size_t)count, sizeof *entries);
    if (!entries) return false;
    Writer writer = {.ctx = ctx, .output = output, .progress = {.task = "saving"}};
    bool written = write_entries(&writer, &plan, entries, options->compress);
    close_entry(&writer);
    text_free(&writer.pending);
    for (int64_t i = 0; i < count; i++) text_free(&entries[i].draft.head);
    return written;
}
