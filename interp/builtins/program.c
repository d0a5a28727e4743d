/* Built-ins about the running program: errors, imports, time and remembered results. */
#include "interp/help/timing.h"
#include "interp/print/print.h"
#include "interp/runtime/state.h"
#include "interp/values/builtin.h"
#include "interp/values/function.h"

static Value builtin_error(const Call *call) {
    SCOPED_TEXT message = {0};
    if (!print_str(call->ctx, &message, call->args[0]) || !text_check(call->ctx, &message)) {
        return FAILED;
    }
    fail(call->ctx, "%s", message.length ? text_string(&message) : "error, with an empty message");
    if (!is_none(call->args[1])) hint(call->ctx, "%s", call->args[1].string->bytes);
    return FAILED;
}

static Value builtin_try(const Call *call) {
    Context *ctx = call->ctx;
    Value outcome[] = {call_value(call->interp, call->args[0], 0, NULL), NONE};
    if (failed(outcome[0])) {
        if (ctx->error.kind == ERROR_INTERRUPTED || ctx->error.kind == ERROR_EXIT) return FAILED;
        outcome[0] = NONE;
        outcome[1] = value_string(ctx, ctx->error.message);
    }
    return list_of(ctx, 2, outcome);
}

static Value builtin_import(const Call *call) {
    return interp_import(call->interp, call->args[0].string->bytes);
}

static Value builtin_clock(const Call *call) {
    (void)call;
    return value_float(monotonic_seconds());
}

static Value builtin_warn(const Call *call) {
    warn_user(call->ctx, "%s", call->args[0].string->bytes);
    return NONE;
}

enum { MOST_REMEMBERED = 256, LONGEST_REMEMBERED_CALL = 1024 };

static bool remember(Context *ctx, Value *results, Value key, Value result) {
    if (results->kind != VALUE_DICT || results->dict->count == MOST_REMEMBERED) {
        value_release(*results);
        *results = dict_new(ctx);
    }
    return dict_set(ctx, *results, key, value_retain(result));
}

static Value builtin_remembered(const Call *call) {
    Context *ctx = call->ctx;
    Value *results = &call->interp->remembered;
    const List *given = call->args[1].list;
    SCOPED_TEXT text = {0};
    text_add(&text, function_name(call->args[0]));
    SCOPED_VALUE key = print_repr(ctx, &text, call->args[1]) ? value_of_text(ctx, &text) : FAILED;
    if (failed(key)) return FAILED;
    int64_t position = results->kind == VALUE_DICT ? dict_find(results->dict, key) : -1;
    if (position >= 0) return value_retain(results->dict->entries[position].value);
    SCOPED_VALUE result = call_value(call->interp, call->args[0], (int)given->count, given->items);
    if (failed(result) || text.length > LONGEST_REMEMBERED_CALL) return value_retain(result);
    return remember(ctx, results, key, result) ? value_retain(result) : FAILED;
}

/* The library's table of names keeps the words for as long as any value lives. */
static Value builtin_named(const Call *call) {
    const List *items = call->args[0].list;
    Global *kept = module_global(call->ctx, &call->interp->library, call->args[1].string->bytes);
    return kept ? list_named(list_copy_of(call->ctx, items->count, items->items), kept->name)
                : FAILED;
}

const Builtin program_builtins[] = {
    {"_named(items: list, names: str)", builtin_named,
     .help = "A result whose items have names, given as in \"QRResult: Q R\"."},
    {.signature = "_remembered(f: function, *arguments)",
     .run = builtin_remembered,
     .help =
         "f(*arguments), kept for the next such call. For a named, pure function of small values."},
    {.signature = "error(message, hint: str=None)",
     .run = builtin_error,
     .help = "Stops with an error. The hint, if given, is shown under it.",
     .example = "try(() => error(\"no data\"))[1]",
     .gives = "\"no data\""},
    {.signature = "_warn(message: str)",
     .run = builtin_warn,
     .help = "Shows a warning, and goes on.",
     .has_effect = true},
    {.signature = "try(f: function)",
     .run = builtin_try,
     .help =
         "Calls f(), and gives (value, None), or (None, message) if it fails. It does not catch "
         "Ctrl-C or exit.",
     .example = "try(() => 7 // 2)",
     .gives = "(3, None)",
     .has_effect = true},
    {.signature = "import(path: str)",
     .run = builtin_import,
     .help =
         "Runs a file once and gives its top-level names as a dict. The path is relative to the "
         "importing file.",
     .example = "try(() => import(\"absent.tsr\"))[0]",
     .gives = "None",
     .has_effect = true},
    {.signature = "clock()",
     .run = builtin_clock,
     .help = "Seconds on a clock that never goes back, for timing.",
     .example = "start = clock(); clock() >= start",
     .gives = "True"},
    {0},
};
