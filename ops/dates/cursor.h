/* Taking pieces from the start of a string. Private to the readers of ops/dates/. */
#ifndef TSR_OPS_DATES_CURSOR_H
#define TSR_OPS_DATES_CURSOR_H

#include "ops/base/bytes.h"

#include <strings.h>

static inline char peek(Bytes text, int64_t ahead) {
    return ahead < text.length ? text.start[ahead] : '\0';
}

static inline bool is_digit_at(Bytes text, int64_t ahead) {
    return (unsigned)(peek(text, ahead) - '0') < 10;
}

static inline bool take(Bytes *text, char character) {
    if (text->length == 0 || *text->start != character) return false;
    *text = bytes_after(*text, 1);
    return true;
}

/* Also the no-break spaces that spreadsheets put before AM and PM. */
static inline void skip_spaces(Bytes *text) {
    for (;;) {
        int length = peek(*text, 0) == ' ' || peek(*text, 0) == '\t' ? 1
                     : peek(*text, 0) > 0 && peek(*text, 0) < 127    ? 0
                     : bytes_begin(*text, BYTES("\xc2\xa0"))         ? 2
                     : bytes_begin(*text, BYTES("\xe2\x80\xaf"))     ? 3
                                                                     : 0;
        if (length == 0) return;
        *text = bytes_after(*text, length);
    }
}

/* Takes up to `most` digits, at most 18, and gives how many there were. */
static inline int take_digits(Bytes *text, int most, int64_t *value) {
    int count = 0;
    for (*value = 0; count < most && is_digit_at(*text, count); count++) {
        *value = *value * 10 + (text->start[count] - '0');
    }
    *text = bytes_after(*text, count);
    return count;
}

/* The ASCII letters at the start. */
static inline Bytes first_word(Bytes text) {
    int64_t length = 0;
    while ((unsigned)((peek(text, length) | 0x20) - 'a') < 26) length++;
    return (Bytes){text.start, length};
}

/* A whole word, in any letter case. */
static inline bool take_word(Bytes *text, const char *word) {
    size_t length = strlen(word);
    if (first_word(*text).length != (int64_t)length || strncasecmp(text->start, word, length) != 0)
        return false;
    *text = bytes_after(*text, (int64_t)length);
    return true;
}

#endif
