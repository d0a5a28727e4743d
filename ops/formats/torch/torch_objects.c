/* From a pickle's objects to a tree of items. An object of a class that is not known here becomes a
 * record of its class's name and of whatever the pickle would have filled it with. */
#include "ops/formats/items/texts.h"
#include "ops/formats/torch/torch.h"

typedef struct {
    Context *ctx;
    const TorchFile *file;
    Bytes name; /* Of the nearest entry of a dict, for members' errors. */
    int depth;
    int64_t allowance; /* In bytes. An object that is shared is copied for each place. */
} Walk;

static Item *convert(Walk *walk, Pickled *object);

static bool spend(Walk *walk, int64_t bytes) {
    walk->allowance -= bytes;
    return walk->allowance >= 0 ||
           fail(walk->ctx, "its pickle repeats the same objects past the limit on expansion");
}

static bool is_builtin(const Pickled *callee, const char *name) {
    return pickled_is_name(callee, "builtins", name) ||
           pickled_is_name(callee, "__builtin__", name);
}

/* ---- Words for an object, as a key or in place of it ---- */

static void add_huge(Text *out, Bytes bytes) {
    bool is_negative = bytes_end(bytes)[-1] & 0x80;
    int64_t lowest = 0; /* Negating flips every bit above the lowest that is set. */
    while (lowest < bytes.length && bytes.start[lowest] == 0) lowest++;
    text_add(out, is_negative ? "-0x" : "0x");
    for (int64_t i = bytes.length - 1; i >= 0; i--) {
        int byte = (unsigned char)bytes.start[i];
        text_printf(out, "%02x", (is_negative ? -byte - (i > lowest) : byte) & 0xff);
    }
}

static void add_words(Text *out, const Pickled *object, bool opens_tuple) {
    switch (object->kind) {
    case PICKLED_NONE: text_add(out, "None"); break;
    case PICKLED_NUMBER: text_add(out, scalar_text(object->number).text); break;
    case PICKLED_HUGE: add_huge(out, object->bytes); break;
    case PICKLED_TEXT: text_append(out, object->bytes); break;
    case PICKLED_BYTES: text_append_visibly(out, object->bytes); break;
    case PICKLED_NAME:
        text_append(out, object->module);
        text_add(out, ".");
        text_append(out, object->bytes);
        break;
    default:
        if (object->kind == PICKLED_CALL && opens_tuple) {
            add_words(out, object->callee, false);
            object = object->arguments;
        }
        text_add(out, opens_tuple ? "(" : "(...");
        for (int64_t i = 0; opens_tuple && i < object->count && out->length < 1000; i++) {
            if (i > 0) text_add(out, ", ");
            add_words(out, object->items[i], false);
        }
        text_add(out, ")");
    }
}

static Item *words_for(Walk *walk, const Pickled *object) {
    SCOPED_ITEM words = item_new(walk->ctx, ITEM_TEXT);
    if (!words) return NULL;
    add_words(&words->text, object, true);
    bool is_made = text_check(walk->ctx, &words->text) && spend(walk, words->text.length);
    return is_made ? item_take(&words) : NULL;
}

/* ---- Lists ---- */

/* DTYPE_NONE unless one dtype holds them all exactly. */
static DType common_dtype(const Pickled *list) {
    unsigned set = 0;
    bool has_large = false;
    for (int64_t i = 0; i < list->count; i++) {
        const Pickled *item = list->items[i];
        if (item->kind != PICKLED_NUMBER || item->number.dtype == DTYPE_UINT64) return DTYPE_NONE;
        set |= 1U << item->number.dtype;
        has_large |= item->number.dtype == DTYPE_INT64 &&
                     (item->number.integer > 1LL << 53 || item->number.integer < -(1LL << 53));
    }
    DType dtype = set ? dtype_promote_all(set) : DTYPE_NONE;
    return has_large && dtype != DTYPE_INT64 ? DTYPE_NONE : dtype;
}

static Item *convert_sequence(Walk *walk, const Pickled *list) {
    Context *ctx = walk->ctx;
    DType dtype = list->kind == PICKLED_LIST ? common_dtype(list) : DTYPE_NONE;
    if (!spend(walk, 8 * list->count)) return NULL;
    if (dtype != DTYPE_NONE) {
        Tensor *vector = tensor_vector(ctx, dtype, list->count);
        for (int64_t i = 0; vector && i < list->count; i++)
            tensor_set(vector, i, list->items[i]->number);
        return item_of_tensor(ctx, vector);
    }
    SCOPED_ITEM items = item_new(ctx, ITEM_LIST);
    for (int64_t i = 0; items && i < list->count; i++) {
        if (!item_append(ctx, items, convert(walk, list->items[i]))) return NULL;
    }
    return list_with_strings_packed(ctx, item_take(&items));
}

