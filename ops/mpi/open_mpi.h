/* The few calls of Open MPI that tsr makes, all on bytes and among all ranks. Its versions 3 to 5
 * share one binary interface, so tsr is built without its header, and any build runs under mpirun.
 * An error of MPI itself ends the job. */
#ifndef TSR_OPS_MPI_OPEN_MPI_H
#define TSR_OPS_MPI_OPEN_MPI_H

#include "ops/base/context.h"

typedef void *Handle;
typedef int Exchange(const void *from, int count, Handle type, void *to, int each, Handle to_type,
                     Handle ranks);

typedef struct {
    int (*init_thread)(int *argc, char ***argv, int wanted, int *given);
    int (*finalize)(void);
    int (*abort)(Handle ranks, int status);
    int (*rank)(Handle ranks, int *rank);
    int (*size)(Handle ranks, int *size);
    int (*broadcast)(void *bytes, int count, Handle type, int root, Handle ranks);
    Exchange *allgather, *alltoall;
    int (*allgatherv)(const void *from, int count, Handle type, void *to, const int *counts,
                      const int *starts, Handle to_type, Handle ranks);
    Handle byte, world;
} OpenMpi;

/* Loads it and starts it, if mpirun started this process. Else leaves `mpi` as it is. */
bool open_mpi_start(Context *ctx, OpenMpi *mpi);

#endif
