/* What stdlib/plots/ cannot do in tsr: the loops over points and pixels, the terminal, and files.
 */
#include "interp/print/unicode.h"
#include "interp/runtime/interp.h"
#include "interp/values/builtin.h"
#include "ops/plot/image_file.h"
#include "ops/plot/markup.h"
#include "ops/plot/trace.h"

#include <stdlib.h>

static Bytes bytes_of_string(Value string) {
    return (Bytes){string.string->bytes, string.string->length};
}

static Value run_trace(const Call *call) {
    const Value *args = call->args;
    PlotFrame frame = {args[2].real, args[3].real,    args[4].real,
                       args[5].real, args[6].integer, args[7].integer};
    return value_of_tensor(
        plot_trace(call->ctx, args[0].tensor, args[1].tensor, &frame, args[8].integer));
}

static Value run_screen(const Call *call) {
    const Console *console = interp_console(call->interp);
    const char *depth = getenv("COLORTERM");
    bool is_deep = depth && (strcmp(depth, "truecolor") == 0 || strcmp(depth, "24bit") == 0);
    int64_t colours = !console->colour ? 0 : is_deep ? 1 << 24 : 256;
    return list_of(
        call->ctx, 3,
        (Value[]){value_int(console->columns), value_int(console->rows), value_int(colours)});
}

static Value run_takes_pictures(const Call *call) {
    return value_bool(interp_console(call->interp)->show_picture != NULL);
}

static Value run_show_picture(const Call *call) {
    const Console *console = interp_console(call->interp);
    Bytes svg = bytes_of_string(call->args[0]);
    if (!console->show_picture) return fail_value(call->ctx, "pictures cannot be shown here");
    return console->show_picture(console->host, svg.start, svg.length) ? NONE : FAILED;
}

static Value run_shown_text(const Call *call) {
    Bytes given = bytes_of_string(call->args[0]);
    int64_t columns = call->args[1].integer;
    SCOPED_TEXT text = {0};
    print_harmless(&text, given.start, given.length, "");
    if (display_width(text_string(&text), text.length) > columns) {
        text.length = (int64_t)bytes_in_columns(text_string(&text), text.length, columns - 1);
        text_add(&text, "…");
    }
    return value_of_text(call->ctx, &text);
}

static Value run_text_width(const Call *call) {
    Bytes text = bytes_of_string(call->args[0]);
    return value_int(display_width(text.start, text.length));
}

static Value run_write_raw(const Call *call) {
    SCOPED_TEXT text = {0};
    text_append(&text, bytes_of_string(call->args[0]));
    return interp_write(call->interp, STREAM_OUT, &text) ? NONE : FAILED;
}

static Value run_markup_rows(const Call *call) {
    SCOPED_TEXT text = {0};
    if (!markup_rows(call->ctx, &text, call->args[0].string->bytes, call->args[1].tensor))
        return FAILED;
    return value_of_text(call->ctx, &text);
}

static Value run_markup_png(const Call *call) {
    SCOPED_TEXT text = {0};
    if (!markup_png(call->ctx, &text, call->args[0].tensor)) return FAILED;
    return value_of_text(call->ctx, &text);
}

static Value run_save_image(const Call *call) {
    const Value *args = call->args;
    Bytes path = bytes_of_string(args[1]);
    if (memchr(path.start, '\0', path.length))
        return fail_value(call->ctx, "a file's name cannot hold a NUL character");
    const char *name = args[2].string->bytes;
    ImageFormat format = strcmp(name, "png") == 0   ? IMAGE_PNG
                         : strcmp(name, "pdf") == 0 ? IMAGE_PDF
                                                    : IMAGE_SVG;
    Image image = {bytes_of_string(args[0]), format, (int)args[3].integer, (int)args[4].integer};
    return image_save(call->ctx, &image, path.start) ? NONE : FAILED;
}

const Builtin plots_builtins[] = {
    {"_trace(x: array, y: array, left: float, right: float, bottom: float, top: float, "
     "columns: int, rows: int, joined: bool)",
     run_trace, .help = "For each pixel, the last point drawn on it or -1, and how many were."},
    {"_screen()", run_screen, .help = "The list (columns, rows, colours) of standard output."},
    {"_takes_pictures()", run_takes_pictures, .help = "Whether the host can show a picture."},
    {"_show_picture(svg: str)", run_show_picture, .help = "Has the host show an SVG document.",
     .has_effect = true},
    {"_shown_text(text: str, columns: int)", run_shown_text,
     .help = "The text with its control codes escaped, and cut to so many columns."},
    {"_text_width(text: str)", run_text_width, .help = "The columns that text takes."},
    {"_write_raw(text: str)", run_write_raw, .help = "Writes text, with its colour codes.",
     .has_effect = true},
    {"_markup_rows(pattern: str, rows: tensor)", run_markup_rows,
     .help = "The pattern once for each row, with its numbers; see ops/plot/markup.h."},
    {"_markup_png(pixels: tensor)", run_markup_png, .help = "A PNG image, in base64."},
    {"_save_image(svg: str, path: str, format: str, width: int, height: int)", run_save_image,
     .help = "Makes an image file; see ops/plot/image_file.h.", .has_effect = true},
    {0},
};
