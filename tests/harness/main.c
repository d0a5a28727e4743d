/* tsr-test SCRIPT [ARGUMENT...] runs a Lua script that can drive the interpreter. Run it from the
 * root of the source tree. */
#include "ops/base/container.h"
#include "ops/base/process.h"
#include "tests/harness/harness.h"

#include <limits.h>
#include <lualib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void set_string(lua_State *lua, const char *field, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, field);
}

void set_integer(lua_State *lua, const char *field, lua_Integer number) {
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, field);
}

void set_boolean(lua_State *lua, const char *field, bool truth) {
    lua_pushboolean(lua, truth);
    lua_setfield(lua, -2, field);
}

void register_type(lua_State *lua, const char *name, const luaL_Reg *methods) {
    luaL_newmetatable(lua, name);
    luaL_setfuncs(lua, methods, 0);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "__index");
    lua_getfield(lua, -1, "close");
    lua_setfield(lua, -2, "__gc");
    lua_pop(lua, 1);
}

static int current_folder(lua_State *lua) {
    char path[PATH_MAX];
    lua_pushstring(lua, getcwd(path, sizeof path));
    return 1;
}

static int enter_folder(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    return luaL_fileresult(lua, chdir(path) == 0, path);
}

static int make_folder(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    return luaL_fileresult(lua, mkdir(path, 0700) == 0, path);
}

/* The bytes and the processors that a mock of /proc and /sys allows. */
static int container_limits(lua_State *lua) {
    lua_pushnumber(lua, container_memory(luaL_checkstring(lua, 1)));
    lua_pushnumber(lua, container_processors(luaL_checkstring(lua, 1)));
    return 2;
}

/* Has every loop and function compiled at once, with its cache under a folder. nil ends that. */
static int force_compiling(lua_State *lua) {
    const char *folder = luaL_optstring(lua, 1, NULL);
    process_liberties.compiles = folder && setenv("XDG_CACHE_HOME", folder, true) == 0 &&
                                 setenv("TSR_COMPILE", "always", true) == 0;
    return 0;
}

static int open_native(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"folder", current_folder},           {"enter_folder", enter_folder},
        {"make_folder", make_folder},         {"container_limits", container_limits},
        {"force_compiling", force_compiling}, {0},
    };
    luaL_newlib(lua, functions);
#ifdef __SANITIZE_ADDRESS__
    set_boolean(lua, "sanitized", true);
#endif
    register_session(lua);
    register_terminal(lua);
    return 1;
}

static void set_arguments(lua_State *lua, int count, char **arguments) {
    lua_newtable(lua);
    for (int i = 0; i < count; i++) {
        lua_pushstring(lua, arguments[i]);
        lua_seti(lua, -2, i);
    }
    lua_setglobal(lua, "arg");
}

static const char SEARCH_PATH[] = "local tests = require('native').folder() .. '/tests/'\n"
                                  "package.path = tests .. 'harness/?.lua;' .. tests .. '?.lua'";

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: tsr-test SCRIPT [ARGUMENT...]\n", stderr);
        return 2;
    }
    process_liberties.forks_readers = true;
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    luaL_requiref(lua, "native", open_native, false);
    set_arguments(lua, argc - 1, argv + 1);
    bool broke = luaL_dostring(lua, SEARCH_PATH) || luaL_dofile(lua, argv[1]);
    if (broke) fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    lua_close(lua);
    return broke;
}
