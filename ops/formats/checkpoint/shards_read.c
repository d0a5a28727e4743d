/* A checkpoint in several .safetensors or PyTorch files. Its index is JSON whose "weight_map" gives
 * the file, beside the index, that holds each tensor. */
#include "ops/formats/foreign.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/items/archive.h"
#include "ops/formats/items/member.h"
#include "ops/formats/json/json.h"
#include "ops/formats/safetensors/safetensors.h"

static Item *read_shard(Context *ctx, const Input *index, Bytes name, const FileOptions *options) {
    if (name.start[0] == '/' || strstr(name.start, "../")) {
        return fail_null(ctx, "it lies outside the folder of the index");
    }
    const char *slash = strrchr(index->name, '/');
    SCOPED_TEXT path = {0};
    if (slash) text_append(&path, bytes_between(index->name, slash + 1));
    text_append(&path, name);
    if (!text_check(ctx, &path)) return NULL;
    SCOPED_INPUT shard = input_open(ctx, path.bytes, options->always_map);
    if (!shard) return NULL;
    if (safetensors_format.recognises(shard->bytes)) return safetensors_members(ctx, shard);
    if (!input_make_whole(ctx, shard)) return NULL;
    const Foreign *foreign =
        torch_format.recognises(shard->bytes) ? NULL : foreign_by_content(shard->bytes);
    if (foreign) return refuse_foreign(ctx, foreign);
    if (format_of_path(path.bytes) == &safetensors_format) return safetensors_members(ctx, shard);
    SCOPED_ITEM tensors = torch_format.read(ctx, shard, options);
    if (!tensors || tensors->kind == ITEM_RECORD) return item_take(&tensors);
    return fail_null(ctx, "it holds %s, not named tensors", item_noun(tensors));
}

/* A shard's members, or one unreadable member that keeps its error. Opens each shard once. */
static Item *find_shard(Context *ctx, Input *index, Item *shards, Bytes name,
                        const FileOptions *options) {
    Item *shard = record_find(shards, name);
    if (shard) return shard;
    shard = read_shard(ctx, index, name, options);
    if (!shard) {
        blame(ctx, "the shard %s", in_quotes(name).text);
        shard = unreadable_member(ctx, index, BYTES(""));
    }
    return record_put(ctx, shards, name, shard) ? shard : NULL;
}

static Item *find_member(Context *ctx, Input *index, const Item *shard, Bytes name) {
    const Item *found = shard->kind == ITEM_MEMBER ? shard : record_find(shard, name);
    if (found && found->kind == ITEM_MEMBER)
        return item_of_member(ctx, member_retain(found->member));
    fail(ctx, "it is not in the shard %s", in_quotes(item_name(shard)).text);
    return unreadable_member(ctx, index, name);
}

static Item *gather_members(Context *ctx, Input *index, const Item *map,
                            const FileOptions *options) {
    SCOPED_ITEM shards = item_new(ctx, ITEM_RECORD);
    SCOPED_ITEM members = shards ? item_new(ctx, ITEM_RECORD) : NULL;
    for (int64_t i = 0; members && i < map->count; i++) {
        const Item *entry = map->items[i];
        Bytes name = item_name(entry);
        if (entry->kind != ITEM_TEXT) {
            return fail_null(ctx, "its weight_map gives no file for %s", in_quotes(name).text);
        }
        Item *shard = find_shard(ctx, index, shards, bytes_of_text(&entry->text), options);
        if (!shard || !record_put(ctx, members, name, find_member(ctx, index, shard, name))) {
            return NULL;
        }
        if (!members->metadata) members->metadata = item_take(&shard->metadata);
    }
    return item_take(&members);
}

/* An index may have any name. Its map comes first, or after a few lines of metadata. */
static bool is_index(Bytes file) {
    enum { HEAD = 4096 };
    Bytes key = BYTES("\"weight_map\"");
    const char *map =
        bytes_begin(file, BYTES("{"))
            ? memmem(file.start, (size_t)min_int(file.length, HEAD), key.start, (size_t)key.length)
            : NULL;
    size_t rest = map ? (size_t)min_int(bytes_end(file) - map, HEAD) : 0;
    return map && (memmem(map, rest, ".safetensors\"", 13) || memmem(map, rest, ".bin\"", 5));
}

static Item *shards_read(Context *ctx, Input *index, const FileOptions *options) {
    SCOPED_ITEM contents = json_read(ctx, index, options);
    const Item *map = contents ? record_find(contents, BYTES("weight_map")) : NULL;
    if (!map || map->kind != ITEM_RECORD || (!index->is_file && !options->format))
        return item_take(&contents);
    if (!index->is_file)
        return fail_null(ctx, "an index must be a file, with its shards beside it");
    return archive_join_batches(ctx, gather_members(ctx, index, map, options));
}

const Format shards_format = {.name = "shards",
                              .extension = ".index.json",
                              .recognises = is_index,
                              .read = shards_read,
                              .takes = TAKES_ENCODING};
