/* Python's iterators, which take each item only when it is asked for. */
#include "interp/python/python.h"
#include "interp/values/index_value.h"
#include "ops/base/memory.h"

typedef struct {
    Value source;
    Walk walk;
} Lane;

typedef struct {
    Object object;
    Interp *interp;
    Iteration iteration;
    bool is_strict, has_ended;
    Value function, end;
    int64_t count;
    Lane lanes[];
} Iterator;

static void free_iterator(Object *self) {
    Iterator *iterator = (Iterator *)self;
    value_release(iterator->function);
    value_release(iterator->end);
    for (int64_t i = 0; i < iterator->count; i++) value_release(iterator->lanes[i].source);
    memory_free(iterator);
}

static Value iterator_new(Interp *interp, const ObjectType *type, const char *name, int64_t count,
                          const Value *sources) {
    Context *ctx = &interp->context;
    Iterator *iterator = memory_zeroed(ctx, 1, sizeof *iterator + (size_t)count * sizeof(Lane));
    if (!iterator) return FAILED;
    *iterator = (Iterator){{1, type, name}, interp, .count = count};
    SCOPED_VALUE result = value_object(&iterator->object);
    for (Lane *lane = iterator->lanes; lane < iterator->lanes + count; lane++) {
        lane->source = value_retain(*sources++);
        if (!walk_start_lazily(ctx, &lane->walk, &lane->source)) return FAILED;
    }
    return value_retain(result);
}

/* Iterators can be stacked on one another without limit. */
static bool can_go_on(const Iterator *iterator) {
    return !stack_is_low(&iterator->interp->stack) ||
           fail(&iterator->interp->context, "iterators are nested too deep for the stack");
}

static Value previous_item(Context *ctx, Walk *walk) {
    int64_t position = walk->count - ++walk->position;
    Value source = walk->source;
    if (source.kind == VALUE_DICT)
        return position < source.dict->count ? value_retain(source.dict->entries[position].key)
                                             : UNBOUND;
    if (source.kind == VALUE_LIST && position >= source.list->count) return UNBOUND;
    return value_subscript(ctx, source, 1, &(Value){VALUE_INT, true, {position}});
}

static Value next_of_one(Object *self) {
    Iterator *iterator = (Iterator *)self;
    Context *ctx = &iterator->interp->context;
    Walk *walk = &iterator->lanes->walk;
    if (iterator->has_ended) return UNBOUND;
    bool is_backwards = iterator->iteration == ITERATE_BACKWARDS;
    Value item = !is_backwards                  ? walk_step(ctx, walk)
                 : walk->position < walk->count ? previous_item(ctx, walk)
                                                : UNBOUND;
    iterator->has_ended = item.kind == VALUE_UNBOUND;
    if (item.kind <= VALUE_FAILED || iterator->iteration <= ITERATE_BACKWARDS) return item;
    Value value = value_retain(dict_value(ctx, walk->source.dict, walk->position - 1));
    if (iterator->iteration == ITERATE_PAIRS) return list_of(ctx, 2, (Value[]){item, value});
    value_release(item);
    return value;
}

Value iterator_over(Interp *interp, Value source, Iteration iteration) {
    static const ObjectType type = {free_iterator, next_of_one};
    if (is_iterator(source) && iteration == ITERATE_ITEMS) return value_retain(source);
    bool must_drain = source.kind == VALUE_OBJECT && iteration == ITERATE_BACKWARDS;
    SCOPED_VALUE items =
        must_drain ? value_to_list(&interp->context, source) : value_retain(source);
    Value result = failed(items) ? FAILED : iterator_new(interp, &type, "iterator", 1, &items);
    if (!failed(result)) ((Iterator *)result.object)->iteration = iteration;
    return result;
}

