-- help, vars and time. What only the prompt does is in repl_test.lua.
local t = require "harness"

local function page(code, options)
    return select(2, t.session():run(code, options))
end

t.test("a search puts names before prose, and needs every word", function()
    local found = page('help("nanm")')
    assert(found:find("^  nanmean "), found)
    t.contains(page('help("singular VALUES")'), "linalg.svdvals")
    t.lacks(page('help("singular VALUES")'), "unique_values")
    t.contains(page('help("xyzzy")'), "No help has that")
    t.contains(page('help("np.asmatrix")'), "two axes")
end)

t.test("help knows aliases, topics, modules and dicts of functions", function()
    t.contains(page("help(concat)"), "concatenate(")
    t.contains(page('help("statistics")'), "nanmedian")
    t.equal(page("help(fft)"), page('help("fft")'))
    t.contains(page('fn f() { "First. Second." }; help({"f": f})'), "First.\n")
end)

t.test("help fits the window, and sends it no control codes", function()
    for _, subject in ipairs { "", '"topics"', '"syntax"', '"numpy"', '"absent"', '"random"', "load", "pad" } do
        for line in page("help(" .. subject .. ")", { terminal = true, columns = 60 }):gmatch("[^\n]+") do
            assert(utf8.len(line) <= 60, line)
        end
    end
    t.lacks(page('fn f() { "\\x1b[2J" }; help(f)', { terminal = true }), "\27")
end)

t.test("vars describes each kind of value", function()
    local session = t.session()
    session:gives("vars().name", "()")
    session:run('n = 1.5; m = zeros((2, 3), dtype=int8); s = seq([[1], [2, 3]]); xs = (m, "abc")')
    session:run("fn f(a=1) = a; _hidden = 0")
    session:gives("vars().name", '("n", "m", "s", "xs", "f")')
    session:gives("vars().type", '("float64", "int8", "int64", "list", "function")')
    session:gives('vars()["shape"]', "(None, (2, 3), (2, None), (2,), None)")
    session:gives('vars()["size"]', '(None, "6 bytes", "24 bytes", "9 bytes", None)')
    session:gives('vars({"f": f, "v": arange(10 ** 6)}).value', '("f(a=1)", "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9...")')
    session:run('save("w.npz", {"w": m}); for i in range(60) { xs = (xs, xs) }')
    session:gives('vars(load("w.npz"))["size"]', '("6 bytes",)')
    session:gives('vars({"xs": xs})["size"]', "(None,)")
end)

t.test("time prints once, and leaves a seeded stream where one run would", function()
    local session = t.session()
    local _, out, report = session:run('time(print("once"), runs=5)')
    t.equal(out, "once\n")
    assert(report:find("^[%d.]+ %S*s, the best of 5 runs; the first took [%d.]+ %S*s\n$"), report)
    session:gives("random.seed(1); (time(random.rand(), runs=9), random.rand())",
        "random.seed(1); (random.rand(), random.rand())")
    session:fails("time(1 // 0)", "zero")
    session:fails("time(1, runs=0)", "at least 1")
    t.equal(session:try("time(1, runs=10 ** 18)", { interrupt_after = 10 }).error.kind, "interrupted")
    session:prints("print(1)", "1\n")
end)

t.test("vars sums up what would not fit", function()
    local session = t.session()
    session:run [[
        p = {"q": ones((4, 8)), "k": ones((6, 8))}; small = {"a": 1}; mixed = (ones((2, 2)), 1)
        wide = {"first": arange(100), "second": arange(100), 3: 4}
    ]]
    session:gives("vars().value",
        [[("keys q (4, 8), k (6, 8)", '{"a": 1}', "float64 (2, 2), the integer 1", "keys first, second, 3")]])
    session:prints("import math; print(vars({'m': p['q']}))",
        "name  type     shape   size       value\nm     float64  (4, 8)  256 bytes\n")
end)
