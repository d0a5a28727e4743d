/* The vectors of the instruction set that a kernel file is being compiled for. */
#ifndef TSR_OPS_KERNELS_VECTOR_H
#define TSR_OPS_KERNELS_VECTOR_H

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

/* For a function whose constant arguments must shape its code. */
#define SPECIALISED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

#endif
