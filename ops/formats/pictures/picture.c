#include "ops/formats/pictures/picture.h"

#include "ops/formats/items/chunks.h"
#include "ops/reduce/reduce.h"

enum { MOST_PIXELS = 1 << 28 };

bool picture_try(PictureJob *job, void (*work)(PictureJob *job)) {
    if (setjmp(job->escape)) return false;
    work(job);
    return true;
}

void picture_abandon(PictureJob *job) {
    longjmp(job->escape, 1);
}

static bool check_size(Context *ctx, int64_t rows, int64_t columns) {
    return rows * columns <= MOST_PIXELS ||
           fail(ctx, "it has %lld by %lld pixels, and the limit is %d in all", (long long)rows,
                (long long)columns, MOST_PIXELS);
}

/* ---- Loading ---- */

void picture_set_layout(PictureJob *job, DType dtype, int64_t rows, int64_t columns, int channels) {
    if (!check_size(job->ctx, rows, columns)) picture_abandon(job);
    job->layout = (StoredLayout){CODING_PLAIN, dtype, dtype_size(dtype),
                                 .shape = {2 + (channels > 1), {rows, columns, channels}},
                                 .count = rows * columns * channels};
    if (!job->pixels) return;
    Shape shape = tensor_shape(job->pixels);
    if (job->pixels->dtype == dtype && shape_equal(&shape, &job->layout.shape)) return;
    fail(job->ctx, "it has changed since it was opened");
    picture_abandon(job);
}

typedef struct {
    Member member;
    PictureDecoder decode;
} Picture;

static Item *read_picture(Context *ctx, Member *member) {
    StoredLayout layout = member->layout;
    SCOPED_TENSOR pixels = tensor_new(ctx, layout.dtype, layout.shape.ndim, layout.shape.sizes);
    if (!pixels || !((Picture *)member)->decode(ctx, member->input, pixels, &layout)) return NULL;
    return item_of_tensor(ctx, tensor_retain(pixels));
}

Item *picture_member(Context *ctx, Input *input, PictureDecoder decode) {
    static const MemberClass class = {.read = read_picture};
    StoredLayout layout;
    if (!decode(ctx, input, NULL, &layout)) return NULL;
    Picture *self = member_new(ctx, sizeof *self, &class, input, BYTES(""));
    if (!self) return NULL;
    self->member.layout = layout;
    self->decode = decode;
    return item_of_member(ctx, &self->member);
}

/* ---- Saving ---- */

static bool check_shape(Context *ctx, const Item *item, const StoredLayout *layout) {
    const Shape *shape = &layout->shape;
    if (layout->dtype == DTYPE_NONE)
        return fail(ctx, "a picture is a tensor, not %s", item_noun(item));
    bool has_channels = shape->ndim == 3 && shape->sizes[2] <= 4;
    if ((shape->ndim == 2 || has_channels) && layout->count > 0 && !layout_is_batch(layout))
        return check_size(ctx, shape->sizes[0], shape->sizes[1]);
    fail(ctx, "a picture has the shape (rows, columns), or up to 4 channels after them, not %s",
         shape_text(shape->ndim, shape->sizes).text);
    return shape->ndim == 3 && shape->sizes[0] <= 4 &&
           hint(ctx, "x.transpose(1, 2, 0) puts the channels last");
}

static bool check_bytes(Context *ctx, Tensor *x) {
    Scalar least, most;
    if (dtype_is_inexact(x->dtype)) {
        fail(ctx, "a picture holds whole numbers from 0 to 255, not %s", dtype_name(x->dtype));
        return hint(ctx, "for numbers from 0 to 1, save uint8(round(x * 255))");
    }
    if (!formula_reduce_all(ctx, formula_of(ctx, x), REDUCE_MIN, &least) ||
        !formula_reduce_all(ctx, formula_of(ctx, x), REDUCE_MAX, &most)) {
        return false;
    }
    if (scalar_fits(least, DTYPE_UINT8) && scalar_fits(most, DTYPE_UINT8)) return true;
    fail(ctx, "a picture holds numbers from 0 to 255, and these go from %s to %s",
         scalar_text(least).text, scalar_text(most).text);
    return hint(ctx, "use clip(x, 0, 255), or save uint16(x) as .png");
}

Tensor *picture_to_save(Context *ctx, const Item *item, bool keeps_depth) {
    StoredLayout layout;
    if (!item_layout(ctx, item, &layout) || !check_shape(ctx, item, &layout)) return NULL;
    SCOPED_TENSOR x = item_to_tensor(ctx, item);
    if (!x) return NULL;
    bool is_kept = x->dtype == DTYPE_UINT16 || (x->dtype == DTYPE_BOOL && picture_channels(x) == 1);
    if (x->dtype == DTYPE_UINT8 || (keeps_depth && is_kept)) return tensor_contiguous(ctx, x);
    if (!check_bytes(ctx, x)) return NULL;
    Formula *bytes = formula_cast(ctx, formula_of(ctx, x), DTYPE_UINT8);
    if (x->dtype == DTYPE_BOOL)
        bytes = formula_binary(ctx, OP_MULTIPLY, bytes, formula_of_scalar(ctx, scalar_int(255)));
    SCOPED_TENSOR stored = formula_store(ctx, bytes);
    return stored ? tensor_contiguous(ctx, stored) : NULL;
}
