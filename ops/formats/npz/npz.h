#ifndef TSR_OPS_FORMATS_NPZ_NPZ_H
#define TSR_OPS_FORMATS_NPZ_NPZ_H

#include "ops/formats/format.h"

bool npz_write(Context *ctx, Output *output, const Item *item, const FileOptions *options);

#endif
