/* An interpreter as a Lua object. */
#include "tests/harness/harness.h"

#include <stdlib.h>
#include <sys/time.h>

#include "interp/library/library.h"
#include "interp/runtime/interp.h"
#include "ops/base/memory.h"
#include "ops/base/simd.h"

static const char SESSION_TYPE[] = "tsr.session";

/* Output gathers outside ops/base/memory.h, so that failing an allocation never hits the harness.
 */
typedef struct {
    FILE *file;
    char *bytes;
    size_t length;
} Capture;

typedef struct {
    Interp *interp;
    Capture captures[2]; /* by Stream */
} Session;

static bool capture_output(void *host, Stream stream, const char *bytes, size_t length) {
    Session *session = host;
    return length == 0 || fwrite(bytes, length, 1, session->captures[stream].file) == 1;
}

static void set_captured(lua_State *lua, const char *field, Capture *capture) {
    fclose(capture->file);
    lua_pushlstring(lua, capture->bytes, capture->length);
    lua_setfield(lua, -2, field);
    free(capture->bytes);
}

static Session *check_session(lua_State *lua) {
    Session *session = luaL_checkudata(lua, 1, SESSION_TYPE);
    luaL_argcheck(lua, session->interp, 1, "the session is closed");
    return session;
}

/* Options are the fields of the table at argument 3. Booleans count as 0 and 1. */
static int64_t number_option(lua_State *lua, const char *name, int64_t otherwise) {
    int type = lua_getfield(lua, 3, name);
    int64_t number = type == LUA_TNUMBER ? lua_tointeger(lua, -1) : lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return type == LUA_TNIL ? otherwise : number;
}

static const char *text_option(lua_State *lua, const char *name, const char *otherwise) {
    const char *text =
        lua_getfield(lua, 3, name) == LUA_TSTRING ? lua_tostring(lua, -1) : otherwise;
    lua_pop(lua, 1);
    return text;
}

static void apply_options(lua_State *lua, Interp *interp) {
    Context usual, *ctx = interp_context(interp);
    context_init(&usual);
    ctx->threads = number_option(lua, "threads", usual.threads);
    ctx->parallel_threshold = number_option(lua, "threshold", usual.parallel_threshold);
    ctx->interrupted = number_option(lua, "interrupted", false);
    if (!simd_select(ctx, text_option(lua, "simd", simd_level_name(simd_best_level()))))
        luaL_error(lua, "%s", ctx->error.message);
    Console *console = interp_console(interp);
    console->terminal = number_option(lua, "terminal", false);
    console->colour = console->error_colour = number_option(lua, "colour", false);
    console->columns = number_option(lua, "columns", 80);
    console->rows = number_option(lua, "rows", 24);
}

static Context *timed;

static void interrupt_timed(int number) {
    (void)number;
    timed->interrupted = true;
}

/* Presses Ctrl-C once the process has used this much more processor time, or never if it is 0. */
static void interrupt_after(Context *ctx, int64_t milliseconds) {
    struct timeval delay = {milliseconds / 1000, milliseconds % 1000 * 1000};
    timed = ctx;
    signal(SIGPROF, interrupt_timed);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = delay}, NULL);
}

static void push_error(lua_State *lua, Interp *interp) {
    static const char *const kinds[] = {"none", "invalid", "memory", "interrupted", "exit"};
    const Error *error = &interp_context(interp)->error;
    lua_newtable(lua);
    set_string(lua, "kind", kinds[error->kind]);
    set_string(lua, "message", error->message);
    set_string(lua, "hint", error->hint);
    if (error->kind == ERROR_EXIT) set_integer(lua, "status", interp_exit_status(interp));
    SCOPED_TEXT text = {0};
    interp_describe_error(interp, &text);
    set_string(lua, "text", text_string(&text));
}

