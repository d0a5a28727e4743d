-- Runs the tests of one file, for run.lua. Further arguments choose among a Lua file's tests.
local suite = require "suite"
local t = require "harness"

local path = arg[1]
suite.names = table.move(arg, 2, #arg, 1, {})

if path:find("%.lua$") then
    dofile(path)
elseif path:find("%.py$") then
    t.test("prints what Python prints", function()
        local result = t.command { t.root .. "/" .. path }
        t.equal(result.err, "")
        t.equal(result.out, t.read_file(t.root .. "/" .. path:gsub("py$", "out")))
        t.equal(result.status, 0)
    end)
elseif path:find("^examples/") then
    t.test("runs without an error or a warning", function()
        local result = t.command { t.root .. "/" .. path }
        t.equal(result.err, "")
        t.equal(result.status, 0)
    end)
else
    require("case_file").run(path)
end
