-- tsr --learn: the built-in lessons, checking, progress, and teachers' files.
local t = require "harness"

local PROGRESS = ".local/state/tsr/progress"

local SAMPLE = [[
@lesson-format 1
@title Sample
# Only the teacher sees this.
Some words.
@show twice = v => 2 * v
@show twice([1, 2])
@task Take the
  last two.
@given x = [1, 2, 3]
@given x = [4, 5, 6, 7]
@hint Count from the end.
@hint Use -2.
@answer x[-2:]

More words.
@task Zero the negatives.
@given x = [-1, 2]
@given x = [3, -4, -5]
@answer x[x < 0] = 0
  x

The end.
]]

local function learn(choice, typed, env)
    return t.command({ "--learn", choice }, { stdin = table.concat(typed, "\n") .. "\n", env = env })
end

local function sample(typed, env)
    t.write_file("sample.lesson", SAMPLE)
    return learn("sample.lesson", typed, env)
end

local function count(text, words)
    return select(2, text:gsub(words, ""))
end

-- A lesson whose one task has this answer, on no input.
local function verdict(answer, typed)
    t.write_file("one.lesson", "@lesson-format 1\n@title One\n@task Do.\n@answer " .. answer)
    return learn("one.lesson", { typed, "check" }).out
end

-- Only the lines of an error are left to the terminal to wrap.
local function expect_one_screen(text)
    local rows = 0
    for line in (text .. "\n"):gmatch("(.-)\n") do
        assert(#line <= 80 or line:find("error: ") or line:find("warning: ") or line:find("^hint: "), line)
        rows = rows + math.max(math.ceil(#line / 80), 1)
    end
    assert(rows <= 24, ("%d rows:\n%s"):format(rows, text))
end

local PREDICTIONS = {
    shapes = { "(4, 32)", "3, 3" },
    values = { "[5, 6, 7, 8]", "[10, 10]" },
    tables = { "[1, 19]" },
    gradients = { "[3, 0, 3]" },
}

for number, path in ipairs(t.files(t.root .. "/examples/lessons", "*.lesson")) do
    t.test("solves " .. path:match("[^/]*$"), function()
        local text, answers = t.read_file(path), {}
        local predictions, predicted = PREDICTIONS[path:match("(%l+)%.lesson$")], 0
        for directive, code in text:gsub("\n  ", "; "):gmatch("\n@(%l+)%S* ([^\n]*)") do
            if directive == "predict" then
                predicted = predicted + 1
                answers[#answers + 1] = predictions[predicted]
            elseif directive == "answer" then
                answers[#answers + 1] = code
            end
        end
        local terminal = t.terminal({ "--learn", tostring(number) })
        for _, answer in ipairs(answers) do
            local screen = terminal:expect("answer> ")
            expect_one_screen(screen)
            terminal:send(answer .. "\r")
            terminal:expect("Right.\n")
        end
        terminal:expect(("%d of %d solved"):format(#answers, #answers))
        terminal:expect("lesson> ")
        terminal:send("\4")
        t.equal(terminal:wait(), 0)
        t.equal(count(text, "\n@task"), #answers)
        assert(count(text, "\n@given") >= 2 * #answers - predicted and count(text, "\n@hint") >= #answers)
    end)
end

t.test("a learner goes from the list through a task, and comes back to the next", function()
    local terminal = t.terminal({ "--learn" })
    terminal:expect("Press Enter for lesson 1")
    terminal:expect("lesson> ")
    for _, exchange in ipairs {
        { "\r", "x = [1, 2, 3]" },
        { "x + 1\r", "type check" },
        { "check\r", "    yours:       wanted:\n    [2, 3, 4]    [11, 12, 13]\n" },
        { "hint\r", "Hint: A single number" },
        { "x + y\r", "error:" },
        { "x + \3", "^C" },
        { "x + 10\r", "Task 2 of 3" },
    } do
        terminal:send(exchange[1])
        terminal:expect(exchange[2])
        terminal:expect("answer> ")
    end
    terminal:send("quit\r")
    t.equal(terminal:wait(), 0)
    t.equal(t.read_file(PROGRESS), "tsr-progress 1\n1 tensors\n")

    terminal = t.terminal({ "--learn" })
    t.contains(terminal:expect("lesson> "), "1 of 3")
    terminal:send("\r")
    t.lacks(terminal:expect("Task 2 of 3"), "Task 1")
end)

t.test("Ctrl-C stops an endless answer, which is not run again", function()
    t.write_file("sample.lesson", SAMPLE)
    local terminal = t.terminal({ "--learn", "sample.lesson" })
    terminal:expect("answer> ")
    terminal:send('print("on" + "ward"); n = 0; while True { n = 1 }\r')
    terminal:expect("onward")
    terminal:send("\3")
    terminal:expect("answer> ")
    terminal:send("x[-2:]\r")
    terminal:expect("Right.")
end)

t.test("a file's examples run, and its comments stay hidden", function()
    local result = sample { "x[-2:]", "maximum(x, 0)" }
    t.contains(result.out, "Some words.\ntsr> twice = v => 2 * v\ntsr> twice([1, 2])\n[2, 4]\n")
    t.contains(result.out, "Task 1 of 2: Take the last two.\n    x = [1, 2, 3]\n")
    t.contains(result.out, "The end.\n\nEnd of the lesson: 2 of 2 solved.")
    t.lacks(result.out, "teacher")
    t.equal(result.err, "")
    t.equal(result.status, 0)
end)

t.test("an answer must work on every input", function()
    local result = sample { "x[1:]" }
    t.contains(result.out, "must work for others too:\n    x = [4, 5, 6, 7]\n")
    t.contains(result.out, "The shape should be (2,), but yours is (3,).")
    t.contains(result.out, "[5, 6, 7]    [6, 7]")
    t.contains(sample { "(x * [1, 1, 1])[1:]" }.err, "cannot broadcast")
    t.lacks(sample { "[2, 3]" }.out, "Right.")
end)

t.test("an answer may take several entries, and use the examples' names", function()
    local typed = { "n = len(x)", "oops", "fn tail(v) = v[n - 2:]", "twice(tail(x)) / 2", "x[x < 0] = 0", "x" }
    t.equal(count(sample(typed).out, "Right%."), 2)
end)

t.test("a look or a step is no mistake, and gives nothing away", function()
    local out = sample { "x", "x.shape", "twice", "explain(x[1:])" }.out
    t.lacks(out, "check")
    t.lacks(learn("tables", { "days.rain" }).out, "check")
    out = sample { "len(x)", "x[-1]", "x[::-1]", "x[:2]" }.out:match("Type an answer.*")
    t.equal(count(out, "if that was your answer, type check"), 4)
    for _, secret in ipairs { "Not yet", "wanted", "[2, 3]", "(2,)" } do t.lacks(out, secret) end
end)

t.test("check compares the last value, and leaves the variables alone", function()
    t.contains(sample { "check" }.out, "Type an expression first.")
    t.contains(sample { "x = x[1:]; x[1:]", "y = 1", "check" }.out, "    [3]       [2, 3]\n")
    t.contains(sample { "x[1:]", "check", "print('now', x)" }.out, "now [1, 2, 3]")
end)

t.test("a result that is only assigned or printed is not yet an answer", function()
    local out = sample { "print(x[-2:])", "y = x[:1]", "y", "check" }.out
    t.equal(count(out, "type an expression or a name on its own"), 1)
    t.contains(out, "Not yet. The shape should be (2,), but yours is (1,).")
end)

t.test("an answer may be Python code, which leaves the next task as it was", function()
    local out = sample { "import numpy as np", "np.sum(x)", "np.take(x, [-2, -1])", "[1, 2] * 2",
        "import numpy", "x[x < 0] = 0", "x" }.out
    t.equal(count(out, "Right%."), 2)
    t.contains(out, "[2, 4]\nGo on")
end)

t.test("an answer that was stepped through is checked without stopping", function()
    local out = sample { "fn tail(v) { breakpoint(); return v[-2:] }", "tail(x)", "v", "continue" }.out
    t.contains(out, "[1, 2, 3]\n[2, 3]\nRight.")
end)

t.test("a prediction is written out, and its code cannot be run", function()
    t.write_file("p.lesson", "@lesson-format 2\n@title P\n@task Value?\n@given x = [1, 2]\n@predict x * -10.5\n"
        .. "@task Shape?\n@given m = zeros((5, 6, 7))\n@predict-shape m[0, 0]")
    local out = learn("p.lesson", { "x * -10.5", "print(x * -10.5)", "y = x", "x", "x.dtype", "[1, 2]" }).out
    t.contains(out, "    x = [1, 2]\ntsr> x * -10.5\nType the value")
    t.equal(count(out, "in your head"), 3)
    t.contains(out, "[1, 2]\nint64\nNot yet.")
    t.lacks(out, "21")
    out = learn("p.lesson", { "solution", "[-10.5, -21]", "()", "(7, 1)", "solution", "7" }).out
    t.contains(out, "    [-10.5, -21.0]\nRight.")
    t.contains(out, "m is a float64 tensor of shape (5, 6, 7)")
    t.equal(count(out, "Not yet"), 2)
    t.contains(out, "    (7,)\nRight.")
end)

t.test("whatever solution shows for a prediction is taken", function()
    for _, code in ipairs { "seq([[1], []]) * 2", "float32([1]) / 3", "[nan, -inf] + 1", "1 / (1 + 1j)", "'a' * 2",
        "table(a=['x'], b=[True])", "zeros((0, 2))", "range(3)", "x => x" } do
        t.write_file("p.lesson", "@lesson-format 2\n@title P\n@task Value?\n@predict " .. code)
        local result = learn("p.lesson", { "solution" })
        if result.status == 0 then
            t.contains(learn("p.lesson", { result.out:match("go on%.\n +([^\n]*)") }).out, "Right.", code)
        else
            t.contains(result.err, "cannot be written out")
            assert(code:find("^[zrx]"), code)
        end
    end
end)

t.test("a broken line is shown as it runs, and Up brings it back", function()
    t.write_file("m.lesson", "@lesson-format 2\n@title M\n@task Mend.\n@given x = [1, 2]\n@mend x[0] = 5; x + y\n"
        .. "@answer x[0] = 5; x + 1")
    local terminal = t.terminal({ "--learn", "m.lesson" })
    t.contains(terminal:expect("answer> "), "unknown name `y`")
    terminal:send("\16")
    terminal:expect("x + y")
    terminal:send("\127" .. "1\r")
    terminal:expect("Right.")
    t.contains(learn("m.lesson", { "x" }).out, "quit\n[1, 2]\n")
end)

t.test("again undoes what the learner assigned", function()
    local out = sample { "x = [9, 9]", "x[-2:]", "check", "again", "x[-2:]" }.out
    t.contains(out, "`again` puts them back")
    t.equal(count(out, "Right%."), 1)
end)

t.test("hints come one at a time, then the solution", function()
    t.contains(sample { "hint", "HINT", " hint ", "solution" }.out, "Hint: Count from the end.\nHint: Use -2.\n"
        .. "There are no more hints; `solution` shows an answer.\nHere is one answer. Type it to go on.\n    x[-2:]\n")
end)

t.test("what counts as the same value", function()
    for _, case in ipairs {
        { "[1, 2]", "[1.0, 2.0]", "Right." },
        { "0.3", "0.1 + 0.2", "Right." },
        { "[nan, 1]", "[nan, 1]", "Right." },
        { "(2, 3)", "[2, 3]", "Right." },
        { "([1], 'a')", "([1.0], 'a')", "Right." },
        { "seq([[1], []])", "seq([[1], []])", "Right." },
        { "10000000", "10000001", "The number differs." },
        { "[1, 2]", "[1, 3]", "the values differ" },
        { "[1, 1]", "1", "yours is (), a single number" },
        { "[1, 0]", "[True, False]", "should be int64, but yours is bool" },
        { "float32([1])", "[1.0]", "should be float32" },
        { "seq([[1], [2, 3]])", "seq([[1, 2], [3]])", "other lengths" },
        { "table(a=[0.3], b=['x'])", "table(b=['x'], a=[0.1 + 0.2])", "Right." },
        { "table(a=[1], b=[2])", "table(a=[1], c=[2])", 'Yours lacks "b".' },
        { "table(a=[1])", "table(a=[1], c=[2])", 'It should have no "c".' },
        { "table(a=[1], b=['x'])", "table(a=[1], b=['y'])", 'Look at "b". The values differ.' },
        { "table(a=[1], b=[2])", "table(a=[1, 1], b=[2, 2])", "It should have 1 row, but yours has 2." },
        { "table(a=[1], b=[2])", "1", "It should be a table, but" },
        { "[1, 2]", "sum", "yours is the function sum" },
        { "'a'", "'b'", 'should be the string "a"' },
    } do
        t.contains(verdict(case[1], case[2]), case[3], case[2])
    end
end)

t.test("a skipped task comes back, and a finished lesson starts afresh", function()
    t.contains(sample { "skip", "maximum(x, 0)" }.out, "1 of 2 solved")
    local out = sample { "x[-2:]" }.out
    t.lacks(out, "Task 2")
    t.contains(out, "2 of 2 solved")
    t.contains(sample { "x[-2:]" }.out, "Task 2")
    t.equal(count(t.read_file(PROGRESS), "\n"), 3)
end)

t.test("progress ignores what it does not know, and leaves a later format alone", function()
    learn("slices", {})
    t.write_file(PROGRESS, "tsr-progress 1\n1 slices\nsomething new\n12 masks\n2 sli")
    t.contains(learn("3", { "height[1:] - height[:-1]" }).out, "Right.")
    t.contains(t.read_file(PROGRESS), "\n2 sli\n2 slices\n")
    t.write_file(PROGRESS, "tsr-progress 2\n")
    t.contains(learn("1", { "x + 10" }).err, "progress lasts only for this run")
    t.equal(t.read_file(PROGRESS), "tsr-progress 2\n")
end)

t.test("lessons go on where progress cannot be kept", function()
    local result = sample({ "x[-2:]", "maximum(x, 0)" }, { HOME = "" })
    t.contains(result.out, "2 of 2 solved")
    t.equal(count(result.err, "warning"), 1)
end)

t.test("a lesson as editors save it", function()
    local clean = sample { "skip", "skip" }.out
    t.write_file("sample.lesson", "\xef\xbb\xbf\r\n" .. SAMPLE:gsub("@task", "@Task\t"):gsub("\n", " \r\n"))
    t.equal(learn("sample.lesson", { "skip", "skip" }).out, clean)
end)

t.test("a lesson's text cannot send control codes", function()
    t.write_file("a.lesson", "@lesson-format 1\n@title \27[2J\n\27[2J\n@show 1 # \27[2J\n@task \27[2J\n@answer 1")
    t.lacks(learn("a.lesson", {}).out, "\27")
end)

t.test("a malformed lesson gets an error with its line", function()
    local head, task = "@lesson-format 1\n@title T\n", "@lesson-format 2\n@title T\n@task Do.\n"
    for text, message in pairs {
        [""] = "1: this is not a lesson",
        ["\nx = 1"] = "2: this is not a lesson",
        ["\xff\xfe@\0l\0"] = "1: a lesson must be UTF-8",
        ["@lesson-format 3\n@new"] = "1: this lesson is in format 3",
        [head .. "@task Do.\n@predict 1"] = "4: @predict needs @lesson-format 2",
        [task .. "@given x = 1\n@given x = 2\n@predict x"] = "5: a prediction has only one @given",
        [task .. "@predict-shape 'a'"] = '4: this code gives the string "a", which has no shape',
        [task .. "@mend 1\n@mend 2\n@answer 3"] = "4: a task has one @mend",
        [task .. "@mend 1.0\n@answer 1"] = "4: this code is right for every @given",
        ["@lesson-format one"] = "1: @lesson-format takes a number",
        ["@lesson-format 1\nWords."] = "1: this lesson has no @title",
        [head .. "@title U"] = "3: a lesson has only one @title",
        [head .. "\n@tsak Do."] = "4: unknown directive @tsak",
        [head .. "@task"] = "3: @task has nothing after it",
        [head .. "@task Do.\n@given x = 1"] = "3: this @task has no @answer",
        [head .. "@task Do.\n@task Do more.\n@answer 1"] = "3: this @task has no @answer",
        [head .. "@task Do.\nit well.\n@answer 1"] = "4: prose cannot stand inside a task",
        [head .. "@task Do.\n@answer 1\n@hint Late."] = "5: @hint must follow a @task",
        [head .. "@show [1, 2"] = "3: this code fails",
        [head .. "@show-error 1"] = "3: this code does not fail",
        [head .. "@task Do.\n@given [1]\n@answer 1"] = "4: @given takes only assignments",
        [head .. "@task Do.\n@answer y = 1"] = "4: @answer must end in an expression",
        [head .. "@task A.\n@answer 1\n@task B.\n@given x = [1]\n@given y = 2\n@answer x"] =
            "8: this code fails on the @given of line 7",
    } do
        t.write_file("bad.lesson", text)
        local result = learn("bad.lesson", {})
        t.contains(result.err, "bad.lesson:" .. message, text)
        t.equal(result.out, "")
        t.equal(result.status, 1)
    end
    t.write_file("bad.lesson", head .. ("Words.\n"):rep(200000))
    t.contains(learn("bad.lesson", {}).err, "larger than 1 MB")
    t.contains(learn("absent", {}).err, "absent is neither a lesson file nor")
end)

t.test("the manual's lesson works", function()
    t.write_file("dot.lesson", t.read_file(t.root .. "/docs/teaching.md"):match("```lesson\n(.-)```"))
    t.contains(learn("dot.lesson", { "sum(amounts * prices, axis=1)", "3, 3", "linalg.norm(v)" }).out, "3 of 3 solved")
end)
