-- An interpreter in this process, with its own variables.
local expect = require "expect"
local native = require "native"
local values = require "values"

local Session = {}
Session.__index = Session

-- Options, here and for Session:set and Session:try:
--   simd, threads, threshold          the SIMD level; how many threads; the least work that they share
--   terminal, colour, columns, rows   what output is written for
--   file                              the name that errors show and `import` starts from
--   script                            true: the last statement gives no value, as in a script
--   interrupted                       true: Ctrl-C has been pressed
--   interrupt_after                   Ctrl-C comes after this many milliseconds of processor time
--   memory_limit                      the most bytes that one allocation may have
--   fail_allocation                   N: the Nth allocation fails
function Session.open(options)
    return setmetatable({ native = native.session(), options = options or {} }, Session)
end

function Session:close()
    self.native:close()
end

Session.__close = Session.close

-- Replaces the session's options.
function Session:set(options)
    self.options = options
end

-- Gives {value or error, out, err, allocation_failed}. An error is {kind, message, hint, text}.
function Session:try(code, options)
    local merged = {}
    for _, layer in ipairs { self.options, options } do
        for name, value in pairs(layer) do merged[name] = value end
    end
    return self.native:run(code, merged)
end

-- Gives the last statement's value, as values.lua describes it, then the output and the warnings.
function Session:run(code, options)
    local outcome = self:try(code, options)
    if outcome.error then expect.fail("%s", outcome.error.text) end
    return outcome.value, outcome.out, outcome.err
end

-- Gives the value as ordinary Lua.
function Session:get(code)
    return values.plain((self:run(code)))
end

-- `expected` is tsr code too. Dtype and shape must match as well as the values.
function Session:gives(code, expected, tolerance)
    local got, _, warnings = self:run(code)
    if warnings:find("warning") then expect.fail("%s\nshould not warn:\n%s", code, warnings) end
    local wanted = self:run(expected)
    if not values.same(got, wanted, tolerance) then
        expect.fail("%s\nexpected %s\n     got %s", code, values.show(wanted), values.show(got))
    end
end

function Session:prints(code, output)
    expect.equal(select(2, self:run(code)), output, code)
end

-- A warning must hold `words`, in any letter case, outside the source that it quotes.
function Session:warns(code, words)
    local warnings = select(3, self:run(code)):gsub("\n    [^\n]*", "")
    expect.contains(warnings:lower(), words:lower(), code)
end

-- The cause or the hint must hold `words`, in any letter case. Gives the error.
function Session:fails(code, words)
    local outcome = self:try(code)
    local problem = outcome.error
    if not problem then expect.fail("%s\nshould fail, but gave %s", code, values.show(outcome.value)) end
    expect.contains((problem.message .. "\n" .. problem.hint):lower(), words:lower(), code)
    return problem
end

-- The top-level variables by name.
function Session:variables()
    local dict, variables = self.native:variables(), {}
    for i, key in ipairs(dict.keys) do variables[key.text] = dict.items[i] end
    return variables
end

-- `before` is what Session:variables gave.
function Session:expect_unchanged(before, context)
    local after = self:variables()
    for _, names in ipairs { before, after } do
        for name in pairs(names) do
            if not expect.same(before[name], after[name]) then
                expect.fail("%s\nthe variable %s is not as it should be", context, name)
            end
        end
    end
end

function Session:function_names()
    return values.plain(self.native:function_names())
end

-- {name, signature, topic, help, example, gives, aliases, parameters} of a library function.
function Session:manual(name)
    return values.plain(self.native:manual(name))
end

return Session
