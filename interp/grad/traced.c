/* Making, freeing and unwrapping traced values. */
#include "interp/grad/tape.h"
#include "interp/values/version.h"
#include "ops/base/memory.h"

typedef struct Views {
    int64_t refs, writes;
} Views;

static Value boxed(Context *ctx, Traced fields) {
    Traced *x = memory_take(ctx, sizeof *x);
    if (!x) {
        value_release(fields.value);
        return FAILED;
    }
    *x = fields;
    x->tape->users++;
    return (Value){VALUE_TRACED, .traced = x};
}

Value traced_new(Tape *tape, int64_t step, Value value) {
    if (step != NO_STEP && !failed(value))
        return boxed(&tape->interp->context, (Traced){1, value, NONE, tape, step});
    value_release(value);
    return FAILED;
}

void traced_free(Traced *x) {
    value_release(x->value);
    value_release(x->owed);
    tape_leave(x->tape);
    if (x->views && --x->views->refs == 0) memory_give(x->views, sizeof *x->views);
    memory_give(x, sizeof *x);
}

static bool pay(Context *ctx, Traced *x) {
    if (!value_recall(ctx, &x->owed)) return false;
    value_release(x->value);
    x->value = x->owed;
    x->owed = NONE;
    return true;
}

/* Every use of the elements comes through here. */
static inline bool bring_up_to_date(Context *ctx, Traced *x) {
    if (UNLIKELY(x->owed.kind == VALUE_DEFERRED) && !pay(ctx, x)) return false;
    if (LIKELY(!x->views || x->views->writes == x->writes_seen)) return true;
    fail(ctx, "a gradient cannot follow a write between an array and a view of it, and this array "
              "was written through another name");
    return hint(ctx, "take the view again after the write, write through the whole array, or use "
                     ".copy()");
}

Value traced_apart(Context *ctx, Value x) {
    Traced *old = x.traced;
    if (!has_axes(primal_of(x)) || (old->refs == 1 && !old->views && is_none(old->owed))) return x;
    SCOPED_VALUE given = x;
    if (!bring_up_to_date(ctx, given.traced)) return FAILED;
    return boxed(ctx, (Traced){1, value_retain(old->value), NONE, old->tape, old->step, old->cost});
}

Value untraced_on(Context *ctx, const Tape *tape, Value value, int64_t *source) {
    *source = NO_STEP;
    for (Value each = value; is_traced(each); each = each.traced->value) {
        if (!bring_up_to_date(ctx, each.traced)) return FAILED;
    }
    value = still_traced(value);
    if (!is_traced(value) || value.traced->tape != tape) return value;
    *source = value.traced->step;
    return value.traced->value;
}

bool traced_lend(Traced *x) {
    Context *ctx = &x->tape->interp->context;
    Value like = tape_like(x->tape, x->value);
    Value version = failed(like) ? FAILED : version_of(ctx, x->value);
    if (failed(version)) return false;
    value_release(x->value);
    x->value = value_retain(like);
    x->owed = version;
    return true;
}

bool traced_join_views(Context *ctx, Traced *x, Traced *view) {
    if (!x->views) {
        if (!(x->views = memory_take(ctx, sizeof *x->views))) return false;
        *x->views = (Views){1, x->writes_seen};
    }
    view->views = x->views;
    view->views->refs++;
    view->writes_seen = x->writes_seen;
    return true;
}

bool traced_note_view(Context *ctx, Value x, Value result) {
    Value whole = primal_of(x), part = primal_of(result);
    bool is_view = has_axes(whole) && whole.kind != VALUE_FORMULA && has_axes(part) &&
                   part.kind != VALUE_FORMULA && whole.tensor->buffer == part.tensor->buffer;
    return !is_view || traced_share_writes(ctx, x, result);
}

bool traced_share_writes(Context *ctx, Value x, Value view) {
    return !is_traced(x) || !is_traced(view) || view.traced->views ||
           traced_join_views(ctx, x.traced, view.traced);
}

void traced_note_write(Traced *x) {
    if (x->views) x->writes_seen = ++x->views->writes;
}

Value stored_primal(Context *ctx, Value value) {
    if (!is_traced(value)) return value;
    Traced *x = value.traced;
    if (!bring_up_to_date(ctx, x)) return FAILED;
    if (x->value.kind == VALUE_FORMULA) {
        Value stored = value_of_tensor(formula_settle(ctx, x->value.formula));
        if (failed(stored)) return FAILED;
        value_release(x->value);
        x->value = stored;
    }
    x->cost = 0;
    return stored_primal(ctx, x->value);
}

/* A value with a name is apt to be used again, and each use would run its formula twice: forward
 * and backward. Reading a stored tensor costs about as much as four simple steps. */
bool ready_for_use(Context *ctx, Value value) {
    if (is_traced(value) && !bring_up_to_date(ctx, value.traced)) return false;
    enum { COST_OF_READING = 4 };
    return !is_traced(value) || value.traced->cost <= COST_OF_READING || value.traced->refs == 1 ||
           !failed(stored_primal(ctx, value));
}
