/* Reading columns. Each chunk is a task, and writes into its own stretch of its column. A column
 * that turns out to need a wider dtype than the footer showed is read again. */
#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/parquet/assemble.h"
#include "ops/formats/parquet/decoder.h"
#include "ops/offsets.h"
#include "ops/view.h"

#include <stdatomic.h>

typedef struct {
    Context *ctx;
    const ParquetFile *file;
    Wanted *wanted;
    int64_t count, groups, rows, entries;
    int workers;
    Tensor **elements;         /* For each column. */
    Decoder *decoders;         /* For each column, one for each group. */
    Vocabulary **vocabularies; /* For each column, one for each worker. */
    Workspace *workspaces;
    _Atomic int64_t done, failed_task; /* The second is one more than a task, or 0. */
} Reading;

static void reading_free(Reading *self) {
    for (int64_t i = 0; self->elements && i < self->count; i++) tensor_release(self->elements[i]);
    for (int64_t i = 0; self->decoders && i < self->count * self->groups; i++) {
        const Decoder *decoder = &self->decoders[i];
        for (int k = 0; decoder->lists && k < decoder->leaf->lists; k++)
            memory_free(decoder->lists[k].starts);
        memory_free(decoder->lists);
    }
    for (int64_t i = 0; self->vocabularies && i < self->count * self->workers; i++)
        vocabulary_release(self->vocabularies[i]);
    for (int i = 0; self->workspaces && i < self->workers; i++) {
        for (int room = 0; room < ROOM_COUNT; room++)
            memory_free(self->workspaces[i].rooms[room].bytes);
    }
    memory_free(self->elements);
    memory_free(self->decoders);
    memory_free(self->vocabularies);
    memory_free(self->workspaces);
}

/* ---- Decoding ---- */

static bool plan_column(Reading *self, int64_t column) {
    const Wanted *wanted = &self->wanted[column];
    int64_t entries = 0;
    for (int64_t group = 0; group < self->groups; group++)
        entries =
            min_int(entries + chunk_of(self->file, group, wanted->number)->entries, INT64_MAX / 32);
    Tensor *elements = self->elements[column] =
        tensor_vector(self->ctx, wanted->leaf.dtype, entries);
    if (!elements) return false;
    self->entries += entries;
    char *out = elements->data;
    for (int64_t group = 0; group < self->groups; group++) {
        Decoder *decoder = &self->decoders[column * self->groups + group];
        *decoder = (Decoder){&wanted->leaf, chunk_of(self->file, group, wanted->number),
                             self->file->input, self->file->group_rows[group], .out = out};
        out += decoder->chunk->entries * dtype_size(elements->dtype);
        if (wanted->leaf.lists && !(decoder->lists = memory_zeroed(
                                        self->ctx, (size_t)wanted->leaf.lists, sizeof(ListStarts))))
            return false;
    }
    return true;
}

static bool plan(Reading *self) {
    Context *ctx = self->ctx;
    for (int64_t rows = 0; rows < self->rows;) rows += self->file->group_rows[self->groups++];
    size_t count = (size_t)self->count;
    if (!(self->elements = memory_zeroed(ctx, count, sizeof(Tensor *))) ||
        !(self->decoders = memory_zeroed(ctx, count * (size_t)self->groups, sizeof(Decoder))))
        return false;
    for (int64_t i = 0; i < self->count; i++) {
        if (!plan_column(self, i)) return false;
    }
    self->workers = parallel_workers(ctx, self->count * self->groups, self->entries);
    self->vocabularies = memory_zeroed(ctx, count * (size_t)self->workers, sizeof(Vocabulary *));
    if (self->vocabularies)
        self->workspaces = memory_zeroed(ctx, (size_t)self->workers, sizeof(Workspace));
    return self->workspaces != NULL;
}

/* Threads take different columns of one group, so each vocabulary has a fair chance to be filled by
 * few of them. Worker 0 is the caller's thread. */
static void decode_task(void *job, int64_t task, int worker) {
    Reading *self = job;
    if (self->failed_task) return;
    int64_t column = task % self->count, place = column * self->groups + task / self->count;
    Decoder decoder = self->decoders[place];
    Workspace *workspace = decoder.workspace = &self->workspaces[worker];
    workspace->interrupted = &self->ctx->interrupted;
    Vocabulary **vocabulary = &self->vocabularies[column * self->workers + worker];
    bool is_text = decoder.leaf->tag == &text_tag;
    if (is_text && !*vocabulary) *vocabulary = vocabulary_new(&workspace->ctx);
    decoder.vocabulary = *vocabulary;
    bool is_read = (!is_text || *vocabulary) && decode_chunk(&decoder);
    self->decoders[place] = decoder;
    if (!is_read && !decoder.is_too_narrow) self->failed_task = place + 1;
    self->done += decoder.chunk->entries;
    if (worker == 0) report_progress(self->ctx, "loading", self->done, self->entries);
}

static bool blame_column(Context *ctx, const Wanted *wanted) {
    return wanted->name.length > 0 && blame(ctx, "the column %s", in_quotes(wanted->name).text);
}

static bool decode_all(Reading *self) {
    Context *ctx = self->ctx;
    if (!parallel_run_on(ctx, self->workers, self->count * self->groups, decode_task, self))
        return false;
    report_progress(ctx, "loading", self->entries, self->entries);
    if (!self->failed_task) return true;
    adopt_error(ctx, &self->decoders[self->failed_task - 1].workspace->ctx);
    return blame_column(ctx, &self->wanted[(self->failed_task - 1) / self->groups]);
}

