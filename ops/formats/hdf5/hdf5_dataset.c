#include "ops/formats/hdf5/hdf5.h"

#if HAVE_HDF5

static bool check_filters(Child *child, hid_t settings) {
    for (int i = 0; i < hdf5.H5Pget_nfilters(settings); i++) {
        char name[32] = "";
        unsigned flags, abilities;
        H5Z_filter_t filter = hdf5.H5Pget_filter2(settings, (unsigned)i, &flags, &(size_t){0}, NULL,
                                                  sizeof name, name, &abilities);
        if (hdf5.H5Zfilter_avail(filter) > 0) continue;
        fail(child->ctx, "it needs the plugin for filter %d, %s, and tsr loads no plugins",
             (int)filter, in_quotes(bytes_of(name)).text);
        return hint(child->ctx, "save it with gzip as its compression");
    }
    return true;
}

/* For a virtual dataset whose files it cannot open, libhdf5 would give the fill value. */
static bool check_readable(Child *child, const Dataset *self) {
    SCOPED_ID settings = hdf5.H5Dget_create_plist(self->id);
    if (hdf5.H5Pget_layout(settings) == H5D_VIRTUAL || hdf5.H5Pget_external_count(settings) > 0)
        return fail(child->ctx,
                    "its data lies in other files, and tsr opens only the one it is given");
    return check_filters(child, settings);
}

static const void *read_box(Child *child, ChildArray *array, const int64_t *start,
                            const int64_t *count, void *room) {
    const Dataset *self = (const Dataset *)array;
    int ndim = array->layout.shape.ndim;
    if (!check_readable(child, self)) return NULL;
    hsize_t first[MAX_AXES], sizes[MAX_AXES];
    for (int axis = 0; axis < ndim; axis++) {
        first[axis] = (hsize_t)start[axis];
        sizes[axis] = (hsize_t)count[axis];
    }
    SCOPED_ID in_file = hdf5.H5Dget_space(self->id);
    SCOPED_ID in_memory = hdf5.H5Screate_simple(ndim, sizes, NULL);
    bool is_read =
        (ndim == 0 ||
         hdf5.H5Sselect_hyperslab(in_file, H5S_SELECT_SET, first, NULL, sizes, NULL) >= 0) &&
        hdf5.H5Dread(self->id, self->memory_type, in_memory, in_file, H5P_DEFAULT, room) >= 0;
    return is_read ? room : hdf5_fail(child);
}

static Item *read_whole(Child *child, ChildArray *array) {
    const Dataset *self = (const Dataset *)array;
    return check_readable(child, self) ? hdf5_read_whole(child, self->id) : NULL;
}

/* libhdf5 has no float16 of its own, and would widen it. */
static hid_t memory_type_for(hid_t stored) {
    enum { FLOAT16_BIAS = 15 };
    if (hdf5.H5Tget_class(stored) != H5T_FLOAT || hdf5.H5Tget_size(stored) != 2 ||
        hdf5.H5Tget_ebias(stored) != FLOAT16_BIAS) {
        return hdf5.H5Tget_native_type(stored, H5T_DIR_ASCEND);
    }
    hid_t type = hdf5.H5Tcopy(stored);
    hdf5.H5Tset_order(type, H5T_ORDER_LE);
    return type;
}

/* Numbers that need no conversion are used where they lie, so a large file is mapped. */
static void find_place(Dataset *self, hid_t stored) {
    ChildArray *array = &self->array;
    SCOPED_ID settings = hdf5.H5Dget_create_plist(self->id);
    H5D_layout_t arrangement = hdf5.H5Pget_layout(settings);
    hsize_t chunk[MAX_AXES] = {0};
    if (arrangement == H5D_CHUNKED) hdf5.H5Pget_chunk(settings, MAX_AXES, chunk);
    for (int axis = 0; axis < MAX_AXES; axis++) array->chunk[axis] = (int64_t)chunk[axis];
    bool lies_plain = arrangement == H5D_CONTIGUOUS && hdf5.H5Pget_external_count(settings) == 0 &&
                      hdf5.H5Tequal(stored, self->memory_type) > 0 && array->layout.count > 0 &&
                      hdf5.H5Dget_storage_size(self->id) == (hsize_t)layout_bytes(&array->layout);
    if (lies_plain) array->offset = max_int((int64_t)hdf5.H5Dget_offset(self->id), 0);
}

static void describe_other(hid_t stored, StoredLayout *layout) {
    H5T_class_t class = hdf5.H5Tget_class(stored);
    bool is_read = class == H5T_COMPOUND || class == H5T_ARRAY || class == H5T_VLEN;
    layout->coding = class == H5T_STRING ? CODING_BYTES : is_read ? CODING_RECORD : CODING_UNKNOWN;
    copy_visibly(layout->stored_type, sizeof layout->stored_type, bytes_of(hdf5_type_name(stored)));
}

bool hdf5_describe(Child *child, hid_t id, Dataset *self) {
    SCOPED_ID stored = hdf5.H5Dget_type(id);
    SCOPED_ID space = hdf5.H5Dget_space(id);
    *self =
        (Dataset){{.read_box = read_box, .read_whole = read_whole}, id, memory_type_for(stored)};
    StoredLayout *layout = &self->array.layout;
    layout->dtype = hdf5_dtype(self->memory_type);
    layout->item_size = layout->dtype == DTYPE_NONE ? 0 : dtype_size(layout->dtype);
    if (!hdf5_shape(child, space, &layout->shape) || !layout_count(child->ctx, layout))
        return false;
    if (layout->dtype == DTYPE_NONE) {
        describe_other(stored, layout);
        layout->stored_size = max_int((int64_t)hdf5.H5Dget_storage_size(id), 0);
    } else {
        find_place(self, stored);
    }
    return true;
}
#endif
