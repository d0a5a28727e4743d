/* From elements that libhdf5 has converted to this machine's types, to items. */
#include "ops/formats/hdf5/hdf5.h"

#include "ops/base/memory.h"

#if HAVE_HDF5

static bool has_members(hid_t type, const char *first, const char *second) {
    return hdf5.H5Tget_nmembers(type) == 2 && hdf5.H5Tget_member_index(type, first) == 0 &&
           hdf5.H5Tget_member_index(type, second) == 1;
}

/* h5py's and MATLAB's conventions. */
static DType complex_dtype(hid_t type) {
    if (!has_members(type, "r", "i") && !has_members(type, "real", "imag")) return DTYPE_NONE;
    SCOPED_ID real = hdf5.H5Tget_member_type(type, 0);
    SCOPED_ID imaginary = hdf5.H5Tget_member_type(type, 1);
    bool is_complex = hdf5.H5Tget_class(real) == H5T_FLOAT && hdf5.H5Tequal(real, imaginary) > 0;
    return is_complex ? dtype_of_kind(KIND_COMPLEX, (int)hdf5.H5Tget_size(type)) : DTYPE_NONE;
}

DType hdf5_dtype(hid_t native) {
    int size = (int)hdf5.H5Tget_size(native);
    switch (hdf5.H5Tget_class(native)) {
    case H5T_ENUM:
        if (size == 1 && has_members(native, "FALSE", "TRUE")) return DTYPE_BOOL;
        /* fall through */
    case H5T_INTEGER:
        return dtype_of_kind(hdf5.H5Tget_sign(native) == H5T_SGN_2 ? KIND_SIGNED : KIND_UNSIGNED,
                             size);
    case H5T_BITFIELD: return dtype_of_kind(KIND_UNSIGNED, size);
    case H5T_FLOAT: return dtype_of_kind(KIND_FLOAT, size);
    case H5T_COMPOUND: return complex_dtype(native);
    default: return DTYPE_NONE;
    }
}

const char *hdf5_type_name(hid_t type) {
    switch (hdf5.H5Tget_class(type)) {
    case H5T_STRING: return "text";
    case H5T_COMPOUND: return "record";
    case H5T_ARRAY: return "array";
    case H5T_VLEN: return "sequence";
    case H5T_REFERENCE: return "reference";
    case H5T_FLOAT: return "long double";
    default: return "opaque";
    }
}

/* ---- Elements in memory ---- */

typedef struct {
    hid_t type;
    const char *first;
    int64_t stride, count;
    Shape shape;
    int depth;
} Elements;

static Item *convert(Child *child, const Elements *elements);

static void gather(const Elements *elements, char *to) {
    size_t size = hdf5.H5Tget_size(elements->type);
    for (int64_t i = 0; i < elements->count; i++)
        to = mempcpy(to, elements->first + i * elements->stride, size);
}

static Item *convert_numbers(Child *child, const Elements *elements, DType dtype) {
    Tensor *x = tensor_new(child->ctx, dtype, elements->shape.ndim, elements->shape.sizes);
    if (x) gather(elements, x->data);
    return item_of_tensor(child->ctx, x);
}

static Item *text_at_position(Child *child, const void *source, int64_t position) {
    const Elements *elements = source;
    Bytes text = {elements->first + position * elements->stride, 0};
    if (hdf5.H5Tis_variable_str(elements->type) > 0) {
        const char *string;
        memcpy(&string, text.start, sizeof(void *));
        return item_of_text(child->ctx, bytes_of(string ? string : ""));
    }
    size_t size = hdf5.H5Tget_size(elements->type);
    H5T_str_t padding = hdf5.H5Tget_strpad(elements->type);
    text.length = (int64_t)(padding == H5T_STR_NULLTERM ? strnlen(text.start, size) : size);
    char pad = padding == H5T_STR_SPACEPAD ? ' ' : '\0';
    while (text.length > 0 && bytes_end(text)[-1] == pad) text.length--;
    return item_of_text(child->ctx, text);
}

static Item *convert_fields(Child *child, const Elements *elements) {
    SCOPED_ITEM record = item_new(child->ctx, ITEM_RECORD);
    for (int i = 0; record && i < hdf5.H5Tget_nmembers(elements->type); i++) {
        SCOPED_ID type = hdf5.H5Tget_member_type(elements->type, (unsigned)i);
        const char *name = hdf5.H5Tget_member_name(elements->type, (unsigned)i);
        if (!name) return hdf5_fail(child);
        Elements field = *elements;
        field.type = type;
        field.first += hdf5.H5Tget_member_offset(elements->type, (unsigned)i);
        field.depth++;
        if (!record_put(child->ctx, record, bytes_of(name), convert(child, &field))) return NULL;
    }
    return item_take(&record);
}

