#include "interp/python/text/array.h"

#include "interp/python/text/elements.h"
#include "interp/runtime/interp.h"
#include "interp/strings/piece.h"
#include "ops/base/memory.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Context *ctx;
    Text *out;
    const Tensor *x;
    ElementFormat format;
    int64_t edge;                    /* How many items are shown at each end of a longer axis. */
    Piece separator, bare_separator; /* The second has no blanks at its end. */
    int64_t indent, width;           /* For the outermost brackets. */
} Page;

/* Steps along an axis, over its gap. NumPy shows the last item even with no edge. */
static int64_t next_index(int64_t index, int64_t size, int64_t edge) {
    bool skips = index + 1 == edge && size > 2 * edge;
    return skips ? size - edge : index + 1;
}

static int64_t first_index(int64_t size, int64_t edge) {
    return edge == 0 ? size - 1 : 0;
}

static bool follows_gap(int64_t index, int64_t size, int64_t edge) {
    return size > 2 * edge && index == size - max_int(edge, 1);
}

static void collect(Shown *shown, int64_t edge, int axis, int64_t position) {
    if (axis == shown->x->ndim) {
        shown->positions[shown->count++] = position;
        return;
    }
    int64_t size = shown->x->shape[axis];
    for (int64_t i = 0; i < size; i = next_index(i, size, edge))
        collect(shown, edge, axis + 1, position * size + i);
}

/* With no edge, NumPy fits the format to all the elements. */
static bool choose_format(Interp *interp, Page *page, const Tagged *tagged,
                          const PrintOptions *options) {
    const Tensor *x = page->x;
    int64_t count = 1;
    for (int axis = 0; axis < x->ndim; axis++)
        count *= page->edge ? min_int(x->shape[axis], 2 * page->edge) : x->shape[axis];
    SCOPED_MEMORY int64_t *positions = memory_alloc(page->ctx, (size_t)count, sizeof *positions);
    if (!positions) return false;
    Shown shown = {x, positions, 0, tagged};
    collect(&shown, page->edge, 0, 0);
    return element_format_choose(interp, shown, options, &page->format);
}

typedef struct {
    int64_t indent, width, column;
} Line;

static void add_word(Page *page, Line *line, Piece word) {
    Text *out = page->out;
    int64_t length = piece_characters(word);
    if (line->column + length > line->width && line->column > line->indent) {
        while (!out->failed && out->bytes[out->length - 1] == ' ') out->length--;
        text_add(out, "\n");
        text_repeat(out, ' ', line->column = line->indent);
    }
    text_add_piece(out, word);
    line->column += length;
}

static void add_separator(Page *page, Line *line) {
    text_add_piece(page->out, page->separator);
    line->column += piece_characters(page->separator);
}

static bool add_row(Page *page, int64_t start) {
    static const char gap[] = "...";
    int axis = page->x->ndim - 1;
    int64_t size = page->x->shape[axis], edge = page->edge;
    int64_t after = max_int(piece_characters(page->bare_separator), 1);
    Line line = {page->indent + axis, page->width - axis - after, page->indent + axis};
    SCOPED_TEXT word = {0};
    for (int64_t i = first_index(size, edge); i < size; i = next_index(i, size, edge)) {
        if (follows_gap(i, size, edge)) {
            add_word(page, &line, (Piece){gap, gap + sizeof gap - 1});
            add_separator(page, &line);
        }
        word.length = 0;
        if (!element_write(&page->format, &word, start * size + i) || !keep_going(page->ctx) ||
            !text_check(page->ctx, &word))
            return false;
        add_word(page, &line, (Piece){text_string(&word), text_string(&word) + word.length});
        if (i < size - 1) add_separator(page, &line);
    }
    return true;
}

static void end_block(Page *page, int axis) {
    text_add_piece(page->out, page->bare_separator);
    text_repeat(page->out, '\n', page->x->ndim - 1 - axis);
    text_repeat(page->out, ' ', page->indent + axis);
}

static bool add_brackets(Page *page, int axis, int64_t start);

