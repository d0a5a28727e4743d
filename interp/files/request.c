#include "interp/files/request.h"

#include "interp/files/items.h"
#include "interp/values/convert.h"
#include "interp/values/list.h"
#include "ops/base/read_real.h"

enum { FOR_BOTH = FOR_LOADING | FOR_SAVING };

#define AT(field) offsetof(FileOptions, field)
static const FileOption options[] = {
    {"format", FOR_BOTH, OPTION_STRING, AT(format)},
    {"encoding", FOR_LOADING, OPTION_STRING, AT(encoding)},
    {"compress", FOR_SAVING, OPTION_FLAG, AT(compress)},
    {"metadata", FOR_SAVING, OPTION_DICT, AT(metadata)},
    {"max_shard_size", FOR_SAVING, OPTION_SIZE, AT(max_shard_size)},
    {"columns", FOR_LOADING, OPTION_COLUMNS, AT(columns)},
    {"nrows", FOR_LOADING, OPTION_COUNT, AT(most_rows)},
    {"sep", FOR_BOTH, OPTION_CHARACTER, AT(table.separator)},
    {"header", FOR_BOTH, OPTION_CHOICE, AT(table.header)},
    {"skip", FOR_LOADING, OPTION_COUNT, AT(table.skip)},
    {"na", FOR_BOTH, OPTION_WORDS, AT(table.missing)},
    {"decimal", FOR_LOADING, OPTION_CHARACTER, AT(table.decimal)},
    {"thousands", FOR_LOADING, OPTION_CHARACTER, AT(table.thousands)},
    {"text", FOR_LOADING, OPTION_COLUMNS, AT(table.as_text)},
    {"numbers", FOR_LOADING, OPTION_COLUMNS, AT(table.as_numbers)},
    {"dates", FOR_LOADING, OPTION_COLUMNS, AT(table.as_dates)},
    {"comments", FOR_LOADING, OPTION_STRING, AT(table.comments)},
    {"keep_empty", FOR_LOADING, OPTION_CHOICE, AT(table.keeps_empty)},
    {"strip", FOR_LOADING, OPTION_CHOICE, AT(table.strips)},
    {"single_quotes", FOR_LOADING, OPTION_CHOICE, AT(table.single_quotes)},
    {"guard", FOR_BOTH, OPTION_CHOICE, AT(table.guard)},
};

const FileOption *file_option_named(Bytes name, Direction direction) {
    for (const FileOption *option = options; option < options + COUNT_OF(options); option++) {
        if (option->directions & direction && bytes_are(name, option->name)) return option;
    }
    return NULL;
}

/* Consumes the item, and gives it back borrowed. */
static Item *keep(Context *ctx, FileRequest *request, Item *item) {
    SCOPED_ITEM owned = item;
    if (owned && !request->kept) request->kept = item_new(ctx, ITEM_LIST);
    return owned && request->kept && item_append(ctx, request->kept, item_take(&owned)) ? item
                                                                                        : NULL;
}

static bool read_string(Context *ctx, FileRequest *request, const char *name, Value value,
                        const char **result) {
    if (value.kind != VALUE_STRING)
        return fail(ctx, "%s= takes a string, not %s", name, describe(value).text);
    const Item *copy = keep(ctx, request, item_of_text(ctx, bytes_of(value.string->bytes)));
    if (copy) *result = text_string(&copy->text);
    return copy != NULL;
}

static bool read_character(Context *ctx, const char *name, Value value, char *result) {
    if (value.kind == VALUE_STRING && value.string->length == 1) {
        *result = value.string->bytes[0];
        if (!strchr("\"\r\n0123456789", *result)) return true;
    }
    fail(ctx, "%s= takes one ASCII character that is no digit, quote or line end, not %s", name,
         describe(value).text);
    return strcmp(name, "sep") == 0 && hint(ctx, "sep=\" \" stands for any run of blanks");
}

static bool check_bool(Context *ctx, const char *name, Value value) {
    if (value.kind == VALUE_BOOL) return true;
    fail(ctx, "%s= takes True or False, not %s", name, describe(value).text);
    return strcmp(name, "header") == 0 &&
           hint(ctx, "skip=2, header=True takes the third line as the header");
}

static bool read_count(Context *ctx, const char *name, Value value, int64_t *result) {
    return value_to_int(ctx, value, result) &&
           (*result >= 0 || fail(ctx, "%s= counts lines, and cannot be negative", name));
}

