/* A shell command on a pseudo-terminal, for Lua. */
#include "tests/harness/harness.h"

#include <errno.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char TERMINAL_TYPE[] = "tsr.terminal";

typedef struct Terminal {
    int descriptor; /* -1 once closed */
    pid_t process;  /* 0 once waited for */
} Terminal;

static Terminal *check_terminal(lua_State *lua) {
    return luaL_checkudata(lua, 1, TERMINAL_TYPE);
}

static struct winsize check_size(lua_State *lua) {
    return (struct winsize){.ws_col = luaL_checkinteger(lua, 2),
                            .ws_row = luaL_checkinteger(lua, 3)};
}

static int raise_errno(lua_State *lua, const char *action) {
    return luaL_error(lua, "cannot %s the terminal: %s", action, strerror(errno));
}

/* A test run in the background ignores some signals, and its children would inherit that. */
static void become_shell(const char *command) {
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

/* terminal(command, columns, rows) */
static int terminal_open(lua_State *lua) {
    const char *command = luaL_checkstring(lua, 1);
    struct winsize size = check_size(lua);
    Terminal *terminal = lua_newuserdatauv(lua, sizeof *terminal, 0);
    terminal->process = forkpty(&terminal->descriptor, NULL, NULL, &size);
    if (terminal->process == 0) become_shell(command);
    if (terminal->process < 0) return raise_errno(lua, "open");
    luaL_setmetatable(lua, TERMINAL_TYPE);
    return 1;
}

/* :read(seconds) gives the next output, "" if none came in that time, or nil at its end. */
static int terminal_read(lua_State *lua) {
    struct pollfd input = {.fd = check_terminal(lua)->descriptor, .events = POLLIN};
    char bytes[4096];
    ssize_t count = 0;
    if (poll(&input, 1, (int)(luaL_checknumber(lua, 2) * 1000)) > 0) {
        count = read(input.fd, bytes, sizeof bytes);
        if (count <= 0) return 0;
    }
    lua_pushlstring(lua, bytes, count);
    return 1;
}

/* :write(bytes) */
static int terminal_write(lua_State *lua) {
    size_t length;
    const char *bytes = luaL_checklstring(lua, 2, &length);
    if (write(check_terminal(lua)->descriptor, bytes, length) != (ssize_t)length)
        return raise_errno(lua, "write to");
    return 0;
}

/* :resize(columns, rows) */
static int terminal_resize(lua_State *lua) {
    struct winsize size = check_size(lua);
    if (ioctl(check_terminal(lua)->descriptor, TIOCSWINSZ, &size) != 0)
        return raise_errno(lua, "resize");
    return 0;
}

/* :wait() gives the exit status, or 128 plus the signal's number. */
static int terminal_wait(lua_State *lua) {
    Terminal *terminal = check_terminal(lua);
    int status;
    luaL_argcheck(lua, terminal->process, 1, "it has ended already");
    if (waitpid(terminal->process, &status, 0) < 0) return raise_errno(lua, "wait for");
    terminal->process = 0;
    lua_pushinteger(lua, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    return 1;
}

/* :close() ends the command if it still runs. */
static int terminal_close(lua_State *lua) {
    Terminal *terminal = check_terminal(lua);
    if (terminal->process && kill(terminal->process, SIGKILL) == 0)
        waitpid(terminal->process, NULL, 0);
    if (terminal->descriptor >= 0) close(terminal->descriptor);
    *terminal = (Terminal){.descriptor = -1};
    return 0;
}

void register_terminal(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"read", terminal_read}, {"write", terminal_write}, {"resize", terminal_resize},
        {"wait", terminal_wait}, {"close", terminal_close}, {0},
    };
    register_type(lua, TERMINAL_TYPE, methods);
    lua_pushcfunction(lua, terminal_open);
    lua_setfield(lua, -2, "terminal");
}
