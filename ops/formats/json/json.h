/* JSON, as a format of its own and inside others. json-c parses it. */
#ifndef TSR_OPS_FORMATS_JSON_JSON_H
#define TSR_OPS_FORMATS_JSON_JSON_H

#include "ops/formats/format.h"

/* Arrays of numbers become tensors, by the rule for brackets. The error gives the line. */
Item *json_parse(Context *ctx, Bytes text);

/* The same for a whole file; see input_decode. */
Item *json_read(Context *ctx, Input *input, const FileOptions *options);

/* Appends the text as a JSON string. */
void json_add_string(Text *out, Bytes text);

bool json_write(Context *ctx, Output *output, const Item *item, const FileOptions *options);

#endif
