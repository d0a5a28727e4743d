#include "ops/text/pattern.h"

#include "ops/base/memory.h"
#include "ops/base/optional_library.h"

#if HAVE_PCRE
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

// clang-format off
#define FUNCTIONS(X) \
    X(pcre2_code_free) X(pcre2_compile) X(pcre2_get_error_message) X(pcre2_get_ovector_pointer) \
    X(pcre2_get_ovector_count) X(pcre2_jit_compile) X(pcre2_match) X(pcre2_match_data_free) \
    X(pcre2_match_data_create_from_pattern) X(pcre2_substring_number_from_name)
// clang-format on

STATIC_LIBRARY(pcre, PCRE, FUNCTIONS)

struct Pattern {
    pcre2_code *code;
    pcre2_match_data *match;
    int64_t bytes_searched;
};

/* Machine code pays for its making only after so many. */
enum { BYTES_BEFORE_COMPILING = 4096 };

static uint32_t options_of(int flags) {
    return PCRE2_UTF |
           (flags & PATTERN_LITERAL ? PCRE2_LITERAL : PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C) |
           (flags & PATTERN_WHOLE ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0) |
           (flags & PATTERN_ANY_CASE ? PCRE2_CASELESS : 0);
}

static bool fail_with_code(Context *ctx, const char *what, int code) {
    char cause[200] = "";
    pcre.pcre2_get_error_message(code, (PCRE2_UCHAR *)cause, sizeof cause);
    return fail(ctx, "%s: %s", what, cause);
}

static bool compile(Context *ctx, Pattern *pattern, Bytes source, int flags) {
    int error;
    PCRE2_SIZE offset;
    pattern->code = pcre.pcre2_compile((PCRE2_SPTR)source.start, source.length, options_of(flags),
                                       &error, &offset, NULL);
    if (!pattern->code) {
        fail_with_code(ctx, "the pattern is no regular expression", error);
        return hint(ctx, "a backslash makes ( [ . * + or ? stand for itself, as in r\"\\(\"");
    }
    pattern->match = pcre.pcre2_match_data_create_from_pattern(pattern->code, NULL);
    return pattern->match || fail_memory(ctx, 0);
}

Pattern *pattern_new(Context *ctx, Bytes source, int flags) {
    Pattern *pattern = pcre_load(ctx) ? memory_zeroed(ctx, 1, sizeof *pattern) : NULL;
    if (!pattern || compile(ctx, pattern, source, flags)) return pattern;
    pattern_free(pattern);
    return NULL;
}

void pattern_free(Pattern *pattern) {
    if (!pattern) return;
    pcre.pcre2_match_data_free(pattern->match);
    pcre.pcre2_code_free(pattern->code);
    memory_free(pattern);
}

int pattern_group_number(const Pattern *pattern, const char *name) {
    if (!name) return (int)pcre.pcre2_get_ovector_count(pattern->match) - 1;
    return (int)max_int(pcre.pcre2_substring_number_from_name(pattern->code, (PCRE2_SPTR)name), -1);
}

static int match(Pattern *pattern, Bytes subject, uint32_t options) {
    return pcre.pcre2_match(pattern->code, (PCRE2_SPTR)subject.start, subject.length, 0,
                            PCRE2_NO_UTF_CHECK | options, pattern->match, NULL);
}

bool pattern_find(Context *ctx, Pattern *pattern, Bytes subject, int group, Bytes *part) {
    bool was_cold = pattern->bytes_searched < BYTES_BEFORE_COMPILING;
    pattern->bytes_searched += subject.length;
    if (was_cold && pattern->bytes_searched >= BYTES_BEFORE_COMPILING)
        pcre.pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE);
    int outcome = match(pattern, subject, 0);
    if (outcome == PCRE2_ERROR_JIT_STACKLIMIT) outcome = match(pattern, subject, PCRE2_NO_JIT);
    *part = (Bytes){0};
    if (outcome == PCRE2_ERROR_NOMATCH) return true;
    if (outcome < 0) {
        fail_with_code(ctx, "the pattern has too many ways to match", outcome);
        return hint(ctx, "avoid a repetition within a repetition, as in (a+)+");
    }
    const PCRE2_SIZE *bounds = pcre.pcre2_get_ovector_pointer(pattern->match) + 2 * (size_t)group;
    bool is_set = group < outcome && bounds[0] < bounds[1];
    *part = is_set ? bytes_between(subject.start + bounds[0], subject.start + bounds[1])
                   : (Bytes){subject.start, 0};
    return true;
}
#else
Pattern *pattern_new(Context *ctx, Bytes source, int flags) {
    (void)source, (void)flags;
    return BUILT_WITHOUT(ctx, PCRE);
}

void pattern_free(Pattern *pattern) {
    (void)pattern;
}

int pattern_group_number(const Pattern *pattern, const char *name) {
    (void)pattern, (void)name;
    return -1;
}

bool pattern_find(Context *ctx, Pattern *pattern, Bytes subject, int group, Bytes *part) {
    (void)pattern, (void)subject, (void)group, (void)part;
    return BUILT_WITHOUT(ctx, PCRE) != NULL;
}
#endif
