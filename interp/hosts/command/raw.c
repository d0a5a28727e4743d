#include "interp/hosts/command/raw.h"

#include "interp/print/print.h"
#include "interp/print/unicode.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"

/* A string is one item. */
static bool start_items(Context *ctx, Walk *walk, Value value) {
    return value.kind != VALUE_STRING && !is_number(value) && walk_start(ctx, walk, value);
}

static bool add_parts(Context *ctx, Text *line, Value item) {
    Walk walk;
    if (failed(item)) return false;
    if (item.kind == VALUE_DICT || !start_items(ctx, &walk, item))
        return print_str(ctx, line, item);
    while (walk.position < walk.count) {
        if (walk.position > 0) text_add(line, "\t");
        SCOPED_VALUE part = walk_next(ctx, &walk);
        if (failed(part) || !keep_going(ctx) || !print_str(ctx, line, part)) return false;
    }
    return true;
}

/* `rest` is unbound unless the item is a key. */
static bool write_line(Interp *interp, Value item, Value rest) {
    Context *ctx = interp_context(interp);
    SCOPED_TEXT line = {0};
    SCOPED_TEXT harmless = {0};
    if (!keep_going(ctx) || !add_parts(ctx, &line, item)) return false;
    if (rest.kind != VALUE_UNBOUND) {
        text_add(&line, "\t");
        if (!add_parts(ctx, &line, rest)) return false;
    }
    text_add(&line, "\n");
    if (!interp_console(interp)->terminal || line.failed)
        return interp_write(interp, STREAM_OUT, &line);
    print_harmless(&harmless, line.bytes, (size_t)line.length, "\n\t");
    return interp_write(interp, STREAM_OUT, &harmless);
}

typedef struct {
    Interp *interp;
    Value value;
    bool ok;
} Writing;

static void write_lines(void *job) {
    Writing *writing = job;
    Context *ctx = interp_context(writing->interp);
    Value value = writing->value;
    Walk walk;
    if (!start_items(ctx, &walk, value)) {
        writing->ok = is_none(value) || write_line(writing->interp, value, UNBOUND);
        return;
    }
    for (writing->ok = true; writing->ok && walk.position < walk.count;) {
        Value rest =
            value.kind == VALUE_DICT ? dict_value(ctx, value.dict, walk.position) : UNBOUND;
        SCOPED_VALUE item = walk_next(ctx, &walk);
        writing->ok = write_line(writing->interp, item, rest);
    }
}

bool write_raw(Interp *interp, Value value) {
    Writing writing = {interp, value, false};
    return interp_on_own_stack(interp, write_lines, &writing) && writing.ok;
}
