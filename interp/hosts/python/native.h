/* tsr._native, the part of the Python package that calls libtsr. It uses only tsr.h and Python's
 * stable interface. A function that fails returns NULL, with a Python exception set, or else with
 * the cause in tsr_error. */
#ifndef TSR_INTERP_HOSTS_PYTHON_NATIVE_H
#define TSR_INTERP_HOSTS_PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "interp/hosts/library/tsr.h"
#include "ops/dlpack/tsr_dlpack.h"

#include <stdlib.h>
#include <string.h>

static inline void release_at(PyObject **object) {
    Py_XDECREF(*object);
}

#define SCOPED_OBJECT __attribute__((cleanup(release_at))) PyObject *

/* Calls a function of tsr/_hooks.py with one argument. */
PyObject *call_hook(const char *name, PyObject *argument);

/* values.c. The second takes the value. */
TsrValue *value_from_python(Tsr *tsr, PyObject *object);
PyObject *value_to_python(TsrValue *value);

/* capsules.c. An owner is a capsule that holds a result for as long as Python needs it. */
DLManagedTensorVersioned *capsule_consume(PyObject *capsule);
PyObject *owner_new(DLManagedTensorVersioned *tensor);
PyObject *owner_lend(PyObject *module, PyObject *arguments);
PyObject *owner_traits(PyObject *module, PyObject *owner);

#endif
