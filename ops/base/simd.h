/* Choosing kernels at run time. Each file in ops/kernels/ is compiled once per instruction set and
 * exports one table:
 *
 *     KERNELS_DECLARE(SortKernels, sort_kernels)           in its header
 *     KERNELS_DEFINE(SortKernels, sort_kernels) = {...};   in the file; all else there is static
 *     sort_kernels()->partition(...)                       at a call */
#ifndef TSR_OPS_BASE_SIMD_H
#define TSR_OPS_BASE_SIMD_H

#include "ops/base/context.h"

typedef enum { SIMD_BASELINE, SIMD_AVX2, SIMD_AVX512, SIMD_LEVEL_COUNT } SimdLevel;

/* The level in use: the best that the processor has, until simd_select changes it. */
extern SimdLevel simd_level;

SimdLevel simd_best_level(void);
const char *simd_level_name(SimdLevel level);

/* Takes "baseline", "avx2" or "avx512". Fails if the processor lacks it. */
bool simd_select(Context *ctx, const char *name);

#ifdef __x86_64__
#define KERNELS_DECLARE(Type, name)                                                                \
    extern const Type name##_baseline, name##_avx2, name##_avx512;                                 \
    static inline const Type *name(void) {                                                         \
        static const Type *const tables[] = {&name##_baseline, &name##_avx2, &name##_avx512};      \
        return tables[simd_level];                                                                 \
    }
#else
#define KERNELS_DECLARE(Type, name)                                                                \
    extern const Type name##_baseline;                                                             \
    static inline const Type *name(void) {                                                         \
        return &name##_baseline;                                                                   \
    }
#endif

#define KERNELS_PASTE(name, level) name##_##level
#define KERNELS_AT(name, level) KERNELS_PASTE(name, level)
#define KERNELS_DEFINE(Type, name) const Type KERNELS_AT(name, KERNEL_LEVEL)

/* All that differs from one family of processors to another. None of it changes a result. */
typedef struct {
    int prefetch_bytes;   /* How far ahead a plan reads a contiguous operand. */
    bool follows_streams; /* A strided read, or a long run of one tensor, is faster unprefetched. */
} Tuning;

extern Tuning tuning;

#endif
