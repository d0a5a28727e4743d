/* `import` and `from ... import`. A module is a file beside the importing one, or else one of
 * stdlib/python/. Which, and whether it has what is asked for, is settled before anything runs. */
#include "interp/advice/advice.h"
#include "interp/eval/closure.h"
#include "interp/eval/compiler.h"
#include "interp/library/library.h"
#include "interp/python/python.h"

#include <unistd.h>

/* The library's module of the first `length` bytes of a name, borrowed, or VALUE_UNBOUND. */
static Value library_module(Interp *interp, const char *name, size_t length) {
    SCOPED_TEXT full = {0};
    text_printf(&full, "py.%.*s", (int)length, name);
    if (!text_check(&interp->context, &full)) return FAILED;
    Value found = strncmp(name, "methods", 7) == 0 ? UNBOUND : library_find(interp, full.bytes);
    return found.kind == VALUE_DICT || failed(found) ? found : UNBOUND;
}

/* The relative path of the file with that module in it, or VALUE_UNBOUND. */
static Value module_file(const Compiler *compiler, const char *name) {
    static const char *const extensions[] = {"py", "tsr"};
    if (compiler->module == &compiler->interp->library) return UNBOUND;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        SCOPED_TEXT path = {0};
        SCOPED_TEXT located = {0};
        text_printf(&path, "%s.%s", name + (name[0] == '.'), extensions[i]);
        if (!text_check(compiler->ctx, &path)) return FAILED;
        for (char *dot = path.bytes; (dot = strchr(dot, '.')) != strrchr(path.bytes, '.');)
            *dot = '/';
        path_beside_importer(compiler->interp, path.bytes, &located);
        if (!text_check(compiler->ctx, &located)) return FAILED;
        if (access(located.bytes, F_OK) == 0) return value_of_text(compiler->ctx, &path);
    }
    return UNBOUND;
}

static Value module_of(const Node *node, Frame *frame) {
    if (node->constant.kind == VALUE_DICT) return value_retain(node->constant);
    Module *module = interp_import_module(frame->interp, node->constant.string->bytes);
    bool is_ready = module && module_enter_python(frame->interp, module);
    return blame_if_failed(node, frame, is_ready ? module_object(frame->interp, module) : FAILED);
}

static Value run_import(const Node *node, Frame *frame) {
    Value module = module_of(node, frame);
    if (!failed(module)) cell_set(variable_cell(node->children[0], frame), module);
    return failed(module) ? FAILED : GO_ON;
}

/* A library module's members stay deferred, so that those not used are never made. */
static bool import_everything(const Node *node, Frame *frame) {
    Context *ctx = context_of(frame);
    const Module *file = node->constant.kind == VALUE_DICT
                             ? NULL
                             : interp_import_module(frame->interp, node->constant.string->bytes);
    SCOPED_VALUE members = file ? module_variables(ctx, file) : value_retain(node->constant);
    if (members.kind != VALUE_DICT) return false;
    for (int64_t i = 0; i < members.dict->count; i++) {
        DictEntry member = members.dict->entries[i];
        if (member.key.string->bytes[0] == '_') continue;
        Global *global =
            module_global(ctx, (Module *)frame->prototype->module, member.key.string->bytes);
        if (!global) return false;
        cell_set(&global->value, value_retain(member.value));
    }
    return true;
}

static bool import_member(const Node *imported, Frame *frame, Value module) {
    Value member = python_member(frame->interp, module, imported->constant);
    if (member.kind == VALUE_UNBOUND)
        member = fail_value(context_of(frame), "that file has no top-level name `%s`",
                            imported->ast->text.bytes);
    if (!failed(member)) cell_set(variable_cell(imported->children[0], frame), member);
    return !failed(member);
}

static Value run_import_from(const Node *node, Frame *frame) {
    SCOPED_VALUE module = module_of(node, frame);
    for (uint32_t i = 0; i < node->count && !failed(module); i++) {
        const Node *imported = node->children[i];
        bool is_star = imported->ast->text.bytes[0] == '*';
        if (!(is_star ? import_everything(node, frame) : import_member(imported, frame, module)))
            return blame_node(imported, frame);
    }
    return failed(module) ? FAILED : GO_ON;
}

static void *place_error(Compiler *compiler, const Ast *ast) {
    trace_place(&compiler->interp->trace, &compiler->ctx->error, compiler->program, ast->span,
                ast->span);
    return NULL;
}

/* The library's module, or the path of a file. */
static Value find_module(Compiler *compiler, const Ast *ast) {
    Value found = module_file(compiler, ast->text.bytes);
    if (found.kind == VALUE_UNBOUND)
        found = value_retain(library_module(compiler->interp, ast->text.bytes, ast->text.length));
    if (found.kind != VALUE_UNBOUND) return program_keep(compiler->ctx, compiler->program, found);
    fail_unknown_module(compiler->interp, ast->text.bytes);
    place_error(compiler, ast);
    return FAILED;
}

static Node *compile_members(Compiler *compiler, Node *node) {
    for (uint32_t i = 0; i < node->count; i++) {
        const Ast *member = node->ast->children[i];
        Node *imported = with_name(compiler, node_with_children(compiler, member, NULL), member);
        if (!(node->children[i] = imported)) return NULL;
        if (member->text.bytes[0] == '*') {
            if (compiler->scope->outer)
                return refuse(compiler, member, "import * is only for the top level");
        } else if (node->constant.kind == VALUE_DICT &&
                   dict_find(node->constant.dict, imported->constant) < 0) {
            fail_unknown_member(compiler->interp, node->constant.dict, member->text.bytes);
            return place_error(compiler, member);
        }
    }
    return node;
}

Node *compile_import(Compiler *compiler, const Ast *ast) {
    bool has_members = ast->kind == AST_IMPORT_FROM;
    Node *node = new_node(compiler, ast, has_members ? run_import_from : run_import, ast->count);
    if (!node || failed(node->constant = find_module(compiler, ast))) return NULL;
    if (has_members) return compile_members(compiler, node);
    const Ast *name = name_bound_by_import(compiler, ast);
    if (name && name != ast->children[0] && name->text.length < ast->text.length) {
        if (node->constant.kind != VALUE_DICT)
            return refuse(compiler, ast, "a file in a folder needs a name: import %s as NAME",
                          ast->text.bytes);
        node->constant = library_module(compiler->interp, ast->text.bytes, name->text.length);
    }
    return name && !failed(node->constant) && (node->children[0] = compile_name(compiler, name))
               ? node
               : NULL;
}
