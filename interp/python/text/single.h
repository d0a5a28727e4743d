/* Numbers and strings as Python and NumPy 2 write them. The caller checks `out`. */
#ifndef TSR_INTERP_PYTHON_TEXT_SINGLE_H
#define TSR_INTERP_PYTHON_TEXT_SINGLE_H

#include "interp/strings/piece.h"

/* A plain number is Python's, and any other is one of NumPy's scalars. */
void python_add_number(Text *out, Scalar number, bool as_repr);

void python_add_quoted(Text *out, Piece string);

#endif
