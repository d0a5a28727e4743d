/* Making, seeding and saving the streams of numpy.random. */
#include "interp/python/kept_stream.h"
#include "interp/values/builtin.h"

#include <string.h>

/* Leaves *seed NULL for None. NumPy reads an array of one integer, but no list, as that integer. */
static bool read_seed(Context *ctx, Value given, Tensor **seed) {
    if (is_none(given)) return true;
    bool is_single = given.kind == VALUE_TENSOR && given.tensor->size == 1;
    *seed = is_single ? tensor_reshape(ctx, given.tensor, 0, (int64_t[]){0})
                      : value_to_tensor(ctx, given);
    return *seed != NULL;
}

static Value run_seed(const Call *call) {
    NumpyStream *stream = stream_in_force(call->interp);
    SCOPED_TENSOR seed = NULL;
    if (!stream || !read_seed(call->ctx, call->args[0], &seed)) return FAILED;
    return stream_seed(call->ctx, stream, seed) ? NONE : FAILED;
}

static Value run_new_stream(const Call *call) {
    StreamKind kind = call->args[1].integer ? STREAM_LEGACY : STREAM_PCG64;
    SCOPED_TENSOR seed = NULL;
    if (!read_seed(call->ctx, call->args[0], &seed)) return FAILED;
    return value_of_tensor(stream_new(call->ctx, kind, seed));
}

static Value run_on_stream(const Call *call) {
    const List *arguments = call->args[2].list;
    Value *kept = &call->interp->kept[KEPT_NUMPY_STREAM], previous = *kept;
    *kept = call->args[0];
    Value result = call_value(call->interp, call->args[1], (int)arguments->count, arguments->items);
    *kept = previous;
    return result;
}

static Value run_is_legacy(const Call *call) {
    NumpyStream *stream = stream_in_force(call->interp);
    return stream ? value_bool(stream->kind == STREAM_LEGACY) : FAILED;
}

static Value run_get_state(const Call *call) {
    NumpyStream *stream = stream_in_force(call->interp);
    Tensor *words = stream ? tensor_vector(call->ctx, DTYPE_UINT32, TWISTER_WORDS) : NULL;
    if (!words) return FAILED;
    memcpy(words->data, stream->words, sizeof stream->words);
    Value items[] = {value_string(call->ctx, "MT19937"), value_of_tensor(words),
                     value_int(stream->position), value_int(stream->has_normal),
                     value_float(stream->has_normal ? stream->normal : 0)};
    return list_of(call->ctx, COUNT_OF(items), items);
}

static Value run_set_state(const Call *call) {
    const Value *args = call->args;
    const Tensor *words = args[0].tensor;
    uint32_t key[TWISTER_WORDS], any = 0;
    for (int i = 0; words->size == TWISTER_WORDS && i < TWISTER_WORDS; i++) {
        key[i] = (uint32_t)tensor_get(words, i).natural;
        any |= i > 0 ? key[i] : 0;
    }
    if (!any || args[1].integer < 0 || args[1].integer > TWISTER_WORDS)
        return fail_value(call->ctx, "this is not a state that get_state gives");
    NumpyStream *stream = stream_in_force(call->interp);
    if (!stream) return FAILED;
    twister_restore(stream, key, (int)args[1].integer);
    stream->has_normal = args[2].integer;
    stream->normal = args[3].real;
    return NONE;
}

static Value run_say_numbers_differ(const Call *call) {
    NumpyStream *stream = stream_in_force(call->interp);
    if (!stream) return FAILED;
    if (stream->is_seeded)
        warn_user(call->ctx,
                  "from this seed, %s gives other numbers than NumPy's, and so do later draws",
                  call->args[0].string->bytes);
    stream->is_seeded = false;
    return NONE;
}

const Builtin numpy_streams_builtins[] = {
    {"py.numpy.random.seed(seed=None)", run_seed, "Starts the global stream anew, as NumPy does.",
     .has_effect = true},
    {"py.numpy.random.get_state()", run_get_state,
     "The state of the global stream, for set_state."},
    {"_numpy_stream(seed=None, is_legacy: bool=False)", run_new_stream,
     .help = "The stream of a RandomState or of a Generator."},
    {"_on_numpy_stream(stream, f, *arguments)", run_on_stream, "Calls f with that stream in force.",
     .has_effect = true},
    {"_numpy_stream_is_legacy()", run_is_legacy,
     .help = "Whether a RandomState's stream is in force."},
    {"_set_numpy_state(words: tensor, position: int, has_normal: bool=False, normal: float=0.0)",
     run_set_state, "Restores the parts that get_state gave.", .has_effect = true},
    {"_say_numbers_differ(draw: str)", run_say_numbers_differ,
     "Warns once if the stream in force has a seed.", .has_effect = true},
    {0},
};
