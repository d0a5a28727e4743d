#include "interp/files/items.h"

#include "interp/files/records.h"
#include "interp/values/convert.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "interp/values/tagged.h"
#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/items/member.h"
#include "ops/formats/items/texts.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Members that wait in a dict ---- */

typedef struct {
    Deferred deferred;
    Member *member;
} WaitingMember;

static Value read_waiting(Context *ctx, Deferred *self) {
    return value_of_item(ctx, member_read(ctx, ((WaitingMember *)self)->member));
}

static void free_waiting(Deferred *self) {
    member_release(((WaitingMember *)self)->member);
    memory_free(self);
}

const StoredLayout *deferred_layout(Context *ctx, Deferred *deferred) {
    if (deferred->read != read_waiting) return NULL;
    Member *member = ((WaitingMember *)deferred)->member;
    return member->is_described || !input_has_shrunk(member->input) ? member_layout(ctx, member)
                                                                    : NULL;
}

static Value value_of_member(Context *ctx, Member *member) {
    WaitingMember *self = memory_alloc(ctx, 1, sizeof *self);
    if (!self) return FAILED;
    *self = (WaitingMember){{1, read_waiting, free_waiting}, member_retain(member)};
    return (Value){.kind = VALUE_DEFERRED, .deferred = &self->deferred};
}

Description describe_deferred(Context *ctx, Value deferred) {
    Description description = {"<not read yet>"};
    if (waiting_cells(deferred))
        snprintf(description.text, sizeof description.text, "<list of %lld>",
                 (long long)waiting_cells(deferred)->count);
    if (deferred.deferred->read != read_waiting) return description;
    const StoredLayout *layout = deferred_layout(ctx, deferred.deferred);
    if (!layout) return (Description){"<unreadable>"};
    snprintf(description.text, sizeof description.text, "<%s %s>", layout_type_name(layout),
             shape_text(layout->shape.ndim, layout->shape.sizes).text);
    return description;
}

/* ---- To values ---- */

static Value string_of(Context *ctx, Bytes bytes) {
    return value_string_bytes(ctx, bytes.start, (size_t)bytes.length);
}

static Bytes bytes_of_string(Value string) {
    return (Bytes){string.string->bytes, string.string->length};
}

/* A member cannot wait in a list. One that cannot be read must not block the rest. */
static Value value_in_list(Context *ctx, Item *item) {
    bool is_member = item->kind == ITEM_MEMBER;
    Value value = value_of_item(ctx, item);
    if (!is_member || !failed(value) || !error_is_local(ctx)) return value;
    Error error = ctx->error;
    ctx->error = (Error){0};
    warn_user(ctx, "%s; its list has \"<unreadable>\" there", error.message);
    return string_of(ctx, BYTES("<unreadable>"));
}

static Value list_of_items(Context *ctx, Item *items) {
    SCOPED_VALUE list = list_new(ctx, items->count);
    for (int64_t i = 0; !failed(list) && i < items->count; i++) {
        if (!list_push(ctx, list, value_in_list(ctx, item_take(&items->items[i])))) return FAILED;
    }
    return value_retain(list);
}

static Value key_of(Context *ctx, const Item *item) {
    if (!item->has_integer_name) return string_of(ctx, item_name(item));
    return value_of_scalar(ctx, scalar_int(strtoll(text_string(&item->name), NULL, 10)));
}

static int64_t column_length(const Item *item) {
    const Tensor *elements = item->kind == ITEM_TENSOR ? item->tensor
                             : item->tagged            ? item->tagged->codes
                                                       : NULL;
    if (elements) return elements->ndim == 1 ? tensor_shape(elements).sizes[0] : -1;
    return item->kind == ITEM_STRINGS ? item->count : -1;
}

/* Arrays in an archive are members, so this is not true of them. */
static bool holds_columns(const Item *record) {
    for (int64_t i = 0; i < record->count; i++) {
        int64_t length = column_length(record->items[i]);
        if (length < 0 || length != column_length(record->items[0])) return false;
    }
    return record->count > 0;
}

static Value dict_of_record(Context *ctx, Item *record) {
    SCOPED_VALUE dict = dict_new(ctx);
    if (!failed(dict)) dict.dict->is_from_file = holds_columns(record);
    for (int64_t i = 0; !failed(dict) && i < record->count; i++) {
        Item **item = &record->items[i];
        SCOPED_VALUE key = key_of(ctx, *item);
        if (failed(key)) return FAILED;
        Value value = (*item)->kind == ITEM_MEMBER && !json_records_of(*item)
                          ? value_of_member(ctx, (*item)->member)
                          : value_of_item_to_hold(ctx, item_take(item));
        if (!dict_set(ctx, dict, key, value)) return FAILED;
    }
    if (failed(dict) || !record->metadata) return value_retain(dict);
    dict.dict->note = value_of_item(ctx, item_take(&record->metadata));
    return failed(dict.dict->note) ? FAILED : value_retain(dict);
}

Value value_of_item(Context *ctx, Item *item) {
    SCOPED_ITEM owned = item;
    if (!owned) return FAILED;
    if (json_records_of(owned)) return value_of_cells(ctx, json_records_of(owned), false);
    if (owned->tagged) return value_of_tagged(ctx, tagged_retain(owned->tagged));
    switch (owned->kind) {
    case ITEM_NUMBER: return value_of_scalar(ctx, owned->number);
    case ITEM_TENSOR: return value_of_tensor(tensor_retain(owned->tensor));
    case ITEM_TEXT: return string_of(ctx, bytes_of_text(&owned->text));
    case ITEM_STRINGS: return value_of_tagged(ctx, text_of_strings(ctx, owned));
    case ITEM_LIST: return list_of_items(ctx, owned);
    case ITEM_RECORD: return dict_of_record(ctx, owned);
    case ITEM_MEMBER: return value_of_item(ctx, member_read(ctx, owned->member));
    default: return NONE;
    }
}

