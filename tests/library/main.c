#include "tests/library/checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void give_up(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: expected %s\n", file, line, what);
    exit(1);
}

bool holds(Tsr *tsr, const char *code) {
    TsrValue *result = tsr_run(tsr, code);
    if (!result) fprintf(stderr, "%s\n", tsr_error(tsr));
    bool truth = result && tsr_kind(result) == TSR_BOOL && tsr_as_int(result);
    tsr_release(result);
    return truth;
}

bool refused(Tsr *tsr, const void *result, const char *words) {
    if (!result && strstr(tsr_error(tsr), words)) return true;
    fprintf(stderr, "%s\n", result ? "there is a result" : tsr_error(tsr));
    return false;
}

static void count_deletion(DLManagedTensorVersioned *managed) {
    ((Lent *)managed)->deletions++;
}

DLManagedTensorVersioned *lend(Lent *lent, const void *data, int code, int bits, int64_t count) {
    DLTensor vector = {.data = (void *)data,
                       .device = {kDLCPU, 0},
                       .ndim = 1,
                       .dtype = {(uint8_t)code, (uint8_t)bits, 1},
                       .shape = lent->shape};
    *lent = (Lent){.managed = {{1, 1}, NULL, count_deletion, 0, vector}, .shape = {count}};
    return &lent->managed;
}

int main(int argc, char **argv) {
    const Check *const groups[] = {value_checks, tensor_checks, guest_checks, NULL};
    for (const Check *const *group = groups; *group; group++) {
        for (const Check *check = *group; check->name; check++) {
            if (argc < 2) puts(check->name);
            if (argc < 2 || strcmp(check->name, argv[1]) != 0) continue;
            Tsr *tsr = tsr_new();
            check->run(tsr);
            tsr_free(tsr);
            return 0;
        }
    }
    return argc < 2 ? 0 : 2;
}
