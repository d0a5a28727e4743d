/* Values whose meaning lies outside the core, such as Python's iterators. */
#ifndef TSR_INTERP_VALUES_OBJECT_H
#define TSR_INTERP_VALUES_OBJECT_H

#include "interp/values/value.h"

typedef struct Object Object;

/* Any but the first may be NULL. Those that give a value give VALUE_UNBOUND for "none". */
typedef struct {
    void (*free)(Object *self);
    Value (*next)(Object *self);    /* An iterator's next item. */
    Value (*iterate)(Object *self); /* Something else that `for` can walk. */
    Value (*get)(Object *self, const char *name);
    bool (*set)(Object *self, Value name, Value value); /* Borrows. */
    Value (*length)(Object *self);
} ObjectType;

/* Its maker embeds this as the first field. */
struct Object {
    int64_t refs;
    const ObjectType *type;
    const char *name; /* Of its type, as Python has it. */
    Value drained;    /* What walk_start has taken from it. Starts as {0}. */
};

static inline Value value_object(Object *object) {
    return object ? (Value){.kind = VALUE_OBJECT, .object = object} : FAILED;
}

/* A member such as __len__, or VALUE_UNBOUND if the value is no object that has it. */
static inline Value object_member(Value value, const char *name) {
    bool has_members = value.kind == VALUE_OBJECT && value.object->type->get;
    return has_members ? value.object->type->get(value.object, name) : UNBOUND;
}

static inline bool is_iterator(Value value) {
    return value.kind == VALUE_OBJECT && value.object->type->next;
}

#endif
