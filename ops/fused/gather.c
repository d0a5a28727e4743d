/* A run of row-major positions is a few boxes: part of a row, whole rows, whole planes, and down
 * again. Each is one strided copy, so short inner axes cost no division per row. */
#include "ops/fused/gather.h"

#include "ops/copy_box.h"

#include <stdlib.h>

/* Bytes between elements. Past this, most of each cache line goes unused. */
enum { WIDEST_PREFETCHED = 32 };

_Static_assert(PLAN_REGISTER_BYTES >= PLAN_BLOCK * MAX_ELEMENT_SIZE + SPREAD_SLACK,
               "room to spread");

typedef struct {
    const char *data;
    const PlanAxis *axes; /* Innermost first. */
    int axis_count, element_size;
    bool is_written; /* Copies go from the block into it. */
} StridedLeaf;

/* Some processors take several times longer to divide 64 bits than 32. */
static inline int64_t quotient(int64_t a, int64_t b) {
    return a < b ? 0 : a <= UINT32_MAX ? (uint32_t)a / (uint32_t)b : a / b;
}

static const char *locate(const StridedLeaf *layout, int64_t position, int64_t *index) {
    const char *element = layout->data;
    for (int i = 0; i < layout->axis_count; i++) {
        int64_t size = layout->axes[i].size, outer = quotient(position, size);
        index[i] = position - outer * size;
        position = outer;
        element += index[i] * layout->axes[i].stride;
    }
    return element;
}

/* Copies the largest box of at most `count` elements that starts at `index`. Returns its volume. */
static int64_t copy_next_box(const StridedLeaf *layout, const char *element, const int64_t *index,
                             int64_t count, char *block) {
    CopyAxis box[MAX_AXES];
    int64_t volume = 1;
    int rank = 0;
    for (bool whole = true; whole && rank < layout->axis_count && volume <= count; rank++) {
        PlanAxis axis = layout->axes[rank];
        int64_t extent = min_int(axis.size - index[rank], rank ? quotient(count, volume) : count);
        int64_t packed = volume * layout->element_size;
        box[rank] = layout->is_written ? (CopyAxis){extent, axis.stride, packed}
                                       : (CopyAxis){extent, packed, axis.stride};
        volume *= extent;
        whole = extent == axis.size;
    }
    copy_box(layout->element_size, layout->is_written ? (char *)element : block,
             layout->is_written ? block : element, box, rank);
    return volume;
}

static void copy_boxes(const StridedLeaf *layout, int64_t start, int64_t count, char *block) {
    int64_t index[MAX_AXES];
    for (int64_t done = 0; done < count;) {
        const char *element = locate(layout, start + done, index);
        done += copy_next_box(layout, element, index, count - done,
                              block + done * layout->element_size);
    }
}

/* The sequence that holds a packed row. Searches outward from a guess, which is usually close. */
static int64_t find_sequence(const Tensor *offsets, int64_t row, int64_t guess) {
    const int64_t *starts = (const void *)offsets->data;
    int64_t low = starts[guess] <= row ? guess : 0, reach = 64, last = offsets->size - 1;
    while (low + reach < last && starts[low + reach] <= row) {
        low += reach;
        reach *= 2;
    }
    for (int64_t span = min_int(reach, last - low); span > 1; span -= span / 2) {
        low += starts[low + span / 2] <= row ? span / 2 : 0;
    }
    return low;
}

static void expand(const Plan *plan, StridedLeaf layout, PlanScratch *scratch, int64_t start,
                   int64_t count, char *to) {
    PlanAxis axes[MAX_AXES], time = layout.axes[layout.axis_count - 1];
    int64_t step_size = quotient(plan->size, time.size);
    scratch->sequence = find_sequence(plan->offsets, quotient(start, step_size), scratch->sequence);
    const int64_t *ends =
        (const int64_t *)(const void *)plan->offsets->data + scratch->sequence + 1;
    layout.data += scratch->sequence * time.stride;
    if (step_size == 1 || (layout.axis_count == 2 && layout.axes[0].stride == 0)) {
        move_kernels()->spread(layout.element_size, to, layout.data, time.stride, ends, step_size,
                               start, count);
        return;
    }
    for (int i = 0; i < layout.axis_count; i++) axes[i] = layout.axes[i];
    axes[layout.axis_count - 1].stride = 0;
    layout.axes = axes;
    for (int64_t done = 0; done < count; layout.data += time.stride) {
        int64_t end = min_int(*ends++ * step_size - start, count);
        copy_boxes(&layout, start + done, end - done, to + done * layout.element_size);
        done = end;
    }
}

