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

/* On a line that is blank so far, as in a paste, Tab indents. */
static bool is_indenting(void) {
    int start = rl_point;
    while (start > 0 && strchr(" \t", rl_line_buffer[start - 1])) start--;
    return start == 0 || rl_line_buffer[start - 1] == '\n';
}

static int press_tab(int count, int key) {
    if (is_indenting()) return rl_insert_text("    ") < 0;
    /* Readline lists the matches on a second Tab only if it saw the first as its own command. */
    if (rl_last_func == press_tab) rl_last_func = rl_complete;
    return rl_complete(count, key);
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
    /* This comes before Readline reads .inputrc, which can then bind Tab anew. */
    if (!completion.interp) {
        rl_bind_key_in_map('\t', press_tab, emacs_standard_keymap);
        rl_bind_key_in_map('\t', press_tab, vi_insertion_keymap);
        rl_attempted_completion_function = complete;
        rl_completion_word_break_hook = word_breaks;
    }
    completion.interp = interp;
    completion.earlier = earlier;
}
