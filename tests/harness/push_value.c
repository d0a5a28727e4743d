/* Copies values into Lua. It walks tensors by itself, so that no kernel vouches for another. */
#include "tests/harness/harness.h"

#include "interp/values/dict.h"
#include "interp/values/tagged.h"

enum { DEEPEST_COPIED = 100, MOST_BYTES_COPIED = 1 << 28 };

static void set_integers(lua_State *lua, const char *field, const int64_t *numbers, int64_t count) {
    lua_newtable(lua);
    for (int64_t i = 0; i < count; i++) {
        lua_pushinteger(lua, numbers[i]);
        lua_seti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, field);
}

static void add_elements(luaL_Buffer *bytes, const Tensor *x, int axis, const char *data) {
    if (axis == x->ndim) {
        luaL_addlstring(bytes, data, dtype_size(x->dtype));
    } else if (axis == x->ndim - 1 && x->strides[axis] == dtype_size(x->dtype)) {
        luaL_addlstring(bytes, data, x->shape[axis] * x->strides[axis]);
    } else {
        for (int64_t i = 0; i < x->shape[axis]; i++)
            add_elements(bytes, x, axis + 1, data + i * x->strides[axis]);
    }
}

static void set_tensor(lua_State *lua, const Tensor *x) {
    set_string(lua, "kind", tensor_is_batch(x) ? "batch" : x->ndim ? "tensor" : "number");
    set_string(lua, "dtype", dtype_name(x->dtype));
    set_integers(lua, "shape", x->shape, x->ndim);
    if (tensor_is_batch(x)) set_integers(lua, "offsets", batch_offsets(x), batch_count(x) + 1);
    if (x->size > MOST_BYTES_COPIED / dtype_size(x->dtype)) return;
    luaL_Buffer bytes;
    luaL_buffinit(lua, &bytes);
    if (x->size) add_elements(&bytes, x, 0, x->data);
    luaL_pushresult(&bytes);
    lua_setfield(lua, -2, "bytes");
}

static void set_number(lua_State *lua, DType dtype, const void *element) {
    set_string(lua, "kind", "number");
    set_string(lua, "dtype", dtype_name(dtype));
    set_integers(lua, "shape", NULL, 0);
    lua_pushlstring(lua, element, dtype_size(dtype));
    lua_setfield(lua, -2, "bytes");
}

static void set_range(lua_State *lua, const char *kind, Range bounds) {
    set_string(lua, "kind", kind);
    if (bounds.has_start) set_integer(lua, "start", bounds.start);
    if (bounds.has_stop) set_integer(lua, "stop", bounds.stop);
    set_integer(lua, "step", bounds.step);
}

static void push_nested(lua_State *lua, Context *ctx, Value value, int depth);

static Value list_item(Context *ctx, Value list, int64_t i) {
    (void)ctx;
    return list.list->items[i];
}

static Value dict_key_at(Context *ctx, Value dict, int64_t i) {
    (void)ctx;
    return dict.dict->entries[i].key;
}

static Value dict_item(Context *ctx, Value dict, int64_t i) {
    return dict_value(ctx, dict.dict, i);
}

static void set_parts(lua_State *lua, const char *field, Context *ctx, Value whole, int depth,
                      Value (*part)(Context *, Value, int64_t)) {
    int64_t count = whole.kind == VALUE_LIST ? whole.list->count : whole.dict->count;
    lua_newtable(lua);
    for (int64_t i = 0; i < count && depth < DEEPEST_COPIED; i++) {
        push_nested(lua, ctx, part(ctx, whole, i), depth + 1);
        lua_seti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, field);
}

static void push_nested(lua_State *lua, Context *ctx, Value value, int depth) {
    luaL_checkstack(lua, 8, "copying a value");
    if (is_tagged(value)) {
        SCOPED_VALUE strings = tagged_spelled(ctx, value.tagged);
        push_nested(lua, ctx, strings, depth);
        return;
    }
    lua_newtable(lua);
    switch (value.kind) {
    case VALUE_BOOL: set_number(lua, DTYPE_BOOL, &(uint8_t){value.integer}); break;
    case VALUE_INT: set_number(lua, DTYPE_INT64, &value.integer); break;
    case VALUE_FLOAT: set_number(lua, DTYPE_FLOAT64, &value.real); break;
    case VALUE_TENSOR:
    case VALUE_BATCH: set_tensor(lua, value.tensor); break;
    case VALUE_RANGE: set_range(lua, "range", value.range->bounds); break;
    case VALUE_SLICE: set_range(lua, "slice", value.range->bounds); break;
    case VALUE_NONE: set_string(lua, "kind", "none"); break;
    case VALUE_FAILED: set_string(lua, "kind", "unreadable"); break;
    case VALUE_DTYPE:
        set_string(lua, "kind", "dtype");
        set_string(lua, "name", dtype_name(value.dtype));
        break;
    case VALUE_STRING:
        set_string(lua, "kind", "string");
        lua_pushlstring(lua, value.string->bytes, value.string->length);
        lua_setfield(lua, -2, "text");
        break;
    case VALUE_LIST:
        set_string(lua, "kind", "list");
        set_parts(lua, "items", ctx, value, depth, list_item);
        break;
    case VALUE_DICT:
        set_string(lua, "kind", "dict");
        set_parts(lua, "keys", ctx, value, depth, dict_key_at);
        set_parts(lua, "items", ctx, value, depth, dict_item);
        break;
    default:
        set_string(lua, "kind", "other");
        set_string(lua, "name", describe(value).text);
        break;
    }
}

void push_value(lua_State *lua, Context *ctx, Value value) {
    push_nested(lua, ctx, value, 0);
}
