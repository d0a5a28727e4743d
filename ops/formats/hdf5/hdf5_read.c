/* Opening the file and walking its groups. A key is a dataset's path. */
#include "ops/formats/foreign.h"
#include "ops/formats/format.h"
#include "ops/formats/hdf5/hdf5.h"

static bool is_hdf5(Bytes file) {
    return bytes_begin(file, BYTES("\x89HDF"));
}

#if HAVE_HDF5
DEFINE_LIBRARY(hdf5, HDF5, HDF5_FUNCTIONS)

static hid_t file_id; /* Set only in a child. */

static herr_t note_innermost(unsigned position, const H5E_error2_t *error, void *cause) {
    if (position == 0 && error->desc) copy_visibly(cause, sizeof(Quoted), bytes_of(error->desc));
    return 0;
}

void *hdf5_fail(Child *child) {
    Quoted cause = {"no cause"};
    hdf5.H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, note_innermost, cause.text);
    return fail_null(child->ctx, "it is cut short or damaged; libhdf5 says: %s", cause.text);
}

/* ---- The input as the library's image of a file, which it would otherwise copy ---- */

static void *lend_image(size_t size, H5FD_file_image_op_t why, void *image) {
    (void)size, (void)why;
    return image;
}

static void *skip_copy(void *to, const void *from, size_t size, H5FD_file_image_op_t why,
                       void *image) {
    (void)from, (void)size, (void)why, (void)image;
    return to;
}

static herr_t keep_image(void *block, H5FD_file_image_op_t why, void *image) {
    (void)block, (void)why, (void)image;
    return 0;
}

static void *share_pointer(void *image) {
    return image;
}

static herr_t keep_pointer(void *image) {
    (void)image;
    return 0;
}

static bool open_file(Child *child) {
    enum { READ_ONLY = 0 }; /* The library's own name for it is a call. */
    if (!child_seal(child) || hdf5.H5open() < 0) return false;
    hdf5.H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    hdf5.H5PLset_loading_state(0);
    void *image = input_room(child->input);
    H5FD_file_image_callbacks_t calls = {lend_image,    skip_copy,    NULL, keep_image,
                                         share_pointer, keep_pointer, image};
    hid_t access = hdf5.H5Pcreate(*hdf5.H5P_CLS_FILE_ACCESS_ID_g);
    bool is_set = hdf5.H5Pset_fapl_core(access, 1 << 16, false) >= 0 &&
                  hdf5.H5Pset_file_image_callbacks(access, &calls) >= 0 &&
                  hdf5.H5Pset_file_image(access, image, (size_t)child->input->bytes.length) >= 0;
    file_id = is_set ? hdf5.H5Fopen("image", READ_ONLY, access) : -1;
    return file_id >= 0 || hdf5_fail(child);
}

/* ---- Groups ---- */

typedef struct Group {
    Child *child;
    const struct Group *outer;
    const char *path;
    int depth;
    H5G_stat_t identity;
    Item *record;
    const char *owner; /* Of the attributes being read; NULL for the group itself. */
} Group;

/* The library goes on while a visitor gives 0. Its own failure is negative. */
enum { GO_ON, STOPPED };

static herr_t add_attribute(hid_t object, const char *name, const H5A_info_t *info, void *host) {
    (void)info;
    Group *group = host;
    SCOPED_ID attribute = hdf5.H5Aopen(object, name, H5P_DEFAULT);
    Item *value = hdf5_read_whole(group->child, attribute);
    return child_add_attribute(group->child, group->record, group->owner, name, value) ? GO_ON
                                                                                       : STOPPED;
}

static bool add_attributes(Group *group, hid_t object, const char *owner) {
    group->owner = owner;
    return hdf5.H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, NULL, add_attribute, group) !=
           STOPPED;
}

static Item *list_group(Child *child, const Group *outer, hid_t id, const char *path);

static Item *list_dataset(Group *group, hid_t id, const char *name, const char *path) {
    Dataset dataset;
    bool is_described = hdf5_describe(group->child, id, &dataset);
    Item *item = !is_described ? child_unreadable(group->child)
                 : add_attributes(group, id, name)
                     ? child_member(group->child, &dataset.array, path)
                     : NULL;
    hdf5_close_at(&dataset.memory_type);
    return item;
}

