/* The tree of fields, which the footer lists in depth-first order. */
#include "ops/base/memory.h"
#include "ops/formats/items/texts.h"
#include "ops/formats/parquet/parquet.h"

/* ---- Types ---- */

typedef struct {
    LogicalType type;
    int64_t detail; /* An integer's bits, a decimal's scale, or a time's unit. */
    bool is_unsigned;
} Annotation;

static Annotation converted_annotation(const ThriftStruct *node) {
    static const Annotation known[] = {{.type = LOGICAL_STRING},
                                       {.type = LOGICAL_MAP},
                                       {.type = LOGICAL_MAP},
                                       {.type = LOGICAL_LIST},
                                       {.type = LOGICAL_ENUM},
                                       {.type = LOGICAL_DECIMAL},
                                       {.type = LOGICAL_DATE},
                                       {LOGICAL_TIME, .detail = 1},
                                       {LOGICAL_TIME, .detail = 2},
                                       {LOGICAL_TIMESTAMP, .detail = 1},
                                       {LOGICAL_TIMESTAMP, .detail = 2},
                                       {LOGICAL_INTEGER, 8, true},
                                       {LOGICAL_INTEGER, 16, true},
                                       {LOGICAL_INTEGER, 32, true},
                                       {LOGICAL_INTEGER, 64, true},
                                       {LOGICAL_INTEGER, .detail = 8},
                                       {LOGICAL_INTEGER, .detail = 16},
                                       {LOGICAL_INTEGER, .detail = 32},
                                       {LOGICAL_INTEGER, .detail = 64},
                                       {.type = LOGICAL_JSON},
                                       {.type = LOGICAL_BSON},
                                       {.type = LOGICAL_INTERVAL}};
    ThriftField converted = node->at[NODE_CONVERTED];
    if (!converted.type || (uint64_t)converted.number >= COUNT_OF(known)) return (Annotation){0};
    Annotation annotation = known[converted.number];
    if (annotation.type == LOGICAL_DECIMAL) annotation.detail = node->at[NODE_SCALE].number;
    return annotation;
}

static Annotation annotation_of(const ThriftStruct *node) {
    ThriftStruct logical = thrift_inner(node->at[NODE_LOGICAL]);
    Annotation annotation = {.type = thrift_choice(&logical)};
    if (!annotation.type) return converted_annotation(node);
    ThriftStruct details = thrift_inner(logical.at[annotation.type]);
    ThriftStruct unit = thrift_inner(details.at[TIME_UNIT]);
    bool is_time = annotation.type == LOGICAL_TIME || annotation.type == LOGICAL_TIMESTAMP;
    annotation.detail = is_time ? thrift_choice(&unit) : details.at[DECIMAL_SCALE].number;
    annotation.is_unsigned =
        annotation.type == LOGICAL_INTEGER && !details.at[INTEGER_IS_SIGNED].number;
    return annotation;
}

static void mean(Leaf *leaf, Meaning meaning, DType dtype, const Tag *tag) {
    leaf->meaning = meaning;
    leaf->dtype = tag ? tag->storage : dtype;
    leaf->tag = tag;
}

/* A time of day is the duration since midnight. */
static void interpret_integers(Leaf *leaf, Annotation annotation) {
    int64_t detail = annotation.detail;
    bool is_narrow = annotation.type == LOGICAL_INTEGER && (detail == 8 || detail == 16);
    leaf->is_unsigned = annotation.is_unsigned;
    DType dtype = dtype_of_kind(leaf->is_unsigned ? KIND_UNSIGNED : KIND_SIGNED,
                                (int)(is_narrow ? detail / 8 : leaf->width));
    mean(leaf, MEANS_INTEGER, dtype,
         annotation.type == LOGICAL_DATE ? datetime_tag(UNIT_DAY) : NULL);
    if (annotation.type != LOGICAL_TIME && annotation.type != LOGICAL_TIMESTAMP) return;
    if (detail < 1 || detail > 3) {
        leaf->meaning = MEANS_UNKNOWN;
        return;
    }
    DateUnit unit = (DateUnit)(UNIT_SECOND + detail);
    mean(leaf, MEANS_INTEGER, dtype,
         (annotation.type == LOGICAL_TIME ? timedelta_tag : datetime_tag)(unit));
}

static void interpret_bytes(Leaf *leaf, LogicalType type) {
    bool is_string = type == LOGICAL_STRING || type == LOGICAL_ENUM || type == LOGICAL_JSON;
    mean(leaf, is_string ? MEANS_STRING : MEANS_BYTES, DTYPE_NONE, &text_tag);
    if (type == LOGICAL_UUID && leaf->width == 16) leaf->meaning = MEANS_UUID;
    if (type == LOGICAL_FLOAT16 && leaf->width == 2) mean(leaf, MEANS_BITS, DTYPE_FLOAT16, NULL);
    if (type == LOGICAL_INTERVAL) leaf->meaning = MEANS_UNKNOWN;
}

