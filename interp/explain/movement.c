/* Steps that move elements about. stdlib/explaining/ has the words and pictures: this gives it the
 * step's arguments, and lays out the lines that come back. */
#include "interp/explain/step.h"
#include "interp/print/unicode.h"

static const char MOVERS[] =
    "reshape flatten ravel transpose permute_dims swapaxes moveaxis einsum "
    "rearrange concatenate concat stack hstack vstack group merge";

typedef struct {
    Value values, labels, keywords;
} Given;

/* A formula too large to store is stood in for by zeros that take no memory. */
static Value stand_in(const Step *step, const Part *part) {
    if (part->elements.kind != VALUE_UNBOUND) return value_retain(part->elements);
    if (part->value.kind != VALUE_FORMULA) return value_retain(part->value);
    SCOPED_VALUE shape = value_of_shape(step->ctx, &part->shape);
    if (failed(shape)) return FAILED;
    return call_named(step->page.interp, "broadcast_to", 2, (Value[]){value_int(0), shape});
}

static bool add_argument(const Step *step, const Given *given, const Part *part) {
    return list_push(step->ctx, given->values, stand_in(step, part)) &&
           list_push(step->ctx, given->labels,
                     value_string(step->ctx, part_bare_label(step, part).text));
}

static bool gather(const Step *step, const Given *given) {
    const Ast *ast = step->result->ast;
    if (ast->kind == AST_ATTRIBUTE) return add_argument(step, given, &step->operands[0]);
    for (int i = 0; step_positional(step, i); i++) {
        if (!add_argument(step, given, step_positional(step, i))) return false;
    }
    for (uint32_t i = 1; i < ast->count; i++) {
        const Ast *keyword = ast->children[i];
        const Part *part =
            keyword->kind == AST_KEYWORD ? step_operand(step, keyword->children[0]) : NULL;
        if (part &&
            !dict_set_name(step->ctx, given->keywords, keyword->text.bytes, stand_in(step, part)))
            return false;
    }
    return true;
}

static const char *mover_of(const Step *step) {
    const Ast *ast = step->result->ast;
    if (ast->kind == AST_ATTRIBUTE)
        return step->operand_count == 1 && has_word("T mT", ast->text.bytes) ? ast->text.bytes
                                                                             : NULL;
    for (uint32_t i = 0; i < ast->count; i++) {
        if (ast->children[i]->kind == AST_STAR || ast->children[i]->kind == AST_DOUBLE_STAR)
            return NULL;
    }
    return step_calls(step, MOVERS) ? step->function_name : NULL;
}

/* A picture that is too wide for the window is left out. */
static void write_picture(Step *step, const List *rows) {
    enum { PICTURE_INDENT = NOTE_INDENT + 2 };
    for (int64_t i = 0; i < rows->count; i++) {
        const String *row = rows->items[i].string;
        if (PICTURE_INDENT + display_width(row->bytes, (size_t)row->length) > step->page.columns)
            return;
    }
    for (int64_t i = 0; i < rows->count; i++)
        page_paragraph(&step->page, PICTURE_INDENT, NULL, rows->items[i].string->bytes);
}

/* Each note is a sentence, or a picture as a list of rows. Arguments that they cannot describe get
 * none. */
static bool write_notes(Step *step, const char *mover, const Given *given) {
    SCOPED_VALUE name = value_string(step->ctx, mover);
    SCOPED_VALUE result = failed(name) ? FAILED : stand_in(step, step->result);
    SCOPED_VALUE notes =
        failed(result) || !gather(step, given)
            ? FAILED
            : call_named(step->page.interp, "_movement_notes", 5,
                         (Value[]){name, result, given->values, given->labels, given->keywords});
    if (failed(notes)) return step->ctx->error.kind == ERROR_INVALID;
    for (int64_t i = 0; i < notes.list->count; i++) {
        Value item = notes.list->items[i];
        if (item.kind == VALUE_STRING) note(step, "%s", item.string->bytes);
        if (item.kind == VALUE_LIST) write_picture(step, item.list);
    }
    return true;
}

bool note_movement(Step *step) {
    const char *mover = failed(step->result->value) ? NULL : mover_of(step);
    if (!mover) return true;
    SCOPED_VALUE values = list_new(step->ctx, 0);
    SCOPED_VALUE labels = list_new(step->ctx, 0);
    SCOPED_VALUE keywords = dict_new(step->ctx);
    return !failed(values) && !failed(labels) && !failed(keywords) &&
           write_notes(step, mover, &(Given){values, labels, keywords});
}
