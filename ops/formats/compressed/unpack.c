#include "ops/formats/compressed/archive_library.h"

#include "ops/base/memory.h"

#include <errno.h>

static bool fail_cut(Context *ctx, Packing packing) {
    return fail(ctx, "its %s data is cut short or damaged", packing_name(packing));
}

#if HAVE_ARCHIVE

enum { PIECE = 1 << 20 };

/* ---- gzip's checksums, which libarchive does not look at ---- */

/* What each gzip member ends in. */
typedef struct {
    uint32_t checksum, size;
} Trailer;

static Trailer trailer_of(Bytes data) {
    const unsigned char *start = (const unsigned char *)data.start;
    return (Trailer){(uint32_t)libarchive.crc32_z(0, start, (size_t)data.length),
                     (uint32_t)data.length};
}

/* A file may be several members end to end. A mark starts one if the trailer before it fits the
 * data that is not yet accounted for. */
static bool check_gzip(Context *ctx, Bytes file, Bytes data) {
    enum { SHORTEST_MEMBER = 18 };
    int64_t allowance = 4 * data.length; /* False marks must not make the work quadratic. */
    const char *member = file.start, *end = bytes_end(file);
    const char *mark = member + min_int(file.length, SHORTEST_MEMBER);
    for (; allowance >= 0 && (mark = memmem(mark, (size_t)(end - mark), "\x1f\x8b\x08", 3));
         mark++) {
        Trailer stated;
        memcpy(&stated, mark - sizeof stated, sizeof stated);
        for (int64_t size = stated.size; size <= data.length; size += (int64_t)1 << 32) {
            allowance -= size;
            if (trailer_of((Bytes){data.start, size}).checksum != stated.checksum) continue;
            data = bytes_after(data, size);
            member = mark;
            break;
        }
    }
    Trailer last = trailer_of(data);
    return memmem(member, (size_t)(end - member), &last, sizeof last) ||
           fail(ctx, "its gzip data is cut short or damaged: the checksum does not match");
}

/* ---- Unpacking ---- */

static bool fail_reading(Context *ctx, struct archive *reader, Packing packing) {
    return libarchive.archive_errno(reader) == ENOMEM ? fail_memory(ctx, 0)
                                                      : fail_cut(ctx, packing);
}

static bool make_room(Context *ctx, Input *unpacked) {
    size_t needed = (size_t)unpacked->bytes.length + PIECE;
    if (needed <= unpacked->capacity) return true;
    char *room = memory_resize(ctx, input_room(unpacked), needed + needed / 4, 1);
    if (!room) return false;
    unpacked->bytes.start = room;
    unpacked->capacity = needed + needed / 4;
    return true;
}

static bool read_pieces(Context *ctx, struct archive *reader, const Input *input, Input *unpacked) {
    Bytes file = input->bytes;
    Packing packing = packing_of_content(file);
    for (la_ssize_t count = 1; count > 0;) {
        if (!keep_going(ctx) || !make_room(ctx, unpacked)) return false;
        char *end = input_room(unpacked) + unpacked->bytes.length;
        count = libarchive.archive_read_data(reader, end, PIECE);
        if (count < 0) return fail_reading(ctx, reader, packing);
        unpacked->bytes.length += count;
        if (unpacked->bytes.length > most_unpacked(file.length)) {
            fail(ctx, "it unpacks to more than the limit, which is %d MiB or %d times its size",
                 FREE_SIZE >> 20, MAX_EXPANSION);
            return hint(ctx, "if you trust it, unpack it with %s -d", packing_name(packing));
        }
        int64_t done = count > 0 ? libarchive.archive_filter_bytes(reader, -1) : file.length;
        if (file.length > PIECE) report_progress(ctx, "unpacking", done, file.length);
    }
    return true;
}

static bool read_all(Context *ctx, struct archive *reader, const Input *input, Input *unpacked) {
    Bytes file = input->bytes;
    Packing packing = packing_of_content(file);
    /* Any other answer means that it would run a program in place of a library. */
    if (libarchive.archive_read_append_filter(reader, packing_filter(packing)) != ARCHIVE_OK)
        return fail(ctx, "this libarchive has no %s", packing_name(packing));
    libarchive.archive_read_support_format_raw(reader);
    libarchive.archive_read_support_format_empty(reader);
    struct archive_entry *entry;
    int status =
        libarchive.archive_read_open_memory2(reader, file.start, (size_t)file.length, PIECE);
    /* A failure before the first byte passes for an empty file, but leaves its message. */
    if (libarchive.archive_error_string(reader)) status = ARCHIVE_FATAL;
    if (status == ARCHIVE_OK) status = libarchive.archive_read_next_header(reader, &entry);
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF) return fail_reading(ctx, reader, packing);
    if (status == ARCHIVE_OK && !read_pieces(ctx, reader, input, unpacked)) return false;
    return packing != PACKING_GZIP || check_gzip(ctx, file, unpacked->bytes);
}

static Input *unpack(Context *ctx, Input *input) {
    if (!libarchive_load(ctx) || !input_make_whole(ctx, input)) return NULL;
    SCOPED_INPUT unpacked = input_new(ctx, input->name, 0);
    if (!unpacked) return NULL;
    unpacked->is_file = input->is_file;
    struct archive *reader = libarchive.archive_read_new();
    bool is_read = reader ? read_all(ctx, reader, input, unpacked) : fail_memory(ctx, 0);
    libarchive.archive_read_free(reader);
    if (is_read && packing_of_content(unpacked->bytes)) {
        is_read = fail(ctx, "it is compressed twice over");
        hint(ctx, "unpack it once with %s -d", packing_name(packing_of_content(input->bytes)));
    }
    return is_read ? input_retain(unpacked) : NULL;
}

#else
static Input *unpack(Context *ctx, Input *input) {
    (void)input;
    return BUILT_WITHOUT(ctx, ARCHIVE);
}
#endif

Input *input_unpacked(Context *ctx, Input *input) {
    if (packing_of_content(input->bytes)) return unpack(ctx, input);
    /* A browser may have unpacked it and kept its name. */
    Packing named = input->bytes.length > 0 ? packing_of_path(input->name) : PACKING_NONE;
    if (!named || !is_only_a_mark(input->bytes, named)) return input_retain(input);
    fail_cut(ctx, named);
    return NULL;
}
