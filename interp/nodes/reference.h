/* A variable that a Python function shares with the one around it; see interp/eval/closure.h. */
#ifndef TSR_INTERP_NODES_REFERENCE_H
#define TSR_INTERP_NODES_REFERENCE_H

#include "interp/values/object.h"

typedef struct Reference {
    Object object;
    Value *cell, kept;
    struct Reference *next; /* Of the same frame. */
} Reference;

#endif
