#include "ops/formats/reports/times.h"

#include "ops/dates/units.h"
#include "ops/offsets.h"

bool item_time_range(Context *ctx, const Item *item, TimeRange *range) {
    SCOPED_TENSOR whole = item_to_tensor(ctx, item);
    SCOPED_TENSOR codes = whole ? tensor_contiguous(ctx, whole) : NULL;
    if (!codes) return false;
    *range = (TimeRange){0, INT64_MAX, NAT};
    for (const int64_t *code = integers_of(codes), *end = code + codes->size; code < end; code++) {
        range->gaps += *code == NAT;
        range->min = *code == NAT ? range->min : min_int(range->min, *code);
        range->max = max_int(range->max, *code);
    }
    if (range->max == NAT) range->min = NAT;
    return true;
}

Item *cell_of_time(Context *ctx, const Tag *tag, int64_t code) {
    char text[DATE_TEXT_SIZE];
    return item_of_text(ctx, (Bytes){text, date_write(text, tag, code)});
}
