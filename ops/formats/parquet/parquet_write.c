/* One group of rows at a time, whose columns are encoded on all threads. */
#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/items/columns.h"
#include "ops/formats/parquet/codecs.h"
#include "ops/formats/parquet/writer.h"
#include "ops/fused/formula.h"

enum { MOST_GROUP_ROWS = 1 << 20, GROUP_SIZE = 128 << 20 };

typedef struct {
    Context ctx;
    const Field *field;
    WrittenChunk chunk;
} Column;

typedef struct {
    Context *ctx;
    Output *output;
    Field *fields;
    Column *columns;
    int64_t field_count, field_capacity, column_count;
    double bytes;            /* Of all the values, roughly. */
    int64_t first_row, rows; /* Of the group in hand. */
    int64_t offset, group_count;
    Text groups; /* For the footer. */
} Writer;

static void writer_free(Writer *writer) {
    for (int64_t i = 0; i < writer->field_count; i++) tensor_release(writer->fields[i].values);
    for (int64_t i = 0; writer->columns && i < writer->column_count; i++)
        text_free(&writer->columns[i].chunk.pages);
    memory_free(writer->fields);
    memory_free(writer->columns);
    text_free(&writer->groups);
}

/* ---- Fields ---- */

/* Dates are in days, or in milliseconds or finer. Durations are in seconds or finer. */
static Tensor *storable_times(Context *ctx, Tagged *times, Field *field) {
    DateUnit unit = (DateUnit)times->tag->unit;
    if (is_timedelta_tag(times->tag) && unit < UNIT_WEEK)
        return fail_null(ctx, "%s has no fixed length in seconds", times->tag->name);
    DateUnit coarsest = is_timedelta_tag(times->tag) ? UNIT_SECOND
                        : unit <= UNIT_DAY           ? UNIT_DAY
                                                     : UNIT_MILLISECOND;
    SCOPED_TAGGED stored =
        unit < coarsest ? dates_rescaled(ctx, times, coarsest) : tagged_retain(times);
    if (stored) field->tag = stored->tag;
    return stored ? tensor_retain(stored->codes) : NULL;
}

static Tensor *storable_numbers(Context *ctx, Tensor *x, Field *field) {
    if (dtype_is_complex(x->dtype)) {
        fail(ctx, "Parquet has no complex numbers");
        hint(ctx, "save real(x) and imag(x), or use .npz");
        return NULL;
    }
    if (x->dtype == DTYPE_BFLOAT16) return tensor_cast(ctx, x, field->dtype = DTYPE_FLOAT32);
    return dtype_is_integer(x->dtype) && dtype_size(x->dtype) < 4 ? tensor_cast(ctx, x, DTYPE_INT32)
                                                                  : tensor_retain(x);
}

static bool fill_column(Writer *writer, Field *field, const Item *item) {
    Context *ctx = writer->ctx;
    Tensor *x = item_array(item);
    if (!x) {
        fail(ctx, "it is a list whose items do not make one tensor");
        return hint(ctx, "seq(x) makes a batch of sequences, and table(x) a dict of records");
    }
    if (tensor_rank(x) > MOST_LISTS + 1)
        return fail(ctx, "it has more than %d axes", MOST_LISTS + 1);
    for (int axis = 1; axis < x->ndim; axis++) {
        if (x->shape[axis] == 0)
            return fail(ctx, "its shape %s has an empty axis", tensor_shape_text(x).text);
    }
    field->dtype = x->dtype;
    field->vocabulary = item->tagged ? item->tagged->vocabulary : NULL;
    field->tag = field->vocabulary ? &text_tag : NULL;
    SCOPED_TENSOR stored = item->tagged && !field->vocabulary
                               ? storable_times(ctx, item->tagged, field)
                               : storable_numbers(ctx, x, field);
    if (!stored || !(field->values = tensor_contiguous(ctx, stored))) return false;
    writer->bytes += (double)tensor_bytes(stored);
    if (field->vocabulary)
        writer->bytes += (double)field->vocabulary->starts[field->vocabulary->count];
    writer->column_count++;
    return true;
}

