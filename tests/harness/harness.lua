-- What a tests/*_test.lua file needs, in one module. Each name is explained where it is defined.
--
--     local t = require "harness"
--     t.test("masks select", function()
--         local session = t.session()
--         session:run("a = [1, 2, 3]")
--         session:gives("a[a > 1]", "[2, 3]")
--         session:fails("a[9]", "out of range")
--         t.equal(t.command({ "-e", "1 + 1" }).out, "2\n")
--     end)
local Session = require "session"
local command = require "command"
local expect = require "expect"
local native = require "native"
local shell = require "shell"
local suite = require "suite"
local values = require "values"

local harness = {
    test = suite.test,
    skip = suite.skip,
    root = suite.root, -- of the source tree
    sanitized = native.sanitized,
    equal = expect.equal,
    near = expect.near,
    contains = expect.contains,
    lacks = expect.lacks,
    elements = values.elements,
    command = command.run,
    shell = command.shell,
    terminal = command.terminal,
    read_file = shell.read_file,
    write_file = shell.write_file,
    files = shell.files,
}

-- For $XDG_CACHE_HOME. Compiled code is kept in the build folder, so only the first run waits for it.
local program = os.getenv("TSR_HARNESS")
harness.code_cache = (program:match("(.*/build)/") or program:match("(.*)/")) .. "/cache"

-- A fresh interpreter, which lasts until the test ends.
function harness.session(options)
    local session = Session.open(options)
    suite.defer(function() session:close() end)
    return session
end

-- How many rounds a seeded test runs: all of them, or a quarter under the sanitizers, which are slow.
function harness.rounds(count)
    return native.sanitized and (count + 3) // 4 or count
end

-- Session options for each SIMD level of this processor on one thread, then for threads on all work.
harness.modes = {}
for i, level in ipairs(native.simd_levels()) do
    harness.modes[i] = { name = level, simd = level, threads = 1 }
end
table.insert(harness.modes, { name = "forced threads", threads = 3, threshold = 1 })

return harness
