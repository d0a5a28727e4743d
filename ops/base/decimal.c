#include "ops/base/decimal.h"

#include "ops/base/powers_of_ten.h"
#include "ops/base/read_real.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* False where the power's rounding could decide the result, and outside the normal doubles. */
static bool multiply_out(uint64_t digits, int64_t exponent, double *result) {
    enum { DROPPED = 128 - 53, MOST_ERROR = 8, BIAS = 1023 };
    if (exponent < LOWEST_POWER || exponent > HIGHEST_POWER) return false;
    int shift = __builtin_clzll(digits);
    Wide power = power_of_ten_bits((int)exponent), factor = digits << shift;
    Wide product = (power >> 64) * factor + (((uint64_t)power * factor) >> 64);
    int spare = !(product >> 127);
    product <<= spare;
    Wide half = (Wide)1 << (DROPPED - 1), rest = product & (2 * half - 1);
    if (rest - (half - MOST_ERROR) <= 2 * MOST_ERROR) return false;
    int64_t binary_exponent = power_of_ten_log2((int)exponent) + 64 - shift - spare + BIAS;
    if (binary_exponent < 1 || binary_exponent >= 2 * BIAS) return false;
    /* The leading bit, and any carry from rounding, add to the exponent. */
    uint64_t bits =
        ((uint64_t)(binary_exponent - 1) << 52) + (uint64_t)(product >> DROPPED) + (rest > half);
    memcpy(result, &bits, sizeof bits);
    return true;
}

/* strtod gets no decimal mark, so the locale plays no part. No double needs more than 768 digits
 * to tell it from its neighbour, so of the later ones it only matters whether all are zero. */
static double convert_exactly(Bytes mantissa, int64_t exponent) {
    enum { KEPT = 800 };
    char text[KEPT + 32];
    int count = 0;
    for (const char *at = mantissa.start; at < bytes_end(mantissa); at++) {
        if (!is_digit(*at)) continue;
        if (count < KEPT) {
            text[count++] = *at;
            continue;
        }
        exponent++;
        if (*at != '0') text[KEPT - 1] = '1';
    }
    snprintf(text + count, sizeof text - (size_t)count, "e%lld", (long long)exponent);
    return strtod(text, NULL);
}

double nearest_double(uint64_t digits, int64_t exponent, Bytes mantissa) {
    enum { MOST_DIGITS = 19 };
    double result;
    if (mantissa.length <= MOST_DIGITS && digits > 0 && multiply_out(digits, exponent, &result))
        return result;
    while (mantissa.length > 0 && (*mantissa.start == '0' || !is_digit(*mantissa.start))) {
        mantissa = bytes_after(mantissa, 1);
    }
    if (mantissa.length == 0) return 0;
    int64_t count = mantissa.length;
    for (int i = 1; count == MOST_DIGITS + 1 && i < count; i++)
        count -= !is_digit(mantissa.start[i]);
    if (count <= MOST_DIGITS && multiply_out(digits, exponent, &result)) return result;
    return convert_exactly(mantissa, exponent);
}

const char *read_real(const char *text, const char *end, double *result) {
    static const char *const words[] = {"infinity", "inf", "nan"};
    Numeral numeral;
    const char *after = scan_numeral(text, end, '.', &numeral);
    *result = after ? numeral_to_double(&numeral) : 0;
    const char *word = text + (text < end && (*text == '-' || *text == '+'));
    for (size_t i = 0; !after && i < COUNT_OF(words); i++) {
        size_t length = strlen(words[i]);
        if ((size_t)(end - word) < length || strncasecmp(word, words[i], length) != 0) continue;
        *result = copysign(words[i][0] == 'i' ? INFINITY : NAN, numeral.is_negative ? -1 : 1);
        after = word + length;
    }
    return after ? after : text;
}
