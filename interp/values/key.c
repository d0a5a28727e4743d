#include "interp/values/key.h"

#include "interp/values/dict.h"

#include <string.h>

enum { DEEPEST_KEY = 100 };

static uint64_t mix(uint64_t bits) {
    bits = (bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U;
    return bits ^ (bits >> 29);
}

/* FNV-1a. */
uint64_t name_hash(const char *bytes, int64_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (int64_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)bytes[i]) * 0x100000001b3U;
    return mix(hash) | (uint64_t)1 << 63;
}

/* What tells a key that is no string or tuple from every other. */
typedef struct {
    int64_t family, bits, more_bits;
} Identity;

static Identity identity_of(Value key) {
    if (key.kind == VALUE_INT || key.kind == VALUE_BOOL)
        return (Identity){VALUE_INT, key.integer, 0};
    if (key.kind == VALUE_DTYPE) return (Identity){key.kind, key.dtype, 0};
    if (is_none(key)) return (Identity){key.kind, 0, 0};
    if (!is_number(key)) return (Identity){key.kind, key.integer, 0};
    Scalar number = value_scalar(key);
    if (scalar_fits(number, DTYPE_INT64))
        return (Identity){VALUE_INT, scalar_cast(number, DTYPE_INT64).integer, 0};
    if (number.dtype == DTYPE_UINT64) return (Identity){VALUE_TENSOR, number.integer, 0};
    Scalar wide = scalar_cast(number, DTYPE_COMPLEX128);
    Identity identity = {VALUE_FLOAT, 0, 0};
    memcpy(&identity.bits, &(double){wide.real + 0.0}, sizeof identity.bits);
    memcpy(&identity.more_bits, &(double){wide.imaginary + 0.0}, sizeof identity.bits);
    return identity;
}

/* The same in any order. */
static uint64_t set_hash(const Dict *set) {
    uint64_t hash = 0;
    for (int64_t i = 0; i < set->count; i++) hash += key_hash(set->entries[i].key);
    return mix(hash);
}

static bool sets_equal(const Dict *a, const Dict *b) {
    bool equal = a->count == b->count;
    for (int64_t i = 0; equal && i < a->count; i++) equal = dict_find(b, a->entries[i].key) >= 0;
    return equal;
}

uint64_t key_hash(Value key) {
    if (key.kind == VALUE_STRING) {
        if (!key.string->hash) key.string->hash = name_hash(key.string->bytes, key.string->length);
        return key.string->hash;
    }
    if (key.kind == VALUE_DICT) return set_hash(key.dict);
    if (key.kind != VALUE_LIST) return mix((uint64_t)identity_of(key).bits);
    uint64_t hash = 1;
    for (int64_t i = 0; i < key.list->count; i++)
        hash = mix(hash * 31 + key_hash(key.list->items[i]));
    return hash;
}

bool keys_equal(Value a, Value b) {
    if (a.kind == VALUE_STRING || b.kind == VALUE_STRING)
        return a.kind == b.kind && string_order(a.string, b.string) == 0;
    if (a.kind == VALUE_DICT && b.kind == VALUE_DICT) return sets_equal(a.dict, b.dict);
    if (a.kind != VALUE_LIST || b.kind != VALUE_LIST) {
        Identity left = identity_of(a), right = identity_of(b);
        return memcmp(&left, &right, sizeof left) == 0;
    }
    bool equal = a.list->count == b.list->count;
    for (int64_t i = 0; equal && i < a.list->count; i++)
        equal = keys_equal(a.list->items[i], b.list->items[i]);
    return equal;
}

static bool check_key(Context *ctx, Value key, int depth) {
    if (is_number(key) || key.kind == VALUE_STRING || is_none(key) || is_callable(key)) return true;
    bool is_set = key.kind == VALUE_DICT && key.dict->is_set;
    if (is_set ? key.dict->shared : key.kind != VALUE_LIST || key.list->shared) {
        fail(ctx, "%s cannot be a key or a member of a set", describe(key).text);
        if (is_set) return hint(ctx, "frozenset(x) can");
        return (key.kind == VALUE_LIST || has_axes(key)) && hint(ctx, "tuple(x) can");
    }
    if (depth == DEEPEST_KEY) return fail(ctx, "a key can be nested at most %d deep", DEEPEST_KEY);
    for (int64_t i = 0; i < (is_set ? key.dict->count : key.list->count); i++) {
        if (!check_key(ctx, is_set ? key.dict->entries[i].key : key.list->items[i], depth + 1))
            return false;
    }
    return true;
}

Value dict_any_key(Context *ctx, Value key) {
    return !failed(key) && check_key(ctx, key, 0) ? key : FAILED;
}
