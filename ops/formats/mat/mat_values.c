/* From matio's variables to items. Numbers keep MATLAB's shapes, as in SciPy. A row of characters
 * is a text, a struct is a record, and cells and arrays of structs are lists. */
#include "ops/formats/mat/mat.h"

#include "ops/base/memory.h"

#if HAVE_MATIO

static DType part_dtype(const matvar_t *variable) {
    switch (variable->class_type) {
    case MAT_C_EMPTY:
    case MAT_C_DOUBLE: return DTYPE_FLOAT64;
    case MAT_C_SINGLE: return DTYPE_FLOAT32;
    case MAT_C_INT8: return DTYPE_INT8;
    case MAT_C_INT16: return DTYPE_INT16;
    case MAT_C_INT32: return DTYPE_INT32;
    case MAT_C_INT64: return DTYPE_INT64;
    case MAT_C_UINT8: return variable->isLogical ? DTYPE_BOOL : DTYPE_UINT8;
    case MAT_C_UINT16: return DTYPE_UINT16;
    case MAT_C_UINT32: return DTYPE_UINT32;
    case MAT_C_UINT64: return DTYPE_UINT64;
    default: return DTYPE_NONE;
    }
}

static void describe_other(const matvar_t *variable, StoredLayout *layout) {
    enum matio_classes class = variable->class_type;
    const char *name = class == MAT_C_CHAR     ? "text"
                       : class == MAT_C_CELL   ? "cell"
                       : class == MAT_C_STRUCT ? "struct"
                       : class == MAT_C_SPARSE ? "sparse"
                                               : "object";
    bool has_parts = class == MAT_C_CELL || class == MAT_C_STRUCT;
    layout->coding = class == MAT_C_CHAR ? CODING_BYTES
                     : has_parts         ? CODING_RECORD
                                         : CODING_UNKNOWN;
    copy_visibly(layout->stored_type, sizeof layout->stored_type, bytes_of(name));
    if (class == MAT_C_CHAR && layout->shape.ndim > 0) layout->shape.ndim--;
}

bool mat_layout(Child *child, const matvar_t *variable, StoredLayout *layout) {
    *layout = (StoredLayout){.dtype = part_dtype(variable)};
    for (int axis = 0; variable->dims && axis < variable->rank; axis++) {
        if (!shape_append(child->ctx, &layout->shape, (int64_t)variable->dims[axis])) return false;
    }
    if (layout->dtype != DTYPE_NONE && layout->shape.ndim == 0) layout->shape = (Shape){2, {0, 0}};
    if (!layout_count(child->ctx, layout)) return false;
    /* Version 7.3 gives no class for what it keeps elsewhere, such as a string or a table. */
    if (variable->class_type == MAT_C_EMPTY && layout->count > 0) layout->dtype = DTYPE_NONE;
    if (layout->dtype == DTYPE_NONE) {
        describe_other(variable, layout);
    } else {
        if (variable->isComplex) layout->dtype = dtype_promote(layout->dtype, DTYPE_COMPLEX64);
        layout->item_size = dtype_size(layout->dtype);
        layout->reversed_axes = layout->shape.ndim;
    }
    return layout_count(child->ctx, layout);
}

static void *fail_short(Child *child) {
    return fail_null(child->ctx, "it is damaged: its data does not fit its shape");
}

/* ---- Numbers ---- */

const void *mat_numbers(Child *child, const matvar_t *variable, const StoredLayout *layout,
                        void *room) {
    DType part = part_dtype(variable);
    int64_t size = dtype_size(part);
    if (layout->count == 0) return room;
    if (!variable->data || variable->nbytes < (size_t)(layout->count * size))
        return fail_short(child);
    if (!variable->isComplex) return variable->data;
    const mat_complex_split_t *parts = variable->data;
    for (int64_t i = 0; i < layout->count; i++) {
        Scalar number = {DTYPE_COMPLEX128,
                         .real = scalar_to_double(scalar_load(part, (char *)parts->Re + i * size)),
                         .imaginary =
                             scalar_to_double(scalar_load(part, (char *)parts->Im + i * size))};
        scalar_store(number, layout->dtype, (char *)room + i * layout->item_size);
    }
    return room;
}

static Item *convert_numbers(Child *child, const matvar_t *variable, const StoredLayout *layout) {
    SCOPED_TENSOR vector = tensor_vector(child->ctx, layout->dtype, layout->count);
    const void *numbers = vector ? mat_numbers(child, variable, layout, vector->data) : NULL;
    if (!numbers) return NULL;
    memmove(vector->data, numbers, (size_t)layout_bytes(layout));
    return item_of_tensor(child->ctx, arrange_numbers(child->ctx, layout, vector));
}

/* ---- Arrays of other things ---- */

typedef struct {
    const matvar_t *variable;
    Shape shape; /* Without axes of size 1, if there are two. */
    int64_t count;
    int depth;
    const uint32_t *characters;
    int64_t width;
} Array;

