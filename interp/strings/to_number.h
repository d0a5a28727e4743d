/* Numbers from strings, as Python's int, float and complex read them: white space may surround the
 * number, and a single underscore may stand between digits. */
#ifndef TSR_INTERP_STRINGS_TO_NUMBER_H
#define TSR_INTERP_STRINGS_TO_NUMBER_H

#include "interp/values/value.h"

/* A base of 0 is taken from the prefix. */
bool string_to_int(Context *ctx, Value string, int64_t base, int64_t *result);

bool string_to_double(Context *ctx, Value string, double *result);
bool string_to_complex(Context *ctx, Value string, double *real, double *imaginary);

#endif
