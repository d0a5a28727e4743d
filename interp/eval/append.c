/* xs.append(v) and xs.extend(vs) as statements. They update xs if they reach the library's
 * function, and are ordinary calls otherwise. */
#include "interp/advice/advice.h"
#include "interp/eval/call.h"
#include "interp/eval/compiler.h"
#include "interp/eval/place.h"

static bool is_librarys_own(Value callee) {
    return callee.kind == VALUE_BUILTIN && callee.builtin->record.reuses_first;
}

static Value run_ordinary(const Node *node, Frame *frame, Site *site) {
    Fate fate = node->appending.fate;
    Value result = site_finish(site, node->children[0], frame, fate == VALUE_IS_DROPPED);
    return fate == VALUE_IS_DROPPED ? result : meet_fate(node, frame, result, fate);
}

static Value run_appending(const Node *node, Frame *frame) {
    const Node *call = node->children[0], *target = call->children[0];
    PLACE(place, target);
    SCOPED_SITE site;
    site_start(&site);
    bool is_variable = cell_of(place_root(target), frame)->kind != VALUE_UNBOUND;
    if (is_variable && !place_locate(&place, target, frame)) return FAILED;
    site_find_method(&site, call, frame,
                     is_variable ? blame_if_failed(target, frame, place_read(&place))
                                 : eval(target, frame));
    if (!is_variable || !site.has_receiver || !is_librarys_own(site.callee))
        return run_ordinary(node, frame, &site);
    if (node->appending.refuse) {
        node->appending.refuse(context_of(frame), root_of(target->ast)->text.bytes);
        return blame_node(target, frame);
    }
    cell_set(&site.values.values[0], NONE);
    Arguments arguments;
    if (!site_fill(&site, call, frame, &arguments)) return FAILED;
    Change change = {CHANGE_CALL, .value = site.callee, frame->interp, &arguments};
    if (!place_write(&place, &change)) return blame_node(call, frame);
    note_write(frame, &place);
    if (node->appending.fate == VALUE_IS_DROPPED) return GO_ON;
    return meet_fate(node, frame, blame_if_failed(node, frame, place_read(&place)),
                     node->appending.fate);
}

Node *compile_appending(Compiler *compiler, const Ast *ast, Fate fate) {
    Node *node = new_node(compiler, ast, run_appending, 1);
    const Ast *name = root_of(ast->children[0]);
    if (!node) return NULL;
    node->appending.fate = fate;
    if (!is_own_name(compiler->scope, name)) node->appending.refuse = fail_outer_write;
    for (const Loop *loop = compiler->loop; loop; loop = loop->outer) {
        if (is_only_appended_to(loop->ast, name)) node->appending.refuse = fail_loop_write;
    }
    return (node->children[0] = compile_call(compiler, ast, false)) ? node : NULL;
}
