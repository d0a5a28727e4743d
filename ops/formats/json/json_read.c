#include "ops/formats/json/json.h"

#include "ops/formats/io/blame.h"

#include <ctype.h>
#include <json_object.h>
#include <json_object_iterator.h>
#include <json_tokener.h>
#include <math.h>

/* ---- Arrays that make a tensor ---- */

typedef struct {
    Shape shape;
    bool has_integer, has_negative, has_unsigned, has_float, has_null;
} Survey;

static bool is_array(const json_object *node) {
    return json_object_is_type(node, json_type_array);
}

static int64_t array_length(const json_object *array) {
    return (int64_t)json_object_array_length(array);
}

static json_object *array_item(const json_object *array, int64_t position) {
    return json_object_array_get_idx(array, (size_t)position);
}

/* For a number, a bool, or null, which is NaN. */
static Scalar number_of(const json_object *node) {
    if (json_object_is_type(node, json_type_boolean)) {
        return scalar_bool(json_object_get_boolean(node));
    }
    if (!json_object_is_type(node, json_type_int)) {
        return scalar_float(node ? json_object_get_double(node) : NAN);
    }
    uint64_t natural = json_object_get_uint64(node);
    if (natural > INT64_MAX) return (Scalar){.dtype = DTYPE_UINT64, .natural = natural};
    return scalar_int(json_object_get_int64(node));
}

static bool survey_number(const json_object *node, Survey *survey) {
    json_type type = json_object_get_type(node);
    if (type == json_type_array || type == json_type_object || type == json_type_string)
        return false;
    Scalar number = number_of(node);
    survey->has_null |= !node;
    survey->has_float |= type == json_type_double;
    survey->has_integer |= type == json_type_int;
    survey->has_unsigned |= number.dtype == DTYPE_UINT64;
    survey->has_negative |= number.dtype == DTYPE_INT64 && number.integer < 0;
    return true;
}

static bool survey_from(const json_object *node, int axis, Survey *survey) {
    if (axis == survey->shape.ndim) return survey_number(node, survey);
    if (!is_array(node) || array_length(node) != survey->shape.sizes[axis]) return false;
    for (int64_t i = 0; i < survey->shape.sizes[axis]; i++) {
        if (!survey_from(array_item(node, i), axis + 1, survey)) return false;
    }
    return true;
}

/* DTYPE_NONE unless the array holds only numbers, in one shape. */
static DType survey_array(const json_object *array, Survey *survey) {
    for (const json_object *first = array; is_array(first); first = array_item(first, 0)) {
        if (array_length(first) == 0 || survey->shape.ndim == MAX_AXES) return DTYPE_NONE;
        survey->shape.sizes[survey->shape.ndim++] = array_length(first);
    }
    if (!survey_from(array, 0, survey)) return DTYPE_NONE;
    if (!survey->has_integer && !survey->has_float)
        return survey->has_null ? DTYPE_NONE : DTYPE_BOOL;
    if (survey->has_float || survey->has_null) return DTYPE_FLOAT64;
    if (!survey->has_unsigned) return DTYPE_INT64;
    return survey->has_negative ? DTYPE_FLOAT64 : DTYPE_UINT64;
}

static void fill_tensor(Tensor *tensor, const json_object *node, int64_t *position) {
    if (!is_array(node)) {
        tensor_set(tensor, (*position)++, number_of(node));
        return;
    }
    for (int64_t i = 0; i < array_length(node); i++) {
        fill_tensor(tensor, array_item(node, i), position);
    }
}

/* ---- The tree ---- */

static Item *item_of_node(Context *ctx, json_object *node);

static Item *item_of_array(Context *ctx, const json_object *array) {
    Survey survey = {0};
    DType dtype = survey_array(array, &survey);
    if (dtype != DTYPE_NONE) {
        Tensor *tensor = tensor_new(ctx, dtype, survey.shape.ndim, survey.shape.sizes);
        if (tensor) fill_tensor(tensor, array, &(int64_t){0});
        return item_of_tensor(ctx, tensor);
    }
    SCOPED_ITEM list = item_new(ctx, ITEM_LIST);
    for (int64_t i = 0; list && i < array_length(array); i++) {
        if (!item_append(ctx, list, item_of_node(ctx, array_item(array, i)))) return NULL;
    }
    return item_take(&list);
}

static Item *item_of_object(Context *ctx, json_object *object) {
    SCOPED_ITEM record = item_new(ctx, ITEM_RECORD);
    struct json_object_iterator at = json_object_iter_begin(object);
    struct json_object_iterator end = json_object_iter_end(object);
    for (; record && !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        Item *item = item_of_node(ctx, json_object_iter_peek_value(&at));
        if (!record_put(ctx, record, bytes_of(json_object_iter_peek_name(&at)), item)) return NULL;
    }
    return item_take(&record);
}

