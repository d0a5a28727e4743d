/* A name after a dot that means nothing there. Each hint goes by the type of what stands before. */
#include "interp/advice/advice.h"
#include "interp/advice/candidates.h"
#include "interp/library/absent.h"
#include "interp/library/library.h"
#include "interp/library/words.h"
#include "interp/print/printer.h"
#include "interp/python/python.h"
#include "interp/values/ordering.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

#include <stdio.h>

static unsigned use_on(Value object) {
    if (has_axes(object) || is_tagged(object) || is_number(object) || is_traced(object))
        return ON_TENSOR;
    if (object.kind == VALUE_DICT)
        return is_set(object) ? ON_SET : is_table(object) ? ON_DICT | ON_TABLE : ON_DICT;
    if (is_tuple(object) && is_string_list(object)) return ON_LIST | ON_TENSOR;
    if (object.kind == VALUE_OBJECT || is_callable(object)) return ON_OBJECT;
    return object.kind == VALUE_LIST ? ON_LIST : object.kind == VALUE_STRING ? ON_STRING : 0;
}

static bool hint_habit(const Node *node, const Frame *frame, Value object) {
    Context *ctx = context_of(frame);
    const char *name = node->constant.string->bytes;
    const char *habit = foreign_name_hint(name, use_on(object), node->ast->is_python);
    if (is_none(object) && node->ast->is_python)
        habit = "a function with no return gives None, and so does a method that works in place, "
                "such as xs.sort()";
    return habit && !hint(ctx, "%s", habit);
}

/* In Python code, a list is not an array, and a tuple is not a list. */
static bool hint_other_type(const Node *node, const Frame *frame, Value object) {
    const char *name = node->constant.string->bytes;
    if (!node->ast->is_python || object.kind != VALUE_LIST) return false;
    if (is_tuple(object) && library_lists("py.methods.list.", name))
        return !hint(context_of(frame), "a tuple cannot change; list(xs) makes a list, which can");
    if (attribute_named(name) > ATTRIBUTE_NBYTES && !library_lists("py.numpy.", name)) return false;
    return !hint(context_of(frame), "an array has it: np.array(xs) makes one");
}

static Description described(const Node *node, Value object) {
    Description words = describe(object);
    if (node->ast->is_python && is_tuple(object)) snprintf(words.text, sizeof words, "a tuple");
    return words;
}

static void hint_near_method(const Node *node, const Frame *frame, Value object) {
    const char *name = node->constant.string->bytes;
    bool is_python = node->ast->is_python;
    Nearest nearest = {.wanted = name};
    Candidate methods, room, home = module_that_has("", name);
    if (home.text[0] && use_on(object) == ON_TENSOR && has_word("linalg fft", home.text)) {
        hint(context_of(frame), "write %s%s.%s(x)", is_python ? "np." : "", home.text, name);
        return;
    }
    if (object.kind == VALUE_DICT && !is_table(object)) consider_keys(&nearest, object.dict);
    snprintf(methods.text, sizeof methods, "py.methods.%s.", python_type_name(object));
    if (is_python) {
        consider_module(&nearest, methods.text, &room);
    } else {
        consider_variables(&nearest, frame, true);
    }
    if (!is_python || use_on(object) & (ON_TENSOR | ON_STRING | ON_TABLE))
        consider_module(&nearest, "", &room);
    if (nearest.best) hint(context_of(frame), "did you mean %s?", nearest.best);
}

static bool is_module(Value object) {
    return object.kind == VALUE_DICT && object.dict->module;
}

void fail_unknown_method(const Node *call, const Frame *frame, Value object) {
    Context *ctx = context_of(frame);
    const char *name = call->constant.string->bytes;
    if (is_module(object)) {
        fail_unknown_member(frame->interp, object.dict, name);
        return;
    }
    if (call->ast->is_python) {
        fail(ctx, "%s has no method `%s` in tsr", described(call, object).text, name);
    } else {
        fail(ctx, "there is no function `%s`", name);
    }
    if (hint_habit(call, frame, object) || hint_other_type(call, frame, object)) return;
    if (use_on(object) == ON_TENSOR && attribute_named(name) <= ATTRIBUTE_NBYTES) {
        hint(ctx, "it is an attribute, which takes no brackets: x.%s", name);
    } else {
        hint_near_method(call, frame, object);
    }
}

void fail_unknown_attribute(const Node *attribute, const Frame *frame, Value object) {
    Context *ctx = context_of(frame);
    const char *name = attribute->constant.string->bytes;
    if (is_module(object)) {
        fail_unknown_member(frame->interp, object.dict, name);
        return;
    }
    Value function = library_find(frame->interp, name);
    if (failed(function)) return;
    fail(ctx, "%s has no attribute `%s`", described(attribute, object).text, name);
    if (hint_habit(attribute, frame, object) || hint_other_type(attribute, frame, object)) return;
    bool is_tensor = use_on(object) == ON_TENSOR;
    bool is_data =
        is_tensor || (!attribute->ast->is_python && use_on(object) & (ON_LIST | ON_STRING));
    if (is_data && is_callable(function) && attribute_named(name) == ATTRIBUTE_UNKNOWN) {
        hint(ctx, "%s is a function, so call it: x.%s()", name, name);
        return;
    }
    Nearest nearest = {.wanted = name};
    for (int i = 0; is_tensor && i <= ATTRIBUTE_NBYTES; i++)
        nearest_consider(&nearest, attribute_names[i]);
    if (nearest.best) hint(ctx, "did you mean %s?", nearest.best);
}

void advise_on_missing_key(const Node *attribute, const Frame *frame, Value dict) {
    const char *name = attribute->constant.string->bytes;
    Nearest nearest = {.wanted = name};
    consider_keys(&nearest, dict.dict);
    if (nearest.best || hint_habit(attribute, frame, dict)) return;
    if (has_word("keys values items head tail info", name))
        hint(context_of(frame), "%s is a function, so call it: d.%s()", name, name);
}
