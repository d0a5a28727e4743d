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
    return learn("one.lesson", { typed }).out
end

-- Only the lines of an error are left to the terminal to wrap.
local function expect_one_screen(text)
    local rows = 0
    for line in (text .. "\n"):gmatch("(.-)\n") do
        assert(#line <= 80 or line:find("error: ") or line:find("^hint: "), line)
        rows = rows + math.max(math.ceil(#line / 80), 1)
    end
    assert(rows <= 24, ("%d rows:\n%s"):format(rows, text))
end

for number, path in ipairs(t.files(t.root .. "/examples/lessons", "*.lesson")) do
    t.test("solves " .. path:match("[^/]*$"), function()
        local text, answers = t.read_file(path), {}
        for answer in text:gsub("\n  ", "; "):gmatch("\n@answer ([^\n]*)") do answers[#answers + 1] = answer end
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
        assert(count(text, "\n@given") >= 2 * #answers and count(text, "\n@hint") >= #answers)
    end)
end

t.test("a learner goes from the list through a task, and comes back to the next", function()
    local terminal = t.terminal({ "--learn" })
    terminal:expect("Press Enter for lesson 1")
    terminal:expect("lesson> ")
    for _, exchange in ipairs {
        { "\r", "x = [1, 2, 3]" },
        { "x + 1\r", "    yours:       wanted:\n    [2, 3, 4]    [11, 12, 13]\n" },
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

t.test("looking is no mistake, and checking leaves the variables alone", function()
    local out = sample { "x", "explain(x[1:])" }.out
    t.lacks(out, "Not yet")
    t.contains(sample { "x[1:]", "print('now', x)" }.out, "now [1, 2, 3]")
end)

t.test("a result that is only assigned or printed is not yet an answer", function()
    local out = sample { "print(x[-2:])", "y = x[:1]", "y" }.out
    t.equal(count(out, "type an expression or a name on its own"), 1)
    t.contains(out, "Not yet. The shape should be (2,), but yours is (1,).")
end)

t.test("again undoes what the learner assigned", function()
    local out = sample { "x = [9, 9]", "x[-2:]", "again", "x[-2:]" }.out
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
    local head = "@lesson-format 1\n@title T\n"
    for text, message in pairs {
        [""] = "1: this is not a lesson",
        ["\nx = 1"] = "2: this is not a lesson",
        ["\xff\xfe@\0l\0"] = "1: a lesson must be UTF-8",
        ["@lesson-format 2\n@new"] = "1: this lesson is in format 2",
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
    t.contains(learn("dot.lesson", { "sum(amounts * prices, axis=1)" }).out, "1 of 1 solved")
end)
