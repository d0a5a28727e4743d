#include "interp/print/unicode.h"
#include "interp/runtime/state.h"
#include "interp/values/function.h"
#include "interp/values/traced.h"
#include "interp/values/version.h"
#include "ops/base/memory.h"

#include <string.h>

static void warn_on_console(void *host, const char *message) {
    SCOPED_TEXT text = {0};
    text_add(&text, "warning: ");
    print_harmless(&text, message, strlen(message), "\n");
    text_add(&text, "\n");
    const Console *console = interp_console(host);
    if (!text.failed) console->write(console->host, STREAM_ERROR, text.bytes, (size_t)text.length);
}

static void show_progress(void *host, const char *task, int64_t done, int64_t total) {
    const Console *console = interp_console(host);
    if (console->progress) console->progress(console->host, task, done, total);
}

Interp *interp_new(Console console) {
    Interp *interp = memory_zeroed(NULL, 1, sizeof *interp);
    if (!interp) return NULL;
    context_init(&interp->context);
    interp->context.host = interp;
    interp->context.warn = warn_on_console;
    interp->context.progress = show_progress;
    interp->console = console;
    return interp;
}

void interp_free(Interp *interp) {
    if (!interp) return;
    trace_clear(&interp->trace);
    value_release(interp->remembered);
    value_release(interp->script_arguments);
    for (int i = 0; i < KEPT_COUNT; i++) value_release(interp->kept[i]);
    module_clear(&interp->main);
    for (Module *module = interp->imports, *next; module; module = next) {
        next = module->next;
        module_clear(module);
        memory_free(module);
    }
    module_clear(&interp->library);
    for (Native *native = interp->natives, *next; native; native = next) {
        next = native->next;
        native_free(native);
    }
    rulebook_free(interp->rulebook);
    stack_free(&interp->stack);
    memory_free(interp);
    memory_trim();
}

Context *interp_context(Interp *interp) {
    return &interp->context;
}

Console *interp_console(Interp *interp) {
    return &interp->console;
}

bool interp_on_own_stack(Interp *interp, void (*work)(void *job), void *job) {
    return stack_run(&interp->context, &interp->stack, work, job);
}

bool interp_is_incomplete(const char *text, size_t length) {
    Context quiet = {0};
    Program *program = program_parse(&quiet, "", text, length, (SyntaxOptions){.first_line = 1});
    bool incomplete = program && (program->tree->error.incomplete || program->tree->ends_in_block);
    program_release(program);
    return incomplete;
}

bool interp_is_in_python(const Interp *interp) {
    return interp->main.is_python;
}

void interp_describe_error(Interp *interp, Text *out) {
    trace_write(out, &interp->trace, &interp->context.error, "error", interp->console.error_colour);
}

Value interp_exit(Interp *interp, int status) {
    fail(&interp->context, "exit");
    interp->context.error.kind = ERROR_EXIT;
    interp->exit_status = status;
    return FAILED;
}

int interp_exit_status(const Interp *interp) {
    return interp->exit_status;
}

Value interp_get(Interp *interp, const char *name) {
    Global *global = module_find(&interp->main, name);
    return global && value_recall(&(Context){.threads = 1}, &global->value) ? global->value
                                                                            : UNBOUND;
}

bool interp_set(Interp *interp, const char *name, Value value) {
    Global *global = failed(value) ? NULL : module_global(&interp->context, &interp->main, name);
    value_release(global ? global->value : value);
    if (global) global->value = value;
    return global != NULL;
}

void interp_forget(Interp *interp) {
    for (int64_t i = 0; i < interp->main.count; i++) {
        value_release(interp->main.globals[i]->value);
        interp->main.globals[i]->value = UNBOUND;
    }
    interp->main.is_python = false;
}

void interp_set_arguments(Interp *interp, Value words) {
    value_release(interp->script_arguments);
    interp->script_arguments = words;
}

Value interp_variables(Interp *interp) {
    return module_variables(&interp->context, &interp->main);
}

bool interp_write(Interp *interp, Stream stream, const Text *text) {
    const Console *console = &interp->console;
    if (!text_check(&interp->context, text)) return false;
    if (console->write(console->host, stream, text_string(text), (size_t)text->length)) return true;
    interp_exit(interp, 0);
    return false;
}
