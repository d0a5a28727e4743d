/* Strings of ASCII, as far as loops that compare their characters need them. */
#include "interp/native/translation.h"

const char *string_length(Writer *w, const Term *string) {
    return spell(w, "(*(int64_t *)(%sp + %zu))", string->name, offsetof(String, length));
}

const Term *character_of(Writer *w, const char *code) {
    const char *name = new_name(w);
    emit(w, "int64_t %si = %s;", name, code);
    w->weight += 4;
    return term_named(w, (Type){TYPE_CHARACTER}, name);
}

const Term *string_read(Writer *w, const Term *string, const Term *position) {
    const char *at = position_checked(w, position, string_length(w, string));
    return at ? character_of(w,
                             spell(w, "%sp[%zu + %s]", string->name, offsetof(String, bytes), at))
              : NULL;
}

const Term *character_code(Writer *w, const Term *character) {
    return is_term_of(character, TYPE_CHARACTER)
               ? plain_integer(w, spell(w, "%si", character->name))
               : NULL;
}

static const char *bytes_of(Writer *w, const Term *string) {
    return spell(w, "%sp + %zu", string->name, offsetof(String, bytes));
}

const char *strings_equal(Writer *w, const Term *a, const Term *b) {
    if (is_term_of(a, TYPE_CHARACTER) && is_term_of(b, TYPE_CHARACTER))
        return spell(w, "(%si == %si)", a->name, b->name);
    if (!is_term_of(a, TYPE_STRING) || !is_term_of(b, TYPE_STRING)) return NULL;
    const char *length = string_length(w, a);
    return spell(w, "(%s == %s && !__builtin_memcmp(%s, %s, %s))", length, string_length(w, b),
                 bytes_of(w, a), bytes_of(w, b), length);
}

const char *string_has(Writer *w, const Term *string, const Term *character) {
    if (!is_term_of(character, TYPE_CHARACTER)) return NULL;
    return spell(w, "(__builtin_memchr(%s, %si, %s) != 0)", bytes_of(w, string), character->name,
                 string_length(w, string));
}
