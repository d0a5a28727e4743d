/* Fisher and Yates's shuffle, stopped after the positions that are wanted. The partners of a block
 * of positions are drawn and prefetched before any is swapped. When few of many are wanted, only
 * the entries that have been moved are kept, in a hash table; the result is the same. */
#include "ops/random/random.h"

#include "ops/base/memory.h"

#include <string.h>

typedef struct {
    int64_t position, value; /* Position 0 is never a later partner, so it marks a free entry. */
} Moved;

typedef struct {
    Draw draw;
    int64_t n, count;
    int64_t *deck; /* All n, or NULL to use `moved`. */
    Moved *moved;
    int table_bits;
} Shuffle;

static Moved *find_moved(const Shuffle *shuffle, int64_t position) {
    uint64_t at = (uint64_t)position * 0x9e3779b97f4a7c15U >> (64 - shuffle->table_bits);
    while (shuffle->moved[at].position && shuffle->moved[at].position != position) {
        at = (at + 1) & (((uint64_t)1 << shuffle->table_bits) - 1);
    }
    return &shuffle->moved[at];
}

/* Takes the value at `partner`, and leaves there the value at `position`. */
static int64_t take(const Shuffle *shuffle, int64_t position, int64_t partner) {
    if (shuffle->deck) {
        int64_t taken = shuffle->deck[partner];
        shuffle->deck[partner] = shuffle->deck[position];
        return taken;
    }
    const Moved *here = find_moved(shuffle, position);
    Moved *there = find_moved(shuffle, partner);
    int64_t taken = there->position ? there->value : partner;
    *there = (Moved){partner, here->position ? here->value : position};
    return taken;
}

static void deal_block(const Shuffle *shuffle, int64_t first_element, int64_t start, int64_t *out) {
    uint64_t partners[SOURCE_BLOCK];
    int64_t count = min_int(SOURCE_BLOCK, shuffle->count - start);
    draw_first_words(shuffle->draw, first_element + start, count, partners);
    for (int64_t i = 0; i < count; i++) {
        int64_t at = start + i;
        partners[i] =
            at + draw_up_to(&shuffle->draw, first_element + at, partners[i], shuffle->n - 1 - at);
        if (shuffle->deck) __builtin_prefetch(shuffle->deck + partners[i], 1);
    }
    for (int64_t i = 0; i < count; i++) out[start + i] = take(shuffle, start + i, partners[i]);
}

static bool deal_row(Context *ctx, const Shuffle *shuffle, int64_t row, int64_t *out) {
    if (shuffle->deck) {
        for (int64_t i = 0; i < shuffle->n; i++) shuffle->deck[i] = i;
    } else {
        memset(shuffle->moved, 0, sizeof(Moved) << shuffle->table_bits);
    }
    int64_t even_count = shuffle->count + shuffle->count % 2;
    for (int64_t start = 0; start < shuffle->count; start += SOURCE_BLOCK) {
        if (!keep_going(ctx)) return false;
        deal_block(shuffle, row * even_count, start, out);
    }
    return true;
}

Tensor *random_arrangements(Context *ctx, int64_t rows, int64_t n, int64_t count) {
    if (count > n) {
        fail(ctx, "cannot take %lld of %lld items without replacement", (long long)count,
             (long long)n);
        hint(ctx, "replace=True lets an item come up more than once");
        return NULL;
    }
    SCOPED_TENSOR result = tensor_new(ctx, DTYPE_INT64, 2, (int64_t[]){rows, count});
    if (!result) return NULL;
    Shuffle shuffle = {.n = n, .count = count, .table_bits = 65 - __builtin_clzll(count | 1)};
    bool whole = count == n, sparse = count < n / 16;
    SCOPED_MEMORY void *scratch =
        sparse ? memory_alloc(ctx, (size_t)1 << shuffle.table_bits, sizeof(Moved))
               : memory_alloc(ctx, whole ? 0 : n, sizeof(int64_t));
    if (!scratch || !draw_next(ctx, &shuffle.draw)) return NULL;
    shuffle.moved = scratch;
    for (int64_t row = 0; row < rows && count > 0; row++) {
        int64_t *out = (int64_t *)(void *)result->data + row * count;
        shuffle.deck = whole ? out : sparse ? NULL : scratch;
        if (!deal_row(ctx, &shuffle, row, out)) return NULL;
    }
    return tensor_retain(result);
}
