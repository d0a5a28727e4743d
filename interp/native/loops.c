/* `while` and `for`. */
#include "interp/native/course.h"

#include <inttypes.h>

/* How many rounds an inner loop is taken to have. */
enum { USUAL_ROUNDS = 8 };

/* C for whether the next round may follow with no look at Ctrl-C, which needs a line at `start`. */
static const char *write_stretch(Translation *t, const Course *course, int64_t start) {
    enum { STRETCH = 2048 };
    Writer *w = t->w;
    const char *c = course->name, *round = w->body->code.failed ? "" : w->body->code.bytes + start;
    bool has_arrays = strstr(round, "for (int64_t") || strstr(round, "link->context");
    if (!course->hoists || has_arrays || (course->step != 1 && course->step != -1)) return "0";
    t->unit->code.is_vectorisable |= !strstr(round, "RARELY") && strstr(round, "))[0] = ");
    int step = (int)course->step;
    emit_at(
        w, start,
        spell(w,
              "const int64_t %sstretch = %d * ((uint64_t)%sstop - %s) > %d ? %s + %d : %sstop;\n",
              c, step, c, c, STRETCH, c, step * STRETCH, c));
    return spell(w, "%s %c %sstretch", c, step > 0 ? '<' : '>', c);
}

/* One pass over the loop. The flow is then that of its end, and `ended` that of its last test. */
static bool write_rounds(Translation *t, Course *course, Flow *ended) {
    Writer *w = t->w;
    const Node *node = course->node;
    const char *c = course->name;
    uint32_t body = node->ast->kind == AST_FOR ? 2 : 1;
    emit(w, "for (;;) {");
    set_exit(t, (Exit){EXIT_ROUND, node});
    const char *goes_on = write_going_on(t, course);
    if (!goes_on) return false;
    emit(w, "if (!(%s)) break;", goes_on);
    *ended = t->draft->flow;
    leave_if(w, "*interrupted");
    text_free(&course->guards.code);
    course->guards = (Guards){.leave = w->leave};
    w->guards = course->hoists ? &course->guards : NULL;

    int64_t start = w->body->code.length;
    emit(w, "do { {");
    if (body == 2 && !assign_to(t, node->children[0], write_item(t, course), NULL)) return false;
    emit(w, "}");
    t->gain += t->rate;
    if (!write_statement(t, node->ast->children[body], node->children[body])) return false;
    const char *stretch = write_stretch(t, course, start);
    emit(w, "%snext: %s += %sstep; } while (%s); }", c, c, c, stretch);
    flow_join(t, &t->draft->flow, &t->draft->loop->continues);
    return true;
}

static void write_guards(Translation *t, Course *course, int64_t place) {
    const char *c = course->name, *near = spell(t->w, "%sstop - (%sstep > 0 ? 1 : -1)", c, c);
    if (course->step != 1 && course->step != -1)
        near = spell(t->w, "%s + (%s - %s) / %sstep * %sstep", c, near, c, c, c);
    if (course->guards.code.length) {
        emit_at(t->w, place,
                spell(t->w, "if (%s) { const int64_t %slast = %s;\n%s}\n",
                      write_going_on(t, course), c, near, course->guards.code.bytes));
    }
    t->w->spent |= course->guards.code.failed;
    text_free(&course->guards.code);
}

static void write_way_out(Translation *t, const Course *course) {
    const Enclosing *outer = t->draft->loop;
    const char *c = course->name;
    emit(t->w, "if (0) { %sleave:", c);
    if (course->state != NO_INPUT) emit(t->w, "b[%d].i = %s;", course->state, c);
    emit(t->w, outer ? "goto %sleave; }" : "return way; }", outer ? outer->name : "");
}

