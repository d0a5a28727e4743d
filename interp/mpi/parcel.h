/* Values as bytes, on their way to another rank: None, numbers, tensors, batches, text, dates,
 * strings, and lists and dicts of them. Each is its kind, and then its parts. */
#ifndef TSR_INTERP_MPI_PARCEL_H
#define TSR_INTERP_MPI_PARCEL_H

#include "interp/values/value.h"
#include "ops/base/bytes.h"

bool parcel_pack(Context *ctx, Text *out, Value value);
Value parcel_unpack(Context *ctx, Bytes parcel);

#endif
