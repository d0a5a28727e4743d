/* A formula compiled to a short list of kernel calls over blocks that stay in L1. A consumer
 * compiles a plan, then asks for any blocks of its outputs, in any order, from any thread. */
#ifndef TSR_OPS_FUSED_PLAN_H
#define TSR_OPS_FUSED_PLAN_H

#include "ops/fused/formula.h"
#include "ops/fused/kernel.h"

/* In elements. Only a store of narrow dtypes runs blocks of more than PLAN_BLOCK. */
enum { PLAN_BLOCK = 512, PLAN_LONGEST_BLOCK = 2048, PLAN_MAX_OUTPUTS = 2 };

enum {
    PLAN_MAX_STEPS = 240,
    PLAN_MAX_AXES = PLAN_MAX_OUTPUTS * MAX_OPERANDS * MAX_AXES,
    PLAN_REGISTERS = 12,
    /* The odd lines spread the registers over the cache's sets. */
    PLAN_REGISTER_BYTES = PLAN_BLOCK * MAX_ELEMENT_SIZE + 17 * 64
};

typedef enum {
    STEP_READ,   /* A tensor that is contiguous, or whose rows are, used where it lies. */
    STEP_SINGLE, /* One number, or one for each row, for a kernel that takes it as such. */
    STEP_GATHER, /* A strided or broadcast tensor, copied to a register. */
    STEP_EXPAND, /* The same, with one entry for each sequence of a batch. */
    STEP_COMPUTE /* A kernel call. */
} StepKind;

typedef struct {
    int64_t size, stride;
} PlanAxis;

typedef struct {
    const Formula *source; /* Has the step's dtype, and its operation or tensor. */
    union {
        const char *data;
        Kernel kernel;
    };
    int64_t row_stride; /* Of a STEP_READ or STEP_SINGLE, in a plan that follows rows. */
    uint8_t kind, element_size;
    bool is_joined; /* A STEP_COMPUTE that the plan's `loops` run, with any earlier blocks. */
    uint8_t operands[MAX_OPERANDS]; /* Earlier steps. A kernel of fewer operands repeats one. */
    uint8_t last_use, destination;  /* A step, and a register. */
    uint8_t first_axis, axis_count; /* Of the plan's axes, innermost first. */
} PlanStep;

/* Compiled code for a hot plan, in which one loop does the work of several kernels. */
typedef void (*JoinedLoops)(int step, const void *const *blocks, void *out, int64_t count);

/* A plan and its scratch live on the consumer's stack, and need no initialiser. Each thread has its
 * own scratch. */
typedef struct Plan {
    int64_t size;          /* Elements in each output. */
    const Tensor *offsets; /* NULL unless the outputs are batches. */
    /* Unless 0, no kernel runs past the end of a row of this length. Within a plane of so many
     * rows, each operand's are evenly spaced. */
    int64_t row_length, plane_rows;
    JoinedLoops loops;
    int step_count, axis_count, output_count;
    uint8_t outputs[PLAN_MAX_OUTPUTS];
    PlanStep steps[PLAN_MAX_STEPS];
    PlanAxis axes[PLAN_MAX_AXES];
} Plan;

typedef struct PlanScratch {
    int64_t sequence; /* Where the last block of a batch began. */
    int64_t pace;     /* The length of block that runs fastest. */
    int64_t ahead;    /* While a block runs, the one so many elements on is prefetched, unless 0. */
    int64_t row_length;                 /* The plan's. */
    int64_t row, row_start, first_row;  /* Of the last block, and of its plane. */
    const char *planes[PLAN_MAX_STEPS]; /* Where that plane starts in each operand. */
    _Alignas(64) char registers[PLAN_REGISTERS + PLAN_MAX_OUTPUTS][PLAN_REGISTER_BYTES];
} PlanScratch;

/* Compiles formulas of one shape, none a selection. Borrows them, and they must outlive the plan,
 * which needs no freeing. Until it has run, build nothing more on them, since that may replace a
 * part by its value. A batch is walked as its packed steps. */
bool plan_compile(Context *ctx, Plan *plan, Formula *const *outputs, int count);

/* Readies a scratch for walking a plan forward. */
void plan_begin(const Plan *plan, PlanScratch *scratch);

/* How many of `count` elements from `start` to run as one block. */
static inline int64_t plan_stretch(PlanScratch *scratch, int64_t start, int64_t count) {
    const int64_t length = scratch->row_length;
    count = min_int(count, scratch->pace);
    if (!length) return count;
    if (start == scratch->row_start + length) {
        scratch->row++;
    } else if ((uint64_t)(start - scratch->row_start) > (uint64_t)length) {
        scratch->row = start / length;
    }
    scratch->row_start = scratch->row * length;
    return min_int(count, scratch->row_start + length - start);
}

/* Points blocks[i] at `count` <= PLAN_BLOCK contiguous elements of output i, from row-major
 * position `start`. They stay valid until the scratch is next used. Cannot fail. */
void plan_run(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count,
              const void **blocks);

/* Writes any number of elements of a plan's only output to `to`. An operand may overlap them
 * only element for element. */
void plan_write(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count, void *to);

/* The two sides of a selection, borrowed. */
Formula *selection_values(const Formula *selection);
Formula *selection_mask(const Formula *selection);

/* The tensor that a formula merely names, borrowed, or NULL if it computes something. */
Tensor *formula_leaf(const Formula *formula);

/* Whether formula_store_any_order would lay the value out in another order than row-major. If so,
 * `order` has the axes, from the slowest to the fastest. */
bool formula_memory_order(const Formula *formula, int *order);

#endif
