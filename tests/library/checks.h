/* tsr-embedded is a host of the C library. With a check's name it runs that, and else lists them.
 */
#ifndef TSR_TESTS_LIBRARY_CHECKS_H
#define TSR_TESTS_LIBRARY_CHECKS_H

#include "interp/hosts/library/tsr.h"
#include "ops/dlpack/tsr_dlpack.h"

typedef struct {
    const char *name;
    void (*run)(Tsr *tsr);
} Check;

/* Each ends in {0}. */
extern const Check value_checks[], tensor_checks[], guest_checks[];

#define EXPECT(condition) ((condition) ? (void)0 : give_up(__FILE__, __LINE__, #condition))
__attribute__((noreturn)) void give_up(const char *file, int line, const char *what);

/* Whether the code runs, and gives True. */
bool holds(Tsr *tsr, const char *code);

/* Whether a call gave no result, and its error has these words. */
bool refused(Tsr *tsr, const void *result, const char *words);

/* An array of the host's, which counts the calls of its deleter. */
typedef struct {
    DLManagedTensorVersioned managed;
    int64_t shape[2], strides[2];
    int deletions;
} Lent;

/* Fills `lent` as a vector. */
DLManagedTensorVersioned *lend(Lent *lent, const void *data, int code, int bits, int64_t count);

#endif
