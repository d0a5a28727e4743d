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
 * in a STAR. The target of a FOR or FOR_CLAUSE has no INDEX or ATTRIBUTE. Python code has neither
 * limit: any target may hold an INDEX or ATTRIBUTE, of any expression. Annotations are dropped, but
 * for shapes. */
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
    AST_NAME,     /* text */
    AST_FSTRING,  /* [STRING or FIELD...] */
    AST_TUPLE,    /* [expression or STAR...], with or without parentheses */
    AST_LIST,     /* [expression or STAR...], in square brackets */
    AST_DICT,     /* [PAIR or DOUBLE_STAR...] */
    AST_SET,      /* [expression or STAR...], never empty */
    AST_LIST_FOR, /* [item, FOR_CLAUSE, FOR_CLAUSE or IF_CLAUSE...]; in tsr code also (x for ...) */
    AST_SET_FOR,  /* as LIST_FOR */
    AST_GENERATOR,   /* as LIST_FOR: each (x for ...) of Python code, a call's only argument too */
    AST_DICT_FOR,    /* [PAIR, FOR_CLAUSE, FOR_CLAUSE or IF_CLAUSE...] */
    AST_UNARY,       /* op [operand] */
    AST_BINARY,      /* op [left, right]; also `and`, `or` and a single comparison */
    AST_CHAIN,       /* [first operand, LINK, LINK...]: two or more comparisons in a row */
    AST_CONDITIONAL, /* [test, value if true, value if false] */
    AST_CALL,        /* [callee, arguments...]: expression or STAR, then KEYWORD or DOUBLE_STAR */
    AST_INDEX,       /* [object, entries...]: one or more of expression, SLICE or STAR. A single
                        entry with a comma after it, x[i,], sets `trailing_comma` */
    AST_ATTRIBUTE,   /* text [object]; `operator_span` is the name */
    AST_LAMBDA,      /* [PARAMETERS, expression]: `lambda` if `is_python`, or else `=>` */
    AST_WALRUS,      /* [NAME, value] */

    /* Parts of expressions */
    AST_FIELD, /* integer: 0, 'r', 's' or 'a' [expression, spec: STRING, FSTRING or OMITTED] */
    AST_PAIR,  /* [key, value] */
    AST_STAR,  /* [expression] */
    AST_DOUBLE_STAR, /* [expression] */
    AST_KEYWORD,     /* text [value]; `operator_span` is the name */
    AST_SLICE,       /* [start, stop, step], each an expression or OMITTED */
    AST_LINK,        /* op [right operand] */
    AST_FOR_CLAUSE,  /* [target, iterable] */
    AST_IF_CLAUSE,   /* [test] */
    AST_PARAMETERS,  /* integer: how many go by position only [PARAMETER or REST..., OPTIONS]:
                        at most one REST, and those after it go by keyword; OPTIONS is optional */
    AST_PARAMETER,   /* text [default or OMITTED], then its SHAPE if it has one */
    AST_SHAPE,       /* [expression...]: an annotation in round brackets, such as ("n", 3) */
    AST_REST,        /* text: `*rest`; empty for a bare `*` */
    AST_OPTIONS,     /* text: `**options` */
    AST_IMPORTED,    /* text: a module's member, or "*" [NAME that it binds, or OMITTED for "*"] */

    /* Statements. An expression is a statement too, with no node around it. */
    AST_BLOCK,     /* [statements...]; `pass` and `x: int` are empty BLOCKs */
    AST_ASSIGN,    /* [target, target..., value]: the value is last */
    AST_AUGMENTED, /* op [NAME, INDEX or ATTRIBUTE target, value] */
    AST_IF,        /* [test, BLOCK, test, BLOCK...], then the `else` BLOCK if `count` is odd */
    AST_WHILE,     /* [test, BLOCK], then the `else` BLOCK if there is one */
    AST_FOR,       /* [target, iterable, BLOCK], then the `else` BLOCK if there is one */
    AST_BREAK,
    AST_CONTINUE,
    AST_RETURN,      /* [value or OMITTED] */
    AST_ASSERT,      /* [test, message or OMITTED] */
    AST_FUNCTION,    /* text [PARAMETERS, body, help: STRING or OMITTED, decorators...]: `def` if
                        `is_python`, or else `fn`. `operator_span` is the name. The body is a BLOCK,
                        without the help text, or the short form's expression. The outermost decorator
                        is first, and the SHAPE of the result, if it has one, comes before it */
    AST_DELETE,      /* [targets...], each a NAME, INDEX or ATTRIBUTE */
    AST_GLOBAL,      /* [NAME...] */
    AST_NONLOCAL,    /* [NAME...] */
    AST_RAISE,       /* [value or OMITTED]; `from cause` is dropped */
    AST_WITH,        /* [manager, target or OMITTED, BLOCK]; several managers nest */
    AST_IMPORT,      /* text: the dotted module [NAME after `as`, or OMITTED]. `import a, b` is a
                        BLOCK of two */
    AST_IMPORT_FROM, /* text: the dotted module, with any dots before it [IMPORTED...] */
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
    bool parenthesised : 1;
    bool trailing_comma : 1;
    bool is_python : 1; /* has Python's meaning: see lang/parse.h */
    bool is_echoed : 1; /* a statement at top level that came from a `>>>` line */
    uint16_t depth;     /* 1 for a leaf */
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
