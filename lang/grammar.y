/* The grammar of tsr, for the Lemon parser generator. It has no conflicts.
 *
 * The lexer settles what depends on layout. A SEPARATOR is a `;` or a line end that ends a
 * statement. A `{` after an operand or BLOCK_ELSE opens a block, and any other opens a dict. An
 * `else` after a block is BLOCK_ELSE. A header's `:` opens a block too, which ends with its line or
 * its indentation. A keyword after a dot is a NAME, and lexer_word.c tells where Python's are.
 *
 * The rules accept a little too much, such as `f(x) = 1` or a `break` outside a loop, because
 * check.c can say better than a parser what is wrong there. */

%name grammar
%token_prefix TOKEN_
%token_type {Token}
%default_type {Ast *}
%extra_context {Parser *p}
%stack_size 8000 /* 16 entries for each level of nesting */
%syntax_error { p->rejected = true; }
%stack_overflow { parser_too_deep(p, (Span){0, 0}); }

%include {
#include "lang/build.h"
#include "lang/engine.h"

#define YYNOERRORRECOVERY 1
#define grammar_ENGINEALWAYSONSTACK 1 /* leaves allocation to the caller */

/* For Lemon's template */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"

#define OMITTED build_leaf(p, AST_OMITTED, (Span){0, 0})
#define EMPTY(kind) build_leaf(p, kind, (Span){0, 0})
#define NODE(kind, mark, ...) BUILD_NODE(p, kind, mark, __VA_ARGS__)
#define LIST(kind, first) build_append(p, build_leaf(p, kind, (first)->span), first)
}

%code {
size_t grammar_engine_size(void) { return sizeof(yyParser); }
}

%token STRAY UNSUPPORTED. /* no rule accepts these: a character, and a keyword of Python */

/* From the loosest to the tightest */
%left OR.
%left AND.
%right NOT.
%left BAR.
%left CARET.
%left AMPERSAND.
%left SHIFT.
%left PLUS MINUS.
%left STAR DIVIDE AT. /* DIVIDE is any of / // % */
%right TILDE.
%right DOUBLE_STAR.

/* ---- Statements ---- */

program ::= statements(S).                                  { p->root = S; }

statements(S) ::= ended(S).
statements(S) ::= ended(S) statement(A).                    { build_append(p, S, A); }
ended(S) ::= .                                              { S = EMPTY(AST_BLOCK); }
ended(S) ::= ended(S) SEPARATOR.
ended(S) ::= ended(S) statement(A) SEPARATOR.               { build_append(p, S, A); }

block(B) ::= OPEN_BLOCK(L) statements(S) CLOSE_BLOCK(R).    { B = build_enclosed(S, AST_BLOCK, L, R); }

statement(S) ::= values(S).
statement(S) ::= assignment(S).
statement(S) ::= values(T) AUGMENT(O) values(V).            { S = NODE(AST_AUGMENTED, O, T, V); }
statement(S) ::= values(T) COLON(O) expression(A).          { S = build_annotated(p, T, O, A); }
statement(S) ::= values(T) COLON(C) expression(A) ASSIGN(O) values(V).
                                                            { build_annotated(p, T, C, A); S = NODE(AST_ASSIGN, O, T, V); }
statement(S) ::= before_else(S).
statement(S) ::= before_else(S) BLOCK_ELSE block(B).        { build_append(p, S, B); }
statement(S) ::= BREAK(K).                                  { S = build_leaf(p, AST_BREAK, K.span); }
statement(S) ::= CONTINUE(K).                               { S = build_leaf(p, AST_CONTINUE, K.span); }
statement(S) ::= PASS(K).                                   { S = build_leaf(p, AST_BLOCK, K.span); }
statement(S) ::= RETURN(K).                                 { S = NODE(AST_RETURN, K, OMITTED); }
statement(S) ::= RETURN(K) values(V).                       { S = NODE(AST_RETURN, K, V); }
statement(S) ::= ASSERT(K) expression(C).                   { S = NODE(AST_ASSERT, K, C, OMITTED); }
statement(S) ::= ASSERT(K) expression(C) COMMA expression(M). { S = NODE(AST_ASSERT, K, C, M); }
statement(S) ::= FN(K) NAME(N) signature(P) result(R) body(B). { S = build_function(p, K, N, P, B); build_shape(p, S, R); }
statement(S) ::= definition(S).
statement(S) ::= decorators(D) definition(F).               { S = build_append_all(p, F, D); }
statement(S) ::= DEL(K) targets(T).                         { S = build_delete(p, K, T); }
statement(S) ::= declaration(S).
statement(S) ::= RAISE(K).                                  { S = NODE(AST_RAISE, K, OMITTED); }
statement(S) ::= RAISE(K) expression(E).                    { S = NODE(AST_RAISE, K, E); }
statement(S) ::= RAISE(K) expression(E) FROM expression.    { S = NODE(AST_RAISE, K, E); }
statement(S) ::= WITH(K) argument_list(M) block(B).         { S = build_with(p, K, M, B); }
statement(S) ::= IMPORT(K) imports(L).                      { S = build_imports(L, K); }
statement(S) ::= FROM(K) source(M) IMPORT members(L).       { S = build_through(build_append_all(p, build_module(p, AST_IMPORT_FROM, M), L), K); }

