/* Between a string's characters and its bytes. A string remembers the last place that was asked
 * for, so each call takes time in step with its distance from there, or from an end. */
#ifndef TSR_INTERP_VALUES_STRING_PLACE_H
#define TSR_INTERP_VALUES_STRING_PLACE_H

#include "interp/values/value.h"

/* Both take the place after the last character too. */
int64_t string_byte_of(String *string, int64_t character);
int64_t string_character_of(String *string, int64_t byte);

/* The byte at which the character `count` further on starts. */
int64_t string_skip(const String *string, int64_t byte, int64_t count);

#endif
