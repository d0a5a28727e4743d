/* The job of several processes, or ranks, that mpirun starts. A process that was started otherwise
 * is the one rank of its own job, and never loads Open MPI.
 *
 * Every exchange starts with the ranks comparing `call`, which says in words what each is doing. So
 * ranks that are out of step get an error, where MPI would hang or mix up their bytes. */
#ifndef TSR_OPS_MPI_JOB_H
#define TSR_OPS_MPI_JOB_H

#include "ops/base/bytes.h"
#include "ops/tensor.h"

typedef struct {
    int rank, size;
} Place;

/* This process's place. The first call joins the job. */
bool job_join(Context *ctx, Place *place);

/* For the host, before it exits. With a status of 0 this waits for the other ranks, and with any
 * other it ends them all. It does nothing unless a job was joined. */
void job_leave(int status);

/* Only compares the call, and so waits for every rank. */
bool job_meet(Context *ctx, const char *call);

/* Each rank's bytes, in the order of the ranks. Starts as {0}. */
typedef struct {
    int count;
    char *bytes;
    int64_t *starts; /* count + 1 of them. */
} Gathered;

bool job_gather(Context *ctx, const char *call, Bytes mine, Gathered *all);
void gathered_free(Gathered *all);

static inline Bytes gathered_from(const Gathered *all, int rank) {
    return bytes_between(all->bytes + all->starts[rank], all->bytes + all->starts[rank + 1]);
}

/* For these, `call` must differ where x's dtype or shape does. Row r of the result is rank r's x
 * for the first. For the second, x has a row for each rank, and it is the row that rank r has for
 * this. */
Tensor *job_stack(Context *ctx, const char *call, Tensor *x);
Tensor *job_deal(Context *ctx, const char *call, Tensor *x);

#endif
