/* Freeing without recursion, however deep values nest. A container that has lost its last reference
 * waits in a queue, linked through the count that it no longer needs. */
#include "interp/values/function.h"
#include "interp/values/object.h"
#include "interp/values/traced.h"
#include "ops/base/memory.h"
#include "ops/discard.h"
#include "ops/tagged/tagged.h"

#include <string.h>

typedef struct {
    List *lists;
    Dict *dicts;
    Function *functions;
} Queues;

_Static_assert(sizeof(void *) <= sizeof(int64_t), "a link must fit in a reference count");

static void enqueue(void *queue, void *object) {
    memcpy(object, queue, sizeof(void *));
    memcpy(queue, &object, sizeof(void *));
}

static void *dequeue(void *queue) {
    void *object;
    memcpy(&object, queue, sizeof(void *));
    memcpy(queue, object, sizeof(void *));
    return object;
}

static inline void drop(Queues *queues, Value value) {
    if (value.kind < VALUE_TENSOR) return;
    if (*value.refs > 1) {
        --*value.refs;
        return;
    }
    switch (value.kind) {
    case VALUE_LIST: enqueue(&queues->lists, value.list); break;
    case VALUE_DICT: enqueue(&queues->dicts, value.dict); break;
    case VALUE_FUNCTION: enqueue(&queues->functions, value.function); break;
    case VALUE_TAGGED: tagged_release(value.tagged); break;
    case VALUE_TRACED: traced_free(value.traced); break;
    case VALUE_FORMULA: formula_release(value.formula); break;
    case VALUE_OBJECT:
        drop(queues, value.object->drained);
        value.object->type->free(value.object);
        break;
    case VALUE_DEFERRED: value.deferred->free(value.deferred); break;
    case VALUE_RANGE:
    case VALUE_SLICE: memory_give(value.range, sizeof *value.range); break;
    case VALUE_STRING:
        memory_give(value.string, sizeof(String) + (size_t)value.string->length + 1);
        break;
    default: tensor_discard(value.tensor);
    }
}

static void free_list(Queues *queues, List *list) {
    for (int64_t i = 0; i < list->count; i++) drop(queues, list->items[i]);
    list_free_block(list);
    memory_give(list, sizeof *list);
}

static void free_dict(Queues *queues, Dict *dict) {
    for (int64_t i = 0; i < dict->count; i++) {
        drop(queues, dict->entries[i].key);
        drop(queues, dict->entries[i].value);
    }
    drop(queues, dict->note);
    if (dict->keys) {
        dict->keys->keys_of = NULL;
        drop(queues, (Value){.kind = VALUE_LIST, .list = dict->keys});
    }
    memory_free(dict->entries);
    memory_free(dict->table);
    memory_give(dict, sizeof *dict);
}

static void free_function(Queues *queues, Function *function) {
    const Prototype *prototype = function->prototype;
    for (int i = 0; i < function_value_count(prototype); i++) drop(queues, function->values[i]);
    if (function->attributes) drop(queues, (Value){VALUE_DICT, .dict = function->attributes});
    memory_give(function, function_size(prototype));
    program_release(prototype->program);
}

void value_free(Value value) {
    if (value.kind == VALUE_TENSOR) {
        tensor_discard(value.tensor);
        return;
    }
    Queues queues = {0};
    drop(&queues, value);
    while (queues.lists || queues.dicts || queues.functions) {
        if (queues.lists) free_list(&queues, dequeue(&queues.lists));
        if (queues.dicts) free_dict(&queues, dequeue(&queues.dicts));
        if (queues.functions) free_function(&queues, dequeue(&queues.functions));
    }
}
