#include "ops/base/number_text.h"
#include "ops/dates/dates.h"
#include "ops/formats/table/scan.h"
#include "ops/formats/table/writer.h"

#include <math.h>

void writer_add_string(Writer *writer, Bytes text, bool always_quotes) {
    Text *out = &writer->text;
    bool is_quoted = always_quotes || needs_quotes(text, writer->separator, writer->width);
    if (is_quoted) text_add(out, "\"");
    if (writer->options->guard != CHOICE_NO && looks_like_formula(text)) text_add(out, "'");
    while (text.length > 0) {
        const char *quote = memchr(text.start, '"', (size_t)text.length);
        Bytes piece = quote ? bytes_between(text.start, quote + 1) : text;
        (writer->output->is_terminal ? text_append_visibly : text_append)(out, piece);
        if (quote) text_add(out, "\"");
        text = bytes_after(text, piece.length);
    }
    if (is_quoted) text_add(out, "\"");
}

/* An empty cell needs quotes only where it would otherwise vanish. */
static void add_gap(Writer *writer, Bytes word) {
    if (word.length > 0 || writer->separator == BLANKS || writer->width == 1)
        writer_add_string(writer, word, false);
}

/* Gives false if the number has no spelling but its own. */
static bool add_spelled(Writer *writer, Scalar number) {
    const Item *missing = writer->options->missing;
    bool is_nan = dtype_is_float(number.dtype) && isnan(number.real);
    Bytes text = is_nan && missing ? strings_at(missing, 0) : (Bytes){0};
    if (!text.start && writer->spellers)
        text = speller_find(writer->ctx, &writer->spellers[writer->column], number, writer->row);
    if (!text.start) return false;
    if (is_nan) {
        add_gap(writer, text);
    } else {
        text_append(&writer->text, text);
    }
    return true;
}

bool writer_add_number(Writer *writer, Scalar number) {
    if (dtype_is_complex(number.dtype)) {
        fail(writer->ctx, "a table of text has no complex numbers");
        return hint(writer->ctx, "save real(x) and imag(x), or use .npy");
    }
    if (add_spelled(writer, number)) return true;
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
    writer_add_string(writer, bytes_of(shape_text(shape.ndim, shape.sizes).text), false);
    return true;
}

void writer_add_text_cell(Writer *writer, Bytes text) {
    const Item *missing = writer->options->missing;
    if (text.length > 0) {
        writer_add_string(writer, text, false);
    } else if (missing || (writer->options->spellings && writer->options->spellings->count > 0)) {
        add_gap(writer, missing ? strings_at(missing, 0) : text);
    } else {
        text_add(&writer->text, "\"\"");
    }
}

void writer_add_tagged(Writer *writer, const Tagged *x, int64_t position) {
    const Item *missing = writer->options->missing;
    int64_t code = tagged_code(x, position);
    char date[DATE_TEXT_SIZE];
    if (x->vocabulary) {
        writer_add_text_cell(writer, text_element(x, position));
    } else if (code == NAT) {
        add_gap(writer, missing ? strings_at(missing, 0) : BYTES(""));
    } else {
        writer_add_string(writer, (Bytes){date, date_write(date, x->tag, code)}, false);
    }
}

bool writer_add_cell(Writer *writer, const Item *cell) {
    if (cell->kind == ITEM_TAGGED && tensor_rank(cell->tagged->codes) == 0) {
        writer_add_tagged(writer, cell->tagged, 0);
        return true;
    }
    if (cell->kind == ITEM_NUMBER) return writer_add_number(writer, cell->number);
    if (cell->kind != ITEM_TEXT && cell->kind != ITEM_NONE) return add_shape(writer, cell);
    if (cell->kind == ITEM_TEXT) {
        writer_add_text_cell(writer, bytes_of_text(&cell->text));
    } else if (writer->options->missing) {
        add_gap(writer, strings_at(writer->options->missing, 0));
    } else if (writer->separator == BLANKS || writer->width == 1) {
        text_add(&writer->text, "NA");
    }
    return true;
}
