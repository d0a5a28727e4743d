-- tsr-test cases.lua MODULE [NAME...] runs the case files and the Python programs on the playground's
-- build. What `#=>` has exactly is compared to 1e-12, since libm and Eigen round in their own ways.
local Session = require "session"
local case_file = require "case_file"
local expect = require "expect"
local shell = require "shell"
local suite = require "suite"

local module, names = arg[1], table.move(arg, 2, #arg, 1, {})

-- ---- A session in a process of its own; see session.c

local Remote = {}
Remote.__index = Remote

function Remote:request(text)
    self.requests:write(text:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end) .. "\n"):flush()
    local stack, calls = {}, { }
    function calls.push(value) stack[#stack + 1] = value end
    function calls.set(key) stack[#stack - 1][key], stack[#stack] = stack[#stack], nil end
    assert(load(assert(self.replies:read(), "the interpreter has crashed"), "reply", "t", calls))()
    return stack[1]
end

function Remote:run(code, options) return self:request((options.file or "test.tsr") .. "\n" .. code) end
function Remote:variables() return self:request("").value end

function Remote:close()
    self.requests:close()
    self.replies:close()
    shell.remove_folder(self.folder)
end

local function open_session()
    local folder = shell.make_scratch_folder()
    local pipe = folder .. "/requests"
    assert(os.execute("mkfifo " .. shell.quote(pipe)))
    local server = shell.words { "timeout", "600", "node", "tests/playground/session.js", module }
    local replies = io.popen(server .. " <" .. shell.quote(pipe))
    local remote = setmetatable({ folder = folder, replies = replies, requests = io.open(pipe, "w") }, Remote)
    local session = setmetatable({ native = remote, options = {} }, Session)
    function session:gives(code, expected, tolerance) Session.gives(self, code, expected, tolerance or 1e-12) end
    return session
end

-- ---- The tests

io.stdout:setvbuf("line")

local counts = { passed = 0, failed = 0, skipped = 0 }

-- What cannot hold in the browser, by a part of its code or path.
local EXCUSED = {
    "depth(9999)", "depth(10000)", "down(9999)", "down(10000)", -- Its stack is smaller.
    "randn(50_000).view(uint64)", -- A checksum of the last bits, which are libm's there.
    '.npz"', -- A statement before has said that it could not save this.
    "scripts/experiment.py", -- It imports the file beside it.
}

local function is_lacking(problem) return problem:find("lacks in the browser") end

local function count(place, is_excused, passed, problem)
    local outcome = passed and "passed" or is_excused and "skipped" or "failed"
    counts[outcome] = counts[outcome] + 1
    if outcome == "failed" then print(("FAIL %s\n    %s"):format(place, problem:gsub("\n", "\n    "))) end
end

-- A statement is also skipped if it says what the browser lacks, or needs a name from one that was.
local function run_cases(session, path)
    local unmade = {}
    for _, statement in ipairs(case_file.statements_of(shell.read_file(path))) do
        local passed, problem = pcall(case_file.check, session, statement)
        local is_excused = not passed and not path:find("^tests/playground/") and (is_lacking(problem)
            or suite.matches(statement.code, EXCUSED) or unmade[problem:match("unknown name `(.-)`")])
        local targets = is_excused and statement.code:match("^([%w_, ]+)=") or ""
        for name in targets:gmatch("[%w_]+") do unmade[name] = true end
        if statement.marker or not passed then count(path .. ":" .. statement.line, is_excused, passed, problem) end
    end
end

local function run_program(session, path)
    local passed, problem = pcall(function()
        local _, out = session:run(shell.read_file(path), { file = path })
        expect.equal(out, shell.read_file((path:gsub("py$", "out"))))
    end)
    count(path, not passed and (suite.matches(path, EXCUSED) or is_lacking(problem)), passed, problem)
end

for pattern, run in pairs {
    ["tests/cases/*.tsr"] = run_cases,
    ["tests/playground/*.tsr"] = run_cases,
    ["tests/python/scripts/*.py"] = run_program,
} do
    for _, path in ipairs(shell.files(pattern:match("(.*)/(.*)"))) do
        if suite.matches(path, names) then
            local session <close> = open_session()
            run(session, path)
        end
    end
end
print(("%d passed, %d failed, %d skipped"):format(counts.passed, counts.failed, counts.skipped))
os.exit(counts.failed == 0, true)
