/* Rolling quantiles, by Suomela's method. Each block of the window's length is sorted once, and
 * threaded on a linked list. The window is two such lists: one loses a node at each step, and the
 * next gains one. A cursor in each parts the small numbers from the rest, and moves by a node or
 * so. Only the vectorised sort costs more than constant time for a step. */
#include "ops/kernels/sort.h"
#include "ops/signal/stretch.h"

#include <math.h>
#include <string.h>

/* Nodes are numbered by rank, from 1. Those at both ends have keys beyond any number's. */
typedef struct {
    int64_t key;
    int32_t previous, next;
} Node;

enum { GAP = 0 }; /* The rank of a NaN. */

typedef struct {
    Node *nodes;
    int32_t *ranks; /* Of each step. */
    int32_t cursor; /* The first node that is not small. */
    int32_t count;  /* Of numbers. */
} Block;

typedef struct {
    Block leaving, entering; /* On a tie, a node of the first counts as the smaller. */
    int64_t count, small;
} Window;

static int64_t block_bytes(int64_t window) {
    return (window + 2) * (int64_t)sizeof(Node) + (window + window % 2) * (int64_t)sizeof(int32_t);
}

int64_t quantile_scratch_bytes(int64_t window) {
    return 2 * block_bytes(window) + window * (int64_t)sizeof(int64_t);
}

/* ---- Sorting a block ---- */

static inline int64_t key_of(double x) {
    int64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits ^ ((bits >> 63) & INT64_MAX);
}

static inline double number_of(int64_t key) {
    double x;
    key ^= (key >> 63) & INT64_MAX;
    memcpy(&x, &key, sizeof x);
    return x;
}

static int bits_of(int64_t count) {
    return 64 - __builtin_clzll((uint64_t)count | 1);
}

static void sort_slots(int64_t *slots, int64_t count) {
    KeySpan all = {
        .count = count, .low = INT64_MIN, .high = INT64_MAX, .patience = 2 * bits_of(count)};
    sort64_kernels()->sort(slots, all);
}

/* Sorts the positions of x's numbers into the `low` bits of the slots, and counts them. They ride
 * in place of each key's last bits, which then settle any ties. */
static int32_t sort_positions(int64_t *slots, const double *x, int64_t length, int64_t low) {
    int32_t count = 0;
    for (int64_t i = 0; i < length; i++) {
        slots[count] = (key_of(x[i]) & ~low) | i;
        count += !isnan(x[i]);
    }
    sort_slots(slots, count);
    for (int64_t first = 0, end; first < count - 1; first = end) {
        for (end = first + 1; end < count && slots[end] <= (slots[first] | low);) end++;
        if (end - first == 1) continue;
        for (int64_t i = first; i < end; i++) {
            slots[i] = (key_of(x[slots[i] & low]) & low) << 32 | (slots[i] & low);
        }
        sort_slots(slots + first, end - first);
    }
    return count;
}

static void block_fill(Block *block, const double *x, int64_t length, int64_t *slots) {
    int64_t low = ((int64_t)1 << bits_of(length)) - 1;
    int32_t count = block->count = sort_positions(slots, x, length, low);
    if (count < length) memset(block->ranks, GAP, (size_t)length * sizeof(int32_t));
    for (int32_t rank = 1; rank <= count; rank++) {
        int64_t position = slots[rank - 1] & low;
        block->ranks[position] = rank;
        block->nodes[rank] = (Node){key_of(x[position]), rank - 1, rank + 1};
    }
    block->nodes[0] = (Node){INT64_MIN, 0, 1};
    block->nodes[count + 1] = (Node){INT64_MAX, count, count + 1};
    block->cursor = count + 1;
}

/* ---- Sliding ---- */

/* A node keeps its own links, so removals can be undone in reverse order. */
static inline void unlink_node(Node *nodes, int32_t rank) {
    Node node = nodes[rank];
    nodes[node.previous].next = node.next;
    nodes[node.next].previous = node.previous;
}

