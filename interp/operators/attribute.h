/* x.name, where no call follows. */
#ifndef TSR_INTERP_OPERATORS_ATTRIBUTE_H
#define TSR_INTERP_OPERATORS_ATTRIBUTE_H

#include "interp/values/value.h"

typedef enum {
    ATTRIBUTE_SHAPE,
    ATTRIBUTE_NDIM,
    ATTRIBUTE_SIZE,
    ATTRIBUTE_DTYPE,
    ATTRIBUTE_T,
    ATTRIBUTE_MT,
    ATTRIBUTE_REAL,
    ATTRIBUTE_IMAG,
    ATTRIBUTE_FLAT,
    ATTRIBUTE_ITEMSIZE,
    ATTRIBUTE_NBYTES,
    ATTRIBUTE_NAME,
    ATTRIBUTE_KIND,
    ATTRIBUTE_START,
    ATTRIBUTE_STOP,
    ATTRIBUTE_STEP,
    ATTRIBUTE_UNKNOWN
} Attribute;

extern const char *const attribute_names[ATTRIBUTE_UNKNOWN];

Attribute attribute_named(const char *name);

/* For any value but a dict. VALUE_UNBOUND, with no error, if it lacks the attribute. */
Value value_attribute(Context *ctx, Value value, Attribute attribute);

#endif
