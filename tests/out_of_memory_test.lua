-- Whichever allocation fails, the statement ends in a memory error and changes no variable and no
-- file, or else it does without that memory and gives the right result. Under ./dev sanitize, this
-- also shows that nothing leaks.
local Session = require "session"
local suite = require "suite"
local t = require "harness"
local values = require "values"

local THOROUGH = os.getenv("TSR_TEST_THOROUGH")

-- Calls check(session, outcome, before) for each run in which an allocation failed. Gives the
-- outcome of the first run in which none did.
local function for_each_outcome(setup, code, check)
    for nth = 1, math.maxinteger do
        local session <close> = Session.open()
        session:run(setup)
        local before = session:variables()
        suite.begin(("allocation %d of %s"):format(nth, code))
        local outcome = session:try(code, { fail_allocation = nth })
        if not outcome.allocation_failed then return outcome end
        check(session, outcome, before)
    end
end

local function expect_no_other_error(outcome)
    if outcome.error then t.equal(outcome.error.kind, "memory", outcome.error.text) end
end

-- The same for code that works when it has the memory.
local function for_each_failure(setup, code, check)
    local last = for_each_outcome(setup, code, function(session, outcome, before)
        expect_no_other_error(outcome)
        check(session, outcome, before)
    end)
    assert(not last.error, last.error and last.error.text)
end

local SETUP = [=[
    a = arange(6.0); b = a; m = arange(12).reshape(3, 4); row = m[1]; big = zeros(70_000)
    xs = (1, "two", a); d = {"w": a, "inner": {"xs": xs}}; s = seq([[1, 2, 3], [], [4]]); text = "é b"
    words = text(("a b", "", "c")); held = words
    fn scale(x, by=2, *rest) { x[0] = 1; return x * by }
    fn depth(n) = (a,) if n == 0 else (depth(n - 1), n)
    fn counter(start) { step = start + a; fn next(n) = n + step; return next }
    fn total(rows) { sum = 0; for i, r in enumerate(rows) { if i == 1 { continue }; sum += r }; return sum }
    fn broken(x) { y = x * 2; return y + m }
]=]

local STATEMENTS = {
    "c = (a + 1) * cond(a > 2, b, -1)",
    "c = (big[big < 5] * 2).mean()",
    "c = where(m.T.sum(axis=1) > 13)",
    "a[a > 2] = 0",
    'words[1:] = ("new", "c")',
    "words[0] = 1",
    'c = sort(concatenate([words + words[::-1], packed(split(words)), ("z",)]))[1:] < cond(a[:6] > 2, "b", "c")',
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
    "c = depth(4)",
    "c = counter(1)(2)",
    "c = total(m)",
    "c = max(1, 2, 3, 4, 5, 6, 7, *range(9))",
    "c = m.reshape(*(2, 6))[..., ::2].sum(axis=0, keepdims=True)",
    "c = sorted(xs[:2], key=v => len(str(v)))",
    "c = [(k, [v * x for x in a]) for k, v in zip(text, range(3)) if k != ' ']",
    "c = 0 < a < 4 and not a == 2 or text in xs",
    "c = a if len(xs) > 2 else (m, m)",
    "a[0], a[1], m[1][2], d.w[3] = a[1], a[0], 5, 6",
    "a[a > 2][0], xs[1] = 9, text + text",
    "a, b, row = m",
    "d.inner.xs = append(d.inner.xs, m)",
    "d.w *= 2",
    "text += 's'",
    "if any(a > 4) { c = a[1:] } else { c = 0 }",
    "assert all([key in d for key, value in d.items()]), f'{d}'",
    "c = relu(a)",
    'c = import("util.tsr").double(a)',
}

local UTIL = 'factor = [2]; fn double(x) = x * factor; other = import("other.tsr")'

for _, code in ipairs(STATEMENTS) do
    t.test(code, function()
        t.write_file("util.tsr", UTIL)
        t.write_file("other.tsr", "names = {'k': (1, 2)}")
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

-- Explaining an error takes memory too.
local MISTAKES = {
    "c = a + m", "c = broken(a)", "c = txet", "c = d.iner", "c = scale(a, bye=1)", "c = (a + ", "c = a > 1 & a < 4",
    "a[0], m[9] = 1, 2", "a, b = xs", "d.inner.xs[2][1:] = m", "assert a[0], f'{a}'", "a.sort(); c = 1",
    "c = tile(a, -1)", "fn f(p) { p[0] = 1 }", 'c = import("wrong.tsr")', "c = [a[i] for i in range(9)]",
}

for _, code in ipairs(MISTAKES) do
    t.test("the mistake " .. code, function()
        t.write_file("wrong.tsr", "x = [1, 2]; y = x[2]")
        local last = for_each_outcome(SETUP, code, function(session, outcome, before)
            assert(outcome.error and outcome.error.message ~= "", "it gave no error")
            session:expect_unchanged(before, code)
        end)
        t.equal(last.error.kind, "invalid")
    end)
end

local SAVED = { npy = "m.T", npz = '{"a": a, "s": s}', safetensors = '{"a": a, "s": s}', csv = "m", json = "d",
    jsonl = '({"a": [1, 2], "b": {"c": "x"}}, {"b": None})',
    parquet = '{"s": s, "w": text(("a", "b"))[arange(len(s)) % 2], "d": lengths(s).astype("datetime64[s]")}' }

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
        -- Clang's OpenMP needs two blocks for a file of its own.
        for _, blocks in ipairs { 2, 20, 1000 } do
            local result = t.shell(("trap '' XFSZ; ulimit -f %d; \"$TSR\" -e '%s'"):format(blocks, code))
            t.equal(result.status, 1)
            t.contains(result.err, path)
            t.equal(t.read_file(path), "old")
            t.equal(t.files(".", "*[!.]"), { "./" .. path })
        end
    end)
