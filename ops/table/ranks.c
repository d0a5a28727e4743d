/* Each row first gets a slot: for integers from a narrow range its distance from the lowest, and
 * else its key's number in a hash table. The slots in use are then put in order, and the rows look
 * up their ranks. */
#include "ops/table/ranks.h"

#include "ops/base/memory.h"
#include "ops/index/index.h"
#include "ops/offsets.h"
#include "ops/reduce/reduce.h"
#include "ops/sort/sort.h"
#include "ops/text/recode.h"

#include <math.h>

enum { PREFETCHED = 16, ROWS_BETWEEN_CHECKS = 1 << 16 };

static Formula *integer(Context *ctx, int64_t value) {
    return formula_of_scalar(ctx, scalar_int(value));
}

/* ---- A narrow range ---- */

/* Sets *span to 0 if there is none. */
static bool find_span(Context *ctx, Tensor *keys, int64_t *lowest, int64_t *span) {
    *span = 0;
    if (keys->size == 0 || dtype_promote(keys->dtype, DTYPE_INT64) != DTYPE_INT64) return true;
    Scalar low, high;
    if (!formula_reduce_all(ctx, formula_of(ctx, keys), REDUCE_MIN, &low) ||
        !formula_reduce_all(ctx, formula_of(ctx, keys), REDUCE_MAX, &high))
        return false;
    *lowest = low.integer >= 0 && low.integer <= high.integer / 2 ? 0 : low.integer;
    uint64_t distance = (uint64_t)high.integer - (uint64_t)*lowest;
    if (distance < (uint64_t)min_int(4 * keys->size, INT32_MAX)) *span = (int64_t)distance + 1;
    return true;
}

static Tensor *distances_from(Context *ctx, Tensor *keys, int64_t lowest) {
    Formula *x = formula_of(ctx, keys);
    if (lowest)
        x = formula_binary(ctx, OP_SUBTRACT, formula_cast(ctx, x, DTYPE_INT64),
                           integer(ctx, lowest));
    SCOPED_TENSOR slots = formula_store(ctx, formula_cast(ctx, x, DTYPE_INT32));
    return slots ? tensor_contiguous(ctx, slots) : NULL;
}

/* Sets table[slot] to its first row plus one, and counts the slots in use. */
static int64_t find_firsts(const Tensor *slots, int32_t *table, int64_t span) {
    const int32_t *slot = codes_of(slots);
    int64_t used = 0;
    for (int32_t row = 0; row < slots->size && used < span; row++) {
        if (table[slot[row]]) continue;
        table[slot[row]] = row + 1;
        used++;
    }
    return used;
}

static bool rank_by_range(Context *ctx, Tensor *slots, int64_t span, Tensor **ranks,
                          Tensor **firsts) {
    SCOPED_MEMORY int32_t *table = memory_zeroed(ctx, span, sizeof *table);
    SCOPED_TENSOR rows =
        table ? tensor_vector(ctx, DTYPE_INT64, find_firsts(slots, table, span)) : NULL;
    if (!rows) return false;
    for (int32_t slot = 0, rank = 0; slot < span; slot++) {
        if (!table[slot]) continue;
        integers_of(rows)[rank] = table[slot] - 1;
        table[slot] = rank++;
    }
    *ranks =
        rows->size == span ? tensor_retain(slots) : codes_look_up(ctx, slots, DTYPE_INT32, table);
    if (*ranks) *firsts = tensor_retain(rows);
    return *ranks != NULL;
}

/* ---- Hashing ---- */

typedef struct {
    int64_t key;
    int32_t number; /* Counts from 1, in order of appearance. */
    int32_t first;
} Entry;

typedef struct {
    Entry *entries;
    int bits;
    int32_t count;
} KeyTable;

static void key_table_free(KeyTable *table) {
    memory_free(table->entries);
}

static inline uint64_t home_of(const KeyTable *table, int64_t key) {
    uint64_t mixed = (uint64_t)key * 0x9e3779b97f4a7c15U;
    return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U >> (64 - table->bits);
}

static inline Entry *entry_for(const KeyTable *table, int64_t key) {
    uint64_t at = home_of(table, key), mask = ((uint64_t)1 << table->bits) - 1;
    while (table->entries[at].number && table->entries[at].key != key) at = (at + 1) & mask;
    return &table->entries[at];
}

static bool grow(Context *ctx, KeyTable *table) {
    KeyTable larger = {.bits = table->entries ? table->bits + 1 : 6, .count = table->count};
    if (!(larger.entries = memory_zeroed(ctx, (size_t)1 << larger.bits, sizeof(Entry))))
        return false;
    for (int64_t i = 0; table->entries && i < (int64_t)1 << table->bits; i++) {
        if (table->entries[i].number)
            *entry_for(&larger, table->entries[i].key) = table->entries[i];
    }
    key_table_free(table);
    *table = larger;
    return true;
}

