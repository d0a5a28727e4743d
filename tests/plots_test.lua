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
        ["imshow([1, 2])"] = "x[None]",
        ['imshow(eye(2), cmap="virdis")'] = "viridis",
    } do
        session:fails(code, words)
    end
end)

-- ---- Files

t.test("each plot makes each kind of file, and prints nothing", function()
    local starts = { png = "\137PNG", SVG = "<?xml", pdf = "%PDF" }
    for i, call in ipairs { 'plot(eye(3), "o--", grid=True', "plot(sin(arange(60_000)), alpha=0.5", "plot([]",
        'hist(seq([[1, 2], [2]]), edgecolor="k"', "hist(arange(9), 5000", "imshow([[1, nan]]",
        "imshow(ones((2, 2, 4))", "scatter_plot([1, 2], [3, 4], s=[9, 99], c=[0, 1]",
        "scatter_plot(arange(60_000), arange(60_000)" } do
        local kind = ({ "png", "SVG", "pdf" })[i % 3 + 1]
        t.equal(drawn(('%s, figsize=(3, 2), file="%d.%s")'):format(call, i, kind)), "")
        t.equal(t.read_file(i .. "." .. kind):sub(1, #starts[kind]), starts[kind], call)
    end
end)

t.test("figsize and dpi give the size in pixels", function()
    drawn('plot([1, 2], figsize=(4, 3), dpi=50, file="a.png")')
    t.equal({ string.unpack(">I4I4", t.read_file("a.png"), 17) }, { 200, 150, 25 })
end)

t.test("text stays text, and a file's name a name", function()
    drawn([[
        e = "`touch a`'; system(\"touch b\") # @x a_b^c 5%d \\n <i>&#x0;"
        plot(("`touch c`", "%s"), [1, 2], title=e, xlabel=e + "\n!touch d", label=e, file="|touch e.svg")
    ]])
    t.equal(t.files(".", "*[!.]"), { "./|touch e.svg" })
    local image = t.read_file("|touch e.svg")
    t.contains(image, [[`touch a`'; system("touch b") # @x a_b^c 5%d \n &lt;i>&amp;]])
    for _, text in ipairs { "!touch d", "`touch c`", ">%s<" } do t.contains(image, text) end
end)

t.test("when memory runs out, the old file stays", function()
    local session, code = t.session(), 'plot([1, 2], title="a", figsize=(2, 2), file="a.svg")'
    session:run(code)
    t.write_file("a.svg", "old")
    for nth = 1, math.maxinteger, 7 do
        local outcome = session:try(code, { fail_allocation = nth })
        if not outcome.error then break end
        t.equal({ outcome.error.kind, t.read_file("a.svg") }, { "memory", "old" }, outcome.error.text)
    end
    t.contains(t.read_file("a.svg"), "</svg>")
end)

local function with_gnuplot(script)
    t.write_file("a.png", "old")
    t.shell("mkdir bin")
    if script then t.write_file("bin/gnuplot", "#!/bin/sh\n" .. script) end
    local result = t.shell([[chmod +x bin/*; PATH=$PWD/bin "$TSR" -e 'plot([1, 2], file="a.png")']])
    t.equal(t.read_file("a.png"), "old")
    t.equal(t.files(".", "*.tmp"), {})
    return result
end

t.test("without gnuplot, the error says what to install", function()
    t.contains(with_gnuplot(nil).err, "apt install gnuplot-nox")
end)

t.test("if gnuplot fails half way, the old file stays", function()
    t.contains(with_gnuplot("echo half; echo '  line 1: unknown terminal' >&2; exit 1").err, "line 1: unknown terminal")
end)

t.test("Ctrl-C ends gnuplot, and the old file stays", function()
    t.equal(with_gnuplot("echo half; kill -INT $PPID; exec /bin/sleep 100").status, 130)
end)
