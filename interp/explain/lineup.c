/* Shapes one under the other, lined up at their last axes as broadcasting sees them. */
#include "interp/explain/step.h"
#include "interp/print/style.h"
#include "interp/print/unicode.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_SHAPES = 6, ABSENT = -1 };

typedef struct {
    Step *step;
    const Part *parts[MOST_SHAPES];
    int count, ndim;
    int label_width, size_width;
} Lineup;

typedef struct {
    char text[24];
} SizeText;

static SizeText size_text(int64_t size) {
    SizeText out = {""};
    if (size == RAGGED) snprintf(out.text, sizeof out.text, "None");
    if (size >= 0) snprintf(out.text, sizeof out.text, "%" PRId64, size);
    return out;
}

static int64_t size_at(const Lineup *lineup, const Shape *shape, int axis) {
    axis -= lineup->ndim - shape->ndim;
    return axis < 0 ? ABSENT : shape->sizes[axis];
}

static void lineup_add(Lineup *lineup, const Part *part) {
    if (!part_has_axes(part) || lineup->count == MOST_SHAPES) return;
    Label label = part_bare_label(lineup->step, part);
    lineup->parts[lineup->count++] = part;
    lineup->ndim = max_int(lineup->ndim, part->shape.ndim);
    lineup->label_width =
        max_int(lineup->label_width, display_width(label.text, strlen(label.text)));
    for (int axis = 0; axis < part->shape.ndim; axis++)
        lineup->size_width =
            max_int(lineup->size_width, (int)strlen(size_text(part->shape.sizes[axis]).text));
}

static int64_t table_width(const Lineup *lineup) {
    return NOTE_INDENT + lineup->label_width + lineup->ndim * (2 + lineup->size_width);
}

/* A remark that has no room beside its row goes under it. */
static void end_row(const Lineup *lineup, const char *remark) {
    Page *page = &lineup->step->page;
    bool fits = table_width(lineup) + 3 + (int64_t)strlen(remark) <= page->columns;
    if (remark[0] && fits) {
        text_add(page->out, "   ");
        text_add_styled(page->out, page->colour, STYLE_DIM, remark);
    }
    text_add(page->out, "\n");
    if (remark[0] && !fits) page_paragraph(page, NOTE_INDENT + 2, STYLE_DIM, remark);
}

static void write_row(const Lineup *lineup, const char *label, const Shape *shape,
                      const char *remark) {
    Text *out = lineup->step->page.out;
    text_printf(out, "%*s%s", NOTE_INDENT, "", label);
    text_repeat(out, ' ', lineup->label_width - display_width(label, strlen(label)));
    for (int axis = 0; axis < lineup->ndim; axis++)
        text_printf(out, "  %*s", lineup->size_width, size_text(size_at(lineup, shape, axis)).text);
    end_row(lineup, remark);
}

static void write_operand(const Lineup *lineup, const Part *part) {
    const Shape *result = &lineup->step->result->shape;
    AxisSet repeated = 0;
    for (int axis = 0; axis < result->ndim; axis++) {
        int64_t size = size_at(lineup, &part->shape, axis);
        if (size != result->sizes[axis] && result->sizes[axis] != 1) repeated |= 1U << axis;
    }
    char remark[256] = "";
    if (repeated) snprintf(remark, sizeof remark, "repeats along %s", axes_text(repeated).text);
    write_row(lineup, part_bare_label(lineup->step, part).text, &part->shape, remark);
}

/* The last axis on which two sizes do not fit each other, or -1. */
static int find_clash(const Lineup *lineup, int64_t sizes[2]) {
    for (int axis = lineup->ndim - 1; axis >= 0; axis--) {
        sizes[0] = ABSENT;
        for (int i = 0; i < lineup->count; i++) {
            sizes[1] = size_at(lineup, &lineup->parts[i]->shape, axis);
            if (sizes[1] == ABSENT || sizes[1] == 1) continue;
            if (sizes[0] != ABSENT && sizes[0] != sizes[1]) return axis;
            sizes[0] = sizes[1];
        }
    }
    return -1;
}

