#include "ops/base/memory.h"
#include "ops/formats/npy/npy.h"

/* Version 1.0 holds any header that tsr writes. */
static void add_header(Text *out, const char *type, int64_t size, const char *unit,
                       const Shape *shape, ChunkOrder order) {
    enum { PREFIX = 10, ALIGNMENT = 64 };
    text_append(out, NPY_MARK);
    text_append(out, BYTES("\1\0\0\0"));
    text_printf(out, "{'descr': '%s%lld%s', 'fortran_order': %s, 'shape': (", type, (long long)size,
                unit, order == ORDER_COLUMNS ? "True" : "False");
    for (int axis = 0; axis < shape->ndim; axis++) {
        text_printf(out, "%s%lld", axis ? ", " : "", (long long)shape->sizes[axis]);
    }
    text_add(out, shape->ndim == 1 ? ",), }" : "), }");
    text_repeat(out, ' ', ALIGNMENT - 1 - out->length % ALIGNMENT);
    text_add(out, "\n");
    uint16_t length = (uint16_t)(out->length - PREFIX);
    if (!out->failed) memcpy(out->bytes + PREFIX - sizeof length, &length, sizeof length);
}

static bool draft_numbers(Context *ctx, const Item *item, const StoredLayout *layout,
                          NpyDraft *draft) {
    if (layout_is_batch(layout)) {
        fail(ctx, ".npy cannot hold a batch");
        return hint(ctx, "save it as .npz or .safetensors, or save pad(s)[0]");
    }
    if (layout->dtype == DTYPE_BFLOAT16) {
        fail(ctx, "NumPy's formats have no bfloat16");
        return hint(ctx, "save it as .safetensors, or save float32(x)");
    }
    const Tag *tag = layout->tag;
    int size = dtype_size(tag ? tag->storage : layout->dtype);
    char type[] = {size == 1 ? '|' : '<', tag ? tag->kind : "biufc"[dtype_kind(layout->dtype)],
                   '\0'};
    draft->source = item;
    draft->order = natural_order(layout);
    draft->count = layout->count;
    add_header(&draft->head, type, size, tag ? strchrnul(tag->name, '[') : "", &layout->shape,
               draft->order);
    draft->size = draft->head.length + layout->count * size;
    return true;
}

/* ---- Text, which goes into the head ---- */

static int64_t count_characters(Bytes text) {
    int64_t count = 0;
    for (; text.length > 0; count++) take_character(&text);
    return count;
}

/* Whether the item is text of that shape from `axis` on. Raises *width to its longest. */
static bool measure_texts(const Item *item, const Shape *shape, int axis, int64_t *width) {
    if (item->kind != ITEM_TEXT && (axis >= shape->ndim || item->count != shape->sizes[axis])) {
        return false;
    }
    if (item->kind == ITEM_LIST) {
        for (int64_t i = 0; i < item->count; i++) {
            if (!measure_texts(item->items[i], shape, axis + 1, width)) return false;
        }
        return true;
    }
    if (item->kind != (axis == shape->ndim ? ITEM_TEXT : ITEM_STRINGS)) return false;
    for (int64_t i = 0; i < text_count(item); i++) {
        *width = max_int(*width, count_characters(text_at(item, i)));
    }
    return axis >= shape->ndim - 1;
}

static void add_texts(Text *out, const Item *item, int64_t width) {
    for (int64_t i = 0; i < text_count(item); i++) {
        if (item->kind == ITEM_LIST) {
            add_texts(out, item->items[i], width);
            continue;
        }
        int64_t end = out->length + 4 * width;
        for (Bytes text = text_at(item, i); text.length > 0;) {
            int32_t character = take_character(&text);
            text_add_bytes(out, (const char *)&character, sizeof character);
        }
        text_repeat(out, '\0', end - out->length);
    }
}

static bool refuse_item(Context *ctx, const Item *item) {
    if (item->kind == ITEM_LIST) {
        fail(ctx, "the items of this list make neither one tensor nor one array of text");
        return hint(ctx, "give each a name in a dict and save that as .npz, or use .json");
    }
    fail(ctx, "a .npy array cannot be %s", item_noun(item));
    return hint(ctx, ".npz and .safetensors hold a dict of tensors, and .json holds anything");
}

/* One long string makes all as long. */
static bool check_text_size(Context *ctx, const Shape *shape, int64_t width) {
    int64_t count;
    if (!shape_count(ctx, shape->ndim, shape->sizes, &count)) return false;
    if (8.0 * (double)count * (double)width <= (double)memory_limit()) return true;
    fail(ctx,
         "NumPy's formats pad each of these %lld strings to the longest, of %lld characters, which "
         "is too much for memory",
         (long long)count, (long long)width);
    return hint(ctx, ".csv and .json hold strings as they are");
}

static bool draft_texts(Context *ctx, const Item *item, NpyDraft *draft) {
    Shape shape = {0};
    const Item *first = item;
    for (; first->kind == ITEM_LIST && first->count > 0; first = first->items[0]) {
        if (!shape_append(ctx, &shape, first->count)) return false;
    }
    if (first->kind == ITEM_STRINGS && !shape_append(ctx, &shape, first->count)) return false;
    int64_t width = 1;
    if (!measure_texts(item, &shape, 0, &width)) return refuse_item(ctx, item);
    if (!check_text_size(ctx, &shape, width)) return false;
    add_header(&draft->head, "<U", width, "", &shape, ORDER_ROWS);
    add_texts(&draft->head, item, width);
    draft->size = draft->head.length;
    return true;
}

bool npy_draft(Context *ctx, const Item *item, NpyDraft *draft) {
    StoredLayout layout;
    if (!item_layout(ctx, item, &layout)) return false;
    bool has_numbers = layout.dtype != DTYPE_NONE || layout.tag;
    if (!has_numbers && item->kind == ITEM_MEMBER) {
        SCOPED_ITEM read = member_read(ctx, item->member);
        return read && npy_draft(ctx, read, draft);
    }
    bool drafted =
        !has_numbers ? draft_texts(ctx, item, draft) : draft_numbers(ctx, item, &layout, draft);
    return drafted && text_check(ctx, &draft->head);
}

bool npy_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)options;
    NpyDraft draft = {0};
    bool written = npy_draft(ctx, item, &draft) && output_drain(ctx, output, &draft.head);
    text_free(&draft.head);
    Progress progress = {"saving", 0, draft.count};
    return written &&
           (!draft.source || write_numbers(ctx, output, draft.source, draft.order, &progress));
}
