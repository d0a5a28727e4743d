#include "interp/eval/waiting.h"

#include "interp/eval/call.h"
#include "interp/eval/invoke.h"
#include "interp/files/records.h"
#include "interp/library/library.h"
#include "interp/values/version.h"

bool is_call_of(const Ast *ast, const char *name) {
    return ast->kind == AST_CALL && !ast->is_python && ast->children[0]->kind == AST_NAME &&
           strcmp(ast->children[0]->text.bytes, name) == 0;
}

static bool is_builtin(Value callee, const char *name) {
    return callee.kind == VALUE_BUILTIN && strcmp(callee.builtin->name, name) == 0;
}

static Value load_or_wait(const Node *call, Frame *frame) {
    Value callee = function_in(&call->variable, frame);
    if (!is_builtin(callee, "load")) return call->run(call, frame);
    union {
        Native native;
        char with_its_name[sizeof(Native) + sizeof "load"];
    } patient;
    memcpy(&patient, callee.builtin, offsetof(Native, name) + sizeof "load");
    patient.native.record.variant = true;
    SCOPED_SITE site;
    site_start(&site);
    site.callee = (Value){VALUE_BUILTIN, .builtin = &patient.native};
    return site_finish(&site, call, frame, false);
}

/* `explain` runs copies of the nodes, and must see each value. */
Value run_or_wait(const Node *node, Frame *frame) {
    const Ast *ast = node->ast;
    if (ast->is_python || context_of(frame)->plans_tiny_work) return node->run(node, frame);
    if (ast->kind == AST_ATTRIBUTE) return attribute_or_wait(node, frame);
    if (waiting_cells(*cell_of(node, frame))) return value_retain(*cell_of(node, frame));
    return is_call_of(ast, "load") ? load_or_wait(node, frame) : node->run(node, frame);
}

Value stop_waiting(const Node *node, Frame *frame, Value value) {
    if (value_recall(context_of(frame), &value)) return value;
    value_release(value);
    return blame_node(node, frame);
}

Value run_assign_loaded(const Node *node, Frame *frame) {
    Value value = settle(node->children[1], frame, run_or_wait(node->children[1], frame));
    if (!failed(value)) cell_set(cell_of(node->children[0], frame), value);
    return failed(value) ? FAILED : GO_ON;
}

Value run_call_on_records(const Node *node, Frame *frame) {
    const Node *argument = node->children[1];
    Value callee = function_in(&node->variable, frame);
    bool is_len = is_builtin(callee, "len");
    bool is_table = callee.kind == VALUE_FUNCTION && is_library_function(callee) &&
                    callee.function == node->variable.global->from_library.function;
    if (is_at_hand(cell_of(argument, frame)->kind) || !(is_len || is_table))
        return run_plain_call(node, frame);
    Value x = run_or_wait(argument, frame);
    if (x.kind == VALUE_DEFERRED) {
        SCOPED_VALUE waiting = x;
        x = is_len ? value_int(waiting_cells(waiting)->count)
                   : waiting_table(context_of(frame), waiting);
        if (x.kind != VALUE_UNBOUND) return blame_if_failed(node, frame, x);
        x = stop_waiting(argument, frame, value_retain(waiting));
    }
    SCOPED_VALUE given = takes_formula(callee, 0) ? x : settle(argument, frame, x);
    if (failed(given)) return FAILED;
    return site_call(&(Site){.callee = callee}, node, frame,
                     &(Arguments){.count = 1, .values = &given, .spare = &given});
}
