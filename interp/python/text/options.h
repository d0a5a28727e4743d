/* NumPy's print options. The interpreter keeps them as the dict that get_printoptions gives. */
#ifndef TSR_INTERP_PYTHON_TEXT_OPTIONS_H
#define TSR_INTERP_PYTHON_TEXT_OPTIONS_H

#include "interp/values/dict.h"

typedef enum { FLOATS_FIXED, FLOATS_UNIQUE, FLOATS_MAXPREC, FLOATS_MAXPREC_EQUAL } FloatMode;

typedef struct {
    Value dict; /* Owns what the other fields point to. */
    int64_t edgeitems, threshold, precision, linewidth;
    FloatMode floatmode;
    bool suppress;
    char sign;
    const String *nanstr, *infstr;
    Dict *formatter; /* Functions by the kind of element, or NULL. */
} PrintOptions;

static inline void print_options_release(PrintOptions *options) {
    value_release(options->dict);
}

#define SCOPED_PRINT_OPTIONS __attribute__((cleanup(print_options_release))) PrintOptions

/* Fills `options`, which starts as {0}, with those in force, but for each of `changes` that is not
 * None. `changes` may be NULL. */
bool print_options_get(Interp *interp, Dict *changes, PrintOptions *options);

/* Puts the changes in force. As in NumPy, a formatter lasts only until the next change. */
bool print_options_set(Interp *interp, Dict *changes);

#endif
