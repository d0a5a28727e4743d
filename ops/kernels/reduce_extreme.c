/* min, max, argmin and argmax. NaN beats every number, and the first NaN beats later ones.
 *
 * The compiler vectorises an integer minimum by itself, but not a float one, so floats are dealt
 * out to lanes. The position of an extreme is found in a second pass over the best stretch of the
 * run: two loops without branches are faster than one that carries a position along. */
#include "ops/kernels/reduce_lanes.h"
#include "ops/kernels/reduce_template.h"

#include <complex.h>
#include <math.h>

/* Whether `earlier` stays the extreme when `later` comes. `better` is < or >. */
#define INTEGER_STAYS(earlier, better, later) (!(later better earlier))
#define FLOAT_STAYS(earlier, better, later) ((earlier better## = later) | (earlier != earlier))
#define COMPLEX_STAYS(earlier, better, later)                                                      \
    (earlier != earlier ||                                                                         \
     (later == later && (creal(earlier) == creal(later) ? !(cimag(later) better cimag(earlier))    \
                                                        : creal(earlier) better creal(later))))

#define COMPLEX_RUN(name, Type, identity, better) DEFINE_PLAIN_RUN(name, Type, identity)

/* Four parts of the run advance together, since a choice between wide integers is slow to end. */
#define INTEGER_RUN(name, Type, identity, better)                                                  \
    SPECIALISED Type name##_run(const Type *x, int64_t length, int64_t first) {                    \
        (void)first;                                                                               \
        Type a = identity, b = identity, c = identity, d = identity;                               \
        const int64_t part = sizeof(Type) == 8 ? length / 32 * 8 : 0;                              \
        for (int64_t i = 0; i < part; i++) {                                                       \
            a = name##_join(a, x[i]);                                                              \
            b = name##_join(b, x[part + i]);                                                       \
            c = name##_join(c, x[2 * part + i]);                                                   \
            d = name##_join(d, x[3 * part + i]);                                                   \
        }                                                                                          \
        for (int64_t i = 4 * part; i < length; i++) a = name##_join(a, x[i]);                      \
        return name##_join(name##_join(a, b), name##_join(c, d));                                  \
    }

/* The first position of an extreme, which must be there. */
#define INTEGER_FIND(name, Type)                                                                   \
    SPECIALISED int64_t name##_find(const Type *x, int64_t count, Type best) {                     \
        int32_t found = REDUCE_RUN;                                                                \
        for (int32_t i = 0; i < (int32_t)count; i++) {                                             \
            int32_t candidate = ((x[i] == best) | (x[i] != x[i])) ? i : REDUCE_RUN;                \
            found = candidate < found ? candidate : found;                                         \
        }                                                                                          \
        return found;                                                                              \
    }
#define COMPLEX_FIND INTEGER_FIND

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
        bool stays = FAMILY##_STAYS(a.value, better, b.value);                                     \
        return (name##_total){stays ? a.position : b.position, stays ? a.value : b.value};         \
    }                                                                                              \
    FAMILY##_FIND(name, Type)                                                                      \
        SPECIALISED name##_total name##_run(const Type *x, int64_t length, int64_t first) {        \
        int64_t start = 0;                                                                         \
        Type best = extreme##_run(x, length < REDUCE_RUN ? length : REDUCE_RUN, first);            \
        for (int64_t at = REDUCE_RUN; at < length; at += REDUCE_RUN) {                             \
            Type later = extreme##_run(x + at, min_int(length - at, REDUCE_RUN), first);           \
            if (FAMILY##_STAYS(best, better, later)) continue;                                     \
            best = later;                                                                          \
            start = at;                                                                            \
        }                                                                                          \
        int64_t count = min_int(length - start, REDUCE_RUN);                                       \
        return (name##_total){first + start + name##_find(x + start, count, best), best};          \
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
