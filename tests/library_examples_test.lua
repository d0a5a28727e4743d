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
