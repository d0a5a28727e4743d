/* The functions that a unit calls. Each becomes a C function for the types of its arguments, which
 * gives 0, or 1 more than its cause for leaving. */
#include "interp/native/translation.h"

enum { DEEPEST_CALLEE = 8 };

typedef struct {
    Text *out;
    const char *format; /* Of a variable's C type and its name. */
} Listing;

static void list_field(void *job, const char *c_type, const char *variable) {
    const Listing *listing = job;
    for (const char *at = listing->format; *at; at++) {
        if (*at == 'T' || *at == 'V')
            text_add(listing->out, *at == 'T' ? c_type : variable);
        else
            text_add_bytes(listing->out, at, 1);
    }
}

/* Adds the format for each variable of a value, with its C type for T and its name for V. */
static void list_fields(Writer *w, Text *out, const char *format, Type type, const char *name) {
    visit_fields(w, type, name, list_field, &(Listing){out, format});
}

void add_function_body(Text *out, const Body *body) {
    text_add(out, "{\nconst volatile int *const interrupted = link->interrupted;\n"
                  "char *scratch = link->scratch;\n");
    text_add(out, text_string(&body->declarations));
    text_add(out, text_string(&body->code));
    text_add(out, "}\n");
    out->failed |= body->declarations.failed || body->code.failed;
}

void drop_callees(Translation *t, const Callee *kept) {
    for (; t->callees != kept; t->callees = t->callees->next) {
        text_free(&t->callees->head);
        text_free(&t->callees->text);
    }
}

static void finish_callee(Translation *t, Callee *callee, Body *body) {
    emit(t->w, "return 1;\ndone:");
    list_fields(t->w, &body->code, "*out_V = V; ", callee->result, "result");
    emit(t->w, "return 0;");
    text_printf(&callee->head,
                "static inline int %s(Link *restrict link, Box *restrict b, int64_t calls",
                callee->name);
    list_fields(t->w, &callee->head, ", T V", callee->parameters, "given");
    list_fields(t->w, &callee->head, ", T *out_V", callee->result, "result");
    text_add(&callee->head, ")");
    add_function_body(&callee->text, body);
    callee->uses_scratch = body->uses_scratch;
}

static bool write_pass(Translation *t, Callee *callee, Draft *draft) {
    Writer *w = t->w;
    const Prototype *prototype = t->unit->knowns[callee->known].value.function->prototype;
    const Term *given = term_named(w, callee->parameters, "given");
    set_exit(t, (Exit){0});
    leave_if(w, "calls <= 0 || *interrupted");
    for (int i = 0; given && i < callee->parameters.count; i++)
        assign_variable(t, i, given->items[i], NULL);
    if (prototype->own_slot != NO_SLOT)
        draft->flow.types[prototype->own_slot] = (Type){TYPE_KNOWN, .count = callee->known};
    const Node *body = prototype->body->children[0];
    const Ast *ast = prototype->ast->children[1];
    if (ast->kind != AST_BLOCK) return write_return(t, body);
    if (!write_statement(t, ast, body)) return false;
    /* Beside a value, running off the end is taken to be rare, and leaves. */
    bool gives_none = !callee->has_result || callee->result.kind == TYPE_KNOWN;
    return !draft->flow.is_reached || !gives_none || return_from_callee(t, term_of_value(t, NONE));
}

/* A recursive call first gives a number of no species. The function is written again until its
 * result's type has settled. */
static bool write_callee(Translation *t, Callee *callee) {
    Writer *w = t->w;
    Draft *caller = t->draft;
    Leaving leave = w->leave;
    Guards *guards = w->guards;
    bool written, has_settled;
    do {
        Draft draft = {callee, .flow.is_reached = true};
        Type assumed = callee->result;
        bool wrote = callee->writes;
        drop_callees(t, callee);
        t->draft = &draft;
        w->body = &draft.body;
        w->guards = NULL;
        written = write_pass(t, callee, &draft) && callee->has_result && !w->spent;
        has_settled = !callee->is_recursive ||
                      (type_includes(assumed, callee->result) && wrote == callee->writes);
        if (written && has_settled) finish_callee(t, callee, &draft.body);
        body_free(&draft.body);
    } while (written && !has_settled);
    t->draft = caller;
    w->body = &caller->body;
    w->leave = leave;
    w->guards = guards;
    return written;
}

static Callee *callee_for(Translation *t, int known, Type parameters) {
    const Prototype *prototype = t->unit->knowns[known].value.function->prototype;
    for (Callee *callee = t->callees; callee; callee = callee->next) {
        if (callee->known != known || !type_includes(callee->parameters, parameters)) continue;
        callee->is_deep |= callee->is_recursive |= !callee->head.length;
        return callee;
    }
    Callee *callee = writer_alloc(t->w, 1, sizeof *callee), *earlier = t->callees;
    if (!callee || t->call_depth == DEEPEST_CALLEE || prototype->slot_count > MOST_INPUTS)
        return NULL;
    *callee = (Callee){known, parameters, number_type(0), .name = new_name(t->w), .next = earlier};
    t->callees = callee;
    t->call_depth++;
    bool written = write_callee(t, callee);
    t->call_depth--;
    if (!written) drop_callees(t, earlier);
    return written ? callee : NULL;
}

static const Term *default_of(Translation *t, const Known *function, int parameter) {
    if (function->input == NO_INPUT)
        return term_of_value(t, function->value.function->values[parameter]);
    return read_input(t, input_at(t, (Address){FROM_FUNCTION, parameter, function->input}));
}

static const Term *all_arguments(Translation *t, const Calling *call) {
    const Known *function = known_of(t, call->callee);
    const Signature *signature = function_signature(function->value);
    const Term *arguments[MOST_INPUTS];
    if (signature->rest != NO_PARAMETER || signature->options != NO_PARAMETER ||
        call->count > signature->positional || signature->count > MOST_INPUTS)
        return NULL;
    for (int i = 0; i < signature->count; i++)
        arguments[i] =
            i < call->count && call->arguments[i] ? call->arguments[i] : default_of(t, function, i);
    return term_stored(t->w, term_of_items(t->w, signature->count, arguments));
}

const Term *call_compiled(Translation *t, const Calling *call) {
    Writer *w = t->w;
    const Term *arguments = all_arguments(t, call);
    Callee *callee = arguments ? callee_for(t, call->callee->type.count, arguments->type) : NULL;
    if (!callee ||
        (callee->writes && (call->follows_recipe || !call->node || !call->node->ast->is_python)))
        return NULL;
    Callee *caller = t->draft->callee;
    if (caller) {
        caller->writes |= callee->writes;
        caller->is_deep |= callee->is_deep;
    }
    if (callee->has_effects) note_effects(t, callee->is_deep);
    const char *given = new_name(w), *name = new_name(w);
    Text *code = &w->body->code;
    if (callee->uses_scratch) use_scratch(w);
    term_assign(w, given, arguments);
    declare_fields(w, callee->parameters, given);
    declare_fields(w, callee->result, name);
    text_printf(code, "{ int cause = %s(link, b, %s", callee->name,
                t->draft->callee ? "calls - 1" : "link->calls_left");
    list_fields(w, code, ", V", callee->parameters, given);
    list_fields(w, code, ", &V", callee->result, name);
    emit(w, ");\nif (RARELY(cause)) { if (cause == 2) %s if (cause == 3) %s %s } }",
         w->leave.at_index,
         callee->is_deep && callee->has_effects && !caller ? w->leave.as_usual : w->leave.at_length,
         w->leave.as_usual);
    w->weight += callee->is_recursive ? 100 : 4;
    return term_named(w, callee->result, name);
}
