-- A hint is right, or absent. tests/cases/mistakes.tsr has the hints themselves.
local t = require "harness"

t.test("a name that is only near another by chance gets no hint", function()
    local session = t.session()
    session:run('x = [1.0, 2]; s = "a"; d = {"k": 1}')
    for code in ([[loss cols pred vals err rows matrix length test cut2(x) assign(x) toupper2(s) mod3(x)
        s.shape s.pop() x.columns x.name sum.shape]]):gmatch("%S+") do
        t.equal(session:try(code).error.hint, "", code)
    end
    t.equal(session:try("d.columns").error.hint, 'it has "k"')
end)

local TABLES = { "library/absent", "library/from_matlab", "library/from_pandas", "library/from_python",
    "library/from_pytorch", "advice/habits", "advice/keywords" }

local function source_of(name)
    return (t.read_file(("%s/interp/%s.c"):format(t.root, name)):gsub('"%s+"', ""):gsub('\\"', "'"))
end

t.test("each function that a hint calls exists", function()
    local session, count = t.session(), 0
    session:run("import numpy as np; f = s = loss = None")
    for _, name in ipairs(TABLES) do
        for text in source_of(name):gmatch('"([^"\n]*)"') do
            for called in text:gmatch("%f[%w_.]([%a_][%w_.]*)%(") do
                local prefix = called:match("^(%w+)%.")
                if not prefix or (" np linalg random fft stats mpi "):find(" " .. prefix .. " ") then
                    t.equal(session:try(called).error, nil, name .. ": " .. called)
                    count = count + 1
                end
            end
        end
    end
    assert(count > 200, count)
end)

t.test("no function that is said to be absent exists", function()
    local session, count = t.session(), 0
    for _, name in ipairs(TABLES) do
        for names in source_of(name):gmatch('{"([^"\n]*)",%s+[%u_| \n]*AS_CALL') do
            for word in names:gmatch("%S+") do
                assert(session:try(word).error, name .. ": " .. word)
                count = count + 1
            end
        end
    end
    assert(count > 100, count)
end)

t.test("data that is taken for a script says how to load it", function()
    for name, text in pairs { ["a.log"] = '{"a": 1}\n{"a": 2}\n', b = "x,y\n1,2\n", ["c.out"] = "1 2\n3 4\n" } do
        t.write_file(name, text)
        t.contains(t.command({ name }).err, "tsr -e x " .. name)
        t.equal(t.command({ "-e", "x", name }).err, "")
    end
    t.write_file("a.ipynb", '{"cells": []}\n')
    t.contains(t.command({ "a.ipynb" }).err, "nbconvert")
    t.write_file("script", "y = 1\nz + y\n")
    assert(not t.command({ "script" }).err:find("hint"))
end)
