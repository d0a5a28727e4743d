/* Variables and attributes. Missing and packed numbers are decoded to the dtypes that xarray gives.
 */
#include "ops/formats/netcdf/netcdf.h"

#include "ops/base/memory.h"

#include <math.h>

#if HAVE_NETCDF

static DType dtype_of_type(int group, nc_type type) {
    static const DType dtypes[] = {
        [NC_NAT] = DTYPE_NONE,       [NC_BYTE] = DTYPE_INT8,   [NC_CHAR] = DTYPE_NONE,
        [NC_SHORT] = DTYPE_INT16,    [NC_INT] = DTYPE_INT32,   [NC_FLOAT] = DTYPE_FLOAT32,
        [NC_DOUBLE] = DTYPE_FLOAT64, [NC_UBYTE] = DTYPE_UINT8, [NC_USHORT] = DTYPE_UINT16,
        [NC_UINT] = DTYPE_UINT32,    [NC_INT64] = DTYPE_INT64, [NC_UINT64] = DTYPE_UINT64};
    nc_type base;
    int class;
    if (type > NC_MAX_ATOMIC_TYPE &&
        netcdf.nc_inq_user_type(group, type, NULL, NULL, &base, NULL, &class) == NC_NOERR &&
        class == NC_ENUM) {
        type = base;
    }
    return type >= 0 && type < (int)COUNT_OF(dtypes) ? dtypes[type] : DTYPE_NONE;
}

/* ---- Text ---- */

static Item *string_at(Child *child, const void *strings, int64_t position) {
    const char *string = ((char *const *)strings)[position];
    return item_of_text(child->ctx, bytes_of(string ? string : ""));
}

/* `rows` has the length of one. */
static Item *row_at(Child *child, const void *rows, int64_t position) {
    Bytes row = *(const Bytes *)rows;
    row.start += position * row.length;
    while (row.length > 0 && bytes_end(row)[-1] == '\0') row.length--;
    return item_of_text(child->ctx, row);
}

static Item *read_texts(Child *child, ChildArray *array) {
    const Variable *self = (const Variable *)array;
    const Shape *stored = &self->stored_shape;
    int64_t width = self->type == NC_STRING ? (int64_t)sizeof(char *)
                    : stored->ndim > 0      ? stored->sizes[stored->ndim - 1]
                                            : 1;
    SCOPED_MEMORY char *data =
        memory_zeroed(child->ctx, (size_t)array->layout.count, (size_t)max_int(width, 1));
    if (!data || !netcdf_check(child, netcdf.nc_get_var(self->group, self->id, data))) return NULL;
    if (self->type == NC_STRING) return child_nested(child, &array->layout.shape, string_at, data);
    return child_nested(child, &array->layout.shape, row_at, &(Bytes){data, width});
}

Item *netcdf_attribute(Child *child, int group, int id, const char *name) {
    nc_type type;
    size_t count;
    if (!netcdf_check(child, netcdf.nc_inq_att(group, id, name, &type, &count))) return NULL;
    Shape shape = {count != 1, {(int64_t)count}};
    DType dtype = dtype_of_type(group, type);
    if (dtype == DTYPE_NONE && type != NC_CHAR && type != NC_STRING)
        return child_unknown(child, &shape, "record");
    SCOPED_MEMORY char *data = memory_zeroed(child->ctx, count, sizeof(double));
    if (!data || !netcdf_check(child, netcdf.nc_get_att(group, id, name, data))) return NULL;
    if (type == NC_CHAR) return row_at(child, &(Bytes){data, (int64_t)count}, 0);
    if (type == NC_STRING) return child_nested(child, &shape, string_at, data);
    Tensor *x = tensor_new(child->ctx, dtype, shape.ndim, shape.sizes);
    if (x) memcpy(x->data, data, (size_t)tensor_bytes(x));
    return item_of_tensor(child->ctx, x);
}

/* ---- Numbers ---- */

static double decoded(const Variable *self, double stored) {
    for (int i = 0; i < self->missing_count; i++) {
        if (stored == self->missing[i]) return NAN;
    }
    return (stored < 0 ? stored + self->wrap : stored) * self->scale + self->offset;
}

static const void *read_box(Child *child, ChildArray *array, const int64_t *start,
                            const int64_t *count, void *room) {
    const Variable *self = (const Variable *)array;
    const size_t *first = (const size_t *)start, *sizes = (const size_t *)count;
    if (!self->is_decoded)
        return netcdf_check(child, netcdf.nc_get_vara(self->group, self->id, first, sizes, room))
                   ? room
                   : NULL;
    size_t total = 1;
    for (int axis = 0; axis < array->layout.shape.ndim; axis++) total *= sizes[axis];
    SCOPED_MEMORY double *stored = memory_alloc(child->ctx, total, sizeof *stored);
    if (!stored || !netcdf_check(child, netcdf.nc_get_vara_double(self->group, self->id, first,
                                                                  sizes, stored)))
        return NULL;
    bool is_single = array->layout.dtype == DTYPE_FLOAT32;
    for (size_t i = 0; is_single && i < total; i++)
        ((float *)room)[i] = (float)decoded(self, stored[i]);
    for (size_t i = 0; !is_single && i < total; i++) ((double *)room)[i] = decoded(self, stored[i]);
    return room;
}

