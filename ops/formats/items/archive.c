#include "ops/formats/items/archive.h"

#include "ops/formats/io/blame.h"
#include "ops/formats/items/chunks.h"
#include "ops/formats/items/texts.h"

static const char packed_suffix[] = ".packed", lengths_suffix[] = ".lengths";

/* ---- Loading ---- */

typedef struct {
    Member member;
    Member *packed, *lengths;
} BatchMember;

static Tensor *offsets_of_lengths(Context *ctx, const Tensor *lengths, int64_t steps) {
    SCOPED_TENSOR offsets = tensor_vector(ctx, DTYPE_INT64, lengths->size + 1);
    if (!offsets) return NULL;
    int64_t *ends = (int64_t *)(void *)offsets->data, i = 0;
    for (ends[0] = 0; i < lengths->size; i++) {
        int64_t length = tensor_get(lengths, i).integer;
        if (length < 0 || length > steps - ends[i]) break;
        ends[i + 1] = ends[i] + length;
    }
    if (i == lengths->size && ends[i] == steps) return tensor_retain(offsets);
    return fail_null(ctx, "its lengths do not add up to its %lld packed steps", (long long)steps);
}

static Item *text_batch(Context *ctx, const Item *strings, const Tensor *lengths) {
    SCOPED_TAGGED steps = text_of_strings(ctx, strings);
    SCOPED_TENSOR offsets = steps ? offsets_of_lengths(ctx, lengths, strings->count) : NULL;
    if (!offsets) return NULL;
    return item_of_text_batch(
        ctx, tagged_like(ctx, steps, batch_from_offsets(ctx, steps->codes, offsets)));
}

static Item *read_batch(Context *ctx, Member *member) {
    BatchMember *self = (BatchMember *)member;
    SCOPED_ITEM packed = member_read(ctx, self->packed);
    SCOPED_ITEM lengths = packed ? member_read(ctx, self->lengths) : NULL;
    if (!lengths) return NULL;
    if (packed->kind == ITEM_STRINGS) return text_batch(ctx, packed, lengths->tensor);
    Tensor *steps = packed->tagged ? packed->tagged->codes : packed->tensor;
    SCOPED_TENSOR offsets = offsets_of_lengths(ctx, lengths->tensor, steps->shape[0]);
    if (!offsets) return NULL;
    return item_of_numbers(ctx, member->layout.tag, batch_from_offsets(ctx, steps, offsets));
}

static void clear_batch(Member *member) {
    member_release(((BatchMember *)member)->packed);
    member_release(((BatchMember *)member)->lengths);
}

static Item *batch_member(Context *ctx, Bytes name, Member *packed, Member *lengths) {
    static const MemberClass class = {.read = read_batch, .clear = clear_batch};
    BatchMember *self = member_new(ctx, sizeof *self, &class, packed->input, name);
    if (!self) return NULL;
    self->packed = member_retain(packed);
    self->lengths = member_retain(lengths);
    StoredLayout *layout = &self->member.layout;
    *layout = packed->layout;
    layout->reversed_axes = 0;
    layout->shape = (Shape){2, {lengths->layout.count, RAGGED}};
    for (int axis = 1; axis < packed->layout.shape.ndim; axis++) {
        layout->shape.sizes[layout->shape.ndim++] = packed->layout.shape.sizes[axis];
    }
    return item_of_member(ctx, &self->member);
}

typedef struct {
    Bytes name;
    Member *packed, *lengths; /* Both NULL unless they make a batch. */
} Pair;

static bool find_part(Context *ctx, const Item *members, Bytes name, const char *suffix,
                      Member **part) {
    SCOPED_TEXT whole = {0};
    text_append(&whole, name);
    text_add(&whole, suffix);
    if (!text_check(ctx, &whole)) return false;
    const Item *item = record_find(members, bytes_of_text(&whole));
    if (!item) return true;
    if (member_layout(ctx, item->member)) *part = item->member;
    return *part || error_is_local(ctx);
}

static bool make_batch(const StoredLayout *packed, const StoredLayout *lengths) {
    bool is_text = packed->coding == CODING_UTF32 && packed->shape.ndim == 1;
    return (packed->dtype != DTYPE_NONE || packed->tag || is_text) && packed->shape.ndim > 0 &&
           packed->shape.ndim < MAX_AXES && dtype_is_integer(lengths->dtype) &&
           lengths->shape.ndim == 1;
}

/* The pair that the member of this name belongs to, if any. */
static bool find_pair(Context *ctx, const Item *members, Bytes name, Pair *pair) {
    *pair = (Pair){0};
    const char *dot = memrchr(name.start, '.', (size_t)name.length);
    if (!dot) return true;
    Bytes stem = bytes_between(name.start, dot), suffix = bytes_between(dot, bytes_end(name));
    if (!bytes_are(suffix, packed_suffix) && !bytes_are(suffix, lengths_suffix)) return true;
    Pair found = {.name = stem};
    if (!find_part(ctx, members, stem, packed_suffix, &found.packed) ||
        !find_part(ctx, members, stem, lengths_suffix, &found.lengths)) {
        return false;
    }
    if (found.packed && found.lengths &&
        make_batch(&found.packed->layout, &found.lengths->layout) && !record_find(members, stem)) {
        *pair = found;
    }
    return true;
}

