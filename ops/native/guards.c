/* Checks that are made once, before a loop, for all its rounds. An integer that is linear in the
 * loop's counter lies between its values in the first and the last round, so those two suffice. A
 * loop that is left with no checks can be vectorised. */
#include "ops/native/writer.h"

void guard_against(Writer *w, const char *condition, bool is_index) {
    text_printf(&w->guards->code, "if (RARELY(%s)) %s\n", condition,
                is_index ? w->guards->leave.at_index : w->guards->leave.as_usual);
}

static bool is_fixed(const Term *integer) {
    return integer->ends[0] == integer->ends[1];
}

const Term *guarded_operation(Writer *w, OperationId id, const Term *a, const Term *b,
                              const char *plainness) {
    static const char *const verbs[] = {
        [OP_ADD] = "add", [OP_SUBTRACT] = "sub", [OP_MULTIPLY] = "mul"};
    if (!w->guards || id > OP_MULTIPLY || !*a->ends || !*b->ends ||
        (id == OP_MULTIPLY && !is_fixed(a) && !is_fixed(b)))
        return NULL;
    Term *result = (Term *)number_new(w, DTYPE_INT64, plainness,
                                      spell(w, "%si %c %si", a->name, "+-*"[id], b -> name));
    for (int end = 0; result && end < (is_fixed(a) && is_fixed(b) ? 1 : 2); end++) {
        const char *name = result->ends[1] = result->ends[end] = new_name(w);
        text_printf(&w->guards->code, "int64_t %s;\n", name);
        guard_against(w,
                      spell(w, "__builtin_%s_overflow(%s, %s, &%s)", verbs[id], a->ends[end],
                            b->ends[end], name),
                      true);
    }
    return result;
}

bool guard_position(Writer *w, const Term *position, const Term *x, int axis) {
    if (!w->guards || !*position->ends || !x->steady ||
        (position->is_constant && position->constant.integer < 0))
        return false;
    for (int end = 0; end < (is_fixed(position) ? 1 : 2); end++) {
        guard_against(w,
                      spell(w, "(uint64_t)%s >= (uint64_t)%sn%d", position->ends[end], x->steady,
                            x->steady_axis + axis),
                      true);
    }
    w->weight++;
    return true;
}
