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

typedef struct {
    int64_t phase, step;
} Grid;

static void floor_codes(const void *job, int64_t *out, const int64_t *codes, int64_t count) {
    const uint64_t phase = ((const Grid *)job)->phase, step = ((const Grid *)job)->step;
    const Divisor divisor = divisor_of((int64_t)step);
    for (int64_t i = 0; i < count; i++) {
        uint64_t steps = divided((int64_t)(codes[i] - phase), divisor);
        out[i] = codes[i] == NAT ? NAT : (int64_t)(phase + steps * step);
    }
}

Tagged *dates_floored(Context *ctx, Tagged *x, int64_t origin, int64_t step) {
    Grid grid = {floor_remainder(origin, step), step};
    return dates_new(ctx, x->tag, codes_mapped(ctx, x->codes, floor_codes, &grid));
}
