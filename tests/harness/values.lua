-- tsr's values as Lua sees them. Each is a table with a `kind`:
--   number, tensor   dtype, shape, bytes (row-major; nil past 256 MB)
--   batch            the same for the packed steps, and offsets
--   string           text
--   list, dict       items, and a dict's keys
--   range, slice     start, stop, step
--   dtype, other     name
--   none, unreadable (a file's member)
local expect = require "expect"

local values = {}

local function float16(bits)
    local exponent, fraction = bits >> 10 & 31, bits & 1023
    local magnitude = exponent == 0 and fraction * 2.0 ^ -24 or (1024 + fraction) * 2.0 ^ (exponent - 25)
    if exponent == 31 then magnitude = fraction == 0 and math.huge or 0 / 0 end
    return bits >> 15 == 1 and -magnitude or magnitude
end

local function bfloat16(bits)
    return (string.unpack("f", string.pack("I4", bits << 16)))
end

local function boolean(byte)
    assert(byte <= 1, "a bool is neither 0 nor 1")
    return byte == 1
end

local function pair(real, imaginary)
    return { real, imaginary }
end

local FORMATS = {
    bool = "B", int8 = "i1", int16 = "i2", int32 = "i4", int64 = "i8", uint8 = "I1", uint16 = "I2", uint32 = "I4",
    uint64 = "I8", float16 = "I2", bfloat16 = "I2", float32 = "f", float64 = "d", complex64 = "ff", complex128 = "dd",
}
local DECODERS = { bool = boolean, float16 = float16, bfloat16 = bfloat16, complex64 = pair, complex128 = pair }

-- The flat elements of a number, tensor or batch. A complex one is {real, imaginary}.
function values.elements(value)
    local format, decode = FORMATS[value.dtype], DECODERS[value.dtype]
    local bytes, size = assert(value.bytes, "this value has no elements to read"), string.packsize(format)
    local elements = {}
    for i = 1, #bytes // size do
        local first, second = string.unpack(format, bytes, (i - 1) * size + 1)
        if decode then first = decode(first, second) end
        elements[i] = first
    end
    return elements
end

-- The rows from `first` up to `past` of flat elements, as nested tables.
local function rows(elements, shape, axis, first, past)
    local nested = {}
    for row = first, past - 1 do
        local length = shape[axis + 1]
        if length then
            nested[#nested + 1] = rows(elements, shape, axis + 1, row * length, (row + 1) * length)
        else
            nested[#nested + 1] = elements[row + 1]
        end
    end
    return nested
end

-- As ordinary Lua: numbers, booleans, strings and nested tables, with nil for None.
function values.plain(value)
    local kind, plain = value.kind, {}
    if kind == "none" then return nil end
    if kind == "number" then return values.elements(value)[1] end
    if kind == "tensor" then return rows(values.elements(value), value.shape, 1, 0, value.shape[1]) end
    if kind == "batch" then
        local elements, offsets = values.elements(value), value.offsets
        for i = 2, #offsets do plain[i - 1] = rows(elements, value.shape, 1, offsets[i - 1], offsets[i]) end
        return plain
    end
    if not value.items then return value.text or value.name or value end
    for i, item in ipairs(value.items) do
        plain[value.keys and values.plain(value.keys[i]) or i] = values.plain(item)
    end
    return plain
end

-- For messages.
function values.show(value)
    if value.dtype then
        local elements = value.bytes and #value.bytes < 100000 and expect.show(values.plain(value)) or "..."
        return ("%s %s (%s) %s"):format(value.dtype, value.kind, table.concat(value.shape, ", "), elements)
    end
    if not value.items then return expect.show(value.text or value) end
    local items = {}
    for i, item in ipairs(value.items) do
        items[i] = (value.keys and values.show(value.keys[i]) .. ": " or "") .. values.show(item)
    end
    return value.kind .. "(" .. table.concat(items, ", ") .. ")"
end

-- Kinds, dtypes, shapes and elements must agree. NaN equals NaN, and 0.0 equals -0.0.
function values.same(a, b, tolerance)
    if a.kind ~= b.kind then return false end
    if a.dtype then
        if not expect.same({ a.dtype, a.shape, a.offsets }, { b.dtype, b.shape, b.offsets }) then return false end
        if a.bytes and a.bytes == b.bytes then return true end
        local inexact = a.dtype:find("float") or a.dtype:find("complex")
        return expect.same(values.elements(a), values.elements(b), inexact and tolerance)
    end
    if not a.items then return expect.same(a, b) end
    if #a.items ~= #b.items or not expect.same(a.keys, b.keys) then return false end
    for i, item in ipairs(a.items) do
        if not values.same(item, b.items[i], tolerance) then return false end
    end
    return true
end

return values
