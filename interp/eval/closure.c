#include "interp/eval/closure.h"

#include "interp/values/version.h"
#include "ops/base/memory.h"

static void free_reference(Object *self) {
    value_release(((Reference *)self)->kept);
    memory_give(self, sizeof(Reference));
}

static Value reference_to(Frame *frame, Value *cell) {
    static const ObjectType type = {.free = free_reference};
    Reference *reference = frame->references;
    while (reference && reference->cell != cell) reference = reference->next;
    if (!reference) {
        if (!(reference = memory_take(context_of(frame), sizeof *reference))) return FAILED;
        *reference = (Reference){{1, &type, "cell"}, cell, UNBOUND, frame->references};
        frame->references = reference;
    }
    return value_retain(value_object(&reference->object));
}

void close_references(Frame *frame, const Value *cell) {
    for (Reference **link = &frame->references, *reference; (reference = *link);) {
        if (cell && reference->cell != cell) {
            link = &reference->next;
            continue;
        }
        *link = reference->next;
        reference->kept = value_retain(*reference->cell);
        reference->cell = &reference->kept;
        value_release(value_object(&reference->object));
    }
}

static Value captured(Frame *frame, Capture capture, bool by_reference) {
    Value *cell = &frame->slots[capture.outer_slot];
    if (by_reference)
        return capture.outer_is_reference ? value_retain(*cell) : reference_to(frame, cell);
    if (capture.outer_is_reference) cell = ((Reference *)cell->object)->cell;
    return value_recall(context_of(frame), cell) ? value_retain(*cell) : FAILED;
}

Value closure_new(Frame *frame, const Prototype *prototype) {
    Function *function = memory_take(context_of(frame), function_size(prototype));
    if (!function) return FAILED;
    *function = (Function){1, prototype};
    program_retain(prototype->program);
    Value *value = function->values, result = {.kind = VALUE_FUNCTION, .function = function};
    bool whole = true;
    for (int i = 0; i < prototype->signature.count; i++) *value++ = UNBOUND;
    for (int i = 0; i < prototype->capture_count; i++)
        whole &= !failed(*value++ = captured(frame, prototype->captures[i], prototype->is_python));
    if (!whole) cell_set(&result, FAILED);
    return result;
}
