/* One pass over the numbers of a tensor or member, in pieces of bounded size. The pieces depend on
 * the shape alone, so two passes over one shape keep step. */
#ifndef TSR_OPS_FORMATS_ITEMS_CHUNKS_H
#define TSR_OPS_FORMATS_ITEMS_CHUNKS_H

#include "ops/formats/io/output.h"
#include "ops/formats/items/member.h"

typedef enum {
    ORDER_ROWS,    /* Row-major. */
    ORDER_COLUMNS, /* Row-major in the transpose. */
} ChunkOrder;

/* Starts as {0}. */
typedef struct {
    int64_t position, count; /* In elements. More pieces follow while they differ. */
    Shape shape;             /* In the order of the pass. */
    Tensor *tensor;          /* The source is either this, */
    Member *member;          /* or this, through its stream. */
    ByteStream *stream;
} Chunks;

/* The layout of a number, tensor, batch, dates or member. Any other item has DTYPE_NONE. */
bool item_layout(Context *ctx, const Item *item, StoredLayout *layout);

/* The numbers of an item whose layout has a dtype or a tag, whole. May be a batch. */
Tensor *item_to_tensor(Context *ctx, const Item *item);

/* The order in which the layout streams. In the other, a member is first read whole. */
ChunkOrder natural_order(const StoredLayout *layout);

/* For an item whose layout has a dtype or a tag. A batch gives its packed steps. */
bool chunks_start(Context *ctx, Chunks *chunks, const Item *item, ChunkOrder order);

/* The next piece, as a contiguous vector. */
Tensor *chunks_next(Context *ctx, Chunks *chunks);

void chunks_end(Chunks *chunks);

#define SCOPED_CHUNKS __attribute__((cleanup(chunks_end))) Chunks

/* How far a job of several passes has come, in elements. */
typedef struct {
    const char *task;
    int64_t done, total;
} Progress;

/* For a job that passes over every array in `item`. */
bool progress_start(Context *ctx, Progress *progress, const char *task, const Item *item);
void progress_advance(Context *ctx, Progress *progress, int64_t count);
void progress_finish(Context *ctx, Progress *progress);

/* Writes all of an item's numbers as they lie in memory. */
bool write_numbers(Context *ctx, Output *output, const Item *item, ChunkOrder order,
                   Progress *progress);

static inline Bytes tensor_data(const Tensor *contiguous) {
    return (Bytes){contiguous->data, tensor_bytes(contiguous)};
}

#endif
