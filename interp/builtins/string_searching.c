/* Finding one string in another. index and count also look for an item in a list. */
#include "interp/strings/piece.h"
#include "interp/values/builtin.h"
#include "interp/values/string_place.h"

#include <string.h>

/* A bound of a slice, which may lie past the end. */
static int64_t resolve_bound(Value bound, int64_t length, int64_t usual) {
    if (is_none(bound)) return usual;
    return bound.integer < 0 ? max_int(bound.integer + length, 0) : bound.integer;
}

static const char *character_at(String *string, int64_t position) {
    return string->bytes + string_byte_of(string, min_int(position, string->characters));
}

/* s[start:end], from the call's arguments. False if that starts after its end. */
static bool searched_piece(const Call *call, Piece *piece) {
    String *string = call->args[0].string;
    int64_t start = resolve_bound(call->args[2], string->characters, 0);
    int64_t end = resolve_bound(call->args[3], string->characters, string->characters);
    *piece = (Piece){character_at(string, start), character_at(string, end)};
    return start <= min_int(end, string->characters);
}

static bool check_string(Context *ctx, Value part) {
    return part.kind == VALUE_STRING ||
           fail(ctx, "can look in a string only for a string, not for %s", describe(part).text);
}

static Value run_find(const Call *call) {
    String *string = call->args[0].string;
    Piece piece;
    const char *found = searched_piece(call, &piece)
                            ? piece_find(piece, piece_of(call->args[1].string), call->variant)
                            : NULL;
    return value_int(found ? string_character_of(string, found - string->bytes) : -1);
}

static int64_t count_in_piece(Piece piece, Piece part) {
    if (piece_length(part) == 0) return piece_characters(piece) + 1;
    int64_t count = 0;
    for (const char *found; (found = piece_find(piece, part, SIDE_LEFT)); count++)
        piece.start = found + piece_length(part);
    return count;
}

/* Counts the items in the call's range that equal its second argument, stopping at `most`. Sets
 * where the last of them is. */
static bool count_items(const Call *call, int64_t most, int64_t *count, int64_t *position) {
    Walk walk;
    if (!walk_start(call->ctx, &walk, call->args[0])) return false;
    int64_t start = resolve_bound(call->args[2], walk.count, 0);
    int64_t end = min_int(resolve_bound(call->args[3], walk.count, walk.count), walk.count);
    for (*count = 0; walk.position < end && *count < most;) {
        SCOPED_VALUE item = walk_next(call->ctx, &walk);
        bool equal = false;
        if (failed(item) || !keep_going(call->ctx)) return false;
        if (walk.position > start && !value_equal(call->ctx, item, call->args[1], &equal))
            return false;
        if (equal) *position = walk.position - 1;
        *count += equal;
    }
    return true;
}

static Value run_count(const Call *call) {
    int64_t count, position;
    if (call->args[0].kind != VALUE_STRING)
        return count_items(call, INT64_MAX, &count, &position) ? value_int(count) : FAILED;
    if (!check_string(call->ctx, call->args[1])) return FAILED;
    Piece piece;
    if (!searched_piece(call, &piece)) return value_int(0);
    return value_int(count_in_piece(piece, piece_of(call->args[1].string)));
}

static Value run_index(const Call *call) {
    int64_t count, position = -1;
    if (call->args[0].kind == VALUE_STRING) {
        if (!check_string(call->ctx, call->args[1])) return FAILED;
        position = run_find(call).integer;
    } else if (!count_items(call, 1, &count, &position)) {
        return FAILED;
    }
    if (position >= 0) return value_int(position);
    return fail_value(call->ctx, "%s is not in %s", describe(call->args[1]).text,
                      describe(call->args[0]).text);
}

static bool has_at_side(Piece piece, const String *part, Side side) {
    if (part->length > piece_length(piece)) return false;
    const char *at = side == SIDE_LEFT ? piece.start : piece.end - part->length;
    return memcmp(at, part->bytes, part->length) == 0;
}

