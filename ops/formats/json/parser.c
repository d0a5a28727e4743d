/* Recursive descent, where each value goes straight to its column. Records mostly repeat the keys
 * of the one before, so a key is first compared with the one that came next last time. */
#include "ops/formats/json/parser.h"

#include "ops/base/decimal.h"

#include <math.h>

static inline bool refuse_here(JsonParser *parser) {
    return json_refuse(parser, FAULT_SYNTAX, parser->at);
}

static inline bool check_memory(JsonParser *parser, bool has_memory) {
    return LIKELY(has_memory) || json_refuse(parser, FAULT_MEMORY, parser->at);
}

/* The next character that is no blank, or NUL at the end. */
static inline char peek(JsonParser *parser) {
    parser->at = json_skip_blanks(parser->at, parser->end);
    return parser->at < parser->end ? *parser->at : '\0';
}

/* ---- Single values ---- */

static inline bool add_number(JsonParser *parser, JsonColumn *column, JsonKind kind,
                              JsonNumber number) {
    if (!check_memory(parser, json_column_push(column, kind))) return false;
    column->numbers[column->count - 1] = number;
    return true;
}

static inline bool add_string(JsonParser *parser, JsonColumn *column, Bytes string) {
    bool stays = string.start != parser->unescaped.bytes;
    return check_memory(parser, json_column_push(column, JSON_STRING) &&
                                    json_column_set_string(column, string, stays));
}

static inline bool take_word(JsonParser *parser, Bytes word) {
    Bytes rest = bytes_between(parser->at, parser->end);
    if (bytes_begin(rest, word)) {
        parser->at += word.length;
        return true;
    }
    return json_refuse(parser, FAULT_SYNTAX, bytes_begin(word, rest) ? parser->end : parser->at);
}

static inline bool parse_word(JsonParser *parser, JsonColumn *column, Bytes word, JsonKind kind) {
    return take_word(parser, word) && check_memory(parser, json_column_push(column, kind));
}

/* Python writes these. */
static bool parse_unusual(JsonParser *parser, JsonColumn *column, Bytes word, double real) {
    if (!take_word(parser, word)) return false;
    return column->takes_text ? add_string(parser, column, word)
                              : add_number(parser, column, JSON_REAL, (JsonNumber){.real = real});
}

static bool fits_64_bits(const Numeral *numeral) {
    uint64_t value = 0;
    for (int64_t i = 0; i < numeral->mantissa.length; i++) {
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, numeral->mantissa.start[i] - '0', &value))
            return false;
    }
    return !numeral->is_negative || value <= (uint64_t)INT64_MAX + 1;
}

static inline bool parse_number(JsonParser *parser, JsonColumn *column) {
    const char *start = parser->at;
    Numeral numeral;
    const char *after = scan_numeral(start, parser->end, '.', &numeral);
    if (UNLIKELY(!after)) return parse_unusual(parser, column, BYTES("-Infinity"), -INFINITY);
    if (numeral.is_whole && *start == '0' && numeral.digits) return refuse_here(parser);
    parser->at = after;
    if (column->takes_text) return add_string(parser, column, bytes_between(start, after));
    if (!numeral.is_whole)
        return add_number(parser, column, JSON_REAL,
                          (JsonNumber){.real = numeral_to_double(&numeral)});
    if (numeral.digit_count > 18 && !fits_64_bits(&numeral))
        return json_refuse(parser, FAULT_LONG_INTEGER, start);
    bool is_natural = !numeral.is_negative && numeral.digits > INT64_MAX;
    return add_number(
        parser, column, is_natural ? JSON_NATURAL : JSON_INTEGER,
        (JsonNumber){.natural = numeral.is_negative ? -numeral.digits : numeral.digits});
}

/* ---- Objects ---- */

static bool parse_value(JsonParser *parser, JsonColumn *column, int depth);

static bool is_asked_as_text(const JsonParser *parser, Bytes name) {
    for (int64_t i = 0; parser->as_text && i < parser->as_text->count; i++) {
        if (bytes_equal(strings_at(parser->as_text, i), name)) return true;
    }
    return false;
}

static inline bool take_key_if(JsonParser *parser, Bytes name) {
    const char *at = parser->at;
    if (parser->end - at < name.length + 2 || at[name.length + 1] != '"' || *at != '"')
        return false;
    for (int64_t i = 0; i < name.length; i++) {
        if (at[i + 1] != name.start[i]) return false;
    }
    parser->at += name.length + 2;
    return true;
}

