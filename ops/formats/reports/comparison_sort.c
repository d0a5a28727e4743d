#include "ops/base/memory.h"
#include "ops/formats/reports/comparison.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double badness;
    int64_t row;
    Item *cell;
} Rank;

static int order_ranks(const void *left, const void *right) {
    const Rank *a = left, *b = right;
    if (a->badness != b->badness) return a->badness > b->badness ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

bool sort_comparison(Context *ctx, Item *report) {
    const Item *errors = record_find(report, BYTES("rel_l2"));
    int64_t rows = report_rows(report);
    SCOPED_MEMORY Rank *ranks = memory_alloc(ctx, (size_t)rows, sizeof *ranks);
    if (!ranks) return false;
    for (int64_t row = 0; row < rows; row++) {
        const Item *cell = errors->items[row];
        bool is_measured = cell->kind == ITEM_NUMBER && !isnan(cell->number.real);
        ranks[row] = (Rank){.badness = is_measured ? cell->number.real : INFINITY, .row = row};
    }
    qsort(ranks, (size_t)rows, sizeof *ranks, order_ranks);
    for (int64_t column = 0; column < report->count; column++) {
        Item **cells = report->items[column]->items;
        for (int64_t i = 0; i < rows; i++) ranks[i].cell = cells[ranks[i].row];
        for (int64_t i = 0; i < rows; i++) cells[i] = ranks[i].cell;
    }
    return true;
}
