#include "interp/hosts/command/repl/completion.h"

#include "interp/hosts/shared/candidates.h"
#include "interp/hosts/shared/openings.h"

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
    quote[0] = find_openings(text_string(&text)).quote;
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
    rl_completion_append_character = find_openings(text_string(&text)).quote;
    SCOPED_VALUE words = text.failed ? FAILED
                                     : completion_candidates(completion.interp, text_string(&text),
                                                             text.length - (end - start));
    /* For None, Readline goes on to complete a path. */
    rl_attempted_completion_over = !is_none(words);
    if (words.kind != VALUE_LIST) return NULL;
    completion.words = words;
    return rl_completion_matches(word, next_word);
}

/* Through its callback interface, Readline cannot ask before a long list, so this cuts it. */
static void list_matches(char **matches, int count, int widest) {
    enum { MOST_ROWS = 12 };
    int rows, columns;
    rl_get_screen_size(&rows, &columns);
    int64_t room =
        max_int((columns - 1) / (widest + 2), 1) * min_int(max_int(rows - 3, 1), MOST_ROWS);
    int shown = (int)min_int(count, room);
    char *first_hidden = matches[shown + 1];
    matches[shown + 1] = NULL;
    rl_display_match_list(matches, shown, widest);
    matches[shown + 1] = first_hidden;
    if (shown < count) fprintf(rl_outstream, "and %d more; type a little further\n", count - shown);
    rl_forced_update_display();
}

void completion_start(Interp *interp, const Text *earlier) {
    rl_attempted_completion_function = complete;
    rl_completion_word_break_hook = word_breaks;
    rl_completion_display_matches_hook = list_matches;
    completion.interp = interp;
    completion.earlier = earlier;
}
