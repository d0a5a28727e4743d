#include "ops/formats/items/texts.h"

#include "ops/offsets.h"
#include "ops/view.h"

void text_append_as_utf8(Text *text, Bytes bytes) {
    (bytes_are_utf8(bytes) ? text_append : text_append_visibly)(text, bytes);
}

Item *item_of_any_bytes(Context *ctx, Bytes bytes) {
    SCOPED_ITEM item = item_new(ctx, ITEM_TEXT);
    if (!item) return NULL;
    text_append_as_utf8(&item->text, bytes);
    return text_check(ctx, &item->text) ? item_take(&item) : NULL;
}

Item *list_with_strings_packed(Context *ctx, Item *list) {
    if (!list || list->count == 0) return list;
    for (int64_t i = 0; i < list->count; i++) {
        if (list->items[i]->kind != ITEM_TEXT) return list;
    }
    SCOPED_ITEM texts = list;
    SCOPED_ITEM strings = item_new(ctx, ITEM_STRINGS);
    for (int64_t i = 0; strings && i < texts->count; i++) {
        text_append(&strings->text, bytes_of_text(&texts->items[i]->text));
        if (!strings_end_one(ctx, strings)) return NULL;
    }
    return item_take(&strings);
}

Tagged *text_of_strings(Context *ctx, const Item *strings) {
    if (strings->tagged) return tagged_retain(strings->tagged);
    SCOPED_TENSOR codes = tensor_vector(ctx, DTYPE_INT32, strings->count);
    SCOPED_VOCABULARY vocabulary = codes ? vocabulary_new(ctx) : NULL;
    if (!vocabulary) return NULL;
    for (int64_t i = 0; i < strings->count; i++) {
        codes_of(codes)[i] = vocabulary_add(ctx, vocabulary, strings_at(strings, i));
        if (codes_of(codes)[i] == NO_CODE || !keep_going(ctx)) return NULL;
    }
    vocabulary_shrink(vocabulary);
    return text_new(ctx, tensor_retain(codes), vocabulary);
}

bool holds_lists_of_strings(const Item *list) {
    for (int64_t i = 0; list->kind == ITEM_LIST && i < list->count; i++) {
        if (list->items[i]->kind != ITEM_STRINGS && !item_is_empty_list(list->items[i]))
            return false;
    }
    return list->kind == ITEM_LIST;
}

Tagged *text_batch_of_lists(Context *ctx, const Item *list) {
    SCOPED_TENSOR offsets = offsets_new(ctx, list->count);
    SCOPED_ITEM all = offsets ? item_new(ctx, ITEM_STRINGS) : NULL;
    for (int64_t i = 0; all && i < list->count; i++) {
        for (int64_t k = 0; k < list->items[i]->count; k++) {
            text_append(&all->text, strings_at(list->items[i], k));
            if (!strings_end_one(ctx, all)) return NULL;
        }
        integers_of(offsets)[i + 1] = all->count;
    }
    SCOPED_TAGGED steps = all ? text_of_strings(ctx, all) : NULL;
    return steps ? tagged_like(ctx, steps, batch_from_offsets(ctx, steps->codes, offsets)) : NULL;
}

Item *item_of_text_batch(Context *ctx, Tagged *batch) {
    SCOPED_TAGGED owned = batch;
    SCOPED_ITEM list = owned ? item_new(ctx, ITEM_LIST) : NULL;
    if (!list) return NULL;
    list->tagged = tagged_retain(batch);
    const int64_t *offsets = batch_offsets(batch->codes);
    for (int64_t i = 0; i < batch_count(batch->codes); i++) {
        Tensor *steps =
            tensor_narrow(ctx, batch->codes, 0, offsets[i], offsets[i + 1] - offsets[i]);
        if (!item_append(ctx, list, item_of_tagged(ctx, tagged_like(ctx, batch, steps))))
            return NULL;
    }
    return item_take(&list);
}
