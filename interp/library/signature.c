/* Reading a built-in's signature, whose form builtin.h gives, and writing any function's. */
#include "interp/print/print.h"
#include "interp/values/function.h"
#include "ops/base/memory.h"
#include "ops/base/read_real.h"

#include <stdlib.h>
#include <string.h>

static const char *const type_names[PARAMETER_TYPE_COUNT] = {
    [TAKES_ANYTHING] = "",         [TAKES_FORMULA] = "formula", [TAKES_TENSOR] = "tensor",
    [TAKES_ARRAY] = "array",       [TAKES_INT] = "int",         [TAKES_FLOAT] = "float",
    [TAKES_BOOL] = "bool",         [TAKES_NUMBER] = "number",   [TAKES_STRING] = "str",
    [TAKES_DTYPE] = "dtype",       [TAKES_DICT] = "dict",       [TAKES_LIST] = "list",
    [TAKES_FUNCTION] = "function", [TAKES_CODE] = "code"};

typedef struct {
    char text[32];
} Word;

static bool skip(const char **at, const char *text) {
    *at += strspn(*at, " ");
    if (strncmp(*at, text, strlen(text)) != 0) return false;
    *at += strlen(text);
    *at += strspn(*at, " ");
    return true;
}

static Word read_word(const char **at) {
    Word word = {0};
    size_t length = strcspn(*at, ":=,) ");
    memcpy(word.text, *at, length < sizeof word.text ? length : sizeof word.text - 1);
    *at += length;
    return word;
}

static Value read_string(Context *ctx, const char **at) {
    SCOPED_TEXT text = {0};
    char quote = *(*at)++;
    for (; **at && **at != quote; ++*at) {
        bool escaped = **at == '\\';
        *at += escaped;
        text_add_bytes(&text,
                       escaped && **at == 'n'   ? "\n"
                       : escaped && **at == 't' ? "\t"
                                                : *at,
                       1);
    }
    *at += **at == quote;
    return value_of_text(ctx, &text);
}

static Value read_default(Context *ctx, const char **at) {
    if (**at == '"' || **at == '\'') return read_string(ctx, at);
    if (skip(at, "()") || skip(at, "[]")) return list_new(ctx, 0);
    if (skip(at, "...")) return (Value){.kind = VALUE_ELLIPSIS};
    Word word = read_word(at);
    if (strcmp(word.text, "None") == 0) return NONE;
    if (strcmp(word.text, "True") == 0) return value_bool(true);
    if (strcmp(word.text, "False") == 0) return value_bool(false);
    char *end;
    int64_t integer = strtoll(word.text, &end, 10);
    if (!*end) return value_int(integer);
    double real;
    if (!*read_real(word.text, strchr(word.text, '\0'), &real)) return value_float(real);
    DType dtype = dtype_from_name(word.text);
    if (dtype != DTYPE_NONE) return value_dtype(dtype);
    return fail_value(ctx, "a built-in has the unknown default %s", word.text);
}

static bool read_type(Context *ctx, const char **at, ParameterType *type) {
    Word word = read_word(at);
    for (*type = 0; *type < PARAMETER_TYPE_COUNT; ++*type) {
        if (strcmp(word.text, type_names[*type]) == 0) return true;
    }
    return fail(ctx, "a built-in has the unknown type %s", word.text);
}

static bool read_parameter(Context *ctx, const char **at, Native *native) {
    Signature *signature = &native->signature;
    int position = signature->count;
    bool is_options = skip(at, "**"), is_rest = skip(at, "*");
    if ((is_rest || is_options) && signature->positional < 0) signature->positional = position;
    if (skip(at, "/") || (is_rest && **at == ',')) return true;
    if (position == MAX_BUILTIN_PARAMETERS) return fail(ctx, "a built-in has too many parameters");
    if (is_options) signature->options = position;
    if (is_rest) signature->rest = position;
    if (is_rest) native->defaults[position] = list_new(ctx, 0);
    Parameter *parameter = &native->parameters[signature->count++];
    parameter->name = *at;
    parameter->length = (int)strlen(read_word(at).text);
    if (skip(at, ":") && !read_type(ctx, at, &parameter->type)) return false;
    if (skip(at, "=")) native->defaults[position] = read_default(ctx, at);
    Value fallback = native->defaults[position];
    if (fallback.kind == VALUE_UNBOUND ||
        (!is_none(fallback) && !is_ready_for(parameter->type, fallback))) {
        signature->fewest_in_order = position + 1;
    }
    native->takes_code |= parameter->type == TAKES_CODE;
    return !failed(native->defaults[position]);
}

Native *native_new(Context *ctx, const Builtin *record, const char *topic) {
    size_t length = strcspn(record->signature, "(");
    Native *native = memory_zeroed(ctx, 1, sizeof *native + length + 1);
    if (!native) return NULL;
    memcpy(native->name, record->signature, length);
    native->record = *record;
    native->topic = topic;
    native->signature =
        (Signature){native->name, native->parameters, 0, -1, NO_PARAMETER, NO_PARAMETER, 0};
    for (const char *at = record->signature + length + 1; *at && !skip(&at, ")"); skip(&at, ",")) {
        if (read_parameter(ctx, &at, native)) continue;
        native_free(native);
        return NULL;
    }
    if (native->signature.positional < 0) native->signature.positional = native->signature.count;
    return native;
}

void native_free(Native *native) {
    for (int i = 0; i < native->signature.count; i++) value_release(native->defaults[i]);
    memory_free(native);
}

static void write_default(Text *out, Value function, int position) {
    if (function_defaults(function)[position].kind == VALUE_UNBOUND) return;
    text_add(out, "=");
    if (function.kind == VALUE_BUILTIN) {
        Context quiet = {0};
        out->failed |= !print_repr(&quiet, out, function.builtin->defaults[position]);
        return;
    }
    const Prototype *prototype = function.function->prototype;
    Span span = prototype->default_spans[position];
    text_printf(out, "%.*s", SPAN_TEXT(program_source(prototype->program), span));
}

static void write_stated_shape(Text *out, Value function, const Parameter *parameter) {
    if (function.kind != VALUE_FUNCTION) return;
    const Prototype *prototype = function.function->prototype;
    const Ast *list = prototype->ast->children[0];
    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *ast = list->children[i];
        if (ast->count < 2 || ast->text.bytes != parameter->name) continue;
        text_printf(out, ": %.*s",
                    SPAN_TEXT(program_source(prototype->program), ast->children[1]->span));
    }
}

void signature_write(Text *out, Value function) {
    const Signature *signature = function_signature(function);
    text_printf(out, "%s(", public_name(signature->name));
    for (int i = 0; i < signature->count; i++) {
        const char *stars = i == signature->positional ? "*, " : "";
        if (i == signature->rest) stars = "*";
        if (i == signature->options) stars = "**";
        const Parameter *parameter = &signature->parameters[i];
        text_printf(out, "%s%s%.*s", i ? ", " : "", stars, parameter->length, parameter->name);
        write_stated_shape(out, function, parameter);
        if (i != signature->rest) write_default(out, function, i);
    }
    text_add(out, ")");
}
