#include "ops/native/undo.h"

#include "ops/random/numpy/draws.h"

#include <math.h>

enum {
    STREAM_HEAD = offsetof(NumpyStream, words),
    STREAM_WORDS = sizeof(NumpyStream) - STREAM_HEAD
};

void log_undo(Link *link) {
    while (link->log > link->log_start) {
        const int64_t *end = (const int64_t *)(void *)link->log;
        link->log -= record_bytes(end[-1]);
        memcpy((void *)(intptr_t)end[-2], link->log, (size_t)end[-1]);
    }
}

static bool has_room_for_stream(const Link *link) {
    return log_has_room(link, record_bytes(STREAM_HEAD) + STREAM_WORDS);
}

static void log_words(void *link, NumpyStream *stream) {
    stream->before_refill = NULL;
    log_bytes(link, stream->words, STREAM_WORDS);
}

bool log_stream(Link *link, Tensor *holder) {
    if (!holder || !has_room_for_stream(link)) return false;
    NumpyStream *stream = stream_in(holder);
    log_bytes(link, stream, STREAM_HEAD);
    stream->before_refill = log_words;
    stream->watcher = link;
    return true;
}

void stop_logging(Tensor *holder) {
    stream_in(holder)->before_refill = NULL;
}

double logged_unit(Link *link, Tensor *holder) {
    if (!holder || !has_room_for_stream(link)) return -1;
    NumpyStream *stream = stream_in(holder);
    if (stream->kind == STREAM_PCG64) {
        log_bytes(link, &stream->state, sizeof stream->state);
    } else {
        log_bytes(link, &stream->position, sizeof stream->position);
        if (stream->position > TWISTER_WORDS - 2) log_bytes(link, stream->words, STREAM_WORDS);
    }
    return stream_unit(stream);
}

double logged_variate(Link *link, Tensor *holder, int distribution, const double *parameters) {
    Scalar number;
    if (!log_stream(link, holder)) return NAN;
    bool is_drawn =
        numpy_draw_one(link->context, stream_in(holder), distribution, parameters, &number);
    stop_logging(holder);
    return is_drawn ? number.real : NAN;
}

void write_logging(Writer *w, const char *address, int size) {
    int bytes = (int)record_bytes(size);
    emit(w, "{ char *old = %s, *at = link->log; if (RARELY(at + %d > link->log_end)) %s", address,
         bytes, w->leave.at_length);
    emit(w, "__builtin_memcpy(at, old, %d); link->log = at += %d;", size, bytes);
    emit(w, "((char **)at)[-2] = old; ((int64_t *)at)[-1] = %d; }", size);
}
