/* A column gets the very same additions as a row of the same elements: row i of a piece goes to
 * lane i mod 8, which for a narrow piece makes eight rows one vector-friendly wide row. */
#include "ops/reduce/piece.h"

#include "ops/reduce/segments.h"

_Static_assert((int)REDUCE_RUN <= (int)PLAN_BLOCK, "a run must fit a plan's block");

/* Takes every `step`th row of a piece, from row `row` on, into one row of totals. */
static void fold_spaced_rows(PieceWorker *worker, char *totals, Piece piece, int64_t row,
                             int64_t step) {
    Reader *reader = &worker->reader;
    const int64_t most = reader->feed->in_place ? REDUCE_LEAF : 1, stride = step * piece.stride;
    reader_expect(reader, stride);
    for (; row < piece.height && !*worker->interrupted; row += most * step) {
        int64_t height = most == 1 ? 1 : min_int(most, divide_up(piece.height - row, step));
        const void *x = reader_get(reader, piece.start + row * piece.stride, piece.width);
        worker->reducer->fold(totals, x, height, piece.width, stride, piece.first + row);
    }
}

/* Takes a piece's rows, a multiple of `lanes`, into that many rows of totals in turn. */
static void fold_rows(PieceWorker *worker, char *totals, Piece piece, int64_t lanes) {
    const Reducer *reducer = worker->reducer;
    const int64_t round = lanes * piece.width, longest = reader_longest(&worker->reader);
    if (piece.stride != piece.width || round > PLAN_BLOCK) {
        for (int64_t lane = 0; lane < lanes; lane++)
            fold_spaced_rows(worker, totals + lane * piece.width * reducer->total_size, piece, lane,
                             lanes);
        return;
    }
    int64_t most = piece.height * piece.width <= longest ? longest : longest / round;
    for (int64_t row = 0; row < piece.height && !*worker->interrupted; row += most * lanes) {
        int64_t height = min_int(most * lanes, piece.height - row);
        const void *x =
            reader_get(&worker->reader, piece.start + row * piece.width, height * piece.width);
        reducer->fold(totals, x, lanes == 1 ? height : height / lanes, round, round,
                      piece.first + row);
    }
}

static Piece rows_of(Piece piece, int64_t row, int64_t height) {
    piece.start += row * piece.stride;
    piece.first += row;
    piece.height = height;
    return piece;
}

static void reduce_in_lanes(PieceWorker *worker, char *totals, Piece piece, int64_t lanes) {
    int64_t dealt = lanes > 1 && piece.height >= lanes ? piece.height - piece.height % lanes : 0;
    worker->reducer->clear(totals, (dealt ? lanes : 1) * piece.width);
    if (dealt) {
        fold_rows(worker, totals, rows_of(piece, 0, dealt), lanes);
        worker->reducer->merge(totals, lanes, piece.width);
    }
    fold_rows(worker, totals, rows_of(piece, dealt, piece.height - dealt), 1);
}

static void reduce_run(PieceWorker *worker, char *total, Piece piece) {
    Rows row = {.count = 1, .length = piece.height};
    const void *x = reader_get(&worker->reader, piece.start, piece.height);
    worker->reducer->rows(total, x, &row, piece.first);
}

/* Joins parts as a binary counter carries, which gives the tree that reduce.h describes. */
static void reduce_pairwise(PieceWorker *worker, Piece piece) {
    const Reducer *reducer = worker->reducer;
    const bool is_run = piece.stride == 1;
    const int64_t part = is_run ? reader_longest(&worker->reader) : REDUCE_LEAF;
    const int64_t bytes = piece.width * reducer->total_size;
    char *top = worker->totals;
    int64_t row = 0, parts = 0;
    do {
        Piece rows = rows_of(piece, row, min_int(part, piece.height - row));
        if (is_run) {
            reduce_run(worker, top, rows);
        } else {
            reduce_in_lanes(worker, top, rows, REDUCE_LANES);
        }
        row += part;
        bool is_last = row >= piece.height;
        for (int64_t carry = parts++; is_last ? top > worker->totals : carry & 1; carry /= 2) {
            top -= bytes;
            reducer->merge(top, 2, piece.width);
        }
        top += bytes;
    } while (row < piece.height);
}

static int64_t free_lanes(Piece piece) {
    if (piece.stride != piece.width || piece.height < 16) return 1;
    return min_int(PLAN_BLOCK / piece.width, piece.height / 8);
}

void reduce_piece(PieceWorker *worker, Piece piece) {
    Grouping grouping = worker->reducer->grouping;
    if (grouping == GROUP_PAIRWISE || (piece.stride == 1 && grouping != GROUP_NEVER)) {
        reduce_pairwise(worker, piece);
    } else {
        int64_t lanes = grouping == GROUP_FREELY ? free_lanes(piece) : 1;
        reduce_in_lanes(worker, worker->totals, piece, lanes);
    }
}
