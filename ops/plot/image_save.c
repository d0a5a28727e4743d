#include "ops/plot/image_file.h"

#include "ops/formats/io/blame.h"

bool image_save(Context *ctx, const Image *image, const char *path) {
    Output output;
    if (output_create(ctx, &output, path) &&
        output_finish(ctx, &output, image_write(ctx, image, &output)))
        return true;
    return blame(ctx, "cannot save %s", path);
}
