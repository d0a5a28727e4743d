#include "ops/formats/reports/times.h"

#include "ops/dates/units.h"
#include "ops/offsets.h"
#include "ops/reduce/reduce.h"
#include "ops/text/recode.h"

bool describe_times(Context *ctx, const Item *item, const Tag *tag, int64_t *gaps, Text *range) {
    SCOPED_CHUNKS chunks = {0};
    if (!chunks_start(ctx, &chunks, item, ORDER_ROWS)) return false;
    int64_t least = INT64_MAX, most = NAT;
    while (chunks.position < chunks.count) {
        SCOPED_TENSOR piece = chunks_next(ctx, &chunks);
        if (!piece) return false;
        for (const int64_t *code = integers_of(piece), *end = code + piece->size; code < end;
             code++) {
            *gaps += *code == NAT;
            least = *code == NAT ? least : min_int(least, *code);
            most = max_int(most, *code);
        }
    }
    if (most == NAT) return true;
    char first[DATE_TEXT_SIZE], last[DATE_TEXT_SIZE];
    date_write(first, tag, least);
    date_write(last, tag, most);
    text_printf(range, "from %s to %s", first, last);
    return text_check(ctx, range);
}

/* Replaces the two, which the caller owns, by equal ones whose codes mean the same. */
static bool unify(Context *ctx, Tagged **pair) {
    if (pair[0]->vocabulary) return text_unify(ctx, 2, pair);
    DateUnit unit;
    if (!unit_in_common(ctx, pair[0]->tag, pair[1]->tag, &unit)) return false;
    for (int side = 0; side < 2; side++) {
        SCOPED_TAGGED old = pair[side];
        if (!(pair[side] = dates_rescaled(ctx, old, unit))) return false;
    }
    return true;
}

bool find_tagged_difference(Context *ctx, Tagged *a, Tagged *b, Difference *result) {
    Tagged *pair[] = {tagged_retain(a), tagged_retain(b)};
    Formula *differ = unify(ctx, pair)
                          ? formula_binary(ctx, OP_NOT_EQUAL, formula_of(ctx, pair[0]->codes),
                                           formula_of(ctx, pair[1]->codes))
                          : NULL;
    tagged_release(pair[0]);
    tagged_release(pair[1]);
    SCOPED_TENSOR mask = formula_store(ctx, differ);
    Scalar count;
    int64_t first;
    if (!mask || !formula_reduce_all(ctx, formula_of(ctx, mask), REDUCE_COUNT_NONZERO, &count) ||
        !formula_find(ctx, formula_of(ctx, mask), &first))
        return false;
    if (first < 0) return true;
    result->count = count.integer;
    result->a = tensor_get(a->codes, first);
    result->b = tensor_get(b->codes, first);
    result->index = index_of_element(mask, first);
    return true;
}

Item *cell_of_code(Context *ctx, const Tagged *x, int64_t code) {
    if (x->vocabulary) return item_of_text(ctx, vocabulary_string(x->vocabulary, code));
    char text[DATE_TEXT_SIZE];
    return item_of_text(ctx, (Bytes){text, date_write(text, x->tag, code)});
}
