/* What is behind the opaque types of tsr.h. */
#ifndef TSR_INTERP_HOSTS_LIBRARY_HANDLES_H
#define TSR_INTERP_HOSTS_LIBRARY_HANDLES_H

#include "interp/hosts/library/tsr.h"
#include "interp/runtime/interp.h"

struct Tsr {
    Interp *interp;
    Context *ctx;
    TsrWriter writer;
    void *host;
    bool writer_refused;
    Text report; /* For tsr_error. */
};

struct TsrValue {
    Tsr *tsr;
    Value value;
};

/* Consumes the value, and turns FAILED into NULL. */
TsrValue *handle_of(Tsr *tsr, Value value);

/* The reverse, which frees the handle. */
Value handle_taken(TsrValue *handle);

/* As handle_of, for a value of any kind: it becomes one that TsrKind has. */
TsrValue *handle_for_reading(Tsr *tsr, Value value);

#endif
