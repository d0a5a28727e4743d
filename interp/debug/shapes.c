/* Checking a call against the shapes that its function states. */
#include "interp/debug/debug.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "interp/values/version.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_AXIS_NAMES = 64 };

/* An axis name, with the axis that first gave it a size. */
typedef struct {
    Value name;
    int64_t size;
    const Node *shape;
    int axis;
} Named;

typedef struct {
    Frame *frame;
    Context *ctx;
    int count;
    Named names[MOST_AXIS_NAMES];
} Check;

static const char *function_of(const Check *check) {
    return check->frame->prototype->signature.name;
}

static Snippet subject_of(const Check *check, const Node *shape) {
    Snippet subject = {"its result"};
    int slot = shape->variable.slot;
    if (slot != NO_SLOT)
        snprintf(subject.text, sizeof subject.text, "`%.60s`",
                 check->frame->prototype->slot_names[slot]);
    return subject;
}

static Snippet stated_text(const Check *check, const Node *shape) {
    return snippet_of(shape->ast, source_of(check->frame), "as it states");
}

static Snippet size_text(int64_t size) {
    Snippet text = {"of varying length"};
    if (size != RAGGED) snprintf(text.text, sizeof text.text, "%" PRId64, size);
    return text;
}

static bool fit_name(Check *check, const Node *shape, int axis, Value name, int64_t size) {
    for (const Named *named = check->names; named < check->names + check->count; named++) {
        if (string_order(named->name.string, name.string) != 0) continue;
        return named->size == size ||
               fail(check->ctx, "%s: \"%s\" is %s on axis %d of %s, but %s on axis %d of %s",
                    function_of(check), name.string->bytes, size_text(named->size).text,
                    named->axis, subject_of(check, named->shape).text, size_text(size).text, axis,
                    subject_of(check, shape).text);
    }
    if (check->count == MOST_AXIS_NAMES)
        return fail(check->ctx, "a function can name at most %d axes", MOST_AXIS_NAMES);
    check->names[check->count++] = (Named){name, size, shape, axis};
    return true;
}

static bool fit_entry(Check *check, const Node *shape, const Node *entry, int axis, int64_t size) {
    if (entry->ast->kind == AST_STRING) return fit_name(check, shape, axis, entry->constant, size);
    SCOPED_VALUE wanted = eval(entry, check->frame);
    if (failed(wanted)) {
        return entry->ast->kind == AST_NAME &&
               hint(check->ctx, "the name of an axis has quotes: \"%s\"", entry->ast->text.bytes);
    }
    if (is_none(wanted)) return true;
    if (!is_number(wanted) || !dtype_is_integer(value_element_dtype(wanted)) ||
        value_scalar(wanted).integer < 0) {
        fail_at(entry, check->frame, "write a name in quotes, a size, None for any size, or ...",
                "a stated shape cannot hold %s", describe(wanted).text);
        return false;
    }
    int64_t stated = value_scalar(wanted).integer;
    return stated == size ||
           fail(check->ctx, "%s: axis %d of %s must be %" PRId64 ", but is %s", function_of(check),
                axis, subject_of(check, shape).text, stated, size_text(size).text);
}

static bool fit(Check *check, const Node *shape, const Shape *given) {
    int count = (int)shape->count, gap = -1;
    for (int i = 0; i < count; i++) {
        if (shape->children[i]->ast->kind == AST_ELLIPSIS) gap = i;
    }
    int needed = count - (gap >= 0);
    if (gap < 0 ? given->ndim != needed : given->ndim < needed) {
        return fail(check->ctx, "%s: %s must have %s%d %s, but has %d", function_of(check),
                    subject_of(check, shape).text, gap < 0 ? "" : "at least ", needed,
                    needed == 1 ? "axis" : "axes", given->ndim);
    }
    for (int i = 0; i < count; i++) {
        int axis = gap >= 0 && i > gap ? i + given->ndim - count : i;
        if (i != gap && !fit_entry(check, shape, shape->children[i], axis, given->sizes[axis]))
            return false;
    }
    return true;
}