static inline StridedLeaf layout_of(const Plan *plan, const PlanStep *step) {
    return (StridedLeaf){step->data, plan->axes + step->first_axis, step->axis_count,
                         step->element_size, false};
}

const char *gather_address(const Plan *plan, const PlanStep *step, int64_t position) {
    int64_t index[MAX_AXES];
    StridedLeaf layout = layout_of(plan, step);
    return locate(&layout, position, index);
}

const void *gather_block(const Plan *plan, const PlanStep *step, PlanScratch *scratch,
                         int64_t start, int64_t count) {
    StridedLeaf layout = layout_of(plan, step);
    char *to = scratch->registers[step->destination];
    if (count == 0) return to;
    if (step->kind == STEP_EXPAND) {
        expand(plan, layout, scratch, start, count, to);
        return to;
    }
    const PlanAxis row = layout.axes[0];
    int64_t index[MAX_AXES], spacing = llabs(row.stride);
    const char *from = locate(&layout, start, index);
    if (scratch->ahead && spacing <= WIDEST_PREFETCHED && is_worth_prefetching(plan, step)) {
        int64_t lowest = scratch->ahead + (row.stride < 0 ? count : 0);
        prefetch_bytes(from, lowest * row.stride, count * spacing);
    }
    if (count > row.size - index[0]) {
        int64_t done = copy_next_box(&layout, from, index, count, to);
        copy_boxes(&layout, start + done, count - done, to + done * layout.element_size);
        return to;
    }
    if (row.stride == layout.element_size) return from;
    copy_box(layout.element_size, to, from, &(CopyAxis){count, layout.element_size, row.stride}, 1);
    return to;
}

int merged_axes(const Tensor *x, PlanAxis *axes) {
    int last = 0;
    axes[0] = (PlanAxis){1, dtype_size(x->dtype)};
    for (int axis = x->ndim - 1; axis >= 0; axis--) {
        if (x->shape[axis] == 1) continue;
        if (axes[last].size > 1 && x->strides[axis] == axes[last].size * axes[last].stride) {
            axes[last].size *= x->shape[axis];
        } else {
            last += axes[last].size > 1;
            axes[last] = (PlanAxis){x->shape[axis], x->strides[axis]};
        }
    }
    return last + 1;
}

/* The last kernel writes each row of the target. */
static void write_rows(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t end,
                       const StridedLeaf *target) {
    const PlanAxis row = target->axes[0], plane = target->axes[1];
    const bool takes_many = row.size == plan->row_length && plan_runs_whole_rows(scratch);
    while (start < end) {
        int64_t index[MAX_AXES];
        char *to = (char *)locate(target, start, index);
        int64_t rows =
            index[0] ? 0 : min_int(plane.size - index[1], quotient(end - start, row.size));
        if (takes_many) {
            plan_write_rows(plan, scratch, start, rows, to, plane.stride);
        } else {
            for (int64_t i = 0; i < rows; i++)
                plan_write(plan, scratch, start + i * row.size, row.size, to + i * plane.stride);
        }
        int64_t part = rows ? 0 : min_int(row.size - index[0], end - start);
        plan_write(plan, scratch, start, part, to);
        start += rows * row.size + part;
    }
}

void scatter_plan(const Plan *plan, PlanScratch *scratch, int64_t start, int64_t count, char *data,
                  const PlanAxis *axes, int axis_count) {
    enum { LONG_ROW = 96 };
    const StridedLeaf target = {data, axes, axis_count, plan->steps[plan->outputs[0]].element_size,
                                true};
    if (axes[0].stride == target.element_size && axis_count > 1 &&
        axes[0].size >= (plan->row_length ? min_int(plan->row_length, LONG_ROW) : LONG_ROW)) {
        write_rows(plan, scratch, start, start + count, &target);
        return;
    }
    char *block = scratch->registers[PLAN_REGISTERS];
    for (int64_t done = 0, length; done < count; done += length) {
        length = min_int(count - done, scratch->pace);
        plan_write(plan, scratch, start + done, length, block);
        copy_boxes(&target, start + done, length, block);
    }
}

int64_t plan_reuse_distance(const Plan *plan) {
    enum { CACHE_LINE = 64 };
    if (plan->size == 0) return 0;
    for (const PlanStep *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        if (step->kind != STEP_GATHER || step->axis_count < 2) continue;
        const PlanAxis *axes = plan->axes + step->first_axis;
        int64_t distance = 1;
        for (int i = 0; i < step->axis_count && axes[i].stride != 0; distance *= axes[i++].size) {
            if (llabs(axes[i].stride) >= CACHE_LINE) continue;
            if (distance > TILE_COLUMNS) return distance;
            break;
        }
    }
    return 0;
}
