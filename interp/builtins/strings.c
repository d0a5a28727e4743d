/* Python's string methods that change case, trim, pad and classify. */
#include "interp/print/format_spec.h"
#include "interp/print/unicode.h"
#include "interp/strings/piece.h"
#include "interp/values/builtin.h"
#include "ops/base/unicode.h"

#include <string.h>

static bool is_upper(uint32_t code) {
    return character_to_lower(code) != code;
}

enum { UPPER, LOWER, CAPITALIZE, TITLE };

static Value run_change_case(const Call *call) {
    SCOPED_TEXT text = {0};
    bool follows_letter = false;
    for (Piece rest = piece_of(call->args[0].string); piece_length(rest) > 0;) {
        if (!keep_going(call->ctx)) return FAILED;
        uint32_t code = piece_take_first(&rest);
        bool wants_upper = call->variant == UPPER || (call->variant == TITLE && !follows_letter) ||
                           (call->variant == CAPITALIZE && text.length == 0);
        text_add_code_point(&text,
                            wants_upper ? character_to_upper(code) : character_to_lower(code));
        follows_letter = call->variant == TITLE && (is_upper(code) || character_is_lower(code));
    }
    return value_of_text(call->ctx, &text);
}

static Value run_strip(const Call *call) {
    const String *unwanted = is_none(call->args[1]) ? NULL : call->args[1].string;
    return value_of_piece(call->ctx,
                          piece_strip(piece_of(call->args[0].string), unwanted, call->variant));
}

static Value padded(const Call *call, FormatSpec *spec, int64_t prefix, char align) {
    const String *string = call->args[0].string;
    int64_t width = call->args[1].integer;
    if (width > MAX_FORMAT_SIZE)
        return fail_value(call->ctx, "the width is at most %d", MAX_FORMAT_SIZE);
    spec->width = (int)max_int(width, 0);
    SCOPED_TEXT source = {0};
    SCOPED_TEXT text = {0};
    /* Python's center puts an odd fill on the left when the width is odd, unlike its ^. */
    if (align == '^' && width > string->characters && width % 2 == 1 && string->characters % 2 == 0)
        text_add(&source, spec->fill);
    text_add_piece(&source, piece_of(string));
    format_pad(&text, &source, prefix, spec, align);
    return text_check(call->ctx, &source) ? value_of_text(call->ctx, &text) : FAILED;
}

static Value run_justify(const Call *call) {
    const String *fill = call->args[2].string;
    if (fill->characters != 1) return fail_value(call->ctx, "the fill must be one character");
    FormatSpec spec = {0};
    memcpy(spec.fill, fill->bytes, fill->length);
    return padded(call, &spec, 0, (char)call->variant);
}

static Value run_zfill(const Call *call) {
    char first = call->args[0].string->bytes[0];
    return padded(call, &(FormatSpec){.fill = "0"}, first == '+' || first == '-', '=');
}

enum { DIGITS, LETTERS, LETTERS_AND_DIGITS, SPACES };

static bool is_in_class(uint32_t code, int class) {
    if (class == SPACES) return is_space(code);
    if (code >= '0' && code <= '9') return class != LETTERS;
    if (class == LETTERS_AND_DIGITS && character_class(code) == 'N') return true;
    return class != DIGITS && character_class(code) == 'L';
}

static Value run_is_class(const Call *call) {
    Piece rest = piece_of(call->args[0].string);
    bool result = piece_length(rest) > 0;
    while (result && piece_length(rest) > 0)
        result = is_in_class(piece_take_first(&rest), call->variant);
    return value_bool(result);
}

static Value run_is_case(const Call *call) {
    bool has[] = {[UPPER] = false, [LOWER] = false};
    for (Piece rest = piece_of(call->args[0].string); piece_length(rest) > 0;) {
        uint32_t code = piece_take_first(&rest);
        has[UPPER] |= is_upper(code);
        has[LOWER] |= character_is_lower(code);
    }
    return value_bool(has[call->variant] && has[UPPER] != has[LOWER]);
}

const Builtin strings_builtins[] = {
    {"upper(s: str)", run_change_case,
     "The string in upper case. Each character maps to one character.", "\"Adelie\".upper()",
     "\"ADELIE\"", UPPER, .aliases = "strings.upper"},
    {"lower(s: str)", run_change_case,
     "The string in lower case. Each character maps to one character.", "\"Adelie\".lower()",
     "\"adelie\"", LOWER, .aliases = "strings.lower"},
    {"capitalize(s: str)", run_change_case,
     "The string with its first character in upper case, and the rest in lower case.",
     "\"body MASS\".capitalize()", "\"Body mass\"", CAPITALIZE, .aliases = "strings.capitalize"},
    {"title(s: str)", run_change_case, "The string with each word capitalized.",
     "\"body MASS\".title()", "\"Body Mass\"", TITLE, .aliases = "strings.title"},
    {"strip(s: str, chars: str=None)", run_strip,
     "The string without white space, or any of chars, at either end.", "\" a b \".strip()",
     "\"a b\"", SIDE_BOTH, .aliases = "strings.strip"},
    {"lstrip(s: str, chars: str=None)", run_strip,
     "The string without white space, or any of chars, at its start.", "\"0070\".lstrip(\"0\")",
     "\"70\"", SIDE_LEFT, .aliases = "strings.lstrip"},
    {"rstrip(s: str, chars: str=None)", run_strip,
     "The string without white space, or any of chars, at its end.", "\"0.50\".rstrip(\"0\")",
     "\"0.5\"", SIDE_RIGHT, .aliases = "strings.rstrip"},
    {"ljust(s: str, width: int, fillchar: str=\" \")", run_justify,
     "The string, filled on its right to the width.", "\"ab\".ljust(4, \".\")", "\"ab..\"", '<',
     .aliases = "strings.ljust"},
    {"rjust(s: str, width: int, fillchar: str=\" \")", run_justify,
     "The string, filled on its left to the width.", "\"ab\".rjust(4, \".\")", "\"..ab\"", '>',
     .aliases = "strings.rjust"},
    {"center(s: str, width: int, fillchar: str=\" \")", run_justify,
     "The string, filled on both sides to the width.", "\"ab\".center(4, \".\")", "\".ab.\"", '^',
     .aliases = "strings.center"},
    {"zfill(s: str, width: int)", run_zfill,
     "The string, filled to the width with zeros after any sign.", "\"-7\".zfill(4)", "\"-007\"",
     .aliases = "strings.zfill"},
    {"isdigit(s: str)", run_is_class, "Whether the string is one or more of the digits 0 to 9.",
     "\"2007\".isdigit()", "True", DIGITS, .aliases = "strings.isdigit"},
    {"isalpha(s: str)", run_is_class, "Whether the string is one or more letters.",
     "\"x1\".isalpha()", "False", LETTERS, .aliases = "strings.isalpha"},
    {"isalnum(s: str)", run_is_class, "Whether the string is one or more letters and digits.",
     "\"x1\".isalnum()", "True", LETTERS_AND_DIGITS, .aliases = "strings.isalnum"},
    {"isspace(s: str)", run_is_class, "Whether the string is one or more white space characters.",
     "\" \\t\".isspace()", "True", SPACES, .aliases = "strings.isspace"},
    {"isupper(s: str)", run_is_case, "Whether the string has letters, all in upper case.",
     "\"F32\".isupper()", "True", UPPER, .aliases = "strings.isupper"},
    {"islower(s: str)", run_is_case, "Whether the string has letters, all in lower case.",
     "\"Mass\".islower()", "False", LOWER, .aliases = "strings.islower"},
    {0},
};
