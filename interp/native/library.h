/* The library's functions that have a form in generated code. Each takes only the arguments for
 * which that form is exact, and declines the rest. */
#ifndef TSR_INTERP_NATIVE_LIBRARY_H
#define TSR_INTERP_NATIVE_LIBRARY_H

#include "interp/native/translation.h"

#define FIRST (call->arguments[0])
#define SECOND (call->arguments[1])

typedef struct {
    const char *names; /* One that starts with a dot is a method of NumPy's arrays. */
    int fewest, most;  /* Arguments. */
    const Term *(*write)(Translation *t, const Calling *call);
    int variant;
} Form;

/* Each ends in {0}. */
extern const Form number_forms[], array_forms[];

/* In one of those, or NULL. */
const Form *find_form(const Form *form, const char *name);

/* An elementwise operation, which is the call's variant. */
const Term *write_operation(Translation *t, const Calling *call);

/* A function of Python's math module. Sets *is_listed to whether it has a form. */
const Term *call_math(Translation *t, const Calling *call, bool *is_listed);

#endif
