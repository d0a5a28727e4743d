/* The page renders a PNG, in librsvg's place. */
#include "ops/plot/image_file.h"

#include "interp/hosts/playground/page.h"
#include "ops/base/base64.h"

#include <stdlib.h>

bool image_write(Context *ctx, const Image *image, Output *output) {
    if (image->format == IMAGE_SVG) return output_write(ctx, output, image->svg);
    SCOPED_TEXT question = {0};
    SCOPED_TEXT png = {0};
    text_printf(&question, "%d %d ", image->width, image->height);
    text_append(&question, image->svg);
    if (!text_check(ctx, &question)) return false;
    char *digits = image->format == IMAGE_PNG ? page_ask("png", question.bytes) : NULL;
    if (!digits) {
        if (keep_going(ctx)) fail(ctx, "tsr lacks this format in the browser");
        return hint(ctx, "save it as .svg");
    }
    text_add_from_base64(&png, bytes_of(digits));
    free(digits);
    return output_drain(ctx, output, &png);
}
