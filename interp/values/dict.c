/* Entries lie in an array, in order. A dict of more than a few also has a hash table of positions.
 */
#include "interp/values/dict.h"

#include "interp/values/nearest.h"
#include "ops/base/memory.h"

#include <inttypes.h>
#include <string.h>

enum { SMALL_DICT = 8, KEYS_IN_HINT = 8 };

/* A key, without the need for a String. `bytes` is NULL for an integer. */
typedef struct {
    const char *bytes;
    int64_t length_or_integer;
    uint64_t hash;
} Probe;

static uint64_t mix(uint64_t bits) {
    bits = (bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U;
    return bits ^ (bits >> 29);
}

/* FNV-1a. Never 0. */
static uint64_t hash_bytes(const char *bytes, int64_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (int64_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)bytes[i]) * 0x100000001b3U;
    return mix(hash) | (uint64_t)1 << 63;
}

static Probe probe_for(Value key) {
    if (key.kind != VALUE_STRING) return (Probe){NULL, key.integer, mix((uint64_t)key.integer)};
    String *string = key.string;
    if (!string->hash) string->hash = hash_bytes(string->bytes, string->length);
    return (Probe){string->bytes, string->length, string->hash};
}

static bool matches(Value key, Probe probe) {
    if (key.kind != VALUE_STRING) return !probe.bytes && key.integer == probe.length_or_integer;
    const String *string = key.string;
    return probe.bytes && string->hash == probe.hash && string->length == probe.length_or_integer &&
           memcmp(string->bytes, probe.bytes, (size_t)string->length) == 0;
}

/* The key's cell, or the empty one where it would go. */
static int64_t *table_cell(const Dict *dict, Probe probe) {
    uint64_t mask = (uint64_t)dict->table_size - 1;
    for (uint64_t at = probe.hash & mask;; at = (at + 1) & mask) {
        int64_t *cell = &dict->table[at];
        if (!*cell || matches(dict->entries[*cell - 1].key, probe)) return cell;
    }
}

static int64_t find(const Dict *dict, Probe probe) {
    if (dict->table) return *table_cell(dict, probe) - 1;
    for (int64_t i = 0; i < dict->count; i++) {
        if (matches(dict->entries[i].key, probe)) return i;
    }
    return -1;
}

int64_t dict_find(const Dict *dict, Value key) {
    return find(dict, probe_for(key));
}

int64_t dict_find_name(const Dict *dict, const char *name) {
    int64_t length = (int64_t)strlen(name);
    return find(dict, (Probe){name, length, hash_bytes(name, length)});
}

Value dict_new(Context *ctx) {
    Dict *dict = memory_take(ctx, sizeof *dict);
    if (!dict) return FAILED;
    *dict = (Dict){.refs = 1, .note = NONE};
    return (Value){.kind = VALUE_DICT, .dict = dict};
}

Value dict_key(Context *ctx, Value key) {
    if (key.kind == VALUE_STRING || failed(key)) return key;
    if (key.kind == VALUE_INT) return value_int(key.integer);
    if (is_number(key) && !dtype_is_inexact(value_element_dtype(key))) {
        Scalar scalar = value_scalar(key);
        if (scalar_fits(scalar, DTYPE_INT64)) return value_int(scalar.integer);
    }
    fail(ctx, "a dict's keys are strings or integers, not %s", describe(key).text);
    hint(ctx, "str(key) makes a string of any value");
    return FAILED;
}

Value dict_value(Context *ctx, Dict *dict, int64_t position) {
    Value *value = &dict->entries[position].value;
    if (LIKELY(value->kind != VALUE_DEFERRED)) return *value;
    Value member = value->deferred->read(ctx, value->deferred);
    if (failed(member)) return FAILED;
    value_release(*value);
    return *value = member;
}

static void write_key(Text *out, Value key) {
    if (key.kind == VALUE_STRING) {
        text_printf(out, "\"%s\"", key.string->bytes);
    } else {
        text_printf(out, "%" PRId64, key.integer);
    }
}

