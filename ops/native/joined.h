/* A plan's cheap steps, joined into loops of generated code. Private to ops/native/.
 *
 * A step that is cheap, and has only cheap users, needs no block of its own: it is absorbed into
 * them. Each cheap step that remains becomes one loop, over the blocks of the steps that remain. */
#ifndef TSR_OPS_NATIVE_JOINED_H
#define TSR_OPS_NATIVE_JOINED_H

#include "ops/fused/plan.h"
#include "ops/native/code.h"

typedef struct {
    int absorbed_count;
    bool is_absorbed[PLAN_MAX_STEPS];
    uint8_t place[PLAN_MAX_STEPS]; /* Of a step that remains, among those. */
} Joining;

/* False if nothing would be absorbed, or the rest might not fit the registers. */
bool joining_choose(const Plan *plan, Joining *joining);

/* Writes a JoinedLoops. False if memory runs out. */
bool joining_write(const Plan *plan, const Joining *joining, Text *source);

/* Drops the absorbed steps, and has the code do their users' work. */
void joining_apply(Plan *plan, const Joining *joining, JoinedLoops loops);

#endif
