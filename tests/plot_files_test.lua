-- Plots as SVG, PNG and PDF files.
local t = require "harness"

local function drawn(code)
    return (select(2, t.session():run(code)))
end

-- The SVG text of a call whose closing parenthesis is left off.
local function svg_of(call)
    t.equal(drawn(call .. ', file="a.svg")'), "")
    return t.read_file("a.svg")
end

-- The numbers of the first path inside the frame, as shares of its width and height from the bottom left.
local function first_path(svg)
    local width, height, path = svg:match('<svg x="%d+" y="%d+" width="(%d+)" height="(%d+)">%s*<path d="(.-)"')
    local shares = {}
    for x, y in path:gmatch("([%d.-]+) ([%d.-]+)") do
        shares[#shares + 1] = ("%.2f %.2f"):format(x / width, 1 - y / height)
    end
    return shares, path
end

t.test("each plot makes each kind of file, and prints nothing", function()
    local starts = { png = "\137PNG", SVG = "<?xml", pdf = "%PDF" }
    for i, call in ipairs { 'plot(eye(3), "o--", grid=True', "plot(sin(arange(60_000)), alpha=0.5", "plot([]",
        'hist(seq([[1, 2], [2]]), edgecolor="k"', "hist(arange(9), 5000", "imshow([[1, nan]]",
        "imshow(ones((2, 2, 4))", "scatter_plot([1, 2], [3, 4], s=[9, 99], c=[0, 1]",
        "scatter_plot(arange(60_000), arange(60_000)", 'bar(("a", "b"), eye(2), yerr=eye(2), yscale="log"',
        'barh(("a", "b"), [1, nan], color=("r", "g")', 'errorbar([1, 2], [1, 2], 1, 1, "*", capsize=2, label="e"',
        'fill_between([1, 2], [1, 2], yscale="log", label="f"', "fill_between(arange(60_000), 1",
        'hist2d([1, 2], [1, 2], norm="log"', "contour(eye(3)", "contourf(eye(3)", 'hist([1, 2], histtype="step"',
        "subplots(plot([1], show=False), None, imshow(eye(2), show=False), sharex=True" } do
        local kind = ({ "png", "SVG", "pdf" })[i % 3 + 1]
        t.equal(drawn(('%s, figsize=(3, 2), file="%d.%s")'):format(call, i, kind)), "")
        t.equal(t.read_file(i .. "." .. kind):sub(1, #starts[kind]), starts[kind], call)
    end
end)

t.test("figsize and dpi give the size in pixels", function()
    drawn('plot([1, 2], figsize=(4, 3), dpi=50, file="a.png")')
    t.equal({ string.unpack(">I4I4", t.read_file("a.png"), 17) }, { 200, 150, 25 })
end)

t.test("a line lies where its numbers say, and breaks at a gap", function()
    local shares, path = first_path(svg_of("plot([0, 1, 2, 3, 4], [1, 10, nan, 100, 1e4], xlim=(4, 0), ylim=(1, 1e4),"
        .. ' yscale="log"'))
    t.equal(shares, { "1.00 0.00", "0.75 0.25", "0.25 0.50", "0.00 1.00" })
    t.equal(select(2, path:gsub("M", "")), 2)
end)

t.test("bars stand on the frame's floor, with a margin above the tallest stack", function()
    local svg = svg_of("bar([0, 1], [ [2, 0], [1, 0] ], stacked=True")
    local height, base, tip = svg:match('height="(%d+)">%s*<path d="M%S+ ([%d.]+)V([%d.]+)')
    t.equal({ base, ("%.3f"):format(tip / height) }, { height, ("%.3f"):format(0.05 / 1.05) })
end)

t.test("names that do not fit side by side lean, and none is lost", function()
    local svg = svg_of('bar([f"station {i}" for i in range(20)], arange(20)')
    t.equal(select(2, svg:gsub('rotate%(%-45%)[^>]*>station %d+<', "")), 20)
end)

t.test("the legend goes where the data is not", function()
    local function legend_x(call) return tonumber(svg_of(call):match('<rect x="([%d.]+)"[^>]*rx=')) end
    assert(legend_x('plot([0, 1], label="up"') < 100 and legend_x('plot([1, 0], label="down"') > 500)
end)

t.test("a large plot makes a small file", function()
    for _, call in ipairs { "plot(random.randn(300_000)", "hist(arange(9), 100_000" } do
        assert(#svg_of(call) < 200000, call)
    end
end)

t.test("text stays text, and a file's name a name", function()
    drawn([[
        e = "`touch a` @x a_b^c 5%d \\n <i>&#x0;"
        plot(("`touch c`", "%s"), [1, 2], title=e, xlabel=e + "\n!touch d", label=e, file="|touch e.svg")
    ]])
    t.equal(t.files(".", "*[!.]"), { "./|touch e.svg" })
    local image = t.read_file("|touch e.svg")
    t.contains(image, [[>`touch a` @x a_b^c 5%d \n &lt;i&gt;&amp;#x0;<]])
    for _, text in ipairs { "!touch d", "`touch c`", ">%s<" } do t.contains(image, text) end
end)

-- A PNG file is made from the SVG text by a strict XML parser.
t.test("any text, in any place, gives well-formed XML", function()
    local session = t.session()
    session:run([==[
        texts = ("a]]>b<!--<![CDATA[\"'&amp", "".join([chr(code) for code in (*range(40), 127, 133, 0xfffe, 0xffff)]),
            "é標" * 300, "")
        for e in texts {
            one = bar((e, "b"), {e: [1, 2]}, title=e, xlabel=e, ylabel=e, show=False)
            subplots(one, title=e, dpi=20, file="a.png")
        }
    ]==])
    t.contains(svg_of('plot([1, 2], title="a]]>b"'), ">a]]&gt;b<")
    local long = svg_of('plot([1, 2], title="q" * 256')
    t.equal(select(2, long:gsub("q", "")), 256)
    assert(select(2, long:gsub("<tspan", "")) > 3, "a long title takes several lines")
end)

t.test("when memory runs out, the old file stays", function()
    local session, code = t.session(), 'plot([1, 2], title="a", figsize=(2, 2), file="a.svg")'
    session:run(code)
    t.write_file("a.svg", "old")
    for nth = 1, math.maxinteger, 37 do
        local outcome = session:try(code, { fail_allocation = nth })
        if not outcome.error then break end
        t.equal({ outcome.error.kind, t.read_file("a.svg") }, { "memory", "old" }, outcome.error.text)
    end
    t.contains(t.read_file("a.svg"), "</svg>")
end)

local function fails_to_replace(name, prefix)
    t.write_file(name, "old")
    local result = t.shell(([[%s "$TSR" -e 'plot(sin(arange(999)), file="%s")']]):format(prefix, name))
    t.equal({ result.status, t.read_file(name), t.files(".", "*.tmp") }, { 1, "old", {} }, result.err)
    return result.err
end

t.test("if the file cannot be written whole, that is an error and the old one stays", function()
    for _, name in ipairs { "a.png", "a.svg", "a.pdf" } do
        t.contains(fails_to_replace(name, "ulimit -f 4;"):lower(), "cannot save " .. name .. ": file too large")
    end
end)

t.test("without librsvg, the error says what to install, and SVG still works", function()
    t.write_file("librsvg-2.so.2", "")
    t.contains(fails_to_replace("a.png", "LD_LIBRARY_PATH=$PWD"), "librsvg2-2")
    t.equal(t.shell([[LD_LIBRARY_PATH=$PWD "$TSR" -e 'imshow(eye(2), file="a.svg")']]).status, 0)
end)
