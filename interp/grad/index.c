/* Reading and writing parts of traced arrays. A step keeps the index and nothing of the array, so
 * a write stays in place. */
#include "interp/eval/subscript.h"
#include "interp/grad/tape.h"
#include "interp/operators/operator.h"
#include "interp/values/index_value.h"
#include "interp/values/version.h"

static bool keep_entries(Tape *tape, int count, const Value *entries) {
    for (int i = 0; i < count; i++) {
        if (!tape_keep(tape, entries[i])) return false;
    }
    return true;
}

static bool are_same_slices(Context *ctx, const Value *kept, int count, const Value *entries) {
    bool same = true;
    for (int i = 0; same && i < count; i++) {
        if (kept[i].kind != VALUE_SLICE || entries[i].kind != VALUE_SLICE ||
            !value_equal(ctx, kept[i], entries[i], &same))
            return false;
    }
    return same;
}

/* An expression that takes one slice several times needs one step, and so one pass, for them all.
 */
static int64_t find_recent_read(const Tape *tape, int64_t source, int count, const Value *entries) {
    enum { RECENT = 32 };
    if (count == 0 || entries[0].kind != VALUE_SLICE || tape->interp->watch) return NO_STEP;
    for (int64_t at = tape->step_count - 1; at > max_int(source, tape->step_count - RECENT); at--) {
        const TapeStep *step = &tape->steps[at];
        if (step->kind == TAPE_READ && tape->links[step->first_link].source == source &&
            step->kept_count == count &&
            are_same_slices(&tape->interp->context, tape->kept + step->first_kept, count, entries))
            return at;
    }
    return NO_STEP;
}

static int64_t record_read(Tape *tape, int64_t source, int count, const Value *entries,
                           Value part) {
    int64_t earlier = find_recent_read(tape, source, count, entries);
    if (earlier != NO_STEP) return earlier;
    TapeStep step = tape_begin(tape, TAPE_READ);
    bool is_kept = tape_link(tape, NULL, source) && keep_entries(tape, count, entries);
    return is_kept ? tape_end(tape, step, part) : NO_STEP;
}

Value traced_subscript(Context *ctx, Value x, int count, const Value *entries) {
    Tape *tape = newer_tape(NULL, x);
    int64_t source;
    Value whole = failed(stored_primal(ctx, x)) ? FAILED : untraced_on(ctx, tape, x, &source);
    if (failed(whole)) return FAILED;
    const char *element = element_at(whole, count, entries);
    SCOPED_VALUE part = element ? element_value(ctx, whole.tensor->dtype, element)
                                : value_subscript(ctx, whole, count, entries);
    if (!tape || failed(part)) return value_retain(part);
    SCOPED_VALUE result =
        traced_new(tape, record_read(tape, source, count, entries, part), value_retain(part));
    return element || traced_note_view(ctx, x, result) ? value_retain(result) : FAILED;
}

static bool write_one_float(Value x, int count, const Value *entries, TapeKind kind, Value value) {
    char *element = value.kind == VALUE_FLOAT ? element_at(x, count, entries) : NULL;
    if (!element || x.tensor->dtype != DTYPE_FLOAT64 || !tensor_is_writable(x.tensor)) return false;
    if (kind == TAPE_ADD) value.real += element_value(NULL, DTYPE_FLOAT64, element).real;
    element_set_bits(element, value.integer);
    return true;
}

/* In one pass with the work that makes the addend, which has x's dtype. */
static bool add_to_view(Context *ctx, Tensor **x, const Index *index, Value addend) {
    SCOPED_TENSOR view = tensor_make_writable(ctx, x) ? index_read(ctx, *x, index) : NULL;
    SCOPED_TENSOR part = view ? view_for_writing(ctx, view) : NULL;
    if (!part) return false;
    Formula *sum =
        formula_binary(ctx, OP_ADD, formula_of(ctx, part), value_to_formula(ctx, addend));
    return sum && formula_write_over(ctx, part, sum);
}

static bool write_plain(Context *ctx, Value *x, int count, const Value *entries, TapeKind kind,
                        Value value, bool fits) {
    if (write_one_float(*x, count, entries, kind, value)) return true;
    SCOPED_INDEX index;
    if (!index_from_values(ctx, count, entries, &index)) return false;
    if (fits && kind == TAPE_ADD && value.kind == VALUE_FORMULA && index_gives_view(&index) &&
        !tensor_is_batch(x->tensor))
        return add_to_view(ctx, &x->tensor, &index, value);
    SCOPED_TENSOR values = value_to_array(ctx, value);
    if (!values) return false;
    if (kind == TAPE_WRITE) return index_write(ctx, &x->tensor, &index, values);
    return index_update(ctx, &x->tensor, &index, OP_ADD, values, is_number(value) && value.plain);
}

