-- docs/reference.md is what the library's help says. ./dev reference writes it.
local t = require "harness"

local PATH = t.root .. "/docs/reference.md"

local INTRODUCTION = [[
# Reference

Every function of the library, with the text that `help` shows. `x.f(a)` is `f(x, a)`, so each is
also a method. The tests run every example. `./dev reference` writes this page; do not edit it.
]]

local function prose(text)
    return (text:gsub("[\\*_<|[]", "\\%0"):gsub("\n+", " "))
end

local function code(text)
    return "`" .. text:gsub("\n%s*", "; ") .. "`"
end

local function code_words(words, separator)
    return (words:gsub("%S+", code):gsub(" ", separator))
end

-- The terms of a page of help, each with its meaning, which may be on the next line.
local function rows_of(session, subject)
    local rows, text = {}, select(2, session:run(("help(%q)"):format(subject)))
    for term, meaning in text:gsub("\n   +", "  "):gmatch("\n  (%S[^\n]-)  +([^\n]+)") do
        rows[#rows + 1] = { term = term, meaning = meaning }
    end
    assert(#rows > 0, text)
    return rows
end

local function entry(manual)
    local text = ("- **%s** %s"):format(code(manual.signature), prose(manual.help))
    if manual.aliases ~= "" then text = text .. " Also named " .. code_words(manual.aliases, ", ") .. "." end
    text = text .. "<br>" .. code(manual.example)
    return manual.gives == "" and text or text .. " gives " .. code(manual.gives)
end

local function reference(session)
    local contents, body, count = { "| Topic | Functions |", "| --- | --- |" }, {}, 0
    for _, topic in ipairs(rows_of(session, "topics")) do
        table.insert(contents, ("| [%s](#%s) | %s |"):format(topic.term, topic.term, prose(topic.meaning)))
        table.insert(body, ("\n## %s\n"):format(topic.term))
        for name in topic.meaning:gmatch("%S+") do
            table.insert(body, entry(session:manual(name)))
            count = count + 1
        end
    end
    t.equal(count, #session:function_names(), "each function is under one topic")
    table.insert(body, "\n## What NumPy has and tsr lacks\n\nPython code has the names that start with `np.`.\n\n"
        .. "| NumPy | In tsr |\n| --- | --- |")
    for _, row in ipairs(rows_of(session, "absent")) do
        table.insert(body, ("| %s | %s |"):format(code_words(row.term, " "), prose(row.meaning)))
    end
    return INTRODUCTION .. "[What NumPy has and tsr lacks](#what-numpy-has-and-tsr-lacks) is at the end.\n\n"
        .. table.concat(contents, "\n") .. "\n" .. table.concat(body, "\n") .. "\n"
end

t.test("the reference page is current", function()
    local page = reference(t.session())
    if os.getenv("TSR_WRITE_DOCS") then t.write_file(PATH, page) end
    assert(t.read_file(PATH) == page, "docs/reference.md is out of date: run ./dev reference")
end)
