#include "ops/formats/safetensors/safetensors.h"

#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/items/archive.h"
#include "ops/formats/items/member.h"
#include "ops/formats/json/json.h"

#include <stdlib.h>

const SafetensorsType safetensors_types[] = {
    {"BOOL", DTYPE_BOOL, CODING_PLAIN},
    {"I8", DTYPE_INT8, CODING_PLAIN},
    {"I16", DTYPE_INT16, CODING_PLAIN},
    {"I32", DTYPE_INT32, CODING_PLAIN},
    {"I64", DTYPE_INT64, CODING_PLAIN},
    {"U8", DTYPE_UINT8, CODING_PLAIN},
    {"U16", DTYPE_UINT16, CODING_PLAIN},
    {"U32", DTYPE_UINT32, CODING_PLAIN},
    {"U64", DTYPE_UINT64, CODING_PLAIN},
    {"F16", DTYPE_FLOAT16, CODING_PLAIN},
    {"BF16", DTYPE_BFLOAT16, CODING_PLAIN},
    {"F32", DTYPE_FLOAT32, CODING_PLAIN},
    {"F64", DTYPE_FLOAT64, CODING_PLAIN},
    {"C64", DTYPE_COMPLEX64, CODING_PLAIN},
    {"F8_E4M3", DTYPE_FLOAT32, CODING_FLOAT8_E4M3},
    {"F8_E4M3FNUZ", DTYPE_FLOAT32, CODING_FLOAT8_E4M3_FNUZ},
    {"F8_E5M2", DTYPE_FLOAT32, CODING_FLOAT8_E5M2},
    {"F8_E5M2FNUZ", DTYPE_FLOAT32, CODING_FLOAT8_E5M2_FNUZ},
    {"F8_E8M0", DTYPE_FLOAT32, CODING_FLOAT8_E8M0},
    {0}};

enum { SIZE_BYTES = 8 };

static uint64_t header_size(Bytes file) {
    uint64_t size;
    memcpy(&size, file.start, sizeof size);
    return size;
}

static bool is_safetensors(Bytes file) {
    return file.length > SIZE_BYTES && header_size(file) <= UINT32_MAX &&
           file.start[SIZE_BYTES] == '{';
}

/* ---- One tensor ---- */

typedef struct {
    int64_t begin, end;
    const Item *entry;
} Extent;

/* Reads a JSON array of whole numbers from 0. */
static bool read_sizes(const Item *array, Shape *sizes) {
    *sizes = (Shape){0};
    if (!array || array->kind != ITEM_TENSOR) {
        return array && array->kind == ITEM_LIST && array->count == 0;
    }
    const Tensor *numbers = array->tensor;
    if (numbers->dtype != DTYPE_INT64 || numbers->ndim != 1 || numbers->size > MAX_AXES)
        return false;
    for (; sizes->ndim < numbers->size; sizes->ndim++) {
        sizes->sizes[sizes->ndim] = tensor_get(numbers, sizes->ndim).integer;
        if (sizes->sizes[sizes->ndim] < 0) return false;
    }
    return true;
}

static bool read_extent(Context *ctx, const Item *entry, Extent *extent) {
    Shape offsets;
    if (!read_sizes(record_find(entry, BYTES("data_offsets")), &offsets) || offsets.ndim != 2 ||
        offsets.sizes[0] > offsets.sizes[1]) {
        return fail(ctx, "%s has no valid data_offsets", in_quotes(item_name(entry)).text);
    }
    *extent = (Extent){offsets.sizes[0], offsets.sizes[1], entry};
    return true;
}

static const SafetensorsType *type_named(Bytes name) {
    const SafetensorsType *type = safetensors_types;
    while (type->name && !bytes_are(name, type->name)) type++;
    return type->name ? type : NULL;
}

static bool check_entry(Context *ctx, const Item *entry, const Item *type_name, Shape *shape) {
    if (!read_sizes(record_find(entry, BYTES("shape")), shape))
        return fail(ctx, "its shape is not a list of up to %d sizes", MAX_AXES);
    return (type_name && type_name->kind == ITEM_TEXT) || fail(ctx, "its header gives no dtype");
}

static bool check_size(Context *ctx, StoredLayout *layout, int64_t size) {
    if (!layout_count(ctx, layout)) return false;
    return layout_bytes(layout) == size ||
           fail(ctx, "%s of shape %s needs %lld bytes, and its offsets span %lld",
                layout_type_name(layout), shape_text(layout->shape.ndim, layout->shape.sizes).text,
                (long long)layout_bytes(layout), (long long)size);
}

static Item *member_at(Context *ctx, Input *input, int64_t data_start, Extent extent) {
    Bytes name = item_name(extent.entry);
    const Item *type_name = record_find(extent.entry, BYTES("dtype"));
    int64_t size = extent.end - extent.begin;
    Shape shape;
    if (!check_entry(ctx, extent.entry, type_name, &shape))
        return unreadable_member(ctx, input, name);
    const SafetensorsType *type = type_named(bytes_of_text(&type_name->text));
    if (!type)
        return unknown_member(ctx, input, name, &shape, bytes_of_text(&type_name->text), size);
    StoredLayout layout = {type->coding, type->dtype,
                           type->coding == CODING_PLAIN ? dtype_size(type->dtype) : 1,
                           .shape = shape};
    if (!check_size(ctx, &layout, size)) return unreadable_member(ctx, input, name);
    return stored_member(ctx, input, name, &layout, placed_at(data_start + extent.begin, &layout));
}

