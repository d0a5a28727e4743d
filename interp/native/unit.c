/* Writing a whole unit. */
#include "interp/native/translation.h"
#include "ops/base/memory.h"

/* In nodes of the evaluator: entering a function's code, besides a part for each input. */
enum { COST_OF_ENTRY = 8, LONGEST_SOURCE = 1 << 18 };

static bool write_root(Translation *t) {
    const Occasion *occasion = t->occasion;
    declare(t->w, "int", "way", "");
    if (!occasion->is_body) input_at(t, (Address){FROM_LOOP});
    set_exit(t, (Exit){EXIT_REFUSED});
    load_inputs(t, NULL);
    if (occasion->steps) return write_steps(t);
    if (!occasion->is_body) return write_root_loop(t);
    const Ast *body = occasion->frame->prototype->ast->children[1];
    set_exit(t, (Exit){EXIT_BEFORE, occasion->root});
    if (!(body->kind == AST_BLOCK ? write_statement(t, body, occasion->root)
                                  : write_return(t, occasion->root)))
        return false;
    t->gain += (double)t->w->weight;
    t->loss += COST_OF_ENTRY + t->unit->input_count;
    set_exit(t, (Exit){EXIT_DONE});
    emit(t->w, "%s", t->w->leave.as_usual);
    return true;
}

static void assemble(Translation *t, const Body *body) {
    Text *source = &t->unit->code.source;
    write_prelude(source);
    for (const Callee *callee = t->callees; callee; callee = callee->next) {
        text_printf(source, "%s;\n", text_string(&callee->head));
        source->failed |= callee->head.failed || callee->text.failed;
    }
    for (const Callee *callee = t->callees; callee; callee = callee->next)
        text_printf(source, "%s %s", text_string(&callee->head), text_string(&callee->text));
    text_add(source, "int run(Link *restrict link, Box *restrict b) ");
    add_function_body(source, body);
    t->unit->routines = t->w->routines;
    t->unit->uses_scratch = body->uses_scratch;
}

/* A pass that finds new inputs is followed by another, which loads them. */
static const char *write_passes(Translation *t) {
    bool written;
    do {
        Draft draft = {.flow.is_reached = true};
        t->draft = &draft;
        t->w->body = &draft.body;
        t->w->weight = 0;
        t->has_learnt = false;
        t->rate = 1;
        t->gain = t->loss = t->worst_loss = 0;
        t->unit->obstacle = NULL;
        t->unit->code.is_vectorisable = false;
        written = write_root(t) && !t->w->spent;
        if (written && !t->has_learnt) assemble(t, &draft.body);
        drop_callees(t, NULL);
        body_free(&draft.body);
    } while (t->has_learnt && !t->w->spent);
    if (t->w->spent || t->unit->code.source.length > LONGEST_SOURCE) return "it is too large";
    if (!written) t->unit->obstacle = t->occasion->root->ast;
    bool gains = t->gain > t->loss || (compile_mode() == COMPILE_AT_ONCE && !t->unit->obstacle);
    return written && gains ? NULL : "it would gain nothing";
}

Unit *unit_write(const Occasion *occasion, const Lessons *lessons, const Unit *former) {
    Writer writer;
    Unit *unit = writer_open(&writer) ? memory_zeroed(NULL, 1, sizeof *unit) : NULL;
    if (unit) {
        writer.wraps = lessons->wraps;
        unit->is_python = occasion->root->ast->is_python;
        unit->code.failure = write_passes(&(Translation){&writer, unit, occasion, lessons, former});
        if (unit->code.failure) {
            text_free(&unit->code.source);
            unit->code = (Code){.state = CODE_FAILED, .failure = unit->code.failure};
        }
    }
    writer_close(&writer);
    return unit;
}

void unit_free(Unit *unit) {
    for (const Input *input = unit->inputs; input < unit->inputs + unit->input_count; input++) {
        if (input->address.key) value_release((Value){VALUE_STRING, .string = input->address.key});
    }
    code_free(&unit->code);
    memory_free(unit->exits);
    memory_free(unit);
}
