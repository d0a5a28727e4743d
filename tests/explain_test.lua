-- explain(expr): steps, line-ups, axes, marks, passes and failures.
local t = require "harness"

local SETUP = [[
    x = [3, -1, 4, -5]; m = arange(6).reshape(2, 3); c = arange(12).reshape(2, 2, 3)
    s = seq([ [3, 1, 4], [], [1, 5] ]); v = seq(arange(6).reshape(3, 2), lengths=[2, 1])
]]

local function explained(expression, setup, options)
    local session = t.session(options)
    session:run(SETUP .. (setup or ""))
    local outcome = session:try("explain(" .. expression .. ")")
    return outcome.out, outcome.error
end

-- Each case is an expression, then pieces of its explanation.
local function check(cases, setup)
    for _, case in ipairs(cases) do
        local text = explained(case[1], setup)
        for i = 2, #case do t.contains(text, case[i], case[1]) end
    end
end

t.test("steps go from the inside out, and a name is shown once", function()
    t.equal(explained("x[x > 0].sum() * 2"), [=[
1.  x                                       int64 (4,)
    = [3, -1, 4, -5]
2.  x > 0                                   bool (4,)
    = [True, False, True, False]
3.  x[x > 0]                                int64 (2,)
    On axis 0, the mask `x > 0` keeps what is True.
    Picks the marked elements:
       [3]  -1   [4]  -5
    = [3, 4]
4.  x[x > 0].sum()                          int64 number
    Removes axis 0, which leaves one number.
    = 7
5.  x[x > 0].sum() * 2                      int64 number
    = 14
Steps 2, 3 and 4 are fused into one pass, with no tensor stored in between.
]=])
end)

t.test("the expression runs once, and sees a function's locals", function()
    local _, out = t.session():run('fn f(k) { print("ran"); return k }; fn g(k) { explain(f(k) + k) }; g(20)')
    t.equal(select(2, out:gsub("ran\n", "")), 1)
    t.contains(out, "= 40")
end)

t.test("shapes line up", function()
    check {
        { "m * [[1], [2]]", "    m           2  3\n    [[1], [2]]  2  1   repeats along axis 1\n",
            "    result      2  3\n" },
        { "maximum(c, m[0])", "    m[0]          3   repeats along axes 0 and 1\n" },
        { "cond(m > 1, m[0], 0)", "    m[0]       3   repeats along axis 0\n" },
        { "s - s.sum(axis=1, keepdims=True)", "3  None\n", "3     1   repeats along axis 1" },
        { "m.T @ m", "Pairs axis 1 of `m.T` with axis 0 of `m`: each result adds up 2 products." },
    }
    t.lacks(explained("m + m * 2"), "line up")
end)

t.test("reductions say which axes go", function()
    check {
        { "m.sum(axis=0)", "Removes axis 0: (2, 3) becomes (3,).", "one [:, i]" },
        { "mean(m, -1, keepdims=True)", "Shrinks axis 1 to size 1: (2, 3) becomes (2, 1)." },
        { "c.max(1)", "Removes axis 1: (2, 2, 3) becomes (2, 3).", "one [i, :, j]" },
        { "std(c, axis=(0, 2))", "Removes axes 0 and 2" },
        { "linalg.norm(m, axis=1)", "Removes axis 1" },
        { "s.sum(axis=1)", "Removes axis 1: (3, None) becomes (3,)." },
        { "cumsum(m, axis=1)", "Works along axis 1." },
    }
    t.lacks(explained("sum(m)", "fn sum(a) = 1"), "Removes")
end)

t.test("picked elements are marked on the original", function()
    check {
        { "m[1, 1:]", "row 0   0   1   2\n      row 1   3  [4] [5]\n", "`1:` keeps positions 1, 2 of the 3" },
        { "m[[0, 1], [2, 0]]", "row 0   0   1  [2]\n      row 1  [3]  4   5\n" },
        { "m[m % 2 == 1]", "row 0   0  [1]  2\n      row 1  [3]  4  [5]\n", "in one flat axis" },
        { 'm["0, ::2"]', "row 0  [0]  1  [2]\n" },
        { "c[-1, ..., 0]", "`-1` picks position 1", "On axis 1, `...`", "row 1,1   [9]  10   11\n" },
        { "x[3:1]", "keeps no position of the 4", "  3   -1    4   -5\n" },
        { "s[:, 1:]", "sequence 0   3  [1] [4]\n      sequence 1\n      sequence 2   1  [5]\n" },
        { "v[:, -1]", "row 0,0   0   1\n      row 0,1  [2] [3]\n      row 1,0  [4] [5]\n" },
        { "where([0, 2, 0, 1])", " 0  [2]  0  [1]\n    = [1, 1, 3]" },
        { "nonzero(m % 2)", "row 1  [1]  0  [1]\n" },
        { "last(s, default=0)", "sequence 0   3   1  [4]\n" },
        { "gather(x, x < 0)", " 3  [-1]   4  [-5]\n" },
        { "cond(x > 0, x, 0)", "come from `x`, and the others from `0`:\n      [3]  0  [4]  0\n" },
        { "arange(5000).reshape(50, 100)[20, 70:72]", "row 20  ...  2069  [2070] [2071]  2072", "at position 69" },
    }
    t.lacks(explained("x[:, None]"), "marked")
end)

