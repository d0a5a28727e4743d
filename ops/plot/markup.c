#include "ops/plot/markup.h"

#include "ops/base/base64.h"
#include "ops/fused/formula.h"

#include <math.h>
#include <string.h>

/* A library of headers alone, so that SVG needs nothing at run time. */
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>

static Tensor *contiguous_as(Context *ctx, Tensor *tensor, DType dtype) {
    SCOPED_TENSOR cast = tensor_cast(ctx, tensor, dtype);
    return cast ? tensor_contiguous(ctx, cast) : NULL;
}

static void add_number(Text *out, double number, bool is_colour) {
    double bounded = fmax(-1e9, fmin(number, 1e9));
    if (is_colour)
        text_printf(out, "%06x", (unsigned)(int)bounded & 0xffffff);
    else
        text_printf(out, "%.11g", rint(bounded * 100) / 100 + 0.0);
}

static void add_row(Text *out, const char *pattern, const double *numbers) {
    for (const char *mark; (mark = strchr(pattern, '@')); pattern = mark + 1) {
        text_add_bytes(out, pattern, mark - pattern);
        add_number(out, *numbers++, mark > pattern && mark[-1] == '#');
    }
    text_add(out, pattern);
}

bool markup_rows(Context *ctx, Text *out, const char *pattern, Tensor *rows) {
    int64_t marks = 0;
    for (const char *at = pattern; *at; at++) marks += *at == '@';
    if (rows->ndim != 2 || rows->shape[1] != marks)
        return fail(ctx, "the pattern does not fit shape %s", tensor_shape_text(rows).text);
    SCOPED_TENSOR numbers = contiguous_as(ctx, rows, DTYPE_FLOAT64);
    if (!numbers) return false;
    for (int64_t row = 0; row < rows->shape[0]; row++) {
        if (!keep_going(ctx)) return false;
        add_row(out, pattern, (const double *)(const void *)numbers->data + row * marks);
    }
    return text_check(ctx, out);
}

static void add_base64(void *out, void *data, int length) {
    text_add_base64(out, (Bytes){data, length});
}

bool markup_png(Context *ctx, Text *out, Tensor *pixels) {
    if (pixels->ndim != 3 || pixels->shape[2] != 4 || pixels->size == 0 || pixels->size > 1 << 28)
        return fail(ctx, "cannot make an image of shape %s", tensor_shape_text(pixels).text);
    SCOPED_TENSOR bytes = contiguous_as(ctx, pixels, DTYPE_UINT8);
    if (!bytes) return false;
    int rows = (int)pixels->shape[0], columns = (int)pixels->shape[1];
    if (!stbi_write_png_to_func(add_base64, out, columns, rows, 4, bytes->data, 0))
        return fail_memory(ctx, (double)pixels->size);
    return text_check(ctx, out);
}