/* Contiguous 64-bit keys whose bits are equal where the keys are. Adding zero makes -0.0 into 0.0.
 */
static Tensor *key_bits(Context *ctx, Tensor *keys) {
    Formula *x = formula_of(ctx, keys);
    if (dtype_is_float(keys->dtype)) {
        x = formula_binary(ctx, OP_ADD, formula_cast(ctx, x, DTYPE_FLOAT64), integer(ctx, 0));
        x = formula_cond(ctx, formula_unary(ctx, OP_ISNAN, formula_of(ctx, keys)),
                         formula_of_scalar(ctx, scalar_float(NAN)), x);
    } else {
        x = formula_cast(ctx, x, DTYPE_INT64);
    }
    SCOPED_TENSOR bits = formula_store(ctx, x);
    return bits ? tensor_contiguous(ctx, bits) : NULL;
}

static bool number_keys(Context *ctx, KeyTable *table, const Tensor *bits, int32_t *slots) {
    const int64_t *keys = integers_of(bits);
    for (int32_t row = 0; row < bits->size; row++) {
        if (2 * (int64_t)table->count >= (int64_t)1 << table->bits && !grow(ctx, table))
            return false;
        if (row % ROWS_BETWEEN_CHECKS == 0 && !keep_going(ctx)) return false;
        if (row < bits->size - PREFETCHED)
            __builtin_prefetch(&table->entries[home_of(table, keys[row + PREFETCHED])]);
        Entry *entry = entry_for(table, keys[row]);
        if (!entry->number) *entry = (Entry){keys[row], ++table->count, row};
        slots[row] = entry->number - 1;
    }
    return true;
}

/* Fills the slots, and gives the first row of each. */
static Tensor *slots_by_hashing(Context *ctx, Tensor *keys, Tensor *slots) {
    SCOPED_TENSOR bits = key_bits(ctx, keys);
    __attribute__((cleanup(key_table_free))) KeyTable table = {0};
    if (!bits || !grow(ctx, &table) || !number_keys(ctx, &table, bits, codes_of(slots)))
        return NULL;
    Tensor *rows = tensor_vector(ctx, DTYPE_INT64, table.count);
    for (int64_t i = 0; rows && i < (int64_t)1 << table.bits; i++) {
        Entry entry = table.entries[i];
        if (entry.number) integers_of(rows)[entry.number - 1] = entry.first;
    }
    return rows;
}

static bool rank_by_hashing(Context *ctx, Tensor *keys, Tensor **ranks, Tensor **firsts) {
    SCOPED_TENSOR slots = tensor_vector(ctx, DTYPE_INT32, keys->size);
    SCOPED_TENSOR rows = slots ? slots_by_hashing(ctx, keys, slots) : NULL;
    SCOPED_TENSOR distinct = rows ? index_rows(ctx, keys, rows) : NULL;
    SCOPED_TENSOR order = distinct ? tensor_argsort(ctx, distinct, 0, false) : NULL;
    SCOPED_TENSOR sorted_rows = order ? index_rows(ctx, rows, order) : NULL;
    SCOPED_MEMORY int32_t *table =
        sorted_rows ? memory_alloc(ctx, order->size, sizeof *table) : NULL;
    if (!table) return false;
    for (int32_t rank = 0; rank < order->size; rank++) table[integers_of(order)[rank]] = rank;
    *ranks = codes_look_up(ctx, slots, DTYPE_INT32, table);
    if (*ranks) *firsts = tensor_retain(sorted_rows);
    return *ranks != NULL;
}

bool rank_keys(Context *ctx, Tensor *keys, Tensor **ranks, Tensor **firsts) {
    if (tensor_rank(keys) != 1 || dtype_is_complex(keys->dtype)) {
        return fail(ctx, "keys are a vector of real numbers, text or dates, not %s of shape %s",
                    dtype_name(keys->dtype), tensor_shape_text(keys).text);
    }
    if (keys->size >= INT32_MAX) return fail(ctx, "keys are for at most %d rows", INT32_MAX - 1);
    int64_t lowest, span;
    if (!find_span(ctx, keys, &lowest, &span)) return false;
    if (span == 0) return rank_by_hashing(ctx, keys, ranks, firsts);
    SCOPED_TENSOR slots = distances_from(ctx, keys, lowest);
    return slots && rank_by_range(ctx, slots, span, ranks, firsts);
}
