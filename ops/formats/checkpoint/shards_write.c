/* Saving in shards, named and indexed as Hugging Face's libraries do. */
#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/items/chunks.h"
#include "ops/formats/json/json.h"
#include "ops/formats/safetensors/safetensors.h"

#include <unistd.h>

/* Each is an open draft until all are whole. */
enum { MOST_SHARDS = 500 };

typedef struct {
    const char *path;
    const ArchivePlan *plan;
    const Item *metadata;
    int64_t count, total_size;
    int64_t starts[MOST_SHARDS + 1]; /* Positions in the plan. */
} Split;

/* In order. A tensor larger than a shard gets one of its own. */
static bool split_plan(Context *ctx, Split *split, int64_t most) {
    int64_t used = 0;
    for (int64_t i = 0; i < archive_count(split->plan); i++) {
        StoredLayout layout;
        if (!item_layout(ctx, archive_item(split->plan, i), &layout)) return false;
        int64_t size = layout.dtype == DTYPE_NONE ? 0 : layout.count * dtype_size(layout.dtype);
        if (i == 0 || (used > 0 && size > most - used)) {
            if (split->count == MOST_SHARDS) {
                fail(ctx, "it would need more than %d shards, the limit", MOST_SHARDS);
                return hint(
                    ctx, "raise max_shard_size, which counts bytes unless it is such as \"5GB\"");
            }
            split->starts[split->count++] = i;
            used = 0;
        }
        used += size;
        split->total_size += size;
    }
    split->starts[split->count] = archive_count(split->plan);
    return true;
}

/* The index counts as the file after the last shard. */
static void add_path(Text *out, const char *path, const Split *split, int64_t shard) {
    Bytes stem = bytes_of(path);
    if (shard == split->count) {
        text_printf(out, "%s%s", path, shards_format.extension);
        return;
    }
    if (bytes_have_suffix(stem, safetensors_format.extension))
        stem.length -= (int64_t)strlen(safetensors_format.extension);
    text_append(out, stem);
    text_printf(out, "-%05d-of-%05d%s", (int)shard + 1, (int)split->count,
                safetensors_format.extension);
}

static bool write_index(Context *ctx, Output *output, const Split *split) {
    const char *slash = strrchr(split->path, '/');
    SCOPED_TEXT index = {0};
    text_printf(&index, "{\n  \"metadata\": {\"total_size\": %lld},\n  \"weight_map\": {",
                (long long)split->total_size);
    for (int64_t shard = 0; shard < split->count; shard++) {
        SCOPED_TEXT name = {0};
        add_path(&name, slash ? slash + 1 : split->path, split, shard);
        if (!text_check(ctx, &name)) return false;
        for (int64_t i = split->starts[shard]; i < split->starts[shard + 1]; i++) {
            text_add(&index, i > 0 ? ",\n    " : "\n    ");
            json_add_string(&index, archive_name(split->plan, i));
            text_add(&index, ": ");
            json_add_string(&index, bytes_of_text(&name));
        }
    }
    text_add(&index, "\n  }\n}\n");
    return output_drain(ctx, output, &index);
}

static bool write_file(Context *ctx, Output *output, const Split *split, int64_t shard) {
    if (shard == split->count) return write_index(ctx, output, split);
    SafetensorsPart part = {split->plan, split->starts[shard], split->starts[shard + 1],
                            split->metadata};
    return safetensors_write_part(ctx, output, &part);
}

/* No old file is replaced until every new one is whole, and the index goes last. */
static bool write_files(Context *ctx, const Split *split) {
    SCOPED_MEMORY Output *outputs = memory_alloc(ctx, (size_t)split->count + 1, sizeof *outputs);
    int64_t opened = 0;
    bool is_whole = outputs != NULL;
    while (is_whole && opened <= split->count) {
        SCOPED_TEXT path = {0};
        add_path(&path, split->path, split, opened);
        is_whole = text_check(ctx, &path) && output_create(ctx, &outputs[opened], path.bytes);
        if (!is_whole) break;
        is_whole = write_file(ctx, &outputs[opened], split, opened) &&
                   (fsync(outputs[opened].descriptor) == 0 || fail_with_errno(ctx));
        opened++;
    }
    /* Ctrl-C must not leave some shards new and others old. */
    Context deaf = {0};
    bool was_whole = is_whole;
    for (int64_t i = 0; i < opened; i++) is_whole = output_finish(&deaf, &outputs[i], is_whole);
    return is_whole || (was_whole && fail(ctx, "%s", deaf.error.message));
}

bool save_in_shards(Context *ctx, const char *path, const Item *item, const FileOptions *options,
                    bool *is_saved) {
    SCOPED_ARCHIVE_PLAN plan = {0};
    Split split = {path, &plan, .metadata = options->metadata ? options->metadata : item->metadata};
    if (!archive_plan(ctx, item, &plan) || !split_plan(ctx, &split, options->max_shard_size))
        return false;
    *is_saved = split.count > 1;
    if (!*is_saved) return true;
    /* The shards take the place of a single file, which loading would otherwise prefer. */
    return write_files(ctx, &split) &&
           (access(path, F_OK) != 0 || unlink(path) == 0 || fail_with_errno(ctx));
}