static bool hint_at_keys(Context *ctx, const Dict *dict, Value key) {
    Nearest nearest = {.wanted = key.kind == VALUE_STRING ? key.string->bytes : ""};
    SCOPED_TEXT keys = {0};
    for (int64_t i = 0; i < dict->count; i++) {
        Value known = dict->entries[i].key;
        if (known.kind == VALUE_STRING) nearest_consider(&nearest, known.string->bytes);
        if (i >= KEYS_IN_HINT) continue;
        text_add(&keys, i ? ", " : "");
        write_key(&keys, known);
    }
    if (nearest.best) return hint(ctx, "did you mean \"%s\"?", nearest.best);
    if (dict->count == 0) return hint(ctx, "it is empty");
    return hint(ctx, "it has %s%s", text_string(&keys), dict->count > KEYS_IN_HINT ? ", ..." : "");
}

bool dict_fail_missing(Context *ctx, const Dict *dict, Value key) {
    SCOPED_TEXT name = {0};
    write_key(&name, key);
    fail(ctx, "%s has no %s %s", dict->module ? dict->module : "the dict",
         dict->module ? "function" : "key", text_string(&name));
    return hint_at_keys(ctx, dict, key);
}

Value dict_get(Context *ctx, Dict *dict, Value key) {
    key = dict_key(ctx, key);
    if (failed(key)) return FAILED;
    int64_t position = dict_find(dict, key);
    if (position >= 0) return value_retain(dict_value(ctx, dict, position));
    dict_fail_missing(ctx, dict, key);
    return FAILED;
}

/* Keeps the table at most half full. */
static bool make_room(Context *ctx, Dict *dict) {
    int64_t needed = dict->count + 1;
    if (!memory_reserve(ctx, &dict->entries, &dict->capacity, needed, sizeof(DictEntry)))
        return false;
    if (needed <= SMALL_DICT || 2 * needed <= dict->table_size) return true;
    int64_t size = max_int(2 * dict->table_size, 4 * SMALL_DICT);
    int64_t *table = memory_zeroed(ctx, (size_t)size, sizeof *table);
    if (!table) return false;
    memory_free(dict->table);
    dict->table = table;
    dict->table_size = size;
    for (int64_t i = 0; i < dict->count; i++) {
        *table_cell(dict, probe_for(dict->entries[i].key)) = i + 1;
    }
    return true;
}

static bool put(Context *ctx, Dict *dict, Value key, Value value) {
    Probe probe = probe_for(key);
    int64_t position = find(dict, probe);
    if (position >= 0) {
        value_release(dict->entries[position].value);
        dict->entries[position].value = value;
        return true;
    }
    if (!make_room(ctx, dict)) return false;
    if (dict->table) *table_cell(dict, probe) = dict->count + 1;
    dict->entries[dict->count++] = (DictEntry){value_retain(key), value};
    return true;
}

bool dict_set(Context *ctx, Value dict, Value key, Value value) {
    key = failed(dict) || failed(value) ? FAILED : dict_key(ctx, key);
    if (!failed(key) && put(ctx, dict.dict, key, value)) return true;
    value_release(value);
    return false;
}

bool dict_set_name(Context *ctx, Value dict, const char *name, Value value) {
    SCOPED_VALUE key = failed(value) ? FAILED : value_string(ctx, name);
    return dict_set(ctx, dict, key, value);
}

bool dict_set_all(Context *ctx, Value dict, const Dict *from) {
    for (const DictEntry *entry = from->entries; entry - from->entries < from->count; entry++) {
        if (!dict_set(ctx, dict, entry->key, value_retain(entry->value))) return false;
    }
    return !failed(dict);
}

/* No other key can have probed past the newest one, so clearing its cell is enough. */
void dict_drop_last(Dict *dict) {
    DictEntry last = dict->entries[dict->count - 1];
    if (dict->table) *table_cell(dict, probe_for(last.key)) = 0;
    dict->count--;
    value_release(last.key);
    value_release(last.value);
}

bool dict_make_unique(Context *ctx, Value *dict) {
    if (dict->dict->refs == 1) return true;
    SCOPED_VALUE copy = dict_new(ctx);
    if (!dict_set_all(ctx, copy, dict->dict)) return false;
    copy.dict->note = value_retain(dict->dict->note);
    value_release(*dict);
    *dict = value_retain(copy);
    return true;
}
