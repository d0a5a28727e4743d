/* Copies between layouts. The axes are ordered as the destination has them and merged. The whole is
 * then cut into boxes, one to a task, each long enough along the fastest axes of both sides that
 * every cache line it touches is used whole. That makes a transpose tiled, and leaves an ordinary
 * copy as long runs. */
#include "ops/base/parallel.h"
#include "ops/copy_box.h"
#include "ops/tensor.h"

#include <stdlib.h>

enum {
    SMALL_RECTANGLE = 64,
    BOX_BYTES = 128 << 10,
    SOURCE_RUN_BYTES = 1024,
    SHORTEST_STREAM = 512
};

static void swap_axes(CopyAxis *a, CopyAxis *b) {
    CopyAxis held = *a;
    *a = *b;
    *b = held;
}

static void copy_rectangles(int size, char *to, const char *from, const CopyAxis *axes, int count) {
    if (count <= 2) {
        move_kernels()->copy(size, to, from, count == 2 ? &axes[1] : &(CopyAxis){.size = 1}, axes);
        return;
    }
    CopyAxis outer = axes[count - 1];
    for (int64_t i = 0; i < outer.size; i++) {
        copy_rectangles(size, to + i * outer.to, from + i * outer.from, axes, count - 1);
    }
}

void copy_box(int element_size, char *to, const char *from, CopyAxis *axes, int count) {
    if (count > 2 && axes[0].size * axes[1].size < SMALL_RECTANGLE) {
        for (int i = 2; i < count; i++) {
            if (axes[i].size > axes[1].size) swap_axes(&axes[i], &axes[1]);
        }
    }
    copy_rectangles(element_size, to, from, axes, count);
}

typedef struct {
    int element_size, count;
    int64_t elements;
    bool streams;
    char *to;
    const char *from;
    CopyAxis axes[MAX_AXES]; /* Innermost first. */
    int64_t box[MAX_AXES];   /* A task's extent along each. */
} Copy;

static void add_axis_in_order(Copy *copy, CopyAxis axis) {
    int at = copy->count++;
    for (; at > 0 && llabs(copy->axes[at - 1].to) > llabs(axis.to); at--)
        copy->axes[at] = copy->axes[at - 1];
    copy->axes[at] = axis;
}

static void merge_axes(Copy *copy) {
    int last = 0;
    for (int i = 1; i < copy->count; i++) {
        CopyAxis *inner = &copy->axes[last], outer = copy->axes[i];
        if (outer.to == inner->to * inner->size && outer.from == inner->from * inner->size) {
            inner->size *= outer.size;
        } else {
            copy->axes[++last] = outer;
        }
    }
    copy->count = last + 1;
}

/* Of the axes that the box does not extend along yet, the source's fastest, or -1. */
static int fastest_source_axis(const Copy *copy) {
    int best = -1;
    for (int i = 0; i < copy->count; i++) {
        if (copy->box[i] > 1 || copy->axes[i].from == 0) continue;
        if (best < 0 || llabs(copy->axes[i].from) < llabs(copy->axes[best].from)) best = i;
    }
    return best;
}

/* Extends the box along an axis, if it can, until it holds `limit` elements. Returns its volume. */
static int64_t extend_box(Copy *copy, int axis, int64_t volume, int64_t limit) {
    int64_t section = volume / copy->box[axis];
    copy->box[axis] = max_int(copy->box[axis], min_int(copy->axes[axis].size, limit / section));
    return section * copy->box[axis];
}

static void choose_box(Copy *copy) {
    int64_t volume = 1, run = SOURCE_RUN_BYTES / copy->element_size;
    for (int i = 0; i < copy->count; i++) copy->box[i] = 1;
    for (int axis; 2 * volume <= run && (axis = fastest_source_axis(copy)) >= 0;) {
        volume = extend_box(copy, axis, volume, run);
    }
    for (int i = 0; i < copy->count; i++)
        volume = extend_box(copy, i, volume, BOX_BYTES / copy->element_size);
}

static int64_t boxes_along(const Copy *copy, int axis) {
    return (copy->axes[axis].size + copy->box[axis] - 1) / copy->box[axis];
}