/* Gives how many numbers the attribute has, and 0 if it is absent or is text. Sets *is_wide if they
 * are more than float32. Fails, with -1, for more than `most`. */
static int read_numbers(Child *child, const Variable *self, const char *name, double *to, int most,
                        bool *is_wide) {
    nc_type type;
    size_t count;
    if (netcdf.nc_inq_att(self->group, self->id, name, &type, &count) != NC_NOERR ||
        dtype_of_type(self->group, type) == DTYPE_NONE || count == 0) {
        return 0;
    }
    if (count > (size_t)most) return fail(child->ctx, "its %s has over %d numbers", name, most) - 1;
    *is_wide |= type != NC_FLOAT;
    return netcdf_check(child, netcdf.nc_get_att_double(self->group, self->id, name, to))
               ? (int)count
               : -1;
}

/* The classic format has no unsigned types, so an attribute says so. */
static DType with_sign(Child *child, Variable *self, DType dtype) {
    SCOPED_ITEM flag = netcdf_attribute(child, self->group, self->id, "_Unsigned");
    if (!flag || !bytes_are_word(bytes_of_text(&flag->text), "true") ||
        dtype_kind(dtype) != KIND_SIGNED)
        return dtype;
    self->wrap = ldexp(1, 8 * dtype_size(dtype));
    return dtype_of_kind(KIND_UNSIGNED, dtype_size(dtype));
}

static bool read_conventions(Child *child, Variable *self, StoredLayout *layout) {
    DType stored = layout->dtype = with_sign(child, self, layout->dtype);
    bool is_wide = dtype_promote(stored, DTYPE_FLOAT32) == DTYPE_FLOAT64, ignored = false;
    int fills = read_numbers(child, self, "_FillValue", self->missing, 1, &ignored);
    int others = read_numbers(child, self, "missing_value", self->missing + (fills > 0),
                              MOST_MISSING_VALUES - 1, &ignored);
    int scales = read_numbers(child, self, "scale_factor", &self->scale, 1, &is_wide);
    int offsets = read_numbers(child, self, "add_offset", &self->offset, 1, &is_wide);
    if (fills < 0 || others < 0 || scales < 0 || offsets < 0) return false;
    self->missing_count = fills + others;
    for (int i = 0; stored == DTYPE_FLOAT32 && i < self->missing_count; i++)
        self->missing[i] = (float)self->missing[i];
    self->is_decoded = self->missing_count + scales + offsets > 0;
    if (self->is_decoded) layout->dtype = is_wide ? DTYPE_FLOAT64 : DTYPE_FLOAT32;
    layout->item_size = dtype_size(layout->dtype);
    return true;
}

/* ---- Any variable ---- */

static bool read_shape(Child *child, Variable *self) {
    int ndim, axes[MAX_AXES], storage = NC_CONTIGUOUS;
    size_t chunk[MAX_AXES], size;
    if (!netcdf_check(child, netcdf.nc_inq_varndims(self->group, self->id, &ndim)) ||
        !check_axis_count(child->ctx, ndim) ||
        !netcdf_check(
            child, netcdf.nc_inq_var(self->group, self->id, NULL, &self->type, NULL, axes, NULL))) {
        return false;
    }
    netcdf.nc_inq_var_chunking(self->group, self->id, &storage, chunk);
    for (int axis = 0; axis < ndim; axis++) {
        if (!netcdf_check(child, netcdf.nc_inq_dimlen(self->group, axes[axis], &size)))
            return false;
        self->stored_shape.sizes[self->stored_shape.ndim++] = (int64_t)size;
        if (storage == NC_CHUNKED) self->array.chunk[axis] = (int64_t)chunk[axis];
    }
    return true;
}

bool netcdf_describe(Child *child, int group, int id, Variable *self) {
    *self = (Variable){
        {.read_box = read_box, .read_whole = read_texts}, group, id, .scale = 1, .offset = -0.0};
    if (!read_shape(child, self)) return false;
    StoredLayout *layout = &self->array.layout;
    layout->shape = self->stored_shape;
    layout->dtype = dtype_of_type(group, self->type);
    if (self->type == NC_CHAR && layout->shape.ndim > 0) layout->shape.ndim--;
    if (self->type == NC_CHAR || self->type == NC_STRING) {
        layout->coding = CODING_BYTES;
    } else if (layout->dtype == DTYPE_NONE) {
        layout->coding = CODING_UNKNOWN;
        copy_visibly(layout->stored_type, sizeof layout->stored_type, BYTES("user-defined"));
    } else if (!read_conventions(child, self, layout)) {
        return false;
    }
    return layout_count(child->ctx, layout);
}
#endif
