/* The module's functions; tsr/_native.pyi lists them. */
#include "interp/hosts/python/native.h"

#include <signal.h>

static const char INTERPRETER[] = "tsr.interpreter";
static PyObject *hooks;

PyObject *call_hook(const char *name, PyObject *argument) {

    return PyObject_CallFunctionObjArgs(PyDict_GetItemString(hooks, name), argument, NULL);
}

static PyObject *connect(PyObject *module, PyObject *given) {
    (void)module;
    hooks = Py_NewRef(given);
    return Py_NewRef(Py_None);
}

/* Passes on a result. Where there is none, makes sure of an exception. */
static PyObject *or_raise(Tsr *tsr, PyObject *result) {
    if (result || PyErr_Occurred() || PyErr_CheckSignals() < 0) return result;
    const char *report = tsr_error(tsr);
    SCOPED_OBJECT text = PyUnicode_DecodeUTF8(report, (Py_ssize_t)strlen(report), "replace");
    if (text) PyErr_SetObject(PyDict_GetItemString(hooks, "Error"), text);
    return NULL;
}

/* An exception stays set, and ends the run. */
static bool write_to_python(void *host, bool is_error, const char *bytes, size_t length) {
    (void)host;
    PyGILState_STATE state = PyGILState_Ensure();
    PyObject *text =
        PyErr_Occurred() ? NULL : PyUnicode_DecodeUTF8(bytes, (Py_ssize_t)length, "replace");
    PyObject *done = text ? call_hook(is_error ? "write_error" : "write", text) : NULL;
    Py_XDECREF(text);
    Py_XDECREF(done);
    PyGILState_Release(state);
    return done != NULL;
}

static void free_interpreter(PyObject *capsule) {
    tsr_free(PyCapsule_GetPointer(capsule, INTERPRETER));
}

static PyObject *new_interpreter(PyObject *module, PyObject *arguments) {
    (void)module;
    int threads;
    if (!PyArg_ParseTuple(arguments, "i", &threads)) return NULL;
    Tsr *tsr = tsr_new();
    if (!tsr) return PyErr_NoMemory();
    if (threads) tsr_set_threads(tsr, threads);
    tsr_set_writer(tsr, write_to_python, NULL);
    PyObject *capsule = PyCapsule_New(tsr, INTERPRETER, free_interpreter);
    if (!capsule) tsr_free(tsr);
    return capsule;
}

/* ---- Ctrl-C. Python's handler only notes it for later, so the main thread's run listens too. ----
 */

static Tsr *volatile listener;
static struct sigaction pythons;

static void pass_interrupt_on(int number) {
    Tsr *tsr = listener;
    if (tsr) tsr_interrupt(tsr);
    pythons.sa_handler(number);
}

static bool start_listening(Tsr *tsr) {
    if (listener || sigaction(SIGINT, NULL, &pythons) != 0 || pythons.sa_handler == SIG_DFL ||
        pythons.sa_handler == SIG_IGN || pythons.sa_flags & SA_SIGINFO) {
        return false;
    }
    listener = tsr;
    return sigaction(SIGINT, &(struct sigaction){.sa_handler = pass_interrupt_on}, NULL) == 0;
}

static TsrValue *run_without_lock(Tsr *tsr, const char *code, bool is_main_thread) {
    PyThreadState *state = PyEval_SaveThread();
    bool listens = is_main_thread && start_listening(tsr);
    TsrValue *result = tsr_run(tsr, code);
    if (listens) sigaction(SIGINT, &pythons, NULL), listener = NULL;
    PyEval_RestoreThread(state);
    return result;
}

/* ---- Running ---- */

static bool set_variables(Tsr *tsr, PyObject *variables) {
    PyObject *key, *value;
    for (Py_ssize_t position = 0; PyDict_Next(variables, &position, &key, &value);) {
        const char *name = PyUnicode_AsUTF8AndSize(key, NULL);
        if (!name || !tsr_set(tsr, name, value_from_python(tsr, value))) return false;
    }
    return true;
}

static PyObject *run(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *interpreter, *variables;
    const char *code;
    int forgets, is_main_thread;
    if (!PyArg_ParseTuple(arguments, "OsO!pp", &interpreter, &code, &PyDict_Type, &variables,
                          &forgets, &is_main_thread)) {
        return NULL;
    }
    Tsr *tsr = PyCapsule_GetPointer(interpreter, INTERPRETER);
    if (!tsr) return NULL;
    TsrValue *result =
        set_variables(tsr, variables) ? run_without_lock(tsr, code, is_main_thread) : NULL;
    /* First, so that a result which only a variable held comes out writable. */
    if (forgets) tsr_clear(tsr);
    return or_raise(tsr, value_to_python(result));
}

static PyObject *copy(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *interpreter, *object;
    if (!PyArg_ParseTuple(arguments, "OO", &interpreter, &object)) return NULL;
    Tsr *tsr = PyCapsule_GetPointer(interpreter, INTERPRETER);
    if (!tsr) return NULL;
    return or_raise(tsr, owner_new(tsr_take_tensor(value_from_python(tsr, object), true)));
}

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    static PyMethodDef functions[] = {{"connect", connect, METH_O, NULL},
                                      {"new_interpreter", new_interpreter, METH_VARARGS, NULL},
                                      {"run", run, METH_VARARGS, NULL},
                                      {"copy", copy, METH_VARARGS, NULL},
                                      {"lend", owner_lend, METH_VARARGS, NULL},
                                      {"traits", owner_traits, METH_O, NULL},
                                      {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "tsr._native", .m_size = -1,
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddStringConstant(module, "version", tsr_version()) < 0)
        Py_CLEAR(module);
    return module;
}
