-- matplotlib.pyplot, through scripts as a course would write them.
local t = require "harness"

local IMPORTS = "import numpy as np\nimport matplotlib.pyplot as plt\n"

local function run(script)
    t.write_file("script.py", IMPORTS .. script)
    return t.command { "script.py" }
end

local function output(script)
    local result = run(script)
    t.equal({ result.status, result.err }, { 0, "" })
    return result.out
end

-- The texts of the SVG file that a script's current figure makes, with | between.
local function texts(script)
    output(script .. '\nplt.savefig("a.svg")')
    local found = {}
    for text in t.read_file("a.svg"):gmatch("<text [^>]*>(.-)</text>") do found[#found + 1] = text end
    return "|" .. table.concat(found, "|") .. "|"
end

t.test("both ways of writing draw what one call of tsr's draws", function()
    local expected = t.command({ "-e",
        'plot([1, 2, 4], [3, 1, 2], "o-", title="T", xlabel="x", ylim=(0, 4), yscale="linear", label="a")' }).out
    t.equal(output([[
plt.plot([1, 2, 4], [3, 1, 2], "o-", label="a")
plt.title("T"); plt.xlabel("x"); plt.ylim(0, 4); plt.legend()
plt.show()
plt.show()
]]), expected)
    t.equal(output([[
fig, ax = plt.subplots()
ax.set(title="T", xlabel="x", ylim=(0, 4))
line, = ax.plot([1, 2, 4], [3, 1, 2], marker="o")
ax.legend([line], ["a"])
plt.show()
]]), expected)
end)

t.test("a plot keeps the values that it was given, and a scale may come later", function()
    t.equal(output([[
y = np.array([1.0, 10, 1000])
plt.plot(y)
y[:] = 0
plt.yscale("log")
plt.show()
]]), t.command({ "-e", "semilogy([1.0, 10, 1000])" }).out)
end)

t.test("a grid of axes is indexed, flattened, walked and unpacked", function()
    t.contains(texts([[
fig, axs = plt.subplots(2, 3)
assert axs.shape == (2, 3) and axs.size == 6 and axs.ndim == 2
for n, ax in enumerate(axs.flat):
    ax.axis("off")
axs[0, 1].set_title("b")
axs[1][0].set_title("d")
axs.ravel()[2].set_title("c")
(first, _, _), (_, middle, _) = axs
first.set_title("a")
middle.set_title("e")
axs[:, -1].flatten()[1].set_title("f")
]]), "|a|b|c|d|e|f|")
end)

t.test("shared axes have one range, set from any of them", function()
    t.equal(output([[
fig, (a, b) = plt.subplots(2, sharex=True)
a.plot([0, 10], [0, 1])
b.plot([10, 20], [0, 100])
twin = b.twinx()
print(a.get_xlim(), a.get_ylim(), b.get_ylim())
twin.set_xlim(left=4)
b.invert_yaxis()
print(a.get_xlim()[0], b.get_ylim())
]]), "(-1.0, 21.0) (-0.05, 1.05) (-5.0, 105.0)\n4.0 (105.0, -5.0)\n")
end)

t.test("figures stay apart, and subplot goes back to axes that exist", function()
    local found = texts([[
plt.figure("first")
plt.subplot(121); plt.title("left")
plt.subplot(1, 2, 2); plt.title("right")
plt.figure(); plt.title("other")
plt.figure("first")
plt.subplot(121); plt.xlabel("again")
]])
    assert(found:match("|again|.*|left|.*|right|") and not found:find("other"), found)
end)

t.test("hist, hist2d and bar give back what they drew", function()
    t.equal(output([[
n, edges, _ = plt.hist([1, 1, 2, 4], bins=3)
h, _, _, image = plt.hist2d([0, 0, 1], [0, 1, 1], bins=2)
bars = plt.bar([1, 2], [5, 7], 0.5, bottom=1)
print(n.tolist(), edges.tolist(), h.tolist(), [(float(b.get_x()), float(b.get_height())) for b in bars])
]]), "[2.0, 1.0, 1.0] [1.0, 2.0, 3.0, 4.0] [[1.0, 1.0], [0.0, 1.0]] [(0.75, 5.0), (1.75, 7.0)]\n")
end)

t.test("a confusion matrix has its names, numbers and colour bar", function()
    local found = texts([[
m = np.array([ [51, 2], [4, 45] ])
plt.imshow(m, cmap=plt.cm.Blues)
plt.colorbar().set_label("count")
plt.xticks(range(2), ["cat", "dog"], rotation=45)
for i, j in np.ndindex(2, 2):
    plt.text(j, i, m[i, j], ha="center", color="w" if m[i, j] > 25 else "k")
]])
    for _, part in ipairs { "|cat|dog|", "|51|2|4|45|", "|50|count|" } do t.contains(found, part) end
end)

t.test("a legend shows only when asked for, and its labels go to the plots in order", function()
    local script = 'plt.plot([1, 2], label="a")\nplt.axhline(1)\nplt.plot([2, 1], label="_hidden")\n'
    t.lacks(texts(script), "|a|")
    t.equal(texts(script .. "plt.legend()"):sub(-3), "|a|")
    t.contains(texts(script .. 'plt.legend(["x", "y", "z"])'), "|x|y|z|")
end)

t.test("boxes, pies and labels on bars and contours say the right numbers", function()
    t.contains(texts('plt.pie([1, 3], labels=["a", "b"], autopct="%.0f%%")'), "|a|25%|b|75%|")
    t.contains(texts('plt.bar_label(plt.barh(["a", "b"], [1.5, -3]))'), "|1.5|-3|")
    t.contains(texts("plt.clabel(plt.contour(np.add.outer(range(9), range(9)), [7.5]))"), "|7.5|")
    t.equal(select(2, output("plt.boxplot([1, 2, 3, 4, 5, 40, -40])\nplt.show()"):gsub("●", "")), 2)
end)

t.test("arrows point where their vectors do", function()
    local heads = output("plt.quiver([0, 0], [3, 0], [1, 0], [0, -1])\nplt.arrow(0, 1, -1, 0)\nplt.show()")
    assert(heads:match("→.*←.*↓"), heads)
end)

t.test("the same data draws the same in any of Python's forms", function()
    for one, other in pairs {
        ['d = {"a": 1, "b": 3}; plt.bar(d.keys(), d.values())'] = 'plt.bar(["a", "b"], np.array([1, 3]))',
        ["plt.plot([1, 2, None, 3, 4])"] = "plt.plot(range(5), (1, 2, np.nan, 3, 4))",
        ['plt.plot([1, 3, 2], drawstyle="steps-post")'] = "plt.plot([0, 1, 1, 2, 2], [1, 1, 3, 3, 2])",
        ["X, Y = np.mgrid[0:3, 0:4]; plt.contourf(X, Y, X * Y * Y)"] =
            "X, Y = np.meshgrid(range(3), range(4)); plt.contourf(X, Y, X * Y * Y)",
        ["plt.hist(np.array([ [1, 2], [1, 3] ]))"] = "plt.hist([ [1, 1], [2, 3] ])",
        ["plt.stackplot([0, 1], [1, 2], [2, 2])"] =
            "plt.fill_between([0, 1], [1, 2]); plt.fill_between([0, 1], [3, 4], [1, 2])",
        ["plt.stem([1, 2], [3, 4])"] =
            "plt.vlines([1, 2], 0, [3, 4]); plt.hlines(0, 1, 2); plt.plot([1, 2], [3, 4], 'o')",
        ["plt.pcolormesh([0.5, 1.5], [0.5, 1.5], np.eye(2)); plt.xticks([]); plt.yticks([])"] =
            "plt.pcolormesh(np.eye(2)); plt.xticks([]); plt.yticks([])",
    } do
        t.equal(output(one .. "\nplt.show()"), output(other .. "\nplt.show()"), one)
    end
end)

t.test("marks keep to their places in the data and in the frame", function()
    local found = texts([[
plt.plot([0, 10], [0, 10]); plt.axis([0, 10, 0, 10])
plt.axvspan(2, 4, label="span"); plt.axhline(5, xmin=0.5)
plt.annotate("peak", (10, 10), (5, 9), arrowprops={})
plt.text(0.5, 0.5, "middle", transform=plt.gca().transAxes)
plt.legend()
]])
    t.contains(found, "|peak|middle|span|")
    local svg = t.read_file("a.svg")
    local width, height = svg:match('<svg x="%d+" y="%d+" width="(%d+)" height="(%d+)"')
    t.contains(svg, ("M%g %d %g %d "):format(width * 0.2, height, width * 0.4, height))
    t.contains(svg, ("M%g %g %d %g "):format(width / 2, height / 2, width, height / 2))
end)

t.test("when memory runs out, that is the error, and the figure can still be drawn", function()
    local session = t.session()
    local code = 'fig, axs = plt.subplots(2); axs[0].plot([1, 2], label="a"); axs[0].legend(); plt.close()'
    session:run(IMPORTS .. code)
    for nth = 1, math.maxinteger, 11 do
        local problem = session:try(code, { fail_allocation = nth }).error
        if not problem then break end
        t.equal(problem.kind, "memory", problem.text)
    end
    session:run("plt.show()")
end)

t.test("rcParams sets the size of later figures", function()
    output('plt.rcParams["figure.figsize"] = (3, 2)\nplt.rcParams.update({"savefig.dpi": 50})\nplt.plot([1])\n'
        .. 'plt.savefig("a")')
    t.equal({ string.unpack(">I4I4", t.read_file("a.png"), 17) }, { 150, 100, 25 })
end)

t.test("formulas become Unicode, and a lone dollar sign stays", function()
    for source, text in pairs {
        ["$\\alpha_1 + x^{-2}$"] = "α₁ + x⁻²", ["$\\frac{\\pi}{2}\\sqrt{a+b}$"] = "(π/2)√(a+b)",
        ["$T_{\\mathrm{eff}}$ in $^\\circ$C"] = "T_(eff) in °C", ["a_b costs $5"] = "a_b costs $5",
        ["$\\frac{$"] = "()/()",
    } do
        t.contains(texts(('plt.title(r"%s")'):format(source)), "|" .. text .. "|")
    end
end)

t.test("a matter of style warns once, and anything else is an error that names it", function()
    local result = run("for i in range(3):\n    plt.plot([i], markevery=2)\nplt.plot([1], markevery=2)\nplt.show()")
    t.equal({ result.status, (select(2, result.err:gsub("warning[^\n]*markevery", ""))) }, { 0, 1 }, result.err)
    result = run('plt.scatter([1, 2], [1, 2], c=[1, 2], cmap="ocean", marker="8")\nplt.show()')
    assert(result.out:find("█") and result.err:find("ocean") and result.err:find('marker "8"'), result.err)
    for script, words in pairs {
        ['plt.hist([1], orientation="horizontal")'] = "hist has no option orientation",
        ['plt.subplot(projection="polar")'] = "projection",
        ['plt.subplots(subplot_kw={"projection": "3d"})'] = "projection",
        ["plt.plot([1], colour=3)"] = "colour",
        ["plt.gca().violinplot([1])"] = "violinplot",
        ["plt.streamplot([1], [1])"] = "streamplot",
        ["plt.colorbar()"] = "colorbar needs",
        ['plt.xticks([1, 2], ["a"])'] = "1 labels for 2",
        ['plt.plot([1]); plt.savefig("a.eps")'] = ".png, .svg or .pdf",
    } do
        result = run(script)
        t.equal(result.status, 1, script)
        t.contains(result.err:match("error:[^\n]*"), words)
    end
end)
