/* The pass that picks out values[mask] and hands it to a sink, for storing and for reducing. */
#ifndef TSR_OPS_FUSED_COMPACTION_H
#define TSR_OPS_FUSED_COMPACTION_H

#include "ops/fused/plan.h"

/* Gets `count` of the chosen elements, from number `first` on: in any order, and on any thread. */
typedef void (*Sink)(void *job, const char *elements, int64_t first, int64_t count);

typedef struct {
    Sink sink;
    void *job;
    int64_t run; /* The sink gets whole runs, and last the rest. A power of two, to PLAN_BLOCK. */
    int64_t *offsets; /* NULL, or where a batch's new offsets go. */
} Receiver;

/* The plan's outputs are the mask and the values. Without values, the int64 positions are picked.
 * Gives how many were chosen, or -1 on failure. */
int64_t plan_compact(Context *ctx, const Plan *plan, Receiver receiver);

#endif
