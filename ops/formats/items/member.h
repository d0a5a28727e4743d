/* An array in a file, not read yet. Its layout is known from headers alone, and its elements can be
 * read whole or streamed (see chunks.h). A member's errors name it and its file. */
#ifndef TSR_OPS_FORMATS_ITEMS_MEMBER_H
#define TSR_OPS_FORMATS_ITEMS_MEMBER_H

#include "ops/formats/io/input.h"
#include "ops/formats/items/layout.h"

/* One pass over a member's stored elements. Its maker embeds this as the first field. */
typedef struct ByteStream {
    bool (*read)(Context *ctx, struct ByteStream *self, char *to, int64_t size);
    void (*close)(struct ByteStream *self);
} ByteStream;

typedef struct Member Member;

/* Any of these may be NULL. Their errors state only the cause. */
typedef struct {
    bool (*describe)(Context *ctx, Member *self); /* Fills the layout, if the maker did not. */
    ByteStream *(*open)(Context *ctx, Member *self);
    Item *(*read)(Context *ctx, Member *self); /* By default, member_read_stream. */
    void (*clear)(Member *self);
} MemberClass;

/* Its maker embeds this as the first field. */
struct Member {
    int64_t refs;
    const MemberClass *class;
    Input *input;
    Text name; /* Empty if it is the whole file. */
    bool is_described;
    StoredLayout layout;
};

/* A zeroed struct of `size` bytes that starts with a Member. */
void *member_new(Context *ctx, size_t size, const MemberClass *class, Input *input, Bytes name);

static inline Member *member_retain(Member *member) {
    member->refs++;
    return member;
}

void member_release(Member *member); /* Takes NULL. */

const StoredLayout *member_layout(Context *ctx, Member *member);

/* Never an ITEM_MEMBER, though a record may hold some. */
Item *member_read(Context *ctx, Member *member);

/* Adds the member's place to the error just recorded. Returns false. */
bool member_blame(Context *ctx, const Member *member);

/* For classes: reads numbers or text through `open`. */
Item *member_read_stream(Context *ctx, Member *member);

/* For classes: reads all of `size` bytes in pieces, with progress and checks for Ctrl-C. */
bool stream_read_all(Context *ctx, ByteStream *stream, char *to, int64_t size);

/* The `close` of a stream that holds nothing. */
void stream_free(ByteStream *stream);

void stream_close_at(ByteStream **stream);
#define SCOPED_STREAM __attribute__((cleanup(stream_close_at))) ByteStream *

/* ---- The common kinds ---- */

/* Where elements lie in an input: runs of `run` bytes, which start `stride` bytes apart. */
typedef struct {
    int64_t offset, run, stride;
} Placement;

static inline Placement placed_at(int64_t offset, const StoredLayout *layout) {
    return (Placement){offset, layout_bytes(layout), layout_bytes(layout)};
}

/* Elements that lie in the input itself. The caller has checked that they lie inside it. */
Item *stored_member(Context *ctx, Input *input, Bytes name, const StoredLayout *layout,
                    Placement where);

/* For the stream of such a member, in place of reading: its next numbers where they lie. */
bool stream_can_lend(const ByteStream *stream);
Tensor *stream_lend(Context *ctx, ByteStream *stream, int64_t count);

/* An array of a type that tsr lacks, which takes `size` bytes. Reading it is an error. */
Item *unknown_member(Context *ctx, Input *input, Bytes name, const Shape *shape, Bytes type,
                     int64_t size);

/* Keeps the error just recorded, and gives it whenever it is used. NULL if it is not the data's
 * fault, such as Ctrl-C. */
Item *unreadable_member(Context *ctx, Input *input, Bytes name);

#endif
