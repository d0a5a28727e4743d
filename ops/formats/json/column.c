#include "ops/formats/json/column.h"

#include "ops/base/memory.h"

JsonColumn *json_column_new(bool takes_text) {
    JsonColumn *column = memory_zeroed(NULL, 1, sizeof *column);
    if (column) column->takes_text = takes_text;
    return column;
}

static void free_keys(JsonKeys *keys) {
    if (!keys) return;
    for (int64_t i = 0; i < keys->field_capacity; i++) json_column_free(keys->fields[i]);
    memory_free(keys->fields);
    memory_free(keys->lists);
    vocabulary_release(keys->names);
    vocabulary_release(keys->list_index);
    memory_free(keys);
}

void json_column_free(JsonColumn *column) {
    if (!column) return;
    memory_free(column->kinds);
    memory_free(column->numbers);
    memory_free(column->codes);
    memory_free(column->offsets);
    memory_free(column->owners);
    vocabulary_release(column->strings);
    memory_free(column->queue);
    json_column_free(column->elements);
    free_keys(column->keys);
    memory_free(column);
}

void json_column_shrink(JsonColumn *column) {
    if (!column) return;
    if (column->strings) vocabulary_shrink(column->strings);
    json_column_shrink(column->elements);
    for (int64_t i = 0; column->keys && i < column->keys->names->count; i++)
        json_column_shrink(column->keys->fields[i]);
}

/* ---- Room ---- */

/* Gives the array whose pointer is at `place` a new length, if it exists or is needed. */
static bool fit(void *place, bool is_needed, bool grows, int64_t length, size_t size) {
    void *array;
    memcpy(&array, place, sizeof array);
    if (array ? !grows : !is_needed) return true;
    array = array ? memory_resize(NULL, array, (size_t)length, size)
                  : memory_zeroed(NULL, (size_t)length, size);
    if (array) memcpy(place, &array, sizeof array);
    return array != NULL;
}

static bool start_keys(JsonColumn *column) {
    JsonKeys *keys = column->keys = memory_zeroed(NULL, 1, sizeof *keys);
    return keys && (keys->names = vocabulary_new(NULL)) &&
           (keys->list_index = vocabulary_new(NULL)) &&
           fit(&keys->lists, true, false, keys->list_capacity = 4, sizeof(KeyList)) &&
           fit(&keys->fields, true, false, 4, sizeof(JsonColumn *)) && (keys->field_capacity = 4);
}

static bool start_parts(JsonColumn *column, unsigned kinds) {
    return (!(kinds & JSON_STRINGS) || (column->strings = vocabulary_new(NULL))) &&
           (!(kinds & JSON_ARRAYS) || (column->elements = json_column_new(column->takes_text))) &&
           (!(kinds & JSON_OBJECTS) || start_keys(column));
}

bool json_column_reserve(JsonColumn *column, int64_t more, unsigned kinds) {
    bool grows = more > column->capacity - column->count;
    if (grows) column->capacity = max_int(column->count + more, 2 * column->capacity);
    int64_t length = column->capacity;
    unsigned fresh = kinds & ~column->seen;
    column->seen |= kinds;
    return fit(&column->kinds, true, grows, length, 1) &&
           fit(&column->numbers, kinds & JSON_NUMBERS, grows, length, sizeof(JsonNumber)) &&
           fit(&column->codes, kinds & (JSON_STRINGS | JSON_OBJECTS), grows, length, 4) &&
           fit(&column->offsets, kinds & JSON_ARRAYS, grows, length + 1, 8) &&
           fit(&column->owners, false, grows, length, 8) && start_parts(column, fresh);
}

/* ---- Strings ---- */

static bool empty_queue(JsonColumn *column) {
    StringQueue *queue = column->queue;
    int32_t codes[MOST_QUEUED];
    if (!vocabulary_add_many(NULL, column->strings, queue->count, queue->strings, codes))
        return false;
    for (int i = 0; i < queue->count; i++) column->codes[queue->positions[i]] = codes[i];
    queue->count = 0;
    return true;
}

bool json_column_set_string(JsonColumn *column, Bytes string, bool stays) {
    enum { FITS_CACHE = 1024 };
    int64_t position = column->count - 1;
    if (!stays || column->strings->count < FITS_CACHE)
        return (column->codes[position] = vocabulary_add(NULL, column->strings, string)) != NO_CODE;
    if (!column->queue && !(column->queue = memory_zeroed(NULL, 1, sizeof(StringQueue))))
        return false;
    StringQueue *queue = column->queue;
    queue->strings[queue->count] = string;
    queue->positions[queue->count++] = position;
    return queue->count < MOST_QUEUED || empty_queue(column);
}

bool json_column_settle(JsonColumn *column) {
    if (!column) return true;
    for (int64_t i = 0; column->keys && i < column->keys->names->count; i++) {
        if (!json_column_settle(column->keys->fields[i])) return false;
    }
    return (!column->queue || empty_queue(column)) && json_column_settle(column->elements);
}

/* ---- Objects ---- */

