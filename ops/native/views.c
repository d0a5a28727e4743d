/* Subscripts in generated code. */
#include "ops/native/arrays.h"

#include <inttypes.h>

/* Counting from the end hides from the compiler how an index moves, so it is left out of the code
 * until an index has been seen to need it. */
const char *position_checked(Writer *w, const Term *position, const char *size) {
    const char *index = number_as_index(w, position), *name = new_name(w);
    if (!index) return NULL;
    emit(w, "int64_t %s = %s;", name, index);
    if (position->is_constant ? position->constant.integer < 0 : w->wraps)
        emit(w, "%s += %s < 0 ? %s : 0;", name, name, size);
    emit(w, "if (RARELY((uint64_t)%s >= (uint64_t)%s)) %s", name, size, w->leave.at_index);
    w->weight++;
    return name;
}

static const char *stride_of(Writer *w, const Term *x, int axis) {
    bool is_known = x->type.is_dense && axis == x->type.count - 1;
    return is_known ? spell(w, "%d", dtype_size(x->type.dtype)) : spell(w, "%sd%d", x->name, axis);
}

static const char *bound_of(Writer *w, const Term *bound, const char *size, bool backward,
                            bool is_start) {
    if (!bound)
        return backward == is_start ? spell(w, "%s - %d", size, backward) : backward ? "-1" : "0";
    const char *index = number_as_index(w, bound);
    return index ? spell(w, "clamped(%s, %s, %d)", index, size, backward) : NULL;
}

static void add_axis(Writer *w, Term *view, const char *size, const char *stride) {
    int axis = view->type.count++;
    emit(w, "int64_t %sn%d = %s, %sd%d = %s;", view->name, axis, size, view->name, axis, stride);
}

static bool add_slice(Writer *w, Term *view, const Subscript *slice, const char *size,
                      const char *stride) {
    int64_t step = slice->step, pace = step < 0 ? -step : step;
    const char *start = bound_of(w, slice->start, size, step < 0, true),
               *stop = bound_of(w, slice->stop, size, step < 0, false), *t = new_name(w);
    if (!start || !stop || step == 0 || pace > INT32_MAX) return false;
    emit(w, "int64_t %s = %s, %sspan = %d * (%s - %s);", t, start, t, step < 0 ? -1 : 1, stop, t);
    emit(w, "%sp += %s * %s;", view->name, t, stride);
    add_axis(w, view, spell(w, "%sspan > 0 ? (%sspan - 1) / %" PRId64 " + 1 : 0", t, t, pace),
             spell(w, "%s * %" PRId64, stride, step));
    w->weight += 4;
    return true;
}

static Term *view_of(Writer *w, const Term *x) {
    Term *view = term_named(w, array_type(x->type.dtype, 0, false), new_name(w));
    if (!view) return NULL;
    const char *name = view->name;
    emit(w, "char *%sp = %sp; void *%so = %so; int64_t %sw = %sw & IS_WRITABLE;", name, x->name,
         name, x->name, name, x->name);
    view->is_temporary = x->is_temporary;
    view->is_view = true;
    return view;
}

const Term *array_indexed(Writer *w, const Term *x, int count, const Subscript *entries) {
    static const Subscript whole = {ENTRY_SLICE, .step = 1};
    if (!is_term_of(x = term_stored(w, x), TYPE_ARRAY)) return NULL;
    int picks = 0;
    while (picks < count && is_term_of(entries[picks].position, TYPE_NUMBER)) picks++;
    if (picks == count - 1 && is_term_of(entries[picks].position, TYPE_ARRAY)) {
        const Term *vector = picks ? array_indexed(w, x, picks, entries) : x;
        return vector ? array_gathered(w, vector, entries[picks].position) : NULL;
    }
    Term *view = view_of(w, x);
    for (int i = 0, axis = 0; view && (i < count || axis < x->type.count); i++) {
        const Subscript *entry = i < count ? &entries[i] : &whole;
        if (entry->kind != ENTRY_POSITION && view->type.count == MOST_BOX_AXES) return NULL;
        if (entry->kind == ENTRY_NEW_AXIS) {
            view->single_axes |= 1U << view->type.count;
            view->type.is_dense = false;
            add_axis(w, view, "1", "0");
            continue;
        }
        if (axis == x->type.count) return NULL;
        const char *size = spell(w, "%sn%d", x->name, axis), *stride = stride_of(w, x, axis++);
        if (entry->kind == ENTRY_SLICE) {
            if (!add_slice(w, view, entry, size, stride)) return NULL;
            view->type.is_dense = x->type.is_dense && axis == x->type.count && entry->step == 1;
            continue;
        }
        const char *position = is_term_of(entry->position, TYPE_NUMBER) &&
                                       guard_position(w, entry->position, x, axis - 1)
                                   ? spell(w, "%si", entry->position->name)
                                   : position_checked(w, entry->position, size);
        if (!position) return NULL;
        emit(w, "%sp += %s * %s;", view->name, position, stride);
    }

    if (view && picks == count) {
        view->steady = x->steady;
        view->steady_axis = x->steady_axis + picks;
    }
    return view;
}

const Term *array_transposed(Writer *w, const Term *x) {
    Term *view = is_term_of(x = term_stored(w, x), TYPE_ARRAY) ? view_of(w, x) : NULL;
    for (int axis = view ? x->type.count : 0; axis--;)
        add_axis(w, view, spell(w, "%sn%d", x->name, axis), stride_of(w, x, axis));
    return view;
}

const Term *array_opened(Writer *w, const Term *x) {
    if (!is_term_of(x, TYPE_ARRAY) || x->type.count > 0) return x;
    return number_new(w, x->type.dtype, "0", array_element(w, x, 0, NULL));
}
