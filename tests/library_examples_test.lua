-- Every function of the library has help text, and an example that gives what it says.
local Session = require "session"
local t = require "harness"

local names
do
    local session <close> = Session.open()
    names = session:function_names()
end

for _, name in ipairs(names) do
    t.test("the example of " .. name, function()
        local session = t.session()
        local manual = session:manual(name)
        assert(manual.help ~= "", "it has no help text")
        assert(manual.example ~= "", "it has no example")
        if manual.gives == "" then
            session:run(manual.example)
        else
            session:gives(manual.example, manual.gives, 1e-6)
        end
    end)
end

-- A name is looked up only when its line runs, so a rare branch could hide a missing helper.
t.test("every helper that stdlib/ calls is defined", function()
    local function text_of(folder)
        local pipe <close> = assert(io.popen(("find '%s/%s' -type f -exec cat {} +"):format(t.root, folder)))
        return pipe:read("a")
    end
    local library, builtins = text_of("stdlib"), text_of("interp/builtins")
    local operations = text_of("ops/base/operation.c")
    t.contains(library, "fn _check_choice(")
    for name in library:gmatch("%f[%w_.](_%l[%w_]*)%(") do
        local defined = library:find("fn " .. name .. "(", 1, true) or library:find("def " .. name .. "(", 1, true)
            or builtins:find('"' .. name .. "(", 1, true) or operations:find("ARY(" .. name .. ",", 1, true)
        assert(defined, name .. " is not defined")
    end
end)

t.test("polyfit warns of too few points", function()
    local _, _, warnings = t.session():run("p = polyfit([1, 2], [3, 4], 5)")
    t.contains(warnings, "do not determine a polynomial of degree 5")
end)
