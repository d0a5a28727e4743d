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

static ByteStream *open_runs(Context *ctx, Member *member) {
    const Stored *stored = (const Stored *)member;
    StoredStream *self = memory_alloc(ctx, 1, sizeof *self);
    if (self) *self = (StoredStream){{read_runs, stream_free}, stored, stored->where.offset, 0};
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

static Item *read_stored(Context *ctx, Member *member) {
    const Stored *stored = (const Stored *)member;
    const StoredLayout counted = layout_of_numbers(&member->layout), *layout = &counted;
    if (!can_share(stored)) return member_read_stream(ctx, member);
    Buffer *buffer = buffer_foreign(ctx, first_byte(stored), (size_t)layout_bytes(layout),
                                    release_input, input_retain(member->input));
    if (!buffer) return NULL;
    SCOPED_TENSOR numbers =
        tensor_on_buffer(ctx, buffer, buffer->bytes, layout->dtype, 1, &layout->count, NULL);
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
