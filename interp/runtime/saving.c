#include "interp/runtime/saving.h"

#include "interp/files/items.h"
#include "interp/print/print.h"
#include "ops/formats/io/blame.h"

#include <unistd.h>

/* ---- The console ---- */

typedef struct {
    Interp *interp;
    Stream stream;
} Channel;

static bool send_to_console(Context *ctx, void *host, Bytes bytes) {
    const Channel *channel = host;
    (void)ctx;
    return interp_write(channel->interp, channel->stream,
                        &(Text){(char *)bytes.start, .length = bytes.length});
}

static bool names_stream(const char *path, Stream *stream) {
    int descriptor = descriptor_of_path(path);
    *stream = descriptor == STDERR_FILENO ? STREAM_ERROR : STREAM_OUT;
    return descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO;
}

/* Standard error is for a person to read, wherever it goes. */
static bool is_for_people(Interp *interp, Stream stream) {
    return stream == STREAM_ERROR || interp_console(interp)->terminal;
}

bool write_to_console(Interp *interp, Stream stream, const Format *format, const Item *item,
                      const FileOptions *options) {
    Context *ctx = interp_context(interp);
    bool is_terminal = is_for_people(interp, stream);
    if (format->needs_file) return fail(ctx, "%s needs an ordinary file", format->extension);
    if (is_terminal && !(format->takes & TAKES_ENCODING)) {
        fail(ctx, "%s is binary, and standard %s", format->name,
             stream == STREAM_OUT ? "output is a terminal" : "error is for messages");
        return hint(ctx, "send it to a file or a pipe, as in > out%s", format->extension);
    }
    Output output = {send_to_console, &(Channel){interp, stream}, .is_terminal = is_terminal};
    return format->write(ctx, &output, item, options);
}

/* ---- Values ---- */

/* A key that is no string, at any depth that can be saved, or None. */
static Value find_number_key(Value value) {
    Value key = NONE;
    for (int64_t i = 0; value.kind == VALUE_DICT && i < value.dict->count && is_none(key); i++) {
        DictEntry entry = value.dict->entries[i];
        key = entry.key.kind == VALUE_STRING ? find_number_key(entry.value) : entry.key;
    }
    for (int64_t i = 0; value.kind == VALUE_LIST && i < value.list->count && is_none(key); i++)
        key = find_number_key(value.list->items[i]);
    return key;
}

static void mention_number_keys(Context *ctx, const char *path, Value value) {
    Value key = find_number_key(value);
    if (is_none(key)) return;
    ScalarText number = scalar_text(value_scalar(key));
    warn_about_file(ctx, path, "the key %s will load as the string \"%s\"; str(key) confirms that",
                    number.text, number.text);
}

bool save_value(Interp *interp, const char *path, Value value, const FileOptions *options) {
    Context *ctx = interp_context(interp);
    const Format *format = format_for_saving(ctx, path, options);
    if (!format) return false;
    SCOPED_ITEM item = item_of_value(ctx, value, stacking_for(format));
    if (!item) return blame(ctx, "cannot save %s", path);
    Stream stream;
    if (names_stream(path, &stream)) {
        return write_to_console(interp, stream, format, item, options) ||
               blame(ctx, "cannot save %s", path);
    }
    if (!file_save(ctx, path, format, item, options)) return false;
    mention_number_keys(ctx, path, value);
    return true;
}

/* ---- Bytes ---- */

static bool print_bytes(Interp *interp, Stream stream, Bytes bytes) {
    SCOPED_TEXT text = {0};
    if (is_for_people(interp, stream)) {
        print_harmless(&text, bytes.start, (size_t)bytes.length, "\n\t");
    } else {
        text_append(&text, bytes);
    }
    return interp_write(interp, stream, &text);
}

bool save_bytes(Interp *interp, const char *path, Bytes bytes, bool appends) {
    Context *ctx = interp_context(interp);
    Stream stream;
    if (names_stream(path, &stream)) return print_bytes(interp, stream, bytes);
    if (!appends) return file_save_bytes(ctx, path, bytes);
    return output_append(ctx, path, bytes) || blame(ctx, "cannot add to %s", path);
}
