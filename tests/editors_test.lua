-- The highlighting of lang/editors/, in Vim and in VS Code's tokenizer. ./dev editors installs those.
local shell = require "shell"
local t = require "harness"

-- Under each line are its classes: keyword, value, type, function, number, comment, string, escape.
local SAMPLE = [==[
fn norm2(x, eps=1e-8) = sqrt(x @ x) if x is not None else nan  # it's "so"
kk fffff        nnnn                kk   kk kkk vvvv kkkk vvv  ccccccccccc
for x1 in float32([0xff, 1_000, .5, 2j, 3.]) { assert x1.pi < t.float32 }
kkk    kk ttttttt  nnnn  nnnnn  nn  nn  nn     kkkkkk
lambda = 2 * lambda if fn else import("a#b"); f = lambda x: x
         n          kk    kkkk        sssss       kkkkkk
from numpy import linalg as la
kkkk       kkkkkk        kk
s = 'a\n\'' + r"\d\"" + "{x}" + u'' + "open
    sseeees   sssssss   sssss   sss   sssss
f"{{a}} {x[1:2]!r:>{n}} {"b" if {1: 2}[1] else 3:.2f}\t" + 1
sseeseese  n n sssse eesesss kk  n  n  n  kkkk nsssseees   n
"""one "line"
sssssssssssss
if two""" or True
sssssssss kk vvvv
]==]

local function grammar_of(file)
    return shell.quote(t.root .. "/lang/editors/" .. file)
end

local function checker(file)
    return shell.quote(t.root .. "/tests/editors/" .. file)
end

local editors = {
    Vim = ("vim -es -N -u NONE -i NONE --cmd 'let &rtp ..= \",\" .. $VIM_FILES' -c 'syntax on' -c edit -S %s a.tsr")
        :format(checker "classes.vim"),
    TextMate = ("node %s %s a.tsr"):format(checker "classes.js", grammar_of "textmate/tsr.tmLanguage.json"),
}

local function classes_in(editor, source)
    if not os.getenv("TSR_EDITORS") then t.skip("./dev editors runs this") end
    t.write_file("a.tsr", source)
    local result = t.shell(editors[editor], { env = { VIM_FILES = t.root .. "/lang/editors/vim" } })
    t.equal(result.err .. result.status, "0")
    return (t.read_file("a.tsr"):gsub(" +\n", "\n"))
end

for editor in pairs(editors) do
    t.test(editor .. " tells the parts of a program apart", function()
        t.equal(classes_in(editor, (SAMPLE:gsub("(.-\n).-\n", "%1"))), (SAMPLE:gsub(".-\n(.-\n)", "%1")))
    end)

    t.test(editor .. " is not left inside a string by any example", function()
        local source = ""
        for _, path in ipairs(t.files(t.root .. "/examples", "*.tsr")) do
            source = source .. t.read_file(path) .. "while\n"
        end
        local classes = classes_in(editor, source):gmatch("(.-)\n")
        for line in source:gmatch("(.-)\n") do
            local found = classes()
            if line == "while" then t.equal(found, "kkkkk") end
        end
    end)
end

t.test("both grammars have every reserved word", function()
    local count = 0
    for word in t.read_file(t.root .. "/lang/token.c"):gmatch('{"(%a+)", TOKEN_') do
        for _, file in ipairs { "vim/syntax/tsr.vim", "textmate/tsr.tmLanguage.json" } do
            assert(t.read_file(t.root .. "/lang/editors/" .. file):find("%f[%a]" .. word .. "%f[%A]"), word)
        end
        count = count + 1
    end
    assert(count >= 19, "the lexer's words were not found")
end)
