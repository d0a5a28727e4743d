/* Comparing and adding text. */
#include "interp/operators/operator.h"
#include "interp/text/text.h"
#include "interp/values/ordering.h"
#include "ops/base/comparison.h"
#include "ops/base/memory.h"
#include "ops/text/order.h"

static bool asks_equality(OperationId id) {
    return id == OP_EQUAL || id == OP_NOT_EQUAL;
}

static Value compare_with_string(Context *ctx, OperationId id, const Value *operands) {
    bool is_text_first = is_text(operands[0]);
    SCOPED_TAGGED x = text_trimmed(ctx, operands[!is_text_first].tagged);
    Bytes string = string_bytes(operands[is_text_first].string);
    if (!x) return FAILED;
    if (asks_equality(id)) {
        Value code = value_int(vocabulary_find(x->vocabulary, string));
        return apply_operation(ctx, id, (Value[]){codes_value(x), code});
    }
    SCOPED_MEMORY bool *outcomes = memory_alloc(ctx, x->vocabulary->count, sizeof *outcomes);
    for (int64_t code = 0; outcomes && code < x->vocabulary->count; code++) {
        Bytes own = vocabulary_string(x->vocabulary, code);
        int order = is_text_first ? bytes_order(own, string) : bytes_order(string, own);
        outcomes[code] = comparison_outcome(id, order);
    }
    return value_of_tensor(outcomes ? codes_look_up(ctx, x->codes, DTYPE_BOOL, outcomes) : NULL);
}

/* The order of two vectors as wholes. They share a vocabulary. */
static bool order_of_vectors(Context *ctx, Tagged *const *sides, int *order) {
    int64_t lengths[] = {sides[0]->codes->size, sides[1]->codes->size}, position;
    int64_t common = min_int(lengths[0], lengths[1]);
    SCOPED_TENSOR a = tensor_narrow(ctx, sides[0]->codes, 0, 0, common);
    SCOPED_TENSOR b = a ? tensor_narrow(ctx, sides[1]->codes, 0, 0, common) : NULL;
    if (!b || !formula_find(
                  ctx, formula_binary(ctx, OP_NOT_EQUAL, formula_of(ctx, a), formula_of(ctx, b)),
                  &position))
        return false;
    *order = position < 0
                 ? (lengths[0] > lengths[1]) - (lengths[0] < lengths[1])
                 : bytes_order(text_element(sides[0], position), text_element(sides[1], position));
    return true;
}

static Value compare_elements(Context *ctx, OperationId id, Tagged *const *sides) {
    if (asks_equality(id))
        return apply_operation(ctx, id, (Value[]){codes_value(sides[0]), codes_value(sides[1])});
    const int32_t *ranks = vocabulary_ranks(ctx, sides[0]->vocabulary);
    SCOPED_TENSOR a = ranks ? codes_look_up(ctx, sides[0]->codes, DTYPE_INT32, ranks) : NULL;
    SCOPED_TENSOR b = a ? codes_look_up(ctx, sides[1]->codes, DTYPE_INT32, ranks) : NULL;
    return value_of_formula(b ? formula_binary(ctx, id, formula_of(ctx, a), formula_of(ctx, b))
                              : NULL);
}

static Value compare_texts(Context *ctx, OperationId id, Tagged *const *sides) {
    if (tensor_rank(sides[0]->codes) != 1 || tensor_rank(sides[1]->codes) != 1)
        return compare_elements(ctx, id, sides);
    int order = 0;
    if (!order_of_vectors(ctx, sides, &order)) return FAILED;
    bool verdict = comparison_outcome(id, order);
    if (sides[0]->codes->size != sides[1]->codes->size) return value_bool(verdict);
    return with_verdict(ctx, compare_elements(ctx, id, sides), verdict);
}

/* One number for each pair of codes, broadcast: the left one in its upper half. */
static Tensor *paired_codes(Context *ctx, const Tagged *a, const Tagged *b) {
    Formula *upper = formula_binary(ctx, OP_LEFT_SHIFT,
                                    formula_cast(ctx, formula_of(ctx, a->codes), DTYPE_INT64),
                                    formula_of_scalar(ctx, scalar_int(32)));
    return formula_store(ctx, formula_binary(ctx, OP_ADD, upper, formula_of(ctx, b->codes)));
}

enum { REMEMBERED_BITS = 12 };

/* Pairs mostly repeat, so the latest are remembered. The zeros that it starts with are right, since
 * "" + "" is "". */
