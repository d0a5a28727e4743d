/* Finding a step's function and operands, and naming them in notes. */
#include "interp/explain/step.h"

#include "interp/library/library.h"
#include "interp/print/unicode.h"
#include "interp/values/dict.h"
#include "interp/values/function.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LABEL_COLUMNS = 30 };

const Part *step_operand(const Step *step, const Ast *ast) {
    for (int64_t i = 0; i < step->operand_count; i++)
        if (step->operands[i].ast == ast) return &step->operands[i];
    return NULL;
}

/* The `x` of x.f(), unless it is a module. */
static const Part *receiver(const Step *step) {
    const Ast *callee = step->result->ast->children[0];
    const Part *part =
        callee->kind == AST_ATTRIBUTE ? step_operand(step, callee->children[0]) : NULL;
    return part && part->value.kind == VALUE_DICT && part->value.dict->module ? NULL : part;
}

static Value find_callee(Step *step, const Ast *callee) {
    const char *name = callee->text.bytes;
    const Part *owner =
        callee->kind == AST_ATTRIBUTE ? step_operand(step, callee->children[0]) : NULL;
    if (owner && owner->value.kind == VALUE_DICT) {
        Dict *dict = owner->value.dict;
        int64_t position = dict_find_name(dict, name);
        if (dict->module) return position < 0 ? NONE : dict_value(step->ctx, dict, position);
        if (position >= 0 && is_callable(dict->entries[position].value)) return NONE;
    }
    Interp *interp = step->page.interp;
    return is_callable(interp_get(interp, name)) ? NONE : library_find(interp, name);
}

bool step_find_function(Step *step) {
    const Ast *call = step->result->ast;
    if (call->kind != AST_CALL) return true;
    const Ast *callee = call->children[0];
    if (callee->kind != AST_NAME && callee->kind != AST_ATTRIBUTE) return true;
    Value function = find_callee(step, callee);
    if (function.kind == VALUE_BUILTIN || function.kind == VALUE_FUNCTION) {
        step->function = function;
        step->function_name = callee->text.bytes;
    }
    return !failed(function);
}

bool step_calls(const Step *step, const char *names) {
    return step->function_name && has_word(names, step->function_name);
}

const Part *step_positional(const Step *step, int position) {
    const Ast *call = step->result->ast;
    if (receiver(step) && position-- == 0) return receiver(step);
    if (position + 1 >= (int)call->count) return NULL;
    for (int i = 1; i <= position; i++)
        if (call->children[i]->kind == AST_STAR) return NULL;
    return step_operand(step, call->children[position + 1]);
}

int step_parameter(const Step *step, const char *parameter) {
    const Signature *signature = step->function_name ? function_signature(step->function) : NULL;
    for (int i = 0; signature && i < signature->count; i++) {
        const Parameter *candidate = &signature->parameters[i];
        if (candidate->length == (int)strlen(parameter) &&
            memcmp(candidate->name, parameter, candidate->length) == 0)
            return i;
    }
    return NO_PARAMETER;
}

const Part *step_argument(const Step *step, const char *parameter) {
    const Ast *call = step->result->ast;
    int position = step_parameter(step, parameter);
    if (position == NO_PARAMETER) return NULL;
    for (uint32_t i = 1; i < call->count; i++) {
        const Ast *argument = call->children[i];
        if (argument->kind == AST_KEYWORD && strcmp(argument->text.bytes, parameter) == 0)
            return step_operand(step, argument->children[0]);
    }
    bool is_positional = position < function_signature(step->function)->positional;
    return is_positional ? step_positional(step, position) : NULL;
}

/* A line break and the blanks around it become one space. */
static void add_on_one_line(Text *out, const char *at, const char *end) {
    while (at < end) {
        const char *newline = memchr(at, '\n', end - at);
        print_harmless(out, at, (newline ? newline : end) - at, "");
        if (!newline) return;
        for (at = newline; at < end && isspace((unsigned char)*at);) at++;
        text_add(out, " ");
    }
}

void add_source(Text *out, const Source *source, const Ast *ast, int64_t columns) {
    static const char gap[] = " ... ";
    SCOPED_TEXT line = {0};
    add_on_one_line(&line, source->text + ast->span.start, source->text + ast->span.end);
    const char *text = text_string(&line);
    int64_t width = display_width(text, line.length), kept = (columns - (int)strlen(gap)) / 2;
    out->failed |= line.failed;
    if (width <= columns) {
        text_add(out, text);
        return;
    }
    text_printf(out, "%.*s%s%s", (int)bytes_in_columns(text, line.length, kept), text, gap,
                text + bytes_in_columns(text, line.length, width - kept));
}

static Label label_of(const Step *step, const Part *part, const char *quote) {
    SCOPED_TEXT text = {0};
    Label label;
    add_source(&text, step->source, part->ast, LABEL_COLUMNS);
    step->page.out->failed |= text.failed;
    if (part->number && span_length(part->ast->span) > LABEL_COLUMNS) {
        snprintf(label.text, sizeof label.text, "step %d", part->number);
    } else {
        snprintf(label.text, sizeof label.text, "%s%s%s", quote, text_string(&text), quote);
    }
    return label;
}

Label part_label(const Step *step, const Part *part) {
    return label_of(step, part, "`");
}

Label part_bare_label(const Step *step, const Part *part) {
    return label_of(step, part, "");
}

void note(Step *step, const char *format, ...) {
    char sentence[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(sentence, sizeof sentence, format, args);
    va_end(args);
    page_paragraph(&step->page, NOTE_INDENT, NULL, sentence);
}
