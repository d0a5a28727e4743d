#include "interp/hosts/command/file_options.h"

#include "interp/print/unicode.h"
#include "ops/formats/io/blame.h"

#include <stdlib.h>

static bool take_prefix(Bytes *name, const char *prefix) {
    bool has_it = bytes_begin(*name, bytes_of(prefix));
    if (has_it) *name = bytes_after(*name, (int64_t)strlen(prefix));
    return has_it;
}

static const FileOption *find_option(Bytes name, Direction direction) {
    char spelled[32];
    if (name.length > (int64_t)sizeof spelled) return NULL;
    for (int64_t i = 0; i < name.length; i++)
        spelled[i] = name.start[i] == '-' ? '_' : name.start[i];
    return file_option_named((Bytes){spelled, name.length}, direction);
}

static Value string_of(Context *ctx, Bytes text) {
    return value_checked_string(ctx, text.start, (size_t)text.length, "its value");
}

static Value value_of_word(Context *ctx, FileOptionKind kind, Bytes word) {
    if (kind == OPTION_CHARACTER && (bytes_are(word, "\\t") || bytes_are(word, "tab")))
        word = BYTES("\t");
    bool is_truth = bytes_are_word(word, "true") || bytes_are_word(word, "false");
    if (is_truth && (kind == OPTION_FLAG || kind == OPTION_CHOICE || kind == OPTION_COLUMNS))
        return value_bool(bytes_are_word(word, "true"));
    char *end = NULL;
    long long count = kind == OPTION_COUNT ? strtoll(word.start, &end, 10) : 0;
    return word.length > 0 && end == bytes_end(word) ? value_int(count) : string_of(ctx, word);
}

/* Names have commas between them. */
static bool set_from_text(Context *ctx, FileRequest *request, const FileOption *option,
                          const char *text) {
    for (const char *end;; text = end + 1) {
        end = option->kind == OPTION_COLUMNS ? strchrnul(text, ',') : text + strlen(text);
        SCOPED_VALUE value = value_of_word(ctx, option->kind, bytes_between(text, end));
        if (!request_set(ctx, request, option, value)) return false;
        if (!*end) return true;
    }
}

FlagOutcome take_file_flag(Context *ctx, FileFlags *flags, const char *word, const char *next) {
    const char *equals = strchrnul(word, '=');
    Bytes name = bytes_between(word, equals);
    if (!take_prefix(&name, "--")) return FLAG_UNKNOWN;
    bool is_saving = take_prefix(&name, "to-"), is_negated = take_prefix(&name, "no-");
    const FileOption *option = find_option(name, is_saving ? FOR_SAVING : FOR_LOADING);
    bool is_switch = option && (option->kind == OPTION_FLAG || option->kind == OPTION_CHOICE);
    if (!option || (is_negated && (!is_switch || *equals))) return FLAG_UNKNOWN;
    const char **first = is_saving ? &flags->first_saving : &flags->first_loading;
    if (!*first) *first = word;
    const char *text = *equals ? equals + 1 : !is_switch ? next : is_negated ? "false" : "true";
    if (!text) {
        fail(ctx, "%s needs a value after it", word);
    } else if (!set_from_text(ctx, is_saving ? &flags->saving : &flags->loading, option, text)) {
        blame(ctx, "%.*s", (int)(equals - word), word);
    } else {
        return *equals || is_switch ? FLAG_ALONE : FLAG_WITH_NEXT;
    }
    return FLAG_FAILED;
}
