#include "ops/formats/zip/zip_reader.h"

#include "ops/base/memory.h"

/* The most that deflate can achieve. A member that claims more is refused unread. */
enum { MAX_EXPANSION = 1032 };

bool is_zip(Bytes file) {
    return bytes_begin(file, BYTES("PK\3\4")) || bytes_begin(file, BYTES("PK\5\6"));
}

/* ---- The archive ---- */

static zip_int64_t read_input(ZipReader *reader, void *to, zip_uint64_t wanted) {
    enum { KEPT = 1 << 20 };
    Bytes file = reader->input->bytes;
    int64_t count = min_int((int64_t)wanted, input_size(reader->input) - reader->position);
    Context unheard = {0}; /* libzip reports the failure. */
    if (!input_copy(&unheard, reader->input, reader->position, to, count)) return -1;
    reader->forgotten = min_int(reader->forgotten, reader->position);
    reader->position += count;
    if (reader->position - reader->forgotten >= KEPT) {
        input_done_with(reader->input, bytes_between(file.start + reader->forgotten,
                                                     file.start + reader->position));
        reader->forgotten = reader->position;
    }
    return count;
}

static zip_int64_t seek_input(ZipReader *reader, void *data, zip_uint64_t size) {
    zip_int64_t position = libzip.source_seek_compute_offset(
        (zip_uint64_t)reader->position, (zip_uint64_t)input_size(reader->input), data, size, NULL);
    if (position >= 0) reader->position = position;
    return min_int(position, 0);
}

static zip_int64_t serve_input(void *state, void *data, zip_uint64_t size,
                               zip_source_cmd_t command) {
    ZipReader *reader = state;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_READ: return read_input(reader, data, size);
    case ZIP_SOURCE_SEEK: return seek_input(reader, data, size);
    case ZIP_SOURCE_TELL: return reader->position;
    case ZIP_SOURCE_ERROR: return report_zip_error(data, ZIP_ER_INCONS);
    case ZIP_SOURCE_STAT:
        ((zip_stat_t *)data)->size = (zip_uint64_t)input_size(reader->input);
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    default: return 0;
    }
}

ZipReader *zip_reader_open(Context *ctx, Input *input) {
    SCOPED_ZIP_READER reader = memory_alloc(ctx, 1, sizeof *reader);
    if (!reader) return NULL;
    *reader = (ZipReader){.refs = 1, .input = input_retain(input)};
    reader->zip = open_zip_through(ctx, serve_input, reader, ZIP_RDONLY);
    return reader->zip ? zip_reader_retain(reader) : NULL;
}

void zip_reader_release(ZipReader *reader) {
    if (!reader || --reader->refs > 0) return;
    if (reader->zip) libzip.discard(reader->zip);
    input_release(reader->input);
    memory_free(reader);
}

/* ---- One entry ---- */

bool zip_entry_status(Context *ctx, ZipReader *reader, int64_t index, zip_stat_t *status) {
    return libzip.stat_index(reader->zip, (zip_uint64_t)index, 0, status) == 0 ||
           fail_with_zip_error(ctx, libzip.get_error(reader->zip));
}

bool zip_entry_check(Context *ctx, const zip_stat_t *status) {
    if (status->comp_method != ZIP_CM_STORE && status->comp_method != ZIP_CM_DEFLATE) {
        return fail(ctx, "it is compressed by zip method %d, and tsr reads only deflate",
                    status->comp_method);
    }
    int factor = status->comp_method == ZIP_CM_DEFLATE ? MAX_EXPANSION : 1;
    return status->size / (zip_uint64_t)factor <= status->comp_size ||
           fail(ctx, "its %llu bytes claim to expand to %llu, and the limit is %d times",
                (unsigned long long)status->comp_size, (unsigned long long)status->size, factor);
}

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

ByteStream *zip_entry_open(Context *ctx, ZipReader *reader, const zip_stat_t *status) {
    EntryStream *self = memory_alloc(ctx, 1, sizeof *self);
    if (!self) return NULL;
    zip_file_t *file = libzip.fopen_index(reader->zip, status->index, 0);
    *self = (EntryStream){{read_entry_bytes, close_entry}, file, (int64_t)status->size};
    if (file) return &self->stream;
    memory_free(self);
    fail_with_zip_error(ctx, libzip.get_error(reader->zip));
    return NULL;
}

Input *zip_entry_unpack(Context *ctx, ZipReader *reader, const zip_stat_t *status) {
    SCOPED_INPUT unpacked = input_new(ctx, reader->input->name, (int64_t)status->size);
    SCOPED_STREAM stream = unpacked ? zip_entry_open(ctx, reader, status) : NULL;
    bool is_read =
        stream && stream_read_all(ctx, stream, input_room(unpacked), unpacked->bytes.length);
    return is_read ? input_retain(unpacked) : NULL;
}

/* libzip does not say where an entry lies, but it comes to the source for the first byte. */
Input *zip_entry_locate(Context *ctx, ZipReader *reader, const zip_stat_t *status,
                        int64_t *offset) {
    *offset = 0;
    if (status->comp_method != ZIP_CM_STORE || status->size == 0)
        return zip_entry_unpack(ctx, reader, status);
    zip_file_t *file = libzip.fopen_index(reader->zip, status->index, 0);
    if (!file) {
        fail_with_zip_error(ctx, libzip.get_error(reader->zip));
        return NULL;
    }
    bool has_start = libzip.fread(file, &(char){0}, 1) == 1;
    *offset = reader->position - 1;
    libzip.fclose(file);
    if (has_start && status->size <= (zip_uint64_t)(input_size(reader->input) - *offset))
        return input_retain(reader->input);
    return fail_null(ctx, "the archive is damaged: an entry runs past its end");
}
