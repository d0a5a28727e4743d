/* Dicts, in insertion order. Keys are strings and integers, and in Python code also other numbers,
 * None and tuples. */
#ifndef TSR_INTERP_VALUES_DICT_H
#define TSR_INTERP_VALUES_DICT_H

#include "interp/values/value.h"

typedef struct {
    Value key, value; /* Read the value through dict_value, since it may be deferred. */
} DictEntry;

typedef struct Dict {
    int64_t refs;
    int64_t count, capacity;
    DictEntry *entries;
    int64_t *table; /* Open addressing: an entry's position plus one, or 0. NULL while small. */
    int64_t table_size;
    Value note; /* What a file said about itself, such as a checkpoint's metadata, or None. */
    const char *module; /* The name of a library module, such as "linalg"; else NULL. */
    bool shared;        /* Python's dict. */
    bool is_from_file;  /* A table that was loaded, or some of its rows. */
    bool is_set;        /* Python's set: only the keys count. */
    struct Version *version;
    List *keys; /* Kept for dict_keys once it has been asked; else NULL. */
} Dict;

/* A member of a file that is read on first use. Its maker embeds this as the first field. */
typedef struct Deferred {
    int64_t refs;
    Value (*read)(Context *ctx, struct Deferred *self);
    void (*free)(struct Deferred *self);
} Deferred;

Value dict_new(Context *ctx);

/* A borrowed key in its stored form (any integer as a plain one), or FAILED if it cannot be one. */
Value dict_key(Context *ctx, Value key);

/* The same for a shared dict, which keeps any key that Python can hash as it is. */
Value dict_any_key(Context *ctx, Value key);

/* The entry's position, or -1. The key is in its stored form. */
int64_t dict_find(const Dict *dict, Value key);
int64_t dict_find_name(const Dict *dict, const char *name);

/* The value at a position, borrowed. A deferred member is read and kept, which can fail. */
Value dict_value(Context *ctx, Dict *dict, int64_t position);

/* d[key], owned. The error for a missing key names the nearest one. */
Value dict_get(Context *ctx, Dict *dict, Value key);

/* The keys, as a list. The dict keeps that up to date for as long as nothing else holds it, so
 * asking again takes no time. */
Value dict_keys(Context *ctx, Dict *dict);

/* Records the error for a key that the dict lacks, and returns false. */
bool dict_fail_missing(Context *ctx, const Dict *dict, Value key);

/* These write to a dict that the caller alone holds. They borrow the key and consume the value. */
bool dict_set(Context *ctx, Value dict, Value key, Value value);
bool dict_set_name(Context *ctx, Value dict, const char *name, Value value);
bool dict_set_all(Context *ctx, Value dict, const Dict *from);
void dict_inherit_note(Value dict,
                       const Dict *from); /* Unless it has one; dict_set_all does too. */

/* Takes time in step with the entries that follow, unless the dict is a set. */
void dict_remove(Dict *dict, int64_t position);

/* Replaces *dict, which the caller owns, by a copy if anything else holds it. */
bool dict_make_unique(Context *ctx, Value *dict);

#endif
