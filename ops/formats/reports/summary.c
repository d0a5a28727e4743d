#include "ops/formats/reports/summary.h"

#include "ops/formats/io/blame.h"
#include "ops/formats/json/cells.h"
#include "ops/fused/formula.h"

#include <sys/stat.h>

enum { SMALLEST_STREAMED = 16 << 20, FIRST_ROWS = 4096, CHUNK_BYTES = 8 << 20 };

typedef struct {
    Member member;
    Statistics statistics;
} Summary;

static const MemberClass summary_class = {0};

const Statistics *summary_statistics(const Item *item) {
    bool is_one = item->kind == ITEM_MEMBER && item->member->class == &summary_class;
    return is_one ? &((const Summary *)item->member)->statistics : NULL;
}

/* ---- Adding a chunk ---- */

typedef struct {
    Context *ctx;
    Input *input;   /* An empty one, for the summaries to belong to. */
    bool is_unlike; /* A chunk has a form that the summary cannot take. */
    int64_t rows;   /* Of the last chunk. */
} Summing;

/* Text is known by its count alone. */
static Item *empty_summary(Summing *summing, const Item *model) {
    Context *ctx = summing->ctx;
    if (model->kind != ITEM_TENSOR)
        return item_new(ctx, model->kind == ITEM_RECORD ? ITEM_RECORD : ITEM_STRINGS);
    Member *member = member_new(ctx, sizeof(Summary), &summary_class, summing->input, BYTES(""));
    if (!member) return NULL;
    member->layout = layout_of_tensor(model->tensor);
    member->layout.count = member->layout.shape.sizes[0] = 0;
    return item_of_member(ctx, member);
}

static bool add_numbers(Context *ctx, Summary *summary, Tensor *numbers) {
    StoredLayout *layout = &summary->member.layout;
    Statistics *statistics = &summary->statistics;
    layout->dtype = dtype_promote(layout->dtype, numbers->dtype);
    layout->item_size = dtype_size(layout->dtype);
    layout->count += numbers->size;
    layout->shape.sizes[0] += numbers->shape[0];
    statistics->min = scalar_cast(statistics->min, layout->dtype);
    statistics->max = scalar_cast(statistics->max, layout->dtype);
    SCOPED_ITEM part = item_of_tensor(ctx, tensor_cast(ctx, numbers, layout->dtype));
    return part && item_statistics(ctx, part, &(Progress){0}, statistics);
}

static bool add_chunk(Summing *summing, Item *summary, const Item *chunk);

static bool add_columns(Summing *summing, Item *summary, const Item *chunk) {
    Context *ctx = summing->ctx;
    bool is_first = summary->count == 0;
    summing->is_unlike |= !is_first && summary->count != chunk->count;
    for (int64_t i = 0; i < chunk->count && !summing->is_unlike; i++) {
        const Item *column = chunk->items[i];
        Item *known = record_find(summary, item_name(column));
        summing->is_unlike = !known && !is_first;
        if (!known || (known->kind == ITEM_MEMBER && column->kind == ITEM_STRINGS)) {
            int64_t rows = known ? known->member->layout.count : 0;
            known = empty_summary(summing, column);
            if (!record_put(ctx, summary, item_name(column), known)) return false;
            if (known->kind == ITEM_STRINGS) known->count = rows;
        }
        if (!add_chunk(summing, known, column)) return false;
    }
    return true;
}

static bool add_chunk(Summing *summing, Item *summary, const Item *chunk) {
    if (chunk->kind == ITEM_RECORD && summary->kind == ITEM_RECORD)
        return add_columns(summing, summary, chunk);
    if (chunk->kind == ITEM_STRINGS && summary->kind == ITEM_STRINGS) {
        summary->count += summing->rows = chunk->count;
        return true;
    }
    if (chunk->kind == ITEM_TENSOR && summary->kind == ITEM_MEMBER &&
        !tensor_is_batch(chunk->tensor)) {
        summing->rows = chunk->tensor->shape[0];
        return add_numbers(summing->ctx, (Summary *)summary->member, chunk->tensor);
    }
    summing->is_unlike = true;
    return true;
}

/* ---- The whole ---- */

static Item *next_table(Context *ctx, RowStream *stream, int64_t count) {
    SCOPED_ITEM chunk = stream->next(ctx, stream, count);
    const Cells *records = chunk ? json_records_of(chunk) : NULL;
    return records ? json_records_table(ctx, records) : item_take(&chunk);
}

/* Gives an ITEM_NONE if the chunks are unlike each other. */
static Item *summarise_rows(Context *ctx, RowStream *stream) {
    SCOPED_INPUT input = input_new(ctx, "", 0);
    SCOPED_ITEM summary = NULL;
    Summing summing = {ctx, .input = input};
    for (int64_t count = FIRST_ROWS, rows = 0; input && !summing.is_unlike;) {
        SCOPED_ITEM chunk = next_table(ctx, stream, count);
        if (!chunk) return NULL;
        if (chunk->kind == ITEM_NONE) return summary ? item_take(&summary) : item_take(&chunk);
        if (!summary) summary = empty_summary(&summing, chunk);
        if (!summary || !add_chunk(&summing, summary, chunk)) return NULL;
        rows += summing.rows;
        if (stream->done > 0)
            count = 1 + (int64_t)((double)rows * CHUNK_BYTES / (double)stream->done);
        report_progress(ctx, "measuring", stream->done, stream->total);
    }
    return input ? item_new(ctx, ITEM_NONE) : NULL;
}

/* Only a file can be opened again, should its chunks turn out to be unlike. */
static bool is_worth_streaming(const char *path, const FileOptions *options) {
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size < SMALLEST_STREAMED)
        return false;
    const Format *format = options->format ? NULL : format_of_path(path);
    return !format || format->takes & TAKES_ENCODING;
}

Item *file_summarise(Context *ctx, const char *path, const FileOptions *options) {
    RowStream *stream = NULL;
    SCOPED_ITEM whole =
        file_open_rows(ctx, path, options, is_worth_streaming(path, options) ? &stream : NULL);
    if (!stream) return item_take(&whole);
    SCOPED_ITEM summary = summarise_rows(ctx, stream);
    stream->close(stream);
    if (!summary) blame(ctx, "cannot load %s", path);
    return summary && summary->kind == ITEM_NONE ? file_load(ctx, path, options)
                                                 : item_take(&summary);
}
