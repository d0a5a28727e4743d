/* Reducing consecutive rows of one segment to totals, on one thread. Private to ops/reduce/. */
#ifndef TSR_OPS_REDUCE_PIECE_H
#define TSR_OPS_REDUCE_PIECE_H

#include "ops/kernels/reduce.h"
#include "ops/reduce/feed.h"

/* A piece's totals take at most TILE_BYTES. One that is summed pairwise has at most
 * MAX_PIECE_ELEMENTS, which bounds the totals that wait to be joined. */
enum { TILE_BYTES = 8192, MAX_PIECE_ELEMENTS = 1 << 21, MAX_WAITING_TOTALS = 16 };

typedef struct {
    int64_t start;  /* The position of its first element in the feed. */
    int64_t stride; /* Elements from one row to the next. */
    int64_t height, width;
    int64_t first; /* Rows of its segment before it. */
} Piece;

typedef struct {
    Reader reader;
    const Reducer *reducer;
    const volatile sig_atomic_t *interrupted;
    _Alignas(64) char totals[(MAX_WAITING_TOTALS + REDUCE_LANES) * TILE_BYTES];
} PieceWorker;

/* Leaves a total for each column at the start of worker->totals. After Ctrl-C they are garbage. */
void reduce_piece(PieceWorker *worker, Piece piece);

#endif
