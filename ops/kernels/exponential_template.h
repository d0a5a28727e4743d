/* exp and tanh of one type, for exponential.h, which defines:
 *
 *     REAL, BITS    the type, and an unsigned integer of its size
 *     OF_REAL(name) that type's own spelling of a name
 *     LIMIT(name)   its constants, such as DBL_EPSILON
 *     DEGREE        of the series
 *     REACH         past which, either way, exp is 0 or infinite */

typedef union {
    REAL real;
    BITS bits;
} OF_REAL(either);

/* exp(r) - 1 is `high`, which is exact, plus `low`. */
typedef struct {
    REAL high, low;
    BITS n; /* In its low bits, with an offset. */
} OF_REAL(parts);

/* The series runs as two chains, of its even and its odd terms, which overlap in time. */
SPECIALISED OF_REAL(parts) OF_REAL(split)(REAL x, int offset) {
    const REAL rounder = (REAL)1.5 / LIMIT(EPSILON) + (REAL)offset;
    REAL rounded = MULTIPLY_ADD(x, (REAL)M_LOG2E, rounder), n = rounded - rounder;
    REAL high = MULTIPLY_ADD(n, -LIMIT(LN2_HIGH), x), low = n * -LIMIT(LN2_LOW);
    REAL r = high + low, square = r * r;
    REAL odd = (REAL)inverse_factorials[DEGREE], even = (REAL)inverse_factorials[DEGREE - 1];
    UNROLLED for (int i = DEGREE - 3; i >= 2; i -= 2) {
        even = MULTIPLY_ADD(even, square, (REAL)inverse_factorials[i]);
        odd = MULTIPLY_ADD(odd, square, (REAL)inverse_factorials[i + 1]);
    }
    low = MULTIPLY_ADD(MULTIPLY_ADD(odd, r, even), square, low);
    return (OF_REAL(parts)){high, low, (OF_REAL(either)){.real = rounded}.bits};
}

SPECIALISED REAL OF_REAL(with_exponent)(BITS biased) {
    return (OF_REAL(either)){.bits = biased << (LIMIT(MANT_DIG) - 1)}.real;
}

/* Scaling in two halves reaches the subnormal numbers and infinity. n has twice the bias added. */
SPECIALISED REAL OF_REAL(join)(OF_REAL(parts) parts) {
    REAL sum = 1 + parts.high, lost = (1 - sum) + parts.high;
    BITS half = parts.n >> 1;
    return (sum + (lost + parts.low)) * OF_REAL(with_exponent)(half) *
           OF_REAL(with_exponent)(parts.n - half);
}

SPECIALISED REAL OF_REAL(exp)(REAL x) {
    REAL power = OF_REAL(join)(OF_REAL(split)(x > REACH ? REACH : x, 2 * (LIMIT(MAX_EXP) - 1)));
    return x < -REACH ? 0 : power;
}

/* exp(x + lost), for an x that is below REACH, and an error of its rounding. */
SPECIALISED REAL OF_REAL(exp_of_sum)(REAL x, REAL lost) {
    OF_REAL(parts) parts = OF_REAL(split)(x, 2 * (LIMIT(MAX_EXP) - 1));
    parts.low = MULTIPLY_ADD(lost, 1 + parts.high + parts.low, parts.low);
    return x < -REACH ? 0 : OF_REAL(join)(parts);
}

/* -m / (m + 2) for m = exp(-2|x|) - 1. A double is then corrected by its residual. */
SPECIALISED REAL OF_REAL(tanh)(REAL x) {
    OF_REAL(parts) parts = OF_REAL(split)(-2 * (fabs(x) > 20 ? 20 : fabs(x)), LIMIT(MAX_EXP) - 1);
    REAL scale = OF_REAL(with_exponent)(parts.n), rest = parts.high + parts.low;
    REAL m = MULTIPLY_ADD(scale, rest, scale - 1);
    if (LIMIT(MANT_DIG) < 32) return copysign(m / MULTIPLY_ADD(scale, rest, scale + 1), x);
    REAL lost = MULTIPLY_ADD(scale, parts.low, MULTIPLY_ADD(scale, parts.high, (scale - 1) - m));
    REAL inverse = -1 / (m + 2), guess = m * inverse;
    REAL residual = MULTIPLY_ADD(lost, 1 + guess, MULTIPLY_ADD(guess, m, m + 2 * guess));
    return copysign(MULTIPLY_ADD(residual, inverse, guess), x);
}

#undef REAL
#undef BITS
#undef OF_REAL
#undef LIMIT
#undef DEGREE
#undef REACH
