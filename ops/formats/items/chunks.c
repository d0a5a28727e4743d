#include "ops/formats/items/chunks.h"

#include "ops/formats/io/blame.h"
#include "ops/view.h"

/* Small enough to stay in cache while several reductions pass over it. */
enum { CHUNK_ELEMENTS = 1 << 18 };

bool item_layout(Context *ctx, const Item *item, StoredLayout *layout) {
    *layout = (StoredLayout){.coding = CODING_RECORD, .dtype = DTYPE_NONE};
    if (item->kind == ITEM_NUMBER) {
        DType dtype = item->number.dtype;
        *layout = (StoredLayout){.dtype = dtype, .item_size = dtype_size(dtype), .count = 1};
    } else if (item->kind == ITEM_TENSOR) {
        *layout = layout_of_tensor(item->tensor);
    } else if (item->kind == ITEM_TAGGED && !item->tagged->vocabulary) {
        *layout = layout_of_tensor(item->tagged->codes);
        layout->coding = CODING_TIME;
        layout->dtype = DTYPE_NONE;
        layout->tag = item->tagged->tag;
    } else if (item->kind == ITEM_MEMBER) {
        if (!member_layout(ctx, item->member)) return false;
        *layout = item->member->layout;
    }
    return true;
}

Tensor *item_to_tensor(Context *ctx, const Item *item) {
    if (item->kind == ITEM_NUMBER) return tensor_of_scalar(ctx, item->number);
    if (item->kind == ITEM_TENSOR) return tensor_retain(item->tensor);
    if (item->kind == ITEM_TAGGED) return tensor_retain(item->tagged->codes);
    SCOPED_ITEM read = member_read(ctx, item->member);
    return read ? item_to_tensor(ctx, read) : NULL;
}

ChunkOrder natural_order(const StoredLayout *layout) {
    return layout->reversed_axes > 1 ? ORDER_COLUMNS : ORDER_ROWS;
}

static bool streams_in(const Member *member, ChunkOrder order) {
    const StoredLayout *layout = &member->layout;
    if (!member->class->open) return false;
    if (layout->shape.ndim < 2) return true;
    return order == ORDER_ROWS ? layout->reversed_axes < 2
                               : layout->reversed_axes == layout->shape.ndim;
}

/* A batch's steps, where it has RAGGED. */
static Shape shape_in_order(const StoredLayout *layout, ChunkOrder order) {
    Shape shape = layout->shape;
    if (layout_is_batch(layout)) return shape_of(1, &layout->count);
    for (int axis = 0; order == ORDER_COLUMNS && axis < shape.ndim; axis++) {
        shape.sizes[axis] = layout->shape.sizes[shape.ndim - 1 - axis];
    }
    return shape;
}

static Tensor *tensor_in_order(Context *ctx, const Item *item, ChunkOrder order) {
    SCOPED_TENSOR whole = item_to_tensor(ctx, item);
    if (!whole) return NULL;
    if (!tensor_is_batch(whole)) {
        return order == ORDER_COLUMNS ? tensor_permute(ctx, whole, NULL) : tensor_retain(whole);
    }
    SCOPED_TENSOR steps = batch_packed(ctx, whole);
    return steps ? tensor_flatten(ctx, steps) : NULL;
}

bool chunks_start(Context *ctx, Chunks *chunks, const Item *item, ChunkOrder order) {
    StoredLayout layout;
    if (!item_layout(ctx, item, &layout)) return false;
    *chunks = (Chunks){.count = layout.count, .shape = shape_in_order(&layout, order)};
    if (item->kind == ITEM_MEMBER && streams_in(item->member, order)) {
        chunks->member = member_retain(item->member);
        chunks->stream = item->member->class->open(ctx, item->member);
        return chunks->stream || member_blame(ctx, item->member);
    }
    chunks->tensor = tensor_in_order(ctx, item, order);
    return chunks->tensor != NULL;
}

void chunks_end(Chunks *chunks) {
    stream_close_at(&chunks->stream);
    member_release(chunks->member);
    tensor_release(chunks->tensor);
    *chunks = (Chunks){0};
}

