#include "lang/parse.h"

#include "lang/characters.h"
#include "lang/check.h"
#include "lang/engine.h"
#include "lang/hints.h"
#include "lang/lexer.h"
#include "lang/meaning.h"

#include <string.h>

/* Offsets have 32 bits, and this keeps their sums far from overflow. */
typedef struct OwnedTree {
    SyntaxTree tree;
    AstArena arena; /* holds this record too */
} OwnedTree;

/* Leaves out a byte order mark, and makes every line end a \n. Gives the new length. */
static uint32_t copy_text(char *copy, const char *text, size_t length) {
    uint32_t used = 0;
    for (size_t at = length >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3) ? 3 : 0; at < length; at++) {
        if (text[at] != '\r')
            copy[used++] = text[at];
        else if (at + 1 == length || text[at + 1] != '\n')
            copy[used++] = '\n';
    }
    copy[used] = '\0';
    return used;
}

/* Bytes that are not text become question marks, so that the error can quote their line. */
static void check_encoding(Parser *parser, char *text, uint32_t length) {
    for (uint32_t at = 0; at < length;) {
        uint32_t code;
        uint32_t size = character_decode(text + at, text + length, &code);
        if (size > 0 && code != 0) {
            at += size;
            continue;
        }
        if (parser_fail(parser, (Span){at, at + 1}, "the source is not UTF-8 text: it has %s0x%02X",
                        text[at] ? "the byte " : "a NUL byte, ", (unsigned char)text[at]))
            parser_hint(parser, "save it as UTF-8; if it holds data, read it with load(path)");
        text[at++] = '?';
    }
}

static bool index_lines(Source *source, AstArena *arena) {
    size_t count = 1;
    for (uint32_t at = 0; at < source->length; at++) count += source->text[at] == '\n';
    uint32_t *starts = ast_arena_take(arena, count * sizeof *starts);
    if (!starts) return false;
    starts[source->line_count++] = 0;
    for (uint32_t at = 0; at < source->length; at++)
        if (source->text[at] == '\n') starts[source->line_count++] = at + 1;
    source->line_starts = starts;
    return true;
}

/* Fails only when memory runs out. */
static bool copy_source(Parser *parser, Source *source, const char *name, const char *text,
                        size_t length) {
    if (length > MAX_SOURCE_BYTES) {
        parser_refuse(parser, (Span){0, 0}, "the source is larger than 1 GiB",
                      "keep data in a file of its own, and read it with load(path)");
        length = 0;
    }
    size_t name_size = strlen(name) + 1;
    char *copies = ast_arena_take(parser->arena, name_size + length + 1);
    if (!copies) return false;
    source->name = memcpy(copies, name, name_size);
    source->text = copies + name_size;
    source->length = copy_text(copies + name_size, text, length);
    check_encoding(parser, copies + name_size, source->length);
    return index_lines(source, parser->arena);
}

static void feed_tokens(Parser *parser, Lexer *lexer, void *engine) {
    lexer_start(lexer, parser);
    grammarInit(engine, parser);
    do {
        lexer_advance(lexer);
        if (parser->failed) return;
        grammar(engine, lexer->current.kind, lexer->current);
    } while (!parser->failed && !parser->rejected && lexer->current.kind != TOKEN_END_OF_TEXT);
    /* The engine does not say where its stack overflowed. */
    if (parser->failed && parser->error->span.end == 0) parser->error->span = lexer->current.span;
    if (parser->rejected && !parser->failed) hints_explain_rejection(lexer);
}

static void run_grammar(Parser *parser) {
    const SyntaxAllocator *allocator = &parser->arena->allocator;
    Lexer *lexer = allocator->allocate(allocator->context, sizeof *lexer + grammar_engine_size());
    if (!lexer) {
        parser_out_of_memory(parser);
        return;
    }
    feed_tokens(parser, lexer, lexer + 1);
    allocator->release(allocator->context, lexer);
}

/* That an `np.` starts Python code is known only from the whole tree. If the lexer has read a word
 * of that code as tsr would, it must read it again. */
static void read_tree(Parser *parser, bool np_is_bound) {
    run_grammar(parser);
    if (parser->failed) return;
    syntax_find_python(parser, np_is_bound);
    if (parser->last_doubt.end > parser->python_from) run_grammar(parser);
    if (!parser->failed) syntax_mark_python(parser);
    if (!parser->failed) syntax_check(parser);
}

static bool names_python_file(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ".py") == 0;
}

SyntaxTree *syntax_parse(const SyntaxAllocator *allocator, const char *name, const char *text,
                         size_t length, SyntaxOptions options) {
    AstArena arena = {.allocator = *allocator};
    OwnedTree *owned = ast_arena_take(&arena, sizeof *owned);
    if (!owned) return NULL;
    *owned = (OwnedTree){.tree.source.first_line = options.first_line, .arena = arena};
    SyntaxTree *tree = &owned->tree;
    tree->ends_in_python = options.starts_in_python || names_python_file(name);
    Parser parser = {.arena = &owned->arena,
                     .source = &tree->source,
                     .error = &tree->error,
                     .python_from = tree->ends_in_python ? 0 : NOWHERE,
                     .transcript_from = NOWHERE};
    if (!copy_source(&parser, &tree->source, name, text, length)) {
        syntax_tree_free(tree);
        return NULL;
    }
    if (!parser.failed) read_tree(&parser, options.np_is_bound);
    tree->ends_in_block = parser.ends_in_block;
    if (parser.failed) return tree;
    tree->root = parser.root;
    tree->ends_in_python = parser.python_from != NOWHERE;
    return tree;
}

void syntax_tree_free(SyntaxTree *tree) {
    if (tree) ast_arena_free(((OwnedTree *)tree)->arena);
}
