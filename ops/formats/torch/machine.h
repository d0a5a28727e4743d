/* The stack and the memo on which a pickle's opcodes work. A stack that lacks what one needs is an
 * error. */
#ifndef TSR_OPS_FORMATS_TORCH_MACHINE_H
#define TSR_OPS_FORMATS_TORCH_MACHINE_H

#include "ops/formats/torch/pickle.h"

typedef struct {
    Context *ctx;
    Pickles *pickles;
    Cursor *cursor;
    Pickled **stack; /* NULL is a mark. */
    int64_t depth, stack_capacity;
    Pickled **memo;
    int64_t memo_count, memo_capacity;
} Machine;

bool machine_damaged(Machine *self);
bool machine_push(Machine *self, Pickled *object);
bool machine_push_new(Machine *self, Pickled fields);

/* The top `count` objects, or NULL with the error recorded. */
Pickled **machine_top(Machine *self, int64_t count);

/* Valid until the next push. */
Pickled **machine_pop(Machine *self, int64_t count);

/* Takes the last mark out from under the objects above it, and counts those. -1 on failure. */
int64_t machine_remove_mark(Machine *self);

bool machine_remember(Machine *self, uint64_t index);
bool machine_recall(Machine *self, uint64_t index);

/* Moves the top `count` objects into the one below them. */
bool machine_add_items(Machine *self, int64_t count, bool are_pairs);

/* Replaces the top `count` objects by a container of them. */
bool machine_gather(Machine *self, PickledKind kind, int64_t count);

#endif
