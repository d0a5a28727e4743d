#include "ops/formats/npy/npy.h"

#include "ops/formats/io/blame.h"
#include "ops/formats/npy/npy_type.h"
#include "ops/formats/npy/python_literal.h"

static bool is_npy(Bytes file) {
    return bytes_begin(file, NPY_MARK);
}

static int major_version(Bytes prefix) {
    return (unsigned char)prefix.start[NPY_MARK.length];
}

static int header_start(Bytes prefix) {
    return major_version(prefix) == 1 ? 10 : 12;
}

bool npy_data_offset(Context *ctx, Bytes prefix, int64_t file_size, int64_t *offset) {
    if (!is_npy(prefix) && !bytes_begin(NPY_MARK, prefix)) {
        return fail(ctx, "it is not in the .npy format, as it starts with %s",
                    in_quotes((Bytes){prefix.start, min_int(prefix.length, 12)}).text);
    }
    if (prefix.length < NPY_PREFIX_SIZE) return fail(ctx, "it is cut short, inside its header");
    int major = major_version(prefix), minor = (unsigned char)prefix.start[7];
    if (major < 1 || major > 3 || minor != 0) {
        return fail(ctx, "it is in version %d.%d of the .npy format, and tsr reads 1.0 to 3.0",
                    major, minor);
    }
    uint32_t length = 0;
    memcpy(&length, prefix.start + 8, (size_t)header_start(prefix) - 8);
    if (length > NPY_MAX_HEADER) {
        return fail(ctx, "its header claims %u bytes, and the limit is %d", length, NPY_MAX_HEADER);
    }
    *offset = header_start(prefix) + (int64_t)length;
    if (*offset < NPY_PREFIX_SIZE) return fail(ctx, "its header ends too soon");
    return *offset <= file_size || fail(ctx, "it is cut short, inside its header");
}

static bool check_data_size(Context *ctx, const StoredLayout *layout, int64_t size) {
    if (size == layout_bytes(layout)) return true;
    return fail(ctx, "it is %s: %s of shape %s needs %lld bytes of data, and there are %lld",
                size < layout_bytes(layout) ? "cut short" : "longer than its header says",
                layout_type_name(layout), shape_text(layout->shape.ndim, layout->shape.sizes).text,
                (long long)layout_bytes(layout), (long long)size);
}

/* Gives the header's dict. */
static Item *read_header(Context *ctx, Bytes head, StoredLayout *layout) {
    SCOPED_ITEM header =
        parse_python_literal(ctx, bytes_after(head, header_start(head)), major_version(head) == 3);
    if (!header) return NULL;
    const Item *descr = record_find(header, BYTES("descr"));
    const Item *order = record_find(header, BYTES("fortran_order"));
    const Item *shape = record_find(header, BYTES("shape"));
    if (!descr || !shape || !order || header->count != 3 || order->kind != ITEM_NUMBER ||
        order->number.dtype != DTYPE_BOOL) {
        return fail_null(ctx, "its header is not a dict of descr, fortran_order and shape");
    }
    *layout = (StoredLayout){0};
    bool is_valid = npy_type_layout(ctx, descr, layout) && npy_shape(ctx, shape, &layout->shape) &&
                    layout_count(ctx, layout);
    if (order->number.integer) layout->reversed_axes = layout->shape.ndim;
    return is_valid ? item_take(&header) : NULL;
}

bool npy_layout(Context *ctx, Bytes head, int64_t file_size, StoredLayout *layout) {
    SCOPED_ITEM header = read_header(ctx, head, layout);
    return header && check_data_size(ctx, layout, file_size - head.length);
}

/* ---- Record arrays ---- */

static Item *read_fields(Context *ctx, Input *input, const Item *descr, const StoredLayout *records,
                         Placement where);

static Item *read_field(Context *ctx, Input *input, const NpyField *field,
                        const StoredLayout *records, Placement where) {
    StoredLayout layout = *records;
    bool is_readable = npy_type_layout(ctx, field->descr, &layout);
    for (int axis = 0; is_readable && axis < field->shape.ndim; axis++) {
        is_readable = shape_append(ctx, &layout.shape, field->shape.sizes[axis]);
    }
    if (is_readable && layout.coding == CODING_RECORD && field->shape.ndim > 0) {
        is_readable = fail(ctx, "tsr does not read an array of records inside a record");
    }
    if (!is_readable || !layout_count(ctx, &layout))
        return unreadable_member(ctx, input, field->name);
    if (layout.coding == CODING_RECORD)
        return read_fields(ctx, input, field->descr, &layout, where);
    SCOPED_ITEM member = stored_member(ctx, input, field->name, &layout, where);
    if (!member || input->is_mapped) return item_take(&member);
    /* Read at once, the fields of a small file show as a table. */
    Item *column = member_read(ctx, member->member);
    return column || !error_is_local(ctx) ? column : item_take(&member);
}

static Item *read_fields(Context *ctx, Input *input, const Item *descr, const StoredLayout *records,
                         Placement where) {
    SCOPED_ITEM fields = item_new(ctx, ITEM_RECORD);
    for (int64_t i = 0; fields && i < descr->count; i++, where.offset += where.run) {
        NpyField field;
        if (!npy_field(ctx, descr->items[i], &field)) return NULL;
        where.run = field.size;
        if (field.name.length == 0) continue;
        if (record_find(fields, field.name)) {
            return fail_null(ctx, "two of its fields are named %s", in_quotes(field.name).text);
        }
        if (!record_put(ctx, fields, field.name, read_field(ctx, input, &field, records, where))) {
            return NULL;
        }
    }
    return item_take(&fields);
}

/* Calling numpy.save twice on one open file writes such a pair. */
static bool check_single(Context *ctx, const Input *input, int64_t offset,
                         const StoredLayout *layout) {
    char after[NPY_PREFIX_SIZE];
    if (input_size(input) - offset - NPY_PREFIX_SIZE < layout_bytes(layout)) return true;
    long long end = offset + layout_bytes(layout);
    if (!input_copy(ctx, input, end, after, sizeof after)) return false;
    if (!is_npy((Bytes){after, sizeof after})) return true;
    fail(ctx, "a second array follows the first, and a .npy file holds one");
    return hint(ctx, "head -c %lld FILE gives the first, and tail -c +%lld FILE the rest", end,
                end + 1);
}

Item *npy_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    Bytes file = input->bytes;
    int64_t offset = 0;
    StoredLayout layout;
    if (!npy_data_offset(ctx, file, input_size(input), &offset)) return NULL;
    SCOPED_ITEM header = read_header(ctx, (Bytes){file.start, offset}, &layout);
    if (!header || !check_single(ctx, input, offset, &layout) ||
        !check_data_size(ctx, &layout, input_size(input) - offset)) {
        return NULL;
    }
    if (layout.coding != CODING_RECORD) {
        return stored_member(ctx, input, BYTES(""), &layout, placed_at(offset, &layout));
    }
    Placement where = {.offset = layout.count > 0 ? offset : 0, .stride = layout.item_size};
    return read_fields(ctx, input, record_find(header, BYTES("descr")), &layout, where);
}

const Format npy_format = {.name = "npy",
                           .extension = ".npy",
                           .recognises = is_npy,
                           .read = npy_read,
                           .write = npy_write,
                           .reads_in_windows = true};