Value value_of_item_to_hold(Context *ctx, Item *item) {
    if (!item || !json_records_of(item)) return value_of_item(ctx, item);
    SCOPED_ITEM owned = item;
    return value_of_cells(ctx, json_records_of(owned), true);
}

/* ---- To items ---- */

static Item *convert(Context *ctx, Value value, Stacking stacking, int depth);

static bool holds_only_strings(const List *list) {
    for (int64_t i = 0; i < list->count; i++) {
        if (list->items[i].kind != VALUE_STRING) return false;
    }
    return list->count > 0;
}

static Item *convert_strings(Context *ctx, const List *list) {
    SCOPED_ITEM strings = item_new(ctx, ITEM_STRINGS);
    for (int64_t i = 0; strings && i < list->count; i++) {
        text_append(&strings->text, bytes_of_string(list->items[i]));
        if (!strings_end_one(ctx, strings)) return NULL;
    }
    return item_take(&strings);
}

static bool may_stack(const List *list, Stacking stacking) {
    if (stacking != STACK_NUMBERS) return stacking == STACK_TENSORS;
    return list->count > 0 && !has_axes(list->items[0]);
}

static Item *convert_list(Context *ctx, Value value, Stacking stacking, int depth) {
    const List *list = value.list;
    if (holds_only_strings(list)) return convert_strings(ctx, list);
    if (may_stack(list, stacking)) {
        Tensor *stacked = value_to_tensor(ctx, value);
        if (stacked || !error_is_local(ctx)) return item_of_tensor(ctx, stacked);
    }
    SCOPED_ITEM items = item_new(ctx, ITEM_LIST);
    for (int64_t i = 0; items && i < list->count; i++) {
        if (!item_append(ctx, items, convert(ctx, list->items[i], stacking, depth))) return NULL;
    }
    return item_take(&items);
}

static bool convert_entry(Context *ctx, Item *record, DictEntry entry, Stacking stacking,
                          int depth) {
    ScalarText number = {""};
    if (entry.key.kind != VALUE_STRING) number = scalar_text(value_scalar(entry.key));
    Bytes name =
        entry.key.kind == VALUE_STRING ? bytes_of_string(entry.key) : bytes_of(number.text);
    if (record_find(record, name)) {
        return fail(ctx, "two keys would both be stored as %s", in_quotes(name).text);
    }
    return record_put(ctx, record, name, convert(ctx, entry.value, stacking, depth));
}

static Item *convert_dict(Context *ctx, const Dict *dict, Stacking stacking, int depth) {
    SCOPED_ITEM record = item_new(ctx, ITEM_RECORD);
    for (int64_t i = 0; record && i < dict->count; i++) {
        if (!convert_entry(ctx, record, dict->entries[i], stacking, depth)) return NULL;
    }
    if (!record || dict->note.kind != VALUE_DICT) return item_take(&record);
    record->metadata = convert_dict(ctx, dict->note.dict, STACK_NOTHING, 0);
    return record->metadata ? item_take(&record) : NULL;
}

static Item *convert_deferred(Context *ctx, Deferred *deferred, Stacking stacking, int depth) {
    if (deferred->read == read_waiting) {
        return item_of_member(ctx, member_retain(((WaitingMember *)deferred)->member));
    }
    SCOPED_VALUE value = deferred->read(ctx, deferred);
    return failed(value) ? NULL : convert(ctx, value, stacking, depth);
}

static Item *convert_tagged(Context *ctx, Value value, int depth) {
    if (!is_text(value) || is_text_vector(value))
        return item_of_tagged(ctx, tagged_retain(value.tagged));
    if (value.tagged->codes->ndim == 1) return item_of_text_batch(ctx, tagged_retain(value.tagged));
    SCOPED_VALUE strings = tagged_spelled(ctx, value.tagged);
    return failed(strings) ? NULL : convert(ctx, strings, STACK_NOTHING, depth);
}

static Item *convert(Context *ctx, Value value, Stacking stacking, int depth) {
    if (!keep_going(ctx)) return NULL;
    if (depth > MAX_ITEM_DEPTH) {
        return fail_null(ctx, "its lists and dicts nest more than %d deep", MAX_ITEM_DEPTH);
    }
    if (is_number(value)) return item_of_number(ctx, value_scalar(value));
    if (has_axes(value) || value.kind == VALUE_RANGE) {
        return item_of_tensor(ctx, value_to_array(ctx, value));
    }
    switch (value.kind) {
    case VALUE_NONE: return item_new(ctx, ITEM_NONE);
    case VALUE_STRING: return item_of_text(ctx, bytes_of_string(value));
    case VALUE_DTYPE: return item_of_text(ctx, bytes_of(dtype_name(value.dtype)));
    case VALUE_TAG: return item_of_text(ctx, bytes_of(value.tag->name));
    case VALUE_TAGGED: return convert_tagged(ctx, value, depth);
    case VALUE_LIST: return convert_list(ctx, value, stacking, depth + 1);
    case VALUE_DICT: return convert_dict(ctx, value.dict, stacking, depth + 1);
    case VALUE_DEFERRED: return convert_deferred(ctx, value.deferred, stacking, depth);
    default: return fail_null(ctx, "%s is not data", describe(value).text);
    }
}

Item *item_of_value(Context *ctx, Value value, Stacking stacking) {
    return convert(ctx, value, stacking, 0);
}
