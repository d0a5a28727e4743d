/* Tensors as members. A storage is found in the file only when a view of it is used. */
#include "ops/formats/torch/torch_view.h"

#include "ops/fused/formula.h"

/* Strides of zero can make a huge tensor of one stored number. */
enum { MOST_REPEATED = 1 << 30 };

typedef struct {
    Member member;
    ZipReader *zip; /* Then `start` counts from the start of an entry, and not of the file. */
    zip_stat_t entry;
    int64_t start, span; /* In bytes, and in elements up to the last that the view reaches. */
    int64_t strides[MAX_AXES];
    bool is_conjugated, is_negated;
    Item *spanned; /* Those elements as a vector, once they are wanted. */
} TorchTensor;

static Member *spanned_vector(Context *ctx, TorchTensor *self) {
    if (self->spanned) return self->spanned->member;
    int64_t base = 0;
    SCOPED_INPUT input = self->zip ? zip_entry_locate(ctx, self->zip, &self->entry, &base)
                                   : input_retain(self->member.input);
    if (!input) return NULL;
    StoredLayout layout = self->member.layout;
    layout.shape = shape_of(1, &self->span);
    layout.count = self->span;
    layout.reversed_axes = 0;
    self->spanned =
        stored_member(ctx, input, BYTES(""), &layout, placed_at(base + self->start, &layout));
    return self->spanned ? self->spanned->member : NULL;
}

static ByteStream *open_tensor(Context *ctx, Member *member) {
    Member *vector = spanned_vector(ctx, (TorchTensor *)member);
    return vector ? vector->class->open(ctx, vector) : NULL;
}

static Item *read_tensor(Context *ctx, Member *member) {
    TorchTensor *self = (TorchTensor *)member;
    Member *vector = spanned_vector(ctx, self);
    SCOPED_ITEM numbers = vector ? vector->class->read(ctx, vector) : NULL;
    if (!numbers) return NULL;
    const Shape *shape = &member->layout.shape;
    SCOPED_TENSOR view =
        tensor_view(ctx, numbers->tensor, 0, shape->ndim, shape->sizes, self->strides);
    if (!view) return NULL;
    if (!self->is_conjugated && !self->is_negated) return item_of_tensor(ctx, tensor_retain(view));
    Formula *values = formula_of(ctx, view);
    if (self->is_conjugated) values = formula_unary(ctx, OP_CONJUGATE, values);
    if (self->is_negated) values = formula_unary(ctx, OP_NEGATIVE, values);
    return item_of_tensor(ctx, formula_store(ctx, values));
}

static void clear_tensor(Member *member) {
    zip_reader_release(((TorchTensor *)member)->zip);
    item_free(((TorchTensor *)member)->spanned);
}

static bool is_packed(const TorchView *view, bool is_reversed) {
    int64_t stride = 1;
    for (int i = 0; i < view->shape.ndim; i++) {
        int axis = is_reversed ? i : view->shape.ndim - 1 - i;
        if (view->shape.sizes[axis] > 1 && view->strides.sizes[axis] != stride) return false;
        stride *= view->shape.sizes[axis];
    }
    return true;
}

/* Finds the storage, and gives its size in bytes. */
static bool find_storage(Context *ctx, const TorchFile *file, const TorchView *view,
                         TorchTensor *self, int64_t *size) {
    Bytes key;
    int64_t item_size, index = -1;
    if (!torch_storage_key(view->storage, &key, &item_size))
        return fail(ctx, "its storage is of no known type");
    const Item *offset = file->zip ? NULL : record_find(file->offsets, key);
    if (offset) {
        self->start = offset->number.integer;
        *size = record_find(file->sizes, key)->number.integer;
        return true;
    }
    if (file->zip && !torch_find_entry(ctx, file, "data/", key, &index)) return false;
    if (index < 0) return fail(ctx, "its storage %s is not in the file", in_quotes(key).text);
    self->zip = zip_reader_retain(file->zip);
    if (!zip_entry_status(ctx, file->zip, index, &self->entry)) return false;
    *size = (int64_t)self->entry.size;
    return zip_entry_check(ctx, &self->entry);
}

static bool place_view(Context *ctx, const TorchView *view, int64_t storage_size,
                       TorchTensor *self) {
    const StoredLayout *layout = &self->member.layout;
    if (layout->count == 0) return true;
    int64_t room = storage_size / layout->item_size - view->offset;
    self->span = 1;
    for (int axis = 0; axis < view->shape.ndim && self->span <= room; axis++) {
        int64_t steps = view->shape.sizes[axis] - 1, stride = steps ? view->strides.sizes[axis] : 0;
        if (steps && stride > (room - self->span) / steps) room = 0;
        if (room == 0) break;
        self->span += steps * stride;
        self->strides[axis] = stride * dtype_size(layout->dtype);
    }
    if (self->span > room) return fail(ctx, "it is damaged: it reaches outside its storage");
    self->start += view->offset * layout->item_size;
    return layout->count - self->span <= MOST_REPEATED ||
           fail(ctx, "it repeats its numbers to make %lld, and the limit is %d more than it stores",
                (long long)layout->count, MOST_REPEATED);
}

static Item *view_member(Context *ctx, const TorchFile *file, Bytes name, const TorchView *view,
                         StoredLayout layout) {
    static const MemberClass streamed = {NULL, open_tensor, read_tensor, clear_tensor};
    static const MemberClass whole = {NULL, NULL, read_tensor, clear_tensor};
    bool by_rows = is_packed(view, false), by_columns = !by_rows && is_packed(view, true);
    bool streams = (by_rows || by_columns) && !view->is_conjugated && !view->is_negated;
    TorchTensor *self =
        member_new(ctx, sizeof *self, streams ? &streamed : &whole, file->input, name);
    SCOPED_ITEM item = item_of_member(ctx, (Member *)self);
    if (!item) return NULL;
    layout.reversed_axes = by_columns ? layout.shape.ndim : 0;
    self->member.layout = layout;
    self->is_conjugated = view->is_conjugated && dtype_is_complex(layout.dtype);
    self->is_negated = view->is_negated;
    int64_t size = 0;
    bool is_placed =
        find_storage(ctx, file, view, self, &size) && place_view(ctx, view, size, self);
    return is_placed ? item_take(&item) : NULL;
}

Item *torch_tensor(Context *ctx, const TorchFile *file, Bytes name, const Pickled *object) {
    TorchView view;
    if (!torch_read_view(object, &view)) {
        fail(ctx, "it is damaged: its offset, shape or strides are not sizes");
        return unreadable_member(ctx, file->input, name);
    }
    const TorchType *type = torch_type_named(view.type);
    if (!type) return unknown_member(ctx, file->input, name, &view.shape, view.type, 0);
    StoredLayout layout = {type->coding, type->dtype, torch_item_size(type), file->is_swapped,
                           .shape = view.shape};
    Item *member = layout_count(ctx, &layout) ? view_member(ctx, file, name, &view, layout) : NULL;
    return member ? member : unreadable_member(ctx, file->input, name);
}