/* The next piece is a range of one axis, with all of every later one. */
typedef struct {
    int axis;
    int64_t length, count;
} Box;

static Box next_box(const Chunks *chunks) {
    const Shape *shape = &chunks->shape;
    if (shape->ndim == 0) return (Box){.count = 1};
    int axis = shape->ndim - 1;
    int64_t step = 1;
    while (axis > 0 && shape->sizes[axis] <= CHUNK_ELEMENTS / step) step *= shape->sizes[axis--];
    int64_t left = shape->sizes[axis] - chunks->position / step % shape->sizes[axis];
    int64_t length = min_int(left, CHUNK_ELEMENTS / step);
    return (Box){axis, length, length * step};
}

static Tensor *cut_box(Context *ctx, const Chunks *chunks, Box box) {
    Tensor *x = chunks->tensor;
    int64_t offset = 0, position = chunks->position;
    for (int axis = x->ndim - 1; axis >= 0; position /= x->shape[axis--]) {
        offset += position % x->shape[axis] * x->strides[axis];
    }
    Shape shape = shape_of(x->ndim - box.axis, x->shape + box.axis);
    shape.sizes[0] = box.length;
    SCOPED_TENSOR view =
        tensor_view(ctx, x, offset, shape.ndim, shape.sizes, x->strides + box.axis);
    SCOPED_TENSOR piece = view ? tensor_contiguous(ctx, view) : NULL;
    return piece ? tensor_flatten(ctx, piece) : NULL;
}

static Tensor *read_box(Context *ctx, Chunks *chunks, Box box) {
    if (stream_can_lend(chunks->stream)) return stream_lend(ctx, chunks->stream, box.count);
    const StoredLayout numbers = layout_of_numbers(&chunks->member->layout), *layout = &numbers;
    SCOPED_TENSOR piece = tensor_vector(ctx, layout->dtype, box.count);
    if (!piece) return NULL;
    if (!chunks->stream->read(ctx, chunks->stream, piece->data, box.count * layout->item_size)) {
        member_blame(ctx, chunks->member);
        return NULL;
    }
    decode_numbers(layout, piece->data, box.count);
    return tensor_retain(piece);
}

Tensor *chunks_next(Context *ctx, Chunks *chunks) {
    if (!keep_going(ctx)) return NULL;
    Box box = next_box(chunks);
    Tensor *piece = chunks->tensor ? cut_box(ctx, chunks, box) : read_box(ctx, chunks, box);
    chunks->position += box.count;
    return piece;
}

bool progress_start(Context *ctx, Progress *progress, const char *task, const Item *item) {
    progress->task = task;
    if (item->kind == ITEM_RECORD || item->kind == ITEM_LIST) {
        for (int64_t i = 0; i < item->count; i++) {
            if (!progress_start(ctx, progress, task, item->items[i])) return false;
        }
        return true;
    }
    StoredLayout layout;
    if (!item_layout(ctx, item, &layout)) return error_is_local(ctx);
    if (layout.dtype != DTYPE_NONE) progress->total += layout.count;
    return true;
}

void progress_finish(Context *ctx, Progress *progress) {
    progress_advance(ctx, progress, progress->total);
}

void progress_advance(Context *ctx, Progress *progress, int64_t count) {
    progress->done = min_int(progress->done + count, progress->total);
    if (progress->total > CHUNK_ELEMENTS) {
        report_progress(ctx, progress->task, progress->done, progress->total);
    }
}

bool write_numbers(Context *ctx, Output *output, const Item *item, ChunkOrder order,
                   Progress *progress) {
    SCOPED_CHUNKS chunks = {0};
    if (!chunks_start(ctx, &chunks, item, order)) return false;
    while (chunks.position < chunks.count) {
        SCOPED_TENSOR piece = chunks_next(ctx, &chunks);
        if (!piece || !output_write(ctx, output, tensor_data(piece))) return false;
        progress_advance(ctx, progress, piece->size);
    }
    return true;
}
