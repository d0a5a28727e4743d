/* Written from front to back, with 4 bytes for every slot. What a slot refers to is written later,
 * and then fills it. */
#include "ops/base/base64.h"
#include "ops/formats/parquet/arrow.h"
#include "ops/formats/parquet/writer.h"

enum { VERSION_5 = 4, KIND_SCHEMA = 1 };

static void add_number(Text *out, int64_t number, size_t size) {
    text_add_bytes(out, (const char *)&number, size);
}

static void align(Text *out, int64_t size) {
    text_repeat(out, '\0', -out->length & (size - 1));
}

static void set_number(Text *out, int64_t place, int64_t number) {
    if (!out->failed) memcpy(out->bytes + place, &number, 4);
}

/* Makes the slot at `place` refer to what comes next. */
static void refer(Text *out, int64_t place) {
    align(out, 4);
    set_number(out, place, out->length - place);
}

/* A negative value leaves its slot out. Gives the place of the first slot. */
static int64_t add_table(Text *out, int64_t referrer, int64_t count, const int64_t *values) {
    int64_t index = out->length;
    add_number(out, 4 + 2 * count, 2);
    add_number(out, 4 + 4 * count, 2);
    for (int64_t i = 0; i < count; i++) add_number(out, values[i] < 0 ? 0 : 4 + 4 * i, 2);
    refer(out, referrer);
    add_number(out, out->length - index, 4);
    for (int64_t i = 0; i < count; i++) add_number(out, values[i], 4);
    return out->length - 4 * count;
}

/* A vector or a string. Gives the place of its first item. */
static int64_t add_counted(Text *out, int64_t referrer, int64_t count) {
    refer(out, referrer);
    add_number(out, count, 4);
    return out->length;
}

typedef struct {
    int kind, count;
    int64_t slots[2];
} ArrowType;

static ArrowType element_type(const Field *field) {
    int size = dtype_size(field->dtype);
    if (field->vocabulary) return (ArrowType){.kind = ARROW_STRING};
    if (field_has_days(field)) return (ArrowType){ARROW_DATE, 1, {0}};
    if (field->tag)
        return (ArrowType){is_datetime_tag(field->tag) ? ARROW_TIMESTAMP : ARROW_DURATION,
                           1,
                           {field->tag->unit - UNIT_SECOND}};
    if (dtype_is_float(field->dtype)) return (ArrowType){ARROW_FLOAT, 1, {size / 4}};
    if (field->dtype == DTYPE_BOOL) return (ArrowType){.kind = ARROW_BOOL};
    return (ArrowType){ARROW_INTEGER, 2, {8L * size, dtype_kind(field->dtype) == KIND_SIGNED}};
}

static ArrowType type_at(const Field *field, int depth) {
    if (!field->values) return (ArrowType){.kind = ARROW_STRUCT};
    if (depth == field_lists(field)) return element_type(field);
    int64_t length = tensor_shape(field->values).sizes[depth + 1];
    return length == RAGGED ? (ArrowType){.kind = ARROW_LIST}
                            : (ArrowType){ARROW_FIXED_LIST, 1, {length}};
}

static const Field *add_field(Text *out, int64_t referrer, const Field *field, int depth);

/* These give the field that follows all that they wrote. */
static const Field *add_children(Text *out, int64_t referrer, const Field *field, int depth) {
    bool is_list = depth < field_lists(field);
    int64_t count = field->children + is_list, first = add_counted(out, referrer, count);
    text_repeat(out, '\0', 4 * count);
    if (is_list) return add_field(out, first, field, depth + 1);
    field++;
    for (int64_t i = 0; i < count; i++) field = add_field(out, first + 4 * i, field, 0);
    return field;
}

static const Field *add_field(Text *out, int64_t referrer, const Field *field, int depth) {
    ArrowType type = type_at(field, depth);
    bool is_nullable = field_is_optional(field) && depth == field_lists(field);
    int64_t slots = add_table(
        out, referrer, ARROW_CHILDREN + 1,
        (int64_t[ARROW_CHILDREN + 1]){
            [ARROW_IS_NULLABLE] = is_nullable, [ARROW_KIND] = type.kind, [ARROW_DICTIONARY] = -1});
    Bytes name = depth ? BYTES("element") : field->name;
    add_counted(out, slots + 4L * ARROW_NAME, name.length);
    text_append(out, name);
    text_repeat(out, '\0', 2 - name.length % 2);
    add_table(out, slots + 4L * ARROW_TYPE, type.count, type.slots);
    return add_children(out, slots + 4L * ARROW_CHILDREN, field, depth);
}

void write_arrow_schema(Text *out, const Field *fields) {
    SCOPED_TEXT buffer = {0};
    text_repeat(&buffer, '\xff', ARROW_PREFIX_SIZE + 4);
    int64_t message =
        add_table(&buffer, ARROW_PREFIX_SIZE, 3, (int64_t[]){VERSION_5, KIND_SCHEMA, 0});
    int64_t schema = add_table(&buffer, message + 4L * MESSAGE_SCHEMA, 2, (int64_t[]){0, 0});
    add_children(&buffer, schema + 4L * SCHEMA_FIELDS, fields, 0);
    align(&buffer, 8);
    set_number(&buffer, 4, buffer.length - ARROW_PREFIX_SIZE);
    out->failed |= buffer.failed;
    text_add_base64(out, bytes_of_text(&buffer));
}
