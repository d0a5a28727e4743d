/* What the files of the text family share. */
#ifndef TSR_INTERP_TEXT_TEXT_H
#define TSR_INTERP_TEXT_TEXT_H

#include "interp/tagged/overload.h"
#include "ops/text/recode.h"

static inline Bytes string_bytes(const String *string) {
    return (Bytes){string->bytes, string->length};
}

/* ---- convert.c ---- */

/* Text, a string, or nested lists of them, in which None is a gap. */
Tagged *value_to_text(Context *ctx, Value value);

/* The same, but numbers and dates are spelled out too, and NaN is a gap. */
Tagged *value_cast_to_text(Context *ctx, Value value);

/* ---- operators.c ---- */

Value text_operate(Context *ctx, OperationId id, const Value *operands);

/* ---- each.c ---- */

typedef Value (*StringFunction)(void *state, Value string);

/* f of each element, with one call for each distinct string. Strings give text, numbers a tensor,
 * and lists of strings a batch. */
Value text_each(Context *ctx, Tagged *x, StringFunction f, void *state);

/* ---- overloads.c ---- */

extern const Overload text_overloads[];

#endif
