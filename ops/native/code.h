/* From generated C to machine code, by way of the system's compiler and a cache on disk. Nothing
 * here has an error: whatever goes wrong, the code just never becomes ready. Only a host with the
 * liberty to compile (ops/base/process.h) may get here, so there is one caller at a time. */
#ifndef TSR_OPS_NATIVE_CODE_H
#define TSR_OPS_NATIVE_CODE_H

#include "ops/base/text.h"
#include "ops/native/abi.h"

typedef enum {
    COMPILE_NEVER,
    COMPILE_WHEN_HOT,
    COMPILE_AT_ONCE /* And waits for the compiler. For tests. */
} CompileMode;

/* From the host's liberty and $TSR_COMPILE. */
CompileMode compile_mode(void);

typedef enum { CODE_ABSENT, CODE_BUILDING, CODE_READY, CODE_FAILED } CodeState;

/* Starts as {0}, with the source filled in. That defines a function `run`. */
typedef struct {
    Text source;
    bool is_vectorisable; /* It has a loop that is worth a slower compile. */
    bool is_minor;        /* It would gain too little to take a core from the program's threads. */
    CodeState state;
    Routine run;
    const char *failure; /* Static words for the user. */
    char key[17];
    int builder;
    void *library;
} Code;

/* Loads it if the cache has it. Comes first. */
void code_find(Code *code);

/* Starts the compiler on absent code, unless enough are running, and sees whether it is done. Only
 * under COMPILE_AT_ONCE does it wait. */
void code_advance(Code *code);

/* A compiler that is still running goes on, for the sake of the next process. */
void code_free(Code *code);

#endif
