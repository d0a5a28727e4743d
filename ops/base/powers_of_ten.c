#include "ops/base/powers_of_ten.h"

#include <pthread.h>
#include <stdint.h>

enum { LIMBS = 16 };

/* The leading bits of a power of ten are those of the power of five. */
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

Wide power_of_ten_bits(int power) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_powers);
    return powers[power - LOWEST_POWER];
}
