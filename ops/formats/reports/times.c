#include "ops/formats/reports/times.h"

#include "ops/dates/units.h"
#include "ops/offsets.h"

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
