#include "interp/files/mapped.h"

#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/io/input.h"

static const Input *file_under(Value value) {
    bool is_foreign =
        (value.kind == VALUE_TENSOR || value.kind == VALUE_BATCH) && value.tensor->buffer->release;
    return is_foreign ? input_mapped_at(value.tensor->buffer->bytes) : NULL;
}

bool value_has_lost_its_file(Value value) {
    const Input *input = file_under(value);
    return input && input_has_shrunk(input);
}

static bool free_part(Context *ctx, Value *part, int depth);

/* A member that cannot be read stays as it is, and does not block the others. */
static bool free_member(Context *ctx, Value *part, int depth) {
    Value read = part->deferred->read(ctx, part->deferred);
    if (failed(read)) return error_is_local(ctx);
    value_release(*part);
    *part = read;
    return free_part(ctx, part, depth);
}

/* Replaces *part, which the caller owns. */
static bool free_part(Context *ctx, Value *part, int depth) {
    if (depth > MAX_VALUE_DEPTH) return fail(ctx, "it is nested too deeply to copy");
    if (part->kind == VALUE_DEFERRED) return free_member(ctx, part, depth);
    if (file_under(*part)) {
        Tensor *copy = tensor_copy(ctx, part->tensor);
        if (!copy) return false;
        tensor_release(part->tensor);
        part->tensor = copy;
    }
    bool is_dict = part->kind == VALUE_DICT;
    if (!is_dict && part->kind != VALUE_LIST) return true;
    if (!keep_going(ctx) || !(is_dict ? dict_make_unique : list_make_unique)(ctx, part))
        return false;
    for (int64_t i = 0; i < (is_dict ? part->dict->count : part->list->count); i++) {
        if (!free_part(ctx, is_dict ? &part->dict->entries[i].value : &part->list->items[i],
                       depth + 1)) {
            return false;
        }
    }
    return true;
}

Value value_free_of_files(Context *ctx, Value value) {
    SCOPED_VALUE owned = value;
    return !inputs_are_mapped() || free_part(ctx, &owned, 0) ? value_retain(owned) : FAILED;
}
