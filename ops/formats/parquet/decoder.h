/* Reading one chunk, on any thread. A page goes in three steps: its encoding gives stored values,
 * their meaning gives elements, written straight into the column, and its levels spread those out
 * around the gaps. */
#ifndef TSR_OPS_FORMATS_PARQUET_DECODER_H
#define TSR_OPS_FORMATS_PARQUET_DECODER_H

#include "ops/formats/parquet/parquet.h"

typedef enum {
    ROOM_PAGE,
    ROOM_DEFINITIONS,
    ROOM_REPETITIONS,
    ROOM_DICTIONARY,
    ROOM_INDICES,
    ROOM_VALUES,
    ROOM_LENGTHS,
    ROOM_PREFIXES,
    ROOM_STRINGS,
    ROOM_COUNT
} Room;

/* One for each thread. */
typedef struct {
    Context ctx;
    const volatile sig_atomic_t *interrupted;
    struct {
        char *bytes;
        int64_t capacity;
    } rooms[ROOM_COUNT];
} Workspace;

/* Scratch space, which lasts until the same room is asked for again. */
void *workspace_room(Workspace *workspace, Room room, int64_t count, int64_t size);

/* Where the lists at one depth start among their items. */
typedef struct {
    int64_t *starts;
    int64_t count, capacity;
} ListStarts;

typedef struct {
    const Leaf *leaf;
    const Chunk *chunk;
    const Input *input;
    int64_t rows;
    char *out; /* Has room for an element for each entry. */
    Workspace *workspace;
    Vocabulary *vocabulary; /* Of text. The thread's own. */

    int64_t filled;    /* Elements, with the gaps. */
    ListStarts *lists; /* One for each depth, from the rows on. */
    int64_t dictionary_size;
    bool is_too_narrow; /* The leaf's dtype cannot hold a value or a gap, so reading stopped. */
    bool has_rounded;
} Decoder;

/* Errors go to the workspace's context. */
bool decode_chunk(Decoder *decoder);

/* ---- Encodings (encodings.c) ---- */

/* Stored values: `width` bytes each, one after another, or else strings. */
typedef struct {
    int64_t count;
    const char *fixed;
    const Bytes *strings;
} Values;

/* Fills values->count values from any encoding but a dictionary's. */
bool decode_values(Workspace *workspace, const Leaf *leaf, int64_t encoding, Bytes data,
                   Values *values);

/* Numbers of `bits` bits, in runs that are repeated or packed. False if there are too few. */
bool decode_runs(Bytes data, int bits, int64_t count, uint32_t *out);

/* Whether those would be `count` times the value. */
bool is_one_run(Bytes data, int bits, int64_t count, uint32_t value);

static inline int bits_for(uint32_t largest) {
    return largest ? 32 - __builtin_clz(largest) : 0;
}

/* ---- Meanings (elements.c) ---- */

bool make_elements(Decoder *decoder, const Values *values, char *out);

#endif
