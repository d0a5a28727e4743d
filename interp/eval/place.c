/* Writing along a path. Lists and dicts are made unique and entered, so the write is in place. Any
 * other part is read, changed and written back. */
#include "interp/eval/place.h"

#include "interp/eval/arithmetic.h"
#include "interp/eval/binary.h"
#include "interp/eval/subscript.h"
#include "interp/values/index_value.h"
#include "interp/values/loan.h"
#include "interp/values/ordering.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

void place_clear(Place *place) {
    for (int i = 0; i < place->count; i++) items_clear(&place->steps[i].entries);
}

bool check_is_bound(const Node *name, Frame *frame) {
    Value *cell = cell_of(name, frame);
    if (cell->kind != VALUE_UNBOUND) return true;
    SCOPED_VALUE found = eval(name, frame);
    return !failed(found) &&
           !failed(fail_at(name, frame, "assign it to a name of your own first",
                           "`%s` is the library's, and cannot be changed", name->ast->text.bytes));
}

static bool locate(Place *place, const Node *target, Frame *frame, bool must_be_bound) {
    if (target->ast->kind == AST_NAME) {
        place->root = cell_of(target, frame);
        return !must_be_bound || check_is_bound(target, frame);
    }
    if (!locate(place, target->children[0], frame, true)) return false;
    Step *step = &place->steps[place->count++];
    items_start(&step->entries);
    step->is_attribute = target->ast->kind == AST_ATTRIBUTE;
    return step->is_attribute
               ? items_add(place->ctx, &step->entries, value_retain(target->constant))
               : eval_entries(target, frame, &step->entries);
}

bool place_locate(Place *place, const Node *target, Frame *frame) {
    place->ctx = context_of(frame);
    return locate(place, target, frame, false);
}

static bool write_at(Context *ctx, Value *target, const Step *steps, int count,
                     const Change *change);

static Value read_step(Context *ctx, Value container, const Step *step) {
    const Items *entries = &step->entries;
    if (!step->is_attribute || container.kind == VALUE_DICT) {
        return value_subscript(ctx, container, entries->count, entries->values);
    }
    const char *name = entries->values[0].string->bytes;
    Attribute attribute = attribute_named(name);
    bool is_view =
        attribute == ATTRIBUTE_T || attribute == ATTRIBUTE_MT || attribute == ATTRIBUTE_FLAT;
    if (is_view && (container.kind == VALUE_TENSOR || is_traced(container)))
        return value_attribute(ctx, container, attribute);
    fail(ctx, "cannot assign to .%s of %s", name, describe(container).text);
    if (attribute == ATTRIBUTE_SHAPE) hint(ctx, "write x = x.reshape(...)");
    if (attribute == ATTRIBUTE_DTYPE) hint(ctx, "write x = x.astype(...)");
    return FAILED;
}

/* ---- Tensors ---- */

static bool write_elements(Context *ctx, Value *target, int count, const Value *entries,
                           const Change *change) {
    SCOPED_INDEX index;
    if (!index_from_values(ctx, count, entries, &index)) return false;
    SCOPED_TENSOR value = value_to_array(ctx, change->value);
    if (!value) return false;
    if (change->kind == CHANGE_SET) return index_write(ctx, &target->tensor, &index, value);
    bool plain = is_number(change->value) && change->value.plain;
    return index_update(ctx, &target->tensor, &index, operation_of(change->op), value, plain);
}

static bool write_tensor(Context *ctx, Value *target, int count, const Value *entries,
                         const Change *change) {
    if (is_traced(*target) || holds_traced(change->value)) {
        OperationId id = change->kind == CHANGE_SET ? OP_COUNT : operation_of(change->op);
        return traced_write(ctx, target, count, entries, id, change->value);
    }
    SCOPED_VALUE same = tensor_for_writing(ctx, *target, count, entries);
    if (is_none(same)) return write_elements(ctx, target, count, entries, change);
    if (failed(same) || !write_elements(ctx, &same, count, entries, change)) return false;
    if (same.tensor->data != target->tensor->data) cell_set(target, value_retain(same));
    return true;
}

