/* The ranks of a job under mpirun. The collective operations are in stdlib/mpi/. */
#include "interp/mpi/parcel.h"
#include "interp/values/builtin.h"
#include "ops/mpi/job.h"

static Value run_place(const Call *call) {
    Place place;
    return job_join(call->ctx, &place) ? value_int(call->variant ? place.size : place.rank)
                                       : FAILED;
}

static Value run_meet(const Call *call) {
    const char *words = call->variant ? "mpi.barrier" : call->args[0].string->bytes;
    return job_meet(call->ctx, words) ? NONE : FAILED;
}

static Value run_gather(const Call *call) {
    Context *ctx = call->ctx;
    SCOPED_TEXT mine = {0};
    __attribute__((cleanup(gathered_free))) Gathered all = {0};
    if (!parcel_pack(ctx, &mine, call->args[1]) ||
        !job_gather(ctx, call->args[0].string->bytes, bytes_of_text(&mine), &all)) {
        return FAILED;
    }
    SCOPED_VALUE values = list_new(ctx, all.count);
    for (int rank = 0; rank < all.count && !failed(values); rank++) {
        if (!list_push(ctx, values, parcel_unpack(ctx, gathered_from(&all, rank)))) return FAILED;
    }
    return value_retain(values);
}

static Value run_rows(const Call *call) {
    return value_of_tensor((call->variant ? job_deal : job_stack)(
        call->ctx, call->args[0].string->bytes, call->args[1].tensor));
}

const Builtin mpi_builtins[] = {
    {"mpi.rank()", run_place,
     "Which of the processes that mpirun started this one is, from 0. Without mpirun it is 0.",
     "mpi.rank()", "0"},
    {"mpi.size()", run_place, "How many processes mpirun started. Without mpirun it is 1.",
     "mpi.size()", "1", .variant = true},
    {"mpi.barrier()", run_meet, "Waits until every rank has called it.", "mpi.barrier()", "None",
     .variant = true, .has_effect = true},
    {"_mpi_meet(call: str)", run_meet, "Fails unless every rank is at the same call.",
     .has_effect = true},
    {"_mpi_gather(call: str, x)", run_gather, .help = "A list of each rank's x."},
    {"_mpi_stack(call: str, x: tensor)", run_rows,
     .help = "Each rank's x, along a new first axis. The call must name its dtype and shape."},
    {"_mpi_deal(call: str, x: tensor)", run_rows,
     "Sends row r of x to rank r, and gives the rows that came. The call is as for _mpi_stack.",
     .variant = true},
    {0},
};
