#include "ops/formats/reports/comparison.h"

#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/json/cells.h"
#include "ops/formats/reports/times.h"

#include <math.h>
#include <stdio.h>

static const char *const columns[] = {"name", "problem", "differing", "size",   "index",
                                      "a",    "b",       "gap",       "rel_l2", "cosine"};

typedef struct {
    Context *ctx;
    Item *report;
    Text path;
    Tolerance tolerance;
    Progress progress;
    ComparisonTotals totals;
} Comparison;

/* Consumes the cells after the first two. */
static bool add_row(Comparison *self, const char *problem, Item **cells) {
    Context *ctx = self->ctx;
    cells[0] = text_check(ctx, &self->path) ? item_of_text(ctx, bytes_of_text(&self->path)) : NULL;
    cells[1] = cell_of_string(ctx, problem);
    self->totals.names++;
    return report_add(ctx, self->report, cells);
}

PRINTF_LIKE(2) static bool add_problem(Comparison *self, const char *format, ...) {
    char problem[sizeof self->ctx->error.message];
    va_list args;
    va_start(args, format);
    vsnprintf(problem, sizeof problem, format, args);
    va_end(args);
    Item *cells[COUNT_OF(columns)];
    for (size_t i = 2; i < COUNT_OF(cells); i++) cells[i] = item_new(self->ctx, ITEM_NONE);
    return add_row(self, problem, cells);
}

/* Makes a row of the error just recorded, if the data is at fault. */
static bool add_error(Comparison *self) {
    if (!error_is_local(self->ctx)) return false;
    Error error = self->ctx->error;
    self->ctx->error = (Error){0};
    return add_problem(self, "%s", error.message);
}

static bool add_unreadable(Comparison *self) {
    self->totals.unreadable++;
    return self->path.length > 0 && add_error(self);
}

static bool agree(Comparison *self) {
    self->totals.names++;
    return true;
}

static bool add_shapes(Comparison *self, const Shape *a, const Shape *b) {
    return add_problem(self, "shapes %s and %s", shape_text(a->ndim, a->sizes).text,
                       shape_text(b->ndim, b->sizes).text);
}

/* ---- Numbers ---- */

static bool compare_values(Comparison *self, const Item *a, const Item *b, int64_t size) {
    Context *ctx = self->ctx;
    Difference found = {0};
    if (!find_difference(ctx, a, b, self->tolerance, &self->progress, &found)) {
        return add_unreadable(self);
    }
    self->totals.largest_gap = fmax(self->totals.largest_gap, found.largest_gap);
    if (found.count == 0) return agree(self);
    return add_row(self, "values",
                   (Item *[]){NULL, NULL, cell_of_count(ctx, found.count), cell_of_count(ctx, size),
                              cell_of_shape(ctx, &found.index), item_of_number(ctx, found.a),
                              item_of_number(ctx, found.b),
                              item_of_number(ctx, scalar_float(found.gap)),
                              item_of_number(ctx, scalar_float(relative_error(&found))),
                              item_of_number(ctx, scalar_float(cosine_between(&found)))});
}

static bool compare_batches(Comparison *self, const Item *a, const Item *b) {
    Context *ctx = self->ctx;
    SCOPED_ITEM left = item_of_tensor(ctx, item_to_tensor(ctx, a));
    SCOPED_ITEM right = left ? item_of_tensor(ctx, item_to_tensor(ctx, b)) : NULL;
    if (!right) return add_unreadable(self);
    if (!offsets_check_same(ctx, left->tensor->offsets, right->tensor->offsets)) {
        return add_error(self);
    }
    return compare_values(self, left, right, left->tensor->size);
}

static bool compare_arrays(Comparison *self, const Item *a, const Item *b, const StoredLayout *left,
                           const StoredLayout *right) {
    if (!shape_equal(&left->shape, &right->shape))
        return add_shapes(self, &left->shape, &right->shape);
    if (layout_is_batch(left)) return compare_batches(self, a, b);
    return compare_values(self, a, b, left->count);
}

/* ---- Text and dates ---- */

/* Consumes the two cells, which hold the first elements that differ. */
static bool add_mismatch(Comparison *self, const char *problem, const Difference *found,
                         int64_t size, Item *a, Item *b) {
    Context *ctx = self->ctx;
    return add_row(self, problem,
                   (Item *[]){NULL, NULL, cell_of_count(ctx, found->count),
                              cell_of_count(ctx, size), cell_of_shape(ctx, &found->index), a, b,
                              item_new(ctx, ITEM_NONE), item_new(ctx, ITEM_NONE),
                              item_new(ctx, ITEM_NONE)});
}

static bool compare_tagged(Comparison *self, Tagged *a, Tagged *b) {
    Context *ctx = self->ctx;
    Shape left = tensor_shape(a->codes), right = tensor_shape(b->codes);
    if (a->tag->kind != b->tag->kind)
        return add_problem(self, "%s and %s", a->tag->name, b->tag->name);
    if (!shape_equal(&left, &right)) return add_shapes(self, &left, &right);
    Difference found = {0};
    if (!find_tagged_difference(ctx, a, b, &found)) return add_error(self);
    if (found.count == 0) return agree(self);
    return add_mismatch(self, a->vocabulary ? "text" : "times", &found, a->codes->size,
                        cell_of_code(ctx, a, found.a.integer),
                        cell_of_code(ctx, b, found.b.integer));
}

