/* Opening the file and walking its groups. A key is a variable's path. */
#include "ops/base/memory.h"
#include "ops/formats/foreign.h"
#include "ops/formats/format.h"
#include "ops/formats/netcdf/netcdf.h"

static bool is_classic(Bytes file) {
    return bytes_begin(file, BYTES("CDF\1")) || bytes_begin(file, BYTES("CDF\2")) ||
           bytes_begin(file, BYTES("CDF\5"));
}

#if HAVE_NETCDF
DEFINE_LIBRARY(netcdf, NETCDF, NETCDF_FUNCTIONS)

enum { PADDING = 1 << 16 };

/* Set only in a child. */
static int file_id;
static char *padding;

/* A positive status is an errno, and from memory the only one is for a read past the end. */
bool netcdf_check(Child *child, int status) {
    if (status == NC_NOERR) return true;
    if (status == NC_ENOMEM) return fail_memory(child->ctx, 0);
    if (status > 0) return fail(child->ctx, "it is cut short or damaged");
    return fail(child->ctx,
                "it is cut short or damaged, or needs a plugin or another file; libnetcdf says: %s",
                netcdf.nc_strerror(status));
}

/* libnetcdf reads a classic header in blocks, which in a small file run past the end. */
static bool open_file(Child *child) {
    size_t size = (size_t)child->input->bytes.length;
    if (!child_seal(child)) return false;
    int status = netcdf.nc_open_mem("image", NC_NOWRITE, size, input_room(child->input), &file_id);
    if (status == NC_NOERR || !is_classic(child->input->bytes)) return netcdf_check(child, status);
    char *copy = memory_alloc(child->ctx, size + PADDING, 1);
    if (!copy) return false;
    padding = memset(mempcpy(copy, child->input->bytes.start, size), 0x01, PADDING);
    status = netcdf.nc_open_mem("image", NC_NOWRITE, size + PADDING, copy, &file_id);
    return status == NC_NOERR || fail(child->ctx, "it is cut short or damaged, inside its header");
}

/* A classic file does not give its size. A variable is whole if its last element can be read, and
 * does not change with the padding. */
static bool check_whole(Child *child, const Variable *variable) {
    const Shape *shape = &variable->stored_shape;
    size_t last[MAX_AXES];
    for (int axis = 0; axis < shape->ndim; axis++) {
        if (shape->sizes[axis] == 0) return true;
        last[axis] = (size_t)shape->sizes[axis] - 1;
    }
    uint64_t elements[2] = {0};
    for (int turn = 0; turn < 2; turn++) {
        if (padding) memset(padding, turn, PADDING);
        if (!netcdf_check(child,
                          netcdf.nc_get_var1(variable->group, variable->id, last, &elements[turn])))
            return false;
    }
    return elements[0] == elements[1] || fail(child->ctx, "it is cut short");
}

/* ---- Groups ---- */

static bool add_attributes(Child *child, Item *record, int group, int id, const char *owner) {
    int count;
    if (!netcdf_check(child, netcdf.nc_inq_varnatts(group, id, &count))) return false;
    for (int i = 0; i < count; i++) {
        char name[NC_MAX_NAME + 1];
        if (!netcdf_check(child, netcdf.nc_inq_attname(group, id, i, name)) ||
            !child_add_attribute(child, record, owner, name,
                                 netcdf_attribute(child, group, id, name))) {
            return false;
        }
    }
    return true;
}

static bool add_variable(Child *child, Item *record, int group, int id, const char *path) {
    char name[NC_MAX_NAME + 1];
    if (!netcdf_check(child, netcdf.nc_inq_varname(group, id, name)) ||
        !add_attributes(child, record, group, id, name)) {
        return false;
    }
    SCOPED_TEXT key = {0};
    text_printf(&key, "%s/%s", path, name);
    Variable variable;
    if (!netcdf_describe(child, group, id, &variable))
        return record_put(child->ctx, record, bytes_of(name), child_unreadable(child));
    return text_check(child->ctx, &key) &&
           (!is_classic(child->input->bytes) || check_whole(child, &variable)) &&
           record_put(child->ctx, record, bytes_of(name),
                      child_member(child, &variable.array, key.bytes));
}

static Item *list_group(Child *child, int group, const char *path, int depth);

static bool add_groups(Child *child, Item *record, int group, const char *path, int depth) {
    int count;
    if (!netcdf_check(child, netcdf.nc_inq_grps(group, &count, NULL))) return false;
    SCOPED_MEMORY int *groups = memory_alloc(child->ctx, (size_t)count, sizeof *groups);
    if (!groups || !netcdf_check(child, netcdf.nc_inq_grps(group, NULL, groups))) return false;
    for (int i = 0; i < count; i++) {
        char name[NC_MAX_NAME + 1];
        if (!netcdf_check(child, netcdf.nc_inq_grpname(groups[i], name))) return false;
        SCOPED_TEXT inner = {0};
        text_printf(&inner, "%s/%s", path, name);
        if (!text_check(child->ctx, &inner) ||
            !record_put(child->ctx, record, bytes_of(name),
                        list_group(child, groups[i], inner.bytes, depth + 1))) {
            return false;
        }
    }
    return true;
}

static Item *list_group(Child *child, int group, const char *path, int depth) {
    int count;
    SCOPED_ITEM record = item_new(child->ctx, ITEM_RECORD);
    if (!record || !child_count_entry(child, depth) ||
        !add_attributes(child, record, group, NC_GLOBAL, NULL) ||
        !netcdf_check(child, netcdf.nc_inq_nvars(group, &count))) {
        return NULL;
    }
    for (int id = 0; id < count; id++) {
        if (!child_count_entry(child, depth) || !add_variable(child, record, group, id, path))
            return NULL;
    }
    return add_groups(child, record, group, path, depth) ? item_take(&record) : NULL;
}

static Item *list_file(Child *child) {
    return list_group(child, file_id, "", 0);
}

static ChildArray *find_variable(Child *child, const char *key) {
    static Variable variable;
    const char *slash = strrchr(key, '/');
    SCOPED_TEXT path = {0};
    text_append(&path, bytes_between(key, slash));
    int group = file_id, id;
    bool is_found =
        (slash == key ||
         netcdf_check(child, netcdf.nc_inq_grp_full_ncid(file_id, text_string(&path), &group))) &&
        netcdf_check(child, netcdf.nc_inq_varid(group, slash + 1, &id));
    return is_found && netcdf_describe(child, group, id, &variable) ? &variable.array : NULL;
}

static Item *netcdf_read(Context *ctx, Input *input, const FileOptions *options) {
    static const IsolatedReader reader = {"libnetcdf", false, open_file, list_file, find_variable};
    (void)options;
    if (!is_classic(input->bytes) && !hdf5_format.recognises(input->bytes))
        return fail_unmarked(ctx, input->bytes, "netCDF");
    return netcdf_load(ctx) ? isolated_read(ctx, input, &reader) : NULL;
}

#else
static Item *netcdf_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)input, (void)options;
    return BUILT_WITHOUT(ctx, NETCDF);
}
#endif

const Format netcdf_format = {.name = "netcdf",
                              .extension = ".nc",
                              .other_extensions = {".nc4"},
                              .recognises = is_classic,
                              .read = netcdf_read};
