-- Tensors computed the slow and obvious way, to check tsr against. A tensor is
-- {dtype, shape, data}: data is flat and row-major, and holds 0 and 1 for bools.
local model = {}

local BITS = { int8 = 8, uint8 = 8, int16 = 16, int32 = 32, int64 = 64 }

model.DTYPES = { "bool", "uint8", "int8", "int16", "int32", "int64", "float32", "float64" }

local RANK = {}
for rank, dtype in ipairs(model.DTYPES) do RANK[dtype] = rank end

function model.is_float(dtype)
    return RANK[dtype] >= RANK.float32
end

function model.promote(a, b)
    if RANK[a] > RANK[b] then a, b = b, a end
    if a == "uint8" and b == "int8" then return "int16" end
    if (a == "int32" or a == "int64") and b == "float32" then return "float64" end
    return b
end

function model.convert(number, dtype)
    if dtype == "bool" then return number ~= 0 and 1 or 0 end
    if dtype == "float64" then return number * 1.0 end
    if dtype == "float32" then return (string.unpack("f", string.pack("f", number))) end
    if dtype == "int64" or dtype == "uint64" then return number end
    local span = 1 << BITS[dtype]
    local lowest = dtype == "uint8" and 0 or -span // 2
    return (number - lowest) % span + lowest
end

function model.size(shape)
    local size = 1
    for _, length in ipairs(shape) do size = size * length end
    return size
end

-- element(index) is called for each index in order. Indices count from 0.
function model.build(dtype, shape, element)
    local data, index = {}, {}
    for position = 0, model.size(shape) - 1 do
        local rest = position
        for axis = #shape, 1, -1 do index[axis], rest = rest % shape[axis], rest // shape[axis] end
        data[position + 1] = model.convert(element(index), dtype)
    end
    return { dtype = dtype, shape = shape, data = data }
end

-- The element at an index into any shape that x broadcasts to.
function model.at(x, index)
    local position = 0
    for axis, length in ipairs(x.shape) do
        position = position * length + (length == 1 and 0 or index[#index - #x.shape + axis])
    end
    return x.data[position + 1]
end

local function broadcast_shape(operands)
    local reversed = {}
    for _, x in ipairs(operands) do
        for back = 1, #x.shape do
            local length = x.shape[#x.shape + 1 - back]
            if length ~= 1 or not reversed[back] then reversed[back] = length end
        end
    end
    local shape = {}
    for back, length in ipairs(reversed) do shape[#reversed + 1 - back] = length end
    return shape
end

local function bit(condition)
    return condition and 1 or 0
end

local ARITHMETIC = {
    ["+"] = function(a, b) return a + b end,
    ["-"] = function(a, b) return a - b end,
    ["*"] = function(a, b) return a * b end,
    ["/"] = function(a, b) return a / b end,
}
local COMPARISONS = {
    ["<"] = function(a, b) return bit(a < b) end,
    [">="] = function(a, b) return bit(a >= b) end,
    ["=="] = function(a, b) return bit(a == b) end,
    ["!="] = function(a, b) return bit(a ~= b) end,
}

function model.binary(operator, a, b)
    local common = model.promote(a.dtype, b.dtype)
    if operator == "/" and not model.is_float(common) then common = "float64" end
    local compute = ARITHMETIC[operator] or COMPARISONS[operator]
    return model.build(COMPARISONS[operator] and "bool" or common, broadcast_shape { a, b }, function(index)
        return compute(model.convert(model.at(a, index), common), model.convert(model.at(b, index), common))
    end)
end

function model.cond(flag, a, b)
    return model.build(model.promote(a.dtype, b.dtype), broadcast_shape { flag, a, b }, function(index)
        return model.at(model.at(flag, index) ~= 0 and a or b, index)
    end)
end

local function vector(dtype, data)
    return { dtype = dtype, shape = { #data }, data = data }
end

-- x[mask], for a mask of x's shape.
function model.select(x, mask)
    local data = {}
    for i, kept in ipairs(mask.data) do
        if kept ~= 0 then data[#data + 1] = x.data[i] end
    end
    return vector(x.dtype, data)
end

-- For a vector of whole repeat factors.
function model.where(factors)
    local data = {}
    for i, factor in ipairs(factors.data) do
        for _ = 1, factor do data[#data + 1] = i - 1 end
    end
    return vector("int64", data)
end

-- The positions that start:stop:step picks from an axis; either bound may be nil.
function model.positions(length, start, stop, step)
    local lowest, highest = step > 0 and 0 or -1, step > 0 and length or length - 1
    local function clamp(bound, default)
        if not bound then return default end
        return math.max(lowest, math.min(highest, bound < 0 and bound + length or bound))
    end
    local first, past = clamp(start, step > 0 and lowest or highest), clamp(stop, step > 0 and highest or lowest)
    local positions = {}
    for position = first, past - (step > 0 and 1 or -1), step do positions[#positions + 1] = position end
    return positions
end

-- `picks` has a list of positions for each axis.
function model.take(x, picks)
    local shape, source = {}, {}
    for axis, positions in ipairs(picks) do shape[axis] = #positions end
    return model.build(x.dtype, shape, function(index)
        for axis, positions in ipairs(picks) do source[axis] = positions[index[axis] + 1] end
        return model.at(x, source)
    end)
end

-- fold(elements) gives the result for one line along `axis`, which counts from 0.
function model.reduce(x, axis, dtype, fold)
    local shape = table.move(x.shape, 1, #x.shape, 1, {})
    local length = table.remove(shape, axis + 1)
    return model.build(dtype, shape, function(index)
        local source, elements = table.move(index, 1, #shape, 1, {}), {}
        table.insert(source, axis + 1, 0)
        for i = 1, length do
            source[axis + 1] = i - 1
            elements[i] = model.at(x, source)
        end
        return fold(elements)
    end)
end

function model.pick(options)
    return options[math.random(#options)]
end

-- Now and then empty, or long enough to span several kernel blocks.
function model.random_shape(least_axes, most_axes)
    local shape = {}
    for axis = 1, math.random(least_axes, most_axes) do shape[axis] = math.random(4) end
    local kind = #shape > 0 and math.random(10)
    if kind == 1 then shape[math.random(#shape)] = 0 end
    if kind == 2 then shape[math.random(#shape)] = math.random(2000 // model.size(shape)) end
    return shape
end

-- Floats are quarters, so that sums of a few thousand are exact in any order.
function model.random_tensor(dtype, shape)
    return model.build(dtype, shape, function()
        if dtype == "bool" then return math.random(0, 1) end
        return model.is_float(dtype) and math.random(-20, 20) / 4 or math.random(-20, 20)
    end)
end

-- The tensor as tsr source. Its numbers must be finite.
function model.source(x)
    local shape = "(" .. table.concat(x.shape, ", ") .. (#x.shape == 1 and ",)" or ")")
    if #x.data == 0 then return ("zeros(%s, dtype=%s)"):format(shape, x.dtype) end
    return ("[%s].astype(%s).reshape(%s)"):format(table.concat(x.data, ", "), x.dtype, shape)
end

return model
