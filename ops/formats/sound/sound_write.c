/* int16 samples are stored as they are. Floats are float32 in WAV, and 24 bits in FLAC. */
#include "ops/formats/sound/sound.h"

#include "ops/formats/items/chunks.h"
#include "ops/fused/formula.h"

#include <math.h>

#if HAVE_SNDFILE

static bool read_rate(Context *ctx, const Item *rate, SF_INFO *info) {
    double value = rate->kind == ITEM_NUMBER ? scalar_to_double(rate->number) : 0;
    if (!(value >= 1 && value <= INT32_MAX && value == floor(value)))
        return fail(ctx, "the rate must be a whole number of samples a second");
    info->samplerate = (int)value;
    return true;
}

static bool read_shape(Context *ctx, const StoredLayout *layout, bool as_flac, SF_INFO *info) {
    const Shape *shape = &layout->shape;
    if (layout->dtype != DTYPE_INT16 && !dtype_is_float(layout->dtype)) {
        fail(ctx, "the samples must be floats from -1 to 1, or int16");
        return hint(ctx, "scale them, as in x / abs(x).max()");
    }
    int64_t channels = shape->ndim == 2 ? shape->sizes[1] : shape->ndim == 1,
            most = as_flac ? 8 : 1024;
    info->channels = (int)min_int(channels, most);
    if (channels >= 1 && channels <= most) return true;
    fail(ctx,
         "the samples must be a vector, or have a column for each of up to %d channels, not the "
         "shape %s",
         (int)most, shape_text(shape->ndim, shape->sizes).text);
    return channels > most && hint(ctx, "samples.T turns rows into columns");
}

static int format_for(const StoredLayout *layout, bool as_flac) {
    bool is_short = layout->dtype == DTYPE_INT16;
    if (as_flac) return SF_FORMAT_FLAC | (is_short ? SF_FORMAT_PCM_16 : SF_FORMAT_PCM_24);
    bool fits_riff = layout->count * (is_short ? 2 : 4) < UINT32_MAX - (1 << 16);
    return (fits_riff ? SF_FORMAT_WAV : SF_FORMAT_RF64) |
           (is_short ? SF_FORMAT_PCM_16 : SF_FORMAT_FLOAT);
}

static bool check_range(Context *ctx, const float *samples, int64_t count) {
    bool fits = true;
    for (int64_t i = 0; i < count; i++) fits &= fabsf(samples[i]) <= 1;
    if (fits) return true;
    fail(ctx, "FLAC holds only samples from -1 to 1");
    return hint(ctx, "use clip(x, -1, 1) or x / abs(x).max(), or save a .wav file");
}

static bool write_piece(Context *ctx, SNDFILE *sound, Tensor *piece, bool as_flac) {
    sf_count_t count;
    if (piece->dtype == DTYPE_INT16) {
        count = sndfile.sf_write_short(sound, (const void *)piece->data, piece->size);
    } else {
        SCOPED_TENSOR floats =
            formula_store(ctx, formula_cast(ctx, formula_of(ctx, piece), DTYPE_FLOAT32));
        if (!floats || (as_flac && !check_range(ctx, (const void *)floats->data, floats->size)))
            return false;
        count = sndfile.sf_write_float(sound, (const void *)floats->data, floats->size);
    }
    return count == piece->size || fail(ctx, "libsndfile says: %s", sndfile.sf_strerror(sound));
}

static bool encode(Context *ctx, Text *written, SF_INFO *info, const Item *samples, bool as_flac) {
    SoundFile file = {.written = written};
    SCOPED_SOUND sound = sound_open(ctx, &file, info);
    SCOPED_CHUNKS chunks = {0};
    if (!sound || !chunks_start(ctx, &chunks, samples, ORDER_ROWS)) return false;
    /* The first holds the time of saving. The second also makes the scale that of reading. */
    sndfile.sf_command(sound, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
    sndfile.sf_command(sound, SFC_SET_CLIPPING, NULL, as_flac);
    if (chunks.count == 0) sndfile.sf_command(sound, SFC_UPDATE_HEADER_NOW, NULL, 0);
    while (chunks.position < chunks.count) {
        SCOPED_TENSOR piece = chunks_next(ctx, &chunks);
        if (!piece || !write_piece(ctx, sound, piece, as_flac)) return false;
    }
    return true;
}

/* libsndfile pads a header of floats with a chunk that SciPy warns about, unlike the usual one. */
static void rename_padding(Text *wav) {
    enum { FIRST = 48, LAST = 56 };
    static const char usual[4] = {'J', 'U', 'N', 'K'};
    char *name = wav->length >= LAST ? memmem(wav->bytes + FIRST, LAST - FIRST, "PAD ", 4) : NULL;
    if (name) memcpy(name, usual, sizeof usual);
}

bool sound_write(Context *ctx, Output *output, const Item *item, bool as_flac) {
    const Item *rate = record_find(item, BYTES("rate"));
    const Item *samples = record_find(item, BYTES("samples"));
    if (!rate || !samples || item->count != 2) {
        fail(ctx, "a sound is a dict of \"rate\" and \"samples\", and nothing else");
        return hint(ctx, "save {\"rate\": 44100, \"samples\": x}");
    }
    StoredLayout layout;
    SF_INFO info = {0};
    if (!read_rate(ctx, rate, &info) || !item_layout(ctx, samples, &layout) ||
        !read_shape(ctx, &layout, as_flac, &info)) {
        return false;
    }
    info.format = format_for(&layout, as_flac);
    SCOPED_TEXT written = {0};
    bool is_encoded = encode(ctx, &written, &info, samples, as_flac);
    if (!text_check(ctx, &written) || !is_encoded) return false;
    if (!as_flac && layout.dtype != DTYPE_INT16) rename_padding(&written);
    return output_drain(ctx, output, &written);
}

#else
bool sound_write(Context *ctx, Output *output, const Item *item, bool as_flac) {
    (void)output, (void)item, (void)as_flac;
    return BUILT_WITHOUT(ctx, SNDFILE);
}
#endif
