/* For a listing or a comparison each column is a member, and else all are read at once. */
#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/items/columns.h"
#include "ops/formats/items/member.h"
#include "ops/formats/parquet/parquet.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Members ---- */

typedef struct {
    Member member;
    ParquetFile *file;
    int64_t number, rows;
} Column;

static Item *read_column(Context *ctx, Member *member) {
    const Column *self = (const Column *)member;
    Item *item = NULL;
    Wanted wanted = {self->number, self->file->leaves[self->number], BYTES(""), &item};
    parquet_read_columns(ctx, self->file, self->rows, 1, &wanted);
    return item;
}

static void clear_column(Member *member) {
    parquet_release(((Column *)member)->file);
}

/* The footer does not say how many elements lists have. */
static StoredLayout layout_of_leaf(const Leaf *leaf, int64_t rows) {
    StoredLayout layout = {CODING_PLAIN, leaf->dtype, dtype_size(leaf->dtype), .shape = {1, {rows}},
                           .count = rows};
    if (leaf->tag || leaf->lists) layout.dtype = DTYPE_NONE;
    if (leaf->lists) {
        layout.coding = CODING_RECORD;
        snprintf(layout.stored_type, sizeof layout.stored_type, "lists of %s",
                 leaf->tag ? leaf->tag->name : dtype_name(leaf->dtype));
    } else if (leaf->tag) {
        layout.coding = leaf->tag == &text_tag ? CODING_BYTES : CODING_TIME;
        layout.tag = leaf->tag == &text_tag ? NULL : leaf->tag;
    }
    return layout;
}

static Item *member_of_leaf(Context *ctx, ParquetFile *file, int64_t number, Bytes name,
                            int64_t rows) {
    static const MemberClass class = {.read = read_column, .clear = clear_column};
    const Leaf *leaf = &file->leaves[number];
    if (leaf->meaning == MEANS_UNKNOWN)
        return unknown_member(ctx, file->input, name, &(Shape){1, {rows}},
                              leaf->width == 12 ? BYTES("interval") : BYTES("unknown"), 0);
    Column *self = member_new(ctx, sizeof *self, &class, file->input, name);
    if (!self) return NULL;
    self->member.layout = layout_of_leaf(leaf, rows);
    *self = (Column){self->member, file, number, rows};
    file->refs++;
    return item_of_member(ctx, &self->member);
}

/* ---- Choosing ---- */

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

/* ---- The table ---- */

typedef struct {
    Context *ctx;
    ParquetFile *file;
    int64_t rows;
    bool reads_now;
    Wanted *wanted; /* Has room for every leaf. */
    Item **results;
    int64_t count;
} Table;

static bool is_read_now(const Table *table, const Item *field) {
    return table->reads_now && table->file->leaves[field->number.integer].meaning != MEANS_UNKNOWN;
}

static void want(Table *table, const Item *field) {
    for (int64_t i = 0; i < field->count; i++) want(table, field->items[i]);
    if (field->kind != ITEM_NUMBER || !is_read_now(table, field)) return;
    int64_t number = field->number.integer;
    table->wanted[table->count++] =
        (Wanted){number, table->file->leaves[number], item_name(field), &table->results[number]};
}

static Item *item_of_field(Table *table, const Item *field) {
    Context *ctx = table->ctx;
    if (field->kind == ITEM_NUMBER) {
        int64_t number = field->number.integer;
        return is_read_now(table, field)
                   ? item_take(&table->results[number])
                   : member_of_leaf(ctx, table->file, number, item_name(field), table->rows);
    }
    SCOPED_ITEM record = item_new(ctx, ITEM_RECORD);
    for (int64_t i = 0; record && i < field->count; i++) {
        if (!record_put(ctx, record, item_name(field->items[i]),
                        item_of_field(table, field->items[i])))
            return NULL;
    }
    return item_take(&record);
}

static Item *read_table(Table *table, const Item *tree) {
    Context *ctx = table->ctx;
    size_t leaves = (size_t)table->file->leaf_count;
    SCOPED_MEMORY Wanted *wanted = table->wanted = memory_alloc(ctx, leaves, sizeof *wanted);
    SCOPED_MEMORY Item **results = table->results =
        wanted ? memory_zeroed(ctx, leaves, sizeof(Item *)) : NULL;
    if (!results) return NULL;
    want(table, tree);
    bool is_read = parquet_read_columns(ctx, table->file, table->rows, table->count, wanted);
    Item *item = is_read ? item_of_field(table, tree) : NULL;
    for (size_t i = 0; i < leaves; i++) item_free(results[i]);
    return item;
}

static Item *read_chosen(Table *table, const Item *tree, const Item *names) {
    Context *ctx = table->ctx;
    if (!names || names_all(names)) return read_table(table, tree);
    SCOPED_ITEM chosen = item_new(ctx, ITEM_RECORD);
    for (int64_t i = 0; chosen && i < names->count; i++) {
        Item **field = find_column(ctx, tree, "columns", strings_at(names, i));
        if (!field || !record_put(ctx, chosen, item_name(*field), columns_read(ctx, *field)))
            return NULL;
    }
    return chosen ? read_table(table, chosen) : NULL;
}

static Item *parquet_read(Context *ctx, Input *input, const FileOptions *options) {
    SCOPED_ITEM tree = NULL;
    ParquetFile *file = parquet_open(ctx, input, &tree);
    if (!file) return NULL;
    Table table = {ctx, file,
                   options->limits_rows ? min_int(options->most_rows, file->rows) : file->rows,
                   .reads_now = !options->always_map};
    Item *item = grant_text(ctx, file, tree, options->table.as_text)
                     ? read_chosen(&table, tree, options->columns)
                     : NULL;
    parquet_release(file);
    return item;
}

/* A page's header or a footer follows, and both start with their first field, an integer. */
static bool is_parquet(Bytes file) {
    return bytes_begin(file, BYTES("PAR1\x15"));
}

const Format parquet_format = {.name = "parquet",
                               .extension = ".parquet",
                               .recognises = is_parquet,
                               .read = parquet_read,
                               .write = parquet_write,
                               .takes = TAKES_SELECTION | TAKES_TEXT,
                               .copies_all = true,
                               .other_extensions = {".parq", ".pq"}};