/* ---- Joining the groups ---- */

/* Empty lists leave room at the end of each group's stretch. */
static Tensor *joined_elements(const Reading *self, Tensor *elements, const Decoder *decoders) {
    int64_t count = 0, size = dtype_size(elements->dtype);
    for (const Decoder *decoder = decoders; decoder < decoders + self->groups; decoder++) {
        char *to = elements->data + count * size;
        if (to != decoder->out) memmove(to, decoder->out, (size_t)(decoder->filled * size));
        count += decoder->filled;
    }
    return tensor_narrow(self->ctx, elements, 0, 0, count);
}

static Tensor *joined_offsets(const Reading *self, Decoder *decoders, int depth) {
    int64_t count = 0, items = 0;
    for (int64_t group = 0; group < self->groups; group++)
        count += decoders[group].lists[depth].count;
    Tensor *offsets = offsets_new(self->ctx, count);
    if (!offsets) return NULL;
    int64_t *bound = integers_of(offsets);
    for (Decoder *decoder = decoders; decoder < decoders + self->groups; decoder++) {
        ListStarts *list = &decoder->lists[depth];
        for (int64_t i = 0; i < list->count; i++) *bound++ = items + list->starts[i];
        items += depth + 1 < decoder->leaf->lists ? list[1].count : decoder->filled;
        memory_free(list->starts);
        list->starts = NULL;
    }
    *bound = items;
    return offsets;
}

static Tagged *joined_text(const Reading *self, Tensor *codes, const Decoder *decoders) {
    SCOPED_MEMORY TextPart *parts = memory_alloc(self->ctx, (size_t)self->groups, sizeof *parts);
    for (int64_t group = 0, first = 0; parts && group < self->groups; first += parts[group++].count)
        parts[group] = (TextPart){decoders[group].vocabulary, first, decoders[group].filled};
    return parts ? text_of_parts(self->ctx, tensor_retain(codes), self->groups, parts) : NULL;
}

static Item *joined_column(const Reading *self, int64_t column) {
    const Leaf *leaf = &self->wanted[column].leaf;
    Decoder *decoders = self->decoders + column * self->groups;
    SCOPED_TENSOR elements = joined_elements(self, self->elements[column], decoders);
    SCOPED_TAGGED text = NULL;
    if (!elements || (leaf->tag == &text_tag && !(text = joined_text(self, elements, decoders))))
        return NULL;
    Decoded decoded = {leaf, elements, .vocabulary = text ? text->vocabulary : NULL};
    int depth = 0;
    while (depth < leaf->lists && (decoded.offsets[depth] = joined_offsets(self, decoders, depth)))
        depth++;
    Item *item = depth == leaf->lists ? assemble_column(self->ctx, &decoded, self->rows) : NULL;
    while (depth > 0) tensor_release(decoded.offsets[--depth]);
    return item;
}

/* ---- Columns ---- */

static bool widen(Context *ctx, Leaf *leaf) {
    if (leaf->tag && leaf->tag->unit != UNIT_NANOSECOND)
        return fail_damaged(ctx, "a date is out of range");
    if (leaf->tag) leaf->tag = datetime_tag(UNIT_MICROSECOND);
    if (!leaf->tag) leaf->dtype = DTYPE_FLOAT64;
    return true;
}

static void mention_rounding(const Reading *self, const Wanted *wanted) {
    const char *what =
        wanted->leaf.meaning == MEANS_OLD_TIMESTAMP
            ? "has dates too far off for nanoseconds, so it is rounded to microseconds"
        : wanted->leaf.meaning == MEANS_DECIMAL
            ? "has more than 15 digits, which float64 may round; text= keeps them"
            : "has gaps, so it is float64, which rounds some of its digits; text= keeps them";
    warn_about_file(self->ctx, self->file->input->name, "%s%s %s",
                    wanted->name.length ? "the column " : "a column",
                    wanted->name.length ? in_quotes(wanted->name).text : "", what);
}

static bool finish_column(Reading *self, int64_t column) {
    Wanted *wanted = &self->wanted[column];
    bool is_too_narrow = false, has_rounded = false;
    for (int64_t i = column * self->groups; i < (column + 1) * self->groups; i++) {
        is_too_narrow |= self->decoders[i].is_too_narrow;
        has_rounded |= self->decoders[i].has_rounded;
    }
    if (is_too_narrow) {
        tensor_release(self->elements[column]);
        self->elements[column] = NULL;
        return widen(self->ctx, &wanted->leaf)
                   ? parquet_read_columns(self->ctx, self->file, self->rows, 1, wanted)
                   : blame_column(self->ctx, wanted);
    }
    if (has_rounded) mention_rounding(self, wanted);
    *wanted->into = joined_column(self, column);
    return *wanted->into || blame_column(self->ctx, wanted);
}

bool parquet_read_columns(Context *ctx, const ParquetFile *file, int64_t rows, int64_t count,
                          Wanted *wanted) {
    __attribute__((cleanup(reading_free)))
    Reading reading = {ctx, file, wanted, count, .rows = rows};
    if (!plan(&reading) || !decode_all(&reading)) return false;
    for (int64_t i = 0; i < count; i++) {
        if (!finish_column(&reading, i)) return false;
    }
    return true;
}
