#include "lang/parser.h"

#include "lang/characters.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Text that does not fit ends in dots, after a whole character. */
__attribute__((format(printf, 3, 0))) static void append(char *buffer, size_t size,
                                                         const char *format, va_list arguments) {
    size_t used = strlen(buffer);
    if ((size_t)vsnprintf(buffer + used, size - used, format, arguments) < size - used) return;
    size_t cut = size - sizeof "...";
    while (character_continues(buffer[cut])) cut--;
    memset(buffer + cut, '.', size - 1 - cut);
}

bool parser_fail(Parser *parser, Span span, const char *format, ...) {
    if (parser->failed) return false;
    parser->failed = true;
    *parser->error = (SyntaxError){.span = span};
    va_list arguments;
    va_start(arguments, format);
    append(parser->error->message, sizeof parser->error->message, format, arguments);
    va_end(arguments);
    return true;
}

void parser_hint(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(parser->error->hint, sizeof parser->error->hint, format, arguments);
    va_end(arguments);
}

void parser_refuse(Parser *parser, Span span, const char *message, const char *hint) {
    if (parser_fail(parser, span, "%s", message)) parser_hint(parser, "%s", hint);
}

void parser_out_of_memory(Parser *parser) {
    if (parser_fail(parser, (Span){0, 0}, "out of memory")) parser->error->out_of_memory = true;
}

void parser_too_deep(Parser *parser, Span span) {
    if (parser_fail(parser, span, "the source is nested more than %d deep", AST_MAX_NESTING))
        parser_hint(parser, "compute it in steps, and keep each part in a variable");
}

void *parser_allocate(Parser *parser, size_t size) {
    void *memory = parser->failed ? NULL : ast_arena_take(parser->arena, size);
    if (!memory) parser_out_of_memory(parser);
    return memory;
}
