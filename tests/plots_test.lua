-- Plots in the terminal and in files. docs/plots.md shows, and so checks, whole drawings.
local t = require "harness"

local function drawn(code, options)
    return (select(2, t.session(options):run(code)))
end

local function lines_of(text)
    local lines = {}
    for line in text:gsub("\27%[[%d;]*m", ""):gmatch("([^\n]*)\n") do lines[#lines + 1] = line end
    return lines
end

-- The characters inside the frame: a list of rows, each a list of one string per column.
local function cells_of(text)
    local rows = {}
    for _, line in ipairs(lines_of(text)) do
        local inside = line:match("┤(.*)") or line:match("│(.*)")
        if inside then
            rows[#rows + 1] = {}
            for character in inside:gmatch(utf8.charpattern) do table.insert(rows[#rows], character) end
        end
    end
    return rows
end

-- The character in the row of one y tick and the column of one x tick.
local function at_ticks(text, x, y)
    local lines, row, column = lines_of(text), nil, nil
    for i, line in ipairs(lines) do
        if line:match("^%s*(%S+) ┤") == y then row = line end
        if line:find("└") then column = (lines[i + 1] .. " "):find(" " .. x .. " ", 1, true) + 1 + #x // 2 end
    end
    row = assert(row, text) .. (" "):rep(column)
    return row:match(utf8.charpattern, utf8.offset(row, column))
end

t.test("points lie where the ticks say", function()
    for _, limits in ipairs { "", ", xlim=(8, 0), ylim=(45, -5)", ", xlim=(None, 9), ylim=(-10, None)" } do
        local text = drawn("scatter_plot([0, 2, 6], [10, 40, 0]" .. limits .. ")")
        t.equal({ at_ticks(text, "0", "10"), at_ticks(text, "2", "40"), at_ticks(text, "6", "0") },
            { "●", "●", "●" }, text)
        t.equal(select(2, text:gsub("●", "")), 3)
    end
    t.equal(at_ticks(drawn('scatter_plot([1, 10, 1e3], [1, 100, 1e3], xscale="log", yscale="log")'), "10", "100"), "●")
end)

t.test("one spike among a million points shows, on any number of threads", function()
    local code = "y = zeros(1_000_001); y[600_000] = 8; plot(y)"
    local text = drawn(code, { threads = 1 })
    assert(at_ticks(text, "6e5", "4") ~= " " and at_ticks(text, "4e5", "4") == " ", text)
    t.equal(drawn(code, { threads = 3, threshold = 1 }), text)
end)

t.test("no line crosses a gap, or joins two sequences", function()
    t.equal(at_ticks(drawn("plot([0, 1, 2, 3, 4], [0, 0, nan, 2, 2])"), "2", "1.0"), " ")
    t.equal(at_ticks(drawn("plot(seq([[0, 1], [3, 4]]), seq([[0, 0], [2, 2]]))"), "2", "1.0"), " ")
    assert(at_ticks(drawn("plot([0, 1, 3, 4], [0, 0, 2, 2])"), "2", "1.0") ~= " ")
    t.contains(drawn("plot([1, nan, inf, 2])"), "2 left out")
end)

t.test("a line whose ends are both outside the limits still crosses the frame", function()
    assert(at_ticks(drawn("plot([-1e9, 1e9], [-1e9, 1e9], xlim=(0, 4), ylim=(0, 4))"), "2.0", "2") ~= " ")
end)

t.test("the same data draws the same in any form", function()
    local setup = "x = arange(9); a = x % 4; b = 3 - x % 3; "
    local expected = drawn(setup .. "plot(x, a, x, b)")
    for _, form in ipairs { "plot(stack([a, b], 1))", "plot(seq([a, b]))", 'plot({"0": a, "1": b})',
        'plot(a, "-", uint8(b))', "plot(x, seq([a, b]))" } do
        t.equal(drawn(setup .. form), expected, form)
    end
end)

t.test("bars are as tall as their counts", function()
    local text = drawn("hist(repeat([1, 2, 3], [4, 0, 2]), bins=[0.5, 1.5, 2.5, 3.5])")
    t.equal({ at_ticks(text, "1.0", "3"), at_ticks(text, "2.0", "0"), at_ticks(text, "3.0", "1"),
        at_ticks(text, "3.0", "3") }, { "█", " ", "█", " " }, text)
    t.equal(at_ticks(drawn("hist([1, 1, 3], bins=[0.5, 1.5, 2.5, 3.5], cumulative=True)"), "2.0", "1"), "█")
    t.contains(drawn("hist(seq(ones((20, 2))))"), "all 20 sets of values together")
end)

t.test("a picture has its first row on top, and NaN blank", function()
    local function corners(code)
        local rows = cells_of(drawn(code))
        return { rows[1][1], rows[1][#rows[1]], rows[#rows][1], rows[#rows][#rows[#rows]] }
    end
    t.equal(corners("imshow([[0, 4], [nan, 2]])"), { "·", "█", " ", "▒" })
    t.equal(corners('imshow([[0, 4], [1, 2]], origin="lower", vmax=2)'), { "▒", "█", "·", "█" })
    t.equal(corners("imshow(kron([[0, 4], [1, 2]], ones((300, 300))))"), { "·", "█", "░", "▒" })
    t.equal(#cells_of(drawn("imshow(seq([[1, 2], []]))"))[16], 0)
end)

t.test("bar and barh reach their values, side by side or stacked", function()
    local text = drawn('bar(("a", "b", "c"), [4, -2, 1])')
    t.equal({ at_ticks(text, "a", "3"), at_ticks(text, "b", "1"), at_ticks(text, "b", "-1"), at_ticks(text, "c", "2") },
        { "█", " ", "█", " " }, text)
    t.equal(drawn('bar({"a": 4, "b": -2, "c": 1})'), text)
    text = drawn('barh(("a", "b"), {"old": [2, 4], "new": [4, 1]}, stacked=True)')
    t.equal({ at_ticks(text, "1", "a"), at_ticks(text, "3", "a"), at_ticks(text, "3", "b"), at_ticks(text, "6", "b") },
        { "█", "░", "█", " " }, text)
    t.contains(text, "█ old   ░ new")
end)

t.test("an error bar reaches as far as its error, each way", function()
    local text = drawn('errorbar([0, 2, 4], [0, 4, 8], [[0, 1, 0], [0, 3, 0]], fmt="o", capsize=2)')
    t.equal({ at_ticks(text, "2", "4"), at_ticks(text, "2", "2") }, { "●", " " }, text)
    assert(at_ticks(text, "2", "6") ~= " ", text)
end)

t.test("a band fills what lies between its curves, where it is asked to", function()
    local text = drawn("x = arange(9); fill_between(x, x, x + 4, where=x != 4)")
    t.equal({ at_ticks(text, "2", "4"), at_ticks(text, "2", "8"), at_ticks(text, "4", "6"), at_ticks(text, "6", "8"),
        at_ticks(text, "6", "4") }, { "░", " ", " ", "░", " " }, text)
end)

t.test("hist2d has x across and y up", function()
    local rows = cells_of(drawn("hist2d([0, 0, 0, 0, 1], [1, 1, 1, 1, 0], bins=2, cmin=1)"))
    t.equal({ rows[1][1], #rows[1] < #rows[#rows], rows[#rows][1], rows[#rows][#rows[#rows]] }, { "█", true, " ", "·" })
end)

t.test("contour lines lie at their level, and join into rings", function()
    local session = t.session()
    session:run([[
        X, Y = meshgrid(linspace(-2, 2, 41), linspace(-2, 2, 31))
        ring, arcs = contour(X, Y, X ** 2 + Y ** 2, levels=[1.01, 5], show=False).layers[:2]
        saddle = contour([ [3, 0], [0, 3] ], levels=[1], show=False).layers[0]
    ]])
    session:gives("(len(ring.x), len(arcs.x))", "(1, 4)")
    session:gives("all(first(ring.x) == last(ring.x))", "True")
    session:gives("all(abs(packed(ring.x ** 2 + ring.y ** 2) - 1.01) < 0.01)", "True")
    session:gives("sort(round(abs(mean(saddle.x - saddle.y, axis=1)) * 3))", "[2.0, 2.0]")
    local text = drawn("contourf([0, 4], [0, 4], [ [0, 4], [0, 4] ], levels=[0.5, 1.5, 2.5, 3.5])")
    t.equal({ at_ticks(text, "0", "2"), at_ticks(text, "1", "2"), at_ticks(text, "2", "2") }, { " ", "·", "▒" }, text)
end)

t.test("on= draws over another plot, whose names keep their places", function()
    local text = drawn('scatter_plot(("c", "a"), [4, 2], on=bar(("a", "b"), [1, 4], show=False))')
    t.equal({ at_ticks(text, "a", "2"), at_ticks(text, "b", "2"), at_ticks(text, "c", "4") }, { "●", "█", "●" }, text)
end)

t.test("subplots stand side by side where they fit, and may share limits", function()
    local code = 'subplots(plot([0, 1], title="one", show=False), plot([0, 90], title="two", show=False)%s)'
    assert(drawn(code:format ""):match("one +two"))
    assert(drawn(code:format "", { columns = 40, rows = 24, terminal = true }):match("one\n.*two"))
    t.equal(select(2, drawn(code:format ""):gsub("80 ┤", "")), 1)
    t.equal(select(2, drawn(code:format ", sharey=True"):gsub("80 ┤", "")), 2)
end)

t.test("dates are spaced by time, with ticks at round times", function()
    local dates = '("2024-01-01", "2024-02-01", "2024-07-01")'
    local text = drawn(("scatter_plot(%s, [0, 2, 4])"):format(dates))
    t.equal(drawn(("scatter_plot(datetime(%s).astype('datetime64[ns]'), [0, 2, 4])"):format(dates)), text)
    t.equal({ at_ticks(text, "Feb", "2"), at_ticks(text, "Apr", "2") }, { "●", " " }, text)
    for ends, ticks in pairs {
        ['"1900-06-01", "2020-01-01"'] = "1920 +1940 +1960",
        ['"2023-10-15", "2024-04-15"'] = "Nov +Dec +Jan +Feb.*\n +2023 +2024\n",
        ['"2024-02-01", "2024-03-20"'] = " 5 +12 +19 +26 +4 .*\n +Feb 2024 +Mar 2024\n",
        ['"2024-02-28T12:00", "2024-02-29T12:00"'] = "21:00 +00:00 +03:00.*\n *28 Feb 2024 +29 Feb 2024\n",
        ['"1969-12-31T23:59:59.2", "1970-01-01T00:00:00.8"'] = "59%.8 s +00%.0 s",
    } do
        text = drawn(("plot((%s), [1, 2])"):format(ends))
        assert(text:match(ticks), text)
    end
    t.contains(drawn('plot([0, 600].astype("timedelta64[m]"), [1, 2])'), " 4 h ")
    t.contains(drawn('plot(("2024-01-01", "", "2024-01-09"), [1, 2, 3], xlim=("2023-12-25", None))'), "1 left out")
end)

t.test("text is names, whether a list or a vector", function()
    t.equal(drawn('bar(text(("b", "a")), [1, 2])'), drawn('bar(("b", "a"), [1, 2])'))
    t.equal(drawn('hist(text(("b", "a", "b")))'), drawn('bar(("b", "a"), [2, 1])'))
    assert(drawn('plot(("2024-01-01", "2024-03-09"), [1, 2], xlim=(0, 1))'):match("2024%-01%-01 +2024%-03%-09"))
    assert(drawn('plot(("2010-11", "2011-12"), [1, 2])'):match("2010%-11 +2011%-12"))
end)

t.test("colours reach only a terminal that takes them", function()
    local code = 'imshow(uint8([[[255, 0, 0]], [[0, 0, 255]]]))'
    t.lacks(t.command({ "-e", code }).out, "\27")
    for depth, red in pairs { truecolor = "38;2;255;0;0", [""] = "38;5;196" } do
        local terminal = t.terminal({ "-e", code }, { env = { COLORTERM = depth } })
        t.equal(terminal:wait(), 0)
        t.contains(terminal.raw, red)
    end
end)

t.test("every plot fits the window", function()
    local long = '"' .. ("long 標題 "):rep(30) .. '"'
    for _, code in ipairs {
        "plot(1e15 + arange(9) * 1e3, -1e-200 * arange(9))", "plot([-1e306, 1e306])", "plot([])", "plot(7)",
        "plot([nan])", "plot([5e-324, 0])", 'plot([1e-320, 1e308], yscale="log")',
        'plot([2, 3], yscale="log", ylim=(2.5, 2.5))',
        ("plot([1, 2], title=%s, xlabel=%s, ylabel=%s, label=%s)"):format(long, long, long, long),
        ("plot((%s, \"b\"), (\"a\", %s))"):format(long, long), "plot(eye(40), figsize=(99, 99))",
        "hist([])", "hist([1e9], density=True)", "hist(arange(9), 100_000, log=True)",
        "hist([str(i) for i in range(300)])",
        "imshow([[1]])", "imshow(ones((1, 5000)))", "imshow(ones((5000, 1)), aspect=1)",
        "imshow(seq([eye(3), eye(3)[:1]]))", "imshow([[1e15, 1e15 + 1e3]])", "scatter_plot([[1, 2]], c=[nan])",
        "bar([], [])", "bar(arange(999), arange(999))", ("barh((%s, \"b\"), [1, nan])"):format(long),
        "barh([str(i) for i in range(99)], arange(99))", "errorbar([1], [2], 1e300)", "fill_between([], [])",
        "hist2d([], [])", "contour(ones((2, 2)))", "contourf(full((2, 2), nan))",
    } do
        for _, size in ipairs { { 80, 24, false }, { 40, 14, true }, { 200, 60, true } } do
            local screen = { columns = size[1], rows = size[2], terminal = true, colour = size[3] }
            local lines = lines_of(drawn(code, screen))
            assert(#lines < size[2], code)
            for _, line in ipairs(lines) do
                assert(utf8.len((line:gsub("標題", "wide"):gsub("標", "ab"))) <= size[1], code .. "\n" .. line)
            end
        end
    end
end)

t.test("a label cannot steer the terminal", function()
    local text = drawn([[e = "\x1b[2J"; plot((e, "b"), [1, 2], title=e, xlabel=e, ylabel=e, label=e)]])
    t.lacks(text, "\27")
    t.equal(select(2, text:gsub("\\x1b%[2J", "")), 5)
end)

t.test("mistakes are named", function()
    local session = t.session()
    for code, words in pairs {
        ["plot([1, 2], [1, 2, 3])"] = "x has shape (2,) and y (3,)",
        ["plot([1, 2, 3], ones((2, 3)))"] = "y.T fits",
        ["plot(ones((2, 2, 2)))"] = "more than two axes",
        ["plot([1j])"] = "abs(z)",
        ['plot([1], "my title")'] = "a title is title=",
        ['plot([1], color="rouge")'] = "there is no colour",
        ["plot([1], xlim=5)"] = "xlim is (low, high)",
        ['plot(eye(3), label=("a", "b"))'] = "2 labels for 3 series",
        ['plot([1], file="a.jpg")'] = ".png, .svg or .pdf",
        ['plot([1], file="a.png", figsize=(100, 100))'] = "too large",
        ['plot([1], file="absent/a.png")'] = "absent/a.png: its folder does not exist",
        ["scatter_plot([1, 2, 3])"] = "rows of two numbers",
        ["scatter_plot([1, 2, 3], [1, 2, 3], c=[1, 2])"] = "c has 2 numbers, but there are 3 points",
        ["hist([1, 2], weights=[1])"] = "1 weights for 2 values",
        ['savefig("a.png")'] = "file=",
        ["scatter([1, 2], [3.5, 4])"] = "scatter_plot",
        ["bar([1, 2], [1, 2, 3])"] = "2 places for bars, but their sizes have shape (3,)",
        ["errorbar([1, 2], [1, 2], [1, -1])"] = "yerr must not be negative",
        ["errorbar([1, 2], [1, 2], xerr=[1, 2, 3])"] = "xerr must be one number, 2 numbers or two rows",
        ["fill_between([1, 2], [1, 2, 3])"] = "y1 has 3 numbers, but there are 2 points",
        ["contour([1, 2], [1, 2, 3], ones((2, 3)))"] = "a row for each y",
        ["contour(eye(2), levels=[2, 1])"] = "increasing order",
        ["contourf(eye(2), eye(2), eye(2))"] = "rectangular grid",
        ['plot([1], [1], on=plot(("2024-01-01",), [1], show=False))'] = "holds dates, so numbers cannot",
        ["subplots(2, 2)"] = "show=False",
        ["plot([1], on=3)"] = "show=False",
        ['plot(("a", "b"), [1, 2], xscale="log")'] = "strings cannot go on a logarithmic x axis",
        ["imshow([1, 2])"] = "x[None]",
        ['imshow(eye(2), cmap="virdis")'] = "viridis",
    } do
        session:fails(code, words)
    end
end)
