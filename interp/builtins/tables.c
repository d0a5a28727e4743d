/* What stdlib/tables/ is built on. */
#include "interp/files/records.h"
#include "interp/values/builtin.h"
#include "interp/values/lazy.h"
#include "interp/values/list.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/base/memory.h"
#include "ops/table/groups.h"
#include "ops/table/ranks.h"

static Value run_ranks(const Call *call) {
    Tensor *ranks, *firsts;
    if (!rank_keys(call->ctx, call->args[0].tensor, &ranks, &firsts)) return FAILED;
    return list_of(call->ctx, 2, (Value[]){value_of_tensor(ranks), value_of_tensor(firsts)});
}

static Value run_by_rank(const Call *call) {
    Value column = call->args[0];
    SCOPED_TENSOR rows =
        value_to_tensor(call->ctx, is_tagged(column) ? codes_value(column.tagged) : column);
    if (!rows) return FAILED;
    Value batch = value_of_tensor(
        batch_of_ranked_rows(call->ctx, rows, call->args[1].tensor, call->args[2].integer));
    return is_tagged(column) ? value_tagged_like(call->ctx, column.tagged, batch) : batch;
}

static Value run_missing_code(const Call *call) {
    return value_int(call->args[0].tagged->tag->missing);
}

static Value run_memory_limit(const Call *call) {
    (void)call;
    return value_float((double)memory_limit());
}

static Value run_lazy_map(const Call *call) {
    Context *ctx = call->ctx;
    Dict *source = call->args[1].dict;
    SCOPED_VALUE dict = dict_new(ctx);
    for (int64_t i = 0; !failed(dict) && i < source->count; i++) {
        Value lazy = lazy_call(call->interp, ctx, call->args[0], dict_value(ctx, source, i));
        if (!dict_set(ctx, dict, source->entries[i].key, lazy)) return FAILED;
    }
    return value_retain(dict);
}

static Value run_is_lazy(const Call *call) {
    const Dict *dict = call->args[0].dict;
    int64_t position = dict_find(dict, call->args[1]);
    return value_bool(position >= 0 && is_lazy(dict->entries[position].value));
}

static const char *kind_of_item(Value item) {
    if (is_tagged(item) && item.tagged->codes->ndim == 0) return item.tagged->tag->name;
    return is_number(item) ? "numbers" : item.kind == VALUE_STRING ? "text" : "mixed";
}

static Value run_kind_of_items(const Call *call) {
    const List *list = call->args[0].list;
    const char *common = NULL;
    for (int64_t i = 0; i < list->count; i++) {
        if (is_none(list->items[i])) continue;
        const char *kind = kind_of_item(primal_of(list->items[i]));
        if (common && strncmp(kind, common, strcspn(common, "[")) != 0)
            return value_string(call->ctx, "mixed");
        common = kind;
    }
    return value_string(call->ctx, common ? common : "numbers");
}

static Value run_under(const Call *call) {
    Context *ctx = call->ctx;
    const List *records = call->args[0].list;
    Value key = dict_key(ctx, call->args[1]);
    Value values = failed(key) ? FAILED : records_under(ctx, records, key);
    if (values.kind != VALUE_UNBOUND) return values;
    values = list_new(ctx, records->count);
    for (int64_t i = 0; !failed(values) && i < records->count; i++) list_push(ctx, values, NONE);
    return values;
}

static Value run_in_column(const Call *call) {
    const List *arguments = call->args[2].list;
    Value result = call_value(call->interp, call->args[1], (int)arguments->count, arguments->items);
    Error cause = call->ctx->error;
    if (!failed(result) || cause.kind != ERROR_INVALID) return result;
    fail(call->ctx, "column %s: %s", call->args[0].string->bytes, cause.message);
    if (cause.hint[0]) hint(call->ctx, "%s", cause.hint);
    return FAILED;
}

static Value run_describe(const Call *call) {
    return value_string(call->ctx, describe(call->args[0]).text);
}

const Builtin tables_builtins[] = {
    {"_ranks(keys: array)", run_ranks,
     .help =
         "The list (each key's place among the distinct ones in order, the first row of each)."},
    {"_by_rank(rows, ranks: tensor, count: int)", run_by_rank,
     .help = "The batch of the rows of each rank. The ranks must be those of _ranks, one per row."},
    {"_missing_code(x)", run_missing_code, .help = "The code of a gap in text or dates."},
    {"_memory_limit()", run_memory_limit, .help = "The bytes of the machine's memory."},
    {"_lazy_map(f: function, d: dict)", run_lazy_map,
     .help = "The dict of f of each value, each computed when it is first used."},
    {"_is_lazy(d: dict, key)", run_is_lazy, .help = "Whether such an entry is yet to be computed."},
    {"_kind_of_items(xs: list)", run_kind_of_items,
     .help = "What all items but None are: \"numbers\", \"text\", a dtype of dates, or \"mixed\"."},
    {"_under(records: list, key)", run_under,
     .help = "The list of what each record has under a key, or None."},
    {"_in_column(name: str, f: function, *arguments)", run_in_column,
     .help = "f(*arguments), whose error then names the column."},
    {"_describe(x)", run_describe, .help = "A value in a few words, for messages."},
    {0},
};
