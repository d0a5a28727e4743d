/* Which steps ran fused, in one pass over the elements. */
#ifndef TSR_INTERP_EXPLAIN_PASSES_H
#define TSR_INTERP_EXPLAIN_PASSES_H

#include "interp/explain/step.h"

/* Starts as {0}. */
typedef struct {
    int *fused_into; /* For each step number, the later step that it runs within, or 0. */
    int64_t capacity;
    int step_count;
} Passes;

/* Call for each numbered step, in order. */
bool passes_add(Passes *passes, const Step *step);

/* One sentence for each pass of several steps. */
void passes_write(const Passes *passes, Page *page);

void passes_free(Passes *passes);

#endif
