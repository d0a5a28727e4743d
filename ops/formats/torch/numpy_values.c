/* NumPy's arrays and scalars, which lie inside the pickle. Training code leaves many there. */
#include "ops/formats/npy/npy_type.h"
#include "ops/formats/torch/torch.h"

/* ---- Bytes. Protocol 2 has none, so Python writes a call that encodes a text. ---- */

static const Pickled *encoded_text(const Pickled *object) {
    bool encodes = object->kind == PICKLED_CALL &&
                   pickled_is_name(object->callee, "_codecs", "encode") &&
                   pickled_at(object->arguments, 0)->kind == PICKLED_TEXT &&
                   pickled_is_text(pickled_at(object->arguments, 1), "latin1");
    return encodes ? pickled_at(object->arguments, 0) : NULL;
}

static bool is_empty_bytes(const Pickled *object) {
    return object->kind == PICKLED_CALL && object->arguments->count == 0 &&
           pickled_is_name(object->callee, "__builtin__", "bytes");
}

bool is_pickled_bytes(const Pickled *object) {
    return object->kind == PICKLED_BYTES || encoded_text(object) || is_empty_bytes(object);
}

Input *pickled_bytes(Context *ctx, const TorchFile *file, const Pickled *object) {
    const Pickled *text = encoded_text(object);
    Bytes bytes = is_empty_bytes(object) ? BYTES("") : (text ? text : object)->bytes;
    Input *input = input_new(ctx, file->input->name, bytes.length);
    if (!input) return NULL;
    char *end = input_room(input);
    while (text && bytes.length > 0) *end++ = (char)take_character(&bytes);
    end = mempcpy(end, bytes.start, (size_t)bytes.length);
    input->bytes.length = end - input->bytes.start;
    return input;
}

/* ---- Arrays ---- */

typedef struct {
    const Pickled *dtype, *data;
    Shape shape;
    bool is_fortran;
} Array;

static bool calls_numpy(const Pickled *object, const char *name) {
    return object->kind == PICKLED_CALL && object->callee->kind == PICKLED_NAME &&
           bytes_are(object->callee->bytes, name) &&
           (bytes_begin(object->callee->module, BYTES("numpy.core.")) ||
            bytes_begin(object->callee->module, BYTES("numpy._core.")));
}

/* A dtype is made from a code such as "f8", and its state gives the byte order. */
static bool is_plain_dtype(const Pickled *dtype) {
    if (dtype->kind != PICKLED_CALL || !pickled_is_name(dtype->callee, "numpy", "dtype") ||
        !dtype->state || pickled_at(dtype->state, 1)->kind != PICKLED_TEXT) {
        return false;
    }
    const Pickled *code = pickled_at(dtype->arguments, 0);
    return code->kind == PICKLED_TEXT && code->bytes.length > 0 &&
           strchr("biufcSU", code->bytes.start[0]);
}

/* Protocol 5 gives the data, the dtype, the shape and the order. */
static bool find_buffer(const Pickled *arguments, Array *array) {
    const Pickled *order = pickled_at(arguments, 3);
    *array = (Array){pickled_at(arguments, 1), pickled_at(arguments, 0),
                     .is_fortran = pickled_is_text(order, "F")};
    return pickled_shape(pickled_at(arguments, 2), &array->shape) &&
           (array->is_fortran || pickled_is_text(order, "C"));
}

static bool find_array(const Pickled *object, Array *array) {
    enum { VERSION, SHAPE, DTYPE, IS_FORTRAN, DATA };
    if (calls_numpy(object, "scalar")) {
        *array = (Array){.dtype = pickled_at(object->arguments, 0),
                         .data = pickled_at(object->arguments, 1)};
    } else if (calls_numpy(object, "_reconstruct") && object->state) {
        const Pickled *state = object->state, *order = pickled_at(state, IS_FORTRAN);
        *array = (Array){pickled_at(state, DTYPE), pickled_at(state, DATA),
                         .is_fortran = order->kind == PICKLED_NUMBER && order->number.integer};
        if (!pickled_shape(pickled_at(state, SHAPE), &array->shape)) return false;
    } else if (!calls_numpy(object, "_frombuffer") || !find_buffer(object->arguments, array)) {
        return false;
    }
    /* Python 2's bytes are its strings. */
    return is_plain_dtype(array->dtype) &&
           (is_pickled_bytes(array->data) || array->data->kind == PICKLED_TEXT);
}

bool is_numpy_value(const Pickled *object) {
    return find_array(object, &(Array){0});
}

static bool find_layout(Context *ctx, const Array *array, int64_t size, StoredLayout *layout) {
    SCOPED_ITEM descr = item_of_text(ctx, pickled_at(array->dtype->state, 1)->bytes);
    if (!descr) return false;
    text_append(&descr->text, pickled_at(array->dtype->arguments, 0)->bytes);
    *layout = (StoredLayout){.shape = array->shape,
                             .reversed_axes = array->is_fortran ? array->shape.ndim : 0};
    if (!text_check(ctx, &descr->text) || !npy_type_layout(ctx, descr, layout) ||
        !layout_count(ctx, layout)) {
        return false;
    }
    return layout_bytes(layout) == size ||
           fail(ctx, "it is damaged: its data does not fit its shape");
}

Item *numpy_value(Context *ctx, const TorchFile *file, Bytes name, const Pickled *object) {
    Array array;
    StoredLayout layout;
    SCOPED_INPUT data = find_array(object, &array) ? pickled_bytes(ctx, file, array.data) : NULL;
    if (!data) return NULL;
    if (!find_layout(ctx, &array, data->bytes.length, &layout))
        return unreadable_member(ctx, file->input, name);
    return stored_member(ctx, data, name, &layout, placed_at(0, &layout));
}
