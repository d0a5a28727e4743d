/* The neutral tree that readers give and writers take. An item has one owner. Functions that
 * consume an item do so on failure too, and pass a NULL on as a failure. */
#ifndef TSR_OPS_FORMATS_ITEMS_ITEM_H
#define TSR_OPS_FORMATS_ITEMS_ITEM_H

#include "ops/formats/io/utf8.h"
#include "ops/tensor.h"
#include "ops/text/build.h"

typedef enum {
    ITEM_NONE,
    ITEM_NUMBER,
    ITEM_TENSOR, /* Or a batch. */
    ITEM_TEXT,
    ITEM_STRINGS, /* A list of texts: packed, or a text vector. Read it with strings_at. */
    ITEM_TAGGED,  /* Dates, or text that is no vector. */
    ITEM_LIST,
    ITEM_RECORD, /* A list whose items have distinct names. */
    ITEM_MEMBER  /* Not read yet; see member.h. */
} ItemKind;

/* How deep lists and records may nest. */
enum { MAX_ITEM_DEPTH = 500 };

typedef struct Item {
    ItemKind kind;
    bool has_integer_name; /* Its name is the digits of a key that is an int64. */
    Text name;             /* Its name in a record. All text here is valid UTF-8. */
    Text text;             /* Of a text, or all the strings end to end. */
    union {
        Scalar number;
        Tensor *tensor;
        struct Member *member;
        int64_t *ends;       /* Of each string in `text`. */
        struct Item **items; /* Of a list or record. */
    };
    Tagged *tagged; /* Also of strings that are not packed. */
    int64_t count, capacity;
    int64_t *table, table_size; /* A record's positions, plus one, by the hash of the name. */
    struct Item *metadata;      /* What a file says about a record: a record, or NULL. */
} Item;

/* None, or an empty text, strings, list or record. */
Item *item_new(Context *ctx, ItemKind kind);
Item *item_of_number(Context *ctx, Scalar number);
Item *item_of_text(Context *ctx, Bytes text);

/* These consume. */
Item *item_of_tensor(Context *ctx, Tensor *tensor);
Item *item_of_tagged(Context *ctx, Tagged *tagged); /* A text vector gives strings. */
Item *item_of_member(Context *ctx, struct Member *member);

void item_free(Item *item); /* Takes NULL. */

static inline void item_free_at(Item **item) {
    item_free(*item);
}

/* Declares an item that is freed when it leaves scope. Return it with item_take. */
#define SCOPED_ITEM __attribute__((cleanup(item_free_at))) Item *

static inline Item *item_take(Item **item) {
    Item *taken = *item;
    *item = NULL;
    return taken;
}

/* Adds to a list. Consumes the item. */
bool item_append(Context *ctx, Item *list, Item *item);

/* Adds to a record, or replaces the item of that name. Consumes the item. */
bool record_put(Context *ctx, Item *record, Bytes name, Item *item);

/* The position of the item with that name, or -1. */
int64_t record_position(const Item *record, Bytes name);

/* The item with that name, borrowed, or NULL. */
Item *record_find(const Item *record, Bytes name);

static inline Bytes item_name(const Item *item) {
    return bytes_of_text(&item->name);
}

/* Ends a string, which is whatever has been added to `text` since the last one ended. */
bool strings_end_one(Context *ctx, Item *strings);

static inline Bytes strings_at(const Item *strings, int64_t position) {
    if (strings->tagged) return text_element(strings->tagged, position);
    int64_t start = position > 0 ? strings->ends[position - 1] : 0;
    return (Bytes){text_string(&strings->text) + start, strings->ends[position] - start};
}

/* These two take strings, or one text. */
static inline Bytes text_at(const Item *item, int64_t position) {
    return item->kind == ITEM_TEXT ? bytes_of_text(&item->text) : strings_at(item, position);
}

static inline int64_t text_count(const Item *item) {
    return item->kind == ITEM_TEXT ? 1 : item->count;
}

static inline bool item_is_empty_list(const Item *item) {
    return (item->kind == ITEM_LIST || item->kind == ITEM_STRINGS) && item->count == 0;
}

/* For messages: "a dict", "a batch". */
const char *item_noun(const Item *item);

#endif