static void interpret(Leaf *leaf, Annotation annotation) {
    switch (leaf->stored) {
    case STORED_BOOL: mean(leaf, MEANS_INTEGER, DTYPE_BOOL, NULL); return;
    case STORED_FLOAT: mean(leaf, MEANS_BITS, DTYPE_FLOAT32, NULL); return;
    case STORED_DOUBLE: mean(leaf, MEANS_BITS, DTYPE_FLOAT64, NULL); return;
    case STORED_INT96:
        mean(leaf, MEANS_OLD_TIMESTAMP, DTYPE_NONE, datetime_tag(UNIT_NANOSECOND));
        return;
    case STORED_INT32:
    case STORED_INT64: interpret_integers(leaf, annotation); break;
    default: interpret_bytes(leaf, annotation.type);
    }
    if (annotation.type != LOGICAL_DECIMAL) return;
    bool has_sound_scale = annotation.detail >= 0 && annotation.detail <= 3L * WIDEST_DECIMAL;
    mean(leaf, has_sound_scale ? MEANS_DECIMAL : MEANS_UNKNOWN, DTYPE_FLOAT64, NULL);
    leaf->scale = has_sound_scale ? (int)annotation.detail : 0;
}

/* ---- The tree ---- */

typedef struct {
    Context *ctx;
    ParquetFile *file;
    Cursor nodes;
} Walk;

/* What the fields above a node have settled. */
typedef struct {
    Leaf levels;
    int depth;
    bool is_in_list;
} Above;

static void *refuse_schema(Context *ctx) {
    fail_damaged(ctx, "its footer does not describe its columns");
    return NULL;
}

static Item *add_leaf(Walk *walk, const ThriftStruct *node, Leaf leaf) {
    static const int widths[] = {1, 4, 8, 12, 4, 8, 0, 0};
    ParquetFile *file = walk->file;
    if ((uint64_t)node->at[NODE_TYPE].number >= COUNT_OF(widths)) return refuse_schema(walk->ctx);
    leaf.stored = (StoredType)node->at[NODE_TYPE].number;
    leaf.width = widths[leaf.stored];
    if (leaf.stored == STORED_FIXED_BYTES) {
        leaf.width = node->at[NODE_WIDTH].number;
        if (leaf.width < 1 || leaf.width > INT32_MAX) return refuse_schema(walk->ctx);
    }
    interpret(&leaf, annotation_of(node));
    if (!memory_reserve(walk->ctx, &file->leaves, &file->leaf_capacity, file->leaf_count + 1,
                        sizeof leaf))
        return NULL;
    file->leaves[file->leaf_count] = leaf;
    return item_of_number(walk->ctx, scalar_int(file->leaf_count++));
}

static Item *read_node(Walk *walk, Above above, Bytes *name);

/* A repeated name gets the column's position after it. */
static bool add_child(Walk *walk, Item *record, Above above) {
    Bytes given;
    SCOPED_ITEM child = read_node(walk, above, &given);
    if (!child) return false;
    SCOPED_TEXT name = {0};
    text_append_as_utf8(&name, given);
    while (!name.failed && record_find(record, bytes_of_text(&name)))
        text_printf(&name, ".%lld", (long long)record->count);
    return text_check(walk->ctx, &name) &&
           record_put(walk->ctx, record, bytes_of_text(&name), item_take(&child));
}

static Item *read_children(Walk *walk, int64_t count, Above above) {
    SCOPED_ITEM record = item_new(walk->ctx, ITEM_RECORD);
    for (int64_t i = 0; record && i < count; i++) {
        if (!keep_going(walk->ctx) || !add_child(walk, record, above)) return NULL;
    }
    return item_take(&record);
}

static bool descend(Context *ctx, Above *above, int64_t repetition) {
    Leaf *levels = &above->levels;
    if (++above->depth > DEEPEST_FIELD)
        return fail(ctx, "its fields nest more than %d deep", DEEPEST_FIELD);
    levels->most_defined += repetition != FIELD_REQUIRED;
    if (repetition != FIELD_REPEATED) return true;
    if (levels->lists == MOST_LISTS)
        return fail(ctx, "its lists nest more than %d deep", MOST_LISTS);
    levels->defined_in_list[levels->lists++] = levels->most_defined;
    return true;
}

/* A list is a group around a repeated group around its element. Old writers left out the middle
 * one, and named the element "array" or "..._tuple". */
static Item *read_node(Walk *walk, Above above, Bytes *name) {
    ThriftStruct node;
    if (!thrift_read(&walk->nodes, &node)) return refuse_schema(walk->ctx);
    *name = node.at[NODE_NAME].bytes;
    if (!descend(walk->ctx, &above, node.at[NODE_REPETITION].number)) return NULL;
    int64_t children = node.at[NODE_CHILDREN].number;
    if (children == 0 && node.at[NODE_TYPE].type) return add_leaf(walk, &node, above.levels);
    LogicalType type = annotation_of(&node).type;
    bool is_wrapper =
        type == LOGICAL_LIST ||
        (type == LOGICAL_MAP && node.at[NODE_REPETITION].number != FIELD_REPEATED) ||
        (above.is_in_list && !bytes_are(*name, "array") && !bytes_have_suffix(*name, "_tuple"));
    above.is_in_list = type == LOGICAL_LIST;
    if (is_wrapper && children == 1) return read_node(walk, above, &(Bytes){0});
    above.is_in_list = false;
    return read_children(walk, children, above);
}

Item *parquet_read_schema(Context *ctx, ParquetFile *file, ThriftField nodes) {
    Walk walk = {ctx, file, {.rest = nodes.bytes}};
    ThriftStruct root;
    if (!thrift_read(&walk.nodes, &root)) return refuse_schema(ctx);
    SCOPED_ITEM tree = read_children(&walk, root.at[NODE_CHILDREN].number, (Above){0});
    return tree && walk.nodes.rest.length > 0 ? refuse_schema(ctx) : item_take(&tree);
}
