/* The syntax tree. Every node has one form, so a walk needs only `children` and `count`.
 * No child is NULL, and no tree is deeper than AST_MAX_DEPTH. */
#ifndef TSR_LANG_AST_H
#define TSR_LANG_AST_H

#include "lang/source.h"

#include <stdbool.h>

/* Brackets and blocks nest up to AST_MAX_NESTING deep, and a block takes two levels of the tree. */
enum { AST_MAX_NESTING = 500, AST_MAX_DEPTH = 1024 };

/* Each kind is followed by its payload and its [children]. A "target" is a NAME; an INDEX or
 * ATTRIBUTE whose object is, in the end, a NAME; or a TUPLE or LIST of targets, at most one of them
 * in a STAR. The target of a FOR or FOR_CLAUSE has no INDEX or ATTRIBUTE. */
typedef enum AstKind {
    AST_OMITTED, /* stands for an optional child that was left out */

    /* Expressions */
    AST_INTEGER,   /* integer; never negative, since -1 is a UNARY */
    AST_FLOAT,     /* real */
    AST_IMAGINARY, /* real: the factor of j */
    AST_STRING,    /* text: escapes decoded, adjacent literals joined */
    AST_BOOL,      /* integer: 0 or 1 */
    AST_NONE,
    AST_ELLIPSIS,
    AST_NAME,        /* text */
    AST_FSTRING,     /* [STRING or FIELD...] */
    AST_TUPLE,       /* [expression or STAR...], with or without parentheses */
    AST_LIST,        /* [expression or STAR...], in square brackets */
    AST_DICT,        /* [PAIR or DOUBLE_STAR...] */
    AST_LIST_FOR,    /* [item, FOR_CLAUSE, FOR_CLAUSE or IF_CLAUSE...]; also f(x for ...) */
    AST_DICT_FOR,    /* [PAIR, FOR_CLAUSE, FOR_CLAUSE or IF_CLAUSE...] */
    AST_UNARY,       /* op [operand] */
    AST_BINARY,      /* op [left, right]; also `and`, `or` and a single comparison */
    AST_CHAIN,       /* [first operand, LINK, LINK...]: two or more comparisons in a row */
    AST_CONDITIONAL, /* [test, value if true, value if false] */
    AST_CALL,        /* [callee, arguments...]: expression or STAR, then KEYWORD or DOUBLE_STAR */
    AST_INDEX,       /* [object, entries...]: one or more of expression, SLICE or STAR. A single
                        entry with a comma after it, x[i,], sets `trailing_comma` */
    AST_ATTRIBUTE,   /* text [object]; `operator_span` is the name */
    AST_LAMBDA,      /* [PARAMETERS, expression] */

    /* Parts of expressions */
    AST_FIELD,       /* integer: 0, 'r' or 's' [expression, spec: STRING, FSTRING or OMITTED] */
    AST_PAIR,        /* [key, value] */
    AST_STAR,        /* [expression] */
    AST_DOUBLE_STAR, /* [expression] */
    AST_KEYWORD,     /* text [value]; `operator_span` is the name */
    AST_SLICE,       /* [start, stop, step], each an expression or OMITTED */
    AST_LINK,        /* op [right operand] */
    AST_FOR_CLAUSE,  /* [target, iterable] */
    AST_IF_CLAUSE,   /* [test] */
    AST_PARAMETERS,  /* [PARAMETER or REST...]: at most one REST; those after it go by keyword */
    AST_PARAMETER,   /* text [default or OMITTED] */
    AST_REST,        /* text: `*rest`; empty for a bare `*` */

    /* Statements. An expression is a statement too, with no node around it. */
    AST_BLOCK,     /* [statements...]; `pass` is an empty BLOCK */
    AST_ASSIGN,    /* [target, target..., value]: the value is last */
    AST_AUGMENTED, /* op [NAME, INDEX or ATTRIBUTE target, value] */
    AST_IF,        /* [test, BLOCK, test, BLOCK...], then the `else` BLOCK if `count` is odd */
    AST_WHILE,     /* [test, BLOCK] */
    AST_FOR,       /* [target, iterable, BLOCK] */
    AST_BREAK,
    AST_CONTINUE,
    AST_RETURN,   /* [value or OMITTED] */
    AST_ASSERT,   /* [test, message or OMITTED] */
    AST_FUNCTION, /* text [PARAMETERS, body, help: STRING or OMITTED]; `operator_span` is the name.
                     The body is a BLOCK, without the help text, or the short form's expression */
} AstKind;

typedef enum AstOperator {
    OPERATOR_NONE,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_FLOOR_DIVIDE,
    OPERATOR_MODULO,
    OPERATOR_POWER,
    OPERATOR_MATMUL,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_AND,
    OPERATOR_OR,
    /* Comparisons */
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_IN,
    OPERATOR_NOT_IN,
    OPERATOR_IS,
    OPERATOR_IS_NOT,
    /* Unary */
    OPERATOR_NEGATE,
    OPERATOR_PLUS,
    OPERATOR_INVERT,
    OPERATOR_NOT,
    OPERATOR_COUNT,
} AstOperator;

/* Valid UTF-8 with a NUL after it. A string may hold NULs too, written "\0". */
typedef struct AstText {
    const char *bytes;
    size_t length;
} AstText;

typedef struct Ast {
    AstKind kind;
    AstOperator op;
    Span span;          /* the whole node, with any parentheses around it */
    Span operator_span; /* where a caret points: the operator, opening bracket or keyword */
    bool parenthesised;
    bool trailing_comma;
    uint16_t depth; /* 1 for a leaf */
    uint32_t count;
    struct Ast **children;
    union {
        uint64_t integer;
        double real;
        AstText text;
    };
} Ast;

/* The operator as it is written, such as "//" or "not in". */
const char *ast_operator_spelling(AstOperator op);

static inline bool ast_operator_compares(AstOperator op) {
    return op >= OPERATOR_EQUAL && op <= OPERATOR_IS_NOT;
}

#endif
