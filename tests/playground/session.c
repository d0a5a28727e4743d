/* The playground's interpreter as a server for cases.lua, under Node.js. It takes requests and
 * gives replies through session.js. A reply is Lua code that repeats the calls which push_value.c
 * made here, so values are copied out just as the ordinary harness copies them. */
#include "interp/hosts/playground/page.h"
#include "tests/harness/harness.h"

#include <stdlib.h>
#include <string.h>

static Text reply, captured[2], buffer;

/* ---- What push_value.c calls ---- */

static void add_call(const char *function, const char *bytes, size_t length) {
    text_printf(&reply, "%s'", function);
    for (size_t i = 0; i < length; i++) text_printf(&reply, "\\x%02x", (unsigned char)bytes[i]);
    text_add(&reply, "' ");
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters): the signatures are Lua's.

void lua_createtable(lua_State *L, int narr, int nrec) {
    text_add(&reply, "push{} ");
}

void lua_pushinteger(lua_State *L, lua_Integer n) {
    text_printf(&reply, "push(0x%llx) ", n);
}

const char *lua_pushlstring(lua_State *L, const char *s, size_t len) {
    add_call("push", s, len);
    return s;
}

void lua_seti(lua_State *L, int idx, lua_Integer n) {
    text_printf(&reply, "set(%lld) ", n);
}

void lua_setfield(lua_State *L, int idx, const char *k) {
    add_call("set", k, strlen(k));
}

void luaL_checkstack(lua_State *L, int sz, const char *msg) {}

void luaL_buffinit(lua_State *L, luaL_Buffer *B) {
    text_free(&buffer);
}

void luaL_addlstring(luaL_Buffer *B, const char *s, size_t l) {
    text_add_bytes(&buffer, s, l);
}

void luaL_pushresult(luaL_Buffer *B) {
    lua_pushlstring(NULL, buffer.bytes, buffer.length);
}

void set_string(lua_State *lua, const char *field, const char *text) {
    lua_pushlstring(lua, text, strlen(text));
    lua_setfield(lua, -2, field);
}

void set_integer(lua_State *lua, const char *field, lua_Integer number) {
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, field);
}

// NOLINTEND(misc-unused-parameters)

/* ---- Requests ---- */

static bool capture(void *host, Stream stream, const char *bytes, size_t length) {
    (void)host;
    text_add_bytes(&captured[stream], bytes, length);
    return true;
}

static void push_error(Interp *interp) {
    SCOPED_TEXT text = {0};
    interp_describe_error(interp, &text);
    lua_newtable(NULL);
    set_string(NULL, "message", interp_context(interp)->error.message);
    set_string(NULL, "hint", interp_context(interp)->error.hint);
    set_string(NULL, "text", text_string(&text));
}

/* Pushes {value or error, out, err}. A request is a file's name, a line end and its code; or, for
 * the variables, nothing. */
static void serve(Interp *interp, char *request) {
    const char *name = strsep(&request, "\n");
    RunMode mode = strstr(name, ".py") ? RUN_SCRIPT : RUN_FOR_VALUE;
    SCOPED_VALUE value = request ? interp_run(interp, name, request, strlen(request), mode)
                                 : interp_variables(interp);
    lua_newtable(NULL);
    if (failed(value)) {
        push_error(interp);
    } else {
        push_value(NULL, interp_context(interp), value);
    }
    lua_setfield(NULL, -2, failed(value) ? "error" : "value");
    for (Stream stream = STREAM_OUT; stream <= STREAM_ERROR; stream++) {
        set_string(NULL, stream == STREAM_OUT ? "out" : "err", text_string(&captured[stream]));
        text_free(&captured[stream]);
    }
}

int main(void) {
    Interp *interp = interp_new((Console){.write = capture, .columns = 80, .rows = 24});
    for (char *request; interp && (request = page_ask("request", "")); free(request)) {
        serve(interp, request);
        page_send_text("reply", &reply);
        text_free(&reply);
    }
    return 0;
}
