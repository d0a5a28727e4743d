/* A spot's units: which to run, and when its exits call for another. Code that keeps leaving is
 * tried ever more rarely. */
#include "interp/native/run.h"
#include "interp/native/spot.h"

enum {
    MOST_UNITS = 16,
    EXITS_UNTIL_REWRITE = 24, /* Doubled after each rewrite that changed nothing. */
    WEIGHT_OF_MISS = 5,       /* In exits. */
    MISSES_UNTIL_GIVEN_UP = 8,
    LONGEST_PAUSE = 16 /* A power of two, in rounds. */
};

static bool has_twin(const Spot *spot, const Unit *unit) {
    for (const Unit *other = spot->newest; other; other = other->next) {
        bool knows_same = unit->known_count == other->known_count;
        for (int i = 0; knows_same && i < unit->known_count; i++)
            knows_same = unit->knowns[i].identity == other->knowns[i].identity;
        if (knows_same && strcmp(unit->code.key, other->code.key) == 0 &&
            memcmp(unit->routines.each, other->routines.each, sizeof unit->routines.each) == 0)
            return true;
    }
    return false;
}

void spot_write_unit(Spot *spot, const Occasion *occasion) {
    spot->exits = 0;
    Unit *unit =
        spot->unit_count < MOST_UNITS ? unit_write(occasion, &spot->lessons, spot->newest) : NULL;
    if (unit && unit->code.state != CODE_FAILED) code_find(&unit->code);
    spot->vain_writes += !unit || unit->code.state == CODE_FAILED || has_twin(spot, unit);
    if (!unit) return;
    if (spot->newest && (unit->code.state == CODE_FAILED || has_twin(spot, unit))) {
        unit_free(unit);
        return;
    }
    unit->next = spot->newest;
    spot->newest = unit;
    spot->unit_count++;
}

/* Within an inner loop, the evaluator would be called so often that the loop is better off with a
 * unit of its own. */
static bool is_hopeless(const Spot *spot, const Result *result) {
    if (result->cause == CAUSE_LENGTH) return spot->exits > 2;
    return spot->misses >= MISSES_UNTIL_GIVEN_UP && result->exit->kind == EXIT_BEFORE &&
           !result->exit->is_nested;
}

/* Returns whether that is news. */
static bool learn(Spot *spot, const Result *result) {
    Lessons *lessons = &spot->lessons;
    if (result->cause == CAUSE_INDEX && !lessons->wraps && spot->exits > 0)
        return lessons->wraps = true;
    if (!is_hopeless(spot, result) || lessons->given_up_count == COUNT_OF(lessons->given_up) ||
        is_given_up(lessons, result->exit->node))
        return false;
    lessons->given_up[lessons->given_up_count++] = result->exit->node;
    return true;
}

/* Comes before the evaluator goes on, while the variables are as the code found them. */
static void note_exit(void *job, const Occasion *occasion, const Result *result) {
    Spot *spot = job;
    spot->misses = result->has_advanced ? 0 : spot->misses + 1;
    spot->heat->countdown = ((int64_t)1 << min_int(spot->misses, LONGEST_PAUSE)) / 4;
    if (context_of(occasion->frame)->interrupted || spot->newest->code.state < CODE_READY) return;
    bool has_learnt = learn(spot, result);
    spot->exits += result->has_advanced ? 1 : WEIGHT_OF_MISS;
    if (has_learnt || spot->exits >= (int64_t)EXITS_UNTIL_REWRITE << min_int(spot->vain_writes, 32))
        spot_write_unit(spot, occasion);
}

static bool try_unit(Spot *spot, Unit *unit, const Occasion *occasion, Result *result) {
    char *scratch = unit->uses_scratch ? spots_scratch() : NULL;
    if (unit->code.state != CODE_READY || (unit->uses_scratch && !scratch)) return false;
    *result = unit_run(unit, occasion, scratch, note_exit, spot);
    if (result->exit->kind == EXIT_REFUSED) return false;
    spot->favourite = unit;
    if (result->has_advanced) spot->misses = 0;
    return true;
}

/* The newest comes first until it has run once. */
Value spot_run(Spot *spot, const Occasion *occasion) {
    Result result = {JUMP(JUMP_CONTINUE)};
    spot->heat->countdown = 0;
    Unit *first = spot->favourite && spot->newest->has_been_tried ? spot->favourite : spot->newest;
    first->has_been_tried |= first->code.state == CODE_READY;
    if (try_unit(spot, first, occasion, &result)) return result.outcome;
    for (Unit *unit = spot->newest; unit; unit = unit->next) {
        if (unit != first && try_unit(spot, unit, occasion, &result)) return result.outcome;
    }
    if (result.exit) note_exit(spot, occasion, &result);
    return result.outcome;
}