/* The quick way for one number. False, with nothing done and no error, if it does not apply. */
static bool write_element(Value x, const Items *entries, const Change *change) {
    char *element = element_at(x, entries->count, entries->values);
    if (!element || !tensor_is_writable(x.tensor)) return false;
    DType dtype = x.tensor->dtype;
    Value value = change->value;
    if (change->kind == CHANGE_UPDATE) {
        if (unboxed_kind(dtype) == VALUE_UNBOUND) return false;
        value = quick_binary_of(change->op, element_value(NULL, dtype, element), value);
    }
    if (!is_number(value)) return false;
    if (value.kind == unboxed_kind(dtype)) {
        element_set_bits(element, value.integer);
        return true;
    }
    Scalar number = value_scalar(value);
    bool fits = scalar_fits(number, dtype);
    if (fits) scalar_store(number, dtype, element);
    return fits;
}

static bool all_entries(const Step *step, bool (*is_wanted)(Value)) {
    for (int i = 0; i < step->entries.count; i++) {
        if (!is_wanted(step->entries.values[i])) return false;
    }
    return !step->is_attribute;
}

static bool is_position(Value entry) {
    return entry.kind == VALUE_INT;
}

static bool is_basic(Value entry) {
    return is_position(entry) || entry.kind == VALUE_SLICE || entry.kind == VALUE_ELLIPSIS;
}

/* m[i][j] is written as m[i, j], which spares a copy of the row. */
static bool write_merged(Context *ctx, Value *target, const Step *steps, int count,
                         const Change *change) {
    SCOPED_ITEMS entries;
    items_start(&entries);
    for (const Step *step = steps; step < steps + count; step++) {
        for (int i = 0; i < step->entries.count; i++) {
            if (!items_add(ctx, &entries, value_retain(step->entries.values[i]))) return false;
        }
    }
    return write_element(*target, &entries, change) ||
           write_tensor(ctx, target, entries.count, entries.values, change);
}

static bool can_merge(const Step *steps, int count) {
    for (int i = 0; i + 1 < count; i++) {
        if (!all_entries(&steps[i], is_position)) return false;
    }
    return all_entries(&steps[count - 1], is_basic);
}

static Value in_shape_of(Context *ctx, Value flat, const Tensor *x) {
    if (!is_traced(flat))
        return value_of_tensor(tensor_reshape(ctx, flat.tensor, x->ndim, x->shape));
    Shape shape = tensor_shape(x);
    SCOPED_VALUE sizes = value_of_shape(ctx, &shape);
    return failed(sizes) ? FAILED : traced_call_named("reshape", 2, (Value[]){flat, sizes});
}

/* x.T, x.mT or x.flat has been changed, and has kept its shape. */
static bool write_view_back(Context *ctx, Value *target, const Step *step, Value view) {
    bool is_flat = attribute_named(step->entries.values[0].string->bytes) == ATTRIBUTE_FLAT;
    Value whole =
        is_flat ? in_shape_of(ctx, view, primal_of(*target).tensor) : read_step(ctx, view, step);
    if (!failed(whole)) cell_set(target, whole);
    return !failed(whole);
}

/* ---- Lists and dicts ---- */

static bool is_key(const Step *step) {
    if (step->entries.count != 1) return false;
    Value entry = step->entries.values[0];
    return entry.kind == VALUE_STRING || is_number(entry);
}

static bool write_entry(Context *ctx, Value *dict, const Step *steps, int count,
                        const Change *change) {
    Value key = dict_key(ctx, steps->entries.values[0]);
    if (failed(key)) return false;
    int64_t position = dict_find(dict->dict, key);
    if (count == 1 && change->kind == CHANGE_REMOVE) {
        if (!dict_make_unique(ctx, dict)) return false;
        dict_remove(dict->dict, position);
        return true;
    }
    if (position >= 0) {
        Value *entry = container_open(ctx, dict, position);
        return entry && write_at(ctx, entry, steps + 1, count - 1, change);
    }
    if (count > 1 || change->kind != CHANGE_SET) return dict_fail_missing(ctx, dict->dict, key);
    return container_open_end(ctx, dict) && dict_set(ctx, *dict, key, value_retain(change->value));
}

