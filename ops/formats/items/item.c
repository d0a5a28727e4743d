#include "ops/formats/items/item.h"

#include "ops/base/memory.h"
#include "ops/formats/items/member.h"

Item *item_new(Context *ctx, ItemKind kind) {
    Item *item = memory_zeroed(ctx, 1, sizeof *item);
    if (item) item->kind = kind;
    return item;
}

Item *item_of_number(Context *ctx, Scalar number) {
    Item *item = item_new(ctx, ITEM_NUMBER);
    if (item) item->number = number;
    return item;
}

Item *item_of_text(Context *ctx, Bytes text) {
    SCOPED_ITEM item = item_new(ctx, ITEM_TEXT);
    if (!item) return NULL;
    text_append(&item->text, text);
    return text_check(ctx, &item->text) ? item_take(&item) : NULL;
}

Item *item_of_tensor(Context *ctx, Tensor *tensor) {
    Item *item = tensor ? item_new(ctx, ITEM_TENSOR) : NULL;
    if (item) item->tensor = tensor_retain(tensor);
    tensor_release(tensor);
    return item;
}

Item *item_of_tagged(Context *ctx, Tagged *tagged) {
    SCOPED_TAGGED owned = tagged;
    if (!owned) return NULL;
    bool is_strings = tagged->vocabulary && tensor_rank(tagged->codes) == 1;
    Item *item = item_new(ctx, is_strings ? ITEM_STRINGS : ITEM_TAGGED);
    if (item) item->tagged = tagged_retain(tagged);
    if (item && is_strings) item->count = tagged->codes->size;
    return item;
}

Item *item_of_member(Context *ctx, Member *member) {
    Item *item = member ? item_new(ctx, ITEM_MEMBER) : NULL;
    if (item) item->member = member_retain(member);
    member_release(member);
    return item;
}

void item_free(Item *item) {
    if (!item) return;
    if (item->kind == ITEM_TENSOR) tensor_release(item->tensor);
    if (item->kind == ITEM_MEMBER) member_release(item->member);
    if (item->kind == ITEM_STRINGS) memory_free(item->ends);
    if (item->kind == ITEM_LIST || item->kind == ITEM_RECORD) {
        for (int64_t i = 0; i < item->count; i++) item_free(item->items[i]);
        memory_free(item->items);
    }
    tagged_release(item->tagged);
    item_free(item->metadata);
    memory_free(item->table);
    text_free(&item->name);
    text_free(&item->text);
    memory_free(item);
}

bool item_append(Context *ctx, Item *list, Item *item) {
    if (!item ||
        !memory_reserve(ctx, &list->items, &list->capacity, list->count + 1, sizeof item)) {
        item_free(item);
        return false;
    }
    list->items[list->count++] = item;
    return true;
}

/* The slot that holds the name, or the empty one where it belongs. */
static int64_t *table_slot(const Item *record, Bytes name) {
    for (uint64_t hash = bytes_hash(name);; hash++) {
        int64_t *slot = &record->table[hash & (uint64_t)(record->table_size - 1)];
        if (*slot == 0 || bytes_equal(item_name(record->items[*slot - 1]), name)) return slot;
    }
}

static bool grow_table(Context *ctx, Item *record) {
    int64_t size = max_int(16, 2 * record->table_size);
    int64_t *table = memory_zeroed(ctx, (size_t)size, sizeof *table);
    if (!table) return false;
    memory_free(record->table);
    record->table = table;
    record->table_size = size;
    for (int64_t i = 0; i < record->count; i++) {
        *table_slot(record, item_name(record->items[i])) = i + 1;
    }
    return true;
}

bool record_put(Context *ctx, Item *record, Bytes name, Item *item) {
    SCOPED_ITEM owned = item;
    if (!item) return false;
    Text copy = {0}; /* `name` may be the item's own. */
    text_append(&copy, name);
    text_free(&item->name);
    item->name = copy;
    if (!text_check(ctx, &item->name)) return false;
    if (2 * record->count >= record->table_size && !grow_table(ctx, record)) return false;
    int64_t *slot = table_slot(record, item_name(item));
    if (*slot) {
        item_free(record->items[*slot - 1]);
        record->items[*slot - 1] = item_take(&owned);
        return true;
    }
    if (!item_append(ctx, record, item_take(&owned))) return false;
    *slot = record->count;
    return true;
}

int64_t record_position(const Item *record, Bytes name) {
    return record->table ? *table_slot(record, name) - 1 : -1;
}

Item *record_find(const Item *record, Bytes name) {
    int64_t position = record_position(record, name);
    return position < 0 ? NULL : record->items[position];
}

bool strings_end_one(Context *ctx, Item *strings) {
    if (!text_check(ctx, &strings->text) ||
        !memory_reserve(ctx, &strings->ends, &strings->capacity, strings->count + 1,
                        sizeof *strings->ends)) {
        return false;
    }
    strings->ends[strings->count++] = strings->text.length;
    return true;
}

const char *item_noun(const Item *item) {
    static const char *const nouns[] = {[ITEM_NONE] = "None",
                                        [ITEM_NUMBER] = "a number",
                                        [ITEM_TENSOR] = "a tensor",
                                        [ITEM_TEXT] = "a string",
                                        [ITEM_STRINGS] = "a list of strings",
                                        [ITEM_TAGGED] = "a tensor of text or dates",
                                        [ITEM_LIST] = "a list",
                                        [ITEM_RECORD] = "a dict",
                                        [ITEM_MEMBER] = "a tensor"};
    bool is_batch = item->kind == ITEM_TENSOR && tensor_is_batch(item->tensor);
    return is_batch ? "a batch" : nouns[item->kind];
}