end

-- Loading the library is covered above, so one interpreter serves all of an example's failures. Past
-- the first allocations, which later ones mostly repeat in loops, the step grows.
local function survives_failures(example)
    local session = t.session()
    local expected, nth = session:run(example), 1
    repeat
        suite.begin(("allocation %d of %s"):format(nth, (example:gsub("\n", " "))))
        local outcome = session:try(example, { fail_allocation = nth })
        expect_no_other_error(outcome)
        assert(outcome.error or values.same(outcome.value, expected, 1e-9), "the result is wrong")
        nth = nth + (THOROUGH and 1 or 1 + nth // t.rounds(40))
    until not outcome.allocation_failed
end

local library <close> = Session.open()
for _, name in ipairs(library:function_names()) do
    local manual = library:manual(name)
    -- `try` catches the error, and an example without a stated value may depend on time or chance.
    if manual.gives ~= "" and not manual.example:find("try%(") then
        t.test("out of memory in " .. name, function() survives_failures(manual.example) end)
    end
end

for _, code in ipairs {
    "fn f(x) { x[0] = x[1]; x[[1, 1]] += x[x > 4]; return max(x[:2] @ ones((2, 2))) }; grad(f)(arange(6.0))",
    "fn f(p) { y = p.u; y[0] = 1; return mean(y ** 2 + append(p.u[1:], 1)) }; grad(f)({'u': ones(3000)}).u[:2]",
    "grad(k => sum(fold((h, v) => k * h + v, seq([[1, 2], [3]]), together=True)))(2.0)",
    "trap_nan(grad(custom_grad(x => x * x, (g, y, x) => g))(1.0) + grad(grad(sqrt))(1.0))",
    "trap_nan(grad(x => x[1:][1:][1:][1:][0])(arange(5.0)))",
    "def f(x):\n y = zeros((2, 2)); z = y; w = y[0]\n y[1][0] = x; y += x\n return z.sum()\ngrad(f)(2.0)",
} do
    t.test("out of memory in the gradient " .. code:gsub("\n", " "), function() survives_failures(code) end)
end

local LENT = [=[
    fn filled(v, i) { v[i] = 1; return v }
    fn stepped(s) { s.v = filled(s.v, 1); s.xs.append(2); s.xs = s.xs[1:]; s.log += "."; s.new = 1; return s }
    fn both(pair) { v, n = pair; v[n] = 2; return v, n + 1 }
    v = zeros(3000); pair = (zeros(3000), 0); rows = [zeros(3000), zeros(3000)]; xs = list(range(40))
    s = {"v": zeros(3000), "xs": list(range(40)), "log": "x" * 2000}
]=]

for _, code in ipairs {
    "v = filled(filled(v, 1), 2)",
    "s = stepped(stepped(s))",
    "pair = both(pair)",
    "s.n, rows[1] = 1, filled(rows[1], 0)",
    "*xs, last = (*xs, 1)",
    "c = (filled(v, 0)[0], v[0], len(stepped(s).xs), s.log)",
} do
    t.test("with large values, " .. code, function()
        local reference = t.session()
        reference:run(LENT .. code)
        local expected = reference:variables()
        for_each_failure(LENT, code, function(session, outcome, before)
            session:expect_unchanged(outcome.error and before or expected, code)
        end)
    end)
end

-- Python code undoes nothing, so only the kind of error is checked.
for _, code in ipairs {
    "a[1:] += a[:-1]; a[[0, 0]] = [1, 2]; a[a > 2] = 0; z.real[:] = 1",
    "c = [f() for f in [lambda: i for i in range(2)]]; c += c * 2; del c[::2]",
    "c = list(zip((x for x in xs if x), map(str, enumerate(xs)))); first, *rest = c",
    "d[1, 2] = {1, 2} | {3}; c = sorted(d.items(), key=str), max(xs), sum(xs), d.pop('k')",
    "c = total(1, 2, by=3), f'{a} {xs!r}', np.where(a > 1), np.add(a, 1, out=a)",
} do
    t.test("in Python code, " .. code, function()
        local setup = "import numpy as np\na = np.arange(200.0); z = a * 1j; xs = [1, 0, 2]; d = {'k': xs}\n"
            .. "def total(*given, **named): return sum(given) + named['by']\n"
        for_each_failure(setup .. code .. "\nd['k'] = xs", code, function() end)
    end)
end

t.test("records that wait as columns", function()
    t.write_file("x.jsonl", ('{"a": 1, "m": [{"p": "x"}]}\n{"m": []}\n'):rep(500))
    for_each_failure("", 'x = load("x.jsonl"); repr((len(x), x[1], table(x).a[0], x.m.p[0]))', function(_, outcome)
        if outcome.value then t.equal(outcome.value.text, [[(1000, {"m": ()}, 1.0, ("x",))]]) end
    end)
end)