assignment(S) ::= values(T) ASSIGN(O) values(V).            { S = NODE(AST_ASSIGN, O, T, V); }
assignment(S) ::= assignment(S) ASSIGN values(V).           { build_append(p, S, V); }

declaration(S) ::= GLOBAL(K) name(N).                       { S = NODE(AST_GLOBAL, K, N); }
declaration(S) ::= NONLOCAL(K) name(N).                     { S = NODE(AST_NONLOCAL, K, N); }
declaration(S) ::= declaration(S) COMMA name(N).            { build_append(p, S, N); }

before_else(S) ::= branches(S).
before_else(S) ::= WHILE(K) expression(C) block(B).         { S = NODE(AST_WHILE, K, C, B); }
before_else(S) ::= FOR(K) targets(T) IN values(V) block(B). { S = NODE(AST_FOR, K, T, V, B); }
branches(S) ::= IF(K) expression(C) block(B).               { S = NODE(AST_IF, K, C, B); }
branches(S) ::= branches(S) ELIF expression(C) block(B).    { build_append(p, build_append(p, S, C), B); }

/* Values with commas between them make a tuple. */
values(V) ::= item(V).
values(V) ::= value_commas(V).
values(V) ::= value_commas(V) item(A).                      { build_append(p, V, A); }
value_commas(V) ::= item(A) COMMA(C).                       { V = build_through(LIST(AST_TUPLE, A), C); }
value_commas(V) ::= value_commas(V) item(A) COMMA(C).       { build_through(build_append(p, V, A), C); }

item(I) ::= expression(I).
item(I) ::= STAR(O) expression(E).                          { I = NODE(AST_STAR, O, E); }

/* What a `for` binds, or a `del` unbinds */
targets(T) ::= target(T).
targets(T) ::= target_commas(T).
targets(T) ::= target_commas(T) target(A).                  { build_append(p, T, A); }
target_commas(T) ::= target(A) COMMA(C).                    { T = build_through(LIST(AST_TUPLE, A), C); }
target_commas(T) ::= target_commas(T) target(A) COMMA(C).   { build_through(build_append(p, T, A), C); }

target(T) ::= primary(T).
target(T) ::= STAR(O) primary(A).                           { T = NODE(AST_STAR, O, A); }

/* ---- Imports ---- */

imports(L) ::= import(I).                                   { L = LIST(AST_BLOCK, I); }
imports(L) ::= imports(L) COMMA import(I).                  { build_append(p, L, I); }
import(I) ::= dotted(M).                                    { I = build_append(p, build_module(p, AST_IMPORT, M), OMITTED); }
import(I) ::= dotted(M) AS name(N).                         { I = build_append(p, build_module(p, AST_IMPORT, M), N); }

%type dotted {Span}
dotted(M) ::= NAME(N).                                      { M = N.span; }
dotted(M) ::= dotted(M) DOT NAME(N).                        { M.end = N.span.end; }
%type dots {Span}
dots(M) ::= DOT|ELLIPSIS(D).                                { M = D.span; }
dots(M) ::= dots(M) DOT|ELLIPSIS(D).                        { M.end = D.span.end; }
%type source {Span}
source(M) ::= dotted(M).
source(M) ::= dots(M).
source(M) ::= dots(M) dotted(D).                            { M.end = D.end; }

