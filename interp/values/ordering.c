#include "interp/values/ordering.h"

#include "interp/values/convert.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/base/memory.h"

#include <math.h>
#include <string.h>

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

/* Holds every int64 and uint64 exactly, on x86-64 and aarch64. */
static long double exact_value(Scalar number) {
    if (dtype_is_inexact(number.dtype)) return number.real;
    return number.dtype == DTYPE_UINT64 ? (long double)number.natural : (long double)number.integer;
}

static int order_numbers(Scalar a, Scalar b) {
    long double left = exact_value(a), right = exact_value(b);
    if (isnan(left) || isnan(right)) return !!isnan(left) - !!isnan(right);
    return left == right ? ORDER_OF(a.imaginary, b.imaginary) : ORDER_OF(left, right);
}

/* The order of UTF-8 bytes is that of the code points. */
static int order_strings(const String *a, const String *b) {
    int order = memcmp(a->bytes, b->bytes, min_int(a->length, b->length));
    return order ? order : ORDER_OF(a->length, b->length);
}

static bool order_at_depth(Context *ctx, Value a, Value b, int depth, int *order);

static bool order_tagged(Context *ctx, Value a, Value b, int depth, int *order) {
    if (is_text_vector(a) || is_text_vector(b)) {
        SCOPED_VALUE left = value_untagged(ctx, value_retain(a));
        SCOPED_VALUE right = failed(left) ? FAILED : value_untagged(ctx, value_retain(b));
        return !failed(right) && order_at_depth(ctx, left, right, depth, order);
    }
    bool before = false, after = false;
    SCOPED_VALUE less = tagged_operate(ctx, OP_LESS, (Value[]){a, b});
    SCOPED_VALUE greater = failed(less) ? FAILED : tagged_operate(ctx, OP_LESS, (Value[]){b, a});
    bool ok =
        !failed(greater) && value_truth(ctx, less, &before) && value_truth(ctx, greater, &after);
    *order = after - before;
    return ok;
}

/* For the usual items, which need no conversion. False for all others. */
static inline bool order_unboxed(Value a, Value b, int *order) {
    if (a.kind != b.kind || (a.kind != VALUE_INT && a.kind != VALUE_FLOAT)) return false;
    *order = a.kind == VALUE_INT ? ORDER_OF(a.integer, b.integer) : ORDER_OF(a.real, b.real);
    return a.kind == VALUE_INT || !isunordered(a.real, b.real);
}

static bool order_at_depth(Context *ctx, Value a, Value b, int depth, int *order) {
    if (failed(a = stored_primal(ctx, a)) || failed(b = stored_primal(ctx, b))) return false;
    if (is_tagged(a) || is_tagged(b)) return order_tagged(ctx, a, b, depth, order);
    if (is_number(a) && is_number(b)) {
        *order = order_numbers(value_scalar(a), value_scalar(b));
    } else if (a.kind == VALUE_STRING && b.kind == VALUE_STRING) {
        *order = order_strings(a.string, b.string);
    } else if (a.kind != VALUE_LIST || b.kind != VALUE_LIST) {
        return fail(ctx, "cannot tell which comes first: %s or %s", describe(a).text,
                    describe(b).text);
    } else if (depth == MAX_VALUE_DEPTH) {
        return fail(ctx, "cannot compare lists nested more than %d deep", MAX_VALUE_DEPTH);
    } else {
        for (int64_t i = 0; i < min_int(a.list->count, b.list->count); i++) {
            Value left = a.list->items[i], right = b.list->items[i];
            if (is_none(left) && is_none(right)) continue;
            if (!order_unboxed(left, right, order) &&
                !order_at_depth(ctx, left, right, depth + 1, order))
                return false;
            if (*order) return true;
        }
        *order = ORDER_OF(a.list->count, b.list->count);
    }
    return true;
}

bool value_order(Context *ctx, Value a, Value b, int *order) {
    return order_unboxed(a, b, order) || order_at_depth(ctx, a, b, 0, order);
}

bool is_string_list(Value value) {
    return value.kind == VALUE_LIST && value.list->count > 0 &&
           value.list->items[0].kind == VALUE_STRING;
}

/* ---- Sorting lists ---- */

