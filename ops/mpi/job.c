#include "ops/mpi/job.h"

#include "ops/base/lock.h"
#include "ops/base/memory.h"
#include "ops/formats/io/utf8.h"
#include "ops/mpi/open_mpi.h"

#include <limits.h>
#include <stdio.h>

/* What a rank says before each exchange. */
typedef struct {
    uint64_t call_hash;
    int64_t call_length, length;
} Greeting;

static OpenMpi mpi; /* All NULL in a job of one's own. */
static Place place = {0, 1};
static bool is_lost; /* This rank has missed an exchange that the others made. */

bool job_join(Context *ctx, Place *result) {
    static pthread_mutex_t joining = PTHREAD_MUTEX_INITIALIZER;
    SCOPED_LOCK(&joining);
    if (is_lost) return fail(ctx, "this rank ran out of memory in an exchange, and cannot go on");
    if (!mpi.world && !open_mpi_start(ctx, &mpi)) return false;
    if (mpi.world) mpi.rank(mpi.world, &place.rank), mpi.size(mpi.world, &place.size);
    *result = place;
    return true;
}

/* ---- Moving bytes ---- */

static void exchange(Exchange *kind, const void *from, void *to, int64_t each) {
    if (place.size > 1) {
        kind(from, (int)each, mpi.byte, to, (int)each, mpi.byte, mpi.world);
    } else {
        memcpy(to, from, (size_t)each);
    }
}

/* MPI counts in ints, so much goes rank by rank, and in pieces. */
static void share_in_turns(Bytes mine, const Gathered *all) {
    enum { PIECE = 1 << 30 };
    memcpy(all->bytes + all->starts[place.rank], mine.start, (size_t)mine.length);
    for (int rank = 0; place.size > 1 && rank < place.size; rank++) {
        for (int64_t at = all->starts[rank], end = all->starts[rank + 1]; at < end; at += PIECE)
            mpi.broadcast(all->bytes + at, (int)min_int(end - at, PIECE), mpi.byte, rank,
                          mpi.world);
    }
}

static bool share_at_once(Context *ctx, Bytes mine, const Gathered *all) {
    SCOPED_MEMORY int *counts = memory_alloc(ctx, 2 * (size_t)place.size, sizeof *counts);
    if (!counts) return false;
    int *starts = counts + place.size;
    for (int rank = 0; rank < place.size; rank++) {
        starts[rank] = (int)all->starts[rank];
        counts[rank] = (int)gathered_from(all, rank).length;
    }
    mpi.allgatherv(mine.start, (int)mine.length, mpi.byte, all->bytes, counts, starts, mpi.byte,
                   mpi.world);
    return true;
}

static bool gather_greeted(Context *ctx, const Greeting *greetings, Bytes mine, Gathered *all) {
    enum { MOST_AT_ONCE = 1 << 20 };
    if (!(all->starts = memory_zeroed(ctx, (size_t)place.size + 1, sizeof(int64_t)))) return false;
    for (all->count = 0; all->count < place.size; all->count++)
        all->starts[all->count + 1] = all->starts[all->count] + greetings[all->count].length;
    int64_t total = all->starts[place.size];
    if (!(all->bytes = memory_alloc(ctx, (size_t)total, 1))) return false;
    if (place.size > 1 && total <= MOST_AT_ONCE) return share_at_once(ctx, mine, all);
    share_in_turns(mine, all);
    return true;
}

/* The others go on to the exchange whether or not this rank has the memory for it. */
static bool gather(Context *ctx, const Greeting *greetings, Bytes mine, Gathered *all) {
    if (gather_greeted(ctx, greetings, mine, all)) return true;
    if (place.size > 1) is_lost = true;
    return false;
}

void gathered_free(Gathered *all) {
    memory_free(all->bytes);
    memory_free(all->starts);
}

/* ---- Keeping in step ---- */

