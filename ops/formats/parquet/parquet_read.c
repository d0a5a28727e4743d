/* For a listing or a comparison each column is a member, and else all are read at once. */
#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/items/columns.h"
#include "ops/formats/items/member.h"
#include "ops/formats/parquet/parquet.h"

#include <stdio.h>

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

/* ---- The format ---- */

typedef struct {
    RowStream stream;
    ParquetFile *file;
    Item *tree; /* Of the chosen columns. */
    int64_t rows, position;
    Item *held; /* The rows from the start of a group on, or NULL. */
    int64_t held_group, held_first, held_end;
} Reader;

static void close_reader(RowStream *stream) {
    Reader *self = (Reader *)stream;
    parquet_release(self->file);
    item_free(self->tree);
    item_free(self->held);
    memory_free(self);
}

/* Reads the groups that have the rows from the position up to `end`. */
static bool hold_groups(Context *ctx, Reader *self, int64_t end) {
    ParquetFile later = *self->file;
    while (self->held_group < later.group_count &&
           self->held_first + later.group_rows[self->held_group] <= self->position)
        self->held_first += later.group_rows[self->held_group++];
    later.group_rows += self->held_group;
    later.chunks += self->held_group * later.leaf_count;
    self->held_end = self->held_first;
    for (int64_t group = 0; self->held_end < end; group++)
        self->held_end += later.group_rows[group];
    item_free(self->held);
    self->held = read_table(
        &(Table){ctx, &later, self->held_end - self->held_first, .reads_now = true}, self->tree);
    return self->held != NULL;
}

static Item *next_rows(Context *ctx, RowStream *stream, int64_t count) {
    Reader *self = (Reader *)stream;
    if (self->held && self->position == self->rows) return item_new(ctx, ITEM_NONE);
    count = min_int(count, self->rows - self->position);
    int64_t first = self->position, end = first + count;
    if ((!self->held || end > self->held_end) && !hold_groups(ctx, self, end)) return NULL;
    stream->done = self->position = end;
    return columns_rows(ctx, self->held, first - self->held_first, count);
}

static RowStream *open_reader(Context *ctx, Input *input, const FileOptions *options) {
    Reader *self = memory_alloc(ctx, 1, sizeof *self);
    if (!self) return NULL;
    *self = (Reader){.stream = {next_rows, .close = close_reader}};
    SCOPED_ITEM tree = NULL;
    self->file = parquet_open(ctx, input, &tree);
    if (!self->file || !(self->tree = parquet_choose(ctx, self->file, tree, options))) {
        close_reader(&self->stream);
        return NULL;
    }
    self->rows =
        options->limits_rows ? min_int(options->most_rows, self->file->rows) : self->file->rows;
    self->stream.total = self->rows;
    return &self->stream;
}

static Item *parquet_read(Context *ctx, Input *input, const FileOptions *options) {
    Reader *self = (Reader *)open_reader(ctx, input, options);
    if (!self) return NULL;
    Item *item = read_table(
        &(Table){ctx, self->file, self->rows, .reads_now = !options->always_map}, self->tree);
    close_reader(&self->stream);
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
                               .open_rows = open_reader,
                               .other_extensions = {".parq", ".pq"}};
