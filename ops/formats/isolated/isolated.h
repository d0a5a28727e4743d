/* Reading through a library that a damaged file can crash or hang, or send to other files. It runs
 * only in child processes, which can open nothing: one lists the file, and one more reads each
 * array that is used. A child ends when its work does, so it need not free or close anything. */
#ifndef TSR_OPS_FORMATS_ISOLATED_ISOLATED_H
#define TSR_OPS_FORMATS_ISOLATED_ISOLATED_H

#include "ops/formats/items/member.h"

typedef struct {
    Context *ctx;
    Input *input;
    int descriptor; /* Of the input's file, or -1; see `wants_descriptor`. */
    int pipe;
    int64_t entries;
} Child;

/* An array that is open in a child. Its maker embeds this as the first field. */
typedef struct ChildArray {
    StoredLayout layout;
    int64_t offset;          /* If not 0, the numbers lie there in the input, as the layout says. */
    int64_t chunk[MAX_AXES]; /* Boxes start at multiples of these, where they are not 0. */
    /* For a layout with a dtype. Gives the numbers of a box, in `room` or elsewhere. */
    const void *(*read_box)(Child *child, struct ChildArray *self, const int64_t *start,
                            const int64_t *count, void *room);
    Item *(*read_whole)(Child *child, struct ChildArray *self); /* For any other. */
} ChildArray;

/* All of these run in a child. */
typedef struct {
    const char *library;
    bool wants_descriptor;      /* For a file that is too large to copy. */
    bool (*open)(Child *child); /* Calls child_seal as early as it can. */
    Item *(*list)(Child *child);
    ChildArray *(*find)(Child *child, const char *key);
} IsolatedReader;

/* The caller has loaded the library. */
Item *isolated_read(Context *ctx, Input *input, const IsolatedReader *reader);

/* From now on, no file or socket can be opened. */
bool child_seal(Child *child);

/* For `list`: counts an entry at a depth, and fails past the limits. */
bool child_count_entry(Child *child, int depth);

/* For `list`: a small array as it is, and any other as a member that `find` will get by `key`. */
Item *child_member(Child *child, ChildArray *array, const char *key);

/* For `list`: keeps the error just recorded in place of an entry. */
static inline Item *child_unreadable(Child *child) {
    return unreadable_member(child->ctx, child->input, BYTES(""));
}

static inline Item *child_unknown(Child *child, const Shape *shape, const char *type) {
    return unknown_member(child->ctx, child->input, BYTES(""), shape, bytes_of(type), 0);
}

/* Puts an attribute into a record's metadata, as `owner.name`, or as `name` if the owner is NULL.
 * Consumes the value. One that is NULL because of the file is left out. */
bool child_add_attribute(Child *child, Item *record, const char *owner, const char *name,
                         Item *value);

/* Nested lists in the shape, of what `element` gives for each row-major position. */
typedef Item *(*ElementAt)(Child *child, const void *source, int64_t position);
Item *child_nested(Child *child, const Shape *shape, ElementAt element, const void *source);

#endif
