-- The real REPL, on a pseudo-terminal.
local t = require "harness"

local PROMPT = "tsr> "
local UP, DOWN, CTRL_C, CTRL_D, CTRL_R = "\27[A", "\27[B", "\3", "\4", "\18"
local BACKSPACE = "\127"

local function start(options, arguments)
    local terminal = t.terminal(arguments, options)
    terminal:expect(PROMPT)
    return terminal
end

-- Types the keys and Enter. Gives what is shown before the next prompt, starting with the echo.
local function enter(terminal, keys)
    terminal:send(keys .. "\r")
    return terminal:expect("\n" .. PROMPT):sub(1, -#PROMPT - 1)
end

local function shows(terminal, keys, output)
    t.equal(enter(terminal, keys):sub(-#output - 2), "\n" .. output .. "\n", keys)
end

local function paste(text)
    return "\27[200~" .. text .. "\27[201~"
end

t.test("values show, None does not, and _ is the last one", function()
    local terminal = start()
    shows(terminal, "[1, 2] / 3", "[0.333333, 0.666667]")
    t.equal(enter(terminal, "None"), "None\n")
    shows(terminal, "_ * 3", "[1.0, 2.0]")
    shows(terminal, 'print("open", end="")', "open")
end)

t.test("an entry goes on until it is whole", function()
    local terminal = start()
    t.contains(enter(terminal, "fn twice(x) {\rreturn x *\r\t2\r}"), "\n...      return x *\n...          2\n")
    t.contains(t.read_file(".local/state/tsr/history"), "2\n}\n")
    shows(terminal, "twice([1,\r2])", "[2, 4]")
    terminal:send("(1 +\r")
    terminal:expect("...  ")
    terminal:send(CTRL_D)
    terminal:expect("error")
end)

-- Types each line once its prompt has come, as a person does.
local function type_lines(terminal, lines)
    for i = 1, #lines - 1 do
        terminal:send(lines[i] .. "\r")
        terminal:expect("\n...  ")
        terminal:send("`")
        terminal:expect("`")
        terminal:send(BACKSPACE)
    end
    return enter(terminal, lines[#lines])
end

local SIGN = 'fn sign(x):\n    "Its sign."\n    if x < 0:  # below\n        return -1\n    elif max(x,\n        0):\n'
    .. "        x = 1\n    return x"

t.test("a block after a colon is indented as it is typed, and an empty line ends it", function()
    local terminal = start()
    type_lines(terminal, { "fn sign(x):", '"Its sign."', "if x < 0:  # below", "return -1", "elif max(x,", "0):",
        "x = 1", BACKSPACE .. "return x", "" })
    t.contains(t.read_file(".local/state/tsr/history"), "\n" .. SIGN .. "\n")
    shows(terminal, "(sign(-3), sign(0), sign(3))", "(-1, 0, 1)")
    t.contains(type_lines(terminal, { "if False: print(6 * 6)", "else: print(6 * 7)" }), "\n42\n")
end)

t.test("pasted blocks and transcripts run, whether or not the terminal marks the paste", function()
    local block = "for i in (1, 2):\r    n = i\r\r    if n > 1:\r\r        n *= 21\rprint(n)"
    local transcript = ">>> for i in (1, 2):\r...     n = i\r...\r>>> n\rsome output\r>>> print(n * 21)"
    for _, keys in ipairs { block, paste(block), transcript, paste(transcript) } do
        local terminal = start()
        terminal:send(keys .. "\r")
        t.lacks(terminal:expect("42\n"), "error")
    end
end)

t.test("an error keeps the variables, and those of the failed call", function()
    local terminal = start()
    enter(terminal, "a = [1, 2, 3]; fn f(v) { part = v[:2]; return part + v }")
    local report = enter(terminal, "a = f(a)")
    t.contains(report, "cannot broadcast (2,) with (3,)")
    t.contains(report, "vars(_locals)")
    shows(terminal, "(a, _locals.part)", "([1, 2, 3], [1, 2])")
    t.contains(enter(terminal, "vars(_locals)"), "part  int64  (2,)")
end)

t.test("Tab completes names, functions after a dot, keys, keywords and paths", function()
    t.write_file("numbers.csv", "1,2\n3,4\n")
    local terminal = start()
    enter(terminal, 'weights = [1, 2]; d = {"alpha": {"beta": 7}, "two words": 8}; fn mine(x, scale=1) = x * scale')
    shows(terminal, "weig\t", "[1, 2]")
    shows(terminal, "concaten\t([weights, weights])", "[1, 2, 1, 2]")
    shows(terminal, "weights.count_nonz\t()", "2")
    shows(terminal, "(weights + 1).shap\t", "(2,)")
    shows(terminal, "d.al\t.\t", "7")
    shows(terminal, 'd["two w\t]', "8")
    shows(terminal, 'd["alpha"].b\t', "7")
    shows(terminal, "weights.sum(keepd\tTrue)", "[3]")
    shows(terminal, "mine(2,\rscale\t3)", "6")
    shows(terminal, 'load("numb\t).shape', "(2, 2)")
    shows(terminal, "linalg.in\t([[2.0]])", "[[0.5]]")
    shows(terminal, "linalg.norm([3, 4], keepd\tTrue)", "[5.0]")
    terminal:send("zeros\t")
    terminal:expect("zeros_like")
    terminal:send("\21weights.\t")
    t.lacks(terminal:expect("reshape"), "arccos")
    terminal:send("\21a = \t")
    terminal:expect("more; type a little further\n" .. PROMPT .. "a = ")
end)

t.test("history persists, recalls several lines whole, and is searchable", function()
    local first = start()
    enter(first, '"needle".upper()')
    enter(first, "[40,\r2].sum()")
    first:send(CTRL_D)
    t.equal(first:wait(), 0)
    local second = start()
    shows(second, UP, "42")
    shows(second, '"n' .. UP, '"NEEDLE"')
    shows(second, "7" .. UP .. DOWN, "7")
    shows(second, UP .. UP .. DOWN .. DOWN .. "8", "8")
    second:send(CTRL_R .. "eedl\r")
    second:expect('"NEEDLE"')
    t.equal(t.shell("stat -c %a .local/state/tsr/history").out, "600\n")
end)

t.test("history gives back any entry as it was", function()
    local entry = 'len("""\n#1 note\n\n#1700000000\n##1700000000\n  """)'
    local first = start()
    shows(first, paste(entry), "37")
    first:send(CTRL_D)
    first:wait()
    shows(start(), UP, "37")
end)

t.test("history files of Readline's own making open, and a long one is cut", function()
    t.shell("mkdir -p .local/state/tsr")
    local records = { "1 + 1\n" }
    for i = 1, 10000 do records[#records + 1] = ("#1700000000\n%d\n"):format(i) end
    t.write_file(".local/state/tsr/history", table.concat(records) .. "#1700000001\n[1,\n#1 note\n2]\n")
    shows(start(), UP, "[1, 2]")
    t.equal(select(2, t.read_file(".local/state/tsr/history"):gsub("#%d%d+\n", "")), 5000)
    shows(start(), UP .. UP, "10000")
end)

t.test("the REPL works with no home to keep its history in", function()
    local terminal = start({ env = { HOME = t.write_file("plain-file", "") } })
    enter(terminal, "6 * 7")
    shows(terminal, UP, "42")
end)

t.test("a paste runs, also one of a transcript", function()
    local terminal = start()
    shows(terminal, paste("a = 0\rif a {\r\tb = 1\r}\r\relse {\r\tb = 2\r}\rb * 21"), "42")
    terminal:send(paste("tsr> c = [1,\r...  2]\rtsr> c\r[1, 2]\rtsr> c * 50") .. "\r")
    terminal:expect("[50, 100]")
end)

t.test(".inputrc is honoured", function()
    t.write_file(".inputrc", '$if tsr\n"\\C-o": "6 * 7"\n$endif\n')
    shows(start(), "\15", "42")
end)

t.test("Ctrl-C drops the line, or the whole entry", function()
    local terminal = start()
    enter(terminal, "a = 1")
    for _, keys in ipairs { "a = 22", "if True {\ra = 22", CTRL_R .. "\27[200~22\27[201~" } do
        terminal:send(keys)
        terminal:expect("22")
        terminal:send(CTRL_C)
        terminal:expect("^C\n" .. PROMPT)
        shows(terminal, "a", "1")
    end
end)

t.test("Ctrl-C stops a loop, one large operation or input, and keeps the variables", function()
    local terminal = start()
    enter(terminal, "a = 1")
    for _, code in ipairs { "while True { pass }", "a = sin(broadcast_to([1.0, 2.0], (10 ** 11, 2))).sum()" } do
        terminal:send('print("go" + "ing"); ' .. code .. "\r")
        terminal:expect("going")
        terminal:send(CTRL_C)
        t.contains(terminal:expect(PROMPT), "interrupted")
        shows(terminal, "a", "1")
    end
    terminal:send('a = input("na" + "me? ")\r')
    terminal:expect("name? ")
    terminal:send(CTRL_C)
    t.contains(terminal:expect(PROMPT), "interrupted")
    shows(terminal, "input()\rtyped", '"typed"')
end)

t.test("Ctrl-C stops a large fill, copy or join part-way", function()
    local session = t.session()
    session:run("row = broadcast_to([1.0, 2.0], (3 * 10 ** 7, 2))")
    for _, code in ipairs { "ones(6 * 10 ** 7)", "row.copy()", "concatenate([row])", '("a" * 10 ** 7).upper()' } do
        t.equal(session:try("len(" .. code .. ")", { interrupt_after = 2 }).error.kind, "interrupted", code)
    end
end)

t.test("Ctrl-D, exit and quit leave", function()
    for keys, status in pairs { [CTRL_D] = 0, ["exit\r"] = 0, ["quit()\r"] = 0, ["exit(3)\r"] = 3 } do
        local terminal = start()
        terminal:send(keys)
        t.equal(terminal:wait(), status)
    end
end)

t.test("Ctrl-D inside an open block ends the entry, and elsewhere deletes", function()
    local terminal = start()
    terminal:send("if True {\r" .. CTRL_D)
    terminal:expect("error")
    terminal:expect("tsr> ")
    t.contains(enter(terminal, "91 + 2\1" .. CTRL_D), "\n3")
end)

t.test("help has an overview, pages and a search", function()
    local terminal = start()
    t.contains(enter(terminal, "help"), 'help("word")')
    for _, keys in ipairs { "help(where)", "?where", "where?", 'help("where")' } do
        local page = enter(terminal, keys)
        t.contains(page, "Example: ")
        t.contains(page, "Unlike NumPy")
    end
    enter(terminal, "x = [1]")
    for keys, words in pairs { ["x.cumsum?"] = "cumsum(a,", ["?np.nditer"] = "Not in tsr", ["?if"] = "in braces",
        ["?linalg.inv"] = "inverse", ["?linalg"] = "linalg.det", ["? x"] = "int64 tensor", ["?"] = "Ctrl-D" } do
        t.contains(enter(terminal, keys), words)
    end
    t.contains(enter(terminal, 'help("white space")'), "rstrip")
    t.contains(enter(terminal, 'fn f(a, b=2) { "Adds up."; return a + b }; help(f)'), "f(a, b=2)\n    Adds up.")
end)

t.test("vars lists the variables, and time times an expression", function()
    local terminal = start()
    enter(terminal, 'w = zeros((1000, 500), dtype=float32); label = "run 1"')
    local listing = enter(terminal, "vars()")
    assert(listing:find("\nw +float32 +%(1000, 500%) +2 MB"), listing)
    assert(listing:find('\nlabel +str +"run 1"'), listing)
    local timing = enter(terminal, "time(w.sum() + 7)")
    assert(timing:find("\n[%d.]+ %S*s, .*\nfloat32%(7.0%)\n$"), timing)
end)

t.test("values fit the window as it is now", function()
    local terminal = start()
    t.lacks(enter(terminal, "arange(30).reshape(2, 15)"), "...")
    terminal:resize(40, 24)
    terminal:send("_\r")
    terminal:expect("...")
end)

t.test("a long error breaks between words", function()
    t.contains(enter(start({ columns = 40 }), 'error("word " * 9)'), "word word word\n      word word")
end)

t.test("colour is off under NO_COLOR and on a dumb terminal", function()
    for _, env in ipairs { {}, { NO_COLOR = "1" }, { TERM = "dumb" } } do
        local terminal = start({ env = env })
        enter(terminal, "[nan, inf]; unknown")
        t.equal(terminal.raw:find("\27%[[%d;]*m") ~= nil, next(env) == nil)
    end
end)

t.test("the prompt comes after data on a pipe, and back after Ctrl-Z", function()
    local terminal = require("command").shell_on_terminal([[echo 1,2 | "$TSR" -i -]])
    terminal:expect(PROMPT)
    shows(terminal, "x.sum()", "3")
    terminal = require("command").shell_on_terminal([[set -m; "$TSR"; echo stopped; fg]])
    terminal:expect(PROMPT)
    terminal:send("6 *")
    terminal:expect("6 *")
    terminal:send("\26")
    terminal:expect("stopped")
    terminal:expect(PROMPT .. "6 *")
    shows(terminal, " 7", "42")
end)

t.test("-i gives the prompt after a script, with its variables", function()
    shows(start({}, { "-i", t.write_file("s.tsr", "n = len(args)"), "a", "b" }), "n", "2")
end)
