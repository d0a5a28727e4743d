/* The bulky parts of an SVG document: lists of coordinates, and pixels. */
#ifndef TSR_OPS_PLOT_MARKUP_H
#define TSR_OPS_PLOT_MARKUP_H

#include "ops/base/text.h"
#include "ops/tensor.h"

/* Appends the pattern once for each row of a matrix. Each @ takes the row's next number, which is
 * written with at most two decimals or, after #, as a colour's six hexadecimal digits. */
bool markup_rows(Context *ctx, Text *out, const char *pattern, Tensor *rows);

/* Appends a PNG image in base64. The pixels have shape (rows, columns, 4): red, green, blue and
 * opacity, from 0 to 255. */
bool markup_png(Context *ctx, Text *out, Tensor *pixels);

#endif
