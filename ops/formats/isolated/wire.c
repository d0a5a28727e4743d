/* An item is its kind and then its parts. Every number is 8 bytes, and text follows its length. */
#include "ops/formats/isolated/wire.h"

#include "ops/base/memory.h"
#include "ops/formats/io/cursor.h"
#include "ops/formats/items/chunks.h"
#include "ops/formats/items/texts.h"

typedef enum {
    SENT_NONE,
    SENT_TENSOR,
    SENT_BATCH,
    SENT_TEXT,
    SENT_LIST,
    SENT_RECORD,
    SENT_ARRAY,
    SENT_ERROR
} Sent;

/* ---- Sending ---- */

typedef struct {
    Member member;
    int64_t offset;
} Waiting;

static const MemberClass waiting_class = {0};

Item *wire_array(Child *child, const ChildArray *array, const char *key) {
    Waiting *self =
        member_new(child->ctx, sizeof *self, &waiting_class, child->input, bytes_of(key));
    if (!self) return NULL;
    self->member.layout = array->layout;
    self->offset = array->offset;
    return item_of_member(child->ctx, &self->member);
}

static void add_number(Text *out, int64_t number) {
    text_add_bytes(out, (const char *)&number, sizeof number);
}

static void add_bytes(Text *out, Bytes bytes) {
    add_number(out, bytes.length);
    text_append(out, bytes);
}

static void add_layout(Text *out, const StoredLayout *layout) {
    const int64_t fields[] = {layout->coding,        layout->dtype,       layout->is_swapped,
                              layout->reversed_axes, layout->stored_size, layout->shape.ndim};
    text_add_bytes(out, (const char *)fields, sizeof fields);
    for (int axis = 0; axis < layout->shape.ndim; axis++)
        add_number(out, layout->shape.sizes[axis]);
    add_bytes(out, bytes_of(layout->stored_type));
}

static bool add_plain(Context *ctx, Text *out, Tensor *x) {
    SCOPED_TENSOR rows = x ? tensor_contiguous(ctx, x) : NULL;
    if (!rows) return false;
    StoredLayout layout = layout_of_tensor(rows);
    add_layout(out, &layout);
    add_bytes(out, tensor_data(rows));
    return true;
}

static bool add_numbers(Context *ctx, Text *out, const Item *item) {
    SCOPED_TENSOR x = item_to_tensor(ctx, item);
    add_number(out, x && tensor_is_batch(x) ? SENT_BATCH : SENT_TENSOR);
    if (!x || !tensor_is_batch(x)) return add_plain(ctx, out, x);
    SCOPED_TENSOR steps = batch_packed(ctx, x);
    return add_plain(ctx, out, steps) && add_plain(ctx, out, x->offsets);
}

static void add_member(Context *ctx, Text *out, Member *member) {
    bool is_readable = !member->class->describe || member->class->describe(ctx, member);
    add_number(out, is_readable ? SENT_ARRAY : SENT_ERROR);
    add_bytes(out, is_readable ? bytes_of_text(&member->name) : bytes_of(ctx->error.message));
    if (!is_readable) return;
    add_layout(out, &member->layout);
    add_number(out, member->class == &waiting_class ? ((Waiting *)member)->offset : 0);
}

static bool add_item(Context *ctx, Text *out, const Item *item);

static bool add_parts(Context *ctx, Text *out, const Item *whole) {
    add_number(out, whole->kind == ITEM_RECORD ? SENT_RECORD : SENT_LIST);
    add_number(out, whole->count);
    for (int64_t i = 0; i < whole->count; i++) {
        if (whole->kind == ITEM_RECORD) add_bytes(out, item_name(whole->items[i]));
        if (!add_item(ctx, out, whole->items[i])) return false;
    }
    return whole->kind != ITEM_RECORD || add_item(ctx, out, whole->metadata);
}

static bool add_item(Context *ctx, Text *out, const Item *item) {
    switch (item ? item->kind : ITEM_NONE) {
    case ITEM_NUMBER:
    case ITEM_TENSOR: return add_numbers(ctx, out, item);
    case ITEM_LIST:
    case ITEM_RECORD: return add_parts(ctx, out, item);
    case ITEM_MEMBER: add_member(ctx, out, item->member); return true;
    case ITEM_TEXT:
        add_number(out, SENT_TEXT);
        add_bytes(out, bytes_of_text(&item->text));
        return true;
    default: add_number(out, SENT_NONE); return true;
    }
}

bool wire_send(Child *child, const Item *item) {
    SCOPED_TEXT out = {0};
    return item && add_item(child->ctx, &out, item) && text_check(child->ctx, &out) &&
           child_send(child, (Bytes){(const char *)&out.length, sizeof out.length}) &&
           child_send(child, bytes_of_text(&out));
}

/* ---- Receiving ---- */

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