static Item *convert_arrays(Child *child, const Elements *elements) {
    SCOPED_ID type = hdf5.H5Tget_super(elements->type);
    hsize_t sizes[H5S_MAX_RANK];
    int ndim = hdf5.H5Tget_array_dims2(elements->type, sizes);
    SCOPED_MEMORY char *data =
        memory_alloc(child->ctx, (size_t)elements->count, hdf5.H5Tget_size(elements->type));
    if (!data) return NULL;
    gather(elements, data);
    Elements inner = {type,
                      data,
                      (int64_t)hdf5.H5Tget_size(type),
                      elements->count,
                      elements->shape,
                      elements->depth + 1};
    for (int axis = 0; axis < ndim; axis++) {
        if (!shape_append(child->ctx, &inner.shape, (int64_t)sizes[axis])) return NULL;
        inner.count *= (int64_t)sizes[axis];
    }
    return convert(child, &inner);
}

static hvl_t sequence_at(const Elements *elements, int64_t position) {
    hvl_t sequence;
    memcpy(&sequence, elements->first + position * elements->stride, sizeof sequence);
    return sequence;
}

/* A vector of sequences of numbers is a batch. */
static Item *convert_sequences(Child *child, const Elements *elements) {
    Context *ctx = child->ctx;
    SCOPED_ID type = hdf5.H5Tget_super(elements->type);
    DType dtype = hdf5_dtype(type);
    if (dtype == DTYPE_NONE || elements->shape.ndim != 1)
        return child_unknown(child, &elements->shape, "sequence");
    SCOPED_TENSOR offsets = tensor_zeros(ctx, DTYPE_INT64, 1, &(int64_t){elements->count + 1});
    if (!offsets) return NULL;
    int64_t *ends = (void *)offsets->data, size = dtype_size(dtype);
    for (int64_t i = 0; i < elements->count; i++)
        ends[i + 1] = ends[i] + (int64_t)sequence_at(elements, i).len;
    SCOPED_TENSOR steps = tensor_vector(ctx, dtype, ends[elements->count]);
    for (int64_t i = 0; steps && i < elements->count; i++) {
        hvl_t sequence = sequence_at(elements, i);
        if (sequence.len)
            memcpy(steps->data + ends[i] * size, sequence.p, sequence.len * (size_t)size);
    }
    return steps ? item_of_tensor(ctx, batch_from_offsets(ctx, steps, offsets)) : NULL;
}

static Item *convert(Child *child, const Elements *elements) {
    if (!child_count_entry(child, elements->depth)) return NULL;
    DType dtype = hdf5_dtype(elements->type);
    if (dtype != DTYPE_NONE) return convert_numbers(child, elements, dtype);
    switch (hdf5.H5Tget_class(elements->type)) {
    case H5T_STRING: return child_nested(child, &elements->shape, text_at_position, elements);
    case H5T_COMPOUND: return convert_fields(child, elements);
    case H5T_ARRAY: return convert_arrays(child, elements);
    case H5T_VLEN: return convert_sequences(child, elements);
    default: return child_unknown(child, &elements->shape, hdf5_type_name(elements->type));
    }
}

bool hdf5_shape(Child *child, hid_t space, Shape *shape) {
    hsize_t sizes[H5S_MAX_RANK];
    *shape = (Shape){.ndim = 1};
    if (hdf5.H5Sget_simple_extent_type(space) == H5S_NULL) return true;
    shape->ndim = hdf5.H5Sget_simple_extent_dims(space, sizes, NULL);
    for (int axis = 0; axis < shape->ndim; axis++) shape->sizes[axis] = (int64_t)sizes[axis];
    return shape->ndim >= 0 || hdf5_fail(child);
}

Item *hdf5_read_whole(Child *child, hid_t object) {
    bool is_dataset = hdf5.H5Iget_type(object) == H5I_DATASET;
    SCOPED_ID stored = (is_dataset ? hdf5.H5Dget_type : hdf5.H5Aget_type)(object);
    SCOPED_ID space = (is_dataset ? hdf5.H5Dget_space : hdf5.H5Aget_space)(object);
    SCOPED_ID type = hdf5.H5Tget_native_type(stored, H5T_DIR_ASCEND);
    if (type < 0) return hdf5_fail(child);
    Elements elements = {.type = type, .stride = (int64_t)hdf5.H5Tget_size(type)};
    if (!hdf5_shape(child, space, &elements.shape) ||
        !shape_count(child->ctx, elements.shape.ndim, elements.shape.sizes, &elements.count)) {
        return NULL;
    }
    SCOPED_MEMORY char *data =
        memory_zeroed(child->ctx, (size_t)elements.count, (size_t)elements.stride);
    if (!data) return NULL;
    herr_t status = is_dataset ? hdf5.H5Dread(object, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data)
                               : hdf5.H5Aread(object, type, data);
    elements.first = data;
    return status < 0 ? hdf5_fail(child) : convert(child, &elements);
}
#endif
