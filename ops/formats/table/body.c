/* The rows are read in rounds of a few megabytes, straight into the result, whose length is
 * estimated as they go. The pages of a round are then given back, so the text is never in memory.
 *
 * The sample's guess at each column's kind keeps this to one pass in the common case. A column that
 * meets a cell that it cannot hold drops out, and is read again in a later pass. */
#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/formats/table/blocks.h"
#include "ops/formats/table/slots.h"

/* A round starts with a block for each thread, and doubles up to this or four for each. */
enum { USUAL_BLOCKS = 32 };

typedef struct {
    Round round;
    bool as_matrix, aligns;
    int64_t most_rows, most_blocks;
} Pass;

/* ---- A round ---- */

static void read_block(void *job, int64_t task, int worker) {
    (void)worker;
    const Round *round = job;
    read_rows(round, &round->blocks[task]);
}

/* As much of the text from `at` on as the rows that are still wanted are likely to take. */
static Bytes stretch_from(const Pass *pass, const char *at) {
    const Table *table = pass->round.table;
    const RowShape *first = table->sample.rows, *last = sample_end(&table->sample) - 1;
    double row_bytes = table->rows > 0
                           ? (double)(at - table->start) / (double)table->rows
                           : (double)(last->after.at - first->start) / table->sample.count;
    double wanted = 1.1 * (row_bytes + 1) * (double)(pass->most_rows - table->rows);
    Bytes rest = bytes_between(at, bytes_end(table->dialect.text));
    return wanted < (double)rest.length ? (Bytes){at, (int64_t)wanted} : rest;
}

/* Gives each block its slots, and drops the blocks that would pass the most rows. */
static bool share_slots(Pass *pass) {
    Round *round = &pass->round;
    Table *table = round->table;
    int64_t rows = table->rows, count = 0;
    for (; count < round->count && rows < pass->most_rows; count++) {
        Block *block = &round->blocks[count];
        block->first_row = rows;
        block->room = min_int(block->room, pass->most_rows - rows);
        rows += block->room;
    }
    round->count = count;
    const char *end = round->blocks[count - 1].end;
    double left = (double)(bytes_end(table->dialect.text) - end) / (double)(end - table->start);
    /* Room that stays untouched costs nothing, and growing costs a copy. */
    int64_t expected = rows + (int64_t)(1.25 * left * (double)rows);
    return reserve_slots(table, pass->as_matrix, rows, min_int(expected, pass->most_rows));
}

/* Keeps the notes that gave a column its kind, which reading it as that kind does not take again.
 */
static void forget_notes_from(Table *table, const char *at) {
    for (Column *column = table->columns; column < table->columns + table->dialect.width;
         column++) {
        Note first = column->kind == SLOT_CODE   ? NOTE_ROUNDED
                     : column->kind == SLOT_REAL ? NOTE_NEEDS_CODE
                                                 : NOTE_NEEDS_REAL;
        for (Note note = first; note < NOTE_COUNT && !column->is_skipped; note++) {
            if (column->notes[note] >= at) column->notes[note] = NULL;
        }
    }
}

static bool read_round(Pass *pass, const char *at, int64_t blocks) {
    Round *round = &pass->round;
    Bytes stretch = stretch_from(pass, at);
    if (!cut_blocks(round, stretch, blocks, pass->aligns) || !share_slots(pass)) return false;
    prepare_lanes(round);
    int64_t bytes = round->blocks[round->count - 1].end - at;
    if (!parallel_run(round->table->ctx, round->count, bytes, read_block, round)) return false;
    if (pass->aligns || blocks_were_aligned(round)) return true;
    forget_notes_from(round->table, at);
    pass->aligns = true;
    return read_round(pass, at, blocks);
}

static bool check_round(const Round *round) {
    Table *table = round->table;
    for (const Block *block = round->blocks; block < round->blocks + round->count; block++) {
        if (!block->bad_row) continue;
        RowShape row = measure_row(&table->dialect, block->bad_row);
        if (table->is_windowed) return refuse_row(table, &row);
        RowShape first = measure_row(&table->dialect, table->header ? table->header : table->body);
        if (row.filled > table->dialect.width && row.filled <= first.count)
            table->wider = first.count;
        return refuse_row(table, &row);
    }
    for (int64_t i = 0; i < table->dialect.width; i++) {
        const char *place = table->columns[i].notes[NOTE_NOT_UTF8];
        if (place) return refuse_encoding(table, cell_at(table, place));
    }
    return true;
}

/* Comments and empty lines have left gaps after the rows of their blocks. */
static bool gather_round(Round *round) {
    Table *table = round->table;
    if (!add_new_words(round) ||
        !memory_reserve(table->ctx, &table->landmarks, &table->landmark_capacity,
                        table->landmark_count + round->count, sizeof(Landmark))) {
        return false;
    }
    for (const Block *block = round->blocks; block < round->blocks + round->count; block++) {
        table->landmarks[table->landmark_count++] = (Landmark){table->rows, block->start};
        move_slots(table, table->rows, block->first_row, block->rows);
        table->rows += block->rows;
        table->end = block->reached;
        if (!table->passed.empty) table->passed.empty = block->passed.empty;
        if (!table->passed.comment) table->passed.comment = block->passed.comment;
    }
    return true;
}