members(L) ::= STAR(O).                                     { Ast *all = build_named(p, AST_IMPORTED, O, OMITTED); L = LIST(AST_TUPLE, all); }
members(L) ::= member_list(L).
members(L) ::= OPEN_PAREN member_list(A) comma CLOSE_PAREN(R). { L = build_through(A, R); }
member_list(L) ::= member(M).                               { L = LIST(AST_TUPLE, M); }
member_list(L) ::= member_list(L) COMMA member(M).          { build_append(p, L, M); }
member(M) ::= NAME(N).                                      { M = build_named(p, AST_IMPORTED, N, build_name(p, N)); }
member(M) ::= NAME(N) AS name(A).                           { M = build_named(p, AST_IMPORTED, N, A); }

comma ::= .
comma ::= COMMA.

/* ---- Functions ---- */

definition(F) ::= DEF(K) NAME(N) signature(P) result(R) block(B). { F = build_function(p, K, N, P, B); build_shape(p, F, R); }
decorators(L) ::= AT(O) expression(E) SEPARATOR.            { L = NODE(AST_TUPLE, O, E); }
decorators(L) ::= decorators(L) AT expression(E) SEPARATOR. { build_append(p, L, E); }

signature(P) ::= OPEN_PAREN(L) parameters(A) CLOSE_PAREN(R). { P = build_enclosed(A, AST_PARAMETERS, L, R); }
result(R) ::= .                                             { R = OMITTED; }
result(R) ::= RETURNS expression(A).                        { R = A; }

parameters(P) ::= parameter_commas(P).
parameters(P) ::= parameter_commas(P) parameter(A).         { build_parameter(p, P, A); }
parameter_commas(P) ::= .                                   { P = EMPTY(AST_PARAMETERS); }
parameter_commas(P) ::= parameter_commas(P) parameter(A) COMMA. { build_parameter(p, P, A); }

parameter(P) ::= untyped(P).
parameter(P) ::= NAME(N) COLON expression(A) default(E).    { P = build_shape(p, build_named(p, AST_PARAMETER, N, E), A); }
parameter(P) ::= rest(P) COLON item.

/* A lambda's colon ends its parameters, so they have no annotations. */
untyped_list(P) ::= untyped_commas(P).
untyped_list(P) ::= untyped_commas(P) untyped(A).           { build_parameter(p, P, A); }
untyped_commas(P) ::= .                                     { P = EMPTY(AST_PARAMETERS); }
untyped_commas(P) ::= untyped_commas(P) untyped(A) COMMA.   { build_parameter(p, P, A); }

untyped(P) ::= NAME(N) default(E).                          { P = build_named(p, AST_PARAMETER, N, E); }
untyped(P) ::= rest(P).
untyped(P) ::= STAR(O).                                     { P = build_rest(EMPTY(AST_REST), O); }
untyped(P) ::= DIVIDE(O).                                   { P = NODE(AST_OMITTED, O, NULL); }
rest(P) ::= STAR(O) name(N).                                { P = build_rest(N, O); }
rest(P) ::= DOUBLE_STAR(O) name(N).                         { P = build_rest(N, O); }
default(E) ::= .                                            { E = OMITTED; }
default(E) ::= ASSIGN expression(A).                        { E = A; }

body(B) ::= block(B).
body(B) ::= ASSIGN values(V).                               { B = V; }

/* ---- Expressions, from the loosest to the tightest ---- */

expression(E) ::= logic(E).
expression(E) ::= logic(A) IF(K) logic(C) ELSE expression(B). { E = NODE(AST_CONDITIONAL, K, C, A, B); }
expression(E) ::= name(N) ARROW(O) expression(B).           { E = build_lambda(p, LIST(AST_TUPLE, N), O, B); }
expression(E) ::= group(G) ARROW(O) expression(B).          { E = build_lambda(p, G, O, B); }
expression(E) ::= LAMBDA(K) untyped_list(P) COLON expression(B). { E = NODE(AST_LAMBDA, K, P, B); E->is_python = true; }
expression(E) ::= name(N) WALRUS(O) expression(V).          { E = NODE(AST_WALRUS, O, N, V); }

logic(E) ::= logic(A) OR(O) logic(B).                       { E = NODE(AST_BINARY, O, A, B); }
logic(E) ::= logic(A) AND(O) logic(B).                      { E = NODE(AST_BINARY, O, A, B); }
logic(E) ::= NOT(O) logic(A).                               { E = build_unary(p, O, A); }
logic(E) ::= comparison(E).

comparison(E) ::= term(E).
comparison(E) ::= comparison(A) comparator(O) term(B).      { E = build_comparison(p, A, O, B); }

