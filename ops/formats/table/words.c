/* Text becomes codes in two steps. While the threads read a round, the vocabularies stand still, so
 * each looks its cells up with no lock, and lists those that it does not find. Then each column
 * adds its own, in the order of the file. A column of a few labels soon has none to add. */
#include "ops/formats/table/blocks.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"

#include <stdatomic.h>

void seek_words(const Lane *lane, Block *block) {
    NewWords *list = &block->new_words[lane->coded];
    int64_t count = list->count - list->sought;
    if (count <= 0) return;
    const NewWord *words = list->words + list->sought;
    int32_t *codes = (int32_t *)(void *)lane->slots + block->first_row, found[WORD_BATCH];
    Bytes strings[WORD_BATCH];
    for (int64_t i = 0; i < count; i++) strings[i] = (Bytes){words[i].start, words[i].length};
    if (lane->vocabulary) vocabulary_find_many(lane->vocabulary, count, strings, found);
    for (int64_t i = 0; i < count; i++) {
        if (lane->vocabulary && found[i] != NO_CODE && !words[i].has_escapes) {
            codes[words[i].row] = found[i];
            continue;
        }
        if (!bytes_are_utf8(strings[i]))
            take_note(lane->column, NOTE_NOT_UTF8, words[i].start - !!words[i].quote);
        list->words[list->sought++] = words[i];
    }
    list->count = list->sought;
}

bool make_room_for_word(const Lane *lane, Block *block) {
    NewWords *list = &block->new_words[lane->coded];
    seek_words(lane, block);
    if (!memory_reserve(NULL, &list->words, &list->capacity, list->count + WORD_BATCH,
                        sizeof *list->words))
        block->lacks_memory = true;
    return !block->lacks_memory;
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
    Bytes strings[WORD_BATCH];
    int32_t found[WORD_BATCH];
    for (int64_t done = 0, count; done < list->count; done += max_int(count, 1)) {
        const NewWord *words = list->words + done;
        int64_t most = min_int(WORD_BATCH, list->count - done);
        for (count = 0; count < most && !words[count].has_escapes; count++)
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
