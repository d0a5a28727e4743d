/* Text and dates print as the lists of strings that they read back from. */
#include "interp/values/tagged.h"

#include "interp/print/printer.h"
#include "interp/values/index_value.h"

/* No window shows more, so the rest need not be spelled. */
enum { MOST_ROWS_SPELLED = 1 << 14 };

static Value visible_strings(const Printer *printer, const Tagged *x) {
    Context *ctx = printer->ctx;
    if (!printer->terminal || x->codes->ndim == 0) return tagged_spelled(ctx, x);
    SCOPED_VALUE rows = value_slice(ctx, (Range){false, true, 0, MOST_ROWS_SPELLED, 1});
    SCOPED_VALUE head = failed(rows) ? FAILED : tagged_subscript(ctx, x, 1, &rows);
    return failed(head) ? FAILED : tagged_spelled(ctx, head.tagged);
}

bool put_tagged(Printer *printer, const Tagged *x, int64_t rows) {
    SCOPED_VALUE strings = visible_strings(printer, x);
    if (failed(strings)) return false;
    if (x->vocabulary && tensor_rank(x->codes) == 1) return put_value(printer, strings, rows);
    put(printer, tensor_is_batch(x->codes) ? "seq(" : x->vocabulary ? "text(" : "array(");
    if (!put_value(printer, strings, rows)) return false;
    if (!x->vocabulary) {
        put(printer, tensor_is_batch(x->codes) ? ").astype(\"" : ", \"");
        put(printer, x->tag->name);
        put(printer, "\"");
    }
    put(printer, ")");
    return true;
}
