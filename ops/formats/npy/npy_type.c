#include "ops/formats/npy/npy_type.h"

#include "ops/dates/dates.h"

#include <ctype.h>

typedef struct {
    bool is_big_endian;
    char letter;
    int64_t size;
} TypeName;

static bool refuse_pickle(Context *ctx) {
    fail(ctx, "it holds pickled Python objects, and reading a pickle can run code");
    return hint(ctx, "if you trust it, load it in Python with allow_pickle=True and save plain "
                     "arrays, with numpy.savez if there are several");
}

static bool parse_type_name(Context *ctx, const Text *text, TypeName *name) {
    const char *at = text_string(text);
    *name = (TypeName){.is_big_endian = *at == '>'};
    if (*at && strchr("<>|=", *at)) at++;
    if (*at) name->letter = *at++;
    if (name->letter == 'O') return refuse_pickle(ctx);
    bool has_size = isdigit((unsigned char)*at);
    for (; isdigit((unsigned char)*at) && name->size < INT32_MAX; at++) {
        name->size = 10 * name->size + (*at - '0');
    }
    if (name->letter == 'U') name->size *= 4;
    bool has_unit = *at == '[' && tolower((unsigned char)name->letter) == 'm';
    return (has_size && (!*at || has_unit)) ||
           fail(ctx, "its header has the unknown dtype %s", in_quotes(bytes_of_text(text)).text);
}

bool npy_shape(Context *ctx, const Item *tuple, Shape *shape) {
    bool is_valid = tuple->kind == ITEM_LIST;
    for (int64_t i = 0; is_valid && i < tuple->count; i++) {
        const Item *size = tuple->items[i];
        is_valid = size->kind == ITEM_NUMBER && size->number.dtype == DTYPE_INT64;
        if (is_valid && !shape_append(ctx, shape, size->number.integer)) return false;
    }
    return is_valid || fail(ctx, "a shape in its header is not a tuple of sizes");
}

/* A name may come with a title, and a type with metadata. */
static const Item *part_of_pair(const Item *item, int part) {
    bool is_pair =
        item->kind == ITEM_LIST && item->count == 2 && item->items[part]->kind == ITEM_TEXT;
    return is_pair ? item->items[part] : item;
}

bool npy_field(Context *ctx, const Item *entry, NpyField *field) {
    bool is_valid = entry->kind == ITEM_LIST && (entry->count == 2 || entry->count == 3);
    const Item *name = is_valid ? part_of_pair(entry->items[0], 1) : NULL;
    *field = (NpyField){.name = BYTES("")};
    if (!name || name->kind != ITEM_TEXT) return fail(ctx, "a field in its header is malformed");
    field->name = bytes_of_text(&name->text);
    field->descr = part_of_pair(entry->items[1], 0);
    StoredLayout array = {0};
    if (entry->count == 3 && !npy_shape(ctx, entry->items[2], &array.shape)) return false;
    if (!npy_type_size(ctx, field->descr, &array.item_size) || !layout_count(ctx, &array)) {
        return false;
    }
    field->shape = array.shape;
    field->size = layout_bytes(&array);
    return true;
}

bool npy_type_size(Context *ctx, const Item *descr, int64_t *size) {
    *size = 0;
    if (descr->kind == ITEM_TEXT) {
        TypeName name;
        bool is_known = parse_type_name(ctx, &descr->text, &name);
        *size = name.size;
        return is_known;
    }
    if (descr->kind != ITEM_LIST) return fail(ctx, "the dtype in its header is malformed");
    for (int64_t i = 0; i < descr->count; i++) {
        NpyField field;
        if (!npy_field(ctx, descr->items[i], &field)) return false;
        if (__builtin_add_overflow(*size, field.size, size)) {
            return fail(ctx, "its records are too large");
        }
    }
    return true;
}

static bool refuse_type(Context *ctx, const Text *text, TypeName name) {
    fail(ctx, "tsr has no dtype like NumPy's %s", in_quotes(bytes_of_text(text)).text);
    switch (name.letter) {
    case 'M':
    case 'm':
        return hint(ctx, "its units of time go from Y to ns, with no multiples; .astype converts");
    case 'V': return hint(ctx, ".npy does not record bfloat16 or float8; .safetensors does");
    default: return hint(ctx, "save it after .astype(\"float64\") or .astype(\"complex128\")");
    }
}

bool npy_type_layout(Context *ctx, const Item *descr, StoredLayout *layout) {
    static const char kind_letters[] = "biufc"; /* In the order of DTypeKind. */
    layout->coding = CODING_RECORD;
    layout->dtype = DTYPE_NONE;
    layout->tag = NULL;
    if (descr->kind != ITEM_TEXT) return npy_type_size(ctx, descr, &layout->item_size);
    TypeName name;
    if (!parse_type_name(ctx, &descr->text, &name)) return false;
    layout->item_size = name.size;
    layout->is_swapped = name.is_big_endian && name.size > 1;
    if (name.letter == 'S' || name.letter == 'U') {
        layout->coding = name.letter == 'S' ? CODING_BYTES : CODING_UTF32;
        return true;
    }
    layout->coding = CODING_TIME;
    layout->tag = date_tag_named(text_string(&descr->text) + name.is_big_endian);
    if (layout->tag) return true;
    const char *kind = strchr(kind_letters, name.letter);
    layout->coding = CODING_PLAIN;
    if (kind && name.size <= MAX_ELEMENT_SIZE) {
        layout->dtype = dtype_of_kind((DTypeKind)(kind - kind_letters), (int)name.size);
    }
    return layout->dtype != DTYPE_NONE || refuse_type(ctx, &descr->text, name);
}
