/* The loop of `recurrence` and `fold`, around a step function that is compiled as a callee. Its
 * sources are the function, the items of the state, the sequences, and the tensors for the states.
 */
#include "interp/native/translation.h"

#include <inttypes.h>

static int state_count(const Steps *steps) {
    return steps->state->kind == VALUE_LIST ? (int)steps->state->list->count : 1;
}

int sources_of_steps(const Steps *steps, Value *sources) {
    Value state = *steps->state;
    bool is_tuple = state.kind == VALUE_LIST;
    if (steps->input_count >= MOST_ITEMS ||
        (is_tuple &&
         (state.list->shared || state.list->count < 1 || state.list->count > MOST_ITEMS)) ||
        (steps->result_count && steps->result_count != state_count(steps)))
        return 0;
    int count = 0;
    sources[count++] = steps->function;
    for (int i = 0; i < state_count(steps); i++)
        sources[count++] = is_tuple ? state.list->items[i] : state;
    for (int i = 0; i < steps->input_count + steps->result_count; i++) {
        Tensor *x =
            i < steps->input_count ? steps->inputs[i] : steps->results[i - steps->input_count];
        sources[count++] = (Value){VALUE_TENSOR, .tensor = x};
    }
    return count;
}

int64_t arrangement_of_steps(const Steps *steps) {
    int64_t counts = (state_count(steps) * 16 + steps->input_count) * 16 + steps->result_count;
    return ((counts << MOST_ITEMS | steps->plain_results) * 2 + steps->as_list) * 2 +
           (steps->state->kind == VALUE_LIST);
}

Value state_of_steps(Context *ctx, const Steps *steps, const Value *sources) {
    if (steps->state->kind != VALUE_LIST) return value_retain(sources[1]);
    return list_copy_of(ctx, state_count(steps), sources + 1);
}

static int source_at(Translation *t, int index) {
    return input_at(t, (Address){FROM_SOURCE, index});
}

static const Term *write_step(Translation *t, const Term *row) {
    const Steps *steps = t->occasion->steps;
    int states = state_count(steps), inputs = steps->input_count;
    const Term *items[MOST_ITEMS];
    Calling call = {.callee = read_variable(t, source_at(t, 0)), .count = 1 + inputs};
    for (int i = 0; i < states; i++) items[i] = read_variable(t, source_at(t, 1 + i));
    call.arguments[0] =
        steps->state->kind == VALUE_LIST ? term_of_items(t->w, states, items) : *items;
    for (int i = 0; i < inputs; i++)
        call.arguments[1 + i] = item_of(t, read_variable(t, source_at(t, 1 + states + i)), row);
    if (steps->as_list) {
        call.arguments[1] = term_of_items(t->w, inputs, call.arguments + 1);
        call.count = 2;
    }
    return known_of(t, call.callee) ? call_compiled(t, &call) : NULL;
}

/* Only a state that is like those before it is kept here. Any other may change their dtype. */
static const Term *place_for(Translation *t, int at, const Term *state, const Term *row) {
    const Steps *steps = t->occasion->steps;
    const Term *all =
        read_variable(t, source_at(t, 1 + state_count(steps) + steps->input_count + at));
    const Term *place = array_indexed(t->w, all, 1, &(Subscript){ENTRY_POSITION, row});
    if (!place) return NULL;
    DType dtype = place->type.dtype;
    if (state->type.kind == TYPE_ARRAY) {
        bool is_like = state->type.dtype == dtype && state->type.count == place->type.count;
        return is_like && require_shape_within(t->w, state, place) ? place : NULL;
    }
    SpeciesSet like =
        steps->plain_results >> at & 1 ? only_species(dtype, true) : both_species(dtype);
    leave_if(t->w, "!%s", tag_fits(t->w, term_tag(t->w, state), number_type(like)));
    return place->type.count == 0 ? place : NULL;
}

static bool write_round(Translation *t, const char *counter) {
    const Steps *steps = t->occasion->steps;
    int count = state_count(steps);
    bool is_tuple = steps->state->kind == VALUE_LIST;
    const Term *row = plain_integer(t->w, counter), *state = write_step(t, row);
    if (!state || is_tuple != is_term_of(state, TYPE_TUPLE) ||
        (is_tuple && state->type.count != count))
        return false;
    const Term *const *items = is_tuple ? state->items : &state, *places[MOST_ITEMS];
    for (int i = 0; i < count; i++) {
        bool may_be_array = !is_tuple && !t->unit->is_python && is_term_of(*items, TYPE_ARRAY);
        if (!(may_be_array || is_term_of(items[i], TYPE_NUMBER)) ||
            (steps->result_count && !(places[i] = place_for(t, i, items[i], row))))
            return false;
    }
    /* What can leave comes first, and writing a result again does no harm. */
    for (int i = 0; i < steps->result_count; i++) array_assign(t->w, places[i], items[i]);
    for (int i = 0; i < count; i++) {
        if (!assign_variable(t, source_at(t, 1 + i), items[i], NULL)) return false;
    }
    return true;
}

bool write_steps(Translation *t) {
    Writer *w = t->w;
    const Occasion *occasion = t->occasion;
    int64_t step = occasion->rounds->step;
    leave_if(w, "b->n[%d] != %" PRId64 " || b->n[%d] != %" PRId64, LOOP_STEP, step, LOOP_SOURCES,
             arrangement_of_steps(occasion->steps));
    Enclosing loop = {"row"};
    t->draft->loop = &loop;
    emit(w, "int64_t row = b->i, stop = b->n[%d];", LOOP_STOP);
    Mark head = mark_here(t);
    bool written;
    do {
        take_back(t, &head);
        set_exit(t, (Exit){EXIT_ROUND, occasion->root});
        emit(w, "for (; row != stop; row += %" PRId64 ") {", step);
        written = write_round(t, "row");
    } while (written && flow_join(t, &head.flow, &t->draft->flow));
    set_exit(t, (Exit){EXIT_DONE});
    emit(w, "}\n%s\nrowleave: b->i = row; return way;", w->leave.as_usual);
    t->draft->loop = NULL;
    t->gain += 1;
    return written;
}
