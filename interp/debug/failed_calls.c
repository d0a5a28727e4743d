/* The calls that the last error passed through, kept as it leaves each. A lent variable is kept as
 * its version, so nothing is rebuilt unless it is looked at. With no memory, fewer are kept. */
#include "interp/debug/debugging.h"
#include "ops/base/memory.h"

Level level_of(const Frame *frame, uint32_t place) {
    const Prototype *prototype = frame->prototype;
    return (Level){prototype->program, (Module *)prototype->module,
                   prototype->ast ? prototype : NULL, frame->slots, place};
}

void forget_failed_calls(Debugging *debugging) {
    Levels *calls = &debugging->failed;
    cell_set(&debugging->failed_locals, NONE);
    for (int64_t at = 0; at < calls->count; at++) {
        const Level *call = &calls->levels[at];
        for (int i = 0; call->function && i < call->function->slot_count; i++)
            value_release(call->slots[i]);
        memory_free(call->slots);
        program_release(call->program);
    }
    memory_free(calls->levels);
    *calls = (Levels){0};
}

void forget_unwanted_calls(Debugging *debugging, uint32_t serial_before) {
    Value locals = debugging->failed_locals;
    bool was_caught = debugging->failed_serial != serial_before;
    bool was_deleted = locals.kind == VALUE_DICT && locals.dict->count && locals.dict->refs == 1;
    if (was_caught || was_deleted) forget_failed_calls(debugging);
}

/* The newest step of the trace is in this call, unless the error came through no call's syntax. */
static uint32_t place_in(const Frame *frame) {
    const Trace *trace = &frame->interp->trace;
    const TracedCall *call = trace->call_count ? &trace->calls[trace->call_count - 1] : NULL;
    const Ast *whole = frame->prototype->ast;
    if (!whole) whole = frame->prototype->program->tree->root;
    Span span = call ? call->span : span_length(trace->caret) ? trace->caret : trace->span;
    bool is_within = (call ? call->program : trace->program) == frame->prototype->program &&
                     span.start >= whole->span.start && span.end <= whole->span.end;
    return is_within ? span.start : whole->span.start;
}

void keep_failed_call(const Frame *frame) {
    Interp *interp = frame->interp;
    const Error *error = &interp->context.error;
    Debugging *debugging = debugging_of(interp);
    if (!interp->keeps_failed_calls || in_library(frame) || !debugging || debugging->prompt ||
        !trace_has_place(&interp->trace, error))
        return;
    Levels *calls = &debugging->failed;
    if (debugging->failed_serial != error->serial) {
        /* A slip at the prompt must not cost the calls that it was meant to look into. */
        if (!frame->prototype->ast && frame->prototype->module == &interp->main) return;
        forget_failed_calls(debugging);
        debugging->failed_serial = error->serial;
    }
    Level call = level_of(frame, place_in(frame));
    int count = call.function ? call.function->slot_count : 0;
    if (!memory_reserve(NULL, &calls->levels, &calls->capacity, calls->count + 1, sizeof call) ||
        !(call.slots = memory_alloc(NULL, (size_t)count, sizeof(Value))))
        return;
    for (int i = 0; i < count; i++) call.slots[i] = value_retain(frame->slots[i]);
    program_retain(call.program);
    calls->levels[calls->count++] = call;
}

Value interp_failed_locals(const Interp *interp) {
    Debugging *debugging = debugging_of(interp);
    if (!debugging || debugging->failed_serial != interp->context.error.serial) return NONE;
    const Levels *calls = &debugging->failed;
    for (int64_t i = 0; i < calls->count && debugging->failed_locals.kind != VALUE_DICT; i++) {
        if (!calls->levels[i].function) continue;
        Value locals = level_variables(&(Context){.threads = 1}, &calls->levels[i]);
        if (failed(locals)) return NONE;
        debugging->failed_locals = locals;
    }
    return debugging->failed_locals;
}
