/* Text from files, which may hold anything. */
#ifndef TSR_OPS_FORMATS_IO_UTF8_H
#define TSR_OPS_FORMATS_IO_UTF8_H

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

uint64_t bytes_hash(Bytes bytes);

/* Whether the bytes end in `suffix`, or are `word`, in any ASCII letter case. */
bool bytes_have_suffix(Bytes bytes, const char *suffix);

static inline bool bytes_are_word(Bytes bytes, const char *word) {
    return (size_t)bytes.length == strlen(word) && bytes_have_suffix(bytes, word);
}

/* Takes the first character off *bytes, which is not empty. For a byte that starts no valid
 * character, takes that byte and gives -1. */
int32_t take_character(Bytes *bytes);

bool bytes_are_utf8(Bytes bytes);

/* False if `character` is no Unicode scalar value. */
bool text_add_character(Text *text, uint32_t character);

/* Copies with control characters and invalid bytes written as escapes, so that the result cannot
 * steer a terminal. What does not fit in `size` is replaced by "...". */
void copy_visibly(char *out, size_t size, Bytes bytes);
void text_append_visibly(Text *text, Bytes bytes);

typedef struct {
    char text[96];
} Quoted;

/* For messages: fail(ctx, "no column is named %s", in_quotes(name).text). */
Quoted in_quotes(Bytes bytes);

#endif
