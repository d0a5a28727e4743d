-- Assertions on Lua values. Each raises an error that shows both sides.
local expect = {}

local LONGEST_SHOWN = 1500

local function show(value)
    if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
    if math.type(value) == "float" then return ("%.17g"):format(value) end
    if type(value) ~= "table" then return tostring(value) end
    local items, fields = {}, {}
    for i = 1, math.min(#value, LONGEST_SHOWN) do items[i] = show(value[i]) end
    for key, item in pairs(value) do
        if math.type(key) ~= "integer" then fields[#fields + 1] = key .. " = " .. show(item) end
    end
    table.sort(fields)
    return "{" .. table.concat(table.move(fields, 1, #fields, #items + 1, items), ", ") .. "}"
end

function expect.show(value)
    local text = show(value)
    return #text > LONGEST_SHOWN and text:sub(1, LONGEST_SHOWN) .. "..." or text
end

function expect.fail(format, ...)
    error(format:format(...), 0)
end

local function label(context)
    return context and context .. "\n" or ""
end

-- Tables are compared by content, and NaN equals NaN. `tolerance` is relative, and absolute below 1.
function expect.same(a, b, tolerance)
    if a == b then return true end
    if type(a) == "number" and type(b) == "number" then
        if tolerance and b - b == 0 then return math.abs(a - b) <= tolerance * math.max(1, math.abs(b)) end
        return a ~= a and b ~= b
    end
    if type(a) ~= "table" or type(b) ~= "table" then return false end
    for key, item in pairs(a) do
        if not expect.same(item, b[key], tolerance) then return false end
    end
    for key in pairs(b) do
        if a[key] == nil then return false end
    end
    return true
end

function expect.near(actual, expected, tolerance, context)
    if not expect.same(actual, expected, tolerance) then
        expect.fail("%sexpected %s\n     got %s", label(context), expect.show(expected), expect.show(actual))
    end
end

function expect.equal(actual, expected, context)
    expect.near(actual, expected, nil, context)
end

-- `part` is plain text, not a pattern.
function expect.contains(text, part, context)
    if not text:find(part, 1, true) then
        expect.fail("%sexpected %s\n      in %s", label(context), expect.show(part), expect.show(text))
    end
end

function expect.lacks(text, part, context)
    if text:find(part, 1, true) then
        expect.fail("%sdid not expect %s\n            in %s", label(context), expect.show(part), expect.show(text))
    end
end

return expect
