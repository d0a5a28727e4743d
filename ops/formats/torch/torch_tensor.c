/* A tensor is a view of a storage, given by an offset, a shape and strides, all in elements. */
#include "ops/formats/torch/torch.h"

#include "ops/fused/formula.h"

/* Strides of zero can make a huge tensor of one stored number. */
enum { MOST_REPEATED = 1 << 30 };

/* ---- Types ---- */

typedef struct {
    const char *storage, *name; /* As in torch.FloatStorage, and in torch.float32. */
    DType dtype;
    Coding coding;
} TorchType;

static const TorchType types[] = {
    {"BoolStorage", "bool", DTYPE_BOOL, CODING_PLAIN},
    {"CharStorage", "int8", DTYPE_INT8, CODING_PLAIN},
    {"ShortStorage", "int16", DTYPE_INT16, CODING_PLAIN},
    {"IntStorage", "int32", DTYPE_INT32, CODING_PLAIN},
    {"LongStorage", "int64", DTYPE_INT64, CODING_PLAIN},
    {"ByteStorage", "uint8", DTYPE_UINT8, CODING_PLAIN},
    {"UntypedStorage", "uint8", DTYPE_UINT8, CODING_PLAIN},
    {"", "uint16", DTYPE_UINT16, CODING_PLAIN},
    {"", "uint32", DTYPE_UINT32, CODING_PLAIN},
    {"", "uint64", DTYPE_UINT64, CODING_PLAIN},
    {"HalfStorage", "float16", DTYPE_FLOAT16, CODING_PLAIN},
    {"BFloat16Storage", "bfloat16", DTYPE_BFLOAT16, CODING_PLAIN},
    {"FloatStorage", "float32", DTYPE_FLOAT32, CODING_PLAIN},
    {"DoubleStorage", "float64", DTYPE_FLOAT64, CODING_PLAIN},
    {"ComplexFloatStorage", "complex64", DTYPE_COMPLEX64, CODING_PLAIN},
    {"ComplexDoubleStorage", "complex128", DTYPE_COMPLEX128, CODING_PLAIN},
    {"QInt8Storage", "", DTYPE_INT8, CODING_PLAIN},
    {"QUInt8Storage", "", DTYPE_UINT8, CODING_PLAIN},
    {"QInt32Storage", "", DTYPE_INT32, CODING_PLAIN},
    {"", "float8_e4m3fn", DTYPE_FLOAT32, CODING_FLOAT8_E4M3},
    {"", "float8_e4m3fnuz", DTYPE_FLOAT32, CODING_FLOAT8_E4M3_FNUZ},
    {"", "float8_e5m2", DTYPE_FLOAT32, CODING_FLOAT8_E5M2},
    {"", "float8_e5m2fnuz", DTYPE_FLOAT32, CODING_FLOAT8_E5M2_FNUZ},
    {"", "float8_e8m0fnu", DTYPE_FLOAT32, CODING_FLOAT8_E8M0}};

static const TorchType *type_named(Bytes name) {
    for (const TorchType *type = types; name.length > 0 && type < types + COUNT_OF(types); type++) {
        if (bytes_are(name, type->storage) || bytes_are(name, type->name)) return type;
    }
    return NULL;
}

static int64_t item_size_of(const TorchType *type) {
    return type->coding == CODING_PLAIN ? dtype_size(type->dtype) : 1;
}

/* ---- What the pickle says ---- */

/* The fields of a storage's persistent ID. The last is only in files from before 2018. */
enum { ID_TAG, ID_CLASS, ID_KEY, ID_DEVICE, ID_COUNT, ID_PART };

/* The arguments of _rebuild_tensor and its later versions. Only the third has a dtype. */
enum { STORAGE, OFFSET, SHAPE, STRIDES, DTYPE = 6 };

static bool is_storage(const Pickled *object) {
    if (object->kind != PICKLED_STORED) return false;
    const Pickled *id = object->arguments;
    return pickled_is_text(pickled_at(id, ID_TAG), "storage") &&
           pickled_at(id, ID_CLASS)->kind == PICKLED_NAME &&
           pickled_at(id, ID_KEY)->kind == PICKLED_TEXT;
}

bool torch_storage_key(const Pickled *stored, Bytes *key, int64_t *item_size) {
    const TorchType *type =
        is_storage(stored) ? type_named(pickled_at(stored->arguments, ID_CLASS)->bytes) : NULL;
    if (!type) return false;
    *key = pickled_at(stored->arguments, ID_KEY)->bytes;
    *item_size = item_size_of(type);
    return true;
}

