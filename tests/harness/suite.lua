-- Runs the tests of one file, each in a scratch folder, and reports them to run.lua on standard output.
local native = require "native"
local shell = require "shell"

local suite = { root = native.folder(), names = {} }

local cleanups

-- Runs `cleanup` when the current test ends. It may fail the test.
function suite.defer(cleanup)
    table.insert(assert(cleanups, "this works only inside a test"), cleanup)
end

function suite.matches(name, names)
    for _, part in ipairs(names) do
        if name:find(part, 1, true) then return true end
    end
    return #names == 0
end

local function report(event, text)
    io.stdout:write("\n@", event, " ", (text:gsub("\n", "\n    ")), "\n"):flush()
end

local SKIP = {}

-- Ends the current test as skipped.
function suite.skip(reason)
    error(setmetatable({ reason = reason }, SKIP))
end

-- Puts the test file's own lines in front of the message, rather than the harness's.
local function with_place(problem)
    if getmetatable(problem) == SKIP then return problem end
    local places = {}
    for place in debug.traceback():gmatch("[%w_]+_test%.lua:%d+:") do places[#places + 1] = place .. " " end
    return table.concat(places) .. (#places > 0 and "\n" or "") .. tostring(problem)
end

-- Runs `body` in a fresh scratch folder, and then what it deferred. Gives what pcall does.
function suite.in_scratch_folder(body)
    local folder = shell.make_scratch_folder()
    assert(native.enter_folder(folder))
    cleanups = {}
    local passed, problem = xpcall(body, with_place)
    for i = #cleanups, 1, -1 do
        local clean, cleanup_problem = pcall(cleanups[i])
        if passed then passed, problem = clean, cleanup_problem end
    end
    cleanups = nil
    assert(native.enter_folder(suite.root))
    shell.remove_folder(folder)
    return passed, problem
end

local running

-- Names what runs next, for its result and in case it crashes.
function suite.begin(name)
    running = name
    report("start", name)
end

-- Counts one result, given as pcall gives it.
function suite.finish(passed, problem)
    if getmetatable(problem) == SKIP then return report("skip", running .. ": " .. problem.reason) end
    report(passed and "pass" or "fail", passed and running or running .. "\n" .. problem)
end

-- Runs `body` now, if the test is among those chosen.
function suite.test(name, body)
    if not suite.matches(name, suite.names) then return end
    suite.begin(name)
    suite.finish(suite.in_scratch_folder(body))
end

return suite
