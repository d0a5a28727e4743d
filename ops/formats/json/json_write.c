/* Writes what Python's json.dumps would, as it goes, so that a tensor needs no tree of objects. */
#include "ops/formats/json/json.h"

#include "ops/base/number_text.h"
#include "ops/dates/dates.h"
#include "ops/formats/items/columns.h"
#include "ops/formats/items/member.h"

#include <math.h>

static bool is_plain(char character) {
    return character >= ' ' && character < 0x7f && character != '"' && character != '\\';
}

void json_add_string(Text *out, Bytes text) {
    static const char plain[] = "\"\\\n\r\t", escaped[] = "\"\\nrt";
    text_add(out, "\"");
    while (text.length > 0) {
        const char *start = text.start;
        while (text.length > 0 && is_plain(*text.start)) text = bytes_after(text, 1);
        text_append(out, bytes_between(start, text.start));
        if (text.length == 0) break;
        start = text.start;
        int32_t character = take_character(&text);
        const char *known = *start ? strchr(plain, *start) : NULL;
        if (known) {
            text_printf(out, "\\%c", escaped[known - plain]);
        } else if (character < 0x20 || (character >= 0x7f && character < 0xa0)) {
            text_printf(out, "\\u%04x", (unsigned)character);
        } else {
            text_append(out, bytes_between(start, text.start));
        }
    }
    text_add(out, "\"");
}

typedef struct {
    Context *ctx;
    Output *output;
    Text text;
    const Tagged *tagged;  /* While its codes are being written. */
    bool has_null_for_nan; /* In a table, where it is a gap. */
} Writer;

/* Starts item `position` of an array or object. */
static bool next_item(Writer *writer, int64_t position) {
    if (position > 0) text_add(&writer->text, ", ");
    bool can_wait = writer->text.length < 1 << 18 && !writer->text.failed;
    return can_wait || output_drain(writer->ctx, writer->output, &writer->text);
}

static bool add(Writer *writer, const char *text) {
    text_add(&writer->text, text);
    return true;
}

/* A date or a duration is a string, and NaT is null. */
static bool add_coded(Writer *writer, int64_t code) {
    const Tagged *x = writer->tagged;
    if (!x->vocabulary && code == NAT) return add(writer, "null");
    char text[DATE_TEXT_SIZE];
    json_add_string(&writer->text, x->vocabulary ? vocabulary_string(x->vocabulary, code)
                                                 : (Bytes){text, date_write(text, x->tag, code)});
    return true;
}

static bool add_number(Writer *writer, Scalar number) {
    if (writer->tagged) return add_coded(writer, number.integer);
    if (dtype_is_complex(number.dtype)) {
        fail(writer->ctx, "JSON has no complex numbers");
        return hint(writer->ctx, "save real(x) and imag(x), or use .npy");
    }
    if (number.dtype == DTYPE_BOOL) return add(writer, number.integer ? "true" : "false");
    if (dtype_is_float(number.dtype) && isnan(number.real))
        return add(writer, writer->has_null_for_nan ? "null" : "NaN");
    if (dtype_is_float(number.dtype) && isinf(number.real)) {
        return add(writer, number.real > 0 ? "Infinity" : "-Infinity");
    }
    char text[NUMBER_TEXT_SIZE];
    number_text(text, number);
    return add(writer, text);
}

/* The array of `count` steps along `axis`, the first of which is at `data`. */
static bool add_steps(Writer *writer, const Tensor *x, int axis, const char *data, int64_t count) {
    add(writer, "[");
    for (int64_t i = 0; i < count; i++) {
        const char *step = x->size > 0 ? data + i * x->strides[axis] : data;
        if (!next_item(writer, i)) return false;
        bool added = axis + 1 == x->ndim ? add_number(writer, scalar_load(x->dtype, step))
                                         : add_steps(writer, x, axis + 1, step, x->shape[axis + 1]);
        if (!added) return false;
    }
    return add(writer, "]");
}

static bool add_row_of_tensor(Writer *writer, const Tensor *x, int64_t row) {
    const int64_t *bounds = tensor_is_batch(x) ? batch_offsets(x) + row : NULL;
    const char *first = x->size > 0 ? x->data + (bounds ? *bounds : row) * x->strides[0] : x->data;
    if (bounds) return add_steps(writer, x, 0, first, bounds[1] - bounds[0]);
    return x->ndim == 1 ? add_number(writer, scalar_load(x->dtype, first))
                        : add_steps(writer, x, 1, first, x->shape[1]);
}

