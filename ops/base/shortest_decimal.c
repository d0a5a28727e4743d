/* Giulietti's Schubfach method, for a significand of any width up to 53 bits.
 *
 * The float and the two ends of its rounding interval are scaled by the power of ten that makes
 * the interval between 1 and 10 wide. It then holds at most one multiple of ten, which is the
 * answer if it is there; otherwise the answer is one of the two integers beside the float. 128 bits
 * of the power, with products rounded to odd, decide every comparison as exact arithmetic would. */
#include "ops/base/shortest_decimal.h"

#include "ops/base/powers_of_ten.h"

#include <math.h>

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

    Binary binary = split_float(value, dtype);
    /* In fixed point: log10(2) and log10(4 / 3). */
    int exponent = (binary.exponent * 1262611 - (binary.lower_is_closer ? 524031 : 0)) >> 22;
    int shift = binary.exponent + power_of_ten_log2(-exponent) + 1;
    Wide power = power_of_ten_bits(-exponent);
    uint64_t quarters = 4 * binary.significand, is_open = binary.significand % 2;
    return pick_decimal(scale(power, (quarters - 2 + binary.lower_is_closer) << shift) + is_open,
                        scale(power, quarters << shift),
                        scale(power, (quarters + 2) << shift) - is_open, exponent);
}
