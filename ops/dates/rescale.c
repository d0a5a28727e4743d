/* Changing the unit. A date passes through days on its way to or from months. */
#include "ops/dates/calendar.h"
#include "ops/dates/map.h"
#include "ops/fused/formula.h"

typedef struct {
    int64_t times;
    Divisor over;
} Ratio;

static Ratio ratio_between(DateUnit from, DateUnit to) {
    int64_t times = unit_info[from].nanoseconds, over = unit_info[to].nanoseconds;
    int64_t common = times;
    for (int64_t rest = over; rest;) {
        int64_t next = common % rest;
        common = rest;
        rest = next;
    }
    return (Ratio){times / common, divisor_of(over / common)};
}

/* NaT on overflow too. */
static inline int64_t scaled(int64_t code, Ratio ratio) {
    int64_t product;
    if (code == NAT || __builtin_mul_overflow(code, ratio.times, &product)) return NAT;
    return divided(product, ratio.over);
}

typedef struct {
    DateUnit from, to;
    Ratio ratio;
    bool *has_overflowed;
} Rescaling;

static inline int64_t days_at_start(int64_t code, DateUnit unit) {
    if (code <= -MAX_YEAR || code >= MAX_YEAR) return NAT;
    Civil date = civil_of(code, unit);
    return days_of_date(date.year, date.month, 1);
}

static inline int64_t months_at(int64_t code, DateUnit unit) {
    Civil date = civil_of(code, unit);
    return code == NAT ? NAT : months_of(&date);
}

/* Equal units stand for a plain ratio. */
static void rescale_codes(const void *data, int64_t *out, const int64_t *codes, int64_t count) {
    const Rescaling job = *(const Rescaling *)data;
    bool has_overflowed = false;
    for (int64_t i = 0; i < count; i++) {
        int64_t code = job.from == job.to           ? codes[i]
                       : is_calendar_unit(job.from) ? days_at_start(codes[i], job.from)
                                                    : months_at(codes[i], job.from);
        out[i] = scaled(code, job.ratio);
        has_overflowed |= (out[i] == NAT) & (codes[i] != NAT);
    }
    if (has_overflowed) __atomic_store_n(job.has_overflowed, true, __ATOMIC_RELAXED);
}

static Formula *is_nat(Context *ctx, Tensor *codes) {
    return formula_binary(ctx, OP_EQUAL, formula_of(ctx, codes),
                          formula_of_scalar(ctx, scalar_int(NAT)));
}

static void *fail_out_of_reach(Context *ctx, const Tagged *x, Tensor *result, const Tag *tag) {
    int64_t position;
    if (!formula_find(ctx,
                      formula_binary(ctx, OP_NOT_EQUAL, is_nat(ctx, x->codes), is_nat(ctx, result)),
                      &position))
        return NULL;
    char text[DATE_TEXT_SIZE];
    date_write(text, x->tag, tagged_code(x, position));
    fail(ctx, "%s%s is beyond the range of %s", text, row_text(result, position).text, tag->name);
    hint(ctx, "a coarser unit reaches further; nanoseconds reach 292 years to each side of 1970");
    return NULL;
}

Tagged *dates_rescaled(Context *ctx, Tagged *x, DateUnit unit) {
    DateUnit from = x->tag->unit;
    if (from == unit || unit == UNIT_GENERIC) return tagged_retain(x);
    const Tag *tag = tag_with_unit(x->tag, unit);
    if (from == UNIT_GENERIC) return dates_new(ctx, tag, tensor_retain(x->codes));
    bool has_overflowed = false;
    Rescaling job = {unit, unit, ratio_between(from, unit), &has_overflowed};
    if (is_datetime_tag(tag) && is_calendar_unit(from) != is_calendar_unit(unit)) {
        job.from = from;
        job.ratio = ratio_between(is_calendar_unit(from) ? UNIT_DAY : UNIT_MONTH, unit);
    }
    SCOPED_TENSOR codes = codes_mapped(ctx, x->codes, rescale_codes, &job);
    if (!codes) return NULL;
    return has_overflowed ? fail_out_of_reach(ctx, x, codes, tag)
                          : dates_new(ctx, tag, tensor_retain(codes));
}
