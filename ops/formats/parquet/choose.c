/* columns= and text=. */
#include "ops/formats/items/columns.h"
#include "ops/formats/parquet/parquet.h"

#include <stdlib.h>

/* By its name, or else by its position from 0. */
static Item **find_column(Context *ctx, const Item *tree, const char *option, Bytes name) {
    int64_t position = record_position(tree, name);
    char digits[16] = "", *end;
    memcpy(digits, name.start, (size_t)min_int(name.length, sizeof digits - 1));
    long long number = strtoll(digits, &end, 10);
    if (position < 0 && name.length > 0 && end - digits == name.length) position = number;
    if (position >= 0 && position < tree->count) return &tree->items[position];
    fail(ctx, "%s= names %s, and there is no such column", option, in_quotes(name).text);
    SCOPED_TEXT names = {0};
    for (int64_t i = 0; i < tree->count && names.length < 200; i++)
        text_printf(&names, "%s%s", i ? ", " : "", in_quotes(item_name(tree->items[i])).text);
    hint(ctx, "the columns are %s%s", text_string(&names), names.length < 200 ? "" : ", ...");
    return NULL;
}

static void keep_digits(ParquetFile *file, const Item *field) {
    for (int64_t i = 0; i < field->count; i++) keep_digits(file, field->items[i]);
    if (field->kind != ITEM_NUMBER) return;
    Leaf *leaf = &file->leaves[field->number.integer];
    if (leaf->tag || leaf->stored == STORED_BOOL || leaf->meaning == MEANS_BITS) return;
    leaf->tag = &text_tag;
    leaf->dtype = text_tag.storage;
}

static bool grant_text(Context *ctx, ParquetFile *file, const Item *tree, const Item *names) {
    if (names_all(names)) keep_digits(file, tree);
    for (int64_t i = 0; names && i < names->count; i++) {
        Item **field = find_column(ctx, tree, "text", strings_at(names, i));
        if (!field) return false;
        keep_digits(file, *field);
    }
    return true;
}

static Item *chosen_columns(Context *ctx, const Item *tree, const Item *names) {
    if (!names || names_all(names)) return columns_read(ctx, tree);
    SCOPED_ITEM chosen = item_new(ctx, ITEM_RECORD);
    for (int64_t i = 0; chosen && i < names->count; i++) {
        Item **field = find_column(ctx, tree, "columns", strings_at(names, i));
        if (!field || !record_put(ctx, chosen, item_name(*field), columns_read(ctx, *field)))
            return NULL;
    }
    return item_take(&chosen);
}

Item *parquet_choose(Context *ctx, ParquetFile *file, const Item *tree,
                     const FileOptions *options) {
    return grant_text(ctx, file, tree, options->table.as_text)
               ? chosen_columns(ctx, tree, options->columns)
               : NULL;
}
