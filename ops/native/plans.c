/* Which plans are hot. Plans are made anew for each expression, so they are told apart by their
 * form, in a table that lasts as long as the process. */
#include "ops/base/memory.h"
#include "ops/base/process.h"
#include "ops/fused/node.h"
#include "ops/native/joined.h"

/* In elements times absorbed steps, of which about four take a nanosecond. */
static const double WORK_UNTIL_HOT = 3e6, WORK_UNTIL_BUILD = 2e7, WORK_BETWEEN_CHECKS = 2e6;

enum { MOST_FORMS = 512, LONGEST_SEARCH = 8, STEP_BYTES = 7 };

typedef struct {
    uint8_t *key;
    size_t length;
    bool is_vain;
    int uses;
    double work, next_check;
    Joining joining;
    Code code;
} Form;

static size_t write_key(const Plan *plan, uint8_t *key) {
    uint8_t *at = key;
    for (const PlanStep *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        bool computes = step->kind == STEP_COMPUTE;
        *at++ = step->kind;
        *at++ = (uint8_t)step->source->dtype;
        *at++ = step->last_use;
        *at++ = computes ? step->source->kernel->operation : 0;
        for (int k = 0; k < MAX_OPERANDS; k++) *at++ = computes ? step->operands[k] : 0;
    }
    return (size_t)(at - key);
}

static Form *form_new(const Plan *plan, const uint8_t *key, size_t length) {
    Form *form = memory_zeroed(NULL, 1, sizeof *form + length);
    if (!form) return NULL;
    form->key = memcpy(form + 1, key, form->length = length);
    form->is_vain = !joining_choose(plan, &form->joining);
    form->next_check = compile_mode() == COMPILE_AT_ONCE ? 0 : WORK_UNTIL_HOT;
    form->is_vain |= compile_mode() == COMPILE_NEVER;
    return form;
}

/* NULL if the table has no room near its place. */
static Form *form_of(const Plan *plan) {
    static Form *forms[MOST_FORMS];
    uint8_t key[PLAN_MAX_STEPS * STEP_BYTES + sizeof(uint64_t)];
    size_t length = write_key(plan, key);
    uint64_t hash = 0, word;
    memset(key + length, 0, sizeof word);
    for (size_t i = 0; i < length; i += sizeof word) {
        memcpy(&word, key + i, sizeof word);
        hash = ((hash ^ hash >> 29) + word) * 0x9e3779b97f4a7c15U;
    }
    for (int i = 0; i < LONGEST_SEARCH; i++) {
        Form **place = &forms[((hash >> 40) + i) % MOST_FORMS];
        if (!*place) return *place = form_new(plan, key, length);
        if ((*place)->length == length && memcmp((*place)->key, key, length) == 0) return *place;
    }
    return NULL;
}

/* One long expression is over before a compiler could help, so it takes several uses to start one.
 */
static void warm(Form *form, const Plan *plan) {
    enum { FEWEST_USES = 3 };
    form->uses++;
    form->work += (double)plan->size * form->joining.absorbed_count;
    if (form->work < form->next_check) return;
    form->next_check = form->work + WORK_BETWEEN_CHECKS;
    Code *code = &form->code;
    if (!code->source.length) {
        code->source.failed |= !joining_write(plan, &form->joining, &code->source);
        code->is_minor = compile_mode() != COMPILE_AT_ONCE;
        code_find(code);
    }
    if ((form->work >= WORK_UNTIL_BUILD && form->uses >= FEWEST_USES) ||
        compile_mode() == COMPILE_AT_ONCE)
        code_advance(code);
    form->is_vain = code->state == CODE_FAILED;
}

void plan_join_steps(Plan *plan) {
    Form *form = process_liberties.compiles ? form_of(plan) : NULL;
    if (!form || form->is_vain) return;
    if (form->code.state != CODE_READY) warm(form, plan);
    if (form->code.state == CODE_READY)
        joining_apply(plan, &form->joining, (JoinedLoops)form->code.run);
}
