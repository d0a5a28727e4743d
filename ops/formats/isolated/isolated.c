/* The parent's members, and the work that each asks of a child. */
#include "ops/formats/isolated/wire.h"

#include "ops/base/memory.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* What the members of one file share. */
typedef struct {
    int64_t refs;
    const IsolatedReader *reader;
    Input *input;
    int descriptor;
} Source;

typedef struct {
    Member member;
    Source *source;
    Text key;
} Remote;

static void source_release(Source *source) {
    if (--source->refs > 0) return;
    if (source->descriptor >= 0) close(source->descriptor);
    input_release(source->input);
    memory_free(source);
}

/* ---- In a child ---- */

static bool send_listing(Child *child, const void *reader) {
    const IsolatedReader *self = reader;
    return self->open(child) && wire_send(child, self->list(child));
}

/* A box is a range of one axis, with all of every later one. Gives that axis. */
static int choose_box(const ChildArray *array, int64_t *count) {
    enum { USUAL_BYTES = 4 << 20 };
    const Shape *shape = &array->layout.shape;
    int64_t step = layout_bytes(&array->layout);
    memcpy(count, shape->sizes, sizeof shape->sizes);
    for (int axis = 0; axis < shape->ndim; axis++) {
        int64_t chunk = min_int(max_int(array->chunk[axis], 1), shape->sizes[axis]);
        step /= shape->sizes[axis];
        count[axis] = min_int(max_int(USUAL_BYTES / step / chunk, 1) * chunk, shape->sizes[axis]);
        if (chunk > 1 || step <= USUAL_BYTES) return axis;
    }
    return 0;
}

static bool send_boxes(Child *child, ChildArray *array) {
    const StoredLayout *layout = &array->layout;
    const Shape *shape = &layout->shape;
    if (layout->count == 0) return true;
    int64_t start[MAX_AXES] = {0}, count[MAX_AXES], step = layout->item_size;
    int axis = choose_box(array, count);
    for (int later = axis + 1; later < shape->ndim; later++) step *= count[later];
    int64_t length = shape->ndim ? count[axis] : 1, size = shape->ndim ? shape->sizes[axis] : 1;
    SCOPED_MEMORY void *room = memory_alloc(child->ctx, (size_t)length, (size_t)step);
    for (int64_t sent = 0; room && sent < layout_bytes(layout); sent += count[axis] * step) {
        int64_t position = sent / step;
        for (int i = axis; i >= 0 && shape->ndim; position /= shape->sizes[i--])
            start[i] = position % shape->sizes[i];
        count[axis] = min_int(length, size - start[axis]);
        child_expect_work(child, count[axis] * step);
        const char *numbers = array->read_box(child, array, start, count, room);
        if (!numbers || !child_send(child, (Bytes){numbers, count[axis] * step})) return false;
    }
    return room != NULL;
}

static bool send_array(Child *child, const void *member) {
    const Remote *self = member;
    const IsolatedReader *reader = self->source->reader;
    const StoredLayout *listed = &self->member.layout;
    ChildArray *array = reader->open(child) ? reader->find(child, text_string(&self->key)) : NULL;
    if (!array) return false;
    if (array->layout.dtype != listed->dtype || !shape_equal(&array->layout.shape, &listed->shape))
        return fail(child->ctx, "it has changed since it was opened");
    if (listed->dtype != DTYPE_NONE) return send_boxes(child, array);
    child_expect_work(child, 10 * child->input->bytes.length);
    return wire_send(child, array->read_whole(child, array));
}

/* ---- In the parent ---- */

static ByteStream *start(Context *ctx, const Source *source, ChildWork work, const void *job) {
    Child child = {.input = source->input, .descriptor = source->descriptor};
    return process_start(ctx, child, source->reader->library, work, job);
}

static ByteStream *open_remote(Context *ctx, Member *member) {
    return start(ctx, ((Remote *)member)->source, send_array, member);
}

static Item *make_remote(Context *ctx, void *source, Bytes name, Bytes key,
                         const StoredLayout *layout);

static Item *read_remote(Context *ctx, Member *member) {
    if (member->layout.dtype != DTYPE_NONE) return member_read_stream(ctx, member);
    SCOPED_STREAM stream = open_remote(ctx, member);
    SCOPED_ITEM whole =
        stream ? wire_receive(ctx, stream, member->input, make_remote, ((Remote *)member)->source)
               : NULL;
    if (!whole || whole->kind != ITEM_MEMBER) return item_take(&whole);
    return fail_null(ctx, "tsr has no dtype like its elements");
}

static void clear_remote(Member *member) {
    source_release(((Remote *)member)->source);
    text_free(&((Remote *)member)->key);
}

static Item *make_remote(Context *ctx, void *source, Bytes name, Bytes key,
                         const StoredLayout *layout) {
    static const MemberClass numbers = {NULL, open_remote, read_remote, clear_remote};
    static const MemberClass other = {NULL, NULL, read_remote, clear_remote};
    Source *shared = source;
    Remote *self = member_new(ctx, sizeof *self, layout->dtype == DTYPE_NONE ? &other : &numbers,
                              shared->input, name);
    if (!self) return NULL;
    shared->refs++;
    self->source = shared;
    self->member.layout = *layout;
    text_append(&self->key, key);
    SCOPED_ITEM item = item_of_member(ctx, &self->member);
    return item && text_check(ctx, &self->key) ? item_take(&item) : NULL;
}

static int reopen(const Input *input) {
    int descriptor =
        input->is_mapped && input->is_file ? open(input->name, O_RDONLY | O_CLOEXEC) : -1;
    struct stat status;
    if (descriptor < 0 ||
        (fstat(descriptor, &status) == 0 && status.st_size == input->bytes.length))
        return descriptor;
    close(descriptor);
    return -1;
}

Item *isolated_read(Context *ctx, Input *input, const IsolatedReader *reader) {
    Source *source = memory_alloc(ctx, 1, sizeof *source);
    if (!source) return NULL;
    *source =
        (Source){1, reader, input_retain(input), reader->wants_descriptor ? reopen(input) : -1};
    SCOPED_STREAM stream = start(ctx, source, send_listing, reader);
    Item *item = stream ? wire_receive(ctx, stream, input, make_remote, source) : NULL;
    source_release(source);
    return item;
}
