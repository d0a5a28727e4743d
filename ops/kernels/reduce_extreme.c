/* min, max, argmin and argmax. NaN beats every number, and the first NaN beats later ones.
 *
 * The compiler vectorises an integer minimum by itself, but not a float one, so floats are dealt
 * out to lanes. The position of an extreme is found in a second pass over the best stretch of the
 * run: two loops without branches are faster than one that carries a position along. */
#include "ops/kernels/reduce_template.h"

#include <complex.h>
#include <math.h>

/* Whether `earlier` stays the extreme when `later` comes. `better` is < or >. */
#define INTEGER_STAYS(earlier, better, later) (!(later better earlier))
#define FLOAT_STAYS(earlier, better, later)                                                        \
    ((earlier better later) | (earlier == later) | (earlier != earlier))
#define COMPLEX_STAYS(earlier, better, later)                                                      \
    (earlier != earlier ||                                                                         \
     (later == later && (creal(earlier) == creal(later) ? !(cimag(later) better cimag(earlier))    \
                                                        : creal(earlier) better creal(later))))

#define INTEGER_RUN(name, Type, identity, better) DEFINE_PLAIN_RUN(name, Type, identity)
#define COMPLEX_RUN INTEGER_RUN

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
            UNROLLED for (int i = 0; i < AT_ONCE; i += WIDTH) PREFETCH_AFTER(x + at + i);          \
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
        nans |= UNORDERED_##Type(a, b, _CMP_UNORD_Q);                                              \
        best = IS_MAX ? ON_##Type(max)(best, ON_##Type(max)(a, b))                                 \
                      : ON_##Type(min)(best, ON_##Type(min)(a, b));                                \
    }

#define ON_float(name) _mm512_##name##_ps
#define ON_double(name) _mm512_##name##_pd
#define UNORDERED_float _mm512_cmp_ps_mask
#define UNORDERED_double _mm512_cmp_pd_mask
#define SUITS_LANES(length) (!__builtin_constant_p(length))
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

#define SUITS_LANES(length) ((length) >= 32)
#endif

#define FLOAT_RUN(name, Type, identity, better)                                                    \
    SPECIALISED Type name##_one_by_one(const Type *x, int64_t length) {                            \
        Type best = identity;                                                                      \
        bool has_nan = false;                                                                      \
        for (int64_t i = 0; i < length; i++) {                                                     \
            best = best better x[i] ? best : x[i];                                                 \
            has_nan |= x[i] != x[i];                                                               \
        }                                                                                          \
        return has_nan ? NAN : best;                                                               \
    }                                                                                              \
    LANE_RUN(name, Type, identity, better)                                                         \
    SPECIALISED Type name##_run(const Type *x, int64_t length, int64_t first) {                    \
        (void)first;                                                                               \
        return SUITS_LANES(length) ? name##_in_lanes(x, length) : name##_one_by_one(x, length);    \
    }

