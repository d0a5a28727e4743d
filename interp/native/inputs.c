/* From variables to boxes. */
#include "interp/eval/call.h"
#include "interp/eval/closure.h"
#include "interp/native/unit.h"
#include "interp/values/object.h"
#include "interp/values/tagged.h"
#include "interp/values/version.h"
#include "ops/sharing.h"

static bool addresses_equal(const Address *a, const Address *b) {
    return a->origin == b->origin && a->index == b->index && a->parent == b->parent &&
           a->global == b->global && a->is_python == b->is_python &&
           (a->key == b->key || (a->key && b->key && string_order(a->key, b->key) == 0));
}

int input_find(const Unit *unit, const Address *address) {
    for (int i = 0; i < unit->input_count; i++) {
        if (addresses_equal(&unit->inputs[i].address, address)) return i;
    }
    return NO_INPUT;
}

Value *input_cell(const Input *input, const Frame *frame) {
    const Address *address = &input->address;
    switch (address->origin) {
    case FROM_SLOT: return &frame->slots[address->index];
    case FROM_REFERENCE: return ((Reference *)frame->slots[address->index].object)->cell;
    case FROM_GLOBAL: return &address->global->value;
    default: return NULL;
    }
}

/* A variable that the unit assigns is up to date only in its box, so no reference to it will do. */
static Value part_of_function(const Unit *unit, const Function *function, int index,
                              const Frame *frame) {
    const Prototype *prototype = function->prototype;
    if (index >= function_value_count(prototype)) return UNBOUND;
    Value part = function->values[index];
    if (!prototype->is_python || index < prototype->signature.count) return part;
    const Value *cell = ((Reference *)part.object)->cell;
    for (const Input *input = unit->inputs; input < unit->inputs + unit->input_count; input++) {
        if (input->is_assigned && input_cell(input, frame) == cell) return UNBOUND;
    }
    return *cell;
}

/* What an object makes on being asked could not be borrowed. */
static Value member_of_dict(Value dict, String *key) {
    if (dict.kind == VALUE_OBJECT) {
        SCOPED_VALUE member = object_member(dict, key->bytes);
        return member.kind < VALUE_TENSOR || *member.refs > 1 ? member : UNBOUND;
    }
    Value name = {VALUE_STRING, .string = key};
    int64_t position =
        dict.kind == VALUE_DICT && !dict.dict->is_set ? dict_find(dict.dict, name) : -1;
    return position < 0 ? UNBOUND : dict.dict->entries[position].value;
}

Value input_value(const Unit *unit, const Input *input, const Frame *frame, const Value *values) {
    const Address *address = &input->address;
    Value *cell = input_cell(input, frame);
    if (cell && UNLIKELY(cell->kind == VALUE_DEFERRED) && is_idle_version(*cell))
        value_recall(context_of(frame), cell);
    if (cell && (cell->kind != VALUE_UNBOUND || !address->global || input->is_assigned))
        return *cell;
    switch (address->origin) {
    case FROM_GLOBAL:
        return (address->is_python ? global_in_python : global_in_library)(frame->interp,
                                                                           address->global);
    case FROM_CALLEE:
        return function_in(&(Variable){address->index, .global = address->global}, frame);
    case FROM_FUNCTION:
        return values[address->parent].kind == VALUE_FUNCTION
                   ? part_of_function(unit, values[address->parent].function, address->index, frame)
                   : UNBOUND;
    case FROM_KEY: return (Value){VALUE_STRING, .string = address->key};
    case FROM_DICT: return member_of_dict(values[address->parent], address->key);
    default: return UNBOUND;
    }
}

/* An address could come to be another function's. These numbers are odd, and no address is. */
static uintptr_t identity_of_function(const Prototype *prototype) {
    static uintptr_t count;
    if (!is_counted_body(prototype->body)) return 0;
    Heat *heat = &((Node *)prototype->body)->heat;
    return heat->identity ? heat->identity : (heat->identity = 2 * ++count + 1);
}

uintptr_t identity_of(Value value) {
    enum { OF_NONE = 2, OF_DICTS = 4, OF_OBJECTS = 6 };
    switch (value.kind) {
    case VALUE_NONE: return OF_NONE;
    case VALUE_OBJECT: return OF_OBJECTS;
    case VALUE_DTYPE: return (uintptr_t)&dtype_info[value.dtype];
    case VALUE_BUILTIN: return (uintptr_t)value.builtin;
    case VALUE_FUNCTION: return identity_of_function(value.function->prototype);
    case VALUE_DICT: return value.dict->module ? (uintptr_t)value.dict->module : OF_DICTS;
    default: return 0;
    }
}

