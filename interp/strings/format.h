/* Python's two kinds of template string. */
#ifndef TSR_INTERP_STRINGS_FORMAT_H
#define TSR_INTERP_STRINGS_FORMAT_H

#include "interp/values/dict.h"

/* format % arguments, where these are a list, a dict for %(name)s, or one value. */
Value string_percent(Context *ctx, Value format, Value arguments);

/* format.format(*positional, **named) */
Value string_format(Context *ctx, Value format, int64_t count, const Value *positional,
                    Dict *named);

#endif
