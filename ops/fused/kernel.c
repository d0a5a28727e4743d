/* The kernel files' lists, sorted into a table when an instruction set is first used. */
#include "ops/fused/kernel.h"

#include "ops/fused/plan.h"
#include "ops/kernels/elementwise.h"

#include <stdatomic.h>

_Static_assert((int)PLAN_LONGEST_BLOCK <= (int)KERNEL_MAX_COUNT,
               "a kernel must take a whole block");

typedef struct {
    _Atomic bool ready;
    const KernelEntry *operations[OP_COUNT][DTYPE_COUNT];
    const KernelEntry *casts[DTYPE_COUNT][DTYPE_COUNT];
} KernelTable;

static void add_list(KernelTable *table, const KernelList *list) {
    for (const KernelEntry *entry = list->entries; entry < list->entries + list->count; entry++) {
        if (entry->operation == OP_CAST) {
            table->casts[entry->dtype][entry->result] = entry;
        } else {
            table->operations[entry->operation][entry->dtype] = entry;
        }
    }
}

static __attribute__((cold, noinline)) void fill(KernelTable *table) {
#pragma omp critical(kernel_table)
    if (!table->ready) {
        add_list(table, elementwise_arithmetic());
        add_list(table, elementwise_cast());
        add_list(table, elementwise_complex());
        add_list(table, elementwise_logic());
        add_list(table, elementwise_math());
        table->ready = true;
    }
}

static inline const KernelTable *current_table(void) {
    static KernelTable tables[SIMD_LEVEL_COUNT];
    KernelTable *table = &tables[simd_level];
    if (UNLIKELY(!table->ready)) fill(table);
    return table;
}

const KernelEntry *kernel_find(OperationId id, DType dtype) {
    return current_table()->operations[id][dtype];
}

const KernelEntry *kernel_find_cast(DType from, DType to) {
    return current_table()->casts[from][to];
}

int kernel_cost(const KernelEntry *kernel) {
    OperationId id = kernel->operation;
    bool is_complex = dtype_is_complex(kernel->dtype);
    bool iterates = id == OP_FLOOR_DIVIDE || id == OP_REMAINDER || id == OP_FMOD ||
                    id == OP_POWER || id == OP_FLOAT_POWER || id == OP_GCD || id == OP_LCM;
    if (iterates || operations[id].typing == TYPING_FLOAT)
        return is_complex ? 200 : iterates ? 40 : 12;
    return is_complex ? 8 : 1;
}
