/* Turns scalar expressions into kernels. A file lists its rows in one macro,
 *
 *     #define ROWS(DO) FLOATS(DO, BINARY, HYPOT, SAME, hypot(a, b)) ...
 *
 * each a family of dtypes, a kind of loop, the operation, the result's dtype, and an expression of
 * `a` and `b`. KERNEL_FILE then expands the list twice: to the loops, and to their table. */
#ifndef TSR_OPS_KERNELS_ELEMENTWISE_H
#define TSR_OPS_KERNELS_ELEMENTWISE_H

#include "ops/base/simd.h"
#include "ops/kernels/entry.h"

/* No kernel is given more elements than a plan's block has. */
enum { KERNEL_MAX_COUNT = 2048 };

typedef struct {
    const KernelEntry *entries;
    size_t count;
} KernelList;

KERNELS_DECLARE(KernelList, elementwise_arithmetic)
KERNELS_DECLARE(KernelList, elementwise_cast)
KERNELS_DECLARE(KernelList, elementwise_complex)
KERNELS_DECLARE(KernelList, elementwise_logic)
KERNELS_DECLARE(KernelList, elementwise_math)

#define KERNEL_FILE(name, rows)                                                                    \
    rows(DEFINE) static const KernelEntry entries[] = {rows(LIST)};                                \
    KERNELS_DEFINE(KernelList, name) = {entries, COUNT_OF(entries)}

typedef uint8_t Element_BOOL, Element_UINT8;
typedef uint16_t Element_UINT16, Element_FLOAT16, Element_BFLOAT16;
typedef uint32_t Element_UINT32;
typedef uint64_t Element_UINT64;
typedef int8_t Element_INT8;
typedef int16_t Element_INT16;
typedef int32_t Element_INT32;
typedef int64_t Element_INT64;
typedef float Element_FLOAT32;
typedef double Element_FLOAT64;
typedef float _Complex Element_COMPLEX64;
typedef double _Complex Element_COMPLEX128;

/* ---- The result's dtype, from the operands' ---- */

#define SAME(dtype) dtype
#define TRUTH(dtype) BOOL

/* ---- Families of dtypes ---- */

#define ONLY(dtype, DO, loop, op, result, ...) DO(loop, op, dtype, result(dtype), __VA_ARGS__)

/* `dtype` borrows the kernel of `twin`, which has its size. */
#define LIKE(dtype, twin, DO, loop, op, result, ...)                                               \
    DO##_TWIN(loop, op, dtype, result(dtype), twin, result(twin))

#define BOOLS(...) ONLY(BOOL, __VA_ARGS__)
#define SIGNED(...)                                                                                \
    ONLY(INT8, __VA_ARGS__)                                                                        \
    ONLY(INT16, __VA_ARGS__) ONLY(INT32, __VA_ARGS__) ONLY(INT64, __VA_ARGS__)
#define UNSIGNED(...)                                                                              \
    ONLY(UINT8, __VA_ARGS__)                                                                       \
    ONLY(UINT16, __VA_ARGS__) ONLY(UINT32, __VA_ARGS__) ONLY(UINT64, __VA_ARGS__)
#define FLOATS(...) ONLY(FLOAT32, __VA_ARGS__) ONLY(FLOAT64, __VA_ARGS__)
#define COMPLEXES(...) ONLY(COMPLEX64, __VA_ARGS__) ONLY(COMPLEX128, __VA_ARGS__)
#define INTEGERS(...) SIGNED(__VA_ARGS__) UNSIGNED(__VA_ARGS__)

/* All integers, computed as unsigned: for work on bits, and arithmetic that wraps. */
#define WRAPPING(...)                                                                              \
    UNSIGNED(__VA_ARGS__)                                                                          \
    LIKE(INT8, UINT8, __VA_ARGS__)                                                                 \
    LIKE(INT16, UINT16, __VA_ARGS__)                                                               \
    LIKE(INT32, UINT32, __VA_ARGS__) LIKE(INT64, UINT64, __VA_ARGS__)

