/* Powers of ten in binary, for converting between floats and decimal text. */
#ifndef TSR_OPS_BASE_POWERS_OF_TEN_H
#define TSR_OPS_BASE_POWERS_OF_TEN_H

typedef unsigned __int128 Wide;

enum { LOWEST_POWER = -292, HIGHEST_POWER = 324 };

/* The leading 128 bits of 10 ** power, rounded up. Any thread may call it. */
Wide power_of_ten_bits(int power);

/* floor(log2(10 ** power)). */
static inline int power_of_ten_log2(int power) {
    return (power * 1741647) >> 19;
}

#endif
