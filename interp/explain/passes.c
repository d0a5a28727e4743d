#include "interp/explain/passes.h"

#include "ops/base/memory.h"
#include "ops/fused/plan.h"

/* A formula that the step had to store, as a broadcast may, has become a leaf by now. */
static bool is_still_unrun(const Part *part) {
    return part->value.kind == VALUE_FORMULA && !part->was_stored &&
           !formula_leaf(part->value.formula);
}

/* Other built-ins that are handed a formula just store it. */
static bool consumes_formulas(const Step *step) {
    return step->result->value.kind == VALUE_FORMULA ||
           step_calls(step, "sum prod mean any all count_nonzero max min amax amin argmax argmin "
                            "cumsum cumprod where flatnonzero nonzero argwhere allclose");
}

bool passes_add(Passes *passes, const Step *step) {
    int number = step->result->number;
    if (!memory_reserve(step->ctx, &passes->fused_into, &passes->capacity, number + 1, sizeof(int)))
        return false;
    passes->step_count = number;
    passes->fused_into[number] = 0;
    for (int64_t i = 0; i < step->operand_count && consumes_formulas(step); i++) {
        const Part *operand = &step->operands[i];
        if (operand->number && is_still_unrun(operand))
            passes->fused_into[operand->number] = number;
    }
    return true;
}

static int last_step_of_pass(const Passes *passes, int number) {
    while (passes->fused_into[number]) number = passes->fused_into[number];
    return number;
}

static void write_pass(const Passes *passes, Page *page, int last) {
    SCOPED_TEXT sentence = {0};
    int earlier = 0;
    for (int number = 1; number < last; number++)
        if (last_step_of_pass(passes, number) == last)
            text_printf(&sentence, "%s%d", earlier++ ? ", " : "Steps ", number);
    if (!earlier) return;
    text_printf(&sentence, " and %d are fused into one pass, with no tensor stored in between.",
                last);
    page_paragraph(page, 0, NULL, text_string(&sentence));
    page->out->failed |= sentence.failed;
}

void passes_write(const Passes *passes, Page *page) {
    for (int last = 2; last <= passes->step_count; last++)
        if (!passes->fused_into[last]) write_pass(passes, page, last);
}

void passes_free(Passes *passes) {
    memory_free(passes->fused_into);
}
