-- Runs a file of tests/cases statement by statement, in every mode. A statement that ends in
--   #=> VALUE   must give that value, with its dtype and shape, and no warning
--   #~> VALUE   likewise, to within 1e-6
--   #! WORDS    must fail with those words in its cause or hint, and change no variable
--   #? WORDS    must run, with those words in a warning
-- and any other must just run. A block's marker goes on its last line.
local native = require "native"
local shell = require "shell"
local suite = require "suite"
local t = require "harness"

-- The sanitizers are slow, so they leave the SIMD levels in between to the Lua tests.
local MODES = t.sanitized and { t.modes[1], t.modes[#t.modes] } or { table.unpack(t.modes) }
table.insert(MODES, { name = "everything compiled", compiles = true })

local function split_marker(line)
    for _, pattern in ipairs { "^(.-)%s+#([=~]>) +(.-)%s*$", "^(.-)%s+#([!?]) +(.-)%s*$" } do
        local code, marker, expected = line:match(pattern)
        if code and not code:find("^%s*#") then return code, marker, expected end
    end
    return line
end

local function indentation(line) return #line:match("^%s*") end

-- An indented block goes on, past empty lines, for as long as the lines are indented.
local function goes_on(code, lines, number)
    if number == #lines then return false end
    local following = number + 1
    while following < #lines and not lines[following]:find("^%s*[^#%s]") do following = following + 1 end
    local word = lines[following]:match("^%s*([%w_]+)")
    if word == "else" or word == "elif" then return true end
    local is_inside = indentation(lines[following]) > indentation(code)
    return native.is_incomplete(is_inside and code:match("^(.*%S)") or code .. "\n")
end

local function statements_of(text)
    local lines, statements, pending = {}, {}, {}
    for line in (text .. "\n"):gmatch("(.-)\n") do lines[#lines + 1] = line end
    for number, line in ipairs(lines) do
        local code, marker, expected = split_marker(line)
        if #pending > 0 or line:find("^%s*[^#%s]") then pending[#pending + 1] = code end
        local whole = table.concat(pending, "\n")
        if #pending > 0 and (marker or not goes_on(whole, lines, number)) then
            statements[#statements + 1] = { line = number, code = whole, marker = marker, expected = expected }
            pending = {}
        end
    end
    return statements
end

local function check(session, statement)
    local code, marker = statement.code, statement.marker
    if not marker then return session:run(code) end
    if marker == "?" then return session:warns(code, statement.expected) end
    if marker ~= "!" then return session:gives(code, statement.expected, marker == "~>" and 1e-6 or nil) end
    local before = session:variables()
    session:fails(code, statement.expected)
    -- A loop keeps the assignments that it finished.
    if not (code:find("^for ") or code:find("^while ")) then session:expect_unchanged(before, code) end
end

local function run(path)
    local statements, failed = statements_of(shell.read_file(path)), {}
    for index, mode in ipairs(MODES) do
        assert(suite.in_scratch_folder(function()
            native.force_compiling(mode.compiles and t.code_cache or nil)
            local session = t.session(mode)
            for _, statement in ipairs(statements) do
                suite.begin(("line %d%s"):format(statement.line, index > 1 and ", with " .. mode.name or ""))
                local passed, problem = pcall(check, session, statement)
                -- A statement counts once: at its first failure, or after its last mode.
                if not failed[statement] and (not passed or statement.marker and index == #MODES) then
                    failed[statement] = not passed
                    suite.finish(passed, problem)
                end
            end
        end))
    end
    native.force_compiling(nil)
end

return { run = run, statements_of = statements_of, check = check }