%type comparator {Token}
comparator(O) ::= COMPARE|IN(A).                            { O = A; }
comparator(O) ::= IS(A).                                    { O = A; }
comparator(O) ::= NOT(A) IN(B).                             { O = build_operator(OPERATOR_NOT_IN, A, B); }
comparator(O) ::= IS(A) NOT(B).                             { O = build_operator(OPERATOR_IS_NOT, A, B); }

term(E) ::= term(A) BAR(O) term(B).                         { E = NODE(AST_BINARY, O, A, B); }
term(E) ::= term(A) CARET(O) term(B).                       { E = NODE(AST_BINARY, O, A, B); }
term(E) ::= term(A) AMPERSAND(O) term(B).                   { E = NODE(AST_BINARY, O, A, B); }
term(E) ::= term(A) SHIFT(O) term(B).                       { E = NODE(AST_BINARY, O, A, B); }
term(E) ::= term(A) PLUS|MINUS(O) term(B).                  { E = NODE(AST_BINARY, O, A, B); }
term(E) ::= term(A) STAR|DIVIDE|AT(O) term(B).              { E = NODE(AST_BINARY, O, A, B); }
term(E) ::= PLUS|MINUS|TILDE(O) term(A). [TILDE]            { E = build_unary(p, O, A); }
term(E) ::= term(A) DOUBLE_STAR(O) term(B).                 { E = NODE(AST_BINARY, O, A, B); }
term(E) ::= primary(E).

primary(E) ::= primary(F) group(G).                         { E = build_applied(p, AST_CALL, F, G); }
primary(E) ::= primary(X) subscript(S).                     { E = build_applied(p, AST_INDEX, X, S); }
primary(E) ::= primary(X) DOT NAME(N).                      { E = build_named(p, AST_ATTRIBUTE, N, X); }
primary(E) ::= name(E).
primary(E) ::= NUMBER(T).                                   { E = T.node; }
primary(E) ::= strings(S).                                  { E = build_joined(p, S); }
primary(E) ::= TRUE|FALSE(K).                               { E = build_bool(p, K); }
primary(E) ::= NONE(K).                                     { E = build_leaf(p, AST_NONE, K.span); }
primary(E) ::= ELLIPSIS(K).                                 { E = build_leaf(p, AST_ELLIPSIS, K.span); }
primary(E) ::= group(G).                                    { E = build_group_value(G); }
primary(E) ::= OPEN_SQUARE(L) items(A) CLOSE_SQUARE(R).     { E = build_enclosed(A, AST_LIST, L, R); }
primary(E) ::= OPEN_SQUARE(L) list_for(A) CLOSE_SQUARE(R).  { E = build_enclosed(A, AST_LIST_FOR, L, R); }
primary(E) ::= OPEN_DICT(L) pairs(A) CLOSE_DICT(R).         { E = build_enclosed(A, AST_DICT, L, R); }
primary(E) ::= OPEN_DICT(L) dict_for(A) CLOSE_DICT(R).      { E = build_enclosed(A, AST_DICT_FOR, L, R); }
primary(E) ::= OPEN_DICT(L) item_list(A) comma CLOSE_DICT(R). { E = build_enclosed(A, AST_SET, L, R); }
primary(E) ::= OPEN_DICT(L) list_for(A) CLOSE_DICT(R).      { E = build_enclosed(A, AST_SET_FOR, L, R); }

name(E) ::= NAME(N).                                        { E = build_name(p, N); }

/* ---- What brackets hold ---- */

/* Its neighbours decide whether a group is a call's arguments, a short function's parameters, a
 * tuple, or a value in parentheses. */
group(G) ::= OPEN_PAREN(L) arguments(A) CLOSE_PAREN(R).     { G = build_enclosed(A, AST_TUPLE, L, R); }
group(G) ::= OPEN_PAREN(L) list_for(A) CLOSE_PAREN(R).      { A->kind = AST_GENERATOR; G = build_enclosed(LIST(AST_TUPLE, A), AST_TUPLE, L, R); }

arguments(L) ::= .                                          { L = EMPTY(AST_TUPLE); }
arguments(L) ::= argument_list(L).
arguments(L) ::= argument_list(L) COMMA.                    { L->trailing_comma = true; }
argument_list(L) ::= argument(A).                           { L = LIST(AST_TUPLE, A); }
argument_list(L) ::= argument_list(L) COMMA argument(A).    { build_append(p, L, A); }
argument(A) ::= item(A).
argument(A) ::= NAME(N) ASSIGN expression(E).               { A = build_named(p, AST_KEYWORD, N, E); }
argument(A) ::= DOUBLE_STAR(O) expression(E).               { A = NODE(AST_DOUBLE_STAR, O, E); }
argument(A) ::= expression(E) AS(K) target(T).              { A = NODE(AST_WITH, K, E, T); }

