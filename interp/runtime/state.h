/* The inside of the interpreter object, for the evaluator and the library. Hosts use interp.h. */
#ifndef TSR_INTERP_RUNTIME_STATE_H
#define TSR_INTERP_RUNTIME_STATE_H

#include "interp/runtime/interp.h"
#include "interp/runtime/module.h"
#include "interp/runtime/stack.h"
#include "interp/runtime/trace.h"

enum { MAX_CALL_DEPTH = 10000 };

/* What Python's modules and the debugger keep. Each is VALUE_UNBOUND until it is first needed. */
enum {
    KEPT_PRINT_OPTIONS,
    KEPT_NUMPY_STREAM,
    KEPT_PYTHON_STREAM,
    KEPT_TUPLE_NAMES,
    KEPT_DEBUGGING,
    KEPT_COUNT
};

struct Interp {
    Context context;
    Stack stack;
    int call_depth;
    int open_tapes; /* How many calls are being differentiated. */
    struct Rulebook *rulebook;
    struct Watch *watch; /* While trap_nan or explain runs. */
    Console console;
    Module main, library;
    Module *imports;
    struct Native *natives;
    Value remembered; /* For _remembered: a dict of results, once there is one. */
    Value kept[KEPT_COUNT];
    const Program *running; /* The innermost top level, which `import` is relative to. */
    Trace trace;
    bool keeps_failed_calls; /* A prompt will follow, at which they can be looked into. */
    bool is_stepping;        /* The debugger may stop at any statement, so none may be skipped. */
    int exit_status;
    Value script_arguments; /* For sys.argv, once a host has set them. */
    const struct Prototype
        *losing;          /* A function that has just returned without some of its writes, */
    uint64_t lost_writes; /* and a bit for each such parameter. */
};

/* Runs a file once, and gives its top-level names as a dict. */
Value interp_import(Interp *interp, const char *path);

/* The same as a module. The path is relative to the importing file. */
Module *interp_import_module(Interp *interp, const char *path);

/* Two steps of that. The second takes a module with no file yet, and NULL for an unknown text. */
bool import_read(Context *ctx, const char *path, Text *text);
bool module_set_file(Context *ctx, Module *module, const char *real_path, const char *name,
                     const Text *text);

/* Where an import looks for that path. */
void path_beside_importer(const Interp *interp, const char *path, Text *out);

/* Parses and runs a program among a module's names. */
Value interp_run_in(Interp *interp, Module *module, const char *name, const char *text,
                    size_t length, RunMode mode);

/* Variables that hide top-level names of the same spelling, as those of a call do. */
typedef struct {
    int count;
    const char **names;
    Value *values; /* The program may replace them. */
    bool is_python;
} Locals;

/* Runs a prompt's entry among them. `locals` may be NULL. */
Value interp_run_among(Interp *interp, Module *module, Locals *locals, const char *text);

/* What a name means when the user has not bound it, borrowed: as library_find, but remembered. */
Value global_in_library(Interp *interp, Global *global);

/* The same in Python code, whose built-ins come first. */
Value global_in_python(Interp *interp, Global *global);

#endif
