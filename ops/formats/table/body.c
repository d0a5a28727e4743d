/* The text is cut into blocks at line ends, and each block's lines are counted, which tells every
 * thread where its rows go. Two guesses keep this to one pass in the common case, and each is
 * checked and made good by another pass: that no block starts inside quotes, and that the sample
 * shows the kind of each column. */
#include "ops/formats/table/table.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/table/rows.h"

enum { BLOCK_BYTES = 256 << 10, BLOCKS_PER_ROUND = 256 };

typedef struct {
    Table *table;
    Block *blocks;
    int64_t count, round_start;
} Body;

/* ---- Blocks ---- */

static int64_t count_line_ends(const char *at, const char *end) {
    typedef signed char Lanes __attribute__((vector_size(16)));
    enum { LANES = sizeof(Lanes), STEPS = 64 };
    int64_t count = 0;
    while (end - at > STEPS * LANES) {
        Lanes found = {0}, here, next;
        for (int step = 0; step < STEPS; step++, at += LANES) {
            memcpy(&here, at, LANES);
            memcpy(&next, at + 1, LANES);
            found -= (here == '\n') | ((here == '\r') & (next != '\n'));
        }
        for (int lane = 0; lane < LANES; lane++) count += found[lane];
    }
    return count + line_of(bytes_between(at, end), end) - 1;
}

static void count_block(void *job, int64_t task, int worker) {
    (void)worker;
    const Body *body = job;
    Block *block = &body->blocks[body->round_start + task];
    int64_t length = block->end - block->start;
    int64_t lines =
        count_line_ends(block->start, block->end) + (length > 0 && !is_line_end(block->end[-1]));
    block->rows = min_int(lines, length / body->table->dialect.width + 1);
}

static void read_block(void *job, int64_t task, int worker) {
    (void)worker;
    const Body *body = job;
    read_rows(body->table, &body->blocks[body->round_start + task]);
}

static bool for_each_block(Body *body, Task task) {
    Context *ctx = body->table->ctx;
    for (body->round_start = 0; body->round_start < body->count;) {
        int64_t count = min_int(body->count - body->round_start, BLOCKS_PER_ROUND);
        if (!parallel_run(ctx, count, count * BLOCK_BYTES, task, body)) return false;
        body->round_start += count;
        if (task == read_block) report_progress(ctx, "loading", body->round_start, body->count);
    }
    return true;
}

static bool cut_blocks(Body *body) {
    const Table *table = body->table;
    Bytes text = table->dialect.text;
    const char *at = table->body, *end = bytes_end(text);
    if (table->header) at = next_line(text, at);
    body->blocks = memory_zeroed(table->ctx, (size_t)((end - at) / BLOCK_BYTES + 1), sizeof(Block));
    for (; body->blocks && at < end; at = body->blocks[body->count++].end) {
        body->blocks[body->count] =
            (Block){at, .end = end - at > BLOCK_BYTES ? next_line(text, at + BLOCK_BYTES) : end};
    }
    return body->blocks && for_each_block(body, count_block);
}

/* Whether every block up to the first bad row started at the start of a row. */
static bool blocks_were_aligned(const Body *body) {
    for (const Block *block = body->blocks; block < body->blocks + body->count; block++) {
        if (block->bad_row) break;
        if (block->reached > block->end) return false;
    }
    return true;
}

/* A row belongs to the block in which it starts, so the counts of lines still bound the rows. */
static bool align_blocks(Body *body) {
    const Dialect *dialect = &body->table->dialect;
    const char *at = body->blocks[0].start, *hollow = NULL;
    for (Block *block = body->blocks; block < body->blocks + body->count; block++) {
        block->start = at;
        while ((at = next_row(dialect, at, block->end, &hollow)) < block->end) {
            at = next_line(dialect->text, measure_row(dialect, at).after.at);
        }
        block->end = at;
        if (!keep_going(body->table->ctx)) return false;
    }
    return true;
}

/* ---- Slots ---- */

