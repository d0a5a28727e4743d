/* Reading and writing the elements of text and dates. */
#include "interp/values/convert.h"
#include "interp/values/index_value.h"
#include "interp/values/list.h"
#include "interp/values/tagged.h"
#include "ops/text/recode.h"

Value tagged_row(Context *ctx, const Tagged *x, int64_t position) {
    if (x->vocabulary && tensor_rank(x->codes) == 1) {
        Bytes string = text_element(x, position);
        return value_string_bytes(ctx, string.start, string.length);
    }
    Walk walk = {.source = codes_value(x), .position = position};
    return value_tagged_like(ctx, x, walk_next(ctx, &walk));
}

/* A list takes a list of numbers as positions, where a tensor would ask what is meant. */
static bool index_for(Context *ctx, const Tagged *x, int count, const Value *items, Index *index) {
    index->count = 0;
    if (!x->vocabulary || tensor_rank(x->codes) != 1 || count != 1 || items->kind != VALUE_LIST ||
        items->list->count == 0 || !is_number(items->list->items[0])) {
        return index_from_values(ctx, count, items, index);
    }
    SCOPED_VALUE positions = value_of_tensor(value_to_tensor(ctx, *items));
    return !failed(positions) && index_from_values(ctx, 1, &positions, index);
}

Value tagged_subscript(Context *ctx, const Tagged *x, int count, const Value *items) {
    if (count == 1 && items->kind == VALUE_INT && tensor_rank(x->codes) == 1 &&
        (uint64_t)items->integer < (uint64_t)x->codes->size) {
        return tagged_row(ctx, x, items->integer);
    }
    SCOPED_INDEX index;
    if (!index_for(ctx, x, count, items, &index)) return FAILED;
    return value_of_tagged(ctx, tagged_like(ctx, x, index_read(ctx, x->codes, &index)));
}

static bool stays_text(int count, const Value *items, Value value) {
    if (value.kind == VALUE_STRING || count != 1) return true;
    if (is_number(*items)) return false;
    for (int64_t i = 0; value.kind == VALUE_LIST && i < value.list->count; i++) {
        if (value.list->items[i].kind != VALUE_STRING) return false;
    }
    return value.kind == VALUE_LIST || is_text_vector(value);
}

static bool write_as_list(Context *ctx, Value *x, int count, const Value *items, Value value) {
    SCOPED_VALUE list = tagged_spelled(ctx, x->tagged);
    if (failed(list) || !list_write_items(ctx, &list, count, items, value)) return false;
    value_release(*x);
    *x = value_retain(list);
    return true;
}

/* Strings that have been written over stay in the vocabulary, until it is mostly those. */
static bool make_unique(Context *ctx, Value *x) {
    SCOPED_TAGGED own =
        x->tagged->vocabulary ? text_trimmed(ctx, x->tagged) : tagged_retain(x->tagged);
    if (own == x->tagged && own->refs == 2) return true;
    Tagged *copy = own ? tagged_like(ctx, own, tensor_retain(own->codes)) : NULL;
    if (!copy) return false;
    tagged_release(x->tagged);
    x->tagged = copy;
    return true;
}

bool tagged_write(Context *ctx, Value *x, int count, const Value *items, Value value) {
    if (is_text_vector(*x) && !stays_text(count, items, value))
        return write_as_list(ctx, x, count, items, value);
    const Family *family = family_of(x->tagged->tag);
    SCOPED_INDEX index;
    if (!index_for(ctx, x->tagged, count, items, &index)) return false;
    SCOPED_TAGGED source = family->convert(ctx, value, x->tagged->tag, false);
    if (!source || !make_unique(ctx, x)) return false;
    SCOPED_TENSOR codes = family->codes_for(ctx, x->tagged, source);
    return codes && index_write(ctx, &x->tagged->codes, &index, codes);
}
