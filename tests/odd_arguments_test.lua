-- Every function of the library, given wrong types, empty tensors, extreme integers and NaN, gives
-- a value or an error with a cause, and leaves its arguments alone. TSR_TEST_THOROUGH gives each
-- function 20 times as many of these seeded calls.
local Session = require "session"
local suite = require "suite"
local t = require "harness"

local CALLS = os.getenv("TSR_TEST_THOROUGH") and 1000 or 50

local VARIABLES = [[
    v = [3.0, 1.0, 2.0]; k = [2, 0, 1]; m = arange(9.0).reshape(3, 3) + eye(3); flags = [True, False, True]
    cube = arange(12, dtype=int8).reshape(2, 3, 2); s = seq([ [1.0, 2.0], [], [3.0] ]); d = {"a": v, "b": k}
    words = text(("a", "", "é b")); rows = {"a": words, "b": k}
    most = 9223372036854775807; least = -most - 1
]]

local ORDINARY = { "v", "v", "k", "m", "m", "flags", "cube", "s", "0", "1", "2", "-1", "0.5", "(0, 1)", '"a"' }

local ODD = {
    "None", "True", '""', '"é b,{}%"', "()", "(v, m)", "(v, v)", '("a", "b")', '(1, "a", None)', "d", "{}", "float32",
    "sum", "(x => x)", "((x, y) => s)", "range(3)", "range(most)", "slice(1, None)", "...",
    "most", "least", "2 ** 31", "2 ** 32", "2 ** 62", "-2 ** 31", "33", "uint64(18446744073709551615)",
    "(most, most)", "(2 ** 32, 2 ** 32)", "(0, most)", "(-1, -1)", "[most, least, 0]", "[least]",
    "nan", "inf", "-inf", "1e308", "-0.0", "5e-324", "1j", "[nan, inf, -inf]", "full((3, 3), nan)",
    "zeros(0)", "zeros(0, dtype=int64)", "zeros(0, dtype=bool)", "zeros((0, 3))", "zeros((3, 0))", "zeros((0, 0))",
    "zeros((3, 3))", "ones(ones(32, dtype=int64))", "m.T[::-1]", "broadcast_to(2.0, (3, 3))", "v[0]",
    "uint8([255, 0, 1])", "float16(m)", "bfloat16(v)", "m * 1j", "uint64(k)", "m > 3",
    "s[:0]", "s[:, :0]", "s > 1", "s.astype(int64)", "seq([m, m[:1]])",
    "words", "words[:0]", "words[:, None]", "split(words)", "words.dtype", "words == words", "rows", "rows[:0]",
    'group(rows, "a")',
}

-- Ordinary values get a call past its first checks, to where the odd one matters.
local function random_call(name, parameters)
    local count = math.random(1, math.max(1, math.min(#parameters, 4)) + (math.random(10) == 1 and 1 or 0))
    local keyword = #parameters > count and math.random(2) == 1 and parameters[math.random(count + 1, #parameters)]
    local arguments, total = {}, count + (keyword and 1 or 0)
    local odd = math.random(total)
    for i = 1, total do
        local pool = (i == odd or math.random(6) == 1) and ODD or ORDINARY
        arguments[i] = (i > count and keyword .. "=" or "") .. pool[math.random(#pool)]
    end
    return ("repr(%s(%s))"):format(name, table.concat(arguments, ", "))
end

local function survives(name, seed)
    local session = t.session { memory_limit = 1 << 22, interrupt_after = 100 }
    session:run(VARIABLES, { interrupt_after = 0 })
    local before, parameters = session:variables(), session:manual(name).parameters
    math.randomseed(seed)
    for _ = 1, CALLS do
        local code = random_call(name, parameters)
        suite.begin(code)
        local problem = session:try(code).error
        if problem and problem.kind ~= "exit" then
            assert(problem.kind ~= "none" and problem.message ~= "", "it failed without a cause")
            assert(utf8.len(problem.text), "its error is not UTF-8")
        end
    end
    suite.begin(name)
    session:expect_unchanged(before, name)
end

local library <close> = Session.open()
for _, name in ipairs(library:function_names()) do
    t.test("odd arguments to " .. name, function() survives(name, string.unpack("i8", name:rep(8):reverse())) end)
end
