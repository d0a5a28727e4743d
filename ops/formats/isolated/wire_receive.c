#include "ops/formats/isolated/wire.h"

#include "ops/base/memory.h"
#include "ops/formats/io/cursor.h"
#include "ops/formats/items/texts.h"

typedef struct {
    Context *ctx;
    Cursor cursor;
    Input *input;
    MakeMember make;
    void *maker;
    Bytes name; /* Of the nearest entry of a record. */
} Receiver;

static void *fail_garbled(Receiver *self) {
    return fail_null(self->ctx, "it is damaged: reading it gave nonsense");
}

static int64_t take_number(Receiver *self, int64_t most) {
    uint64_t number = cursor_number(&self->cursor, 8);
    self->cursor.is_cut |= number > (uint64_t)most;
    return self->cursor.is_cut ? 0 : (int64_t)number;
}

static bool take_layout(Receiver *self, StoredLayout *layout) {
    *layout = (StoredLayout){.coding = (Coding)take_number(self, CODING_UNKNOWN)};
    layout->dtype = (DType)take_number(self, DTYPE_NONE);
    layout->is_swapped = take_number(self, 1);
    layout->reversed_axes = (int)take_number(self, MAX_AXES);
    layout->stored_size = take_number(self, INT64_MAX);
    layout->shape.ndim = (int)take_number(self, MAX_AXES);
    for (int axis = 0; axis < layout->shape.ndim; axis++)
        layout->shape.sizes[axis] = take_number(self, INT64_MAX);
    copy_visibly(layout->stored_type, sizeof layout->stored_type, cursor_counted(&self->cursor, 8));
    layout->item_size = layout->dtype == DTYPE_NONE ? 0 : dtype_size(layout->dtype);
    bool is_sound = (layout->coding == CODING_PLAIN) == (layout->dtype != DTYPE_NONE) &&
                    layout->reversed_axes <= layout->shape.ndim && !self->cursor.is_cut;
    return (is_sound || fail_garbled(self)) && layout_count(self->ctx, layout);
}

static Tensor *take_tensor(Receiver *self) {
    StoredLayout layout;
    if (!take_layout(self, &layout)) return NULL;
    Bytes data = cursor_counted(&self->cursor, 8);
    if (layout.dtype == DTYPE_NONE || data.length != layout_bytes(&layout))
        return fail_garbled(self);
    Tensor *x = tensor_new(self->ctx, layout.dtype, layout.shape.ndim, layout.shape.sizes);
    if (x) decode_numbers(&layout, memcpy(x->data, data.start, (size_t)data.length), layout.count);
    return x;
}

static Tensor *take_batch(Receiver *self) {
    SCOPED_TENSOR steps = take_tensor(self);
    SCOPED_TENSOR offsets = steps ? take_tensor(self) : NULL;
    if (!offsets) return NULL;
    const int64_t *ends = (const void *)offsets->data;
    bool is_sound = steps->ndim == 1 && offsets->ndim == 1 && offsets->dtype == DTYPE_INT64 &&
                    offsets->size > 0 && ends[0] == 0 && ends[offsets->size - 1] == steps->size;
    for (int64_t i = 1; is_sound && i < offsets->size; i++) is_sound = ends[i - 1] <= ends[i];
    return is_sound ? batch_from_offsets(self->ctx, steps, offsets) : fail_garbled(self);
}

static Item *take_array(Receiver *self) {
    Context *ctx = self->ctx;
    Bytes key = cursor_counted(&self->cursor, 8);
    StoredLayout layout;
    if (!take_layout(self, &layout)) return NULL;
    int64_t offset = take_number(self, INT64_MAX);
    if (layout.coding == CODING_UNKNOWN) {
        return unknown_member(ctx, self->input, self->name, &layout.shape,
                              bytes_of(layout.stored_type), layout.stored_size);
    }
    if (offset == 0) return self->make(ctx, self->maker, self->name, key, &layout);
    if (layout.dtype != DTYPE_NONE && offset <= self->input->bytes.length - layout_bytes(&layout))
        return stored_member(ctx, self->input, self->name, &layout, placed_at(offset, &layout));
    fail(ctx, "it is damaged: its numbers lie past the end of the file");
    return unreadable_member(ctx, self->input, self->name);
}

static Item *take_item(Receiver *self, int depth);

static Item *take_list(Receiver *self, int depth) {
    SCOPED_ITEM list = item_new(self->ctx, ITEM_LIST);
    for (int64_t left = take_number(self, INT64_MAX); list && left > 0; left--) {
        if (!item_append(self->ctx, list, take_item(self, depth + 1))) return NULL;
    }
    return list_with_strings_packed(self->ctx, item_take(&list));
}

static Item *take_record(Receiver *self, int depth) {
    Context *ctx = self->ctx;
    SCOPED_ITEM record = item_new(ctx, ITEM_RECORD);
    Bytes outer = self->name;
    for (int64_t left = take_number(self, INT64_MAX); record && left > 0; left--) {
        SCOPED_ITEM name = item_of_any_bytes(ctx, cursor_counted(&self->cursor, 8));
        if (!name) return NULL;
        self->name = bytes_of_text(&name->text);
        bool is_put =
            record_put(ctx, record, bytes_of_text(&name->text), take_item(self, depth + 1));
        self->name = outer;
        if (!is_put) return NULL;
    }
    SCOPED_ITEM metadata = record ? take_item(self, depth + 1) : NULL;
    if (!metadata) return NULL;
    if (metadata->kind == ITEM_RECORD) record->metadata = item_take(&metadata);
    return item_take(&record);
}

static Item *take_item(Receiver *self, int depth) {
    Context *ctx = self->ctx;
    Sent kind = (Sent)take_number(self, SENT_ERROR);
    if (self->cursor.is_cut || depth > MAX_ITEM_DEPTH) return fail_garbled(self);
    switch (kind) {
    case SENT_TENSOR: return item_of_tensor(ctx, take_tensor(self));
    case SENT_BATCH: return item_of_tensor(ctx, take_batch(self));
    case SENT_TEXT: return item_of_any_bytes(ctx, cursor_counted(&self->cursor, 8));
    case SENT_LIST: return take_list(self, depth);
    case SENT_RECORD: return take_record(self, depth);
    case SENT_ARRAY: return take_array(self);
    case SENT_ERROR: {
        Bytes cause = cursor_counted(&self->cursor, 8);
        fail(ctx, "%.*s", (int)min_int(cause.length, sizeof ctx->error.message), cause.start);
        return unreadable_member(ctx, self->input, self->name);
    }
    default: return item_new(ctx, ITEM_NONE);
    }
}

Item *wire_receive(Context *ctx, ByteStream *stream, Input *input, MakeMember make, void *maker) {
    int64_t size;
    if (!stream->read(ctx, stream, (char *)&size, sizeof size)) return NULL;
    SCOPED_MEMORY char *sent = memory_alloc(ctx, (size_t)size, 1);
    if (!sent || !stream_read_all(ctx, stream, sent, size)) return NULL;
    return take_item(&(Receiver){ctx, {{sent, size}, false}, input, make, maker, BYTES("")}, 0);
}
