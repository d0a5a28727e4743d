-- A loaded column of text was once a list of strings, so whatever works with such a list must give
-- the same with a text vector. Each function of the library is tried both ways.
local Session = require "session"
local suite = require "suite"
local t = require "harness"

local COLUMNS = { '("a", "é", "", "a")' }

local OTHERS = [[
    v = [3.0, 1.0, 2.0, 1.0]; d = {"a": [1, 2], "b": [3, 4], "é": [5, 6], "": [7, 8]}
    fn outcome(f) { random.seed(1); return try(() => repr(f()))[0] }
]]

-- Arguments, in which x is the column and y is its reverse.
local CALLS = {
    "x", "x, 1", "x, -1", "x, 2, 0", 'x, "pear"', 'x, "a", 0', "x, y", 'x, ("fig", "b")', '("fig", "b"), x', "x, v",
    "v, x", '"a", x', '", {}", x', "d, x", "(x, y)", '(x, ("z", 1))', "(v, x)", "len, x", "x, len", "(s => s + s), x",
    "((a, b) => a + b), x", "x, key=len", "x, [1, 0]", "x, True, True, True", "x, axis=0", "x, axis=None", "v, by=x",
    "x, default=0", "x, reverse=True", "x, descending=True", "*x", "x, list", "v, v, x", '{"x": x}', "2, x",
}

-- These tell the time, wait for input or end the program, or they name a dtype where there is one.
local EXEMPT = { clock = true, time = true, input = true, exit = true, help = true, vars = true, info = true,
                 explain = true }

local function result_of(session, call)
    local value, out = session:run(("str(outcome(() => %s))"):format(call))
    return value.text, out
end

local function agrees(name)
    local lists, vectors = t.session(), t.session()
    for _, session in ipairs { lists, vectors } do session:run(OTHERS) end
    for _, column in ipairs(COLUMNS) do
        lists:run("x = " .. column .. "; y = x[::-1]")
        vectors:run("x = text(" .. column .. "); y = x[::-1]")
        for _, arguments in ipairs(CALLS) do
            local call = ("%s(%s)"):format(name, arguments)
            suite.begin(call .. " with " .. column)
            local wanted, wanted_out = result_of(lists, call)
            local got, out = result_of(vectors, call)
            if wanted ~= "None" then t.equal(got .. out, wanted .. wanted_out, call) end
        end
    end
    suite.begin(name)
end

local library <close> = Session.open()
for _, name in ipairs(library:function_names()) do
    if not EXEMPT[name] then t.test("a text vector is a list to " .. name, function() agrees(name) end) end
end
