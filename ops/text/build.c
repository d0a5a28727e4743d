#include "ops/text/build.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"

const Tag text_tag = {"text", 'U', .storage = DTYPE_INT32, .missing = 0};

Tagged *text_new(Context *ctx, Tensor *codes, Vocabulary *vocabulary) {
    return tagged_new(ctx, &text_tag, codes, vocabulary);
}

typedef struct {
    int32_t *codes;
    const TextPart *parts;
    int32_t *new_codes; /* For the strings of each vocabulary but the first, one after another. */
    int64_t *starts;    /* Where each part's are in there. */
} Merging;

static void recode_part(void *job, int64_t task, int worker) {
    (void)worker;
    const Merging *merging = job;
    const TextPart *part = &merging->parts[task];
    if (part->vocabulary == merging->parts[0].vocabulary) return;
    const int32_t *new_codes = merging->new_codes + merging->starts[task];
    int32_t *codes = merging->codes + part->first;
    for (int64_t i = 0; i < part->count; i++) codes[i] = new_codes[codes[i]];
}

static int64_t first_with_vocabulary(const TextPart *parts, int64_t part) {
    int64_t first = 0;
    while (parts[first].vocabulary != parts[part].vocabulary) first++;
    return first;
}

static bool merge_parts(Context *ctx, Tensor *codes, int64_t count, const TextPart *parts) {
    SCOPED_MEMORY int64_t *starts = memory_zeroed(ctx, count, sizeof *starts);
    SCOPED_MEMORY int32_t *new_codes = NULL;
    int64_t used = 0, capacity = 0;
    if (!starts) return false;
    for (int64_t i = 1; i < count; i++) {
        int64_t twin = first_with_vocabulary(parts, i);
        starts[i] = twin < i ? starts[twin] : used;
        if (twin < i) continue;
        used += parts[i].vocabulary->count;
        if (!memory_reserve(ctx, &new_codes, &capacity, used, sizeof *new_codes) ||
            !vocabulary_add_all(ctx, parts[0].vocabulary, parts[i].vocabulary,
                                new_codes + starts[i])) {
            return false;
        }
    }
    Merging merging = {codes_of(codes), parts, new_codes, starts};
    return parallel_run(ctx, count, codes->size, recode_part, &merging);
}

Tagged *text_of_parts(Context *ctx, Tensor *codes, int64_t count, const TextPart *parts) {
    SCOPED_TENSOR owned = codes;
    if (!owned) return NULL;
    SCOPED_VOCABULARY all = count ? vocabulary_retain(parts[0].vocabulary) : vocabulary_new(ctx);
    if (!all || !merge_parts(ctx, codes, count, parts)) return NULL;
    vocabulary_shrink(all);
    return text_new(ctx, tensor_retain(codes), all);
}
