/* A value is first taken apart, down to one piece for each name or place. Names alone are then set,
 * which cannot fail. Among places, each write is undone if a later one fails. */
#include "interp/eval/unpack.h"

#include "interp/eval/assign.h"
#include "interp/eval/place.h"
#include "interp/values/version.h"

#include <inttypes.h>

/* The pieces, and their targets as the `code` of values that own nothing. */
typedef struct {
    Items pieces, targets;
    bool has_places;
} Pieces;

static const Node *target_of(const Pieces *pieces, int i) {
    return (const Node *)(const void *)pieces->targets.values[i].code;
}

static bool take_apart(const Node *target, Frame *frame, Value value, Pieces *pieces);

static Value take_items(Context *ctx, Walk *walk, int64_t count) {
    Value list = list_new(ctx, count);
    for (int64_t i = 0; i < count && !failed(list); i++) {
        if (!keep_going(ctx) || !list_push(ctx, list, walk_next(ctx, walk)))
            cell_set(&list, FAILED);
    }
    return list;
}

/* What a starred target gets from a list is that list itself, trimmed. The walk goes on over the
 * items after those, which *list then holds. */
static Value take_middle(Context *ctx, Walk *walk, Value *list, int64_t count) {
    int64_t first = walk->position, end = first + count;
    Value after =
        list_copy_of(ctx, walk->count - end, walk->count ? list->list->items + end : NULL);
    if (failed(after)) return FAILED;
    SCOPED_VALUE middle = *list;
    walk_start(ctx, walk, *list = after);
    return list_trim(ctx, &middle, first, count) ? value_retain(middle) : FAILED;
}

/* A list that was lent gives up its items, so that they can be written in place too. */
static Value take_item(Context *ctx, Walk *walk, Value *source) {
    bool is_lent = source->kind == VALUE_LIST && source->list->version && is_exclusive(*source);
    if (!is_lent || !is_worth_lending(source->list->items[walk->position]))
        return walk_next(ctx, walk);
    Value *place = container_open(ctx, source, walk->position++);
    Value item = place ? *place : FAILED;
    if (place) *place = NONE;
    return item;
}

static bool check_count(Context *ctx, const Node *pattern, Walk *walk, Value value) {
    int64_t stars = 0, count = pattern->count;
    for (int64_t i = 0; i < count; i++) stars += !pattern->children[i]->run;
    if (!walk_start(ctx, walk, value)) {
        return fail(ctx, "cannot unpack %s into %" PRId64 " targets", describe(value).text, count);
    }
    if (stars ? walk->count >= count - 1 : walk->count == count) return true;
    fail(ctx, "cannot unpack %" PRId64 " item%s into %" PRId64 " targets: the value is %s",
         walk->count, walk->count == 1 ? "" : "s", count, describe(value).text);
    return walk->count > count &&
           hint(ctx, "a starred name takes what is left over: a, b, *rest = x");
}

static bool unpack(const Node *pattern, Frame *frame, Value *value, Pieces *pieces) {
    Context *ctx = context_of(frame);
    Walk walk;
    if (!check_count(ctx, pattern, &walk, *value)) return false;
    int64_t starred = walk.count - pattern->count + 1;
    bool is_python = pattern->ast->is_python;
    for (uint32_t i = 0; i < pattern->count; i++) {
        const Node *target = pattern->children[i];
        Value piece = target->run ? take_item(ctx, &walk, value)
                      : value->kind == VALUE_LIST && !is_python
                          ? take_middle(ctx, &walk, value, starred)
                          : take_items(ctx, &walk, starred);
        if (is_python && !target->run && !failed(piece)) piece.list->shared = true;
        if (!take_apart(target->run ? target : target->children[0], frame, piece, pieces))
            return false;
    }
    return true;
}

/* Consumes the value. */
static bool take_apart(const Node *target, Frame *frame, Value value, Pieces *pieces) {
    Context *ctx = context_of(frame);
    AstKind kind = target->ast->kind;
    if (kind == AST_TUPLE || kind == AST_LIST) {
        SCOPED_VALUE whole = value;
        return !failed(whole) &&
               (unpack(target, frame, &whole, pieces) || !failed(blame_node(target, frame)));
    }
    pieces->has_places |= kind != AST_NAME;
    return items_add(ctx, &pieces->pieces, value) &&
           items_add(ctx, &pieces->targets,
                     (Value){.kind = VALUE_CODE, .code = (const void *)target});
}

static bool write_from(const Pieces *pieces, int at, Frame *frame) {
    if (at == pieces->pieces.count) return true;
    const Node *target = target_of(pieces, at);
    if (stack_is_low(&frame->interp->stack))
        return !failed(fail_at(target, frame, NULL, "too many targets in one assignment"));
    PLACE(place, target);
    if (!place_locate(&place, target, frame)) return false;
    SCOPED_VALUE old = at + 1 < pieces->pieces.count ? place_remember(&place) : NONE;
    if (failed(old) ||
        !place_write(&place, &(Change){CHANGE_SET, .value = pieces->pieces.values[at]})) {
        return !failed(blame_node(target, frame));
    }
    if (place.count) note_write(frame, &place);
    if (write_from(pieces, at + 1, frame)) return true;
    place_restore(&place, old);
    return false;
}

/* As in Python, nothing is undone. */
static bool store_in_turn(const Pieces *pieces, Frame *frame) {
    for (int i = 0; i < pieces->pieces.count; i++) {
        if (!python_store(target_of(pieces, i), frame, value_retain(pieces->pieces.values[i])))
            return false;
    }
    return true;
}

bool assign_to_all(Node *const *targets, uint32_t count, Frame *frame, Value value) {
    Pieces pieces;
    pieces.has_places = false;
    items_start(&pieces.pieces);
    items_start(&pieces.targets);
    bool ok = true;
    for (uint32_t i = 0; ok && i + 1 < count; i++)
        ok = take_apart(targets[i], frame, value_retain(value), &pieces);
    if (!ok) cell_set(&value, FAILED);
    ok = take_apart(targets[count - 1], frame, value, &pieces);
    if (ok && pieces.has_places)
        ok = targets[0]->ast->is_python ? store_in_turn(&pieces, frame)
                                        : write_from(&pieces, 0, frame);
    for (int i = 0; ok && !pieces.has_places && i < pieces.pieces.count; i++) {
        cell_set(variable_cell(target_of(&pieces, i), frame),
                 value_retain(pieces.pieces.values[i]));
    }
    items_clear(&pieces.pieces);
    items_clear(&pieces.targets);
    return ok;
}
