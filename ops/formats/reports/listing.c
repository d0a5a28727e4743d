#include "ops/formats/reports/listing.h"

#include "ops/formats/io/blame.h"
#include "ops/formats/json/cells.h"
#include "ops/formats/reports/statistics.h"
#include "ops/formats/reports/times.h"

#include <math.h>

/* A longer list of tensors is data, not a handful of parameters, and gets one row. */
enum { LONGEST_OPENED_LIST = 100 };

typedef struct {
    Context *ctx;
    Item *report;
    Text path;
    bool with_statistics;
    Progress progress;
    ListingTotals totals;
} Listing;

typedef struct {
    const char *dtype;
    const Shape *shape; /* Or NULL. */
    int64_t size;
    Statistics statistics;
    Bytes note;
} Row;

static Item *statistic(Context *ctx, const Row *row, Scalar value) {
    return row->statistics.finite > 0 ? item_of_number(ctx, value) : item_new(ctx, ITEM_NONE);
}

static Item *count_cell(Context *ctx, const Row *row, int64_t count) {
    return row->shape ? cell_of_count(ctx, count) : item_new(ctx, ITEM_NONE);
}

static bool add_row(Listing *listing, const Row *row) {
    Context *ctx = listing->ctx;
    if (!text_check(ctx, &listing->path) || !keep_going(ctx)) return false;
    Item *cells[11], **cell = cells;
    *cell++ = item_of_text(ctx, bytes_of_text(&listing->path));
    *cell++ = cell_of_string(ctx, row->dtype);
    *cell++ = row->shape ? cell_of_shape(ctx, row->shape) : item_new(ctx, ITEM_NONE);
    *cell++ = count_cell(ctx, row, row->size);
    if (listing->with_statistics) {
        const Statistics *found = &row->statistics;
        *cell++ = count_cell(ctx, row, found->nan);
        *cell++ = count_cell(ctx, row, found->infinite);
        *cell++ = statistic(ctx, row, found->min);
        *cell++ = statistic(ctx, row, found->max);
        *cell++ = statistic(ctx, row, scalar_float(found->mean));
        *cell++ = statistic(ctx, row, scalar_float(sqrt(found->squares / (double)found->finite)));
    }
    *cell = item_of_text(ctx, row->note);
    return report_add(ctx, listing->report, cells);
}

/* One member that cannot be read does not block the others. */
static bool add_failure(Listing *listing) {
    Context *ctx = listing->ctx;
    if (!error_is_local(ctx) || listing->path.length == 0) return false;
    Error error = ctx->error;
    ctx->error = (Error){0};
    listing->totals.unreadable++;
    return add_row(listing, &(Row){.dtype = "unreadable", .note = bytes_of(error.message)});
}

static bool add_array(Listing *listing, const Item *item, const StoredLayout *layout) {
    Row row = {layout_type_name(layout), &layout->shape, layout->count, .note = BYTES("")};
    SCOPED_TEXT range = {0};
    if (listing->with_statistics && layout->tag) {
        if (!describe_times(listing->ctx, item, layout->tag, &row.statistics.nan, &range)) {
            return add_failure(listing);
        }
        row.note = bytes_of_text(&range);
    }
    if (listing->with_statistics && layout->dtype != DTYPE_NONE) {
        if (!item_statistics(listing->ctx, item, &listing->progress, &row.statistics)) {
            return add_failure(listing);
        }
        if (dtype_is_complex(layout->dtype)) row.note = BYTES("statistics of the magnitudes");
    }
    if (layout->coding == CODING_UNKNOWN) row.note = BYTES("tsr has no such dtype");
    listing->totals.arrays++;
    listing->totals.elements += layout->count;
    listing->totals.bytes += layout_bytes_in_file(layout);
    return add_row(listing, &row);
}

static bool add_other(Listing *listing, const Item *item) {
    static const char *const names[] = {
        [ITEM_NONE] = "None",   [ITEM_TEXT] = "text", [ITEM_STRINGS] = "text",
        [ITEM_TAGGED] = "text", [ITEM_LIST] = "list", [ITEM_RECORD] = "dict"};
    bool is_single = item->kind == ITEM_NONE || item->kind == ITEM_TEXT;
    Shape shape = {is_single ? 0 : 1, {item->count}};
    Bytes note = item->kind == ITEM_TEXT ? bytes_of_text(&item->text) : BYTES("");
    Row row = {names[item->kind], &shape, is_single ? 1 : item->count, .note = note};
    if (item->kind == ITEM_TAGGED) {
        shape = tensor_shape(item->tagged->codes);
        row.size = item->tagged->codes->size;
    }
    return add_row(listing, &row);
}

