/* An index in words, entry by entry. This needs only shapes, so it serves tensors of any size. */
#include "interp/explain/step.h"

#include <inttypes.h>

static bool is_mask(const Part *entry) {
    return part_has_axes(entry) && value_element_dtype(entry->value) == DTYPE_BOOL;
}

/* How many axes an entry uses up, or -1 for a string or a list, which may stand for several. */
static int entry_axes(const Part *entry) {
    if (!entry) return -1;
    if (is_mask(entry)) return entry->shape.ndim;
    if (is_none(entry->value) || entry->value.kind == VALUE_ELLIPSIS) return 0;
    return entry->shape.ndim >= 0 || entry->value.kind == VALUE_SLICE ? 1 : -1;
}

static void note_slice(Step *step, const Part *entry, int axis, int64_t size) {
    Range range = entry->value.range->bounds;
    Label label = part_label(step, entry);
    if (!range.has_start && !range.has_stop && range.step == 1) {
        note(step, "On axis %d, %s keeps everything.", axis, label.text);
        return;
    }
    if (size == RAGGED) {
        note(step, "On axis %d, %s slices each sequence by its own length.", axis, label.text);
        return;
    }
    int64_t first, count = range_resolve(range, size, &first);
    SCOPED_TEXT kept = {0};
    text_add(&kept, count == 0 ? "no position" : count == 1 ? "position " : "positions ");
    for (int64_t i = 0; i < count; i++) {
        bool skips = i == 2 && count > 4;
        if (skips) i = count - 1;
        text_printf(&kept, "%s%s%" PRId64, i ? ", " : "", skips ? "..., " : "",
                    first + i * range.step);
    }
    step->page.out->failed |= kept.failed;
    note(step, "On axis %d, %s keeps %s of the %" PRId64 ".", axis, label.text, text_string(&kept),
         size);
}

static void note_position(Step *step, const Part *entry, int axis, int64_t size) {
    int64_t position = value_scalar(entry->elements).integer;
    Label label = part_label(step, entry);
    if (size == RAGGED) {
        note(step, "On axis %d, %s picks one step of each sequence and removes the axis.", axis,
             label.text);
    } else {
        note(step, "On axis %d, %s picks position %" PRId64 " and removes the axis.", axis,
             label.text, position < 0 ? position + size : position);
    }
}

static void note_entry(Step *step, const Part *entry, const Shape *shape, int axis, int count) {
    Label label = part_label(step, entry);
    AxesText axes = axes_text((AxisSet)((uint64_t)axes_all(count) << axis));
    if (is_none(entry->value)) {
        note(step, "%s adds an axis of size 1.", label.text);
    } else if (entry->value.kind == VALUE_ELLIPSIS) {
        if (count > 0) note(step, "On %s, `...` keeps everything.", axes.text);
    } else if (entry->value.kind == VALUE_SLICE) {
        note_slice(step, entry, axis, shape->sizes[axis]);
    } else if (entry->shape.ndim == 0) {
        note_position(step, entry, axis, shape->sizes[axis]);
    } else if (entry->shape.ndim > 1 && entry->shape.sizes[1] == RAGGED) {
        note(step, "%s picks steps within each sequence.", label.text);
    } else if (is_mask(entry)) {
        note(step, "On %s, the mask %s keeps what is True%s.", axes.text, label.text,
             count > 1 ? ", in one flat axis" : "");
    } else {
        note(step, "On axis %d, %s lists the positions to take.", axis, label.text);
    }
}

void note_entries(Step *step) {
    const Ast *index = step->result->ast;
    const Part *x = index->kind == AST_INDEX ? step_operand(step, index->children[0]) : NULL;
    if (!part_has_axes(x) || failed(step->result->value)) return;
    int left_over = x->shape.ndim;
    for (uint32_t i = 1; i < index->count; i++) {
        int count = entry_axes(step_operand(step, index->children[i]));
        if (count < 0) return;
        left_over -= count;
    }
    for (int i = 1, axis = 0; i < (int)index->count && left_over >= 0; i++) {
        const Part *entry = step_operand(step, index->children[i]);
        int count = entry->value.kind == VALUE_ELLIPSIS ? left_over : entry_axes(entry);
        note_entry(step, entry, &x->shape, axis, count);
        axis += count;
    }
}
