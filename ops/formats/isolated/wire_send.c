#include "ops/formats/isolated/wire.h"

#include "ops/formats/items/chunks.h"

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
