#include "interp/hosts/shared/candidates.h"

#include "interp/debug/view.h"
#include "interp/hosts/shared/lookup.h"
#include "interp/hosts/shared/openings.h"
#include "interp/library/library.h"
#include "interp/print/unicode.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "lang/parse.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Interp *interp;
    Context *ctx;
    const char *text, *word;
    Value found;
} Search;

/* ---- Offering words. Without memory, there are just fewer. ---- */

static bool is_wanted(const Search *search, const char *word) {
    return strncmp(word, search->word, strlen(search->word)) == 0;
}

static void offer(Search *search, const char *word, const char *suffix) {
    if (!is_wanted(search, word)) return;
    SCOPED_TEXT text = {0};
    text_printf(&text, "%s%s", word, suffix);
    list_push(search->ctx, search->found, value_of_text(search->ctx, &text));
}

/* A key that needs escapes is not offered, since it would reach the terminal as it is. */
static void offer_quoted_keys(Search *search, const Dict *dict) {
    for (int64_t i = 0; i < dict->count; i++) {
        Value key = dict->entries[i].key;
        if (key.kind != VALUE_STRING) continue;
        SCOPED_TEXT literal = {0};
        print_quoted(&literal, key.string->bytes, key.string->length);
        if (literal.length == key.string->length + 2) offer(search, key.string->bytes, "");
    }
}

static void offer_named_keys(Search *search, Value dict, bool only_functions) {
    for (int64_t i = 0; dict.kind == VALUE_DICT && i < dict.dict->count; i++) {
        DictEntry entry = dict.dict->entries[i];
        if (entry.key.kind == VALUE_STRING && (!only_functions || is_callable(entry.value)) &&
            syntax_is_name(entry.key.string->bytes, entry.key.string->length))
            offer(search, entry.key.string->bytes, "");
    }
}

static void offer_names(Search *search, bool only_functions) {
    SCOPED_VALUE variables = interp_variables(search->interp);
    SCOPED_VALUE names = library_names(search->interp);
    SCOPED_VALUE nearest = variables_in_view(search->interp);
    offer_named_keys(search, nearest, only_functions);
    offer_named_keys(search, variables, only_functions);
    for (int64_t i = 0; !failed(names) && i < names.list->count; i++) {
        const char *name = names.list->items[i].string->bytes;
        if (is_wanted(search, name) && !strchr(name, '.') &&
            (!only_functions || is_callable(library_find(search->interp, name))))
            offer(search, name, "");
    }
}

static void offer_words(Search *search, const char *words) {
    char word[LONGEST_NAME];
    for (int length; sscanf(words, "%255s%n", word, &length) == 1; words += length)
        offer(search, word, "");
}

/* Any function may follow a dot. Until a letter narrows them, only the usual ones are offered. */
static void offer_after_dot(Search *search, Value owner) {
    offer_named_keys(search, owner, false);
    if (search->found.list->count > 0) return;
    if (owner.kind != VALUE_DICT && owner.kind != VALUE_STRING)
        offer_words(search, "shape ndim size dtype T mT");
    if (search->word[0]) {
        offer_names(search, true);
    } else if (owner.kind == VALUE_STRING) {
        offer_words(search, "endswith find format join lower replace split startswith strip upper");
    } else {
        offer_words(
            search,
            "all any argmax argmin argsort astype clip cumsum first flatten item last max mean min "
            "prod reshape round sort squeeze std sum tolist transpose unique var");
    }
}

static void offer_parameters(Search *search, Value function) {
    if (!is_callable(function)) return;
    SCOPED_VALUE manual = function_manual(search->interp, function);
    Value names = member_of(search->interp, manual, "parameters");
    for (int64_t i = 0; names.kind == VALUE_LIST && i < names.list->count; i++)
        offer(search, names.list->items[i].string->bytes, "=");
}

/* The function whose argument starts with the word, or None. */
static Value function_being_called(const Search *search, const Openings *open) {
    const char *before = search->word;
    while (before > search->text && isspace((unsigned char)before[-1])) before--;
    if (open->depth == 0 || before == search->text || !strchr("(,", before[-1])) return NONE;
    int64_t bracket = open->brackets[(open->depth - 1) % TRACKED_DEPTH];
    return search->text[bracket] == '(' ? value_before(search->interp, search->text, bracket)
                                        : NONE;
}

static void offer_in_code(Search *search, const Openings *open) {
    int64_t start = search->word - search->text;
    if (start > 0 && search->word[-1] == '.') {
        offer_after_dot(search, value_before(search->interp, search->text, start - 1));
        return;
    }
    offer_parameters(search, function_being_called(search, open));
    if (search->found.list->count > 0 && !search->word[0]) return;
    offer_names(search, false);
    for (size_t i = 0; syntax_keyword(i); i++) offer(search, syntax_keyword(i), "");
    offer_words(search, "def del from global lambda nonlocal raise with");
}

Value completion_candidates(Interp *interp, const char *text, int64_t word_start) {
    Openings open = find_openings(text);
    Search search = {interp, interp_context(interp), text, text + word_start, NONE};
    bool is_key = open.quote && word_start > 1 && text[word_start - 2] == '[';
    Value dict = is_key ? value_before(interp, text, word_start - 2) : NONE;
    if (open.quote && dict.kind != VALUE_DICT) return NONE;
    if (failed(search.found = list_new(search.ctx, 0))) return FAILED;
    if (open.quote) {
        offer_quoted_keys(&search, dict.dict);
    } else {
        offer_in_code(&search, &open);
    }
    return search.found;
}

/* ---- For hosts with no completer ---- */

static Value path_candidates(Interp *interp, const char *typed) {
    Context *ctx = interp_context(interp);
    Search search = {interp, ctx, typed, typed, list_new(ctx, 0)};
    const char *slash = strrchr(typed, '/'), *name = slash ? slash + 1 : typed;
    SCOPED_TEXT folder = {0};
    text_add_bytes(&folder, typed, name - typed);
    DIR *listing = failed(search.found) ? NULL : opendir(slash ? text_string(&folder) : ".");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        SCOPED_TEXT path = {0};
        text_add(&path, text_string(&folder));
        print_harmless(&path, entry->d_name, strlen(entry->d_name), "");
        if (entry->d_name[0] != '.' || name[0] == '.')
            offer(&search, text_string(&path), entry->d_type == DT_DIR ? "/" : "");
    }
    if (listing) closedir(listing);
    return search.found;
}

static int in_order(const void *a, const void *b) {
    return string_order(((const Value *)a)->string, ((const Value *)b)->string);
}

static void sort_without_repeats(List *words) {
    if (words->count == 0) return;
    qsort(words->items, words->count, sizeof(Value), in_order);
    int64_t kept = 1;
    for (int64_t i = 1; i < words->count; i++) {
        if (in_order(&words->items[kept - 1], &words->items[i]) == 0) {
            value_release(words->items[i]);
        } else {
            words->items[kept++] = words->items[i];
        }
    }
    words->count = kept;
}

Value completions(Interp *interp, const char *text, int64_t *word_start) {
    char quote = find_openings(text).quote;
    int64_t start = (int64_t)strlen(text);
    while (start > 0 && (quote ? text[start - 1] != quote : is_name_byte(text[start - 1]))) start--;
    *word_start = start;
    Value words = completion_candidates(interp, text, start);
    if (is_none(words)) words = path_candidates(interp, text + start);
    if (!failed(words)) sort_without_repeats(words.list);
    return words;
}
