-- What case files cannot hold: encodings, the places of errors, and very deep or long source.
local command = require "command"
local expect = require "expect"
local shell = require "shell"
local t = require "harness"

local function run(source)
    local path = shell.write_file(os.tmpname(), source)
    local result = command.run { path }
    os.remove(path)
    return result
end

local function prints(name, source, output)
    t.test(name, function()
        local result = run(source)
        expect.equal(result.err, "")
        expect.equal(result.out, output .. "\n")
    end)
end

local function fails(name, source, words)
    t.test(name, function()
        local result = run(source)
        expect.equal(result.status, 1)
        expect.contains(result.err, words)
    end)
end

local function nested(open, inside, close, depth)
    return open:rep(depth) .. inside .. close:rep(depth)
end

prints("a byte order mark, a #! line and CRLF",
    '\xEF\xBB\xBF#!/usr/bin/tsr\r\nx = """a\r\nb"""\r\nprint(len(x) + \\\r\n1)\r\n', "4")
fails("Latin-1", 'x = 1\ny = "\xE9"\n', ":2:6: error: the source is not UTF-8")
fails("an overlong encoding", '"\xC0\xAF"', ":1:2: error: the source is not UTF-8")

t.test("a NUL byte", function()
    t.session():fails("x = 1\0", "NUL")
    expect.contains(run("x = 1\0").err, "neither a script nor a data file")
end)

fails("columns count characters", 'größe = "é" 2', ":1:13: error: unexpected '2'")
fails("a place in an f-string", 'x = f"""a\n{1 + * 2}"""', ":2:6: error: unexpected '*'")
fails("an open bracket is blamed, not the next line", "x = max(1, 2\ny = 3\n",
    ":1:8: error: this '(' is never closed")
fails("a comma missing between lines", "x = [1\n2]\n", ":2:1: error: a comma")
fails("a closer that comes too soon", "(1 +\n)", ":2:1: error: unexpected ')'")
fails("an open block", "x = 1\nif x {\n  x = 2\n", ":2:6: error: this '{' is never closed")
fails("an open string", 'x = 1\ny = """a\nb\n', ":2:5: error: this string is never closed")
fails("a last operator", "x = 1 +\n\n", ":1:7: error: something must follow this '+'")
fails("i++ does not join the next line", "i = 0\ni++\nprint(i)\n", "i += 1")

prints("500 parentheses", "x = " .. nested("(", "1", ")", 500) .. "\nprint(x)", "1")
prints("500 blocks", nested("if True {", "x = 1", "}", 500) .. "\nprint(x)", "1")
fails("501 parentheses", nested("(", "1", ")", 501), "500 deep")
fails("a long row of signs", ("-"):rep(100000) .. "1", "deep")
fails("a long row of terms", ("1 + "):rep(100000) .. "1", "deep")

prints("a long literal", "print(sum([" .. ("2,"):rep(100000) .. "]))", "200000")
prints("a long script", "n = 0\n" .. ("n += 1\n"):rep(20000) .. "print(n)", "20000")
prints("a long row of branches",
    "if False { }" .. ("\nelif False { }"):rep(2000) .. "\nelse { print(1) }", "1")
