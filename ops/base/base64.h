#ifndef TSR_OPS_BASE_BASE64_H
#define TSR_OPS_BASE_BASE64_H

#include "ops/base/bytes.h"

void text_add_base64(Text *out, Bytes bytes);

/* Stops at the padding, or at anything else that is no digit. */
void text_add_from_base64(Text *out, Bytes digits);

#endif
