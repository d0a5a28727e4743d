#include "ops/mpi/open_mpi.h"

#include "ops/base/process.h"
#include "ops/base/shared_library.h"

#include <stdlib.h>
#include <string.h>

/* Alone, each of its processes would take itself for the whole job. */
static bool check_no_other_launcher(Context *ctx) {
    const char *size = getenv("PMI_SIZE");
    if (!size || strcmp(size, "1") == 0) return true;
    fail(ctx, "this job of %s ranks was not started by Open MPI", size);
    return hint(ctx, "use mpirun.openmpi, or srun --mpi=pmix");
}

bool open_mpi_start(Context *ctx, OpenMpi *mpi) {
    enum { THREAD_FUNNELED = 1 };
    if (!getenv("OMPI_COMM_WORLD_SIZE") && !getenv("PMIX_RANK"))
        return check_no_other_launcher(ctx);
    if (!process_liberties.sets_environment)
        return fail(ctx, "MPI takes over its process, so only the tsr command can join a job");
    const SharedSymbol symbols[] = {{"MPI_Init_thread", &mpi->init_thread},
                                    {"MPI_Finalize", &mpi->finalize},
                                    {"MPI_Abort", &mpi->abort},
                                    {"MPI_Comm_rank", &mpi->rank},
                                    {"MPI_Comm_size", &mpi->size},
                                    {"MPI_Bcast", &mpi->broadcast},
                                    {"MPI_Allgather", &mpi->allgather},
                                    {"MPI_Alltoall", &mpi->alltoall},
                                    {"MPI_Allgatherv", &mpi->allgatherv},
                                    {"ompi_mpi_byte", &mpi->byte},
                                    {"ompi_mpi_comm_world", &mpi->world}};
    if (!shared_library_load(ctx, "libmpi.so.40", "openmpi-bin", symbols, COUNT_OF(symbols)))
        return false;
    mpi->init_thread(NULL, NULL, THREAD_FUNNELED, &(int){0});
    return true;
}
