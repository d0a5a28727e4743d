/* The text is cut at line ends, and each block's lines are counted, which tells every thread where
 * its rows go. A cut may fall inside quotes. Reading shows that, and the cuts are then made again.
 */
#include "ops/formats/table/blocks.h"

#include "ops/base/parallel.h"

enum { BLOCK_BYTES = 128 << 10 };

static void count_block(void *job, int64_t task, int worker) {
    (void)worker;
    const Round *round = job;
    Block *block = &round->blocks[task];
    int64_t length = block->end - block->start;
    int64_t lines =
        count_line_ends(block->start, block->end) + (length > 0 && !is_line_end(block->end[-1]));
    block->room = min_int(lines, length / round->table->dialect.width + 1);
}

/* The start of the first row from `wanted` on, for an `at` that starts one. */
static const char *row_from(const Dialect *dialect, const char *at, const char *wanted) {
    while ((at = next_row(dialect, at, wanted, &(Passed){0})) < wanted)
        at = next_line(dialect->text, measure_row(dialect, at).after.at);
    return at;
}

bool cut_blocks(Round *round, Bytes stretch, int64_t most, bool aligns) {
    const Dialect *dialect = &round->table->dialect;
    const char *at = stretch.start, *end = bytes_end(stretch);
    for (round->count = 0; round->count < most && at < end;) {
        Block *block = &round->blocks[round->count++];
        const char *cut = next_line(dialect->text, at + min_int(end - at, BLOCK_BYTES) - 1);
        *block =
            (Block){at, aligns ? row_from(dialect, at, cut) : cut, .new_words = block->new_words};
        at = block->end;
    }
    return parallel_run(round->table->ctx, round->count, at - stretch.start, count_block, round);
}

bool blocks_were_aligned(const Round *round) {
    for (const Block *block = round->blocks; block + 1 < round->blocks + round->count; block++) {
        if (block->bad_row) break;
        if (block->reached != block->end) return false;
    }
    return true;
}
