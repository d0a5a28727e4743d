#include "interp/values/lazy.h"

#include "interp/values/builtin.h"
#include "interp/values/tagged.h"
#include "ops/base/memory.h"

typedef struct {
    Deferred deferred;
    Interp *interp;
    Value function, argument;
} LazyCall;

static Value read_lazy(Context *ctx, Deferred *self) {
    (void)ctx;
    LazyCall *call = (LazyCall *)self;
    return call_value(call->interp, call->function, 1, &call->argument);
}

static void free_lazy(Deferred *self) {
    value_release(((LazyCall *)self)->function);
    value_release(((LazyCall *)self)->argument);
    memory_free(self);
}

static Value snapshot_of(Context *ctx, Value value) {
    if (has_axes(value) && value.kind != VALUE_FORMULA)
        return value_of_tensor(tensor_snapshot(ctx, value.tensor));
    if (value.kind == VALUE_LIST) return list_copy_of(ctx, value.list->count, value.list->items);
    if (!is_tagged(value)) return value_retain(value);
    Tensor *codes = tensor_snapshot(ctx, value.tagged->codes);
    return value_of_tagged(ctx, tagged_like(ctx, value.tagged, codes));
}

Value lazy_call(Interp *interp, Context *ctx, Value function, Value argument) {
    SCOPED_VALUE kept = failed(argument) ? FAILED : snapshot_of(ctx, argument);
    LazyCall *call = failed(kept) ? NULL : memory_alloc(ctx, 1, sizeof *call);
    if (!call) return FAILED;
    *call =
        (LazyCall){{1, read_lazy, free_lazy}, interp, value_retain(function), value_retain(kept)};
    return (Value){.kind = VALUE_DEFERRED, .deferred = &call->deferred};
}

bool is_lazy(Value value) {
    return value.kind == VALUE_DEFERRED && value.deferred->read == read_lazy;
}

bool dict_compute_lazy(Context *ctx, Dict *dict) {
    for (int64_t i = 0; i < dict->count; i++) {
        if (is_lazy(dict->entries[i].value) && failed(dict_value(ctx, dict, i))) return false;
    }
    return true;
}
