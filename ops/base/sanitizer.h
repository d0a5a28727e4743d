/* Whether this build runs under AddressSanitizer, which GCC and Clang announce differently. */
#ifndef TSR_OPS_BASE_SANITIZER_H
#define TSR_OPS_BASE_SANITIZER_H

#if defined(__SANITIZE_ADDRESS__)
#define UNDER_ASAN 1
#elif defined(__has_feature)
#define UNDER_ASAN __has_feature(address_sanitizer)
#else
#define UNDER_ASAN 0
#endif

#endif
