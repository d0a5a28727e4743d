/* PNG, through libpng. The format "png" gives what Pillow gives. "png-colors" differs where that
 * loses something: it looks up a palette, and keeps 16 bits of colour. */
#include "ops/formats/foreign.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/io/cursor.h"
#include "ops/formats/pictures/picture.h"

static bool is_png(Bytes file) {
    return bytes_begin(file, BYTES("\x89PNG"));
}

#if HAVE_PNG
#include <png.h>

// clang-format off
#define FUNCTIONS(X) \
    X(png_create_info_struct) X(png_create_read_struct) X(png_create_write_struct) \
    X(png_destroy_read_struct) X(png_destroy_write_struct) X(png_get_IHDR) X(png_get_bit_depth) \
    X(png_get_channels) X(png_get_error_ptr) X(png_read_end) X(png_read_info) X(png_read_row) \
    X(png_read_update_info) X(png_set_IHDR) X(png_set_expand_gray_1_2_4_to_8) \
    X(png_set_gray_to_rgb) X(png_set_interlace_handling) X(png_set_keep_unknown_chunks) \
    X(png_set_packing) X(png_set_palette_to_rgb) X(png_set_read_fn) X(png_set_strip_16) \
    X(png_set_swap) X(png_set_user_limits) X(png_set_write_fn) X(png_write_end) \
    X(png_write_info) X(png_write_row)
// clang-format on

STATIC_LIBRARY(libpng, PNG, FUNCTIONS)

enum { MAX_EXPANSION = 1032 }; /* The most that deflate can achieve. */

typedef struct {
    PictureJob job;
    png_structp png;
    png_infop info;
    Cursor cursor;
    bool keeps_colors;
} PngJob;

