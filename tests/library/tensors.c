#include "tests/library/checks.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static DLManagedTensorVersioned *tensor_of(Tsr *tsr, const char *code, bool writable) {
    DLManagedTensorVersioned *x = tsr_take_tensor(tsr_run(tsr, code), writable);
    if (!x) give_up(__FILE__, __LINE__, tsr_error(tsr));
    return x;
}

static bool is_read_only(const DLManagedTensorVersioned *x) {
    return x->flags & DLPACK_FLAG_BITMASK_READ_ONLY;
}

static double first_of(const DLManagedTensorVersioned *x) {
    return *(double *)x->dl_tensor.data;
}

static void tensors_pass_with_no_copy(Tsr *tsr) {
    static const double data[] = {0, 1, 2, 3, 4, 5, 6};
    Lent lent;
    DLTensor *a = &lend(&lent, data, kDLFloat, 64, 2)->dl_tensor;
    a->ndim = 2, a->shape[1] = 3, a->byte_offset = 5 * sizeof(double);
    a->strides = lent.strides, a->strides[0] = 1, a->strides[1] = -2;
    EXPECT(tsr_set(tsr, "a", tsr_tensor(tsr, &lent.managed)));
    EXPECT(holds(tsr, "all(a == [[5, 3, 1], [6, 4, 2]])"));
    DLManagedTensorVersioned *view = tensor_of(tsr, "a.T[1:]", false);
    EXPECT(view->dl_tensor.data == data + 3 && is_read_only(view) && view->version.major == 1);
    EXPECT(view->dl_tensor.shape[0] == 2 && view->dl_tensor.strides[0] == -2);
    DLManagedTensorVersioned *copy = tensor_of(tsr, "a", true);
    EXPECT(copy->dl_tensor.data != data + 5 && !is_read_only(copy) && first_of(copy) == 5);
    copy->deleter(copy);
    tsr_clear(tsr);
    EXPECT(lent.deletions == 0);
    view->deleter(view);
    EXPECT(lent.deletions == 1);
}

static void results_never_change(Tsr *unused) {
    (void)unused;
    Tsr *tsr = tsr_new();
    DLManagedTensorVersioned *fresh = tensor_of(tsr, "ones(100000) * 2", false);
    DLManagedTensorVersioned *held = tensor_of(tsr, "a = ones(100000); a", false);
    DLManagedTensorVersioned *again = tensor_of(tsr, "a", false);
    EXPECT(!is_read_only(fresh) && is_read_only(held));
    EXPECT(held->dl_tensor.data == again->dl_tensor.data);
    EXPECT(holds(tsr, "a[0] = 5; a += 1; a[0] == 6"));
    DLManagedTensorVersioned *shared = tensor_of(tsr, "import numpy\nb = a[:2]; b", false);
    EXPECT(holds(tsr, "a[0] = 7; b[0] == 7"));
    DLManagedTensorVersioned *mapped =
        tensor_of(tsr, "numpy.save('a.npy', numpy.ones(1000000)); numpy.load('a.npy')", false);
    tsr_free(tsr);
    EXPECT(first_of(fresh) == 2 && first_of(held) == 1 && first_of(shared) == 6);
    EXPECT(truncate("a.npy", 0) == 0 && first_of(mapped) == 1);
    DLManagedTensorVersioned *all[] = {fresh, held, again, shared, mapped};
    for (int i = 0; i < 5; i++) all[i]->deleter(all[i]);
}