static bool has_rows_within(const Item *item) {
    if (item->kind == ITEM_RECORD) return true;
    if (item->kind != ITEM_LIST || item->count > LONGEST_OPENED_LIST) return false;
    for (int64_t i = 0; i < item->count; i++) {
        const Item *part = item->items[i];
        if (part->kind == ITEM_TENSOR || part->kind == ITEM_TAGGED || part->kind == ITEM_MEMBER ||
            has_rows_within(part))
            return true;
    }
    return false;
}

/* Such as Parquet's lists, whose elements its footer does not count. */
static bool is_known_only_by_reading(const Item *item) {
    const StoredLayout *layout = item->kind == ITEM_MEMBER ? &item->member->layout : NULL;
    return layout && layout->coding == CODING_RECORD && layout->stored_type[0];
}

static bool add_item(Listing *listing, const Item *item) {
    if (listing->with_statistics && is_known_only_by_reading(item)) {
        SCOPED_ITEM read = member_read(listing->ctx, item->member);
        return read ? add_item(listing, read) : add_failure(listing);
    }
    if (json_records_of(item)) {
        SCOPED_ITEM table = json_records_table(listing->ctx, json_records_of(item));
        return table && add_item(listing, table);
    }
    if (!has_rows_within(item) || (item->count == 0 && listing->path.length > 0)) {
        StoredLayout layout;
        if (!item_layout(listing->ctx, item, &layout)) return add_failure(listing);
        bool is_array = layout.dtype != DTYPE_NONE || layout.tag || item->kind == ITEM_MEMBER;
        return is_array ? add_array(listing, item, &layout) : add_other(listing, item);
    }
    for (int64_t i = 0; i < item->count; i++) {
        int64_t length = path_enter(&listing->path, item, i);
        if (!add_item(listing, item->items[i])) return false;
        path_leave(&listing->path, length);
    }
    return true;
}

/* A text or a number in full, and a few numbers. Anything else by its kind. */
static bool describe_entry(Context *ctx, const Item *entry, Text *note) {
    enum { FEW = 8 };
    StoredLayout layout;
    if (!item_layout(ctx, entry, &layout)) return false;
    if (entry->kind == ITEM_TEXT) {
        text_append(note, bytes_of_text(&entry->text));
    } else if (layout.dtype != DTYPE_NONE && layout.shape.ndim < 2 && layout.count <= FEW) {
        SCOPED_TENSOR numbers = item_to_tensor(ctx, entry);
        if (!numbers) return false;
        for (int64_t i = 0; i < numbers->size; i++)
            text_printf(note, "%s%s", i ? ", " : "", scalar_text(tensor_get(numbers, i)).text);
    } else if (layout.dtype != DTYPE_NONE || entry->kind == ITEM_MEMBER) {
        text_printf(note, "<%s %s>", layout_type_name(&layout),
                    shape_text(layout.shape.ndim, layout.shape.sizes).text);
    } else {
        text_printf(note, "<%s>", item_noun(entry));
    }
    return text_check(ctx, note);
}

static bool add_metadata(Listing *listing, const Item *metadata) {
    for (int64_t i = 0; metadata && i < metadata->count; i++) {
        path_enter(&listing->path, metadata, i);
        SCOPED_TEXT note = {0};
        bool is_added =
            describe_entry(listing->ctx, metadata->items[i], &note)
                ? add_row(listing, &(Row){.dtype = "metadata", .note = bytes_of_text(&note)})
                : add_failure(listing);
        if (!is_added) return false;
        path_leave(&listing->path, 0);
    }
    return true;
}

Item *list_item(Context *ctx, const Item *item, bool with_statistics, ListingTotals *totals) {
    static const char *const brief[] = {"name", "dtype", "shape", "size", "note"};
    static const char *const full[] = {"name", "dtype", "shape", "size", "nan", "inf",
                                       "min",  "max",   "mean",  "std",  "note"};
    SCOPED_ITEM report = with_statistics ? report_new(ctx, COUNT_OF(full), full)
                                         : report_new(ctx, COUNT_OF(brief), brief);
    Listing listing = {.ctx = ctx, .report = report, .with_statistics = with_statistics};
    bool listed = report &&
                  (!with_statistics || progress_start(ctx, &listing.progress, "measuring", item)) &&
                  add_item(&listing, item) && add_metadata(&listing, item->metadata);
    progress_finish(ctx, &listing.progress);
    text_free(&listing.path);
    *totals = listing.totals;
    return listed ? item_take(&report) : NULL;
}
