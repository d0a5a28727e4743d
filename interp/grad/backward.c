/* From the last step to the first, each hands its cotangent on to those that it used. */
#include "interp/grad/backward.h"

#include "interp/grad/cotangent.h"
#include "interp/grad/tree.h"
#include "interp/grad/watch.h"
#include "interp/nodes/node.h"
#include "interp/operators/operator.h"
#include "interp/values/index_value.h"
#include "ops/base/memory.h"

typedef struct {
    Tape *tape;
    Interp *interp;
    Context *ctx;
    Cotangent *cotangents; /* One for each step. */
} Pass;

/* Consumes `more`. */
static inline bool send(const Pass *pass, int64_t source, Cotangent more, Value spread) {
    return cotangent_add(pass->interp, &pass->cotangents[source], pass->tape->steps[source].like,
                         more, spread);
}

/* ---- Steps that have rules ---- */

static Value run_rule(const Pass *pass, const Link *link, const Value **kept, Cotangent g,
                      Value sources) {
    const Rule *rule = link->rule;
    Value arguments[MAX_NEEDS];
    for (int i = 0; i < rule->count; i++) {
        int8_t need = rule->needs[i];
        arguments[i] = need >= NEED_RESULT     ? *(*kept)++
                       : need == NEED_G        ? g.value
                       : need == NEED_SOURCES  ? sources
                       : need == NEED_GAP      ? GAP
                       : need == NEED_HAS_GAPS ? value_bool(g.has_gaps)
                                               : pass->tape->steps[link->source].like;
    }
    return invoke(pass->interp, rule->function,
                  &(Arguments){.count = rule->count, .values = arguments});
}

/* Consumes `each`, which has an item for each source. */
static bool send_items(const Pass *pass, const List *sources, Cotangent each) {
    SCOPED_VALUE items = value_force(pass->ctx, each.value);
    Walk walk;
    if (!walk_start(pass->ctx, &walk, items)) return false;
    for (int64_t i = 0; i < min_int(sources->count, walk.count); i++) {
        SCOPED_VALUE item = walk_next(pass->ctx, &walk);
        int64_t source = sources->items[i].integer;
        if (failed(item) ||
            (source != NO_STEP && !is_none(item) &&
             !send(pass, source, (Cotangent){value_retain(item), each.has_gaps}, NONE)))
            return false;
    }
    return true;
}

static bool follow_link(const Pass *pass, const TapeStep *step, const Link *link,
                        const Value **kept, Cotangent given) {
    const Rule *rule = link->rule;
    Cotangent g = {value_retain(given.value), given.has_gaps};
    Value sources = rule->takes_items ? *(*kept)++ : NONE;
    bool is_ready = !rule->makes_gaps || cotangent_allow_gaps(pass->ctx, &g);
    Cotangent more = {is_ready ? run_rule(pass, link, kept, g, sources) : FAILED, g.has_gaps};
    bool is_elementwise = step->kind == TAPE_ELEMENTWISE;
    if (g.has_gaps && !rule->keeps_gaps && !rule->makes_gaps && !failed(more.value)) {
        if (is_elementwise)
            cell_set(&more.value,
                     apply_operation(pass->ctx, OP_PAST_GAP, (Value[]){g.value, more.value}));
        more.has_gaps = is_elementwise;
    }
    value_release(g.value);
    if (rule->takes_items) return send_items(pass, sources.list, more);
    return send(pass, link->source, more, is_elementwise ? step->like : NONE);
}

static bool follow_rules(const Pass *pass, const TapeStep *step, Cotangent *g) {
    if (step->kind == TAPE_CALL && !cotangent_expand(pass->ctx, g, step->like, true)) return false;
    const Value *kept = pass->tape->kept + step->first_kept;
    const Link *links = pass->tape->links + step->first_link;
    for (int i = 0; i < step->link_count; i++) {
        if (!follow_link(pass, step, &links[i], &kept, *g)) return false;
    }
    return true;
}

/* ---- Reads and writes, whose cotangents are changed in place ---- */

static bool start_whole(const Pass *pass, int64_t source) {
    Cotangent *whole = &pass->cotangents[source];
    const TapeStep *step = &pass->tape->steps[source];
    if (whole->value.kind == VALUE_UNBOUND) {
        whole->has_gaps = !whole->is_final;
        whole->value = apply_operation(
            pass->ctx, OP_ADD, (Value[]){step->like, whole->has_gaps ? GAP : value_float(0)});
    }
    return !failed(whole->value) && cotangent_expand(pass->ctx, whole, step->like, true);
}