static void stream_rows(int size, char *to, const char *from, const CopyAxis *axes, int count) {
    if (count == 1) {
        move_kernels()->stream(to, from, axes[0].size * size);
        return;
    }
    CopyAxis outer = axes[count - 1];
    for (int64_t i = 0; i < outer.size; i++)
        stream_rows(size, to + i * outer.to, from + i * outer.from, axes, count - 1);
}

/* For a box whose rows are contiguous in the destination. Others are first packed in cache. */
static void stream_box(int size, char *to, const char *from, CopyAxis *axes, int count) {
    _Alignas(64) char stage[BOX_BYTES];
    if (axes[0].from != size) {
        CopyAxis inward[MAX_AXES];
        for (int64_t i = 0, stride = size; i < count; stride *= axes[i++].size) {
            inward[i] = (CopyAxis){axes[i].size, stride, axes[i].from};
            axes[i].from = stride;
        }
        copy_box(size, stage, from, inward, count);
        from = stage;
    }
    stream_rows(size, to, from, axes, count);
    move_kernels()->end_streams();
}

static void copy_one_box(void *job, int64_t task, __attribute__((unused)) int worker) {
    const Copy *copy = job;
    char *to = copy->to;
    const char *from = copy->from;
    CopyAxis axes[MAX_AXES] = {{.size = 1}};
    int count = 0;
    for (int i = 0; i < copy->count; i++) {
        CopyAxis axis = copy->axes[i];
        int64_t first = task % boxes_along(copy, i) * copy->box[i];
        task /= boxes_along(copy, i);
        to += first * axis.to;
        from += first * axis.from;
        axis.size = min_int(copy->box[i], axis.size - first);
        if (axis.size > 1) axes[count++] = axis;
    }
    int size = copy->element_size;
    bool streams = copy->streams && axes[0].to == size && axes[0].size * size >= SHORTEST_STREAM;
    (streams ? stream_box : copy_box)(size, to, from, axes, (int)max_int(count, 1));
}

/* Does a small copy at once. For a large one, gives the number of tasks that are left to run. */
static int64_t start_copy(Copy *copy, int ndim, const int64_t *shape, int element_size, char *to,
                          const int64_t *to_strides, const char *from,
                          const int64_t *from_strides) {
    copy->count = 0;
    copy->axes[0] = (CopyAxis){.size = 1};
    int64_t elements = 1, tasks = 1;
    for (int axis = ndim - 1; axis >= 0; axis--) {
        if (shape[axis] == 0) return 0;
        elements *= shape[axis];
        if (shape[axis] > 1)
            add_axis_in_order(copy, (CopyAxis){shape[axis], to_strides[axis], from_strides[axis]});
    }
    merge_axes(copy);
    if (elements <= BOX_BYTES / MAX_ELEMENT_SIZE) {
        copy_box(element_size, to, from, copy->axes, copy->count);
        return 0;
    }
    copy->element_size = element_size;
    copy->streams = elements * element_size >= STREAM_BYTES;
    copy->to = to;
    copy->from = from;
    choose_box(copy);
    for (int i = 0; i < copy->count; i++) tasks *= boxes_along(copy, i);
    copy->elements = elements;
    return tasks;
}

void copy_strided(const Context *ctx, int ndim, const int64_t *shape, int element_size, char *to,
                  const int64_t *to_strides, const char *from, const int64_t *from_strides) {
    Copy copy;
    int64_t tasks =
        start_copy(&copy, ndim, shape, element_size, to, to_strides, from, from_strides);
    if (tasks) parallel_commit(ctx, tasks, copy.elements, copy_one_box, &copy);
}

bool copy_strided_fresh(Context *ctx, int ndim, const int64_t *shape, int element_size, char *to,
                        const int64_t *to_strides, const char *from, const int64_t *from_strides) {
    Copy copy;
    int64_t tasks =
        start_copy(&copy, ndim, shape, element_size, to, to_strides, from, from_strides);
    return !tasks || parallel_run_apart(ctx, tasks, copy.elements, copy_one_box, &copy);
}
