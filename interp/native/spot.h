/* A loop or function that has been hot, with the units that were written for it. */
#ifndef TSR_INTERP_NATIVE_SPOT_H
#define TSR_INTERP_NATIVE_SPOT_H

#include "interp/native/unit.h"
#include "interp/values/object.h"

typedef struct Spot {
    Object object; /* Its program keeps it. */
    const Node *root;
    const Prototype *prototype; /* Only to tell one function's spots from another's. */
    const Program *program;
    bool is_body, is_steps;
    Unit *newest;    /* Which leads to the others. */
    Unit *favourite; /* The last to have run. */
    Lessons lessons;
    Heat *heat;
    int unit_count, vain_writes;
    int checks;    /* How often the evaluator's count has run out while the first was absent, */
    double since;  /* and when that began. */
    int misses;    /* Runs in a row that got nowhere. */
    int64_t exits; /* Since the last writing. */
    unsigned runs; /* Of an older unit, while the newest is on its way. */
    int64_t mark;  /* The last period of heat_mark in which it was hot. */
    struct Spot *next, **link;
} Spot;

/* NULL if memory runs out. */
Spot *spot_new(Heat *heat, const Occasion *occasion);

/* The loop around this one, in the same function, whose code is on its way. Or NULL. */
Spot *spot_around(const Spot *spot);

void spot_note_heat(Spot *spot);

/* The scratch memory and the log, which all units share, or NULL if memory runs out. */
char *spots_scratch(void);

/* ---- versions.c ---- */

/* Adds a unit for the present types, unless it would be no better than those there are. */
void spot_write_unit(Spot *spot, const Occasion *occasion);

/* Runs whichever unit takes the present types. Gives what run_hot_loop does. */
Value spot_run(Spot *spot, const Occasion *occasion);

#endif
