#include "ops/formats/items/member.h"

#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"

void *member_new(Context *ctx, size_t size, const MemberClass *class, Input *input, Bytes name) {
    SCOPED_TEXT copy = {0};
    text_append(&copy, name);
    Member *member = text_check(ctx, &copy) ? memory_zeroed(ctx, 1, size) : NULL;
    if (!member) return NULL;
    *member = (Member){.refs = 1, .class = class, .input = input_retain(input), .name = copy};
    copy = (Text){0};
    return member;
}

void member_release(Member *member) {
    if (!member || --member->refs > 0) return;
    if (member->class->clear) member->class->clear(member);
    input_release(member->input);
    text_free(&member->name);
    memory_free(member);
}

bool member_blame(Context *ctx, const Member *member) {
    if (member->name.length == 0) return blame(ctx, "cannot load %s", member->input->name);
    return blame(ctx, "cannot load %s of %s", in_quotes(bytes_of_text(&member->name)).text,
                 member->input->name);
}

const StoredLayout *member_layout(Context *ctx, Member *member) {
    if (!member->is_described && member->class->describe && !member->class->describe(ctx, member)) {
        member_blame(ctx, member);
        return NULL;
    }
    member->is_described = true;
    return &member->layout;
}

Item *member_read(Context *ctx, Member *member) {
    if (!member_layout(ctx, member)) return NULL;
    Item *item = (member->class->read ? member->class->read : member_read_stream)(ctx, member);
    /* A file that shrinks interrupts the read, and what came of it must not be kept. */
    if (item && keep_going(ctx)) return item;
    item_free(item);
    member_blame(ctx, member);
    return NULL;
}

void stream_free(ByteStream *stream) {
    memory_free(stream);
}

void stream_close_at(ByteStream **stream) {
    if (*stream) (*stream)->close(*stream);
}

bool stream_read_all(Context *ctx, ByteStream *stream, char *to, int64_t size) {
    enum { PIECE = 4 << 20 };
    for (int64_t done = 0; done < size;) {
        int64_t piece = min_int(size - done, PIECE);
        if (!keep_going(ctx) || !stream->read(ctx, stream, to + done, piece)) return false;
        done += piece;
        if (size > PIECE) report_progress(ctx, "loading", done, size);
    }
    return true;
}

static Item *read_texts(Context *ctx, const StoredLayout *layout, ByteStream *stream) {
    SCOPED_MEMORY char *data = memory_alloc(ctx, (size_t)layout_bytes(layout), 1);
    if (!data || !stream_read_all(ctx, stream, data, layout_bytes(layout))) return NULL;
    return decode_texts(ctx, layout, data);
}

Item *member_read_stream(Context *ctx, Member *member) {
    const StoredLayout stored = layout_of_numbers(&member->layout), *layout = &stored;
    SCOPED_STREAM stream = member->class->open(ctx, member);
    if (!stream) return NULL;
    if (layout->dtype == DTYPE_NONE) return read_texts(ctx, layout, stream);
    SCOPED_TENSOR numbers = tensor_vector(ctx, layout->dtype, layout->count);
    if (!numbers || !stream_read_all(ctx, stream, numbers->data, layout_bytes(layout))) return NULL;
    decode_numbers(layout, numbers->data, layout->count);
    return item_of_numbers(ctx, member->layout.tag, arrange_numbers(ctx, layout, numbers));
}

/* ---- Members that cannot be read ---- */

static Item *refuse_type(Context *ctx, Member *member) {
    return fail_null(ctx, "tsr has no dtype like %s", member->layout.stored_type);
}

Item *unknown_member(Context *ctx, Input *input, Bytes name, const Shape *shape, Bytes type,
                     int64_t size) {
    static const MemberClass class = {.read = refuse_type};
    StoredLayout layout = {CODING_UNKNOWN, DTYPE_NONE, .shape = *shape, .stored_size = size};
    copy_visibly(layout.stored_type, sizeof layout.stored_type, type.length ? type : BYTES("''"));
    if (!layout_count(ctx, &layout)) return unreadable_member(ctx, input, name);
    Member *self = member_new(ctx, sizeof *self, &class, input, name);
    if (self) self->layout = layout;
    return item_of_member(ctx, self);
}

typedef struct {
    Member member;
    Text cause, advice;
} Unreadable;

static bool repeat_error(Context *ctx, Member *member) {
    const Unreadable *self = (const Unreadable *)member;
    fail(ctx, "%s", text_string(&self->cause));
    return hint(ctx, "%s", text_string(&self->advice));
}

static void forget_error(Member *member) {
    text_free(&((Unreadable *)member)->cause);
    text_free(&((Unreadable *)member)->advice);
}

Item *unreadable_member(Context *ctx, Input *input, Bytes name) {
    static const MemberClass class = {.describe = repeat_error, .clear = forget_error};
    Unreadable *self =
        error_is_local(ctx) ? member_new(ctx, sizeof *self, &class, input, name) : NULL;
    if (!self) return NULL;
    text_add(&self->cause, ctx->error.message);
    text_add(&self->advice, ctx->error.hint);
    ctx->error = (Error){0};
    if (text_check(ctx, &self->cause) && text_check(ctx, &self->advice)) {
        return item_of_member(ctx, &self->member);
    }
    member_release(&self->member);
    return NULL;
}