static bool calls(const Pickled *object, const char *name) {
    return object->kind == PICKLED_CALL && pickled_is_name(object->callee, "torch._utils", name);
}

bool is_torch_tensor(const Pickled *object) {
    bool rebuilds = calls(object, "_rebuild_tensor") || calls(object, "_rebuild_tensor_v2") ||
                    calls(object, "_rebuild_tensor_v3");
    return is_storage(rebuilds ? pickled_at(object->arguments, STORAGE) : object);
}

bool pickled_shape(const Pickled *tuple, Shape *shape) {
    if (tuple->kind != PICKLED_TUPLE && tuple->kind != PICKLED_LIST) return false;
    if (tuple->count > MAX_AXES) return false;
    for (shape->ndim = 0; shape->ndim < tuple->count; shape->ndim++) {
        if (!pickled_size(tuple->items[shape->ndim], &shape->sizes[shape->ndim])) return false;
    }
    return true;
}

typedef struct {
    const Pickled *storage;
    Bytes type;
    int64_t offset;
    Shape shape, strides;
    bool is_conjugated, is_negated; /* PyTorch leaves these two undone until the tensor is used. */
} View;

static void read_flags(const Pickled *flags, View *view) {
    for (int64_t i = 0; flags->kind == PICKLED_DICT && i < flags->count; i += 2) {
        const Pickled *value = flags->items[i + 1];
        bool is_set = value->kind == PICKLED_NUMBER && scalar_is_true(value->number);
        view->is_conjugated |= is_set && pickled_is_text(flags->items[i], "conj");
        view->is_negated |= is_set && pickled_is_text(flags->items[i], "neg");
    }
}

static bool read_call(const Pickled *call, View *view) {
    const Pickled *arguments = call->arguments;
    bool has_dtype = calls(call, "_rebuild_tensor_v3");
    if (has_dtype && pickled_at(arguments, DTYPE)->kind != PICKLED_NAME) return false;
    if (has_dtype) view->type = pickled_at(arguments, DTYPE)->bytes;
    read_flags(pickled_at(arguments, DTYPE + has_dtype), view);
    return pickled_size(pickled_at(arguments, OFFSET), &view->offset) &&
           pickled_shape(pickled_at(arguments, SHAPE), &view->shape) &&
           pickled_shape(pickled_at(arguments, STRIDES), &view->strides) &&
           view->shape.ndim == view->strides.ndim;
}

static bool read_view(const Pickled *object, View *view) {
    const Pickled *storage = is_storage(object) ? object : pickled_at(object->arguments, STORAGE);
    const Pickled *id = storage->arguments, *part = pickled_at(id, ID_PART);
    *view =
        (View){storage, pickled_at(id, ID_CLASS)->bytes, .shape = {1, {0}}, .strides = {1, {1}}};
    int64_t start = 0;
    bool has_size = part->kind == PICKLED_NONE
                        ? pickled_size(pickled_at(id, ID_COUNT), view->shape.sizes)
                        : pickled_size(pickled_at(part, 1), &start) &&
                              pickled_size(pickled_at(part, 2), view->shape.sizes);
    return has_size && (object == storage || read_call(object, view)) &&
           !__builtin_add_overflow(view->offset, start, &view->offset);
}

/* ---- Members ---- */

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

static bool is_packed(const View *view, bool is_reversed) {
    int64_t stride = 1;
    for (int i = 0; i < view->shape.ndim; i++) {
        int axis = is_reversed ? i : view->shape.ndim - 1 - i;
        if (view->shape.sizes[axis] > 1 && view->strides.sizes[axis] != stride) return false;
        stride *= view->shape.sizes[axis];
    }
    return true;
}

/* Finds the storage, and gives its size in bytes. */
static bool find_storage(Context *ctx, const TorchFile *file, const View *view, TorchTensor *self,
                         int64_t *size) {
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

static bool place_view(Context *ctx, const View *view, int64_t storage_size, TorchTensor *self) {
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

static Item *view_member(Context *ctx, const TorchFile *file, Bytes name, const View *view,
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
    View view;
    if (!read_view(object, &view)) {
        fail(ctx, "it is damaged: its offset, shape or strides are not sizes");
        return unreadable_member(ctx, file->input, name);
    }
    const TorchType *type = type_named(view.type);
    if (!type) return unknown_member(ctx, file->input, name, &view.shape, view.type, 0);
    StoredLayout layout = {type->coding, type->dtype, item_size_of(type), file->is_swapped,
                           .shape = view.shape};
    Item *member = layout_count(ctx, &layout) ? view_member(ctx, file, name, &view, layout) : NULL;
    return member ? member : unreadable_member(ctx, file->input, name);
}
