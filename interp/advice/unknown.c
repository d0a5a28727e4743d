/* A name that nothing defines. What follows it tells what kind of thing was meant: one that is not
 * called is most likely a variable that was never set, so no function is offered for it. */
#include "interp/advice/advice.h"
#include "interp/advice/candidates.h"
#include "interp/library/absent.h"
#include "interp/library/library.h"
#include "interp/library/words.h"

#include <stdio.h>
#include <string.h>

static Use use_of(const Ast *name, const Source *source) {
    char next = source->text[name->span.end];
    return next == '(' ? AS_CALL : next == '.' ? AS_PREFIX : AS_VALUE;
}

static bool hint_import(const Frame *frame, const char *name) {
    char full[sizeof(Candidate)];
    snprintf(full, sizeof full, "py.%s", name);
    if (has_word("builtins methods", name) || library_find(frame->interp, full).kind != VALUE_DICT)
        return false;
    return !hint(context_of(frame), "import it first, as in Python: import %s", name);
}

static bool hint_python_module(Context *ctx, const char *name) {
    static const char *const packages[] = {"py.", "py.scipy.", "py.numpy."};
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        Candidate home = module_that_has(packages[i], name);
        if (home.text[0] && !has_word("builtins methods", home.text))
            return !hint(ctx, "Python's is in a module: from %s%s import %s",
                         packages[i] + strlen("py."), home.text, name);
    }
    return false;
}

/* For a function that NumPy or another module has. */
static bool hint_home(Context *ctx, const char *name, bool is_python) {
    const char *instead = absent_name_hint(name);
    bool is_numpys = library_lists("py.numpy.", name);
    Candidate own = module_that_has("", name);
    if (is_python && is_numpys) return !hint(ctx, "write np.%s", name);
    if (instead && is_numpys) return !hint(ctx, "%s; Python code has np.%s", instead, name);
    if (instead) return !hint(ctx, "%s", instead);
    if (own.text[0])
        return !hint(ctx, "did you mean %s%s.%s?", is_python ? "np." : "", own.text, name);
    return hint_python_module(ctx, name);
}

void fail_unknown_name(const Node *node, const Frame *frame) {
    Context *ctx = context_of(frame);
    const char *name = node->ast->text.bytes;
    bool is_python = node->ast->is_python;
    Use use = use_of(node->ast, source_of(frame));
    const char *habit = foreign_name_hint(name, use, is_python);
    bool is_distinctive = strchr(name, '_') && absent_name_hint(name); /* Such as index_exp. */
    fail(ctx, "unknown name `%s`", name);
    if (habit) hint(ctx, "%s", habit);
    if (habit || (use == AS_PREFIX && hint_import(frame, name)) ||
        ((use == AS_CALL || is_distinctive) && hint_home(ctx, name, is_python)))
        return;
    Nearest nearest = {.wanted = name};
    Candidate room;
    consider_variables(&nearest, frame, use == AS_CALL);
    if (use == AS_CALL && is_python) consider_module(&nearest, "py.builtins.", &room);
    if (use == AS_CALL) consider_module(&nearest, "", &room);
    for (DType dtype = DTYPE_INT8; use != AS_PREFIX && dtype < DTYPE_COUNT; dtype++)
        nearest_consider_strictly(&nearest, dtype_name(dtype));
    if (nearest.best) hint(ctx, "did you mean %s?", nearest.best);
}

void hint_unquoted_path(Context *ctx, const Ast *attribute, const Source *source) {
    static const char extensions[] = "csv tsv txt json jsonl parquet npy npz safetensors pt pth "
                                     "gguf h5 nc mat wav flac png jpg tsr";
    if (attribute->children[0]->kind == AST_NAME && has_word(extensions, attribute->text.bytes))
        hint(ctx, "a file's name goes in quotes: \"%.*s\"", SPAN_TEXT(source, attribute->span));
}
