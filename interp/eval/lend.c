#include "interp/eval/lend.h"

#include "interp/eval/place.h"
#include "interp/values/loan.h"

/* Keys that fail here are left to fail when their turn comes. */
static bool lend_path(const Node *path, Frame *frame, Value value) {
    Context *ctx = context_of(frame);
    int count = place_depth(path), found = 0;
    Value keys[count + 1];
    for (; found < count; path = path->children[0]) {
        bool is_attribute = path->ast->kind == AST_ATTRIBUTE;
        Value key = is_attribute ? value_retain(path->constant) : eval(path->children[1], frame);
        if (failed(key)) break;
        keys[count - ++found] = key;
    }
    bool ok = found == count ? lend_part(ctx, cell_of(path, frame), count, keys, value)
                             : ctx->error.kind == ERROR_INVALID;
    for (int i = count - found; i < count; i++) value_release(keys[i]);
    return ok;
}

/* `explain` runs copies of the nodes, and keeps what they give. */
static bool may_lend(const Frame *frame, Value value) {
    return is_worth_lending(value) && !is_exclusive(value) && !context_of(frame)->plans_tiny_work;
}

bool lend_from(const Node *source, Frame *frame, Value value) {
    return !may_lend(frame, value) || lend_path(source, frame, value) ||
           !failed(blame_node(source, frame));
}

/* What a statement is about to replace may hold an argument, however that was spelled. */
static bool lend_replaced(const Node *target, Frame *frame, Value value) {
    for (uint32_t i = 0; is_pattern(target->ast) && i < target->count; i++) {
        if (!lend_replaced(target->children[i], frame, value)) return false;
    }
    if (!target->is_lendable) return true;
    if (!lend_from(target, frame, value)) return false;
    return target->ast->kind != AST_NAME || !may_lend(frame, value) ||
           lend_any_part(context_of(frame), cell_of(target, frame), value);
}

static bool may_write_arguments(Value callee) {
    if (callee.kind == VALUE_BUILTIN) return callee.builtin->record.reuses_first;
    if (callee.kind != VALUE_FUNCTION || callee.function->prototype->ast->is_python) return false;
    return !is_library_function(callee) || callee.function->prototype->written_parameters;
}

static const Node *source_of_argument(const Node *call, int position, bool has_receiver) {
    uint32_t at = (uint32_t)position + !has_receiver;
    const Node *source = at < call->count ? call->children[at] : NULL;
    return source && source->ast->kind == AST_KEYWORD ? source->children[0] : source;
}

bool lend_arguments(const Node *call, Frame *frame, Value callee, int count, const Value *values) {
    if (!may_write_arguments(callee)) return true;
    bool has_receiver = call->ast->children[0]->kind == AST_ATTRIBUTE && count == (int)call->count;
    for (int i = 0; i < (callee.kind == VALUE_BUILTIN ? min_int(count, 1) : count); i++) {
        if (values[i].kind < VALUE_TENSOR || !may_lend(frame, values[i])) continue;
        const Node *source = source_of_argument(call, i, has_receiver);
        if ((source && !lend(source, frame, values[i])) ||
            (call->replaced && !lend_replaced(call->replaced, frame, values[i])))
            return false;
    }
    return true;
}
