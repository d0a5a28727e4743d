/* What matio does not check inside a variable of version 5. It believes each shape, so a damaged
 * one would have it make up billions of values. */
#include "ops/formats/isolated/process.h"
#include "ops/formats/mat/mat.h"

#if HAVE_MATIO
enum { TAG_SIZE = 8, DEEPEST = 100 };

/* A variable's bytes, which are read only forwards, and unpacked no further than that. */
typedef struct {
    Child *child;
    const MatElement *element;
    z_stream stream;
    int status;
    uint64_t piece_start;
    char piece[1 << 14];
} Source;

static bool source_open(Source *source, Child *child, const MatElement *element) {
    *source = (Source){child, element, .status = Z_OK};
    source->stream.next_in = (Bytef *)element->data.start;
    source->stream.avail_in = (uInt)element->data.length;
    return matio.inflateInit_(&source->stream, ZLIB_VERSION, sizeof source->stream) == Z_OK ||
           fail_memory(child->ctx, 0);
}

/* Whether the byte at that position could be unpacked. */
static bool source_reach(Source *source, uint64_t position) {
    while (source->status == Z_OK && source->stream.total_out <= position) {
        source->piece_start = source->stream.total_out;
        source->stream.next_out = (Bytef *)source->piece;
        source->stream.avail_out = sizeof source->piece;
        child_expect_work(source->child, 0);
        source->status = matio.inflate(&source->stream, Z_NO_FLUSH);
    }
    return source->stream.total_out > position;
}

/* Positions count from the variable's own tag, and lie at multiples of 4, as pieces do. */
static bool read_word(Source *source, uint64_t position, uint64_t *word) {
    const char *start = source->element->data.start - TAG_SIZE + position;
    if (source->element->is_compressed) {
        if (!source_reach(source, position + 3)) return false;
        start = source->piece + (position - source->piece_start);
    }
    *word = mat_number(source->child->input->bytes, &(Cursor){{start, 4}, false}, 4);
    return true;
}

typedef struct {
    uint64_t type, size, start; /* Of its data. */
    uint64_t next;
} Part;

/* Moves to the following part, which must lie before `end`. A short one shares its tag's word. */
static bool next_part(Source *source, Part *part, uint64_t end) {
    uint64_t at = part->next;
    if (at + TAG_SIZE > end || !read_word(source, at, &part->type)) return false;
    if (part->type >> 16) {
        *part = (Part){part->type & 0xffff, part->type >> 16, at + 4, at + TAG_SIZE};
        return part->size <= 4;
    }
    if (!read_word(source, at + 4, &part->size)) return false;
    part->start = at + TAG_SIZE;
    part->next = part->start + (part->size + 7) / 8 * 8;
    return part->start + part->size <= end;
}

static bool holds_numbers(Source *source, Part *part, uint64_t end, double count) {
    static const char sizes[] = {0, 1, 1, 2, 2, 4, 4, 4, 0, 8, 0, 0, 8, 8};
    return next_part(source, part, end) && part->type < sizeof sizes &&
           (double)part->size == count * sizes[part->type] && sizes[part->type];
}

static bool count_values(Source *source, Part *part, uint64_t end, double *count) {
    if (!next_part(source, part, end)) return false;
    *count = 1;
    for (uint64_t at = part->start, size; at + 4 <= part->start + part->size; at += 4) {
        if (!read_word(source, at, &size)) return false;
        *count *= (double)size;
    }
    return true;
}

/* A struct has the length of a field's name, and then all the names. */
static bool count_fields(Source *source, Part *part, uint64_t end, double *count) {
    uint64_t length = 0;
    if (!next_part(source, part, end) || !read_word(source, part->start, &length) ||
        !next_part(source, part, end))
        return false;
    uint64_t fields = length ? part->size / length : 0;
    *count *= (double)fields;
    return true;
}

static bool is_sound_array(Source *source, Part whole, int depth) {
    uint64_t end = whole.start + whole.size, flags = 0;
    Part part = {.next = whole.start};
    double count = 0;
    if (whole.size == 0) return true;
    if (depth > DEEPEST || !next_part(source, &part, end) || !read_word(source, part.start, &flags))
        return false;
    uint64_t class = flags & 0xff;
    if (class == MAT_C_OPAQUE || class == MAT_C_SPARSE) return true;
    if (!count_values(source, &part, end, &count) || !next_part(source, &part, end)) return false;
    if (class >= MAT_C_DOUBLE && class <= MAT_C_UINT64) {
        return count == 0 || (holds_numbers(source, &part, end, count) &&
                              (depth == 0 || !(flags & MAT_F_COMPLEX) ||
                               holds_numbers(source, &part, end, count)));
    }
    if (class != MAT_C_CELL && class != MAT_C_STRUCT) return count <= (double)whole.size;
    if (class == MAT_C_STRUCT && !count_fields(source, &part, end, &count)) return false;
    for (uint64_t i = 0; (double)i < count; i++) {
        if (!next_part(source, &part, end) || !is_sound_array(source, part, depth + 1))
            return false;
    }
    return part.next + TAG_SIZE > end;
}

bool mat_check_shapes(Child *child, const MatElement *element) {
    Source source;
    Part whole = {0};
    if (element->is_subsystem) return true;
    if (!source_open(&source, child, element)) return false;
    /* Deflate packs at most 1032 to 1. */
    uint64_t end = TAG_SIZE + (uint64_t)element->data.length * (element->is_compressed ? 1032 : 1);
    bool is_sound = next_part(&source, &whole, end) && is_sound_array(&source, whole, 0);
    matio.inflateEnd(&source.stream);
    return is_sound ||
           fail(child->ctx,
                "it is damaged: the variable at byte %lld does not hold what its header says",
                (long long)(element->data.start - TAG_SIZE - child->input->bytes.start));
}

/* MATLAB has written streams that stop before their checksum, so the size inside is checked too. */
bool mat_check_element(Child *child, MatElement *element) {
    if (!element->is_compressed || element->is_checked) return true;
    Source source;
    uint64_t size = 0;
    if (!source_open(&source, child, element)) return false;
    element->is_checked = read_word(&source, 4, &size) &&
                          source_reach(&source, size + TAG_SIZE - 1) &&
                          !source_reach(&source, size + 2L * TAG_SIZE - 1) &&
                          (source.status == Z_STREAM_END || source.status == Z_BUF_ERROR);
    matio.inflateEnd(&source.stream);
    return element->is_checked ||
           fail(child->ctx, "it is damaged: its compressed data does not check out");
}
#endif
