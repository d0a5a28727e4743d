/* Hashing and comparing the keys of dicts. As in Python, 1, 1.0 and True are one key. */
#ifndef TSR_INTERP_VALUES_KEY_H
#define TSR_INTERP_VALUES_KEY_H

#include "interp/values/value.h"

/* Never 0. */
uint64_t name_hash(const char *bytes, int64_t length);

/* These take what dict_any_key accepts. The first keeps a string's hash in the string. */
uint64_t key_hash(Value key);
bool keys_equal(Value a, Value b);

#endif