static bool add_field(Writer *writer, const Item *item, int64_t parent, int depth) {
    Context *ctx = writer->ctx;
    if (depth > DEEPEST_FIELD - 2 * MOST_LISTS)
        return fail(ctx, "its dicts nest too deep for Parquet");
    if (!memory_reserve(ctx, &writer->fields, &writer->field_capacity, writer->field_count + 1,
                        sizeof(Field)))
        return false;
    int64_t position = writer->field_count++;
    bool is_dict = item->kind == ITEM_RECORD;
    Field *field = &writer->fields[position];
    *field = (Field){parent < 0 ? BYTES("schema") : item_name(item), parent,
                     .children = is_dict ? item->count : 0};
    if (!is_dict)
        return fill_column(writer, field, item) ||
               blame(ctx, "the column %s", in_quotes(field->name).text);
    if (item->count == 0) return fail(ctx, "Parquet cannot hold a dict with no columns");
    for (int64_t i = 0; i < item->count; i++) {
        if (!add_field(writer, item->items[i], position, depth + 1)) return false;
    }
    return true;
}

/* ---- Groups ---- */

static void add_string(Text *out, Bytes string) {
    text_add_varint(out, (uint64_t)string.length);
    text_append(out, string);
}

/* The names from the table down to a field, with `below` more to follow. */
static void put_path(ThriftWriter *about, const Field *fields, const Field *field, int64_t below) {
    if (field->parent < 0) {
        thrift_put_list(about, CHUNK_PATH, THRIFT_BINARY, below);
        return;
    }
    put_path(about, fields, &fields[field->parent], below + 1 + 2L * field_lists(field));
    add_string(about->out, field->name);
    for (int i = 0; i < 2 * field_lists(field); i++)
        add_string(about->out, i % 2 ? BYTES("element") : BYTES("list"));
}

static void describe_chunk(Writer *writer, const Field *field, const WrittenChunk *chunk) {
    static const uint64_t encodings[] = {ENCODING_PLAIN, ENCODING_RUNS, ENCODING_DICTIONARY};
    ThriftWriter place = {.out = &writer->groups};
    thrift_put(&place, PLACE_OFFSET, THRIFT_I64, 0);
    ThriftWriter about = thrift_open(&place, PLACE_CHUNK);
    thrift_put(&about, CHUNK_TYPE, THRIFT_I32, field_stored_type(field));
    int used = field->vocabulary ? 3 : 2;
    thrift_put_list(&about, CHUNK_ENCODINGS, THRIFT_I32, used);
    for (int i = 0; i < used; i++) text_add_varint(about.out, 2 * encodings[i]);
    put_path(&about, writer->fields, field, 0);
    thrift_put(&about, CHUNK_CODEC, THRIFT_I32, codec_for_saving);
    thrift_put(&about, CHUNK_VALUES, THRIFT_I64, chunk->entries);
    thrift_put(&about, CHUNK_PLAIN_SIZE, THRIFT_I64, chunk->plain_size);
    thrift_put(&about, CHUNK_SIZE, THRIFT_I64, chunk->pages.length);
    thrift_put(&about, CHUNK_DATA_START, THRIFT_I64, writer->offset + chunk->data_start);
    if (field->vocabulary) thrift_put(&about, CHUNK_DICTIONARY_START, THRIFT_I64, writer->offset);
    ThriftWriter statistics = thrift_open(&about, CHUNK_STATISTICS);
    thrift_put(&statistics, STATISTICS_NULLS, THRIFT_I64, chunk->nulls);
    thrift_close(statistics);
    thrift_close(about);
    thrift_close(place);
}

static void encode_task(void *job, int64_t task, int worker) {
    (void)worker;
    const Writer *writer = job;
    Column *column = &writer->columns[task];
    column->chunk = (WrittenChunk){.pages = column->chunk.pages};
    write_chunk(&column->ctx, column->field, writer->first_row, writer->rows, &column->chunk);
}

