/* Blocks after a colon. The colon is their OPEN_BLOCK, and an empty CLOSE_BLOCK stands where they
 * end, so the grammar knows only one kind of block. Between braces, and at the top level of tsr
 * code, indentation means nothing. */
#include "lang/characters.h"
#include "lang/lexer.h"

static int order(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static Span first_character(const Lexer *lexer, const Gap *gap) {
    return token_symbol(lexer->text, gap->end).span;
}

/* Whether the next line starts left of `other` (-1), under it, or right of it (1). */
static int compare_indent(Lexer *lexer, const Gap *gap, Indent other) {
    int side = order(gap->indent.columns, other.columns);
    if (side != order(gap->indent.bytes, other.bytes))
        parser_refuse(lexer->parser, first_character(lexer, gap),
                      "the indentation mixes tabs and spaces",
                      "indent the whole block with spaces, or with tabs");
    return side;
}

/* As in MATLAB's and R's `for i in 1:n`. */
static bool at_range_colon(const Lexer *lexer, Token colon) {
    const char *after = lexer->text + colon.span.end;
    bool runs_on = character_is_digit(*after) || characters_in_name(after, lexer->end) > 0;
    return lexer->statement.kind == TOKEN_FOR && lexer->previous.kind == TOKEN_NUMBER && runs_on &&
           !lexer_in_python(lexer);
}

static void refuse_missing_body(Lexer *lexer, Token colon, const Gap *gap) {
    Parser *parser = lexer->parser;
    if (!parser_fail(parser, colon.span, "an indented block must follow this ':'")) return;
    parser_hint(parser, "indent its lines further than the '%.*s'; an empty block is pass",
                SPAN_TEXT(lexer, lexer->statement.span));
    parser->error->incomplete = lexer->text[gap->end] == '\0' && !gap->last_line_is_empty;
}

static Token open_block(Lexer *lexer, Token colon) {
    Gap gap = lexer_gap(lexer, colon.span.end);
    bool is_indented = gap.line_end != NOWHERE;
    if (is_indented &&
        (lexer->text[gap.end] == '\0' || compare_indent(lexer, &gap, lexer->indent) <= 0))
        refuse_missing_body(lexer, colon, &gap);
    colon.kind = TOKEN_OPEN_BLOCK;
    lexer_open(lexer, colon, (Quoting){0});
    Bracket *block = lexer_innermost(lexer);
    block->extent = is_indented ? EXTENT_INDENTED : EXTENT_LINE;
    block->header = lexer->indent;
    block->body = gap.indent;
    block->is_branch = lexer->statement.kind == TOKEN_IF || lexer->statement.kind == TOKEN_ELIF;
    return colon;
}

Token lexer_colon(Lexer *lexer, Token colon) {
    Bracket *bracket = lexer_innermost(lexer);
    if (bracket->open_lambdas > 0) {
        bracket->open_lambdas--;
        return colon;
    }
    bool ends_header = lexer_in_block(lexer) && !lexer_at_statement_start(lexer) &&
                       token_heads_block(lexer->statement) && !at_range_colon(lexer, colon);
    return ends_header ? open_block(lexer, colon) : colon;
}

static void refuse_deeper_line(Lexer *lexer, const Gap *gap, const char *hint) {
    parser_refuse(lexer->parser, first_character(lexer, gap),
                  "this line is indented, but no block starts before it", hint);
}

/* The line after a block must not start right of the block's header. */
static void check_line_after(Lexer *lexer, const Gap *gap, const Bracket *block) {
    if (compare_indent(lexer, gap, block->header) <= 0) return;
    if (block->extent == EXTENT_LINE)
        refuse_deeper_line(lexer, gap,
                           "a block that starts on its header's line ends with that line");
    else
        parser_refuse(lexer->parser, first_character(lexer, gap),
                      "this line's indentation matches no block around it",
                      "line it up with the block above it, or with that block's header");
}

bool lexer_ends_block(Lexer *lexer, const Gap *gap) {
    const Bracket *block = lexer_innermost(lexer);
    char next = lexer->text[gap->end];
    if (block->extent == EXTENT_BRACKETED) return false;
    if (next == '}') return true;
    if (gap->line_end == NOWHERE || token_continues_line(lexer->previous)) return false;
    if (next == '\0') {
        bool can_go_on = block->extent == EXTENT_INDENTED || block->is_branch;
        lexer->parser->ends_in_block |= can_go_on && !gap->last_line_is_empty;
        return true;
    }
    if (block->extent == EXTENT_INDENTED && compare_indent(lexer, gap, block->body) >= 0)
        return false;
    check_line_after(lexer, gap, block);
    return true;
}

void lexer_check_indent(Lexer *lexer, const Gap *gap) {
    const Bracket *block = lexer_innermost(lexer);
    bool is_script = lexer->depth == 0 && gap->end < lexer->parser->transcript_from;
    bool is_first = lexer->previous.span.end == 0;
    bool is_deeper = block->extent == EXTENT_INDENTED
                         ? gap->indent.columns > block->body.columns
                         : is_script && !is_first && lexer_in_python(lexer) &&
                               gap->indent.columns > lexer->indent.columns;
    if (is_deeper && lexer->text[gap->end] != '\0')
        refuse_deeper_line(lexer, gap, "line it up with the line above, or end that one with ':'");
}