/* The array is read-only, and ends where a page that cannot be read begins. */
static void a_hosts_array_is_never_written(Tsr *tsr) {
    static const char *const writes[] = {
        "a[0] = 1; a[0] == 1",
        "a += 1; sum(a) == len(a)",
        "a = sqrt(a + 4); a[-1] == 2",
        "a[a == 0] = 3; len(a[a > 2]) == len(a)",
        "a = append(a, a[:1] + 1); a[-1] == 1",
        "fn f(x) { x[1:] = 2; return x }; a = f(a); a[1] == 2",
        "for i in range(len(a)) { a[i] = i }; a[2] == 2",
        "a = sort(a); max(cumsum(a)) == min(a)",
        "import numpy as np\nb = a[::2]; b += 1; a[0] == 1",
        "import numpy as np\nnp.exp(a, out=a); a.sort(); a[0] == 1",
    };
    size_t page = (size_t)getpagesize(), size = 100 * page;
    char *pages = mmap(NULL, size + page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(pages != MAP_FAILED && mprotect(pages + size, page, PROT_NONE) == 0);
    for (size_t i = 0; i < 2 * sizeof writes / sizeof *writes; i++) {
        int64_t count = i % 2 ? 3 : (int64_t)size / 4 - 1;
        Lent lent;
        lend(&lent, pages + size - 4 * count, kDLFloat, 32, count);
        EXPECT(tsr_set(tsr, "a", tsr_tensor(tsr, &lent.managed)) && holds(tsr, writes[i / 2]));
        tsr_clear(tsr);
        EXPECT(lent.deletions == 1);
    }
}

static void every_dtype_goes_out_and_back(Tsr *tsr) {
    static const struct {
        const char *name;
        int code, bits;
    } types[] = {{"bool", 6, 8},     {"int8", 0, 8},       {"int16", 0, 16},
                 {"int32", 0, 32},   {"int64", 0, 64},     {"uint8", 1, 8},
                 {"uint16", 1, 16},  {"uint32", 1, 32},    {"uint64", 1, 64},
                 {"float16", 2, 16}, {"bfloat16", 4, 16},  {"float32", 2, 32},
                 {"float64", 2, 64}, {"complex64", 5, 64}, {"complex128", 5, 128}};
    static const char *const views[] = {"", ".T[::2]", "[0, 1]", "[:0]"};
    for (size_t i = 0; i < 4 * sizeof types / sizeof *types; i++) {
        char code[100];
        snprintf(code, sizeof code, "a = arange(24).reshape(4, 6).astype('%s')%s; a",
                 types[i / 4].name, views[i % 4]);
        DLManagedTensorVersioned *a = tensor_of(tsr, code, false);
        EXPECT(a->dl_tensor.dtype.code == types[i / 4].code);
        EXPECT(a->dl_tensor.dtype.bits == types[i / 4].bits);
        EXPECT(tsr_set(tsr, "b", tsr_tensor(tsr, a)));
        EXPECT(holds(tsr, "array_equal(a, b) and a.dtype == b.dtype"));
    }
}

static void odd_elements_are_put_right(Tsr *tsr) {
    static const _Alignas(8) unsigned char bytes[] = {0, 1, 2, 0, 255, 0, 1, 1, 0, 0, 7, 0};
    Lent flags, columns, numbers;
    EXPECT(tsr_set(tsr, "a", tsr_tensor(tsr, lend(&flags, bytes, kDLBool, 8, 12))));
    DLTensor *b = &lend(&columns, bytes, kDLBool, 8, 3)->dl_tensor;
    b->ndim = 2, b->shape[1] = 2, b->strides = columns.strides, b->strides[0] = 2,
    b->strides[1] = 6;
    EXPECT(tsr_set(tsr, "b", tsr_tensor(tsr, &columns.managed)));
    EXPECT(tsr_set(tsr, "c", tsr_tensor(tsr, lend(&numbers, bytes + 1, kDLUInt, 16, 2))));
    EXPECT(holds(tsr, "sum(a) == 6 and sum(b) == 4 and all(c == [513, 65280])"));
    EXPECT(flags.deletions == 1 && columns.deletions == 1 && numbers.deletions == 1);
}

static void bad_tensors_are_refused(Tsr *tsr) {
    static const char *const causes[] = {"version 1 of DLPack, not 2",
                                         "not in main memory",
                                         "bits=8",
                                         "lanes=4",
                                         "no shape",
                                         "32",
                                         "negative",
                                         "no data",
                                         "strides"};
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        Lent lent;
        DLTensor *x = &lend(&lent, causes, kDLFloat, 32, 2)->dl_tensor;
        if (i == 0) lent.managed.version.major = 2;
        if (i == 1) x->device.device_type = (DLDeviceType)2;
        if (i == 2) x->dtype.bits = 8;
        if (i == 3) x->dtype.lanes = 4;
        if (i == 4) x->ndim = -1;
        if (i == 5) x->ndim = 33;
        if (i == 6) x->shape[0] = -1;
        if (i == 7) x->data = NULL;
        if (i == 8) x->strides = lent.strides, x->strides[0] = INT64_MAX / 2;
        EXPECT(refused(tsr, tsr_tensor(tsr, &lent.managed), causes[i]) && lent.deletions == 1);
    }
    EXPECT(refused(tsr, tsr_tensor(tsr, NULL), "NULL"));
    EXPECT(refused(tsr, tsr_take_tensor(tsr_run(tsr, "{}"), false), "empty dict"));
    EXPECT(refused(tsr, tsr_take_tensor(tsr_run(tsr, "missing"), false), "`missing`"));
}

const Check tensor_checks[] = {
    {"tensors pass with no copy", tensors_pass_with_no_copy},
    {"results never change", results_never_change},
    {"a host's array is never written", a_hosts_array_is_never_written},
    {"every dtype goes out and back", every_dtype_goes_out_and_back},
    {"odd elements are put right", odd_elements_are_put_right},
    {"bad tensors are refused", bad_tensors_are_refused},
    {0},
};