/* ---- Dicts ---- */

static bool add_entry(Walk *walk, Item *record, const Pickled *key, Pickled *value) {
    SCOPED_ITEM words = words_for(walk, key);
    if (!words) return false;
    bool is_integer = key->kind == PICKLED_NUMBER && key->number.dtype == DTYPE_INT64;
    /* Keys that differ in Python can read the same, as 1 and "1" do. */
    while (!words->text.failed && record_find(record, bytes_of_text(&words->text))) {
        text_printf(&words->text, "#%lld", (long long)record->count);
        is_integer = false;
    }
    Bytes outer = walk->name;
    walk->name = bytes_of_text(&words->text);
    Item *item = text_check(walk->ctx, &words->text) ? convert(walk, value) : NULL;
    walk->name = outer;
    if (item) item->has_integer_name = is_integer;
    return record_put(walk->ctx, record, bytes_of_text(&words->text), item);
}

static bool add_named(Walk *walk, Item *record, const char *name, Pickled *value) {
    return add_entry(walk, record, &(Pickled){PICKLED_TEXT, .bytes = bytes_of(name)}, value);
}

static bool add_pairs(Walk *walk, Item *record, const Pickled *object) {
    for (int64_t i = 0; object->has_pairs && i < object->count; i += 2) {
        if (!add_entry(walk, record, object->items[i], object->items[i + 1])) return false;
    }
    return true;
}

static bool makes_dict(const Pickled *callee) {
    return pickled_is_name(callee, "collections", "OrderedDict") ||
           pickled_is_name(callee, "collections", "defaultdict") ||
           pickled_is_name(callee, "collections", "Counter");
}

/* A call may be given a dict, or in Python 2 a list of pairs. The state of a module's state_dict,
 * which is the versions of its layers, is left out. */
static Item *convert_dict(Walk *walk, const Pickled *dict) {
    SCOPED_ITEM record = item_new(walk->ctx, ITEM_RECORD);
    if (!record) return NULL;
    const Pickled *given = dict->kind == PICKLED_CALL ? pickled_at(dict->arguments, 0) : NULL;
    for (int64_t i = 0; given && given->kind == PICKLED_LIST && i < given->count; i++) {
        const Pickled *pair = given->items[i];
        if (!add_entry(walk, record, pickled_at(pair, 0), pickled_at(pair, 1))) return NULL;
    }
    bool added = (!given || add_pairs(walk, record, given)) && add_pairs(walk, record, dict);
    return added ? item_take(&record) : NULL;
}

/* ---- Calls ---- */

static Item *convert_unknown(Walk *walk, Pickled *call) {
    SCOPED_ITEM record = item_new(walk->ctx, ITEM_RECORD);
    Pickled *state = call->state;
    Pickled added = {PICKLED_LIST, .items = call->items,
                     .count = call->has_pairs ? 0 : call->count};
    bool is_made =
        record && add_named(walk, record, "__class__", call->callee) &&
        (call->arguments->count == 0 || add_named(walk, record, "__args__", call->arguments)) &&
        (added.count == 0 || add_named(walk, record, "__items__", &added)) &&
        add_pairs(walk, record, call) &&
        (!state || (state->kind == PICKLED_DICT ? add_pairs(walk, record, state)
                                                : add_named(walk, record, "__state__", state)));
    return is_made ? item_take(&record) : NULL;
}

/* The calls whose result, as data, is their first argument. */
static bool only_wraps(const Pickled *callee) {
    return pickled_is_name(callee, "torch._utils", "_rebuild_parameter") ||
           pickled_is_name(callee, "torch._utils", "_rebuild_parameter_with_state") ||
           pickled_is_name(callee, "torch._utils", "_rebuild_device_tensor_from_numpy") ||
           pickled_is_name(callee, "torch._utils", "_rebuild_device_tensor_from_cpu_tensor") ||
           pickled_is_name(callee, "torch", "Size") || is_builtin(callee, "set") ||
           is_builtin(callee, "frozenset") || is_builtin(callee, "bytearray") ||
           (callee->kind == PICKLED_NAME && bytes_are(callee->module, "torch.jit._pickle"));
}