/* The rows that a mask or slice selects from a dict of columns. */
static bool write_rows(Context *ctx, Value *table, const Step *step, Value rows) {
    if (rows.kind != VALUE_DICT) {
        fail(ctx, "the rows of a dict can be assigned only a dict of columns, not %s",
             describe(rows).text);
        return hint(ctx, "to write into one column, name it first: t.mass[mask] = 0");
    }
    SCOPED_VALUE changed = value_retain(*table);
    Value index = step->entries.values[0];
    bool by_name = is_string_list(index) || is_text_vector(index);
    for (int64_t i = 0; i < rows.dict->count; i++) {
        Value key = rows.dict->entries[i].key;
        Step path[] = {{.entries = {.count = 1, .values = &key}}, *step};
        Change change = {CHANGE_SET, .value = dict_value(ctx, rows.dict, i)};
        if (failed(change.value) || !write_entry(ctx, &changed, path, by_name ? 1 : 2, &change))
            return false;
    }
    cell_set(table, value_retain(changed));
    return true;
}

/* ---- Any value ---- */

static bool write_back(Context *ctx, Value *target, const Step *step, Value part) {
    const Items *entries = &step->entries;
    if (target->kind == VALUE_DICT) return write_rows(ctx, target, step, part);
    if (is_tagged(*target)) return tagged_write(ctx, target, entries->count, entries->values, part);
    if (step->is_attribute) return write_view_back(ctx, target, step, part);
    if (target->kind != VALUE_LIST) {
        return write_tensor(ctx, target, entries->count, entries->values,
                            &(Change){CHANGE_SET, .value = part});
    }
    return list_write_items(ctx, target, entries->count, entries->values, part);
}

/* Where the part is a view of a tensor, as in m[:, 0][i] = v, writes to it go straight into that
 * tensor, and *shared is the part's data. */
static Value read_for_writing(Context *ctx, Value *target, const Step *step, const char **shared) {
    if (!has_axes(*target)) return read_step(ctx, *target, step);
    if (!tensor_make_writable(ctx, &target->tensor)) return FAILED;
    SCOPED_VALUE part = read_step(ctx, *target, step);
    if (!has_axes(part) || part.tensor->buffer != target->tensor->buffer) return value_retain(part);
    *shared = part.tensor->data;
    return value_of_tensor(view_for_writing(ctx, part.tensor));
}

static bool rewrite_part(Context *ctx, Value *target, const Step *steps, int count,
                         const Change *change) {
    const char *shared = NULL;
    SCOPED_VALUE part = read_for_writing(ctx, target, steps, &shared);
    if (failed(part)) return false;
    bool sets_view = count == 1 && steps->is_attribute && change->kind == CHANGE_SET;
    bool changed = sets_view ? write_tensor(ctx, &part, 1, &(Value){.kind = VALUE_ELLIPSIS}, change)
                             : write_at(ctx, &part, steps + 1, count - 1, change);
    bool in_place = shared && has_axes(part) && part.tensor->data == shared;
    return changed && (in_place || write_back(ctx, target, steps, part));
}

static bool write_item(Context *ctx, Value *list, const Step *steps, int count,
                       const Change *change) {
    int64_t position = position_in(*list, steps->entries.values[0]);
    if (position < 0) return !failed(read_step(ctx, *list, steps));
    Value *item = container_open(ctx, list, position);
    return item && write_at(ctx, item, steps + 1, count - 1, change);
}

static bool fail_not_writable(Context *ctx, Value target, const Step *step) {
    if (step->is_attribute) return !failed(read_step(ctx, target, step));
    fail(ctx, "cannot write into %s", describe(target).text);
    if (target.kind == VALUE_STRING)
        return hint(ctx, "make a new string, as in s = s[:i] + \"x\" + s[i + 1:]");
    return target.kind == VALUE_RANGE && hint(ctx, "arange(n) is a tensor, which can be written");
}

