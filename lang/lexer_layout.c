/* What lies between tokens: blanks, comments, line ends, and a transcript's prompts and output. */
#include "lang/characters.h"
#include "lang/lexer.h"

#include <string.h>

enum { PROMPT_LENGTH = 3, TAB_WIDTH = 8 };

uint32_t lexer_skip_blanks(const Lexer *lexer, uint32_t at) {
    while (character_is_blank(lexer->text[at])) at++;
    return at;
}

/* The blanks before a prompt belong to it, and so does one after it. */
uint32_t lexer_skip_prompt(const Lexer *lexer, uint32_t line, const char *prompt) {
    uint32_t start = lexer_skip_blanks(lexer, line), end = start + PROMPT_LENGTH;
    if (strncmp(lexer->text + start, prompt, PROMPT_LENGTH) != 0) return line;
    if (lexer->text[end] == ' ') return end + 1;
    return prompt[0] == '>' || strchr("\t\n", lexer->text[end]) ? end : line;
}

static Indent indent_at(const char *at) {
    Indent indent = {0};
    for (; character_is_blank(*at); at++) {
        indent.columns += *at == '\t' ? TAB_WIDTH - indent.columns % TAB_WIDTH : 1;
        indent.bytes++;
        if (*at == '\f') indent = (Indent){0};
    }
    return indent;
}

static void start_transcript(Parser *parser, uint32_t line) {
    if (line < parser->transcript_from) parser->transcript_from = line;
    if (line < parser->python_from) parser->python_from = line;
}

/* Where the code of a line starts. In a transcript, a line with no prompt is output and has none,
 * unless a bracket is open; and so are the lines after it, up to the next `>>>`. */
static uint32_t code_of_line(const Lexer *lexer, uint32_t line, bool *in_output) {
    uint32_t code = lexer_skip_prompt(lexer, line, ">>>");
    if (code > line) {
        start_transcript(lexer->parser, line);
        *in_output = false;
        return code;
    }
    if (line < lexer->parser->transcript_from) return line;
    if (!*in_output) code = lexer_skip_prompt(lexer, line, "...");
    if (code > line || !lexer_in_block(lexer)) return code;
    *in_output = true;
    return line + (uint32_t)strcspn(lexer->text + line, "\n");
}

static void enter_line(const Lexer *lexer, Gap *gap, uint32_t line, bool *in_output) {
    uint32_t code = code_of_line(lexer, line, in_output);
    gap->indent = indent_at(lexer->text + code);
    gap->end = lexer_skip_blanks(lexer, code);
    gap->last_line_is_empty = lexer->text[gap->end] == '\0';
}

static uint32_t skip_backslash(const Lexer *lexer, uint32_t at) {
    return at < lexer->parser->transcript_from ? at + 2 : lexer_skip_prompt(lexer, at + 2, "...");
}

Gap lexer_gap(const Lexer *lexer, uint32_t start) {
    Gap gap = {.end = start, .line_end = NOWHERE};
    bool in_output = false;
    if (start == 0) enter_line(lexer, &gap, 0, &in_output);
    for (;;) {
        gap.end = lexer_skip_blanks(lexer, gap.end);
        const char *at = lexer->text + gap.end;
        if ((*at == '\n' || *at == '\0') && gap.line_end == NOWHERE) gap.line_end = gap.end;
        if (*at == '\n')
            enter_line(lexer, &gap, gap.end + 1, &in_output);
        else if (*at == '#')
            gap.end += (uint32_t)strcspn(at, "\n");
        else if (at[0] == '\\' && at[1] == '\n' && at[2] != '\0')
            gap.end = skip_backslash(lexer, gap.end);
        else
            return gap;
    }
}

Span lexer_text_until(const Lexer *lexer, uint32_t start, const char *stops) {
    enum { FURTHEST = 1000 };
    const char *text = lexer->text;
    start = lexer_skip_blanks(lexer, start);
    Span span = {start, start};
    int depth = 0;
    char quote = '\0';
    bool is_escaped = false;
    for (uint32_t at = start; text[at] != '\0' && text[at] != '\n'; at++) {
        char byte = text[at];
        if (at - start >= FURTHEST && !character_continues(byte)) break;
        if (quote) {
            if (byte == quote && !is_escaped) quote = '\0';
            is_escaped = byte == '\\' && !is_escaped;
        } else {
            if (byte == '#' || (depth == 0 && strchr(stops, byte))) break;
            depth += (strchr("([{", byte) != NULL) - (strchr(")]}", byte) != NULL);
            if (depth < 0) break;
            if (character_is_quote(byte)) quote = byte;
        }
        if (!character_is_blank(byte)) span.end = at + 1;
    }
    return span;
}
