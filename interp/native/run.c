#include "interp/native/run.h"

#include "interp/values/list.h"
#include "ops/native/arrays.h"
#include "ops/native/undo.h"

static Value returned(Running *running, const Exit *exit) {
    Context *ctx = running->link.context;
    Value items[MOST_ITEMS];
    for (int i = 0; i < max_int(exit->items, 1); i++) {
        int at = input_find(running->unit, &(Address){FROM_RESULT, i});
        items[i] = box_number(ctx, &running->boxes[at]);
    }
    return blame_if_failed(exit->node, running->occasion->frame,
                           exit->items ? list_of(ctx, exit->items, items) : items[0]);
}

/* A compiled call takes far less of the stack than this. */
static int64_t calls_left(const Interp *interp) {
    enum { FRAME_BYTES = 4096 };
    int64_t room = (int64_t)((uintptr_t)__builtin_frame_address(0) - interp->stack.floor);
    return min_int(MAX_CALL_DEPTH - interp->call_depth, room / FRAME_BYTES);
}

static void start_loop(Running *running, Box *state) {
    const Occasion *occasion = running->occasion;
    const Rounds *rounds = occasion->rounds;
    state->i = rounds ? rounds->next : 0;
    if (!rounds) return;
    state->n[LOOP_STOP] = rounds->stop;
    state->n[LOOP_STEP] = rounds->step;
    state->n[LOOP_SOURCES] =
        occasion->steps ? arrangement_of_steps(occasion->steps) : rounds->source_count;
    state->n[LOOP_ENUMERATES] = rounds->enumerates;
    for (int i = 0; i < running->unit->input_count; i++) {
        const Address *address = &running->unit->inputs[i].address;
        if (address->origin == FROM_SOURCE && address->index < occasion->source_count)
            running->values[i] = value_retain(occasion->sources[address->index]);
    }
}

static void finish_steps(Running *running) {
    const Occasion *occasion = running->occasion;
    for (int i = 0; i < running->unit->input_count; i++) {
        const Input *input = &running->unit->inputs[i];
        if (input->address.origin == FROM_SOURCE)
            occasion->sources[input->address.index] = running->values[i];
    }
    Steps *steps = occasion->steps;
    cell_set(steps->state, failed(running->outcome)
                               ? FAILED
                               : state_of_steps(running->link.context, steps, occasion->sources));
    steps->rows.next = running->boxes->i;
}

static Value finish(Running *running, const Result *result, ExitWatcher watcher, void *job) {
    const Exit *exit = result->exit;
    const Occasion *occasion = running->occasion;
    if (exit->kind == EXIT_REFUSED) return JUMP(JUMP_CONTINUE);
    bool is_whole = empty_boxes(running);
    if (!is_whole) cell_set(&running->outcome, FAILED);
    if (occasion->steps) {
        finish_steps(running);
        if (exit->kind != EXIT_DONE && is_whole) watcher(job, occasion, result);
        return GO_ON;
    }
    if (!is_whole) return blame_node(occasion->root, occasion->frame);
    if (exit->kind == EXIT_DONE) return GO_ON;
    if (exit->kind == EXIT_BREAK) return JUMP(JUMP_BREAK);
    if (exit->kind == EXIT_RETURN) return returned(running, exit);
    if (goes_on(running->outcome)) watcher(job, occasion, result);
    if (occasion->is_body) return resume(running, exit);
    Rounds *rounds = occasion->rounds;
    if (rounds) rounds->next = running->boxes->i;
    if (exit->node == occasion->root) return JUMP(JUMP_CONTINUE);
    if (rounds) rounds->next += rounds->step;
    Value outcome = resume(running, exit);
    return goes_on(outcome) ? JUMP(JUMP_CONTINUE) : outcome;
}

/* A loop's own state is its unit's first input. */
Result unit_run(const Unit *unit, const Occasion *occasion, char *scratch, ExitWatcher watcher,
                void *job) {
    Interp *interp = occasion->frame->interp;
    Box boxes[unit->input_count + 1];
    Value values[unit->input_count + 1];
    for (int i = 0; i < unit->input_count; i++) values[i] = UNBOUND;
    char *log = scratch ? scratch + SCRATCH_BYTES : NULL;
    Running running = {{&interp->context.interrupted, unit->routines.each, scratch, log, log, log,
                        log, -1, calls_left(interp), &interp->context},
                       unit,
                       occasion,
                       boxes,
                       values,
                       GO_ON};
    start_loop(&running, boxes);
    int64_t first = boxes->i;
    fill_boxes(&running);
    int code = ((Entrance)unit->code.run)(&running.link, boxes);
    Result result = {.exit = &unit->exits[code / CAUSE_COUNT], .cause = code % CAUSE_COUNT};
    ExitKind kind = result.exit->kind;
    if (running.link.log_owner == code / CAUSE_COUNT && goes_on(running.outcome))
        log_undo(&running.link);
    result.has_advanced = (kind >= EXIT_DONE && kind <= EXIT_RETURN) || !goes_on(running.outcome) ||
                          (!occasion->is_body && boxes->i != first);
    value_release(running.tuple);
    result.outcome = finish(&running, &result, watcher, job);
    for (int i = 0; i < unit->input_count; i++) {
        if (unit->inputs[i].address.origin == FROM_SOURCE) value_release(values[i]);
    }
    return result;
}
