#include "ops/tagged/tagged.h"

#include "ops/base/memory.h"

Tagged *tagged_new(Context *ctx, const Tag *tag, Tensor *codes, Vocabulary *vocabulary) {
    Tagged *x = codes ? memory_take(ctx, sizeof *x) : NULL;
    if (!x) {
        tensor_release(codes);
        return NULL;
    }
    *x = (Tagged){1, tag, codes, vocabulary ? vocabulary_retain(vocabulary) : NULL};
    return x;
}

Tagged *tagged_like(Context *ctx, const Tagged *model, Tensor *codes) {
    return tagged_new(ctx, model->tag, codes, model->vocabulary);
}

void tagged_release(Tagged *x) {
    if (!x || --x->refs > 0) return;
    tensor_release(x->codes);
    vocabulary_release(x->vocabulary);
    memory_give(x, sizeof *x);
}
