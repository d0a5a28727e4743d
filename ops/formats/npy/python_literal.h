/* The Python literals in a .npy header. */
#ifndef TSR_OPS_FORMATS_NPY_PYTHON_LITERAL_H
#define TSR_OPS_FORMATS_NPY_PYTHON_LITERAL_H

#include "ops/formats/items/item.h"

/* Takes dicts with string keys, lists, tuples, strings, True, False, None and whole numbers from 0,
 * also as Python 2 wrote them. The text is UTF-8 or else Latin-1. Nothing is evaluated. */
Item *parse_python_literal(Context *ctx, Bytes text, bool is_utf8);

#endif