static int64_t fortran_position(const Array *array, int64_t position) {
    int64_t result = 0;
    for (int axis = array->shape.ndim - 1; axis >= 0; axis--) {
        result = result * array->shape.sizes[axis] + position % array->shape.sizes[axis];
        position /= array->shape.sizes[axis];
    }
    return result;
}

static Item *text_at_position(Child *child, const void *source, int64_t position) {
    const Array *array = source;
    const uint32_t *next = array->characters + fortran_position(array, position);
    SCOPED_ITEM text = item_new(child->ctx, ITEM_TEXT);
    for (int64_t i = 0; text && i < array->width; i++) {
        uint32_t character = next[i * array->count];
        bool is_pair = character >> 10 == 0x36 && i + 1 < array->width &&
                       next[(i + 1) * array->count] >> 10 == 0x37;
        if (is_pair)
            character = 0x10000 + ((character & 0x3ff) << 10) + (next[++i * array->count] & 0x3ff);
        if (!text_add_character(&text->text, character))
            text_printf(&text->text, "\\u%04x", character);
    }
    return text && text_check(child->ctx, &text->text) ? item_take(&text) : NULL;
}

/* Characters are UTF-8, or units of one size. */
static Item *convert_characters(Child *child, Array *array) {
    const matvar_t *variable = array->variable;
    array->width = variable->rank > 0 ? (int64_t)variable->dims[variable->rank - 1] : 0;
    if (array->count == 0 || (array->count == 1 && variable->nbytes == 0))
        return item_of_text(child->ctx, BYTES(""));
    Bytes data = {variable->data, variable->data ? (int64_t)variable->nbytes : 0};
    int unit = variable->data_size;
    if (array->width > data.length / array->count) return fail_short(child);
    SCOPED_MEMORY uint32_t *characters =
        memory_zeroed(child->ctx, (size_t)(array->count * array->width), 4);
    for (int64_t i = 0; characters && i < array->count * array->width; i++) {
        if (data.length < unit || unit < 1 || unit > 4) return fail_short(child);
        if (variable->data_type == MAT_T_UTF8) {
            int32_t character = take_character(&data);
            characters[i] = character < 0 ? 0xfffd : (uint32_t)character;
        } else {
            memcpy(&characters[i], data.start, (size_t)unit);
            data = bytes_after(data, unit);
        }
    }
    array->characters = characters;
    return characters ? child_nested(child, &array->shape, text_at_position, array) : NULL;
}

static Item *convert_part(Child *child, const Array *array, int64_t position) {
    const matvar_t *part = mat_part(array->variable, position);
    return part ? mat_item(child, part, array->depth + 1) : fail_short(child);
}

static Item *cell_at(Child *child, const void *array, int64_t position) {
    return convert_part(child, array, fortran_position(array, position));
}

bool mat_put(Child *child, Item *record, const char *name, Item *item) {
    SCOPED_ITEM owned = item;
    SCOPED_TEXT key = {0};
    text_add(&key, name ? name : "");
    while (!key.failed && (key.length == 0 || record_find(record, bytes_of_text(&key))))
        text_printf(&key, "#%lld", (long long)record->count);
    return text_check(child->ctx, &key) &&
           record_put(child->ctx, record, bytes_of_text(&key), item_take(&owned));
}

static Item *struct_at(Child *child, const void *source, int64_t position) {
    const Array *array = source;
    int64_t fields = matio.Mat_VarGetNumberOfFields((matvar_t *)array->variable);
    char *const *names = matio.Mat_VarGetStructFieldnames(array->variable);
    SCOPED_ITEM record = item_new(child->ctx, ITEM_RECORD);
    for (int64_t i = 0; record && i < fields; i++) {
        Item *value = convert_part(child, array, fortran_position(array, position) * fields + i);
        if (!mat_put(child, record, names[i], value)) return NULL;
    }
    return item_take(&record);
}

Item *mat_item(Child *child, const matvar_t *variable, int depth) {
    StoredLayout layout;
    if (!child_count_entry(child, depth) || !mat_layout(child, variable, &layout)) return NULL;
    if (layout.dtype != DTYPE_NONE) return convert_numbers(child, variable, &layout);
    if (layout.coding == CODING_UNKNOWN)
        return child_unknown(child, &layout.shape, layout.stored_type);
    Array array = {variable, layout.shape, layout.count, .depth = depth};
    if (layout.shape.ndim == 2 && (layout.shape.sizes[0] <= 1 || layout.shape.sizes[1] <= 1))
        array.shape = (Shape){1, {layout.count}};
    if (variable->class_type == MAT_C_CELL)
        return child_nested(child, &array.shape, cell_at, &array);
    if (layout.count == 1) array.shape.ndim = 0;
    if (variable->class_type == MAT_C_CHAR) return convert_characters(child, &array);
    return child_nested(child, &array.shape, struct_at, &array);
}
#endif