static double bytes_in(Bytes text) {
    static const struct {
        const char *name;
        double bytes;
    } units[] = {{"", 1},      {"B", 1},        {"kB", 1e3},     {"MB", 1e6},     {"GB", 1e9},
                 {"TB", 1e12}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}};
    double count = 0;
    Bytes unit = bytes_between(read_real(text.start, bytes_end(text), &count), bytes_end(text));
    if (bytes_begin(unit, BYTES(" "))) unit = bytes_after(unit, 1);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (bytes_are_word(unit, units[i].name)) return count * units[i].bytes;
    }
    return 0;
}

static bool read_size(Context *ctx, const char *name, Value value, int64_t *result) {
    double size = value.kind == VALUE_STRING ? bytes_in(bytes_of(value.string->bytes))
                  : is_number(value)         ? scalar_to_double(value_scalar(value))
                                             : 0;
    if (!(size >= 1))
        return fail(ctx, "%s= takes a number of bytes, or a size such as \"5GB\", not %s", name,
                    describe(value).text);
    *result = size < 0x1p62 ? (int64_t)size : INT64_MAX;
    return true;
}

static bool read_dict(Context *ctx, FileRequest *request, const char *name, Value value,
                      Item **result) {
    if (value.kind == VALUE_DICT)
        return (*result = keep(ctx, request, item_of_value(ctx, value, STACK_NOTHING)));
    const char *equals = value.kind == VALUE_STRING ? strchr(value.string->bytes, '=') : NULL;
    if (!equals)
        return fail(ctx, "%s= takes a dict, or \"KEY=VALUE\", not %s", name, describe(value).text);
    if (!*result) *result = keep(ctx, request, item_new(ctx, ITEM_RECORD));
    return *result && record_put(ctx, *result, bytes_between(value.string->bytes, equals),
                                 item_of_text(ctx, bytes_of(equals + 1)));
}

static bool read_words(Context *ctx, FileRequest *request, const char *name, Value value,
                       Item **result) {
    bool is_single = value.kind == VALUE_STRING || is_number(value);
    SCOPED_VALUE words =
        is_single ? list_of(ctx, 1, (Value[]){value_retain(value)}) : value_to_list(ctx, value);
    if (failed(words)) return false;
    if (!*result) *result = keep(ctx, request, item_new(ctx, ITEM_STRINGS));
    for (int64_t i = 0; *result && i < words.list->count; i++) {
        Value word = words.list->items[i];
        if (word.kind != VALUE_STRING && !is_number(word)) {
            return fail(ctx, "%s= takes strings, not %s", name, describe(word).text);
        }
        text_add(&(*result)->text,
                 is_number(word) ? scalar_text(value_scalar(word)).text : word.string->bytes);
        if (!strings_end_one(ctx, *result)) return false;
    }
    return *result != NULL;
}

static bool read_columns(Context *ctx, FileRequest *request, const char *name, Value value,
                         Item **result) {
    if (names_all(*result)) return true;
    if (value.kind != VALUE_BOOL) return read_words(ctx, request, name, value, result);
    return !value.integer || (*result = keep(ctx, request, item_new(ctx, ITEM_NONE)));
}

bool request_set(Context *ctx, FileRequest *request, const FileOption *option, Value value) {
    if (is_none(value) || failed(value)) return is_none(value);
    void *field = (char *)&request->options + option->offset;
    request->options.limits_rows |= field == &request->options.most_rows;
    switch (option->kind) {
    case OPTION_STRING: return read_string(ctx, request, option->name, value, field);
    case OPTION_CHARACTER: return read_character(ctx, option->name, value, field);
    case OPTION_COUNT: return read_count(ctx, option->name, value, field);
    case OPTION_SIZE: return read_size(ctx, option->name, value, field);
    case OPTION_DICT: return read_dict(ctx, request, option->name, value, field);
    case OPTION_WORDS: return read_words(ctx, request, option->name, value, field);
    case OPTION_COLUMNS: return read_columns(ctx, request, option->name, value, field);
    case OPTION_FLAG: *(bool *)field = value.integer; break;
    case OPTION_CHOICE: *(Choice *)field = value.integer ? CHOICE_YES : CHOICE_NO; break;
    }
    return check_bool(ctx, option->name, value);
}

bool request_set_each(Context *ctx, FileRequest *request, Direction direction, const char *names,
                      const Value *values) {
    for (const char *end; *names; names = end + (*end == ' ')) {
        end = strchrnul(names, ' ');
        const FileOption *option = file_option_named(bytes_between(names, end), direction);
        if (!request_set(ctx, request, option, *values++)) return false;
    }
    return true;
}

void request_free(FileRequest *request) {
    item_free(item_take(&request->kept));
}

bool check_path(Context *ctx, const String *path) {
    if (path->length == 0) return fail(ctx, "the path is empty");
    return (int64_t)strlen(path->bytes) == path->length ||
           fail(ctx, "a path cannot hold a NUL character");
}
