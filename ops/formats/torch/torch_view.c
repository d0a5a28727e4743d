#include "ops/formats/torch/torch_view.h"

/* ---- Types ---- */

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

const TorchType *torch_type_named(Bytes name) {
    for (const TorchType *type = types; name.length > 0 && type < types + COUNT_OF(types); type++) {
        if (bytes_are(name, type->storage) || bytes_are(name, type->name)) return type;
    }
    return NULL;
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
    const TorchType *type = is_storage(stored)
                                ? torch_type_named(pickled_at(stored->arguments, ID_CLASS)->bytes)
                                : NULL;
    if (!type) return false;
    *key = pickled_at(stored->arguments, ID_KEY)->bytes;
    *item_size = torch_item_size(type);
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

static void read_flags(const Pickled *flags, TorchView *view) {
    for (int64_t i = 0; flags->kind == PICKLED_DICT && i < flags->count; i += 2) {
        const Pickled *value = flags->items[i + 1];
        bool is_set = value->kind == PICKLED_NUMBER && scalar_is_true(value->number);
        view->is_conjugated |= is_set && pickled_is_text(flags->items[i], "conj");
        view->is_negated |= is_set && pickled_is_text(flags->items[i], "neg");
    }
}

static bool read_call(const Pickled *call, TorchView *view) {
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

bool torch_read_view(const Pickled *object, TorchView *view) {
    const Pickled *storage = is_storage(object) ? object : pickled_at(object->arguments, STORAGE);
    const Pickled *id = storage->arguments, *part = pickled_at(id, ID_PART);
    *view = (TorchView){storage, pickled_at(id, ID_CLASS)->bytes, .shape = {1, {0}},
                        .strides = {1, {1}}};
    int64_t start = 0;
    bool has_size = part->kind == PICKLED_NONE
                        ? pickled_size(pickled_at(id, ID_COUNT), view->shape.sizes)
                        : pickled_size(pickled_at(part, 1), &start) &&
                              pickled_size(pickled_at(part, 2), view->shape.sizes);
    return has_size && (object == storage || read_call(object, view)) &&
           !__builtin_add_overflow(view->offset, start, &view->offset);
}
