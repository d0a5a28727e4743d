#include "ops/formats/foreign.h"
#include "ops/formats/io/cursor.h"
#include "ops/formats/sound/sound.h"

/* ---- WAV ---- */

enum { RIFF_HEADER = 12 };

static bool is_wav(Bytes file) {
    bool is_riff = bytes_begin(file, BYTES("RIFF")) || bytes_begin(file, BYTES("RIFX")) ||
                   bytes_begin(file, BYTES("RF64"));
    return is_riff && file.length >= RIFF_HEADER && memcmp(file.start + 8, "WAVE", 4) == 0;
}

/* What programs that write to a pipe give as the size, which they cannot know yet. */
static bool means_unknown(uint64_t size) {
    return size == UINT32_MAX || (size >= 0x7fff0000 && size <= 0x80000000);
}

/* libsndfile takes a cut file for a shorter sound. */
static bool has_all_samples(Bytes file) {
    Cursor cursor = {bytes_after(file, RIFF_HEADER), false};
    uint64_t long_size = 0;
    while (!cursor.is_cut) {
        Bytes name = cursor_take(&cursor, 4);
        uint64_t size = cursor_number(&cursor, 4);
        if (file.start[3] == 'X') size = __builtin_bswap32((uint32_t)size);
        if (bytes_are(name, "data") && !cursor.is_cut) {
            uint64_t needed = !means_unknown(size) ? size : long_size;
            return needed <= (uint64_t)cursor.rest.length;
        }
        Cursor chunk = {cursor_take(&cursor, size), false};
        if (bytes_begin(cursor.rest, BYTES("\0"))) cursor_take(&cursor, size % 2);
        cursor_take(&chunk, 8);
        if (bytes_are(name, "ds64")) long_size = cursor_number(&chunk, 8);
    }
    return false;
}

static Item *wav_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    if (!is_wav(input->bytes)) return fail_unmarked(ctx, input->bytes, "WAV");
    if (!has_all_samples(input->bytes))
        return fail_null(ctx, "it is cut short: its header promises more than it holds");
    return sound_read(ctx, input);
}

static bool wav_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)options;
    return sound_write(ctx, output, item, false);
}

const Format wav_format = {
    .name = "wav", .extension = ".wav", .recognises = is_wav, .read = wav_read, .write = wav_write};

/* ---- FLAC ---- */

static bool is_flac(Bytes file) {
    return bytes_begin(file, BYTES("fLaC\0")) || bytes_begin(file, BYTES("fLaC\x80"));
}

static Item *flac_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)options;
    bool is_marked = is_flac(input->bytes) || bytes_begin(input->bytes, BYTES("ID3"));
    return is_marked ? sound_read(ctx, input) : fail_unmarked(ctx, input->bytes, "FLAC");
}

static bool flac_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)options;
    return sound_write(ctx, output, item, true);
}

const Format flac_format = {.name = "flac",
                            .extension = ".flac",
                            .recognises = is_flac,
                            .read = flac_read,
                            .write = flac_write};