#define DEFINE_EXTREME(name, FAMILY, Type, dtype, identity, better)                                \
    DEFINE_JOIN(name, Type, Type, FAMILY##_STAYS(a, better, b) ? a : b)                            \
    FAMILY##_RUN(name, Type, identity, better)                                                     \
        DEFINE_REDUCER(name, Type, Type, dtype, identity, GROUP_FREELY)

/* The identity stands at position 0, which is right if no element beats it. */
#define DEFINE_POSITION(name, extreme, FAMILY, Type, identity, better)                             \
    typedef struct {                                                                               \
        int64_t position;                                                                          \
        Type value;                                                                                \
    } name##_total;                                                                                \
    SPECIALISED name##_total name##_lift(Type x, int64_t position) {                               \
        return (name##_total){position, x};                                                        \
    }                                                                                              \
    SPECIALISED name##_total name##_join(name##_total a, name##_total b) {                         \
        return FAMILY##_STAYS(a.value, better, b.value) ? a : b;                                   \
    }                                                                                              \
    SPECIALISED name##_total name##_run(const Type *x, int64_t length, int64_t first) {            \
        int64_t start = 0;                                                                         \
        Type best = extreme##_run(x, length < REDUCE_RUN ? length : REDUCE_RUN, first);            \
        for (int64_t at = REDUCE_RUN; at < length; at += REDUCE_RUN) {                             \
            Type later = extreme##_run(x + at, min_int(length - at, REDUCE_RUN), first);           \
            if (FAMILY##_STAYS(best, better, later)) continue;                                     \
            best = later;                                                                          \
            start = at;                                                                            \
        }                                                                                          \
        int32_t found = REDUCE_RUN, count = (int32_t)min_int(length - start, REDUCE_RUN);          \
        for (int32_t i = 0; i < count; i++) {                                                      \
            Type value = x[start + i];                                                             \
            int32_t candidate = ((value == best) | (value != value)) ? i : REDUCE_RUN;             \
            found = candidate < found ? candidate : found;                                         \
        }                                                                                          \
        return (name##_total){first + start + found, best};                                        \
    }                                                                                              \
    DEFINE_REDUCER(name, Type, name##_total, DTYPE_INT64, ((name##_total){0, identity}),           \
                   GROUP_IN_ORDER)

#define DEFINE_EXTREMES(suffix, FAMILY, Type, dtype, lowest, highest)                              \
    DEFINE_EXTREME(min_##suffix, FAMILY, Type, dtype, highest, <)                                  \
    DEFINE_EXTREME(max_##suffix, FAMILY, Type, dtype, lowest, >)

#define DEFINE_POSITIONS(suffix, FAMILY, Type, dtype, lowest, highest)                             \
    DEFINE_POSITION(argmin_##suffix, min_##suffix, FAMILY, Type, highest, <)                       \
    DEFINE_POSITION(argmax_##suffix, max_##suffix, FAMILY, Type, lowest, >)

#define WITH_POSITIONS(X)                                                                          \
    X(of_int32, INTEGER, int32_t, DTYPE_INT32, INT32_MIN, INT32_MAX)                               \
    X(of_int64, INTEGER, int64_t, DTYPE_INT64, INT64_MIN, INT64_MAX)                               \
    X(of_uint8, INTEGER, uint8_t, DTYPE_UINT8, 0, UINT8_MAX)                                       \
    X(of_uint64, INTEGER, uint64_t, DTYPE_UINT64, 0, UINT64_MAX)                                   \
    X(of_float32, FLOAT, float, DTYPE_FLOAT32, -INFINITY, INFINITY)                                \
    X(of_float64, FLOAT, double, DTYPE_FLOAT64, -INFINITY, INFINITY)                               \
    X(of_complex128, COMPLEX, double complex, DTYPE_COMPLEX128, -COMPLEX_TOP, COMPLEX_TOP)

#define WITH_EXTREMES(X)                                                                           \
    WITH_POSITIONS(X)                                                                              \
    X(of_int8, INTEGER, int8_t, DTYPE_INT8, INT8_MIN, INT8_MAX)                                    \
    X(of_int16, INTEGER, int16_t, DTYPE_INT16, INT16_MIN, INT16_MAX)                               \
    X(of_uint16, INTEGER, uint16_t, DTYPE_UINT16, 0, UINT16_MAX)                                   \
    X(of_uint32, INTEGER, uint32_t, DTYPE_UINT32, 0, UINT32_MAX)

#define COMPLEX_TOP __builtin_complex((double)INFINITY, (double)INFINITY)

/* NOLINTBEGIN(misc-redundant-expression): x != x finds NaN in every type. */
WITH_EXTREMES(DEFINE_EXTREMES)
WITH_POSITIONS(DEFINE_POSITIONS)
/* NOLINTEND(misc-redundant-expression) */

#define EXTREME_ENTRIES(suffix, FAMILY, Type, dtype, lowest, highest)                              \
    .min[dtype] = &min_##suffix, .max[dtype] = &max_##suffix,
#define POSITION_ENTRIES(suffix, FAMILY, Type, dtype, lowest, highest)                             \
    .argmin[dtype] = &argmin_##suffix, .argmax[dtype] = &argmax_##suffix,

KERNELS_DEFINE(ExtremeKernels,
               extreme_kernels) = {WITH_EXTREMES(EXTREME_ENTRIES) WITH_POSITIONS(POSITION_ENTRIES)};