static int code_of_tensor(Value value) {
    const Tensor *x = value.tensor;
    if (x->ndim == 0) return species_of(x->dtype, value.plain);
    if (x->ndim > MOST_BOX_AXES || has_verdict(value)) return CODE_OTHER;
    return array_code(x->dtype, x->ndim, x->strides[x->ndim - 1] == dtype_size(x->dtype));
}

static int code_of(Value value) {
    switch (value.kind) {
    case VALUE_BOOL: return species_of(DTYPE_BOOL, value.plain);
    case VALUE_INT: return species_of(DTYPE_INT64, value.plain);
    case VALUE_FLOAT: return species_of(DTYPE_FLOAT64, value.plain);
    case VALUE_TENSOR: return code_of_tensor(value);
    case VALUE_LIST: return CODE_LIST;
    case VALUE_STRING:
        if (value.string->length != value.string->characters) return CODE_OTHER;
        return value.string->length == 1 ? CODE_CHARACTER : CODE_STRING;
    default: return CODE_OTHER;
    }
}

/* The code checks each item that it reads, so a sample will do. */
static Type type_of_list(const List *list, int depth) {
    enum { SAMPLES = 8, DEEPEST = 3 };
    Type type = {TYPE_LIST, .count = 1};
    int64_t count = min_int(list->count, SAMPLES);
    for (int64_t i = 0; i < count; i++) {
        Value item = list->items[count == 1 ? 0 : i * (list->count - 1) / (count - 1)];
        if (item.kind == VALUE_LIST && depth < DEEPEST) {
            Type inner = type_of_list(item.list, depth + 1);
            type.count = inner.count + 1;
            type.species |= inner.species;
        } else if (item.kind < VALUE_TENSOR && is_number(item)) {
            type.species |= 1U << code_of(item);
        }
    }
    return type;
}

Type type_of_value(Value value) {
    return value.kind == VALUE_LIST ? type_of_list(value.list, 1) : type_of_code(code_of(value));
}

static void fill_with_tensor(Box *box, Tensor *x, bool is_writable) {
    if (x->ndim == 0) {
        Scalar number = tensor_get(x, 0);
        box->i = 0;
        scalar_store(number, dtype_is_integer(x->dtype) ? DTYPE_INT64 : x->dtype, &box->i);
        return;
    }
    box->p = x->data;
    box->o = x;
    box->w = IS_WHOLE | (is_writable ? IS_WRITABLE : 0);
    for (int axis = 0; axis < x->ndim; axis++) {
        box->n[axis] = x->shape[axis];
        box->d[axis] = x->strides[axis];
    }
}

void box_fill(Box *box, Value value, const Unit *unit, const Input *input) {
    box->k = code_of(value);
    box->i = value.integer;
    box->o = NULL;
    if (box->k == CODE_CHARACTER && input->seen.kind != TYPE_STRING) {
        box->i = *value.string->bytes;
    } else if (box->k >= CODE_LIST && box->k <= CODE_CHARACTER) {
        box->k = box->k == CODE_LIST ? CODE_LIST : CODE_STRING;
        box->p = (char *)value.refs;
    } else if (box->k == CODE_OTHER) {
        if (input->seen.kind == TYPE_KNOWN &&
            identity_of(value) == unit->knowns[input->seen.count].identity)
            box->k = CODE_KNOWN;
    } else if (value.kind == VALUE_TENSOR) {
        fill_with_tensor(box, value.tensor,
                         unit->is_python ? shared_is_writable(value.tensor)
                                         : input->is_written && tensor_is_writable(value.tensor));
    }
}

Value box_number(Context *ctx, const Box *box) {
    if (box->k == CODE_CHARACTER) return value_string_bytes(ctx, &(char){(char)box->i}, 1);
    DType dtype = species_dtype((int)box->k);
    bool plain = box->k & 1;
    if (dtype == DTYPE_INT64 || dtype == DTYPE_FLOAT64)
        return (Value){dtype == DTYPE_INT64 ? VALUE_INT : VALUE_FLOAT, plain, .integer = box->i};
    Scalar number = scalar_load(dtype, &box->i);
    number.plain = plain;
    return value_of_scalar(ctx, number);
}
