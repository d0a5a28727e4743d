/* DLPack's capsules, in version 1 and in the form before it, which PyTorch used until 2.9. */
#include "interp/hosts/python/native.h"

typedef struct Legacy {
    DLTensor dl_tensor;
    void *manager_ctx;
    void (*deleter)(struct Legacy *self);
} Legacy;

static const char VERSIONED[] = "dltensor_versioned", LEGACY[] = "dltensor", OWNER[] = "tsr.owner";

/* ---- In ---- */

static void delete_adapter(DLManagedTensorVersioned *adapter) {
    Legacy *legacy = adapter->manager_ctx;
    if (legacy->deleter) legacy->deleter(legacy);
    free(adapter);
}

DLManagedTensorVersioned *capsule_consume(PyObject *capsule) {
    if (PyCapsule_IsValid(capsule, VERSIONED)) {
        DLManagedTensorVersioned *tensor = PyCapsule_GetPointer(capsule, VERSIONED);
        PyCapsule_SetName(capsule, "used_dltensor_versioned");
        return tensor;
    }
    Legacy *legacy = PyCapsule_GetPointer(capsule, LEGACY);
    if (!legacy) return NULL;
    DLManagedTensorVersioned *adapter = malloc(sizeof *adapter);
    if (!adapter) return (void *)PyErr_NoMemory();
    *adapter = (DLManagedTensorVersioned){{1, 0}, legacy, delete_adapter, 0, legacy->dl_tensor};
    PyCapsule_SetName(capsule, "used_dltensor");
    return adapter;
}

/* ---- Out ---- */

static void delete_owned(PyObject *owner) {
    DLManagedTensorVersioned *tensor = PyCapsule_GetPointer(owner, OWNER);
    tensor->deleter(tensor);
}

PyObject *owner_new(DLManagedTensorVersioned *tensor) {
    PyObject *owner = tensor ? PyCapsule_New(tensor, OWNER, delete_owned) : NULL;
    if (tensor && !owner) tensor->deleter(tensor);
    return owner;
}

PyObject *owner_traits(PyObject *module, PyObject *owner) {
    (void)module;
    const DLManagedTensorVersioned *tensor = PyCapsule_GetPointer(owner, OWNER);
    if (!tensor) return NULL;
    bool is_reversed = false;
    for (int axis = 0; axis < tensor->dl_tensor.ndim; axis++)
        is_reversed |= tensor->dl_tensor.strides[axis] < 0;
    return Py_BuildValue("ii", !!(tensor->flags & DLPACK_FLAG_BITMASK_READ_ONLY), is_reversed);
}

typedef union {
    DLManagedTensorVersioned versioned;
    Legacy legacy;
} Loan;

/* On any thread, and perhaps after Python has ended. */
static void end_loan(void *loan, PyObject *owner) {
    free(loan);
    if (!Py_IsInitialized()) return;
    PyGILState_STATE state = PyGILState_Ensure();
    Py_DECREF(owner);
    PyGILState_Release(state);
}

static void end_versioned_loan(DLManagedTensorVersioned *loan) {
    end_loan(loan, loan->manager_ctx);
}

static void end_legacy_loan(Legacy *loan) {
    end_loan(loan, loan->manager_ctx);
}

/* A consumer renames the capsule, and then ends the loan itself. */
static void end_unused_loan(PyObject *capsule) {
    if (PyCapsule_IsValid(capsule, VERSIONED))
        end_versioned_loan(PyCapsule_GetPointer(capsule, VERSIONED));
    if (PyCapsule_IsValid(capsule, LEGACY)) end_legacy_loan(PyCapsule_GetPointer(capsule, LEGACY));
}

PyObject *owner_lend(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *owner;
    int is_versioned, is_copy;
    if (!PyArg_ParseTuple(arguments, "Opp", &owner, &is_versioned, &is_copy)) return NULL;
    const DLManagedTensorVersioned *tensor = PyCapsule_GetPointer(owner, OWNER);
    if (!tensor) return NULL;
    Loan *loan = malloc(sizeof *loan);
    if (!loan) return PyErr_NoMemory();
    uint64_t flags = tensor->flags | (is_copy ? DLPACK_FLAG_BITMASK_IS_COPIED : 0);
    *loan = is_versioned
                ? (Loan){{tensor->version, owner, end_versioned_loan, flags, tensor->dl_tensor}}
                : (Loan){.legacy = {tensor->dl_tensor, owner, end_legacy_loan}};
    Py_INCREF(owner);
    PyObject *capsule = PyCapsule_New(loan, is_versioned ? VERSIONED : LEGACY, end_unused_loan);
    if (!capsule) end_loan(loan, owner);
    return capsule;
}
