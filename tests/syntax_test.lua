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

-- Indentation

prints("indented blocks", [[
fn sign(x):
    "Its sign."
    if x < 0:
        return -1

    # A comment is at no level.
  # Nor is this one.
    elif x == 0: return 0
    else:
        return (
1)
for x in (-5, 0, 5): y = sign(x); print(y, end=" ")
print(
)]], "-1 0 1 ")
prints("an else goes with the if above it", "if False:\n  if True: print(1)\nelse: print(2)", "2")
prints("braces and colons mix",
    "fn f(x) {\n  if x: return 1\n  while True:\n    if not x {\nreturn 2\n    } }\nprint(f(True), f(False))", "1 2")
prints("tabs, and a block at the end of the text", "if True:\n\tif True:\n\t\tprint(1 + \\\n2)", "3")
prints("a snippet that is indented as a whole", "    x = 1\n    if x:\n        x = 2\n    print(x)", "2")
prints("indentation means nothing at the top of tsr code", "x = 1\n    y = 2\n  print(x + y)", "3")
fails("no block after a colon", "if True:\nx = 1\n", ":1:8: error: an indented block must follow")
fails("too much indentation", "if True:\n  x = 1\n    y = 2\n", ":3:5: error: this line is indented")
fails("a line under a block of one line", "if True: x = 1\n  y = 2\n", ":2:3: error: this line is indented")
fails("indentation at the top of Python code", "import math\n  x = 1\n", ":2:3: error: this line is indented")
fails("indentation between two levels", "if True:\n    x = 1\n  y = 2\n", ":3:3: error: this line's indentation")
fails("a tab under spaces", "if True:\n        x = 1\n\ty = 2\n", ":3:2: error: the indentation mixes tabs")
fails("an else inside its block", "if True:\n  x = 1\n  else:\n  x = 2\n", ":3:3: error: this 'else' has no 'if'")
fails("an open bracket in a block", "if True:\n  x = max(1,\ny = 2\n", ":2:10: error: this '(' is never closed")
fails("a class after a decorator", "print(1)\n@dataclass\nclass A:\n  x: int\n", ":3:1: error: tsr has no 'class'")
fails("a decorator on a fn", "@jit\nfn f() = 1\n", "f = g(f)")
prints("500 blocks after colons", ("if True: "):rep(500) .. "x = 1\nprint(x)", "1")
fails("501 blocks after colons", ("if True: "):rep(501) .. "x = 1", "500 deep")
fails("a long row of lambdas", "f = " .. ("lambda: "):rep(100000) .. "1", "deep")
fails("a long row of managers", "with " .. ("a, "):rep(100000) .. "a: pass", "deep")

-- Transcripts

prints("a transcript's prompts and output", [[
    >>> n = 0
    >>> for i in range(3):
    ...     n += i
    ...
    It isn't code (nor is this,
    ...
    >>> s = """a
    ... b"""
    >>> n = max(n,
    ...         2,
                1) + \
    ... len(s)
    >>> print(n)
    7]], "6")
fails("a place in a transcript", ">>> x = 1\n1\n>>> y = * * 2\n", ":3:9: error:")
prints("a prompt in a string is text", 's = """\n>>> a\n... b"""\nprint(len(s))', "12")

t.test("which texts a REPL reads on after", function()
    local is_incomplete = require("native").is_incomplete
    for _, code in ipairs { "if c:", "if c:\n  x", "if c: x", "def f():\n  x\n  # note", "@jit", "if c:\n  x +\n",
        "fn f() {\n  if c:\n    x\n", ">>> for x in y:\n...     x", "for x in y:\n  f(x)[0] = 1" } do
        assert(is_incomplete(code), code)
    end
    for _, code in ipairs { "if c:\n", "if c:\n  x\n", "if c:\n  x\n  ", "if c:\n  x\ny", "for x in y: x", "if c { x }",
        ">>> for x in y:\n...     x\n...", ">>> for x in y:\n...     x\n1", "if c:\n  x y" } do
        assert(not is_incomplete(code), code)
    end
end)
