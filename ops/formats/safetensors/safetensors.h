/* The safetensors format: the size of a JSON header in 8 bytes, the header, then the tensors' bytes
 * with no gaps. The header gives each tensor's dtype, shape and offsets in those bytes. */
#ifndef TSR_OPS_FORMATS_SAFETENSORS_SAFETENSORS_H
#define TSR_OPS_FORMATS_SAFETENSORS_SAFETENSORS_H

#include "ops/formats/format.h"
#include "ops/formats/items/archive.h"
#include "ops/formats/items/layout.h"

enum { SAFETENSORS_MAX_HEADER = 100000000 }; /* The format's own limit. */

#define SAFETENSORS_METADATA "__metadata__"

typedef struct {
    const char *name;
    DType dtype;
    Coding coding;
} SafetensorsType;

/* Ends in {0}. */
extern const SafetensorsType safetensors_types[];

/* A record of members, each under the name that it is stored by. */
Item *safetensors_members(Context *ctx, Input *input);

bool safetensors_write(Context *ctx, Output *output, const Item *item, const FileOptions *options);

/* The arrays of a plan from `first` up to `end`, as one file. */
typedef struct {
    const ArchivePlan *plan;
    int64_t first, end;
    const Item *metadata; /* Or NULL. */
} SafetensorsPart;

bool safetensors_write_part(Context *ctx, Output *output, const SafetensorsPart *part);

#endif
