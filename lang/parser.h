/* The state of one parse, which the lexer, the grammar's actions and the checks share.
 * Only the first failure is recorded. After it, calls go on but have no effect. */
#ifndef TSR_LANG_PARSER_H
#define TSR_LANG_PARSER_H

#include "lang/arena.h"

#define NOWHERE UINT32_MAX

typedef struct Parser {
    AstArena *arena;
    const Source *source;
    SyntaxError *error;
    Ast *root;
    uint32_t python_from;     /* where top-level code starts to be Python's, or NOWHERE */
    uint32_t transcript_from; /* the first line with a `>>>`, or NOWHERE */
    Span last_doubt; /* the last word read as a name that Python code might have as a keyword */
    bool ends_in_block;
    bool failed;
    bool rejected;   /* the grammar has no place for the last token */
    Ast placeholder; /* stands for any node after a failure, so that no action meets NULL */
} Parser;

/* Memory that lives as long as the tree. Fails the parse and gives NULL when there is none. */
void *parser_allocate(Parser *parser, size_t size);

void parser_out_of_memory(Parser *parser);
void parser_too_deep(Parser *parser, Span span);

/* Fails the parse. Gives whether this is its first failure: only then may a hint follow. */
__attribute__((format(printf, 3, 4))) bool parser_fail(Parser *parser, Span span,
                                                       const char *format, ...);

/* Adds to the hint of the failure. */
__attribute__((format(printf, 2, 3))) void parser_hint(Parser *parser, const char *format, ...);

/* Fails the parse with a fixed message and hint. */
void parser_refuse(Parser *parser, Span span, const char *message, const char *hint);

#endif
