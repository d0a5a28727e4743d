#include "ops/linalg/einsum_pattern.h"

#include <string.h>

enum { NO_ELLIPSIS = -1 };

/* The text between two commas. */
typedef struct {
    Labels letters;
    int ellipsis; /* How many letters stand before it. */
} Subscripts;

static bool is_letter(int code) {
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
}

static bool refuse_character(Context *ctx, const char *at) {
    if (*at == '.') return fail(ctx, "einsum: dots may only stand as one `...` in each operand");
    if (*at > ' ' && *at < 0x7f) {
        fail(ctx, "einsum: `%c` cannot stand here, where a letter names an axis", *at);
    } else {
        fail(ctx, "einsum: only the letters a to z and A to Z can name an axis");
    }
    return hint(ctx, "a pattern looks like \"ij,jk->ik\"");
}

static bool read_subscripts(Context *ctx, const char *at, const char *end, Subscripts *read) {
    *read = (Subscripts){.ellipsis = NO_ELLIPSIS};
    for (; at < end; at++) {
        if (is_letter(*at)) {
            if (!check_axis_count(ctx, read->letters.count + 1)) return false;
            read->letters.items[read->letters.count++] = *at;
        } else if (strncmp(at, "...", 3) == 0 && read->ellipsis == NO_ELLIPSIS) {
            read->ellipsis = read->letters.count;
            at += 2;
        } else if (*at != ' ') {
            return refuse_character(ctx, at);
        }
    }
    return true;
}

static bool expand(Context *ctx, const Subscripts *read, int unnamed, Labels *labels) {
    if (!check_axis_count(ctx, read->letters.count + unnamed)) return false;
    labels->count = 0;
    for (int i = 0; i <= read->letters.count; i++) {
        while (i == read->ellipsis && unnamed > 0) labels->items[labels->count++] = --unnamed;
        if (i < read->letters.count) labels->items[labels->count++] = read->letters.items[i];
    }
    return true;
}

static bool refuse_sizes(Context *ctx, Label label, int64_t size, int index, const Tensor *x,
                         int axis) {
    char letter[] = {(char)label, 0};
    return fail(ctx, "einsum: `%s` has size %lld, but %lld on axis %d of operand %d, of shape %s",
                is_letter(label) ? letter : "...", (long long)size, (long long)x->shape[axis], axis,
                index, tensor_shape_text(x).text);
}

/* A size of 1 broadcasts between operands, but not within one. */
static bool record_sizes(Context *ctx, EinsumPattern *pattern, int index, const Tensor *x) {
    const Label *labels = pattern->inputs[index].items;
    for (int axis = 0; axis < x->ndim; axis++) {
        const Label *twin = memchr(labels, labels[axis], axis);
        int64_t *size = &pattern->sizes[labels[axis]], own = x->shape[axis];
        int64_t needed = twin ? x->shape[twin - labels] : own == 1 || *size == 1 ? own : *size;
        if (own != needed) return refuse_sizes(ctx, labels[axis], needed, index, x, axis);
        if (own != 1) *size = own;
    }
    return true;
}

static bool read_input(Context *ctx, const char *at, const char *end, int index, const Tensor *x,
                       EinsumPattern *pattern) {
    Subscripts read;
    if (!read_subscripts(ctx, at, end, &read)) return false;
    int unnamed = x->ndim - read.letters.count;
    if (unnamed < 0 || (unnamed > 0 && read.ellipsis == NO_ELLIPSIS)) {
        fail(ctx, "einsum: \"%.*s\" does not name each axis of operand %d, of shape %s",
             (int)min_int(end - at, 80), at, index, tensor_shape_text(x).text);
        return unnamed > 0 && hint(ctx, "`...` stands for any further axes");
    }
    return expand(ctx, &read, unnamed, &pattern->inputs[index]) &&
           record_sizes(ctx, pattern, index, x);
}

/* With no arrow, the result has the unnamed axes, then the letters that occur once, in order. */
static bool imply_output(Context *ctx, const int *uses, Subscripts *output) {
    *output = (Subscripts){.ellipsis = 0};
    for (int label = 'A'; label <= 'z'; label++) {
        if (uses[label] != 1) continue;
        if (!check_axis_count(ctx, output->letters.count + 1)) return false;
        output->letters.items[output->letters.count++] = label;
    }
    return true;
}

static bool check_output(Context *ctx, const int *uses, const Subscripts *output) {
    for (int i = 0; i < output->letters.count; i++) {
        Label label = output->letters.items[i];
        if (!uses[label])
            return fail(ctx, "einsum: `%c` is in the result but in no operand", label);
        if (memchr(output->letters.items, label, i)) {
            return fail(ctx, "einsum: `%c` is in the result twice", label);
        }
    }
    if (!uses[0] || output->ellipsis != NO_ELLIPSIS) return true;
    return fail(ctx, "einsum: the operands have axes under `...`, so the result needs `...` too");
}

static bool read_output(Context *ctx, const char *arrow, int count, EinsumPattern *pattern) {
    int uses[LABEL_COUNT] = {0}, unnamed = 0;
    for (const Labels *input = pattern->inputs; input < pattern->inputs + count; input++) {
        for (int i = 0; i < input->count; i++) uses[input->items[i]]++;
    }
    while (uses[unnamed]) unnamed++;
    Subscripts output;
    bool read = arrow ? read_subscripts(ctx, arrow + 2, arrow + strlen(arrow), &output)
                      : imply_output(ctx, uses, &output);
    return read && check_output(ctx, uses, &output) &&
           expand(ctx, &output, unnamed, &pattern->output);
}

bool einsum_pattern_read(Context *ctx, const char *text, int count, Tensor *const *operands,
                         EinsumPattern *pattern) {
    const char *arrow = strstr(text, "->"), *end = arrow ? arrow : text + strlen(text);
    int64_t described = 1;
    for (const char *at = text; at < end; at++) described += *at == ',';
    if (described != count) {
        return fail(ctx, "einsum: the pattern is for %lld operand%s, not %d", (long long)described,
                    described == 1 ? "" : "s", count);
    }
    for (int label = 0; label < LABEL_COUNT; label++) pattern->sizes[label] = 1;
    for (int i = 0; i < count; i++) {
        const char *comma = i + 1 < count ? strchr(text, ',') : end;
        if (!read_input(ctx, text, comma, i, operands[i], pattern)) return false;
        text = comma + 1;
    }
    return read_output(ctx, arrow, count, pattern);
}