static bool write_group(Writer *writer) {
    Context *ctx = writer->ctx;
    if (!parallel_run(ctx, writer->column_count, writer->rows * writer->column_count, encode_task,
                      writer))
        return false;
    ThriftWriter group = {.out = &writer->groups};
    thrift_put_list(&group, GROUP_COLUMNS, THRIFT_STRUCT, writer->column_count);
    int64_t plain_size = 0;
    for (Column *column = writer->columns; column < writer->columns + writer->column_count;
         column++) {
        if (column->ctx.error.kind) {
            adopt_error(ctx, &column->ctx);
            return blame(ctx, "the column %s", in_quotes(column->field->name).text);
        }
        describe_chunk(writer, column->field, &column->chunk);
        writer->offset += column->chunk.pages.length;
        plain_size += column->chunk.plain_size;
        if (!output_drain(ctx, writer->output, &column->chunk.pages)) return false;
    }
    thrift_put(&group, GROUP_BYTES, THRIFT_I64, plain_size);
    thrift_put(&group, GROUP_ROWS, THRIFT_I64, writer->rows);
    thrift_close(group);
    writer->group_count++;
    return true;
}

static bool write_groups(Writer *writer, int64_t rows) {
    writer->columns = memory_zeroed(writer->ctx, (size_t)writer->column_count, sizeof(Column));
    if (!writer->columns) return false;
    for (int64_t i = 0, count = 0; i < writer->field_count; i++) {
        if (writer->fields[i].values) writer->columns[count++].field = &writer->fields[i];
    }
    int64_t most = min_int(MOST_GROUP_ROWS, 1 + rows / (1 + (int64_t)(writer->bytes / GROUP_SIZE)));
    for (; writer->first_row < rows; writer->first_row += writer->rows) {
        writer->rows = min_int(most, rows - writer->first_row);
        if (!write_group(writer)) return false;
        report_progress(writer->ctx, "saving", writer->first_row + writer->rows, rows);
    }
    return true;
}

static bool write_footer(Writer *writer, int64_t rows) {
    SCOPED_TEXT out = {0};
    SCOPED_TEXT arrow = {0};
    write_arrow_schema(&arrow, writer->fields);
    ThriftWriter footer = {.out = &out}, note = {.out = &out};
    thrift_put(&footer, FILE_VERSION, THRIFT_I32, 1);
    write_schema(&footer, writer->fields, writer->field_count);
    thrift_put(&footer, FILE_ROWS, THRIFT_I64, rows);
    thrift_put_list(&footer, FILE_GROUPS, THRIFT_STRUCT, writer->group_count);
    text_append(&out, bytes_of_text(&writer->groups));
    thrift_put_list(&footer, FILE_NOTES, THRIFT_STRUCT, 1);
    thrift_put_bytes(&note, NOTE_KEY, BYTES("ARROW:schema"));
    thrift_put_bytes(&note, NOTE_VALUE, bytes_of_text(&arrow));
    thrift_close(note);
    thrift_put_bytes(&footer, FILE_WRITER, BYTES("tsr"));
    thrift_close(footer);
    if (out.length > INT32_MAX) return fail(writer->ctx, "its footer would pass 2 GiB");
    text_add_bytes(&out, (const char *)&(uint32_t){(uint32_t)out.length}, 4);
    text_add(&out, "PAR1");
    out.failed |= arrow.failed || writer->groups.failed;
    return output_drain(writer->ctx, writer->output, &out);
}

bool parquet_write(Context *ctx, Output *output, const Item *item, const FileOptions *options) {
    (void)options;
    SCOPED_ITEM table = columns_read(ctx, item);
    if (table && table->kind != ITEM_RECORD) {
        fail(ctx, "Parquet holds a dict of columns, not %s", item_noun(table));
        return hint(ctx, "table(x) makes one of records, and {\"name\": x} of a tensor");
    }
    int64_t rows = table ? item_rows(ctx, table) : -1;
    __attribute__((cleanup(writer_free))) Writer writer = {ctx, output, .offset = 4};
    return rows >= 0 && add_field(&writer, table, -1, 0) &&
           output_write(ctx, output, BYTES("PAR1")) && write_groups(&writer, rows) &&
           write_footer(&writer, rows);
}
