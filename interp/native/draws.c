/* Single random numbers. The code calls the library's own function, having logged the generator's
 * state, so that a statement that leaves draws the same numbers again. */
#include "interp/eval/arithmetic.h"
#include "interp/eval/invoke.h"
#include "interp/library/words.h"
#include "interp/native/run.h"
#include "interp/native/translation.h"
#include "ops/native/undo.h"

enum { OF_TSR = KEPT_COUNT }; /* In place of a kept stream. */

static Interp *interp_of(const Link *link) {
    return ((const Running *)link)->occasion->frame->interp;
}

/* `holder` is a generator's own stream, or NULL. */
static Tensor *stream_for(const Link *link, int kept, Tensor *holder) {
    Value own = interp_of(link)->kept[kept];
    return holder ? holder : own.kind == VALUE_TENSOR ? own.tensor : NULL;
}

static double draw_unit(Link *link, int kept, void *holder) {
    return logged_unit(link, stream_for(link, kept, holder));
}

static double draw_variate(Link *link, int kept, void *holder, int distribution,
                           const double *parameters) {
    return logged_variate(link, stream_for(link, kept, holder), distribution, parameters);
}

static Value drawn(Link *link, int kept, Tensor *holder, const Native *function,
                   const Arguments *arguments) {
    Interp *interp = interp_of(link);
    if (kept == OF_TSR) {
        if (!log_has_room(link, sizeof(uint64_t))) return FAILED;
        log_bytes(link, &interp->context.random_counter, sizeof(uint64_t));
        return invoke_builtin(interp, function, arguments);
    }
    Tensor *stream = stream_for(link, kept, holder);
    if (!log_stream(link, stream)) return FAILED;
    Value before = interp->kept[kept];
    interp->kept[kept] = (Value){VALUE_TENSOR, .tensor = stream};
    Value number = invoke_builtin(interp, function, arguments);
    interp->kept[kept] = before;
    stop_logging(stream);
    return number;
}

/* The first box names the function and the others its arguments. The first then gets the number. */
static int draw_any(Link *link, int kept, void *holder, int count, Box *boxes) {
    const Known *knowns = ((const Running *)link)->unit->knowns;
    Value values[MOST_ARGUMENTS + 1];
    for (int i = 0; i <= count; i++)
        values[i] =
            boxes[i].k == CODE_KNOWN ? knowns[boxes[i].i].value : box_number(NULL, &boxes[i]);
    Arguments arguments = {count, .values = values + 1};
    SCOPED_VALUE number = drawn(link, kept, holder, values->builtin, &arguments);
    boxes->k = species_of(number.kind == VALUE_INT ? DTYPE_INT64 : DTYPE_FLOAT64, number.plain);
    boxes->i = number.integer;
    return is_int_or_float(words_of(number));
}

/* Which stream a built-in draws from, or -1 if it is no such function. */
static int stream_of(const Native *function) {
    const char *name = strrchr(function->name, '.');
    if (name ? has_word(".seed .multinomial .dirichlet", name)
             : strcmp(function->name, "_python_below") != 0)
        return -1;
    if (strcmp(function->topic, "numpy_random") == 0) return KEPT_NUMPY_STREAM;
    if (strcmp(function->topic, "python_random") == 0) return KEPT_PYTHON_STREAM;
    return strcmp(function->topic, "random") == 0 ? OF_TSR : -1;
}

static bool is_single_draw(const Translation *t, const Native *function, const Calling *call) {
    const Signature *signature = &function->signature;
    for (int i = 0; i < call->count; i++) {
        const Known *known = known_of(t, call->arguments[i]);
        if (i >= signature->positional) return false;
        bool is_size = strncmp(signature->parameters[i].name, "size", strlen("size")) == 0;
        if (known
                ? known->kind != VALUE_NONE && known->kind != VALUE_DTYPE
                : is_size || !is_number_within(call->arguments[i], both_species(DTYPE_BOOL) |
                                                                       both_species(DTYPE_INT64) |
                                                                       both_species(DTYPE_FLOAT64)))
            return false;
    }
    return true;
}

static bool gives_float64(const Translation *t, const Calling *call) {
    const Known *dtype = call->count > 1 ? known_of(t, call->arguments[1]) : NULL;
    return call->count < 2 ||
           (dtype ? dtype->kind == VALUE_DTYPE && dtype->value.dtype == DTYPE_FLOAT64
                  : !known_of(t, call->arguments[0]));
}

