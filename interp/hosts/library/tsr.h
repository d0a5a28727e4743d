/* tsr as a C library. Build with `pkg-config --cflags --libs tsr`.
 *
 * An interpreter and its values serve one thread at a time, and interpreters share nothing, so each
 * thread can have its own. The library never ends the process, forks, sets the environment or
 * handles a signal.
 *
 * A function that fails returns NULL or false, and tsr_error then says why. One that "takes" an
 * argument releases it, also on failure, and passes a NULL one on as a failure. So calls can nest:
 *
 *     tsr_set(tsr, "a", tsr_tensor(tsr, array)) */
#ifndef TSR_H
#define TSR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct Tsr Tsr;
typedef struct TsrValue TsrValue;

/* From version 1 of <dlpack/dlpack.h>, or from <tsr_dlpack.h>. */
struct DLManagedTensorVersioned;

const char *tsr_version(void);

/* ---- Interpreters ---- */

Tsr *tsr_new(void);

/* Release its values first. Tensors from tsr_take_tensor live on. */
void tsr_free(Tsr *tsr);

/* Runs code among the interpreter's variables, and gives the value of its last statement. */
TsrValue *tsr_run(Tsr *tsr, const char *code);

/* The last failure as the command would show it, until the next call with this interpreter. */
const char *tsr_error(Tsr *tsr);

/* Takes the value. */
bool tsr_set(Tsr *tsr, const char *name, TsrValue *value);

/* Forgets all variables, and that Python code has run. */
void tsr_clear(Tsr *tsr);

/* Makes the current tsr_run fail soon. Any thread, or a signal handler, may call it. */
void tsr_interrupt(Tsr *tsr);

/* The most threads for one operation, which starts as OpenMP's default. */
void tsr_set_threads(Tsr *tsr, int count);

/* Sends printed text, and warnings as `is_error`, here and not to stdout and stderr. Returning
 * false fails the run. The writer is called on the interpreter's own stack, and must not use it. */
typedef bool (*TsrWriter)(void *host, bool is_error, const char *text, size_t length);
void tsr_set_writer(Tsr *tsr, TsrWriter writer, void *host);

/* ---- Making values ---- */

TsrValue *tsr_none(Tsr *tsr);
TsrValue *tsr_bool(Tsr *tsr, bool truth);
TsrValue *tsr_int(Tsr *tsr, int64_t number);
TsrValue *tsr_float(Tsr *tsr, double number);
TsrValue *tsr_complex(Tsr *tsr, double real, double imaginary);
TsrValue *tsr_string(Tsr *tsr, const char *utf8, size_t length);

/* Takes the tensor, with no copy, and calls its deleter when done with it. The elements are never
 * written, and must not change during a run. */
TsrValue *tsr_tensor(Tsr *tsr, struct DLManagedTensorVersioned *tensor);

/* These take each item. The first is [a, b, c] in tsr code, so numbers make a tensor. The second
 * has 2 * count items: a key, its value, the next key and so on. */
TsrValue *tsr_list(Tsr *tsr, size_t count, TsrValue *const *items);
TsrValue *tsr_dict(Tsr *tsr, size_t count, TsrValue *const *items);

/* NULL is fine. */
void tsr_release(TsrValue *value);

/* ---- Reading values ---- */

/* A batch, a set, or an array of text or dates, is a list. What has no kind here, such as a date, a
 * dtype or a function, is the string that `str` gives. */
typedef enum {
    TSR_NONE,
    TSR_BOOL,
    TSR_INT,
    TSR_FLOAT,
    TSR_COMPLEX,
    TSR_TENSOR, /* With no axes only for a uint64 past the range of int64_t. */
    TSR_STRING,
    TSR_LIST,
    TSR_DICT
} TsrKind;

TsrKind tsr_kind(const TsrValue *value);

/* Of a bool or a number; else 0. */
int64_t tsr_as_int(const TsrValue *value);
double tsr_as_float(const TsrValue *value);
double tsr_as_imaginary(const TsrValue *value);

/* Of a string, for as long as the value lives; else NULL. */
const char *tsr_as_string(const TsrValue *value);

/* The bytes of a string, or the items of a list or dict; else 0. */
size_t tsr_length(const TsrValue *value);

/* New values: the item at a position of a list or dict, and its key in a dict. */
TsrValue *tsr_item(const TsrValue *value, size_t position);
TsrValue *tsr_key(const TsrValue *dict, size_t position);

/* Takes a tensor or a number, and gives its elements with no copy. They never change, and any
 * thread may call the deleter. They are flagged read-only if anything else sees them, such as a
 * variable or an array of the host's; to get a copy in that case, ask for `writable`. */
struct DLManagedTensorVersioned *tsr_take_tensor(TsrValue *value, bool writable);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