static Item *convert_call(Walk *walk, Pickled *call) {
    const Pickled *callee = call->callee;
    Pickled *first = pickled_at(call->arguments, 0), *second = pickled_at(call->arguments, 1);
    if (makes_dict(callee) && (call->has_pairs || call->count == 0))
        return convert_dict(walk, call);
    if (only_wraps(callee) && call->arguments->count > 0) return convert(walk, first);
    /* A tensor of a subclass, or with attributes: a function, the class, and the arguments. */
    if (pickled_is_name(callee, "torch._tensor", "_rebuild_from_type_v2") ||
        pickled_is_name(callee, "torch._tensor", "_rebuild_from_type")) {
        return convert(walk, &(Pickled){PICKLED_CALL, .callee = first,
                                        .arguments = pickled_at(call->arguments, 2)});
    }
    if (is_builtin(callee, "complex") && first->kind == PICKLED_NUMBER &&
        second->kind == PICKLED_NUMBER) {
        Scalar number = {DTYPE_COMPLEX128, true, .real = scalar_to_double(first->number),
                         .imaginary = scalar_to_double(second->number)};
        return item_of_number(walk->ctx, number);
    }
    return convert_unknown(walk, call);
}

/* The older form keeps a module's class outside the pickle: "module", the class, and its source. */
static Item *convert_stored(Walk *walk, const Pickled *stored) {
    bool is_class = pickled_is_text(pickled_at(stored->arguments, 0), "module");
    return convert(walk, is_class ? pickled_at(stored->arguments, 1) : stored->arguments);
}

static Item *convert_bytes(Walk *walk, const Pickled *object) {
    SCOPED_INPUT bytes = pickled_bytes(walk->ctx, walk->file, object);
    if (!bytes) return NULL;
    int64_t count = bytes->bytes.length;
    StoredLayout layout = {CODING_PLAIN, DTYPE_UINT8, 1, .shape = {1, {count}}, .count = count};
    return stored_member(walk->ctx, bytes, walk->name, &layout, placed_at(0, &layout));
}

/* ---- Any object ---- */

static Item *convert_by_kind(Walk *walk, Pickled *object) {
    if (is_torch_tensor(object)) return torch_tensor(walk->ctx, walk->file, walk->name, object);
    if (is_numpy_value(object)) return numpy_value(walk->ctx, walk->file, walk->name, object);
    if (is_pickled_bytes(object)) return convert_bytes(walk, object);
    switch (object->kind) {
    case PICKLED_NONE: return item_new(walk->ctx, ITEM_NONE);
    case PICKLED_NUMBER: return item_of_number(walk->ctx, object->number);
    case PICKLED_TUPLE:
    case PICKLED_LIST: return convert_sequence(walk, object);
    case PICKLED_DICT: return convert_dict(walk, object);
    case PICKLED_CALL: return convert_call(walk, object);
    case PICKLED_STORED: return convert_stored(walk, object);
    default: return words_for(walk, object);
    }
}

static int64_t memory_of(const Walk *walk, const Item *item) {
    if (item->kind != ITEM_MEMBER) return sizeof *item;
    const Member *member = item->member;
    int64_t copied = member->input == walk->file->input ? 0 : member->input->bytes.length;
    return (int64_t)(sizeof *item + sizeof *member) + member->name.length + copied;
}

static Item *convert(Walk *walk, Pickled *object) {
    if (!keep_going(walk->ctx)) return NULL;
    if (walk->depth >= MAX_ITEM_DEPTH)
        return fail_null(walk->ctx, "its objects nest more than %d deep", MAX_ITEM_DEPTH);
    Pickled cycle = {PICKLED_TEXT, .bytes = BYTES("<cycle>")};
    if (object->is_visited) object = &cycle;
    walk->depth++;
    object->is_visited = true;
    SCOPED_ITEM item = convert_by_kind(walk, object);
    object->is_visited = false;
    walk->depth--;
    return item && spend(walk, memory_of(walk, item)) ? item_take(&item) : NULL;
}

Item *torch_objects(Context *ctx, const TorchFile *file, const Pickles *pickles, Pickled *root) {
    enum { FREE = 64 << 20, PER_STEP = 1024, PER_BYTE = 4 };
    Walk walk = {ctx, file, BYTES(""),
                 .allowance = FREE + PER_STEP * pickles->steps + PER_BYTE * pickles->size};
    return convert(&walk, root);
}
