/* Boxes, in which stdlib/python/matplotlib/ keeps its figures. A box holds a snapshot, so a plot
 * keeps the values that it was given, whatever the script writes afterwards. */
#include "interp/values/builtin.h"
#include "interp/values/object.h"
#include "interp/values/sharing.h"
#include "ops/base/memory.h"

typedef struct {
    Object base;
    Value content;
} Box;

static void box_free(Object *self) {
    value_release(((Box *)self)->content);
    memory_free(self);
}

static const ObjectType BOX = {.free = box_free};

static Box *box_of(Context *ctx, Value value) {
    if (value.kind == VALUE_OBJECT && value.object->type == &BOX) return (Box *)value.object;
    return fail_null(ctx, "expected a figure, not %s", describe(value).text);
}

static Value run_new_box(const Call *call) {
    SCOPED_VALUE content = value_snapshot(call->ctx, value_retain(call->args[0]));
    Box *box = failed(content) ? NULL : memory_alloc(call->ctx, 1, sizeof *box);
    if (!box) return FAILED;
    *box = (Box){{.refs = 1, .type = &BOX, .name = "box"}, value_retain(content)};
    return value_object(&box->base);
}

static Value run_in_box(const Call *call) {
    const Box *box = box_of(call->ctx, call->args[0]);
    return box ? value_retain(box->content) : FAILED;
}

static Value run_put_in_box(const Call *call) {
    Box *box = box_of(call->ctx, call->args[0]);
    Value content = box ? value_snapshot(call->ctx, value_retain(call->args[1])) : FAILED;
    if (failed(content)) return FAILED;
    value_release(box->content);
    box->content = content;
    return NONE;
}

const Builtin pyplot_builtins[] = {
    {"_new_box(content)", run_new_box, .help = "A place for one value, which can be replaced."},
    {"_in_box(box)", run_in_box, .help = "What a box holds."},
    {"_put_in_box(box, content)", run_put_in_box,
     .help = "Replaces what a box holds. The content must not hold the box.", .has_effect = true},
    {0},
};