t.test("reshape says which axes split and merge, and draws the cuts", function()
    check {
        { "m.reshape(3, -1)", "(2, 3) becomes (3, 2): it regroups axes 0 and 1", "This is no transpose",
          "      (2, 3)  0 1   2 | 3   4 5\n      (3, 2)  0 1 | 2   3 | 4 5\n" },
        { "c.reshape(4, 1, 3)", "merges axes 0 and 1 (2 x 2) into 4", "0 1 2 |  3 4 5 || 6" },
        { "m[None].reshape(2, 3, 1)", "drops axis 0, of size 1", "adds axis 2" },
        { "reshape(x, shape=(2, 2))", "splits axis 0 (4) into 2 x 2" },
        { "(ones((1000, 1000)) * 2).reshape(10, 100, -1)", "splits axis 0 (1000) into 10 x 100" },
        { 'm.reshape(6, order="F")', "in the given order" },
        { "m.reshape(2, 3)", "Leaves the shape as it is" },
        { "zeros((0, 4)).reshape(2, 0)", "(0, 4) becomes (2, 0)." },
    }
    t.lacks(explained("c.flatten()"), "no transpose")
    t.lacks(explained("m.reshape(*(3, 2))"), "becomes")
end)

t.test("moved axes are named", function()
    check {
        { "m.T", "rows become columns", "      [0] [1] [2]  ->  [0]  3\n       3   4   5       [1]  4\n" },
        { "(x + 1).T", "Changes nothing", "(x + 1)[:, None]" },
        { "moveaxis(c, 0, -1)", "in the order 1, 2 and 0", "[i, j, k] goes to [j, k, i]" },
        { "c.transpose(0, 1, 2)", "Leaves the axes in their order" },
        { 'rearrange(c, "b h (w z) -> (b w) h z", w=3)', "      split    b h w z    (2, 2, 3, 1)\n"
          .. "      reorder  b w h z    (2, 3, 2, 1)\n      merge    (b w) h z  (6, 2, 1)\n" },
        { 'einsum("ij,kj->ik", m, m + 1)', "result[i, k] is the sum over j of m[i, j] * (m + 1)[k, j].",
          "j  size 3  summed  axis 1 of m, axis 1 of (m + 1)" },
        { 'einsum("...j,j", c, m[0])', "result[...] is the sum over j", "axis 2 of c, axis 0 of" },
        { 'einsum("ji", m)', "result[i, j] is m[j, i]." },
    }
end)

t.test("joins and tables say where each row comes from", function()
    check({
        { "concatenate([m, m[:1]])", "Along axis 0, the sizes add up: 2 + 1 = 3.",
          "      a a a\n      a a a\n      b b b\n" },
        { "hstack([m, m])", "(2, 3) and (2, 3) become (2, 6).", "      a a a b b b\n      a a a b b b\n" },
        { "stack([x, x], axis=-1)", "Axis 1 is new", "      a b\n" },
        { "concatenate([m, x], axis=None)", "6 + 4 = 10" },
        { "concatenate([a, a])", "one below another: 3 + 3 = 6" },
        { 'a.group("k")', "Sorts 3 rows into 2 groups of 1 to 2 rows, by k.", '"b"  rows 0, 2', "(2, None)" },
        { "merge(a, b)", "which gives 4 rows", '1 left row matches none, and how="inner" drops it.',
          "comes up to 2 times" },
        { 'merge(a, b, how="outer")', '1 right row matches none, and how="outer" keeps it, with gaps.',
          '      "a"  1         none\n', '      "z"  none      2\n' },
    }, 'a = {"k": ("b", "a", "b"), "x": [1, 2, 3]}; b = {"k": ("b", "b", "z"), "y": [1, 2, 3]}')
end)

