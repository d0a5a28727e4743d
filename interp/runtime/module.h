/* Top-level names: the user's, those of each imported file, and the library's. */
#ifndef TSR_INTERP_RUNTIME_MODULE_H
#define TSR_INTERP_RUNTIME_MODULE_H

#include "interp/values/value.h"

/* Compiled code points straight at these, so they never move. */
typedef struct Global {
    Value value;
    Value from_library; /* What the name means while unbound, borrowed. See global_in_library. */
    Value from_python;  /* The same in Python code, once it has been found. */
    bool looked_up;
    char name[];
} Global;

/* Starts as {0}. */
typedef struct Module {
    Value positions; /* A dict of the names, in the order of `globals`. */
    Global **globals;
    int64_t count, capacity;
    bool is_python; /* Its top level has become Python code. */
    /* Of a file: its real path, the name that errors show, and the hash of the text that ran. */
    Value path, name;
    uint64_t text_hash;
    Value exports; /* Of an imported file, once it has run. */
    struct Module *next;
} Module;

/* The name's cell. The first gives NULL if there is none, and the second makes an unbound one. */
Global *module_find(const Module *module, const char *name);
Global *module_global(Context *ctx, Module *module, const char *name);

/* The bound names and their values, as a dict. */
Value module_variables(Context *ctx, const Module *module);

void module_clear(Module *module);

#endif
