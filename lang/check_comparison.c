/* In `a > 1 & a < 4` the & binds first, which its writer seldom means. */
#include "lang/check.h"

static bool is_bare_bitwise(const Ast *node) {
    return !node->parenthesised && (node->op == OPERATOR_BIT_AND || node->op == OPERATOR_BIT_OR ||
                                    node->op == OPERATOR_BIT_XOR);
}

static const Ast *operand_at(const Ast *comparison, uint32_t index) {
    const Ast *child = comparison->children[index];
    return child->kind == AST_LINK ? child->children[0] : child;
}

/* The operand at the left (side 0) or the right (side 1) end of a row of bitwise operators. */
static Span outermost(const Ast *node, int side) {
    while (is_bare_bitwise(node)) node = node->children[side];
    return node->span;
}

/* Adds the source from `*copied` up to `offset` to the hint, and then `inserted`. */
static void insert_at(Parser *parser, uint32_t *copied, uint32_t offset, const char *inserted) {
    Span before = {*copied, offset};
    parser_hint(parser, "%.*s%s", SPAN_TEXT(parser->source, before), inserted);
    *copied = offset;
}

static void hint_comparisons_first(Parser *parser, const Ast *comparison) {
    uint32_t last = comparison->count - 1;
    uint32_t copied = operand_at(comparison, 0)->span.start;
    for (uint32_t i = 0; i <= last; i++) {
        const Ast *operand = operand_at(comparison, i);
        bool splits = is_bare_bitwise(operand);
        if (i > 0 && (splits || i == last))
            insert_at(parser, &copied, outermost(operand, 0).end, ")");
        if (i < last && (splits || i == 0))
            insert_at(parser, &copied, outermost(operand, 1).start, "(");
    }
    insert_at(parser, &copied, operand_at(comparison, last)->span.end, "");
}

static void hint_bits_first(Parser *parser, const Ast *comparison) {
    uint32_t copied = comparison->children[0]->span.start;
    for (uint32_t i = 0; i < comparison->count; i++) {
        const Ast *operand = comparison->children[i];
        insert_at(parser, &copied, operand->span.start, is_bare_bitwise(operand) ? "(" : "");
        insert_at(parser, &copied, operand->span.end, is_bare_bitwise(operand) ? ")" : "");
    }
}

void syntax_check_comparison(Parser *parser, const Ast *comparison) {
    for (uint32_t i = 0; i < comparison->count; i++) {
        const Ast *operand = operand_at(comparison, i);
        if (!is_bare_bitwise(operand)) continue;
        if (!parser_fail(parser, operand->operator_span,
                         "a comparison next to '%s' needs parentheses",
                         ast_operator_spelling(operand->op)))
            return;
        parser_hint(parser, "write ");
        hint_comparisons_first(parser, comparison);
        if (comparison->kind == AST_CHAIN) return;
        parser_hint(parser, ", or else ");
        hint_bits_first(parser, comparison);
    }
}
