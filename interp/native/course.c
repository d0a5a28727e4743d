#include "interp/native/course.h"

#include <inttypes.h>

void write_bounds(Translation *t, const Course *course, const char *start, const char *stop,
                  const char *step) {
    const char *c = course->name;
    declare(t->w, "int64_t", c, "");
    if (course->step) step = spell(t->w, "%" PRId64, course->step);
    emit(t->w, "%s = %s; const int64_t %sstop = %s, %sstep = %s;", c, start, c, stop, c, step);
    if (course->step != 1 && course->step != -1) {
        leave_if(
            t->w,
            "!%sstep || (%s + (1ull << 61) | %sstop + (1ull << 61) | %sstep + (1ull << 61)) >> 62",
            c, c, c, c);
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

static bool start_reversed_range(Translation *t, Course *course, const Calling *call) {
    const Term *one = number_constant(t->w, scalar_int(1));
    Calling down = {.count = 3, .arguments = {[2] = number_constant(t->w, scalar_int(-1))}};
    for (int i = 0; i < 2 && call->count >= 1 && call->count <= 2; i++) {
        const char *bound =
            i < call->count ? number_as_index(t->w, call->arguments[call->count - 1 - i]) : "0";
        if (bound)
            down.arguments[i] = term_operate(
                t->w, OP_SUBTRACT, (const Term *[]){plain_integer(t->w, bound), one}, false);
    }
    return start_range(t, course, &down);
}

static bool add_source(Translation *t, Course *course, const Node *node) {
    const Term *source = term_stored(t->w, write_expression(t, node));
    int i = course->source_count++;
    if (!source || source->type.kind < TYPE_ARRAY || source->type.kind > TYPE_LIST) return false;
    if (t->draft->callee) {
        note_second_name(t, source);
        emit(t->w, "scratch = link->scratch;");
        return (course->walked[i] = term_copy(t->w, source)) != NULL;
    }
    course->sources[i] = input_at(t, (Address){FROM_SOURCE, t->draft->depth * MOST_SOURCES + i});
    return assign_variable(t, course->sources[i], source, node);
}

/* Of an enumerate, or -1 unless that is a small constant. */
static int first_number(const Node *call) {
    if (call->count != 3) return call->count == 2 ? 0 : -1;
    const Node *start = call->children[2];
    bool is_small = is_constant(start) && start->constant.kind == VALUE_INT &&
                    (uint64_t)start->constant.integer < INT32_MAX;
    return is_small ? (int)start->constant.integer : -1;
}

/* Such as (-1, 0, 1), which the evaluator can make again if it takes the loop over. */
static bool is_literal(const Node *node) {
    if (is_constant(node)) return node->constant.kind != VALUE_STRING;
    for (uint32_t i = 0; i < node->count; i++) {
        if (!node->children[i] || !is_literal(node->children[i])) return false;
    }
    return node->ast->kind == AST_TUPLE || (node->ast->kind == AST_LIST && node->ast->is_python);
}

static bool start_literal(Translation *t, Course *course, const Node *items) {
    course->literal =
        is_constant(items) ? items_of_value(t, items->constant) : write_items(t, items);
    const char *count = length_of(t, course->literal);

    if (count) write_bounds(t, course, "0", count, "1");
    return count != NULL;
}

bool start_for(Translation *t, Course *course) {
    const Node *items = course->node->children[1];
    Calling call;
    if (items->count == 2 && strcmp(library_name_of(t, items), "reversed") == 0) {
        return strcmp(library_name_of(t, items->children[1]), "range") == 0 &&
               read_call(t, items->children[1], &call) && start_reversed_range(t, course, &call);
    }
    if (strcmp(library_name_of(t, items), "range") == 0)
        return read_call(t, items, &call) && start_range(t, course, &call);
    if (is_literal(items)) return start_literal(t, course, items);
    course->enumerates =
        strcmp(library_name_of(t, items), "enumerate") == 0 ? first_number(items) + 1 : 0;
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

/* C for whether there is another round. */
const char *write_going_on(Translation *t, Course *course) {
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

const Term *write_item(Translation *t, const Course *course) {
    Writer *w = t->w;
    const Term *items[MOST_SOURCES + 1];
    Term *position = (Term *)plain_integer(w, course->name);
    if (position && course->hoists) {
        position->ends[0] = course->name;
        position->ends[1] = spell(w, "%slast", course->name);
    }
    if (!course->source_count)
        return course->literal ? item_of(t, course->literal, position) : position;
    items[0] = position;
    for (int i = 0; i < course->source_count; i++)
        items[i + 1] = item_of(t, course->walked[i], position);
    const Term *item =
        course->source_count == 1 ? items[1] : term_of_items(w, course->source_count, items + 1);
    if (!course->enumerates) return item;
    const Term *number =
        plain_integer(w, spell(w, "%s + %d", course->name, course->enumerates - 1));
    return term_of_items(w, 2, (const Term *[]){number, item});
}
