#include "interp/eval/eval.h"

#include "interp/advice/advice.h"
#include "interp/debug/debug.h"
#include "interp/eval/compiler.h"

#include <stdlib.h>
#include <string.h>

static bool check_syntax(Interp *interp, Program *program) {
    if (program->tree->root) return true;
    const SyntaxError *error = &program->tree->error;
    fail(&interp->context, "%s", error->message);
    hint(&interp->context, "%s", error->hint);
    trace_place(&interp->trace, &interp->context.error, program, error->span, error->span);
    return false;
}

/* The locals, if there are any, move into the first slots and back. */
static Value run_top_level(Compiler *compiler, Node *body, Locals *locals) {
    Prototype prototype = {.program = compiler->program, .module = compiler->module};
    if (!(body = closing_references(compiler, body)) || !scope_describe(compiler, &prototype))
        return FAILED;
    Value slots[prototype.slot_count + 1];
    memset(slots, 0, sizeof slots);
    if (locals) memcpy(slots, locals->values, (size_t)locals->count * sizeof(Value));
    Frame frame = {compiler->interp, slots, &prototype};
    Value result = run_debuggably(body, &frame);
    if (locals) memcpy(locals->values, slots, (size_t)locals->count * sizeof(Value));
    return result.kind == VALUE_UNBOUND ? NONE : result;
}

/* The module's own code stays tsr's or Python's, whichever the entry is. */
static Node *compile_among(Compiler *compiler, const Locals *locals, Fate fate) {
    for (int i = 0; i < locals->count; i++) {
        if (!declare_name(compiler, &(Ast){.text.bytes = locals->names[i]})) return NULL;
    }
    return compile_statement(compiler, compiler->program->tree->root, fate);
}

static Value eval_program(Interp *interp, Program *program, Module *module, RunMode mode,
                          Locals *locals) {
    static const Fate fates[] = {[RUN_SCRIPT] = VALUE_IS_DROPPED,
                                 [RUN_FOR_VALUE] = VALUE_IS_RETURNED,
                                 [RUN_INTERACTIVE] = VALUE_IS_SHOWN};
    if (!check_syntax(interp, program) || !advise_before_running(interp, program)) return FAILED;
    SCOPED_SCOPE scope = {0};
    Compiler compiler = {interp, &interp->context, program, module, &scope};
    Node *body = locals ? compile_among(&compiler, locals, fates[mode])
                        : compile_top_level(&compiler, program->tree->root, fates[mode]);
    return run_top_level(&compiler, body, locals);
}

typedef struct {
    Interp *interp;
    Module *module;
    const char *name, *text;
    size_t length;
    RunMode mode;
    Value result;
    Locals *locals;
} Job;

static void parse_and_run(void *job) {
    Job *run = job;
    Interp *interp = run->interp;
    const Global *np = module_find(run->module, "np");
    bool is_python = run->locals ? run->locals->is_python : run->module->is_python;
    SyntaxOptions options = {1, is_python, np && np->value.kind != VALUE_UNBOUND};
    Program *program = program_parse(&interp->context, run->name, run->text, run->length, options);
    if (!program) return;
    const Program *outer = interp->running;
    bool kept_calls = interp->keeps_failed_calls;
    interp->running = program;
    interp->keeps_failed_calls |= run->mode == RUN_INTERACTIVE;
    run->result = eval_program(interp, program, run->module, run->mode, run->locals);
    interp->keeps_failed_calls = kept_calls;
    interp->running = outer;
    program_release(program);
}

Value interp_run_in(Interp *interp, Module *module, const char *name, const char *text,
                    size_t length, RunMode mode) {
    Job run = {interp, module, name, text, length, mode, FAILED};
    interp_on_own_stack(interp, parse_and_run, &run);
    return run.result;
}

Value interp_run_among(Interp *interp, Module *module, Locals *locals, const char *text) {
    Job run = {interp, module, "<input>", text, strlen(text), RUN_INTERACTIVE, FAILED, locals};
    interp_on_own_stack(interp, parse_and_run, &run);
    return run.result;
}

Value interp_run(Interp *interp, const char *name, const char *text, size_t length, RunMode mode) {
    return interp_run_in(interp, &interp->main, name, text, length, mode);
}

static Value make_stdlib_function(Interp *interp, Program *program, const char *name) {
    if (!check_syntax(interp, program)) return FAILED;
    SCOPED_SCOPE scope = {0};
    Compiler compiler = {interp, &interp->context, program, &interp->library, &scope};
    const Ast *definition = program->tree->root->children[0];
    Node *body = definition->kind == AST_ASSIGN
                     ? compile_expression(&compiler, definition->children[1])
                     : compile_function(&compiler, definition, name);
    return run_top_level(&compiler, body, NULL);
}

Value eval_stdlib_function(Interp *interp, const StdlibSource *source) {
    Program *program =
        program_parse(&interp->context, source->path, source->text, strlen(source->text),
                      (SyntaxOptions){.first_line = (uint32_t)source->line});
    if (!program) return FAILED;
    program->is_library = !getenv("TSR_TRACE_LIBRARY");
    Value function = make_stdlib_function(interp, program, source->name);
    program_release(program);
    return function;
}