Item *archive_join_batches(Context *ctx, Item *members) {
    SCOPED_ITEM stored = members;
    SCOPED_ITEM joined = stored ? item_new(ctx, ITEM_RECORD) : NULL;
    if (!joined) return NULL;
    for (int64_t i = 0; i < stored->count; i++) {
        const Item *item = stored->items[i];
        Pair pair;
        if (!find_pair(ctx, stored, item_name(item), &pair)) return NULL;
        Item *member = pair.packed ? batch_member(ctx, pair.name, pair.packed, pair.lengths)
                                   : item_of_member(ctx, member_retain(item->member));
        if (!record_put(ctx, joined, pair.packed ? pair.name : item_name(item), member))
            return NULL;
    }
    joined->metadata = item_take(&stored->metadata);
    return item_take(&joined);
}

/* ---- Saving ---- */

static bool add_part(Context *ctx, ArchivePlan *plan, Bytes name, const char *suffix, Item *part) {
    SCOPED_ITEM owned = part;
    SCOPED_TEXT whole = {0};
    text_append(&whole, name);
    text_add(&whole, suffix);
    if (!part || !text_check(ctx, &whole)) return false;
    Bytes stored = bytes_of_text(&whole);
    if (memchr(stored.start, '\0', (size_t)stored.length)) {
        return fail(ctx, "the name %s holds a NUL character", in_quotes(stored).text);
    }
    if (record_find(plan->parts, stored)) {
        return fail(ctx, "two of its arrays would be named %s", in_quotes(stored).text);
    }
    return record_put(ctx, plan->parts, stored, item_take(&owned));
}

static Tensor *lengths_of_batch(Context *ctx, const Tensor *batch) {
    Tensor *lengths = tensor_vector(ctx, DTYPE_INT64, batch_count(batch));
    const int64_t *offsets = batch_offsets(batch);
    for (int64_t i = 0; lengths && i < lengths->size; i++) {
        ((int64_t *)(void *)lengths->data)[i] = offsets[i + 1] - offsets[i];
    }
    return lengths;
}

/* Consumes the steps. */
static bool plan_batch(Context *ctx, ArchivePlan *plan, Bytes name, const Tensor *batch,
                       Item *steps) {
    return add_part(ctx, plan, name, packed_suffix, steps) &&
           add_part(ctx, plan, name, lengths_suffix,
                    item_of_tensor(ctx, lengths_of_batch(ctx, batch)));
}

static bool plan_item(Context *ctx, ArchivePlan *plan, Bytes name, const Item *item,
                      int64_t position) {
    if (item_is_text_batch(item)) {
        Tagged *steps = tagged_like(ctx, item->tagged, batch_packed(ctx, item->tagged->codes));
        return plan_batch(ctx, plan, name, item->tagged->codes, item_of_tagged(ctx, steps));
    }
    StoredLayout layout;
    if (!item_layout(ctx, item, &layout)) return false;
    if (!layout_is_batch(&layout)) {
        return add_part(ctx, plan, name, "", item_of_number(ctx, scalar_int(position)));
    }
    if (layout.coding == CODING_UTF32) {
        SCOPED_ITEM read = member_read(ctx, item->member);
        return read && plan_item(ctx, plan, name, read, position);
    }
    SCOPED_TENSOR batch = item_to_tensor(ctx, item);
    return batch && plan_batch(ctx, plan, name, batch,
                               item_of_numbers(ctx, layout.tag, batch_packed(ctx, batch)));
}

/* Warns if the array is the first of two that loading would join. */
static bool mention_pair(Context *ctx, const Item *record, const Item *array) {
    Bytes stem = item_name(array);
    if (!bytes_have_suffix(stem, packed_suffix)) return true;
    stem.length -= (int64_t)strlen(packed_suffix);
    SCOPED_TEXT name = {0};
    text_append(&name, stem);
    text_add(&name, lengths_suffix);
    if (!text_check(ctx, &name)) return false;
    const Item *partner = record_find(record, bytes_of_text(&name));
    if (!partner || record_find(record, stem)) return true;
    StoredLayout packed, lengths;
    if (!item_layout(ctx, array, &packed) || !item_layout(ctx, partner, &lengths)) return false;
    if (make_batch(&packed, &lengths)) {
        warn_user(ctx, "%s and %s will load as one batch, %s; other names keep them apart",
                  in_quotes(item_name(array)).text, in_quotes(item_name(partner)).text,
                  in_quotes(stem).text);
    }
    return true;
}

bool archive_plan(Context *ctx, const Item *item, ArchivePlan *plan) {
    *plan = (ArchivePlan){item_new(ctx, ITEM_RECORD), item};
    if (!plan->parts) return false;
    if (item->kind != ITEM_RECORD) return plan_item(ctx, plan, BYTES("arr_0"), item, 0);
    for (int64_t i = 0; i < item->count; i++) {
        const Item *array = item->items[i];
        if (!plan_item(ctx, plan, item_name(array), array, i) || !mention_pair(ctx, item, array))
            return false;
    }
    return true;
}

Bytes archive_name(const ArchivePlan *plan, int64_t position) {
    return item_name(plan->parts->items[position]);
}

const Item *archive_item(const ArchivePlan *plan, int64_t position) {
    const Item *part = plan->parts->items[position];
    if (part->kind != ITEM_NUMBER) return part;
    return plan->whole->kind == ITEM_RECORD ? plan->whole->items[part->number.integer]
                                            : plan->whole;
}

bool archive_blame(Context *ctx, const ArchivePlan *plan, int64_t position) {
    return blame(ctx, "at %s", in_quotes(archive_name(plan, position)).text);
}

void archive_plan_free(ArchivePlan *plan) {
    item_free(item_take(&plan->parts));
}