static herr_t add_link(hid_t group_id, const char *name, const H5L_info_t *link, void *host) {
    Group *group = host;
    Child *child = group->child;
    SCOPED_TEXT path = {0};
    text_printf(&path, "%s/%s", group->path, name);
    if (!text_check(child->ctx, &path) || !child_count_entry(child, group->depth)) return STOPPED;
    bool is_local = link->type == H5L_TYPE_HARD || link->type == H5L_TYPE_SOFT;
    SCOPED_ID id = is_local ? hdf5.H5Oopen(group_id, name, H5P_DEFAULT) : -1;
    if (id < 0 && link->type == H5L_TYPE_HARD) hdf5_fail(child);
    if (id < 0 && link->type != H5L_TYPE_HARD)
        fail(child->ctx,
             "it is a link to something outside the file, and tsr opens only the one it is given");
    H5I_type_t kind = id < 0 ? H5I_BADID : hdf5.H5Iget_type(id);
    if (kind == H5I_DATATYPE) return GO_ON;
    Item *item = id < 0                ? child_unreadable(child)
                 : kind == H5I_DATASET ? list_dataset(group, id, name, path.bytes)
                                       : list_group(child, group, id, path.bytes);
    return record_put(child->ctx, group->record, bytes_of(name), item) ? GO_ON : STOPPED;
}

static Item *list_group(Child *child, const Group *outer, hid_t id, const char *path) {
    Group group = {child, outer, path, .depth = outer ? outer->depth + 1 : 0};
    if (hdf5.H5Gget_objinfo(id, ".", true, &group.identity) < 0) return hdf5_fail(child);
    for (; outer; outer = outer->outer) {
        if (memcmp(outer->identity.objno, group.identity.objno, sizeof group.identity.objno) == 0)
            return item_of_text(child->ctx, BYTES("<cycle>"));
    }
    SCOPED_ITEM record = group.record = item_new(child->ctx, ITEM_RECORD);
    if (!record || !add_attributes(&group, id, NULL)) return NULL;
    herr_t status = hdf5.H5Literate(id, H5_INDEX_NAME, H5_ITER_INC, NULL, add_link, &group);
    if (status < 0) return hdf5_fail(child);
    return status == GO_ON ? item_take(&record) : NULL;
}

static Item *list_file(Child *child) {
    return list_group(child, NULL, hdf5.H5Oopen(file_id, "/", H5P_DEFAULT), "");
}

static ChildArray *find_dataset(Child *child, const char *path) {
    static Dataset dataset;
    hid_t id = hdf5.H5Oopen(file_id, path, H5P_DEFAULT);
    if (id < 0) return hdf5_fail(child);
    return hdf5_describe(child, id, &dataset) ? &dataset.array : NULL;
}

static Item *read_as_hdf5(Context *ctx, Input *input) {
    static const IsolatedReader reader = {"libhdf5", false, open_file, list_file, find_dataset};
    return hdf5_load(ctx) ? isolated_read(ctx, input, &reader) : NULL;
}

#else
static Item *read_as_hdf5(Context *ctx, Input *input) {
    (void)input;
    return BUILT_WITHOUT(ctx, HDF5);
}
#endif

/* The mark may follow a block of the user's, whose size is a power of two. */
static bool has_mark(Bytes file) {
    for (int64_t at = 0; at < file.length; at = max_int(2 * at, 512)) {
        if (is_hdf5(bytes_after(file, at))) return true;
    }
    return false;
}

/* netCDF-4 is HDF5 with conventions, and says so in an attribute near the start. */
static bool is_netcdf4(const Input *input) {
    Bytes attribute = BYTES("_NCProperties");
    return format_of_path(input->name) == &netcdf_format ||
           memmem(input->bytes.start, (size_t)min_int(input->bytes.length, 1 << 16),
                  attribute.start, (size_t)attribute.length);
}

static Item *hdf5_read(Context *ctx, Input *input, const FileOptions *options) {
    if (!has_mark(input->bytes)) return fail_unmarked(ctx, input->bytes, "HDF5");
    if (!options->format && is_netcdf4(input)) return netcdf_format.read(ctx, input, options);
    return read_as_hdf5(ctx, input);
}

const Format hdf5_format = {.name = "hdf5",
                            .extension = ".h5",
                            .other_extensions = {".hdf5", ".he5"},
                            .recognises = is_hdf5,
                            .read = hdf5_read};
