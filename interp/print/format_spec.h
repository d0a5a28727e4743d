/* Python's format specs: [[fill]align][sign][z][#][0][width][grouping][.precision][type]. */
#ifndef TSR_INTERP_PRINT_FORMAT_SPEC_H
#define TSR_INTERP_PRINT_FORMAT_SPEC_H

#include "ops/base/scalar.h"
#include "ops/base/text.h"

/* The largest width and precision. */
enum { MAX_FORMAT_SIZE = 100000 };

/* A character is 0 where the spec leaves it out. */
typedef struct {
    char fill[5]; /* One UTF-8 character. */
    char align, sign, grouping, type;
    bool no_negative_zero, alternate, zero_padded;
    bool is_percent; /* After %, an integer's precision is its least number of digits. */
    int width;
    int precision; /* -1 if left out. */
} FormatSpec;

bool format_spec_parse(Context *ctx, const char *text, FormatSpec *spec);

/* These append to `out`, which the caller checks. They fail on a spec that is for something else.
 */
bool format_number(Context *ctx, Text *out, Scalar number, const FormatSpec *spec);
bool format_text(Context *ctx, Text *out, const Text *text, const FormatSpec *spec);

/* Appends the text, filled to the spec's width. With '=', the fill goes after `prefix` bytes. */
void format_pad(Text *out, const Text *text, int64_t prefix, const FormatSpec *spec, char align);

#endif
