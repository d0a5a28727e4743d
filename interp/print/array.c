/* What goes around the brackets of a tensor or batch, so that its dtype and shape read back. */
#include "interp/print/printer.h"

#include <inttypes.h>

/* A batch of vectors takes one line up to this width. */
enum { SHORT_BATCH_COLUMNS = 60 };

static bool brackets_give(DType dtype) {
    return dtype == DTYPE_BOOL || dtype == DTYPE_INT64 || dtype == DTYPE_FLOAT64 ||
           dtype == DTYPE_COMPLEX128;
}

static void put_zeros(Printer *printer, const Tensor *x) {
    int64_t start = printer->out->length;
    text_add(printer->out, x->ndim == 1 ? "zeros(" : "zeros((");
    for (int axis = 0; axis < x->ndim; axis++)
        text_printf(printer->out, "%s%" PRId64, axis ? ", " : "", x->shape[axis]);
    if (x->ndim > 1) text_add(printer->out, ")");
    if (x->dtype != DTYPE_FLOAT64) text_printf(printer->out, ", dtype=%s", dtype_name(x->dtype));
    text_add(printer->out, ")");
    printer_advance(printer, start);
}

typedef bool (*PutInside)(Printer *printer, Tensor *x, int64_t rows);

static bool put_call(Printer *printer, const char *name, PutInside inside, Tensor *x,
                     int64_t rows) {
    put(printer, name);
    put(printer, "(");
    printer->columns--;
    bool ok = inside(printer, x, rows);
    printer->columns++;
    put(printer, ")");
    return ok;
}

static bool put_with_dtype(Printer *printer, PutInside inside, Tensor *x, int64_t rows) {
    if (printer->spec || brackets_give(x->dtype)) return inside(printer, x, rows);
    return put_call(printer, dtype_name(x->dtype), inside, x, rows);
}

/* With no element to show, only the lengths and the shape of a step are left to say. */
static bool put_empty_batch(Printer *printer, Tensor *batch, int64_t rows) {
    SCOPED_TENSOR lengths = tensor_vector(printer->ctx, DTYPE_INT64, batch_count(batch));
    if (!lengths) return false;
    const int64_t *offsets = batch_offsets(batch);
    for (int64_t i = 0; i < lengths->size; i++)
        tensor_set(lengths, i, scalar_int(offsets[i + 1] - offsets[i]));
    put_zeros(printer, batch);
    put(printer, ", lengths=");
    return put_array(printer, lengths, rows);
}

static bool put_sequence(Printer *printer, Tensor *batch, int64_t position, int64_t rows) {
    const int64_t *offsets = batch_offsets(batch) + position;
    if (offsets[0] == offsets[1]) {
        put(printer, "[]");
        return printer_check(printer);
    }
    SCOPED_TENSOR packed = batch_packed(printer->ctx, batch);
    if (!packed) return false;
    SCOPED_TENSOR steps =
        tensor_narrow(printer->ctx, packed, 0, offsets[0], offsets[1] - offsets[0]);
    if (!steps) return false;
    /* Sequences with and without values past int64 would meet in float64. */
    if (batch->dtype == DTYPE_UINT64) return put_with_dtype(printer, put_grid, steps, rows);
    return put_grid(printer, steps, rows);
}

static void put_between_sequences(Printer *printer, int64_t indent) {
    put(printer, printer->one_line ? ", " : ",");
    if (!printer->one_line) put_newline(printer, indent);
}

static bool put_some_sequences(Printer *printer, Tensor *batch, int64_t shown, int64_t rows_each) {
    int64_t count = batch_count(batch), indent = printer->column + 1;
    bool ok = true;
    put(printer, "[");
    printer->columns--;
    for (int64_t i = 0; ok && i < shown && !printer->overflowed; i++) {
        if (i > 0) put_between_sequences(printer, indent);
        ok = put_sequence(printer, batch, shown_position(i, shown, count), rows_each);
        if (!gap_follows(i, shown, count)) continue;
        put_between_sequences(printer, indent);
        put_styled(printer, STYLE_DIM, "...");
        printer->was_cut = true;
    }
    printer->columns++;
    put(printer, "]");
    return ok;
}

static bool try_on_one_line(Printer *printer, Tensor *batch, bool *fits) {
    Printer trial = *printer;
    trial.one_line = true;
    trial.columns = min_int(printer->columns, printer->column + SHORT_BATCH_COLUMNS);
    bool ok = put_some_sequences(&trial, batch, batch_count(batch), 1);
    *fits = !trial.overflowed;
    if (*fits) printer->column = trial.column;
    return ok;
}

static bool put_every_sequence(Printer *printer, Tensor *batch, int64_t rows) {
    int64_t count = batch_count(batch);
    return put_some_sequences(printer, batch, count, batch->ndim == 1 ? 1 : rows);
}

static bool put_sequences(Printer *printer, Tensor *batch, int64_t rows) {
    enum { ROWS_OF_CUT_SEQUENCE = 3 };
    Place place = printer_place(printer);
    bool fits;
    if (!try_on_one_line(printer, batch, &fits)) return false;
    if (fits) return true;
    printer_return_to(printer, place);
    if (printer->one_line) return printer->overflowed = true;
    if (batch_count(batch) <= rows) {
        if (!put_every_sequence(printer, batch, rows)) return false;
        if (printer->line - place.line < rows) return true;
        printer_return_to(printer, place);
    }
    int64_t rows_each = batch->ndim == 1 ? 1 : ROWS_OF_CUT_SEQUENCE;
    int64_t shown = (min_int(rows, MOST_ROWS_WHEN_CUT + 1) - 1) / rows_each;
    if (shown > 0)
        return put_some_sequences(printer, batch, min_int(shown, batch_count(batch)), rows_each);
    put_styled(printer, STYLE_DIM, "...");
    return printer->was_cut = true;
}

static bool put_batch(Printer *printer, Tensor *batch, int64_t rows) {
    return put_call(printer, "seq", put_sequences, batch, rows);
}

bool put_array(Printer *printer, Tensor *x, int64_t rows) {
    if (!tensor_is_batch(x)) {
        if (x->size == 0) put_zeros(printer, x);
        return x->size == 0 || put_with_dtype(printer, put_grid, x, rows);
    }
    if (x->size == 0) return put_call(printer, "seq", put_empty_batch, x, rows);
    if (x->dtype == DTYPE_UINT64) return put_batch(printer, x, rows);
    return put_with_dtype(printer, put_batch, x, rows);
}
