/* netCDF, through libnetcdf in a child process. The library is given bytes and never a path, which
 * it might take for a URL. Groups are records, and attributes are their metadata. */
#ifndef TSR_OPS_FORMATS_NETCDF_NETCDF_H
#define TSR_OPS_FORMATS_NETCDF_NETCDF_H

#include "ops/base/optional_library.h"
#include "ops/formats/isolated/isolated.h"

#if HAVE_NETCDF
#include <netcdf.h>
#include <netcdf_mem.h>

// clang-format off
#define NETCDF_FUNCTIONS(X) \
    X(nc_get_att) X(nc_get_att_double) X(nc_get_var) X(nc_get_var1) X(nc_get_vara) \
    X(nc_get_vara_double) X(nc_inq_att) X(nc_inq_attname) X(nc_inq_dimlen) X(nc_inq_grp_full_ncid) \
    X(nc_inq_grpname) X(nc_inq_grps) X(nc_inq_nvars) X(nc_inq_user_type) X(nc_inq_var) \
    X(nc_inq_var_chunking) X(nc_inq_varid) X(nc_inq_varname) X(nc_inq_varnatts) \
    X(nc_inq_varndims) X(nc_open_mem) X(nc_strerror)
// clang-format on

DECLARE_LIBRARY(netcdf, NETCDF_FUNCTIONS)

/* Records the error that a status stands for, if it is one. */
bool netcdf_check(Child *child, int status);

enum { MOST_MISSING_VALUES = 16 };

typedef struct {
    ChildArray array;
    int group, id;
    nc_type type;
    Shape stored_shape; /* For characters, it has one axis more than the layout's. */
    /* Stored numbers become (number + wrap if negative) * scale + offset, or NaN if missing. */
    bool is_decoded;
    double missing[MOST_MISSING_VALUES], wrap, scale, offset;
    int missing_count;
} Variable;

bool netcdf_describe(Child *child, int group, int id, Variable *variable);

/* Of a variable, or of the group with NC_GLOBAL. */
Item *netcdf_attribute(Child *child, int group, int id, const char *name);
#endif

#endif
