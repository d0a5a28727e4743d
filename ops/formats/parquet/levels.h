/* A data page's levels, which say where its gaps are and where its lists start. */
#ifndef TSR_OPS_FORMATS_PARQUET_LEVELS_H
#define TSR_OPS_FORMATS_PARQUET_LEVELS_H

#include "ops/formats/parquet/decoder.h"

static inline bool check(Decoder *decoder, bool is_sound, const char *otherwise) {
    return LIKELY(is_sound) || fail_damaged(&decoder->workspace->ctx, otherwise);
}

typedef struct {
    int64_t entries, encoding;
    Bytes repetitions, definitions, values;
} Page;

/* The places that a page's entries take in the column. Empty lists take none. */
typedef struct {
    int64_t count, known;
    const uint32_t *levels; /* Of definition, for each. NULL if there is no gap. */
} Places;

bool find_places(Decoder *decoder, const Page *page, Places *places);

/* Moves the known elements, which are at the start of `out`, to their places. */
bool spread_around_gaps(Decoder *decoder, const Places *places, char *out);

#endif
