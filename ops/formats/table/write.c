#include "ops/formats/table/table.h"

#include "ops/element.h"

#include "ops/base/memory.h"
#include "ops/base/number_text.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/items/chunks.h"

typedef struct {
    Context *ctx;
    Output *output;
    char separator;
    int64_t width;
    bool has_bool_words; /* NumPy's loadtxt reads only 1 and 0, and pandas knows a bool by its word.
                          */
    Text text;
    Progress progress;
} Writer;

/* ---- Cells ---- */

/* Also quotes what could be taken for another separator, or for a comment. */
static bool needs_quotes(const Writer *writer, Bytes text) {
    if (text.length == 0 || strchr(" #'", *text.start) || bytes_end(text)[-1] == ' ') return true;
    for (const char *at = text.start; at < bytes_end(text); at++) {
        if (*at == writer->separator || strchr(",;|\t\"\r\n", *at) ||
            (*at == ' ' && writer->width == 1)) {
            return true;
        }
    }
    return false;
}

static bool add_string(Writer *writer, Bytes text) {
    Text *out = &writer->text;
    bool is_quoted = needs_quotes(writer, text);
    if (is_quoted) text_add(out, "\"");
    if (looks_like_formula(text)) text_add(out, "'");
    while (text.length > 0) {
        const char *quote = memchr(text.start, '"', (size_t)text.length);
        Bytes piece = quote ? bytes_between(text.start, quote + 1) : text;
        (writer->output->is_terminal ? text_append_visibly : text_append)(out, piece);
        if (quote) text_add(out, "\"");
        text = bytes_after(text, piece.length);
    }
    if (is_quoted) text_add(out, "\"");
    return true;
}

static bool add_number(Writer *writer, Scalar number) {
    if (dtype_is_complex(number.dtype)) {
        fail(writer->ctx, "a table of text has no complex numbers");
        return hint(writer->ctx, "save real(x) and imag(x), or use .npy");
    }
    if (number.dtype == DTYPE_BOOL && !writer->has_bool_words) number.dtype = DTYPE_INT64;
    char text[NUMBER_TEXT_SIZE];
    text_add_bytes(&writer->text, text, (size_t)number_text(text, number));
    return true;
}

static bool refuse_cell(Writer *writer, const Item *cell) {
    fail(writer->ctx, "a cell of a table holds a number or a string, not %s", item_noun(cell));
    return hint(writer->ctx, ".json holds anything");
}

/* A shape or an index, as the tables of info and compare have. */
static bool add_shape(Writer *writer, const Item *cell) {
    Shape shape = {0};
    bool is_vector = cell->kind == ITEM_TENSOR && tensor_rank(cell->tensor) == 1;
    if (!is_vector && cell->kind != ITEM_LIST) return refuse_cell(writer, cell);
    for (int64_t i = 0; i < (is_vector ? cell->tensor->size : cell->count); i++) {
        const Item *part = is_vector ? cell : cell->items[i];
        Scalar size = is_vector                   ? tensor_get(cell->tensor, i)
                      : part->kind == ITEM_NUMBER ? part->number
                                                  : scalar_int(-1);
        bool is_size = size.dtype == DTYPE_INT64 && size.integer >= 0;
        if (i == MAX_AXES || (!is_size && part->kind != ITEM_NONE))
            return refuse_cell(writer, cell);
        shape.sizes[shape.ndim++] = is_size ? size.integer : RAGGED;
    }
    return add_string(writer, bytes_of(shape_text(shape.ndim, shape.sizes).text));
}

static bool add_cell(Writer *writer, const Item *cell) {
    if (cell->kind == ITEM_NUMBER) return add_number(writer, cell->number);
    if (cell->kind == ITEM_TEXT) return add_string(writer, bytes_of_text(&cell->text));
    if (cell->kind != ITEM_NONE) return add_shape(writer, cell);
    if (writer->separator == BLANKS || writer->width == 1) text_add(&writer->text, "NA");
    return true;
}

/* ---- Lines: columns and rows. A single value is a line of one cell. ---- */

/* -1 for what is no line. */
static int64_t line_length(const Item *line) {
    if (line->kind == ITEM_TENSOR) return tensor_rank(line->tensor) <= 1 ? line->tensor->size : -1;
    if (line->kind == ITEM_RECORD) return -1;
    return line->kind == ITEM_LIST || line->kind == ITEM_STRINGS ? line->count : 1;
}

static bool add_from_line(Writer *writer, const Item *line, int64_t position) {
    switch (line->kind) {
    case ITEM_TENSOR: return add_number(writer, tensor_get(line->tensor, position));
    case ITEM_STRINGS: return add_string(writer, strings_at(line, position));
    case ITEM_LIST: return add_cell(writer, line->items[position]);
    default: return add_cell(writer, line);
    }
}

static bool end_cell(Writer *writer, int64_t column) {
    text_add_bytes(&writer->text, column + 1 == writer->width ? "\n" : &writer->separator, 1);
    writer->progress.done++;
    if (writer->text.length < 1 << 18 && !writer->text.failed) return true;
    progress_advance(writer->ctx, &writer->progress, 0);
    return output_drain(writer->ctx, writer->output, &writer->text);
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
    for (int64_t column = 0; chunks.position < chunks.count;) {
        SCOPED_TENSOR piece = chunks_next(writer->ctx, &chunks);
        if (!piece) return false;
        for (int64_t i = 0; i < piece->size; i++) {
            Scalar number = scalar_load(piece->dtype, element_along(piece, piece->data, 0, i));
            if (!add_number(writer, number) || !end_cell(writer, column)) return false;
            if (++column == writer->width) column = 0;
        }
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
        } else if (lines[i]->kind == ITEM_TENSOR) {
            Shape shape = tensor_shape(lines[i]->tensor);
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
            if (!add_from_line(writer, line, are_columns ? row : column) ||
                !end_cell(writer, column))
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
    for (int64_t i = 0; has_header && i < record->count; i++) {
        if (!add_string(writer, item_name(record->items[i])) || !end_cell(writer, i)) return false;
    }
    return write_lines(writer, columns, record->count, true);
}

static bool write_item(Writer *writer, const Item *item, Choice header) {
    StoredLayout layout;
    if (!item_layout(writer->ctx, item, &layout)) return false;
    writer->has_bool_words = layout.dtype == DTYPE_NONE;
    if (item->kind == ITEM_RECORD) return write_columns(writer, item, header != CHOICE_NO);
    if (header == CHOICE_YES) return fail(writer->ctx, "only a dict of columns has a header");
    if (layout.dtype != DTYPE_NONE) return write_numbers_as_text(writer, item, &layout);
    if (item->kind == ITEM_NONE) return fail(writer->ctx, "None is no table");
    if (item->kind != ITEM_LIST) return write_lines(writer, &item, 1, true);
    const Item *const *rows = (const Item *const *)item->items;
    return check_lines(writer->ctx, item, rows) && write_lines(writer, rows, item->count, false);
}

static bool write_table(Context *ctx, Output *output, const Item *item, const TableOptions *options,
                        char usual_separator) {
    Writer writer = {ctx, output, options->separator ? options->separator : usual_separator,
                     .progress.task = "saving"};
    if (!strchr(",;|:\t ", writer.separator)) {
        return fail(ctx,
                    "the separator must be a comma, a semicolon, a colon, a bar, a tab or a space");
    }
    bool written =
        write_item(&writer, item, options->header) && output_drain(ctx, output, &writer.text);
    progress_finish(ctx, &writer.progress);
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
