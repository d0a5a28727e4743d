/* Operations as C expressions. Only those whose result is fixed by IEEE 754 or by integer
 * arithmetic are spelled out here. All others call the tensors' kernel on one element, so the bits
 * agree. */
#include "ops/native/computation.h"

#include <string.h>

typedef struct {
    const char *bools, *signeds, *unsigneds, *floats, *complexes;
} Forms;

#define WHOLE(form) form, form, form
#define REAL(form) WHOLE(form), form
#define WRAPPING(form) "(uint64_t)" form, "(uint64_t)" form
#define BITS "8 * sizeof a"

/* A row leaves out the kinds at its end that have no form. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static const Forms forms[OP_COUNT] = {
    [OP_ADD] = {"a | b", WRAPPING("a + b"), "a + b", "a + b"},
    [OP_SUBTRACT] = {NULL, WRAPPING("a - b"), "a - b", "a - b"},
    [OP_MULTIPLY] = {"a & b", WRAPPING("a * b"), "a * b", "PRODUCT(a, b)"},
    [OP_SQUARE] = {NULL, WRAPPING("a * a"), "a * a", "PRODUCT(a, a)"},
    [OP_DIVIDE] = {.floats = "a / b"},
    [OP_RECIPROCAL] = {.floats = "1 / a"},
    [OP_FLOOR_DIVIDE] = {NULL, "floor_quotient(a, b)", "b ? a / b : 0"},
    [OP_REMAINDER] = {NULL, "floor_remainder(a, b)", "b ? a % b : 0"},
    [OP_NEGATIVE] = {NULL, "-(uint64_t)a", "-(uint64_t)a", "-a", "-a"},
    [OP_POSITIVE] = {REAL("a"), "a"},
    [OP_ABSOLUTE] = {"a", "a < 0 ? -(uint64_t)a : a", "a", "MATH(fabs, a)"},
    [OP_FABS] = {.floats = "MATH(fabs, a)"},
    [OP_SQRT] = {.floats = "MATH(sqrt, a)"},
    [OP_BITWISE_AND] = {WHOLE("a & b")},
    [OP_BITWISE_OR] = {WHOLE("a | b")},
    [OP_BITWISE_XOR] = {WHOLE("a ^ b")},
    [OP_INVERT] = {"a ^ 1", "~a", "~a"},
    [OP_LEFT_SHIFT] = {NULL, WRAPPING("b < " BITS " ? (uint64_t)a << b : 0")},
    [OP_RIGHT_SHIFT] = {NULL, "a >> ((uint64_t)b < " BITS " ? b : " BITS " - 1)",
                        "b < " BITS " ? a >> b : 0"},
    [OP_EQUAL] = {REAL("a == b"), "a == b"},
    [OP_NOT_EQUAL] = {REAL("a != b"), "a != b"},
    [OP_LESS] = {REAL("a < b")},
    [OP_LESS_EQUAL] = {REAL("a <= b")},
    [OP_GREATER] = {REAL("a > b")},
    [OP_GREATER_EQUAL] = {REAL("a >= b")},
    [OP_LOGICAL_AND] = {"a & b"},
    [OP_LOGICAL_OR] = {"a | b"},
    [OP_LOGICAL_XOR] = {"a ^ b"},
    [OP_LOGICAL_NOT] = {"a ^ 1"},
    [OP_MAXIMUM] = {WHOLE("a > b ? a : b"), "(a > b) | (a != a) ? a : b"},
    [OP_MINIMUM] = {WHOLE("a < b ? a : b"), "(a < b) | (a != a) ? a : b"},
    [OP_RELU] = {NULL, "a > 0 ? a : 0", "a", "a <= 0 ? 0 : a"},
    [OP_PAST_GAP] = {.floats = "(a == 0) & ((sizeof a == 4 ? __builtin_copysignf(1, a) < 0 : "
                               "__builtin_copysign(1, a) < 0)) ? a : b + 0"},
    [OP_SIGN] = {NULL, "(a > 0) - (a < 0)", "a > 0", "a > 0 ? 1 : a < 0 ? -1 : a == 0 ? 0 : a"},
    [OP_FLOOR] = {WHOLE("a"), "MATH(floor, a)"},
    [OP_CEIL] = {WHOLE("a"), "MATH(ceil, a)"},
    [OP_TRUNC] = {WHOLE("a"), "MATH(trunc, a)"},
    [OP_RINT] = {.floats = "MATH(nearbyint, a)"},
    [OP_ISNAN] = {WHOLE("0"), "a != a"},
    [OP_ISINF] = {WHOLE("0"), "MATH(fabs, a) == __builtin_inff()"},
    [OP_ISFINITE] = {WHOLE("1"), "MATH(fabs, a) < __builtin_inff()"},
    [OP_REAL] = {REAL("a"), "RE(a)"},
    [OP_IMAG] = {REAL("0"), "IM(a)"},
    [OP_CONJUGATE] = {REAL("a"), "__builtin_complex(RE(a), -IM(a))"},
    [OP_COND] = {REAL("a ? b : c"), "a ? b : c"},
};

const char *inline_form(const Computation *how) {
    const Forms *row = &forms[how->id];
    const char *by_kind[] = {row->bools, row->signeds, row->unsigneds, row->floats, row->complexes};
    return by_kind[dtype_kind(how->signature.operands[how->id == OP_COND])];
}

/* C that declares `a`, `b` and `c`. */
static const char *operands_named(Writer *w, const Computation *how, const char *const *operands) {
    const Signature *signature = &how->signature;
    bool differ_in_sign = how->by_value && signature->operands[0] != signature->operands[1];
    const char *declarations = "";
    for (int i = 0; i < operations[how->id].arity; i++) {
        DType input = signature_input(signature, i);
        declarations = spell(w, "%s%s %c = %s; ", declarations,
                             differ_in_sign ? "__int128" : element_type(input), 'a' + i,
                             converted(w, operands[i], signature->operands[i], input));
    }
    return declarations;
}

