/* The two moves of Python's heapq. They compare the pairs that CPython does, which decides the
 * order of equal items. */
#include "interp/python/python.h"
#include "interp/values/ordering.h"

static bool find_if_less(const Call *call, int64_t first, int64_t second, bool *is_less) {
    const Value *items = call->args[0].list->items;
    int order = 0;
    bool found = value_order(call->ctx, items[first], items[second], &order);
    *is_less = order < 0;
    return found;
}

static void exchange(List *heap, int64_t a, int64_t b) {
    Value held = heap->items[a];
    heap->items[a] = heap->items[b];
    heap->items[b] = held;
}

static Value rise(const Call *call, int64_t position, int64_t top) {
    for (bool is_less; position > top; position = (position - 1) / 2) {
        if (!find_if_less(call, position, (position - 1) / 2, &is_less)) return FAILED;
        if (!is_less) break;
        exchange(call->args[0].list, position, (position - 1) / 2);
    }
    return NONE;
}

static bool check_heap(const Call *call) {
    Value heap = call->args[0];
    if (!is_python_list(heap))
        return fail(call->ctx, "a heap must be a list, not %s", describe(heap).text);
    return (uint64_t)call->args[1].integer < (uint64_t)heap.list->count ||
           fail(call->ctx, "the heap has no such item");
}

static Value run_rise(const Call *call) {
    return check_heap(call) ? rise(call, call->args[1].integer, 0) : FAILED;
}

static Value run_sink(const Call *call) {
    if (!check_heap(call)) return FAILED;
    List *heap = call->args[0].list;
    int64_t position = call->args[1].integer;
    for (int64_t child; (child = 2 * position + 1) < heap->count; position = child) {
        bool takes_left = true;
        if (child + 1 < heap->count && !find_if_less(call, child, child + 1, &takes_left))
            return FAILED;
        child += !takes_left;
        exchange(heap, position, child);
    }
    return rise(call, position, call->args[1].integer);
}

const Builtin python_heaps_builtins[] = {
    {"_heap_rise(heap, position: int)", run_rise, "Moves an item up to its place."},
    {"_heap_sink(heap, position: int)", run_sink,
     "Moves an item all the way down, and then back up to its place."},
    {0},
};
