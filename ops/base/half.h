/* float16 and bfloat16, stored as their bits. Narrowing rounds to nearest, ties to even. */
#ifndef TSR_OPS_BASE_HALF_H
#define TSR_OPS_BASE_HALF_H

#include <math.h>
#include <stdint.h>
#include <string.h>

static inline uint32_t float_to_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float float16_to_float(uint16_t half) {
    uint32_t sign = (uint32_t)(half & 0x8000U) << 16;
    uint32_t magnitude = (uint32_t)(half & 0x7fffU) << 13;
    /* Scaling rebiases the exponent, and normalises subnormals on the way. */
    uint32_t finite = float_to_bits(float_from_bits(magnitude) * 0x1p112F);
    return float_from_bits(sign | (magnitude >= 0x0f800000U ? magnitude | 0x7f800000U : finite));
}

static inline uint16_t float16_from_float(float value) {
    uint32_t sign = (float_to_bits(value) >> 16) & 0x8000U;
    uint32_t magnitude = float_to_bits(value) & 0x7fffffffU;
    /* Adding 0.5 makes the hardware round at float16's smallest step. */
    uint32_t subnormal = float_to_bits(float_from_bits(magnitude) + 0.5F) - 0x3f000000U;
    uint32_t normal = (magnitude - 0x38000000U + 0xfffU + ((magnitude >> 13) & 1U)) >> 13;
    uint32_t special = magnitude > 0x7f800000U ? 0x7e00U : 0x7c00U;
    uint32_t finite = magnitude < 0x38800000U ? subnormal : normal;
    return (uint16_t)(sign | (magnitude >= 0x47800000U ? special : finite));
}

static inline float bfloat16_to_float(uint16_t half) {
    return float_from_bits((uint32_t)half << 16);
}

static inline uint16_t bfloat16_from_float(float value) {
    uint32_t bits = float_to_bits(value);
    uint32_t rounded = bits + 0x7fffU + ((bits >> 16) & 1U);
    return (uint16_t)((isnan(value) ? bits | 0x00400000U : rounded) >> 16);
}

/* Narrows by rounding to odd, so that a second rounding, to 16 bits, equals a single one. */
static inline float float_rounded_to_odd(double value) {
    float nearest = (float)value;
    if ((double)nearest == value || isnan(value)) return nearest;
    uint32_t toward_zero = float_to_bits(nearest) - (fabs((double)nearest) > fabs(value));
    return float_from_bits(toward_zero | 1U);
}

#endif
