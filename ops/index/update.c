/* x[index] op= operand. When no element is named twice, this is a read, one formula and a write.
 * Otherwise sums accumulate in place, and any other operation takes the picks in groups that are
 * free of repeats. */
#include "ops/base/memory.h"
#include "ops/fused/plan.h"
#include "ops/index/region.h"
#include "ops/offsets.h"

typedef struct {
    Tensor *x;
    OperationId op;
    bool plain;
} Update;

static Scalar operand_scalar(const Update *update, const Tensor *operand) {
    Scalar value = tensor_get(operand, 0);
    value.plain = update->plain;
    return value;
}

static Formula *updated_formula(Context *ctx, const Update *update, Tensor *old, Tensor *operand) {
    Formula *change = update->plain ? formula_of_scalar(ctx, operand_scalar(update, operand))
                                    : formula_of(ctx, operand);
    return formula_binary(ctx, update->op, formula_of(ctx, old), change);
}

/* A result of the target's own dtype always fits, so it needs no temporary. */
static bool can_write_over(const Tensor *target, const Formula *updated) {
    return formula_dtype(updated) == target->dtype && !formula_leaf(updated);
}

static bool update_element(Context *ctx, const Update *update, char *element, Tensor *operand) {
    DType dtype = update->x->dtype;
    Scalar operands[] = {scalar_load(dtype, element), operand_scalar(update, operand)}, result;
    if (!operation_on_scalars(ctx, update->op, operands, &result)) return false;
    if (!scalar_check_fits(ctx, result, dtype)) return false;
    scalar_store(result, dtype, element);
    return true;
}

static bool update_distinct(Context *ctx, const Update *update, const Region *region,
                            Tensor *operand) {
    SCOPED_TENSOR old = region_read(ctx, region, update->x);
    if (!old) return false;
    Formula *updated = updated_formula(ctx, update, old, operand);
    if (updated && region_is_view(region) && can_write_over(old, updated)) {
        return formula_write_over(ctx, old, updated);
    }
    SCOPED_TENSOR result = formula_store(ctx, updated);
    SCOPED_TENSOR converted = result ? tensor_cast_exact(ctx, result, update->x->dtype) : NULL;
    SCOPED_TENSOR values = converted ? region_spread(ctx, region, converted) : NULL;
    if (values) region_store(ctx, region, update->x, values);
    return values != NULL;
}

/* Whether the update is a sum in x's own dtype, which cannot fail half way. */
static bool is_plain_sum(const Update *update, const Tensor *operand) {
    DType dtype = update->x->dtype;
    DType result = update->plain ? dtype_promote_plain(dtype, operand->dtype)
                                 : dtype_promote(dtype, operand->dtype);
    bool adds = update->op == OP_ADD || update->op == OP_SUBTRACT;
    return adds && result == dtype && region_can_add(dtype);
}

static bool accumulate(Context *ctx, const Update *update, const Region *region, Tensor *operand) {
    Tensor *terms = tensor_cast_exact(ctx, operand, update->x->dtype);
    if (terms && update->op == OP_SUBTRACT) {
        SCOPED_TENSOR positive = terms;
        terms = formula_store(ctx, formula_unary(ctx, OP_NEGATIVE, formula_of(ctx, positive)));
    }
    SCOPED_TENSOR values = terms ? region_spread(ctx, region, terms) : NULL;
    tensor_release(terms);
    if (values) region_add(ctx, region, update->x, values);
    return values != NULL;
}

/* ---- Any operation, with repeats ---- */

enum { GROUP_BITS = 12, GROUP_SLOTS = 1 << GROUP_BITS };

/* The end of a group of picks from `begin` that names nothing twice. `seen` holds for each hash one
 * more than the last pick that had it; two picks of one hash merely end the group early. */
static int64_t group_end(const Picks *picks, int64_t begin, int64_t *seen) {
    const int64_t *positions = integers_of(picks->positions);
    int64_t end = begin;
    for (; end < picks->positions->size; end++) {
        int64_t position = positions[end] + (positions[end] < 0 ? picks->extent : 0);
        int64_t *slot = &seen[(uint64_t)position * 0x9e3779b97f4a7c15U >> (64 - GROUP_BITS)];
        if (*slot > begin) break;
        *slot = end + 1;
    }
    return end;
}

