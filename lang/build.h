/* The grammar's actions. None gives NULL: once the parse has failed they give its placeholder.
 * A node's span grows to cover the children that it is given. */
#ifndef TSR_LANG_BUILD_H
#define TSR_LANG_BUILD_H

#include "lang/parser.h"
#include "lang/token.h"

Ast *build_leaf(Parser *parser, AstKind kind, Span span);

/* A node with the operator and the place of `mark`. `children` ends in NULL. */
Ast *build_node(Parser *parser, AstKind kind, Token mark, Ast *const *children);
#define BUILD_NODE(parser, kind, mark, ...)                                                        \
    build_node(parser, kind, mark, (Ast *[]){__VA_ARGS__, NULL})

/* These give `parent`. */
Ast *build_append(Parser *parser, Ast *parent, Ast *child);
Ast *build_append_all(Parser *parser, Ast *parent, const Ast *list);

/* These change the node that they are given, and give it. */
Ast *build_through(Ast *node, Token last);
Ast *build_enclosed(Ast *list, AstKind kind, Token open, Token close);
Ast *build_rest(Ast *name, Token star); /* or OPTIONS, after two stars */

/* A copy of the source's text, which lives as long as the tree. */
AstText build_text(Parser *parser, Span span);

Ast *build_name(Parser *parser, Token name);
Ast *build_named(Parser *parser, AstKind kind, Token name, Ast *child);
Ast *build_bool(Parser *parser, Token keyword);
Token build_operator(AstOperator op, Token first, Token second);
Ast *build_unary(Parser *parser, Token mark, Ast *operand);
Ast *build_comparison(Parser *parser, Ast *left, Token mark, Ast *right);
Ast *build_function(Parser *parser, Token keyword, Token name, Ast *parameters, Ast *body);

/* The uses of a group, which is a TUPLE of what stands between two brackets. */
Ast *build_group_value(Ast *group);
Ast *build_applied(Parser *parser, AstKind kind, Ast *object, const Ast *group);
Ast *build_lambda(Parser *parser, Ast *group, Token arrow, Ast *body);

/* Appends a parameter. The `/` among them comes as an OMITTED. */
Ast *build_parameter(Parser *parser, Ast *parameters, Ast *parameter);

/* Appends an annotation to its PARAMETER or FUNCTION if it is written as a shape, and drops any
 * other. */
Ast *build_shape(Parser *parser, Ast *owner, Ast *annotation);

/* A node whose text is a module's dotted name. */
Ast *build_module(Parser *parser, AstKind kind, Span path);

/* Takes a BLOCK of IMPORTs, and gives the only one bare. */
Ast *build_imports(Ast *imports, Token keyword);

Ast *build_delete(Parser *parser, Token keyword, Ast *targets);

/* A manager with a target comes as a WITH that has no block yet. */
Ast *build_with(Parser *parser, Token keyword, const Ast *managers, Ast *body);

/* The empty BLOCK that `target: annotation` stands for. */
Ast *build_annotated(Parser *parser, Ast *target, Token colon, const Ast *annotation);

typedef struct FieldParts {
    Token open;
    Ast *value;
    Span echo, conversion; /* empty when absent */
    Ast *spec;
    Token close;
} FieldParts;

/* Appends an f-string's field to its pieces. */
void build_field(Parser *parser, Ast *pieces, FieldParts parts);

/* Joins the pieces of text that are neighbours. Gives a STRING if no piece is a field. */
Ast *build_joined(Parser *parser, Ast *pieces);

#endif
