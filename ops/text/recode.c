#include "ops/text/recode.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"

enum { CODES_PER_TASK = 1 << 15 };

typedef struct {
    const int32_t *codes;
    const void *table;
    Tensor *result;
} Lookup;

#define LOOK_UP(type)                                                                              \
    for (int64_t i = begin; i < end; i++) ((type *)to)[i] = ((const type *)table)[codes[i]]

static void look_up_some(void *job, int64_t task, int worker) {
    (void)worker;
    const Lookup *lookup = job;
    const int32_t *codes = lookup->codes;
    const void *table = lookup->table;
    void *to = lookup->result->data;
    int64_t begin = task * CODES_PER_TASK;
    int64_t end = min_int(begin + CODES_PER_TASK, lookup->result->size);
    switch (dtype_size(lookup->result->dtype)) {
    case 1: LOOK_UP(uint8_t); break;
    case 4: LOOK_UP(uint32_t); break;
    default: LOOK_UP(uint64_t);
    }
}

Tensor *codes_look_up(Context *ctx, Tensor *codes, DType dtype, const void *table) {
    SCOPED_TENSOR source = tensor_contiguous(ctx, codes);
    SCOPED_TENSOR result = source ? tensor_new(ctx, dtype, codes->ndim, codes->shape) : NULL;
    if (!result) return NULL;
    Lookup lookup = {codes_of(source), table, result};
    int64_t tasks = (codes->size + CODES_PER_TASK - 1) / CODES_PER_TASK;
    if (!parallel_run(ctx, tasks, codes->size, look_up_some, &lookup)) return NULL;
    return batch_from_offsets(ctx, result, codes->offsets);
}

static bool is_mostly_unused(const Tagged *x) {
    return x->vocabulary->count > 2 * x->codes->size + 64;
}

/* Takes time in proportion to the elements, however large the vocabulary is. */
static Tagged *compacted_by_hashing(Context *ctx, Tagged *x) {
    SCOPED_TENSOR codes = tensor_copy(ctx, x->codes);
    SCOPED_VOCABULARY used = codes ? vocabulary_new(ctx) : NULL;
    if (!used) return NULL;
    for (int32_t *code = codes_of(codes); code < codes_of(codes) + codes->size; code++) {
        *code = vocabulary_add(ctx, used, vocabulary_string(x->vocabulary, *code));
        if (*code == NO_CODE || !keep_going(ctx)) return NULL;
    }
    return text_new(ctx, tensor_retain(codes), used);
}

/* Sets marks[code] to 1 for "" and each code that occurs, and counts them. */
static int64_t mark_used(const Tensor *codes, int32_t *marks, int64_t count) {
    int64_t used = marks[0] = 1;
    for (int64_t i = 0; i < codes->size && used < count; i++) {
        int32_t *mark = &marks[codes_of(codes)[i]];
        used += !*mark;
        *mark = 1;
    }
    return used;
}

Tagged *text_compacted(Context *ctx, Tagged *x) {
    int64_t count = x->vocabulary->count;
    if (count / 32 > x->codes->size) return compacted_by_hashing(ctx, x);
    SCOPED_TENSOR codes = tensor_contiguous(ctx, x->codes);
    SCOPED_MEMORY int32_t *new_codes = codes ? memory_zeroed(ctx, count, sizeof *new_codes) : NULL;
    if (!new_codes) return NULL;
    if (mark_used(codes, new_codes, count) == count) return tagged_retain(x);
    SCOPED_VOCABULARY used = vocabulary_new(ctx);
    if (!used) return NULL;
    new_codes[0] = 0;
    for (int64_t code = 1; code < count; code++) {
        if (!new_codes[code]) continue;
        new_codes[code] = (int32_t)used->count;
        if (!vocabulary_push(ctx, used, vocabulary_string(x->vocabulary, code))) return NULL;
    }
    return text_new(ctx, codes_look_up(ctx, codes, DTYPE_INT32, new_codes), used);
}

Tagged *text_trimmed(Context *ctx, Tagged *x) {
    return is_mostly_unused(x) ? text_compacted(ctx, x) : tagged_retain(x);
}

Tensor *text_codes_in(Context *ctx, Tagged *x, Vocabulary *vocabulary) {
    if (x->vocabulary == vocabulary) return tensor_retain(x->codes);
    SCOPED_TAGGED small = text_trimmed(ctx, x);
    SCOPED_MEMORY int32_t *new_codes =
        small ? memory_alloc(ctx, small->vocabulary->count, sizeof *new_codes) : NULL;
    if (!new_codes || !vocabulary_add_all(ctx, vocabulary, small->vocabulary, new_codes))
        return NULL;
    return codes_look_up(ctx, small->codes, DTYPE_INT32, new_codes);
}

static bool replace(Tagged **part, Tagged *equal) {
    if (!equal) return false;
    tagged_release(*part);
    *part = equal;
    return true;
}

/* The part with the most elements keeps its codes. */
bool text_unify(Context *ctx, int64_t count, Tagged **parts) {
    int64_t largest = 0;
    bool are_alike = true;
    for (int64_t i = 1; i < count; i++) {
        are_alike &= parts[i]->vocabulary == parts[0]->vocabulary;
        if (parts[i]->codes->size > parts[largest]->codes->size) largest = i;
    }
    if (are_alike) return true;
    if (!replace(&parts[largest], text_trimmed(ctx, parts[largest]))) return false;
    SCOPED_VOCABULARY kept = vocabulary_retain(parts[largest]->vocabulary);
    SCOPED_VOCABULARY all = vocabulary_copy(ctx, kept);
    for (int64_t i = 0; all && i < count; i++) {
        Tensor *codes = parts[i]->vocabulary == kept ? tensor_retain(parts[i]->codes)
                                                     : text_codes_in(ctx, parts[i], all);
        if (!replace(&parts[i], text_new(ctx, codes, all))) return false;
    }
    return all != NULL;
}