/* Where a step leads on from: past a loan that it need not disturb, or with the loan recalled. */
static Value *step_off(Context *ctx, Value *holder, const Step *step) {
    if (step && step->entries.count == 1 && all_entries(step, is_position))
        holder = loan_contents(holder);
    return value_recall(ctx, holder) ? holder : NULL;
}

static bool write_at(Context *ctx, Value *target, const Step *steps, int count,
                     const Change *change) {
    if (target->kind == VALUE_DEFERRED && (count > 0 || change->kind != CHANGE_SET) &&
        !(target = step_off(ctx, target, count ? steps : NULL)))
        return false;
    if (count == 0) return change_value(ctx, target, change);
    if (UNLIKELY(has_verdict(*target))) target->plain = false;
    if (target->kind == VALUE_DICT && is_key(steps))
        return write_entry(ctx, target, steps, count, change);
    if (target->kind == VALUE_LIST && steps->entries.count == 1 &&
        all_entries(steps, is_position)) {
        return write_item(ctx, target, steps, count, change);
    }
    if (has_axes(primal_of(*target)) && change->op != OPERATOR_MATMUL &&
        change->kind != CHANGE_CALL) {
        if (count == 1 && write_element(*target, &steps->entries, change)) return true;
        if (count == 1 && !steps->is_attribute) {
            return write_tensor(ctx, target, steps->entries.count, steps->entries.values, change);
        }
        if (can_merge(steps, count)) return write_merged(ctx, target, steps, count, change);
    }
    if (!has_axes(primal_of(*target)) && !is_tagged(*target) && target->kind != VALUE_LIST &&
        target->kind != VALUE_DICT) {
        return fail_not_writable(ctx, *target, steps);
    }
    return rewrite_part(ctx, target, steps, count, change);
}

bool place_write(const Place *place, const Change *change) {
    return write_at(place->ctx, place->root, place->steps, place->count, change);
}

/* The result may be deferred, and is VALUE_UNBOUND for a new key if `may_be_new`. */
static Value read_from(Context *ctx, Value *holder, const Step *steps, int count, bool may_be_new) {
    if (count == 0) return value_retain(*holder);
    if (!(holder = step_off(ctx, holder, steps))) return FAILED;
    bool is_keyed = holder->kind == VALUE_DICT && is_key(steps);
    Value key = is_keyed ? dict_key(ctx, steps->entries.values[0]) : NONE;
    if (holder->kind == VALUE_LIST && steps->entries.count == 1) key = steps->entries.values[0];
    int64_t position = position_in(*holder, key);
    if (position >= 0)
        return read_from(ctx, item_in(*holder, position), steps + 1, count - 1, may_be_new);
    if (is_keyed && !failed(key) && count == 1 && may_be_new) return UNBOUND;
    SCOPED_VALUE part = read_step(ctx, *holder, steps);
    return failed(part) ? FAILED : read_from(ctx, &part, steps + 1, count - 1, may_be_new);
}

Value place_read(const Place *place) {
    Value value = read_from(place->ctx, place->root, place->steps, place->count, false);
    if (!value_recall(place->ctx, &value)) cell_set(&value, FAILED);
    return value;
}

/* VALUE_UNBOUND stands for a variable or a key that does not exist yet. */
Value place_remember(const Place *place) {
    return read_from(place->ctx, place->root, place->steps, place->count, true);
}

void place_restore(const Place *place, Value remembered) {
    Context calm = *place->ctx;
    calm.interrupted = false;
    SCOPED_VALUE old = value_retain(remembered);
    if (place->count > 0 && is_loan(old) && !value_recall(&calm, &old)) return;
    bool removes = remembered.kind == VALUE_UNBOUND && place->count > 0;
    write_at(&calm, place->root, place->steps, place->count,
             &(Change){removes ? CHANGE_REMOVE : CHANGE_SET, .value = old});
}
