/* A module that tsr lacks, and a name that one of its modules lacks. */
#include "interp/advice/advice.h"
#include "interp/advice/candidates.h"
#include "interp/library/absent.h"
#include "interp/library/library.h"
#include "interp/library/words.h"

#include <stdio.h>
#include <string.h>

static void hint_contents(Interp *interp, const char *module) {
    Value members = library_find(interp, module);
    SCOPED_TEXT known = {0};
    for (int64_t i = 0; members.kind == VALUE_DICT && i < members.dict->count; i++) {
        const char *name = members.dict->entries[i].key.string->bytes;
        if (name[0] != '_' && !has_word("builtins methods", name))
            text_printf(&known, "%s%s", known.length ? ", " : "", name);
    }
    hint(&interp->context, "it has %s%s", text_string(&known),
         strchr(module, '.') ? "" : ", and a .py file beside the script");
}

void fail_unknown_module(Interp *interp, const char *name) {
    Context *ctx = &interp->context;
    Candidate package, part, room;
    size_t first = strcspn(name, "."),
           second = name[first] ? 1 + strcspn(name + first + 1, ".") : 0;
    snprintf(package.text, sizeof package, "%.*s", (int)first, name);
    snprintf(part.text, sizeof part, "%.*s", (int)(first + second), name);
    const char *habit = foreign_name_hint(part.text, AS_MODULE, true);
    if (!habit) habit = foreign_name_hint(package.text, AS_MODULE, true);
    if (!habit && strncmp(name, "numpy.", 6) == 0) habit = absent_name_hint(name + 6);
    Nearest nearest = {.wanted = package.text};
    consider_module(&nearest, "py.", &room);
    fail(ctx, "tsr has no module `%s`", name);
    if (habit) {
        hint(ctx, "%s", habit);
    } else if (nearest.best) {
        hint(ctx, "did you mean %s?", nearest.best);
    } else {
        hint_contents(interp, strcmp(package.text, "scipy") == 0 ? "py.scipy" : "py");
    }
}

/* `inner` is the name as it follows `np.`. */
static bool hint_for_numpy(Context *ctx, const char *inner) {
    const char *habit = foreign_name_hint(inner, AFTER_NUMPY, true);
    if (!habit) habit = absent_name_hint(inner);
    if (habit) return !hint(ctx, "%s", habit);
    if (library_lists("py.builtins.", inner))
        return !hint(ctx, "it is Python's own: leave out np.");
    if (library_lists("", inner)) return !hint(ctx, "NumPy has none, but tsr does: leave out np.");
    return false;
}

static bool hint_for_own(Context *ctx, const char *full) {
    const char *habit = foreign_name_hint(full, AS_CALL, false);
    if (!habit) habit = absent_name_hint(full);
    if (habit) return !hint(ctx, "%s", habit);
    int length = (int)strcspn(full, ".");
    return library_lists("py.scipy.", full) &&
           !hint(ctx, "SciPy's is there: from scipy.%.*s import %s", length, full,
                 full + length + 1);
}

void fail_unknown_member(Interp *interp, const Dict *module, const char *name) {
    Context *ctx = &interp->context;
    const char *owner = public_name(module->module);
    Candidate full, prefix, room;
    snprintf(full.text, sizeof full, "%s.%s", owner, name);
    snprintf(prefix.text, sizeof prefix, "%s.", module->module);
    bool is_own = owner == module->module, is_numpys = strncmp(full.text, "numpy.", 6) == 0;
    fail(ctx, is_own ? "%s has no function `%s`" : "tsr's %s has no `%s`", owner, name);
    if (is_numpys ? hint_for_numpy(ctx, full.text + 6) : is_own && hint_for_own(ctx, full.text))
        return;
    const char *np = is_numpys ? "np" : "", *rest = is_numpys ? owner + 5 : owner;
    Candidate inner = module_that_has(prefix.text, name);
    Nearest nearest = {.wanted = name};
    consider_module(&nearest, prefix.text, &room);
    if (inner.text[0]) {
        hint(ctx, "did you mean %s%s.%s.%s?", np, rest, inner.text, name);
    } else if (nearest.best) {
        hint(ctx, "did you mean %s%s.%s?", np, rest, nearest.best);
    } else if (strcmp(owner, "scipy") == 0) {
        hint_contents(interp, module->module);
    }
}