static Value run_has_affix(const Call *call) {
    Value given = call->args[1];
    bool is_list = given.kind == VALUE_LIST;
    Piece piece;
    if (!searched_piece(call, &piece)) return value_bool(false);
    for (int64_t i = 0; i < (is_list ? given.list->count : 1); i++) {
        Value affix = is_list ? given.list->items[i] : given;
        if (!check_string(call->ctx, affix)) return FAILED;
        if (has_at_side(piece, affix.string, call->variant)) return value_bool(true);
    }
    return value_bool(false);
}

static Value run_remove_affix(const Call *call) {
    Piece piece = piece_of(call->args[0].string);
    const String *affix = call->args[1].string;
    if (!has_at_side(piece, affix, call->variant)) return value_retain(call->args[0]);
    if (call->variant == SIDE_LEFT) piece.start += affix->length;
    if (call->variant == SIDE_RIGHT) piece.end -= affix->length;
    return value_of_piece(call->ctx, piece);
}

static Value run_replace(const Call *call) {
    Piece rest = piece_of(call->args[0].string), old = piece_of(call->args[1].string);
    SCOPED_TEXT text = {0};
    for (uint64_t left = call->args[3].integer; left > 0 && !text.failed; left--) {
        const char *found = piece_find(rest, old, SIDE_LEFT);
        if (!found) break;
        if (!keep_going(call->ctx)) return FAILED;
        text_add_piece(&text, (Piece){rest.start, found});
        text_add_piece(&text, piece_of(call->args[2].string));
        rest.start = found + piece_length(old);
        if (piece_length(old) > 0) continue;
        if (piece_length(rest) == 0) break;
        text_add_code_point(&text, piece_take_first(&rest));
    }
    text_add_piece(&text, rest);
    return value_of_text(call->ctx, &text);
}

const Builtin string_searching_builtins[] = {
    {"find(s: str, sub: str, start: int=None, end: int=None)", run_find,
     "The position of the first sub in s[start:end], or -1.", "\"a.b.c\".find(\".\")", "1",
     SIDE_LEFT, .aliases = "strings.find"},
    {"rfind(s: str, sub: str, start: int=None, end: int=None)", run_find,
     "The position of the last sub in s[start:end], or -1.", "\"a.b.c\".rfind(\".\")", "3",
     SIDE_RIGHT, .aliases = "strings.rfind"},
    {"index(xs, item, start: int=None, end: int=None)", run_index,
     "The first position of an item in a list or along a tensor's first axis, or of one string in "
     "another. It is an error if there is none.",
     "(\"a\", \"b\").index(\"b\")", "1", SIDE_LEFT},
    {"count(xs, item, start: int=None, end: int=None)", run_count,
     "How often an item occurs in a list or along a tensor's first axis, or one string in another.",
     "\"banana\".count(\"an\")", "2"},
    {"startswith(s: str, prefix, start: int=None, end: int=None)", run_has_affix,
     "Whether the string starts with the prefix, or with one in a list of them.",
     "\"layer.0.bias\".startswith(\"layer\")", "True", SIDE_LEFT, .aliases = "strings.startswith"},
    {"endswith(s: str, suffix, start: int=None, end: int=None)", run_has_affix,
     "Whether the string ends with the suffix, or with one in a list of them.",
     "\"a.npy\".endswith((\".npy\", \".npz\"))", "True", SIDE_RIGHT, .aliases = "strings.endswith"},
    {"removeprefix(s: str, prefix: str)", run_remove_affix,
     "The string without the prefix, if it starts with it.", "\"model.w\".removeprefix(\"model.\")",
     "\"w\"", SIDE_LEFT, .aliases = "strings.removeprefix"},
    {"removesuffix(s: str, suffix: str)", run_remove_affix,
     "The string without the suffix, if it ends with it.", "\"a.npy\".removesuffix(\".npy\")",
     "\"a\"", SIDE_RIGHT, .aliases = "strings.removesuffix"},
    {"replace(s: str, old: str, new: str, count: int=-1)", run_replace,
     "The string with new in place of each old, or of the first count of them.",
     "\"a.b.c\".replace(\".\", \"/\")", "\"a/b/c\"", .aliases = "strings.replace"},
    {0},
};
