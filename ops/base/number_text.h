/* Numbers as decimal text, as Python writes them. Nothing here allocates, fails or depends on the
 * locale, and any thread may call it. Each function ends its text with a NUL and gives its length.
 */
#ifndef TSR_OPS_BASE_NUMBER_TEXT_H
#define TSR_OPS_BASE_NUMBER_TEXT_H

#include "ops/base/scalar.h"

/* The room that `out` must have. */
enum { NUMBER_TEXT_SIZE = 64 };

/* The shortest text that reads back as `value` in the float dtype, which must hold it exactly:
 * "0.1", "2.0", "1e-05", "1e+16", "-0.0", "inf", "nan". */
int float_text(char *out, double value, DType dtype);

/* A number of any dtype, without the dtype's name: "True", "-3", "0.1", "1.5-2j", "nan+infj". */
int number_text(char *out, Scalar value);

/* The same with floats rounded to `digits` significant digits, at most 17. A whole number stays
 * exact where rounding would not shorten it. */
int number_text_rounded(char *out, Scalar value, int digits);

/* An amount of memory to three digits, in decimal units: "48 bytes", "2.5 MB". */
int byte_count_text(char *out, double bytes);

#endif
