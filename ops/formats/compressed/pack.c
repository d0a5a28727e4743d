#include "ops/formats/compressed/archive_library.h"

#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"

#include <sys/mman.h>
#include <unistd.h>

#if HAVE_ARCHIVE

enum { PIECE = 1 << 20 };

typedef struct {
    Context *ctx;
    Output *output;
    struct archive *writer;
    bool has_failed; /* And the cause is recorded. */
    int64_t plain_size, packed_size;
} Packer;

/* After a failure it discards what it is given, since libarchive leaks if it cannot close. */
static la_ssize_t pass_on(struct archive *writer, void *host, const void *bytes, size_t size) {
    (void)writer;
    Packer *self = host;
    self->packed_size += (int64_t)size;
    self->has_failed =
        self->has_failed || !output_write(self->ctx, self->output, (Bytes){bytes, (int64_t)size});
    return (la_ssize_t)size;
}

static bool check(Packer *self, bool succeeded) {
    if (!succeeded && !self->has_failed) {
        const char *cause = libarchive.archive_error_string(self->writer);
        fail(self->ctx, "compressing failed: %s", cause ? cause : "libarchive gives no cause");
        self->has_failed = true;
    }
    return !self->has_failed;
}

static bool take_bytes(Context *ctx, void *host, Bytes bytes) {
    Packer *self = host;
    self->plain_size += bytes.length;
    for (int64_t done = 0; done < bytes.length; done += PIECE) {
        size_t size = (size_t)min_int(bytes.length - done, PIECE);
        if (!keep_going(ctx)) return false;
        if (!check(self, libarchive.archive_write_data(self->writer, bytes.start + done, size) > 0))
            return false;
    }
    return true;
}

static bool start_packing(Packer *self, Packing packing) {
    struct archive *writer = self->writer;
    if (libarchive.archive_write_add_filter(writer, packing_filter(packing)) != ARCHIVE_OK)
        return fail(self->ctx, "this libarchive has no %s", packing_name(packing));
    /* So that the same data gives the same file. */
    if (packing == PACKING_GZIP)
        libarchive.archive_write_set_filter_option(writer, NULL, "timestamp", NULL);
    libarchive.archive_write_set_format_raw(writer);
    libarchive.archive_write_set_bytes_in_last_block(writer, 1);
    struct archive_entry *entry = libarchive.archive_entry_new();
    if (!entry) return fail_memory(self->ctx, 0);
    libarchive.archive_entry_set_filetype(entry, AE_IFREG);
    bool started = libarchive.archive_write_open(writer, self, NULL, pass_on, NULL) == ARCHIVE_OK &&
                   libarchive.archive_write_header(writer, entry) == ARCHIVE_OK;
    libarchive.archive_entry_free(entry);
    return check(self, started);
}

static bool copy_file(Context *ctx, int descriptor, Output *to) {
    SCOPED_MEMORY char *piece = memory_alloc(ctx, PIECE, 1);
    for (ssize_t done = 0, count; piece; done += count) {
        count = pread(descriptor, piece, PIECE, done);
        if (count <= 0) return count == 0 || fail_with_errno(ctx);
        if (!output_write(ctx, to, (Bytes){piece, count})) return false;
    }
    return false;
}

static bool write_through_file(Context *ctx, Output *to, PackedWriter write, const void *job) {
    Output file = {.descriptor = memfd_create("unpacked", MFD_CLOEXEC), .is_draft = true};
    if (file.descriptor < 0) return fail_with_errno(ctx);
    bool written = write(ctx, &file, job) && copy_file(ctx, file.descriptor, to);
    close(file.descriptor);
    return written;
}

bool write_packed(Context *ctx, Output *output, Packing packing, bool needs_file,
                  PackedWriter write, const void *job) {
    if (!libarchive_load(ctx)) return false;
    Packer self = {ctx, output, .writer = libarchive.archive_write_new()};
    if (!self.writer) return fail_memory(ctx, 0);
    Output plain = {.send = take_bytes, .host = &self};
    self.has_failed =
        !start_packing(&self, packing) ||
        !(needs_file ? write_through_file(ctx, &plain, write, job) : write(ctx, &plain, job));
    check(&self, libarchive.archive_write_close(self.writer) == ARCHIVE_OK);
    libarchive.archive_write_free(self.writer);
    if (!self.has_failed && self.plain_size > most_unpacked(self.packed_size)) {
        warn_user(ctx,
                  "the file is over %d times smaller than its data, so load will refuse it "
                  "until %s -d has unpacked it; .gz has no such limit",
                  MAX_EXPANSION, packing_name(packing));
    }
    return !self.has_failed;
}

#else
bool write_packed(Context *ctx, Output *output, Packing packing, bool needs_file,
                  PackedWriter write, const void *job) {
    (void)output, (void)packing, (void)needs_file, (void)write, (void)job;
    return BUILT_WITHOUT(ctx, ARCHIVE);
}
#endif
