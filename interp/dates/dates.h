/* What the files of the family of dates and durations share. */
#ifndef TSR_INTERP_DATES_DATES_H
#define TSR_INTERP_DATES_DATES_H

#include "interp/tagged/overload.h"
#include "ops/dates/units.h"

/* ---- convert.c ---- */

/* The tag of a value that is or holds dates or durations, or NULL. */
const Tag *time_tag_within(Value value);

/* The Family's convert and unify. */
Tagged *value_to_times(Context *ctx, Value value, const Tag *tag, bool cast);
bool times_unify(Context *ctx, int64_t count, Tagged **parts);

/* ---- codes.c. Formulas over codes. They consume, and pass a NULL on as a failure. ---- */

Formula *codes_constant(Context *ctx, int64_t code);
Formula *codes_are_nat(Context *ctx, Formula *codes);

/* Integers that sort as the codes do, but with NaT last, and the way back. */
Formula *keys_of_codes(Context *ctx, Formula *codes, bool descending);
Formula *codes_of_keys(Context *ctx, Formula *keys, bool descending);

/* The numbers, with NaN where the flags are true. Integers stay integers if none is. */
Value numbers_with_gaps(Context *ctx, Formula *numbers, Formula *gaps);

/* These run a formula with no axes, since a value cannot hold one. */
Value numbers_value(Context *ctx, Formula *numbers);
Value times_value(Context *ctx, const Tag *tag, Formula *codes);

/* ---- operators.c ---- */

Value times_operate(Context *ctx, OperationId id, const Value *operands);

/* ---- overloads.c ---- */

extern const Overload time_overloads[];

#endif
