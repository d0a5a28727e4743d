#include "interp/values/tagged.h"

#include "interp/values/function.h"
#include "ops/reduce/reduce.h"
#include "ops/text/build.h"

const Family *family_of(const Tag *tag) {
    const Family *const *family = families;
    while (!strchr((*family)->kinds, tag->kind)) family++;
    return *family;
}

const Tag *value_as_tag(Value value) {
    if (value.kind == VALUE_TAG) return value.tag;
    if (value.kind != VALUE_STRING && value.kind != VALUE_BUILTIN) return NULL;
    const char *name =
        value.kind == VALUE_STRING ? value.string->bytes : public_name(function_name(value));
    const Tag *tag = NULL;
    for (const Family *const *family = families; *family && !tag; family++)
        tag = (*family)->tag_named(name);
    return tag;
}

Value value_of_tagged(Context *ctx, Tagged *x) {
    if (!x) return FAILED;
    if (!x->vocabulary || x->codes->ndim > 0) return (Value){.kind = VALUE_TAGGED, .tagged = x};
    SCOPED_TAGGED single = x;
    Bytes string = text_element(single, 0);
    return value_string_bytes(ctx, string.start, string.length);
}

Value value_tagged_like(Context *ctx, const Tagged *model, Value codes) {
    SCOPED_VALUE owned = codes;
    Tensor *stored = value_to_array_as(ctx, owned, model->tag->storage);
    return value_of_tagged(ctx, tagged_like(ctx, model, stored));
}

const Tag *leading_tag(int64_t count, const Value *values) {
    const Tag *tag = NULL;
    for (int64_t i = 0; i < count && (!tag || tag == &text_tag); i++) {
        if (is_tagged(values[i])) tag = values[i].tagged->tag;
    }
    return tag;
}

bool values_unify(Context *ctx, const Tag *tag, int64_t count, const Value *values,
                  Tagged **parts) {
    const Family *family = family_of(tag);
    for (int64_t i = 0; i < count; i++) {
        if (!(parts[i] = family->convert(ctx, values[i], tag, false))) return false;
    }
    return family->unify(ctx, count, parts);
}

Value value_untagged(Context *ctx, Value value) {
    if (!is_text_vector(value)) return value;
    SCOPED_VALUE vector = value;
    return tagged_spelled(ctx, vector.tagged);
}

/* ---- Spelling ---- */

enum { REMEMBERED = 256 };

typedef struct {
    Context *ctx;
    const Tagged *x;
    int64_t position;
    Text spelling;
    struct {
        int64_t code;
        Value string; /* Borrowed from the lists being made. */
    } recent[REMEMBERED];
} Speller;

/* A column of labels repeats a few strings, which are then shared. */
static Value next_spelled(Speller *speller) {
    int64_t code = tagged_code(speller->x, speller->position++);
    __auto_type recent = &speller->recent[(uint64_t)code % REMEMBERED];
    if (recent->string.kind == VALUE_STRING && recent->code == code)
        return value_retain(recent->string);
    speller->spelling.length = 0;
    family_of(speller->x->tag)->spell(&speller->spelling, speller->x, code);
    recent->code = code;
    return recent->string = value_of_text(speller->ctx, &speller->spelling);
}

/* Axis -1 is that of a batch's sequences. */
static Value spelled_axis(Speller *speller, int axis, int64_t length) {
    const Tensor *codes = speller->x->codes;
    if (axis == codes->ndim) return next_spelled(speller);
    SCOPED_VALUE list = list_new(speller->ctx, length);
    for (int64_t i = 0; !failed(list) && i < length; i++) {
        int64_t inner = axis < 0 ? batch_offsets(codes)[i + 1] - batch_offsets(codes)[i]
                        : axis + 1 < codes->ndim ? codes->shape[axis + 1]
                                                 : 0;
        if (!keep_going(speller->ctx) ||
            !list_push(speller->ctx, list, spelled_axis(speller, axis + 1, inner)))
            return FAILED;
    }
    return value_retain(list);
}

Value tagged_spelled(Context *ctx, const Tagged *x) {
    Speller speller = {.ctx = ctx, .x = x};
    int64_t length = x->codes->ndim ? tensor_shape(x->codes).sizes[0] : 0;
    Value spelled = spelled_axis(&speller, tensor_is_batch(x->codes) ? -1 : 0, length);
    text_free(&speller.spelling);
    return spelled;
}

/* ---- Operations ---- */

static Value choose(Context *ctx, const Value *operands) {
    const Tag *tag = leading_tag(2, operands + 1);
    Tagged *sides[2] = {0};
    Value chosen = FAILED;
    if (values_unify(ctx, tag ? tag : &text_tag, 2, operands + 1, sides)) {
        Formula *flag = value_to_formula(ctx, operands[0]);
        Formula *codes = flag ? formula_cond(ctx, flag, formula_of(ctx, sides[0]->codes),
                                             formula_of(ctx, sides[1]->codes))
                              : NULL;
        chosen = value_tagged_like(ctx, sides[0], value_of_formula(codes));
    }
    tagged_release(sides[0]);
    tagged_release(sides[1]);
    return chosen;
}

Value tagged_operate(Context *ctx, OperationId id, const Value *operands) {
    if (id == OP_COND) return choose(ctx, operands);
    return family_of(leading_tag(operations[id].arity, operands))->operate(ctx, id, operands);
}

Value with_verdict(Context *ctx, Value mask, bool verdict) {
    Value stored = value_force(ctx, mask);
    if (stored.kind == VALUE_TENSOR) stored.plain = verdict ? VERDICT_TRUE : VERDICT_FALSE;
    return stored;
}

static bool equals_list(Context *ctx, Value vector, Value list, bool *equal) {
    if (vector.tagged->codes->size != list.list->count) return true;
    SCOPED_VALUE strings = tagged_spelled(ctx, vector.tagged);
    return !failed(strings) && value_equal(ctx, strings, list, equal);
}

static bool have_one_shape(const Tensor *a, const Tensor *b) {
    Shape left = tensor_shape(a), right = tensor_shape(b);
    return shape_equal(&left, &right) &&
           (!a->offsets || offsets_check_same(&(Context){0}, a->offsets, b->offsets));
}

bool tagged_equal(Context *ctx, Value a, Value b, bool *equal) {
    *equal = false;
    if (is_text_vector(a) && b.kind == VALUE_LIST) return equals_list(ctx, a, b, equal);
    if (is_text_vector(b) && a.kind == VALUE_LIST) return equals_list(ctx, b, a, equal);
    if (a.kind != b.kind || a.tagged->tag->kind != b.tagged->tag->kind ||
        !have_one_shape(a.tagged->codes, b.tagged->codes)) {
        return true;
    }
    SCOPED_VALUE same = tagged_operate(ctx, OP_EQUAL, (Value[]){a, b});
    Scalar all;
    if (failed(same) || !formula_reduce_all(ctx, value_to_formula(ctx, same), REDUCE_ALL, &all))
        return false;
    *equal = all.integer;
    return true;
}
