-- Each function of the library either has a gradient that agrees with finite differences, at the
-- arguments of its own example, or is listed here with the reason.
local Session = require "session"
local t = require "harness"

local without_gradient = {
    { names = "stop_gradient", reason = "that is its purpose" },
    { names = "explain time trap_nan", reason = "it takes code, whose own gradient it leaves alone" },
    { names = "format info compare", reason = "it gives a report" },
    { names = "kaiser", reason = "its only other argument is a count" },
    { names = "mpi/", reason = "the other ranks are not on the tape: take the gradient first, and then reduce it" },
    { names = "random/", reason = "a draw is no function of its arguments: write mu + sigma * random.randn()" },
}

local excused = {}
for _, group in ipairs(without_gradient) do
    for name in group.names:gmatch("%S+") do excused[name] = group.reason end
end

local library <close> = Session.open()
local differences = t.read_file(t.root .. "/tests/gradients/differences.tsr")

for _, name in ipairs(library:function_names()) do
    local manual = library:manual(name)
    if not excused[name] and not excused[name:match("^%w+") .. "/"] then
        t.test("the gradient of " .. name, function()
            local session = t.session()
            session:run(differences)
            session:run(([[
                fn probe(*args, **named) {
                    check_arguments(%s, args, named)
                    return %s(*args, **named)
                }]]):format(name, name))
            session:run((manual.example:gsub("%f[%w_]" .. name:gsub("%.", "%%.") .. "%(", "probe(")))
        end)
    end
end