static bool compare_texts(Comparison *self, const Item *a, const Item *b) {
    Context *ctx = self->ctx;
    int64_t differing = 0, first = 0;
    for (int64_t i = text_count(a) - 1; i >= 0; i--) {
        if (bytes_equal(text_at(a, i), text_at(b, i))) continue;
        differing++;
        first = i;
    }
    if (differing == 0) return agree(self);
    Difference found = {.count = differing, .index = {a->kind == ITEM_STRINGS, {first}}};
    return add_mismatch(self, "text", &found, text_count(a), item_of_text(ctx, text_at(a, first)),
                        item_of_text(ctx, text_at(b, first)));
}

/* ---- Trees ---- */

static bool compare_any(Comparison *self, const Item *a, const Item *b);

/* Goes through the items of `whole`, which is a or b. */
static bool compare_parts(Comparison *self, const Item *whole, const Item *other, bool is_a) {
    for (int64_t i = 0; i < whole->count; i++) {
        const Item *part = whole->items[i];
        const Item *twin =
            whole->kind == ITEM_RECORD ? record_find(other, item_name(part)) : other->items[i];
        int64_t length = path_enter(&self->path, whole, i);
        bool compared = twin ? !is_a || compare_any(self, part, twin)
                             : add_problem(self, "only in %s", is_a ? "a" : "b");
        if (!compared) return false;
        path_leave(&self->path, length);
    }
    return true;
}

/* JSON's records compare as columns with a table, or with as many records if those are many. */
static bool goes_by_columns(const Item *item, const Item *other) {
    enum { MOST_COMPARED_ONE_BY_ONE = 100 };
    const Cells *own = json_records_of(item), *others = json_records_of(other);
    if (!own || !others) return own && other->kind == ITEM_RECORD;
    return own->count == others->count && own->count > MOST_COMPARED_ONE_BY_ONE;
}

/* For members that hold text, dates or records. */
static bool compare_after_reading(Comparison *self, const Item *a, const Item *b, bool reads_a) {
    const Item *item = reads_a ? a : b;
    SCOPED_ITEM read = goes_by_columns(item, reads_a ? b : a)
                           ? json_records_table(self->ctx, json_records_of(item))
                           : member_read(self->ctx, item->member);
    if (!read) return add_unreadable(self);
    return compare_any(self, reads_a ? read : a, reads_a ? b : read);
}

static bool compare_any(Comparison *self, const Item *a, const Item *b) {
    StoredLayout left, right;
    if (!keep_going(self->ctx)) return false;
    if (!item_layout(self->ctx, a, &left) || !item_layout(self->ctx, b, &right)) {
        return add_unreadable(self);
    }
    if (left.dtype != DTYPE_NONE && right.dtype != DTYPE_NONE) {
        return compare_arrays(self, a, b, &left, &right);
    }
    bool reads_a = a->kind == ITEM_MEMBER && left.dtype == DTYPE_NONE;
    if (reads_a || (b->kind == ITEM_MEMBER && right.dtype == DTYPE_NONE)) {
        return compare_after_reading(self, a, b, reads_a);
    }
    if (item_is_empty_list(a) && item_is_empty_list(b)) return agree(self);
    bool are_tagged = a->tagged && b->tagged && (a->kind == ITEM_TAGGED || b->kind == ITEM_TAGGED);
    if (are_tagged) return compare_tagged(self, a->tagged, b->tagged);
    if (a->kind != b->kind) return add_problem(self, "%s and %s", item_noun(a), item_noun(b));
    if (a->kind == ITEM_NONE) return agree(self);
    if (a->kind == ITEM_RECORD) {
        return compare_parts(self, a, b, true) && compare_parts(self, b, a, false);
    }
    if (a->count != b->count) {
        return add_problem(self, "lengths %lld and %lld", (long long)a->count, (long long)b->count);
    }
    return a->kind == ITEM_LIST ? compare_parts(self, a, b, true) : compare_texts(self, a, b);
}

/* So that an array in a .npy file can be compared with the same in an archive of its own. */
static const Item *unwrapped(const Item *item, const Item *other) {
    bool is_wrapper = item->kind == ITEM_RECORD && item->count == 1 && other->kind != ITEM_RECORD &&
                      (!json_records_of(other) || json_records_of(item->items[0]));
    return is_wrapper ? item->items[0] : item;
}

Item *compare_items(Context *ctx, const Item *a, const Item *b, Tolerance tolerance,
                    ComparisonTotals *totals) {
    SCOPED_ITEM report = report_new(ctx, COUNT_OF(columns), columns);
    Comparison self = {.ctx = ctx, .report = report, .tolerance = tolerance};
    bool compared = report && progress_start(ctx, &self.progress, "comparing", a) &&
                    compare_any(&self, unwrapped(a, b), unwrapped(b, a));
    progress_finish(ctx, &self.progress);
    text_free(&self.path);
    *totals = self.totals;
    return compared ? item_take(&report) : NULL;
}
