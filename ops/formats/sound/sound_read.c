#include "ops/formats/sound/sound.h"

#include "ops/base/memory.h"
#include "ops/formats/items/member.h"

#if HAVE_SNDFILE

/* libsndfile gives whole frames, and a reader may ask for any number of samples. */
typedef struct {
    ByteStream stream;
    SoundFile file;
    SNDFILE *sound;
    SF_INFO info;
    Bytes ready;
    float buffer[1 << 14];
} SampleStream;

static bool refill(SampleStream *self) {
    sf_count_t wanted =
        (sf_count_t)COUNT_OF(self->buffer) / self->info.channels * self->info.channels;
    sf_count_t count = sndfile.sf_read_float(self->sound, self->buffer, wanted);
    self->ready = (Bytes){(const char *)self->buffer, count * (int64_t)sizeof(float)};
    return count > 0 && sndfile.sf_error(self->sound) == SF_ERR_NO_ERROR;
}

static bool fail_in_samples(Context *ctx) {
    return fail(ctx, "it is cut short or damaged, inside its samples");
}

static bool read_samples(Context *ctx, ByteStream *stream, char *to, int64_t size) {
    SampleStream *self = (SampleStream *)stream;
    while (size > 0) {
        if (self->ready.length == 0 && !refill(self)) return fail_in_samples(ctx);
        int64_t piece = min_int(size, self->ready.length);
        to = mempcpy(to, self->ready.start, (size_t)piece);
        self->ready = bytes_after(self->ready, piece);
        size -= piece;
    }
    return true;
}

static void close_samples(ByteStream *stream) {
    sound_close_at(&((SampleStream *)stream)->sound);
    memory_free(stream);
}

static ByteStream *open_input(Context *ctx, const Input *input) {
    SampleStream *self = memory_zeroed(ctx, 1, sizeof *self);
    if (!self) return NULL;
    self->stream = (ByteStream){read_samples, close_samples};
    self->file.input = input;
    self->sound = sound_open(ctx, &self->file, &self->info);
    if (self->sound) return &self->stream;
    close_samples(&self->stream);
    return NULL;
}

static ByteStream *open_samples(Context *ctx, Member *member) {
    return open_input(ctx, member->input);
}

/* FLAC that was written to a pipe does not say how long it is. */
static bool count_frames(Context *ctx, SampleStream *self) {
    if (self->info.frames != SF_COUNT_MAX) return true;
    for (self->info.frames = 0; refill(self);) {
        self->info.frames += self->ready.length / (int64_t)sizeof(float) / self->info.channels;
        if (!keep_going(ctx)) return false;
    }
    return sndfile.sf_error(self->sound) == SF_ERR_NO_ERROR || fail_in_samples(ctx);
}

static Item *samples_member(Context *ctx, Input *input, const SF_INFO *info) {
    static const MemberClass class = {.open = open_samples};
    StoredLayout layout = {CODING_PLAIN, DTYPE_FLOAT32, sizeof(float),
                           .shape = {1 + (info->channels > 1), {info->frames, info->channels}}};
    if (!layout_count(ctx, &layout)) return NULL;
    Member *member = member_new(ctx, sizeof *member, &class, input, BYTES("samples"));
    if (member) member->layout = layout;
    return item_of_member(ctx, member);
}

Item *sound_read(Context *ctx, Input *input) {
    SCOPED_STREAM stream = open_input(ctx, input);
    SampleStream *samples = (SampleStream *)stream;
    SCOPED_ITEM sound = stream && count_frames(ctx, samples) ? item_new(ctx, ITEM_RECORD) : NULL;
    bool is_made =
        sound &&
        record_put(ctx, sound, BYTES("rate"),
                   item_of_number(ctx, scalar_int(samples->info.samplerate))) &&
        record_put(ctx, sound, BYTES("samples"), samples_member(ctx, input, &samples->info));
    return is_made ? item_take(&sound) : NULL;
}

#else
Item *sound_read(Context *ctx, Input *input) {
    (void)input;
    return BUILT_WITHOUT(ctx, SNDFILE);
}
#endif
