/* The rules of stdlib/grad/, which are found by their names on first use.
 *
 * `_back_F_P` gives the cotangent of the built-in F's parameter P, and `_back_F` that of its first.
 * A dot in F is an underscore. A rule with no parameters says that nothing flows back. Any other
 * names what it needs, and the tape keeps only that: F's own parameters, and
 *
 *   g          the result's cotangent       result   F's result
 *   like       gaps in P's shape and dtype  part     which of several results g belongs to
 *   likes      the same for each item of P, which is a list; the rule then gives one for each
 *   sources    for such a rule, a number for each item, which is negative for a constant
 *
 * A rule's value may be smaller than P where it would broadcast, and is summed where it is larger.
 *
 * A gap is the place of an element that was not chosen. It is -0.0, which sums and moves as it
 * must, in a cotangent that is known to have gaps. No derivative, not even NaN, is multiplied into
 * one: for elementwise functions the backward pass sees to that. Other rules lose the gaps, unless
 * they name
 *
 *   moved      g, in a rule that only moves it   has_gaps   whether g has any, which the rule keeps
 *   gap        -0.0, in a rule that makes some
 *
 * `_traced_F` is used in place of F, and gets all its parameters in order, and then whether it was
 * written as a method. Where it gives None, the call goes by F's rules after all. */
#ifndef TSR_INTERP_GRAD_RULE_H
#define TSR_INTERP_GRAD_RULE_H

#include "interp/runtime/state.h"
#include "interp/values/function.h"

/* Those from 0 up are the built-in's parameters. The tape keeps all from NEED_RESULT on. */
enum {
    NEED_G = -8,
    NEED_SOURCES,
    NEED_GAP,
    NEED_HAS_GAPS,
    NEED_LIKE,
    NEED_RESULT,
    NEED_PART,
    NEED_LIKES
};
enum { MAX_NEEDS = 12 };

typedef struct Rule {
    Value function; /* VALUE_UNBOUND where there is no rule. */
    const Native *native;
    int8_t needs[MAX_NEEDS];
    int8_t count;
    bool is_known, keeps_gaps, makes_gaps, takes_items;
} Rule;

typedef enum {
    TRACED_RECORDED,   /* By its rules, or by its stand-in. */
    TRACED_UNDERSTOOD, /* It has the first try, since it may need no help. */
    TRACED_HANDED_ON   /* It holds values, or hands them to a function, and computes nothing. */
} Treatment;

typedef struct Rules {
    const Native *native;
    Treatment treatment;
    Value stand_in; /* Or VALUE_UNBOUND. */
    struct Rules *next;
    bool is_custom;      /* Its rule is the user's. */
    bool is_elementwise; /* Though no operation, so its result may stay a formula. */
    bool is_total;       /* Of one argument, it gives one number, which may be computed later. */
    Rule by_parameter[];
} Rules;

/* These give NULL on failure, and their results last as long as the interpreter. */
Rules *rules_of(Interp *interp, const Native *native);
Rules *rules_of_operation(Interp *interp, OperationId id);
const Rule *rule_learn(Interp *interp, Rules *rules, int parameter);

static inline const Rule *rule_for(Interp *interp, Rules *rules, int parameter) {
    const Rule *rule = &rules->by_parameter[parameter];
    return LIKELY(rule->is_known) ? rule : rule_learn(interp, rules, parameter);
}

static inline bool rule_exists(const Rule *rule) {
    return rule->function.kind != VALUE_UNBOUND;
}

/* The error for a traced value where there is no rule. */
bool fail_no_rule(Context *ctx, const Rules *rules, int parameter);

#endif
