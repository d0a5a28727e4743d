/* A float under the settings of NumPy's format_float_positional and format_float_scientific. */
#ifndef TSR_INTERP_PYTHON_TEXT_FLOAT_STYLE_H
#define TSR_INTERP_PYTHON_TEXT_FLOAT_STYLE_H

#include "ops/base/scalar.h"
#include "ops/base/text.h"

/* What becomes of the zeros at the end of 1.500 and 1.000. */
typedef enum {
    TRIM_NOTHING = 'k',
    TRIM_ZEROS = '.',     /* 1.5 and 1. */
    TRIM_BUT_ONE = '0',   /* 1.5 and 1.0 */
    TRIM_WITH_POINT = '-' /* 1.5 and 1 */
} Trim;

enum { NO_PRECISION = -1 };

typedef struct {
    bool scientific;
    bool exact;       /* All of `precision` digits, rather than only enough to tell the float. */
    bool significant; /* Digits are counted from the first, rather than from the point. */
    bool plus;
    Trim trim;
    int precision, min_digits; /* Or NO_PRECISION. */
    int pad_left, pad_right;   /* The least widths on each side of the point. */
    int exponent_digits;
} FloatStyle;

void add_styled_float(Text *out, double value, DType dtype, const FloatStyle *style);

/* From this size on, NumPy writes the dtype's numbers with an exponent, if `most` is no smaller. */
double scientific_from(DType dtype, double most);

#endif
