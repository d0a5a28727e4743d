/* The rules of the language that the grammar leaves open. */
#ifndef TSR_LANG_CHECK_H
#define TSR_LANG_CHECK_H

#include "lang/parser.h"

/* Fails the parse at the first node under its root that breaks a rule. */
void syntax_check(Parser *parser);

/* Refuses what the node assigns to or deletes, if that is no target. */
void syntax_check_targets(Parser *parser, const Ast *node);

/* Refuses a comparison or CHAIN with an operand that is a bare &, | or ^. */
void syntax_check_comparison(Parser *parser, const Ast *comparison);

#endif
