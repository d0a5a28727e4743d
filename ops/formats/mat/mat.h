/* MATLAB's files of versions 4 to 7.3, through matio in a child process. */
#ifndef TSR_OPS_FORMATS_MAT_MAT_H
#define TSR_OPS_FORMATS_MAT_MAT_H

#include "ops/base/optional_library.h"
#include "ops/formats/io/cursor.h"
#include "ops/formats/isolated/isolated.h"

/* 4, 5, 7 for 7.3, or 0 for none. */
int mat_version(Bytes file);

/* Whether a file of version 4 has all the bytes that its headers claim. */
bool mat4_is_whole(Bytes file);

/* In the byte order of a file of version 5. */
uint64_t mat_number(Bytes file, Cursor *cursor, int size);

/* Where a variable lies in version 5. Starts as {0}. */
typedef struct {
    Bytes data;
    bool is_compressed, is_checked, is_cut;
    bool is_subsystem; /* It is no variable, but the insides of objects. */
} MatElement;

/* False after the last, at one that is cut, and in other versions. */
bool mat_next_element(Bytes file, MatElement *element);

#if HAVE_MATIO
#include <matio.h>
#include <zlib.h> /* matio brings it along. */

// clang-format off
#define MATIO_FUNCTIONS(X) \
    X(Mat_LogInitFunc) X(Mat_Open) X(Mat_VarFree) X(Mat_VarGetNumberOfFields) \
    X(Mat_VarGetStructFieldnames) X(Mat_VarReadDataAll) X(Mat_VarReadNextInfo) \
    X(inflate) X(inflateEnd) X(inflateInit_)
// clang-format on

DECLARE_LIBRARY(matio, MATIO_FUNCTIONS)

/* Whether each array in it holds as many values as its shape says. Reads no numbers. */
bool mat_check_shapes(Child *child, const MatElement *element);

/* Whether it unpacks without a fault, if it is compressed. */
bool mat_check_element(Child *child, MatElement *element);

/* Consumes the item. A name that is missing or taken gets the entry's position after it. */
bool mat_put(Child *child, Item *record, const char *name, Item *item);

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
