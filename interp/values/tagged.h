/* Text and dates as values: a VALUE_TAGGED holds codes (ops/tagged/tagged.h), and a VALUE_TAG is
 * its dtype. Neither counts as a number, a dtype or something that has_axes, so code that has not
 * heard of them refuses them. What moves data is written once, here and in interp/tagged/, and what
 * depends on the meaning of the codes is asked of their Family. */
#ifndef TSR_INTERP_VALUES_TAGGED_H
#define TSR_INTERP_VALUES_TAGGED_H

#include "interp/values/value.h"
#include "ops/tagged/tagged.h"

typedef struct Family {
    const char *kinds;  /* The letters of its tags. */
    const char *advice; /* The hint where numbers were expected. */

    /* The tag that a name such as "str" or "datetime64[D]" stands for, or NULL. */
    const Tag *(*tag_named)(const char *name);

    /* Any value that can mean elements of this family, such as a string or a list of them. With
     * `cast` the result has the tag, and numbers convert too, as in astype. Without it, the tag is
     * only that of the other operand. */
    Tagged *(*convert)(Context *ctx, Value value, const Tag *tag, bool cast);

    /* Replaces the parts, which the caller owns, by equal ones whose codes mean the same. */
    bool (*unify)(Context *ctx, int64_t count, Tagged **parts);

    /* The codes to write into `target` for the elements of `source`. */
    Tensor *(*codes_for)(Context *ctx, Tagged *target, Tagged *source);

    /* Numbers that sort and tie as the elements do. */
    Tensor *(*sort_keys)(Context *ctx, Tagged *x);

    /* Appends one element as a cell of a table shows it. */
    void (*spell)(Text *out, const Tagged *x, int64_t code);

    /* x.astype(dtype), for a dtype of numbers. */
    Value (*to_numbers)(Context *ctx, Tagged *x, DType dtype);

    /* Any elementwise operation but OP_COND. Some operand is of this family. */
    Value (*operate)(Context *ctx, OperationId id, const Value *operands);

    const struct Overload *overloads; /* See interp/tagged/overload.h. */
} Family;

/* interp/tagged/families.c. Ends in NULL. Where operands differ, the later family decides. */
extern const Family *const families[];

const Family *family_of(const Tag *tag);

/* The tag of a VALUE_TAG, or that a string or a function such as `str` names. Else NULL. */
const Tag *value_as_tag(Value value);

static inline Value value_tag(const Tag *tag) {
    return (Value){.kind = VALUE_TAG, .tag = tag};
}

static inline bool is_tagged(Value value) {
    return value.kind == VALUE_TAGGED;
}

static inline bool is_text(Value value) {
    return is_tagged(value) && value.tagged->vocabulary;
}

/* Dates or durations. */
static inline bool is_time(Value value) {
    return is_tagged(value) && !is_text(value);
}

static inline bool is_single_time(Value value) {
    return is_time(value) && value.tagged->codes->ndim == 0;
}

/* Such a value also does all that a list of strings does. */
static inline bool is_text_vector(Value value) {
    return is_text(value) && tensor_rank(value.tagged->codes) == 1;
}

/* The codes as a tensor or batch, borrowed. */
static inline Value codes_value(const Tagged *x) {
    return (Value){.kind = x->codes->offsets ? VALUE_BATCH : VALUE_TENSOR, .tensor = x->codes};
}

/* Consumes, and turns NULL into FAILED. Text with no axes becomes a string. */
Value value_of_tagged(Context *ctx, Tagged *x);

/* Consumes `codes`, which are numbers of any form that mean what the model's codes do. */
Value value_tagged_like(Context *ctx, const Tagged *model, Value codes);

/* The tag that decides among some values, or NULL if none is tagged. */
const Tag *leading_tag(int64_t count, const Value *values);

/* Converts values to the family of `tag`, with codes that mean the same in all. The caller releases
 * the parts, which start as NULL, also after a failure. */
bool values_unify(Context *ctx, const Tag *tag, int64_t count, const Value *values, Tagged **parts);

/* Consumes. A text vector becomes a list, and any other value stays as it is. */
Value value_untagged(Context *ctx, Value value);

/* The elements in nested lists, each as its family spells it. */
Value tagged_spelled(Context *ctx, const Tagged *x);

/* Item `position` of the first axis. */
Value tagged_row(Context *ctx, const Tagged *x, int64_t position);

/* x[items], and (*x)[items] = value, where the caller owns *x. A text vector becomes a list where
 * it is given what is not text. On failure *x keeps its value. */
Value tagged_subscript(Context *ctx, const Tagged *x, int count, const Value *items);
bool tagged_write(Context *ctx, Value *x, int count, const Value *items, Value value);

/* An elementwise operation, where some operand is tagged or cond chooses between strings. */
Value tagged_operate(Context *ctx, OperationId id, const Value *operands);

/* value_equal, where either side is tagged. */
bool tagged_equal(Context *ctx, Value a, Value b, bool *equal);

/* ---- Masks with a verdict ----
 * Two lists compare as wholes, and two text vectors by element. So that programs written for lists
 * keep working, their mask carries the whole answer in Value.plain, for where one bool is needed.
 */

enum { VERDICT_FALSE = 2, VERDICT_TRUE = 4 };

static inline bool has_verdict(Value value) {
    return value.kind == VALUE_TENSOR && value.plain >= VERDICT_FALSE;
}

/* The verdict of a mask that has one, and any other value as it is. Borrowed. */
static inline Value verdict_of(Value value) {
    return has_verdict(value) ? value_bool(value.plain == VERDICT_TRUE) : value;
}

/* Consumes the mask, which may be a formula. */
Value with_verdict(Context *ctx, Value mask, bool verdict);

#endif