typedef struct {
    Context *ctx;
    const Value *items;
    bool descending;
    int64_t *spare;
} MergeSort;

/* Not qsort_r, which is not stable, and cannot stop at an error or at Ctrl-C. */
static bool merge_sort(const MergeSort *sort, int64_t *positions, int64_t count) {
    if (count < 2) return true;
    int64_t half = count / 2;
    if (!merge_sort(sort, positions, half) || !merge_sort(sort, positions + half, count - half))
        return false;
    memcpy(sort->spare, positions, half * sizeof *positions);
    for (int64_t left = 0, right = half, to = 0; left < half; to++) {
        int order = 0;
        if (right < count && !value_order(sort->ctx, sort->items[sort->spare[left]],
                                          sort->items[positions[right]], &order))
            return false;
        bool takes_right = sort->descending ? order < 0 : order > 0;
        positions[to] = takes_right ? positions[right++] : sort->spare[left++];
    }
    return keep_going(sort->ctx);
}

static Tensor *vector_of(Context *ctx, const int64_t *integers, int64_t count) {
    Tensor *vector = tensor_vector(ctx, DTYPE_INT64, count);
    for (int64_t i = 0; vector && i < count; i++) tensor_set(vector, i, scalar_int(integers[i]));
    return vector;
}

/* The caller frees the positions. */
static int64_t *sorted_positions(Context *ctx, const List *list, bool descending) {
    int64_t *positions = memory_alloc(ctx, list->count + list->count / 2, sizeof *positions);
    if (!positions) return NULL;
    for (int64_t i = 0; i < list->count; i++) positions[i] = i;
    MergeSort sort = {ctx, list->items, descending, positions + list->count};
    if (merge_sort(&sort, positions, list->count)) return positions;
    memory_free(positions);
    return NULL;
}

Tensor *list_argsort(Context *ctx, const List *list, bool descending) {
    SCOPED_MEMORY int64_t *positions = sorted_positions(ctx, list, descending);
    return positions ? vector_of(ctx, positions, list->count) : NULL;
}

Value list_at_positions(Context *ctx, const List *list, const Tensor *positions) {
    SCOPED_VALUE chosen = list_new(ctx, positions->size);
    if (failed(chosen)) return FAILED;
    for (int64_t i = 0; i < positions->size; i++) {
        Value item = list->items[tensor_get(positions, i).integer];
        if (!list_push(ctx, chosen, value_retain(item))) return FAILED;
    }
    return value_retain(chosen);
}

/* ---- Strings as keys ---- */

/* Gives the distinct strings in order of appearance, and sets each item's place among them. */
static Value distinct_strings(Context *ctx, const List *list, int64_t *places) {
    SCOPED_VALUE seen = dict_new(ctx);
    if (failed(seen)) return FAILED;
    for (int64_t i = 0; i < list->count; i++) {
        Value item = list->items[i];
        if (item.kind != VALUE_STRING)
            return fail_value(ctx, "cannot put strings in order with %s", describe(item).text);
        places[i] = dict_find(seen.dict, item);
        if (places[i] >= 0) continue;
        places[i] = seen.dict->count;
        if (!keep_going(ctx) || !dict_set(ctx, seen, item, NONE)) return FAILED;
    }
    return value_to_list(ctx, seen);
}

/* A column of text mostly repeats a few strings, so only the distinct ones are sorted. */
static Tensor *string_ranks(Context *ctx, const List *list) {
    SCOPED_MEMORY int64_t *places = memory_alloc(ctx, list->count, 2 * sizeof *places);
    SCOPED_VALUE distinct = places ? distinct_strings(ctx, list, places) : FAILED;
    if (failed(distinct)) return NULL;
    SCOPED_MEMORY int64_t *order = sorted_positions(ctx, distinct.list, false);
    if (!order) return NULL;
    int64_t *ranks = places + list->count;
    for (int64_t rank = 0; rank < distinct.list->count; rank++) ranks[order[rank]] = rank;
    for (int64_t i = 0; i < list->count; i++) places[i] = ranks[places[i]];
    return vector_of(ctx, places, list->count);
}

Tensor *value_to_sort_keys(Context *ctx, Value values) {
    return is_string_list(values) ? string_ranks(ctx, values.list) : value_to_array(ctx, values);
}
