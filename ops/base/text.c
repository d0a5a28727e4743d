#include "ops/base/text.h"

#include "ops/base/memory.h"

#include <stdio.h>
#include <string.h>

/* Lengthens the text and returns where the new bytes go, or NULL. */
static char *extend(Text *text, uint64_t count) {
    text->failed =
        text->failed || count > memory_limit() ||
        !memory_reserve(NULL, &text->bytes, &text->capacity, text->length + (int64_t)count + 1, 1);
    if (text->failed) return NULL;
    text->length += (int64_t)count;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - count;
}

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    char *end = extend(text, length);
    if (end && length) memcpy(end, bytes, length);
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_repeat(Text *text, char character, int64_t count) {
    char *end = count > 0 ? extend(text, count) : NULL;
    if (end) memset(end, character, (size_t)count);
}

void text_printf(Text *text, const char *format, ...) {
    char brief[128];
    va_list args;
    va_start(args, format);
    int length = vsnprintf(brief, sizeof brief, format, args);
    va_end(args);
    char *end = extend(text, (size_t)length);
    if (!end) return;
    if (length < (int)sizeof brief) {
        memcpy(end, brief, (size_t)length);
        return;
    }
    va_start(args, format);
    vsnprintf(end, (size_t)length + 1, format, args);
    va_end(args);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

bool text_check(Context *ctx, const Text *text) {
    return !text->failed || fail_memory(ctx, 0);
}

void text_free(Text *text) {
    memory_free(text->bytes);
    *text = (Text){0};
}
