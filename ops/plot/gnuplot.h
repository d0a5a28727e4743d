/* Running gnuplot, to make an image file. */
#ifndef TSR_OPS_PLOT_GNUPLOT_H
#define TSR_OPS_PLOT_GNUPLOT_H

#include "ops/formats/io/utf8.h"
#include "ops/tensor.h"

/* The commands hold nothing of the user's but numbers. They find the words in the array `Words`,
 * which counts from 1, and the bytes of the tensor in the file whose name is `Numbers`. */
typedef struct {
    Bytes commands;
    const Bytes *words;
    int64_t word_count;
    Tensor *numbers;
} GnuplotJob;

/* What gnuplot writes becomes the file, which is replaced only if all went well. */
bool gnuplot_draw(Context *ctx, const GnuplotJob *job, const char *path);

#endif
