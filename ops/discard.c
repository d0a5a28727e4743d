#include "ops/discard.h"

enum { WORTH_FREEING = 4096, SCRAP_SHARE = 8, HEADER_BYTES = 128 };

/* Whether the other views are small beside x and its buffer. A shared one may move only alone. */
static bool leaves_only_scraps(const Tensor *x) {
    int64_t budget = min_int(tensor_bytes(x), (int64_t)x->buffer->capacity / SCRAP_SHARE),
            views = 0;
    bool any_shared = false;
    for (const Tensor *view = x->buffer->views; view; view = view->next_view) {
        if (view == x) continue;
        if ((budget -= tensor_bytes(view) + HEADER_BYTES) <= 0) return false;
        any_shared |= view->shared;
        views++;
    }
    return views == 1 || (views > 1 && !any_shared);
}

/* Without memory for a copy, the buffer simply stays. */
static __attribute__((noinline)) void move_scraps_out(Tensor *x) {
    Context quiet = {.threads = 1};
    while (x->previous_view || x->next_view) {
        if (!tensor_move_out(&quiet, x->next_view ? x->next_view : x->previous_view)) return;
    }
}

void tensor_discard(Tensor *x) {
    if (x->buffer->capacity >= WORTH_FREEING && !x->buffer->release && leaves_only_scraps(x))
        move_scraps_out(x);
    tensor_free(x);
}
