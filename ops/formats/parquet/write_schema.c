#include "ops/formats/parquet/writer.h"

StoredType field_stored_type(const Field *field) {
    if (field->vocabulary) return STORED_BYTES;
    if (field_has_days(field)) return STORED_INT32;
    switch (field->dtype) {
    case DTYPE_BOOL: return STORED_BOOL;
    case DTYPE_FLOAT16: return STORED_FIXED_BYTES;
    case DTYPE_FLOAT32: return STORED_FLOAT;
    case DTYPE_FLOAT64: return STORED_DOUBLE;
    default: return dtype_size(field->dtype) == 8 ? STORED_INT64 : STORED_INT32;
    }
}

static LogicalType logical_type(const Field *field) {
    if (field->vocabulary) return LOGICAL_STRING;
    if (field->tag && is_datetime_tag(field->tag))
        return field_has_days(field) ? LOGICAL_DATE : LOGICAL_TIMESTAMP;
    if (field->dtype == DTYPE_FLOAT16) return LOGICAL_FLOAT16;
    bool is_plain = field->dtype == DTYPE_INT32 || field->dtype == DTYPE_INT64;
    return dtype_is_integer(field->dtype) && !is_plain ? LOGICAL_INTEGER : LOGICAL_NONE;
}

/* Or -1. The older timestamps are in UTC, and tsr's have no zone. */
static int converted_type(const Field *field, LogicalType type) {
    if (type == LOGICAL_INTEGER) {
        return (dtype_kind(field->dtype) == KIND_SIGNED ? CONVERTED_INT8 : CONVERTED_UINT8) +
               __builtin_ctz((unsigned)dtype_size(field->dtype));
    }
    return type == LOGICAL_STRING ? CONVERTED_UTF8
           : type == LOGICAL_LIST ? CONVERTED_LIST
           : type == LOGICAL_DATE ? CONVERTED_DATE
                                  : -1;
}

static void write_details(ThriftWriter details, const Field *field, LogicalType type) {
    if (type == LOGICAL_INTEGER) {
        thrift_put(&details, INTEGER_BITS, THRIFT_BYTE, 8L * dtype_size(field->dtype));
        thrift_put_bool(&details, INTEGER_IS_SIGNED, dtype_kind(field->dtype) == KIND_SIGNED);
    } else if (type == LOGICAL_TIMESTAMP) {
        thrift_put_bool(&details, TIME_IS_UTC, false);
        ThriftWriter unit = thrift_open(&details, TIME_UNIT);
        thrift_close(thrift_open(&unit, field->tag->unit - UNIT_SECOND));
        thrift_close(unit);
    }
    thrift_close(details);
}

static void finish_node(ThriftWriter node, const Field *field, LogicalType type) {
    if (converted_type(field, type) >= 0)
        thrift_put(&node, NODE_CONVERTED, THRIFT_I32, converted_type(field, type));
    if (type != LOGICAL_NONE) {
        ThriftWriter logical = thrift_open(&node, NODE_LOGICAL);
        write_details(thrift_open(&logical, (int)type), field, type);
        thrift_close(logical);
    }
    thrift_close(node);
}

static ThriftWriter start_group(Text *out, Bytes name, Repetition repetition, int64_t children) {
    ThriftWriter node = {.out = out};
    thrift_put(&node, NODE_REPETITION, THRIFT_I32, repetition);
    thrift_put_bytes(&node, NODE_NAME, name);
    thrift_put(&node, NODE_CHILDREN, THRIFT_I32, children);
    return node;
}

static void write_column(Text *out, const Field *field) {
    Bytes name = field->name;
    for (int i = 0; i < field_lists(field); i++, name = BYTES("element")) {
        finish_node(start_group(out, name, FIELD_REQUIRED, 1), field, LOGICAL_LIST);
        thrift_close(start_group(out, BYTES("list"), FIELD_REPEATED, 1));
    }
    ThriftWriter node = {.out = out};
    thrift_put(&node, NODE_TYPE, THRIFT_I32, field_stored_type(field));
    if (field_stored_type(field) == STORED_FIXED_BYTES)
        thrift_put(&node, NODE_WIDTH, THRIFT_I32, 2);
    thrift_put(&node, NODE_REPETITION, THRIFT_I32,
               field_is_optional(field) ? FIELD_OPTIONAL : FIELD_REQUIRED);
    thrift_put_bytes(&node, NODE_NAME, name);
    finish_node(node, field, logical_type(field));
}

void write_schema(ThriftWriter *footer, const Field *fields, int64_t count) {
    int64_t nodes = count;
    for (int64_t i = 0; i < count; i++) nodes += 2L * field_lists(&fields[i]);
    thrift_put_list(footer, FILE_SCHEMA, THRIFT_STRUCT, nodes);
    for (const Field *field = fields; field < fields + count; field++) {
        if (field->values) {
            write_column(footer->out, field);
        } else {
            thrift_close(start_group(footer->out, field->name, FIELD_REQUIRED, field->children));
        }
    }
}
