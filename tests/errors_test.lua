-- Errors and warnings as users see them: the place, the marks, the shapes and the calls.
local t = require "harness"

local function report_of(source)
    t.write_file("fit.tsr", source)
    return t.command({ "fit.tsr" }).err
end

t.test("a failed broadcast shows both shapes and what would fit", function()
    t.equal(report_of("w = x = ones((3, 2))\nb = ones(3)\ny = w * x + b\n"), [[
fit.tsr:3:11: error: cannot broadcast (3, 2) with (3,): the last axes are 2 and 3
    y = w * x + b
        ~~~~~ ^ ~
        (3, 2)  (3,)
hint: b[:, None] has shape (3, 1), which fits
]])
end)

t.test("an error is traced through the user's functions, with repeats counted", function()
    t.equal(report_of("fn down(n) {\n\treturn 1 // n + down(n - 1)\n}\nfn go() = down(3)\ngo()\n"), [[
fit.tsr:2:11: error: integer division by zero
    return 1 // n + down(n - 1)
           ~ ^^ ~
  in down, called at fit.tsr:2:18 (3 times)
  in down, called at fit.tsr:4:11
  in go, called at fit.tsr:5:1
]])
end)

t.test("a long trace keeps its two ends", function()
    local report = report_of("fn a(n) = b(n)\nfn b(n) = a(n)\na(1)\n")
    t.contains(report, "more calls\n  in a, called at fit.tsr:3:1\n")
    t.equal(select(2, report:gsub("called at", "")), 8)
end)

t.test("an error inside the library points at the user's call", function()
    t.contains(report_of("x = ones(3)\ny = gather(x, [1, 0])\n"), [[

    y = gather(x, [1, 0])
        ^^^^^^ ~  ~~~~~~
               (3,) (2,)
]])
end)

t.test("marks stay under wide characters, and a long line is cut around the place", function()
    t.contains(report_of('x = ("变量", nope)\n'), '    x = ("变量", nope)\n                 ^^^^\n')
    local report = report_of("x = (" .. ("1, "):rep(500) .. "nope" .. (", 1"):rep(500) .. ")\n")
    local code, marks = report:match("\n(    %.%.%. [^\n]* %.%.%.)\n( +)%^%^%^%^\n")
    t.equal(code:sub(#marks + 1, #marks + 4), "nope")
end)

t.test("a vector against a column warns once, unless the axis is spelt out", function()
    local report = report_of([[
y = arange(3)
column = y[:, None]
for i in range(3) { z = y - column }
z = y - y[:, None] + y.reshape(-1, 1) * y
z = maximum(column, y)
]])
    t.equal(select(2, report:gsub("warning", "")), 2)
    t.contains(report, "fit.tsr:3:27: warning: (3,) and (3, 1) broadcast to (3, 3)")
    t.contains(report, "fit.tsr:5:")
end)

t.test("an import runs once, beside its importer, and a cycle is an error", function()
    t.write_file("util.tsr", 'print("ran")\nscale = 3\nfn times(x) = scale * x\n')
    t.write_file("main.tsr", 'scale = 0\nu = import("util.tsr")\nprint(import("./util.tsr").times(2), u.scale)\n')
    t.equal(t.command({ "main.tsr" }).out, "ran\n6 3\n")
    t.write_file("loop.tsr", 'import("loop.tsr")\n')
    t.contains(report_of('import("loop.tsr")'), "cycle")
    t.contains(report_of('import("absent.tsr")'), "absent.tsr")
end)
