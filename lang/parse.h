/* Source text to a syntax tree.
 *
 * The text alone fixes which code is Python's. `def` and `lambda` are, with all that they hold, and
 * `fn` and `=>` are not. Top-level code is Python's in a source whose name ends in `.py`, and from
 * the first statement on that has, outside any function, an import statement, a `>>>` prompt, or an
 * `np.` whose `np` is bound neither in the text nor by the host. */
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

typedef struct SyntaxOptions {
    uint32_t first_line;   /* the number of the text's first line */
    bool starts_in_python; /* as a REPL's entry does after one that ended in Python */
    bool np_is_bound;      /* the host has a variable `np` */
} SyntaxOptions;

/* Owns its nodes, and a copy of the source's name and text. The copy has no byte order mark, and
 * its lines end in \n alone. Spans count in the copy. */
typedef struct SyntaxTree {
    Source source;
    const Ast *root;     /* a BLOCK, or NULL when the parse failed */
    SyntaxError error;   /* why it failed; the span is in `source` */
    bool ends_in_python; /* top-level code that followed the text would be Python's */
    bool ends_in_block;  /* no empty line has ended the last indented block, so a REPL reads on */
} SyntaxTree;

/* A syntax error gives a tree with no root, so that the error can quote its source. Gives NULL when
 * memory does not even suffice for that. The text needs no NUL after it. The caller frees the tree.
 */
SyntaxTree *syntax_parse(const SyntaxAllocator *allocator, const char *name, const char *text,
                         size_t length, SyntaxOptions options);

/* Accepts NULL. */
void syntax_tree_free(SyntaxTree *tree);

/* The reserved words in turn, then NULL. */
const char *syntax_keyword(size_t index);

/* Whether a program could use this text as a variable's name. */
bool syntax_is_name(const char *text, size_t length);

#endif
