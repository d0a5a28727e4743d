-- The real tsr command, through pipes or on a terminal. It runs in the test's scratch folder, which
-- is also its HOME.
local expect = require "expect"
local native = require "native"
local shell = require "shell"
local suite = require "suite"

local command = { path = os.getenv("TSR") }

-- Generous, since it only ends a test that has already failed.
local PATIENCE_SECONDS = 60

local UNSET = { "NO_COLOR", "COLUMNS", "LINES", "INPUTRC", "TSR_THREADS", "TSR_SIMD", "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME" }

local function environment(variables)
    local words = { "env" }
    for _, name in ipairs(UNSET) do words[#words + 1] = "--unset=" .. name end
    local values = { HOME = native.folder(), TERM = "xterm", LC_ALL = "C.UTF-8", TSR = command.path,
        TSR_COMPILE = "never" }
    for name, value in pairs(variables or {}) do values[name] = value end
    for name, value in pairs(values) do words[#words + 1] = name .. "=" .. value end
    return shell.words(words)
end

-- AddressSanitizer warns once about makecontext, which the interpreter's own stack needs.
local function without_sanitizer_warning(text)
    return (text:gsub("==%d+==WARNING: ASan doesn't fully support makecontext[^\n]*\n", ""))
end

local function refuse_sanitizer_report(text)
    if text:find("ERROR: %a+Sanitizer") or text:find("%.[ch]:%d+:%d+: runtime error") then
        expect.fail("%s", text)
    end
end

-- Runs a line of sh, in which "$TSR" is the command. Options: stdin (text), env (a table).
-- Gives {out, err, status}.
function command.shell(line, options)
    options = options or {}
    local input, errors = shell.write_file(os.tmpname(), options.stdin or ""), os.tmpname()
    local pipe = assert(io.popen(("exec %s timeout %d sh -c %s <%s 2>%s"):format(
        environment(options.env), PATIENCE_SECONDS, shell.quote(line), input, errors)))
    local result = { out = without_sanitizer_warning(pipe:read("a")) }
    local _, ending, number = pipe:close()
    result.status = ending == "signal" and 128 + number or number
    result.err = without_sanitizer_warning(shell.read_file(errors))
    os.remove(input)
    os.remove(errors)
    refuse_sanitizer_report(result.err)
    return result
end

-- Runs tsr with a list of arguments; otherwise as command.shell.
function command.run(arguments, options)
    return command.shell('exec "$TSR" ' .. shell.words(arguments), options)
end

-- Without escape sequences and carriage returns.
function command.plain(text)
    return (text:gsub("\27%[[0-?]*[ -/]*[@-~]", ""):gsub("\r", ""))
end

local Terminal = {}
Terminal.__index = Terminal

-- Starts a line of sh on a pseudo-terminal. Options: columns (80), rows (24), env. The field `raw`
-- holds all output so far, with its escape sequences.
function command.shell_on_terminal(script, options)
    options = options or {}
    local line = ("exec %s sh -c %s"):format(environment(options.env), shell.quote(script))
    local device = native.terminal(line, options.columns or 80, options.rows or 24)
    local terminal = setmetatable({ device = device, raw = "", consumed = 0 }, Terminal)
    suite.defer(function()
        device:close()
        refuse_sanitizer_report(terminal.raw)
    end)
    return terminal
end

-- The same for tsr with a list of arguments.
function command.terminal(arguments, options)
    return command.shell_on_terminal('exec "$TSR" ' .. shell.words(arguments or {}), options)
end

-- Takes in what output comes within `seconds`. False once the output has ended.
function Terminal:pump(seconds)
    local bytes = self.device:read(seconds)
    self.raw = without_sanitizer_warning(self.raw .. (bytes or ""))
    return bytes ~= nil
end

-- Types keys: "\r" is Enter, "\t" Tab, "\3" Ctrl-C, "\4" Ctrl-D and "\27[A" Up.
function Terminal:send(keys)
    for start = 1, #keys, 256 do
        if start > 1 then self:pump(0.01) end
        self.device:write(keys:sub(start, start + 255))
    end
end

-- Waits for plain text after the previous match. Gives the plain output from there through this one.
function Terminal:expect(text)
    local deadline = os.time() + PATIENCE_SECONDS
    repeat
        local unread = command.plain(self.raw):sub(self.consumed + 1)
        local _, finish = unread:find(text, 1, true)
        if finish then
            self.consumed = self.consumed + finish
            return unread:sub(1, finish)
        end
    until os.time() > deadline or not self:pump(1)
    expect.fail("the terminal never showed %q after its last match:\n%s", text,
        command.plain(self.raw):sub(self.consumed + 1))
end

function Terminal:resize(columns, rows)
    self.device:resize(columns, rows)
end

-- Waits for tsr to end, and gives its exit status.
function Terminal:wait()
    local deadline = os.time() + PATIENCE_SECONDS
    while self:pump(1) do
        if os.time() > deadline then expect.fail("tsr did not end:\n%s", command.plain(self.raw)) end
    end
    return self.device:wait()
end

return command
