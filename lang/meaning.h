/* Which parts of a tree are Python code. lang/parse.h has the rule. */
#ifndef TSR_LANG_MEANING_H
#define TSR_LANG_MEANING_H

#include "lang/parser.h"

/* Moves the parser's `python_from` back to the start of the first statement that is Python's. */
void syntax_find_python(Parser *parser, bool np_is_bound);

/* Sets `is_python` and `is_echoed`, and settles the forms that the two languages read apart. */
void syntax_mark_python(Parser *parser);

#endif
