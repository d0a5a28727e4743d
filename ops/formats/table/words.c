/* Text becomes codes in two steps. While the threads read a round, the vocabularies stand still, so
 * each looks its cells up with no lock, and lists those that it does not find. Then each column
 * adds its own, in the order of the file. A column of a few labels soon has none to add. */
#include "ops/formats/table/blocks.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"

#include <stdatomic.h>

enum { BATCH = 256 };

void keep_new_word(const Lane *lane, Block *block, int64_t row, Cell cell) {
    NewWords *list = &block->new_words[lane->coded];
    if (!bytes_are_utf8(cell.text))
        take_note(lane->column, NOTE_NOT_UTF8, cell.text.start - !!cell.quote);
    if (list->count < list->capacity ||
        memory_reserve(NULL, &list->words, &list->capacity, list->count + 1, sizeof *list->words)) {
        list->words[list->count++] = (NewWord){cell.text.start, cell.text.length,
                                               (int32_t)(row - block->first_row), cell.quote};
    } else {
        block->lacks_memory = true;
    }
}

static bool has_escapes(const NewWord *word) {
    return word->length > 0 &&
           (*word->start == '\'' ||
            (word->quote && memchr(word->start, word->quote, (size_t)word->length)));
}

static bool add_escaped(const Dialect *dialect, Vocabulary *vocabulary, const NewWord *word,
                        int32_t *codes) {
    SCOPED_TEXT text = {0};
    append_cell(dialect, &text, (Cell){{word->start, word->length}, word->quote});
    codes[word->row] =
        text.failed ? NO_CODE : vocabulary_add(NULL, vocabulary, bytes_of_text(&text));
    return codes[word->row] != NO_CODE;
}

static bool add_list(const Dialect *dialect, Vocabulary *vocabulary, const NewWords *list,
                     int32_t *codes) {
    Bytes strings[BATCH];
    int32_t found[BATCH];
    for (int64_t done = 0, count; done < list->count; done += max_int(count, 1)) {
        const NewWord *words = list->words + done;
        int64_t most = min_int(BATCH, list->count - done);
        for (count = 0; count < most && !has_escapes(&words[count]); count++)
            strings[count] = (Bytes){words[count].start, words[count].length};
        if (count == 0 ? !add_escaped(dialect, vocabulary, words, codes)
                       : !vocabulary_add_many(NULL, vocabulary, count, strings, found)) {
            return false;
        }
        for (int64_t i = 0; i < count; i++) codes[words[i].row] = found[i];
    }
    return true;
}

typedef struct {
    const Round *round;
    atomic_bool lacks_memory;
} Adding;

static void add_to_column(void *job, int64_t task, int worker) {
    (void)worker;
    Adding *adding = job;
    const Round *round = adding->round;
    Lane *lane = &round->lanes[task];
    Column *column = lane->column;
    if (column->is_skipped || column->kind != SLOT_CODE) return;
    int64_t rows = 0, known = column->vocabulary->count;
    for (const Block *block = round->blocks; block < round->blocks + round->count; block++) {
        if (block->lacks_memory ||
            !add_list(&round->table->dialect, column->vocabulary, &block->new_words[lane->coded],
                      codes_of(column->room) + block->first_row)) {
            adding->lacks_memory = true;
            return;
        }
        rows += block->rows;
    }
    bool are_mostly_new = 4 * (column->vocabulary->count - known) > 3 * rows;
    lane->vocabulary = are_mostly_new || !column->vocabulary->slots ? NULL : column->vocabulary;
}

bool add_new_words(Round *round) {
    enum { COST = 16 }; /* Of a word, in elements. */
    Table *table = round->table;
    Adding adding = {.round = round};
    int64_t count = 0;
    for (const Block *block = round->blocks; block < round->blocks + round->count; block++) {
        for (int64_t i = 0; i < round->coded_count; i++) count += block->new_words[i].count;
    }
    if (round->coded_count == 0) return true;
    return parallel_run(table->ctx, table->dialect.width, round->coded_count > 1 ? COST * count : 0,
                        add_to_column, &adding) &&
           (!adding.lacks_memory || fail_memory(table->ctx, 0));
}
