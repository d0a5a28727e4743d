/* Values whose meaning lies outside the core, such as Python's iterators. */
#ifndef TSR_INTERP_VALUES_OBJECT_H
#define TSR_INTERP_VALUES_OBJECT_H

#include "interp/values/value.h"

typedef struct Object Object;

typedef struct {
    const char *name; /* As Python names the type. */
    void (*free)(Object *self);
    /* The next item, VALUE_UNBOUND after the last, or FAILED. NULL unless it is an iterator. */
    Value (*next)(Object *self);
} ObjectType;

/* Its maker embeds this as the first field. */
struct Object {
    int64_t refs;
    const ObjectType *type;
};

static inline bool is_iterator(Value value) {
    return value.kind == VALUE_OBJECT && value.object->type->next;
}

#endif
