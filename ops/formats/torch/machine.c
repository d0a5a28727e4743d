#include "ops/formats/torch/machine.h"

#include "ops/base/memory.h"

bool machine_damaged(Machine *self) {
    return fail(self->ctx, "its pickle is %s", self->cursor->is_cut ? "cut short" : "damaged");
}

bool machine_push(Machine *self, Pickled *object) {
    if (!memory_reserve(self->ctx, &self->stack, &self->stack_capacity, self->depth + 1,
                        sizeof object)) {
        return false;
    }
    self->stack[self->depth++] = object;
    return true;
}

bool machine_push_new(Machine *self, Pickled fields) {
    Pickled *object = memory_alloc(self->ctx, 1, sizeof *object);
    if (!object) return false;
    *object = fields;
    object->previous = self->pickles->last;
    self->pickles->last = object;
    return machine_push(self, object);
}

Pickled **machine_top(Machine *self, int64_t count) {
    bool is_there = count <= self->depth;
    for (int64_t i = 1; is_there && i <= count; i++) is_there = self->stack[self->depth - i];
    if (is_there) return self->stack + self->depth - count;
    machine_damaged(self);
    return NULL;
}

Pickled **machine_pop(Machine *self, int64_t count) {
    Pickled **objects = machine_top(self, count);
    if (objects) self->depth -= count;
    return objects;
}

int64_t machine_remove_mark(Machine *self) {
    int64_t mark = self->depth - 1;
    while (mark >= 0 && self->stack[mark]) mark--;
    if (mark < 0) return machine_damaged(self) - 1;
    int64_t count = --self->depth - mark;
    memmove(self->stack + mark, self->stack + mark + 1, (size_t)count * sizeof(Pickled *));
    return count;
}

/* Picklers number from 0 or 1 up, so the memo is no larger than the pickle. */
bool machine_remember(Machine *self, uint64_t index) {
    Pickled **object = machine_top(self, 1);
    if (!object) return false;
    if (index > (uint64_t)self->pickles->steps) return machine_damaged(self);
    if (!memory_reserve(self->ctx, &self->memo, &self->memo_capacity, (int64_t)index + 1,
                        sizeof(Pickled *))) {
        return false;
    }
    while (self->memo_count <= (int64_t)index) self->memo[self->memo_count++] = NULL;
    self->memo[index] = *object;
    return true;
}

bool machine_recall(Machine *self, uint64_t index) {
    bool is_known = index < (uint64_t)self->memo_count && self->memo[index];
    return is_known ? machine_push(self, self->memo[index]) : machine_damaged(self);
}

bool machine_add_items(Machine *self, int64_t count, bool are_pairs) {
    Pickled **objects = count >= 0 ? machine_top(self, count + 1) : NULL;
    if (!objects) return false;
    Pickled *whole = objects[0];
    if (whole->kind == PICKLED_CALL && whole->count == 0) whole->has_pairs = are_pairs;
    bool takes_items =
        whole->kind == PICKLED_LIST || whole->kind == PICKLED_DICT || whole->kind == PICKLED_CALL;
    if (!takes_items || whole->has_pairs != are_pairs || (are_pairs && count % 2))
        return machine_damaged(self);
    if (!memory_reserve(self->ctx, &whole->items, &whole->capacity, whole->count + count,
                        sizeof whole)) {
        return false;
    }
    for (int64_t i = 1; i <= count; i++) whole->items[whole->count++] = objects[i];
    self->depth -= count;
    return true;
}

bool machine_gather(Machine *self, PickledKind kind, int64_t count) {
    if (count < 0 || !machine_push_new(self, (Pickled){kind, .has_pairs = kind == PICKLED_DICT}))
        return false;
    Pickled **objects = machine_pop(self, count + 1);
    if (!objects) return false;
    Pickled *whole = objects[count];
    if (whole->has_pairs && count % 2) return machine_damaged(self);
    if (count > 0) {
        whole->items = memory_alloc(self->ctx, (size_t)count, sizeof whole);
        if (!whole->items) return false;
        memcpy(whole->items, objects, (size_t)count * sizeof whole);
        whole->count = whole->capacity = count;
    }
    return machine_push(self, whole);
}