static void block_hide(const Block *block, int64_t length) {
    for (int64_t i = length - 1; i >= 0; i--) {
        if (block->ranks[i] != GAP) unlink_node(block->nodes, block->ranks[i]);
    }
}

static inline int64_t cursor_key(const Block *block) {
    return block->nodes[block->cursor].key;
}

static inline void leave(Window *window, int32_t rank) {
    Block *block = &window->leaving;
    if (rank == GAP) return;
    unlink_node(block->nodes, rank);
    window->count--;
    window->small -= rank < block->cursor;
    block->cursor = rank == block->cursor ? block->nodes[rank].next : block->cursor;
}

static inline void enter(Window *window, int32_t rank) {
    Block *block = &window->entering;
    if (rank == GAP) return;
    Node node = block->nodes[rank];
    block->nodes[node.previous].next = block->nodes[node.next].previous = rank;
    bool is_before = rank < block->cursor, is_small = node.key < cursor_key(&window->leaving);
    window->count++;
    window->small += is_before & is_small;
    block->cursor = (is_before & !is_small) ? rank : block->cursor;
}

/* Takes a or b by arithmetic, since the choice is as good as random. */
static inline int32_t either(bool first, int32_t a, int32_t b) {
    return b ^ ((a ^ b) & -(int32_t)first);
}

static inline void advance(Window *window) {
    Block *a = &window->leaving, *b = &window->entering;
    bool in_a = cursor_key(a) <= cursor_key(b);
    a->cursor = either(in_a, a->nodes[a->cursor].next, a->cursor);
    b->cursor = either(in_a, b->cursor, b->nodes[b->cursor].next);
    window->small++;
}

static inline void retreat(Window *window) {
    Block *a = &window->leaving, *b = &window->entering;
    int32_t before_a = a->nodes[a->cursor].previous, before_b = b->nodes[b->cursor].previous;
    bool in_a = a->nodes[before_a].key > b->nodes[before_b].key;
    a->cursor = either(in_a, before_a, a->cursor);
    b->cursor = either(in_a, b->cursor, before_b);
    window->small--;
}

static inline double least_large(const Window *window) {
    return number_of(min_int(cursor_key(&window->leaving), cursor_key(&window->entering)));
}

static inline double quantile_of(Window *window, double fraction) {
    double place = fraction * (double)(window->count - 1);
    int64_t below = (int64_t)place;
    while (window->small > below) retreat(window);
    while (window->small < below) advance(window);
    double low = least_large(window), part = place - (double)below;
    if (part == 0) return low;
    Window next = *window;
    advance(&next);
    double high = least_large(&next);
    return low == high ? low : low * (1 - part) + high * part;
}

static Block block_in(char *room, int64_t window) {
    Node *nodes = (void *)room;
    return (Block){.nodes = nodes, .ranks = (void *)(nodes + window + 2)};
}

void roll_quantile(const Stretch *stretch) {
    const int64_t size = stretch->window, least = max_int(stretch->rolling->least, 1);
    const double fraction = stretch->rolling->parameter;
    char *room = stretch->scratch;
    int64_t *slots = (void *)(room + 2 * block_bytes(size));
    Block full = block_in(room, size), spare = block_in(room + block_bytes(size), size);
    block_fill(&full, stretch->in, size, slots);
    int64_t small = full.count;
    for (int64_t first = 0; first < stretch->count; first += size) {
        int64_t entries = min_int(size, stretch->count - first - 1);
        block_fill(&spare, stretch->in + first + size, entries, slots);
        block_hide(&spare, entries);
        Window window = {full, spare, full.count, small};
        for (int64_t i = 0; i < size; i++) {
            stretch->out[first + i] = window.count >= least ? quantile_of(&window, fraction) : NAN;
            if (i == entries) return;
            leave(&window, window.leaving.ranks[i]);
            enter(&window, window.entering.ranks[i]);
        }
        full = window.entering;
        spare = window.leaving;
        small = window.small;
    }
}
