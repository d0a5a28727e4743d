-- tsr --mark: a folder of answers to one lesson.
local t = require "harness"

local LESSON = [[
@lesson-format 2
@title Week 3
@task Take the last two.
@given x = [1, 2, 3]
@given x = [4, 5, 6, 7]
@answer x[-2:]

@task What shape?
@given m = zeros((2, 3))
@predict-shape m.T

@task Mend the sum.
@given x = [1, 2]
@mend y = x
  y.mean()
@answer x.sum()
]]

local RIGHT = "# Task 1\nx[-2:]\n# Task 2\n(3, 2)\n# Task 3\nsum(x)\n"

local function mark(files, ...)
    t.write_file("week.lesson", LESSON)
    t.shell("mkdir -p in/sub")
    for name, text in pairs(files) do t.write_file("in/" .. name, text) end
    return t.command({ "--mark", "week.lesson", "in", ... })
end

local function row(text)
    return (mark({ ["a.tsr"] = text }).out:match("\na%.tsr +([^\n]*)"):gsub(" +", " "))
end

t.test("each file gets a row, with why an answer is wrong", function()
    local result = mark {
        ["Bo.tsr"] = "# Task 1\nx[1:]\n# Task 3\nsum(y)\n",
        ["ada.tsr"] = RIGHT,
        ["sub/cy.txt"] = "# Task 1\nprint(x[-2:])\n# Task 2\nm.T.shape\n# Task 3\n4",
        ["ada.tsr~"] = "", [".DS_Store"] = "", ["week.lesson"] = LESSON,
    }
    t.equal(result.out, [[
file        task1  task2  task3  total  notes
ada.tsr         1      1      1      3
Bo.tsr          0      0      0      0  1: wrong on input 2; 2: no answer; 3: fails (unknown name `y`)
sub/cy.txt      0      0      0      0  1: ends in no expression; 2: not a value that is written out; 3: wrong
]])
    t.equal(result.status, 0)
end)

t.test("a blank sheet has the tasks and no answers, and can be filled in", function()
    t.write_file("week.lesson", LESSON)
    local sheet = t.command({ "--mark", "week.lesson" }).out
    t.contains(sheet, "# Task 2: What shape?\n#   given:   m = zeros((2, 3))\n#   shape of m.T\n")
    t.lacks(sheet, "x[-2:]")
    t.equal(row(sheet), "0 0 0 0 1: no answer; 2: no answer; 3: no answer")
    t.contains(row(sheet .. "sum(x)"), "0 0 1 1 ")
    t.contains(t.command({ "--mark", "masks" }).out, "# Task 1: Keep the even")
end)

t.test("a sheet as learners write and save it", function()
    local utf16 = "\xff\xfe" .. RIGHT:gsub(".", "%0\0")
    for _, text in ipairs {
        "\xef\xbb\xbf" .. RIGHT:gsub("\n", "\r\n"),
        utf16,
        "## TASK 3: the sum\n# 1 is not a heading here\nsum(x)\n\n#2.\n3, 2  # swapped\n# --- task #1 ---\nx[-2:]",
        "import numpy as np\ndef tail(v):\n    return v[-2:]\n# 1\ntail(x)\n# 2\n(3, 2)\n# 3\nnp.sum(x)",
    } do
        t.contains(row(text), "1 1 1 3", text)
    end
    t.contains(row("x[-2:]"), "0 0 0 0 not marked: it has no line such as # Task 1")
    t.contains(row("PK\3\4\xff\xfe\xfd"), "not marked")
    t.contains(row(RIGHT:rep(30000)), "not marked: it is larger than 1 MB")
end)

t.test("an answer that exits or never ends costs only its own mark", function()
    local unruly = "# 1\nwhile True { }\n# 2\n(3, 2)\n# 3\nexit(0)"
    local out = mark({ ["a.tsr"] = unruly, ["b.tsr"] = RIGHT }, "--to", "csv").out
    t.contains(out, 'a.tsr,0,1,0,1,"1: takes more than 5 s; 3: exits"\nb.tsr,1,1,1,3,')
end)

t.test("a file's name stays text in a spreadsheet and on a terminal", function()
    local out = mark({ ["=1+1.tsr"] = RIGHT, ["\27[2J.tsr"] = "# 1\nerror('\\x1b[2J')" }, "--to", "csv").out
    t.contains(out, "'=1+1.tsr")
    t.lacks(out, "\27")
end)

t.test("a wrong lesson or folder says why", function()
    t.contains(mark({}).err, "there are no files in in")
    t.contains(t.command({ "--mark", "week.lesson", "absent" }).err, "cannot read absent: No such file")
    t.contains(t.command({ "--mark", "absent", "in" }).err, "neither a lesson file nor")
    t.equal(t.command({ "--mark" }).status, 2)
end)
