/* Parsed JSON, held as columns. A column has all the values that lie at one path, such as the "pt"
 * of each element of each "mu". So a million records take a few arrays, and nothing is lost: each
 * value keeps its kind, and each object the order of its own keys.
 *
 * Nothing here records an error, so each thread can fill a column of its own. False or NULL means
 * that memory ran out, after which the column can only be freed. */
#ifndef TSR_OPS_FORMATS_JSON_COLUMN_H
#define TSR_OPS_FORMATS_JSON_COLUMN_H

#include "ops/tagged/vocabulary.h"

typedef enum {
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_INTEGER,
    JSON_NATURAL, /* Too large for int64. */
    JSON_REAL,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} JsonKind;

/* Sets of kinds. */
enum {
    JSON_GAPS = 1 << JSON_NULL,
    JSON_BOOLS = 1 << JSON_FALSE | 1 << JSON_TRUE,
    JSON_NUMBERS = 1 << JSON_INTEGER | 1 << JSON_NATURAL | 1 << JSON_REAL,
    JSON_STRINGS = 1 << JSON_STRING,
    JSON_ARRAYS = 1 << JSON_ARRAY,
    JSON_OBJECTS = 1 << JSON_OBJECT
};

typedef union {
    int64_t integer;
    uint64_t natural;
    double real;
} JsonNumber;

/* The keys of an object, in order: those of an earlier list, and one more. List 0 is empty. */
typedef struct {
    int32_t before, key;
    int32_t likely_next; /* The list that last followed this one, or 0. */
} KeyList;

typedef struct {
    Vocabulary *names;          /* The code of each key. "" has code 0 whether or not it is used. */
    struct JsonColumn **fields; /* By that code. NULL for a key that is not used. */
    int64_t field_capacity;
    Vocabulary *list_index; /* Finds a list by the bytes of its first two numbers. */
    KeyList *lists;
    int64_t list_capacity;
} JsonKeys;

/* Strings that have no codes yet. A large vocabulary is searched faster for many at once. */
enum { MOST_QUEUED = 64 };
typedef struct {
    int count;
    Bytes strings[MOST_QUEUED];
    int64_t positions[MOST_QUEUED];
} StringQueue;

typedef struct JsonColumn {
    int64_t count, capacity;
    unsigned seen;   /* The set of its kinds. */
    bool takes_text; /* Its numbers are kept as the strings that spell them. */

    /* Each of these has a place for every value, but is NULL until some value needs it. */
    uint8_t *kinds;
    JsonNumber *numbers;
    int32_t *codes;   /* A string's in `strings`, or an object's list of keys. */
    int64_t *offsets; /* Array i has the elements from offsets[i] to offsets[i + 1]. */
    int64_t *owners;  /* Of a field: each value's object, in rising order. NULL if i's is i. */

    Vocabulary *strings;
    StringQueue *queue; /* Or NULL. */
    struct JsonColumn *elements;
    JsonKeys *keys;
} JsonColumn;

JsonColumn *json_column_new(bool takes_text);
void json_column_free(JsonColumn *column); /* Takes NULL. */

/* ---- Filling ---- */

/* Makes room for `more` values, whose kinds are in a set. */
bool json_column_reserve(JsonColumn *column, int64_t more, unsigned kinds);

/* Adds a value. The caller sets its number, its code or its last offset. */
static inline bool json_column_push(JsonColumn *column, JsonKind kind) {
    bool has_room = column->count < column->capacity && column->seen & 1U << kind;
    if (UNLIKELY(!has_room) && !json_column_reserve(column, 1, 1U << kind)) return false;
    int64_t position = column->count++;
    column->kinds[position] = (uint8_t)kind;
    if (column->offsets) column->offsets[position + 1] = column->offsets[position];
    return true;
}

/* Sets the code of the last value. A string that `stays` where it is may wait for its code until
 * json_column_settle, which must come before the column is read or appended to another. */
bool json_column_set_string(JsonColumn *column, Bytes string, bool stays);
bool json_column_settle(JsonColumn *column); /* Takes NULL. */

/* The code of a key, which then has a field. NO_CODE on failure. */
int32_t json_key_add(JsonKeys *keys, Bytes name, bool takes_text);

/* The list that has `key` after those of `before`. NO_CODE on failure. */
int32_t json_key_list(JsonKeys *keys, int32_t before, int32_t key);

/* Gives a field its `owners`, if it has none yet. */
bool json_field_list_owners(JsonColumn *field);

/* Adds all the values of another column. */
bool json_column_append(JsonColumn *column, const JsonColumn *more);

/* Frees the memory that only filling needs. */
void json_column_shrink(JsonColumn *column);

/* ---- Reading ---- */

static inline int64_t json_owner(const JsonColumn *field, int64_t position) {
    return field->owners ? field->owners[position] : position;
}

/* Where a field has the value of an object, or -1. Of a repeated key, the last. */
int64_t json_field_position(const JsonColumn *field, int64_t owner);

#endif
