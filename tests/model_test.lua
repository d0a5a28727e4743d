-- Seeded random programs against the naive model, in every mode, fused and one step at a time.
local model = require "model"
local t = require "harness"

local pick = model.pick

-- A random program under construction. Each term has the model's value, its source as one
-- expression, and the name that `steps` gives it by computing one operation per statement.
local Program = {}
Program.__index = Program

function Program:name(statements, source)
    local name = "v" .. #self.inputs + #self.steps
    statements[#statements + 1] = name .. " = " .. source
    return name
end

function Program:input(value)
    local name = self:name(self.inputs, model.source(value))
    return { value = value, source = name, name = name }
end

function Program:term(value, form, ...)
    local sources, names = {}, {}
    for i, operand in ipairs { ... } do sources[i], names[i] = operand.source, operand.name end
    local name = self:name(self.steps, form:format(table.unpack(names)))
    return { value = value, source = form:format(table.unpack(sources)), name = name }
end

-- Has at least one axis, since single int64 numbers do not wrap.
function Program:operand(shape)
    local narrower = {}
    for axis = math.random(#shape), #shape do
        narrower[#narrower + 1] = math.random(4) == 1 and 1 or shape[axis]
    end
    return self:input(model.random_tensor(pick(model.DTYPES), narrower))
end

function Program:whole(shape, dtype)
    return self:input(model.random_tensor(dtype or pick(model.DTYPES), shape))
end

function Program:binary(operator, a, b)
    if operator == "-" and a.value.dtype == "bool" and b.value.dtype == "bool" then operator = "!=" end
    return self:term(model.binary(operator, a.value, b.value), "(%s " .. operator .. " %s)", a, b)
end

function Program:expression(shape, depth, operators)
    if depth == 0 then return self:operand(shape) end
    local function part() return self:expression(shape, math.random(0, depth - 1), operators) end
    local a, b = part(), part()
    if math.random(5) > 1 then return self:binary(pick(operators), a, b) end
    local flag = part()
    return self:term(model.cond(flag.value, a.value, b.value), "cond(%s, %s, %s)", flag, a, b)
end

local OPERATORS = { "+", "-", "*", "/", "+", "-", "*", "<", ">=", "==", "!=" }

function Program:filled(shape, operators)
    return self:binary("+", self:whole(shape), self:expression(shape, math.random(0, 2), operators))
end

function Program:mask(shape)
    return self:binary(pick { "<", ">=", "==", "!=" }, self:whole(shape), self:expression(shape, 1, OPERATORS))
end

local function expect_value(session, code, expected, inputs)
    local got = session:run(code)
    local data = t.elements(got)
    for i, element in ipairs(data) do
        if type(element) == "boolean" then data[i] = element and 1 or 0 end
    end
    t.equal({ dtype = got.dtype, shape = got.shape, data = data }, expected, inputs .. "; " .. code)
end

-- make(program) gives a term.
local function property(name, count, make)
    t.test(name, function()
        local session = t.session()
        for seed = 1, count do
            math.randomseed(seed)
            local program = setmetatable({ inputs = {}, steps = {} }, Program)
            local term = make(program)
            local inputs = table.concat(program.inputs, "; ")
            session:run(inputs)
            for _, mode in ipairs(t.modes) do
                session:set(mode)
                local context = mode.name .. ": " .. inputs
                expect_value(session, term.source, term.value, context)
                expect_value(session, table.concat(program.steps, "; ") .. "; " .. term.name, term.value, context)
            end
        end
    end)
end

property("broadcast arithmetic and cond", 300, function(program)
    return program:expression(model.random_shape(1, 4), math.random(3), OPERATORS)
end)

local function random_slices(shape)
    local texts, picks = {}, {}
    for axis, length in ipairs(shape) do
        local function bound() return math.random(2) == 1 and math.random(-length - 2, length + 2) or nil end
        local start, stop, step = bound(), bound(), pick { 1, 1, 2, 3, -1, -2 }
        texts[axis] = ("%s:%s:%d"):format(start or "", stop or "", step)
        picks[axis] = model.positions(length, start, stop, step)
    end
    return "[" .. table.concat(texts, ", ") .. "]", picks
end

property("slices as operands", 200, function(program)
    local x = program:whole(model.random_shape(1, 4))
    for _ = 1, math.random(2) do
        local text, picks = random_slices(x.value.shape)
        x = program:term(model.take(x.value, picks), "%s" .. text, x)
    end
    return program:binary(pick(OPERATORS), x, program:operand(x.value.shape))
end)

property("mask selection", 200, function(program)
    local shape = model.random_shape(1, 3)
    local x, mask = program:filled(shape, OPERATORS), program:mask(shape)
    return program:term(model.select(x.value, mask.value), "%s[%s]", x, mask)
end)

property("masked assignment", 100, function(program)
    local shape, dtype = model.random_shape(1, 3), pick(model.DTYPES)
    local x, y, mask = program:whole(shape, dtype), program:whole(shape, dtype), program:mask(shape)
    table.insert(program.inputs, "fn put(x, m, y) { x[m] = y[m]; return x }")
    return program:term(model.cond(mask.value, y.value, x.value), "put(%s, %s, %s)", x, mask, y)
end)

property("where of masks and repeat factors", 100, function(program)
    local shape = { pick { math.random(0, 20), math.random(1500) } }
    local factors = math.random(2) == 1 and program:mask(shape)
        or program:input(model.build(pick(model.DTYPES), shape, function() return math.random(0, 3) end))
    return program:term(model.where(factors.value), "where(%s)", factors)
end)

local function best_position(elements, better)
    local best = 1
    for i, element in ipairs(elements) do
        if better(element, elements[best]) then best = i end
    end
    return best
end

local function greater(a, b) return a > b end
local function less(a, b) return a < b end

local function total(elements)
    local sum = 0
    for _, element in ipairs(elements) do sum = sum + element end
    return sum
end

local function count_nonzero(elements)
    local count = 0
    for _, element in ipairs(elements) do count = count + (element ~= 0 and 1 or 0) end
    return count
end

local REDUCTIONS = {
    { name = "sum", fold = total },
    { name = "any", dtype = "bool", fold = count_nonzero },
    { name = "all", dtype = "bool", fold = function(xs) return count_nonzero(xs) == #xs and 1 or 0 end },
    { name = "max", picks = true, fold = function(xs) return xs[best_position(xs, greater)] end },
    { name = "min", picks = true, fold = function(xs) return xs[best_position(xs, less)] end },
    { name = "argmax", picks = true, dtype = "int64", fold = function(xs) return best_position(xs, greater) - 1 end },
    { name = "argmin", picks = true, dtype = "int64", fold = function(xs) return best_position(xs, less) - 1 end },
}

property("reductions along an axis", 300, function(program)
    local reduction, shape = pick(REDUCTIONS), model.random_shape(1, 4)
    local axis = math.random(#shape) - 1
    if reduction.picks then shape[axis + 1] = math.max(1, shape[axis + 1]) end
    local x = program:filled(shape, { "+", "-", "<" })
    local dtype = reduction.dtype or x.value.dtype
    if reduction.name == "sum" and not model.is_float(dtype) then
        dtype = dtype == "uint8" and "uint64" or "int64"
    end
    local value = model.reduce(x.value, axis, dtype, reduction.fold)
    return program:term(value, "%s." .. reduction.name .. "(axis=" .. axis .. ")", x)
end)
