#include "ops/base/memory.h"
#include "ops/element.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/table/table.h"
#include "ops/formats/table/writer.h"

#include <stdio.h>

/* ---- Lines: columns and rows. A single value is a line of one cell. ---- */

/* The tensor, or the codes of dates or of text that is no vector. Else NULL. */
static const Tensor *array_of(const Item *item) {
    return item->kind == ITEM_TENSOR   ? item->tensor
           : item->kind == ITEM_TAGGED ? item->tagged->codes
                                       : NULL;
}

/* -1 for what is no line. */
static int64_t line_length(const Item *line) {
    if (array_of(line)) return tensor_rank(array_of(line)) <= 1 ? array_of(line)->size : -1;
    if (line->kind == ITEM_RECORD) return -1;
    return line->kind == ITEM_LIST || line->kind == ITEM_STRINGS ? line->count : 1;
}

static bool add_from_line(Writer *writer, const Item *line, int64_t position) {
    switch (line->kind) {
    case ITEM_TENSOR: return writer_add_number(writer, tensor_get(line->tensor, position));
    case ITEM_STRINGS: writer_add_text_cell(writer, strings_at(line, position)); return true;
    case ITEM_TAGGED: writer_add_tagged(writer, line->tagged, position); return true;
    case ITEM_LIST: return writer_add_cell(writer, line->items[position]);
    default: return writer_add_cell(writer, line);
    }
}

static bool drain(Writer *writer) {
    progress_advance(writer->ctx, &writer->progress, 0);
    return (writer->has_started || writer_start(writer)) &&
           output_drain(writer->ctx, writer->output, &writer->text);
}

static bool end_cell(Writer *writer) {
    bool ends_row = ++writer->column == writer->width;
    text_add_bytes(&writer->text, ends_row ? "\n" : &writer->separator, 1);
    writer->progress.done++;
    if (ends_row) {
        writer->column = 0;
        writer->row++;
    }
    bool can_wait = writer->text.length < 1 << 18 || (!ends_row && !writer->has_started);
    return (can_wait && !writer->text.failed) || drain(writer);
}

/* Without a record, the columns have the names that loading gives them. */
static bool start_spellers(Writer *writer, const Item *record, int64_t rows) {
    const Item *spellings = writer->options->spellings;
    if (!spellings || spellings->count == 0) return true;
    writer->spellers = memory_zeroed(writer->ctx, (size_t)writer->width, sizeof *writer->spellers);
    for (int64_t i = 0; writer->spellers && i < writer->width; i++) {
        char number[32];
        snprintf(number, sizeof number, "c%lld", (long long)i);
        Bytes name = record ? item_name(record->items[i]) : bytes_of(number);
        if (!record && writer->width == 1 && spellings->count == 1)
            name = item_name(spellings->items[0]);
        if (!speller_start(writer->ctx, &writer->spellers[i], spellings, name, rows)) return false;
    }
    return writer->spellers != NULL;
}

/* ---- Tables ---- */

static bool refuse_shape(Context *ctx, const Shape *shape, const char *wanted) {
    fail(ctx, "%s, not the shape %s", wanted, shape_text(shape->ndim, shape->sizes).text);
    return hint(ctx, ".npz and .json hold any shape, and batches too");
}

static bool write_numbers_as_text(Writer *writer, const Item *item, const StoredLayout *layout) {
    if (layout->shape.ndim > 2 || layout_is_batch(layout)) {
        return refuse_shape(writer->ctx, &layout->shape,
                            "a table of text holds a vector or a matrix");
    }
    SCOPED_CHUNKS chunks = {0};
    if (!chunks_start(writer->ctx, &chunks, item, ORDER_ROWS)) return false;
    writer->width = layout->shape.ndim == 2 ? layout->shape.sizes[1] : 1;
    writer->progress.total = layout->count;
    writer->has_started = true;
    if (!start_spellers(writer, NULL, layout->count / max_int(writer->width, 1))) return false;
    while (chunks.position < chunks.count) {
        SCOPED_TENSOR piece = chunks_next(writer->ctx, &chunks);
        if (!piece) return false;
        for (int64_t i = 0; i < piece->size; i++) {
            Scalar number = scalar_load(piece->dtype, element_along(piece, piece->data, 0, i));
            if (!writer_add_number(writer, number) || !end_cell(writer)) return false;
        }
    }
    return true;
}

static bool write_tagged(Writer *writer, const Tagged *x) {
    Shape shape = tensor_shape(x->codes);
    if (shape.ndim > 2 || tensor_is_batch(x->codes))
        return refuse_shape(writer->ctx, &shape, "a table of text holds a vector or a matrix");
    writer->width = shape.ndim == 2 ? shape.sizes[1] : 1;
    writer->progress.total = x->codes->size;
    for (int64_t i = 0; i < x->codes->size; i++) {
        writer_add_tagged(writer, x, i);
        if (!end_cell(writer)) return false;
    }
    return true;
}

