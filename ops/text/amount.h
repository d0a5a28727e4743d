/* Numbers as reports and spreadsheets show them. */
#ifndef TSR_OPS_TEXT_AMOUNT_H
#define TSR_OPS_TEXT_AMOUNT_H

#include "ops/base/bytes.h"

/* Appends an amount such as "$1,200.00", "(35)" or "12%" as a float is written: "1200.00", "-35",
 * "12e-2". `decimal` is '.' or ','. False if it is no amount, as when its digits are not grouped in
 * thousands. */
bool amount_to_plain(Text *out, Bytes amount, char decimal);

#endif
