/* JPEG, through libjpeg with the settings that Pillow uses. */
#include "ops/formats/foreign.h"
#include "ops/formats/pictures/picture.h"

static bool is_jpeg(Bytes file) {
    return bytes_begin(file, BYTES("\xff\xd8\xff"));
}

#if HAVE_JPEG
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

// clang-format off
#define FUNCTIONS(X) \
    X(jpeg_CreateCompress) X(jpeg_CreateDecompress) X(jpeg_destroy) X(jpeg_finish_compress) \
    X(jpeg_finish_decompress) X(jpeg_mem_src) X(jpeg_read_header) X(jpeg_read_scanlines) \
    X(jpeg_set_defaults) X(jpeg_set_quality) X(jpeg_start_compress) X(jpeg_start_decompress) \
    X(jpeg_std_error) X(jpeg_write_scanlines)
// clang-format on

STATIC_LIBRARY(libjpeg, JPEG, FUNCTIONS)

/* Each scan of a progressive file passes over the whole picture, however short it is. */
enum { MOST_SCANS = 500, QUALITY = 95 };

typedef struct {
    PictureJob job;
    union {
        struct jpeg_common_struct common;
        struct jpeg_decompress_struct reader;
        struct jpeg_compress_struct writer;
    };
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    struct jpeg_destination_mgr destination;
    JOCTET buffer[1 << 14];
} JpegJob;

static void on_error(j_common_ptr jpeg) {
    PictureJob *job = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) {
        fail_memory(job->ctx, 0);
    } else if (jpeg->err->msg_code == JWRN_JPEG_EOF) {
        fail(job->ctx, "it is cut short");
    } else {
        fail(job->ctx, "%slibjpeg says: %s", job->input ? "it is damaged or unusual; " : "",
             message);
    }
    picture_abandon(job);
}

/* After most warnings libjpeg would make up pixels. */
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    bool is_harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                       code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !is_harmless) on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    JpegJob *self = jpeg->client_data;
    if (!keep_going(self->job.ctx)) picture_abandon(&self->job);
    if (!jpeg->is_decompressor || self->reader.input_scan_number <= MOST_SCANS) return;
    fail(self->job.ctx, "it has more than %d scans, the limit", MOST_SCANS);
    picture_abandon(&self->job);
}

static bool run(JpegJob *self, void (*work)(PictureJob *job)) {
    if (!libjpeg_load(self->job.ctx)) return false;
    self->common.err = libjpeg.jpeg_std_error(&self->errors);
    self->common.client_data = self;
    self->errors.error_exit = on_error;
    self->errors.emit_message = on_message;
    self->progress.progress_monitor = on_progress;
    bool is_done = picture_try(&self->job, work);
    libjpeg.jpeg_destroy(&self->common);
    return is_done;
}

/* ---- Loading ---- */

static void decode_jpeg(PictureJob *job) {
    JpegJob *self = (JpegJob *)job;
    j_decompress_ptr jpeg = &self->reader;
    Bytes file = job->input->bytes;
    libjpeg.jpeg_CreateDecompress(jpeg, JPEG_LIB_VERSION, sizeof *jpeg);
    jpeg->progress = &self->progress;
    libjpeg.jpeg_mem_src(jpeg, (const unsigned char *)file.start, (unsigned long)file.length);
    libjpeg.jpeg_read_header(jpeg, TRUE);
    picture_set_layout(job, DTYPE_UINT8, jpeg->image_height, jpeg->image_width,
                       jpeg->num_components);
    if (!job->pixels) return;
    libjpeg.jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height)
        libjpeg.jpeg_read_scanlines(jpeg, &(JSAMPROW){picture_row(job, jpeg->output_scanline)}, 1);
    /* CMYK is stored as the lack of each ink. */
    unsigned char *inks = picture_row(job, 0);
    for (int64_t i = 0; jpeg->out_color_space == JCS_CMYK && i < job->pixels->size; i++)
        inks[i] ^= 0xff;
    libjpeg.jpeg_finish_decompress(jpeg);
}

static bool decode(Context *ctx, Input *input, Tensor *pixels, StoredLayout *layout) {
    JpegJob self = {.job = {ctx, input, .pixels = pixels}};
    bool is_decoded = run(&self, decode_jpeg);
    *layout = self.job.layout;
    return is_decoded;
}

static Item *jpeg_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    if (!is_jpeg(input->bytes)) return fail_unmarked(ctx, input->bytes, "JPEG");
    return picture_member(ctx, input, decode);
}

/* ---- Saving ---- */

static void start_buffer(j_compress_ptr jpeg) {
    JpegJob *self = jpeg->client_data;
    self->destination.next_output_byte = self->buffer;
    self->destination.free_in_buffer = sizeof self->buffer;
}

static void send_buffer(j_compress_ptr jpeg) {
    JpegJob *self = jpeg->client_data;
    int64_t size = (int64_t)(sizeof self->buffer - self->destination.free_in_buffer);
    if (!output_write(self->job.ctx, self->job.output, (Bytes){(const char *)self->buffer, size}))
        picture_abandon(&self->job);
    start_buffer(jpeg);
}

static boolean send_full_buffer(j_compress_ptr jpeg) {
    jpeg->dest->free_in_buffer = 0;
    send_buffer(jpeg);
    return TRUE;
}

static void encode_jpeg(PictureJob *job) {
    JpegJob *self = (JpegJob *)job;
    j_compress_ptr jpeg = &self->writer;
    libjpeg.jpeg_CreateCompress(jpeg, JPEG_LIB_VERSION, sizeof *jpeg);
    self->destination =
        (struct jpeg_destination_mgr){NULL, 0, start_buffer, send_full_buffer, send_buffer};
    jpeg->dest = &self->destination;
    jpeg->image_height = (JDIMENSION)job->pixels->shape[0];
    jpeg->image_width = (JDIMENSION)job->pixels->shape[1];
    jpeg->input_components = picture_channels(job->pixels);
    jpeg->in_color_space = jpeg->input_components == 3 ? JCS_RGB : JCS_GRAYSCALE;
    libjpeg.jpeg_set_defaults(jpeg);
    libjpeg.jpeg_set_quality(jpeg, QUALITY, TRUE);
    libjpeg.jpeg_start_compress(jpeg, TRUE);
    while (jpeg->next_scanline < jpeg->image_height)
        libjpeg.jpeg_write_scanlines(jpeg, &(JSAMPROW){picture_row(job, jpeg->next_scanline)}, 1);
    libjpeg.jpeg_finish_compress(jpeg);
}

static bool jpeg_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)options;
    SCOPED_TENSOR pixels = picture_to_save(ctx, item, false);
    if (!pixels) return false;
    if (picture_channels(pixels) % 2 == 0) {
        fail(ctx, "JPEG has no channel for transparency");
        return hint(ctx, "save x[..., :-1], or use .png");
    }
    return run(&(JpegJob){.job = {ctx, .output = output, .pixels = pixels}}, encode_jpeg);
}

#else
static Item *jpeg_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)input, (void)options;
    return BUILT_WITHOUT(ctx, JPEG);
}

static bool jpeg_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)output, (void)item, (void)options;
    return BUILT_WITHOUT(ctx, JPEG);
}
#endif

const Format jpeg_format = {.name = "jpeg",
                            .extension = ".jpg",
                            .other_extensions = {".jpeg"},
                            .recognises = is_jpeg,
                            .read = jpeg_read,
                            .write = jpeg_write};
