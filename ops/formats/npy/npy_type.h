/* The `descr` of a .npy header: a type's name, such as "<f4", or a list of fields. */
#ifndef TSR_OPS_FORMATS_NPY_NPY_TYPE_H
#define TSR_OPS_FORMATS_NPY_NPY_TYPE_H

#include "ops/formats/items/layout.h"

/* The size of one element, also of a type that tsr lacks. Refuses pickled objects. */
bool npy_type_size(Context *ctx, const Item *descr, int64_t *size);

/* Fills in what the layout says of each element. Fails for a type that tsr lacks. */
bool npy_type_layout(Context *ctx, const Item *descr, StoredLayout *layout);

typedef struct {
    Bytes name; /* Empty for padding. */
    const Item *descr;
    Shape shape;  /* Of the array that each record holds. */
    int64_t size; /* Of that array, in bytes. */
} NpyField;

/* Takes an item of a list of fields, which the result borrows from. */
bool npy_field(Context *ctx, const Item *entry, NpyField *field);

/* Appends the sizes in a tuple. */
bool npy_shape(Context *ctx, const Item *tuple, Shape *shape);

#endif