/* Gives the key's code, and adds it to *list unless the object has had it. NO_CODE on failure. */
static int32_t parse_new_key(JsonParser *parser, JsonColumn *column, int32_t *list) {
    const char *start = parser->at;
    JsonKeys *keys = column->keys;
    Bytes name;
    bool is_quoted = start < parser->end && (*start == '"' || *start == '\'');
    if (!(is_quoted ? json_parse_string(parser, &name) : refuse_here(parser))) return NO_CODE;
    int32_t key = json_key_add(keys, name, column->takes_text || is_asked_as_text(parser, name));
    if (!check_memory(parser, key != NO_CODE)) return NO_CODE;
    const JsonColumn *field = keys->fields[key];
    if (field->count > 0 && json_owner(field, field->count - 1) == column->count - 1) {
        if (!parser->repeated_key) parser->repeated_key = start;
        return key;
    }
    int32_t longer = json_key_list(keys, *list, key);
    if (!check_memory(parser, longer != NO_CODE)) return NO_CODE;
    if (*start == '"' && name.start == start + 1) keys->lists[*list].likely_next = longer;
    *list = longer;
    return key;
}

static inline int32_t parse_key(JsonParser *parser, JsonColumn *column, int32_t *list) {
    const JsonKeys *keys = column->keys;
    int32_t likely = keys->lists[*list].likely_next, key = keys->lists[likely].key;
    if (!likely || !take_key_if(parser, vocabulary_string(keys->names, key)))
        return parse_new_key(parser, column, list);
    *list = likely;
    return key;
}

static inline bool parse_member(JsonParser *parser, JsonColumn *column, int32_t *list, int depth) {
    peek(parser);
    int32_t key = parse_key(parser, column, list);
    if (key == NO_CODE) return false;
    if (peek(parser) != ':') return refuse_here(parser);
    parser->at++;
    JsonColumn *field = column->keys->fields[key];
    if (!parse_value(parser, field, depth)) return false;
    if (LIKELY(!field->owners && field->count == column->count)) return true;
    if (!check_memory(parser, json_field_list_owners(field))) return false;
    field->owners[field->count - 1] = column->count - 1;
    return true;
}

static inline bool open_container(JsonParser *parser, JsonColumn *column, JsonKind kind,
                                  int depth) {
    if (depth > MAX_ITEM_DEPTH) return json_refuse(parser, FAULT_DEPTH, parser->at);
    parser->at++;
    return check_memory(parser, json_column_push(column, kind));
}

static bool parse_object(JsonParser *parser, JsonColumn *column, int depth) {
    if (!open_container(parser, column, JSON_OBJECT, depth)) return false;
    int32_t list = 0;
    for (char next = peek(parser); next != '}'; parser->at += next == ',') {
        if (!parse_member(parser, column, &list, depth)) return false;
        next = peek(parser);
        if (next != ',' && next != '}') return refuse_here(parser);
        if (parser->ctx->interrupted) return json_refuse(parser, FAULT_INTERRUPTED, parser->at);
    }
    parser->at++;
    column->codes[column->count - 1] = list;
    return true;
}

/* ---- Arrays and lines ---- */

static bool parse_array(JsonParser *parser, JsonColumn *column, int depth) {
    if (!open_container(parser, column, JSON_ARRAY, depth)) return false;
    if (peek(parser) == ']') {
        parser->at++;
        return true;
    }
    if (!json_parse_run(parser, &(JsonRun){column->elements, .depth = depth})) return false;
    column->offsets[column->count] = column->elements->count;
    return true;
}

static inline bool parse_separator(JsonParser *parser, JsonRun *run) {
    const char *start = parser->at;
    char next = peek(parser);
    if (run->depth == 0) {
        size_t length = (size_t)(parser->at - start);
        run->has_ended = parser->at == parser->end;
        return run->has_ended || memchr(start, '\n', length) || memchr(start, '\r', length) ||
               json_refuse(parser, FAULT_MORE_FOLLOWS, parser->at);
    }
    if (next != ',' && next != ']') return refuse_here(parser);
    parser->at++;
    run->has_ended = next == ']';
    if (!run->has_ended) peek(parser);
    return true;
}

bool json_parse_stretch(JsonParser *parser, JsonRun *run, const char *pause) {
    do {
        if (!parse_value(parser, run->column, run->depth)) return false;
        run->separator.start = parser->at;
        if (!parse_separator(parser, run)) return false;
    } while (!run->has_ended && parser->at < pause);
    run->separator.length = parser->at - run->separator.start;
    return true;
}

static bool parse_value(JsonParser *parser, JsonColumn *column, int depth) {
    Bytes string;
    char first = peek(parser);
    if (is_digit(first) || first == '-') return parse_number(parser, column);
    switch (first) {
    case '"': return json_parse_string(parser, &string) && add_string(parser, column, string);
    case '{': return parse_object(parser, column, depth + 1);
    case '[': return parse_array(parser, column, depth + 1);
    case 't': return parse_word(parser, column, BYTES("true"), JSON_TRUE);
    case 'f': return parse_word(parser, column, BYTES("false"), JSON_FALSE);
    case 'n': return parse_word(parser, column, BYTES("null"), JSON_NULL);
    case 'N': return parse_unusual(parser, column, BYTES("NaN"), NAN);
    case 'I': return parse_unusual(parser, column, BYTES("Infinity"), INFINITY);
    default: return refuse_here(parser);
    }
}