static bool is_placed(const Check *check) {
    return trace_has_place(&check->frame->interp->trace, &check->ctx->error);
}

/* Lists, and all else that is no tensor, have the shape that `shape` gives them. */
static bool find_shape(Check *check, const Node *stated, Value value, Shape *shape) {
    if (is_traced(value) && primal_of(value).kind != VALUE_FORMULA) value = primal_of(value);
    if (is_tagged(value)) value = codes_value(value.tagged);
    if (is_number(value) || has_axes(value)) {
        *shape = value_shape(value);
        return true;
    }
    bool is_hopeless = is_none(value) || value.kind == VALUE_DICT || is_callable(value);
    SCOPED_VALUE sizes =
        is_hopeless ? FAILED : call_named(check->frame->interp, "shape", 1, &value);
    if (failed(sizes)) {
        return (is_hopeless || check->ctx->error.kind == ERROR_INVALID) &&
               fail(check->ctx, "%s: %s must have the shape %s, but is %s", function_of(check),
                    subject_of(check, stated).text, stated_text(check, stated).text,
                    describe(value).text);
    }
    shape->ndim = (int)sizes.list->count;
    for (int axis = 0; axis < shape->ndim; axis++) {
        Value size = sizes.list->items[axis];
        shape->sizes[axis] = is_none(size) ? RAGGED : size.integer;
    }
    return true;
}

static bool fits_transposed(const Check *check, int known, const Node *stated, const Shape *shape) {
    if (shape->ndim != 2 || shape->sizes[1] == RAGGED) return false;
    for (uint32_t i = 0; i < stated->count; i++) {
        if (stated->children[i]->ast->kind >= AST_NAME) return false;
    }
    Check trial = *check;
    trial.ctx = &(Context){0};
    trial.count = known;
    return fit(&trial, stated, &(Shape){.ndim = 2, .sizes = {shape->sizes[1], shape->sizes[0]}});
}

static bool check_value(Check *check, const Node *stated, Value value) {
    Shape shape;
    int known = check->count;
    if (!find_shape(check, stated, value, &shape)) return false;
    if (fit(check, stated, &shape)) return true;
    return !is_placed(check) &&
           hint(check->ctx, "%s is stated as %s, and has the shape %s%s",
                subject_of(check, stated).text, stated_text(check, stated).text,
                shape_text(shape.ndim, shape.sizes).text,
                fits_transposed(check, known, stated, &shape) ? "; its transpose would fit" : "");
}

static bool defaults_to_none(const Frame *frame, int slot) {
    Span span = frame->prototype->default_spans[slot];
    return span_length(span) == 4 && memcmp(source_of(frame)->text + span.start, "None", 4) == 0;
}

static bool check_argument(Check *check, const Node *stated) {
    Value *argument = &check->frame->slots[stated->variable.slot];
    if (is_none(*argument) && defaults_to_none(check->frame, stated->variable.slot)) return true;
    return value_recall(check->ctx, argument) && check_value(check, stated, *argument);
}

/* Consumes the body's outcome. Only running a selection tells its size. */
static Value check_result(Check *check, const Node *stated, Value outcome) {
    SCOPED_VALUE result = outcome.kind == VALUE_UNBOUND ? NONE : outcome;
    if (result.kind == VALUE_FORMULA && formula_is_selection(result.formula))
        result = settle(stated, check->frame, result);
    if (failed(result) || check_value(check, stated, result)) return value_retain(result);
    return blame_node(stated, check->frame);
}

Value run_with_shapes(const Node *node, Frame *frame) {
    Check check;
    check.frame = frame;
    check.ctx = context_of(frame);
    check.count = 0;
    const Node *body = node->children[0];
    for (uint32_t i = 1; i < node->count; i++) {
        const Node *stated = node->children[i];
        if (stated->variable.slot == NO_SLOT)
            return check_result(&check, stated, body->run(body, frame));
        if (!check_argument(&check, stated)) return FAILED;
    }
    return body->run(body, frame);
}
