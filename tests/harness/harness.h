/* The C half of the test harness. It gives Lua the module "native", which harness.lua wraps. */
#ifndef TSR_TESTS_HARNESS_H
#define TSR_TESTS_HARNESS_H

#include <lauxlib.h>
#include <lua.h>

#include "interp/values/value.h"

/* Each adds its functions to the table on top of the stack. */
void register_session(lua_State *lua);
void register_terminal(lua_State *lua);

/* Makes a userdata type whose "close" method also runs when it is collected. */
void register_type(lua_State *lua, const char *name, const luaL_Reg *methods);

/* Pushes a copy of a value, in the form that values.lua describes. */
void push_value(lua_State *lua, Context *ctx, Value value);

/* These set a field of the table on top of the stack. */
void set_string(lua_State *lua, const char *field, const char *text);
void set_integer(lua_State *lua, const char *field, lua_Integer number);
void set_boolean(lua_State *lua, const char *field, bool truth);

#endif