static bool follow_read(const Pass *pass, const TapeStep *step, Cotangent *g) {
    int64_t source = pass->tape->links[step->first_link].source;
    if (!has_axes(pass->tape->steps[source].like))
        return send(pass, source, (Cotangent){value_retain(g->value), g->has_gaps}, step->like);
    Cotangent *whole = &pass->cotangents[source];
    if (!start_whole(pass, source) || (whole->has_gaps && !cotangent_allow_gaps(pass->ctx, g)) ||
        (step->like.kind == VALUE_BATCH && !cotangent_expand(pass->ctx, g, step->like, false)))
        return false;
    return write_any(pass->ctx, &whole->value, step->kept_count,
                     pass->tape->kept + step->first_kept, TAPE_ADD, g->value, true);
}

static bool lists_positions(int count, const Value *entries) {
    for (int i = 0; i < count; i++) {
        if (entries[i].kind == VALUE_LIST ||
            (has_axes(entries[i]) && entries[i].tensor->dtype != DTYPE_BOOL))
            return true;
    }
    return false;
}

/* Where an index names an element twice, only the last value stays. */
static Value written_part(const Pass *pass, const TapeStep *step, Value g) {
    const Value *entries = pass->tape->kept + step->first_kept;
    if (step->kind == TAPE_ADD || !lists_positions(step->kept_count, entries))
        return value_subscript(pass->ctx, g, step->kept_count, entries);
    SCOPED_VALUE index = list_copy_of(pass->ctx, step->kept_count, entries);
    return failed(index) ? FAILED
                         : call_named(pass->interp, "_written_last", 2, (Value[]){g, index});
}

static bool follow_write(const Pass *pass, const TapeStep *step, Cotangent *g) {
    const Link *whole = pass->tape->links + step->first_link, *part = whole + 1;
    if ((step->kind == TAPE_WRITE && !cotangent_allow_gaps(pass->ctx, g)) ||
        !cotangent_expand(pass->ctx, g, step->like, true))
        return false;
    if (part->source != NO_STEP &&
        !send(pass, part->source, (Cotangent){written_part(pass, step, g->value), g->has_gaps},
              NONE))
        return false;
    if (whole->source == NO_STEP) return true;
    if (step->kind == TAPE_WRITE &&
        !write_any(pass->ctx, &g->value, step->kept_count, pass->tape->kept + step->first_kept,
                   TAPE_WRITE, GAP, true))
        return false;
    return send(pass, whole->source, (Cotangent){value_retain(g->value), g->has_gaps}, NONE);
}

/* ---- The pass ---- */

static bool follow(const void *given, int64_t at) {
    const Pass *pass = given;
    const TapeStep *step = &pass->tape->steps[at];
    Cotangent *g = &pass->cotangents[at];
    bool is_done = step->kind == TAPE_READ    ? follow_read(pass, step, g)
                   : step->kind >= TAPE_WRITE ? follow_write(pass, step, g)
                                              : follow_rules(pass, step, g);
    return is_done && (LIKELY(!pass->ctx->interrupted) || keep_going(pass->ctx));
}

static bool sow(const Pass *pass, const List *seeds, bool have_gaps) {
    const List *outputs = pass->tape->outputs.list;
    for (int64_t i = 0; i < min_int(seeds->count, outputs->count); i++) {
        int64_t step = outputs->items[i].integer;
        if (step == NO_STEP || is_none(seeds->items[i])) continue;
        Cotangent seed = {value_snapshot(pass->ctx, value_retain(seeds->items[i])), have_gaps};
        if (!send(pass, step, seed, NONE)) return false;
    }
    return true;
}

static Value gradient_of_input(Context *ctx, Value step, void *state) {
    const Pass *pass = state;
    return cotangent_finish(ctx, &pass->cotangents[step.integer],
                            pass->tape->steps[step.integer].like);
}

Value tape_backward(Tape *tape, const List *seeds, bool have_gaps, bool is_last) {
    Context *ctx = &tape->interp->context;
    int64_t count = tape->step_count;
    SCOPED_MEMORY Cotangent *cotangents = memory_zeroed(ctx, count, sizeof *cotangents);
    /* Steps point into what is kept, also where that is nothing. */
    if (!cotangents || !memory_reserve(ctx, &tape->kept, &tape->kept_capacity, 1, sizeof(Value)))
        return FAILED;
    Pass pass = {tape, tape->interp, ctx, cotangents};
    for (int64_t i = 0; i < count && tape->steps[i].kind == TAPE_INPUT; i++)
        cotangents[i].is_final = true;
    bool is_well = sow(&pass, seeds, have_gaps);
    int64_t at = count - 1;
    for (; is_well && at >= 0 && tape->steps[at].kind != TAPE_INPUT; at--) {
        if (cotangents[at].value.kind != VALUE_UNBOUND)
            is_well = UNLIKELY(tape->interp->watch)
                          ? watch_backward(tape, cotangents, at, follow, &pass)
                          : follow(&pass, at);
        cell_set(&cotangents[at].value, UNBOUND);
        if (is_last) tape_truncate(tape, at);
    }
    Value gradient = is_well ? tree_mapped(ctx, tape->inputs, gradient_of_input, &pass) : FAILED;
    for (; at >= 0; at--) value_release(cotangents[at].value);
    return gradient;
}
