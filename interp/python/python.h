/* What operators, subscripts and attributes mean in Python code, where that is not what they mean
 * in tsr's. Python code holds shared values (interp/values/sharing.h), and these give such. */
#ifndef TSR_INTERP_PYTHON_PYTHON_H
#define TSR_INTERP_PYTHON_PYTHON_H

#include "interp/operators/attribute.h"
#include "interp/runtime/state.h"
#include "interp/values/function.h"
#include "interp/values/object.h"

static inline bool is_tuple(Value value) {
    return value.kind == VALUE_LIST && !value.list->shared;
}

static inline bool is_python_list(Value value) {
    return value.kind == VALUE_LIST && value.list->shared;
}

static inline bool is_set(Value value) {
    return value.kind == VALUE_DICT && value.dict->is_set;
}

/* ---- operators.c ---- */

/* `a op b` and `op x`, or VALUE_UNBOUND where tsr's meaning is Python's too. */
Value python_binary(Interp *interp, AstOperator op, Value a, Value b);
Value python_unary(Interp *interp, AstOperator op, Value x);

/* `a is b or a == b`, as containers compare their items. */
bool python_same(Interp *interp, Value a, Value b, bool *same);

/* ---- items.c. `entries` stand between the commas, and a lone tuple counts as its items. ---- */

Value python_get_item(Interp *interp, Value container, int count, const Value *entries);

/* Consumes the value, which may be a formula. So may a lone entry be. */
bool python_set_item(Interp *interp, Value container, int count, const Value *entries, Value value);
bool python_delete_item(Interp *interp, Value container, int count, const Value *entries);

/* `target op= operand` for a list, a dict or a set, which changes and is given back. VALUE_UNBOUND
 * for anything else. */
Value python_update_container(Interp *interp, AstOperator op, Value target, Value operand);

/* ---- arrays.c ---- */

/* Both consume the value. The second is for `x op= y`, where `result` is `x op y`. */
bool array_set_item(Context *ctx, Value x, int count, const Value *entries, Value value);
bool array_update(Context *ctx, Value x, AstOperator op, Value result);

/* np.add.at and its kin: x[entries] op= operand, once for each time that an element is named. */
bool array_update_at(Context *ctx, Tensor *x, const List *entries, OperationId id, Value operand);

/* x.real or x.imag of a complex tensor, as a view. */
Value array_part(Context *ctx, Tensor *x, bool is_imaginary);

/* ---- members.c ---- */

/* "list", "ndarray", "int" and so on. The result is static, or lives as long as the value. */
const char *python_type_name(Value value);

/* The function that x.name(...) calls with x first, borrowed. VALUE_UNBOUND if there is none. */
Value python_method(Interp *interp, Value x, const char *name);

/* What a module, an object or a dict itself holds under a name, or VALUE_UNBOUND. */
Value python_member(Interp *interp, Value x, Value name);

/* x.name, or VALUE_UNBOUND. */
Value python_attribute(Interp *interp, Value x, Value name, Attribute attribute);
bool python_set_attribute(Interp *interp, Value x, Value name, Value value);

/* Calls a special method such as __len__ of an object. VALUE_UNBOUND if it has none. */
Value python_special(Interp *interp, Value x, const char *name, int count, const Value *arguments);

/* ---- results.c ---- */

/* What becomes of the result of a function of tsr's library. */
Sharing sharing_of_function(const char *name, const char *topic);

/* Consumes the result of a call in Python code. */
Value python_result(Context *ctx, Value callee, Value result);

/* Top-level code becomes Python's, or tsr's again, and the variables go with it. */
bool module_enter_python(Interp *interp, Module *module);
bool module_leave_python(Interp *interp, Module *module);

/* ---- objects.c ---- */

/* An object whose members are those of a dict. It keeps the name, which is a string. */
Value instance_new(Interp *interp, Value name, Value members);

/* An imported file, whose members are its top-level names as they are at each moment. */
Value module_object(Interp *interp, Module *module);
Module *module_of_object(Value value); /* NULL for any other value. */

/* ---- iterators.c ---- */

typedef enum { ITERATE_ITEMS, ITERATE_BACKWARDS, ITERATE_VALUES, ITERATE_PAIRS } Iteration;

/* Over anything that `for` can walk. The last two are for dicts. */
Value iterator_over(Interp *interp, Value source, Iteration iteration);

/* Over the rows of some sources side by side, each passed to `function` unless that is None. */
Value iterator_zip(Interp *interp, const char *name, Value function, const List *sources,
                   bool is_strict);

/* What a new zip or enumerate goes through, if nothing else holds it: its sources, borrowed, of
 * which an enumerate's first is a range. Gives their count, or 0 if it is anything else or has too
 * many. */
int iterator_sources(Value value, Value *sources, int most);

/* Whether it is a new `reversed` of a range with a step of 1, which nothing else holds. */
bool iterator_counts_down(Value iterator, Range *bounds);

/* Calls a function until it gives `end`. */
Value iterator_calling(Interp *interp, Value function, Value end);

#endif
