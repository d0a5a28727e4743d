/* Looking for values within lists and dicts. */
#include "interp/grad/tape.h"
#include "interp/values/loan.h"

#include <stdatomic.h>

/* Until then, no list need be searched. */
static atomic_bool has_tracing_begun;

void expect_traced_values(void) {
    atomic_store_explicit(&has_tracing_begun, true, memory_order_relaxed);
}

typedef struct {
    bool (*is_wanted)(Value leaf, void *state);
    void *state;
    int64_t steps_left;
} Search;

static Value search_within(Search *search, Value value, int depth) {
    if (value.kind != VALUE_LIST && value.kind != VALUE_DICT)
        return search->is_wanted(value, search->state) ? value : UNBOUND;
    int64_t count = value.kind == VALUE_LIST ? value.list->count : value.dict->count;
    Value found = UNBOUND;
    search->steps_left -= depth < MAX_AXES - 1 ? count : 0;
    for (int64_t i = 0; depth && search->steps_left > 0 && found.kind == VALUE_UNBOUND && i < count;
         i++)
        found = search_within(search, *item_in(value, i), depth - 1);
    return found;
}

/* Lists that hold one another many times over can have more leaves than any tensor, so the search
 * is bounded. A traced value that it misses is refused by whatever meets it. */
static Value search_for(Value value, bool (*is_wanted)(Value, void *), void *state) {
    enum { MOST_STEPS = 1 << 23 };
    return search_within(&(Search){is_wanted, state, MOST_STEPS}, value, MAX_AXES);
}

static bool is_traced_leaf(Value leaf, void *state) {
    (void)state;
    return is_traced(leaf);
}

Traced *first_traced(Value value) {
    if (!atomic_load_explicit(&has_tracing_begun, memory_order_relaxed)) return NULL;
    Value found = search_for(value, is_traced_leaf, NULL);
    return is_traced(found) ? found.traced : NULL;
}

static bool note_tape(Value leaf, void *newest) {
    *(Tape **)newest = newer_tape(*(Tape **)newest, leaf);
    return false;
}

Tape *newest_within(Tape *tape, Value value) {
    search_for(value, note_tape, &tape);
    return tape;
}

static bool is_float_leaf(Value leaf, void *state) {
    (void)state;
    return is_differentiable(leaf);
}

bool holds_floats(Value value) {
    return search_for(value, is_float_leaf, NULL).kind != VALUE_UNBOUND;
}
