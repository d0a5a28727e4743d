#include "interp/mpi/parcel.h"

#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "interp/values/tagged.h"
#include "ops/mpi/packing.h"

static bool pack(Context *ctx, Text *out, Value value, int depth);

static void pack_string(Text *out, Bytes string) {
    pack_number(out, string.length);
    text_append(out, string);
}

static bool pack_items(Context *ctx, Text *out, Value whole, int depth) {
    bool is_list = whole.kind == VALUE_LIST;
    int64_t count = is_list ? whole.list->count : whole.dict->count;
    pack_number(out, count);
    for (int64_t i = 0; i < count; i++) {
        Value item = is_list ? whole.list->items[i] : dict_value(ctx, whole.dict, i);
        if (failed(item) || (!is_list && !pack(ctx, out, whole.dict->entries[i].key, depth)) ||
            !pack(ctx, out, item, depth)) {
            return false;
        }
    }
    return true;
}

/* The codes of text mean nothing without their vocabulary, so its strings go. */
static bool pack_tagged(Context *ctx, Text *out, Value x, int depth) {
    SCOPED_VALUE name = value_string(ctx, x.tagged->tag->name);
    SCOPED_VALUE elements =
        is_text(x) ? value_to_list(ctx, x) : value_retain(codes_value(x.tagged));
    return !failed(name) && !failed(elements) && pack(ctx, out, name, depth) &&
           pack(ctx, out, elements, depth);
}

static bool pack(Context *ctx, Text *out, Value value, int depth) {
    if (depth > MAX_VALUE_DEPTH) return fail(ctx, "this is nested too deeply to send");
    pack_number(out, value.kind);
    switch (value.kind) {
    case VALUE_NONE:
    case VALUE_BOOL:
    case VALUE_INT:
    case VALUE_FLOAT:
    case VALUE_DTYPE: pack_number(out, value.plain), pack_number(out, value.integer); return true;
    case VALUE_TENSOR:
    case VALUE_BATCH: return pack_tensor(ctx, out, value.tensor);
    case VALUE_STRING:
        pack_string(out, (Bytes){value.string->bytes, value.string->length});
        return true;
    case VALUE_TAGGED: return pack_tagged(ctx, out, value, depth + 1);
    case VALUE_LIST:
    case VALUE_DICT: return pack_items(ctx, out, value, depth + 1);
    default: return fail(ctx, "%s cannot be sent to another rank", describe(value).text);
    }
}

bool parcel_pack(Context *ctx, Text *out, Value value) {
    return pack(ctx, out, value, 0) && text_check(ctx, out);
}

static Value unpack(Context *ctx, Cursor *in);

static Value unpack_list(Context *ctx, Cursor *in) {
    int64_t count = unpack_number(in);
    SCOPED_VALUE list = list_new(ctx, count);
    for (int64_t i = 0; i < count && !failed(list); i++) {
        if (!list_push(ctx, list, unpack(ctx, in))) return FAILED;
    }
    return value_retain(list);
}

static Value unpack_dict(Context *ctx, Cursor *in) {
    SCOPED_VALUE dict = dict_new(ctx);
    for (int64_t left = unpack_number(in); left > 0 && !failed(dict); left--) {
        SCOPED_VALUE given = unpack(ctx, in);
        Value key = failed(given) ? FAILED : dict_key(ctx, given);
        if (failed(key) || !dict_set(ctx, dict, key, unpack(ctx, in))) return FAILED;
    }
    return value_retain(dict);
}

static Value unpack_tagged(Context *ctx, Cursor *in) {
    SCOPED_VALUE name = unpack(ctx, in);
    SCOPED_VALUE elements = failed(name) ? FAILED : unpack(ctx, in);
    if (failed(elements)) return FAILED;
    const Tag *tag = value_as_tag(name);
    return value_of_tagged(ctx, family_of(tag)->convert(ctx, elements, tag, true));
}

static Value unpack(Context *ctx, Cursor *in) {
    Value value = {.kind = (ValueKind)unpack_number(in)};
    switch (value.kind) {
    case VALUE_TENSOR:
    case VALUE_BATCH: return value_of_tensor(unpack_tensor(ctx, in));
    case VALUE_STRING: {
        Bytes string = cursor_counted(in, sizeof(int64_t));
        return value_string_bytes(ctx, string.start, (size_t)string.length);
    }
    case VALUE_TAGGED: return unpack_tagged(ctx, in);
    case VALUE_LIST: return unpack_list(ctx, in);
    case VALUE_DICT: return unpack_dict(ctx, in);
    default:
        value.plain = (uint32_t)unpack_number(in);
        value.integer = unpack_number(in);
        return value;
    }
}

Value parcel_unpack(Context *ctx, Bytes parcel) {
    return unpack(ctx, &(Cursor){parcel, false});
}
