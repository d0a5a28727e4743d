#include "ops/dates/fields.h"

#include "ops/dates/calendar.h"
#include "ops/dates/map.h"

typedef struct {
    DateUnit unit;
    DateField field;
} Request;

/* With a constant field, the work for the others falls away. */
#define EACH_DATE(expression)                                                                      \
    for (int64_t i = 0; i < count; i++) {                                                          \
        Civil date = civil_of(codes[i], request.unit);                                             \
        out[i] = codes[i] == NAT ? NAT : (expression);                                             \
    }

static void read_field(const void *job, int64_t *out, const int64_t *codes, int64_t count) {
    const Request request = *(const Request *)job;
    switch (request.field) {
    case FIELD_YEAR: EACH_DATE(date.year) break;
    case FIELD_MONTH: EACH_DATE(date.month) break;
    case FIELD_DAY: EACH_DATE(date.day) break;
    case FIELD_HOUR: EACH_DATE(date.hour) break;
    case FIELD_MINUTE: EACH_DATE(date.minute) break;
    case FIELD_SECOND: EACH_DATE(date.second) break;
    case FIELD_WEEKDAY: EACH_DATE(weekday_of(&date)) break;
    case FIELD_DAY_OF_YEAR: EACH_DATE(day_of_year(&date)) break;
    }
}

Tensor *dates_field(Context *ctx, Tagged *x, DateField field) {
    return codes_mapped(ctx, x->codes, read_field, &(Request){x->tag->unit, field});
}
