/* The time and memory of each line. The library's work counts for the line that called it.
 *
 * The clock is read as a statement starts and as it ends. That takes longer than a scalar statement
 * does, so statements that have run often are sampled instead: whichever is running when the
 * kernel's coarse clock ticks pays for the time since the last reading. */
#include "interp/debug/tools/places.h"
#include "interp/debug/tools/tools.h"
#include "interp/help/timing.h"
#include "interp/nodes/heat.h"
#include "interp/print/unicode.h"
#include "ops/base/memory.h"
#include "ops/base/memory_use.h"
#include "ops/base/number_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum { TIMED_LAPS = 512, MOST_ROWS = 20, CODE_COLUMNS = 48 };

/* The peak is asked for only after this long, which is about what touching 100 kB takes. */
static const double PEAK_SECONDS = 1e-4;
static const double SMALLEST_SHARE = 0.005, SMALLEST_PEAK_RISE = 1 << 20;

typedef struct {
    Meter meter;
    Cost *payer, outside;
    double read_at, peak_asked_at;
    long tick;
    int64_t heat_mark;
    uint64_t allocated, peak;
} Profile;

static void take_readings(Profile *profile, Cost *payer) {
    double now = monotonic_seconds();
    uint64_t allocated = memory_large_total();
    payer->seconds += now - profile->read_at;
    payer->allocated += (double)(allocated - profile->allocated);
    profile->read_at = now;
    profile->allocated = allocated;
    if (now - profile->peak_asked_at < PEAK_SECONDS) return;
    uint64_t peak = memory_peak();
    payer->peak_rise += (double)(peak - profile->peak);
    profile->peak = peak;
    profile->peak_asked_at = now;
}

static Cost *charge(Meter *self, Cost *next) {
    Profile *profile = (Profile *)self;
    Cost *payer = profile->payer;
    struct timespec coarse = {0};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &coarse);
    if (payer->laps++ < TIMED_LAPS || next->laps < TIMED_LAPS || coarse.tv_nsec != profile->tick ||
        memory_large_total() != profile->allocated)
        take_readings(profile, payer);
    profile->tick = coarse.tv_nsec;
    profile->payer = next;
    return payer;
}

bool profile_start(Interp *interp) {
    Debugging *debugging = debugging_made(interp);
    Profile *profile = debugging ? memory_zeroed(&interp->context, 1, sizeof *profile) : NULL;
    if (!profile) return false;
    *profile = (Profile){.meter = {charge}, .payer = &profile->outside, .heat_mark = heat_mark()};
    take_readings(profile, &profile->outside);
    debugging->meter = &profile->meter;
    return true;
}

/* ---- The report ---- */

typedef struct {
    const Source *source;
    uint32_t line, offset;
    Cost cost;
} Row;

typedef struct {
    Row *rows;
    int64_t count, capacity;
    Cost total;
} Table;

static void add_cost(Cost *sum, Cost more) {
    sum->runs = max_int(sum->runs, more.runs);
    sum->seconds += more.seconds;
    sum->allocated += more.allocated;
    sum->peak_rise += more.peak_rise;
}

static int by_line(const void *left, const void *right) {
    const Row *a = left, *b = right;
    return (a->line > b->line) - (a->line < b->line);
}

static int by_time(const void *left, const void *right) {
    const Row *a = left, *b = right;
    return (a->cost.seconds < b->cost.seconds) - (a->cost.seconds > b->cost.seconds);
}

/* Joins the rows from `first` on that are of one line. */
static void join_lines(Table *table, int64_t first) {
    if (first == table->count) return;
    qsort(table->rows + first, (size_t)(table->count - first), sizeof(Row), by_line);
    Row *kept = table->rows + first;
    for (const Row *row = kept + 1; row < table->rows + table->count; row++) {
        if (row->line == kept->line) {
            add_cost(&kept->cost, row->cost);
        } else {
            *++kept = *row;
        }
    }
    table->count = kept + 1 - table->rows;
}

static bool add_program(Context *ctx, Table *table, const Listed *listed) {
    const Source *source = program_source(listed->program);
    int64_t first = table->count;
    for (const Statement *statement = listed->statements; statement; statement = statement->next) {
        Cost cost = statement->cost;
        if (cost.laps == 0) continue;
        if (!memory_reserve(ctx, &table->rows, &table->capacity, table->count + 1, sizeof(Row)))
            return false;
        uint32_t offset = statement->ast->span.start;
        table->rows[table->count++] =
            (Row){source, source_position(source, offset).line, offset, cost};
        add_cost(&table->total, cost);
    }
    join_lines(table, first);
    return true;
}

static void add_bytes(Text *out, int width, double bytes) {
    char text[NUMBER_TEXT_SIZE] = "";
    if (bytes > 0) byte_count_text(text, bytes);
    text_printf(out, "%*s", width, text);
}

static void write_row(Text *out, const Row *row, const Cost *total) {
    SCOPED_TEXT time = {0};
    add_duration(&time, row->cost.seconds);
    out->failed |= time.failed;
    text_repeat(out, ' ', 8 - display_width(text_string(&time), (size_t)time.length));
    text_printf(out, "%s %5.0f%% %9" PRId64, text_string(&time),
                total->seconds > 0 ? 100 * row->cost.seconds / total->seconds : 0, row->cost.runs);
    add_bytes(out, 11, row->cost.allocated);
    add_bytes(out, 11, row->cost.peak_rise < SMALLEST_PEAK_RISE ? 0 : row->cost.peak_rise);
    text_add(out, "  ");
    print_harmless(out, row->source->name, strlen(row->source->name), "");
    text_printf(out, ":%" PRIu32 "  ", row->line);
    add_source_line(out, row->source, row->offset, CODE_COLUMNS);
    text_add(out, "\n");
}

/* However many slower lines there are, one that took much of the memory is shown. */
static bool deserves_row(const Cost *cost, const Cost *total, int64_t rank) {
    double share = rank < MOST_ROWS ? SMALLEST_SHARE : 1.0 / MOST_ROWS;
    return cost->seconds > share * total->seconds || cost->allocated > share * total->allocated ||
           (cost->peak_rise >= SMALLEST_PEAK_RISE && cost->peak_rise > share * total->peak_rise);
}

static void write_table(Text *out, Table *table) {
    qsort(table->rows, (size_t)table->count, sizeof(Row), by_time);
    text_add(out, "    time  share      runs  allocated  peak rose  line\n");
    for (int64_t i = 0; i < table->count; i++) {
        if (deserves_row(&table->rows[i].cost, &table->total, i))
            write_row(out, &table->rows[i], &table->total);
    }
    add_duration(out, table->total.seconds);
    text_add(out, " in all, with a peak of ");
    add_bytes(out, 0, (double)memory_peak());
    text_add(out, "\n");
}

bool profile_finish(Interp *interp) {
    Debugging *debugging = debugging_of(interp);
    SCOPED_MEMORY Profile *profile = (Profile *)debugging->meter;
    debugging->meter = NULL;
    Table table = {0};
    bool whole = true;
    for (const Listed *listed = debugging->programs; listed && whole; listed = listed->next)
        whole = add_program(&interp->context, &table, listed);
    SCOPED_TEXT out = {0};
    if (whole && table.count) write_table(&out, &table);
    heat_report(&out, profile->heat_mark);
    memory_free(table.rows);
    return whole && interp_write(interp, STREAM_ERROR, &out);
}
