/* Giulietti's Schubfach method, for a significand of any width up to 53 bits.
 *
 * The float and the two ends of its rounding interval are scaled by the power of ten that makes
 * the interval between 1 and 10 wide. It then holds at most one multiple of ten, which is the
 * answer if it is there; otherwise the answer is one of the two integers beside the float. 128 bits
 * of the power, with products rounded to odd, decide every comparison as exact arithmetic would. */
#include "ops/shortest_decimal.h"

#include <math.h>
#include <pthread.h>

typedef unsigned __int128 Wide;

enum { LOWEST_POWER = -292, HIGHEST_POWER = 324, LIMBS = 16 };

/* The leading 128 bits of each power of ten, rounded up. They are those of the power of five. */
static Wide powers[HIGHEST_POWER - LOWEST_POWER + 1];

/* Of an integer whose limbs go from least to most significant, and whose lowest two are spare. */
static Wide leading_bits(const uint64_t *limbs) {
    int top = LIMBS - 1;
    while (limbs[top] == 0) top--;
    int shift = __builtin_clzll(limbs[top]);
    Wide bits = (Wide)limbs[top] << 64 | limbs[top - 1];
    return shift ? bits << shift | limbs[top - 2] >> (64 - shift) : bits;
}

static void multiply_by_five(uint64_t *limbs) {
    Wide carry = 0;
    for (int i = 0; i < LIMBS; i++, carry >>= 64) {
        carry += (Wide)limbs[i] * 5;
        limbs[i] = (uint64_t)carry;
    }
}

static void divide_by_five(uint64_t *limbs) {
    uint64_t rest = 0;
    for (int i = LIMBS - 1; i >= 0; i--) {
        /* 2 ** 64 is 5 * (UINT64_MAX / 5) + 1. */
        uint64_t low = rest + limbs[i] % 5;
        limbs[i] = rest * (UINT64_MAX / 5) + limbs[i] / 5 + low / 5;
        rest = low % 5;
    }
}

static void fill_powers(void) {
    enum { HIGHEST_EXACT_POWER = 55 };
    uint64_t rising[LIMBS] = {[2] = 1};
    for (int power = 0; power <= HIGHEST_POWER; power++) {
        powers[power - LOWEST_POWER] = leading_bits(rising) + (power > HIGHEST_EXACT_POWER);
        multiply_by_five(rising);
    }
    uint64_t falling[LIMBS] = {[LIMBS - 1] = 1};
    for (int power = -1; power >= LOWEST_POWER; power--) {
        divide_by_five(falling);
        powers[power - LOWEST_POWER] = leading_bits(falling) + 1;
    }
}

/* The top 64 bits of the product, made odd if any were lost. */
static uint64_t scale(Wide power, uint64_t factor) {
    Wide product = (power >> 64) * factor + (((Wide)(uint64_t)power * factor) >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* significand * 2 ** exponent. */
typedef struct {
    uint64_t significand;
    int exponent;
    bool lower_is_closer; /* At a power of two, the float below is half as far as the one above. */
} Binary;

static Binary split_float(double value, DType dtype) {
    int precision = 1 - ilogb(dtype_info[dtype].epsilon);
    int lowest = ilogb(dtype_info[dtype].smallest_normal) - precision + 1;
    int exponent = ilogb(value) - precision + 1;
    if (exponent < lowest) exponent = lowest;
    uint64_t significand = (uint64_t)scalbn(value, -exponent);
    bool is_power_of_two = significand == (uint64_t)1 << (precision - 1);
    return (Binary){significand, exponent, is_power_of_two && exponent > lowest};
}

/* The arguments count in quarters of 10 ** exponent. */
static Decimal pick_decimal(uint64_t lower, uint64_t middle, uint64_t upper, int exponent) {
    uint64_t units = middle / 4, tens = units / 10;
    bool below_fits = lower <= 40 * tens, above_fits = 40 * tens + 40 <= upper;
    if (tens > 0 && below_fits != above_fits) return (Decimal){tens + above_fits, exponent + 1};
    below_fits = lower <= 4 * units;
    above_fits = 4 * units + 4 <= upper;
    if (below_fits != above_fits) return (Decimal){units + above_fits, exponent};
    uint64_t halfway = 4 * units + 2;
    return (Decimal){units + (middle > halfway || (middle == halfway && units % 2)), exponent};
}

Decimal shortest_decimal(double value, DType dtype) {
    /* Text is read as float64 and then narrowed. The shortest digits of this float32, alone of all,
     * land on its neighbour that way. */
    if (dtype == DTYPE_FLOAT32 && value == 0x1.5c87fap-84) return (Decimal){70385307, -33};

    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_powers);
    Binary binary = split_float(value, dtype);
    /* In fixed point: log10(2), log10(4 / 3) and log2(10). */
    int exponent = (binary.exponent * 1262611 - (binary.lower_is_closer ? 524031 : 0)) >> 22;
    int shift = binary.exponent + ((-exponent * 1741647) >> 19) + 1;
    Wide power = powers[-exponent - LOWEST_POWER];
    uint64_t quarters = 4 * binary.significand, is_open = binary.significand % 2;
    return pick_decimal(scale(power, (quarters - 2 + binary.lower_is_closer) << shift) + is_open,
                        scale(power, quarters << shift),
                        scale(power, (quarters + 2) << shift) - is_open, exponent);
}