static bool add_tensor(Writer *writer, const Tensor *x) {
    if (x->ndim == 0) return add_number(writer, tensor_get(x, 0));
    if (!tensor_is_batch(x)) return add_steps(writer, x, 0, x->data, x->shape[0]);
    add(writer, "[");
    for (int64_t i = 0; i < batch_count(x); i++) {
        if (!next_item(writer, i) || !add_row_of_tensor(writer, x, i)) return false;
    }
    return add(writer, "]");
}

static bool add_tagged(Writer *writer, const Tagged *x) {
    writer->tagged = x;
    bool is_added = add_tensor(writer, x->codes);
    writer->tagged = NULL;
    return is_added;
}

static bool add_item(Writer *writer, const Item *item);

static bool add_part(Writer *writer, const Item *whole, int64_t position) {
    if (whole->kind == ITEM_STRINGS) {
        json_add_string(&writer->text, strings_at(whole, position));
        return true;
    }
    if (whole->kind == ITEM_RECORD) {
        json_add_string(&writer->text, item_name(whole->items[position]));
        add(writer, ": ");
    }
    return add_item(writer, whole->items[position]);
}

static bool add_parts(Writer *writer, const Item *whole) {
    add(writer, whole->kind == ITEM_RECORD ? "{" : "[");
    for (int64_t i = 0; i < whole->count; i++) {
        if (!next_item(writer, i) || !add_part(writer, whole, i)) return false;
    }
    return add(writer, whole->kind == ITEM_RECORD ? "}" : "]");
}

static bool add_member(Writer *writer, Member *member) {
    SCOPED_ITEM read = member_read(writer->ctx, member);
    return read && add_item(writer, read);
}

static bool add_item(Writer *writer, const Item *item) {
    switch (item->kind) {
    case ITEM_NONE: return add(writer, "null");
    case ITEM_NUMBER: return add_number(writer, item->number);
    case ITEM_TENSOR: return add_tensor(writer, item->tensor);
    case ITEM_TAGGED: return add_tagged(writer, item->tagged);
    case ITEM_MEMBER: return add_member(writer, item->member);
    case ITEM_TEXT: json_add_string(&writer->text, bytes_of_text(&item->text)); return true;
    default: return add_parts(writer, item);
    }
}

bool json_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)options;
    Writer writer = {.ctx = ctx, .output = output};
    bool written =
        add_item(&writer, item) && add(&writer, "\n") && output_drain(ctx, output, &writer.text);
    text_free(&writer.text);
    return written;
}

/* ---- JSON Lines ---- */

/* The column has no members. */
static bool add_row(Writer *writer, const Item *column, int64_t row) {
    if (column->kind == ITEM_LIST || column->kind == ITEM_STRINGS)
        return add_part(writer, column, row);
    if (column->kind != ITEM_RECORD) {
        writer->tagged = column->tagged;
        bool is_added = add_row_of_tensor(writer, item_array(column), row);
        writer->tagged = NULL;
        return is_added;
    }
    add(writer, "{");
    for (int64_t i = 0; i < column->count; i++) {
        if (!next_item(writer, i)) return false;
        json_add_string(&writer->text, item_name(column->items[i]));
        if (!add(writer, ": ") || !add_row(writer, column->items[i], row)) return false;
    }
    return add(writer, "}");
}

bool json_lines_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)options;
    SCOPED_ITEM table = columns_read(ctx, item);
    if (!table) return false;
    int64_t rows = item_rows(ctx, table);
    if (rows < 0) return hint(ctx, "JSON Lines holds a table or a list, and .json holds anything");
    Writer writer = {.ctx = ctx, .output = output, .has_null_for_nan = table->kind == ITEM_RECORD};
    bool written = true;
    for (int64_t row = 0; written && row < rows; row++)
        written = add_row(&writer, table, row) && add(&writer, "\n") && next_item(&writer, 0);
    written = written && output_drain(ctx, output, &writer.text);
    text_free(&writer.text);
    return written;
}
