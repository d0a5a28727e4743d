-- breakpoint(), debug() and reload, through the real command.
local t = require "harness"

local SCRIPT = [[
fn twice(v) = v * 2
fn scale(m, k) {
    top = m.max(axis=1)
    breakpoint()
    total = twice(k)
    for i in range(2) {
        total += 1
    }
    return top * total
}
fn outer(rows) {
    y = scale(rows, 3)
    return y + 1
}
print(outer(arange(6).reshape(2, 3)))
print("end")
]]

local function run(arguments, ...)
    return t.command(arguments, { stdin = table.concat({ ... }, "\n") .. "\n" })
end

local function debugged(...)
    t.write_file("s.tsr", SCRIPT)
    return run({ "s.tsr" }, ...)
end

-- The line of each place that was shown, in order.
local function stops(result)
    local lines = {}
    for line in ("\n" .. result.out):gmatch("\n[%w.]+:(%d+)") do lines[#lines + 1] = line end
    return table.concat(lines, " ")
end

t.test("step enters calls, next does not, and finish leaves one", function()
    t.equal(stops(debugged("step", "step", "s", "s", "s", "s", "s", "s", "s")), "4 5 1 6 7 7 9 13 16")
    t.equal(stops(debugged("next", "", "", "", "", "", "", "")), "4 5 6 7 7 9 13 16")
    local result = debugged("finish", "continue")
    t.equal(stops(result), "4 13")
    t.contains(result.out, "scale returns [16, 40]\n")
    t.contains(result.out, "[17, 41]\nend\n")
    t.equal(result.status, 0)
    t.equal(stops(debugged("up", "up", "next", "c")), "4 12 15 16")
    t.equal(stops(debugged("until 7", "until", "until 99", "c")), "4 7 9 13")
end)

t.test("code runs among the variables of the chosen call, and can change them", function()
    local result = debugged("k = 10; extra = [v * k for v in top]", "vars().name", "up", "rows.shape", "top",
        "extra", "down 9", "down", "top[0] = 0", "breakpoint()", "debug()", "c")
    t.contains(result.out, '("m", "k", "top")\n')
    t.contains(result.out, "(2, 3)\n[20, 50]\n")
    t.contains(result.out, "no call is further in")
    t.contains(result.out, "[1, 111]\nend")
    t.contains(result.err, "unknown name `top`")
    t.contains(result.err, "open already")
end)

t.test("where, list and help show the way", function()
    local out = debugged("locals()", "up", "where", "list", "up 7", "up", "help", "b 7", "!6 * 7", "vars", "c").out
    t.contains(out, "top   int64  (2,)    16 bytes  [2, 5]\n")
    t.contains(out, "write breakpoint()\n42\n")
    t.contains(out, "> s.tsr:12, in outer\n      y = scale(rows, 3)\n  s.tsr:4, in scale\n")
    t.contains(out, "   11  fn outer(rows) {\n>  12      y = scale(rows, 3)\n")
    t.contains(out, "nothing called this")
    t.contains(out, "continue  c  Run on")
    t.write_file("deep.tsr", "fn f(k) = breakpoint() if k == 0 else f(k - 1)\nf(500)\n")
    t.contains(run({ "deep.tsr" }, "bt", "c").out, "  ... 490 more\n")
end)

t.test("a letter that names a variable shows it", function()
    local result = debugged("c = 7; step = 8; pp = 1", "c", "p step", "p -step", "pp - 2", "up = 3", "up + 1", "cont")
    t.contains(result.out, "7\nnote: c is a variable here, so the command is continue\n8\n-8\n-1\n4\n")
    t.equal(result.status, 0)
end)

t.test("quitting ends a script, even within try, and leaves the REPL open", function()
    t.write_file("q.tsr", 'try(() => breakpoint())\nprint("on")\n')
    for _, result in ipairs { run({ "q.tsr" }, "quit"), t.command({ "q.tsr" }, { stdin = "" }) } do
        t.equal(result.status, 1)
        t.lacks(result.out, "on\n")
    end
    t.equal(run({ "q.tsr" }, "exit(4)").status, 4)
    local result = run({ "-i" }, "x = 5", "x = try(() => breakpoint())", "q", "x")
    t.contains(result.err, "stopped in the debugger")
    t.contains(result.out, "\n5\n")
end)

t.test("functions made before the breakpoint was written are stepped through too", function()
    local result = run({ "-i" }, "fn caller(g, given) = g() + given", "caller(() => 1, 2)",
        "fn inner() { breakpoint(); return 1 }", "caller(inner, 41)", "up", "given", "next", "fn inner() = 2",
        "caller(inner, 5)")
    t.contains(result.out, "in caller\n    fn caller(g, given) = g() + given\n41\ncaller returns 42\n42\n7\n")
    t.write_file("lib.tsr", "fn f(x) {\n    breakpoint()\n}\n")
    t.write_file("main.tsr", 'lib = import("lib.tsr")\nfn g(y) { lib.f(y + 1) }\ng(1)\nprint(2)\n')
    t.equal(stops(run({ "main.tsr" }, "up", "up", "n", "c")), "2 2 3 4")
end)

t.test("Python code shares its variables with the prompt and with closures", function()
    t.write_file("p.py", [[
import pdb
count = 0
def outer():
    items, total = [1], 0
    def add(v):
        nonlocal total
        global count
        total += v
        count += 1
        if v == 1: pdb.set_trace()
    add(1)
    return items, total
print(outer(), count)
]])
    local result = run({ "p.py" }, "total += 10; count = 5", "up", "items.append(2)", "add(100)", "[total]", "c")
    t.contains(result.out, "[111]\n([1, 2], 111) 6\n")
    t.equal(result.err, "")
end)

t.test("the calls that an error ended can be opened, also after a script", function()
    t.write_file("e.tsr", [[
fn spoil(state) {
    state[0] = 7
    return state[len(state)]
}
fn run() {
    mine = zeros(100000)
    mine = spoil(mine)
}
run()
]])
    local result = run({ "-i", "e.tsr" }, "_locals.state[0]", "slip", "debug", "step", "up", "mine[0]",
        "kept = len(mine)", "spoil([1])", "up", "quit", "kept")
    t.contains(result.err, "note: debug() opens that call; or see vars(_locals), _locals.state")
    t.equal(stops(result), "3 7 9")
    t.contains(result.out, "7.0\ne.tsr:3, in spoil\n")
    t.contains(result.out, "none can step")
    t.contains(result.out, "mine = spoil(mine)\n0.0\n")
    t.contains(result.out, "\n100000\n")
    t.contains(run({ "-i" }, "try(() => 1 + None)", "debug()").err, "no call has failed")
    t.contains(run({ "-i", "e.tsr" }, "del _locals", "debug()").err, "no call has failed")
end)

t.test("a compiled loop stops, steps, and takes up what was changed", function()
    t.write_file("hot.tsr", [[
fn rare() {
    breakpoint()
    return 0
}
fn total(count) {
    so_far, rate = 0, 1
    for i in range(count) {
        if i == 500 { breakpoint() }
        if i == 700 { so_far += rare() }
        so_far += rate + i % 1 + i // 5000 + i * i * 0 + (i + 1) % 1
    }
    return so_far
}
print(total(1000))
]])
    local result = t.command({ "--profile", "hot.tsr" }, {
        stdin = "rate = 2\ncontinue\nnext\nnext\nnext\nnext\ni\nrate = 3\ncontinue\n",
        env = { TSR_COMPILE = "always" },
    })
    t.equal(stops(result), "8 2 3 10 8 9")
    t.contains(result.out, "\n701\n1799\n")
    t.contains(result.err, "the loop at line 7 was compiled")
end)

t.test("on a terminal the prompt edits lines, and survives Ctrl-C", function()
    t.write_file("s.tsr", SCRIPT)
    local terminal = t.terminal { "s.tsr" }
    terminal:expect("debug> ")
    terminal:send("\3")
    terminal:expect("debug> ")
    terminal:send("top.dty\t\r")
    terminal:expect("top.dtype")
    terminal:expect("debug> ")
    for _ = 1, 2 do
        terminal:send('if True { print("go" + "ing")\r')
        terminal:expect("...")
        terminal:send("while True { } }\r")
        terminal:expect("going")
        terminal:send("\3")
        terminal:expect("interrupted")
        terminal:expect("debug> ")
    end
    terminal:send("continue\r")
    terminal:expect("end")
    t.equal(terminal:wait(), 0)
end)

t.test("reload runs what has changed, and renews the names that hold it", function()
    local session = t.session()
    t.write_file("u.tsr", "fn f(x) = g(x)\nfn g(x) = x + 1\nrate = 1\n")
    session:run('u = import("u.tsr"); f = u.f; g = u.g; rate = u.rate; boxed = (u.g,)')
    t.contains(session:try("reload()").err, "no file that has run has changed")
    t.write_file("u.tsr", "fn f(x) = g(x) * 2\nfn g(x) = x + 5\nrate = 2\n")
    t.contains(session:try("reload()").err, "running u.tsr again")
    session:gives("(u.f(1), f(1), g(1), u.rate, rate, boxed[0](1))", "(12, 12, 6, 2, 1, 2)")
    t.write_file("u.tsr", "fn f(x) = (\n")
    session:fails("reload()", "never closed")
    session:gives("u.f(1)", "12")
    t.write_file("u.tsr", 'fn f(x) = 0\nprint("ran")\n')
    session:prints('reload("u.tsr").f(1)', "ran\n")
    session:prints("reload(u)", "ran\n")
    session:gives("f(1)", "0")
    os.remove("u.tsr")
    session:run("reload()")
    session:fails("reload(3)", "reload takes a file's path")
    t.write_file("self.tsr", 'reload("self.tsr")\n')
    session:fails('reload("self.tsr")', "is running")
end)

t.test("reload serves Python's imports", function()
    local session = t.session()
    t.write_file("lib.py", "def f(): return [1]\n")
    t.write_file("own.tsr", "fn g() = [1, 2] * 2\n")
    session:run("import lib, own, importlib, math\nfrom lib import f")
    t.write_file("lib.py", "def f(): return [2] * 2\n")
    t.write_file("own.tsr", "k = [1, 3] * 2\nfn g() = k\n")
    session:prints("importlib.reload(lib); reload(own); reload(math); print(lib.f(), f(), own.g())",
        "[2, 2] [2, 2] [2 6]\n")
end)

t.test("reload runs the script of -i again", function()
    t.write_file("r.tsr", 'print("first")\nx = 1 +* 2\n')
    local terminal = t.terminal { "-i", "r.tsr" }
    terminal:expect("tsr> ")
    t.write_file("r.tsr", 'x = 40 + 2\n')
    terminal:send("reload\r")
    terminal:expect("running r.tsr again")
    terminal:send("x\r")
    terminal:expect("42")
    terminal:send("reload\r")
    terminal:expect("no file that has run has changed")
end)
