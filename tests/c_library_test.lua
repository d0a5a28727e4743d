-- libtsr: the checks of tests/library/, and the manual's program built against an installation.
local shell = require "shell"
local t = require "harness"

local BUILD = os.getenv("TSR"):match("(.*)/")
local HOST = shell.quote(BUILD .. "/tsr-embedded")
local MAKE = "env -u MAKEFLAGS make -s V=1 --no-print-directory -C " .. shell.quote(BUILD)

local function output_of(line)
    local result = t.shell(line)
    assert(result.status == 0, ("status %d\n%s"):format(result.status, result.err))
    return result.out
end

assert(os.execute(MAKE .. " tsr-embedded"))
for _, name in ipairs(shell.output_lines(HOST)) do
    t.test(name, function() output_of(HOST .. " " .. shell.quote(name)) end)
end

t.test("the manual's C program builds with pkg-config after make install", function()
    local source, printed = t.read_file(t.root .. "/docs/c.md"):match("```c\n(.-)```.-```text\n(.-)```")
    t.write_file("host.c", source)
    output_of(MAKE .. ' install DESTDIR="$PWD/root"')
    local libraries = output_of('dirname "$(find "$PWD/root" -name libtsr.so)"'):match("[^\n]*")
    local flags = output_of(('PKG_CONFIG_SYSROOT_DIR="$PWD/root" PKG_CONFIG_PATH=%s pkg-config --cflags --libs tsr')
        :format(shell.quote(libraries .. "/pkgconfig")))
    local compiler = output_of(MAKE .. " show-compiler"):match("[^\n]*")
    output_of(compiler .. " -std=c99 -Wall -Wextra -pedantic -Werror -o host host.c " .. flags)
    t.equal(output_of("LD_LIBRARY_PATH=" .. shell.quote(libraries) .. " ./host"), printed)

    local library = shell.quote(libraries .. "/libtsr.so")
    for name in output_of("nm -D --defined-only " .. library):gmatch(" T (%S+)") do
        assert(name:find("^tsr_") or name:find("^_") or name == "mangle_path", name .. " is exported")
    end
    -- dlopen has about a thousand bytes for the thread-local variables of all libraries such as this.
    local size = output_of("objdump -p " .. library):match("TLS off[^\n]*\n[^\n]*memsz (%w+)")
    assert(tonumber(size) <= 768, size .. " bytes are thread-local")
    output_of(MAKE .. ' uninstall DESTDIR="$PWD/root"')
    t.equal(output_of("find root ! -type d"), "")
end)
