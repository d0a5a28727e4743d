#include "interp/runtime/trace.h"

#include <stdio.h>
#include <string.h>

void trace_clear(Trace *trace) {
    program_release(trace->program);
    for (int i = 0; i < trace->call_count; i++) program_release(trace->calls[i].program);
    trace->program = NULL;
    trace->note_count = trace->call_count = 0;
    trace->calls_left_out = 0;
    trace->details[0] = '\0';
}

void trace_place(Trace *trace, const Error *error, Program *program, Span span, Span caret) {
    program_retain(program);
    trace_clear(trace);
    trace->serial = error->serial;
    trace->program = program;
    trace->span = span;
    trace->caret = caret;
}

void trace_note(Trace *trace, Span span, Value operand) {
    if (trace->note_count == MAX_NOTES) return;
    Note *note = &trace->notes[trace->note_count++];
    *note = (Note){.span = span};
    bool unsized = operand.kind == VALUE_FORMULA && formula_is_selection(operand.formula);
    if (!has_axes(operand) || unsized) return;
    Shape shape = value_shape(operand);
    note->shape = shape_text(shape.ndim, shape.sizes);
}

void trace_detail(Trace *trace, const char *lines) {
    size_t length = strnlen(lines, sizeof trace->details - 1);
    while (length > 0 && lines[length - 1] != '\n') length--;
    snprintf(trace->details, sizeof trace->details, "%.*s", (int)length, lines);
}

void trace_call(Trace *trace, Program *program, Span span, const char *function) {
    TracedCall *last = trace->call_count ? &trace->calls[trace->call_count - 1] : NULL;
    if (last && last->program == program && last->span.start == span.start) {
        last->repeats++;
        return;
    }
    if (trace->call_count == MAX_TRACED_CALLS) {
        trace->calls_left_out += last->repeats;
        program_release(last->program);
        trace->call_count--;
    }
    TracedCall *call = &trace->calls[trace->call_count++];
    *call = (TracedCall){.program = program_retain(program), .span = span, .repeats = 1};
    snprintf(call->function, sizeof call->function, "%s", function);
}
