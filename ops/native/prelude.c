/* The start of every generated file. It includes no header, since reading one would take longer
 * than compiling a loop, and each helper is a macro or inline, which costs little unless used. */
#include "ops/native/writer.h"

static const char BASICS[] =
    "typedef __INT8_TYPE__ int8_t; typedef __UINT8_TYPE__ uint8_t;\n"
    "typedef __INT16_TYPE__ int16_t; typedef __UINT16_TYPE__ uint16_t;\n"
    "typedef __INT32_TYPE__ int32_t; typedef __UINT32_TYPE__ uint32_t;\n"
    "typedef __INT64_TYPE__ int64_t; typedef __UINT64_TYPE__ uint64_t;\n"
    "typedef float _Complex complex64; typedef double _Complex complex128;\n"
    "#define RARELY(condition) __builtin_expect(!!(condition), 0)\n"
    "#define HELPER static inline __attribute__((always_inline, unused))\n"
    "#define MATH(name, a) _Generic(a, float: __builtin_##name##f, default: __builtin_##name)(a)\n"
    "#define RE(z) __real__(z)\n"
    "#define IM(z) __imag__(z)\n"
    "#define PRODUCT(a, b) __builtin_complex(RE(a) * RE(b) - IM(a) * IM(b), "
    "RE(a) * IM(b) + IM(a) * RE(b))\n";

// clang-format off
static const char HELPERS[] = TEXT_OF(
    HELPER double real_of(uint64_t bits) {
        return (union { uint64_t bits; double real; }){bits}.real;
    }
    HELPER int64_t truncated(double a) {
        return a >= -0x1p63 && a < 0x1p63 ? (int64_t)a : -__INT64_MAX__ - 1;
    }
    HELPER int is_narrow(int64_t a, int64_t b) {
        return !__builtin_constant_p(b) && (uint64_t)(a | b) >> 32 == 0;
    }
    HELPER int64_t floor_quotient(int64_t a, int64_t b) {
        if (RARELY(b == 0 || b == -1)) return (uint64_t)a * b;
        if (__builtin_constant_p(b) && b > 0 && !(b & (b - 1))) return a >> __builtin_ctzll(b);
        if (is_narrow(a, b)) return (uint32_t)a / (uint32_t)b;
        return a / b - (a % b != 0 && (a ^ b) < 0);
    }
    HELPER int64_t floor_remainder(int64_t a, int64_t b) {
        if (RARELY(b == 0 || b == -1)) return 0;
        if (__builtin_constant_p(b) && b > 0 && !(b & (b - 1))) return a & (b - 1);
        if (is_narrow(a, b)) return (uint32_t)a % (uint32_t)b;
        int64_t rest = a % b;
        return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
    }
    HELPER int power_overflows(int64_t a, int64_t b, int64_t *power) {
        for (*power = 1;; b /= 2) {
            if (b & 1 && __builtin_mul_overflow(*power, a, power)) return 1;
            if (b < 2) return 0;
            if (__builtin_mul_overflow(a, a, &a)) return 1;
        }
    }
    HELPER int64_t clamped(int64_t bound, int64_t length, int backward) {
        if (RARELY(bound < 0)) return bound + length < -backward ? -backward : bound + length;
        return bound < length - backward ? bound : length - backward;
    }
    HELPER int interleave(int64_t distance, int64_t stride, int64_t other_stride, int size) {
        if (stride != other_stride || stride <= 0) return 0;
        int64_t rest = floor_remainder(distance, stride);
        return rest >= size && stride - rest >= size;
    }
    HELPER void extend(char **low, char **high, int64_t size, int64_t stride) {
        if (stride < 0) *low += (size - 1) * stride; else *high += (size - 1) * stride;
    }
);
// clang-format on

void write_prelude(Text *out) {
    text_add(out, BASICS);
    text_printf(out, "%s\n%s\n", EXPANDED_TEXT_OF(NATIVE_ABI), HELPERS);
}