static bool make_slots(Body *body, bool as_matrix) {
    Table *table = body->table;
    int64_t width = table->dialect.width, rows = 0;
    for (Block *block = body->blocks; block < body->blocks + body->count; block++) {
        block->first_row = rows;
        rows += block->rows;
    }
    table->stride = SLOT_SIZE * (as_matrix ? width : 1);
    if (as_matrix) table->matrix = tensor_new(table->ctx, DTYPE_INT64, 2, (int64_t[]){rows, width});
    for (int64_t i = 0; i < width; i++) {
        Column *column = &table->columns[i];
        if (!as_matrix) column->room = tensor_vector(table->ctx, DTYPE_INT64, rows);
        Tensor *room = as_matrix ? table->matrix : column->room;
        if (!room) return false;
        column->slots = room->data + (as_matrix ? i * SLOT_SIZE : 0);
        column->is_read = false;
    }
    return true;
}

/* Comments and empty lines have left gaps after the rows of their blocks. */
static void close_gaps(Body *body) {
    Table *table = body->table;
    int64_t stride = table->stride, areas = table->matrix ? 1 : table->dialect.width;
    table->rows = 0;
    for (const Block *block = body->blocks; block < body->blocks + body->count; block++) {
        for (int64_t i = 0; i < areas && block->first_row > table->rows; i++) {
            char *slots = table->columns[i].slots;
            memmove(slots + table->rows * stride, slots + block->first_row * stride,
                    (size_t)(block->rows * stride));
        }
        table->rows += block->rows;
    }
}

/* Gives each column the kind that it needs, and tells whether any is yet to be read. */
static bool widen_columns(Table *table, bool as_matrix, bool has_read) {
    Column *end = table->columns + table->dialect.width;
    SlotKind widest = SLOT_INTEGER;
    for (Column *column = table->columns; as_matrix && column < end; column++) {
        if (column->needed > widest) widest = column->needed;
    }
    bool has_unread = false;
    for (Column *column = table->columns; column < end; column++) {
        SlotKind kind = as_matrix ? widest : column->needed;
        column->is_read = has_read && kind == column->kind;
        column->kind = kind;
        has_unread |= !column->is_read;
    }
    return has_unread;
}

/* ---- Passes ---- */

static bool read_first_pass(Body *body) {
    Table *table = body->table;
    if (!for_each_block(body, read_block)) return false;
    if (blocks_were_aligned(body)) return true;
    for (int64_t i = 0; i < table->dialect.width; i++)
        table->columns[i].needed = table->columns[i].kind;
    return align_blocks(body) && for_each_block(body, read_block);
}

static bool check_rows(const Body *body) {
    Table *table = body->table;
    for (const Block *block = body->blocks; block < body->blocks + body->count; block++) {
        if (!block->bad_row) continue;
        RowShape row = measure_row(&table->dialect, block->bad_row);
        RowShape first = measure_row(&table->dialect, table->header ? table->header : table->body);
        if (row.filled > table->dialect.width && row.filled <= first.count)
            table->wider = first.count;
        return refuse_row(table, &row);
    }
    return true;
}

/* pandas writes a row of NaN just as a spreadsheet writes an empty one. */
static void mention_hollow_rows(const Body *body) {
    const Table *table = body->table;
    const char *hollow = NULL;
    for (const Block *block = body->blocks; !hollow && block < body->blocks + body->count;
         block++) {
        hollow = block->hollow;
    }
    const char *end = bytes_end(table->dialect.text);
    if (!hollow || next_row(&table->dialect, hollow, end, &hollow) == end) return;
    warn_about_file(table->ctx, table->name,
                    "rows with no value in any cell are left out, from line %lld on",
                    table_line(table, hollow));
}

static bool read_blocks(Body *body, bool as_matrix) {
    Table *table = body->table;
    if (!cut_blocks(body) || !make_slots(body, as_matrix) || !read_first_pass(body) ||
        !check_rows(body)) {
        return false;
    }
    while (widen_columns(table, as_matrix, true)) {
        if (as_matrix && table->columns[0].kind == SLOT_PLACE) return true;
        if (!for_each_block(body, read_block)) return false;
    }
    close_gaps(body);
    mention_hollow_rows(body);
    return true;
}

bool read_body(Table *table, bool as_matrix) {
    widen_columns(table, as_matrix, false);
    if (as_matrix && table->columns[0].kind == SLOT_PLACE) return true;
    Body body = {.table = table};
    bool is_read = read_blocks(&body, as_matrix);
    memory_free(body.blocks);
    if (as_matrix && table->columns[0].kind == SLOT_PLACE) {
        tensor_release(table->matrix);
        table->matrix = NULL;
    }
    return is_read;
}