/* ---- A pass ---- */

/* Skips the columns that have outgrown their slots, and tells whether the pass is worth going on.
 */
static bool drop_outgrown(Table *table, bool as_matrix) {
    int64_t left = 0;
    for (Column *column = table->columns; column < table->columns + table->dialect.width;
         column++) {
        column->is_skipped |= needed_kind(column) > column->kind;
        left += !column->is_skipped;
    }
    return as_matrix ? left == table->dialect.width : left > 0 || table->chosen_count == 0;
}

static bool read_rounds(Pass *pass) {
    Table *table = pass->round.table;
    Bytes text = table->dialect.text;
    table->rows = table->landmark_count = 0;
    table->end = table->start;
    for (int64_t blocks = table->ctx->threads;
         table->end < bytes_end(text) && table->rows < pass->most_rows;
         blocks = min_int(2 * blocks, pass->most_blocks)) {
        const char *at = table->end;
        if (!read_round(pass, at, blocks) || !check_round(&pass->round) ||
            !gather_round(&pass->round))
            return false;
        input_done_with(table->input, bytes_between(at, table->end));
        if (!drop_outgrown(table, pass->as_matrix)) return true;
        if (pass->most_rows == INT64_MAX)
            report_progress(table->ctx, "loading", table->end - text.start, text.length);
    }
    return reserve_slots(table, pass->as_matrix, 0, 0);
}

/* Gives each column of codes in this pass a vocabulary. */
static bool start_lanes(Round *round) {
    Table *table = round->table;
    for (int64_t i = 0; i < table->dialect.width; i++) {
        Column *column = &table->columns[i];
        if (column->is_skipped || column->kind != SLOT_CODE) continue;
        round->lanes[i].coded = (int32_t)round->coded_count++;
        if (!(column->vocabulary = vocabulary_new(table->ctx))) return false;
    }
    return true;
}

static bool read_pass(Table *table, bool as_matrix, int64_t most_rows) {
    Context *ctx = table->ctx;
    int64_t most_blocks = max_int(USUAL_BLOCKS, 4 * (int64_t)ctx->threads);
    SCOPED_MEMORY Block *blocks = memory_zeroed(ctx, (size_t)most_blocks, sizeof *blocks);
    SCOPED_MEMORY Lane *lanes =
        blocks ? memory_zeroed(ctx, (size_t)table->dialect.width, sizeof *lanes) : NULL;
    Pass pass = {{table, lenient_notation(table), lanes, .blocks = blocks},
                 as_matrix,
                 .most_rows = most_rows,
                 .most_blocks = most_blocks};
    if (!lanes || !start_lanes(&pass.round)) return false;
    int64_t coded = pass.round.coded_count;
    SCOPED_MEMORY NewWords *lists =
        memory_zeroed(ctx, (size_t)(most_blocks * coded), sizeof *lists);
    if (!lists) return false;
    for (int64_t i = 0; i < most_blocks; i++) blocks[i].new_words = lists + i * coded;
    bool is_read = read_rounds(&pass);
    for (int64_t i = 0; i < most_blocks * coded; i++) memory_free(lists[i].words);
    return is_read;
}

/* Gives each column the kind that it needs, and tells whether any is yet to be read. */
static bool widen_columns(Table *table, bool as_matrix, bool has_read) {
    Column *end = table->columns + table->dialect.width;
    SlotKind widest = SLOT_INTEGER;
    for (Column *column = table->columns; as_matrix && column < end; column++) {
        if (column->kind > widest) widest = column->kind;
        if (needed_kind(column) > widest) widest = needed_kind(column);
    }
    bool has_unread = !has_read;
    for (Column *column = table->columns; column < end; column++) {
        SlotKind kind = as_matrix ? widest : needed_kind(column);
        column->is_skipped = !column->is_wanted || (has_read && kind == column->kind);
        column->kind = kind;
        if (!column->is_skipped) release_column(column);
        has_unread |= !column->is_skipped;
    }
    return has_unread;
}

bool read_body(Table *table, bool as_matrix, int64_t most) {
    release_slots(table);
    for (bool has_read = false; widen_columns(table, as_matrix, has_read); has_read = true) {
        if (as_matrix && table->columns[0].kind > SLOT_REAL) {
            release_slots(table);
            break;
        }
        if (!read_pass(table, as_matrix, most)) return false;
    }
    return true;
}

const char *place_of_cell(const Table *table, const Column *column, int64_t row) {
    const Dialect *dialect = &table->dialect;
    const Landmark *near = table->landmarks + table->landmark_count - 1;
    while (near->row > row) near--;
    const char *end = bytes_end(dialect->text),
               *at = next_row(dialect, near->start, end, &(Passed){0});
    for (int64_t i = near->row; i < row; i++) {
        at = next_line(dialect->text, measure_row(dialect, at).after.at);
        at = next_row(dialect, at, end, &(Passed){0});
    }
    Cursor cursor = {.at = at};
    for (const Column *before = table->columns; before < column; before++)
        next_cell(dialect, &cursor, &(Cell){0});
    return cursor.at;
}
