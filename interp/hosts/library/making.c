/* Values from the host. */
#include "interp/hosts/library/handles.h"
#include "interp/print/unicode.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "ops/base/memory.h"
#include "ops/dlpack/dlpack.h"

TsrValue *handle_of(Tsr *tsr, Value value) {
    TsrValue *handle = failed(value) ? NULL : memory_alloc(tsr->ctx, 1, sizeof *handle);
    if (!handle) {
        value_release(value);
        return NULL;
    }
    *handle = (TsrValue){tsr, value};
    return handle;
}

Value handle_taken(TsrValue *handle) {
    Value value = handle ? handle->value : FAILED;
    memory_free(handle);
    return value;
}

void tsr_release(TsrValue *value) {
    value_release(handle_taken(value));
}

TsrValue *tsr_none(Tsr *tsr) {
    return handle_of(tsr, NONE);
}

TsrValue *tsr_bool(Tsr *tsr, bool truth) {
    return handle_of(tsr, value_bool(truth));
}

TsrValue *tsr_int(Tsr *tsr, int64_t number) {
    return handle_of(tsr, value_int(number));
}

TsrValue *tsr_float(Tsr *tsr, double number) {
    return handle_of(tsr, value_float(number));
}

TsrValue *tsr_complex(Tsr *tsr, double real, double imaginary) {
    Scalar number = {DTYPE_COMPLEX128, .plain = true, .real = real, .imaginary = imaginary};
    return handle_of(tsr, value_of_scalar(tsr->ctx, number));
}

TsrValue *tsr_string(Tsr *tsr, const char *utf8, size_t length) {
    return handle_of(tsr, value_checked_string(tsr->ctx, utf8, length, "the host's string"));
}

TsrValue *tsr_tensor(Tsr *tsr, DLManagedTensorVersioned *tensor) {
    return handle_of(tsr, value_of_tensor(tensor_from_dlpack(tsr->ctx, tensor)));
}

/* Takes every item, whatever fails. */
static Value list_taken(Context *ctx, size_t count, TsrValue *const *items) {
    SCOPED_VALUE list = list_new(ctx, (int64_t)count);
    bool is_whole = !failed(list);
    for (size_t i = 0; i < count; i++) {
        SCOPED_VALUE item = handle_taken(items[i]);
        is_whole = is_whole && list_push(ctx, list, value_retain(item));
    }
    return is_whole ? value_retain(list) : FAILED;
}

TsrValue *tsr_list(Tsr *tsr, size_t count, TsrValue *const *items) {
    Value list = list_taken(tsr->ctx, count, items);
    return failed(list) ? NULL : handle_of(tsr, list_to_bracket_value(tsr->ctx, list, true));
}

TsrValue *tsr_dict(Tsr *tsr, size_t count, TsrValue *const *items) {
    SCOPED_VALUE list = list_taken(tsr->ctx, 2 * count, items);
    SCOPED_VALUE dict = failed(list) ? FAILED : dict_new(tsr->ctx);
    for (size_t i = 0; i < count && !failed(dict); i++) {
        const Value *pair = list.list->items + 2 * i;
        Value key = dict_key(tsr->ctx, pair[0]);
        if (failed(key) || !dict_set(tsr->ctx, dict, key, value_retain(pair[1]))) return NULL;
    }
    return handle_of(tsr, value_retain(dict));
}
