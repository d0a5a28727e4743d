/* The error for a key that a dict lacks. */
#include "interp/values/dict.h"
#include "interp/values/nearest.h"

enum { KEYS_IN_HINT = 8 };

static void write_key(Text *out, Value key) {
    if (key.kind == VALUE_STRING) {
        text_printf(out, "\"%s\"", key.string->bytes);
    } else if (key.kind == VALUE_LIST) {
        for (int64_t i = 0; i < key.list->count; i++) {
            text_add(out, i ? ", " : "(");
            write_key(out, key.list->items[i]);
        }
        text_add(out, key.list->count ? ")" : "()");
    } else {
        text_add(out, is_number(key) ? scalar_text(value_scalar(key)).text : describe(key).text);
    }
}

static bool hint_at_keys(Context *ctx, const Dict *dict, Value key) {
    Nearest nearest = {.wanted = key.kind == VALUE_STRING ? key.string->bytes : ""};
    SCOPED_TEXT keys = {0};
    for (int64_t i = 0; i < dict->count; i++) {
        Value known = dict->entries[i].key;
        if (known.kind == VALUE_STRING) nearest_consider(&nearest, known.string->bytes);
        if (i >= KEYS_IN_HINT) continue;
        text_add(&keys, i ? ", " : "");
        write_key(&keys, known);
    }
    if (nearest.best) return hint(ctx, "did you mean \"%s\"?", nearest.best);
    if (dict->count == 0) return hint(ctx, "it is empty");
    return hint(ctx, "it has %s%s", text_string(&keys), dict->count > KEYS_IN_HINT ? ", ..." : "");
}

bool dict_fail_missing(Context *ctx, const Dict *dict, Value key) {
    SCOPED_TEXT name = {0};
    write_key(&name, key);
    fail(ctx, "%s has no %s %s", dict->module ? dict->module : "the dict",
         dict->module ? "function" : "key", text_string(&name));
    return hint_at_keys(ctx, dict, key);
}
