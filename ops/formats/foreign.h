/* Files that people try to load and tsr does not read, and what to tell them. */
#ifndef TSR_OPS_FORMATS_FOREIGN_H
#define TSR_OPS_FORMATS_FOREIGN_H

#include "ops/formats/io/utf8.h"

typedef struct Foreign Foreign;

/* NULL if the bytes or the path say nothing. */
const Foreign *foreign_by_content(Bytes start);
const Foreign *foreign_by_path(Bytes path);

/* By the name of a member of a zip archive. */
const Foreign *foreign_by_member(Bytes name);

/* Records what the file is, and how to convert it. Returns NULL. */
void *refuse_foreign(Context *ctx, const Foreign *foreign);

/* For a reader whose file lacks the mark of its format, which `title` names. Returns NULL. */
void *fail_unmarked(Context *ctx, Bytes file, const char *title);

#endif
