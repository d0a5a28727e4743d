/* The backward half of a watch. Several steps may stem from one expression, as those of a library
 * function do. */
#include "interp/grad/watch.h"
#include "interp/nodes/node.h"

#include <stdio.h>

static Value whole_cotangent(Context *ctx, const Tape *tape, const Cotangent *cotangents,
                             int64_t at) {
    Cotangent g = {value_retain(primal_of(cotangents[at].value))};
    if (cotangent_expand(ctx, &g, tape->steps[at].like, true)) return g.value;
    value_release(g.value);
    return FAILED;
}

static Snippet snippet_at(Origin origin) {
    const Source *source = program_source(origin.program);
    const Ast *ast = origin.ast;
    bool is_write = ast->kind == AST_ASSIGN || ast->kind == AST_AUGMENTED;
    return snippet_of(ast, source, is_write ? "a write" : "a long expression");
}

static bool show_step(Tape *tape, const Cotangent *cotangents, int64_t at, Origin origin) {
    Interp *interp = tape->interp;
    Context *ctx = &interp->context;
    Watch *watch = interp->watch;
    if (origin.ast == watch->last_shown) return true;
    watch->last_shown = origin.ast;
    SCOPED_VALUE code = value_string(ctx, snippet_at(origin).text);
    SCOPED_VALUE g = failed(code) ? FAILED : whole_cotangent(ctx, tape, cotangents, at);
    Value arguments[] = {value_int(++watch->shown), code, g, value_bool(cotangents[at].has_gaps)};
    SCOPED_VALUE done = failed(g) ? FAILED : call_named(interp, "_show_backward", 4, arguments);
    return !failed(done);
}

/* The steps that a link leads to, as a list. */
static Value sources_of(Context *ctx, const Tape *tape, const TapeStep *step) {
    SCOPED_VALUE sources = list_new(ctx, step->link_count);
    for (int i = 0; i < step->link_count; i++) {
        const Link *link = &tape->links[step->first_link + i];
        bool has_items = i == 0 && link->rule && link->rule->takes_items;
        if (has_items ? !list_push_all(ctx, sources, tape->kept[step->first_kept])
                      : !list_push(ctx, sources, value_int(link->source)))
            return FAILED;
    }
    return value_retain(sources);
}

/* Whether a NaN that the step sends on would be no news: -1 on failure. */
static int starts_from_nan(Context *ctx, const Tape *tape, const Cotangent *cotangents, int64_t at,
                           const List *sources) {
    const TapeStep *step = &tape->steps[at];
    int found = holds_nan(ctx, cotangents[at].value);
    for (int i = 0; !found && i < step->kept_count; i++)
        found = holds_nan(ctx, tape->kept[step->first_kept + i]);
    for (int64_t i = 0; !found && i < sources->count; i++) {
        if (sources->items[i].integer != NO_STEP)
            found = holds_nan(ctx, cotangents[sources->items[i].integer].value);
    }
    return found;
}

static bool check_source(Tape *tape, const Cotangent *cotangents, int64_t source, Origin origin) {
    Interp *interp = tape->interp;
    Context *ctx = &interp->context;
    int found = source == NO_STEP ? 0 : holds_nan(ctx, cotangents[source].value);
    if (found <= 0) return found == 0;
    char name[sizeof(Snippet) + 32];
    snprintf(name, sizeof name, "the gradient of `%s`", snippet_at(origin).text);
    SCOPED_VALUE g = whole_cotangent(ctx, tape, cotangents, source);
    if (failed(g) || check_no_new_nan(interp, name, g, NONE, false)) return !failed(g);
    trace_place(&interp->trace, &ctx->error, origin.program, origin.ast->span, origin.ast->span);
    return false;
}

bool watch_backward(Tape *tape, Cotangent *cotangents, int64_t at,
                    bool (*follow)(const void *, int64_t), const void *pass) {
    Context *ctx = &tape->interp->context;
    Origin origin = at < tape->origin_count ? tape->origins[at] : (Origin){0};
    if (!origin.program) return follow(pass, at);
    if (!tape->interp->watch->traps_nan)
        return show_step(tape, cotangents, at, origin) && follow(pass, at);
    SCOPED_VALUE sources = sources_of(ctx, tape, &tape->steps[at]);
    int is_old = failed(sources) ? -1 : starts_from_nan(ctx, tape, cotangents, at, sources.list);
    if (is_old < 0 || !follow(pass, at)) return false;
    for (int64_t i = 0; !is_old && i < sources.list->count; i++) {
        if (!check_source(tape, cotangents, sources.list->items[i].integer, origin)) return false;
    }
    return true;
}
