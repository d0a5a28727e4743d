#include "interp/command/completion.h"

#include "interp/command/candidates.h"

#include <stdio.h>
#include <string.h>

#include <readline/readline.h>

static struct {
    Interp *interp;
    const Text *earlier;
    Value words; /* While Readline collects them. */
} completion;

static void text_to_cursor(Text *text) {
    text_add(text, text_string(completion.earlier));
    text_add_bytes(text, rl_line_buffer, rl_point);
}

/* The word is all of an open string, or else a name. */
static char *word_breaks(void) {
    static char between_names[] = " \t\n!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~", quote[2];
    SCOPED_TEXT text = {0};
    text_to_cursor(&text);
    quote[0] = open_quote(text_string(&text));
    return quote[0] ? quote : between_names;
}

static char *next_word(const char *word, int call_count) {
    (void)word;
    const List *words = completion.words.list;
    return call_count < words->count ? strdup(words->items[call_count].string->bytes) : NULL;
}

static char **complete(const char *word, int start, int end) {
    SCOPED_TEXT text = {0};
    text_to_cursor(&text);
    rl_completion_append_character = open_quote(text_string(&text));
    SCOPED_VALUE words = text.failed ? FAILED
                                     : completion_candidates(completion.interp, text_string(&text),
                                                             text.length - (end - start));
    /* For None, Readline goes on to complete a path. */
    rl_attempted_completion_over = !is_none(words);
    if (words.kind != VALUE_LIST) return NULL;
    completion.words = words;
    return rl_completion_matches(word, next_word);
}

void completion_start(Interp *interp, const Text *earlier) {
    rl_attempted_completion_function = complete;
    rl_completion_word_break_hook = word_breaks;
    completion.interp = interp;
    completion.earlier = earlier;
}