static Item *item_of_node(Context *ctx, json_object *node) {
    if (!keep_going(ctx)) return NULL;
    switch (json_object_get_type(node)) {
    case json_type_null: return item_new(ctx, ITEM_NONE);
    case json_type_array: return item_of_array(ctx, node);
    case json_type_object: return item_of_object(ctx, node);
    case json_type_string:
        return item_of_text(
            ctx, (Bytes){json_object_get_string(node), json_object_get_string_len(node)});
    default: return item_of_number(ctx, number_of(node));
    }
}

/* ---- The text ---- */

static bool fail_at(Context *ctx, Bytes text, const char *at, const char *cause) {
    return fail(ctx, "%s on line %lld, at %s", cause, (long long)line_of(text, at),
                in_quotes((Bytes){at, min_int(bytes_end(text) - at, 24)}).text);
}

static bool check_utf8(Context *ctx, Bytes text) {
    for (Bytes rest = text; rest.length > 0;) {
        const char *at = rest.start;
        if (take_character(&rest) > 0) continue;
        fail_at(ctx, text, at, "it is not UTF-8 text");
        return hint(ctx, "name its encoding, as in encoding=\"cp1252\"");
    }
    return true;
}

/* json-c would silently clamp an integer that is too long, so those are looked for beforehand. */
static bool check_integers(Context *ctx, Bytes text) {
    bool in_string = false;
    for (const char *at = text.start, *end = bytes_end(text); at < end; at++) {
        if (*at == '"') in_string = !in_string;
        if (in_string && *at == '\\' && at + 1 < end) at++;
        if (in_string || (*at != '-' && !isdigit((unsigned char)*at))) continue;
        const char *start = at;
        bool is_whole = true;
        for (; at + 1 < end && strchr("0123456789+-.eE", at[1]); at++) {
            is_whole &= isdigit((unsigned char)at[1]) != 0;
        }
        Bytes limit = *start == '-' ? BYTES("-9223372036854775808") : BYTES("18446744073709551615");
        int64_t length = at + 1 - start;
        if (!is_whole || length < limit.length) continue;
        if (length > limit.length || memcmp(start, limit.start, (size_t)length) > 0) {
            fail_at(ctx, text, start, "an integer does not fit 64 bits");
            return hint(ctx, "write it as a string, or with .0 to make it a float");
        }
    }
    return true;
}

static bool refuse_json(Context *ctx, Bytes text, const char *at, enum json_tokener_error error) {
    if (error == json_tokener_error_depth) {
        return fail(ctx, "its JSON nests more than %d deep", MAX_ITEM_DEPTH);
    }
    if (at >= bytes_end(text)) return fail(ctx, "its JSON is cut short");
    if (error != json_tokener_success) return fail_at(ctx, text, at, "it is not valid JSON");
    fail_at(ctx, text, at, "more follows its JSON value");
    return hint(ctx, "`jq -s .` joins the values of JSON Lines into one array");
}

/* Feeds the text in pieces, for Ctrl-C, and then a NUL, which ends a number. */
static bool parse_tree(Context *ctx, json_tokener *tokener, Bytes text, json_object **root) {
    enum { PIECE = 1 << 20 };
    enum json_tokener_error error = json_tokener_continue;
    const char *at = text.start, *end = bytes_end(text);
    for (int length = 1; error == json_tokener_continue && length > 0;) {
        if (!keep_going(ctx)) return false;
        length = (int)min_int(end - at, PIECE);
        *root = json_tokener_parse_ex(tokener, length ? at : "", length ? length : 1);
        error = json_tokener_get_error(tokener);
        at += min_int((int64_t)json_tokener_get_parse_end(tokener), length);
        if (text.length > PIECE) report_progress(ctx, "loading", at - text.start, text.length);
    }
    while (at < end && isspace((unsigned char)*at)) at++;
    return (error == json_tokener_success && at == end) || refuse_json(ctx, text, at, error);
}

Item *json_parse(Context *ctx, Bytes text) {
    if (!check_utf8(ctx, text) || !check_integers(ctx, text)) return NULL;
    json_tokener *tokener = json_tokener_new_ex(MAX_ITEM_DEPTH + 1);
    if (!tokener) {
        fail_memory(ctx, 0);
        return NULL;
    }
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_ALLOW_TRAILING_CHARS);
    json_object *root = NULL;
    Item *item = parse_tree(ctx, tokener, text, &root) ? item_of_node(ctx, root) : NULL;
    json_object_put(root);
    json_tokener_free(tokener);
    return item;
}

Item *json_read(Context *ctx, Input *input, const FileOptions *options) {
    Bytes text;
    SCOPED_INPUT decoded = input_decode(ctx, input, options->encoding, &text);
    return decoded ? json_parse(ctx, text) : NULL;
}

const Format json_format = {.name = "json",
                            .extension = ".json",
                            .read = json_read,
                            .write = json_write,
                            .takes = TAKES_ENCODING,
                            .has_lists = true};