static const char *kernel_called(Writer *w, const Computation *how) {
    static const char *const addresses[] = {"", "&a, &a, &a", "&a, &b, &b", "&a, &b, &c"};
    const KernelEntry *kernel = how->signature.kernel;
    const char *function =
        ROUTINE(w, void, (void *, const void *, const void *, const void *, int64_t),
                kernel->forms[SINGLE_NONE]);
    return spell(w, "({ %s r; %s(&r, %s, 1); r; })", element_type(kernel->result), function,
                 addresses[operations[how->id].arity]);
}

/* Between the ends of the range, ops/kernels/hypotenuse.h scales by 1. */
static const char *magnitude_of_complex(Writer *w, const Computation *how) {
    return spell(w,
                 "({ double x = RE(a), y = IM(a), s = x * x + y * y; RARELY(!(s > 0x1p-890 && s "
                 "< 0x1p990)) ? %s : __builtin_sqrt(s); })",
                 kernel_called(w, how));
}

const char *element_computed(Writer *w, const Computation *how, const char *const *operands) {
    const Signature *signature = &how->signature;
    const char *form = inline_form(how);
    if (!form) form = (how->id == OP_ABSOLUTE ? magnitude_of_complex : kernel_called)(w, how);
    DType made = how->by_value ? DTYPE_BOOL : signature->kernel->result;
    const char *result =
        spell(w, "({ %s(%s)(%s); })", operands_named(w, how, operands), element_type(made), form);
    return converted(w, result, made, signature->result);
}

typedef struct {
    const char *fails, *result;
} Checked;

#define OVERFLOWS(verb, a, b)                                                                      \
    { "__builtin_" #verb "_overflow(" #a ", " #b ", &r)", "r" }

static const Checked checked_forms[OP_COUNT] = {
    [OP_ADD] = OVERFLOWS(add, a, b),
    [OP_SUBTRACT] = OVERFLOWS(sub, a, b),
    [OP_MULTIPLY] = OVERFLOWS(mul, a, b),
    [OP_SQUARE] = OVERFLOWS(mul, a, a),
    [OP_NEGATIVE] = OVERFLOWS(sub, 0, a),
    [OP_ABSOLUTE] = {"a == -__INT64_MAX__ - 1", "a < 0 ? -a : a"},
    [OP_FLOOR_DIVIDE] = {"b == 0 || b == -1", "floor_quotient(a, b)"},
    [OP_REMAINDER] = {"b == 0", "floor_remainder(a, b)"},
    [OP_POWER] = {"b < 0 || power_overflows(a, b, &r)", "r"},
    [OP_LEFT_SHIFT] = {"(uint64_t)b > 62 || (r = (uint64_t)a << b) >> b != a", "r"},
    [OP_RIGHT_SHIFT] = {"b < 0", "a >> (b < 63 ? b : 63)"},
    [OP_GCD] = {"a == -__INT64_MAX__ - 1 || b == -__INT64_MAX__ - 1", NULL},
    [OP_LCM] = {"__builtin_mul_overflow(a, b, &r) || r == -__INT64_MAX__ - 1", NULL},
};

const char *number_computed(Writer *w, const Computation *how, const char *const *operands) {
    const Signature *signature = &how->signature;
    const Checked *checked = &checked_forms[how->id];
    if (signature->result != DTYPE_INT64 || signature->operands[0] != DTYPE_INT64 ||
        !checked->fails) {
        if (how->id == OP_POWER && dtype_kind(signature->result) == KIND_SIGNED)
            leave_if(w, "%s < 0", operands[1]);
        return element_computed(w, how, operands);
    }
    return spell(w, "({ %sint64_t r; if (RARELY(%s)) %s %s; })", operands_named(w, how, operands),
                 checked->fails, w->leave.as_usual,
                 checked->result ? checked->result : kernel_called(w, how));
}
