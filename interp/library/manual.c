/* What there is to say about a function, from its record or its help text. */
#include "interp/library/catalogue.h"
#include "interp/library/library.h"
#include "interp/runtime/interp.h"
#include "interp/values/function.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Excerpt topic, help, example, gives, aliases;
} Manual;

static Excerpt whole(const char *text) {
    return (Excerpt){text, text ? strlen(text) : 0};
}

static Excerpt between(const char *start, const char *end) {
    while (start < end && isspace((unsigned char)*start)) start++;
    while (start < end && isspace((unsigned char)end[-1])) end--;
    return (Excerpt){start, (size_t)(end - start)};
}

/* The last " is " that is outside strings, also where a line breaks beside it. */
static const char *last_is(const char *text) {
    const char *found = NULL;
    bool quoted = false;
    for (; *text; text++) {
        quoted ^= *text == '"';
        if (!quoted && isspace((unsigned char)text[0]) && strncmp(text + 1, "is", 2) == 0 &&
            isspace((unsigned char)text[3])) {
            found = text;
        }
    }
    return found;
}

/* "Help. Also named a, b. Example: CODE is VALUE." */
static void split_help(const char *text, Manual *manual) {
    const char *end = text + strlen(text), *example = strstr(text, "Example:");
    if (example) {
        Excerpt rest = between(example + strlen("Example:"), end);
        const char *stop = rest.bytes + rest.length, *is = last_is(rest.bytes);
        stop -= rest.length && stop[-1] == '.';
        manual->example = between(rest.bytes, is ? is : stop);
        if (is) manual->gives = between(is + strlen(" is"), stop);
        end = example;
    }
    const char *aliases = strstr(text, "Also named");
    if (aliases && aliases < end) {
        manual->aliases = between(aliases + strlen("Also named"), end);
        manual->aliases.length -= manual->aliases.length > 0;
        end = aliases;
    }
    manual->help = between(text, end);
}

/* "stdlib/sorting/sets.tsr" is about sorting. */
static Excerpt topic_of_path(const char *path) {
    const char *start = strchr(path, '/') + 1;
    return (Excerpt){start, strcspn(start, "/")};
}

static Manual manual_of(Value function) {
    if (function.kind == VALUE_DTYPE) {
        return (Manual){whole("dtypes"),
                        .help = whole("A dtype. Calling it converts x, as astype does.")};
    }
    if (function.kind == VALUE_BUILTIN) {
        const Builtin *record = &function.builtin->record;
        return (Manual){whole(function.builtin->topic), whole(record->help), whole(record->example),
                        whole(record->gives), whole(record->aliases)};
    }
    const Prototype *prototype = function.function->prototype;
    const Ast *help = prototype->ast->kind == AST_FUNCTION ? prototype->ast->children[2] : NULL;
    const char *text = help && help->kind == AST_STRING ? help->text.bytes : "";
    Manual manual = {.help = between(text, text + strlen(text))};
    if (prototype->program->is_library) {
        manual.topic = topic_of_path(program_source(prototype->program)->name);
        split_help(text, &manual);
    }
    return manual;
}

/* A line break in help text is only the source's wrapping, unless a blank line follows. */
static Value unwrapped(Context *ctx, Excerpt excerpt) {
    SCOPED_TEXT text = {0};
    for (size_t i = 0; i < excerpt.length; i++) {
        if (excerpt.bytes[i] != '\n') {
            text_add_bytes(&text, excerpt.bytes + i, 1);
            continue;
        }
        size_t gap = strspn(excerpt.bytes + i + 1, " \n");
        text_add(&text, memchr(excerpt.bytes + i + 1, '\n', gap) ? "\n\n" : " ");
        i += gap;
    }
    return value_of_text(ctx, &text);
}

static Value excerpt_value(Context *ctx, Excerpt excerpt) {
    return value_string_bytes(ctx, excerpt.bytes, excerpt.length);
}

static Value alias_words(Context *ctx, Excerpt aliases) {
    SCOPED_TEXT text = {0};
    for (Excerpt alias; (alias = next_alias(&aliases)).length;) {
        text_printf(&text, "%s%.*s", text.length ? " " : "", (int)alias.length, alias.bytes);
    }
    return value_of_text(ctx, &text);
}

static Value keyword_names(Context *ctx, Value function) {
    SCOPED_VALUE names = list_new(ctx, 0);
    const Signature *signature = function.kind == VALUE_DTYPE ? NULL : function_signature(function);
    for (int i = 0; signature && i < signature->count; i++) {
        if (i == signature->rest || i == signature->options) continue;
        const Parameter *parameter = &signature->parameters[i];
        Value name = value_string_bytes(ctx, parameter->name, (size_t)parameter->length);
        if (!list_push(ctx, names, name)) return FAILED;
    }
    return value_retain(names);
}

static Value signature_value(Context *ctx, Value function) {
    SCOPED_TEXT text = {0};
    if (function.kind == VALUE_DTYPE) {
        text_printf(&text, "%s(x)", function_name(function));
    } else {
        signature_write(&text, function);
    }
    return value_of_text(ctx, &text);
}

Value function_manual(Interp *interp, Value function) {
    Context *ctx = interp_context(interp);
    Manual manual = manual_of(function);
    bool is_wrapped = function.kind == VALUE_FUNCTION;
    SCOPED_VALUE page = dict_new(ctx);
    bool complete = dict_set_name(ctx, page, "name", value_string(ctx, function_name(function))) &&
                    dict_set_name(ctx, page, "signature", signature_value(ctx, function)) &&
                    dict_set_name(ctx, page, "topic", excerpt_value(ctx, manual.topic)) &&
                    dict_set_name(ctx, page, "help",
                                  (is_wrapped ? unwrapped : excerpt_value)(ctx, manual.help)) &&
                    dict_set_name(ctx, page, "example",
                                  (is_wrapped ? unwrapped : excerpt_value)(ctx, manual.example)) &&
                    dict_set_name(ctx, page, "gives",
                                  (is_wrapped ? unwrapped : excerpt_value)(ctx, manual.gives)) &&
                    dict_set_name(ctx, page, "aliases", alias_words(ctx, manual.aliases)) &&
                    dict_set_name(ctx, page, "parameters", keyword_names(ctx, function));
    return complete ? value_retain(page) : FAILED;
}
