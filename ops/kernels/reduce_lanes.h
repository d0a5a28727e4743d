/* The extreme of a run of floats, and its position, in vectors. For reduce_extreme.c. */
#ifndef TSR_OPS_KERNELS_REDUCE_LANES_H
#define TSR_OPS_KERNELS_REDUCE_LANES_H

#include "ops/kernels/reduce_template.h"

#ifdef __AVX512F__
#include <immintrin.h>

/* Masked loads take a run of any length, and a short one without a branch. */
#define LANE_RUN(name, Type, identity, better)                                                     \
    SPECIALISED Type name##_in_lanes(const Type *x, int64_t length) {                              \
        enum { WIDTH = VECTOR_BYTES / sizeof(Type), AT_ONCE = 32, IS_MAX = 1 better 0 };           \
        __auto_type none = ON_##Type(set1)(identity);                                              \
        __auto_type best = none;                                                                   \
        unsigned nans = 0;                                                                         \
        int64_t at = 0;                                                                            \
        for (; at + AT_ONCE < length; at += AT_ONCE) {                                             \
            if (length > REDUCE_RUN) {                                                             \
                UNROLLED for (int i = 0; i < AT_ONCE; i += WIDTH) PREFETCH_AFTER(x + at + i);      \
            }                                                                                      \
            TAKE_LANES(Type, ~0U)                                                                  \
        }                                                                                          \
        uint32_t inside = _bzhi_u32(~0U, (unsigned)(length - at));                                 \
        TAKE_LANES(Type, inside)                                                                   \
        return nans ? NAN : IS_MAX ? ON_##Type(reduce_max)(best) : ON_##Type(reduce_min)(best);    \
    }

#define TAKE_LANES(Type, inside)                                                                   \
    UNROLLED for (int i = 0; i < AT_ONCE; i += 2 * WIDTH) {                                        \
        __auto_type a = ON_##Type(mask_loadu)(none, (inside) >> i, x + at + i);                    \
        __auto_type b = ON_##Type(mask_loadu)(none, (inside) >> i >> WIDTH, x + at + i + WIDTH);   \
        nans |= COMPARE_##Type(a, b, _CMP_UNORD_Q);                                                \
        best = IS_MAX ? ON_##Type(max)(best, ON_##Type(max)(a, b))                                 \
                      : ON_##Type(min)(best, ON_##Type(min)(a, b));                                \
    }

#define FLOAT_FIND(name, Type)                                                                     \
    SPECIALISED int64_t name##_find(const Type *x, int64_t count, Type best) {                     \
        enum { WIDTH = VECTOR_BYTES / sizeof(Type), AT_ONCE = 32 };                                \
        for (int64_t at = 0; at < count; at += AT_ONCE) {                                          \
            uint32_t inside = _bzhi_u32(~0U, (unsigned)min_int(count - at, AT_ONCE)), hits = 0;    \
            UNROLLED for (int i = 0; i < AT_ONCE; i += WIDTH) {                                    \
                __auto_type a = ON_##Type(maskz_loadu)(inside >> i, x + at + i);                   \
                hits |=                                                                            \
                    (uint32_t)(best == best ? COMPARE_##Type(a, ON_##Type(set1)(best), _CMP_EQ_OQ) \
                                            : COMPARE_##Type(a, a, _CMP_UNORD_Q))                  \
                    << i;                                                                          \
            }                                                                                      \
            if (hits) return at + __builtin_ctz(hits);                                             \
        }                                                                                          \
        return 0;                                                                                  \
    }

#define ON_float(name) _mm512_##name##_ps
#define ON_double(name) _mm512_##name##_pd
#define COMPARE_float _mm512_cmp_ps_mask
#define COMPARE_double _mm512_cmp_pd_mask
#define SUITS_LANES(length) (!__builtin_constant_p(length))
#elif defined(__AVX2__)
#include <immintrin.h>