/* `breaks` gets the flow of the loop's `break`s, which go to the label NAMEend. */
static bool write_course(Translation *t, Course *course, Flow *breaks) {
    Draft *draft = t->draft;
    Guards *outer_guards = t->w->guards;
    t->w->guards = NULL;
    course->hoists = course->node->ast->kind == AST_FOR && !course->source_count &&
                     !course->literal && may_hoist(t, course->node);
    Enclosing loop, *outer = draft->loop;
    Mark head = mark_here(t);
    Flow ended;
    bool written, is_final;
    draft->loop = &loop;
    draft->depth++;
    do {
        take_back(t, &head);
        loop = (Enclosing){course->name, course->node, .outer = outer};
        written = write_rounds(t, course, &ended);
        /* The evaluator could change any variable. */
        is_final = !course->hoists || t->loss == head.loss;
        course->hoists &= is_final;
        is_final &= !flow_join(t, &head.flow, &draft->flow);
    } while (written && !is_final);
    write_guards(t, course, head.length);
    draft->loop = outer;
    draft->depth--;
    t->w->guards = outer_guards;
    if (!written) return false;
    draft->flow = ended;
    *breaks = loop.breaks;
    if (!draft->callee) write_way_out(t, course);
    return true;
}

bool write_loop(Translation *t, const Node *loop) {
    Writer *w = t->w;
    Course course = {loop, new_name(w), NO_INPUT, .step = 1};
    const char *c = course.name;
    bool is_for = loop->ast->kind == AST_FOR;
    if (!is_for) write_bounds(t, &course, "0", "0", "1");
    if (is_for && !start_for(t, &course)) return false;
    if (is_for && !t->draft->callee) {
        if ((course.state = input_at(t, (Address){FROM_LOOP, t->draft->depth})) == NO_INPUT)
            return false;
        const char *n = spell(w, "b[%d].n", course.state);
        emit(w, "%s[%d] = %sstop; %s[%d] = %sstep; %s[%d] = %d; %s[%d] = %d;", n, LOOP_STOP, c, n,
             LOOP_STEP, c, n, LOOP_SOURCES, course.literal ? LITERAL_SOURCE : course.source_count,
             n, LOOP_ENUMERATES, course.enumerates);
    }
    Flow breaks;
    t->rate *= USUAL_ROUNDS;
    bool written = write_course(t, &course, &breaks);
    t->rate /= USUAL_ROUNDS;
    uint32_t last = loop->count - 1;
    Guards *guards = w->guards;
    w->guards = NULL;
    if (!written || (last > 1U + is_for &&
                     !write_statement(t, loop->ast->children[last], loop->children[last])))
        return false;
    resume_guards(t, guards);
    emit(w, "%send:;", c);
    flow_join(t, &t->draft->flow, &breaks);
    return true;
}

/* The loop has begun, and its `else` is the evaluator's. */
bool write_root_loop(Translation *t) {
    Writer *w = t->w;
    const Rounds *rounds = t->occasion->rounds;
    Course course = {t->occasion->root, new_name(w), 0, .step = 1};
    if (rounds) {
        course.step = rounds->step == 1 || rounds->step == -1 ? rounds->step : 0;
        course.source_count = rounds->source_count;
        course.enumerates = rounds->enumerates;
        leave_if(w, "b->n[%d] != %d || b->n[%d] != %d", LOOP_SOURCES, course.source_count,
                 LOOP_ENUMERATES, course.enumerates);
        if (course.step) leave_if(w, "b->n[%d] != %" PRId64, LOOP_STEP, course.step);
    }
    for (int i = 0; i < course.source_count; i++)
        course.sources[i] = input_at(t, (Address){FROM_SOURCE, i});
    write_bounds(t, &course, "b->i", spell(w, "b->n[%d]", LOOP_STOP),
                 spell(w, "b->n[%d]", LOOP_STEP));
    Flow breaks;
    if (!write_course(t, &course, &breaks)) return false;
    set_exit(t, (Exit){EXIT_DONE});
    emit(w, "%s", w->leave.as_usual);
    set_exit(t, (Exit){EXIT_BREAK});
    emit(w, "%send: %s", course.name, w->leave.as_usual);
    return true;
}
