/* Only the first run can be told from the outside: the later ones print nothing, and each draws the
 * same random numbers again. */
#include "interp/help/timing.h"

#include "interp/nodes/heat.h"
#include "interp/runtime/interp.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

/* In seconds. A sample holds enough runs that reading the clock does not count. */
static const double PATIENCE = 0.3, SHORTEST_SAMPLE = 20e-6;
enum { MOST_SAMPLES = 200 };

typedef struct {
    const Quote *quote;
    Context *ctx;
    Value value; /* Of the latest run. */
    uint64_t random_key, random_counter;
    bool random_seeded;
    int64_t runs;
    double first, best, total;
    int64_t heat_mark;
} Timing;

double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void run_once(Timing *timing) {
    Context *ctx = timing->ctx;
    value_release(timing->value);
    if (timing->random_seeded) {
        ctx->random_key = timing->random_key;
        ctx->random_counter = timing->random_counter;
    }
    timing->value = keep_going(ctx) ? quote_run(timing->quote) : FAILED;
}

/* Gives the seconds that the runs took together. */
static double take_sample(Timing *timing, int64_t runs) {
    double start = monotonic_seconds();
    for (int64_t i = 0; i < runs && !failed(timing->value); i++) run_once(timing);
    double seconds = monotonic_seconds() - start;
    timing->runs += runs;
    timing->total += seconds;
    timing->best = fmin(timing->best, seconds / (double)runs);
    return seconds;
}

static bool discard(void *host, Stream stream, const char *bytes, size_t length) {
    (void)host, (void)stream, (void)bytes, (void)length;
    return true;
}

static void repeat_silently(Timing *timing, Console *console, int64_t runs) {
    Console heard = *console;
    console->write = discard;
    console->progress = NULL;
    while (timing->runs < runs && !failed(timing->value)) take_sample(timing, 1);
    for (int64_t samples = runs ? 0 : MOST_SAMPLES, batch = 1;
         samples > 0 && timing->total < PATIENCE && !failed(timing->value); samples--)
        if (take_sample(timing, batch) < SHORTEST_SAMPLE) batch *= 2;
    *console = heard;
}

void add_duration(Text *out, double seconds) {
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    size_t unit = 0;
    for (; seconds < 0.9995 && unit + 1 < COUNT_OF(units); unit++) seconds *= 1000;
    text_printf(out, seconds < 999.5 ? "%.3g %s" : "%.0f %s", seconds, units[unit]);
}

static bool report(Interp *interp, const Timing *timing) {
    SCOPED_TEXT line = {0};
    add_duration(&line, timing->best);
    if (timing->runs == 1) {
        text_add(&line, ", in one run");
    } else {
        text_printf(&line, ", the best of %" PRId64 " runs; the first took ", timing->runs);
        add_duration(&line, timing->first);
    }
    text_add(&line, "\n");
    heat_report(&line, timing->heat_mark);
    return interp_write(interp, STREAM_ERROR, &line);
}

Value time_quote(Interp *interp, const Quote *quote, int64_t runs) {
    Context *ctx = interp_context(interp);
    Timing timing = {quote,
                     ctx,
                     NONE,
                     ctx->random_key,
                     ctx->random_counter,
                     ctx->random_seeded,
                     .best = INFINITY,
                     .heat_mark = heat_mark()};
    timing.first = take_sample(&timing, 1);
    repeat_silently(&timing, interp_console(interp), runs);
    SCOPED_VALUE value = timing.value;
    return !failed(value) && report(interp, &timing) ? value_retain(value) : FAILED;
}
