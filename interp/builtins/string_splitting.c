/* Taking strings apart and joining them. NumPy has a split and a partition too; those records hand
 * a string on to the hidden ones here. */
#include "interp/strings/piece.h"
#include "interp/values/builtin.h"

#include <inttypes.h>

static bool push_piece(Context *ctx, Value list, Piece piece) {
    return keep_going(ctx) && list_push(ctx, list, value_of_piece(ctx, piece));
}

/* The first separator from that side, which without `separator` is one white space character. Its
 * start is NULL if there is none. */
static Piece find_separator(Piece piece, const String *separator, Side from) {
    if (separator) {
        const char *found = piece_find(piece, piece_of(separator), from);
        return (Piece){found, found ? found + separator->length : NULL};
    }
    for (Piece rest = piece; piece_length(rest) > 0; piece = rest) {
        if (from == SIDE_LEFT && is_space(piece_take_first(&rest)))
            return (Piece){piece.start, rest.start};
        if (from == SIDE_RIGHT && is_space(piece_take_last(&rest)))
            return (Piece){rest.end, piece.end};
    }
    return (Piece){0};
}

static bool check_separator(Context *ctx, const String *separator) {
    if (!separator || separator->length > 0) return true;
    fail(ctx, "the separator is empty");
    return hint(ctx, "list(s) gives the characters");
}

/* Gives the parts in the order in which it meets them. */
static Value split_from(const Call *call, Side from) {
    const String *separator = is_none(call->args[1]) ? NULL : call->args[1].string;
    Piece rest = piece_of(call->args[0].string);
    SCOPED_VALUE parts = check_separator(call->ctx, separator) ? list_new(call->ctx, 0) : FAILED;
    if (failed(parts)) return FAILED;
    for (uint64_t left = call->args[2].integer;; left--) {
        if (!separator) rest = piece_strip(rest, NULL, from);
        Piece found = left > 0 ? find_separator(rest, separator, from) : (Piece){0};
        if (!found.start) break;
        Piece before = {rest.start, found.start}, after = {found.end, rest.end};
        if (!push_piece(call->ctx, parts, from == SIDE_LEFT ? before : after)) return FAILED;
        rest = from == SIDE_LEFT ? after : before;
    }
    if ((separator || piece_length(rest) > 0) && !push_piece(call->ctx, parts, rest)) return FAILED;
    return value_retain(parts);
}

static Value run_split(const Call *call) {
    return split_from(call, SIDE_LEFT);
}

static Value run_rsplit(const Call *call) {
    SCOPED_VALUE parts = split_from(call, SIDE_RIGHT);
    return failed(parts) ? FAILED : call_named(call->interp, "reversed", 1, &parts);
}

static Value run_partition(const Call *call) {
    Context *ctx = call->ctx;
    Piece whole = piece_of(call->args[0].string);
    if (!check_separator(ctx, call->args[1].string)) return FAILED;
    Piece found = find_separator(whole, call->args[1].string, call->variant);
    if (!found.start)
        found.start = found.end = call->variant == SIDE_LEFT ? whole.end : whole.start;
    return list_of(ctx, 3,
                   (Value[]){value_of_piece(ctx, (Piece){whole.start, found.start}),
                             value_of_piece(ctx, found),
                             value_of_piece(ctx, (Piece){found.end, whole.end})});
}

static bool ends_line(uint32_t code) {
    return (code >= '\n' && code <= '\r') || (code >= 0x1c && code <= 0x1e) || code == 0x85 ||
           code == 0x2028 || code == 0x2029;
}

/* Takes a line from `rest`, and gives it without its line end. */
static Piece take_line(Piece *rest) {
    Piece line = {rest->start, rest->start};
    for (; piece_length(*rest) > 0; line.end = rest->start) {
        uint32_t code = piece_take_first(rest);
        if (code == '\r' && *rest->start == '\n') rest->start++;
        if (ends_line(code)) break;
    }
    return line;
}

static Value run_splitlines(const Call *call) {
    SCOPED_VALUE lines = list_new(call->ctx, 0);
    for (Piece rest = piece_of(call->args[0].string); piece_length(rest) > 0 && !failed(lines);) {
        Piece line = take_line(&rest);
        if (call->args[1].integer) line.end = rest.start;
        if (!push_piece(call->ctx, lines, line)) return FAILED;
    }
    return value_retain(lines);
}

static Value run_join(const Call *call) {
    const List *parts = call->args[1].list;
    SCOPED_TEXT text = {0};
    for (int64_t i = 0; i < parts->count; i++) {
        if (parts->items[i].kind != VALUE_STRING) {
            fail(call->ctx, "join takes strings, but item %" PRId64 " is %s", i,
                 describe(parts->items[i]).text);
            hint(call->ctx, "convert them first: \", \".join(map(str, xs))");
            return FAILED;
        }
        if (!keep_going(call->ctx)) return FAILED;
        if (i > 0) text_add_piece(&text, piece_of(call->args[0].string));
        text_add_piece(&text, piece_of(parts->items[i].string));
    }
    return value_of_text(call->ctx, &text);
}

const Builtin string_splitting_builtins[] = {
    {.signature = "_split_text(s: str, sep: str=None, maxsplit: int=-1)", .run = run_split},
    {"_partition_text(s: str, sep: str)", run_partition, .variant = SIDE_LEFT},
    {"rsplit(s: str, sep: str=None, maxsplit: int=-1)", run_rsplit,
     "The parts of a string between each sep, or each run of white space, splitting at most "
     "maxsplit times from the right.",
     "\"a.b.c\".rsplit(\".\", 1)", "(\"a.b\", \"c\")", .aliases = "strings.rsplit"},
    {"rpartition(s: str, sep: str)", run_partition,
     "What comes before the last sep, that sep, and what comes after it.",
     "\"a.b.c\".rpartition(\".\")", "(\"a.b\", \".\", \"c\")", SIDE_RIGHT,
     .aliases = "strings.rpartition"},
    {"splitlines(s: str, keepends: bool=False)", run_splitlines, "The lines of a string.",
     "\"a\\nb\\n\".splitlines()", "(\"a\", \"b\")", .aliases = "strings.splitlines"},
    {"join(sep: str, parts: list)", run_join, "The strings one after another, with sep between.",
     "\", \".join((\"a\", \"b\"))", "\"a, b\""},
    {0},
};
