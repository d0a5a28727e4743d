/* Text from files, which may hold anything. */
#ifndef TSR_OPS_FORMATS_IO_UTF8_H
#define TSR_OPS_FORMATS_IO_UTF8_H

#include "ops/base/bytes.h"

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
