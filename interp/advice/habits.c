#include "interp/advice/advice.h"

#include "interp/library/words.h"
#include "interp/print/printer.h"
#include "interp/values/tagged.h"

#include <fnmatch.h>
#include <string.h>

#define REDUCTIONS "sum prod mean median std var any all argmax argmin cumsum "

/* `arguments` is a shell pattern for the positional ones, with one letter of kind_letter for each.
 * An @ in a hint stands for the function's name. The last row that fits wins. */
static const struct {
    const char *functions, *arguments, *hint;
    bool is_for_tsr_only;
} habits[] = {
    {REDUCTIONS "sort unique array asarray", "[if][if]*",
     "the numbers go in one list: @([1, 2, 3])", true},
    {"sum prod mean any all", "tii*", "several axes go in one list: axis=(0, 1)"},
    {"zeros ones empty", "iii*", "a shape is one argument, in its own parentheses: @((2, 3, 4))"},
    {"hstack vstack dstack column_stack", "tt*", "the tensors go in one list: @([a, b])"},
    {"seq", "tt*", "the sequences go in one list: seq([a, b])"},
    {"seq", "[if][if]*", "arange(start, stop, step) counts; seq makes a batch of sequences"},
    {"range", "*f*", "arange(start, stop, step) counts in floats"},
    {"linspace", "[if][if]f",
     "linspace takes a number of points, and arange(start, stop, step) a step"},
    {"eye identity", "l", "eye(n) is square, and eye(rows, columns) takes two numbers"},
    {"where cond", "t?", "cond(c, a, b) chooses for each element, and x[c] keeps some"},
    {"recurrence fold", "[tl][cu]*",
     "the function comes first: @((state, step) => state + step, x)"},
    {"recurrence fold", "ut*", "the function takes two arguments: (state, step) => state + step"},
    {"append extend insert", "[dT]*", "d[key] = value adds an entry to a dict"},
    {"append extend insert", "s*", "a string cannot change: s = s + more makes a longer one"},
    {"time", "c", "for Python's module of that name, write import time first"},
    /* PyTorch and MATLAB */
    {"view", "tii*", "x.reshape(...) changes the shape"},
    {"ravel", "ti*", "x.reshape(len(x), -1) flattens all axes but the first"},
    {"type", "tc", "x.astype(float32) converts to another dtype"},
    {"gather", "ti*", "PyTorch's gather is take_along_axis(x, indices, axis)"},
    {"find", "t*", "flatnonzero(c) gives the positions where c holds, counted from 0"},
    {"conv", "tt*", "conv is a network's layer; convolve(a, b) convolves two vectors"},
    {"sort", "ts", "sort(x, descending=True) puts the largest first"},
    /* Gradients and solvers */
    {"grad value_and_grad jacobian hessian", "[cu][ftdTl]*",
     "@(f) makes a function, which is then called: @(f)(x)"},
    {"gradient diff", "[cu]*", "@ takes samples; grad(f)(x) is the derivative of a function"},
    {"solve_ivp", "u*", "the function takes the time first: (t, y) => -y"},
    {"root_scalar", "[cu][ift]*",
     "name what is known: root_scalar(f, bracket=(a, b)), or x0=start"},
    {"quad", "[cu][lt]", "the ends are two arguments: quad(f, a, b)"},
    /* pandas */
    {REDUCTIONS "max min amax amin", "T*",
     "take one column, as in @(t.mass), or each in turn: {k: @(t[k]) for k in names}"},
    {REDUCTIONS "max min amax amin size count", "g*",
     "agg(g, name=(\"mass\", mean)) gives a value for each group, and len in place of mean counts"},
    {"join", "TT*", "merge(left, right, on=\"key\") joins tables"},
    {"count", "t", "len(x) counts the elements, and sum(~isna(x)) those that are not missing"},
    {"replace", "wd", "map(x, d) looks each value up, and cond(x == old, new, x) replaces one"},
};

/* A grouped table has batches for columns, which are made on first use. */
static char dict_letter(Value dict) {
    if (dict.dict->count == 0 || dict.dict->module) return 'd';
    Value last = dict_value(&(Context){.threads = 1}, dict.dict, dict.dict->count - 1);
    if (is_tagged(last) ? tensor_is_batch(last.tagged->codes) : last.kind == VALUE_BATCH)
        return 'g';
    return is_table(dict) ? 'T' : 'd';
}

static char kind_letter(Value value) {
    if (is_number(value)) return dtype_is_inexact(value_element_dtype(value)) ? 'f' : 'i';
    if (has_axes(value)) return 't';
    if (value.kind == VALUE_FUNCTION && function_signature(value)->count == 1 &&
        function_signature(value)->rest == NO_PARAMETER)
        return 'u';
    switch (value.kind) {
    case VALUE_LIST: return 'l';
    case VALUE_STRING: return 's';
    case VALUE_TAGGED: return is_text(value) ? 'w' : '.';
    case VALUE_DICT: return dict_letter(value);
    default: return is_callable(value) ? 'c' : '.';
    }
}

static void hint_with_name(Context *ctx, const char *text, const char *name) {
    SCOPED_TEXT filled = {0};
    for (; *text; text++)
        text_add_bytes(&filled, *text == '@' ? name : text, *text == '@' ? strlen(name) : 1);
    hint(ctx, "%s", text_string(&filled));
}

void advise_on_call(const Frame *frame, Value callee, const Arguments *arguments) {
    /* With keywords, the cause may lie in one of those. */
    if (!is_library_function(callee) || in_library(frame) || arguments->keyword_count) return;
    bool is_python = frame->prototype->is_python || frame->prototype->module->is_python;
    char kinds[8] = "";
    for (int i = 0; i < min_int(arguments->count - arguments->keyword_count, sizeof kinds - 1); i++)
        kinds[i] = kind_letter(arguments->values[i]);
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (has_word(habits[i].functions, function_name(callee)) &&
            !(is_python && habits[i].is_for_tsr_only) &&
            fnmatch(habits[i].arguments, kinds, 0) == 0)
            hint_with_name(context_of(frame), habits[i].hint, function_name(callee));
    }
}
