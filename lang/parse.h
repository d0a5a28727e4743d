/* Source text to a syntax tree. */
#ifndef TSR_LANG_PARSE_H
#define TSR_LANG_PARSE_H

#include "lang/ast.h"

enum { MAX_SOURCE_BYTES = 1 << 30 };

/* `allocate` gives memory aligned as malloc's is, or NULL. `release` is never given NULL. */
typedef struct SyntaxAllocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
} SyntaxAllocator;

typedef struct SyntaxError {
    Span span;
    char message[200];
    char hint[400];     /* empty when there is none */
    bool incomplete;    /* more lines could complete the text, so a REPL should read on */
    bool out_of_memory; /* nothing is known to be wrong with the text */
} SyntaxError;

/* Owns its nodes, and a copy of the source's name and text. The copy has no byte order mark, and
 * its lines end in \n alone. Spans count in the copy. */
typedef struct SyntaxTree {
    Source source;
    const Ast *root;   /* a BLOCK, or NULL when the parse failed */
    SyntaxError error; /* why it failed; the span is in `source` */
} SyntaxTree;

/* Parses a program whose first line has the number `first_line`. A syntax error gives a tree with
 * no root, so that the error can quote its source. Gives NULL when memory does not even suffice for
 * that. The text needs no NUL after it. The caller frees the tree. */
SyntaxTree *syntax_parse(const SyntaxAllocator *allocator, const char *name, const char *text,
                         size_t length, uint32_t first_line);

/* Accepts NULL. */
void syntax_tree_free(SyntaxTree *tree);

/* The reserved words in turn, then NULL. */
const char *syntax_keyword(size_t index);

/* Whether a program could use this text as a variable's name. */
bool syntax_is_name(const char *text, size_t length);

#endif
