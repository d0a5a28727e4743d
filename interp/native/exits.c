/* The ways out of a unit, and taking back what has been written. */
#include "interp/native/translation.h"
#include "ops/base/memory.h"
#include "ops/native/undo.h"

int add_exit(Translation *t, Exit exit) {
    Unit *unit = t->unit;
    int64_t at = unit->exit_count;
    while (at-- && (unit->exits[at].node != exit.node || unit->exits[at].kind != exit.kind)) {
    }
    if (at < 0) {
        t->w->spent |= !memory_reserve(NULL, &unit->exits, &unit->exit_capacity,
                                       unit->exit_count + 1, sizeof exit);
        if (t->w->spent) return 0;
        at = unit->exit_count++;
    }
    exit.is_nested = t->draft->depth > !t->occasion->is_body;
    unit->exits[at] = exit;
    return (int)at;
}

/* On the way out, each enclosing loop puts its state in its box. */
static const char *leaving_by(Translation *t, int code) {
    const Enclosing *loop = t->draft->loop;
    return loop ? spell(t->w, "{ way = %d; goto %sleave; }", code, loop->name)
                : spell(t->w, "return %d;", code);
}

int set_exit(Translation *t, Exit exit) {
    t->draft->body.keeps_scratch = t->draft->body.has_recipe = false;
    if (t->draft->callee) {
        t->w->leave = (Leaving){"return 1;", "return 2;", "return 3;"};
        return 0;
    }
    int at = add_exit(t, exit), code = at * CAUSE_COUNT;
    t->w->leave = (Leaving){leaving_by(t, code), leaving_by(t, code + CAUSE_INDEX),
                            leaving_by(t, code + CAUSE_LENGTH)};
    t->draft->attempt = (Attempt){at, t->draft->body.code.length};
    return at;
}

/* The log is emptied at the statement's very start, since it could leave before its first effect.
 */
void note_effects(Translation *t, bool is_deep) {
    Draft *draft = t->draft;
    if (draft->callee) draft->callee->has_effects = true;
    if (draft->callee || draft->attempt.has_effects) return;
    draft->attempt.has_effects = draft->body.uses_scratch = true;
    const char *line =
        spell(t->w, "link->log_owner = %d; link->log_end = (link->log = link->log_start) + %d;\n",
              draft->attempt.exit, is_deep ? LOG_BYTES : SHORT_LOG_BYTES);
    emit_at(t->w, draft->attempt.start, line);
}

bool flow_join(Translation *t, Flow *into, const Flow *other) {
    if (!other->is_reached) return false;
    bool changes = !into->is_reached;
    if (changes) *into = *other;
    for (int i = 0; i < MOST_INPUTS; i++) {
        Type old = into->types[i], joined = type_join(t->w, old, other->types[i]);
        changes |= !type_includes(old, joined) || old.is_doubtful != joined.is_doubtful;
        into->types[i] = joined;
    }
    return changes;
}

static void cut_text(Text *text, int64_t length) {
    if (text->bytes) text->bytes[text->length = length] = '\0';
}

Mark mark_here(const Translation *t) {
    return (Mark){t->draft->body.code.length,
                  t->draft->flow,
                  t->gain,
                  t->loss,
                  t->worst_loss,
                  t->unit->obstacle,
                  t->w->guards,
                  t->w->guards ? t->w->guards->code.length : 0};
}

void take_back(Translation *t, const Mark *mark) {
    cut_text(&t->draft->body.code, mark->length);
    if ((t->w->guards = mark->guards)) cut_text(&mark->guards->code, mark->guards_length);
    t->draft->flow = mark->flow;
    t->gain = mark->gain;
    t->loss = mark->loss;
    t->worst_loss = mark->worst_loss;
    t->unit->obstacle = mark->obstacle;
}