int32_t json_key_add(JsonKeys *keys, Bytes name, bool takes_text) {
    int64_t known = keys->field_capacity;
    if (!memory_reserve(NULL, &keys->fields, &keys->field_capacity, keys->names->count + 1,
                        sizeof(JsonColumn *)))
        return NO_CODE;
    for (int64_t i = known; i < keys->field_capacity; i++) keys->fields[i] = NULL;
    int32_t key = vocabulary_add(NULL, keys->names, name);
    if (key == NO_CODE) return NO_CODE;
    if (!keys->fields[key]) keys->fields[key] = json_column_new(takes_text);
    return keys->fields[key] ? key : NO_CODE;
}

int32_t json_key_list(JsonKeys *keys, int32_t before, int32_t key) {
    int64_t known = keys->list_index->count;
    if (!memory_reserve(NULL, &keys->lists, &keys->list_capacity, known + 1, sizeof(KeyList)))
        return NO_CODE;
    int32_t pair[] = {before, key};
    int32_t list = vocabulary_add(NULL, keys->list_index, (Bytes){(char *)pair, sizeof pair});
    if (list == known) keys->lists[list] = (KeyList){before, .key = key};
    return list;
}

bool json_field_list_owners(JsonColumn *field) {
    if (field->owners) return true;
    field->owners = memory_alloc(NULL, (size_t)field->capacity, sizeof *field->owners);
    for (int64_t i = 0; field->owners && i < field->count; i++) field->owners[i] = i;
    return field->owners != NULL;
}

int64_t json_field_position(const JsonColumn *field, int64_t owner) {
    if (!field->owners) return owner < field->count ? owner : -1;
    int64_t low = 0, high = field->count;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (field->owners[middle] <= owner) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && field->owners[low - 1] == owner ? low - 1 : -1;
}

/* ---- Appending. Each step writes after column->count, which grows last. ---- */

static void append_codes(JsonColumn *column, const JsonColumn *more, JsonKind kind,
                         const int32_t *new_codes) {
    int32_t *codes = column->codes + column->count;
    for (int64_t i = 0; i < more->count; i++) {
        if (more->kinds[i] == kind) codes[i] = new_codes[more->codes[i]];
    }
}

static bool append_strings(JsonColumn *column, const JsonColumn *more) {
    SCOPED_MEMORY int32_t *new_codes = memory_alloc(NULL, (size_t)more->strings->count, 4);
    if (!new_codes || !vocabulary_add_all(NULL, column->strings, more->strings, new_codes))
        return false;
    append_codes(column, more, JSON_STRING, new_codes);
    return true;
}

static bool append_arrays(JsonColumn *column, const JsonColumn *more) {
    int64_t *offsets = column->offsets + column->count;
    for (int64_t i = 1; i <= more->count; i++)
        offsets[i] = offsets[0] + (more->offsets ? more->offsets[i] : 0);
    return !more->elements || json_column_append(column->elements, more->elements);
}

static bool append_field(JsonColumn *field, const JsonColumn *more, int64_t first_owner) {
    int64_t first = field->count;
    if (!json_column_append(field, more)) return false;
    if (!field->owners && !more->owners && first == first_owner) return true;
    if (!json_field_list_owners(field)) return false;
    for (int64_t i = 0; i < more->count; i++)
        field->owners[first + i] = first_owner + json_owner(more, i);
    return true;
}

static bool append_objects(JsonColumn *column, const JsonColumn *more) {
    const JsonKeys *from = more->keys;
    JsonKeys *keys = column->keys;
    SCOPED_MEMORY int32_t *new_keys = memory_alloc(NULL, (size_t)from->names->count, 4);
    SCOPED_MEMORY int32_t *new_lists = memory_zeroed(NULL, (size_t)from->list_index->count, 4);
    if (!new_keys || !new_lists) return false;
    for (int64_t i = 0; i < from->names->count; i++) {
        const JsonColumn *field = from->fields[i];
        if (!field) continue;
        int32_t key = json_key_add(keys, vocabulary_string(from->names, i), field->takes_text);
        if (key == NO_CODE || !append_field(keys->fields[key], field, column->count)) return false;
        new_keys[i] = key;
    }
    for (int64_t i = 1; i < from->list_index->count; i++) {
        KeyList list = from->lists[i];
        new_lists[i] = json_key_list(keys, new_lists[list.before], new_keys[list.key]);
        if (new_lists[i] == NO_CODE) return false;
    }
    append_codes(column, more, JSON_OBJECT, new_lists);
    return true;
}

bool json_column_append(JsonColumn *column, const JsonColumn *more) {
    size_t count = (size_t)more->count;
    if (count == 0) return true;
    if (!json_column_reserve(column, more->count, more->seen)) return false;
    memcpy(column->kinds + column->count, more->kinds, count);
    if (more->numbers)
        memcpy(column->numbers + column->count, more->numbers, count * sizeof(JsonNumber));
    if ((more->strings && !append_strings(column, more)) ||
        (column->offsets && !append_arrays(column, more)) ||
        (more->keys && !append_objects(column, more)))
        return false;
    column->count += more->count;
    return true;
}
