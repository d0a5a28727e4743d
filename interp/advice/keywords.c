/* A keyword argument that a function lacks, as another library spells it or as a slip made it. */
#include "interp/advice/advice.h"
#include "interp/library/words.h"
#include "interp/values/nearest.h"

#include <stdio.h>
#include <string.h>

/* These take the same values. */
static const struct {
    const char *foreign, *own;
} synonyms[] = {
    {"dim dims axes", "axis"},  {"dims axis", "axes"},
    {"reverse", "descending"},  {"shape", "size"},
    {"size", "shape"},          {"delimiter", "sep"},
    {"sep", "delimiter"},       {"skiprows skip_header", "skip"},
    {"na_values na_rep", "na"}, {"usecols", "columns"},
    {"parse_dates", "dates"},   {"max_rows", "nrows"},
    {"steps", "num"},           {"learning_rate", "lr"},
    {"kernel_size", "size"},    {"wrt", "argnums"},
    {"aggfunc", "f"},           {"fill_value", "fill"},
};

/* With no functions, a row holds for all. */
static const struct {
    const char *keywords, *functions, *hint;
} others[] = {
    {"ascending", "sort argsort", "descending=True puts the largest first"},
    {"skipna", NULL, "nanmean, nansum and their kin pass over gaps"},
    {"unbiased", "std var", "ddof=1 gives the estimate from a sample, and ddof=0 is the default"},
    {"requires_grad", NULL, "leave it out: grad(loss)(x) takes any floats"},
    {"map_location weights_only", "load", "leave it out: nothing in a checkpoint is ever run"},
    {"kernel_size", "conv", "leave it out: the last axes of weight give the size"},
    {"maxiter", "minimize", "it goes in a dict: options={\"maxiter\": 100}"},
    {"device", NULL, "leave it out: every tensor is in main memory"},
    {"index index_col ignore_index", "load save concatenate table",
     "leave it out: a table has no index, and its rows count from 0"},
    {"axis", "drop", "leave it out: drop takes columns away, and t[mask] keeps some rows"},
    {"dtype", "load", "text=, numbers= and dates= name the columns to read as such"},
    {"names", "load", "table(load(path), columns=names) names the columns of a matrix"},
    {"x y", "plot", "give the columns themselves: plot(t.year, t.mass)"},
};

static bool hint_other_way(Context *ctx, const char *function, const char *keyword) {
    if (has_word("out inplace", keyword)) {
        hint(ctx, "assign the result: y = %s(...); tsr reuses memory by itself", function);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (has_word(others[i].keywords, keyword) &&
            (!others[i].functions || has_word(others[i].functions, function)))
            return !hint(ctx, "%s", others[i].hint);
    }
    return false;
}

bool advise_on_keyword(Context *ctx, Value callee, const char *keyword) {
    const Signature *signature = function_signature(callee);
    if (is_library_function(callee) && hint_other_way(ctx, public_name(signature->name), keyword))
        return true;
    char names[MAX_BUILTIN_PARAMETERS][32];
    Nearest nearest = {.wanted = keyword};
    const char *synonym = NULL;
    for (int i = 0; i < min_int(signature->count, COUNT_OF(names)); i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (i == signature->rest || parameter->length >= (int)sizeof names[i]) continue;
        snprintf(names[i], sizeof names[i], "%.*s", parameter->length, parameter->name);
        nearest_consider_strictly(&nearest, names[i]);
        for (size_t row = 0; row < COUNT_OF(synonyms); row++)
            if (has_word(synonyms[row].foreign, keyword) &&
                strcmp(synonyms[row].own, names[i]) == 0)
                synonym = names[i];
    }
    if (!synonym && !nearest.best) return false;
    hint(ctx, "write %s= in place of %s=", synonym ? synonym : nearest.best, keyword);
    return true;
}