/* The region with its picked axes merged into one, and likewise the axes within a pick. */
static bool flatten_region(Context *ctx, const Region *region, DType dtype, Region *flat) {
    *flat = *region;
    int picked = region->outer_ndim;
    int64_t runs = region->within ? region->within->size : 1;
    if (!check_axis_count(ctx, picked + 2)) return false;
    flat->layout.ndim = picked + 2;
    flat->layout.shape[picked] = region->picks.positions->size;
    flat->layout.shape[picked + 1] = runs * region->run / dtype_size(dtype);
    return true;
}

static Tensor *flatten_operand(Context *ctx, const Region *region, const Region *flat,
                               Tensor *operand) {
    if (operand->ndim == 0) return tensor_retain(operand);
    SCOPED_TENSOR full = tensor_broadcast(ctx, operand, region->layout.ndim, region->layout.shape);
    return full ? tensor_reshape(ctx, full, flat->layout.ndim, flat->layout.shape) : NULL;
}

static bool update_groups(Context *ctx, const Update *update, const Region *region,
                          Tensor *operand) {
    Region group;
    if (!flatten_region(ctx, region, update->x->dtype, &group)) return false;
    SCOPED_TENSOR operands = flatten_operand(ctx, region, &group, operand);
    SCOPED_TENSOR positions = operands ? tensor_flatten(ctx, region->picks.positions) : NULL;
    SCOPED_MEMORY int64_t *seen = positions ? memory_zeroed(ctx, GROUP_SLOTS, sizeof *seen) : NULL;
    if (!seen) return false;
    for (int64_t begin = 0, count; begin < positions->size; begin += count) {
        count = group_end(&region->picks, begin, seen) - begin;
        SCOPED_TENSOR picked = tensor_narrow(ctx, positions, 0, begin, count);
        SCOPED_TENSOR part = operands->ndim
                                 ? tensor_narrow(ctx, operands, group.outer_ndim, begin, count)
                                 : tensor_retain(operands);
        group.picks.positions = picked;
        group.layout.shape[group.outer_ndim] = count;
        if (!picked || !part || !keep_going(ctx)) return false;
        if (!update_distinct(ctx, update, &group, part)) return false;
    }
    return true;
}

static bool update_repeated(Context *ctx, const Update *update, const Region *region,
                            Tensor *operand) {
    SCOPED_TENSOR old = region_read(ctx, region, update->x);
    if (!old) return false;
    if (update_groups(ctx, update, region, operand)) return true;
    region_scatter(ctx, region, update->x, old);
    return false;
}

/* Whether the positions only rise, as those from where or arange do. */
static bool positions_ascend(const Picks *picks) {
    const int64_t *positions = integers_of(picks->positions);
    for (int64_t i = 0; i < picks->positions->size; i++) {
        if (positions[i] <= (i ? positions[i - 1] : -1)) return false;
    }
    return true;
}

static bool update_region(Context *ctx, const Update *update, Region *region, Tensor *operand) {
    SCOPED_TENSOR aligned = region_align(ctx, region, operand);
    if (!aligned || !picks_check(ctx, &region->picks)) return false;
    if (region_is_view(region)) {
        if (region->layout.ndim > 0) return update_distinct(ctx, update, region, aligned);
        return update_element(ctx, update, update->x->data + region->offset, aligned);
    }
    if (is_plain_sum(update, aligned)) return accumulate(ctx, update, region, aligned);
    if (!region->picks.distinct && !picks_list_all(ctx, &region->picks)) return false;
    region->picks.distinct = region->picks.distinct || positions_ascend(&region->picks);
    return region->picks.distinct ? update_distinct(ctx, update, region, aligned)
                                  : update_repeated(ctx, update, region, aligned);
}

bool index_update(Context *ctx, Tensor **x, const Index *index, OperationId op, Tensor *operand,
                  bool plain) {
    SCOPED_TENSOR held = tensor_retain(operand); /* In case it is x itself. */
    if (!tensor_make_writable(ctx, x)) return false;
    Update update = {*x, op, plain};
    Tensor *mask = held->ndim == 0 ? lone_tensor(index) : NULL;
    if (mask && is_element_mask(STORED(*x), STORED(mask))) {
        Formula *updated = updated_formula(ctx, &update, *x, held);
        if (!updated) return false;
        if (tensor_is_contiguous(*x) && can_write_over(*x, updated))
            return mask_write(ctx, x, formula_of(ctx, mask), updated);
        formula_release(updated);
    }
    Region region;
    bool ok = region_resolve(ctx, &region, *x, index) && update_region(ctx, &update, &region, held);
    region_clear(&region);
    return ok;
}
