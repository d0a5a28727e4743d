/* Saving a picture that is given as SVG. */
#ifndef TSR_OPS_PLOT_IMAGE_FILE_H
#define TSR_OPS_PLOT_IMAGE_FILE_H

#include "ops/formats/io/output.h"

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_PDF } ImageFormat;

typedef struct {
    Bytes svg;
    ImageFormat format;
    int width, height; /* In pixels for PNG, and in points for PDF. */
} Image;

/* SVG is written as it is, and librsvg renders the others. */
bool image_write(Context *ctx, const Image *image, Output *output);

/* The file is replaced only by a whole new one. */
bool image_save(Context *ctx, const Image *image, const char *path);

#endif