typedef struct {
    int64_t pair;
    int32_t code;
} Sum;

static Value add_texts(Context *ctx, const Tagged *a, const Tagged *b) {
    SCOPED_TENSOR pairs = paired_codes(ctx, a, b);
    SCOPED_TENSOR codes = pairs ? tensor_new(ctx, DTYPE_INT32, pairs->ndim, pairs->shape) : NULL;
    SCOPED_VOCABULARY sums = codes ? vocabulary_new(ctx) : NULL;
    SCOPED_MEMORY Sum *recent =
        sums ? memory_zeroed(ctx, 1 << REMEMBERED_BITS, sizeof *recent) : NULL;
    SCOPED_TEXT joined = {0};
    if (!recent) return FAILED;
    for (int64_t i = 0; i < pairs->size; i++) {
        int64_t pair = tensor_get(pairs, i).integer;
        Sum *sum = &recent[pair * 0x9e3779b97f4a7c15U >> (64 - REMEMBERED_BITS)];
        if (sum->pair != pair) {
            joined.length = 0;
            text_append(&joined, vocabulary_string(a->vocabulary, pair >> 32));
            text_append(&joined, vocabulary_string(b->vocabulary, (uint32_t)pair));
            if (!text_check(ctx, &joined) || !keep_going(ctx)) return FAILED;
            *sum = (Sum){pair, vocabulary_add(ctx, sums, bytes_of_text(&joined))};
            if (sum->code == NO_CODE) return FAILED;
        }
        codes_of(codes)[i] = sum->code;
    }
    vocabulary_shrink(sums);
    return value_of_tagged(ctx,
                           text_new(ctx, batch_from_offsets(ctx, codes, pairs->offsets), sums));
}

typedef struct {
    Context *ctx;
    const Value *operands;
} Affixing;

static Value add_affix(void *state, Value string) {
    const Affixing *affixing = state;
    const Value *operands = affixing->operands;
    return apply_operator(affixing->ctx, OP_ADD, is_text(operands[0]) ? string : operands[0],
                          is_text(operands[1]) ? string : operands[1]);
}

static Value add(Context *ctx, const Value *operands) {
    if (operands[0].kind == VALUE_STRING || operands[1].kind == VALUE_STRING) {
        Tagged *x = operands[operands[0].kind == VALUE_STRING].tagged;
        return text_each(ctx, x, add_affix, &(Affixing){ctx, operands});
    }
    SCOPED_TAGGED a = value_to_text(ctx, operands[0]);
    SCOPED_TAGGED b = a ? value_to_text(ctx, operands[1]) : NULL;
    return b ? add_texts(ctx, a, b) : FAILED;
}

static Value as_lists(Context *ctx, OperationId id, const Value *operands) {
    SCOPED_VALUE a = value_untagged(ctx, value_retain(operands[0]));
    SCOPED_VALUE b = failed(a) ? FAILED : value_untagged(ctx, value_retain(operands[1]));
    return failed(b) ? FAILED : apply_operator(ctx, id, a, b);
}

static Value compare(Context *ctx, OperationId id, const Value *operands) {
    Value own = operands[!is_text(operands[0])], other = operands[is_text(operands[0])];
    if (other.kind == VALUE_STRING) return compare_with_string(ctx, id, operands);
    if (is_none(other) && asks_equality(id)) return value_bool(id == OP_NOT_EQUAL);
    bool is_pythons = is_string_list(other) && other.list->shared;
    if (is_text_vector(own) && !is_text(other) && !has_axes(other) && !is_pythons)
        return as_lists(ctx, id, operands);
    Tagged *sides[2] = {0};
    Value result =
        values_unify(ctx, &text_tag, 2, operands, sides) ? compare_texts(ctx, id, sides) : FAILED;
    tagged_release(sides[0]);
    tagged_release(sides[1]);
    return result;
}

Value text_operate(Context *ctx, OperationId id, const Value *operands) {
    if (id >= OP_EQUAL && id <= OP_GREATER_EQUAL) return compare(ctx, id, operands);
    if (id == OP_ADD) return add(ctx, operands);
    if (id == OP_REMAINDER && operands[0].kind == VALUE_STRING && is_text_vector(operands[1]))
        return as_lists(ctx, id, operands);
    fail(ctx, "%s is not defined for text", operation_name(id).text);
    hint(ctx, "%s",
         id == OP_ISNAN ? "missing text is \"\", so x == \"\" finds it"
                        : family_of(&text_tag)->advice);
    return FAILED;
}