t.test("only steps that ran together count as fused", function()
    check {
        { "sum((x - 1) ** 2)", "Steps 2, 3 and 4 are fused" },
        { "sum(x[x > 0] * 2)", "Steps 2 and 3 are fused", "Steps 4 and 5 are fused" },
        { "where(x > 0 and x < 4)", "Steps 2, 3, 4 and 5 are fused" },
        { "sort(x * 2 + 1)", "Steps 2 and 3 are fused" },
    }
    t.lacks(explained("x + 1"), "fused")
    t.lacks(explained("f(x + 1) * 2", "fn f(a) = sort(a)"), "fused")
end)

t.test("a failure is explained up to the step that fails, and keeps its error", function()
    local text, problem = explained("sqrt(m + m.sum(axis=1))")
    t.contains(text, "3.  m + m.sum(axis=1)                       fails\n")
    t.contains(text, "    m.sum(axis=1)     2\n                      ^   3 and 2 differ, and neither is 1\n")
    t.lacks(text, "sqrt")
    t.contains(problem.message, "cannot broadcast (2, 3) with (2,)")
    t.contains(problem.hint, "[:, None]")
    check {
        { "m @ m", "their sizes are 3 and 2" },
        { "x[9] + 1", "2.  x[9]                                    fails\n" },
        { "x + nothing", "2.  nothing                                 fails\n" },
        { "x[1.5:]", "fails" },
    }
end)

t.test("a large formula is described without being stored", function()
    local session = t.session()
    session:run("a = broadcast_to(arange(2000.0), (2000, 2000))")
    local _, out = session:run("explain(mean((a * 2)[a < 1000]))", { memory_limit = 3000000 })
    t.contains(out, "bool (2000, 2000), 2000000 True")
    t.contains(out, "float64 (2000000,)")
    t.contains(out, "= 999.0\nSteps 2, 3, 4 and 5 are fused")
end)

t.test("every line fits the window", function()
    local long = ("a_long_name"):rep(9)
    local setup = long .. " = arange(600).reshape(20, 30) / 7; deep = zeros((*[1 for _ in range(29)], 2, 2))"
    for _, columns in ipairs { 40, 80 } do
        for _, expression in ipairs {
            long .. "[3:9, 11:][:2] * " .. long .. "[0, 11:]",
            "deep[..., 0] + deep.sum(axis=-1, keepdims=True)",
            "cond(" .. long .. " > 50,\n " .. long .. "[0], 1e300j)",
            ('("é" * 90, {"k": x}, range(9), [f"{i}" * 50 for i in x])'),
            "x" .. (" + x"):rep(60),
            "m + " .. long,
        } do
            local text = explained(expression, setup, { terminal = true, columns = columns })
            for line in text:gmatch("[^\n]+") do assert(utf8.len(line) <= columns, line) end
        end
    end
end)

t.test("colour comes only on request, and strings stay harmless", function()
    t.contains(explained("x[0]", "", { terminal = true, colour = true }), "\27[1m[3]\27[0m")
    t.lacks(explained('(x[0], "\27[2J" + "a")'), "\27")
end)

t.test("any allocation may fail", function()
    for _, expression in ipairs { "cond(m[:, 1:] > 1, x[:2], 0).max(1)", "first(where(s > 2), -1) + x" } do
        local session = t.session()
        session:run(SETUP)
        for nth = 1, math.maxinteger do
            local outcome = session:try("explain(" .. expression .. ")", { fail_allocation = nth })
            if not outcome.allocation_failed then break end
            if outcome.error and not outcome.error.message:find("broadcast") then
                t.equal(outcome.error.kind, "memory", outcome.error.text)
            end
        end
    end
end)

t.test("explaining never changes whether an expression fails, or why", function()
    local explained_count = 0
    for _, name in ipairs { "core", "indexing", "sequences", "arrays", "elementwise", "fusion", "mistakes" } do
        local session = t.session()
        for line in t.read_file(("%s/tests/cases/%s.tsr"):format(t.root, name)):gmatch("[^\n]+") do
            local code = line:match("^(.-)%s+#[=~!]") or line
            local plain = session:try(code)
            local wrapped = session:try("() => (" .. code .. ")")
            if not wrapped.error and not code:find("^%s*#") then
                local outcome = session:try("explain((" .. code .. "))")
                t.equal(outcome.error and outcome.error.message, plain.error and plain.error.message, code)
                explained_count = explained_count + 1
            end
        end
    end
    assert(explained_count > 400, explained_count)
end)
