#include "ops/base/simd.h"

#include <string.h>

SimdLevel simd_level;

/* Measured on Zen 5 and Skylake. */
Tuning tuning = {.prefetch_bytes = 3072};

SimdLevel simd_best_level(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2")) {
        return SIMD_BASELINE;
    }
    bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return wide ? SIMD_AVX512 : SIMD_AVX2;
#else
    return SIMD_BASELINE;
#endif
}

__attribute__((constructor)) static void suit_the_processor(void) {
    simd_level = simd_best_level();
#ifdef __x86_64__
    /* Zen 3 and 4, measured on the second. */
    if (__builtin_cpu_is("amdfam19h")) tuning = (Tuning){1024, .follows_streams = true};
#endif
}

const char *simd_level_name(SimdLevel level) {
    static const char *const names[SIMD_LEVEL_COUNT] = {"baseline", "avx2", "avx512"};
    return names[level];
}

bool simd_select(Context *ctx, const char *name) {
    for (SimdLevel level = 0; level < SIMD_LEVEL_COUNT; level++) {
        if (strcmp(name, simd_level_name(level)) != 0) continue;
        if (level > simd_best_level()) {
            return fail(ctx, "this processor lacks %s; its best level is %s", name,
                        simd_level_name(simd_best_level()));
        }
        simd_level = level;
        return true;
    }
    return fail(ctx, "unknown SIMD level \"%s\"; the levels are baseline, avx2 and avx512", name);
}
