/* Looking at a part's value, at a cost that does not grow beyond one pass over it. */
#include "interp/explain/step.h"
#include "interp/print/print.h"
#include "interp/print/style.h"
#include "ops/fused/plan.h"
#include "ops/reduce/reduce.h"
#include "ops/tagged/tagged.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_ELEMENTS_SHOWN = 64, MOST_ROWS_SHOWN = 12, SUMMARY_COLUMN = 44 };

/* Of a selection, the elements that it chooses among. */
static int64_t element_count(const Formula *formula) {
    if (formula_is_selection(formula)) formula = selection_mask(formula);
    Shape shape = formula_shape(formula);
    const Tensor *offsets = formula_offsets(formula);
    if (offsets) {
        shape.sizes[0] = 1;
        shape.sizes[1] = tensor_get(offsets, offsets->size - 1).integer;
    }
    int64_t count;
    return shape_count(&(Context){0}, shape.ndim, shape.sizes, &count) ? count : INT64_MAX;
}

static bool count_true(Context *ctx, Formula *mask, int64_t *count) {
    Scalar total;
    if (!formula_reduce_all(ctx, mask, REDUCE_COUNT_NONZERO, &total)) return false;
    *count = total.integer;
    return true;
}

static bool look_at_formula(Context *ctx, Part *part) {
    Formula *formula = part->value.formula;
    if (element_count(formula) <= MOST_ELEMENTS_STORED) {
        part->elements = value_force(ctx, value_retain(part->value));
        if (!failed(part->elements)) part->shape = value_shape(part->elements);
        return !failed(part->elements);
    }
    if (!formula_is_selection(formula) || formula_offsets(formula)) return true;
    return count_true(ctx, formula_retain(selection_mask(formula)), &part->shape.sizes[0]);
}

bool part_init(Context *ctx, Part *part, const Ast *ast, Value value) {
    *part = (Part){ast, value_retain(value), .shape.ndim = -1};
    if (is_number(value) || has_axes(value)) part->shape = value_shape(value);
    if (value.kind == VALUE_FORMULA) return look_at_formula(ctx, part);
    if (!has_axes(value) || value.tensor->size <= MOST_ELEMENTS_STORED)
        part->elements = value_retain(value);
    return true;
}

void part_clear(Part *part) {
    value_release(part->value);
    value_release(part->elements);
}

static bool is_small(const Part *part) {
    Value value = part->elements;
    switch (value.kind) {
    case VALUE_UNBOUND:
    case VALUE_FAILED:
    case VALUE_NONE:
    case VALUE_DTYPE:
    case VALUE_TAG:
    case VALUE_DICT:
    case VALUE_BUILTIN:
    case VALUE_FUNCTION:
    case VALUE_STRING: return false;
    case VALUE_TAGGED: return value.tagged->codes->size <= MOST_ELEMENTS_SHOWN;
    case VALUE_LIST: return value.list->count <= MOST_ELEMENTS_SHOWN;
    default: return !has_axes(value) || value.tensor->size <= MOST_ELEMENTS_SHOWN;
    }
}

static bool add_summary(Context *ctx, Text *out, const Part *part) {
    if (part->shape.ndim < 0) {
        Description words = failed(part->value) ? (Description){"fails"} : describe(part->value);
        print_harmless(out, words.text, strlen(words.text), "");
        return true;
    }
    DType dtype = value_element_dtype(part->value);
    text_printf(out, "%s %s", dtype_name(dtype),
                part->shape.ndim ? shape_text(part->shape.ndim, part->shape.sizes).text : "number");
    if (dtype != DTYPE_BOOL || is_small(part)) return true;
    int64_t count;
    if (!count_true(ctx, value_to_formula(ctx, part->value), &count)) return false;
    text_printf(out, ", %" PRId64 " True", count);
    return true;
}

bool write_heading(Step *step) {
    Page *page = &step->page;
    SCOPED_TEXT source = {0};
    SCOPED_TEXT summary = {0};
    if (!add_summary(step->ctx, &summary, step->result)) return false;
    text_printf(&source, "%d.", step->result->number);
    text_repeat(&source, ' ', max_int(NOTE_INDENT - source.length, 1));
    add_source(&source, step->source, step->result->ast, page->columns - source.length);
    if (!text_check(step->ctx, &source) || !text_check(step->ctx, &summary)) return false;
    int64_t used = display_width(source.bytes, source.length);
    int64_t room = page->columns - display_width(summary.bytes, summary.length);
    int64_t column = max_int(min_int(SUMMARY_COLUMN, room), NOTE_INDENT);
    const char *style = failed(step->result->value) ? STYLE_ERROR : NULL;
    text_add_styled(page->out, page->colour, STYLE_BOLD, source.bytes);
    if (used + 2 > room) {
        text_add(page->out, "\n");
        page_paragraph(page, column, style, summary.bytes);
    } else {
        page_paragraph(page, max_int(column - used, 2), style, summary.bytes);
    }
    return true;
}

static void add_clipped(Page *page, const char *line, size_t length, int64_t columns) {
    bool fits = display_width(line, length) <= columns;
    text_add_bytes(page->out, line, fits ? length : bytes_in_columns(line, length, columns - 3));
    if (!fits) text_add(page->out, page->colour ? STYLE_PLAIN "..." : "...");
}

bool write_value(Step *step) {
    if (!is_small(step->result)) return true;
    Page *page = &step->page;
    Console window = {.terminal = true,
                      .colour = page->colour,
                      .columns = page->columns - NOTE_INDENT - 2,
                      .rows = MOST_ROWS_SHOWN + 3};
    SCOPED_TEXT text = {0};
    if (!print_for_console(step->ctx, &text, step->result->elements, &window)) return false;
    const char *lead = "= ";
    for (const char *line = text.bytes, *end; *line; line = end + (*end == '\n'), lead = "  ") {
        end = strchrnul(line, '\n');
        if (end > line) text_printf(page->out, "%*s%s", NOTE_INDENT, "", lead);
        add_clipped(page, line, end - line, window.columns);
        text_add(page->out, "\n");
    }
    return true;
}
