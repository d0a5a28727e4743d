/* JSON and JSON Lines, as formats of their own and inside others. */
#ifndef TSR_OPS_FORMATS_JSON_JSON_H
#define TSR_OPS_FORMATS_JSON_JSON_H

#include "ops/formats/format.h"

/* One value, as a tree with no members. Arrays of numbers become tensors, by the rule for brackets.
 * The error gives the line. */
Item *json_parse(Context *ctx, Bytes text);

/* A whole file; see input_decode. Values on several lines give an array of them. Arrays of records
 * are members; see cells.h. */
Item *json_read(Context *ctx, Input *input, const FileOptions *options);

/* Appends the text as a JSON string. */
void json_add_string(Text *out, Bytes text);

bool json_write(Context *ctx, Output *output, const Item *item, const FileOptions *options);
bool json_lines_write(Context *ctx, Output *output, const Item *item, const FileOptions *options);

#endif
