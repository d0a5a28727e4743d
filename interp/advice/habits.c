#include "interp/advice/advice.h"

#include "interp/library/words.h"
#include "interp/values/nearest.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#define REDUCTIONS "sum prod mean median std var any all argmax argmin cumsum sort unique "

/* `arguments` is a shell pattern for the positional ones, with one letter of kind_letter for each.
 * An @ in a hint stands for the function's name. */
static const struct {
    const char *functions, *arguments, *hint;
} habits[] = {
    {REDUCTIONS "array asarray", "[if][if]*", "the numbers go in one list: @([1, 2, 3])"},
    {"sum prod mean any all", "tii*", "several axes go in one list: axis=(0, 1)"},
    {"hstack vstack dstack column_stack", "tt*", "the tensors go in one list: @([a, b])"},
    {"seq", "tt*", "the sequences go in one list: seq([a, b])"},
    {"seq", "[if][if]*", "arange(start, stop, step) counts; seq makes a batch of sequences"},
    {"range", "*f*", "arange(start, stop, step) counts in floats"},
    {"linspace", "[if][if]f",
     "linspace takes a number of points, and arange(start, stop, step) a step"},
    {"eye identity", "l", "eye(n) is square, and eye(rows, columns) takes two numbers"},
    {"view", "tii*", "x.reshape(...) changes the shape"},
    {"gather", "ti*", "PyTorch's gather is take_along_axis(x, indices, axis)"},
    {"where cond", "t?", "cond(c, a, b) chooses for each element, and x[c] keeps some"},
    {"recurrence fold", "[tl][cu]*",
     "the function comes first: @((state, step) => state + step, x)"},
    {"recurrence fold", "ut*", "the function takes two arguments: (state, step) => state + step"},
};

static char kind_letter(Value value) {
    if (is_number(value)) return dtype_is_inexact(value_element_dtype(value)) ? 'f' : 'i';
    if (has_axes(value)) return 't';
    if (value.kind == VALUE_FUNCTION && function_signature(value)->count == 1 &&
        function_signature(value)->rest == NO_PARAMETER)
        return 'u';
    return is_callable(value) ? 'c' : value.kind == VALUE_LIST ? 'l' : '.';
}

static void hint_with_name(Context *ctx, const char *text, const char *name) {
    int before = (int)strcspn(text, "@");
    hint(ctx, "%.*s%s%s", before, text, text[before] ? name : "",
         text + before + (text[before] != '\0'));
}

void advise_on_call(const Frame *frame, Value callee, const Arguments *arguments) {
    Context *ctx = context_of(frame);
    if (!is_library_function(callee) || in_library(frame) || frame->prototype->is_python ||
        frame->prototype->module->is_python)
        return;
    char kinds[8] = "";
    for (int i = 0; i < min_int(arguments->count - arguments->keyword_count, sizeof kinds - 1); i++)
        kinds[i] = kind_letter(arguments->values[i]);
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (has_word(habits[i].functions, function_name(callee)) &&
            fnmatch(habits[i].arguments, kinds, 0) == 0)
            hint_with_name(ctx, habits[i].hint, function_name(callee));
}

/* ---- Keywords ---- */

static const struct {
    const char *foreign, *own;
} keywords[] = {
    {"dim dims axes", "axis"},
    {"dims axis", "axes"},
    {"reverse", "descending"},
    {"shape", "size"},
    {"size", "shape"},
    {"delimiter", "sep"},
    {"skiprows skip_header", "skip"},
    {"na_values", "na"},
    {"steps", "num"},
};

bool advise_on_keyword(Context *ctx, const Signature *signature, const char *keyword) {
    if (strcmp(keyword, "out") == 0 || strcmp(keyword, "inplace") == 0) {
        hint(ctx,
             "assign the result: y = %s(...), or y[...] = %s(...); tsr reuses memory by itself",
             signature->name, signature->name);
        return true;
    }
    char names[MAX_BUILTIN_PARAMETERS][32];
    Nearest nearest = {.wanted = keyword};
    const char *synonym = NULL;
    for (int i = 0; i < min_int(signature->count, COUNT_OF(names)); i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (i == signature->rest || parameter->length >= (int)sizeof names[i]) continue;
        snprintf(names[i], sizeof names[i], "%.*s", parameter->length, parameter->name);
        nearest_consider(&nearest, names[i]);
        for (size_t row = 0; row < COUNT_OF(keywords); row++)
            if (has_word(keywords[row].foreign, keyword) &&
                strcmp(keywords[row].own, names[i]) == 0)
                synonym = names[i];
    }
    if (!synonym && !nearest.best) return false;
    hint(ctx, "write %s= in place of %s=", synonym ? synonym : nearest.best, keyword);
    return true;
}
