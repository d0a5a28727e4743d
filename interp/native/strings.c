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
