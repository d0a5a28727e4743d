/* Iterators for loops that are long: over a file in chunks, and with a progress bar. */
#include "interp/files/items.h"
#include "interp/files/request.h"
#include "interp/runtime/interp.h"
#include "interp/values/builtin.h"
#include "interp/values/object.h"
#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"

/* A zeroed struct of `size` bytes that starts with an Object. */
static Value iterator_new(Context *ctx, size_t size, const ObjectType *type, const char *name) {
    Object *object = memory_zeroed(ctx, 1, size);
    if (object) *object = (Object){1, type, name};
    return value_object(object);
}

/* ---- Chunks ---- */

typedef struct {
    Object object;
    Interp *interp;
    FileRequest request;
    Value path;
    int64_t rows;
    RowStream *stream; /* The source is either this, */
    Value whole;       /* or this, */
    int64_t position;  /* from this row on. */
} Chunker;

static void close_chunker(Chunker *self) {
    if (self->stream) {
        report_progress(interp_context(self->interp), self->path.string->bytes, 0, 0);
        self->stream->close(self->stream);
    }
    value_release(self->whole);
    self->stream = NULL;
    self->whole = NONE;
}

static Value next_of_stream(Context *ctx, Chunker *self) {
    RowStream *stream = self->stream;
    report_progress(ctx, self->path.string->bytes, stream->done, stream->total);
    Item *item = stream->next(ctx, stream, self->rows);
    if (!item) blame(ctx, "cannot load %s", self->path.string->bytes);
    return value_of_item(ctx, item);
}

static Value next_of_whole(Chunker *self) {
    Value args[] = {self->whole, value_int(self->position), value_int(self->rows)};
    self->position += min_int(self->rows, INT64_MAX - self->position);
    return is_none(self->whole) ? NONE
                                : call_named(self->interp, "_rows_from", COUNT_OF(args), args);
}

static Value next_chunk(Object *object) {
    Chunker *self = (Chunker *)object;
    Value chunk =
        self->stream ? next_of_stream(interp_context(self->interp), self) : next_of_whole(self);
    if (failed(chunk) || is_none(chunk)) close_chunker(self);
    return is_none(chunk) ? UNBOUND : chunk;
}

static void free_chunker(Object *object) {
    Chunker *self = (Chunker *)object;
    close_chunker(self);
    request_free(&self->request);
    value_release(self->path);
    memory_free(self);
}

static bool read_options(Context *ctx, FileRequest *request, Dict *options) {
    for (int64_t i = 0; i < options->count; i++) {
        const char *name = options->entries[i].key.string->bytes;
        const FileOption *option = file_option_named(bytes_of(name), FOR_LOADING);
        if (!option) return fail(ctx, "chunks takes the options of load, which has no %s=", name);
        if (!request_set(ctx, request, option, dict_value(ctx, options, i))) return false;
    }
    return true;
}

static Value run_chunks(const Call *call) {
    static const ObjectType type = {free_chunker, next_chunk};
    Context *ctx = call->ctx;
    const String *path = call->args[0].string;
    if (call->args[1].integer < 1) return fail_value(ctx, "rows must be at least 1");
    SCOPED_VALUE result =
        check_path(ctx, path) ? iterator_new(ctx, sizeof(Chunker), &type, "chunks") : FAILED;
    if (failed(result)) return FAILED;
    Chunker *self = (Chunker *)result.object;
    self->interp = call->interp;
    self->path = value_retain(call->args[0]);
    self->rows = call->args[1].integer;
    self->request.options.always_map = true;
    if (!read_options(ctx, &self->request, call->args[2].dict)) return FAILED;
    self->whole =
        value_of_item(ctx, file_open_rows(ctx, path->bytes, &self->request.options, &self->stream));
    return failed(self->whole) ? FAILED : value_retain(result);
}

/* ---- Progress ---- */

typedef struct {
    Object object;
    Context *ctx;
    Value items;
    Walk walk;
    int64_t done, total;
    char task[80]; /* Its address tells this loop's bar from any other. */
} Watcher;

static Value next_watched(Object *object) {
    Watcher *self = (Watcher *)object;
    report_progress(self->ctx, self->task, self->done++, self->total);
    return walk_step(self->ctx, &self->walk);
}

static void free_watcher(Object *object) {
    Watcher *self = (Watcher *)object;
    report_progress(self->ctx, self->task, 0, 0);
    value_release(self->items);
    memory_free(self);
}

static Value run_progress(const Call *call) {
    static const ObjectType type = {free_watcher, next_watched};
    Context *ctx = call->ctx;
    SCOPED_VALUE result = iterator_new(ctx, sizeof(Watcher), &type, "progress");
    if (failed(result)) return FAILED;
    Watcher *self = (Watcher *)result.object;
    self->ctx = ctx;
    self->items = value_retain(call->args[0]);
    copy_visibly(self->task, sizeof self->task, bytes_of(call->args[1].string->bytes));
    if (!walk_start_lazily(ctx, &self->walk, &self->items)) return FAILED;
    self->total = is_none(call->args[2]) ? self->walk.count : call->args[2].integer;
    return value_retain(result);
}

const Builtin long_loops_builtins[] = {
    {"chunks(path: str, rows: int=100000, **options)", run_chunks,
     "Goes through a file a number of rows at a time, so that it may be larger than memory. Each "
     "chunk is what load would give for its rows, and the options are load's.",
     "save(\"t.csv\", {\"n\": arange(5)}); [part.n.sum() for part in chunks(\"t.csv\", rows=2)]",
     .gives = "[1, 5, 4]"},
    {"progress(xs, label: str=\"\", total: int=None)", run_progress,
     "The items of xs, for a loop that shows a progress bar on a terminal once it has run for a "
     "second. total is their number, if xs has no length.",
     "[i * i for i in progress(range(3))]", .gives = "[0, 1, 4]"},
    {0},
};
