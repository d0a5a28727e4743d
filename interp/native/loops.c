/* `while` and `for`. A `for` counts, through a range or through the positions of its sources. */
#include "interp/native/translation.h"

#include <inttypes.h>

/* How many rounds an inner loop is taken to have. */
enum { USUAL_ROUNDS = 8 };

typedef struct {
    const Node *node;
    const char *name; /* Of the counter, and with suffixes of the bounds. */
    int state;        /* The input for its state. */
    int64_t step;     /* 0 if it is not known until the code runs. */
    int source_count;
    bool enumerates;
    int sources[MOST_SOURCES];        /* In the unit itself they are variables, */
    const Term *walked[MOST_SOURCES]; /* and in a callee copies. */
} Course;

static const Term *write_item(Translation *t, const Course *course) {
    Writer *w = t->w;
    const Term *items[MOST_SOURCES + 1], *position = plain_integer(w, course->name);
    if (!course->source_count) return position;
    items[0] = position;
    for (int i = 0; i < course->source_count; i++)
        items[i + 1] = item_of(t, course->walked[i], position);
    const Term *item =
        course->source_count == 1 ? items[1] : term_of_items(w, course->source_count, items + 1);
    return course->enumerates ? term_of_items(w, 2, (const Term *[]){position, item}) : item;
}

/* C for whether there is another round. */
static const char *write_going_on(Translation *t, Course *course) {
    Writer *w = t->w;
    const char *c = course->name, *all = "1";
    if (course->node->ast->kind == AST_WHILE) return write_test(t, course->node->children[0]);
    if (!course->source_count) {
        return course->step ? spell(w, "%s %c %sstop", c, course->step > 0 ? '<' : '>', c)
                            : spell(w, "%sstep > 0 ? %s < %sstop : %s > %sstop", c, c, c, c, c);
    }
    for (int i = 0; i < course->source_count; i++) {
        if (!t->draft->callee) course->walked[i] = read_variable(t, course->sources[i]);
        const char *length = length_of(t, course->walked[i]);
        if (!length) return NULL;
        all = both_hold(w, all, spell(w, "(%s < %s)", c, length));
    }
    return all;
}

/* One pass over the loop. The flow is then that of its end, and `ended` that of its last test. */
static bool write_rounds(Translation *t, Course *course, Flow *ended) {
    Writer *w = t->w;
    const Node *node = course->node;
    const char *c = course->name;
    uint32_t body = node->ast->kind == AST_FOR ? 2 : 1;
    emit(w, "for (;; %s += %sstep) { {", c, c);
    set_exit(t, (Exit){EXIT_ROUND, node});
    const char *goes_on = write_going_on(t, course);
    if (!goes_on) return false;
    emit(w, "if (!(%s)) break;", goes_on);
    *ended = t->draft->flow;
    leave_if(w, "*interrupted");
    if (body == 2 && !assign_to(t, node->children[0], write_item(t, course), NULL)) return false;
    emit(w, "}");
    t->gain += t->rate;
    if (!write_statement(t, node->ast->children[body], node->children[body])) return false;
    emit(w, "%snext:; }", c);
    flow_join(t, &t->draft->flow, &t->draft->loop->continues);
    return true;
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
    Enclosing loop = {course->name, .outer = draft->loop};
    Mark head = mark_here(t);
    Flow ended;
    bool written;
    draft->loop = &loop;
    draft->depth++;
    while ((written = write_rounds(t, course, &ended)) && flow_join(t, &head.flow, &draft->flow)) {
        take_back(t, &head);
        loop.breaks.is_reached = loop.continues.is_reached = false;
    }
    draft->loop = loop.outer;
    draft->depth--;
    if (!written) return false;
    draft->flow = ended;
    *breaks = loop.breaks;
    if (!draft->callee) write_way_out(t, course);
    return true;
}

/* ---- What a `for` goes through ---- */

static void write_bounds(Translation *t, const Course *course, const char *start, const char *stop,
                         const char *step) {
    const char *c = course->name;
    declare(t->w, "int64_t", c, "");
    if (course->step) step = spell(t->w, "%" PRId64, course->step);
    emit(t->w, "%s = %s; const int64_t %sstop = %s, %sstep = %s;", c, start, c, stop, c, step);
    if (course->step != 1 && course->step != -1) {
        leave_if(
            t->w,
            "!%sstep || ((uint64_t)%sstop + (1ull << 61) | (uint64_t)%sstep + (1ull << 61)) >> 62",
            c, c, c);
    }
}

static bool start_range(Translation *t, Course *course, const Calling *call) {
    const char *bounds[] = {"0", NULL, "1"};
    if (call->count < 1 || call->count > 3) return false;
    for (int i = 0; i < call->count; i++) {
        if (!(bounds[i + (call->count == 1)] = number_as_index(t->w, call->arguments[i])))
            return false;
    }
    const Term *step = call->count == 3 ? call->arguments[2] : NULL;
    course->step = !step ? 1 : step->is_constant ? step->constant.integer : 0;
    write_bounds(t, course, bounds[0], bounds[1], bounds[2]);
    return true;
}

static bool add_source(Translation *t, Course *course, const Node *node) {
    const Term *source = term_stored(t->w, write_expression(t, node));
    int i = course->source_count++;
    if (!source || source->type.kind < TYPE_ARRAY || source->type.kind > TYPE_LIST) return false;
    if (t->draft->callee) {
        emit(t->w, "scratch = link->scratch;");
        return (course->walked[i] = term_copy(t->w, source)) != NULL;
    }
    course->sources[i] = input_at(t, (Address){FROM_SOURCE, t->draft->depth * MOST_SOURCES + i});
    return assign_variable(t, course->sources[i], source, node);
}

static bool start_for(Translation *t, Course *course) {
    const Node *items = course->node->children[1];
    Calling call;
    if (strcmp(library_name_of(t, items), "range") == 0)
        return read_call(t, items, &call) && start_range(t, course, &call);
    course->enumerates = items->count == 2 && strcmp(library_name_of(t, items), "enumerate") == 0;
    if (course->enumerates) items = items->children[1];
    bool zips = items->count > 2 && items->count <= 1 + MOST_SOURCES &&
                strcmp(library_name_of(t, items), "zip") == 0;
    for (uint32_t i = 1; zips && i < items->count; i++) {
        if (!add_source(t, course, items->children[i])) return false;
    }
    if (!zips && !add_source(t, course, items)) return false;
    write_bounds(t, course, "0", "0", "1");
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
             LOOP_STEP, c, n, LOOP_SOURCES, course.source_count, n, LOOP_ENUMERATES,
             course.enumerates);
    }
    Flow breaks;
    t->rate *= USUAL_ROUNDS;
    bool written = write_course(t, &course, &breaks);
    t->rate /= USUAL_ROUNDS;
    uint32_t last = loop->count - 1;
    if (!written || (last > 1U + is_for &&
                     !write_statement(t, loop->ast->children[last], loop->children[last])))
        return false;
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