static const Term *write_any(Translation *t, const Calling *call, const char *name,
                             const char *stream) {
    Writer *w = t->w;
    const char *boxes = new_name(w), *number = new_name(w), *last = strrchr(name, '.');
    emit(w, "Box %s[%d];", boxes, call->count + 1);
    for (int i = 0; i <= call->count; i++) {
        const Term *given = i ? call->arguments[i - 1] : call->callee;
        term_store(w, spell(w, "%s[%d]", boxes, i), given, true);
        if (given->type.kind == TYPE_KNOWN) emit(w, "%s[%d].i = %d;", boxes, i, given->type.count);
    }
    emit(w, "if (RARELY(!%s(link, %s, %d, %s))) %s",
         ROUTINE(w, int, (Link *, int, void *, int, Box *), draw_any), stream, call->count, boxes,
         w->leave.at_length);
    bool is_whole =
        !last ||
        has_word(".randint .getrandbits .poisson .binomial .negative_binomial .geometric .zipf",
                 last);
    Type type = number_type(both_species(is_whole ? DTYPE_INT64 : DTYPE_FLOAT64));
    term_load(w, number, type, spell(w, "%s[0]", boxes));
    return term_named(w, type, number);
}

/* The most used of NumPy's others, whose parameters are their first two arguments, if any. */
static const Term *write_variate(Translation *t, const Calling *call, const Native *function,
                                 const char *stream) {
    Writer *w = t->w;
    const char *parameters[2] = {"0", "0"};
    for (int i = 0;
         !strstr(function->name, "randn") && !strstr(function->name, "standard") && i < 2; i++) {
        const Term *given =
            i < call->count ? call->arguments[i] : term_of_value(t, function->defaults[i]);
        if (!is_term_of(given, TYPE_NUMBER)) return NULL;
        parameters[i] = number_as(w, given, DTYPE_FLOAT64);
    }
    const Term *number = number_new(
        w, DTYPE_FLOAT64, "1",
        spell(w, "%s(link, %s, %d, (double[3]){%s, %s})",
              ROUTINE(w, double, (Link *, int, void *, int, const double *), draw_variate), stream,
              function->record.variant, parameters[0], parameters[1]));
    if (number)
        emit(w, "if (RARELY(%sf != %sf)) %s", number->name, number->name, w->leave.at_length);
    return number;
}

const Term *call_draw(Translation *t, const Calling *given, bool *is_draw) {
    Writer *w = t->w;
    Calling call = *given;
    const char *holder = "0";
    if (strcmp(call.name, "_on_numpy_stream") == 0 && call.count >= 2 &&
        is_term_of(call.arguments[0], TYPE_ARRAY)) {
        holder = spell(w, "%so", call.arguments[0]->name);
        call.callee = call.arguments[1];
        memmove(call.arguments, call.arguments + 2,
                (size_t)(call.count -= 2) * sizeof *call.arguments);
    }
    const Known *known = known_of(t, call.callee);
    int kept = known && known->kind == VALUE_BUILTIN ? stream_of(known->value.builtin) : -1;
    if (!(*is_draw = kept >= 0) || !is_single_draw(t, known->value.builtin, &call)) return NULL;
    const char *name = known->value.builtin->name, *stream = spell(w, "%d, %s", kept, holder);
    note_effects(t, false);
    w->weight += 8;
    bool is_usual = gives_float64(t, &call) && kept != OF_TSR;
    if (is_usual && kept == KEPT_NUMPY_STREAM &&
        has_word(".randn .standard_normal .normal .uniform", strrchr(name, '.')))
        return write_variate(t, &call, known->value.builtin, stream);
    if (!is_usual ||
        !has_word("py.numpy.random.rand py.numpy.random.random py.random.random", name))
        return write_any(t, &call, name, stream);
    const Term *unit = number_new(
        w, DTYPE_FLOAT64, "1",
        spell(w, "%s(link, %s)", ROUTINE(w, double, (Link *, int, void *), draw_unit), stream));
    if (unit) emit(w, "if (RARELY(%sf < 0)) %s", unit->name, w->leave.at_length);
    return unit;
}
