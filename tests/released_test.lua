-- What each release promised still holds. tests/released/COMMIT/ has its inputs, which never change.
local case_file = require "case_file"
local shell = require "shell"
local t = require "harness"
local values = require "values"

local function releases()
    local listing <close> = assert(io.popen("ls " .. shell.quote(t.root .. "/tests/released")))
    return listing:read("a"):gmatch("%S+")
end

local function for_each_file(release, part, pattern, check)
    local folder = ("%s/tests/released/%s/"):format(t.root, release)
    local paths = t.files(folder .. part, pattern)
    assert(#paths > 0, folder .. part .. " has no " .. pattern)
    for _, path in ipairs(paths) do
        t.test(release .. ": " .. path:sub(#folder + 1), function()
            t.equal(t.shell(("cp %s/* ."):format(shell.quote(folder .. "stored"))).status, 0)
            check(path)
        end)
    end
end

-- An error or a warning was no promise, and neither was the lack of a warning.
local function check_statement(session, statement)
    if statement.marker == "!" then return end
    local got = session:run(statement.code)
    if not statement.marker or statement.marker == "?" then return end
    local wanted = session:run(statement.expected)
    if values.same(got, wanted, statement.marker == "~>" and 1e-6 or nil) then return end
    error(("%s\nexpected %s\n     got %s"):format(statement.code, values.show(wanted), values.show(got)), 0)
end

local function check_cases(path)
    local session, problems = t.session(), {}
    for _, statement in ipairs(case_file.statements_of(t.read_file(path))) do
        local passed, problem = pcall(check_statement, session, statement)
        if not passed then problems[#problems + 1] = ("line %d: %s"):format(statement.line, problem) end
    end
    assert(#problems == 0, table.concat(problems, "\n"))
end

local function check_example(path)
    local result = t.command { path }
    t.equal(result.status, 0, result.err)
end

-- A lesson runs all its code before it shows anything. Each task then takes its own answer.
local function check_lesson(path)
    local answers = {}
    local unfolded = t.read_file(path):gsub("\n +", "; ")
    for answer in unfolded:gmatch("\n@answer ([^\n]*)") do answers[#answers + 1] = answer end
    local result = t.command({ "--learn", path }, { stdin = table.concat(answers, "\n") .. "\n" })
    t.equal(select(2, result.out:gsub("Right%.", "")), #answers, result.out .. result.err)
end

local function check_progress(path)
    t.shell("mkdir -p .local/state/tsr && cp progress .local/state/tsr/")
    local solved = 0
    for count in t.command({ "--learn" }, { stdin = "" }).out:gmatch("(%d+) of %d+") do solved = solved + count end
    t.equal(solved, select(2, t.read_file(path):gsub("\n%d", "")))
end

for release in releases() do
    for_each_file(release, "cases", "*.tsr", check_cases)
    for_each_file(release, "examples", "*.tsr", check_example)
    for_each_file(release, "lessons", "*.lesson", check_lesson)
    for_each_file(release, "stored", "progress", check_progress)
end
