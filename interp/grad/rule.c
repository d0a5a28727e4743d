#include "interp/grad/rule.h"

#include "interp/library/library.h"
#include "interp/library/words.h"
#include "interp/values/traced.h"
#include "ops/base/memory.h"

#include <stdio.h>

enum { BUCKETS = 61 };

typedef struct Rulebook {
    Rules *buckets[BUCKETS], *by_operation[OP_COUNT];
} Rulebook;

static const char UNDERSTANDING[] = "cond where append extend py.numpy.where py.builtins.abs";
static const char HANDING_TOPICS[] = "loops long_loops lists_and_dicts program printing exploring "
                                     "explaining gradients python_containers python_loops "
                                     "python_program";
static const char HANDING[] = "_call_unadapted _new_box _put_in_box _with_stream _on_numpy_stream "
                              "_in_column _lazy_map _describe _type_name";

void rulebook_free(Rulebook *book) {
    for (int i = 0; book && i < BUCKETS; i++) {
        for (Rules *rules = book->buckets[i], *next; rules; rules = next) {
            next = rules->next;
            memory_free(rules);
        }
    }
    memory_free(book);
}

static Rulebook *rulebook_of(Interp *interp) {
    if (!interp->rulebook) interp->rulebook = memory_zeroed(&interp->context, 1, sizeof(Rulebook));
    return interp->rulebook;
}

static Value find_function(Interp *interp, const char *prefix, const Native *native,
                           const Parameter *parameter) {
    char name[160];
    snprintf(name, sizeof name, "%s%s%s%.*s", prefix, native->name, parameter ? "_" : "",
             parameter ? parameter->length : 0, parameter ? parameter->name : "");
    for (char *dot = name; (dot = strchr(dot, '.'));) *dot = '_';
    return library_find(interp, name);
}

static Treatment treatment_of(const Native *native) {
    int variant = native->record.variant;
    bool is_operation = variant >= 0 && variant < OP_COUNT &&
                        native->record.signature == operations[variant].signature;
    if (is_operation || has_word(UNDERSTANDING, native->name)) return TRACED_UNDERSTOOD;
    bool hands_on = has_word(HANDING_TOPICS, native->topic) || has_word(HANDING, native->name);
    return hands_on && strcmp(native->name, "_custom") != 0 ? TRACED_HANDED_ON : TRACED_RECORDED;
}

/* A function of floats in Python's math module stands for tsr's of that name. */
static Value find_stand_in(Interp *interp, const Native *native) {
    Value own = find_function(interp, "_traced_", native, NULL);
    if (own.kind != VALUE_UNBOUND || strncmp(native->name, "py.math.", 8) != 0 ||
        native->parameters[0].type != TAKES_FLOAT)
        return own;
    Value same = library_find(interp, native->name + 8);
    return same.kind == VALUE_BUILTIN || failed(same) ? same : UNBOUND;
}

Rules *rules_of(Interp *interp, const Native *native) {
    Rulebook *book = rulebook_of(interp);
    if (!book) return NULL;
    Rules **bucket = &book->buckets[(uintptr_t)native->record.signature % BUCKETS];
    for (Rules *rules = *bucket; rules; rules = rules->next) {
        if (rules->native->record.signature == native->record.signature) return rules;
    }
    /* A call may go through a copy of the library's record, which does not last. */
    Value lasting = library_find(interp, native->name);
    Value stand_in = failed(lasting) ? FAILED : find_stand_in(interp, native);
    size_t size = sizeof(Rules) + (size_t)native->signature.count * sizeof(Rule);
    Rules *rules = failed(stand_in) ? NULL : memory_zeroed(&interp->context, 1, size);
    if (!rules) return NULL;
    *rules = (Rules){lasting.builtin,
                     treatment_of(native),
                     stand_in,
                     *bucket,
                     .is_custom = has_word("_custom", native->name),
                     .is_elementwise = has_word("astype", native->name),
                     .is_total = has_word("sum mean", native->name)};
    return *bucket = rules;
}

Rules *rules_of_operation(Interp *interp, OperationId id) {
    Rulebook *book = rulebook_of(interp);
    if (!book || book->by_operation[id]) return book ? book->by_operation[id] : NULL;
    Value builtin = library_find(interp, operation_name(id).text);
    return book->by_operation[id] = failed(builtin) ? NULL : rules_of(interp, builtin.builtin);
}

static bool is_named(const Parameter *parameter, const char *name, size_t length) {
    return (size_t)parameter->length == length && memcmp(parameter->name, name, length) == 0;
}

static bool learn_need(Context *ctx, Rule *rule, const Parameter *parameter) {
    static const struct {
        const char *name;
        int8_t need;
    } words[] = {{"g", NEED_G},       {"moved", NEED_G},       {"has_gaps", NEED_HAS_GAPS},
                 {"gap", NEED_GAP},   {"result", NEED_RESULT}, {"part", NEED_PART},
                 {"like", NEED_LIKE}, {"likes", NEED_LIKES},   {"sources", NEED_SOURCES}};
    const Signature *signature = &rule->native->signature;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!is_named(parameter, words[i].name, strlen(words[i].name))) continue;
        rule->keeps_gaps |= words[i].need == NEED_HAS_GAPS || strcmp(words[i].name, "moved") == 0;
        rule->makes_gaps |= words[i].need == NEED_GAP;
        rule->takes_items |= words[i].need == NEED_LIKES;
        rule->needs[rule->count++] = words[i].need;
        return true;
    }
    for (int i = 0; i < signature->count; i++) {
        const Parameter *own = &signature->parameters[i];
        if (!is_named(parameter, own->name, (size_t)own->length)) continue;
        rule->needs[rule->count++] = (int8_t)i;
        return true;
    }
    return fail(ctx, "a gradient rule of %s asks for `%.*s`, which it does not have",
                signature->name, parameter->length, parameter->name);
}

const Rule *rule_learn(Interp *interp, Rules *rules, int parameter) {
    const Native *native = rules->native;
    Rule *rule = &rules->by_parameter[parameter];
    *rule = (Rule){
        find_function(interp, "_back_", native, parameter ? &native->parameters[parameter] : NULL),
        native};
    if (failed(rule->function)) return NULL;
    const Signature *signature = rule_exists(rule) ? function_signature(rule->function) : NULL;
    for (int i = 0; signature && i < min_int(signature->count, MAX_NEEDS); i++) {
        if (!learn_need(&interp->context, rule, &signature->parameters[i])) return NULL;
    }
    rule->is_known = true;
    return rule;
}

bool fail_no_rule(Context *ctx, const Rules *rules, int parameter) {
    const char *name = public_name(rules->native->name);
    const Parameter *own = &rules->native->parameters[parameter];
    fail(ctx, "%s has no gradient with respect to its argument `%.*s`", name + (name[0] == '_'),
         own->length, own->name);
    return hint(ctx, "custom_grad(f, rule) gives a function a gradient, and stop_gradient(x) makes "
                     "x a constant");
}
