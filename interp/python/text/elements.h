/* The one format that NumPy gives all the shown elements of an array, so that they line up. */
#ifndef TSR_INTERP_PYTHON_TEXT_ELEMENTS_H
#define TSR_INTERP_PYTHON_TEXT_ELEMENTS_H

#include "interp/python/text/float_style.h"
#include "interp/python/text/options.h"
#include "interp/python/text/times.h"

/* The row-major positions of the elements that are shown. */
typedef struct {
    const Tensor *x;
    int64_t *positions;
    int64_t count;
    const Tagged *tagged; /* The text or dates whose codes x holds, or NULL. */
} Shown;

typedef struct {
    Interp *interp;
    const Tensor *x;
    const PrintOptions *options;
    Value formatter; /* The user's function for these elements, borrowed, or None. */
    int width;       /* Of all but floats. */
    FloatStyle real, imaginary;
    const Tagged *tagged;
} ElementFormat;

bool element_format_choose(Interp *interp, Shown shown, const PrintOptions *options,
                           ElementFormat *format);

/* Appends the element at a row-major position. */
bool element_write(const ElementFormat *format, Text *out, int64_t position);

#endif
