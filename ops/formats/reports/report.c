#include "ops/formats/reports/report.h"

Item *report_new(Context *ctx, int count, const char *const *names) {
    SCOPED_ITEM report = item_new(ctx, ITEM_RECORD);
    for (int i = 0; report && i < count; i++) {
        if (!record_put(ctx, report, bytes_of(names[i]), item_new(ctx, ITEM_LIST))) return NULL;
    }
    return item_take(&report);
}

bool report_add(Context *ctx, Item *report, Item *const *cells) {
    bool added = true;
    for (int64_t i = 0; i < report->count; i++) {
        added &= item_append(ctx, report->items[i], cells[i]);
    }
    return added;
}

Item *cell_of_string(Context *ctx, const char *string) {
    return item_of_text(ctx, bytes_of(string));
}

Item *cell_of_count(Context *ctx, int64_t count) {
    return item_of_number(ctx, scalar_int(count));
}

Item *cell_of_shape(Context *ctx, const Shape *shape) {
    SCOPED_ITEM sizes = item_new(ctx, ITEM_LIST);
    for (int axis = 0; sizes && axis < shape->ndim; axis++) {
        int64_t size = shape->sizes[axis];
        Item *cell = size == RAGGED ? item_new(ctx, ITEM_NONE) : cell_of_count(ctx, size);
        if (!item_append(ctx, sizes, cell)) return NULL;
    }
    return item_take(&sizes);
}

int64_t path_enter(Text *path, const Item *whole, int64_t position) {
    int64_t length = path->length;
    if (whole->kind == ITEM_RECORD) {
        if (length > 0) text_add(path, ".");
        text_append(path, item_name(whole->items[position]));
    } else {
        text_printf(path, "[%lld]", (long long)position);
    }
    return length;
}

void path_leave(Text *path, int64_t length) {
    path->length = length;
    if (path->bytes) path->bytes[length] = '\0';
}
