/* Names that NumPy or another library has and tsr lacks, with what to type instead. A hint is in
 * lower case, with no full stop. */
#ifndef TSR_INTERP_LIBRARY_ABSENT_H
#define TSR_INTERP_LIBRARY_ABSENT_H

#include <stdbool.h>

typedef struct {
    const char *names; /* With spaces between. One in a module is written "linalg.NAME". */
    const char *hint;
} AbsentNames;

/* NumPy's names that tsr's own code lacks. Python code has some of them after `np.`. Ends in {0}.
 * The reference page lists these too. */
extern const AbsentNames absent_names[];

/* How a name was used. A hint is true only of some uses: `pop` is one thing on a list and another
 * on a dict, and `length` with no call is just a variable that was never set. */
typedef enum {
    AS_VALUE = 1 << 0,  /* name */
    AS_CALL = 1 << 1,   /* name(...) */
    AS_PREFIX = 1 << 2, /* name.other */
    AS_MODULE = 1 << 3, /* import name */
    AFTER_NUMPY = 1 << 4,
    /* After a dot, by what stands before it. A table counts as a dict too. */
    ON_TENSOR = 1 << 5,
    ON_LIST = 1 << 6,
    ON_DICT = 1 << 7,
    ON_TABLE = 1 << 8,
    ON_STRING = 1 << 9,
    ON_SET = 1 << 10,
    ON_OBJECT = 1 << 11,
    /* A row with one of these holds only for that kind of code. */
    TSR_ONLY = 1 << 12,
    PYTHON_ONLY = 1 << 13
} Use;

typedef struct {
    const char *names;
    unsigned uses;
    const char *hint;
} ForeignNames;

/* What people type from habit. Each ends in {0}. */
extern const ForeignNames python_names[], pytorch_names[], pandas_names[], matlab_names[];

/* These give the hint for a name, or NULL if there is none. */
const char *absent_name_hint(const char *name);
const char *foreign_name_hint(const char *name, unsigned uses, bool is_python);

#endif