static bool check_is_writable(Context *ctx, Value x, Value value) {
    Value whole = stored_primal(ctx, x);
    if (failed(whole)) return false;
    if (!has_axes(whole)) return fail(ctx, "cannot write into %s", describe(whole).text);
    if (is_differentiable(whole) || !is_traced(still_traced(value))) return true;
    fail(ctx, "writing into %s would drop the gradient", describe(whole).text);
    return hint(ctx, "make it of floats, as zeros(n) does, or write stop_gradient(v)");
}

static int64_t record_write(Tape *tape, TapeKind kind, int64_t whole, int64_t part, int count,
                            const Value *entries, Value result) {
    TapeStep step = tape_begin(tape, kind);
    bool is_kept = tape_link(tape, NULL, whole) && tape_link(tape, NULL, part) &&
                   keep_entries(tape, count, entries);
    return is_kept ? tape_end(tape, step, result) : NO_STEP;
}

bool write_any(Context *ctx, Value *x, int count, const Value *entries, TapeKind kind, Value value,
               bool fits) {
    if (!is_traced(*x) && !is_traced(value)) {
        SCOPED_VALUE same = tensor_for_writing(ctx, *x, count, entries);
        if (failed(same) ||
            !write_plain(ctx, is_none(same) ? x : &same, count, entries, kind, value, fits))
            return false;
        if (!is_none(same) && same.tensor->data != x->tensor->data) cell_set(x, value_retain(same));
        return true;
    }
    if (!check_is_writable(ctx, *x, value)) return false;
    Tape *tape = newer_tape(newer_tape(NULL, *x), value);
    int64_t old, source;
    Value whole = untraced_on(ctx, tape, *x, &old);
    SCOPED_VALUE part = value_retain(untraced_on(ctx, tape, value, &source));
    if (failed(part)) return false;
    bool is_own =
        tape && is_traced(*x) && x->traced->tape == tape && old != NO_STEP && x->traced->refs == 1;
    SCOPED_VALUE other = is_own ? NONE : value_snapshot(ctx, value_retain(whole));
    int64_t step = tape ? record_write(tape, kind, old, source, count, entries, whole) : 0;
    if (tape && !is_own) other = traced_new(tape, step, other);
    if (failed(other) || step == NO_STEP) return false;
    bool lends = !is_own && old != NO_STEP && x->traced->tape == tape && x->traced->step == old &&
                 is_worth_lending(whole) && !tape->interp->watch;
    if (lends && !traced_lend(x->traced)) return false;
    Value *holder = is_own ? &x->traced->value : tape ? &other.traced->value : &other;
    if (!write_any(ctx, holder, count, entries, kind, part, fits)) return false;
    if (is_own) x->traced->step = step;
    if (!is_own) cell_set(x, value_retain(other));
    return true;
}

static bool check_no_repeats(Context *ctx, Value x, Value value, int count, const Value *entries) {
    bool may_repeat = false;
    for (int i = 0; i < count; i++)
        may_repeat |= has_axes(entries[i]) || entries[i].kind == VALUE_LIST;
    SCOPED_VALUE index = may_repeat ? list_copy_of(ctx, count, entries) : NONE;
    SCOPED_VALUE checked = index.kind == VALUE_LIST ? traced_call_named("_check_no_repeats", 3,
                                                                        (Value[]){x, index, value})
                                                    : index;
    return !failed(checked);
}

static bool update_part(Context *ctx, Value *x, int count, const Value *entries, OperationId id,
                        Value value) {
    SCOPED_VALUE old = value_subscript(ctx, *x, count, entries);
    SCOPED_VALUE new = failed(old) ? FAILED : apply_operation(ctx, id, (Value[]){old, value});
    cell_set(&old, NONE);
    return !failed(stored_primal(ctx, new)) &&
           write_any(ctx, x, count, entries, TAPE_WRITE, new, false);
}

bool traced_write(Context *ctx, Value *x, int count, const Value *entries, OperationId id,
                  Value value) {
    SCOPED_VALUE given =
        id == OP_SUBTRACT ? apply_operation(ctx, OP_NEGATIVE, &value) : traced_stacked(value);
    if (failed(stored_primal(ctx, given))) return false;
    if (id == OP_COUNT || id == OP_ADD || id == OP_SUBTRACT)
        return write_any(ctx, x, count, entries, id == OP_COUNT ? TAPE_WRITE : TAPE_ADD, given,
                         false);
    return check_no_repeats(ctx, *x, given, count, entries) &&
           update_part(ctx, x, count, entries, id, given);
}
