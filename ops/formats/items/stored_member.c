/* Members whose elements lie in the input itself. */
#include "ops/base/memory.h"
#include "ops/formats/items/member.h"

typedef struct {
    Member member;
    Placement where;
} Stored;

typedef struct {
    ByteStream stream;
    const Stored *stored;
    int64_t run;  /* The offset of the current one. */
    int64_t used; /* Of it. */
    Bytes lent;   /* Last, by stream_lend. */
} StoredStream;

static const char *first_byte(const Stored *stored) {
    return stored->member.input->bytes.start + stored->where.offset;
}

static bool read_runs(Context *ctx, ByteStream *stream, char *to, int64_t size) {
    StoredStream *self = (StoredStream *)stream;
    Placement where = self->stored->where;
    const Input *input = self->stored->member.input;
    int64_t start = self->run + self->used;
    while (size > 0) {
        if (self->used == where.run) {
            self->run += where.stride;
            self->used = 0;
        }
        int64_t piece = min_int(size, where.run - self->used);
        if (!input_copy(ctx, input, self->run + self->used, to, piece)) return false;
        to += piece;
        self->used += piece;
        size -= piece;
    }
    input_done_with(input, (Bytes){input->bytes.start + start, self->run + self->used - start});
    return true;
}

static void close_runs(ByteStream *stream) {
    StoredStream *self = (StoredStream *)stream;
    if (self->lent.start) input_done_with(self->stored->member.input, self->lent);
    memory_free(self);
}

static ByteStream *open_runs(Context *ctx, Member *member) {
    const Stored *stored = (const Stored *)member;
    StoredStream *self = memory_alloc(ctx, 1, sizeof *self);
    if (self) *self = (StoredStream){{read_runs, close_runs}, stored, .run = stored->where.offset};
    return (ByteStream *)self;
}

/* A small part of a file that was read is copied, or it would keep the whole in memory. */
static bool can_share(const Stored *stored) {
    const Input *input = stored->member.input;
    const StoredLayout numbers = layout_of_numbers(&stored->member.layout), *layout = &numbers;
    return stored->where.run == stored->where.stride && layout->count > 0 && input->unseen == 0 &&
           (input->is_mapped || layout_bytes(layout) > input->bytes.length / 2) &&
           layout_is_native(layout, first_byte(stored));
}

static void release_input(void *input) {
    input_release(input);
}

static Tensor *shared_vector(Context *ctx, const Stored *stored, int64_t start, int64_t count) {
    DType dtype = layout_of_numbers(&stored->member.layout).dtype;
    Buffer *buffer =
        buffer_foreign(ctx, first_byte(stored) + start, (size_t)(count * dtype_size(dtype)),
                       release_input, input_retain(stored->member.input));
    return buffer ? tensor_on_buffer(ctx, buffer, buffer->bytes, dtype, 1, &count, NULL) : NULL;
}

/* Bools would have to be checked first. */
bool stream_can_lend(const ByteStream *stream) {
    if (stream->read != read_runs) return false;
    const Stored *stored = ((const StoredStream *)stream)->stored;
    return stored->member.layout.dtype != DTYPE_BOOL && can_share(stored);
}

Tensor *stream_lend(Context *ctx, ByteStream *stream, int64_t count) {
    StoredStream *self = (StoredStream *)stream;
    const Member *member = &self->stored->member;
    if (self->lent.start) input_done_with(member->input, self->lent);
    Tensor *piece = shared_vector(ctx, self->stored, self->used, count);
    self->lent = (Bytes){first_byte(self->stored) + self->used, count * member->layout.item_size};
    self->used += self->lent.length;
    return piece;
}

static Item *read_stored(Context *ctx, Member *member) {
    const Stored *stored = (const Stored *)member;
    const StoredLayout counted = layout_of_numbers(&member->layout), *layout = &counted;
    if (!can_share(stored)) return member_read_stream(ctx, member);
    SCOPED_TENSOR numbers = shared_vector(ctx, stored, 0, layout->count);
    return numbers ? item_of_numbers(ctx, member->layout.tag, arrange_numbers(ctx, layout, numbers))
                   : NULL;
}

Item *stored_member(Context *ctx, Input *input, Bytes name, const StoredLayout *layout,
                    Placement where) {
    static const MemberClass class = {.open = open_runs, .read = read_stored};
    Stored *self = member_new(ctx, sizeof *self, &class, input, name);
    if (!self) return NULL;
    self->member.layout = *layout;
    self->where = where;
    if (layout_bytes(layout) == 0) self->where = (Placement){0};
    return item_of_member(ctx, &self->member);
}
