-- The command line, exit statuses and streams. What the command does with data files has its own tests.
local t = require "harness"

local function succeeds(arguments, out, options)
    t.equal(t.command(arguments, options), { out = out, err = "", status = 0 })
end

local function refuses(arguments, status, words, options)
    local result = t.command(arguments, options)
    t.equal({ result.out, result.status }, { "", status }, table.concat(arguments, " "))
    t.contains(result.err, words)
end

t.test("-e prints the last value, unless it is None", function()
    succeeds({ "-e", "a = [1, 2]; a / 3" }, "[0.3333333333333333, 0.6666666666666666]\n")
    succeeds({ "-e", "-1" }, "-1\n")
    succeeds({ "-e", "a = 1" }, "")
    succeeds({ "-e", 'print("a")' }, "a\n")
end)

t.test("a script gets every word after its name", function()
    t.write_file("s.tsr", "#!/usr/bin/env tsr\nprint(args)\n")
    succeeds({ "s.tsr" }, "()\n")
    succeeds({ "--threads", "1", "s.tsr", "a", "-e", "--help", "--" }, '("a", "-e", "--help", "--")\n')
    succeeds({ "--", "s.tsr", "-i" }, '("-i",)\n')
    refuses({ "s.tsr", "\255" }, 2, "UTF-8")
end)

t.test("standard input is a script when it is not a terminal", function()
    succeeds({}, "3\n", { stdin = "a = 1\nif a { print(a + 2) }\n" })
    refuses({}, 1, "<stdin>:2:", { stdin = "a = 1\nprint(b)" })
end)

t.test("files load into names, with options on either side", function()
    succeeds({ "-e", 'save("a.npy", [1, 2]); save("b.npy", [10, 20])' }, "")
    succeeds({ "-e", "x + y", "a.npy", "b.npy" }, "[11, 22]\n")
    succeeds({ "left=a.npy", "-e", "left - x", "b.npy" }, "[-9, -18]\n")
    succeeds({ "a.npy", "-e", "x", "--to", "csv" }, "1\n2\n")
    succeeds({ "-i", "w=a.npy" }, "3\n", { stdin = "w.sum()\n" })
    t.equal(t.shell([[cat a.npy | "$TSR" -e 'x * 2' -]]).out, "[2, 4]\n")
    t.contains(t.command({ "a.npy", "--stats" }).out, "1.5")
    t.equal(t.command({ "--diff", "a.npy", "a.npy" }).status, 0)
    t.equal(t.command({ "--diff", "a.npy", "b.npy" }).status, 1)
    t.equal(t.command({ "--diff", "a.npy", "b.npy", "--atol", "20" }).status, 0)
    refuses({ "--diff", "a.npy", "c.npy" }, 2, "c.npy")
    refuses({ "-e", "x", "c.npy" }, 1, "c.npy")
end)

t.test("-i goes on to the REPL, even after an error", function()
    local result = t.command({ "-i", "-e", "a = 2; b" }, { stdin = "if a {\n  a * 3\n}\nc\na + 1\nexit(4)\n1" })
    t.equal({ result.out:match("3\n$"), result.status }, { "3\n", 4 })
    t.contains(result.err, "-e:1:8: error")
end)

t.test("a wrong command line exits with 2", function()
    t.write_file("s.tsr", "")
    t.write_file("blob", "a\0b")
    for words, arguments in pairs {
        ["unknown option --frob"] = { "--frob" },
        ["-e runs code"] = { "-c", "1" },
        ["-e needs a value"] = { "-e" },
        ["only one of"] = { "-e", "1", "--diff" },
        ["two files"] = { "--diff", "a.npy" },
        ["--rtol takes a number"] = { "--diff", "a.npy", "b.npy", "--rtol", "-1" },
        ["go with --diff"] = { "-e", "1", "--atol", "1" },
        ["--stats goes with"] = { "-e", "1", "--stats" },
        ["--to goes with"] = { "--to", "csv", "s.tsr" },
        ["xml"] = { "-e", "print(1)", "--to", "xml" },
        ["NAME=FILE"] = { "a=b.npy" },
        ["from 1 to 1024"] = { "--threads", "0", "-e", "1" },
        ["cannot read gone.tsr"] = { "gone.tsr" },
        ["neither a script nor a data file"] = { "blob" },
        ["cannot read \\x1b"] = { "\27" },
    } do
        refuses(arguments, 2, words)
    end
    refuses({ "-e", "1" }, 2, "TSR_THREADS", { env = { TSR_THREADS = "many" } })
    refuses({ "-e", "1" }, 2, "TSR_SIMD", { env = { TSR_SIMD = "mmx" } })
    succeeds({ "--threads=3", "-e", "1" }, "1\n", { env = { TSR_THREADS = "many", TSR_SIMD = "baseline" } })
end)

t.test("--help fits 80 columns, and --version has a number", function()
    local help = t.command({ "--help" })
    t.equal({ help.status, help.out:match("^usage: tsr"), help.out:match(("[^\n]"):rep(81)) }, { 0, "usage: tsr" })
    assert(t.command({ "--version" }).out:find("^tsr %d+%.%d+%.%d+\n$"))
end)

t.test("an error exits with 1, after the output before it", function()
    local result = t.shell([["$TSR" -e 'print("before"); [1, 2] + [1, 2, 3]' 2>&1]])
    t.equal({ result.out:match("before\n%-e:1:"), result.status }, { "before\n-e:1:", 1 })
    t.lacks(result.out, "\27")
end)

t.test("exit sets the status, and try does not catch it", function()
    t.equal(t.command({ "-e", "r = try(() => exit(3)); print(1)" }), { out = "", err = "", status = 3 })
    t.equal(t.command({ "-e", 'exit("no data")' }), { out = "", err = "no data\n", status = 1 })
    t.equal(t.command({ "-e", "exit(256)" }).status, 1)
end)

t.test("input reads lines until they end", function()
    succeeds({ "-e", '(input("n? "), input())' }, 'n? ("4", "b")\n', { stdin = "4\nb" })
    refuses({ "-e", "input()" }, 1, "ended")
    refuses({ "-e", "input()" }, 1, "UTF-8", { stdin = "\255\n" })
end)

t.test("a closed pipe ends the program quietly, and a full disk does not", function()
    local result = t.shell([[{ "$TSR" -e 'while True { print(1) }'; echo $? >&2; } | head -n 1]])
    t.equal(result, { out = "1\n", err = "0\n", status = 0 })
    result = t.shell([["$TSR" -e 1 >/dev/full]])
    t.equal(result.status, 1)
    t.contains(result.err, "cannot write to standard output")
end)

t.test("Ctrl-C ends a script with its place and the signal's status", function()
    local terminal = t.terminal({ "-e", 'print("started"); while True { pass }' })
    terminal:expect("started")
    terminal:send("\3")
    terminal:expect("interrupted")
    t.equal(terminal:wait(), 130)
end)
