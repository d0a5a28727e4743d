#include "interp/hosts/command/operands.h"

#include "interp/files/items.h"
#include "interp/hosts/command/free_name.h"
#include "lang/parse.h"
#include "ops/base/decimal.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/table/cell.h"
#include "ops/view.h"

#include <sys/stat.h>
#include <unistd.h>

bool is_binding(const char *word) {
    const char *equals = strchr(word, '=');
    return equals && syntax_is_name(word, equals - word) && access(word, F_OK) != 0;
}

/* The number that a word spells, unless a file has that name. Else None. */
static Value number_of_word(const char *word) {
    Bytes text = bytes_of(word);
    Numeral numeral;
    if (scan_numeral(text.start, bytes_end(text), '.', &numeral) != bytes_end(text) ||
        access(word, F_OK) == 0)
        return NONE;
    CellValue value = read_cell(&(Notation){.decimal = '.'}, text);
    return value.kind == CELL_INTEGER ? value_int(value.integer) : value_float(value.real);
}

/* ---- Piped input ---- */

static bool input_is_piped(void) {
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 && !S_ISCHR(status.st_mode);
}

/* The only column of a table, unless the code may ask for it by its name. Consumes the table. */
static Item *as_vector(Context *ctx, Item *table, const char *code) {
    SCOPED_ITEM owned = table;
    if (table->kind == ITEM_TENSOR && table->tensor->ndim == 2 && table->tensor->shape[1] == 1)
        return item_of_tensor(ctx, tensor_pick(ctx, table->tensor, 1, 0));
    if (table->kind != ITEM_RECORD || table->count != 1) return item_take(&owned);
    return code_has_key(ctx, code, text_string(&table->items[0]->name))
               ? item_take(&owned)
               : item_take(&table->items[0]);
}

static Item *read_pipe(Context *ctx, const Options *options) {
    RowStream *rows = NULL;
    SCOPED_ITEM whole = file_open_rows(ctx, NULL, &options->files.loading.options, &rows);
    if (!rows) return item_take(&whole);
    Item *table = rows->next(ctx, rows, INT64_MAX);
    rows->close(rows);
    if (!table) blame(ctx, "cannot load standard input");
    return table ? as_vector(ctx, table, options->code) : NULL;
}

/* ---- Operands ---- */

typedef struct {
    Interp *interp;
    const Options *options;
    Item *taken; /* A record of the names. */
    const char *spare_names;
    bool has_read_file, has_read_input;
} Binder;

static Value value_of_operand(Binder *binder, const char *path, bool is_named) {
    Context *ctx = interp_context(binder->interp);
    Value number = is_named ? number_of_word(path) : NONE;
    if (!is_none(number)) return number;
    bool is_input = strcmp(path, "-") == 0;
    if (is_input && binder->has_read_input)
        return fail_value(ctx, "standard input can be read only once");
    binder->has_read_input |= is_input;
    binder->has_read_file = true;
    return value_of_item_to_hold(
        ctx, file_load(ctx, is_input ? NULL : path, &binder->options->files.loading.options));
}

static bool bind_operand(Binder *binder, const char *word) {
    Context *ctx = interp_context(binder->interp);
    const char *equals = is_binding(word) ? strchr(word, '=') : NULL;
    if (!equals && !*binder->spare_names) {
        fail(ctx, "only three files can go without a name");
        return hint(ctx, "name the others, as in w=%s", word);
    }
    Bytes name = equals ? bytes_between(word, equals) : (Bytes){binder->spare_names++, 1};
    if (record_find(binder->taken, name)) {
        fail(ctx, "two files would be named %.*s", (int)name.length, name.start);
        return hint(ctx, "files without a name are x, y and z, in that order");
    }
    if (!record_put(ctx, binder->taken, name, item_new(ctx, ITEM_NONE))) return false;
    Value value = value_of_operand(binder, equals ? equals + 1 : word, equals);
    return !failed(value) &&
           interp_set(binder->interp, item_name(record_find(binder->taken, name)).start, value);
}

bool bind_operands(Interp *interp, const Options *options) {
    Context *ctx = interp_context(interp);
    SCOPED_ITEM taken = item_new(ctx, ITEM_RECORD);
    Binder binder = {interp, options, taken, .spare_names = "xyz"};
    if (!taken) return false;
    for (int i = 0; i < options->count; i++) {
        if (!bind_operand(&binder, options->operands[i])) return false;
    }
    if (!options->code || binder.has_read_file || record_find(taken, BYTES("x")) ||
        !strchr(options->code, 'x') || !input_is_piped() ||
        !code_reads_free_name(ctx, options->code, "x")) {
        return true;
    }
    Value x = value_of_item(ctx, read_pipe(ctx, options));
    return !failed(x) && interp_set(interp, "x", x);
}