/* The last round of vectors overlaps the one before, since taking some twice does no harm. */
#define LANE_RUN(name, Type, identity, better)                                                     \
    static Type name##_in_lanes(const Type *x, int64_t length) {                                   \
        enum { WIDTH = VECTOR_BYTES / sizeof(Type), IS_MAX = 1 better 0 };                         \
        __auto_type even = ON_##Type(set1)(identity);                                              \
        __auto_type odd = even;                                                                    \
        __auto_type nans = ON_##Type(setzero)();                                                   \
        const Type *last = x + length - 2 * WIDTH;                                                 \
        for (bool is_last = false; !is_last; x += 2 * WIDTH) {                                     \
            if ((is_last = x >= last)) x = last;                                                   \
            __auto_type a = ON_##Type(loadu)(x);                                                   \
            __auto_type b = ON_##Type(loadu)(x + WIDTH);                                           \
            nans = ON_##Type(or)(nans, ON_##Type(cmp)(a, b, _CMP_UNORD_Q));                        \
            even = IS_MAX ? ON_##Type(max)(even, a) : ON_##Type(min)(even, a);                     \
            odd = IS_MAX ? ON_##Type(max)(odd, b) : ON_##Type(min)(odd, b);                        \
        }                                                                                          \
        if (ON_##Type(movemask)(nans)) return NAN;                                                 \
        even = IS_MAX ? ON_##Type(max)(even, odd) : ON_##Type(min)(even, odd);                     \
        Type best = even[0];                                                                       \
        UNROLLED for (int i = 1; i < WIDTH; i++) best = best better even[i] ? best : even[i];      \
        return best;                                                                               \
    }

#define FLOAT_FIND(name, Type)                                                                     \
    SPECIALISED int64_t name##_find(const Type *x, int64_t count, Type best) {                     \
        enum { WIDTH = VECTOR_BYTES / sizeof(Type) };                                              \
        int64_t at = 0;                                                                            \
        for (; at + 2 * WIDTH <= count; at += 2 * WIDTH) {                                         \
            unsigned hits = 0;                                                                     \
            UNROLLED for (int i = 0; i < 2 * WIDTH; i += WIDTH) {                                  \
                __auto_type a = ON_##Type(loadu)(x + at + i);                                      \
                __auto_type same = best == best                                                    \
                                       ? ON_##Type(cmp)(a, ON_##Type(set1)(best), _CMP_EQ_OQ)      \
                                       : ON_##Type(cmp)(a, a, _CMP_UNORD_Q);                       \
                hits |= (unsigned)ON_##Type(movemask)(same) << i;                                  \
            }                                                                                      \
            if (hits) return at + __builtin_ctz(hits);                                             \
        }                                                                                          \
        int64_t found = 0;                                                                         \
        for (int64_t i = count - 1; i >= at; i--)                                                  \
            found = ((x[i] == best) | (x[i] != x[i])) ? i : found;                                 \
        return found;                                                                              \
    }

#define ON_float(name) _mm256_##name##_ps
#define ON_double(name) _mm256_##name##_pd
#define SUITS_LANES(length) ((length) * sizeof *x >= 2 * VECTOR_BYTES)
#else
#define VECTOR_JOIN(earlier, better, later)                                                        \
    ({                                                                                             \
        __auto_type stays = (earlier better later) | (earlier != earlier);                         \
        typedef __typeof__(stays) Bits;                                                            \
        (Vector)((Bits)later ^ (((Bits)earlier ^ (Bits)later) & stays));                           \
    })

#define LANE_RUN(name, Type, identity, better)                                                     \
    static Type name##_in_lanes(const Type *x, int64_t length) {                                   \
        typedef Type Vector __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(Type))));     \
        enum { WIDTH = VECTOR_BYTES / sizeof(Type), VECTORS = 4 };                                 \
        const Type *last = x + length - VECTORS * WIDTH; /* Taking some twice does no harm. */     \
        Vector best[VECTORS];                                                                      \
        UNROLLED for (int v = 0; v < VECTORS; v++) best[v] = ((const Vector *)last)[v];            \
        for (; x < last; x += VECTORS * WIDTH) {                                                   \
            UNROLLED for (int v = 0; v < VECTORS; v++) best[v] =                                   \
                VECTOR_JOIN(best[v], better, ((const Vector *)x)[v]);                              \
        }                                                                                          \
        UNROLLED for (int v = 1; v < VECTORS; v++) best[0] =                                       \
            VECTOR_JOIN(best[0], better, best[v]);                                                 \
        return name##_one_by_one((const Type *)&best[0], WIDTH);                                   \
    }

#define FLOAT_FIND INTEGER_FIND
#define SUITS_LANES(length) ((length) >= 32)
#endif

#endif