/* :run(code, options) gives {value or error, out, err, allocation_failed}. */
static int session_run(lua_State *lua) {
    Session *session = check_session(lua);
    Interp *interp = session->interp;
    size_t length;
    const char *code = luaL_checklstring(lua, 2, &length);
    const char *name = text_option(lua, "file", "test.tsr");
    RunMode mode = number_option(lua, "script", false) ? RUN_SCRIPT : RUN_FOR_VALUE;
    int64_t failing = number_option(lua, "fail_allocation", 0);
    apply_options(lua, interp);
    for (Capture *capture = session->captures; capture < session->captures + 2; capture++)
        capture->file = open_memstream(&capture->bytes, &capture->length);

    interrupt_after(interp_context(interp), number_option(lua, "interrupt_after", 0));
    memory_set_limit(number_option(lua, "memory_limit", 0));
    memory_fail_at(failing);
    SCOPED_VALUE value = interp_run(interp, name, code, length, mode);
    bool reached = memory_fail_at(0) == 0;
    interrupt_after(interp_context(interp), 0);
    interp_context(interp)->interrupted = false;

    lua_newtable(lua);
    set_boolean(lua, "allocation_failed", failing && reached);
    if (failed(value)) {
        push_error(lua, interp);
    } else {
        push_value(lua, interp_context(interp), value);
    }
    lua_setfield(lua, -2, failed(value) ? "error" : "value");
    set_captured(lua, "out", &session->captures[STREAM_OUT]);
    set_captured(lua, "err", &session->captures[STREAM_ERROR]);
    return 1;
}

/* Consumes the value. */
static int give(lua_State *lua, Interp *interp, Value value) {
    if (failed(value)) return luaL_error(lua, "%s", interp_context(interp)->error.message);
    push_value(lua, interp_context(interp), value);
    value_release(value);
    return 1;
}

static int session_variables(lua_State *lua) {
    Interp *interp = check_session(lua)->interp;
    return give(lua, interp, interp_variables(interp));
}

static int session_function_names(lua_State *lua) {
    Interp *interp = check_session(lua)->interp;
    return give(lua, interp, library_function_names(interp));
}

/* :manual(name) gives a library function's record. */
static int session_manual(lua_State *lua) {
    Interp *interp = check_session(lua)->interp;
    Value function = library_find(interp, luaL_checkstring(lua, 2));
    luaL_argcheck(lua, function.kind != VALUE_UNBOUND, 2, "no such function");
    return give(lua, interp, failed(function) ? FAILED : function_manual(interp, function));
}

static int session_close(lua_State *lua) {
    Session *session = luaL_checkudata(lua, 1, SESSION_TYPE);
    if (session->interp) interp_free(session->interp);
    session->interp = NULL;
    return 0;
}

static int session_open(lua_State *lua) {
    Session *session = lua_newuserdatauv(lua, sizeof *session, 0);
    session->interp = interp_new((Console){.host = session, .write = capture_output});
    if (!session->interp) return luaL_error(lua, "no memory for an interpreter");
    luaL_setmetatable(lua, SESSION_TYPE);
    return 1;
}

static int is_incomplete(lua_State *lua) {
    size_t length;
    const char *code = luaL_checklstring(lua, 1, &length);
    lua_pushboolean(lua, interp_is_incomplete(code, length));
    return 1;
}

/* The names of the SIMD levels that this processor has. */
static int simd_levels(lua_State *lua) {
    lua_newtable(lua);
    for (SimdLevel level = 0; level <= simd_best_level(); level++) {
        lua_pushstring(lua, simd_level_name(level));
        lua_seti(lua, -2, level + 1);
    }
    return 1;
}

void register_session(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"run", session_run},
        {"variables", session_variables},
        {"function_names", session_function_names},
        {"manual", session_manual},
        {"close", session_close},
        {0},
    };
    static const luaL_Reg functions[] = {
        {"session", session_open},
        {"is_incomplete", is_incomplete},
        {"simd_levels", simd_levels},
        {0},
    };
    register_type(lua, SESSION_TYPE, methods);
    luaL_setfuncs(lua, functions, 0);
}
