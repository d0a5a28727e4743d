/* What PNG and JPEG share. A picture is a tensor of (rows, columns), or (rows, columns, channels).
 * Both libraries report an error by a jump, so their work runs inside picture_try. */
#ifndef TSR_OPS_FORMATS_PICTURES_PICTURE_H
#define TSR_OPS_FORMATS_PICTURES_PICTURE_H

#include "ops/base/optional_library.h"
#include "ops/formats/format.h"
#include "ops/formats/items/member.h"

#include <setjmp.h>

/* Its maker embeds this as the first field. */
typedef struct PictureJob {
    Context *ctx;
    Input *input;   /* When reading, */
    Output *output; /* and when writing. */
    Tensor *pixels; /* Contiguous, and borrowed. NULL while only the header is wanted. */
    StoredLayout layout;
    jmp_buf escape;
} PictureJob;

/* False if `work`, which must own nothing, recorded an error and called picture_abandon. */
bool picture_try(PictureJob *job, void (*work)(PictureJob *job));
__attribute__((noreturn)) void picture_abandon(PictureJob *job);

/* For `work` when reading: sets the layout, or abandons if it is past the limit. */
void picture_set_layout(PictureJob *job, DType dtype, int64_t rows, int64_t columns, int channels);

static inline unsigned char *picture_row(const PictureJob *job, int64_t row) {
    const Tensor *x = job->pixels;
    return (unsigned char *)x->data + row * (tensor_bytes(x) / x->shape[0]);
}

static inline int picture_channels(const Tensor *pixels) {
    return pixels->ndim == 3 ? (int)pixels->shape[2] : 1;
}

/* Gives the layout, and fills `pixels` unless that is NULL. */
typedef bool (*PictureDecoder)(Context *ctx, Input *input, Tensor *pixels, StoredLayout *layout);

/* Decodes the header now, and the pixels when they are used. */
Item *picture_member(Context *ctx, Input *input, PictureDecoder decode);

/* The item as contiguous uint8, with up to four channels. `keeps_depth` leaves bool and uint16. */
Tensor *picture_to_save(Context *ctx, const Item *item, bool keeps_depth);

#endif
