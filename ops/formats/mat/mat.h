/* MATLAB's files of versions 4 to 7.3, through matio in a child process. */
#ifndef TSR_OPS_FORMATS_MAT_MAT_H
#define TSR_OPS_FORMATS_MAT_MAT_H

#include "ops/base/optional_library.h"
#include "ops/formats/isolated/isolated.h"

#if HAVE_MATIO
#include <matio.h>

// clang-format off
#define MATIO_FUNCTIONS(X) \
    X(Mat_LogInitFunc) X(Mat_Open) X(Mat_VarFree) X(Mat_VarGetNumberOfFields) \
    X(Mat_VarGetStructFieldnames) X(Mat_VarReadDataAll) X(Mat_VarReadInfo) X(Mat_VarReadNextInfo)
// clang-format on

DECLARE_LIBRARY(matio, MATIO_FUNCTIONS)

/* From the variable's header. */
bool mat_layout(Child *child, const matvar_t *variable, StoredLayout *layout);

/* For a variable that has been read. Its numbers in Fortran's order, in `room` or its own. */
const void *mat_numbers(Child *child, const matvar_t *variable, const StoredLayout *layout,
                        void *room);

/* For a variable that has been read, of any class. */
Item *mat_item(Child *child, const matvar_t *variable, int depth);

/* A cell, or a field of a struct: all fields of one element, then those of the next. May be NULL.
 */
static inline matvar_t *mat_part(const matvar_t *variable, int64_t position) {
    return variable->data ? ((matvar_t **)variable->data)[position] : NULL;
}
#endif

#endif