/* ---- The whole ---- */

static int order_extents(const void *left, const void *right) {
    const Extent *a = left, *b = right;
    if (a->begin != b->begin) return a->begin < b->begin ? -1 : 1;
    return (a->end > b->end) - (a->end < b->end);
}

/* The format allows no gap and no overlap. */
static bool check_coverage(Context *ctx, const Extent *extents, int64_t count, int64_t size) {
    SCOPED_MEMORY Extent *sorted = memory_alloc(ctx, (size_t)count, sizeof *sorted);
    if (!sorted) return false;
    memcpy(sorted, extents, (size_t)count * sizeof *sorted);
    qsort(sorted, (size_t)count, sizeof *sorted, order_extents);
    int64_t end = 0;
    for (int64_t i = 0; i < count; end = sorted[i++].end) {
        if (sorted[i].begin == end) continue;
        return fail(ctx, "its header is inconsistent: %s %s",
                    in_quotes(item_name(sorted[i].entry)).text,
                    sorted[i].begin < end ? "overlaps another tensor" : "has a gap before it");
    }
    return end == size ||
           fail(ctx, "it is %s: its tensors need %lld bytes of data, and there are %lld",
                size < end ? "cut short" : "longer than its header says", (long long)end,
                (long long)size);
}

static Item *read_header(Context *ctx, Bytes file) {
    if (file.length <= SIZE_BYTES) return fail_null(ctx, "it is cut short, inside its header");
    if (!is_safetensors(file)) {
        return fail_null(ctx, "it is not in the safetensors format, as it starts with %s",
                         in_quotes((Bytes){file.start, SIZE_BYTES + 1}).text);
    }
    int64_t size = (int64_t)header_size(file);
    if (size > SAFETENSORS_MAX_HEADER) {
        return fail_null(ctx, "its header claims %lld bytes, and the limit is %d", (long long)size,
                         SAFETENSORS_MAX_HEADER);
    }
    if (size > file.length - SIZE_BYTES)
        return fail_null(ctx, "it is cut short, inside its header");
    Item *header = json_parse(ctx, (Bytes){file.start + SIZE_BYTES, size});
    if (!header) {
        ctx->error.hint[0] = '\0';
        blame(ctx, "its header is damaged");
    }
    return header;
}

static bool copy_metadata(Context *ctx, const Item *stated, Item *members) {
    if (!stated || stated->kind != ITEM_RECORD) return true;
    members->metadata = item_new(ctx, ITEM_RECORD);
    for (int64_t i = 0; members->metadata && i < stated->count; i++) {
        const Item *entry = stated->items[i];
        if (entry->kind != ITEM_TEXT) continue;
        Item *text = item_of_text(ctx, bytes_of_text(&entry->text));
        if (!record_put(ctx, members->metadata, item_name(entry), text)) return false;
    }
    return members->metadata != NULL;
}

Item *safetensors_members(Context *ctx, Input *input) {
    bool shows_header = input->unseen == 0 ||
                        header_size(input->bytes) <= (uint64_t)input->bytes.length - SIZE_BYTES;
    if (!shows_header && !input_make_whole(ctx, input)) return NULL;
    SCOPED_ITEM header = read_header(ctx, input->bytes);
    SCOPED_ITEM members = header ? item_new(ctx, ITEM_RECORD) : NULL;
    if (!members) return NULL;
    SCOPED_MEMORY Extent *extents = memory_alloc(ctx, (size_t)header->count, sizeof *extents);
    const Item *metadata = record_find(header, BYTES(SAFETENSORS_METADATA));
    if (!extents || !copy_metadata(ctx, metadata, members)) return NULL;
    int64_t count = 0, data_start = SIZE_BYTES + (int64_t)header_size(input->bytes);
    for (int64_t i = 0; i < header->count; i++) {
        const Item *entry = header->items[i];
        if (entry != metadata && !read_extent(ctx, entry, &extents[count++])) return NULL;
    }
    if (!check_coverage(ctx, extents, count, input_size(input) - data_start)) return NULL;
    for (int64_t i = 0; i < count; i++) {
        Item *member = member_at(ctx, input, data_start, extents[i]);
        if (!record_put(ctx, members, item_name(extents[i].entry), member)) return NULL;
    }
    return item_take(&members);
}

static Item *safetensors_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    return archive_join_batches(ctx, safetensors_members(ctx, input));
}

const Format safetensors_format = {.name = "safetensors",
                                   .extension = ".safetensors",
                                   .recognises = is_safetensors,
                                   .read = safetensors_read,
                                   .write = safetensors_write,
                                   .takes = TAKES_CHECKPOINT,
                                   .reads_in_windows = true};
