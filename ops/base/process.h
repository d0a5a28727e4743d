/* What the library may do to the whole process. It is a guest, and may do none of it, until a host
 * that runs one interpreter says otherwise. Its own threads, if any, must neither read the
 * environment nor hold a lock that a child needs. */
#ifndef TSR_OPS_BASE_PROCESS_H
#define TSR_OPS_BASE_PROCESS_H

#include <stdbool.h>

typedef struct {
    bool forks;            /* So that Ctrl-C can stop a long call into LAPACK or FFTW. */
    bool forks_readers;    /* For the file formats of ops/formats/isolated/. */
    bool compiles;         /* Runs the C compiler on hot loops, and loads what that makes. */
    bool sets_environment; /* While OpenBLAS loads, to choose its kernels and stop its threads. */
} Liberties;

extern Liberties process_liberties;

#endif