static void on_error(png_structp png, png_const_charp message) {
    PictureJob *job = libpng.png_get_error_ptr(png);
    fail(job->ctx, "%slibpng says: %s", job->input ? "it is damaged; " : "", message);
    picture_abandon(job);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void add_info(PngJob *self) {
    self->info = self->png ? libpng.png_create_info_struct(self->png) : NULL;
    if (!self->info) {
        fail_memory(self->job.ctx, 0);
        picture_abandon(&self->job);
    }
    libpng.png_set_user_limits(self->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
}

/* ---- Loading ---- */

static void abandon_cut(PngJob *self) {
    fail(self->job.ctx, "it is cut short");
    picture_abandon(&self->job);
}

static void read_bytes(png_structp png, png_bytep to, size_t size) {
    PngJob *self = libpng.png_get_error_ptr(png);
    Bytes bytes = cursor_take(&self->cursor, size);
    if (self->cursor.is_cut) abandon_cut(self);
    memcpy(to, bytes.start, size);
}

/* Gives what is lost, or NULL. */
static const char *choose_form(PngJob *self, int colors, int depth) {
    png_structp png = self->png;
    if (colors == PNG_COLOR_TYPE_PALETTE) {
        (self->keeps_colors ? libpng.png_set_palette_to_rgb : libpng.png_set_packing)(png);
        return self->keeps_colors ? NULL : "its pixels are positions in a palette";
    }
    if (depth == 1) libpng.png_set_packing(png);
    if (depth == 2 || depth == 4) libpng.png_set_expand_gray_1_2_4_to_8(png);
    if (depth < 16) return NULL;
    if (colors == PNG_COLOR_TYPE_GRAY || self->keeps_colors) {
        libpng.png_set_swap(png);
        return NULL;
    }
    libpng.png_set_strip_16(png);
    libpng.png_set_gray_to_rgb(png);
    return "its pixels are the top 8 of their 16 bits";
}

static void read_rows(PngJob *self, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        for (int64_t row = 0; row < self->job.pixels->shape[0]; row++) {
            if (!keep_going(self->job.ctx)) picture_abandon(&self->job);
            libpng.png_read_row(self->png, picture_row(&self->job, row), NULL);
        }
    }
    libpng.png_read_end(self->png, NULL);
}

static void decode_png(PictureJob *job) {
    PngJob *self = (PngJob *)job;
    png_structp png = self->png =
        libpng.png_create_read_struct(PNG_LIBPNG_VER_STRING, self, on_error, on_warning);
    add_info(self);
    libpng.png_set_read_fn(png, self, read_bytes);
    libpng.png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    libpng.png_read_info(png, self->info);
    png_uint_32 columns, rows;
    int depth, colors;
    libpng.png_get_IHDR(png, self->info, &columns, &rows, &depth, &colors, NULL, NULL, NULL);
    if ((double)rows * columns * depth / 8 > (double)job->input->bytes.length * MAX_EXPANSION)
        abandon_cut(self);
    const char *loss = choose_form(self, colors, depth);
    int passes = libpng.png_set_interlace_handling(png);
    libpng.png_read_update_info(png, self->info);
    bool is_wide = libpng.png_get_bit_depth(png, self->info) == 16;
    bool is_bool = depth == 1 && colors == PNG_COLOR_TYPE_GRAY;
    picture_set_layout(job,
                       is_wide   ? DTYPE_UINT16
                       : is_bool ? DTYPE_BOOL
                                 : DTYPE_UINT8,
                       rows, columns, libpng.png_get_channels(png, self->info));
    if (!job->pixels) return;
    read_rows(self, passes);
    if (loss) {
        warn_about_file(job->ctx, job->input->name,
                        "%s, as in Pillow; format=\"png-colors\" gives the full colours", loss);
    }
}

static bool decode(PngJob *self, StoredLayout *layout) {
    if (!libpng_load(self->job.ctx)) return false;
    self->cursor.rest = self->job.input->bytes;
    bool is_decoded = picture_try(&self->job, decode_png);
    libpng.png_destroy_read_struct(&self->png, &self->info, NULL);
    *layout = self->job.layout;
    return is_decoded;
}

static bool decode_as_pillow(Context *ctx, Input *input, Tensor *pixels, StoredLayout *layout) {
    return decode(&(PngJob){.job = {ctx, input, .pixels = pixels}}, layout);
}

static bool decode_colors(Context *ctx, Input *input, Tensor *pixels, StoredLayout *layout) {
    return decode(&(PngJob){{ctx, input, .pixels = pixels}, .keeps_colors = true}, layout);
}

static Item *read_as(Context *ctx, Input *input, bool keeps_colors) {
    if (!is_png(input->bytes)) return fail_unmarked(ctx, input->bytes, "PNG");
    return picture_member(ctx, input, keeps_colors ? decode_colors : decode_as_pillow);
}

/* ---- Saving ---- */

static void write_bytes(png_structp png, png_bytep from, size_t size) {
    PictureJob *job = libpng.png_get_error_ptr(png);
    if (!output_write(job->ctx, job->output, (Bytes){(const char *)from, (int64_t)size}))
        picture_abandon(job);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void encode_png(PictureJob *job) {
    static const int colors[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                 PNG_COLOR_TYPE_RGB_ALPHA};
    PngJob *self = (PngJob *)job;
    const Tensor *x = job->pixels;
    png_structp png = self->png =
        libpng.png_create_write_struct(PNG_LIBPNG_VER_STRING, self, on_error, on_warning);
    add_info(self);
    libpng.png_set_write_fn(png, self, write_bytes, flush_nothing);
    libpng.png_set_IHDR(png, self->info, (png_uint_32)x->shape[1], (png_uint_32)x->shape[0],
                        x->dtype == DTYPE_BOOL ? 1 : 8 * dtype_size(x->dtype),
                        colors[picture_channels(x) - 1], PNG_INTERLACE_NONE,
                        PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    libpng.png_write_info(png, self->info);
    libpng.png_set_packing(png);
    libpng.png_set_swap(png);
    for (int64_t row = 0; row < x->shape[0]; row++)
        libpng.png_write_row(png, picture_row(job, row));
    libpng.png_write_end(png, NULL);
}

static bool png_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)options;
    SCOPED_TENSOR pixels = libpng_load(ctx) ? picture_to_save(ctx, item, true) : NULL;
    if (!pixels) return false;
    PngJob self = {.job = {ctx, .output = output, .pixels = pixels}};
    bool is_written = picture_try(&self.job, encode_png);
    libpng.png_destroy_write_struct(&self.png, &self.info);
    return is_written;
}

#else
static Item *read_as(Context *ctx, Input *input, bool keeps_colors) {
    (void)input, (void)keeps_colors;
    return BUILT_WITHOUT(ctx, PNG);
}

static bool png_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)output, (void)item, (void)options;
    return BUILT_WITHOUT(ctx, PNG);
}
#endif

static Item *png_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    return read_as(ctx, input, false);
}

static Item *png_colors_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    return read_as(ctx, input, true);
}

const Format png_format = {
    .name = "png", .extension = ".png", .recognises = is_png, .read = png_read, .write = png_write};

const Format png_colors_format = {
    .name = "png-colors", .extension = ".png", .read = png_colors_read};
