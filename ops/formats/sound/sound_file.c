/* Lets libsndfile read and write in memory, so that it opens nothing itself. */
#include "ops/formats/sound/sound.h"

#if HAVE_SNDFILE
DEFINE_LIBRARY(sndfile, SNDFILE, SNDFILE_FUNCTIONS)

static Bytes contents(const SoundFile *file) {
    return file->input ? file->input->bytes : bytes_of_text(file->written);
}

static sf_count_t length_of(void *file) {
    return contents(file).length;
}

static sf_count_t position_in(void *file) {
    return ((SoundFile *)file)->position;
}

static sf_count_t seek(sf_count_t offset, int whence, void *host) {
    SoundFile *file = host;
    int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->position : length_of(file);
    if (offset < -base || offset > INT64_MAX - base) return -1;
    return file->position = base + offset;
}

static sf_count_t read_bytes(void *to, sf_count_t wanted, void *host) {
    enum { KEPT = 1 << 20 };
    SoundFile *file = host;
    int64_t count = min_int(wanted, length_of(file) - file->position);
    if (count <= 0) return 0;
    const char *start = contents(file).start;
    memcpy(to, start + file->position, (size_t)count);
    int64_t stretch = file->position / KEPT * KEPT;
    file->position += count;
    if (file->input && file->position >= stretch + KEPT)
        input_done_with(file->input, (Bytes){start + stretch, KEPT});
    return count;
}

static sf_count_t write_bytes(const void *from, sf_count_t count, void *host) {
    SoundFile *file = host;
    text_repeat(file->written, 0, max_int(file->position + count - file->written->length, 0));
    if (file->written->failed || count == 0) return 0;
    memcpy(file->written->bytes + file->position, from, (size_t)count);
    file->position += count;
    return count;
}

SNDFILE *sound_open(Context *ctx, SoundFile *file, SF_INFO *info) {
    static SF_VIRTUAL_IO calls = {length_of, seek, read_bytes, write_bytes, position_in};
    if (!sndfile_load(ctx)) return NULL;
    SNDFILE *sound =
        sndfile.sf_open_virtual(&calls, file->input ? SFM_READ : SFM_WRITE, info, file);
    if (sound || (file->written && !text_check(ctx, file->written))) return sound;
    return fail_null(ctx, "%s; libsndfile says: %s",
                     file->input ? "it is cut short, damaged or unusual"
                                 : "the format cannot hold it",
                     sndfile.sf_strerror(NULL));
}
#endif
