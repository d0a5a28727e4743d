/* Entries lie in an array, in order. A dict of more than a few also has a hash table of positions.
 */
#include "interp/values/dict.h"

#include "interp/values/key.h"
#include "interp/values/list.h"
#include "interp/values/sharing.h"
#include "ops/base/memory.h"

#include <string.h>

enum { SMALL_DICT = 8 };

/* A key, without the need for a String: `bytes` is NULL for any other. */
typedef struct {
    const char *bytes;
    int64_t length;
    Value key;
    uint64_t hash;
} Probe;

static Probe probe_for(Value key) {
    if (key.kind != VALUE_STRING) return (Probe){.key = key, .hash = key_hash(key)};
    String *string = key.string;
    return (Probe){string->bytes, string->length, key, string->hash ? string->hash : key_hash(key)};
}

static bool matches(Value key, Probe probe) {
    if (key.kind == VALUE_INT && probe.key.kind == VALUE_INT)
        return key.integer == probe.key.integer;
    if (!probe.bytes) return keys_equal(key, probe.key);
    const String *string = key.string;
    return key.kind == VALUE_STRING && string->hash == probe.hash &&
           string->length == probe.length &&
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
    return find(dict, (Probe){name, length, .hash = name_hash(name, length)});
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
    if (dict->shared && !dict->module) member = value_share(ctx, member, SHARE_KEEPS_VIEWS);
    if (failed(member)) return FAILED;
    value_release(*value);
    return *value = member;
}

static Value stored_key(Context *ctx, const Dict *dict, Value key) {
    return dict->shared ? dict_any_key(ctx, key) : dict_key(ctx, key);
}

Value dict_get(Context *ctx, Dict *dict, Value key) {
    key = stored_key(ctx, dict, key);
    if (failed(key)) return FAILED;
    int64_t position = dict_find(dict, key);
    if (position >= 0) return value_retain(dict_value(ctx, dict, position));
    dict_fail_missing(ctx, dict, key);
    return FAILED;
}

static Value kept_keys(const Dict *dict) {
    return (Value){.kind = VALUE_LIST, .list = dict->keys};
}

Value dict_keys(Context *ctx, Dict *dict) {
    if (dict->keys) return value_retain(kept_keys(dict));
    Value keys = list_new(ctx, dict->count);
    if (failed(keys)) return FAILED;
    for (int64_t i = 0; i < dict->count; i++)
        keys.list->items[keys.list->count++] = value_retain(dict->entries[i].key);
    keys.list->keys_of = dict;
    dict->keys = keys.list;
    return value_retain(keys);
}

static void forget_keys(Dict *dict) {
    dict->keys->keys_of = NULL;
    value_release(kept_keys(dict));
    dict->keys = NULL;
}

static bool add_to_keys(Context *ctx, Dict *dict, Value key) {
    if (dict->keys && dict->keys->refs > 1) forget_keys(dict);
    return !dict->keys || list_push(ctx, kept_keys(dict), value_retain(key));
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

/* Borrows the key and the value. */
static bool put(Context *ctx, Dict *dict, Value key, Value value) {
    Probe probe = probe_for(key);
    int64_t position = find(dict, probe);
    if (position >= 0) {
        Value old = dict->entries[position].value;
        dict->entries[position].value = value_retain(value);
        value_release(old);
        return true;
    }
    if (!make_room(ctx, dict) || !add_to_keys(ctx, dict, key)) return false;
    if (dict->table) *table_cell(dict, probe) = dict->count + 1;
    dict->entries[dict->count++] = (DictEntry){value_retain(key), value_retain(value)};
    return true;
}

bool dict_set(Context *ctx, Value dict, Value key, Value value) {
    SCOPED_VALUE held = value;
    key = failed(dict) || failed(held) ? FAILED : stored_key(ctx, dict.dict, key);
    return !failed(key) && put(ctx, dict.dict, key, held);
}

bool dict_set_name(Context *ctx, Value dict, const char *name, Value value) {
    SCOPED_VALUE key = failed(value) ? FAILED : value_string(ctx, name);
    return dict_set(ctx, dict, key, value);
}

void dict_inherit_note(Value dict, const Dict *from) {
    if (!failed(dict) && is_none(dict.dict->note)) dict.dict->note = value_retain(from->note);
}

bool dict_set_all(Context *ctx, Value dict, const Dict *from) {
    dict_inherit_note(dict, from);
    for (int64_t i = 0; !failed(dict) && i < from->count; i++) {
        if (!put(ctx, dict.dict, from->entries[i].key, from->entries[i].value)) return false;
    }
    return !failed(dict);
}

/* Later cells of the same run move back, so that no search ends early at the gap. */
static void clear_cell(Dict *dict, int64_t *cell) {
    uint64_t mask = (uint64_t)dict->table_size - 1, gap = (uint64_t)(cell - dict->table);
    for (uint64_t at = (gap + 1) & mask; dict->table[at]; at = (at + 1) & mask) {
        uint64_t home = probe_for(dict->entries[dict->table[at] - 1].key).hash;
        if (((at - home) & mask) < ((at - gap) & mask)) continue;
        dict->table[gap] = dict->table[at];
        gap = at;
    }
    dict->table[gap] = 0;
}

static void move_entry(Dict *dict, int64_t to, int64_t from) {
    if (dict->table) *table_cell(dict, probe_for(dict->entries[from].key)) = to + 1;
    dict->entries[to] = dict->entries[from];
}

void dict_remove(Dict *dict, int64_t position) {
    DictEntry removed = dict->entries[position];
    if (dict->keys) forget_keys(dict);
    if (dict->table) clear_cell(dict, table_cell(dict, probe_for(removed.key)));
    int64_t last = --dict->count;
    if (dict->is_set && position < last) move_entry(dict, position, last);
    for (int64_t i = position; !dict->is_set && i < last; i++) move_entry(dict, i, i + 1);
    value_release(removed.key);
    value_release(removed.value);
}

bool dict_make_unique(Context *ctx, Value *dict) {
    if (dict->dict->refs == 1) return true;
    SCOPED_VALUE copy = dict_new(ctx);
    if (!dict_set_all(ctx, copy, dict->dict)) return false;
    copy.dict->is_set = dict->dict->is_set;
    copy.dict->is_from_file = dict->dict->is_from_file;
    value_release(*dict);
    *dict = value_retain(copy);
    return true;
}
