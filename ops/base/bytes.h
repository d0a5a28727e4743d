/* Runs of bytes that belong to someone else. */
#ifndef TSR_OPS_BASE_BYTES_H
#define TSR_OPS_BASE_BYTES_H

#include "ops/base/text.h"

#include <string.h>

/* A borrowed run of bytes, not NUL-terminated. */
typedef struct {
    const char *start;
    int64_t length;
} Bytes;

static inline Bytes bytes_between(const char *start, const char *end) {
    return (Bytes){start, end - start};
}

static inline Bytes bytes_of(const char *string) {
    return (Bytes){string, (int64_t)strlen(string)};
}

static inline Bytes bytes_of_text(const Text *text) {
    return (Bytes){text_string(text), text->length};
}

static inline const char *bytes_end(Bytes bytes) {
    return bytes.start + bytes.length;
}

static inline Bytes bytes_after(Bytes bytes, int64_t count) {
    return (Bytes){bytes.start + count, bytes.length - count};
}

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}

static inline bool bytes_are(Bytes bytes, const char *string) {
    return bytes_equal(bytes, bytes_of(string));
}

static inline bool bytes_begin(Bytes bytes, Bytes prefix) {
    return bytes.length >= prefix.length &&
           bytes_equal((Bytes){bytes.start, prefix.length}, prefix);
}

/* For a literal that may hold NULs. */
#define BYTES(literal) ((Bytes){literal, sizeof(literal) - 1})

static inline void text_append(Text *text, Bytes bytes) {
    text_add_bytes(text, bytes.start, (size_t)bytes.length);
}

#endif
