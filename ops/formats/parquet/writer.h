/* Saving a table as Parquet. */
#ifndef TSR_OPS_FORMATS_PARQUET_WRITER_H
#define TSR_OPS_FORMATS_PARQUET_WRITER_H

#include "ops/formats/parquet/parquet.h"

/* A column, or a dict of them. These lie in depth-first order, from the table itself on. */
typedef struct {
    Bytes name;
    int64_t parent, children; /* The first is a position, or -1. */
    Tensor *values;           /* Contiguous, and perhaps a batch. NULL for a dict. */
    DType dtype;              /* That the values had before they were widened for storing. */
    const Tag *tag;
    const Vocabulary *vocabulary;
} Field;

/* Each axis after the rows is a list. */
static inline int field_lists(const Field *field) {
    return field->values ? tensor_rank(field->values) - 1 : 0;
}

/* Only dates have nulls. NaN and "" are values. */
static inline bool field_is_optional(const Field *field) {
    return field->tag && field->tag != &text_tag;
}

static inline bool field_has_days(const Field *field) {
    return field->tag == datetime_tag(UNIT_DAY);
}

StoredType field_stored_type(const Field *field);

/* Adds the footer's list of nodes (write_schema.c). */
void write_schema(ThriftWriter *footer, const Field *fields, int64_t count);

/* Adds Arrow's schema, in base64 (arrow_write.c). */
void write_arrow_schema(Text *out, const Field *fields);

/* The pages of some rows of a column, made on any thread (write_pages.c). Starts as {0}. */
typedef struct {
    Text pages;
    int64_t entries, nulls, plain_size;
    int64_t data_start; /* After the dictionary. */
} WrittenChunk;

bool write_chunk(Context *ctx, const Field *field, int64_t first_row, int64_t rows,
                 WrittenChunk *chunk);

#endif
