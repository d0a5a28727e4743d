/* x.key, for a list of dicts. */
#include "interp/files/records.h"

#include "interp/values/builtin.h"
#include "interp/values/list.h"
#include "ops/formats/io/blame.h"

enum { DEEPEST_RECORDS = 8 };

typedef struct {
    Context *ctx;
    Value key;
    bool has_found;
} Gathering;

static Value gather(Gathering *self, const List *list, int depth);

static Value gather_one(Gathering *self, Value item, int depth) {
    if (item.kind == VALUE_LIST && depth < DEEPEST_RECORDS)
        return gather(self, item.list, depth + 1);
    if (item.kind != VALUE_DICT) return is_none(item) ? NONE : UNBOUND;
    int64_t position = dict_find(item.dict, self->key);
    self->has_found |= position >= 0;
    return position < 0 ? NONE : value_retain(dict_value(self->ctx, item.dict, position));
}

static Value gather(Gathering *self, const List *list, int depth) {
    SCOPED_VALUE values = list_new(self->ctx, list->count);
    for (int64_t i = 0; !failed(values) && i < list->count; i++) {
        Value value = keep_going(self->ctx) ? gather_one(self, list->items[i], depth) : FAILED;
        if (value.kind == VALUE_UNBOUND) return UNBOUND;
        if (!list_push(self->ctx, values, value)) return FAILED;
    }
    return value_retain(values);
}

Value records_under(Context *ctx, const List *records, Value key) {
    Gathering gathering = {ctx, key};
    SCOPED_VALUE values = gather(&gathering, records, 0);
    return gathering.has_found || failed(values) ? value_retain(values) : UNBOUND;
}

Value records_column(Interp *interp, Context *ctx, const List *records, Value key) {
    SCOPED_VALUE values = records_under(ctx, records, key);
    return values.kind <= VALUE_FAILED ? values
                                       : call_named(interp, "_column_of_values", 1, &values);
}

void hint_at_record_keys(Context *ctx, const List *records, Value key) {
    if (records->count == 0 || records->items[0].kind != VALUE_DICT || !error_is_local(ctx)) return;
    Error error = ctx->error;
    dict_fail_missing(ctx, records->items[0].dict, key);
    if (strncmp(ctx->error.hint, "it ", 3) == 0)
        hint(ctx, "its first record %s", ctx->error.hint + 3);
    memcpy(error.hint, ctx->error.hint, sizeof error.hint);
    ctx->error = error;
}
