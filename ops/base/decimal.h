/* Decimal text to the nearest double, whatever the locale. Any thread may call these.
 *
 * Digits are read eight at a time. Most numbers are then one exact multiplication or division
 * (Clinger), nearly all others one 128-bit product (after Eisel and Lemire), and the rest go to
 * strtod. */
#ifndef TSR_OPS_BASE_DECIMAL_H
#define TSR_OPS_BASE_DECIMAL_H

#include "ops/base/bytes.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* A number as it is written: digits * 10 ** exponent. */
typedef struct {
    uint64_t digits; /* Wraps if there are more than 19 after the leading zeros. */
    int64_t exponent, digit_count;
    Bytes mantissa; /* The digits, with any decimal mark. */
    bool is_negative, is_whole;
} Numeral;

static inline bool is_digit(char character) {
    return (unsigned char)(character - '0') < 10;
}

/* Appends the digits at `at` to *value, and gives the place after them. */
ALWAYS_INLINE const char *scan_digits(const char *at, const char *end, uint64_t *value) {
    static const uint32_t scales[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    const uint64_t bytes = 0x0101010101010101U;
    for (uint64_t word; LIKELY(end - at >= 8); at += 8) {
        memcpy(&word, at, sizeof word);
        word ^= '0' * bytes;
        uint64_t others = ((word + 0x76 * bytes) | word) & (0x80 * bytes);
        int count = others ? __builtin_ctzll(others) / 8 : 8;
        if (count == 0) return at;
        word <<= 64 - 8 * count;
        word = (word * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ffU;
        word = (word * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffffU;
        *value = *value * scales[count] + ((word * (10000ULL << 32 | 1)) >> 32);
        if (count < 8) return at + count;
    }
    for (; at < end && is_digit(*at); at++) *value = 10 * *value + (uint64_t)(*at - '0');
    return at;
}

/* Takes the place of an "e". Gives that same place if no exponent follows. */
ALWAYS_INLINE const char *scan_exponent(const char *letter, const char *end, Numeral *numeral) {
    const int64_t beyond_any_file = (int64_t)1 << 56;
    const char *at = letter + 1;
    bool is_negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || !is_digit(*at)) return letter;
    int64_t exponent = 0;
    for (; at < end && is_digit(*at); at++) {
        exponent = min_int(10 * exponent + (*at - '0'), beyond_any_file);
    }
    numeral->exponent += is_negative ? -exponent : exponent;
    numeral->is_whole = false;
    return at;
}

/* Gives the place after the number that starts at `at`, or NULL if none does. */
ALWAYS_INLINE const char *scan_numeral(const char *at, const char *end, char mark,
                                       Numeral *numeral) {
    *numeral = (Numeral){.is_whole = true};
    if (at == end) return NULL;
    numeral->is_negative = *at == '-';
    at += (*at == '-') | (*at == '+');
    const char *first = at;
    if (end - at >= 2 && is_digit(*at) && at[1] == mark) {
        numeral->digits = (uint64_t)(*at++ - '0');
    } else {
        at = scan_digits(at, end, &numeral->digits);
    }
    if (at < end && *at == mark) {
        const char *fraction = at + 1;
        at = scan_digits(fraction, end, &numeral->digits);
        /* A comma beside a number is punctuation. */
        if (mark != '.' && (at == fraction || fraction - 1 == first)) return NULL;
        numeral->exponent = fraction - at;
        numeral->is_whole = false;
    }
    numeral->mantissa = bytes_between(first, at);
    numeral->digit_count = numeral->mantissa.length - !numeral->is_whole;
    if (numeral->digit_count == 0) return NULL;
    return at < end && (*at | 0x20) == 'e' ? scan_exponent(at, end, numeral) : at;
}

/* Without the sign. */
double nearest_double(uint64_t digits, int64_t exponent, Bytes mantissa);

ALWAYS_INLINE double numeral_to_double(const Numeral *numeral) {
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    static const double signs[] = {1, -1};
    int64_t exponent = numeral->exponent;
    double sign = signs[numeral->is_negative];
    if (numeral->digit_count > 15 || exponent < -22 || exponent > 22) {
        return sign * nearest_double(numeral->digits, exponent, numeral->mantissa);
    }
    double digits = sign * (double)(int64_t)numeral->digits;
    return exponent <= 0 ? digits / tens[-exponent] : digits * tens[exponent];
}

#endif
