/* Files of no format: text, raw numbers, and the names in a folder. */
#include "interp/files/request.h"
#include "interp/print/unicode.h"
#include "interp/runtime/saving.h"
#include "interp/values/builtin.h"
#include "ops/formats/compressed/compressed.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/io/paths.h"
#include "ops/formats/items/chunks.h"

#include <stdlib.h>

/* ---- Text ---- */

static bool check_utf8(Context *ctx, Bytes text) {
    if (bytes_are_utf8(text)) return true;
    Bytes rest = text;
    while (take_character(&rest) >= 0) continue;
    fail(ctx, "line %lld is not UTF-8 text", (long long)line_of(text, rest.start - 1));
    return hint(ctx, "name its encoding, as in encoding=\"cp1252\"");
}

/* Takes the first line off *text, and gives it without its end. */
static Bytes take_line(Bytes *text) {
    const char *end = text->start;
    while (end < bytes_end(*text) && *end != '\n' && *end != '\r') end++;
    Bytes line = bytes_between(text->start, end), rest = bytes_after(*text, line.length);
    *text = bytes_after(rest, bytes_begin(rest, BYTES("\r\n")) ? 2 : rest.length > 0);
    return line;
}

static Value string_of_lines(Context *ctx, Bytes text) {
    if (!memchr(text.start, '\r', (size_t)text.length))
        return value_string_bytes(ctx, text.start, (size_t)text.length);
    SCOPED_TEXT joined = {0};
    while (text.length > 0) {
        Bytes line = take_line(&text);
        text_append(&joined, line);
        if (bytes_end(line) < text.start) text_add(&joined, "\n");
    }
    return value_of_text(ctx, &joined);
}

static Value list_of_lines(Context *ctx, Bytes text) {
    SCOPED_VALUE lines = list_new(ctx, 0);
    while (!failed(lines) && text.length > 0) {
        Bytes line = take_line(&text);
        if (!keep_going(ctx) ||
            !list_push(ctx, lines, value_string_bytes(ctx, line.start, (size_t)line.length))) {
            return FAILED;
        }
    }
    return value_retain(lines);
}

enum { AS_STRING, AS_LINES };

static Value run_read_text(const Call *call) {
    Context *ctx = call->ctx;
    const String *path = call->args[0].string;
    const char *encoding = is_none(call->args[1]) ? NULL : call->args[1].string->bytes;
    if (!check_path(ctx, path)) return FAILED;
    Bytes text;
    SCOPED_INPUT stored = input_open(ctx, path->bytes, false);
    SCOPED_INPUT input = stored ? input_unpacked(ctx, stored) : NULL;
    SCOPED_INPUT decoded = input ? input_decode(ctx, input, encoding, &text) : NULL;
    if (decoded && check_utf8(ctx, text))
        return (call->variant == AS_LINES ? list_of_lines : string_of_lines)(ctx, text);
    blame(ctx, "cannot read %s", path->bytes);
    return FAILED;
}

static Value run_write_text(const Call *call) {
    const String *path = call->args[0].string, *text = call->args[1].string;
    bool written = check_path(call->ctx, path) &&
                   save_bytes(call->interp, path->bytes, (Bytes){text->bytes, text->length},
                              call->args[2].integer);
    return written ? NONE : FAILED;
}

/* ---- Raw numbers ---- */

static Tensor *read_raw(Context *ctx, Input *input, DType dtype, int64_t count, int64_t offset) {
    long long size = dtype_size(dtype), bytes = input->bytes.length - offset;
    if (offset < 0 || bytes < 0) {
        return fail_null(ctx, "offset=%lld lies outside its %lld bytes", (long long)offset,
                         (long long)input->bytes.length);
    }
    StoredLayout layout = {.dtype = dtype, .item_size = size};
    layout.count = count < 0 ? bytes / size : min_int(count, bytes / size);
    layout.shape = shape_of(1, &layout.count);
    if (layout.count < count) {
        warn_about_file(ctx, input->name, "it holds only %lld of the %lld elements",
                        (long long)layout.count, (long long)count);
    } else if (count < 0 && bytes % size != 0) {
        warn_about_file(ctx, input->name, "the last %lld bytes are no whole %s, and are left out",
                        bytes % size, dtype_name(dtype));
    }
    SCOPED_ITEM member = stored_member(ctx, input, BYTES(""), &layout, placed_at(offset, &layout));
    return member ? item_to_tensor(ctx, member) : NULL;
}

