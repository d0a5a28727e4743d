#include "ops/native/writer.h"

#include "ops/base/memory.h"

#include <stdio.h>
#include <string.h>

/* All that one piece of code may take. This also bounds the time spent on it. */
enum { WRITER_MEMORY = 8 << 20 };

bool writer_open(Writer *w) {
    *w = (Writer){.memory = memory_alloc(NULL, WRITER_MEMORY, 1)};
    return w->memory != NULL;
}

void writer_close(Writer *w) {
    memory_free(w->memory);
}

void body_free(Body *body) {
    text_free(&body->declarations);
    text_free(&body->code);
}

void *writer_alloc(Writer *w, size_t count, size_t size) {
    size_t start = (w->used + 15) & ~(size_t)15;
    if ((w->spent |= start + count * size >= WRITER_MEMORY)) return NULL;
    w->used = start + count * size;
    return memset(w->memory + start, 0, count * size);
}

static __attribute__((format(printf, 2, 0))) const char *spell_list(Writer *w, const char *format,
                                                                    va_list args) {
    char *start = w->memory + w->used;
    size_t room = WRITER_MEMORY - w->used, length = (size_t)vsnprintf(start, room, format, args);
    if ((w->spent |= length + 1 >= room)) return "";
    w->used += length + 1;
    return start;
}

#define SPELLED(result, w, format)                                                                 \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    const char *result = spell_list(w, format, args);                                              \
    va_end(args)

const char *spell(Writer *w, const char *format, ...) {
    SPELLED(text, w, format);
    return text;
}

void emit(Writer *w, const char *format, ...) {
    size_t used = w->used;
    SPELLED(text, w, format);
    text_add(&w->body->code, text);
    text_add(&w->body->code, "\n");
    w->used = used;
}

void leave_if(Writer *w, const char *format, ...) {
    SPELLED(condition, w, format);
    if (strcmp(condition, "0") != 0) emit(w, "if (RARELY(%s)) %s", condition, w->leave.as_usual);
}

void emit_at(Writer *w, int64_t place, const char *lines) {
    Text *code = &w->body->code;
    size_t length = strlen(lines), after = (size_t)(code->length - place);
    text_add(code, lines);
    if (code->failed || !length) return;
    memmove(code->bytes + place + length, code->bytes + place, after);
    memcpy(code->bytes + place, lines, length); // NOLINT(bugprone-not-null-terminated-result)
}

const char *new_name(Writer *w) {
    return spell(w, "t%d", ++w->names);
}

void declare(Writer *w, const char *c_type, const char *name, const char *suffix) {
    char line[96];
    snprintf(line, sizeof line, "%s %s%s = %d;\n", c_type, name, suffix,
             strcmp(c_type, "int") == 0 ? CODE_OTHER : 0);
    Text *declarations = &w->body->declarations;
    if (!strstr(text_string(declarations), line)) text_add(declarations, line);
}

const char *routine_as(Writer *w, const char *pointer_type, Routine function) {
    Routines *routines = &w->routines;
    int at = 0;
    while (at < routines->count && routines->each[at] != function) at++;
    if ((w->spent |= at == MOST_ROUTINES)) return "";
    if (at == routines->count) routines->each[routines->count++] = function;
    return spell(w, "((%s)link->routines[%d])", pointer_type, at);
}
