/* Parquet. A file's footer has a tree of fields, whose leaves are the stored columns. Each group of
 * rows has a chunk of each leaf, and a chunk is a series of pages.
 *
 * Every value, and every null or empty list, is an entry with two levels. Its definition level
 * counts the optional and repeated fields above it that are present. Its repetition level is the
 * depth of the list that it continues, or 0 if it starts a row. */
#ifndef TSR_OPS_FORMATS_PARQUET_PARQUET_H
#define TSR_OPS_FORMATS_PARQUET_PARQUET_H

#include "ops/dates/dates.h"
#include "ops/formats/format.h"
#include "ops/formats/parquet/numbers.h"
#include "ops/formats/parquet/thrift.h"

enum { MOST_LISTS = 8, DEEPEST_FIELD = 100, WIDEST_DECIMAL = 32 };

typedef enum {
    MEANS_BITS, /* Floats, and dates of 64 bits: the stored bytes are the element. */
    MEANS_INTEGER,
    MEANS_DECIMAL,
    MEANS_OLD_TIMESTAMP,
    MEANS_STRING,
    MEANS_BYTES,
    MEANS_UUID,
    MEANS_UNKNOWN
} Meaning;

typedef struct {
    StoredType stored;
    int64_t width; /* Of a stored value, where a bool counts as a byte. 0 if it varies. */
    Meaning meaning;
    bool is_unsigned;
    int scale;
    DType dtype;    /* Of the elements, or of their codes. */
    const Tag *tag; /* Of text or dates, else NULL. */

    int most_defined, lists;
    int defined_in_list[MOST_LISTS]; /* The level from which each list around it has an item. */
    bool is_fixed[MOST_LISTS];       /* Arrow's schema says that all such lists have one length. */
} Leaf;

typedef struct {
    Bytes pages; /* From the first of them to the footer. */
    int64_t codec, entries;
    int64_t nulls; /* 0 if the footer does not say. */
} Chunk;

typedef struct {
    int64_t refs;
    Input *input;
    Leaf *leaves;
    int64_t leaf_count, leaf_capacity;
    int64_t group_count, rows;
    int64_t *group_rows;
    Chunk *chunks; /* Those of the first group, then of the second, and so on. */
} ParquetFile;

static inline const Chunk *chunk_of(const ParquetFile *file, int64_t group, int64_t leaf) {
    return &file->chunks[group * file->leaf_count + leaf];
}

/* Reads the footer alone (footer.c). Gives the columns in *tree, as records whose other items are
 * the numbers of leaves. Lists leave no trace there, and a map is a record of key and value. */
ParquetFile *parquet_open(Context *ctx, Input *input, Item **tree);
void parquet_release(ParquetFile *file); /* Takes NULL. */

/* Adds the leaves, and gives that tree (schema.c). */
Item *parquet_read_schema(Context *ctx, ParquetFile *file, ThriftField nodes);

/* Parquet has no durations, nor lists of a fixed length, so Arrow's writers add their own schema.
 * This takes those two facts from it. A damaged one is passed over (arrow_read.c). */
bool parquet_apply_arrow_schema(Context *ctx, ParquetFile *file, Bytes base64);

/* The tree of the columns that the options ask for. Marks the leaves to read as text (choose.c). */
Item *parquet_choose(Context *ctx, ParquetFile *file, const Item *tree, const FileOptions *options);

/* A leaf to read. `leaf` is a copy, whose dtype may differ from the file's. */
typedef struct {
    int64_t number;
    Leaf leaf;
    Bytes name;  /* For messages. */
    Item **into; /* Takes the result. */
} Wanted;

/* Reads the first `rows` rows of each, on all threads (columns.c). */
bool parquet_read_columns(Context *ctx, const ParquetFile *file, int64_t rows, int64_t count,
                          Wanted *wanted);

bool parquet_write(Context *ctx, Output *output, const Item *item, const FileOptions *options);

static inline bool fail_damaged(Context *ctx, const char *what) {
    return fail(ctx, "it is damaged: %s", what);
}

#endif