/* The same two, with bools as bytes. */
#define BOOLS_AND_WRAPPING(...) WRAPPING(__VA_ARGS__) LIKE(BOOL, UINT8, __VA_ARGS__)
#define BOOLS_AND_INTEGERS(...) INTEGERS(__VA_ARGS__) LIKE(BOOL, UINT8, __VA_ARGS__)

/* ---- The two expansions ---- */

#define DEFINE(...) DEFINE_KERNELS(__VA_ARGS__)
#define DEFINE_TWIN(...)
#define DEFINE_KERNELS(loop, op, dtype, result, ...)                                               \
    loop##_KERNELS(op##_##dtype##_##result, Element_##dtype, Element_##result, __VA_ARGS__)

#define LIST(loop, op, dtype, result, ...) LIST_ENTRY(loop, op, dtype, result, dtype, result)
#define LIST_TWIN(...) LIST_ENTRY(__VA_ARGS__)
#define LIST_ENTRY(loop, op, dtype, result, twin, twin_result)                                     \
    {{loop##_FORMS(op##_##twin##_##twin_result)}, OP_##op, DTYPE_##dtype, DTYPE_##result},

/* ---- Kinds of loop ---- */

#define KERNEL(name) KERNEL_WRITING(restrict, name)
#define KERNEL_WRITING(qualifier, name)                                                            \
    static void name(void *qualifier out, const void *first,                                       \
                     __attribute__((unused)) const void *second,                                   \
                     __attribute__((unused)) const void *third, int64_t count)

/* For a kernel whose `out` may be an operand, and its loops, whose rounds are still independent. */
#define OVERWRITING_KERNEL(name) KERNEL_WRITING(, name)
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

#define AT(Type, block, i) ((const Type *)(block))[i]

/* An expression may name its operands' type as `Element`. */
#define LOOP(name, Type, Result, loads, ...)                                                       \
    KERNEL(name) {                                                                                 \
        typedef Type Element;                                                                      \
        for (int64_t i = 0; i < count; i++) {                                                      \
            __attribute__((unused)) Element loads;                                                 \
            ((Result *)out)[i] = (Result)(__VA_ARGS__);                                            \
        }                                                                                          \
    }

#define LOAD_ONE a = AT(Element, first, i)
#define LOAD_TWO(left, right) a = AT(Element, first, left), b = AT(Element, second, right)

#define UNARY_FORMS(name) name
#define UNARY_KERNELS(name, Type, Result, ...) LOOP(name, Type, Result, LOAD_ONE, __VA_ARGS__)

#define BINARY_FORMS(name) name
#define BINARY_KERNELS(name, Type, Result, ...)                                                    \
    LOOP(name, Type, Result, LOAD_TWO(i, i), __VA_ARGS__)

/* Runs a statement on `a` and `b`, from element `i` of two operands on. The steps `left` and
 * `right` are 0 for an operand that is one number, which is read before anything is written, and
 * else 1. */
#define EACH_PAIR(Type, x, left, y, right, ...)                                                    \
    const Type one_left = (left) ? 0 : AT(Type, x, 0), one_right = (right) ? 0 : AT(Type, y, 0);   \
    INDEPENDENT for (; i < count; i++) {                                                           \
        Type a = (left) ? AT(Type, x, i) : one_left, b = (right) ? AT(Type, y, i) : one_right;     \
        __VA_ARGS__;                                                                               \
    }

#define CHEAP_LOOP(name, Type, left, right, ...)                                                   \
    OVERWRITING_KERNEL(name) {                                                                     \
        int64_t i = 0;                                                                             \
        EACH_PAIR(Type, first, left, second, right, ((Type *)out)[i] = (Type)(__VA_ARGS__))        \
    }

/* A binary operation so cheap that spreading a number over a block would show. */
#define CHEAP_FORMS(name) name, name##_left, name##_right
#define CHEAP_KERNELS(name, Type, Result, ...)                                                     \
    CHEAP_LOOP(name, Type, 1, 1, __VA_ARGS__)                                                      \
    CHEAP_LOOP(name##_left, Type, 0, 1, __VA_ARGS__)                                               \
    CHEAP_LOOP(name##_right, Type, 1, 0, __VA_ARGS__)

#endif