static bool check_lines(Context *ctx, const Item *whole, const Item *const *lines) {
    const char *noun = whole->kind == ITEM_RECORD ? "column" : "row";
    for (int64_t i = 0; i < whole->count; i++) {
        long long length = line_length(lines[i]), first = line_length(lines[0]);
        if (length >= 0 && length == first) continue;
        if (length >= 0) {
            fail(ctx, "its length is %lld, and that of the first %s is %lld", length, noun, first);
        } else if (array_of(lines[i])) {
            Shape shape = tensor_shape(array_of(lines[i]));
            refuse_shape(ctx, &shape, "it must be a vector");
        } else {
            fail(ctx, "it must be a list or a vector, not %s", item_noun(lines[i]));
        }
        if (whole->kind != ITEM_RECORD) return blame(ctx, "row %lld", (long long)i);
        return blame(ctx, "the column %s", in_quotes(item_name(whole->items[i])).text);
    }
    return true;
}

static bool write_lines(Writer *writer, const Item *const *lines, int64_t count, bool are_columns) {
    int64_t length = count > 0 ? line_length(lines[0]) : 0, rows = are_columns ? length : count;
    writer->width = are_columns ? count : length;
    writer->progress.total = rows * writer->width;
    for (int64_t row = 0; row < rows; row++) {
        for (int64_t column = 0; column < writer->width; column++) {
            const Item *line = lines[are_columns ? column : row];
            if (!add_from_line(writer, line, are_columns ? row : column) || !end_cell(writer))
                return false;
        }
    }
    return true;
}

static bool write_columns(Writer *writer, const Item *record, bool has_header) {
    Context *ctx = writer->ctx;
    SCOPED_ITEM read = item_new(ctx, ITEM_LIST);
    SCOPED_MEMORY const Item **columns =
        read ? memory_alloc(ctx, (size_t)record->count, sizeof *columns) : NULL;
    if (!columns) return false;
    for (int64_t i = 0; i < record->count; i++) {
        columns[i] = record->items[i];
        if (columns[i]->kind != ITEM_MEMBER) continue;
        if (!item_append(ctx, read, member_read(ctx, columns[i]->member))) return false;
        columns[i] = read->items[read->count - 1];
    }
    if (!check_lines(ctx, record, columns)) return false;
    writer->width = record->count;
    writer->named = has_header ? record : NULL;
    return start_spellers(writer, record, record->count > 0 ? line_length(columns[0]) : 0) &&
           write_lines(writer, columns, record->count, true);
}

static bool write_item(Writer *writer, const Item *item, Choice header) {
    StoredLayout layout;
    if (!item_layout(writer->ctx, item, &layout)) return false;
    writer->has_bool_words = layout.dtype == DTYPE_NONE;
    if (item->kind == ITEM_RECORD) return write_columns(writer, item, header != CHOICE_NO);
    if (header == CHOICE_YES) return fail(writer->ctx, "only a dict of columns has a header");
    if (layout.dtype != DTYPE_NONE) return write_numbers_as_text(writer, item, &layout);
    if (item->kind == ITEM_TAGGED) return write_tagged(writer, item->tagged);
    if (item->kind == ITEM_MEMBER) {
        SCOPED_ITEM read = member_read(writer->ctx, item->member);
        return read && write_item(writer, read, header);
    }
    if (item->kind == ITEM_NONE) return fail(writer->ctx, "None is no table");
    if (item->kind != ITEM_LIST) return write_lines(writer, &item, 1, true);
    const Item *const *rows = (const Item *const *)item->items;
    return check_lines(writer->ctx, item, rows) && write_lines(writer, rows, item->count, false);
}

static bool write_table(Context *ctx, Output *output, const Item *item, const TableOptions *options,
                        char usual_separator) {
    Writer writer = {ctx,
                     output,
                     options,
                     options->separator ? options->separator : usual_separator,
                     usual_separator == BLANKS ? '\t' : usual_separator,
                     .progress.task = "saving"};
    if (!strchr(",;|:\t ", writer.separator)) {
        return fail(ctx,
                    "the separator must be a comma, a semicolon, a colon, a bar, a tab or a space");
    }
    if (options->missing && options->missing->count != 1)
        return fail(ctx, "na= takes one string to write");
    bool written = write_item(&writer, item, options->header) && drain(&writer);
    progress_finish(ctx, &writer.progress);
    spellers_end(ctx, writer.spellers, writer.width);
    text_free(&writer.text);
    return written;
}

bool write_csv(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    return write_table(ctx, output, item, &options->table, ',');
}

bool write_tsv(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    return write_table(ctx, output, item, &options->table, '\t');
}

bool write_txt(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    return write_table(ctx, output, item, &options->table, BLANKS);
}
