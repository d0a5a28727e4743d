-- The man page and the completion for bash keep up with the command's options.
local t = require "harness"

local function completions(previous, word)
    local script = ('. "$SCRIPT"; _tsr tsr "%s" "%s"; echo " ${COMPREPLY[*]} "'):format(word, previous)
    return t.shell("bash -c '" .. script .. "'", { env = { SCRIPT = t.root .. "/interp/hosts/command/tsr.bash" } }).out
end

t.test("every option of --help is in the man page and is completed", function()
    local manual, completed = t.read_file(t.root .. "/docs/tsr.1"), completions("tsr", "-")
    local count = 0
    for option, rest in t.command({ "--help" }).out:gmatch(" (%-%-?%l+)([%l-]*)") do
        t.contains(manual, (option:gsub("%-", "\\-")))
        t.contains(completed, " " .. option .. rest .. " ")
        count = count + 1
    end
    assert(count >= 10, "--help shows too few options")
end)

t.test("completion offers formats after --to, and leaves file names to bash", function()
    t.equal(completions("--to", "j"), " json \n")
    t.equal(completions("tsr", "data"), "  \n")
end)
