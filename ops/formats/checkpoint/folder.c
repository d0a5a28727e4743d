/* Finding the checkpoint in a folder. It is an index, a single file, or numbered files such as
 * model-00001-of-00003.gguf. Of the formats there, the first in `extensions` counts. */
#include "ops/formats/format.h"
#include "ops/formats/io/blame.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char *const extensions[] = {".safetensors", ".gguf", ".bin", ".pt", ".pth", ".ckpt"};

/* ---- Names ---- */

static const char numbering[] = "-00001-of-00002";

enum { NUMBERING_LENGTH = sizeof numbering - 1, NUMBER_AT = 1, COUNT_AT = 10 };

/* Where the name has such a part, or NULL. */
static const char *find_numbering(const char *name) {
    for (; *name; name++) {
        int i = 0;
        while (numbering[i] &&
               (isdigit(numbering[i]) ? isdigit((unsigned char)name[i]) : name[i] == numbering[i]))
            i++;
        if (!numbering[i] && name[i] == '.') return name;
    }
    return NULL;
}

static bool is_index(const char *name, const char *extension) {
    return strcasestr(name, extension) && strcasestr(name, "index") &&
           bytes_have_suffix(bytes_of(name), ".json");
}

static bool is_usual(Bytes name, const char *extension) {
    static const char *const stems[] = {"model", "pytorch_model", "diffusion_pytorch_model"};
    if (bytes_have_suffix(name, shards_format.extension))
        name.length -= (int64_t)strlen(shards_format.extension);
    if (!bytes_have_suffix(name, extension)) return false;
    name.length -= (int64_t)strlen(extension);
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        if (bytes_are(name, stems[i])) return true;
    }
    return false;
}

/* ---- Choosing ---- */

typedef struct {
    const char *path;
    struct dirent **entries;
    int count;
} Folder;

/* A file that stands for a whole checkpoint. An index speaks for the numbered files. */
static bool is_candidate(const char *name, const char *extension, bool has_index) {
    if (name[0] == '.') return false;
    if (!bytes_have_suffix(bytes_of(name), extension)) return is_index(name, extension);
    const char *numbers = find_numbering(name);
    return !numbers || (!has_index && strtol(numbers + NUMBER_AT, NULL, 10) == 1);
}

/* Sets *chosen unless the folder has nothing with this extension. */
static bool choose(Context *ctx, const Folder *folder, const char *extension, const char **chosen) {
    bool has_index = false, has_usual = false;
    for (int i = 0; i < folder->count; i++)
        has_index |= is_index(folder->entries[i]->d_name, extension);
    const char *other = NULL;
    for (int i = 0; i < folder->count; i++) {
        const char *name = folder->entries[i]->d_name;
        if (!is_candidate(name, extension, has_index)) continue;
        bool is_better = !*chosen || (!has_usual && is_usual(bytes_of(name), extension));
        other = is_better ? *chosen : name;
        if (is_better) *chosen = name;
        has_usual |= is_usual(bytes_of(name), extension);
    }
    if (!other) return true;
    Quoted first = in_quotes(bytes_of(*chosen)), second = in_quotes(bytes_of(other));
    if (has_usual)
        warn_about_file(ctx, folder->path, "reading %s and not %s; name a file to choose",
                        first.text, second.text);
    if (has_usual) return true;
    fail(ctx, "the folder has several checkpoints, such as %s and %s", first.text, second.text);
    return hint(ctx, "name one of its files");
}

/* ---- Loading ---- */

static bool merge_into(Context *ctx, Item *whole, Item *shard) {
    if (shard->kind != ITEM_RECORD)
        return fail(ctx, "it holds %s, not named tensors", item_noun(shard));
    if (!whole->metadata) whole->metadata = item_take(&shard->metadata);
    for (int64_t i = 0; i < shard->count; i++) {
        Bytes name = item_name(shard->items[i]);
        if (record_find(whole, name))
            return fail(ctx, "an earlier shard has %s too", in_quotes(name).text);
        if (!record_put(ctx, whole, name, item_take(&shard->items[i]))) return false;
    }
    return true;
}

/* `numbers` points into the path of the first. */
static Item *load_numbered(Context *ctx, const char *first, const char *numbers,
                           const FileOptions *options) {
    int count = (int)strtol(numbers + COUNT_AT, NULL, 10);
    SCOPED_ITEM whole = item_new(ctx, ITEM_RECORD);
    for (int i = 1; whole && i <= max_int(count, 1); i++) {
        SCOPED_TEXT path = {0};
        text_append(&path, bytes_between(first, numbers));
        text_printf(&path, "-%05d-of-%05d%s", i, count, numbers + NUMBERING_LENGTH);
        SCOPED_ITEM shard = text_check(ctx, &path) ? file_load(ctx, path.bytes, options) : NULL;
        if (!shard) return NULL;
        if (merge_into(ctx, whole, shard)) continue;
        blame(ctx, "cannot load %s", path.bytes);
        return NULL;
    }
    return item_take(&whole);
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool find_file(Context *ctx, const char *path, Text *found) {
    Folder folder = {.path = path};
    folder.count = scandir(path, &folder.entries, NULL, alphasort);
    if (folder.count < 0) return fail_with_errno(ctx);
    const char *chosen = NULL;
    bool is_clear = true;
    for (size_t i = 0; is_clear && !chosen && i < COUNT_OF(extensions); i++)
        is_clear = choose(ctx, &folder, extensions[i], &chosen);
    if (chosen)
        text_printf(found, "%s%s%s", path, bytes_have_suffix(bytes_of(path), "/") ? "" : "/",
                    chosen);
    for (int i = 0; i < folder.count; i++) free(folder.entries[i]);
    free(folder.entries);
    if (!is_clear || !text_check(ctx, found)) return false;
    if (chosen && !is_folder(found->bytes)) return true;
    fail(ctx, "it is a folder with no .safetensors, GGUF or PyTorch file in it");
    return hint(ctx, "name a file, or the folder that holds a checkpoint's files");
}

bool is_checkpoint_path(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) return S_ISDIR(status.st_mode);
    char index[PATH_MAX];
    return snprintf(index, sizeof index, "%s%s", path, shards_format.extension) < PATH_MAX &&
           stat(index, &status) == 0 && S_ISREG(status.st_mode);
}

Item *checkpoint_load(Context *ctx, const char *path, const FileOptions *options) {
    SCOPED_TEXT file = {0};
    if (!is_folder(path)) text_printf(&file, "%s%s", path, shards_format.extension);
    if (is_folder(path) ? !find_file(ctx, path, &file) : !text_check(ctx, &file)) {
        blame(ctx, "cannot load %s", path);
        return NULL;
    }
    const char *slash = strrchr(file.bytes, '/');
    const char *numbers =
        slash && !bytes_have_suffix(bytes_of_text(&file), ".json") ? find_numbering(slash) : NULL;
    return numbers ? load_numbered(ctx, file.bytes, numbers, options)
                   : file_load(ctx, file.bytes, options);
}
