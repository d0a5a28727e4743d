-- Whichever allocation fails, the statement ends in a memory error and changes no variable and no
-- file, or else it does without that memory and gives the right result. Under ./dev sanitize, this
-- also shows that nothing leaks.
local Session = require "session"
local suite = require "suite"
local t = require "harness"
local values = require "values"

-- Calls check(session, outcome, before) for each run in which an allocation failed.
local function for_each_failure(setup, code, check)
    for nth = 1, math.maxinteger do
        local session <close> = Session.open()
        session:run(setup)
        local before = session:variables()
        suite.begin(("allocation %d of %s"):format(nth, code))
        local outcome = session:try(code, { fail_allocation = nth })
        if not outcome.allocation_failed then return assert(not outcome.error, outcome.error and outcome.error.text) end
        if outcome.error then t.equal(outcome.error.kind, "memory", outcome.error.text) end
        check(session, outcome, before)
    end
end

local SETUP = [=[
    a = arange(6.0); b = a; m = arange(12).reshape(3, 4); row = m[1]; big = arange(300_000.0)
    xs = (1, "two", a); d = {"w": a, "inner": {"xs": xs}}; s = seq([[1, 2, 3], [], [4]]); text = "é b"
    fn scale(x, by=2, *rest) { x[0] = 1; return x * by }
]=]

local STATEMENTS = {
    "c = (a + 1) * cond(a > 2, b, -1)",
    "c = (big[big > 5] * 2).mean()",
    "c = where(m.T.sum(axis=1) > 13)",
    "a[a > 2] = 0",
    "a[1:] += a[:-1]",
    "m[[0, 2], 1:3] = [[1], [2]]",
    "m[[0, 0]] += 1",
    "m[0, 0] = 7",
    "row[0], a[1], fresh = 5, 6, text",
    "a, (b, row) = b * 2, (xs, d)",
    "d.inner.xs[2][0] = 9",
    'd["new"] = m.T',
    "xs = append(xs, d)",
    "a = append(a, 1)",
    "s[s > 1] = 0",
    "s[:, 1:] += 1",
    "c = s - s.mean(axis=1, keepdims=True)",
    "c = recurrence((state, step) => state + step, s)",
    "c = scale(a, by=3)",
    "c = scale(*(a, 2, 3, 4))",
    "c = [[i * j for j in range(3) if j != 1] for i in range(2)]",
    "c = {key: len(key) for key in d}",
    'c = f"{a} {text!r:>9} {pi:.2f} {s} {d}"',
    "c = (n => x => x + n)(2)(a)",
    "fn twice(x, y=a) = x + y",
    "print(m, xs, d)",
}

for _, code in ipairs(STATEMENTS) do
    t.test(code, function()
        local reference = t.session()
        reference:run(SETUP .. code)
        local expected = reference:variables()
        for_each_failure(SETUP, code, function(session, outcome, before)
            if outcome.error then
                session:expect_unchanged(before, code)
                session:run(code)
            end
            session:expect_unchanged(expected, code)
        end)
    end)
end

local SAVED = { npy = "m.T", npz = '{"a": a, "s": s}', safetensors = '{"a": a, "s": s}', csv = "m", json = "d" }

for format, value in pairs(SAVED) do
    local path = "data." .. format
    local save = ("save(%q, %s)"):format(path, value)

    t.test("saving " .. format, function()
        t.write_file(path, "old")
        for_each_failure(SETUP, save, function(_, outcome)
            if outcome.error then t.equal(t.read_file(path), "old") end
            t.equal(t.files(".", "*[!.]"), { "./" .. path })
            t.write_file(path, "old")
        end)
    end)

    t.test("loading " .. format, function()
        local load = ("repr(load(%q))"):format(path)
        local expected = t.session():get(SETUP .. save .. "; " .. load)
        for_each_failure("", load, function(_, outcome)
            if outcome.value then t.equal(outcome.value.text, expected) end
        end)
    end)

    t.test("a full disk while saving " .. format, function()
        t.write_file(path, "old")
        local code = ('x = sin(arange(90_000.0)); save(%q, %s)'):format(path, value:find("{") and '{"x": x}' or "x")
        for _, blocks in ipairs { 1, 20, 1000 } do
            local result = t.shell(("trap '' XFSZ; ulimit -f %d; \"$TSR\" -e '%s'"):format(blocks, code))
            t.equal(result.status, 1)
            t.contains(result.err, path)
            t.equal(t.read_file(path), "old")
            t.equal(t.files(".", "*[!.]"), { "./" .. path })
        end
    end)
end

local library <close> = Session.open()
for _, name in ipairs(library:function_names()) do
    local manual = library:manual(name)
    -- `try` catches the error, and an example without a stated value may depend on time or chance.
    if manual.gives ~= "" and not manual.example:find("try%(") then
        t.test("out of memory in " .. name, function()
            local expected = t.session():run(manual.example)
            for_each_failure("", manual.example, function(_, outcome)
                assert(outcome.error or values.same(outcome.value, expected), "the result is wrong")
            end)
        end)
    end
end
