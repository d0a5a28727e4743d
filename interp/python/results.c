/* What Python code makes of the values that tsr's side gives it. */
#include "interp/library/words.h"
#include "interp/python/python.h"
#include "interp/text/text.h"
#include "interp/values/ordering.h"
#include "interp/values/version.h"
#include "ops/sharing.h"

/* NumPy gives a view of the argument, where it can. */
static const char VIEWS[] =
    "asarray asanyarray reshape ravel transpose permute_dims matrix_transpose swapaxes moveaxis "
    "rollaxis squeeze expand_dims atleast_1d atleast_2d atleast_3d broadcast_to broadcast_arrays "
    "flip fliplr flipud rot90 diagonal split array_split hsplit vsplit dsplit unstack view "
    "sliding_window_view trim_zeros linalg.matrix_transpose linalg.diagonal diff real_if_close "
    "histogram histogram_bin_edges polyder polyint linalg.matrix_power";

/* tsr's gives a list of strings for one, where NumPy's gives an array. */
static const char MAKES_TEXT[] = "array asarray sort ravel real_if_close";

/* NumPy gives Python's own numbers. */
static const char PLAIN[] =
    "shape ndim size item tolist array_equal array_equiv allclose isscalar iscomplexobj isrealobj "
    "issubdtype isdtype can_cast broadcast_shapes iinfo nrows";

static const char PYTHONS_TOPICS[] =
    "loops lists_and_dicts python_types strings string_searching string_splitting program printing";

Sharing sharing_of_function(const char *name, const char *topic) {
    bool is_own = strncmp(name, "py.", 3) == 0 || name[0] == '_';
    bool stays = is_own || has_word(VIEWS, name) || has_word(PLAIN, name) ||
                 (topic && has_word(PYTHONS_TOPICS, topic));
    return stays ? SHARE_KEEPS_VIEWS : SHARE_AS_NUMPY;
}

static Value as_text_if_numpys(Context *ctx, Value callee, Value strings) {
    if (!is_library_function(callee) || !has_word(MAKES_TEXT, function_name(callee)))
        return strings;
    Tagged *text = value_cast_to_text(ctx, strings);
    value_release(strings);
    return text ? (Value){VALUE_TAGGED, .tagged = text} : FAILED;
}

Value python_result(Context *ctx, Value callee, Value result) {
    if (callee.kind == VALUE_FUNCTION && callee.function->prototype->is_python) return result;
    if (result.kind == VALUE_LIST && is_string_list(result))
        result = as_text_if_numpys(ctx, callee, result);
    Sharing sharing = callee.kind == VALUE_BUILTIN    ? callee.builtin->sharing
                      : callee.kind == VALUE_FUNCTION ? callee.function->prototype->sharing
                                                      : SHARE_AS_NUMPY;
    return value_share(ctx, result, sharing);
}

/* On failure the variable keeps its value. A list becomes Python's list. */
static bool convert_variable(Context *ctx, Value *variable, bool to_python) {
    if (!value_recall(ctx, variable)) return false;
    if (has_axes(*variable) && to_python)
        return variable->tensor->shared || tensor_share(ctx, &variable->tensor);
    Value value = value_retain(*variable);
    value = to_python ? value_share(ctx, value, SHARE_KEEPS_VIEWS) : value_snapshot(ctx, value);
    if (failed(value)) return false;
    value_release(*variable);
    *variable = value;
    if (!to_python || value.kind != VALUE_LIST || value.list->shared || value.list->names)
        return true;
    return list_make_unique(ctx, variable) && (variable->list->shared = true);
}

static bool convert_variables(Interp *interp, Module *module, bool to_python) {
    for (int64_t i = 0; module->is_python != to_python && i < module->count; i++) {
        if (!convert_variable(&interp->context, &module->globals[i]->value, to_python))
            return false;
    }
    module->is_python = to_python;
    return true;
}

bool module_enter_python(Interp *interp, Module *module) {
    return convert_variables(interp, module, true);
}

bool module_leave_python(Interp *interp, Module *module) {
    return convert_variables(interp, module, false);
}
