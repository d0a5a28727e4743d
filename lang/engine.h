/* The parsing automaton that Lemon generates from grammar.y. */
#ifndef TSR_LANG_ENGINE_H
#define TSR_LANG_ENGINE_H

#include "lang/parser.h"
#include "lang/token.h"

/* The bytes that an engine needs. It owns nothing else, so freeing them ends it. */
size_t grammar_engine_size(void);

void grammarInit(void *engine, Parser *parser);

/* Takes the next token. TOKEN_END_OF_TEXT completes the parser's root. */
void grammar(void *engine, int kind, Token token);

#endif
