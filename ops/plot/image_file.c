/* librsvg renders in a child process: it never looks up for Ctrl-C, and it aborts when memory runs
 * out. Its few functions are declared here, as its headers would bring those of all GNOME. */
#include "ops/plot/image_file.h"

#include "ops/base/isolate.h"
#include "ops/base/shared_library.h"
#include "ops/formats/io/blame.h"

#include <errno.h>
#include <stdio.h>

enum { CAIRO_RGB24 = 1, CAIRO_WRITE_ERROR = 11, RSVG_UNLIMITED = 1 };

typedef int CairoWriter(void *closure, const unsigned char *bytes, unsigned length);

typedef struct {
    double x, y, width, height;
} RsvgRectangle;

typedef struct {
    uint32_t domain;
    int code;
    char *message;
} GError;

// clang-format off
#define RSVG_FUNCTIONS(X) \
    X(void *, g_memory_input_stream_new_from_data, const void *, ssize_t, void *) \
    X(void *, rsvg_handle_new_from_stream_sync, void *, void *, int, void *, GError **) \
    X(int, rsvg_handle_render_document, void *, void *, const RsvgRectangle *, GError **) \
    X(void *, cairo_create, void *) \
    X(void *, cairo_image_surface_create, int, int, int) \
    X(void *, cairo_pdf_surface_create_for_stream, CairoWriter *, void *, double, double) \
    X(int, cairo_surface_write_to_png_stream, void *, CairoWriter *, void *) \
    X(void, cairo_surface_finish, void *) \
    X(int, cairo_surface_status, void *) \
    X(const char *, cairo_status_to_string, int)
// clang-format on

static struct {
#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
    RSVG_FUNCTIONS(DECLARE)
} rsvg;

static bool load_rsvg(Context *ctx) {
#define SYMBOL(result, name, ...) {#name, &rsvg.name},
    static const SharedSymbol symbols[] = {RSVG_FUNCTIONS(SYMBOL)};
    return shared_library_load(ctx, "librsvg-2.so.2", "librsvg2-2, or save as .svg", symbols,
                               COUNT_OF(symbols));
}

/* In memory that the child shares. */
typedef struct {
    Context *ctx;
    const Image *image;
    Output *output;
    int write_error;
    char complaint[200];
} Rendering;

static int write_piece(void *closure, const unsigned char *bytes, unsigned length) {
    Rendering *job = closure;
    if (output_write(job->ctx, job->output, (Bytes){(const char *)bytes, length})) return 0;
    job->write_error = errno;
    return CAIRO_WRITE_ERROR;
}

/* Gives what went wrong, or NULL. Nothing is freed, since the process ends. */
static const char *render_on(void *surface, Rendering *job) {
    const Image *image = job->image;
    GError *error = NULL;
    void *text =
        rsvg.g_memory_input_stream_new_from_data(image->svg.start, image->svg.length, NULL);
    void *document =
        rsvg.rsvg_handle_new_from_stream_sync(text, NULL, RSVG_UNLIMITED, NULL, &error);
    RsvgRectangle whole = {0, 0, image->width, image->height};
    if (!document ||
        !rsvg.rsvg_handle_render_document(document, rsvg.cairo_create(surface), &whole, &error))
        return error ? error->message : "it gave no reason";
    int status = 0;
    if (image->format == IMAGE_PNG)
        status = rsvg.cairo_surface_write_to_png_stream(surface, write_piece, job);
    rsvg.cairo_surface_finish(surface);
    if (!status) status = rsvg.cairo_surface_status(surface);
    return status ? rsvg.cairo_status_to_string(status) : NULL;
}

static void render(void *closure) {
    Rendering *job = closure;
    int width = job->image->width, height = job->image->height;
    void *surface = job->image->format == IMAGE_PNG
                        ? rsvg.cairo_image_surface_create(CAIRO_RGB24, width, height)
                        : rsvg.cairo_pdf_surface_create_for_stream(write_piece, job, width, height);
    const char *complaint = render_on(surface, job);
    if (complaint) snprintf(job->complaint, sizeof job->complaint, "%s", complaint);
}

static bool check_rendering(Context *ctx, const Rendering *job, bool finished) {
    if (!keep_going(ctx)) return false;
    if (!finished) return fail(ctx, "librsvg stopped half way, perhaps for lack of memory");
    errno = job->write_error;
    if (job->write_error) return fail_with_errno(ctx);
    return !job->complaint[0] || fail(ctx, "librsvg failed: %s", job->complaint);
}

bool image_write(Context *ctx, const Image *image, Output *output) {
    if (image->format == IMAGE_SVG) return output_write(ctx, output, image->svg);
    Rendering *job = load_rsvg(ctx) ? shared_memory_new(ctx, sizeof *job) : NULL;
    if (!job) return false;
    *job = (Rendering){.ctx = ctx, .image = image, .output = output};
    bool is_whole = check_rendering(ctx, job, run_isolated(ctx, render, job));
    shared_memory_free(job, sizeof *job);
    return is_whole;
}
