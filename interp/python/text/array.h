/* Arrays as NumPy 2 lays them out. Each function appends to `out`, and checks it. */
#ifndef TSR_INTERP_PYTHON_TEXT_ARRAY_H
#define TSR_INTERP_PYTHON_TEXT_ARRAY_H

#include "interp/python/text/options.h"
#include "ops/tagged/tagged.h"

/* What goes between elements, and the columns that the caller writes before and after. */
typedef struct {
    const char *separator;
    int64_t before, after;
} Surroundings;

/* array2string. In all three, `tagged` is NULL, or the text or dates whose codes x holds. */
bool array_write(Interp *interp, Text *out, const Tensor *x, const Tagged *tagged,
                 const PrintOptions *options, Surroundings surroundings);

bool array_write_str(Interp *interp, Text *out, const Tensor *x, const Tagged *tagged,
                     const PrintOptions *options);
bool array_write_repr(Interp *interp, Text *out, const Tensor *x, const Tagged *tagged,
                      const PrintOptions *options);

#endif
