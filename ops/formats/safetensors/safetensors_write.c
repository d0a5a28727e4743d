/* The header keeps the dict's order. The data goes from the widest dtype to the narrowest, which
 * aligns every tensor without a gap. */
#include "ops/formats/safetensors/safetensors.h"

#include "ops/formats/io/blame.h"
#include "ops/formats/items/archive.h"
#include "ops/formats/items/chunks.h"
#include "ops/formats/json/json.h"

enum { WIDEST = 8 };

static const char *type_name(DType dtype) {
    const SafetensorsType *type = safetensors_types;
    while (type->name && type->dtype != dtype) type++;
    return type->name;
}

static bool check_storable(Context *ctx, Bytes name, const Item *item, StoredLayout *layout) {
    if (!item_layout(ctx, item, layout)) return false;
    if (bytes_are(name, SAFETENSORS_METADATA)) return fail(ctx, "the format reserves that name");
    if (layout->dtype == DTYPE_NONE) {
        fail(ctx, "safetensors holds only tensors, not %s",
             item->kind == ITEM_MEMBER ? layout_type_name(layout) : item_noun(item));
        return hint(ctx, ".npz also holds text, and .json holds anything");
    }
    if (type_name(layout->dtype)) return true;
    fail(ctx, "safetensors has no %s", dtype_name(layout->dtype));
    return hint(ctx, "save complex64(x), or use .npz");
}

/* Sets starts[size] to where the tensors with elements of that size begin. */
static bool place_data(Context *ctx, const SafetensorsPart *part, int64_t starts[WIDEST + 1],
                       Progress *progress) {
    const ArchivePlan *plan = part->plan;
    for (int64_t i = part->first; i < part->end; i++) {
        StoredLayout layout;
        if (!check_storable(ctx, archive_name(plan, i), archive_item(plan, i), &layout)) {
            return archive_blame(ctx, plan, i);
        }
        int size = dtype_size(layout.dtype);
        for (int narrower = 1; narrower < size; narrower++) starts[narrower] += layout.count * size;
        progress->total += layout.count;
    }
    return true;
}

static void add_key(Text *header, Bytes name) {
    if (!header->failed && header->bytes[header->length - 1] != '{') text_add(header, ",");
    json_add_string(header, name);
    text_add(header, ":");
}

static bool append_to_text(Context *ctx, void *text, Bytes bytes) {
    text_append(text, bytes);
    return text_check(ctx, text);
}

/* The format holds only strings there, so any other value goes as its JSON. */
static bool add_metadata_value(Context *ctx, Text *header, const Item *value) {
    SCOPED_TEXT json = {0};
    Output output = {.send = append_to_text, .host = &json};
    if (value->kind != ITEM_TEXT && !json_write(ctx, &output, value, &(FileOptions){0}))
        return blame(ctx, "in the metadata, at %s", in_quotes(item_name(value)).text);
    Bytes text = bytes_of_text(value->kind == ITEM_TEXT ? &value->text : &json);
    if (value->kind != ITEM_TEXT && bytes_have_suffix(text, "\n")) text.length--;
    json_add_string(header, text);
    return true;
}

static bool add_metadata(Context *ctx, Text *header, const Item *metadata) {
    add_key(header, BYTES(SAFETENSORS_METADATA));
    text_add(header, "{");
    for (int64_t i = 0; i < metadata->count; i++) {
        add_key(header, item_name(metadata->items[i]));
        if (!add_metadata_value(ctx, header, metadata->items[i])) return false;
    }
    text_add(header, "}");
    return true;
}

static void add_entry(Text *header, Bytes name, const StoredLayout *layout, int64_t *offset) {
    add_key(header, name);
    text_printf(header, "{\"dtype\":\"%s\",\"shape\":[", type_name(layout->dtype));
    for (int axis = 0; axis < layout->shape.ndim; axis++) {
        text_printf(header, "%s%lld", axis ? "," : "", (long long)layout->shape.sizes[axis]);
    }
    int64_t end = *offset + layout->count * dtype_size(layout->dtype);
    text_printf(header, "],\"data_offsets\":[%lld,%lld]}", (long long)*offset, (long long)end);
    *offset = end;
}

static bool write_header(Context *ctx, Output *output, const SafetensorsPart *part,
                         int64_t *starts) {
    const ArchivePlan *plan = part->plan;
    SCOPED_TEXT header = {0};
    text_add(&header, "{");
    if (part->metadata && part->metadata->count > 0 && !add_metadata(ctx, &header, part->metadata))
        return false;
    for (int64_t i = part->first; i < part->end; i++) {
        StoredLayout layout;
        if (!item_layout(ctx, archive_item(plan, i), &layout)) return false;
        add_entry(&header, archive_name(plan, i), &layout, &starts[dtype_size(layout.dtype)]);
    }
    text_add(&header, "}");
    text_repeat(&header, ' ', -header.length & (WIDEST - 1));
    if (header.length > SAFETENSORS_MAX_HEADER) {
        return fail(ctx, "its header would pass the limit of %d bytes", SAFETENSORS_MAX_HEADER);
    }
    return text_check(ctx, &header) &&
           output_write(ctx, output, (Bytes){(const char *)&header.length, sizeof header.length}) &&
           output_drain(ctx, output, &header);
}

bool safetensors_write_part(Context *ctx, Output *output, const SafetensorsPart *part) {
    int64_t starts[WIDEST + 1] = {0};
    Progress progress = {.task = "saving"};
    if (!place_data(ctx, part, starts, &progress) || !write_header(ctx, output, part, starts))
        return false;
    for (int size = WIDEST; size > 0; size /= 2) {
        for (int64_t i = part->first; i < part->end; i++) {
            const Item *array = archive_item(part->plan, i);
            StoredLayout layout;
            if (!item_layout(ctx, array, &layout)) return false;
            if (dtype_size(layout.dtype) != size) continue;
            if (!write_numbers(ctx, output, array, ORDER_ROWS, &progress)) return false;
        }
    }
    return true;
}

bool safetensors_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    if (options->max_shard_size) return fail(ctx, "shards must be ordinary files, not compressed");
    SCOPED_ARCHIVE_PLAN plan = {0};
    if (!archive_plan(ctx, item, &plan)) return false;
    const Item *metadata = options->metadata ? options->metadata : item->metadata;
    return safetensors_write_part(ctx, output,
                                  &(SafetensorsPart){&plan, 0, archive_count(&plan), metadata});
}
