/* One record per built-in. Argument checks, help, completion, the reference page and a test of the
 * example all come from it. interp/builtins/TOPIC.c defines `const Builtin TOPIC_builtins[]`, which
 * ends in {0}, and the build registers it.
 *
 * A signature is Python's: "sum(a: formula, axis=None, dtype: dtype=None, *, keepdims:
 * bool=False)". A name such as "linalg.inv" goes into that module, and one that starts with `_` is
 * for stdlib/ alone. `*rest` arrives as a list and `**options` as a dict. A default is None, True,
 * False, a number, inf, nan, a "string" or a dtype. A type converts the argument before the call,
 * except that None passes where it is the default:
 *
 *   (none)    anything
 *   tensor    .tensor is a plain tensor; a number arrives with no axes, and Value.plain kept
 *   array     .tensor is a plain tensor or a batch
 *   formula   anything, perhaps a VALUE_FORMULA not yet run; use value_to_formula or value_force
 *   int       .integer        float   .real        bool   .integer     number   see value_scalar
 *   str       .string         dtype   .dtype       dict   .dict
 *   list      .list, from anything that `for` can walk
 *   function  see call_value
 *   code      .code, unevaluated; see interp/eval/quote.h
 *
 * A built-in may return a VALUE_FORMULA, which then joins the caller's fused expression. */
#ifndef TSR_INTERP_VALUES_BUILTIN_H
#define TSR_INTERP_VALUES_BUILTIN_H

#include "interp/values/convert.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"

/* A record leaves out the fields at its end that it does not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

enum { MAX_BUILTIN_PARAMETERS = 20 };

typedef struct {
    Interp *interp;
    Context *ctx;
    const Value *args; /* One per parameter, in the signature's order. Borrowed. */
    int variant;       /* The record's. */
    bool is_method;    /* Written x.f(...). */
    Value *own_first;  /* The caller's reference to the first argument, if that may be written or
                        * replaced to make the result; else NULL. */
} Call;

typedef struct {
    const char *signature;
    Value (*run)(const Call *call);
    const char *help;    /* Whole sentences. The first stands alone as a summary. */
    const char *example; /* Code, run by the tests in a scratch folder. */
    const char *gives;   /* An expression of the example's dtype, shape and, within 1e-6, values.
                          * NULL if the example need only run. */
    int variant;         /* For records that share one `run`. */
    const char *aliases; /* Other names, with spaces between, or NULL. */
    bool has_effect;     /* Worth calling for its effect alone, so its value may be dropped. */
    bool reuses_first;   /* Uses Call.own_first, so a variable should lend it; see version.h. */
} Builtin;

typedef struct {
    const char *name;
    const Builtin *builtins;
} Topic;

/* Made by the build. Ends in {0}. */
extern const Topic builtin_topics[];

/* The keyword arguments come last, and `keywords` has a string for each. */
typedef struct {
    int count, keyword_count;
    const Value *values, *keywords; /* Borrowed. */
    bool is_method;
    Value *spare; /* `values` again, if the caller holds them only for this call; else NULL. The
                   * callee may then replace any of them. */
} Arguments;

/* Takes anything callable. The result may be a formula. */
Value invoke(Interp *interp, Value callee, const Arguments *arguments);

/* Calls any function with positional arguments. The result is never a formula. */
Value call_value(Interp *interp, Value function, int count, const Value *args);

/* The same for a function of the library, whatever the user has bound its name to. */
Value call_named(Interp *interp, const char *name, int count, const Value *args);

#endif
