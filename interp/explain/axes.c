/* What a function does with its `axis`. A reduction is any function that also has `keepdims`. */
#include "interp/explain/step.h"

#include <stdio.h>

AxesText axes_text(AxisSet axes) {
    AxesText out;
    int length = snprintf(out.text, sizeof out.text, "%s", axes & (axes - 1) ? "axes " : "axis ");
    for (; axes; axes &= axes - 1) {
        int later = __builtin_popcount(axes) - 1;
        length += snprintf(out.text + length, sizeof out.text - length, "%d%s", __builtin_ctz(axes),
                           (const char *[]){"", " and ", ", "}[min_int(later, 2)]);
    }
    return out;
}

static bool find_axes(const Step *step, const Part *x, AxisSet *axes) {
    const Part *given = step_argument(step, "axis");
    /* In x.max(0), the axis stands where max(a, b) has its second number. */
    if (!given && step_calls(step, "max min")) given = step_positional(step, 1);
    Value axis =
        given ? given->elements : function_defaults(step->function)[step_parameter(step, "axis")];
    Context quiet = {0};
    return axis.kind != VALUE_UNBOUND && value_to_axes(&quiet, axis, x->shape.ndim, axes);
}

static bool reduces_to(const Shape *shape, AxisSet axes, bool keepdims, const Shape *result) {
    Shape reduced = {0};
    for (int axis = 0; axis < shape->ndim; axis++)
        if (!axes_contain(axes, axis) || keepdims)
            reduced.sizes[reduced.ndim++] = axes_contain(axes, axis) ? 1 : shape->sizes[axis];
    return shape_equal(&reduced, result);
}

/* Names the elements behind one result, such as [i, :]. */
static void note_group(Step *step, const Part *x, AxisSet axes) {
    char indices[3 * MAX_AXES + 1];
    for (int axis = 0, length = 0, kept = 0; axis < x->shape.ndim; axis++) {
        int index = axes_contain(axes, axis) ? ':' : 'i' + kept++ % ('z' - 'i');
        length +=
            snprintf(indices + length, sizeof indices - length, "%s%c", axis ? ", " : "", index);
    }
    note(step, "Each result comes from the elements at one [%s].", indices);
}

static void note_reduction(Step *step, const Part *x, AxisSet axes) {
    const Shape *result = &step->result->shape;
    bool keepdims = result->ndim == x->shape.ndim;
    if (!axes || !reduces_to(&x->shape, axes, keepdims, result)) return;
    if (result->ndim == 0) {
        note(step, "Removes %s, which leaves one number.", axes_text(axes).text);
        return;
    }
    note(step, "%s %s%s: %s becomes %s.", keepdims ? "Shrinks" : "Removes", axes_text(axes).text,
         keepdims ? " to size 1" : "", shape_text(x->shape.ndim, x->shape.sizes).text,
         shape_text(result->ndim, result->sizes).text);
    if (axes != axes_all(x->shape.ndim)) note_group(step, x, axes);
}

void note_axes(Step *step) {
    if (failed(step->result->value) || step_calls(step, "concatenate concat")) return;
    if (step_parameter(step, "axis") == NO_PARAMETER) return;
    const Part *x = step_positional(step, 0);
    AxisSet axes;
    if (!part_has_axes(x) || !find_axes(step, x, &axes)) return;
    if (step_parameter(step, "keepdims") != NO_PARAMETER) {
        note_reduction(step, x, axes);
    } else if (axes && axes != axes_all(x->shape.ndim) &&
               step->result->shape.ndim == x->shape.ndim) {
        note(step, "Works along %s.", axes_text(axes).text);
    }
}
