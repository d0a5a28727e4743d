/* What the formats of named arrays share. A batch `s` is stored as `s.packed` and `s.lengths`. */
#ifndef TSR_OPS_FORMATS_ITEMS_ARCHIVE_H
#define TSR_OPS_FORMATS_ITEMS_ARCHIVE_H

#include "ops/formats/items/item.h"

/* Consumes a record of members, and gives one with each such pair as one member. */
Item *archive_join_batches(Context *ctx, Item *members);

/* The arrays to store for an item, with each batch as its pair. An item that is no record is named
 * "arr_0", as by numpy.savez. The plan borrows the item, and starts as {0}. */
typedef struct {
    Item *parts; /* A record. An ITEM_NUMBER there is the position of an item in `whole`. */
    const Item *whole;
} ArchivePlan;

bool archive_plan(Context *ctx, const Item *item, ArchivePlan *plan);

static inline int64_t archive_count(const ArchivePlan *plan) {
    return plan->parts->count;
}

Bytes archive_name(const ArchivePlan *plan, int64_t position);
const Item *archive_item(const ArchivePlan *plan, int64_t position);

/* Adds that array's name to the error just recorded. Returns false. */
bool archive_blame(Context *ctx, const ArchivePlan *plan, int64_t position);

void archive_plan_free(ArchivePlan *plan);

#define SCOPED_ARCHIVE_PLAN __attribute__((cleanup(archive_plan_free))) ArchivePlan

#endif