bool iterator_counts_down(Value value, Range *bounds) {
    if (value.kind != VALUE_OBJECT || value.object->type->next != next_of_one || *value.refs > 1)
        return false;
    const Iterator *iterator = (const Iterator *)value.object;
    Value source = iterator->lanes->source;
    if (iterator->iteration != ITERATE_BACKWARDS || iterator->lanes->walk.position ||
        source.kind != VALUE_RANGE)
        return false;
    Range up = source.range->bounds;
    if (up.step != 1 || up.start == INT64_MIN || up.stop == INT64_MIN) return false;
    *bounds = (Range){true, true, up.stop - 1, up.start - 1, -1};
    return true;
}

static Value end_rows(Iterator *iterator, int64_t ended) {
    Context *ctx = &iterator->interp->context;
    bool is_even = ended == 0;
    for (int64_t i = 1; iterator->is_strict && is_even && i < iterator->count; i++) {
        SCOPED_VALUE item = walk_step(ctx, &iterator->lanes[i].walk);
        if (failed(item)) return FAILED;
        is_even = item.kind == VALUE_UNBOUND;
    }
    iterator->has_ended = true;
    if (is_even || !iterator->is_strict) return UNBOUND;
    return fail_value(ctx, "cannot zip sources of different lengths with strict=True");
}

static Value next_row(Object *self) {
    Iterator *iterator = (Iterator *)self;
    Context *ctx = &iterator->interp->context;
    if (iterator->has_ended || iterator->count == 0) return UNBOUND;
    SCOPED_VALUE row = can_go_on(iterator) ? list_new(ctx, iterator->count) : FAILED;
    for (int64_t i = 0; i < iterator->count && !failed(row); i++) {
        Value item = walk_step(ctx, &iterator->lanes[i].walk);
        if (item.kind == VALUE_UNBOUND) return end_rows(iterator, i);
        if (!list_push(ctx, row, item)) return FAILED;
    }
    if (failed(row) || is_none(iterator->function)) return value_retain(row);
    Value result =
        call_value(iterator->interp, iterator->function, (int)row.list->count, row.list->items);
    return python_result(ctx, iterator->function, value_share(ctx, result, SHARE_KEEPS_VIEWS));
}

Value iterator_zip(Interp *interp, const char *name, Value function, const List *sources,
                   bool is_strict) {
    static const ObjectType type = {free_iterator, next_row};
    Value result = iterator_new(interp, &type, name, sources->count, sources->items);
    if (failed(result)) return FAILED;
    ((Iterator *)result.object)->function = value_retain(function);
    ((Iterator *)result.object)->is_strict = is_strict;
    return result;
}

int iterator_sources(Value value, Value *sources, int most) {
    if (value.kind != VALUE_OBJECT || value.object->type->next != next_row || *value.refs > 1)
        return 0;
    const Iterator *iterator = (const Iterator *)value.object;
    if (iterator->count > most || iterator->is_strict || iterator->has_ended ||
        !is_none(iterator->function))
        return 0;
    for (int i = 0; i < iterator->count; i++) {
        if (iterator->lanes[i].walk.position) return 0;
        sources[i] = iterator->lanes[i].source;
    }
    return (int)iterator->count;
}

static Value next_result(Object *self) {
    Iterator *iterator = (Iterator *)self;
    if (iterator->has_ended) return UNBOUND;
    SCOPED_VALUE item = call_value(iterator->interp, iterator->function, 0, NULL);
    if (failed(item)) return FAILED;
    bool may_end = item.kind == iterator->end.kind || (is_number(item) && is_number(iterator->end));
    if (may_end && !python_same(iterator->interp, item, iterator->end, &iterator->has_ended))
        return FAILED;
    return iterator->has_ended ? UNBOUND : value_retain(item);
}

Value iterator_calling(Interp *interp, Value function, Value end) {
    static const ObjectType type = {free_iterator, next_result};
    Value result = iterator_new(interp, &type, "iterator", 0, NULL);
    if (failed(result)) return FAILED;
    ((Iterator *)result.object)->function = value_retain(function);
    ((Iterator *)result.object)->end = value_retain(end);
    return result;
}
