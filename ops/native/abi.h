/* What tsr and the code that it generates both see. The declarations stand in one macro, which is
 * expanded here and also becomes text for the generated source, so the two cannot differ.
 *
 * A Box holds one variable. Its `k` is a code (type.h) that says which other fields count: one of
 * the numbers; or for an array its first element `p`, shape `n`, strides `d` in bytes, the tensor
 * `o` that owns its memory, and flags `w`; for a list or a string, `p`; for a character, `i`.
 *
 * A Link is the generated code's only way out: it links to nothing, and holds no address. */
#ifndef TSR_OPS_NATIVE_ABI_H
#define TSR_OPS_NATIVE_ABI_H

#include <stdint.h>

// clang-format off
#define NATIVE_ABI \
    enum { MOST_BOX_AXES = 5, IS_WRITABLE = 1, IS_WHOLE = 2 }; \
    typedef struct { \
        int64_t k; \
        union { int64_t i; float s; double f; float _Complex c; double _Complex z; }; \
        char *p; \
        void *o; \
        int64_t w, n[MOST_BOX_AXES], d[MOST_BOX_AXES]; \
    } Box; \
    typedef void (*Routine)(void); \
    typedef struct Link { \
        const volatile int *interrupted; \
        const Routine *routines; \
        char *scratch, *scratch_end; \
        char *log_start, *log, *log_end; \
        int64_t log_owner; \
        int64_t calls_left; \
        void *context; \
    } Link; \
    typedef int (*Entrance)(Link *restrict link, Box *restrict b);
// clang-format on

NATIVE_ABI

#define TEXT_OF(...) #__VA_ARGS__
#define EXPANDED_TEXT_OF(...) TEXT_OF(__VA_ARGS__)

#endif
