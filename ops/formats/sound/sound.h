/* WAV and FLAC, through libsndfile. A sound is a record of its "rate" and its "samples", which have
 * a row for each moment, and a column for each channel if there are several. */
#ifndef TSR_OPS_FORMATS_SOUND_SOUND_H
#define TSR_OPS_FORMATS_SOUND_SOUND_H

#include "ops/base/optional_library.h"
#include "ops/formats/format.h"

/* For a file that has the mark of either. */
Item *sound_read(Context *ctx, Input *input);

bool sound_write(Context *ctx, Output *output, const Item *item, bool as_flac);

#if HAVE_SNDFILE
#include <sndfile.h>

// clang-format off
#define SNDFILE_FUNCTIONS(X) \
    X(sf_close) X(sf_command) X(sf_open_virtual) X(sf_read_float) X(sf_strerror) \
    X(sf_write_float) X(sf_write_short) X(sf_error)
// clang-format on

DECLARE_LIBRARY(sndfile, SNDFILE_FUNCTIONS)

/* The file as libsndfile sees it. Starts as {0}, but for one of the first two fields. */
typedef struct {
    const Input *input;
    Text *written;
    int64_t position;
} SoundFile;

/* For reading if the file has an input, and else for writing. The error is libsndfile's. */
SNDFILE *sound_open(Context *ctx, SoundFile *file, SF_INFO *info);

static inline void sound_close_at(SNDFILE **sound) {
    if (*sound) sndfile.sf_close(*sound);
}

#define SCOPED_SOUND __attribute__((cleanup(sound_close_at))) SNDFILE *
#endif

#endif
