/* A growing string. Appending never fails loudly: check `failed` once, at the end. */
#ifndef TSR_OPS_BASE_TEXT_H
#define TSR_OPS_BASE_TEXT_H

#include "ops/base/context.h"

/* Starts as {0}. */
typedef struct {
    char *bytes;
    int64_t length, capacity;
    bool failed;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_repeat(Text *text, char character, int64_t count);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);

/* Always NUL-terminated, and never NULL. */
const char *text_string(const Text *text);

/* False, with the error recorded, if memory ran out on the way. */
bool text_check(Context *ctx, const Text *text);
void text_free(Text *text);

#define SCOPED_TEXT __attribute__((cleanup(text_free))) Text

#endif
