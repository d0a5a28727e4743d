/* The spots of all live programs. Only a host with one thread may compile, so they can be one list.
 */
#include "interp/native/spot.h"

#include "ops/base/memory.h"
#include "ops/base/process.h"
#include "ops/native/arrays.h"
#include "ops/native/undo.h"

static Spot *spots;
static char *scratch;
static int64_t period;

static void free_spot(Object *self) {
    Spot *spot = (Spot *)self;
    for (Unit *unit = spot->newest, *next; unit; unit = next) {
        next = unit->next;
        unit_free(unit);
    }
    if ((*spot->link = spot->next)) spot->next->link = spot->link;
    memory_free(spot);
    if (spots) return;
    memory_free(scratch);
    scratch = NULL;
}

Spot *spot_new(Heat *heat, const Occasion *occasion) {
    static const ObjectType type = {.free = free_spot};
    const Prototype *prototype = occasion->frame->prototype;
    Spot *spot = memory_alloc(NULL, 1, sizeof *spot), **end = &spots;
    if (!spot) return NULL;
    while (*end) end = &(*end)->next;
    *spot = (Spot){{1, &type, "spot"}, occasion->root,          prototype,    prototype->program,
                   occasion->is_body,  occasion->steps != NULL, .heat = heat, .link = end};
    *end = spot;
    Value kept = program_keep(&(Context){0}, prototype->program, value_object(&spot->object));
    return failed(kept) ? NULL : spot;
}

static bool is_within(const Ast *inner, const Ast *outer) {
    return outer->span.start <= inner->span.start && inner->span.end <= outer->span.end;
}

Spot *spot_around(const Spot *spot) {
    for (Spot *other = spots; other; other = other->next) {
        const Unit *unit = other->newest;
        if (other != spot && other->program == spot->program &&
            other->prototype == spot->prototype && !other->is_body &&
            is_within(spot->root->ast, other->root->ast) && unit &&
            unit->code.state <= CODE_BUILDING && !unit->obstacle)
            return other;
    }
    return NULL;
}

char *spots_scratch(void) {
    return scratch ? scratch : (scratch = memory_alloc(NULL, SCRATCH_BYTES + LOG_BYTES, 1));
}

/* ---- For `time` ---- */

void spot_note_heat(Spot *spot) {
    spot->mark = period;
}

int64_t heat_mark(void) {
    return process_liberties.compiles ? ++period : 0;
}

static unsigned line_of(const Spot *spot, const Ast *ast) {
    return source_position(program_source(spot->program), ast->span.start).line;
}

static void describe_state(Text *out, const Spot *spot) {
    const Unit *unit = spot->favourite ? spot->favourite : spot->newest;
    const Ast *obstacle = unit->obstacle;
    if (unit->code.state == CODE_READY) {
        text_add(out, "was compiled");
        if (obstacle) text_printf(out, ", but for line %u", line_of(spot, obstacle));
    } else if (unit->code.state != CODE_FAILED) {
        text_add(out, "is still being compiled");
    } else if (obstacle && !unit->code.source.length) {
        text_printf(out, "was not compiled, because of line %u", line_of(spot, obstacle));
    } else {
        text_printf(out, "was not compiled: %s", unit->code.failure);
    }
}

/* What ran as part of a compiled loop, or has not been worth a compiler's time, goes unmentioned.
 */
static bool is_worth_mention(const Spot *spot, int64_t mark) {
    if (spot->mark < mark || spot->program->is_library || !spot->newest) return false;
    return spot->favourite ||
           (spot->is_body ? spot->newest->code.state == CODE_BUILDING || spot->newest->code.builder
                          : spot->newest->code.state != CODE_ABSENT);
}

void heat_report(Text *out, int64_t mark) {
    for (const Spot *spot = spots; spot; spot = spot->next) {
        if (!is_worth_mention(spot, mark)) continue;
        text_printf(out, "  the %s at line %u ",
                    spot->is_body    ? "function"
                    : spot->is_steps ? "step function"
                                     : "loop",
                    line_of(spot, spot->is_body || spot->is_steps ? spot->prototype->ast
                                                                  : spot->root->ast));
        describe_state(out, spot);
        text_add(out, "\n");
    }
}
