#include "ops/base/base64.h"
#include "ops/formats/parquet/arrow.h"
#include "ops/formats/parquet/parquet.h"

/* What lies outside the buffer reads as 0, which is no place. */
static int64_t number_at(Bytes buffer, int64_t place, int size) {
    if (place < 0 || place > buffer.length) return 0;
    return (int64_t)cursor_number(&(Cursor){.rest = bytes_after(buffer, place)}, size);
}

static int64_t slot_of(Bytes buffer, int64_t table, int slot) {
    int64_t index = table - (int32_t)number_at(buffer, table, 4), entry = 4 + 2 * slot;
    int64_t place =
        table && entry < number_at(buffer, index, 2) ? number_at(buffer, index + entry, 2) : 0;
    return place ? table + place : 0;
}

static int64_t follow(Bytes buffer, int64_t place) {
    return place ? place + number_at(buffer, place, 4) : 0;
}

typedef struct {
    Bytes buffer;
    ParquetFile *file;
    int64_t leaves; /* That have been passed. */
} Walk;

static void note_duration(const Walk *walk, int64_t field, Leaf *leaf) {
    Bytes buffer = walk->buffer;
    int64_t slot = slot_of(buffer, follow(buffer, slot_of(buffer, field, ARROW_TYPE)), 0);
    int64_t unit = slot ? UNIT_SECOND + number_at(buffer, slot, 2) : UNIT_MILLISECOND;
    if (leaf->dtype == DTYPE_INT64 && !leaf->tag && unit <= UNIT_NANOSECOND)
        leaf->tag = timedelta_tag((DateUnit)unit);
}

static bool visit_all(Walk *walk, int64_t fields, int depth, int lists, unsigned fixed);

/* Both schemas have the same leaves in the same order. `fixed` has a bit for each list above. */
static bool visit(Walk *walk, int64_t field, int depth, int lists, unsigned fixed) {
    Bytes buffer = walk->buffer;
    int64_t slot = slot_of(buffer, field, ARROW_KIND), kind = slot ? number_at(buffer, slot, 1) : 0;
    int64_t children = follow(buffer, slot_of(buffer, field, ARROW_CHILDREN));
    if (children && number_at(buffer, children, 4) > 0) {
        return lists < MOST_LISTS + 1 &&
               visit_all(walk, children, depth + 1, lists + (kind != ARROW_STRUCT),
                         fixed | (unsigned)(kind == ARROW_FIXED_LIST) << lists);
    }
    if (walk->leaves == walk->file->leaf_count) return false;
    Leaf *leaf = &walk->file->leaves[walk->leaves++];
    if (leaf->lists != lists) return false;
    for (int i = 0; i < lists; i++) leaf->is_fixed[i] = fixed >> i & 1;
    if (kind == ARROW_DURATION) note_duration(walk, field, leaf);
    return true;
}

static bool visit_all(Walk *walk, int64_t fields, int depth, int lists, unsigned fixed) {
    int64_t count = fields ? number_at(walk->buffer, fields, 4) : 0;
    for (int64_t i = 1; i <= count; i++) {
        if (depth > DEEPEST_FIELD ||
            !visit(walk, follow(walk->buffer, fields + 4 * i), depth, lists, fixed))
            return false;
    }
    return true;
}

bool parquet_apply_arrow_schema(Context *ctx, ParquetFile *file, Bytes base64) {
    SCOPED_TEXT decoded = {0};
    text_add_from_base64(&decoded, base64);
    if (!text_check(ctx, &decoded)) return false;
    Bytes whole = bytes_of_text(&decoded);
    int64_t prefix = bytes_begin(whole, BYTES("\xff\xff\xff\xff")) ? ARROW_PREFIX_SIZE : 4;
    Bytes buffer = bytes_after(whole, min_int(prefix, whole.length));
    int64_t schema = follow(buffer, slot_of(buffer, number_at(buffer, 0, 4), MESSAGE_SCHEMA));
    visit_all(&(Walk){buffer, .file = file}, follow(buffer, slot_of(buffer, schema, SCHEMA_FIELDS)),
              0, 0, 0);
    return true;
}
