#include "interp/tagged/overload.h"

#include "interp/library/words.h"

#include <string.h>

bool retry_replace(Retry *retry, int position, Value value) {
    if (failed(value)) return false;
    value_release(retry->args[position]);
    retry->args[position] = value;
    return true;
}

int retry_find(const Retry *retry, const char *name) {
    const Signature *signature = &retry->native->signature;
    for (int i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (bytes_are((Bytes){parameter->name, parameter->length}, name)) return i;
    }
    return NO_PARAMETER;
}

static bool is_listed(const Overload *table, const char *name) {
    while (table->names && !has_word(table->names, name)) table++;
    return table->names != NULL;
}

static bool holds_text_vector(Value value) {
    for (int64_t i = 0; value.kind == VALUE_LIST && i < value.list->count; i++) {
        if (is_text_vector(value.list->items[i])) return true;
    }
    return is_text_vector(value);
}

bool may_overload(const Native *native, int count, const Value *values) {
    if (native->takes_code) return false;
    for (int i = 0; i < count; i++) {
        if (holds_text_vector(values[i])) return true;
    }
    for (const Family *const *family = families; *family; family++) {
        if (is_listed((*family)->overloads, native->name)) return true;
    }
    return is_listed(shared_overloads, native->name);
}

static Value run_from(const Overload *table, Retry *retry) {
    Value result = UNBOUND;
    for (; table->names && result.kind == VALUE_UNBOUND; table++) {
        if (has_word(table->names, retry->native->name)) result = table->run(retry);
    }
    return result;
}

static Value with_lists(Context *ctx, Value value) {
    if (value.kind != VALUE_LIST) return value_untagged(ctx, value_retain(value));
    SCOPED_VALUE copy = list_new(ctx, value.list->count);
    for (int64_t i = 0; !failed(copy) && i < value.list->count; i++) {
        if (!list_push(ctx, copy, value_untagged(ctx, value_retain(value.list->items[i]))))
            return FAILED;
    }
    return value_retain(copy);
}

/* A function among the arguments may have had its effects already. */
static bool may_run_on_lists(const Retry *retry) {
    bool has_text = false, has_effect = retry->native->record.has_effect;
    for (int i = 0; i < retry->native->signature.count; i++) {
        has_text |= holds_text_vector(retry->args[i]);
        has_effect |= retry->args[i].kind == VALUE_FUNCTION;
    }
    return has_text && !has_effect;
}

/* If lists fail too, the earlier error stands, since it describes what the user gave. */
static Value run_on_lists(Retry *retry) {
    Error earlier = retry->ctx->error;
    for (int i = 0; i < retry->native->signature.count; i++) {
        if (holds_text_vector(retry->args[i]) &&
            !retry_replace(retry, i, with_lists(retry->ctx, retry->args[i])))
            return FAILED;
    }
    Value result = retry_run(retry);
    if (failed(result) && retry->ctx->error.kind == ERROR_INVALID) retry->ctx->error = earlier;
    return result;
}

static Value run_from_tables(Retry retry) {
    Value args[MAX_BUILTIN_PARAMETERS], result = UNBOUND;
    int count = retry.native->signature.count;
    for (int i = 0; i < count; i++) args[i] = value_retain(retry.args[i]);
    retry.args = args;
    for (const Family *const *family = families; *family && result.kind == VALUE_UNBOUND; family++)
        result = run_from((*family)->overloads, &retry);
    if (result.kind == VALUE_UNBOUND) result = run_from(shared_overloads, &retry);
    for (int i = 0; i < count; i++) value_release(args[i]);
    return result.kind == VALUE_UNBOUND ? FAILED : result;
}

Value overload_run(Retry *retry) {
    Value result = run_from_tables(*retry);
    bool is_refused = failed(result) && retry->ctx->error.kind == ERROR_INVALID;
    return is_refused && may_run_on_lists(retry) ? run_on_lists(retry) : result;
}
