-- Runs the tests whose file or name contains one of the arguments, or all. Each file gets a process
-- of its own, so that a crash or a hang is one failure among the results.
local shell = require "shell"
local suite = require "suite"

local SECONDS_PER_FILE = 600
local PROGRAMS = { "tests/cases/*.tsr", "tests/python/*.py", "tests/python/scripts/*.py", "examples/*.tsr" }

local function test_files()
    local files = shell.files("tests", "*_test.lua")
    for _, pattern in ipairs(PROGRAMS) do
        local more = shell.files(pattern:match("(.*)/(.*)"))
        table.move(more, 1, #more, #files + 1, files)
    end
    return files
end

-- {file, test name...} for each process. A name that matches no file picks among the Lua tests.
local function jobs_for(names)
    local files, jobs, test_names = test_files(), {}, {}
    for _, name in ipairs(names) do
        if not table.concat(files, "\n"):find(name, 1, true) then test_names[#test_names + 1] = name end
    end
    for _, file in ipairs(files) do
        if suite.matches(file, names) then
            jobs[#jobs + 1] = { file }
        elseif #test_names > 0 and file:find("%.lua$") then
            jobs[#jobs + 1] = { file, table.unpack(test_names) }
        end
    end
    return jobs
end

-- Runs the jobs on all cores. The one at index i leaves its output in logs/i.
local function run_jobs(jobs, logs)
    -- Spinning threads would starve the other tests' processes.
    local xargs <close> = io.popen('OMP_WAIT_POLICY=passive xargs -0 -n 1 -P "$(nproc)" sh -c', "w")
    for i, job in ipairs(jobs) do
        xargs:write(("{ timeout --foreground %d %s tests/harness/run_file.lua %s; echo \"\n@exit $?\"; } >%s 2>&1\0")
            :format(SECONDS_PER_FILE, shell.quote(os.getenv("TSR_HARNESS")), shell.words(job),
                shell.quote(logs .. "/" .. i)))
    end
end

local counts = { pass = 0, fail = 0, skip = 0 }

-- A log is a series of "@EVENT text"; what a test prints, or a crash, follows its "@start".
local function tally(file, log)
    local running
    for event, text in ("\n@start loading\n" .. log):gsub("\n@", "\0"):gmatch("\0(%l+) ([^\0]*)") do
        if event == "start" then
            running = text
            local printed = not text:find("^[^\n]*\n*$") and not text:find("^[^\n]*\n==%d+==WARNING[^\n]*\n*$")
            if printed and log:find("\n@exit 0\n$") then io.write(file, ": ", text) end
        elseif event == "exit" and tonumber(text) ~= 0 then
            counts.fail = counts.fail + 1
            local ending = tonumber(text) == 124 and "timed out" or "died with status " .. tonumber(text)
            print(("FAIL %s: %s: %s"):format(file, ending, running))
        elseif counts[event] then
            counts[event] = counts[event] + 1
            if event ~= "pass" then io.write(event:upper(), " ", file, ": ", text) end
            running = "after " .. text
        end
    end
end

local jobs, logs = jobs_for(arg), shell.make_scratch_folder()
run_jobs(jobs, logs)
for i, job in ipairs(jobs) do tally(job[1], shell.read_file(logs .. "/" .. i)) end
shell.remove_folder(logs)
print(("%d passed, %d failed%s"):format(counts.pass, counts.fail,
    counts.skip > 0 and (", %d skipped"):format(counts.skip) or ""))
os.exit(counts.fail == 0 and counts.pass > 0, true)
