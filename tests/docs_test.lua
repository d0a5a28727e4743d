-- Runs the code and the transcripts of the manual. docs/development.md explains the kinds of block.
local case_file = require "case_file"
local command = require "command"
local native = require "native"
local t = require "harness"

local PROMPT, CONTINUATION, SHELL_PROMPT, ANYTHING = "tsr> ", "...  ", "$ ", "…"
local DEFINE_TSR = 'tsr() { "$TSR" "$@"; }\n'
local PLAIN = { env = { NO_COLOR = "1" } }
local REWRITING = os.getenv("TSR_WRITE_DOCS")

local function lines_of(text)
    local lines = {}
    for line in text:gsub("[^\n]$", "%0\n"):gmatch("(.-)\n") do lines[#lines + 1] = line end
    return lines
end

local function after(line, prefix)
    return line and (line .. " "):sub(1, #prefix) == prefix and line:sub(#prefix + 1) or nil
end

-- Each is {kind, first, last}, where the numbers are those of the lines inside it.
local function blocks_of(lines)
    local blocks, open = {}, nil
    for number, line in ipairs(lines) do
        if open and line == open.closer then
            open.last, open = number - 1, nil
        elseif not open and (line:find("^```") or line == "<!-- setup") then
            local language = line:match("^```(.*)")
            open = { kind = language or "setup", first = number + 1, closer = language and "```" or "-->" }
            blocks[#blocks + 1] = open
        end
    end
    assert(not open, "a block is not closed")
    return blocks
end

-- What is typed at each prompt of a transcript, and the lines first..last that it must show.
local function exchanges_of(lines, block)
    local exchanges = {}
    for number = block.first, block.last do
        local line, latest = lines[number], exchanges[#exchanges]
        local entry, script = after(line, PROMPT), after(line, SHELL_PROMPT)
        if entry or script then
            exchanges[#exchanges + 1] = { entry = entry, script = script, first = number + 1, last = number }
        elseif assert(latest, "a transcript starts at a prompt").first == number and latest.entry
            and after(line, CONTINUATION) and native.is_incomplete(latest.entry) then
            latest.entry = latest.entry .. "\n" .. after(line, CONTINUATION)
            latest.first, latest.last = number + 1, number
        else
            latest.last = number
        end
    end
    return exchanges
end

local function trimmed(lines)
    local result = {}
    for i, line in ipairs(lines) do result[i] = line:gsub(" +$", "") end
    while result[#result] == "" do result[#result] = nil end
    return result
end

local function matches(shown, expected, i, j)
    if j > #expected then return i > #shown end
    if expected[j] == ANYTHING then
        return matches(shown, expected, i, j + 1) or (i <= #shown and matches(shown, expected, i + 1, j))
    end
    local pattern = "^" .. expected[j]:gsub("%p", "%%%0"):gsub(ANYTHING, ".*") .. "$"
    return i <= #shown and shown[i]:find(pattern) and matches(shown, expected, i + 1, j + 1)
end

local function shown_by_shell(script)
    local terminal = command.shell_on_terminal(DEFINE_TSR .. script, PLAIN)
    terminal:wait()
    -- A progress line is drawn over, and then erased.
    return command.plain(terminal.raw:gsub("\r[^\n]*\27%[K", ""))
end

local function shown_by_repl(page, entry)
    if not page.repl then
        page.repl = t.terminal({}, PLAIN)
        page.repl:expect(PROMPT)
    end
    local start = #page.repl.raw
    page.repl:send("\27[200~" .. entry .. "\27[201~\r")
    page.repl:expect("\n" .. PROMPT)
    -- Readline leaves the mode for pasting when it has the entry, and enters it again to prompt.
    return command.plain(page.repl.raw:sub(start + 1):match("\27%[%?2004l(.*)\27%[%?2004h"))
end

local run = {}

function run.setup(_, _, text)
    local result = t.shell("set -e; " .. DEFINE_TSR .. text)
    assert(result.status == 0, result.err)
end

function run.tsr(page, _, text)
    page.session = page.session or t.session()
    for _, statement in ipairs(case_file.statements_of(text)) do case_file.check(page.session, statement) end
end

function run.console(page, block)
    for _, exchange in ipairs(exchanges_of(page.lines, block)) do
        local text = exchange.entry and shown_by_repl(page, exchange.entry) or shown_by_shell(exchange.script)
        local expected = trimmed(table.move(page.lines, exchange.first, exchange.last, 1, {}))
        exchange.shown = trimmed(lines_of(text))
        if not matches(exchange.shown, expected, 1, 1) then table.insert(page.wrong, exchange) end
    end
end

local function not_run(_, _, text)
    t.lacks("\n" .. text, "\n" .. PROMPT, "a transcript belongs in a console block")
end

local function rewrite(path, page)
    for i = #page.wrong, 1, -1 do
        local exchange = page.wrong[i]
        for _ = exchange.first, exchange.last do table.remove(page.lines, exchange.first) end
        for j, line in ipairs(exchange.shown) do table.insert(page.lines, exchange.first + j - 1, line) end
    end
    t.write_file(path, table.concat(page.lines, "\n") .. "\n")
end

local function check_page(path)
    local page, problems = { lines = lines_of(t.read_file(path)), wrong = {} }, {}
    for _, block in ipairs(blocks_of(page.lines)) do
        local text = table.concat(page.lines, "\n", block.first, block.last)
        local passed, problem = pcall(run[block.kind] or not_run, page, block, text)
        if not passed then table.insert(problems, ("the block at line %d: %s"):format(block.first, problem)) end
    end
    if REWRITING and #page.wrong > 0 then rewrite(path, page) end
    for _, exchange in ipairs(REWRITING and {} or page.wrong) do
        table.insert(problems, ("line %d shows:\n%s"):format(exchange.first - 1, table.concat(exchange.shown, "\n")))
    end
    if #problems > 0 then error(table.concat(problems, "\n"), 0) end
end

for _, folder in ipairs { t.root, t.root .. "/docs" } do
    for _, path in ipairs(t.files(folder, folder == t.root and "README.md" or "*.md")) do
        t.test(path:sub(#t.root + 2), function() check_page(path) end)
    end
end
