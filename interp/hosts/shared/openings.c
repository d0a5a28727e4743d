#include "interp/hosts/shared/openings.h"

#include "lang/characters.h"
#include "ops/base/context.h"

#include <string.h>

static bool is_between_statements(const char *text, const Openings *open) {
    return open->depth == 0 || text[open->brackets[(open->depth - 1) % TRACKED_DEPTH]] == '{';
}

static void start_line(const char *text, const char *line, Openings *open) {
    if (!is_between_statements(text, open) || open->last_mark == '\\') return;
    open->has_indented_block |= open->last_mark == ':';
    if (!strchr("\n#", line[strspn(line, " \t")])) open->statement = line;
}

Openings find_openings(const char *text) {
    Openings open = {.statement = text};
    for (const char *at = text; *at; at++) {
        if (open.quote) {
            if (*at == open.quote) open.quote = 0;
            at += *at == '\\' && at[1];
        } else if (*at == '#') {
            at = strchrnul(at, '\n') - 1;
        } else if (*at == '\n') {
            start_line(text, at + 1, &open);
        } else if (!character_is_blank(*at)) {
            open.last_mark = *at;
            if (character_is_quote(*at)) open.quote = *at;
            if (strchr("([{", *at)) open.brackets[open.depth++ % TRACKED_DEPTH] = at - text;
            if (strchr(")]}", *at) && open.depth > 0) open.depth--;
        }
    }
    return open;
}

static bool leaves_block(const char *statement) {
    static const char *const words[] = {"return", "pass", "break", "continue", "raise"};
    size_t length = characters_in_name(statement, statement + strlen(statement));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strlen(words[i]) == length && memcmp(statement, words[i], length) == 0) return true;
    return false;
}

static int indentation_after_statement(const char *text, const Openings *open) {
    int blanks = (int)strspn(open->statement, " ");
    if (!is_between_statements(text, open) || strchr(":{", open->last_mark))
        return blanks + INDENT_WIDTH;
    bool steps_back = open->depth == 0 && leaves_block(open->statement + blanks);
    return steps_back && blanks >= INDENT_WIDTH ? blanks - INDENT_WIDTH : blanks;
}

int next_indentation(const char *text, const Openings *open) {
    if (open->quote) return 0;
    if (open->has_indented_block) return indentation_after_statement(text, open);
    int blanks = 0;
    for (int64_t i = 0; i < open->depth && i < TRACKED_DEPTH; i++)
        blanks += text[open->brackets[i]] == '{' ? INDENT_WIDTH : 0;
    return blanks;
}