static Value run_read_raw(const Call *call) {
    Context *ctx = call->ctx;
    const Value *args = call->args;
    if (!check_path(ctx, args[0].string)) return FAILED;
    SCOPED_INPUT input = input_open(ctx, args[0].string->bytes, false);
    Tensor *numbers =
        input ? read_raw(ctx, input, args[1].dtype, args[2].integer, args[3].integer) : NULL;
    if (!numbers) blame(ctx, "cannot read %s", args[0].string->bytes);
    return value_of_tensor(numbers);
}

static Value run_write_raw(const Call *call) {
    const String *path = call->args[1].string;
    if (!check_path(call->ctx, path)) return FAILED;
    SCOPED_TENSOR numbers = tensor_contiguous(call->ctx, call->args[0].tensor);
    return numbers && save_bytes(call->interp, path->bytes, tensor_data(numbers), false) ? NONE
                                                                                         : FAILED;
}

/* ---- Folders ---- */

static int order_paths(const void *a, const void *b) {
    return string_order(((const Value *)a)->string, ((const Value *)b)->string);
}

static bool add_path(Context *ctx, void *list, const char *path) {
    return list_push(ctx, *(Value *)list,
                     value_checked_string(ctx, path, strlen(path), "the name of a file"));
}

static Value run_glob(const Call *call) {
    Context *ctx = call->ctx;
    const String *pattern = call->args[0].string;
    SCOPED_VALUE paths = check_path(ctx, pattern) ? list_new(ctx, 1) : FAILED;
    if (failed(paths) || !for_each_path(ctx, pattern->bytes, add_path, &paths)) return FAILED;
    qsort(paths.list->items, (size_t)paths.list->count, sizeof(Value), order_paths);
    return value_retain(paths);
}

const Builtin plain_files_builtins[] = {
    {"read_text(path: str, encoding: str=None)", run_read_text,
     "All of a file as one string, in which every line ends in \\n. It is UTF-8, unless encoding "
     "or a byte order mark says otherwise.",
     "write_text(\"a.txt\", \"one\\r\\ntwo\"); read_text(\"a.txt\")", "\"one\\ntwo\"", AS_STRING},
    {"read_lines(path: str, encoding: str=None)", run_read_text,
     "The lines of a file, without their ends.",
     "write_text(\"a.txt\", \"one\\ntwo\\n\"); read_lines(\"a.txt\")", "(\"one\", \"two\")",
     AS_LINES},
    {"write_text(path: str, text: str, append: bool=False)", run_write_text,
     "Writes a string as UTF-8. The old file stays whole until the new one is. With append, the "
     "text goes at its end instead.",
     "write_text(\"log.txt\", \"a\"); write_text(\"log.txt\", \"b\", append=True); "
     "read_text(\"log.txt\")",
     "\"ab\"", .has_effect = true},
    {"_stored_numbers(path: str, dtype: dtype, count: int, offset: int)", run_read_raw},
    {"_store_numbers(a: tensor, path: str)", run_write_raw, .has_effect = true},
    {"glob(pattern: str)", run_glob,
     "The paths that match a pattern, sorted. As in a shell, * is any text, ? any character and "
     "[ab] one of those, and **/ is any number of folders. A leading dot must be spelled out.",
     "write_text(\"run1.log\", \"\"); write_text(\"run2.log\", \"\"); glob(\"run?.log\")",
     .gives = "(\"run1.log\", \"run2.log\")"},
    {0},
};