static void write_clash(const Lineup *lineup, int axis, const int64_t sizes[2]) {
    Page *page = &lineup->step->page;
    int64_t after = (lineup->ndim - 1 - axis) * (2 + lineup->size_width);
    char remark[128];
    snprintf(remark, sizeof remark, "%s and %s differ, and neither is 1", size_text(sizes[0]).text,
             size_text(sizes[1]).text);
    text_repeat(page->out, ' ', table_width(lineup) - after - 1);
    text_add_styled(page->out, page->colour, STYLE_ERROR, "^");
    if (table_width(lineup) + 3 + (int64_t)strlen(remark) <= page->columns)
        text_repeat(page->out, ' ', after);
    end_row(lineup, remark);
}

static bool is_elementwise_call(const Step *step) {
    if (step->function.kind != VALUE_BUILTIN) return false;
    const Signature *signature = function_signature(step->function);
    return signature->count >= 2 && signature->parameters[0].type == TAKES_FORMULA &&
           signature->parameters[1].type == TAKES_FORMULA && signature->rest == NO_PARAMETER;
}

static bool broadcasts(const Step *step) {
    const Ast *ast = step->result->ast;
    if (ast->kind == AST_BINARY) return ast->op != OPERATOR_MATMUL && ast->op < OPERATOR_IN;
    return ast->kind == AST_CHAIN || is_elementwise_call(step);
}

static bool shapes_differ(const Lineup *lineup) {
    for (int i = 1; i < lineup->count; i++)
        if (!shape_equal(&lineup->parts[0]->shape, &lineup->parts[i]->shape)) return true;
    return false;
}

static void note_broadcast(Step *step) {
    Lineup lineup = {step, .label_width = strlen("result")};
    for (int64_t i = 0; i < step->operand_count; i++) lineup_add(&lineup, &step->operands[i]);
    int64_t sizes[2] = {0};
    int clash = find_clash(&lineup, sizes);
    bool is_explained = clash >= 0 || step->result->shape.ndim == lineup.ndim;
    if (!shapes_differ(&lineup) || !is_explained || table_width(&lineup) > step->page.columns)
        return;
    note(step, "The shapes line up from the right:");
    for (int i = 0; i < lineup.count; i++) write_operand(&lineup, lineup.parts[i]);
    if (clash >= 0) {
        write_clash(&lineup, clash, sizes);
    } else {
        write_row(&lineup, "result", &step->result->shape, "");
    }
}

static void note_product(Step *step) {
    const Part *a = &step->operands[0], *b = &step->operands[1];
    if (step->operand_count != 2 || !part_has_axes(a) || !part_has_axes(b)) return;
    int a_axis = a->shape.ndim - 1, b_axis = max_int(b->shape.ndim - 2, 0);
    SizeText a_size = size_text(a->shape.sizes[a_axis]), b_size = size_text(b->shape.sizes[b_axis]);
    Label a_label = part_label(step, a), b_label = part_label(step, b);
    if (strcmp(a_size.text, b_size.text) != 0) {
        note(step, "Axis %d of %s must match axis %d of %s, but their sizes are %s and %s.", a_axis,
             a_label.text, b_axis, b_label.text, a_size.text, b_size.text);
    } else if (!failed(step->result->value)) {
        note(step, "Pairs axis %d of %s with axis %d of %s: each result adds up %s product%s.",
             a_axis, a_label.text, b_axis, b_label.text, a_size.text,
             plural(a->shape.sizes[a_axis]));
    }
}

void note_lineup(Step *step) {
    const Ast *ast = step->result->ast;
    if ((ast->kind == AST_BINARY && ast->op == OPERATOR_MATMUL) || step_calls(step, "matmul")) {
        note_product(step);
    } else if (broadcasts(step)) {
        note_broadcast(step);
    }
}
