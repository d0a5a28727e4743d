/* The few colours that tsr uses. Each lasts until STYLE_PLAIN. */
#ifndef TSR_INTERP_PRINT_STYLE_H
#define TSR_INTERP_PRINT_STYLE_H

#include "ops/base/text.h"

#define STYLE_PLAIN "\033[0m"
#define STYLE_BOLD "\033[1m"
#define STYLE_DIM "\033[2m"
#define STYLE_ERROR "\033[1;31m"
#define STYLE_NAN "\033[1;31m"
#define STYLE_INFINITY "\033[1;33m"

/* Appends the string, in that style if `colour` is set. */
static inline void text_add_styled(Text *out, bool colour, const char *style, const char *string) {
    if (colour) text_add(out, style);
    text_add(out, string);
    if (colour) text_add(out, STYLE_PLAIN);
}

#endif
