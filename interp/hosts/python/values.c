/* Python's objects as tsr's values, and back. */
#include "interp/hosts/python/native.h"

/* ---- In ---- */

static TsrValue *from_int(Tsr *tsr, PyObject *object) {
    long long number = PyLong_AsLongLong(object);
    return number == -1 && PyErr_Occurred() ? NULL : tsr_int(tsr, number);
}

static TsrValue *from_string(Tsr *tsr, PyObject *object) {
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(object, &length);
    return bytes ? tsr_string(tsr, bytes, (size_t)length) : NULL;
}

static TsrValue *from_capsule(Tsr *tsr, PyObject *capsule) {
    DLManagedTensorVersioned *tensor = capsule_consume(capsule);
    return tensor ? tsr_tensor(tsr, tensor) : NULL;
}

/* For a dict, the tuple has each key and then its value. */
static TsrValue *from_items(Tsr *tsr, PyObject *tuple, bool is_dict) {
    if (!tuple) return NULL;
    size_t count = (size_t)PyTuple_Size(tuple);
    TsrValue **items = PyMem_Calloc(count, sizeof(TsrValue *));
    if (!items) return (void *)PyErr_NoMemory();
    for (size_t i = 0; i < count; i++) {
        if (!(items[i] = value_from_python(tsr, PyTuple_GetItem(tuple, (Py_ssize_t)i)))) break;
    }
    TsrValue *whole = is_dict ? tsr_dict(tsr, count / 2, items) : tsr_list(tsr, count, items);
    PyMem_Free(items);
    return whole;
}

static TsrValue *from_other(Tsr *tsr, PyObject *object) {
    if (PyTuple_CheckExact(object)) return from_items(tsr, object, false);
    bool is_dict = PyDict_CheckExact(object);
    SCOPED_OBJECT plain = call_hook(is_dict ? "keys_and_values" : "plain", object);
    if (is_dict) return from_items(tsr, plain, true);
    return plain ? value_from_python(tsr, plain) : NULL;
}

TsrValue *value_from_python(Tsr *tsr, PyObject *object) {
    if (object == Py_None) return tsr_none(tsr);
    if (PyBool_Check(object)) return tsr_bool(tsr, object == Py_True);
    if (PyLong_CheckExact(object)) return from_int(tsr, object);
    if (PyFloat_CheckExact(object)) return tsr_float(tsr, PyFloat_AsDouble(object));
    if (PyComplex_CheckExact(object))
        return tsr_complex(tsr, PyComplex_RealAsDouble(object), PyComplex_ImagAsDouble(object));
    if (PyUnicode_Check(object)) return from_string(tsr, object);
    if (PyCapsule_CheckExact(object)) return from_capsule(tsr, object);
    if (Py_EnterRecursiveCall(" while passing a value to tsr")) return NULL;
    TsrValue *value = from_other(tsr, object);
    Py_LeaveRecursiveCall();
    return value;
}

/* ---- Out ---- */

/* The whole is released first, so that a tensor which only it held comes out writable. */
static PyObject *to_list(TsrValue *whole, TsrValue *(*part)(const TsrValue *, size_t), bool takes) {
    size_t count = tsr_length(whole), got = 0;
    TsrValue **parts = PyMem_Calloc(count, sizeof(TsrValue *));
    while (parts && got < count && (parts[got] = part(whole, got))) got++;
    if (takes) tsr_release(whole);
    if (!parts) return PyErr_NoMemory();
    PyObject *list = got == count ? PyList_New((Py_ssize_t)count) : NULL;
    for (size_t i = 0; i < got; i++) {
        if (!list) tsr_release(parts[i]);
        PyObject *item = list ? value_to_python(parts[i]) : NULL;
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item) < 0) Py_CLEAR(list);
    }
    PyMem_Free(parts);
    return list;
}

static PyObject *to_dict(TsrValue *whole) {
    SCOPED_OBJECT keys = to_list(whole, tsr_key, false);
    if (!keys) tsr_release(whole);
    SCOPED_OBJECT values = keys ? to_list(whole, tsr_item, true) : NULL;
    SCOPED_OBJECT both = values ? PyTuple_Pack(2, keys, values) : NULL;
    return both ? call_hook("dict_of", both) : NULL;
}

static PyObject *to_container(TsrValue *value) {
    if (Py_EnterRecursiveCall(" while taking a value from tsr")) {
        tsr_release(value);
        return NULL;
    }
    PyObject *whole = tsr_kind(value) == TSR_DICT ? to_dict(value) : to_list(value, tsr_item, true);
    Py_LeaveRecursiveCall();
    return whole;
}

static PyObject *to_single(const TsrValue *value) {
    switch (tsr_kind(value)) {
    case TSR_BOOL: return PyBool_FromLong((long)tsr_as_int(value));
    case TSR_INT: return PyLong_FromLongLong(tsr_as_int(value));
    case TSR_FLOAT: return PyFloat_FromDouble(tsr_as_float(value));
    case TSR_COMPLEX: return PyComplex_FromDoubles(tsr_as_float(value), tsr_as_imaginary(value));
    case TSR_STRING:
        return PyUnicode_FromStringAndSize(tsr_as_string(value), (Py_ssize_t)tsr_length(value));
    default: return Py_NewRef(Py_None);
    }
}

PyObject *value_to_python(TsrValue *value) {
    if (!value) return NULL;
    TsrKind kind = tsr_kind(value);
    if (kind == TSR_LIST || kind == TSR_DICT) return to_container(value);
    if (kind == TSR_TENSOR) {
        SCOPED_OBJECT owner = owner_new(tsr_take_tensor(value, false));
        return owner ? call_hook("Tensor", owner) : NULL;
    }
    PyObject *single = to_single(value);
    tsr_release(value);
    return single;
}