static bool add_blocks(Page *page, int axis, int64_t start) {
    int64_t size = page->x->shape[axis], edge = page->edge;
    for (int64_t i = first_index(size, edge); i < size; i = next_index(i, size, edge)) {
        if (follows_gap(i, size, edge)) {
            text_add(page->out, "...");
            end_block(page, axis);
        }
        if (!add_brackets(page, axis + 1, start * size + i)) return false;
        if (i < size - 1) end_block(page, axis);
    }
    return true;
}

static bool add_brackets(Page *page, int axis, int64_t start) {
    text_add(page->out, "[");
    bool ok = axis == page->x->ndim - 1 ? add_row(page, start) : add_blocks(page, axis, start);
    text_add(page->out, "]");
    return ok && text_check(page->ctx, page->out);
}

bool array_write(Interp *interp, Text *out, const Tensor *x, const Tagged *tagged,
                 const PrintOptions *options, Surroundings surroundings) {
    Context *ctx = interp_context(interp);
    Piece separator = {surroundings.separator, strchr(surroundings.separator, '\0')};
    Page page = {ctx,
                 out,
                 x,
                 .edge = x->size > options->threshold ? options->edgeitems : x->size,
                 .separator = separator,
                 .bare_separator = piece_strip(separator, NULL, SIDE_RIGHT),
                 .indent = surroundings.before + 1,
                 .width = options->linewidth - surroundings.after};
    if (x->size == 0) {
        text_add(out, "[]");
        return text_check(ctx, out);
    }
    if (!choose_format(interp, &page, tagged, options)) return false;
    if (x->ndim > 0) return add_brackets(&page, 0, 0);
    return element_write(&page.format, out, 0) && text_check(ctx, out);
}

bool array_write_str(Interp *interp, Text *out, const Tensor *x, const Tagged *tagged,
                     const PrintOptions *options) {
    return array_write(interp, out, x, tagged, options, (Surroundings){.separator = " "});
}

/* NumPy's strings have the width of the longest that the array was made from. */
static void add_tag(Text *notes, const Tagged *x) {
    if (!x->vocabulary) {
        text_printf(notes, strchr(x->tag->name, '[') ? "'%s'" : "%s", x->tag->name);
        return;
    }
    int64_t longest = 1;
    for (int64_t code = 0; code < x->vocabulary->count; code++) {
        Bytes word = vocabulary_string(x->vocabulary, code);
        longest = max_int(longest, piece_characters((Piece){word.start, bytes_end(word)}));
    }
    text_printf(notes, "'<U%" PRId64 "'", longest);
}

/* What the elements do not tell. */
static void add_notes(Text *notes, const Tensor *x, const Tagged *tagged,
                      const PrintOptions *options) {
    if (x->size == 0 ? x->ndim > 1 : x->size > options->threshold)
        text_printf(notes, "shape=%s", tensor_shape_text(x).text);
    if (tagged) {
        text_add(notes, notes->length ? ", dtype=" : "dtype=");
        add_tag(notes, tagged);
        return;
    }
    if (x->size == 0 || (x->dtype != DTYPE_BOOL && x->dtype != DTYPE_INT64 &&
                         x->dtype != DTYPE_FLOAT64 && x->dtype != DTYPE_COMPLEX128))
        text_printf(notes, "%sdtype=%s", notes->length ? ", " : "", dtype_name(x->dtype));
}

bool array_write_repr(Interp *interp, Text *out, const Tensor *x, const Tagged *tagged,
                      const PrintOptions *options) {
    Context *ctx = interp_context(interp);
    int64_t start = out->length, indent = sizeof "array(" - 1;
    text_add(out, "array(");
    SCOPED_TEXT notes = {0};
    add_notes(&notes, x, tagged, options);
    if (!array_write(interp, out, x, tagged, options, (Surroundings){", ", indent, 1}) ||
        !text_check(ctx, &notes))
        return false;
    if (notes.length > 0) {
        const char *newline = memrchr(out->bytes + start, '\n', (size_t)(out->length - start));
        Piece line = {newline ? newline + 1 : out->bytes + start, out->bytes + out->length};
        bool fits = piece_characters(line) + notes.length + 3 <= options->linewidth;
        text_printf(out, fits ? ", %*s%s" : ",\n%*s%s", fits ? 0 : (int)indent, "", notes.bytes);
    }
    text_add(out, ")");
    return text_check(ctx, out);
}