static void fail_out_of_step(Context *ctx, Greeting *greetings, const char *call, int odd_rank) {
    enum { MOST_SHOWN = 400 };
    for (int rank = 0; rank < place.size; rank++)
        greetings[rank].length = greetings[rank].call_length;
    __attribute__((cleanup(gathered_free))) Gathered calls = {0};
    if (!gather(ctx, greetings, bytes_of(call), &calls)) return;
    Bytes first = gathered_from(&calls, 0), odd = gathered_from(&calls, odd_rank);
    fail(ctx, "the ranks are out of step: rank 0 is at %.*s, but rank %d is at %.*s",
         (int)min_int(first.length, MOST_SHOWN), first.start, odd_rank,
         (int)min_int(odd.length, MOST_SHOWN), odd.start);
    hint(ctx, "every rank must make the same calls of mpi, in the same order");
}

/* Each rank's greeting, if all are at the same call. */
static Greeting *greet(Context *ctx, const char *call, int64_t length) {
    Greeting mine = {bytes_hash(bytes_of(call)), (int64_t)strlen(call), length};
    Greeting *all = job_join(ctx, &(Place){0}) ? memory_alloc(ctx, place.size, sizeof mine) : NULL;
    if (!all) return NULL;
    exchange(mpi.allgather, &mine, all, sizeof mine);
    for (int rank = 1; rank < place.size; rank++) {
        if (all[rank].call_hash == all[0].call_hash) continue;
        fail_out_of_step(ctx, all, call, rank);
        memory_free(all);
        return NULL;
    }
    return all;
}

bool job_meet(Context *ctx, const char *call) {
    SCOPED_MEMORY Greeting *greetings = greet(ctx, call, 0);
    return greetings != NULL;
}

void job_leave(int status) {
    if (!mpi.world) return;
    Context ctx = {0};
    /* Each rank that is still at work gets an error, which it may catch. */
    while (status == 0 && !job_meet(&ctx, "the end of its program"))
        status = is_lost || ctx.error.kind == ERROR_MEMORY;
    if (status == 0) {
        mpi.finalize();
        return;
    }
    fprintf(stderr, "tsr: rank %d of %d failed, which ends the job\n", place.rank, place.size);
    mpi.abort(mpi.world, status);
}

/* ---- Exchanges ---- */

bool job_gather(Context *ctx, const char *call, Bytes mine, Gathered *all) {
    SCOPED_MEMORY Greeting *greetings = greet(ctx, call, mine.length);
    return greetings && gather(ctx, greetings, mine, all);
}

/* `shape` has a row for each rank. */
static Tensor *rows_from_all(Context *ctx, const char *call, Exchange *kind, Tensor *x,
                             const Shape *shape) {
    SCOPED_TENSOR from = tensor_contiguous(ctx, x);
    SCOPED_TENSOR rows = from ? tensor_new(ctx, x->dtype, shape->ndim, shape->sizes) : NULL;
    if (!rows || !job_meet(ctx, call)) return NULL;
    int64_t each = tensor_bytes(rows) / place.size;
    if (each > INT_MAX && place.size > 1)
        return fail_null(ctx, "this would send 2 GiB or more from one rank to another");
    exchange(kind, from->data, rows->data, each);
    return tensor_retain(rows);
}

Tensor *job_stack(Context *ctx, const char *call, Tensor *x) {
    if (!job_join(ctx, &(Place){0})) return NULL;
    Shape shape = {1, {place.size}};
    for (int axis = 0; axis < x->ndim; axis++) {
        if (!shape_append(ctx, &shape, x->shape[axis])) return NULL;
    }
    return rows_from_all(ctx, call, mpi.allgather, x, &shape);
}

Tensor *job_deal(Context *ctx, const char *call, Tensor *x) {
    if (!job_join(ctx, &(Place){0})) return NULL;
    if (x->ndim == 0 || x->shape[0] != place.size)
        return fail_null(ctx, "dealing needs one row for each rank");
    Shape shape = tensor_shape(x);
    return rows_from_all(ctx, call, mpi.alltoall, x, &shape);
}