items(L) ::= .                                              { L = EMPTY(AST_LIST); }
items(L) ::= item_list(L) comma.
item_list(L) ::= item(A).                                   { L = LIST(AST_LIST, A); }
item_list(L) ::= item_list(L) COMMA item(A).                { build_append(p, L, A); }

pairs(L) ::= .                                              { L = EMPTY(AST_DICT); }
pairs(L) ::= pair_list(L) comma.
pair_list(L) ::= pair(A).                                   { L = LIST(AST_DICT, A); }
pair_list(L) ::= pair_list(L) COMMA pair(A).                { build_append(p, L, A); }
pair(P) ::= expression(K) COLON(O) expression(V).           { P = NODE(AST_PAIR, O, K, V); }
pair(P) ::= DOUBLE_STAR(O) expression(E).                   { P = NODE(AST_DOUBLE_STAR, O, E); }

subscript(S) ::= OPEN_SQUARE(L) entries(A) CLOSE_SQUARE(R). { S = build_enclosed(A, AST_TUPLE, L, R); }
entries(L) ::= entry_list(L).
entries(L) ::= entry_list(L) COMMA.                         { L->trailing_comma = true; }
entry_list(L) ::= entry(A).                                 { L = LIST(AST_TUPLE, A); }
entry_list(L) ::= entry_list(L) COMMA entry(A).             { build_append(p, L, A); }
entry(E) ::= item(E).
entry(E) ::= bound(A) COLON(O) bound(B).                    { E = NODE(AST_SLICE, O, A, B, OMITTED); }
entry(E) ::= bound(A) COLON(O) bound(B) COLON(C) bound(S).  { E = build_through(NODE(AST_SLICE, O, A, B, S), C); }
bound(B) ::= .                                              { B = OMITTED; }
bound(B) ::= expression(B).

list_for(L) ::= item(A) for_clause(C).                      { L = build_append(p, LIST(AST_LIST_FOR, A), C); }
list_for(L) ::= list_for(L) clause(C).                      { build_append(p, L, C); }
dict_for(L) ::= pair(A) for_clause(C).                      { L = build_append(p, LIST(AST_DICT_FOR, A), C); }
dict_for(L) ::= dict_for(L) clause(C).                      { build_append(p, L, C); }
clause(C) ::= for_clause(C).
clause(C) ::= IF(K) logic(E).                               { C = NODE(AST_IF_CLAUSE, K, E); }
for_clause(C) ::= FOR(K) targets(T) IN logic(E).            { C = NODE(AST_FOR_CLAUSE, K, T, E); }

/* ---- Strings: literals that stand side by side are one ---- */

strings(S) ::= STRING(T).                                   { S = LIST(AST_FSTRING, T.node); }
strings(S) ::= fstring(S).
strings(S) ::= strings(S) STRING(T).                        { build_append(p, S, T.node); }
strings(S) ::= strings(S) fstring(F).                       { build_append_all(p, S, F); }

fstring(F) ::= OPEN_FSTRING(L) pieces(A) CLOSE_FSTRING(R).  { F = build_enclosed(A, AST_FSTRING, L, R); }
pieces(S) ::= .                                             { S = EMPTY(AST_FSTRING); }
pieces(S) ::= pieces(S) FSTRING_TEXT(T).                    { build_append(p, S, T.node); }
pieces(S) ::= pieces(S) OPEN_FIELD(L) values(V) echo(E) conversion(C) spec(F) CLOSE_FIELD(R).
                                                            { build_field(p, S, (FieldParts){L, V, E, C, F, R}); }

/* The `=` and the `!r` of f"{x=!r}" */
%type echo {Span}
echo(E) ::= .                                               { E = (Span){0, 0}; }
echo(E) ::= FIELD_ECHO(T).                                  { E = T.span; }
%type conversion {Span}
conversion(C) ::= .                                         { C = (Span){0, 0}; }
conversion(C) ::= FIELD_CONVERSION(T).                      { C = T.span; }
spec(F) ::= .                                               { F = OMITTED; }
spec(F) ::= FIELD_COLON pieces(S).                          { F = build_joined(p, S); }
