/* HDF5, through libhdf5 in a child process. Groups are records, and attributes are their metadata.
 */
#ifndef TSR_OPS_FORMATS_HDF5_HDF5_H
#define TSR_OPS_FORMATS_HDF5_HDF5_H

#include "ops/base/optional_library.h"
#include "ops/formats/isolated/isolated.h"

#if HAVE_HDF5
#include <hdf5.h>

// clang-format off
#define HDF5_FUNCTIONS(X) \
    X(H5Aclose) X(H5Aget_space) X(H5Aget_type) X(H5Aiterate2) X(H5Aopen) X(H5Aread) \
    X(H5Dget_create_plist) X(H5Dget_offset) X(H5Dget_space) X(H5Dget_storage_size) X(H5Dget_type) \
    X(H5Dread) X(H5Eset_auto2) X(H5Ewalk2) X(H5Fopen) X(H5Gget_objinfo) X(H5Idec_ref) \
    X(H5Iget_type) X(H5Literate) X(H5Oopen) X(H5PLset_loading_state) X(H5P_CLS_FILE_ACCESS_ID_g) \
    X(H5Pcreate) X(H5Pget_chunk) X(H5Pget_external_count) X(H5Pget_filter2) X(H5Pget_layout) \
    X(H5Pget_nfilters) X(H5Pset_fapl_core) X(H5Pset_file_image) X(H5Pset_file_image_callbacks) \
    X(H5Screate_simple) X(H5Sget_simple_extent_dims) \
    X(H5Sget_simple_extent_type) X(H5Sselect_hyperslab) X(H5Tcopy) X(H5Tequal) \
    X(H5Tget_array_dims2) X(H5Tget_class) X(H5Tget_ebias) \
    X(H5Tget_member_index) X(H5Tget_member_name) X(H5Tget_member_offset) X(H5Tget_member_type) \
    X(H5Tget_native_type) X(H5Tget_nmembers) X(H5Tget_sign) X(H5Tget_size) X(H5Tget_strpad) \
    X(H5Tget_super) X(H5Tis_variable_str) X(H5Tset_order) X(H5Zfilter_avail) X(H5open)
// clang-format on

DECLARE_LIBRARY(hdf5, HDF5_FUNCTIONS)

static inline void hdf5_close_at(const hid_t *id) {
    if (*id >= 0) hdf5.H5Idec_ref(*id);
}

#define SCOPED_ID __attribute__((cleanup(hdf5_close_at))) hid_t

/* Records the library's last error. Returns NULL. */
void *hdf5_fail(Child *child);

/* The dtype for a type of this machine, or DTYPE_NONE. */
DType hdf5_dtype(hid_t native);

/* For a type that has no dtype: "text", "record" and so on. */
const char *hdf5_type_name(hid_t type);

/* A space without elements has the shape (0,). */
bool hdf5_shape(Child *child, hid_t space, Shape *shape);

/* All of a dataset or an attribute, of any type. */
Item *hdf5_read_whole(Child *child, hid_t object);

typedef struct {
    ChildArray array;
    hid_t id, memory_type;
} Dataset;

bool hdf5_describe(Child *child, hid_t id, Dataset *dataset);
#endif

#endif
