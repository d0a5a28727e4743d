#include "ops/base/memory.h"
#include "tests/library/checks.h"

#include <string.h>

static TsrValue *string(Tsr *tsr, const char *text) {
    return tsr_string(tsr, text, strlen(text));
}

static bool is_string(TsrValue *value, const char *text) {
    bool is = value && tsr_kind(value) == TSR_STRING && tsr_length(value) == strlen(text) &&
              strcmp(tsr_as_string(value), text) == 0;
    tsr_release(value);
    return is;
}

static bool set_record(Tsr *tsr) {
    TsrValue *numbers[] = {tsr_int(tsr, 1), tsr_float(tsr, 2.5)};
    TsrValue *others[] = {tsr_none(tsr), tsr_bool(tsr, true), tsr_complex(tsr, 1, -2)};
    TsrValue *items[] = {string(tsr, "é"), tsr_list(tsr, 2, numbers), tsr_int(tsr, 7),
                         tsr_list(tsr, 3, others)};
    return tsr_set(tsr, "d", tsr_dict(tsr, 2, items));
}

static void values_go_in(Tsr *tsr) {
    EXPECT(set_record(tsr));
    EXPECT(holds(tsr, "d['é'].sum() == 3.5 and d[7] == [None, True, 1 - 2j]"));
    EXPECT(tsr_set(tsr, "k", tsr_int(tsr, 3)));
    EXPECT(holds(tsr, "(float32([1]) * k).dtype == float32"));
    EXPECT(refused(tsr, tsr_string(tsr, "\xff", 1), "UTF-8"));
    EXPECT(refused(tsr, tsr_dict(tsr, 1, (TsrValue *[]){tsr_none(tsr), tsr_none(tsr)}), "key"));
    EXPECT(!tsr_set(tsr, "no name", tsr_none(tsr)) && refused(tsr, NULL, "`no name` cannot"));
}

static void values_come_out(Tsr *tsr) {
    static const TsrKind kinds[] = {TSR_NONE,   TSR_BOOL,   TSR_INT,  TSR_FLOAT,  TSR_COMPLEX,
                                    TSR_TENSOR, TSR_TENSOR, TSR_LIST, TSR_TENSOR, TSR_DICT};
    TsrValue *all = tsr_run(tsr, "(None, True, int8(-3), float32(0.5), 1 + 2j, ~uint64(0),"
                                 " range(3), seq([[1], [2, 3]]), [1, 2], {})");
    EXPECT(all && tsr_length(all) == COUNT_OF(kinds) && !tsr_as_string(all) && !tsr_as_int(all));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        TsrValue *item = tsr_item(all, i);
        EXPECT(tsr_kind(item) == kinds[i] && tsr_length(item) == (i == 7 ? 2 : 0));
        EXPECT(i != 2 || tsr_as_int(item) == -3);
        EXPECT(i != 3 || tsr_as_float(item) == 0.5);
        EXPECT(tsr_as_imaginary(item) == (i == 4 ? 2 : 0));
        tsr_release(item);
    }
    EXPECT(refused(tsr, tsr_item(all, 10), "no item at position 10"));
    EXPECT(refused(tsr, tsr_key(all, 0), "no key at position 0"));
    tsr_release(all);
    TsrValue *dict = tsr_run(tsr, "{'type': float32, 'day': datetime64('2024-02-29')}");
    EXPECT(is_string(tsr_key(dict, 1), "day") && is_string(tsr_item(dict, 0), "float32"));
    EXPECT(is_string(tsr_item(dict, 1), "2024-02-29"));
    tsr_release(dict);
}

static void errors_leave_the_variables(Tsr *tsr) {
    EXPECT(strcmp(tsr_error(tsr), "") == 0 && strcmp(tsr_version(), PACKAGE_VERSION) == 0);
    EXPECT(refused(tsr, tsr_run(tsr, "a = [1, 2]\na[5]"), "<code>:2:"));
    EXPECT(refused(tsr, tsr_run(tsr, "a +"), "error"));
    EXPECT(holds(tsr, "sum(a) == 3"));
}

static void clearing_forgets_variables_and_python(Tsr *tsr) {
    EXPECT(holds(tsr, "import numpy as np\na = np.zeros(2); b = a; b[0] = 1; a[0] == 1"));
    EXPECT(set_record(tsr));
    EXPECT(holds(tsr, "e = d; e['é'][0] = 9; d['é'][0] == 9"));
    tsr_clear(tsr);
    EXPECT(refused(tsr, tsr_run(tsr, "d"), "`d`"));
    EXPECT(holds(tsr, "a = zeros(2); b = a; b[0] = 1; a[0] == 0"));
}

static bool use_everything(void) {
    static const double data[] = {1, 2, 3};
    Lent lent;
    Tsr *tsr = tsr_new();
    if (!tsr) return false;
    bool is_set = tsr_set(tsr, "a", tsr_tensor(tsr, lend(&lent, data, kDLFloat, 64, 3)));
    TsrValue *dict = is_set && set_record(tsr) ? tsr_run(tsr, "{'t': int8, 'b': a * 2}") : NULL;
    TsrValue *name = dict ? tsr_item(dict, 0) : NULL;
    DLManagedTensorVersioned *b = name ? tsr_take_tensor(tsr_item(dict, 1), true) : NULL;
    EXPECT(b ? ((double *)b->dl_tensor.data)[2] == 6 : *tsr_error(tsr) != '\0');
    if (b) b->deleter(b);
    tsr_release(name);
    tsr_release(dict);
    tsr_free(tsr);
    EXPECT(lent.deletions == 1);
    return b != NULL;
}

static void each_allocation_may_fail(Tsr *unused) {
    (void)unused;
    for (int64_t nth = 1;; nth++) {
        memory_fail_at(nth);
        bool worked = use_everything();
        if (memory_fail_at(0) == 0) continue;
        EXPECT(worked && nth > 20);
        return;
    }
}

const Check value_checks[] = {
    {"values go in", values_go_in},
    {"values come out", values_come_out},
    {"errors leave the variables", errors_leave_the_variables},
    {"clearing forgets variables and Python", clearing_forgets_variables_and_python},
    {"each allocation may fail", each_allocation_may_fail},
    {0},
};
