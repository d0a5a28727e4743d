/* Lists and dicts of any depth, whose leaves are all other values but None. */
#ifndef TSR_INTERP_GRAD_TREE_H
#define TSR_INTERP_GRAD_TREE_H

#include "interp/values/value.h"

/* Borrows the leaf. */
typedef Value (*LeafMap)(Context *ctx, Value leaf, void *state);

/* New containers of the same kinds, with each leaf mapped, in order. */
Value tree_mapped(Context *ctx, Value tree, LeafMap map, void *state);

/* The leaves as a list. */
Value tree_leaves(Context *ctx, Value tree);

/* The tree with no tracing at all. */
Value tree_untraced(Context *ctx, Value tree);

#endif
