#include "ops/formats/parquet/thrift.h"

enum { DEEPEST = 32, LONG_LIST = 15 };

uint64_t cursor_varint(Cursor *cursor) {
    uint64_t number = 0;
    for (int i = 0; i < min_int(cursor->rest.length, 10); i++) {
        uint8_t byte = (uint8_t)cursor->rest.start[i];
        number |= (uint64_t)(byte & 0x7f) << 7 * i;
        if (byte & 0x80) continue;
        cursor->rest = bytes_after(cursor->rest, i + 1);
        return number;
    }
    cursor->is_cut = true;
    return 0;
}

static ThriftField read_value(Cursor *cursor, ThriftType type, int depth);

/* Inside a list or a map, a bool takes a byte. So every item takes at least one. */
static void skip_item(Cursor *cursor, uint64_t type, int depth) {
    read_value(cursor, type == THRIFT_TRUE || type == THRIFT_FALSE ? THRIFT_BYTE : type, depth);
}

static void read_list(Cursor *cursor, ThriftField *list, int depth) {
    uint64_t head = cursor_number(cursor, 1), count = head >> 4;
    if (count == LONG_LIST) count = cursor_varint(cursor);
    const char *start = cursor->rest.start;
    for (uint64_t i = 0; i < count && !cursor->is_cut; i++) skip_item(cursor, head & 15, depth);
    list->number = cursor->is_cut ? 0 : (int64_t)count;
    list->bytes = bytes_between(start, cursor->rest.start);
}

static void skip_map(Cursor *cursor, int depth) {
    uint64_t count = cursor_varint(cursor), types = count ? cursor_number(cursor, 1) : 0;
    for (uint64_t i = 0; i < count && !cursor->is_cut; i++) {
        skip_item(cursor, types >> 4, depth);
        skip_item(cursor, types & 15, depth);
    }
}

static void read_fields(Cursor *cursor, ThriftStruct *result, int depth) {
    for (uint64_t head, id = 0; !cursor->is_cut && (head = cursor_number(cursor, 1)) != 0;) {
        id = head >> 4 ? id + (head >> 4) : (uint64_t)cursor_zigzag(cursor);
        ThriftField field = read_value(cursor, head & 15, depth);
        if (result && id < COUNT_OF(result->at)) result->at[id] = field;
    }
}

static ThriftField read_value(Cursor *cursor, ThriftType type, int depth) {
    ThriftField field = {type, .bytes = {cursor->rest.start, 0}};
    switch (depth < DEEPEST ? type : THRIFT_ABSENT) {
    case THRIFT_TRUE:
    case THRIFT_FALSE: field.number = type == THRIFT_TRUE; break;
    case THRIFT_BYTE: field.number = (int64_t)cursor_number(cursor, 1); break;
    case THRIFT_I16:
    case THRIFT_I32:
    case THRIFT_I64: field.number = cursor_zigzag(cursor); break;
    case THRIFT_DOUBLE: cursor_take(cursor, 8); break;
    case THRIFT_UUID: cursor_take(cursor, 16); break;
    case THRIFT_BINARY: field.bytes = cursor_take(cursor, cursor_varint(cursor)); break;
    case THRIFT_LIST:
    case THRIFT_SET: read_list(cursor, &field, depth + 1); break;
    case THRIFT_MAP: skip_map(cursor, depth + 1); break;
    case THRIFT_STRUCT:
        read_fields(cursor, NULL, depth + 1);
        field.bytes = bytes_between(field.bytes.start, cursor->rest.start);
        break;
    default: cursor->is_cut = true;
    }
    return field;
}

bool thrift_read(Cursor *cursor, ThriftStruct *result) {
    for (size_t i = 0; i < COUNT_OF(result->at); i++)
        result->at[i] = (ThriftField){.bytes = BYTES("")};
    read_fields(cursor, result, 0);
    return !cursor->is_cut;
}

ThriftStruct thrift_inner(ThriftField field) {
    ThriftStruct inner;
    thrift_read(&(Cursor){.rest = field.type == THRIFT_STRUCT ? field.bytes : BYTES("")}, &inner);
    return inner;
}

int thrift_choice(const ThriftStruct *choices) {
    for (int i = 1; i < (int)COUNT_OF(choices->at); i++) {
        if (choices->at[i].type) return i;
    }
    return 0;
}

/* ---- Writing ---- */

static void add_byte(Text *out, uint64_t byte) {
    text_add_bytes(out, &(char){(char)byte}, 1);
}

void text_add_varint(Text *out, uint64_t number) {
    for (; number > 0x7f; number >>= 7) add_byte(out, number | 0x80);
    add_byte(out, number);
}

static void put_head(ThriftWriter *writer, int field, ThriftType type) {
    add_byte(writer->out, (uint64_t)(field - writer->last_field) << 4 | type);
    writer->last_field = field;
}

void thrift_put_bool(ThriftWriter *writer, int field, bool value) {
    put_head(writer, field, value ? THRIFT_TRUE : THRIFT_FALSE);
}

void thrift_put(ThriftWriter *writer, int field, ThriftType type, int64_t number) {
    put_head(writer, field, type);
    if (type == THRIFT_BYTE) {
        add_byte(writer->out, (uint64_t)number);
    } else {
        text_add_varint(writer->out, (uint64_t)number << 1 ^ -(uint64_t)(number < 0));
    }
}

void thrift_put_bytes(ThriftWriter *writer, int field, Bytes bytes) {
    put_head(writer, field, THRIFT_BINARY);
    text_add_varint(writer->out, (uint64_t)bytes.length);
    text_append(writer->out, bytes);
}

void thrift_put_list(ThriftWriter *writer, int field, ThriftType type, int64_t count) {
    put_head(writer, field, THRIFT_LIST);
    add_byte(writer->out, (uint64_t)min_int(count, LONG_LIST) << 4 | type);
    if (count >= LONG_LIST) text_add_varint(writer->out, (uint64_t)count);
}

ThriftWriter thrift_open(ThriftWriter *writer, int field) {
    put_head(writer, field, THRIFT_STRUCT);
    return (ThriftWriter){.out = writer->out};
}

void thrift_close(ThriftWriter writer) {
    add_byte(writer.out, 0);
}
